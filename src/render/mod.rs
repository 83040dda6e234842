//! Stage five: sets resolved text in the layouts. Tera lays pages out and evaluates no claim.

pub(crate) mod context;
pub(crate) mod engine;
mod feed;
mod log;
mod page;
pub(crate) mod widget;

use crate::corrections::Ledger;
use crate::diagnostic::Problems;
use crate::load::Site;
use crate::marks;
use crate::media::{Studio, has_film};
use crate::parse::Prose;
use crate::record;
use crate::resolve::{Document, Filled, Resolved};
use context::{Summary, object};
use engine::Engine;

pub const LOG: &str = "corrections.html";
pub const NOT_FOUND: &str = "404.html";

/// Finished text that has yet to be audited.
pub struct Rendered {
    /// Each is set by [`Frame::set`] just before its audit, so that a large site is not held twice.
    pub pages: Vec<Filled>,
    /// Everything else.
    pub sheets: Vec<Sheet>,
    pub documents: Vec<Document>,
    pub frame: Frame,
}

/// What each page takes from the rest of the site, kept so that a preview can set one page again.
pub struct Frame {
    pub record: record::Plan,
    engine: Engine,
    summaries: Vec<Summary>,
    shared: tera::Value,
    /// Which pages have scenes.
    filmed: Vec<bool>,
    log: Vec<log::Entry>,
    /// The text of site.toml.
    settings: Prose,
}

/// One output file, as marked text.
pub struct Sheet {
    pub path: String,
    pub marked: String,
    /// The document that it was made from: 0, the settings, for those that the generator adds.
    pub document: usize,
    pub format: Format,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Html,
    /// Holds no claim elements and no links to check.
    Xml,
}

/// What every sheet of a build shares.
struct Press<'a> {
    site: &'a Site,
    ledger: &'a Ledger,
    engine: &'a Engine,
    /// One for each page.
    summaries: &'a [Summary],
    record: &'a record::Plan,
    /// The layouts' `site`.
    shared: &'a tera::Value,
    studio: Studio<'a>,
}

pub fn render(
    resolved: Resolved,
    site: &Site,
    ledger: &Ledger,
    problems: &mut Problems,
) -> Option<Rendered> {
    let Resolved {
        documents,
        mut texts,
        ..
    } = resolved;
    let entries = texts.split_off(1 + site.pages.len());
    let pages = texts.split_off(1);
    let summaries: Vec<Summary> = site
        .pages
        .iter()
        .zip(&pages)
        .map(|(page, text)| Summary::of(page, &text.prose, &texts[0].prose))
        .collect();
    let record = record::Plan::new(site, &documents);
    let shared = context::site(site, &texts[0].prose, &summaries, problems);
    let engine = problems.take(Engine::new(&site.layouts))?;
    let frame = Frame {
        record,
        engine,
        summaries,
        shared,
        filmed: pages.iter().map(has_film).collect(),
        log: Vec::new(),
        settings: texts.swap_remove(0).prose,
    };
    let press = frame.press(site, ledger);

    let log = press.log(entries, problems);
    let mut sheets = press.studio.produce(&pages, problems);
    let mut add = |path: &str, title: &str, part: &str, values: tera::Value| {
        sheets.extend(problems.take(press.added_page(path, title, part, values)))
    };
    if !log.is_empty() {
        add(
            LOG,
            "Corrections",
            "parts/log.html",
            log.iter()
                .rev()
                .map(|entry| entry.values.clone())
                .collect::<Vec<_>>()
                .into(),
        );
    }
    for path in press.record.paths() {
        add(
            &path,
            "The claims record",
            "parts/record.html",
            object([
                ("body", marks::RECORD.into()),
                ("first", (path == record::PAGE).into()),
            ]),
        );
    }
    if site.pages.iter().all(|page| page.output != NOT_FOUND)
        && !site.files.contains_key(&format!("static/{NOT_FOUND}"))
    {
        add(
            NOT_FOUND,
            "Page not found",
            "parts/not-found.html",
            tera::Value::none(),
        );
    }
    sheets.extend(
        problems
            .take(press.feed_and_sitemap(&log))
            .into_iter()
            .flatten(),
    );
    Some(Rendered {
        pages,
        sheets,
        documents,
        frame: Frame { log, ..frame },
    })
}

impl Frame {
    /// The page at this place among the site's pages. One that fails is blank, so that links to it are not reported as well.
    pub fn set(
        &self,
        at: usize,
        text: Filled,
        site: &Site,
        ledger: &Ledger,
        problems: &mut Problems,
    ) -> Sheet {
        let blank = || Sheet {
            path: site.pages[at].output.clone(),
            marked: String::new(),
            document: at + 1,
            format: Format::Html,
        };
        self.press(site, ledger)
            .page(at, text, &self.log, problems)
            .unwrap_or_else(blank)
    }

    /// Only the page at this place among the site's pages; nothing if its title has changed,
    /// since other pages show that, or if it is a film's script.
    pub fn render_page(
        &self,
        at: usize,
        text: Filled,
        site: &Site,
        ledger: &Ledger,
        problems: &mut Problems,
    ) -> Option<Sheet> {
        let (old, new) = (
            &self.summaries[at],
            Summary::of(&site.pages[at], &text.prose, &self.settings),
        );
        ((&old.title, old.headed) == (&new.title, new.headed)
            && !self.filmed[at]
            && !has_film(&text))
        .then(|| self.set(at, text, site, ledger, problems))
    }

    fn press<'a>(&'a self, site: &'a Site, ledger: &'a Ledger) -> Press<'a> {
        Press {
            site,
            ledger,
            engine: &self.engine,
            summaries: &self.summaries,
            record: &self.record,
            shared: &self.shared,
            studio: Studio {
                site,
                ledger,
                engine: &self.engine,
                summaries: &self.summaries,
                shared: &self.shared,
                filmed: &self.filmed,
            },
        }
    }
}

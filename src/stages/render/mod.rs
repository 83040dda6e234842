//! Sets resolved text in the layouts. Tera lays pages out and evaluates no claim.

mod aliases;
mod body;
pub mod context;
pub mod engine;
mod feed;
mod layout;
mod log;
pub mod media;
mod page;
mod plain;
mod proof;
mod sheet;
mod sitemap;
mod tag_pages;
mod tags;
pub mod volumes;
mod widget;

use crate::common::document::PerDocument;
use crate::common::marks;
use crate::stages::corrections::Ledger;
use crate::stages::load::Site;
use crate::stages::parse::Prose;
use crate::stages::resolve::{Document, Filled, Resolved};
use context::{Summary, object};
use engine::Engine;
use layout::Layout;
use media::{MediaRenderer, has_film};
use proofpress_core::diagnostic::Problems;

pub use feed::Feed;
pub use sheet::{FEED, LOG, NOT_FOUND, Sheet, SheetKind};

/// Finished text that has yet to be audited.
pub struct Rendered {
    /// Each is set by [`Frame::set`] just before its audit, so that a large site is not held twice.
    pub pages: Vec<Filled>,
    /// It waits for the audit of the posts that it holds.
    pub feed: Option<Feed>,
    /// Everything else.
    pub sheets: Vec<Sheet>,
    pub documents: PerDocument<Document>,
    pub frame: std::sync::Arc<Frame>,
}

/// What each page takes from the rest of the site, kept so that a preview can set one page again.
pub struct Frame {
    pub record: volumes::Volumes,
    engine: Engine,
    summaries: Vec<Summary>,
    shared: tera::Value,
    /// Which pages have scenes.
    filmed: Vec<bool>,
    log: Vec<log::Entry>,
    /// The text of site.toml.
    settings: Prose,
}

pub fn render(
    resolved: Resolved,
    site: &Site,
    ledger: &Ledger,
    problems: &mut Problems,
) -> Option<Rendered> {
    let Resolved {
        documents, texts, ..
    } = resolved;
    let (settings, mut pages, entries) = texts.split(site.pages.len());
    let summaries: Vec<Summary> = (pages.iter().enumerate())
        .map(|(at, text)| Summary::of(site, at, &text.prose, &settings.prose))
        .collect();
    let record = volumes::Volumes::new(site, &documents);
    let shared = context::site(site, &settings.prose, &summaries, problems);
    let engine = problems.take(Engine::new(&site.layouts, &shared))?;
    let frame = Frame {
        record,
        engine,
        summaries,
        shared,
        filmed: pages.iter().map(has_film).collect(),
        log: Vec::new(),
        settings: settings.prose,
    };
    let media = frame.media(site, ledger);
    let layout = &media.layout;

    let log = log::entries(layout, ledger, entries, problems);
    let mut sheets = media.produce(&pages, problems);
    sheets.extend(proof::pages(layout, problems));
    let mut add = |path: &str, title: &str, part: &str, values: tera::Value| {
        let title = &site.layouts.wording.say(title, &[]);
        sheets.extend(problems.take(layout.added_page(path, title, part, values)))
    };
    if !log.is_empty() {
        add(
            LOG,
            "title.corrections",
            "parts/log.html",
            log.iter()
                .rev()
                .map(|entry| entry.values.clone())
                .collect::<Vec<_>>()
                .into(),
        );
    }
    for path in frame.record.paths() {
        add(
            &path,
            "title.record",
            "parts/record.html",
            object([
                ("body", tera::Value::safe_string(marks::RECORD)),
                ("first", (path == volumes::PAGE).into()),
            ]),
        );
    }
    if site.pages.iter().all(|page| page.output != NOT_FOUND)
        && !site.files.contains_key(&format!("static/{NOT_FOUND}"))
    {
        add(
            NOT_FOUND,
            "title.not-found",
            "parts/not-found.html",
            tera::Value::none(),
        );
    }
    let lists = tag_pages::sheets(layout, problems);
    sheets.extend(
        problems
            .take(sitemap::sheets(layout, &log, &lists))
            .unwrap_or_default(),
    );
    sheets.extend(
        lists
            .into_iter()
            .chain(aliases::redirects(layout, problems)),
    );
    let feed = feed::draft(&media, &mut pages, &log, problems);
    Some(Rendered {
        pages,
        feed,
        sheets,
        documents,
        frame: Frame { log, ..frame }.into(),
    })
}

impl Frame {
    /// As marked text, by the page's place among the site's pages.
    pub fn title(&self, at: usize) -> &str {
        &self.summaries[at].title
    }

    /// The page at this place among the site's pages. One that fails is blank, so that links to it are not reported as well.
    pub fn set(
        &self,
        at: usize,
        text: Filled,
        site: &Site,
        ledger: &Ledger,
        problems: &mut Problems,
    ) -> Sheet {
        let blank = || {
            Sheet::of_page(
                SheetKind::Page,
                at,
                site.pages[at].output.clone(),
                String::new(),
            )
        };
        let media = self.media(site, ledger);
        page::sheet(&media, &self.record, at, text, &self.log, problems).unwrap_or_else(blank)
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
            Summary::of(site, at, &text.prose, &self.settings),
        );
        ((&old.title, old.headed) == (&new.title, new.headed)
            && !self.filmed[at]
            && !has_film(&text))
        .then(|| self.set(at, text, site, ledger, problems))
    }

    fn media<'a>(&'a self, site: &'a Site, ledger: &'a Ledger) -> MediaRenderer<'a> {
        let layout = Layout {
            site,
            engine: &self.engine,
            summaries: &self.summaries,
            shared: &self.shared,
        };
        MediaRenderer {
            layout,
            ledger,
            filmed: &self.filmed,
        }
    }
}

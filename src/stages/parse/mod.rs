//! Markdown into HTML, with a hole wherever a claim has yet to be resolved.

mod attributes;
mod blocks;
pub mod chart;
mod chart_rules;
mod citations;
mod cited;
pub mod columns;
mod comments;
mod conditions;
mod directives;
mod figures;
mod headings;
mod highlight;
pub mod lift;
mod links;
mod locators;
mod markdown;
mod math;
pub mod media;
mod mentions;
mod notes;
mod numbering;
mod passage;
mod pattern;
mod punctuation;
mod raw;
mod reader;
mod vanished;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use attributes::Attribute;
pub use blocks::{Block, Table, unfiltered_text};
pub use chart::{Chart, ChartKind};
pub use citations::{Citation, Form};
pub use cited::Cited;
pub use conditions::{Conditions, Cut};
pub use headings::Heading;
pub use pattern::Pattern;
pub use reader::Reader;

use crate::common::document::{DocumentId, Role};
use crate::stages::load::{Correction, Page, Policy, Site};
use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::Formula;
use proofpress_core::source::{Source, Span};
use proofpress_markup::tree::Text;

/// The site's documents: `site.toml`, then the pages, then the corrections.
///
/// Each is parsed only when it is asked for, so that a large site's drafts are never all in memory.
pub struct Parsed<'a> {
    site: &'a Site,
    /// The ids that headings must leave to the layouts.
    taken: HashSet<&'a str>,
    /// By its file.
    templates: HashMap<&'a str, Template>,
    /// The folders that hold a page for each row.
    row_folders: Vec<String>,
}

/// What was read once, with the problems that reading it found.
type Shared<T> = (Arc<T>, Problems);

/// What the pages of one template share.
#[derive(Default)]
struct Template {
    conditions: OnceLock<Shared<Conditions>>,
    /// One for each choice of passages, by the ends of its cuts.
    drafts: Mutex<HashMap<Vec<usize>, Shared<Draft>>>,
}

/// A template with many conditions may have a choice of passages for every row. Past this many, none is remembered.
const MOST_DRAFTS: usize = 256;

/// A document whose claims are not yet known to hold.
pub struct Draft {
    pub source: Arc<Source>,
    pub policy: Policy,
    /// The folder under `content/` that its links start from: empty, or ending in a slash.
    pub folder: String,
    pub holes: Vec<Hole>,
    /// The keys that it cites, in reading order, if it sets `citations`.
    pub cited: Vec<String>,
    /// The definitions that are named in passages which it leaves out, and so are not unused.
    pub left_out: Vec<Formula>,
    pub prose: Prose,
}

/// The parts of a document that readers see, as marked text. A document fills those that it has.
#[derive(Clone, Default)]
pub struct Prose {
    /// Plain text, like the three after it.
    pub title: Option<String>,
    pub description: Option<String>,
    /// A page's name in the navigation, or the edition that a correction is to.
    pub label: Option<String>,
    /// The author, or who found a mistake.
    pub credit: Option<String>,
    /// HTML, like the body: the site's note on its log, a page's on its sources, or what a correction says was wrong.
    pub note: Option<String>,
    pub body: String,
    pub headings: Vec<Heading>,
}

pub enum Hole {
    Value(Box<Formula>, Setting),
    /// The start of a span.
    Open(Vec<Attribute>, Span),
    /// The end of the span that this hole opened.
    Close(usize, Setting),
    Block(Box<Block>, Span),
    Citation(Box<Citation>),
    /// Why the passage that follows was kept.
    Condition(Box<Formula>),
    /// What the parser knows only at the end of the document, such as a figure's number.
    Written {
        html: String,
        text: String,
    },
}

/// What may stand where a hole is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Inline,
    /// A paragraph of its own.
    Alone,
    /// Inside a link, where no other link can be.
    Linked,
    /// HTML that holds no elements.
    Bare,
    /// Text that has yet to be escaped.
    Text,
    /// An address, where numbers have no separators.
    Address,
    /// The part of an address that a row gave its page.
    Slug,
}

pub fn parse(site: &Site) -> Parsed<'_> {
    let layouts = site
        .layouts
        .templates
        .iter()
        .filter(|(name, _)| site.layouts.own.contains(name) || !name.starts_with("widgets/"));
    let rows = site.pages.iter().filter_map(|page| page.row.as_ref());
    let (mut templates, mut row_folders) = (HashMap::new(), Vec::new());
    for each in rows.map(|row| &row.each) {
        templates.entry(&*each.file).or_insert_with(|| {
            row_folders.push(each.folder());
            Template::default()
        });
    }
    Parsed {
        site,
        templates,
        row_folders,
        taken: layouts
            .flat_map(|(_, layout)| headings::ids_in(&layout.text))
            .collect(),
    }
}

impl Parsed<'_> {
    /// They must be decided before the document can be read.
    pub fn conditions(&self, id: DocumentId, problems: &mut Problems) -> Arc<Conditions> {
        let (body, policy) = match self.site.role(id) {
            Role::Settings => return Arc::default(),
            Role::Page(at) => (&self.site.pages[at].body, &self.site.pages[at].policy),
            Role::Correction(at) => {
                let entry = &self.site.corrections[at];
                (&entry.body, &entry.policy)
            }
        };
        let read = || apart(|found| Conditions::read(body, policy, found));
        let (conditions, found) = match self.template(id) {
            Some(template) => template.conditions.get_or_init(read).clone(),
            None => read(),
        };
        problems.extend(found);
        conditions
    }

    /// A document without its `cuts`. The pages of a template that keep the same passages share one draft.
    pub fn draft(&self, id: DocumentId, cuts: &[Cut], problems: &mut Problems) -> Arc<Draft> {
        let read = || {
            apart(|found| match self.site.role(id) {
                Role::Settings => settings(self.site, found),
                Role::Page(at) => page(id, &self.site.pages[at], cuts, self, found),
                Role::Correction(at) => {
                    correction(id, &self.site.corrections[at], cuts, self, found)
                }
            })
        };
        let ends = cuts.iter().flat_map(|cut| [cut.range.start, cut.range.end]);
        let shared = self.template(id).and_then(|template| {
            let mut drafts = (template.drafts.lock()).unwrap_or_else(PoisonError::into_inner);
            let ends: Vec<usize> = ends.collect();
            let has_room = drafts.len() < MOST_DRAFTS || drafts.contains_key(&ends);
            has_room.then(|| drafts.entry(ends).or_insert_with(read).clone())
        });
        let (draft, found) = shared.unwrap_or_else(read);
        problems.extend(found);
        draft
    }

    fn template(&self, id: DocumentId) -> Option<&Template> {
        let row = self.site.pages[self.site.page_at(id)?].row.as_ref()?;
        self.templates.get(&*row.each.file)
    }
}

/// What `read` gives, and its problems, in a form that pages can share.
fn apart<T>(read: impl FnOnce(&mut Problems) -> T) -> (Arc<T>, Problems) {
    let mut found = Problems::default();
    (Arc::new(read(&mut found)), found)
}

fn settings(site: &Site, problems: &mut Problems) -> Draft {
    let settings = &site.settings;
    let mut reader =
        Reader::new(DocumentId::SETTINGS, &settings.policy, problems).citing(&site.works);
    let [title, description, credit] = [&settings.title, &settings.description, &settings.author]
        .map(|text| reader.title(text.as_ref()));
    let note = settings
        .corrections_note
        .as_ref()
        .map(|note| reader.inline(note));
    reader.finish(
        &settings.source,
        Prose {
            note,
            title,
            description,
            credit,
            ..Prose::default()
        },
    )
}

fn page(
    id: DocumentId,
    page: &Page,
    cuts: &[Cut],
    parsed: &Parsed,
    problems: &mut Problems,
) -> Draft {
    let mut reader = Reader::new(id, &page.policy, problems)
        .citing(&parsed.site.works)
        .linking(page.folder(), &parsed.row_folders)
        .defining(&parsed.site.settings.definitions, &page.definitions);
    let [title, description, label, credit] = [
        page.title.as_ref(),
        page.description.as_ref(),
        page.nav.iter().flatten().next(),
        page.post.author.as_ref(),
    ]
    .map(|text| reader.title(text));
    let note = page.sources_note.as_ref().map(|note| reader.inline(note));
    if let Some(node) = &page.poster {
        let poster = media::Media::poster(&mut reader, node);
        if let Some(poster) = reader.problems.take(poster) {
            let block = Box::new(Block::Media(Box::new(poster)));
            reader.holes.push(Hole::Block(block, node.span.clone()));
        }
    }
    let (body, headings) = reader.body(&page.body, cuts, "", &parsed.taken);
    reader.finish(
        &page.body.source,
        Prose {
            title,
            description,
            label,
            credit,
            note,
            body,
            headings,
        },
    )
}

fn correction(
    id: DocumentId,
    entry: &Correction,
    cuts: &[Cut],
    parsed: &Parsed,
    problems: &mut Problems,
) -> Draft {
    let site = parsed.site;
    let mut reader = Reader::new(id, &entry.policy, problems)
        .citing(&site.works)
        .linking("corrections/", &parsed.row_folders)
        .defining(&site.settings.definitions, &[]);
    let [title, label, credit] =
        [&entry.title, &entry.edition, &entry.found_by].map(|text| reader.title(text.as_ref()));
    let note = entry.was.as_ref().map(|was: &Text| reader.quotation(was));
    // The entries share one page, so each has ids of its own.
    let (body, _) = reader.body(
        &entry.body,
        cuts,
        &format!("{}:", entry.id),
        &HashSet::new(),
    );
    reader.finish(
        &entry.body.source,
        Prose {
            title,
            label,
            credit,
            note,
            body,
            ..Prose::default()
        },
    )
}

impl Prose {
    /// The same with every part rewritten: by `text` if it is plain, and by `html` if not.
    pub fn map(&self, text: impl Fn(&str) -> String, html: impl Fn(&str) -> String) -> Self {
        let heading = |heading: &Heading| Heading {
            text: text(&heading.text),
            id: heading.id.clone(),
            displaced: heading.displaced.clone(),
            level: heading.level,
        };
        Self {
            title: self.title.as_deref().map(&text),
            description: self.description.as_deref().map(&text),
            label: self.label.as_deref().map(&text),
            credit: self.credit.as_deref().map(&text),
            note: self.note.as_deref().map(&html),
            body: html(&self.body),
            headings: self.headings.iter().map(heading).collect(),
        }
    }
}

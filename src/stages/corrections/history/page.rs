//! One corrected page: where its figures and sentences stand, and what is to be added there.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use serde_json::json;

use crate::common::ClaimKind;
use crate::common::document::DocumentId;
use crate::common::words::{ALIKE, holds_words, likeness, lower_words};
use crate::stages::corrections::figures::{Today, printed, squeezed};
use crate::stages::corrections::{Link, Quoted};
use crate::stages::load::Site;
use crate::stages::load::lock::log::{MovedFigure, MovedPassage};
use crate::stages::resolve::passages::Passages;
use crate::stages::resolve::{Document, Filled};

/// Starts the ids that the log links to.
pub const PASSAGE: &str = "passage:";

/// In place of a row's name, for a widget's value or any row of a table.
const WHOLE: &str = "\n";

pub struct Page<'a> {
    /// Its place among the site's pages.
    at: usize,
    pub today: Today<'a>,
    text: &'a Filled,
    /// Its figures, by formula and by the name of their row.
    figures: HashMap<(String, String), Vec<Found>>,
    sentences: OnceCell<Passages>,
    pub marks: Marks,
}

#[derive(Default)]
pub struct Marks {
    /// Offsets in the body, with the number in each one's id.
    anchors: BTreeMap<u32, usize>,
    /// For each claim, the entries that moved it and what it was before, newest first.
    earlier: BTreeMap<usize, Vec<(usize, String)>>,
}

struct Found {
    claim: Option<usize>,
    anchor: Option<u32>,
    known_by: Known,
}

/// What tells a figure from others that have its formula or its source.
enum Known {
    Formula,
    /// What a typed figure said, as far back as its history has been followed.
    Text(String),
    Series(String),
}

impl<'a> Page<'a> {
    pub fn new(at: usize, document: &'a Document, text: &'a Filled) -> Self {
        let today = Today::of(DocumentId::page(at), document);
        Self {
            at,
            figures: index(&today),
            today,
            text,
            sentences: OnceCell::new(),
            marks: Marks::default(),
        }
    }

    /// Adds an entry to the history of its figures, and links to the first.
    pub fn note(&mut self, entry: usize, figures: &[MovedFigure]) -> Option<Link> {
        let mut anchor = None;
        for figure in figures {
            let formula = squeezed(&figure.from);
            let found = self.figures.get_mut(&(formula.clone(), figure.row.clone()));
            for found in found.into_iter().flatten() {
                match &mut found.known_by {
                    Known::Text(text) if *text == figure.now => text.clone_from(&figure.was),
                    Known::Series(series) if *series == figure.column => {}
                    Known::Formula => {}
                    _ => continue,
                }
                anchor = anchor.or(found.anchor);
                let earlier = found.claim.filter(|_| !figure.points);
                let earlier = earlier.map(|claim| self.marks.earlier.entry(claim).or_default());
                if let Some(earlier) = earlier.filter(|it| it.last().is_none_or(|it| it.0 != entry))
                {
                    earlier.push((entry, figure.was.clone()));
                }
            }
            anchor = anchor.or_else(|| self.figures.get(&(formula, WHOLE.into()))?.first()?.anchor);
        }
        Some(self.link(anchor?))
    }

    /// The first sentence that holds these words, or the element that `#id` names.
    pub fn find(&mut self, words: &str) -> Option<Quoted> {
        if let Some(id) = words.strip_prefix('#') {
            let (page, fragment) = (self.at, id.into());
            let exists = self.text.prose.body.contains(&format!(" id=\"{id}\""));
            return exists.then(|| (MovedPassage::default(), Some(Link { page, fragment })));
        }
        self.best(|sentence| holds_words(sentence, words).then_some(1.0))
    }

    /// The sentence that is most like this one, if any is.
    pub fn alike(&mut self, old: &str) -> Option<Quoted> {
        let old = lower_words(old);
        let score = |it: &str| Some(likeness(&old, &lower_words(it))).filter(|it| *it >= ALIKE);
        self.best(score).filter(|_| !old.is_empty())
    }

    /// The place of the table or chart with this title.
    pub fn table(&mut self, title: &str) -> Option<Link> {
        let tables = self.today.page.tables.iter();
        let at = tables.map(|it| it.title()).position(|it| it == title)?;
        let cell = self.today.tables[at].rows.get(1)?.start;
        Some(self.link(self.today.document.passages.all()[cell].anchor?))
    }

    fn best(&mut self, score: impl Fn(&str) -> Option<f32>) -> Option<Quoted> {
        let all = self.sentences.get_or_init(|| Passages::every(self.text));
        // The title and the like have no place, and are at the top.
        let scored = (0..all.all().len()).rev();
        let scored = scored.filter_map(|at| Some((score(all.text(at))?, all.all()[at].anchor, at)));
        let (_, anchor, at) =
            scored.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.is_some().cmp(&b.1.is_some())))?;
        let passage = MovedPassage {
            now: all.text(at).into(),
            ..MovedPassage::default()
        };
        Some((passage, Some(self.link(anchor.unwrap_or(0)))))
    }

    fn link(&mut self, offset: u32) -> Link {
        let next = self.marks.anchors.len() + 1;
        let number = self.marks.anchors.entry(offset).or_insert(next);
        Link {
            page: self.at,
            fragment: format!("{PASSAGE}{number}"),
        }
    }
}

impl Marks {
    pub fn add_to(self, site: &Site, document: &mut Document, text: &mut Filled) {
        const NAMES: [&str; 4] = ["was", "changed", "change", "entry"];
        for (offset, number) in self.anchors.into_iter().rev() {
            let anchor = format!("<span class=\"passage\" id=\"{PASSAGE}{number}\"></span>");
            text.prose.body.insert_str(offset as usize, &anchor);
        }
        for (claim, earlier) in self.earlier {
            let change = |(at, was): (usize, String)| {
                let entry = &site.corrections[at];
                let kind = if entry.update { "update" } else { "correction" };
                let texts = [
                    was,
                    proofpress_core::date::Date::from(entry.date)
                        .in_words(&document.policy.locale.tag),
                    kind.into(),
                    entry.id.clone(),
                ];
                NAMES
                    .into_iter()
                    .zip(texts)
                    .filter(|it| !it.1.is_empty())
                    .collect()
            };
            let changes: Vec<Vec<_>> = earlier.into_iter().map(change).collect();
            let details = &mut document.claims[claim].details;
            for (name, text) in changes.first().into_iter().flatten() {
                details.set(name, text);
            }
            if changes.len() > 1 {
                let changes = changes.into_iter().map(BTreeMap::from_iter);
                details.set("history", &json!(Vec::from_iter(changes)).to_string());
            }
        }
    }
}

fn index(today: &Today) -> HashMap<(String, String), Vec<Found>> {
    let (document, mut index) = (today.document, HashMap::<_, Vec<_>>::new());
    let anchor = |passage: usize| document.passages.all()[passage].anchor;
    let mut add = |formula: &str, row: &str, claim, anchor, known_by| {
        let found = index.entry((squeezed(formula), row.into())).or_default();
        found.push(Found {
            claim,
            anchor,
            known_by,
        });
    };
    for (sentence, &passage) in today.page.sentences.iter().zip(&today.passages) {
        let row = sentence.cell.as_ref().map_or("", |[row, _]| row);
        for it in printed(document, passage) {
            let typed = (it.figure.kind != ClaimKind::Computed).then_some(it.figure.text);
            let known_by = typed.map_or(Known::Formula, Known::Text);
            add(&it.figure.from, row, it.claim, anchor(passage), known_by);
        }
    }
    for (at, table) in today.page.tables.iter().enumerate() {
        let naming = table.naming(&document.policy.locale);
        for row in 0..table.rows.len() {
            let name = table.name(row, &naming);
            for (place, column) in table.columns.iter().enumerate() {
                for (it, origin) in today.cell(at, row, place).iter().zip(&column.figures) {
                    let (formula, anchor) = (table.formula(origin), anchor(it.passage));
                    let known_by = match table.chart && table.columns.len() > 2 {
                        true => Known::Series(column.heading.clone()),
                        false => Known::Formula,
                    };
                    add(&formula, &name, it.claim, anchor, known_by);
                    add(&formula, WHOLE, None, anchor, Known::Formula);
                    add(&it.figure.from, "", it.claim, anchor, Known::Formula);
                }
            }
        }
    }
    for shown in &document.passages.shown {
        add(&shown.from, WHOLE, None, shown.anchor, Known::Formula);
    }
    index
}

//! The figures that a document prints today, in the form that the lock holds them.

mod meaning;
mod printed;
mod table;
pub mod typed;

pub use meaning::{Meaning, Sort, is_time};
pub use printed::{Printed, printed, printed_in};

use crate::common::document::DocumentId;
use crate::stages::load;
use crate::stages::load::lock::pages::{Page, Sentence, Shown};
use crate::stages::resolve::{Document, passages};
use proofpress_core::locale::Locale;
use proofpress_core::source::Span;
use table::table;

/// A document's figures, with the way back to its claims.
pub struct Today<'a> {
    pub id: DocumentId,
    pub document: &'a Document,
    pub page: Page,
    /// The passage of each of the page's sentences.
    pub passages: Vec<usize>,
    /// What each of its tables was read from.
    pub tables: Vec<&'a passages::Table>,
}

impl<'a> Today<'a> {
    pub fn of(id: DocumentId, document: &'a Document) -> Self {
        let (all, locale) = (&document.passages, &document.policy.locale);
        let usual = locale.tag == "en" && locale.decimal == ".";
        let drawn = all.tables.iter().filter(|table| table.drawn.is_some());
        let tables: Vec<_> = drawn.collect();
        let (passages, sentences) = (0..all.all().len())
            .filter_map(|at| Some((at, sentence(document, at)?)))
            .unzip();
        let shown = all.shown.iter().map(|shown| Shown {
            by: shown.by.clone(),
            key: shown.key.clone(),
            from: shown.from.clone(),
            value: shown.value.clone(),
        });
        let page = Page {
            language: (!usual).then(|| [locale.tag.clone(), locale.decimal.clone()]),
            sentences,
            tables: tables.iter().map(|it| table(document, it)).collect(),
            shown: shown.collect(),
            ..Page::default()
        };
        Self {
            id,
            document,
            page,
            passages,
            tables,
        }
    }

    /// Where the last figure of a table's first row was typed.
    pub fn table_span(&self, table: usize) -> Option<Span> {
        let cells = self.tables[table].rows[1..].iter();
        let mut cells = cells.flat_map(|row| row.clone().rev());
        cells.find_map(|at| Some(printed(self.document, at).first()?.span()))
    }

    /// How many figures a table that was typed by hand has.
    pub fn count_in(&self, table: u32) -> usize {
        let all = self.document.passages.all();
        let cells = self.passages.iter().zip(&self.page.sentences);
        let cells = cells.filter(|(at, _)| all[**at].cell.is_some_and(|it| it.table == table));
        cells.map(|(_, cell)| cell.figures.len()).sum()
    }

    /// The figures in a cell of one of the page's tables.
    pub fn cell(&self, table: usize, row: usize, column: usize) -> Vec<Printed<'a>> {
        let passage = self.tables[table].rows[row + 1].clone().nth(column);
        passage.map_or(Vec::new(), |at| printed(self.document, at))
    }
}

/// How a page of the lock wrote its numbers.
pub fn locale_of(page: &Page) -> Locale {
    page.language
        .as_ref()
        .map_or_else(Locale::default, |[tag, decimal]| Locale {
            decimal: decimal.clone(),
            ..load::locale_of(tag).0
        })
}

/// A formula, however it is spaced.
pub fn squeezed(formula: &str) -> String {
    let mut quoted = false;
    let letters = formula.chars().filter(|&c| {
        quoted ^= matches!(c, '"' | '\'');
        quoted || !c.is_whitespace()
    });
    letters.map(|c| if c == '\'' { '"' } else { c }).collect()
}

fn sentence(document: &Document, passage: usize) -> Option<Sentence> {
    let passages = &document.passages;
    let cell = passages.all()[passage].cell.filter(|cell| cell.row > 0);
    if cell.is_some_and(|cell| passages.tables[cell.table as usize].drawn.is_some()) {
        return None;
    }
    let figures: Vec<_> = printed(document, passage)
        .into_iter()
        .map(|it| it.figure)
        .collect();
    (!figures.is_empty()).then(|| Sentence {
        text: passages.text(passage).into(),
        figures,
        under: passages.heading(passage).into(),
        cell: cell.map(|cell| <[&str; 2]>::from(passages.row_and_column(cell)).map(String::from)),
    })
}

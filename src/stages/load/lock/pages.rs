//! What a page prints, as the lock holds it.

use serde::{Deserialize, Serialize};

use super::json::is_default;
use crate::common::ClaimKind;
use proofpress_core::value::Value;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Page {
    /// It has been published, and is now a draft or gone.
    #[serde(skip_serializing_if = "is_default")]
    pub absent: bool,
    /// The slug of the row that it was made for.
    #[serde(skip_serializing_if = "is_default")]
    pub row: String,
    /// Of a page that prints no figure, and is here only so that its corrections can follow it.
    #[serde(skip_serializing_if = "is_default")]
    pub opening: String,
    /// Its tag and its decimal mark, unless they are `en` and a point.
    #[serde(skip_serializing_if = "is_default")]
    pub language: Option<[String; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub sentences: Vec<Sentence>,
    #[serde(skip_serializing_if = "is_default")]
    pub tables: Vec<Table>,
    #[serde(skip_serializing_if = "is_default")]
    pub shown: Vec<Shown>,
}

/// A sentence, or a cell of a table that was typed by hand.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sentence {
    pub text: String,
    pub figures: Vec<Figure>,
    /// The heading above it.
    #[serde(skip_serializing_if = "is_default")]
    pub under: String,
    /// Its row's name and its column's heading.
    #[serde(skip_serializing_if = "is_default")]
    pub cell: Option<[String; 2]>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Figure {
    /// With its sign, currency and scale word.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// Its offset in its sentence.
    #[serde(skip_serializing_if = "is_default")]
    pub at: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: ClaimKind,
    /// Its formula, its check or its source's key.
    #[serde(skip_serializing_if = "is_default")]
    pub from: String,
    /// It is computed, and the author typed it, to as many digits as it has.
    #[serde(skip_serializing_if = "is_default")]
    pub typed: bool,
    #[serde(rename = "as", skip_serializing_if = "is_default")]
    pub filters: String,
    /// A fingerprint of the definitions that its formula uses.
    #[serde(rename = "let", skip_serializing_if = "is_default")]
    pub definitions: String,
}

/// A table or a chart that a block draws.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    #[serde(skip_serializing_if = "is_default")]
    pub chart: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub caption: String,
    #[serde(skip_serializing_if = "is_default")]
    pub under: String,
    /// The label of a chart's values.
    #[serde(skip_serializing_if = "is_default")]
    pub axis: String,
    /// A fingerprint of a chart's points, where its rows only sum them up.
    #[serde(skip_serializing_if = "is_default")]
    pub points: String,
    /// The formula of its rows.
    #[serde(skip_serializing_if = "is_default")]
    pub from: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Column {
    pub heading: String,
    /// Where each figure of a cell comes from. These have no text.
    #[serde(skip_serializing_if = "is_default")]
    pub figures: Vec<Figure>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cell {
    /// One figure, if its column has any and it is not empty.
    Plain(String),
    /// Its text, then each figure in that.
    Mixed(Vec<String>),
}

/// A value that a widget, a poster or a film is given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shown {
    pub by: String,
    pub key: String,
    pub from: String,
    pub value: Value,
}

impl Page {
    pub fn count(&self) -> usize {
        let in_sentences = self.sentences.iter().map(|it| it.figures.len());
        in_sentences
            .chain(self.tables.iter().map(Table::count))
            .sum::<usize>()
            + self.shown.len()
    }
}

impl Figure {
    /// In its sentence.
    pub fn range(&self) -> std::ops::Range<usize> {
        self.at..self.at.saturating_add(self.text.len())
    }
}

impl Table {
    pub fn kind(&self) -> &'static str {
        if self.chart { "chart" } else { "table" }
    }

    /// Its caption's first sentence, or else the heading above it.
    pub fn title(&self) -> &str {
        // A short one may be an abbreviation.
        let first = self.caption.split(". ").next().filter(|it| it.len() > 12);
        match first.unwrap_or(&self.caption) {
            "" => &self.under,
            first => first.trim_end_matches('.'),
        }
    }

    /// A cell's text; none where a row is short.
    pub fn text(&self, row: usize, column: usize) -> &str {
        match self.rows[row].get(column) {
            Some(Cell::Plain(text)) => text,
            Some(Cell::Mixed(texts)) => texts.first().map_or("", String::as_str),
            None => "",
        }
    }

    /// The texts of a cell's figures.
    pub fn figures(&self, row: usize, column: usize) -> &[String] {
        let printed = !self.columns[column].figures.is_empty();
        match self.rows[row].get(column) {
            Some(Cell::Plain(text)) if printed && !text.is_empty() => std::slice::from_ref(text),
            Some(Cell::Mixed(texts)) => texts.get(1..).unwrap_or_default(),
            _ => &[],
        }
    }

    pub fn count(&self) -> usize {
        let in_row = |row| (0..self.columns.len()).map(move |at| self.figures(row, at).len());
        (0..self.rows.len()).flat_map(in_row).sum()
    }
}

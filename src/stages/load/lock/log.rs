//! What the lock holds of each accepted correction.

use serde::{Deserialize, Serialize};

use super::json::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Facts {
    pub date: String,
    #[serde(skip_serializing_if = "is_default")]
    pub update: bool,
    /// The pages that it corrects, under the names that they have now.
    #[serde(skip_serializing_if = "is_default")]
    pub pages: Vec<String>,
    /// Those that its `page` named when it was accepted.
    #[serde(skip_serializing_if = "is_default")]
    pub named: Vec<String>,
    /// A fingerprint of the old sides of its `figures` and `changes`; empty once they are withheld.
    #[serde(skip_serializing_if = "is_default")]
    pub was: String,
    /// The same for their new sides.
    #[serde(skip_serializing_if = "is_default")]
    pub now: String,
    #[serde(skip_serializing_if = "is_default")]
    pub withheld: bool,
    /// It quoted what another entry withholds, which may be deleted from its file too.
    #[serde(skip_serializing_if = "is_default")]
    pub redacted: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub moved: Vec<MovedPassage>,
}

/// A sentence, a table or the like, in which figures came to read differently.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MovedPassage {
    pub page: String,
    #[serde(skip_serializing_if = "is_default")]
    pub was: String,
    #[serde(skip_serializing_if = "is_default")]
    pub now: String,
    /// In place of those two, for all but a sentence.
    #[serde(skip_serializing_if = "is_default")]
    pub table: Option<Tally>,
    pub figures: Vec<MovedFigure>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tally {
    /// "table", "chart", "widget", "scene", "poster", "file" or "data".
    pub kind: String,
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// How many figures moved, of which only so many are kept.
    pub changed: usize,
    pub of: usize,
    /// The names of rows.
    #[serde(skip_serializing_if = "is_default")]
    pub added: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub removed: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MovedFigure {
    #[serde(skip_serializing_if = "is_default")]
    pub row: String,
    #[serde(skip_serializing_if = "is_default")]
    pub column: String,
    #[serde(skip_serializing_if = "is_default")]
    pub was: String,
    pub now: String,
    /// Its offsets in the old and the new sentence.
    #[serde(skip_serializing_if = "is_default")]
    pub at: [usize; 2],
    /// The formula that prints it today, or its check or source.
    #[serde(skip_serializing_if = "is_default")]
    pub from: String,
    /// It moved because the page was edited, and not because data changed.
    #[serde(skip_serializing_if = "is_default")]
    pub edited: bool,
    /// It is the fingerprint of a chart's points, which means nothing to readers.
    #[serde(skip_serializing_if = "is_default")]
    pub points: bool,
}

//! What one cell could mean, taken by itself.

use proofpress_core::date::Date;
use proofpress_core::quantity::{Amount, Decimal, Digits, Marks, is_amount_sign, is_vague};
use proofpress_core::table::MISSING_MARKERS;

use crate::grid::Source;

/// Words that stand where a figure is not given.
const NO_FIGURE: &str = "unknown|missing|suppressed|withheld|confidential|nil|not available|not applicable|not stated|no data|tbd|tbc|x|[x]|(x)|[z]|(z)|[c]|(d)|(s)|(na)|np|n.p.|c|inf|-inf";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Blank, or listed under `missing`.
    Missing,
    /// Such as `NA`, which is missing only among numbers or dates.
    Marker,
    Number(Marks),
    Amount(Marks),
    Date,
    /// Meant as a quantity or a time, but not in a form that we read: `<5`, `(3)`, `9:05`, `14/03/24`.
    Vague,
    Bool,
    Text,
}

impl Shape {
    pub fn of(text: &str, source: Source) -> Self {
        match source {
            Source::Bool => return Self::Bool,
            Source::Unworked => return Self::Vague,
            _ if text.is_empty() => return Self::Missing,
            _ => {}
        }
        if !text.contains(char::is_numeric) {
            let marker = MISSING_MARKERS
                .iter()
                .any(|marker| marker.eq_ignore_ascii_case(text));
            return if marker { Self::Marker } else { Self::Text };
        }
        let marks = |digits: &str| match source {
            Source::Number | Source::Formatted => {
                Digits::read(digits, Decimal::Point).map(|_| Marks::Same)
            }
            _ => Marks::of(digits),
        };
        match marks(text) {
            Some(_) if source == Source::Text => Self::Text,
            Some(marks) => Self::Number(marks),
            None if Date::readings(text) != [None; 2] => Self::Date,
            None => match Amount::split(text).and_then(|amount| marks(amount.digits)) {
                Some(marks) => Self::Amount(marks),
                None if Date::resembles(text) || is_vague(text) => Self::Vague,
                None => Self::Text,
            },
        }
    }

    pub fn typed(text: &str) -> Self {
        Self::of(text, Source::Typed)
    }

    /// Whether it is a number, an amount or a date, as no column's name usually is.
    pub fn is_figure(self) -> bool {
        matches!(self, Self::Number(_) | Self::Amount(_) | Self::Date)
    }
}

/// Whether a text among figures could name them, as a dash, an error or "unknown" could not.
pub fn is_word(cell: &str) -> bool {
    let has_words = cell.contains(|c: char| c.is_alphabetic() || c == '°' || is_amount_sign(c));
    has_words
        && !cell.starts_with('#')
        && !NO_FIGURE.split('|').any(|it| it.eq_ignore_ascii_case(cell))
}

/// Whether a column's name has one of `words`, which spaces part.
pub fn names_any_of(name: &str, words: &str) -> bool {
    let spaced = name.replace("Id", " id").replace("ID", " id");
    let mut own = spaced.split(|c: char| !c.is_alphanumeric());
    own.any(|word| words.split(' ').any(|it| it.eq_ignore_ascii_case(word)))
}

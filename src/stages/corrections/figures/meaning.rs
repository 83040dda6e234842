//! What a figure's text means to a reader, whatever its style.

use std::ops::Range;

use crate::common::ClaimKind;
use crate::stages::load::lock::pages::Figure;
use proofpress_core::date::{Date, Mention, Precision, is_year};
use proofpress_core::locale::Locale;
use proofpress_core::quantity::{Direction, Form, Quantity};

#[derive(Debug, Clone)]
pub enum Meaning {
    Quantity(Box<Quantity>),
    Date(Mention),
    /// A verb or a comparative that a check holds.
    Direction(Direction),
    /// In lower case.
    Text(String),
}

/// Figures of two sorts cannot stand for one another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Number,
    Share,
    Money,
    Date,
    Direction,
    Text,
}

impl Meaning {
    pub fn of(text: &str, locale: &Locale) -> Self {
        Self::within(text, 0..text.len(), locale)
    }

    /// That of a figure of this sentence.
    pub fn of_figure(sentence: &str, figure: &Figure, locale: &Locale) -> Self {
        let verb = direction(&figure.text).filter(|_| figure.kind != ClaimKind::Computed);
        match (verb, sentence.get(figure.range())) {
            (Some(verb), _) => Self::Direction(verb),
            (_, Some(text)) if text == figure.text => {
                Self::within(sentence, figure.range(), locale)
            }
            _ => Self::of(&figure.text, locale),
        }
    }

    fn within(sentence: &str, range: Range<usize>, locale: &Locale) -> Self {
        let text = &sentence[range.clone()];
        let quantity = covering(sentence, range, locale);
        let date = || match Date::read(text) {
            Some(date) => (date.precision() <= Precision::Day).then(|| date.into()),
            // A month alone is a date only within a sentence.
            None => Mention::find(&format!(" {text}"))
                .pop()
                .and_then(|(range, date)| (range.len() == text.len()).then_some(date)),
        };
        (quantity.map(|it| Self::Quantity(it.into())))
            .or_else(|| date().map(Self::Date))
            .unwrap_or_else(|| Self::Text(text.to_lowercase()))
    }

    /// The same for all styles of one value.
    pub fn key(&self) -> String {
        match self {
            Self::Quantity(it) => it.value().ratio().to_string(),
            Self::Date(date) => format!("{date:?}"),
            Self::Direction(direction) => format!("{direction:?}"),
            Self::Text(text) => text.clone(),
        }
    }

    pub fn sort(&self) -> Sort {
        match self {
            Self::Quantity(it) if it.unit.is_percent() || it.form == Form::Fraction => Sort::Share,
            Self::Quantity(it) if it.unit.currency().is_some() => Sort::Money,
            Self::Quantity(_) => Sort::Number,
            Self::Date(_) => Sort::Date,
            Self::Direction(_) => Sort::Direction,
            Self::Text(_) => Sort::Text,
        }
    }
}

/// The quantity that all of `range` is part of, if it has one value.
pub fn covering(sentence: &str, range: Range<usize>, locale: &Locale) -> Option<Quantity> {
    Quantity::at(sentence, range.clone(), locale).filter(|it| {
        it.form != Form::Vague && it.phrase.start <= range.start && range.end <= it.phrase.end
    })
}

pub fn direction(word: &str) -> Option<Direction> {
    Direction::of(word).or_else(|| Direction::of_comparative(word))
}

/// Whether it names a year, a date or a span of years such as `2019/20`.
pub fn is_time(text: &str, locale: &Locale) -> bool {
    is_year(text)
        || Date::two_years(text).is_some()
        || Meaning::of(text, locale).sort() == Sort::Date
}

//! One figure, in the lock or today, and the clues by which its other self is found.

use std::cell::OnceCell;
use std::mem::discriminant;
use std::rc::Rc;

use super::passage::{Holder, Passage};
use super::pool::key;
use super::rows::rows;
use super::side::Side;
use crate::common::ClaimKind;
use crate::common::words::likeness;
use crate::stages::corrections::figures::{Meaning, Printed, printed, squeezed};
use crate::stages::load::lock::pages::Figure;
use proofpress_core::quantity::{Measure, Unit};
use proofpress_core::source::Span;

pub struct Item<'a> {
    pub passage: Rc<Passage<'a>>,
    /// Its place among its passage's figures.
    pub position: usize,
    /// For one that a claim or a span prints today.
    pub printed: Option<Box<Printed<'a>>>,
    /// Its words, with its row and column.
    words: u64,
    /// With its row, in a drawn table.
    formula: u64,
    meaning: OnceCell<Box<Meaning>>,
    label: OnceCell<Option<(usize, Unit)>>,
}

/// What an old and a new figure may have in common, the strongest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clue {
    /// A sentence that prints a row's name is that row's, whichever formula now finds it.
    NamingSentence,
    WordsHeadingAndFormula,
    WordsAndHeading,
    WordsAndFormula,
    Words,
    Formula,
    /// For a figure with no words, as in a list.
    Heading,
    /// For a row with no name.
    Column,
    Value,
}

/// The figures of a page, in order. `other` is the page's other edition.
pub fn items<'a>(side: &'a Side<'a>, other: Option<&Side>) -> Vec<Item<'a>> {
    let (mut items, today) = (Vec::new(), side.today);
    let mut add = |passage, printed: Option<_>| {
        items.extend(Item::all(passage, printed.unwrap_or_default()));
    };
    for (at, sentence) in side.page.sentences.iter().enumerate() {
        let printed = today.map(|it| printed(it.document, it.passages[at]));
        add(Passage::sentence(side, at, sentence), printed);
    }
    for ((at, table), rows) in side.page.tables.iter().enumerate().zip(rows(side, other)) {
        for (row, name) in rows.iter().enumerate() {
            for column in 0..table.columns.len() {
                let printed = today.map(|it| it.cell(at, row, column));
                add(Passage::cell(side, at, [row, column], name), printed);
            }
        }
        if !table.points.is_empty() {
            add(Passage::points(side, at, table), None);
        }
    }
    for (at, shown) in side.page.shown.iter().enumerate() {
        add(Passage::shown(side, at, shown), None);
    }
    items
}

impl<'a> Item<'a> {
    pub fn all(passage: Passage<'a>, printed: Vec<Printed<'a>>) -> impl Iterator<Item = Self> {
        let cell = passage.cell.as_ref();
        let cell = cell.map(|it| (it.row.key, it.column.to_lowercase(), it.points));
        let chart = passage.table().map(|it| it.chart);
        let words = key((&passage.words, &cell, chart == Some(true)));
        let row = cell.filter(|_| chart.is_some()).map(|it| (it.0, it.2));
        let (passage, mut printed) = (Rc::new(passage), printed.into_iter());
        (0..passage.figures.len()).map(move |position| {
            let Figure { kind, from, .. } = &passage.figures[position];
            Self {
                passage: passage.clone(),
                position,
                printed: printed.next().map(Box::new),
                words: key((words, position)),
                formula: key((kind, squeezed(from), row, discriminant(&passage.holder))),
                meaning: OnceCell::new(),
                label: OnceCell::new(),
            }
        })
    }

    pub fn clue(&self, clue: Clue) -> Option<u64> {
        let Passage { cell, figures, .. } = &*self.passage;
        let (words, formula, labels) = (self.words, self.formula, self.passage.labels());
        let heading = (labels[2], labels[3]);
        let has_words = || cell.is_some() || self.passage.prose().next().is_some();
        match clue {
            Clue::NamingSentence => {
                let is_name = |it: &Figure| !it.text.contains(char::is_numeric);
                (figures.len() > 1 && cell.is_none() && figures.iter().any(is_name))
                    .then(|| key((words, heading, &self.passage.text)))
            }
            Clue::WordsHeadingAndFormula => Some(key((words, heading, formula))),
            Clue::WordsAndHeading => has_words().then(|| key((words, heading))),
            Clue::WordsAndFormula => Some(key((words, formula))),
            Clue::Words => has_words().then_some(words),
            Clue::Formula => Some(formula),
            Clue::Heading => Some(key((words, heading))),
            Clue::Column => (cell.as_ref().filter(|it| it.row.unnamed))
                .map(|it| key((it.column, self.position, squeezed(&self.figure().from)))),
            Clue::Value => {
                let row = cell.as_ref().filter(|_| self.passage.table().is_some());
                Some(key((row.map(|it| it.row.key), self.meaning().key())))
            }
        }
    }

    pub fn figure(&self) -> &Figure {
        &self.passage.figures[self.position]
    }

    pub fn side(&self) -> &'a Side<'a> {
        self.passage.side
    }

    pub fn is_computed(&self) -> bool {
        self.figure().kind == ClaimKind::Computed
    }

    /// It is words that a check holds, such as "rose" or "few".
    pub fn is_finding(&self) -> bool {
        self.figure().kind == ClaimKind::Checked
            && matches!(self.meaning(), Meaning::Direction(_) | Meaning::Text(_))
    }

    pub fn is_points(&self) -> bool {
        self.passage.cell.as_ref().is_some_and(|it| it.points)
    }

    /// Whether the two have one formula and one set of definitions.
    pub fn has_origin_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(Self::figure);
        (ours.kind, &ours.definitions) == (theirs.kind, &theirs.definitions)
            && squeezed(&ours.from) == squeezed(&theirs.from)
    }

    pub fn meaning(&self) -> &Meaning {
        self.meaning.get_or_init(|| {
            let (Passage { text, side, .. }, figure) = (&*self.passage, self.figure());
            Box::new(match self.passage.holder {
                _ if self.is_points() => Meaning::Text(text.to_string()),
                Holder::Shown(_) => Meaning::Text(text.to_string()),
                _ => Meaning::of_figure(text, figure, &side.locale),
            })
        })
    }

    /// The nearest label that gives it a unit or a scale, by its place among the passage's labels.
    pub fn label(&self) -> Option<&(usize, Unit)> {
        let label = self.label.get_or_init(|| {
            let is_year = matches!(self.meaning(), Meaning::Quantity(it) if it.is_like_a_year());
            let labels = self.passage.labels().into_iter().enumerate();
            let mut labels =
                labels.filter(|(at, label)| !label.is_empty() && (*at == 0 || !is_year));
            // A heading may be nothing but a unit that is known, such as "Miles".
            let is_known = |it: &Unit| {
                it.measure
                    .iter()
                    .any(|it| it.contradicts(&Measure::Percent))
            };
            let alone = |label: &str| Unit::named(&label.to_lowercase()).filter(is_known);
            labels.find_map(|(at, label)| {
                Some((at, Unit::of_header(label).or_else(|| alone(label))?))
            })
        });
        label.as_ref()
    }

    /// How alike the words round the two are.
    pub fn likeness(&self, other: &Self) -> f32 {
        let [ours, theirs] = [self, other].map(|it| it.passage.near(it.position));
        likeness(ours, theirs)
    }

    /// Where one of today's was typed.
    pub fn span(&self) -> Option<Span> {
        let today = self.side().today?;
        Some(match (&self.printed, self.passage.holder) {
            (Some(printed), _) => printed.span(),
            (None, Holder::Shown(at)) => today.document.passages.shown[at].span.clone(),
            (None, Holder::Table(at)) => today.table_span(at)?,
            (None, Holder::Sentence(_)) => {
                let (source, text) = (&today.document.source, &self.figure().text);
                let found = source.text.find(&*self.passage.text);
                let found = found.map(|at| at + self.figure().at);
                let found = found.or_else(|| source.text.find(text));
                source.span(found.map_or(0..0, |at| at..at + text.len()))
            }
        })
    }
}

//! A sentence, a cell or a widget's value: whatever holds figures, in one shape.

use proofpress_core::date::is_year;
use std::borrow::Cow;
use std::collections::HashSet;

use super::pool::key;
use super::side::Side;
use super::values::canonical;
use crate::common::ClaimKind;
use crate::common::words::{lower_words, words};
use crate::stages::corrections::figures::{Meaning, squeezed};
use crate::stages::load::lock::pages::{Figure, Sentence, Shown, Table};

const FIGURE: &str = "#";
/// So many words on each side of a figure are its surroundings.
const NEAR: usize = 10;

/// What a passage is part of, by its place in that list of its page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    Sentence(usize),
    Table(usize),
    Shown(usize),
}

pub struct Passage<'a> {
    pub side: &'a Side<'a>,
    pub holder: Holder,
    pub text: Cow<'a, str>,
    pub figures: Cow<'a, [Figure]>,
    /// The heading above it.
    pub under: &'a str,
    pub cell: Option<Cell<'a>>,
    /// In lower case, with a mark in place of each figure.
    pub words: Vec<String>,
    /// The places of the figures among those.
    marks: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Cell<'a> {
    pub row: Row,
    pub column: &'a str,
    /// It stands for all the points of a chart.
    pub points: bool,
}

#[derive(Clone, Default)]
pub struct Row {
    pub name: String,
    /// The same for all styles of its name.
    pub key: u64,
    /// Its name is only its first figure.
    pub unnamed: bool,
}

/// What a change in the words round a figure, made in its formula too, says of it.
#[derive(PartialEq, Eq)]
pub enum Subject {
    Same,
    /// "Ash" became "Elm", which may mend a mistake.
    Renamed,
    /// "2019" became "2020", which tells of something else.
    Renumbered,
}

impl<'a> Passage<'a> {
    pub fn sentence(side: &'a Side<'a>, at: usize, sentence: &'a Sentence) -> Self {
        let cell = sentence.cell.as_ref().map(|[row, column]| Cell {
            row: Row {
                name: row.clone(),
                key: key(vec![Meaning::of(row, &side.locale).key()]),
                unnamed: false,
            },
            column,
            points: false,
        });
        let (text, figures) = ((&sentence.text).into(), (&sentence.figures).into());
        Self {
            under: &sentence.under,
            cell,
            ..Self::new(side, Holder::Sentence(at), text, figures)
        }
    }

    pub fn cell(side: &'a Side<'a>, at: usize, [row, column]: [usize; 2], name: &Row) -> Self {
        let table = &side.page.tables[at];
        let (text, mut done) = (table.text(row, column), 0);
        let origins = table.figures(row, column).iter();
        let figures = origins.zip(&table.columns[column].figures);
        let figures = figures.map(|(figure, origin)| {
            let at = text[done..].find(figure).map_or(done, |it| done + it);
            done = text.floor_char_boundary(at + figure.len());
            Figure {
                text: figure.clone(),
                at,
                from: table.formula(origin),
                ..origin.clone()
            }
        });
        Self {
            under: &table.under,
            cell: Some(Cell {
                row: name.clone(),
                column: &table.columns[column].heading,
                points: false,
            }),
            ..Self::new(side, Holder::Table(at), text.into(), figures.collect())
        }
    }

    pub fn points(side: &'a Side<'a>, at: usize, table: &'a Table) -> Self {
        let origin = table.columns.iter().flat_map(|it| &it.figures).last();
        let from = origin.map_or(String::new(), |it| table.formula(it));
        Self {
            under: &table.under,
            cell: Some(Cell {
                points: true,
                ..Cell::default()
            }),
            ..Self::whole(side, Holder::Table(at), table.points.clone(), from)
        }
    }

    pub fn shown(side: &'a Side<'a>, at: usize, shown: &'a Shown) -> Self {
        let text = canonical(&shown.value);
        Self {
            words: vec![shown.by.clone(), shown.key.clone(), FIGURE.into()],
            ..Self::whole(side, Holder::Shown(at), text, shown.from.clone())
        }
    }

    fn whole(side: &'a Side<'a>, holder: Holder, text: String, from: String) -> Self {
        let figure = Figure {
            text: text.clone(),
            from,
            ..Figure::default()
        };
        Self::new(side, holder, text.into(), vec![figure].into())
    }

    pub fn new(
        side: &'a Side<'a>,
        holder: Holder,
        text: Cow<'a, str>,
        figures: Cow<'a, [Figure]>,
    ) -> Self {
        let (mut words, mut marks, mut done) = (Vec::new(), Vec::new(), 0);
        for figure in &*figures {
            words.extend(lower_words(text.get(done..figure.at).unwrap_or_default()));
            marks.push(words.len());
            words.push(FIGURE.into());
            done = figure.at.saturating_add(figure.text.len());
        }
        words.extend(lower_words(text.get(done..).unwrap_or_default()));
        Self {
            side,
            holder,
            text,
            figures,
            under: "",
            cell: None,
            words,
            marks,
        }
    }

    pub fn table(&self) -> Option<&'a Table> {
        match self.holder {
            Holder::Table(at) => self.side.page.tables.get(at),
            _ => None,
        }
    }

    /// Its column's heading, its axis, its caption and the heading above it, nearest first.
    pub fn labels(&self) -> [&'a str; 4] {
        let column = self.cell.as_ref().map_or("", |it| it.column);
        let (axis, caption) = self.table().map_or(("", ""), |it| (&it.axis, &it.caption));
        [column, axis, caption, self.under]
    }

    /// Its words that are no figures.
    pub fn prose(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter(|word| *word != FIGURE)
    }

    pub fn near(&self, figure: usize) -> &[String] {
        let at = self.marks[figure];
        &self.words[at.saturating_sub(NEAR)..self.words.len().min(at + NEAR + 1)]
    }

    pub fn subject(&self, new: &Self) -> Subject {
        if self.origins().eq(new.origins()) {
            return Subject::Same;
        }
        let typed = [self, new].map(Self::typed_words);
        let selecting = [self, new].map(Self::formula_words);
        // The lock has only a fingerprint of the definitions, where a year may stand.
        let definitions = [self, new].map(|it| it.origins().map(|(_, it)| it).collect::<String>());
        let dropped = [[0, 1], [1, 0]].map(|[own, other]| {
            let selects = |word: &&String| {
                selecting[own].contains(*word) && !selecting[other].contains(*word)
                    || is_year(word) && definitions[own] != definitions[other]
            };
            let dropped = typed[own].difference(&typed[other]);
            dropped.filter(selects).collect::<Vec<_>>()
        });
        let has_numeral = |it: &Vec<&String>| it.iter().any(|it| it.starts_with(char::is_numeric));
        if dropped.iter().all(has_numeral) {
            Subject::Renumbered
        } else if dropped.iter().any(Vec::is_empty) {
            Subject::Same
        } else {
            Subject::Renamed
        }
    }

    /// The formulas that print its figures, and their definitions.
    fn origins(&self) -> impl Iterator<Item = (String, &str)> {
        let computed = self.figures.iter();
        let computed = computed.filter(|it| it.kind == ClaimKind::Computed);
        computed.map(|it| (squeezed(&it.from), &*it.definitions))
    }

    fn typed_words(&self) -> HashSet<String> {
        let typed = self.figures.iter();
        let typed = typed.filter(|it| it.kind != ClaimKind::Computed);
        let texts = typed.map(|it| &*it.text).chain(self.labels());
        let words = texts.flat_map(lower_words);
        words.chain(self.prose().cloned()).collect()
    }

    /// With the numeral of a key such as `y2019`.
    fn formula_words(&self) -> HashSet<String> {
        let mut all = HashSet::new();
        for (formula, _) in self.origins() {
            let numerals = formula.split(|c: char| !c.is_ascii_digit());
            all.extend(words(&formula).chain(numerals).map(str::to_lowercase));
        }
        all
    }
}

//! A verifier's numbers as rows that labels name and columns that have names, whatever the shape of its file.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use proofpress_core::date::{Date, Mention, YEARS, is_year};
use proofpress_core::quantity::Unit;
use proofpress_core::value::Number;

use super::context::{Context, OWN};
use super::names::{Match, Names};
use super::words::{Role, is_in, stem, terms, words};

pub struct Grid<'a> {
    /// What gives its rows.
    pub formula: String,
    /// It is one map of values, and no list of rows.
    pub is_record: bool,
    pub len: usize,
    /// From 0 to `len`.
    pub rows: Rc<[u32]>,
    /// The verifier's name, its file's and its description.
    pub title: Context,
    pub facets: Vec<Facet>,
    pub columns: Vec<Column<'a>>,
    /// Those of the columns.
    pub names: Names,
}

/// A column whose cells name rows.
pub struct Facet {
    /// What gives it for a row, and for a list of rows.
    pub formula: String,
    pub step: String,
    /// The stem of its name's last word.
    pub noun: String,
    pub is_key: bool,
    /// It is the year or the month of a date.
    pub is_part: bool,
    pub labels: Vec<Label>,
    /// Each row's label.
    pub codes: Vec<u32>,
    pub names: Names,
}

pub struct Label {
    pub text: String,
    /// It is compared as a number or a truth, with no quotes.
    pub is_bare: bool,
    /// As a sentence would say it.
    pub spoken: String,
    /// One word of it says nothing: "8 threads", "14 March".
    pub needs_pair: bool,
    /// Whether it says yes, if it says yes or no.
    pub answer: Option<bool>,
    pub time: Option<i64>,
    pub rows: Vec<u32>,
}

/// A column of numbers.
pub struct Column<'a> {
    pub name: String,
    /// What gives it, after a row or a list of rows.
    pub step: String,
    pub number: Box<dyn Fn(usize) -> Option<Number> + 'a>,
    /// What its name or its file's format says that it is in.
    pub unit: Unit,
    /// Its values carry that unit, so no formula need convert them.
    pub has_unit: bool,
    pub is_percent: bool,
    pub is_count: bool,
    /// It is the one that is meant when several describe one thing, as a mean is beside its error.
    pub is_typical: bool,
    /// More of it is faster.
    pub is_rate: bool,
    pub time: Option<i64>,
    pub stems: BTreeSet<String>,
    /// The rows that have no number.
    pub gaps: OnceCell<Vec<u32>>,
}

/// The date that a name is or holds, in seconds.
pub fn time_of(name: &str) -> Option<i64> {
    let mentioned = || Mention::find(name).first().and_then(|(_, it)| it.date());
    let year = || {
        Date::read(
            &words(name)
                .iter()
                .rfind(|it| it.range.len() == 4 && is_year(&it.text))?
                .text,
        )
    };
    let date = Date::read(name).or_else(mentioned).or_else(year)?;
    YEARS.contains(&date.year().into()).then(|| date.seconds())
}

impl<'a> Grid<'a> {
    pub fn new(
        formula: String,
        len: usize,
        title: Context,
        facets: Vec<Facet>,
        columns: Vec<Column<'a>>,
    ) -> Self {
        let names = Names::new(columns.iter().map(|it| &it.name), &title);
        Self {
            formula,
            is_record: false,
            len,
            rows: (0..len as u32).collect(),
            title,
            facets,
            columns,
            names,
        }
    }

    /// Whether its title or a column's name has this term.
    pub fn describes(&self, term: &str) -> bool {
        self.title.terms.contains_key(term)
            || self.names.holds(term)
            || self.facets.iter().any(|it| it.noun == term)
    }

    pub fn holds(&self, term: &str) -> bool {
        self.describes(term) || self.facets.iter().any(|it| it.names.holds(term))
    }

    /// The words of a sentence that it knows.
    pub fn evidence(&self, context: &Context) -> Match {
        let known = context
            .terms
            .iter()
            .filter(|(key, _)| !key.contains([' ', '=']) && self.holds(key));
        let terms: Vec<_> = known
            .map(|(key, place)| (key.clone(), Role::Stem, *place))
            .collect();
        let weight = terms
            .iter()
            .map(|(.., place)| place.weight)
            .fold(0.0, f32::max);
        Match {
            name: 0,
            terms,
            weight,
            fit: 1.0,
        }
    }
}

pub fn title(text: &str) -> Context {
    let mut title = Context::default();
    title.add(text, OWN);
    title
}

impl Facet {
    /// `key` gives what sets a row's label apart, and `label` makes the label from the first row that has it.
    pub fn new<K: Ord>(
        (name, step): (&str, &str),
        len: usize,
        title: &Context,
        key: impl Fn(usize) -> K,
        label: impl Fn(usize) -> Label,
    ) -> Self {
        let (mut known, mut labels) = (BTreeMap::new(), Vec::<Label>::new());
        let code = |row: usize| {
            let code = *known.entry(key(row)).or_insert_with(|| {
                labels.push(label(row));
                labels.len() as u32 - 1
            });
            labels[code as usize].rows.push(row as u32);
            code
        };
        let codes = (0..len).map(code).collect();
        Self {
            formula: format!("row{step}"),
            step: step.into(),
            noun: words(name)
                .last()
                .map_or("", |word| stem(&word.text))
                .into(),
            is_key: false,
            is_part: false,
            names: Names::new(labels.iter().map(|it| &it.spoken), title),
            labels,
            codes,
        }
    }

    pub fn matches(&self, context: &Context) -> Vec<Match> {
        let mut found = self.names.matches(context);
        found.retain(|it| !self.labels[it.name as usize].needs_pair || it.has_pair());
        found
    }

    pub fn is_dated(&self) -> bool {
        self.labels.len() > 1 && self.labels.iter().all(|it| it.time.is_some())
    }
}

impl Label {
    /// A cell of the column `name`.
    pub fn new(name: &str, text: String, is_bare: bool) -> Self {
        let date = Date::read(&text).filter(|date| YEARS.contains(&date.year().into()));
        let is_numeral = text.chars().all(|c| c.is_numeric() || c == '.') && !text.is_empty();
        let answer = ["no false", "yes true"]
            .iter()
            .position(|it| is_in(it, &text.to_lowercase()))
            .map(|at| at == 1);
        let (spoken, needs_pair) = match answer {
            Some(true) => (name.into(), false),
            Some(false) => (format!("not {name}"), false),
            _ if is_numeral && date.is_some() => (text.clone(), false),
            _ if is_numeral => (format!("{text} {name}"), true),
            _ => date.map_or((text.clone(), false), |date| (date.in_words("en"), true)),
        };
        let time = date.map(|date| date.seconds());
        Self {
            text,
            is_bare,
            spoken,
            needs_pair,
            answer,
            time,
            rows: Vec::new(),
        }
    }

    pub fn literal(&self) -> String {
        match self.is_bare {
            true => self.text.clone(),
            false => proofpress_core::value::quoted(&self.text),
        }
    }
}

impl<'a> Column<'a> {
    pub fn new(name: &str, step: String, number: impl Fn(usize) -> Option<Number> + 'a) -> Self {
        let words = words(name);
        let stems = terms(&words).into_iter().filter(|it| it.role == Role::Stem);
        let stems: BTreeSet<String> = stems.map(|it| it.key).collect();
        let has = |list: &str| list.split(' ').any(|word| stems.contains(stem(word)));
        let unit = Unit::of_header(name).unwrap_or_default();
        let is_rate = has("throughput speed rate ops fps rps qps bandwidth")
            || name.contains("/s")
            || words.iter().any(|it| it.text == "per");
        Self {
            name: name.into(),
            step,
            number: Box::new(number),
            has_unit: false,
            is_percent: unit.is_percent() || has("percent"),
            unit,
            is_count: has("number"),
            is_typical: has("mean estimate value time"),
            is_rate,
            time: time_of(name),
            stems,
            gaps: OnceCell::new(),
        }
    }

    /// How likely it is to be meant, given the words that it shares with a sentence.
    pub fn rank(&self, found: &Match) -> f32 {
        found.rank() + 0.25 * f32::from(self.is_typical) + 0.05 * f32::from(self.is_percent)
    }

    /// How many words their names do not share.
    pub fn distance(&self, other: &Self) -> usize {
        self.stems.symmetric_difference(&other.stems).count()
    }
}

//! Every way in which a date may be spelt: its words, and the orders in which they stand.

use super::DateOrder;

/// As authors and data files name them in English.
#[rustfmt::skip]
pub const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December",
];

/// The other languages' names, as they are printed.
#[rustfmt::skip]
const LANGUAGES: [(&str, [&str; 12]); 6] = [
    ("de", ["Januar", "Februar", "März", "April", "Mai", "Juni", "Juli", "August", "September", "Oktober", "November", "Dezember"]),
    ("fr", ["janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre", "octobre", "novembre", "décembre"]),
    ("es", ["enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre"]),
    ("it", ["gennaio", "febbraio", "marzo", "aprile", "maggio", "giugno", "luglio", "agosto", "settembre", "ottobre", "novembre", "dicembre"]),
    ("nl", ["januari", "februari", "maart", "april", "mei", "juni", "juli", "augustus", "september", "oktober", "november", "december"]),
    ("pt", ["janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho", "agosto", "setembro", "outubro", "novembro", "dezembro"]),
];

/// Spellings that are only read.
const OTHER_MONTHS: [(i8, &str); 3] = [(1, "Jänner"), (3, "Mrz"), (3, "mrt")];
const WEEKDAYS: &str = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";
const QUARTER: &str = "q qtr quarter quartal trimestre kwartaal";
const QUARTERS: &str = "first second third fourth";
/// Halves and weeks are periods that a [`super::Date`] cannot be.
const OTHER_PERIODS: &str = "h s w";
/// These may stand between the parts of a date, and say nothing.
const FILLERS: &str = "st nd rd th er º de of at 年 月 日";
pub(super) const SEPARATORS: [char; 8] =
    ['-', '/', '.', ',', ' ', '\u{A0}', '\u{202F}', '\u{2011}'];
pub(super) const UTC: [&str; 3] = ["z", "utc", "gmt"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// Four digits.
    Year(i16),
    /// One or two digits, or an ordinal such as "third".
    Small(i8),
    Month(i8),
    Quarter,
    /// The letter of `2024M03`.
    MonthMark,
    OtherPeriod,
}

/// What some parts say, which need not be a date that exists.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Fields {
    pub year: Option<i16>,
    pub quarter: Option<i8>,
    pub month: Option<i8>,
    pub day: Option<i8>,
}

impl Fields {
    pub fn of(parts: &[Part], order: DateOrder) -> Option<Self> {
        use Part::{Month, MonthMark, Quarter, Small, Year};
        let (year, quarter, month, day) = match *parts {
            [Year(y)] => (Some(y), None, None, None),
            [Year(y), Quarter, Small(q)]
            | [Year(y), Small(q), Quarter]
            | [Quarter, Small(q), Year(y)]
            | [Small(q), Quarter, Year(y)] => (Some(y), Some(q), None, None),
            [Year(y), Month(m) | Small(m)]
            | [Year(y), MonthMark, Small(m)]
            | [Month(m) | Small(m), Year(y)] => (Some(y), None, Some(m), None),
            [Year(y), Month(m) | Small(m), Small(d)]
            | [Small(d), Month(m), Year(y)]
            | [Month(m), Small(d), Year(y)] => (Some(y), None, Some(m), Some(d)),
            [Small(a), Small(b), Year(y)] => match order {
                DateOrder::DayFirst => (Some(y), None, Some(b), Some(a)),
                DateOrder::MonthFirst => (Some(y), None, Some(a), Some(b)),
            },
            [Small(d), Month(m)] | [Month(m), Small(d)] => (None, None, Some(m), Some(d)),
            [Month(m)] => (None, None, Some(m), None),
            _ => return None,
        };
        Some(Self {
            year,
            quarter,
            month,
            day,
        })
    }
}

/// What a word is within a date: a part, or `Some(None)` if it says nothing.
pub(super) fn part_named(word: &str, is_first: bool) -> Option<Option<Part>> {
    let among = |words: &str| {
        words
            .split(' ')
            .position(|it| it.eq_ignore_ascii_case(word))
    };
    if !is_first && among(FILLERS).is_some() {
        return Some(None);
    }
    let part = (month_named(word).map(Part::Month))
        .or_else(|| among(QUARTER).map(|_| Part::Quarter))
        .or_else(|| among(QUARTERS).map(|at| Part::Small(at as i8 + 1)))
        .or_else(|| among(OTHER_PERIODS).map(|_| Part::OtherPeriod))
        .or_else(|| among("m").map(|_| Part::MonthMark));
    (part.map(Some)).or_else(|| weekday_named(word).filter(|_| is_first).map(|_| None))
}

/// From 1 to 12, for a name in any of the languages and in any case. It may be cut to three letters.
pub fn month_named(word: &str) -> Option<i8> {
    let mut fitting = month_names().filter(|(_, name)| starts_with(name, word));
    let (month, _) = fitting.next()?;
    fitting.all(|(other, _)| other == month).then_some(month)
}

/// From 1 for Monday, for an English name in any case. It may be cut to three letters.
pub fn weekday_named(word: &str) -> Option<i8> {
    let at = WEEKDAYS.split(' ').position(|name| starts_with(name, word));
    Some(at? as i8 + 1)
}

/// As it is printed in a language, if its names are known.
pub(super) fn month_name(language: &str, month: i8) -> Option<&'static str> {
    let at = month as usize - 1;
    match LANGUAGES.iter().find(|(known, _)| *known == language) {
        Some((_, names)) => Some(names[at]),
        None => (language == "en").then_some(MONTHS[at]),
    }
}

pub(super) fn month_names() -> impl Iterator<Item = (i8, &'static str)> {
    let others = (LANGUAGES.iter()).flat_map(|(_, names)| (1..).zip(names.iter().copied()));
    (1..).zip(MONTHS).chain(others).chain(OTHER_MONTHS)
}

/// In UTF-8 the two cases of a Western letter differ in one bit, with or without an accent.
fn starts_with(name: &str, start: &str) -> bool {
    (3..=name.len()).contains(&start.len())
        && (name.bytes().zip(start.bytes())).all(|(a, b)| a | 0x20 == b | 0x20)
}

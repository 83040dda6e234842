//! Dates among other words.

use std::ops::Range;

use super::read::Parts;
use super::spellings::{Fields, MONTHS, Part, month_named, month_names, weekday_named};
use super::{Date, DateOrder};
use crate::quantity::is_amount_sign;

/// The most words in a date: `14 de marzo de 2024`.
const MOST_WORDS: usize = 5;

/// A date as a sentence gives it, which may leave out its year: "14 March", "in March".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mention {
    pub year: Option<i16>,
    pub quarter: Option<i8>,
    pub month: Option<i8>,
    pub day: Option<i8>,
}

impl Mention {
    /// The dates of a text, in order. A year alone is left to be read as a number, and so is `03/04/2024`.
    pub fn find(text: &str) -> Vec<(Range<usize>, Self)> {
        let words = words(text);
        let (mut found, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let rest = &words[at..];
            let near = |pair: &&[Range<usize>]| is_gap(&text[pair[0].end..pair[1].start]);
            let most = match may_start(text, rest) {
                true => {
                    1 + rest
                        .windows(2)
                        .take(MOST_WORDS - 1)
                        .take_while(near)
                        .count()
                }
                false => 0,
            };
            let longest = (1..=most).rev().find_map(|count| {
                let mention = Self::of(text, &rest[..count])?;
                found.push((rest[0].start..rest[count - 1].end, mention));
                Some(count)
            });
            at += longest.unwrap_or(1);
        }
        found
    }

    /// If it gives its year.
    pub fn date(self) -> Option<Date> {
        self.fields(self.year).date()
    }

    /// Whether the two differ only in how much they say.
    pub fn fits(self, other: Self) -> bool {
        fn fit<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
            a.zip(b).is_none_or(|(a, b)| a == b)
        }
        let quarter = |it: Self| it.quarter.or(it.month.map(|month| (month + 2) / 3));
        fit(self.year, other.year)
            && fit(quarter(self), quarter(other))
            && fit(self.month, other.month)
            && fit(self.day, other.day)
    }

    fn of(text: &str, words: &[Range<usize>]) -> Option<Self> {
        let range = words.first()?.start..words.last()?.end;
        let (typed, last) = (&text[range.clone()], &text[words.last()?.clone()]);
        let parts = Parts::of(typed)?;
        let ends_well = last.contains(|c: char| c.is_ascii_digit()) || month_named(last).is_some();
        if !ends_well || goes_on(text, &range) {
            return None;
        }
        let mut words = words.iter().map(|word| &text[word.clone()]);
        let name = words.find(|word| month_named(word).is_some());
        let is_meant = match (parts.all(), name) {
            ([_], Some(name)) => MONTHS.contains(&name) && range.start > 0,
            ([Part::Small(_), _] | [_, Part::Small(_)], Some(name)) => {
                is_english(name) && !typed.contains(',') && !ends_sentence(typed, name)
            }
            ([Part::Year(_), ..], _) if typed.contains([',', '.']) => false,
            ([_, _], Some(name)) => {
                (is_english(name) || is_whole_name(name)) && !ends_sentence(typed, name)
            }
            ([Part::Small(_), ..], Some(name)) => !typed.split(name).next()?.contains(','),
            ([Part::Year(_), Part::Small(_)], None) => {
                typed.len() == 7 && typed.contains('-') && Date::two_years(typed).is_none()
            }
            ([_, _, _], None) if !typed.contains(char::is_alphabetic) => {
                !typed.contains([' ', ','])
            }
            (all, _) => all.len() == 3,
        };
        let yearless =
            || Fields::of(parts.all(), DateOrder::DayFirst).filter(|it| it.year.is_none());
        let mention = Date::read(typed).map(Self::from).or_else(|| {
            let Fields { month, day, .. } = yearless()?;
            let (year, quarter) = (None, None);
            Some(Self {
                year,
                quarter,
                month,
                day,
            })
        })?;
        // Any day without a year is one of a leap year.
        let exists = mention.fields(mention.year.or(Some(2000))).date().is_some();
        (is_meant && exists).then_some(mention)
    }

    fn fields(self, year: Option<i16>) -> Fields {
        Fields {
            year,
            quarter: self.quarter,
            month: self.month,
            day: self.day,
        }
    }
}

impl From<Date> for Mention {
    fn from(date: Date) -> Self {
        Self {
            year: Some(date.year()),
            quarter: date.quarter().filter(|_| date.month().is_none()),
            month: date.month(),
            day: date.day().map(|day| day.day()),
        }
    }
}

fn words(text: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let parts = text.split_inclusive(|c: char| !c.is_alphanumeric());
    let ranges = parts.map(|part| {
        let word = part.trim_end_matches(|c: char| !c.is_alphanumeric());
        start += part.len();
        start - part.len()..start - part.len() + word.len()
    });
    ranges.filter(|range| !range.is_empty()).collect()
}

/// A quick test, which most words fail.
fn may_start(text: &str, words: &[Range<usize>]) -> bool {
    let first = &text[words[0].clone()];
    let is_number = |word: &Range<usize>| text.as_bytes()[word.start].is_ascii_digit();
    (MONTHS.contains(&first)
        || first.starts_with('Q')
        || words.iter().take(MOST_WORDS).any(is_number))
        && weekday_named(first).is_none()
        && Parts::of(first).is_some()
}

fn is_gap(gap: &str) -> bool {
    let space = gap.strip_prefix(['.', ',']).unwrap_or(gap);
    ["-", "/", "."].contains(&gap) || [" ", "\u{A0}", "\u{202F}"].contains(&space)
}

/// Whether its first or last digits belong to a longer figure: `12.5 March`, `March 14,000`, `May 12%`, `$5 March`.
fn goes_on(text: &str, range: &Range<usize>) -> bool {
    let joins = |beyond: &mut dyn Iterator<Item = char>| match beyond.next() {
        Some('.' | ',' | ':' | '/') => beyond.next().is_some_and(|c| c.is_ascii_digit()),
        other => other.is_some_and(is_amount_sign),
    };
    let is_digit = |c: char| c.is_ascii_digit();
    let typed = &text[range.clone()];
    (typed.starts_with(is_digit) && joins(&mut text[..range.start].chars().rev()))
        || (typed.ends_with(is_digit) && joins(&mut text[range.end..].chars()))
}

fn is_english(word: &str) -> bool {
    word == "Sept"
        || MONTHS
            .iter()
            .any(|name| *name == word || name[..3] == *word)
}

/// As its language writes it, or with a capital: "may" and "out" are other words.
fn is_whole_name(word: &str) -> bool {
    let capital = word.starts_with(char::is_uppercase);
    month_names().any(|(_, name)| name == word || (capital && name.eq_ignore_ascii_case(word)))
}

/// A full stop after a name that is not cut short: "in March. 14 were lost".
fn ends_sentence(typed: &str, name: &str) -> bool {
    typed.contains(". ") && (MONTHS.contains(&name) || !typed.starts_with(name))
}

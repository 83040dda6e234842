//! A text that is a date and nothing else.

use super::clock::{Clock, digits};
use super::spellings::{Fields, Part, SEPARATORS, part_named};
use super::{Date, DateOrder, Precision, SECONDS_A_DAY};

/// No date is longer, in bytes.
const LONGEST: usize = 80;

impl Date {
    /// Any spelling that has one meaning: `2024`, `2024-Q1`, `Mar 2024`, `14/03/2024`, `2024-03-14T09:30Z`.
    pub fn read(text: &str) -> Option<Self> {
        match Self::readings(text) {
            [Some(a), Some(b)] => (a == b).then_some(a),
            [a, b] => a.or(b),
        }
    }

    /// What it means with the day first, and with the month first.
    pub fn readings(text: &str) -> [Option<Self>; 2] {
        let (day, time) = Clock::split(text.trim());
        let Some(parts) = Parts::of(day).filter(|parts| !parts.is_something_else(day)) else {
            return [None; 2];
        };
        let clock = time.map(Clock::read);
        [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| {
            let date = Fields::of(parts.all(), order)?.date()?;
            clock.map_or(Some(date), |clock| date.at(clock?))
        })
    }

    /// The day of a name such as `2024-03-14-title`, and the rest. One digit needs no zero before it.
    pub fn leading(text: &str) -> Option<(Self, &str)> {
        let (_, rest) = digits(text);
        let (_, rest) = digits(rest.strip_prefix('-')?);
        let (day, rest) = digits(rest.strip_prefix('-')?);
        let date = Self::read(&text[..text.len() - rest.len()])?;
        (day.len() <= 2 && date.day().is_some()).then_some((date, rest))
    }

    /// Whether it is spelt as a date or a time is, even if it cannot be read: `9:05`, `14/03/24`, `Mar 24`, `H1 2024`, `31 April 2024`.
    pub fn resembles(text: &str) -> bool {
        use Part::{Month, Small, Year};
        let (day, time) = Clock::split(text.trim());
        if let Some(time) = time.filter(|_| day.is_empty()) {
            return digits(time).0.len() <= 2 && Clock::is_spelt(time);
        }
        Parts::of(day).is_some_and(|parts| match parts.all() {
            [] | [_] | [Small(_), Small(_)] | [Year(_), Year(_)] => false,
            [Year(_), Small(_)] | [Small(_), Year(_)] => !parts.is_something_else(day),
            [Small(_), Small(_), Small(_)] => true,
            all => all.iter().any(|part| matches!(part, Year(_) | Month(_))),
        })
    }

    /// The first year of `2011-12`, `2011/12` or `2011–2012`, as a financial or a school year is written.
    pub fn two_years(text: &str) -> Option<i16> {
        let (first, rest) = digits(text.trim());
        let second = rest.strip_prefix(['-', '/', '–', '\u{2011}'])?;
        let year: i16 = first.parse().ok().filter(|_| first.len() == 4)?;
        let next = match (second.len(), second.parse::<i16>().ok()?) {
            (2, short) => short == (year + 1) % 100,
            (4, long) => long == year + 1,
            _ => false,
        };
        next.then_some(year)
    }

    fn at(self, mut clock: Clock) -> Option<Self> {
        let mut first = self.day()?;
        if i64::from(clock.seconds) == SECONDS_A_DAY {
            (first, clock.seconds) = (first.tomorrow().ok()?, 0);
        }
        let precision = Precision::Instant;
        Some(Self {
            first,
            precision,
            clock,
        })
    }
}

impl Clock {
    /// A duration such as `36:00` is spelt as a time too.
    fn is_spelt(time: &str) -> bool {
        let (hour, rest) = digits(time);
        !hour.is_empty() && !digits(&rest[1..]).0.is_empty()
    }
}

impl Fields {
    pub fn date(self) -> Option<Date> {
        let (month, day, precision) = match (self.quarter, self.month, self.day) {
            (Some(quarter), ..) => (quarter.checked_mul(3)?, 1, Precision::Quarter),
            (_, Some(month), Some(day)) => (month, day, Precision::Day),
            (_, Some(month), None) => (month, 1, Precision::Month),
            _ => (1, 1, Precision::Year),
        };
        Date::new(self.year?, month, day, precision)
    }
}

/// The numbers and words of a text, if they are few enough for a date and could all belong to one.
pub(super) struct Parts {
    parts: [Part; 3],
    count: usize,
}

impl Parts {
    pub fn of(text: &str) -> Option<Self> {
        // Most codes fail here, before any word is looked up.
        let mut numbers = text.as_bytes().split(|byte| !byte.is_ascii_digit());
        if text.len() > LONGEST
            || numbers.any(|it| it.len() == 3 || (it.len() > 4 && !text.starts_with(['-', '+'])))
        {
            return None;
        }
        let mut found = Self {
            parts: [Part::Quarter; 3],
            count: 0,
        };
        let mut rest = text;
        // ISO 8601 gives a year before the year 1 a sign and six digits.
        if let Some((year, after)) = text.strip_prefix(['-', '+']).map(digits) {
            let signed = text[..=year.len()].parse().ok();
            found.push(Part::Year(signed.filter(|_| year.len() == 6)?))?;
            rest = after.strip_prefix('-')?;
        }
        while !rest.is_empty() {
            let (number, after) = digits(rest);
            let word = || {
                &rest[..rest
                    .find(|c: char| !c.is_alphabetic())
                    .unwrap_or(rest.len())]
            };
            let (part, after) = match number.len() {
                1 | 2 => (Some(Part::Small(number.parse().ok()?)), after),
                4 => (Some(Part::Year(number.parse().ok()?)), after),
                0 if !word().is_empty() => {
                    let is_first = rest.len() == text.len();
                    (part_named(word(), is_first)?, &rest[word().len()..])
                }
                _ => return None,
            };
            part.map_or(Some(()), |part| found.push(part))?;
            rest = after.trim_start_matches(SEPARATORS);
        }
        Some(found)
    }

    pub fn all(&self) -> &[Part] {
        &self.parts[..self.count]
    }

    /// A code, a decimal, a fraction or two years, which have the parts of a year or a month.
    pub fn is_something_else(&self, text: &str) -> bool {
        let joined = || text.contains(['-', '/', '年']);
        match *self.all() {
            [Part::Year(year)] => year < 1000 || text.len() != 4,
            [Part::Year(year), Part::Small(_)] => {
                year < 1000 || !joined() || (text.contains('/') && Date::two_years(text).is_some())
            }
            [Part::Small(_), Part::Year(year)] => !(1900..=2100).contains(&year) || !joined(),
            _ => false,
        }
    }

    fn push(&mut self, part: Part) -> Option<()> {
        *self.parts.get_mut(self.count)? = part;
        self.count += 1;
        Some(())
    }
}

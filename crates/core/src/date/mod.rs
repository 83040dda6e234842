//! The one date: a year, a quarter, a month, a day or an instant, wherever it was typed.

mod clock;
mod prose;
mod read;
mod spellings;
#[cfg(test)]
mod tests;
mod write;

use std::cmp::Ordering;

use jiff::civil;

use clock::Clock;
pub use prose::Mention;
pub use spellings::{MONTHS, month_named, weekday_named};

/// The numbers that may be taken for years when nothing else says that they are.
pub const YEARS: std::ops::RangeInclusive<i64> = 1500..=2200;
const SECONDS_A_DAY: i64 = 86_400;
const EPOCH: civil::Date = civil::Date::constant(1970, 1, 1);

/// Whether this is the four digits of one of [`YEARS`].
pub fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse().is_ok_and(|year| YEARS.contains(&year))
}

/// `==` asks for the same precision and zone too. [`Date::compare`] and [`Date::order`] do not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Date {
    first: civil::Date,
    precision: Precision,
    /// Midnight in no zone, unless this is an instant.
    clock: Clock,
}

/// From the coarsest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    Year,
    Quarter,
    Month,
    Day,
    Instant,
}

/// How to read `03/04/2024`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl Date {
    /// The period of this precision that holds a day.
    pub fn new(year: i16, month: i8, day: i8, precision: Precision) -> Option<Self> {
        Some(Self::from(civil::Date::new(year, month, day).ok()?).to(precision))
    }

    pub fn precision(self) -> Precision {
        self.precision
    }

    pub fn year(self) -> i16 {
        self.first.year()
    }

    /// From 1 to 4, unless this is a whole year.
    pub fn quarter(self) -> Option<i8> {
        (self.precision >= Precision::Quarter).then(|| (self.first.month() + 2) / 3)
    }

    /// From 1 to 12, unless this is longer than a month.
    pub fn month(self) -> Option<i8> {
        (self.precision >= Precision::Month).then(|| self.first.month())
    }

    /// The day, by the clock of whoever wrote it, unless this is longer than one.
    pub fn day(self) -> Option<civil::Date> {
        (self.precision >= Precision::Day).then_some(self.first)
    }

    pub fn first_day(self) -> civil::Date {
        self.first
    }

    /// The period of a coarser precision that holds this. A finer precision changes nothing.
    pub fn to(self, precision: Precision) -> Self {
        let (month, day) = match precision {
            _ if precision >= self.precision => return self,
            Precision::Year => (1, 1),
            Precision::Quarter => ((self.first.month() - 1) / 3 * 3 + 1, 1),
            Precision::Month => (self.first.month(), 1),
            Precision::Day | Precision::Instant => (self.first.month(), self.first.day()),
        };
        Self {
            first: civil::Date::new(self.year(), month, day).unwrap_or(self.first),
            precision,
            clock: Clock::default(),
        }
    }

    /// Whether `other` is this period or lies within it.
    pub fn contains(self, other: Self) -> bool {
        self.precision <= other.precision && self.compare(other).is_eq()
    }

    /// At the coarser of the two precisions, so a day is neither before nor after its own month. This is no order to sort by.
    pub fn compare(self, other: Self) -> Ordering {
        let precision = self.precision.min(other.precision);
        self.to(precision).order(other.to(precision))
    }

    /// By their starts, and a period before its parts. A time with no zone is taken as UTC.
    pub fn order(self, other: Self) -> Ordering {
        let key = |date: Self| (date.seconds(), date.clock.nanoseconds, date.precision);
        key(self).cmp(&key(other))
    }

    /// From the start of 1970 to its own start. A time with no zone is taken as UTC.
    pub fn seconds(self) -> i64 {
        let offset = 60 * i64::from(self.clock.offset.unwrap_or(0));
        self.first.duration_since(EPOCH).as_secs() + i64::from(self.clock.seconds) - offset
    }

    /// From its first day to the other's.
    pub fn days_until(self, other: Self) -> i64 {
        other.first.duration_since(self.first).as_secs() / SECONDS_A_DAY
    }
}

impl From<civil::Date> for Date {
    fn from(first: civil::Date) -> Self {
        Self {
            first,
            precision: Precision::Day,
            clock: Clock::default(),
        }
    }
}

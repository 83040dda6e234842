//! Dates and times as days since 1970, which is how an axis measures them.

use jiff::SignedDuration;
use jiff::civil::{self, DateTime};

use proofpress_core::date::{Date, Precision};

/// In seconds.
pub const DAY: f64 = 86_400.0;
const START: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

fn days(moment: DateTime) -> f64 {
    moment.duration_since(START).as_secs_f64() / DAY
}

pub fn moment(days: f64) -> Option<DateTime> {
    let since = SignedDuration::from_secs((days * DAY).round() as i64);
    START.checked_add(since).ok()
}

/// The first day of a month.
pub fn of_month(year: i64, month: i64) -> Option<f64> {
    let date = civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, 1);
    Some(days(date.ok()?.into()))
}

/// The dates, if every number is one written without separators: 201912, 20191231, or the quarter 20194.
pub fn packed_dates(numbers: &[f64]) -> Option<Vec<Date>> {
    let dates = numbers.iter().map(|&number| {
        let whole = Some(number as i64).filter(|_| number.fract() == 0.0)?;
        let (year, month, day, precision) = match whole {
            19_000..21_000 => (whole / 10, whole % 10 * 3, 1, Precision::Quarter),
            180_000..210_000 => (whole / 100, whole % 100, 1, Precision::Month),
            18_000_000..21_000_000 => (
                whole / 10_000,
                whole / 100 % 100,
                whole % 100,
                Precision::Day,
            ),
            _ => return None,
        };
        Date::new(year as i16, month as i8, day as i8, precision)
    });
    let dates: Vec<Date> = dates.collect::<Option<_>>()?;
    // A few amounts may look like dates by chance, and two in five of a size look like quarters.
    let precision = dates.first()?.precision();
    let least = if precision == Precision::Quarter {
        5
    } else {
        2
    };
    (dates.len() >= least && dates.iter().all(|it| it.precision() == precision)).then_some(dates)
}

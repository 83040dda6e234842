//! The order of dates, with the times of day and the time zones that follow them.

use std::cmp::Ordering;

use jiff::civil::Date;

use crate::locale::days_between;

const MINUTES_A_DAY: i64 = 24 * 60;

struct Time<'a> {
    /// Since midnight.
    minutes: i64,
    /// As typed, without the zeros that end a fraction.
    seconds: &'a str,
    /// Minutes ahead of UTC, where that is written.
    offset: Option<i64>,
}

pub(super) fn order_dates(dates: Option<(Date, Date)>, (a, b): (&str, &str)) -> Option<Ordering> {
    let Some((first, second)) = dates else {
        // A year or a month, such as "2024-03", stands before its own days.
        return (starts_with_year(a) && starts_with_year(b)).then(|| a.cmp(b));
    };
    let by_clock = || match time_of(a).zip(time_of(b)) {
        Some((a, b)) => (a.minutes, a.seconds).cmp(&(b.minutes, b.seconds)),
        None => Ordering::Equal,
    };
    order_instants((first, second), (a, b)).or_else(|| Some(first.cmp(&second).then_with(by_clock)))
}

/// Which came first anywhere on Earth, if both say their offset from UTC.
pub(super) fn order_instants(dates: (Date, Date), (a, b): (&str, &str)) -> Option<Ordering> {
    let (a, b) = (time_of(a)?, time_of(b)?);
    let later = i64::from(days_between(dates.0, dates.1)) * MINUTES_A_DAY;
    Some((a.minutes - a.offset?, a.seconds).cmp(&(later + b.minutes - b.offset?, b.seconds)))
}

pub(super) fn starts_with_year(text: &str) -> bool {
    let year = text.split('-').next().unwrap_or("");
    year.len() == 4 && year.bytes().all(|byte| byte.is_ascii_digit())
}

fn time_of(typed: &str) -> Option<Time<'_>> {
    let (before, after) = typed.split_once(':')?;
    let hour = small(before.rsplit(|c: char| !c.is_ascii_digit()).next()?)?;
    let end = after.find(|c: char| !matches!(c, '0'..='9' | ':' | '.'));
    let (digits, rest) = after.split_at(end.unwrap_or(after.len()));
    let (minute, seconds) = digits.split_once(':').unwrap_or((digits, "00"));
    let hour = match rest.trim_start().chars().next() {
        Some('a' | 'A') => hour % 12,
        Some('p' | 'P') => hour % 12 + 12,
        _ => hour,
    };
    Some(Time {
        minutes: hour * 60 + small(minute)?,
        seconds: match seconds.contains('.') {
            true => seconds.trim_end_matches('0').trim_end_matches('.'),
            false => seconds,
        },
        offset: offset_in(rest),
    })
}

/// Of `Z`, `UTC`, `+02`, `+0200` or `-05:00`.
fn offset_in(zone: &str) -> Option<i64> {
    let zone = zone.split('[').next()?.trim();
    let Some(at) = zone.find(['+', '-']) else {
        return (zone.ends_with(['Z', 'z']) || zone.ends_with("UTC") || zone.ends_with("GMT"))
            .then_some(0);
    };
    let (sign, digits) = zone[at..].split_at(1);
    let (hours, minutes) = (digits.split_once(':'))
        .or_else(|| digits.split_at_checked(2).filter(|_| digits.len() == 4))
        .unwrap_or((digits, "0"));
    let size = small(hours)? * 60 + small(minutes)?;
    Some(if sign == "-" { -size } else { size })
}

fn small(digits: &str) -> Option<i64> {
    digits.parse::<u8>().ok().map(i64::from)
}

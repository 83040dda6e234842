//! A time of day, with its offset from UTC.

use super::spellings::UTC;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Clock {
    /// Since midnight. `24:00` is a whole day.
    pub seconds: u32,
    pub nanoseconds: u32,
    /// Minutes ahead of UTC, where that is written.
    pub offset: Option<i16>,
}

impl Clock {
    /// Parts a text into its day and, from the hour before its first colon, its time.
    pub fn split(text: &str) -> (&str, Option<&str>) {
        let Some(colon) = text.bytes().position(|byte| byte == b':') else {
            return (text, None);
        };
        let day = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
        let joined = day.strip_suffix(['T', 't']);
        let joined = joined.filter(|day| day.ends_with(|c: char| c.is_ascii_digit()));
        (joined.unwrap_or(day), Some(&text[day.len()..]))
    }

    /// `09:30`, `09:30:00.5Z`, `9:30 pm`, `09:30:00 +0200` and the like.
    pub fn read(typed: &str) -> Option<Self> {
        let (hour, rest) = digits(typed);
        let (minute, rest) = digits(rest.strip_prefix(':')?);
        let (second, rest) = rest.strip_prefix(':').map_or(("0", rest), digits);
        let (fraction, rest) = rest.strip_prefix(['.', ',']).map_or(("", rest), digits);
        let (hour, minute, second) = (small(hour, 24)?, small(minute, 59)?, small(second, 60)?);
        let rest = rest.trim_start();
        let half = |name| after(rest, name).filter(|_| hour <= 12);
        let (hour, zone) = (half("am").or_else(|| half("a.m.")))
            .map(|zone| (hour % 12, zone))
            .or_else(|| Some((hour % 12 + 12, half("pm").or_else(|| half("p.m."))?)))
            .unwrap_or((hour, rest));
        let places = fraction.bytes().chain([b'0'; 9]).take(9);
        let clock = Self {
            // A leap second stays within its minute.
            seconds: (hour * 60 + minute) * 60 + second.min(59),
            nanoseconds: places.fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')),
            offset: offset(zone.split('[').next()?.trim())?,
        };
        (clock.seconds <= 24 * 60 * 60).then_some(clock)
    }
}

/// Of `Z`, `UTC`, `+02`, `+0200 CEST` or `GMT-05:00`. A zone that is only named, as `CET` is, has none.
fn offset(zone: &str) -> Option<Option<i16>> {
    let universal = UTC.iter().find_map(|name| after(zone, name));
    let zone = universal.unwrap_or(zone);
    let Some(size) = zone.strip_prefix(['+', '-']) else {
        let is_name = zone.len() <= 5 && zone.bytes().all(|byte| byte.is_ascii_uppercase());
        return is_name.then(|| universal.filter(|rest| rest.is_empty()).map(|_| 0));
    };
    let (hours, minutes) = match digits(size) {
        (packed, _) if packed.len() > 2 => packed.split_at(packed.len() - 2),
        (hours, rest) => (hours, rest.strip_prefix(':').map_or("0", |it| digits(it).0)),
    };
    let size = (small(hours, 23)? * 60 + small(minutes, 59)?) as i16;
    Some(Some(if zone.starts_with('-') { -size } else { size }))
}

/// The digits that a text starts with, and the rest.
pub(super) fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn small(digits: &str, most: u32) -> Option<u32> {
    (digits.parse().ok()).filter(|number| digits.len() <= 2 && *number <= most)
}

fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(start.len())?;
    head.eq_ignore_ascii_case(start).then_some(rest)
}

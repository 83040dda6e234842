//! A workbook's cell as the text that a CSV file would hold, with no digit lost.

use calamine::{DataRef, ExcelDateTime};
use proofpress_core::value::Number;

use super::format::{NumberFormat, Section};
use crate::grid::Source;

/// A spreadsheet works to this many digits, and what lies beyond is the noise of binary arithmetic.
const SHOWN_DIGITS: usize = 15;

/// With the power of ten by which its format shortens it.
pub fn text(cell: &DataRef, format: &NumberFormat) -> (String, Source, i8) {
    let typed = |text: &str| (text.to_owned(), Source::Typed, 0);
    match cell {
        DataRef::Int(whole) => number(whole.to_string(), format.section(*whole as f64)),
        DataRef::Float(float) if float.is_finite() => {
            number(digits(*float), format.section(*float))
        }
        DataRef::Float(_) => typed("NaN"),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            typed(text)
        }
        DataRef::SharedString(text) => typed(text),
        DataRef::Bool(truth) => (truth.to_string(), Source::Bool, 0),
        DataRef::DateTime(moment) => typed(&time(moment)),
        DataRef::Error(error) => typed(&error.to_string()),
        DataRef::Empty => typed(""),
    }
}

fn number(digits: String, format: Section) -> (String, Source, i8) {
    let (text, source) = match (format.percent.zip(Number::parse(&digits).ok()), format.unit) {
        (Some((decimals, share)), _) => {
            let percent = share.shift(2);
            let padded = Some(percent.round(decimals as i64)).filter(|padded| *padded == percent);
            (format!("{}%", padded.unwrap_or(percent)), Source::Number)
        }
        (None, Some(unit)) => (format!("{digits} {unit}"), Source::Formatted),
        _ if format.width > 0 && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            (format!("{digits:0>0$}", format.width), Source::Typed)
        }
        _ => (digits, Source::Number),
    };
    (text, source, format.scale)
}

/// The shortest digits that give the same number, but 0.3 where arithmetic has left 0.30000000000000004.
fn digits(float: f64) -> String {
    let to = |digits: usize| format!("{float:.*e}", digits - 1).parse().unwrap_or(float);
    let exact = float.to_string();
    if exact.len() > SHOWN_DIGITS
        && float.fract() != 0.0
        && to(SHOWN_DIGITS) == to(SHOWN_DIGITS - 3)
    {
        to(SHOWN_DIGITS).to_string()
    } else {
        exact
    }
}

fn time(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if moment.is_duration() || !(1.0..LAST_DAY).contains(&days) {
        let (sign, seconds) = (
            if days < 0.0 { "-" } else { "" },
            (days.abs() * 86_400.0).round() as u64,
        );
        return format!(
            "{sign}{:02}:{:02}:{:02}",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        );
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    match (hour, minute, second) {
        (0, 0, 0) => format!("{year:04}-{month:02}-{day:02}"),
        _ => format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
    }
}

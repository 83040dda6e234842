//! Numbers as English words and ordinals, and other small changes of letters.

use num_traits::{Signed, ToPrimitive};

use crate::diagnostic::Diagnostic;
use crate::expr::words;
use crate::value::Number;

/// The endings that do not simply take "th".
const ORDINALS: [(&str, &str); 8] = [
    ("one", "first"),
    ("two", "second"),
    ("three", "third"),
    ("five", "fifth"),
    ("eight", "eighth"),
    ("nine", "ninth"),
    ("twelve", "twelfth"),
    ("ty", "tieth"),
];

pub fn not_whole(filter: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "`{filter}` needs a whole number of at most 36 digits, with no unit"
    ))
    .hint("round it first")
}

pub fn in_words(number: &Number, ordinal: bool) -> Result<String, Diagnostic> {
    let whole = number.as_integer().and_then(ToPrimitive::to_i128);
    let text = whole
        .and_then(words::english)
        .ok_or_else(|| not_whole("words"))?;
    if !ordinal {
        return Ok(text);
    }
    ordinal_suffix(number)?;
    let irregular = ORDINALS
        .iter()
        .find_map(|(ending, instead)| Some([text.strip_suffix(ending)?, instead].concat()));
    Ok(irregular.unwrap_or(text + "th"))
}

pub fn ordinal_suffix(number: &Number) -> Result<&'static str, Diagnostic> {
    let whole = number.as_integer().filter(|whole| !whole.is_negative());
    let last_two = whole.and_then(|whole| (whole % 100u8).to_u8());
    let last_two = last_two
        .ok_or_else(|| Diagnostic::error("`ordinal` needs a whole number, zero or more"))?;
    Ok(match (last_two / 10, last_two % 10) {
        (1, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    })
}

pub fn capital(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    crate::light::upper(first) + rest
}

pub fn superscript(power: i64) -> String {
    let raised = |c: char| {
        c.to_digit(10)
            .and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize))
            .unwrap_or('⁻')
    };
    power.to_string().chars().map(raised).collect()
}

//! Numbers as English words and ordinals, and other small changes of letters.

use num_traits::ToPrimitive;

use crate::diagnostic::Diagnostic;
use crate::quantity;
use crate::value::Number;

pub fn not_whole(filter: &str) -> Diagnostic {
    Diagnostic::error(message!(
        "`{filter}` needs a whole number of at most 36 digits, with no unit"
    ))
    .hint("round it first")
}

pub fn in_words(number: &Number, ordinal: bool) -> Result<String, Diagnostic> {
    if ordinal {
        ordinal_suffix(number)?;
    }
    let spell = if ordinal {
        quantity::english_ordinal
    } else {
        quantity::english
    };
    let whole = number.as_integer().and_then(ToPrimitive::to_i128);
    whole.and_then(spell).ok_or_else(|| not_whole("words"))
}

pub fn ordinal_suffix(number: &Number) -> Result<&'static str, Diagnostic> {
    quantity::ordinal_suffix(number)
        .ok_or_else(|| Diagnostic::error("`ordinal` needs a whole number, zero or more"))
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

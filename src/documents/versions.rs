//! Numerals that name a version or an address, and so claim nothing.

use std::ops::Range;

use proofpress_core::date::Date;
use proofpress_core::numerals;

/// Words that make a name of the number after them.
const LABELS: [&str; 15] = [
    "version",
    "release",
    "edition",
    "port",
    "localhost",
    "msrv",
    "issue",
    "pr",
    "rfc",
    "pep",
    "iso",
    "ieee",
    "uts",
    "apache",
    "gpl",
];
const OR_LATER: [&str; 4] = [" or later", " or newer", " and later", " and newer"];
const OR_GREATER: [&str; 5] = ["+", ".x", " or greater", " or higher", " or above"];
/// What follows a name's version, where a measure would have its noun.
const AFTER_A_NAME: [&str; 9] = [".", ",", ";", ")", "\n", " and ", " or ", " on ", " with "];

pub fn find(text: &str) -> Vec<Range<usize>> {
    let is_version = |range: &Range<usize>| {
        let (before, numeral, after) = (
            &text[..range.start],
            &text[range.clone()],
            &text[range.end..],
        );
        if !numeral
            .chars()
            .all(|c| c.is_ascii_digit() || ".:".contains(c))
        {
            return false;
        }
        let before = before.strip_suffix([' ', ':']).unwrap_or("");
        let (earlier, name) = before.split_at(before.trim_end_matches(char::is_alphanumeric).len());
        let is_name = name.contains(char::is_uppercase);
        let opens_sentence =
            earlier.is_empty() || earlier.trim_end_matches(' ').ends_with(['.', '\n', '|']);
        let is_followed_by = |words: &[&str]| words.iter().any(|word| after.starts_with(word));
        let is_grouped = numeral.split('.').skip(1).all(|group| group.len() == 3);
        let dots = numeral.matches('.').count();
        let is_label = LABELS.contains(&&*name.to_lowercase());
        let closes_name = is_followed_by(&AFTER_A_NAME) && text[..range.start].ends_with(' ');
        match dots {
            0 if text[..range.start].ends_with('#') || after.starts_with("-bit") => true,
            // "They release 300 birds" has a label too.
            0 => {
                is_label && (is_name && !opens_sentence || is_followed_by(&AFTER_A_NAME))
                    || is_name && is_followed_by(&OR_LATER)
            }
            1 if is_label || is_followed_by(&OR_LATER) => true,
            1 => is_name && (is_followed_by(&OR_GREATER) || !opens_sentence && closes_name),
            _ => !is_grouped && Date::read(numeral).is_none(),
        }
    };
    let numerals = numerals::tokens(text, 0..text.len()).map(|token| token.range);
    numerals.filter(is_version).collect()
}

//! Numerals that name a version or an address, and so claim nothing.

use std::ops::Range;

use proofpress_core::date::Date;
use proofpress_core::numerals;

const LABELS: [&str; 6] = ["version", "release", "edition", "port", "localhost", "msrv"];
const OR_LATER: [&str; 6] = [
    "+",
    " or later",
    " or newer",
    " and later",
    " and newer",
    ".x",
];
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
        (dots > 1 && !is_grouped && Date::read(numeral).is_none())
            || LABELS.contains(&&*name.to_lowercase()) && is_followed_by(&AFTER_A_NAME) | (dots > 0)
            || is_name && is_followed_by(&OR_LATER[1..]) | (dots > 0 && is_followed_by(&OR_LATER))
            || is_name
                && dots == 1
                && !opens_sentence
                && text[..range.start].ends_with(' ')
                && is_followed_by(&AFTER_A_NAME)
    };
    let numerals = numerals::tokens(text, 0..text.len()).map(|token| token.range);
    numerals.filter(is_version).collect()
}

//! Where a sentence ends.

use std::ops::Range;

use super::Owner;

const ABBREVIATIONS: [&str; 34] = [
    "Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Jr", "Sr", "Sen", "Gov", "Fig", "Figs", "Eq", "No",
    "vs", "cf", "al", "pp", "ca", "approx", "vol", "Jan", "Feb", "Mar", "Apr", "Aug", "Sep",
    "Sept", "Oct", "Nov", "Dec", "bzw", "Nr", "p",
];

/// The end of the sentence that starts at `start`. None ends inside a claim.
pub fn end(text: &str, start: usize, zones: &[(Owner, Range<usize>)]) -> usize {
    let mut stops = (start..text.len()).filter(|&at| is_stop(text, at));
    stops
        .find_map(|stop| end_at(text, start..stop, zones))
        .unwrap_or(text.len())
}

/// The start of the sentence that holds the end of `within`, whose own start is that of a sentence.
pub fn start(text: &str, within: Range<usize>, zones: &[(Owner, Range<usize>)]) -> usize {
    let mut stops = within.clone().rev().filter(|&at| is_stop(text, at));
    let end = stops
        .find_map(|stop| end_at(text, within.start..stop, zones).filter(|&end| end <= within.end));
    end.map_or(within.start, |end| after(text, end))
}

/// The start of the sentence after the one that ends here.
pub fn after(text: &str, end: usize) -> usize {
    end + usize::from(text[end..].starts_with(' '))
}

/// The last is the first byte of the wide stops.
fn is_stop(text: &str, at: usize) -> bool {
    matches!(text.as_bytes()[at], b'.' | b'?' | b'!' | 0xE3)
}

/// The end of a sentence that has these words before its stop, if that ends it.
fn end_at(text: &str, words: Range<usize>, zones: &[(Owner, Range<usize>)]) -> Option<usize> {
    let at = text.ceil_char_boundary(words.end + 1);
    let rest = text[at..].trim_start_matches(['"', '\'', '”', '’', '»', ')', ']', '」']);
    let end = text.len() - rest.len();
    let claim_follows = || zones.iter().any(|(_, zone)| zone.start == end + 1);
    let ends = match (&text[words.end..at], rest.strip_prefix(' ')) {
        ("。", _) => true,
        (".", Some(_)) if is_abbreviated(&text[words]) => false,
        ("." | "?" | "!", Some(next)) => !next.starts_with(char::is_lowercase) || claim_follows(),
        _ => false,
    };
    (ends
        && !zones
            .iter()
            .any(|(_, zone)| zone.start < end && end < zone.end))
    .then_some(end)
}

/// Whether a full stop after this text is that of an initial or an abbreviation.
fn is_abbreviated(before: &str) -> bool {
    let mut words = before.rsplit([' ', '(', '\u{A0}']);
    let word = words.next().unwrap_or_default();
    let is_letter = |part: &str| part.chars().count() == 1 && part.starts_with(char::is_alphabetic);
    // After a number, one capital is a unit.
    let counted = words
        .next()
        .is_some_and(|it| it.ends_with(char::is_numeric));
    ABBREVIATIONS.contains(&word)
        || (word.split('.').all(is_letter)
            && (word.contains('.') || (word.starts_with(char::is_uppercase) && !counted)))
}

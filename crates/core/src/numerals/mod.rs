//! Finds what the audit must account for in visible text. [`crate::quantity`] reads what it means.

mod skip;
mod terms;
mod words;

use std::ops::Range;

use crate::quantity::{is_currency, may_touch};

pub use terms::covers as term_covers;
pub use words::is_one_of;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// Digits of any script, fractions and superscripts.
    Numeral,
    /// From eleven up, with half, twice, dozen and their kin.
    Quantity,
    /// Zero to ten.
    SmallWord,
    /// Starts with a letter and holds a digit: `Q1`, `x86-64`.
    Name,
    /// A web or mail address that holds a digit.
    Address,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

/// Before a hyphen these qualify a number, as in `mid-1880s`, and do not name anything.
const PREFIXES: [&str; 20] = [
    "mid", "pre", "post", "early", "late", "under", "over", "sub", "top", "bottom", "about",
    "near", "minus", "plus", "to", "in", "of", "by", "and", "age",
];

/// The tokens within `range`. The text round it is context only.
pub fn tokens(text: &str, range: Range<usize>) -> impl Iterator<Item = Token> {
    let (within, mut at) = (&text[..range.end], range.start);
    let mut notable_end = 0;
    std::iter::from_fn(move || {
        loop {
            if at >= notable_end {
                at = skip::to_notable(within.as_bytes(), at)?;
                let length = within.as_bytes()[at..]
                    .iter()
                    .position(|&byte| byte == b' ');
                notable_end = length.map_or(within.len(), |length| at + length);
            }
            at += within.as_bytes()[at..]
                .iter()
                .position(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())?;
            let (start, first) = (at, within[at..].chars().next()?);
            let (kind, end) = if first.is_numeric() {
                (Some(TokenKind::Numeral), run(within, start, ".,:"))
            } else if is_letter(first) {
                word(text, within, start)
            } else {
                (None, start + first.len_utf8())
            };
            at = end;
            if let Some(kind) = kind {
                return Some(Token {
                    kind,
                    range: start..end,
                });
            }
        }
    })
}

/// Whether the text holds a numeral or a quantity word.
pub fn any_in(text: &str) -> bool {
    tokens(text, 0..text.len())
        .any(|token| matches!(token.kind, TokenKind::Numeral | TokenKind::Quantity))
}

/// Scripts without capitals often have no spaces either, so their letters cannot start a name.
fn is_letter(c: char) -> bool {
    (c.is_lowercase() || c.is_uppercase()) && !c.is_numeric()
}

fn word(text: &str, within: &str, start: usize) -> (Option<TokenKind>, usize) {
    let mut end = start
        + within.as_bytes()[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_alphabetic())
            .count();
    if within
        .as_bytes()
        .get(end)
        .is_some_and(|byte| !byte.is_ascii())
    {
        end += within[end..]
            .find(|c| !is_letter(c))
            .unwrap_or(within.len() - end);
    }
    let (letters, rest) = (&within[start..end], &within[end..]);
    if !rest.starts_with(' ') {
        if rest.starts_with("://")
            || (letters == "www" && rest.starts_with('.'))
            || is_host_and_path(rest)
            || (letters == "doi" && rest.starts_with(":1"))
        {
            let end = end
                + rest
                    .find(|c: char| c.is_whitespace() || "，。".contains(c))
                    .unwrap_or(rest.len());
            return (
                within[start..end]
                    .contains(char::is_numeric)
                    .then_some(TokenKind::Address),
                end,
            );
        }
        let joined = rest.strip_prefix(['-', '_']);
        let qualifies = || {
            joined.is_some()
                && (PREFIXES
                    .iter()
                    .any(|prefix| prefix.eq_ignore_ascii_case(letters))
                    || words::classify(letters, "", "").is_some())
        };
        if joined.unwrap_or(rest).starts_with(char::is_numeric)
            && !qualifies()
            && !(is_currency(letters) && may_touch(letters))
        {
            return (Some(TokenKind::Name), run(within, start, ".-_"));
        }
    }
    (words::classify(letters, &text[..start], &text[end..]), end)
}

/// Whether this is the rest of an address such as `example.org/2024`, after its first word.
fn is_host_and_path(rest: &str) -> bool {
    let host = rest
        .bytes()
        .take(64)
        .take_while(|byte| byte.is_ascii_lowercase() || *byte == b'.')
        .count();
    rest.starts_with('.')
        && host > 2
        && !rest[..host].ends_with('.')
        && rest[host..].starts_with('/')
}

/// The end of letters and digits that `joints` may link, each joint being followed by a digit.
fn run(text: &str, start: usize, joints: &str) -> usize {
    let mut chars = text[start..].char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        if !(c.is_numeric()
            || is_letter(c)
            || (joints.contains(c) && chars.peek().is_some_and(|(_, next)| next.is_numeric())))
        {
            return start + at;
        }
    }
    text.len()
}

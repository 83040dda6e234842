//! Terms: whole names that hold a numeral and claim nothing.

use std::ops::Range;

/// How far a `*` or a run of spaces may stretch a term.
const SLACK: usize = 24;

/// Whether an occurrence of `term` in `text`, as a whole name, includes `token`.
pub fn covers(term: &str, text: &str, token: &Range<usize>) -> bool {
    let earliest = token.start.saturating_sub(term.len() + SLACK);
    (earliest..=token.start)
        .filter(|&start| text.is_char_boundary(start))
        .any(|start| {
            let window = &text[start..text.floor_char_boundary(token.end + term.len() + SLACK)];
            matches(term, window).is_some_and(|length| {
                start + length >= token.end
                    && !continues(text[..start].chars().rev())
                    && !continues(text[start + length..].chars())
            })
        })
}

/// Whether the name or number goes on into these characters.
fn continues(mut chars: impl Iterator<Item = char>) -> bool {
    match chars.next() {
        Some('.' | ',') => chars.next().is_some_and(char::is_numeric),
        next => next.is_some_and(|c| c.is_numeric() || super::is_letter(c)),
    }
}

/// The length of the start of `text` that `term` matches. A `*` is one number, such as `11.2`.
fn matches(term: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    for wanted in term.chars() {
        let found = rest.chars().next()?;
        let length = match wanted {
            '*' if found.is_alphanumeric() => super::run(rest, 0, "."),
            _ if wanted.is_whitespace() && found.is_whitespace() => {
                rest.len() - rest.trim_start().len()
            }
            _ if fold(wanted) == fold(found) => found.len_utf8(),
            _ => return None,
        };
        rest = &rest[length..];
    }
    Some(text.len() - rest.len())
}

fn fold(c: char) -> char {
    if c == '’' {
        '\''
    } else {
        c.to_ascii_lowercase()
    }
}

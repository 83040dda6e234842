//! Tells a date or a year in prose from a count that looks like one, for `audit.dates`.

use std::ops::Range;

use crate::common::words::words;
use proofpress_core::date::{Date, Mention};
use proofpress_core::locale::Locale;
use proofpress_core::numerals::is_one_of;
use proofpress_core::quantity::{Direction, Quantity};

/// No date is longer, in bytes.
const NEAR: usize = 40;
/// After these, four digits are a year whatever follows: "in 2019 sales rose".
const TIME_WORDS: &str = "in since until till during throughout early late mid pre post circa spring summer autumn winter year fiscal a an";
/// After these they are one unless they count something: "by 2019", but "by 2019 votes".
const PREPOSITIONS: &str = "by from before after between through for with than on versus vs";
/// What may come "to" a year, and what is "of" a count.
const BEFORE_TO: &str = "back prior compared comparison relative dates";
const AMOUNTS: &str = "total sum number count population average mean median majority margin maximum minimum peak out all each";
const DETERMINERS: &str = "the its their his her our my this s";
const PLURALS: &str = "people men women children staff police cattle sheep feet";
const NOT_PLURALS: &str = "as is was has its this his thus across plus census";

/// Whether the numeral at `token` is a year or a decade, or is part of a date.
pub fn is_date(line: &str, token: &Range<usize>, locale: &Locale) -> bool {
    let text = &line[token.clone()];
    let is_decade = text.len() == 5 && text.ends_with("0s") && Date::read(&text[..4]).is_some();
    // The end of `2019–20`.
    let first = line[..token.start]
        .strip_suffix(['-', '–', '/'])
        .filter(|_| text.len() == 2);
    let ends_years = first.is_some_and(|first| {
        is_year(
            line,
            &(first.len().saturating_sub(4)..first.len()),
            locale,
            0,
        )
    });
    is_decade || ends_years || mention(line, token).is_some() || is_year(line, token, locale, 0)
}

/// The date that the numeral is part of.
pub fn mention(line: &str, token: &Range<usize>) -> Option<Mention> {
    let start = line.floor_char_boundary(token.start.saturating_sub(NEAR));
    let found = Mention::find(&line[start..line.ceil_char_boundary(token.end + NEAR)]);
    let own = found
        .into_iter()
        .find(|(range, _)| range.contains(&(token.start - start)));
    own.map(|(_, mention)| mention)
}

/// `listed` counts the years after it in a list, so that a huge one stays cheap.
fn is_year(line: &str, token: &Range<usize>, locale: &Locale, listed: usize) -> bool {
    let typed = line
        .get(token.clone())
        .and_then(|_| Quantity::at(line, token.clone(), locale));
    if !typed.is_some_and(|it| it.is_like_a_year() && it.range == *token) {
        return false;
    }
    let before = line[..token.start].trim_end();
    let mut words = words(before).rev();
    let (last, earlier) = (
        words.next().unwrap_or_default(),
        words.next().unwrap_or_default(),
    );
    let next = line[token.end..].strip_prefix(' ').unwrap_or_default();
    let next = next
        .split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default();
    let counts = is_one_of(next, PLURALS) || (next.ends_with('s') && !is_one_of(next, NOT_PLURALS));
    let follows_year = |word: &str| {
        let start = before.rfind(word).unwrap_or_default();
        word.len() == 4 && listed < 64 && is_year(line, &(start..start + 4), locale, listed + 1)
    };
    let third = words.next().unwrap_or_default();
    let after = &line[token.end..];
    let opens_years = after
        .strip_prefix(['-', '–'])
        .and_then(|rest| rest.get(..4))
        .is_some_and(|end| Date::read(end).is_some() && *end > line[token.clone()]);
    match before.chars().next_back() {
        _ if !locale.is_english() => true,
        None | Some('.' | '(') => !counts,
        Some(',') if after.starts_with(')') || opens_years => true,
        Some(',' | '-' | '–' | '/') if follows_year(last) => !counts,
        Some(c) if !c.is_alphabetic() && c != '-' => false,
        _ if is_one_of(last, TIME_WORDS) || is_one_of(last, DETERMINERS) => true,
        _ if counts || (is_one_of(last, "by") && Direction::of(earlier).is_some()) => false,
        _ if is_one_of(last, "to and or") && follows_year(earlier) => true,
        _ if is_one_of(last, "to") => is_one_of(earlier, BEFORE_TO),
        // "The treaty of 1920", but "a crowd of 2000".
        _ if is_one_of(last, "of") => {
            !is_one_of(earlier, AMOUNTS)
                && !is_one_of(third, "a an")
                && !earlier.ends_with(char::is_numeric)
        }
        // "The famous 1925 relay", "Housing Act 1988".
        _ => {
            is_one_of(last, PREPOSITIONS)
                || (is_one_of(earlier, DETERMINERS) && next.len() > 3)
                || (last.starts_with(char::is_uppercase) && !earlier.is_empty())
        }
    }
}

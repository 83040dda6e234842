//! English words that state a quantity.

use super::TokenKind;
use crate::quantity::Word;

const LONGEST: usize = 20;
/// Every word that [`classify`] knows starts with one of these, and so does an address without a slash.
pub const STARTS: &str = "zer one two thr fou fiv six sev eig nin ten ele twe thi fif for hun tho mil bil tri qua qui \
                          sex sep oct non dec hal twi dou doz tre fol lak cro www";

/// After "half-", these make a word that counts nothing.
const HALF_WORDS: &str = "way life time hearted baked open finished remembered truth";

/// Some words are quantities only in company, which `before` and `after` supply.
pub fn classify(word: &str, before: &str, after: &str) -> Option<TokenKind> {
    let mut buffer = [0; LONGEST];
    let lower = buffer
        .get_mut(..word.len())
        .filter(|lower| lower.len() > 2)?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    let lower = str::from_utf8(lower).ok()?;
    let preceded = |words: &str| is_one_of(previous(before), words);
    let followed = |words: &str| is_one_of(next(after), words);
    let counted = || {
        matches!(
            Word::of(&previous(before).to_ascii_lowercase()),
            Some((Word::Count(..=10), false))
        )
    };
    let singular = lower.strip_suffix('s').and_then(Word::of);
    let quantity = match (Word::of(lower), singular) {
        (Some((Word::Count(..=10), false)), _) => return Some(TokenKind::SmallWord),
        (Some((Word::Half, _)), _) => {
            !(names_a_part(before) || (after.starts_with('-') && followed(HALF_WORDS)))
        }
        _ if matches!(lower, "double" | "triple" | "treble") => {
            !after.starts_with('-')
                && (next(after).is_empty()
                    || followed("the that its their what last in as a every"))
        }
        // "A third of them" is a quantity, and "a third reason" is not.
        (Some((Word::Count(3..=10), true) | (Word::Quarter, _)), _) => {
            preceded("one")
                || (preceded("a an")
                    && (next(after).is_empty() || followed("of as more less fewer higher lower")))
        }
        (_, Some((Word::Count(3..=10), true) | (Word::Quarter, _))) => counted(),
        (Some((Word::Count(..=10), _)), _)
        | (None, Some((Word::Count(..=10) | Word::Half | Word::Times(_), _))) => false,
        (None, None) => lower == "fold" && before.ends_with('-') && counted(),
        _ => true,
    };
    quantity.then_some(TokenKind::Quantity)
}

/// "The second half of the file" says which part, and "at first half of them left" how many.
fn names_a_part(before: &str) -> bool {
    const PLACES: &str = "first second latter former later earlier last final opening closing top bottom upper lower \
                          left right front back rear inner outer northern southern eastern western";
    const POINTERS: &str = "the a this that each every its his her their our my your whose s";
    let place = previous(before);
    let earlier = before.trim_end_matches(is_gap).strip_suffix(place);
    // With a hyphen, as in "first-half goals", it can mean nothing else.
    is_one_of(place, PLACES)
        && (before.ends_with('-')
            || earlier.is_some_and(|earlier| {
                earlier.trim().is_empty() || is_one_of(previous(earlier), POINTERS)
            }))
}

/// Whether `word` is among `words`, which spaces part, in any case.
pub fn is_one_of(word: &str, words: &str) -> bool {
    words
        .split(' ')
        .any(|known| known.eq_ignore_ascii_case(word))
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '-'
}

fn previous(before: &str) -> &str {
    before
        .trim_end_matches(is_gap)
        .rsplit(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default()
}

/// Empty at the end of a clause.
fn next(after: &str) -> &str {
    after
        .trim_start_matches(is_gap)
        .split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default()
}

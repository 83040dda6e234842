//! English words that state a quantity.

use super::Kind;

const LONGEST: usize = 20;
/// Every word that [`classify`] knows starts with one of these, and so does an address without a slash.
pub const STARTS: &str = "zer one two thr fou fiv six sev eig nin ten ele twe thi fif for hun tho mil bil tri qua qui \
                          sex sep oct non dec hal twi dou doz tre fol lak cro www";

/// Some words are quantities only in company, which `before` and `after` supply.
pub fn classify(word: &str, before: &str, after: &str) -> Option<Kind> {
    let mut buffer = [0; LONGEST];
    let lower = buffer
        .get_mut(..word.len())
        .filter(|lower| lower.len() > 2)?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    let lower = &*lower;
    let preceded = |words: &[&str]| is_one_of(previous(before), words);
    let followed = |words: &[&str]| is_one_of(next(after), words);
    let counted = || is_small(previous(before).to_ascii_lowercase().as_bytes());
    let quantity = match lower {
        _ if is_small(lower) => return Some(Kind::SmallWord),
        b"half" if names_a_part(before) => false,
        b"half" => {
            !(after.starts_with('-')
                && followed(&[
                    "way",
                    "life",
                    "time",
                    "hearted",
                    "baked",
                    "open",
                    "finished",
                    "remembered",
                    "truth",
                ]))
        }
        b"halves" | b"halve" | b"halved" | b"halving" | b"twice" | b"thrice" | b"doubled"
        | b"doubles" | b"doubling" => true,
        b"tripled" | b"tripling" | b"trebled" | b"quadrupled" | b"quadruple" | b"quintupled" => {
            true
        }
        b"double" | b"triple" | b"treble" => {
            !after.starts_with('-')
                && followed(&[
                    "the", "that", "its", "their", "what", "last", "in", "as", "a", "every", "",
                ])
        }
        // "A third of them" is a quantity, and "a third reason" is not.
        b"third" | b"quarter" | b"fifth" | b"sixth" | b"seventh" | b"eighth" | b"ninth"
        | b"tenth" => {
            preceded(&["one"])
                || (preceded(&["a", "an"])
                    && followed(&["of", "as", "more", "less", "fewer", "higher", "lower", ""]))
        }
        b"thirds" | b"quarters" | b"fifths" | b"sixths" | b"sevenths" | b"eighths" | b"ninths"
        | b"tenths" => counted(),
        b"fold" => before.ends_with('-') && counted(),
        b"twelfth" | b"twelfths" => true,
        [stem @ .., b'f', b'o', b'l', b'd'] => is_small(stem) || is_large(stem),
        [stem @ .., b'i', b'e', b't', b'h'] => is_large(&[stem, b"y"].concat()),
        [stem @ .., b't', b'h'] | [stem @ .., b't', b'h', b's'] | [stem @ .., b's'] => {
            is_large(stem)
        }
        _ => is_large(lower),
    };
    quantity.then_some(Kind::Quantity)
}

/// "The second half of the file" says which part, and "at first half of them left" how many.
fn names_a_part(before: &str) -> bool {
    const PLACES: &str = "first second latter former later earlier last final opening closing top bottom upper lower \
                          left right front back rear inner outer northern southern eastern western";
    const POINTERS: &str = "the a this that each every its his her their our my your whose s";
    let is_in = |word: &str, words: &str| {
        words
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(word))
    };
    let place = previous(before);
    let earlier = before.trim_end_matches(is_gap).strip_suffix(place);
    // With a hyphen, as in "first-half goals", it can mean nothing else.
    is_in(place, PLACES)
        && (before.ends_with('-')
            || earlier.is_some_and(|earlier| {
                earlier.trim().is_empty() || is_in(previous(earlier), POINTERS)
            }))
}

fn is_small(word: &[u8]) -> bool {
    matches!(
        word,
        b"zero"
            | b"one"
            | b"two"
            | b"three"
            | b"four"
            | b"five"
            | b"six"
            | b"seven"
            | b"eight"
            | b"nine"
            | b"ten"
    )
}

fn is_large(word: &[u8]) -> bool {
    match word {
        b"eleven" | b"twelve" | b"dozen" | b"hundred" | b"thousand" | b"lakh" | b"crore" => true,
        [stem @ .., b't', b'e', b'e', b'n'] => matches!(
            stem,
            b"thir" | b"four" | b"fif" | b"six" | b"seven" | b"eigh" | b"nine"
        ),
        [stem @ .., b't', b'y'] => matches!(
            stem,
            b"twen" | b"thir" | b"for" | b"fif" | b"six" | b"seven" | b"eigh" | b"nine"
        ),
        [.., b'i', b'o', b'n'] => crate::expr::words::SCALES
            .iter()
            .any(|scale| scale.as_bytes() == word),
        _ => false,
    }
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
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

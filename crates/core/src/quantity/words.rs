//! Numbers in English words, read and written.

use std::ops::Range;

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::Form;
use super::affix::is_gap;
use super::lists::{self, Meaning, scale_word};
use crate::value::Number;

#[rustfmt::skip]
const SMALL: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const TENS: [&str; 8] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
];
/// The endings that do not simply take "th".
#[rustfmt::skip]
const ORDINALS: [(&str, &str); 8] = [
    ("one", "first"), ("two", "second"), ("three", "third"), ("five", "fifth"), ("eight", "eighth"), ("nine", "ninth"),
    ("twelve", "twelfth"), ("ty", "tieth"),
];
/// After "a third", these show it to be a fraction, where a noun would show it to be a place.
const AFTER_FRACTIONS: &str = "of as more less fewer higher lower in on to from since over by and or is are was were had have said";
/// More words than any number has that people spell out.
const MOST_WORDS: usize = 64;

/// A word of a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Word {
    /// Below a hundred.
    Count(u8),
    /// "Hundred", "million": a power of ten.
    Scale(i8),
    Dozen,
    Half,
    Quarter,
    /// "Twice", "halved", "tenfold": so many halves.
    Times(u32),
}

impl Word {
    /// With whether it is an ordinal. `word` is in lower case.
    pub(crate) fn of(word: &str) -> Option<(Self, bool)> {
        let ordinal = || {
            let irregular = (ORDINALS.iter())
                .find_map(|(plain, ending)| Some([word.strip_suffix(ending)?, plain].concat()));
            Self::plain(irregular.as_deref().or(word.strip_suffix("th"))?)
                .filter(|it| matches!(it, Self::Count(_) | Self::Scale(_)))
        };
        (Self::plain(word).map(|it| (it, false))).or_else(|| Some((ordinal()?, true)))
    }

    fn plain(word: &str) -> Option<Self> {
        let place = |list: &[&str]| {
            list.iter()
                .position(|known| *known == word)
                .map(|at| at as u8)
        };
        Some(match word {
            "dozen" => Self::Dozen,
            "half" => Self::Half,
            "quarter" => Self::Quarter,
            "halve" | "halves" | "halved" | "halving" => Self::Times(1),
            "twice" | "double" | "doubled" | "doubles" | "doubling" => Self::Times(4),
            "thrice" | "triple" | "tripled" | "tripling" | "treble" | "trebled" => Self::Times(6),
            "quadruple" | "quadrupled" => Self::Times(8),
            "quintupled" => Self::Times(10),
            _ if word.ends_with("fold") => Self::Times(
                u32::try_from(Self::plain(&word[..word.len() - 4])?.whole()?)
                    .ok()?
                    .checked_mul(2)?,
            ),
            _ => match place(&SMALL).or(place(&TENS).map(|at| 20 + 10 * at)) {
                Some(count) => Self::Count(count),
                None => match lists::meanings(word) {
                    [(_, Meaning::Scale(power))] if scale_word(*power) == Some(word) => {
                        Self::Scale(*power)
                    }
                    _ => return None,
                },
            },
        })
    }

    fn whole(self) -> Option<u128> {
        match self {
            Self::Count(count) => Some(count.into()),
            Self::Scale(power) => 10u128.checked_pow(power as u32),
            _ => None,
        }
    }
}

/// A number that words spell, and where they end. A last scale word is left for the reader of units.
pub struct Spelt {
    pub number: Number,
    pub form: Form,
    pub end: usize,
    /// Of a scale word that is the whole number, as in "a million".
    pub scale: i8,
}

/// Reads the words that `range` starts with.
pub fn read(text: &str, range: Range<usize>) -> Option<Spelt> {
    let first = text[range.clone()]
        .split(|c: char| !c.is_alphabetic())
        .next()?;
    let (word, ordinal) = Word::of(&first.to_ascii_lowercase())?;
    let (words, ends) = split(&text[..range.end], range.start);
    let earlier = text[..range.start]
        .trim_end_matches(is_gap)
        .rsplit(|c: char| !c.is_alphabetic())
        .next();
    let after_article =
        earlier.is_some_and(|word| ["a", "an"].iter().any(|it| it.eq_ignore_ascii_case(word)));
    let is = |at: usize, word: &str| words.get(at).is_some_and(|it| it == word);
    let spelt = |above: u128, below: u128, form, used: usize| {
        let number = Number::new(BigRational::new(above.into(), below.into())).ok()?;
        Some(Spelt {
            number,
            form,
            end: ends[used - 1],
            scale: 0,
        })
    };
    let is_fraction = || {
        let next = text[ends[0]..]
            .trim_start_matches(is_gap)
            .split(|c: char| !c.is_alphabetic())
            .next();
        let ends_span = ends[0] == range.end && range.end < text.len();
        after_article
            && (ends_span
                || next.is_none_or(|next| {
                    next.is_empty() || AFTER_FRACTIONS.split(' ').any(|it| it == next)
                }))
    };
    match word {
        Word::Times(halves) => return spelt(halves.into(), 2, Form::Multiple, 1),
        Word::Half => return spelt(1, 2, Form::Fraction, 1),
        Word::Quarter => return spelt(1, 4, Form::Fraction, 1).filter(|_| after_article),
        Word::Dozen => return spelt(12, 1, Form::Words, 1),
        _ if ordinal && word.whole()? > 2 && is_fraction() => {
            return spelt(1, word.whole()?, Form::Fraction, 1);
        }
        _ => {}
    }
    let whole = Whole::read(&words, i8::MAX)?;
    let Whole { number, used, .. } = whole;
    let below = words.get(used).and_then(|word| denominator(word, number));
    match (whole.ordinal, below) {
        (true, _) => spelt(number, 1, Form::Ordinal, used),
        (_, Some(below)) => spelt(number, below, Form::Fraction, used + 1),
        _ if is(used, "and") && is(used + 1, "a") && is(used + 2, "half") => {
            spelt(number.checked_mul(2)? + 1, 2, Form::Fraction, used + 3)
        }
        _ if is(used, "dozen") => spelt(number.checked_mul(12)?, 1, Form::Words, used + 1),
        _ if is(used, "fold") => spelt(number, 1, Form::Multiple, used + 1),
        _ => match whole.scale {
            Some(scale) if used == 1 => Some(Spelt {
                scale,
                ..spelt(1, 1, Form::Words, 1)?
            }),
            Some(scale) => spelt(number / 10u128.pow(scale as u32), 1, Form::Words, used - 1),
            None => spelt(number, 1, Form::Words, used),
        },
    }
}

/// The words from `start` on that only spaces and hyphens part, in lower case, and their ends.
fn split(text: &str, mut start: usize) -> (Vec<String>, Vec<usize>) {
    let (mut words, mut ends) = (Vec::new(), Vec::new());
    while words.len() < MOST_WORDS && text[start..].starts_with(char::is_alphabetic) {
        let end = text[start..]
            .find(|c: char| !c.is_alphabetic())
            .map_or(text.len(), |length| start + length);
        let word = text[start..end].to_ascii_lowercase();
        let goes_on = word == "and" || word == "a" || Word::of(&word).is_some();
        words.push(word);
        ends.push(end);
        let rest = &text[end..];
        start = text.len()
            - rest
                .strip_prefix(['-', '\u{2011}'])
                .unwrap_or(rest.trim_start_matches(is_gap))
                .len();
        if !goes_on {
            break;
        }
    }
    (words, ends)
}

/// The 3 of "two thirds".
fn denominator(word: &str, above: u128) -> Option<u128> {
    let singular = if above == 1 {
        word
    } else {
        word.strip_suffix('s')?
    };
    match Word::of(singular)? {
        (Word::Half, _) => Some(2),
        (Word::Quarter, _) => Some(4),
        (word, true) => word.whole().filter(|below| *below > 2),
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Whole {
    number: u128,
    /// How many words spell it.
    used: usize,
    ordinal: bool,
    /// Its last word's, if that is its only one above a hundred.
    scale: Option<i8>,
}

impl Whole {
    /// Its scale words are all under the power `below`.
    fn read(words: &[String], below: i8) -> Option<Self> {
        let word = |at: usize| Word::of(words.get(at)?);
        let (number, used, ordinal) = match (word(0)?, word(1)) {
            ((Word::Count(tens @ 20..), false), Some((Word::Count(ones @ 1..10), ordinal))) => {
                (tens + ones, 2, ordinal)
            }
            ((Word::Count(count), ordinal), _) => (count, 1, ordinal),
            ((Word::Scale(_), _), _) if below == i8::MAX => (1, 0, false),
            _ => return None,
        };
        let mut whole = Self {
            number: number.into(),
            used,
            ordinal,
            scale: None,
        };
        let mut last = 0;
        while let Some((Word::Scale(power), ordinal)) = word(whole.used)
            && !whole.ordinal
            && (last + 1..below).contains(&power)
        {
            let number = whole.number.checked_mul(10u128.pow(power as u32))?;
            whole = Self {
                number,
                used: whole.used + 1,
                ordinal,
                scale: Some(power).filter(|_| power > 2 && last <= 2),
            };
            last = power;
            let from =
                whole.used + usize::from(words.get(whole.used).is_some_and(|word| word == "and"));
            // In "two hundred and three hundred" another number starts.
            let is_rest = |rest: &Self| match word(from + rest.used) {
                Some((Word::Scale(next), _)) => power == 2 && next > 2,
                _ => rest.number > 0,
            };
            if let Some(rest) =
                Self::read(&words[from..], power).filter(|rest| !ordinal && is_rest(rest))
            {
                whole = Self {
                    number: number.checked_add(rest.number)?,
                    used: from + rest.used,
                    ordinal: rest.ordinal,
                    scale: None,
                };
            }
        }
        Some(whole)
    }
}

/// `None` beyond the last scale word.
pub fn english(number: i128) -> Option<String> {
    let words = unsigned(number.unsigned_abs())?;
    Some(if number < 0 {
        format!("minus {words}")
    } else {
        words
    })
}

/// "Twenty-first", for a number that is zero or more.
pub fn english_ordinal(number: i128) -> Option<String> {
    let words = unsigned(number.try_into().ok()?)?;
    let irregular = (ORDINALS.iter())
        .find_map(|(plain, ending)| Some([words.strip_suffix(plain)?, ending].concat()));
    Some(irregular.unwrap_or(words + "th"))
}

/// The "st" of 21st, for a whole number that is zero or more.
pub fn ordinal_suffix(number: &Number) -> Option<&'static str> {
    let whole = number.as_integer().filter(|whole| !whole.is_negative())?;
    let last_two = (whole % 100u8).to_u8()?;
    Some(match (last_two / 10, last_two % 10) {
        (1, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    })
}

fn unsigned(number: u128) -> Option<String> {
    let (head, rest, link) = match number {
        0..20 => return Some(SMALL[number as usize].into()),
        20..100 => (TENS[number as usize / 10 - 2].to_owned(), number % 10, "-"),
        _ => {
            let power = (number.ilog10() / 3 * 3).max(2);
            let (unit, word) = (10u128.pow(power), scale_word(power as i8)?);
            let link = if number % unit < 100 { " and " } else { " " };
            (
                format!("{} {word}", unsigned(number / unit)?),
                number % unit,
                link,
            )
        }
    };
    Some(if rest == 0 {
        head
    } else {
        [&head, link, &unsigned(rest)?].concat()
    })
}

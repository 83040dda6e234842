//! The signs, currencies, scale words and units that stand beside a number.

use super::lists::{self, Meaning, is_currency, is_currency_sign};
use super::{Measure, Unit};

pub const MINUS: [char; 3] = ['-', '−', '–'];
/// In bytes, of a spelling in the lists.
const LONGEST_SPELLING: usize = 24;
/// In characters, of a unit that is not in the lists.
const LONGEST_UNIT: usize = 12;

/// A space, or the mark that keeps a sign beside its digits.
pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '\u{200E}'
}

/// Scripts without capitals often have no spaces either, so a word may end anywhere in them.
pub fn is_wordy(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase() || c.is_numeric()
}

/// What stands before a number, and where that starts.
pub struct Before {
    pub negative: bool,
    pub unit: Unit,
    pub start: usize,
}

/// Reads the end of `text`.
pub fn before(text: &str) -> Before {
    let (inner, rest) = sign(text);
    let spaced = rest.trim_end_matches(is_gap);
    let glued = spaced.len() == rest.len();
    // In "5 € 6" and "5% 6" the sign is the first number's.
    let is_free = |start: usize| glued || !spaced[..start].trim_end().ends_with(char::is_numeric);
    let starts = spaced.char_indices().rev().take(4).map(|(at, _)| at);
    let starts = starts.filter(|&at| !spaced[..at].ends_with(is_wordy) && is_free(at));
    let found = starts.filter_map(|at| match &spaced[at..] {
        "%" if glued => Some((at, Unit::PER_CENT)),
        symbol if is_currency(symbol) && (!glued || lists::may_touch(symbol)) => {
            Some((at, money(symbol)))
        }
        _ => None,
    });
    let (start, unit) = found.last().unwrap_or((rest.len(), Unit::NONE));
    let (outer, rest) = sign(&text[..start]);
    Before {
        negative: inner || outer,
        unit,
        start: rest.len(),
    }
}

/// Whether `text` ends with a minus, and what is left without any sign. A dash after a word or a number joins two.
fn sign(text: &str) -> (bool, &str) {
    let opens = |c: char| is_gap(c) || "([=<>≤≥≈~:/“\"".contains(c) || is_currency_sign(c);
    let is_free = |rest: &&str| {
        let after_code = || {
            rest.get(rest.len().wrapping_sub(3)..)
                .is_some_and(is_currency)
        };
        let after_amount = rest
            .trim_end_matches(|c| is_gap(c) || is_currency_sign(c))
            .ends_with(char::is_numeric)
            && rest.ends_with(is_currency_sign);
        rest.is_empty() || (rest.ends_with(opens) && !after_amount) || after_code()
    };
    let word = text
        .len()
        .checked_sub("minus ".len())
        .and_then(|at| text.split_at_checked(at));
    match (text.strip_suffix(MINUS).filter(is_free), word) {
        (Some(rest), _) => (true, rest),
        (_, Some((rest, word)))
            if word.eq_ignore_ascii_case("minus ")
                && !rest.ends_with(is_wordy)
                && !rest.ends_with("or ") =>
        {
            (true, rest)
        }
        _ => (
            false,
            text.strip_suffix('+').filter(is_free).unwrap_or(text),
        ),
    }
}

/// Reads the start of `text`, which follows a number, into `unit`. Gives the length of what belongs to the number.
pub fn after(text: &str, unit: &mut Unit) -> usize {
    let mut end = 0;
    while let Some((meanings, next)) = spelling(text, end) {
        let money_follows =
            || spelling(text, next).is_some_and(|(it, _)| matches!(it[0].1, Meaning::Currency(_)));
        let is_money = || unit.currency().is_some() || money_follows();
        let bare = unit.measure.is_none();
        let meant = meanings.iter().find(|(_, meaning)| match meaning {
            Meaning::Scale(power) => !unit.is_percent() && unit.scale.checked_add(*power).is_some(),
            Meaning::Letter(_) => unit.scale == 0 && is_money(),
            Meaning::Percent(_) | Meaning::Points(_) => unit.is_none(),
            // "$5 CAD" says which dollar.
            Meaning::Currency(symbol) => {
                bare || (unit.currency().is_some()
                    && Unit {
                        scale: unit.scale,
                        ..money(symbol)
                    }
                    .same(unit))
            }
            Meaning::Unit(_) => bare,
        });
        let Some(&(listed, meaning)) = meant else {
            break;
        };
        end = next;
        let (measure, power) = match meaning {
            Meaning::Scale(power) | Meaning::Letter(power) => {
                unit.scale += power;
                continue;
            }
            Meaning::Percent(power) => (Measure::Percent, power),
            Meaning::Points(power) => (Measure::Points, power),
            Meaning::Currency(symbol) => (Measure::Currency(symbol.into()), 0),
            Meaning::Unit(_) => (Measure::Other(listed.into()), 0),
        };
        (unit.measure, unit.scale) = (Some(measure), unit.scale + power);
        return end;
    }
    // A sign that is in no list, or a letter that may be a scale.
    let rest = text[end..].trim_start_matches(is_gap);
    let glued = rest.len() == text.len();
    let length = match rest.chars().next() {
        _ if unit.measure.is_some() => 0,
        Some(c) if is_currency_sign(c) && !rest[c.len_utf8()..].starts_with(is_wordy) => {
            c.len_utf8()
        }
        _ if glued => rest
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(rest.len()),
        _ => 0,
    };
    if length == 0 {
        return end;
    }
    unit.measure = Some(measure(&rest[..length]));
    text.len() - rest.len() + length
}

/// The longest listed spelling that follows `from`, after spaces or a hyphen, and its end.
fn spelling(text: &str, from: usize) -> Option<(&'static [(&'static str, Meaning)], usize)> {
    let rest = &text[from..];
    let rest = rest
        .strip_prefix(['-', '\u{2011}'])
        .unwrap_or(rest.trim_start_matches(is_gap));
    let (start, mut found) = (text.len() - rest.len(), None);
    let mut gaps = 0;
    for (at, c) in rest
        .char_indices()
        .take_while(|(at, _)| *at < LONGEST_SPELLING)
    {
        let (typed, next) = rest.split_at(at + c.len_utf8());
        gaps += usize::from(is_gap(c));
        if gaps > 2 || (at == 0 && c.is_ascii_punctuation() && !"$%".contains(c)) {
            break;
        }
        if is_gap(c)
            || next.starts_with(char::is_numeric)
            || (is_wordy(c) && next.starts_with(is_wordy))
        {
            continue;
        }
        // A letter that stands apart may start a word, as in "$5 T-shirts", or be a flag.
        let is_stray = start > from
            && typed.len() == 1
            && is_wordy(c)
            && (c == 'p' || next.starts_with(['-', '’', '\'']));
        let meanings = match typed.contains(|c| c != ' ' && is_gap(c)) {
            false => lists::meanings(typed),
            true => lists::meanings(&typed.replace(is_gap, " ")),
        };
        if !meanings.is_empty() && !is_stray {
            found = Some((meanings, start + typed.len()));
        }
    }
    found
}

/// The currency that `text` starts with, as a unit, and the rest.
pub fn leading_currency(text: &str) -> (Unit, &str) {
    let ends = text
        .char_indices()
        .take(4)
        .map(|(at, c)| text.split_at(at + c.len_utf8()));
    let whole = ends.filter(|(symbol, rest)| {
        is_currency(symbol) && !(symbol.ends_with(is_wordy) && rest.starts_with(is_wordy))
    });
    whole
        .last()
        .map_or((Unit::NONE, text), |(symbol, rest)| (money(symbol), rest))
}

/// The unit of a number with `unit` before it and all of `text` after it. Words that we do not know make a unit too.
pub fn all_of(mut unit: Unit, text: &str) -> Option<Unit> {
    let before = unit.clone();
    let end = after(text, &mut unit);
    if text[end..].trim().is_empty() {
        return Some(unit).filter(|unit| !unit.is_none());
    }
    // The scale of "5 million bags" is known, and that of `$5m/kg` is left in its symbol.
    let (unit, words) = match unit.measure {
        None => (unit, text[end..].trim()),
        Some(_) => (before, text.trim()),
    };
    let is_unit = words.chars().count() <= LONGEST_UNIT
        && words.chars().all(|c| is_unit_letter(c) || "/²³·. ".contains(c))
        // `sq km` is a unit, and `High Street` is not.
        && !(words.contains(' ') && words.starts_with(char::is_uppercase));
    is_unit.then(|| Unit::new(Some(measure(&[unit.symbol(), words].concat())), unit.scale))
}

pub fn is_unit_letter(c: char) -> bool {
    c.is_alphabetic() || "°℃℉×".contains(c) || lists::is_amount_sign(c)
}

fn measure(symbol: &str) -> Measure {
    match is_currency(symbol) {
        true => Measure::Currency(symbol.into()),
        false => Measure::Other(symbol.into()),
    }
}

fn money(symbol: &str) -> Unit {
    Unit::new(Some(Measure::Currency(symbol.into())), 0)
}

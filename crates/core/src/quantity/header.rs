//! The scale or unit that a header, a title or an axis's label gives its figures.

use super::lists::{self, Meaning, NOT_SUFFIXES};
use super::{Measure, Unit, affix};

impl Unit {
    /// Reads `Population (thousands)`, `Debt, $m`, `£000`, `GDP in millions of dollars`, `% change` or `weight_kg`.
    pub fn of_header(text: &str) -> Option<Self> {
        let mut found = Self::NONE;
        let mut start = 0;
        for part in text.split_inclusive(['(', ')', '[', ']', ';', ':', '\n']) {
            let bracketed = text[..start].ends_with(['(', '[']) && part != "s)";
            start += part.len();
            let part = part.trim_end_matches(['(', ')', '[', ']', ';', ':']);
            for (at, phrase) in part.split(", ").enumerate() {
                let unit = of_phrase(phrase, bracketed || at > 0).or_else(|| of_suffix(phrase));
                if let Some(unit) = unit
                    .filter(|unit| found.is_none() || !(unit.is_percent() || found.is_percent()))
                {
                    found.scale = if found.scale == 0 {
                        unit.scale
                    } else {
                        found.scale
                    };
                    found.measure = found.measure.or(unit.measure);
                }
            }
        }
        Some(found).filter(|unit| !unit.is_none())
    }
}

/// `apart` says that brackets or a comma set it off, so that any unit may be meant.
fn of_phrase(phrase: &str, apart: bool) -> Option<Unit> {
    let (mut unit, mut rest) = (Unit::NONE, phrase.trim_matches(affix::is_gap));
    // Whether the word before leaves room for a unit, as "in" and "millions of" do.
    let (mut open, mut first, mut after_number) = (apart, true, false);
    while !rest.is_empty() {
        let word = rest.split(affix::is_gap).next().unwrap_or(rest);
        let is = |known: &str| word.eq_ignore_ascii_case(known);
        let (next, length) = leading(rest, &unit, open);
        let following = rest[length..].trim_start_matches(affix::is_gap);
        let is_whole = length > 0
            && !rest[length..].starts_with(|c: char| c.is_alphanumeric() || "_-".contains(c));
        let is_sign = rest[..length].contains(|c| c == '%' || lists::is_currency_sign(c))
            || (next.currency() == Some(word) && lists::may_touch(word) && word.len() == 3);
        // "Millions of dollars" and "Percent change" give a unit, and "Thousand Oaks" and "Hours worked" do not.
        let leads = first
            && (next.scale > 2 || next.is_percent())
            && word.len() > 3
            && !following.starts_with(char::is_uppercase);
        let is_other = matches!(next.measure, Some(Measure::Other(_)));
        let ends = !is_other
            || following.is_empty()
            || following.starts_with("per ")
            || following.starts_with("of ");
        if is_whole
            && !after_number
            && (is_sign || leads || (open && ends) || (unit.scale > 0 && next.currency().is_some()))
        {
            (unit, rest, open) = (next, following, true);
            if unit.is_percent() || is_other {
                break;
            }
        } else if is("per") || word.starts_with('/') {
            // What follows is the unit of the divisor.
            break;
        } else {
            after_number = word.ends_with(char::is_numeric)
                && !(word.len() == 4 && word.starts_with(['1', '2']));
            (rest, open) = (
                rest[word.len()..].trim_start_matches(affix::is_gap),
                is("in") || (open && is("of") && unit.scale > 0),
            );
        }
        first = false;
    }
    Some(unit).filter(|unit| !unit.is_none())
}

/// `unit` with what `text` starts by adding to it, and the length of that.
fn leading(text: &str, unit: &Unit, open: bool) -> (Unit, usize) {
    let (currency, mut rest) = affix::leading_currency(text);
    let mut unit = Unit::new(currency.measure.or(unit.measure.clone()), unit.scale);
    let zeros = rest.trim_start_matches([' ', '\'', '’', '‘', 'x', '×']);
    let ones = ["1,000,000", "1,000", "1 000", "1000", "000,000", "000"]
        .into_iter()
        .zip([6, 3, 3, 3, 6, 3]);
    // `$1,000` may be a price, and `1000` a name.
    let is_marked = |digits: &str| digits.starts_with('0') || open;
    let is_whole = |rest: &str| {
        !rest.starts_with(|c: char| c.is_numeric() || ",.-–+".contains(c))
            && !rest.contains(" or ")
            && !rest.contains(" to ")
    };
    if let Some((digits, power)) = ones
        .into_iter()
        .find(|(digits, _)| zeros.strip_prefix(digits).is_some_and(is_whole) && is_marked(digits))
    {
        (unit.scale, rest) = (
            power,
            zeros[digits.len()..].trim_start_matches(['\'', '’', 's']),
        );
    }
    let mut read = unit.clone();
    let length = affix::after(rest, &mut read);
    let is_listed = !matches!(&read.measure, Some(Measure::Other(symbol)) if lists::meanings(symbol).is_empty());
    match is_listed {
        true => (read, text.len() - rest.len() + length),
        false => (unit, text.len() - rest.len()),
    }
}

/// The last words of a name such as `body_mass_g` or `debt_usd_bn`.
fn of_suffix(name: &str) -> Option<Unit> {
    let words: Vec<&str> = name.trim().split('_').collect();
    let mut unit = Unit::NONE;
    let code = |word: &str| {
        Some(word.to_ascii_uppercase())
            .filter(|code| code.len() == 3 && lists::is_currency(code) && lists::may_touch(code))
    };
    for (at, word) in words.iter().enumerate().skip(1).rev() {
        let is_letter = (word.len() == 1 && *word != "g")
            || matches!(lists::meanings(word), [(_, Meaning::Letter(_))]);
        let is_plain = !is_letter
            && !lists::meanings(word).is_empty()
            && !NOT_SUFFIXES.split(' ').any(|it| it == *word);
        // After a currency, any scale is meant.
        let scaled = code(words[at - 1]).and_then(|code| Unit::named(&format!("{code} {word}")));
        let next = scaled
            .filter(|it| it.scale > 0)
            .or_else(|| Unit::named(code(word).as_deref().or(is_plain.then_some(word))?));
        let counts = words[..at].contains(&"per")
            || (words[at - 1].ends_with(char::is_numeric) && words[at - 1].len() != 4);
        match next.filter(|_| !counts) {
            Some(next) => {
                unit = Unit::new(
                    unit.measure.or(next.measure),
                    unit.scale.saturating_add(next.scale),
                )
            }
            None => break,
        }
    }
    Some(unit).filter(|unit| !unit.is_none())
}

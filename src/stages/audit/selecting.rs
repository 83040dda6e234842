//! A typed numeral that selects the rows of the nearest claim in its sentence, as in `In 2019 … row.year == 2019`.

use std::ops::Range;

use proofpress_core::date::{Date, Mention};
use proofpress_core::locale::Locale;
use proofpress_core::numerals::term_covers;
use proofpress_core::quantity::{Form, Quantity};
use proofpress_core::value::Number;

use super::dates;
use crate::stages::resolve::passages::sentence_end;

/// Words that start another part of a sentence, which has a figure of its own.
const TURNS: &str = "and but while whereas against versus vs than to from compared then";

/// The place among `claims` of the one nearest to `token`, if its sentence has any.
pub fn nearest<'c>(
    line: &str,
    token: &Range<usize>,
    claims: impl Iterator<Item = &'c Range<usize>>,
) -> Option<usize> {
    /// No sentence is this long, and a line may be.
    const FAR: usize = 2_000;
    let between = claims.enumerate().filter_map(|(at, claim)| {
        let gap = claim.end.min(token.end)..claim.start.max(token.start);
        // A claim that holds the numeral has no gap.
        let gap = gap.start.min(gap.end)..gap.end;
        (gap.len() < FAR && !ends_sentence(line, &gap))
            .then(|| (turns(&line[gap.clone()]), gap.len(), at))
    });
    between.min().map(|(.., at)| at)
}

/// Whether the numeral at `token`, alone or in a name or a date, is what `selector` says.
pub fn spells(selector: &str, line: &str, token: &Range<usize>, locale: &Locale) -> bool {
    if let Ok(number) = Number::parse(selector) {
        let typed = Quantity::at(line, token.clone(), locale);
        return typed
            .is_some_and(|it| it.form != Form::Vague && it.number == number && it.unit.scale == 0);
    }
    let is_date = |date: Date| dates::mention(line, token).and_then(Mention::date) == Some(date);
    (!selector.contains('*') && term_covers(selector, line, token))
        || Date::read(selector).is_some_and(is_date)
}

pub fn ends_sentence(line: &str, gap: &Range<usize>) -> bool {
    // The character after the gap tells a full stop from a decimal point or an abbreviation.
    let text = line[gap.start..line.ceil_char_boundary(gap.end + 1)].replace('\n', " ");
    sentence_end(&text, 0, &[]) < text.len()
}

/// How far apart the parts of a sentence set two things: "In 2019, 5; in 2020, 8".
fn turns(gap: &str) -> usize {
    let words = gap.split(|c: char| !c.is_alphabetic());
    let turns = words.filter(|word| TURNS.split(' ').any(|turn| turn == *word));
    gap.matches(',').count() + 2 * turns.count() + 3 * gap.matches(';').count()
}

//! Words that say which way a figure moved: "fell 12%", "a 12% rise", "12% lower".

use std::ops::Range;

use super::affix::is_gap;
use super::hedge::strip;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Down,
}

/// A verb, a noun or a comparative that gives a figure its direction.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verb {
    pub direction: Direction,
    /// The figure can only be a change, as in "fell by 5". In "lost 5" or "5 fewer" it may be a mere count.
    pub firm: bool,
    pub range: Range<usize>,
}

/// These may stand between a verb and its figure, as may an adverb.
const FILLERS: &str = "a|an|another|further|just|only|some|full|mere";
/// After these, "up" and "down" give no direction.
const PARTICLE_VERBS: &str = "make|makes|made|making|add|adds|added|set|sets|take|takes|took|taken|taking|picked|signed|gave|give|\
    used|shut|broke|broken|turned|put|knocked|laid|shot|closed|pulled";
const LONGEST: usize = 12;

impl Direction {
    /// Of a verb or a noun of change, in any case.
    #[rustfmt::skip]
    pub fn of(word: &str) -> Option<Self> {
        Some(match &*lower(word, &mut [0; LONGEST])? {
            b"rose" | b"rise" | b"rises" | b"risen" | b"rising" | b"grew" | b"grow" | b"grows" | b"grown" | b"growing" | b"up"
            | b"increase" | b"increased" | b"increases" | b"increasing" | b"climbed" | b"climbs" | b"jumped" | b"jump" | b"jumps"
            | b"gained" | b"gain" | b"gains" | b"soared" | b"surged" | b"surge" | b"leapt" | b"expanded" | b"raised" | b"added"
            | b"swelled" | b"widened" | b"surplus" => Self::Up,
            b"fell" | b"fall" | b"falls" | b"fallen" | b"falling" | b"dropped" | b"drop" | b"drops" | b"down" | b"decrease"
            | b"decreased" | b"decreases" | b"decreasing" | b"declined" | b"decline" | b"declines" | b"shrank" | b"shrunk"
            | b"shrinks" | b"sank" | b"slid" | b"slipped" | b"dipped" | b"plunged" | b"plummeted" | b"tumbled" | b"slumped"
            | b"cut" | b"reduced" | b"reduction" | b"lowered" | b"lost" | b"shed" | b"narrowed" => Self::Down,
            _ => return None,
        })
    }

    /// Of a word such as "higher", in any case.
    #[rustfmt::skip]
    pub fn of_comparative(word: &str) -> Option<Self> {
        Some(match &*lower(word, &mut [0; LONGEST])? {
            b"more" | b"higher" | b"greater" | b"larger" | b"bigger" | b"longer" | b"taller" | b"heavier" | b"deeper" | b"wider"
            | b"older" | b"warmer" | b"hotter" | b"dearer" | b"costlier" | b"above" | b"exceeds" | b"exceeded" => Self::Up,
            b"less" | b"fewer" | b"lower" | b"smaller" | b"shorter" | b"lighter" | b"shallower" | b"narrower" | b"younger"
            | b"colder" | b"cooler" | b"cheaper" | b"below" => Self::Down,
            _ => return None,
        })
    }
}

impl Verb {
    /// That of the figure at `range`, which takes in its hedge.
    pub(super) fn around(text: &str, range: &Range<usize>, is_percent: bool) -> Option<Self> {
        // "Fell below 40%" says where it got to.
        let first = text[range.clone()].split(' ').next().unwrap_or_default();
        let is_level = strip(first, "above|below|under").is_some()
            && strip(&text[..range.start], "by").is_none();
        let before = Self::before(&text[..range.start], is_percent).filter(|_| !is_level);
        before.or_else(|| Self::after(text, range, is_percent))
    }

    fn before(text: &str, is_percent: bool) -> Option<Self> {
        let words = std::iter::successors(last_word(text), |word| last_word(&text[..word.start]));
        let mut words = words.take(8).filter(|word| {
            let word = &text[word.clone()];
            !word.ends_with("ly") && strip(word, FILLERS).is_none()
        });
        let nearest = words.next()?;
        let is = |word: &str| text[nearest.clone()].eq_ignore_ascii_case(word);
        let (by, of) = (is("by"), is("of"));
        // The verb of "cut the fare by 5" has an object.
        let candidates = (!by && !of)
            .then_some(nearest.clone())
            .into_iter()
            .chain(words.take(if by { 4 } else { of.into() }));
        let mut candidates = candidates
            .take_while(|word| strip(&text[word.clone()], "and|but|to|from|was|were").is_none());
        let (direction, range) =
            candidates.find_map(|word| Some((Direction::of(&text[word.clone()])?, word)))?;
        let word = &text[range.clone()];
        if strip(word, "up|down").is_some() && strip(&text[..range.start], PARTICLE_VERBS).is_some()
        {
            return None;
        }
        // "Lost 12% of its seats" and "cut by 12%" are often worked out as a positive share.
        let takes_object = strip(
            word,
            "cut|reduced|reduction|lowered|lost|shed|added|raised|gained",
        )
        .is_some();
        Some(Self {
            direction,
            firm: (is_percent || by) && !takes_object,
            range,
        })
    }

    fn after(text: &str, figure: &Range<usize>, is_percent: bool) -> Option<Self> {
        let rest = text[figure.end..].trim_start_matches(is_gap);
        let word = rest
            .split(|c: char| !c.is_alphabetic() && c != '-')
            .next()?;
        let start = text.len() - rest.len();
        let range = start..start + word.len();
        // In "12% fell ill" the figure is the subject.
        let is_noun = strip(&text[..figure.start], "a|an|the|this|that").is_some()
            || strip(word, "up|down").is_some();
        let change = Direction::of(word).filter(|_| is_noun);
        let firm = change.is_some() && is_percent && strip(word, "cut|reduction").is_none();
        Some(Self {
            direction: change.or(Direction::of_comparative(word))?,
            firm,
            range,
        })
    }
}

/// The word that `text` ends with, but for spaces.
fn last_word(text: &str) -> Option<Range<usize>> {
    let text = text.trim_end_matches(is_gap);
    Some(text.trim_end_matches(char::is_alphabetic).len()..text.len())
        .filter(|word| !word.is_empty())
}

fn lower<'b>(word: &str, buffer: &'b mut [u8]) -> Option<&'b mut [u8]> {
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    Some(lower)
}

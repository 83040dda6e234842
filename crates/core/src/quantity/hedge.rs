//! What the words beside a figure say of how the truth stands to it: "about 40", "over 40", "40 or more".

use std::cmp::Ordering;
use std::ops::Range;

use super::Quantity;
use super::affix::is_gap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Hedge {
    Exactly,
    /// Within a tenth.
    About,
    /// Under, and within a tenth.
    Nearly,
    /// Over, and within a tenth.
    JustOver,
    Over,
    AtLeast,
    Under,
    AtMost,
    Not,
}

/// What stands before a figure. The longest that fits is meant.
#[rustfmt::skip]
const BEFORE: &[(Hedge, &str)] = &[
    (Hedge::Exactly, "=|exactly|precisely|equal to|equals"),
    (Hedge::About, "≈|~|about|around|roughly|approximately|approx.|circa|close to|an estimated|more or less"),
    (Hedge::Nearly, "nearly|almost|not quite|just under|just below|just short of|slightly under|slightly below|a little under|\
        slightly less than|slightly fewer than|a little less than"),
    (Hedge::JustOver, "just over|just above|slightly over|slightly above|a little over|slightly more than|a little more than|\
        little more than|just more than"),
    (Hedge::Over, ">|over|above|more than|greater than|higher than|in excess of|upwards of"),
    (Hedge::AtLeast, ">=|≥|⩾|at least|at or above|at or over|a minimum of|more than or equal to|greater than or equal to"),
    (Hedge::Under, "<|under|below|less than|fewer than|lower than"),
    (Hedge::AtMost, "<=|≤|⩽|at most|up to|at or below|at or under|a maximum of|less than or equal to"),
    (Hedge::Not, "!=|≠"),
];
/// These compare something else with a figure that is itself exact, as in "it cleared the 40% threshold".
#[rustfmt::skip]
const COMPARING: &[(Hedge, &str)] = &[
    (Hedge::About, "near|some"),
    (Hedge::Over, "beyond|past|exceed|exceeds|exceeded|exceeding|in excess|tops|topped|surpass|surpasses|surpassed|beat|beats|\
        larger than|bigger than|longer than|older than|later than|heavier than|taller than|deeper than|wider than|warmer than"),
    (Hedge::AtLeast, "after|since|minimum|upwards|as many as|as much as|clear|clears|cleared|pass|passes|passed|cross|crosses|crossed|\
        reach the|reaches the|reached the|meet the|meets the|met the|hit the|hits the|hit its|met its|reached its"),
    (Hedge::Under, "beneath|short|significant at|miss|misses|missed|smaller than|shorter than|younger than|earlier than|cheaper than|lighter than|\
        colder than"),
    (Hedge::AtMost, "within|before|until|maximum|top|first|bottom"),
    (Hedge::Not, "not"),
];
const AT_YEARS: &[(Hedge, &str)] = &[(Hedge::AtLeast, "from"), (Hedge::AtMost, "by|through")];
const AFTER: &[(Hedge, &str)] = &[
    (Hedge::About, "or so"),
    (
        Hedge::AtMost,
        "or less|or fewer|or lower|or below|or under|or younger|or earlier|and under|and below|at most",
    ),
    (
        Hedge::AtLeast,
        "+|or more|or higher|or above|or over|or older|or greater|or later|and over|and above|at least",
    ),
];
/// These may stand between a comparison and its figure, as in "below the threshold of 0.05".
const FILLERS: &str = "a|an|the|its|their|of|threshold|limit|level|target|mark|age";
const SPREAD: &str =
    "spread|split|divided|shared|scattered|distributed|summed|averaged|measured|taken";
const PERIODS: &str =
    "minutes|hours|days|nights|weeks|months|quarters|seasons|years|decades|runs|trials";
const DENIALS: &str = "no|not|never|n't|n’t|none|nothing";

impl Hedge {
    /// The hedge that is all of `phrase`.
    pub fn of(phrase: &str) -> Option<Self> {
        let leading = ending(phrase, BEFORE).filter(|(_, rest)| rest.trim().is_empty());
        let trailing = || {
            AFTER
                .iter()
                .find(|(_, phrases)| strip(phrase, phrases) == Some(""))
        };
        leading
            .map(|(hedge, _)| hedge)
            .or_else(|| Some(trailing()?.0))
    }

    /// Whether the truth may stand to the figure in this order.
    pub fn allows(self, order: Ordering) -> bool {
        match self {
            Self::About => true,
            Self::Exactly => order.is_eq(),
            Self::Over | Self::JustOver => order.is_gt(),
            Self::AtLeast => order.is_ge(),
            Self::Under | Self::Nearly => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Not => order.is_ne(),
        }
    }

    /// Whether it says that the truth is within a tenth of the figure.
    pub fn is_close(self) -> bool {
        matches!(self, Self::About | Self::Nearly | Self::JustOver)
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Exactly | Self::About => Self::Not,
            Self::Not => Self::Exactly,
            Self::Over | Self::JustOver => Self::AtMost,
            Self::AtLeast | Self::Nearly => Self::Under,
            Self::Under => Self::AtLeast,
            Self::AtMost => Self::Over,
        }
    }

    /// With the two sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Over => Self::Under,
            Self::Under => Self::Over,
            Self::AtLeast => Self::AtMost,
            Self::AtMost => Self::AtLeast,
            other => other,
        }
    }

    /// The hedge of the figure at `range`, and the range of the two together.
    pub(super) fn around(text: &str, range: &Range<usize>) -> Option<(Self, Range<usize>)> {
        let before = &text[..range.start];
        let leading = ending(before, BEFORE).or_else(|| ending(strip(before, "a|an")?, BEFORE));
        match leading {
            // In "went up to 40" it rose, and got there.
            Some((Self::AtMost, rest))
                if strip(rest, "went|gone|goes|add|adds|added|is|was|are|were").is_some()
                    && strip(before, "up to").is_some() =>
            {
                None
            }
            Some((hedge, rest)) => Some(match strip(rest, "no|not") {
                Some(rest) => (hedge.negated(), rest.len()..range.end),
                None => (hedge, rest.len()..range.end),
            }),
            None => trailing(&text[range.end..])
                .map(|(hedge, length)| (hedge, range.start..range.end + length)),
        }
    }
}

impl Quantity {
    /// Its words say that the value is not the number itself.
    pub fn is_strict_bound(&self) -> bool {
        matches!(
            self.hedge,
            Some(Hedge::Nearly | Hedge::JustOver | Hedge::Over | Hedge::Under)
        )
    }

    /// Its "over" may mean "across", as in "spread over 480 pages" and "over 12 months".
    pub(super) fn is_extent(&self, text: &str) -> bool {
        let next = text[self.digits.end..]
            .split(|c: char| !c.is_alphabetic())
            .find(|word| !word.is_empty());
        strip(&text[..self.range.start], "over").is_some_and(|before| {
            strip(before, SPREAD).is_some()
                || next.is_some_and(|word| strip(word, PERIODS) == Some(""))
        })
    }

    /// How `text` says that something stands to this figure, by its hedge or by words such as "never cleared the".
    pub fn bound(&self, text: &str) -> Option<Hedge> {
        let mut before = &text[..self.range.start];
        let mut leading = None;
        while leading.is_none() {
            leading = ending(before, BEFORE).or_else(|| ending(before, COMPARING));
            match strip(before, FILLERS) {
                Some(rest) => before = rest,
                None => break,
            }
        }
        // "From 2015" and "by 2030" bound a time, where "by 40" measures a change.
        let leading =
            leading.or_else(|| ending(before, AT_YEARS).filter(|_| self.is_like_a_year()));
        let after = &text[self.range.end..];
        let past_noun = after.trim_start().trim_start_matches(char::is_alphabetic);
        let (hedge, rest) = match (leading, trailing(after).or_else(|| trailing(past_noun))) {
            (Some(leading), _) => leading,
            (_, Some((hedge, _))) => (hedge, before),
            // As in `0.05 > p`.
            _ => {
                let rest = after.trim_start();
                let sign =
                    &rest[..rest.len() - rest.trim_start_matches(['<', '>', '=', '≤', '≥']).len()];
                return Hedge::of(sign).map(Hedge::mirrored);
            }
        };
        // A denial may stand a word or two earlier: "never rose above".
        let words = rest.split_whitespace().rev().take(3);
        let mut words = words.take_while(|word| !word.ends_with([',', ';', ':', '.']));
        let denied = words.any(|word| strip(word, DENIALS).is_some());
        Some(if denied { hedge.negated() } else { hedge })
    }
}

/// The hedge that `after` starts with, and its length.
fn trailing(after: &str) -> Option<(Hedge, usize)> {
    let text = after.trim_start_matches(is_gap);
    AFTER.iter().find_map(|(hedge, phrases)| {
        let rest = phrases.split('|').find_map(|phrase| {
            text.strip_prefix(phrase)
                .filter(|_| phrase != "+" || text == after)
        })?;
        // "Under 10 or over 90" says nothing more of the 10.
        let next = rest.split_whitespace().next().unwrap_or_default();
        let is_alone = !rest.starts_with(char::is_alphanumeric)
            && !next.contains(char::is_numeric)
            && next != "than";
        is_alone.then_some((*hedge, after.len() - rest.len()))
    })
}

/// The longest phrase of `list` that `text` ends with, and what is left.
fn ending<'t>(text: &'t str, list: &[(Hedge, &str)]) -> Option<(Hedge, &'t str)> {
    let found = list
        .iter()
        .filter_map(|(hedge, phrases)| Some((*hedge, strip(text, phrases)?)));
    found.min_by_key(|(_, rest)| rest.len())
}

/// What is left of `text` without the longest of the phrases that it ends with, as whole words in any case.
pub(super) fn strip<'t>(text: &'t str, phrases: &str) -> Option<&'t str> {
    let is_gap = |c: char| is_gap(c) || c == '-';
    let text = text.trim_end_matches(is_gap);
    let last = text.bytes().next_back()?.to_ascii_lowercase();
    let phrases = phrases
        .as_bytes()
        .split(|byte| *byte == b'|')
        .filter(|phrase| phrase.last() == Some(&last));
    let left = phrases.filter_map(|phrase| {
        phrase
            .rsplit(|byte| *byte == b' ')
            .try_fold(text, |text, word| {
                let text = text.trim_end_matches(is_gap);
                let (rest, typed) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
                let is_word = word[0].is_ascii_alphabetic()
                    && !word.starts_with(b"n'")
                    && !word.starts_with("n’".as_bytes());
                (typed.as_bytes().eq_ignore_ascii_case(word)
                    && !(is_word && rest.ends_with(char::is_alphabetic)))
                .then_some(rest)
            })
    });
    left.min_by_key(|rest| rest.len())
}

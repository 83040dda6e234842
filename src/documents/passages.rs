//! Finds the passage that an entry's `at` names, and words an `at` for a place.

use std::ops::Range;

use proofpress_core::date::{Date, Mention};
use proofpress_core::locale::Locale;
use proofpress_core::quantity::{self, Quantity};

use super::visible::{BETWEEN_CELLS, plain};

/// Stands for the claim's figure.
pub const FIGURE: &str = "{}";
/// Stands for another claim's.
const OTHER: &str = "{*}";
/// The longest text that either stands for.
const FIGURE_BYTES: usize = 120;
/// The most words that are put round a figure.
const WORDS: usize = 60;

pub struct Passages<'a> {
    text: &'a str,
    /// The same with no line ends, since a passage may run over them.
    unbroken: String,
    locale: &'a Locale,
    /// Quantities and dates, in order.
    pub figures: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Back,
    On,
}

impl<'a> Passages<'a> {
    pub fn of(text: &'a str, locale: &'a Locale) -> Self {
        let dates = Mention::find(text).into_iter().map(|(range, _)| range);
        let quantities = quantity::find(text, locale).into_iter().map(|it| it.range);
        let mut figures: Vec<_> = dates.chain(quantities).collect();
        figures.sort_by_key(|figure| (figure.start, std::cmp::Reverse(figure.end)));
        figures.dedup_by(|later, earlier| later.start < earlier.end);
        Self {
            text,
            unbroken: text.replace('\n', " "),
            locale,
            figures,
        }
    }

    /// Each place that `at` may mean: its figure, or all of it if it has no `{}`. `was` is what stood there once.
    pub fn find(&self, at: &str, was: Option<&str>) -> Vec<Range<usize>> {
        let at = spaced(at);
        let figure = at
            .split_once(FIGURE)
            .map(|(before, _)| before.matches(OTHER).count());
        let at = at.replace(OTHER, FIGURE);
        let words: Vec<&str> = at.split(FIGURE).collect();
        // The longest words are the rarest, so the search starts from them.
        let Some(anchor) = (0..words.len())
            .filter(|&at| !words[at].is_empty())
            .max_by_key(|&at| words[at].len())
        else {
            return Vec::new();
        };
        let passage = |start: usize| {
            let mut whole = start..start + words[anchor].len();
            let mut gaps = Vec::new();
            for words in words[..anchor].iter().rev() {
                let gap = self.gap(whole.start, Way::Back, words)?;
                whole.start = gap.start - words.len();
                gaps.insert(0, gap);
            }
            for words in &words[anchor + 1..] {
                let gap = self.gap(whole.end, Way::On, words)?;
                whole.end = gap.end + words.len();
                gaps.push(gap);
            }
            let is_whole = self.is_edge(whole.start) && self.is_edge(whole.end);
            is_whole.then(|| figure.map_or(whole, |at| gaps[at].clone()))
        };
        let starts = self
            .unbroken
            .match_indices(words[anchor])
            .map(|(start, _)| start);
        // Words such as " | " may overlap themselves, but never by so much that a match is missed.
        let mut found: Vec<_> = starts.filter_map(passage).collect();
        let was = was.map(spaced);
        let is_figure = |place: &Range<usize>| self.is_figure(&self.text[place.clone()]);
        if was.as_ref().is_some_and(|was| self.is_figure(was))
            || found.iter().any(is_figure) && was.is_none()
        {
            found.retain(is_figure);
        }
        let is_as_it_was = |place: &Range<usize>| Some(&self.text[place.clone()]) == was.as_deref();
        if found.iter().any(is_as_it_was) {
            found.retain(is_as_it_was);
        }
        found
    }

    /// The fewest words that name `place` and no other. `others` are the other figures that may change, in order.
    pub fn name(
        &self,
        place: &Range<usize>,
        others: &[Range<usize>],
        was: Option<&str>,
    ) -> Option<String> {
        let step = |from: usize, way: Way| {
            let edge = self.word_edge(from, way);
            let other = others.get(others.partition_point(|other| other.end <= edge));
            match (other.filter(|other| other.start < edge), way) {
                (Some(other), Way::On) => other.end,
                (Some(other), Way::Back) => other.start,
                (None, _) => edge,
            }
        };
        let line_start = self.text[..place.start].rfind('\n').map_or(0, |at| at + 1);
        let line = line_start
            ..self.text[place.end..]
                .find('\n')
                .map_or(self.text.len(), |at| place.end + at);
        // A row's label names its cells, where a neighbour would name them only until the rows are sorted.
        let is_cell = self.text[line.start..place.start].contains(BETWEEN_CELLS);
        let mut passage = if is_cell {
            line.start..place.end
        } else {
            place.clone()
        };
        (0..WORDS).find_map(|added| {
            let limit = if passage.start <= line.start && passage.end >= line.end {
                0..self.text.len()
            } else {
                line.clone()
            };
            if added > 0 || !is_cell {
                passage = step(passage.start, Way::Back).max(limit.start)
                    ..step(passage.end, Way::On).min(limit.end);
            }
            let words = |range: Range<usize>| self.without(range, others);
            let at = spaced(
                &[
                    &words(passage.start..place.start),
                    FIGURE,
                    &words(place.end..passage.end),
                ]
                .concat(),
            );
            // What stood there may tell two names apart, but a figure must be found when it is retyped.
            let was = was.filter(|was| !self.is_figure(was));
            (self.find(&at, was) == [place.clone()]).then_some(at)
        })
    }

    fn without(&self, range: Range<usize>, others: &[Range<usize>]) -> String {
        let (mut words, mut done) = (String::new(), range.start);
        let others = &others[others.partition_point(|other| other.start < range.start)..];
        for other in others.iter().take_while(|other| other.end <= range.end) {
            words.extend([&self.text[done..other.start], OTHER]);
            done = other.end;
        }
        words + &self.text[done..range.end]
    }

    /// The shortest text beside `from` that has `words` beyond it. With no words, a figure or else a word.
    fn gap(&self, from: usize, way: Way, words: &str) -> Option<Range<usize>> {
        let to = |edge: usize| edge.min(from)..edge.max(from);
        let is_within = |gap: &Range<usize>| {
            let text = &self.text[gap.clone()];
            !text.is_empty() && text.trim() == text && !text.contains(['\n', '|'])
        };
        if words.is_empty() {
            let inside = if way == Way::On {
                from
            } else {
                from.checked_sub(1)?
            };
            let figure = self
                .figures
                .get(self.figures.partition_point(|figure| figure.end <= inside));
            let edge = match (figure.filter(|figure| figure.start <= inside), way) {
                (Some(figure), Way::On) => figure.end,
                (Some(figure), Way::Back) => figure.start,
                (None, _) => self.word_edge(from, way),
            };
            return Some(to(edge)).filter(is_within);
        }
        let edges = (1..=FIGURE_BYTES).filter_map(|length| match way {
            Way::On => Some(from + length),
            Way::Back => from.checked_sub(length),
        });
        let has_words = |&edge: &usize| match way {
            Way::On => self
                .unbroken
                .get(edge..)
                .is_some_and(|rest| rest.starts_with(words)),
            Way::Back => self
                .unbroken
                .get(..edge)
                .is_some_and(|rest| rest.ends_with(words)),
        };
        let edge = edges
            .filter(has_words)
            .find(|&edge| !self.splits_digits(edge))?;
        Some(to(edge)).filter(|gap| is_within(gap) && !self.splits_digits(from))
    }

    /// The far side of the next word or number.
    fn word_edge(&self, from: usize, way: Way) -> usize {
        let is_past = |range: Range<usize>| {
            self.text
                .get(range)
                .is_some_and(|text| text.contains(char::is_alphanumeric))
        };
        match way {
            Way::On => (from..self.text.len())
                .find(|&at| is_past(from..at) && self.is_edge(at))
                .unwrap_or(self.text.len()),
            Way::Back => (0..from)
                .rfind(|&at| is_past(at..from) && self.is_edge(at))
                .unwrap_or(0),
        }
    }

    fn is_edge(&self, at: usize) -> bool {
        let (before, after) = self.text.split_at(at);
        let in_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        !in_word && !self.splits_digits(at)
    }

    fn splits_digits(&self, at: usize) -> bool {
        let (before, after) = self.text.split_at(at);
        let marks = ['.', ','];
        before
            .strip_suffix(marks)
            .unwrap_or(before)
            .ends_with(char::is_numeric)
            && after
                .strip_prefix(marks)
                .unwrap_or(after)
                .starts_with(char::is_numeric)
    }

    pub fn is_figure(&self, text: &str) -> bool {
        Quantity::parse(text, self.locale).is_some() || Date::read(text).is_some()
    }
}

/// Words as the visible text has them.
pub fn spaced(words: &str) -> String {
    let words: String = words.chars().map(plain).collect();
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

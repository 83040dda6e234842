//! Divides a sentence so that each figure, or each list of figures, has a clause of its own.

use std::ops::Range;

use super::context::{Context, EARLIER, LATER, LEADING, OWN, Place, SHARED, TRAILING};
use super::words::{Word, is_in, words};

const BREAKS: &str = ", ; : ( ) — while whereas but although though followed";
/// These open a clause that says what a figure is compared with.
const BASES: &str = "than compared versus vs unlike";
/// These part two figures that nothing else parts, the first kind for choice.
const JOINTS: [&str; 2] = ["and or to from ±", "with at on for in"];
/// A clause after one of these shares nothing with the one before.
const TURNS: &str = "; while whereas but";
/// Figures with only these between them form a list.
const LISTING: &str = ", . - – and or to vs versus compared with against";

/// A sentence in clauses.
pub struct Sentence {
    words: Vec<Word>,
    /// Each figure's words, and whether it is a percentage.
    figures: Vec<(Range<usize>, bool)>,
    clauses: Vec<Range<usize>>,
}

impl Sentence {
    /// `figures` are ranges of the text, in order, each with whether it is a percentage.
    pub fn new(text: &str, figures: &[(Range<usize>, bool)]) -> Self {
        let words = words(text);
        let at = |offset: usize| words.partition_point(|word| word.range.end <= offset);
        let figures = figures
            .iter()
            .map(|(range, percent)| (at(range.start)..at(range.end), *percent));
        let mut sentence = Self {
            figures: figures.collect(),
            words,
            clauses: Vec::new(),
        };
        let mut starts = sentence.clause_starts();
        starts.extend([0, sentence.words.len()]);
        starts.sort_unstable();
        starts.dedup();
        sentence.clauses = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
        sentence
    }

    fn is(&self, at: usize, list: &str) -> bool {
        self.words
            .get(at)
            .is_some_and(|word| is_in(list, &word.text))
    }

    fn clause_starts(&self) -> Vec<usize> {
        // A figure in brackets belongs to the words before them.
        let opens_figure = |at: usize| {
            self.is(at, "(")
                && self
                    .figures
                    .iter()
                    .any(|(it, _)| (at + 1..at + 4).contains(&it.start))
        };
        // "More than 40" compares nothing.
        let hedges = |at: usize| {
            self.is(at, "than")
                && self
                    .words
                    .get(at + 1)
                    .is_some_and(|next| next.is_numeral() || next.text == "$")
        };
        let breaks = |&at: &usize| {
            (self.is(at, BREAKS) || self.opens_base(at)) && !opens_figure(at) && !hedges(at)
        };
        let mut starts: Vec<usize> = (0..self.words.len()).filter(breaks).collect();
        for next in 1..self.figures.len() {
            let gap = self.figures[next - 1].0.end..self.figures[next].0.start;
            if self.follows_on(next) {
                starts.retain(|at| !gap.contains(at));
            } else if !starts.iter().any(|at| gap.contains(at)) {
                // The "to" of "15 to 24" is part of a name.
                let in_range = |at: usize| {
                    !self.is_figure(at + 1)
                        && self.words.get(at + 1).is_some_and(Word::is_numeral)
                        && self.is(at, "to")
                };
                let joint = |joints| {
                    gap.clone()
                        .rfind(|&at| self.is(at, joints) && !in_range(at))
                };
                let is_aside = self.is(gap.end.saturating_sub(1), "(")
                    || self.is(gap.end.saturating_sub(1), "of");
                starts.extend(joint(JOINTS[0]).or(joint(JOINTS[1]).filter(|_| !is_aside)));
            }
        }
        starts
    }

    /// "Than Ash", and in "5 points above Ash".
    fn opens_base(&self, at: usize) -> bool {
        let is_apart =
            self.is(at.wrapping_sub(1), ",") || self.is_figure(at + 1) || self.is(at + 1, "to");
        let closes = (self.is(at, "as") && self.is(at.wrapping_sub(2), "as"))
            || (self.is(at, "that those") && self.is(at.wrapping_sub(1), "times twice"));
        // "As many as 40" compares nothing.
        (closes && !self.is_figure(at + 1) && !self.is(at - 1, "well"))
            || self.is(at, BASES)
            || (self.is(at, "against relative") && is_apart)
            || (self.is(at, "above below behind ahead")
                && (at.saturating_sub(2)..at).any(|at| self.is_figure(at)))
    }

    fn is_figure(&self, at: usize) -> bool {
        self.figures.iter().any(|(range, _)| range.contains(&at))
    }

    /// Whether a figure continues a list, as the second does in "45% and 30%" and in "5 days to 7 days".
    fn follows_on(&self, figure: usize) -> bool {
        let Some([(first, percent), (second, alike)]) = figure
            .checked_sub(1)
            .and_then(|at| self.figures.get(at..=figure))
        else {
            return false;
        };
        let repeated = |at: usize| {
            at == first.end
                && self
                    .words
                    .get(second.end)
                    .is_some_and(|unit| unit.text == self.words[at].text)
        };
        percent == alike && (first.end..second.start).all(|at| self.is(at, LISTING) || repeated(at))
    }

    pub fn context(&self, figure: usize) -> Context {
        let own = &self.figures[figure].0;
        let first = (0..=figure).rfind(|&at| !self.follows_on(at)).unwrap_or(0);
        let end = (figure + 1..).find(|&at| !self.follows_on(at)).unwrap_or(0);
        let mut context = Context {
            listed: (figure - first, end - first),
            ..Context::default()
        };
        for clause in &self.clauses {
            let looks_back = clause
                .clone()
                .any(|at| self.is(at, "from") && self.is_figure(at + 1))
                && clause.start > own.start;
            let base =
                (self.opens_base(clause.start) || looks_back) && !clause.contains(&own.start);
            let weight = self.weight(clause, own, base);
            let place = |at: usize| Place {
                weight,
                offset: if at < own.start {
                    at as isize - own.start as isize
                } else {
                    (at + 1).saturating_sub(own.end) as isize
                },
                base,
            };
            let plain: Vec<usize> = clause.clone().filter(|&at| !self.is_figure(at)).collect();
            let words: Vec<Word> = plain.iter().map(|&at| self.words[at].clone()).collect();
            context.note(&words, |at| place(plain[at]));
            context.words.extend(
                plain
                    .iter()
                    .map(|&at| (self.words[at].text.clone(), place(at))),
            );
        }
        context
    }

    fn weight(&self, clause: &Range<usize>, own: &Range<usize>, base: bool) -> f32 {
        let has_figure =
            |range: Range<usize>| self.figures.iter().any(|(it, _)| range.contains(&it.start));
        let Some(home) = self.clauses.iter().find(|it| it.contains(&own.start)) else {
            return LATER;
        };
        let before = clause.start < home.start;
        let between = if before {
            clause.end..home.start
        } else {
            home.end..clause.start
        };
        let turns = (between.start..=between.end).any(|at| self.is(at, TURNS));
        let apart = turns || has_figure(between);
        // "45% of men and 30% of women smoked": the first figure's clause is unfinished.
        let runs_on = self.is(own.end, "of")
            && home.end - own.end <= 4
            && self.is(clause.start, "and")
            && !turns;
        match (before, has_figure(clause.clone())) {
            _ if clause == home => OWN,
            (true, true) => EARLIER,
            (false, true) if runs_on => EARLIER,
            (false, true) => LATER,
            (false, false) if turns => LATER,
            (false, false) if apart => EARLIER,
            _ if apart || base => SHARED,
            (true, false) => LEADING,
            (false, false) => TRAILING,
        }
    }
}

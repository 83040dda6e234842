//! Chooses the rows that a sentence speaks of, by their labels, and writes the query that finds them.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::rc::Rc;

use proofpress_core::value::child_name;

use super::context::{BINDING, Context, NEAR, OWN};
use super::grid::Grid;
use super::names::{MARGIN, Match, TOTAL};
use super::words::NEGATIONS;

/// A label of which less is said may have been named by chance.
pub const FAIR_FIT: f32 = 0.34;

#[derive(Clone)]
pub struct Selection<'g> {
    pub grid: &'g Grid<'g>,
    pub tests: Vec<Test>,
    pub rows: Rc<[u32]>,
    /// The words name another label as well as one of these.
    pub tied: bool,
}

/// One label of one facet.
#[derive(Clone)]
pub struct Test {
    pub facet: usize,
    pub label: u32,
    /// The words that chose it. There are none for a total or a latest date that goes without saying.
    pub named: Option<Match>,
}

impl<'g> Selection<'g> {
    fn new(grid: &'g Grid<'g>, tests: Vec<Test>) -> Self {
        let rows_of = |test: &Test| &grid.facets[test.facet].labels[test.label as usize].rows;
        let passes = |row: &u32| {
            tests
                .iter()
                .all(|it| grid.facets[it.facet].codes[*row as usize] == it.label)
        };
        let rows = match tests.iter().map(rows_of).min_by_key(|rows| rows.len()) {
            Some(fewest) => fewest.iter().copied().filter(passes).collect(),
            None => grid.rows.clone(),
        };
        Self {
            grid,
            tests,
            rows,
            tied: false,
        }
    }

    pub fn all(grid: &'g Grid<'g>) -> Self {
        Self::new(grid, Vec::new())
    }

    /// Narrows the rows by one facet at a time, the best named first. A label counts if `fit` of it is said.
    /// The words that name one are taken from `context`.
    pub fn choose(&self, context: &mut Context, fit: f32) -> Option<Self> {
        let (grid, mut chosen) = (self.grid, self.clone());
        let mut open: Vec<usize> = (0..grid.facets.len())
            .filter(|&at| self.tests.iter().all(|it| it.facet != at))
            .collect();
        loop {
            let choices = open
                .iter()
                .filter_map(|&facet| Some((facet, chosen.label(facet, context, fit)?)));
            let merit = |(facet, (found, tied)): &(usize, (Match, bool))| {
                let finer = grid.facets[*facet].labels.len().min(100) as f32 * 1e-4;
                found.rank() + finer - f32::from(*tied)
            };
            let Some((facet, (found, tied))) = choices.max_by(|a, b| merit(a).total_cmp(&merit(b)))
            else {
                break;
            };
            open.retain(|&other| other != facet);
            if found.is_whole() {
                context.terms.retain(|key, _| !found.has(key));
            }
            let test = Test {
                facet,
                label: found.name,
                named: (!found.has("")).then_some(found),
            };
            chosen = Self {
                tied: tied || chosen.tied,
                ..chosen.with(test)
            };
        }
        chosen = open
            .iter()
            .find_map(|&facet| chosen.answered(facet, context))
            .unwrap_or(chosen);
        // "Oak's jam", where no row has both.
        let is_named = |it: &Match| {
            it.is_whole()
                && it.weight >= NEAR
                && it.terms.iter().any(|(key, ..)| !grid.describes(key))
        };
        let absent = |&facet: &usize| {
            grid.facets[facet]
                .matches(context)
                .iter()
                .any(|it| is_named(it) && !chosen.has(facet, it.name))
        };
        (!open.iter().any(absent)).then_some(chosen)
    }

    /// Of a yes and a no under a heading such as "Smokes", the one that the figure's clause means.
    fn answered(&self, at: usize, context: &Context) -> Option<Self> {
        let facet = &self.grid.facets[at];
        let answer = |row: &u32| facet.labels[facet.codes[*row as usize] as usize].answer;
        let is_question = self.rows.len() == 2
            && self.named().count() > 0
            && self.rows.iter().all(|row| answer(row).is_some())
            && facet.labels.len() > 2;
        let row = self
            .rows
            .iter()
            .filter(|_| is_question)
            .find(|row| answer(row) == Some(!context.mentions(NEGATIONS, OWN)))?;
        self.beside(at, facet.codes[*row as usize])
    }

    /// The label among these rows that the words lead to, and whether another is as likely.
    fn label(&self, at: usize, context: &Context, fit: f32) -> Option<(Match, bool)> {
        let facet = &self.grid.facets[at];
        let mut found = facet.matches(context);
        // A word of the title describes every row.
        let is_telling = |it: &Match| {
            it.is_whole()
                || it
                    .terms
                    .iter()
                    .any(|(key, ..)| !self.grid.title.terms.contains_key(key))
        };
        found.retain(|it| it.fit >= fit && is_telling(it) && self.has(at, it.name));
        if found
            .iter()
            .any(|it| !it.is_base() && it.weight >= BINDING && it.fit >= FAIR_FIT)
        {
            found.retain(|it| !it.is_base());
        }
        found.truncate(64);
        if let Some(&total) = facet.names.general.iter().find(|&&it| self.has(at, it)) {
            found.push(Match::implied(
                total,
                if context.is_total { TOTAL } else { 0.05 },
            ));
        }
        let best = found
            .iter()
            .reduce(|best, next| if next.lead(best) > 0.0 { next } else { best })?;
        let mut level: Vec<&Match> = found.iter().filter(|it| best.lead(it) < MARGIN).collect();
        let label = |it: &Match| &facet.labels[it.name as usize];
        if level.iter().all(|it| it.name == best.name) {
            return Some((best.clone(), false));
        }
        if level
            .iter()
            .all(|it| facet.names.general.contains(&it.name))
        {
            return level
                .into_iter()
                .min_by_key(|it| it.name)
                .map(|it| (it.clone(), false));
        }
        level.retain(|it| it.fit > 0.6 && !it.has(""));
        level.sort_by_key(|it| it.distance());
        if let [near, far, ..] = level[..]
            && near.distance() <= 4
            && far.distance() > near.distance() + 1
            && !near.is_joined_to(far, context)
        {
            return Some((
                Match {
                    fit: near.fit.min(0.7),
                    ..near.clone()
                },
                false,
            ));
        }
        // Of two names the first is the subject, and of two dates the later.
        level.sort_by_key(|it| (std::cmp::Reverse(label(it).time), it.terms[0].2.offset));
        level.get(1).map(|_| (level[0].clone(), true))
    }

    fn has(&self, facet: usize, label: u32) -> bool {
        let rows = &self.grid.facets[facet].labels[label as usize].rows[..];
        let (few, many) = if rows.len() < self.rows.len() {
            (rows, &*self.rows)
        } else {
            (&*self.rows, rows)
        };
        few.iter().any(|row| many.binary_search(row).is_ok())
    }

    /// The same with this test in place of any on its facet.
    pub fn with(&self, test: Test) -> Self {
        let others = self
            .tests
            .iter()
            .filter(|it| it.facet != test.facet)
            .cloned();
        Self::new(self.grid, others.chain([test.clone()]).collect())
    }

    pub fn keeping(&self, keep: impl Fn(&Test) -> bool) -> Self {
        Self::new(
            self.grid,
            self.tests.iter().filter(|it| keep(it)).cloned().collect(),
        )
    }

    /// The same rows under another label. Where none has it, the label may be that of one row under another heading.
    pub fn beside(&self, facet: usize, label: u32) -> Option<Self> {
        let other = self.with(Test {
            facet,
            label,
            named: None,
        });
        if !other.rows.is_empty() {
            return Some(other);
        }
        Some(other.keeping(|it| it.facet == facet)).filter(|it| it.rows.len() == 1)
    }

    /// The rows of the latest date, if the words give none and there are several.
    pub fn latest(&self) -> Option<Self> {
        let open = |(at, _): &(usize, _)| self.tests.iter().all(|it| it.facet != *at);
        let (at, facet) = self
            .grid
            .facets
            .iter()
            .enumerate()
            .filter(open)
            .find(|(_, it)| it.is_dated())?;
        let labels = self.rows.iter().map(|&row| facet.codes[row as usize]);
        let latest = labels.max_by_key(|&label| facet.labels[label as usize].time)?;
        self.beside(at, latest)
            .filter(|it| it.rows.len() < self.rows.len())
    }

    /// The same rows at the latest date that is earlier, or that is later.
    pub fn at_date(&self, order: Ordering) -> Option<Self> {
        self.tests.iter().find_map(|test| {
            let labels = &self.grid.facets[test.facet].labels;
            let now = labels[test.label as usize].time?;
            let others = (0..)
                .zip(labels)
                .filter(|(_, it)| it.time.is_some_and(|time| time.cmp(&now) == order));
            self.beside(test.facet, others.max_by_key(|(_, it)| it.time)?.0)
        })
    }

    pub fn time(&self) -> Option<i64> {
        let time = |it: &Test| self.grid.facets[it.facet].labels[it.label as usize].time;
        self.tests.iter().filter_map(time).max()
    }

    pub fn labels(&self) -> BTreeSet<(usize, u32)> {
        self.tests.iter().map(|it| (it.facet, it.label)).collect()
    }

    pub fn named(&self) -> impl Iterator<Item = &Match> {
        self.tests.iter().filter_map(|it| it.named.as_ref())
    }

    /// Whether every label but a date was said in full in the figure's sentence, or at all at the head of its row in a table.
    pub fn is_certain(&self, in_table: bool) -> bool {
        let is_mentioned = |it: &Test| {
            it.named.as_ref().is_some_and(|it| {
                (it.fit > 0.8 && it.weight >= BINDING) || (in_table && it.weight == OWN)
            })
        };
        !self.tied
            && self
                .tests
                .iter()
                .all(|it| is_mentioned(it) || self.grid.facets[it.facet].is_dated())
    }

    /// The formula for the one row, or for the list of several.
    pub fn formula(&self) -> String {
        let (grid, single) = (self.grid, self.rows.len() == 1);
        let mut needed = self.clone();
        for test in self.tests.iter().rev().filter(|it| {
            grid.facets[it.facet].labels.len() == 1
                || !it.named.as_ref().is_some_and(Match::is_whole)
        }) {
            let fewer = needed.keeping(|it| it.facet != test.facet);
            if fewer.rows.len() == self.rows.len() && !fewer.tests.is_empty() {
                needed = fewer;
            }
        }
        needed.tests.sort_by_key(|it| it.facet);
        let label = |test: &Test| &grid.facets[test.facet].labels[test.label as usize];
        if let Some(key) = needed.tests.iter().find(|it| grid.facets[it.facet].is_key) {
            return child_name(&grid.formula, &label(key).text);
        }
        let test = |it: &Test| {
            format!(
                "{} == {}",
                grid.facets[it.facet].formula,
                label(it).literal()
            )
        };
        let tests: Vec<String> = needed.tests.iter().map(test).collect();
        let only = if single && !grid.is_record {
            ".only()"
        } else {
            ""
        };
        // A blank cannot be compared with a label.
        let has_blanks = |test: &&Test| {
            !label(test).text.is_empty()
                && grid.facets[test.facet]
                    .labels
                    .iter()
                    .any(|it| it.text.is_empty())
        };
        let known = needed
            .tests
            .iter()
            .filter(has_blanks)
            .map(|it| format!(".known({})", grid.facets[it.facet].formula));
        match tests.join(" and ") {
            none if none.is_empty() => format!("{}{only}", grid.formula),
            tests => format!(
                "{}{}.where({tests}){only}",
                grid.formula,
                known.collect::<String>()
            ),
        }
    }
}

//! Rows whose labels say that they sum up others. The less a label says, the more its place or its figures must.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use proofpress_core::table::Label;
use rayon::prelude::*;

use super::series::{Figures, Labels, Series};
use super::{Found, Mark, Whole};
use crate::columns::names_any_of;

/// What a total may be over the sum of its parts, when some are rounded hard or withheld.
const ROUGHLY: RangeInclusive<f64> = 0.995..=1.25;
/// In a column of such a name, "World" is no name of a newspaper's desk.
const PLACES: &str = "country countries entity geo area region location economy nation";

/// More blanks than this are cells that were not filled in.
const MOST_BLANKS: usize = 10_000;

/// The rows of one label.
struct Suspect<'a> {
    code: usize,
    text: &'a str,
    label: Label,
    rows: Vec<usize>,
}

struct Judge<'a> {
    series: &'a Series<'a>,
    labels: &'a Labels<'a>,
    suspects: &'a [Suspect<'a>],
    /// The rows of all the suspects, with their places among those.
    rows: BTreeMap<usize, usize>,
    /// The figures of each label, and for each of their columns the greatest row and the sum of the labels that are not suspect.
    added: Series<'a>,
    others: Vec<(f64, f64)>,
    /// The most rows that one of those has.
    most_rows: usize,
}

pub fn mark(found: &mut Found) {
    for (at, labels) in found.labels.iter().enumerate() {
        let suspects = suspects(labels, found.series.len);
        if suspects.is_empty() {
            continue;
        }
        let judge = Judge::new(&found.series, labels, &suspects);
        for suspect in &suspects {
            let Some((evidence, is_labelled)) = judge.evidence(suspect) else {
                continue;
            };
            let of_all = matches!(
                suspect.label,
                Label::Total { of_all: true } | Label::Likely { of_all: true } | Label::World
            );
            if of_all || (suspect.label != Label::Bloc && judge.towers(suspect)) {
                // "All of the north" may equal only the rows beside it.
                let is_sure = judge.equals_rows_beside(suspect).is_none()
                    || judge.equals_the_others(suspect).is_some();
                found.wholes.push(Whole {
                    labels: Some(at),
                    member: suspect.code,
                    is_sure,
                });
            }
            let level = match of_all {
                true => format!("{at} {};", suspect.text),
                false => format!("{at} {:?};", suspect.label),
            };
            for &row in &suspect.rows {
                let mark = found.marks.entry(row).or_insert_with(|| Mark {
                    level: String::new(),
                    evidence: evidence.clone(),
                    is_labelled,
                });
                mark.level += &level;
            }
        }
    }
}

fn suspects<'a>(labels: &Labels<'a>, rows: usize) -> Vec<Suspect<'a>> {
    let suspect = |(code, text): (usize, &&'a str)| {
        let blank = (text.is_empty()
            && (labels.leads || labels.counts[code] > 1)
            && labels.counts[code] <= MOST_BLANKS)
            .then_some(Label::Possible);
        let (label, rows) = (Label::of(text).or(blank)?, Vec::new());
        (labels.counts[code] > 0).then_some(Suspect {
            code,
            text,
            label,
            rows,
        })
    };
    let mut found: Vec<Suspect> = labels
        .texts
        .par_iter()
        .enumerate()
        .filter_map(suspect)
        .collect();
    for row in (0..rows).take(if found.is_empty() { 0 } else { rows }) {
        if let Ok(at) = found.binary_search_by_key(&labels.code(row), |it| it.code) {
            found[at].rows.push(row);
        }
    }
    // A label that every row has, such as the name of an indicator, sets none apart.
    found.retain(|it| it.rows.len() < rows);
    found
}

impl<'a> Judge<'a> {
    fn new(series: &'a Series<'a>, labels: &'a Labels<'a>, suspects: &'a [Suspect<'a>]) -> Self {
        let is_plain = |code: &usize| {
            labels.counts[*code] > 0 && suspects.binary_search_by_key(code, |it| it.code).is_err()
        };
        let plain: Vec<usize> = (0..labels.counts.len()).filter(is_plain).collect();
        let added = series.by(labels);
        let is_other = |row: &usize| {
            let suspect = suspects.binary_search_by_key(&labels.code(*row), |it| it.code);
            suspect.map_or(true, |at| {
                suspects[at].text.is_empty() && suspects[at].rows.len() * 4 > series.len
            })
        };
        let others = |column: &Figures| {
            let by_row = &series.columns[column.place];
            let greatest = (0..series.len)
                .filter(is_other)
                .map(|row| by_row.get(row))
                .fold(0.0, f64::max);
            (greatest, plain.iter().map(|code| column.get(*code)).sum())
        };
        Self {
            series,
            labels,
            suspects,
            rows: (suspects.iter().enumerate())
                .flat_map(|(at, it)| it.rows.iter().map(move |row| (*row, at)))
                .collect(),
            others: added.columns.iter().map(others).collect(),
            added,
            most_rows: plain
                .iter()
                .map(|code| labels.counts[*code])
                .max()
                .unwrap_or(0),
        }
    }

    /// What bears its label out, to follow "it", and whether that is enough to set it aside unseen.
    fn evidence(&self, suspect: &Suspect) -> Option<(String, bool)> {
        let (text, count) = (suspect.text, suspect.rows.len());
        let is_capital = !text
            .trim_start_matches(|c: char| !c.is_alphabetic())
            .starts_with(char::is_lowercase);
        let at_end = count == 1 && self.is_at_end(suspect.rows[0], is_capital);
        // As in a table with a row for each sex in each year.
        let is_balanced = count > 1 && count == self.most_rows;
        let is_greatest = |times| self.is_greatest(suspect, times);
        let leads = self.labels.leads && self.most_rows > 0;
        let by_label = match suspect.label {
            Label::Part => {
                return Some((
                    format!("is labelled \"{text}\", as a part of another row is"),
                    true,
                ));
            }
            Label::Total { .. } => {
                (leads && is_capital) || at_end || is_balanced || is_greatest(1.0)
            }
            Label::Likely { .. } => {
                (leads && at_end)
                    || is_balanced
                    || (count == 1 && leads && is_greatest(if is_capital { 0.8 } else { 1.0 }))
            }
            Label::World | Label::Bloc => {
                is_greatest(1.0)
                    || self
                        .labels
                        .column
                        .is_some_and(|it| names_any_of(&it.name, PLACES))
            }
            Label::Possible => !text.is_empty() && leads && at_end && is_greatest(1.5),
            Label::Mean => {
                (leads && at_end)
                    || (is_capital && suspect.rows.iter().all(|row| self.follows_total(*row)))
            }
        };
        let may_add_up = suspect.label != Label::Mean && (at_end || !text.is_empty());
        let beside = || {
            self.equals_rows_beside(suspect)
                .filter(|_| suspect.label != Label::Mean)
        };
        let how = (beside()
            .map(|name| format!(", and equals the sum of the rows beside it in `{name}`")))
        .or_else(|| {
            Some(format!(
                ", and is about the sum of the others in `{}`",
                self.equals_the_others(suspect).filter(|_| may_add_up)?
            ))
        })
        .or(by_label.then(String::new))?;
        // One firm among many may be called Total.
        let is_sure = suspect.label != (Label::Total { of_all: true })
            || !how.is_empty()
            || count > 1
            || at_end
            || is_greatest(1.0);
        let evidence = match text {
            "" => format!("has no label{how}"),
            _ => format!("is labelled \"{text}\"{how}"),
        };
        Some((evidence, is_sure))
    }

    /// Whether it is first or last, or only other such rows stand between it and an end.
    fn is_at_end(&self, row: usize, is_capital: bool) -> bool {
        let last = self.series.len - 1;
        let all_suspect = |rows: RangeInclusive<usize>| {
            rows.end() - rows.start() < 8
                && rows.into_iter().all(|row| {
                    self.rows
                        .get(&row)
                        .is_some_and(|at| self.suspects[*at].rows.len() == 1)
                })
        };
        row == 0 || row == last || (is_capital && (all_suspect(0..=row) || all_suspect(row..=last)))
    }

    fn follows_total(&self, row: usize) -> bool {
        let label = |row| self.rows.get(&row).map(|at| self.suspects[*at].label);
        let above = (0..row)
            .rev()
            .take(8)
            .map(label)
            .find(|label| *label != Some(Label::Mean));
        matches!(above, Some(Some(Label::Total { .. })))
    }

    /// Whether in most columns it is so many times as great as any plain row.
    fn is_greatest(&self, suspect: &Suspect, times: f64) -> bool {
        let columns = self
            .added
            .columns
            .iter()
            .zip(&self.others)
            .filter(|(column, _)| column.values[suspect.code] != 0);
        let is_greater = |(column, (most, _)): &(&Figures, &(f64, f64))| {
            self.greatest(suspect, column) > times * most
        };
        let greater = columns.clone().filter(is_greater).count();
        self.most_rows > 0 && greater > 0 && greater * 2 >= columns.count()
    }

    /// Whether in some column it is twice as great as any other row, as "United States total" is.
    fn towers(&self, suspect: &Suspect) -> bool {
        let in_column = |(column, (most, _)): (&Figures, &(f64, f64))| {
            let half = self.greatest(suspect, column) / 2.0;
            let mut others = self.suspects.iter().filter(|it| it.code != suspect.code);
            half > *most && others.all(|it| half > self.greatest(it, column))
        };
        self.added.columns.iter().zip(&self.others).any(in_column)
    }

    fn greatest(&self, suspect: &Suspect, column: &Figures) -> f64 {
        let by_row = &self.series.columns[column.place];
        suspect
            .rows
            .iter()
            .map(|row| by_row.get(*row))
            .fold(0.0, f64::max)
    }

    /// A column in which most of its rows equal the plain rows above or below them.
    fn equals_rows_beside(&self, suspect: &Suspect) -> Option<&'a str> {
        let equals = |column: &Figures, &row: &usize| {
            let start = self
                .rows
                .range(..row)
                .next_back()
                .map_or(0, |(above, _)| above + 1);
            let end = self
                .rows
                .range(row + 1..)
                .next()
                .map_or(self.series.len, |(below, _)| *below);
            let odds = |sum: (f64, usize)| column.odds(column.get(row), sum).filter(|_| sum.1 > 1);
            // The parts may stop short of the next such row, if the figures are exact enough to tell.
            let some_of = |rows: &mut dyn Iterator<Item = usize>| {
                let mut sums = rows.scan((0.0, 0), |sum, row| {
                    *sum = (sum.0 + column.get(row), sum.1 + 1);
                    Some(*sum)
                });
                sums.any(|sum| odds(sum) > Some(100.0 * sum.1 as f64))
            };
            [start..row, row + 1..end]
                .into_iter()
                .any(|rows| odds(column.sum(rows)).is_some())
                || some_of(&mut (start..row).rev())
                || some_of(&mut (row + 1..end))
        };
        let mostly = |column: &&Figures| {
            suspect
                .rows
                .iter()
                .filter(|row| equals(column, row))
                .count()
                * 2
                > suspect.rows.len()
        };
        self.series
            .columns
            .iter()
            .find(mostly)
            .map(|column| column.name)
    }

    fn equals_the_others(&self, suspect: &Suspect) -> Option<&'a str> {
        let is_about = |(column, (most, sum)): &(&Figures, &(f64, f64))| {
            let total = column.get(suspect.code);
            ROUGHLY.contains(&(total / sum)) && self.greatest(suspect, column) > *most && sum > most
        };
        self.added
            .columns
            .iter()
            .zip(&self.others)
            .find(is_about)
            .map(|(column, _)| column.name)
    }
}

//! Totals that only their figures give away. The greatest member must be one; small or round figures are no evidence.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::series::{Figures, Series};

/// The odds against chance that are asked for each column tried: figures that agree to four digits.
pub const ODDS: f64 = 1_000.0;
/// Fewer will do for a first or last member that equals all the others, or for a subtotal once a total is known.
const FEWER_ODDS: f64 = 100.0;
/// How many times a table may hold everything: as a total, as regions, as states and as towns.
const MOST_LEVELS: usize = 4;

pub struct Sums {
    pub greatest: usize,
    /// Whether that is the total of all, and not only of a run of members.
    pub is_whole: bool,
    /// The members that sum up others: 1 for a sum of plain members, 2 for a sum of those, and so on.
    pub levels: BTreeMap<usize, usize>,
    pub evidence: String,
}

/// A column with no negative figure.
struct Column<'a> {
    figures: &'a Figures<'a>,
    greatest: usize,
    total: f64,
    /// The sum and the count of the other members.
    others: (f64, usize),
    /// The greatest three of those.
    next: [f64; 3],
}

pub fn find(series: &Series) -> Option<Sums> {
    let mut columns: Vec<Column> = series.columns.par_iter().filter_map(Column::of).collect();
    // A column that repeats another is no further evidence.
    columns.sort_by(|a, b| {
        a.greatest
            .cmp(&b.greatest)
            .then(a.total.total_cmp(&b.total))
    });
    columns.dedup_by(|a, b| (a.total, a.others) == (b.total, b.others));
    let tried = columns.len() as f64;
    columns
        .chunk_by(|a, b| a.greatest == b.greatest)
        .find_map(|columns| {
            let (of_all, of_run) = (of_all(columns, series.len, tried), of_run(columns, tried));
            let several = several_times(columns);
            let is_whole = of_all.is_some() || several.is_some();
            let (shown, how) = (of_run
                .map(|shown| (shown, "equals the sum of the rows beside it")))
            .or(of_all.map(|shown| (shown, "equals the sum of the others")))
            .or(several.map(|shown| {
                (
                    shown,
                    "is a half, a third or a quarter of all the rows together",
                )
            }))?;
            let greatest = columns[0].greatest;
            let nested = [false, true].map(|upwards| nest(&shown, series.len, upwards));
            let nested = nested
                .into_iter()
                .max_by_key(|levels| (levels.contains_key(&greatest), levels.len()));
            let mut levels = nested.unwrap_or_default();
            levels.entry(greatest).or_insert(MOST_LEVELS);
            Some(Sums {
                greatest,
                is_whole,
                levels,
                evidence: format!("{how} in `{}`", shown[0].name),
            })
        })
}

impl<'a> Column<'a> {
    fn of(figures: &'a Figures<'a>) -> Option<Self> {
        let (mut top, mut greatest, mut signs) = ([0; 4], 0, 0);
        for (member, &value) in figures.values.iter().enumerate() {
            signs |= value;
            if value > top[3] {
                greatest = if value > top[0] { member } else { greatest };
                top[3] = value;
                top.sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        let (sum, count) = figures.sum(0..figures.values.len());
        let [total, next @ ..] = top.map(|it| it as f64);
        // Where each is twice the one before, each is the sum of all before.
        let doubles = next
            .iter()
            .zip([2.0, 4.0, 8.0])
            .all(|(it, times)| (it * times / total - 1.0).abs() < 0.02);
        (signs >= 0 && count > 2 && !doubles).then_some(Self {
            figures,
            greatest,
            total,
            others: (sum - total, count.saturating_sub(1)),
            next,
        })
    }

    /// Each run beside the greatest that adds up to it, or to a few times it, with the odds against chance.
    fn runs(&self, members: impl Iterator<Item = usize>) -> Vec<(usize, f64)> {
        let (mut sum, mut parts, mut found) = (0.0, 0, Vec::new());
        for member in members.filter(|it| self.figures.values[*it] != 0) {
            (sum, parts) = (sum + self.figures.get(member), parts + 1);
            let times = (sum / self.total).round().max(1.0);
            if times >= MOST_LEVELS as f64 {
                break;
            }
            // A long run of small parts comes close to any figure.
            let odds = self
                .figures
                .odds(self.total * times, (sum, parts))
                .map(|odds| 2.0 * odds / (parts as f64 * times.powi(2)));
            found.extend(
                odds.filter(|odds| *odds > 1.0 && parts as f64 >= 2.0 * times)
                    .map(|odds| (member, odds)),
            );
        }
        found
    }
}

/// The columns that agree, if their odds together are enough.
fn enough<'a>(
    agreeing: Vec<(&'a Figures<'a>, f64)>,
    wanted: f64,
    tried: f64,
) -> Option<Vec<&'a Figures<'a>>> {
    let odds: f64 = agreeing.iter().map(|(_, odds)| odds.max(1.0)).product();
    (odds >= wanted * tried / agreeing.len() as f64)
        .then(|| agreeing.into_iter().map(|(figures, _)| figures).collect())
}

/// The greatest equals all the others together.
fn of_all<'a>(columns: &[Column<'a>], len: usize, tried: f64) -> Option<Vec<&'a Figures<'a>>> {
    let agreeing = columns
        .iter()
        .filter_map(|it| Some((it.figures, it.figures.odds(it.total, it.others)?)));
    let at_end = [0, len - 1].contains(&columns[0].greatest) && columns[0].others.1 > 2;
    enough(
        agreeing.collect(),
        if at_end { FEWER_ODDS } else { ODDS },
        tried,
    )
}

/// The greatest equals a run of the members beside it.
fn of_run<'a>(columns: &[Column<'a>], tried: f64) -> Option<Vec<&'a Figures<'a>>> {
    let mut by_end = BTreeMap::<usize, Vec<_>>::new();
    for column in columns {
        let (before, after) = (
            (0..column.greatest).rev(),
            column.greatest + 1..column.figures.values.len(),
        );
        for (end, odds) in column.runs(before).into_iter().chain(column.runs(after)) {
            by_end.entry(end).or_default().push((column.figures, odds));
        }
    }
    by_end
        .into_values()
        .find_map(|agreeing| enough(agreeing, ODDS, tried))
}

/// Two columns or more each add up to twice, three or four times the greatest.
fn several_times<'a>(columns: &[Column<'a>]) -> Option<Vec<&'a Figures<'a>>> {
    (1..MOST_LEVELS).find_map(|times| {
        let agrees = |it: &&Column| {
            // Among a few members a total is exact, and chance is not.
            let allowed = if it.others.1 < 12 * times {
                0.002
            } else {
                0.02
            };
            it.total / it.figures.step >= ODDS
                && it.next[0] < 0.95 * it.total
                && (it.others.0 / it.total - times as f64).abs() <= allowed
        };
        let agreeing: Vec<_> = columns.iter().filter(agrees).map(|it| it.figures).collect();
        (agreeing.len() >= 2 && agreeing.len() * 2 >= columns.len()).then_some(agreeing)
    })
}

/// The members that equal the last few before them, with a subtotal standing for its parts.
fn nest(columns: &[&Figures], len: usize, upwards: bool) -> BTreeMap<usize, usize> {
    // What no subtotal covers yet: the level of each, and in each column the sum up to each.
    let (mut open, mut sums) = (Vec::<usize>::new(), vec![vec![0.0]; columns.len()]);
    let mut levels = BTreeMap::new();
    for member in (0..len)
        .map(|at| if upwards { len - 1 - at } else { at })
        .filter(|it| columns[0].values[*it] != 0)
    {
        let wanted = sums[0][open.len()] - columns[0].get(member);
        let after = sums[0].partition_point(|sum| *sum < wanted);
        let adds_up = |first: &usize| {
            let parts = open.len() - first;
            let each = columns
                .iter()
                .zip(&sums)
                .filter(|(column, _)| column.values[member] != 0);
            let odds = each.map(|(column, sums)| {
                column.odds(column.get(member), (sums[open.len()] - sums[*first], parts))
            });
            let odds = odds.product::<Option<f64>>().unwrap_or(0.0) / parts as f64;
            odds >= if parts == 1 { ODDS * 10.0 } else { FEWER_ODDS }
        };
        let first = [after, after.saturating_sub(1)]
            .into_iter()
            .filter(|first| *first < open.len())
            .find(adds_up);
        let level = first
            .and_then(|first| open.drain(first..).max())
            .map_or(0, |level| level + 1);
        levels.extend((level > 0).then_some((member, level)));
        for (column, sums) in columns.iter().zip(&mut sums) {
            sums.truncate(open.len() + 1);
            sums.push(sums[open.len()] + column.get(member));
        }
        open.push(level);
    }
    levels
}

/// The runs of members, one after another, that each add up to about `total`.
pub fn layers(column: &Figures, total: f64) -> Vec<(Range<usize>, usize)> {
    let (mut found, mut start, mut sum, mut parts) = (Vec::new(), 0, 0.0, 0);
    let mut members = (0..column.values.len())
        .filter(|it| column.values[*it] != 0)
        .peekable();
    while let Some(member) = members.next() {
        (sum, parts) = (sum + column.get(member), parts + 1);
        let gap = (sum - total).abs();
        if members
            .peek()
            .is_none_or(|next| (sum + column.get(*next) - total).abs() > gap)
        {
            if gap > total / 100.0 {
                break;
            }
            found.push((start..member + 1, parts));
            (start, sum, parts) = (member + 1, 0.0, 0);
        }
    }
    found
}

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

/// Only among so few members is weaker evidence looked for.
const MOST_MEMBERS: usize = 10_000;

pub struct Sums {
    pub greatest: usize,
    /// Whether that is the total of all, and not only of a run of members.
    pub is_whole: bool,
    /// The members that sum up others: 1 for a sum of plain members, 2 for a sum of those, and so on.
    pub levels: BTreeMap<usize, usize>,
    pub evidence: String,
}

struct Subtotal {
    member: usize,
    level: usize,
    /// The furthest member that it covers.
    start: usize,
    parts: usize,
    /// Against its being chance.
    odds: f64,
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
    let tried = series.columns.len() as f64;
    columns
        .chunk_by(|a, b| a.greatest == b.greatest)
        .find_map(|columns| {
            let (of_all, of_run) = (
                of_all(columns, series.len, tried),
                of_run(columns, series.len, tried),
            );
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
            let levels = |upwards| {
                let with = |odds: f64| nest(&shown, &mut in_order(series.len, upwards), &|_| odds);
                let (found, _) = Some(with(1.0))
                    .filter(|(_, left_over)| *left_over == 0)
                    .unwrap_or_else(|| with(FEWER_ODDS));
                found
                    .iter()
                    .map(|it| (it.member, it.level))
                    .collect::<BTreeMap<_, _>>()
            };
            let rank =
                |levels: &BTreeMap<usize, usize>| (levels.contains_key(&greatest), levels.len());
            let mut levels = std::cmp::max_by_key(levels(false), levels(true), rank);
            levels.entry(greatest).or_insert(MOST_LEVELS);
            Some(Sums {
                greatest,
                is_whole,
                levels,
                evidence: format!("{how} in `{}`", shown[0].name),
            })
        })
}

/// A total of all but one member at an end, which is greater still: a state above its counties may stand under the nation.
pub fn under_a_greater(series: &Series) -> Option<Sums> {
    let is_greatest = |member: &usize| {
        series
            .columns
            .iter()
            .any(|it| it.values.iter().max() == Some(&it.values[*member]))
    };
    let mut ends = [0, series.len - 1]
        .into_iter()
        .filter(|_| series.len <= MOST_MEMBERS);
    let greatest = ends.find(is_greatest)?;
    let found = find(&series.without([greatest].into_iter()));
    let mut found = found.filter(|it| it.is_whole && it.greatest.abs_diff(greatest) == 1)?;
    found.levels.insert(greatest, MOST_LEVELS + 1);
    found.evidence = format!("{}, or stands beside a row that does", found.evidence);
    Some(found)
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
        // Scores on a scale share their greatest value, and add up to it all the time.
        (signs >= 0 && count > 2 && !doubles && next[0] < total).then_some(Self {
            figures,
            greatest,
            total,
            others: (sum - total, count.saturating_sub(1)),
            next,
        })
    }

    /// The greatest as the last of the members on one side of it, if it sums up some of them.
    fn as_subtotal(&self, side: &mut dyn Iterator<Item = usize>) -> Option<Subtotal> {
        const MOST_PARTS: usize = 50_000;
        let mut room = 2.0 * MOST_LEVELS as f64 * self.total;
        let near = side.take(MOST_PARTS).take_while(|member| {
            room -= self.figures.get(*member);
            room > 0.0
        });
        let members: Vec<usize> = [self.greatest].into_iter().chain(near).collect();
        let wanted = |member| {
            if member == self.greatest {
                1.0
            } else {
                FEWER_ODDS
            }
        };
        let last = nest(&[self.figures], &mut members.into_iter().rev(), &wanted)
            .0
            .pop();
        last.filter(|it| it.member == self.greatest && it.parts > 1)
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
fn of_run<'a>(columns: &[Column<'a>], len: usize, tried: f64) -> Option<Vec<&'a Figures<'a>>> {
    let mut by_start = BTreeMap::<usize, Vec<_>>::new();
    for column in columns {
        let sides: [&mut dyn Iterator<Item = usize>; 2] = [
            &mut (0..column.greatest).rev(),
            &mut (column.greatest + 1..len),
        ];
        for found in sides
            .into_iter()
            .filter_map(|side| column.as_subtotal(side))
        {
            let odds =
                (2.0 * found.odds).max(tiling(column.figures, len, found.start > column.greatest));
            by_start
                .entry(found.start)
                .or_default()
                .push((column.figures, odds));
        }
    }
    by_start
        .into_values()
        .find_map(|agreeing| enough(agreeing, ODDS, tried))
}

/// The odds against chance, if every member is a subtotal or the part of one. Small figures then count together.
fn tiling(column: &Figures, len: usize, upwards: bool) -> f64 {
    if len > MOST_MEMBERS {
        return 0.0;
    }
    let (found, left_over) = nest(&[column], &mut in_order(len, upwards), &|_| 1.0);
    // A pattern that repeats, as 1, 2, 3 does, is evidence only once.
    let different: BTreeMap<i64, f64> = found
        .iter()
        .map(|it| (column.values[it.member], it.odds))
        .collect();
    if left_over == 0 {
        different.values().product()
    } else {
        0.0
    }
}

fn in_order(len: usize, upwards: bool) -> impl Iterator<Item = usize> {
    (0..len).map(move |at| if upwards { len - 1 - at } else { at })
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

/// The members that equal the last few before them with the odds that are `wanted`, and how many others none of them covers.
/// A subtotal stands for its parts.
fn nest(
    columns: &[&Figures],
    members: &mut dyn Iterator<Item = usize>,
    wanted: &dyn Fn(usize) -> f64,
) -> (Vec<Subtotal>, usize) {
    // What no subtotal covers yet: the level and the first member of each, and in each column the sum up to each.
    let (mut open, mut sums) = (Vec::<(usize, usize)>::new(), vec![vec![0.0]; columns.len()]);
    let mut found = Vec::new();
    for member in members.filter(|it| columns[0].values[*it] != 0) {
        let rest = sums[0][open.len()] - columns[0].get(member);
        let after = sums[0].partition_point(|sum| *sum < rest);
        let adds_up = |first: usize| {
            let parts = open.len().checked_sub(first).filter(|parts| *parts > 0)?;
            let each = columns
                .iter()
                .zip(&sums)
                .filter(|(column, _)| column.values[member] != 0);
            let odds = each.map(|(column, sums)| {
                column.odds(column.get(member), (sums[open.len()] - sums[first], parts))
            });
            // A long run of small parts comes close to any figure, and two neighbours are often equal.
            let odds = odds.product::<Option<f64>>()? / parts as f64;
            (odds
                >= if parts == 1 {
                    10.0 * ODDS
                } else {
                    wanted(member)
                })
            .then_some((first, parts, odds))
        };
        let (mut level, mut start) = (0, member);
        if let Some((first, parts, odds)) =
            adds_up(after).or_else(|| adds_up(after.checked_sub(1)?))
        {
            start = open[first].1;
            level = 1 + open
                .drain(first..)
                .map(|(level, _)| level)
                .max()
                .unwrap_or(0);
            found.push(Subtotal {
                member,
                level,
                start,
                parts,
                odds,
            });
        }
        for (column, sums) in columns.iter().zip(&mut sums) {
            sums.truncate(open.len() + 1);
            sums.push(sums[open.len()] + column.get(member));
        }
        open.push((level, start));
    }
    (found, open.iter().filter(|(level, _)| *level == 0).count())
}

/// The runs of members, one after another, that each add up to `total`, but for the share of it that is `allowed`.
pub fn layers(column: &Figures, total: f64, allowed: f64) -> Vec<(Range<usize>, usize)> {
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
            if gap > total * allowed {
                break;
            }
            found.push((start..member + 1, parts));
            (start, sum, parts) = (member + 1, 0.0, 0);
        }
    }
    found
}

//! Rows that add up to well over their total, so that some of them must sum up others too.

use std::collections::BTreeMap;

use proofpress_core::table::{Doubt, Share, Spoils, Table, WELL_OVER};

use super::series::{Figures, Series};
use super::{Found, Whole, sums};

/// Marks all but the longest of the runs that each add up to a total, as regions and then states do.
pub fn mark_other_levels(found: &mut Found) {
    for (at, whole) in found.wholes.clone().into_iter().enumerate() {
        let Some(Excess { total, parts, .. }) = Excess::of(found, whole, &[]) else {
            continue;
        };
        if total / parts.step < sums::ODDS {
            continue;
        }
        // Two regions may be of about one size, and a nation may have a little that its states have not.
        let allowed = if whole.is_sure { 0.01 } else { 0.0001 };
        let mut layers = sums::layers(&parts, total, allowed);
        layers.sort_by_key(|(_, count)| *count);
        layers.pop();
        found.wholes[at].is_sure |= !layers.is_empty();
        let mut levels = BTreeMap::new();
        for (level, (members, _)) in layers.into_iter().enumerate() {
            levels.extend(
                members
                    .filter(|it| parts.values[*it] != 0)
                    .map(|it| (it, 100 + level)),
            );
        }
        let evidence = format!(
            "is one of several rows that together equal the total in `{}`, as the rest do again",
            parts.name
        );
        found.mark_members(whole.labels, &levels, &evidence);
    }
}

/// For the rows that are neither marked nor `chosen`.
pub fn doubt(found: &Found, table: &Table, chosen: &[usize]) -> Option<Doubt> {
    let excess = |whole: &Whole| Some((*whole, Excess::of(found, *whole, chosen)?));
    let (
        whole,
        Excess {
            total,
            parts,
            first_row,
        },
    ) = found
        .wholes
        .iter()
        .filter(|it| it.is_sure)
        .find_map(excess)?;
    let labels = whole.labels.map(|at| &found.labels[at]);
    let share = |row: usize| {
        let member = labels.map_or(row, |labels| labels.code(row));
        // A total may be given for fewer years than its parts are.
        let longer = labels.map_or(1.0, |it| {
            (it.counts[member] as f64 / it.counts[whole.member] as f64).max(1.0)
        });
        Share {
            member,
            share: parts.get(member) / total / longer,
        }
    };
    let shares: Vec<Share> = (0..table.len()).map(share).collect();
    let message = format!(
        "the rows add up to {:.1} times the total on line {} in `{}`, so some of them may sum up others",
        parts.sum(0..parts.values.len()).0 / total,
        table.line(first_row),
        parts.name
    );
    let greatest = (0..table.len()).max_by(|a, b| shares[*a].share.total_cmp(&shares[*b].share))?;
    let shares = (0..table.len())
        .map(|row| table.line(row))
        .zip(shares)
        .collect();
    Some(Doubt::new(Spoils::Excess(shares), [table.line(greatest)], message)
        .hint("list every such row under `summary_rows` for this verifier, by label or line, or give a test such as \"row.level < 2\"")
        .hint("if the rows do overlap and are meant, set `summary_rows = \"keep\"` and leave the total out with `where`"))
}

struct Excess<'a> {
    total: f64,
    /// The members that may be its parts. Others are 0.
    parts: Figures<'a>,
    first_row: usize,
}

impl<'a> Excess<'a> {
    /// In a column that shows it, if most do in which the total is greater than any part.
    fn of(found: &Found<'a>, whole: Whole, chosen: &[usize]) -> Option<Self> {
        let labels = whole.labels.map(|at| &found.labels[at]);
        let is_own = |row: &usize| labels.map_or(*row, |labels| labels.code(*row)) == whole.member;
        // A row that is a total in two ways would count twice in this one.
        let own = found.marks.iter().filter(|(row, _)| is_own(row));
        let (&first_row, plainest) = own.min_by_key(|(_, mark)| mark.level.len())?;
        let other =
            |(row, mark): &(&usize, &super::Mark)| !is_own(row) || mark.level != plainest.level;
        let gone = found.marks.iter().filter(other).map(|(row, _)| *row);
        let rest = found
            .series
            .without(gone.chain(chosen.iter().copied().filter(|row| !is_own(row))));
        let Series { columns, len } =
            labels.map_or_else(|| rest.without([].into_iter()), |labels| rest.by(labels));
        let with_total = columns.into_iter().filter_map(|column| {
            let (total, mut values) = (column.get(whole.member), column.values.to_vec());
            values[whole.member] = 0;
            let is_greatest = values.iter().all(|it| (0.0..total).contains(&(*it as f64)));
            let mut parts = found.series.columns[column.place].emptied();
            parts.values = values.into();
            is_greatest.then_some(Self {
                total,
                parts,
                first_row,
            })
        });
        let (over, within): (Vec<_>, Vec<_>) =
            with_total.partition(|it| it.parts.sum(0..len).0 > WELL_OVER * it.total);
        let is_shown = over.len() > within.len();
        over.into_iter()
            .max_by_key(|it| it.parts.sum(0..len).1)
            .filter(|_| is_shown)
    }
}

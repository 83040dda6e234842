//! Rows that sum up others, and would spoil a sum or a count. Their labels, their layout or their figures give them away.

mod excess;
mod labelled;
mod layout;
mod periods;
mod series;
mod settle;
mod sums;

use std::collections::BTreeMap;

use proofpress_core::table::Table;

use crate::grid::Look;
use series::{Labels, Series};

pub struct Found<'a> {
    series: Series<'a>,
    labels: Vec<Labels<'a>>,
    /// By row.
    marks: BTreeMap<usize, Mark>,
    /// Those that seem to be the total of everything.
    wholes: Vec<Whole>,
}

#[derive(Clone)]
struct Mark {
    /// Rows of one level may be taken together, as regions may.
    level: String,
    /// What gives it away, to follow "it".
    evidence: String,
    /// Whether `summary_rows = "skip"` sets it aside.
    is_labelled: bool,
}

/// A row, or the rows of one label.
#[derive(Clone, Copy, PartialEq)]
struct Whole {
    /// A place in [`Found::labels`].
    labels: Option<usize>,
    /// The row, or the label's code.
    member: usize,
    /// If not, it may be the total of only the rows beside it.
    is_sure: bool,
}

pub fn find<'a>(table: &'a Table, looks: &[Look]) -> Found<'a> {
    let headings = layout::headings(table, looks);
    let mut found = Found {
        series: Series::of(table),
        labels: Labels::of(table, &headings),
        marks: BTreeMap::new(),
        wholes: Vec::new(),
    };
    if table.len() < 2 {
        return found;
    }
    labelled::mark(&mut found);
    periods::mark(&mut found, table);
    layout::mark(&mut found, table, looks, &headings);
    // What is marked already would hide a total that is not.
    let rest = found.series.without(found.marks.keys().copied());
    let by_rows = sums::find(&rest)
        .or_else(|| sums::under_a_greater(&rest))
        .map(|sums| (None, sums));
    let by_labels = || {
        let repeated = found
            .labels
            .iter()
            .enumerate()
            .filter(|(_, it)| it.repeat());
        let mut each = repeated.map(|(at, labels)| (at, labels, sums::find(&rest.by(labels))));
        each.find_map(|(at, labels, sums)| {
            Some((
                Some(at),
                sums.filter(|it| labels.has_fewer_rows(it.greatest))?,
            ))
        })
    };
    for (labels, sums) in by_labels().into_iter().chain(by_rows) {
        let (member, is_sure) = (sums.greatest, sums.is_whole);
        found.wholes.push(Whole {
            labels,
            member,
            is_sure,
        });
        found.mark_members(labels, &sums.levels, &sums.evidence);
    }
    // Each takes a pass over the table, and a table has few totals of everything.
    found.wholes.sort_by_key(|whole| !whole.is_sure);
    found.wholes.truncate(4);
    excess::mark_other_levels(&mut found);
    found
}

impl Found<'_> {
    /// Marks rows, or the rows of labels, that their figures give away.
    fn mark_members(
        &mut self,
        labels: Option<usize>,
        levels: &BTreeMap<usize, usize>,
        evidence: &str,
    ) {
        let mark = |level: &usize| Mark {
            level: format!("{labels:?} {level}"),
            evidence: evidence.into(),
            is_labelled: false,
        };
        let marks: Vec<(usize, Mark)> = match labels.map(|at| &self.labels[at]) {
            Some(labels) => (0..self.series.len)
                .filter_map(|row| Some((row, mark(levels.get(&labels.code(row))?))))
                .collect(),
            None => levels
                .iter()
                .map(|(row, level)| (*row, mark(level)))
                .collect(),
        };
        for (row, mark) in marks {
            self.marks.entry(row).or_insert(mark);
        }
    }
}

//! Rows that the layout sets apart: headings, rows over indented ones, and rows in bold.

use std::ops::Range;

use proofpress_core::table::{Cell, Cells, Table};

use super::series::{Figures, holds_numbers};
use super::{Found, Mark};
use crate::grid::Look;

/// The level of a row that has no figures.
pub const HEADING: &str = "heading";

fn look_of(table: &Table, looks: &[Look], row: usize) -> Look {
    let at = looks.binary_search_by_key(&table.line(row), |look| look.line);
    at.map_or_else(|_| Look::default(), |at| looks[at])
}

/// Rows that have a label and nothing else, and that something sets apart from a row whose figures are missing.
pub fn headings(table: &Table, looks: &[Look]) -> Vec<usize> {
    let is_blank = |cell: &Cell| *cell == Cell::Missing("");
    let figures = table
        .columns
        .iter()
        .skip(1)
        .find(|column| holds_numbers(column));
    let Some(figures) = figures.filter(|it| it.numbers().is_none_or(|it| it.missing() > 0)) else {
        return Vec::new();
    };
    let label = |row: usize| {
        let mut filled = table
            .columns
            .iter()
            .map(|column| column.cell(row))
            .filter(|cell| !is_blank(cell));
        match (filled.next()?, filled.next()) {
            (Cell::Text(text) | Cell::Doubtful(text), None) => Some(text),
            _ => None,
        }
    };
    let lone: Vec<(usize, &str)> = (0..table.len().saturating_sub(1))
        .filter(|row| figures.is_missing(*row))
        .filter_map(|row| Some((row, label(row)?)))
        .collect();
    let first_label = |row: usize| table.cell(row + 1, 0);
    let is_apart = |&(row, text): &(usize, &str)| {
        let (own, next) = (look_of(table, looks, row), look_of(table, looks, row + 1));
        let after_gap = row > 0 && table.line(row) > table.line(row - 1) + 1;
        own.bold
            || next.depth > own.depth
            || after_gap
            || text.ends_with(':')
            || (row == 0 && lone.len() > 1 && first_label(lone[1].0) == first_label(0))
    };
    // Where most are set apart, or the same rows follow each, so are the others.
    let apart: Vec<usize> = lone
        .iter()
        .filter(|it| is_apart(it))
        .map(|(row, _)| *row)
        .collect();
    match apart.len() * 2 >= lone.len()
        || (apart.first() == Some(&0) && lone.iter().all(|it| first_label(it.0) == first_label(0)))
    {
        true => lone.into_iter().map(|(row, _)| row).collect(),
        false => apart,
    }
}

pub fn mark(found: &mut Found, table: &Table, looks: &[Look], headings: &[usize]) {
    let labelled: Vec<usize> = found.marks.keys().copied().collect();
    let mut mark = |rows: Range<usize>, level: String, evidence: &str| {
        for row in rows {
            found.marks.entry(row).or_insert_with(|| Mark {
                level: level.clone(),
                evidence: evidence.into(),
                is_labelled: false,
            });
        }
    };
    for &row in headings {
        mark(row..row + 1, HEADING.into(), "has a label and no figures");
    }
    // Amounts differ more from row to row than rates do.
    let unevenness = |it: &&Figures| {
        it.values
            .iter()
            .max()
            .map_or(0.0, |most| *most as f64 / it.sum(0..table.len()).0.max(1.0))
    };
    let columns = found
        .series
        .columns
        .iter()
        .filter(|it| !looks.is_empty() && it.sum(0..table.len()).1 * 2 > table.len());
    let Some(figures) = columns.max_by(|a, b| unevenness(a).total_cmp(&unevenness(b))) else {
        return;
    };
    // A merged label has several rows, of which the first has its look.
    let labels = table.columns.iter().find_map(|column| match &column.cells {
        Cells::Coded { typed, .. } => Some(&typed.codes),
        _ => None,
    });
    let mut entries: Vec<(Range<usize>, Look)> = Vec::new();
    for row in (0..table.len()).filter(|row| headings.binary_search(row).is_err()) {
        let look = look_of(table, looks, row);
        match entries.last_mut() {
            Some((rows, _))
                if look.is_merged
                    && rows.end == row
                    && labels.is_some_and(|it| it[row] == it[row - 1]) =>
            {
                rows.end += 1
            }
            _ => entries.push((row..row + 1, look)),
        }
    }
    let size = |(rows, _): &(Range<usize>, Look)| figures.get(rows.start);
    let bold = entries.iter().filter(|(_, look)| look.bold).count();
    // The indented entries on one side of an entry: how many, and the sum of the least indented.
    let indented = |at: usize, step: isize| {
        let side = std::iter::successors(at.checked_add_signed(step), |at| {
            at.checked_add_signed(step)
        });
        let deeper = side.map_while(|other| {
            entries
                .get(other)
                .filter(|(_, it)| it.depth > entries[at].1.depth)
        });
        let least = deeper.clone().map(|(_, it)| it.depth).min();
        let parts: f64 = deeper
            .clone()
            .filter(|(_, it)| Some(it.depth) == least)
            .map(size)
            .sum();
        (deeper.count(), parts)
    };
    // Accounts put a total under its parts.
    let closes = |at: usize| {
        at < entries.len() && (0.99..1.01).contains(&(indented(at, -1).1 / size(&entries[at])))
    };
    for (at, entry @ (rows, look)) in entries.iter().enumerate() {
        let (count, parts) = indented(at, 1);
        let plain = |near: Option<&(Range<usize>, Look)>| {
            near.is_some_and(|it| !it.1.bold && size(it) < size(entry))
        };
        let level = format!("depth {} {}", look.depth, look.bold);
        if closes(at) {
            mark(
                rows.clone(),
                level,
                "equals the sum of the indented rows above it",
            );
        } else if count > 0 && parts > 0.0 && parts < 0.8 * size(entry) {
            // These are only some of it, so it is the row to keep, unless it is a total or they have their own.
            let stays = labelled.binary_search(&rows.start).is_err() && !closes(at + count + 1);
            for (rows, _) in entries[at + 1..][..count].iter().filter(|_| stays) {
                mark(
                    rows.clone(),
                    "part".into(),
                    "is indented under a row that includes it",
                );
            }
        } else if count > 0 && size(entry) != 0.0 {
            mark(rows.clone(), level, "stands over indented rows");
        } else if look.bold
            && (2..=entries.len() / 2).contains(&bold)
            && (plain(entries.get(at + 1)) || plain(entries.get(at.wrapping_sub(1))))
        {
            mark(
                rows.clone(),
                "bold".into(),
                "is in bold, and greater than the plain row beside it",
            );
        }
    }
}

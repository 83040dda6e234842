//! A drawn table as the lock holds it, and the names of its rows.

use std::collections::HashSet;

use super::{Meaning, Printed, Sort, printed};
use crate::stages::load::lock::pages::{Cell, Column, Figure, Table};
use crate::stages::resolve::{Document, passages};
use proofpress_core::date::is_year;
use proofpress_core::expr::Formula;
use proofpress_core::locale::Locale;

pub fn table(document: &Document, table: &passages::Table) -> Table {
    let passages = &document.passages;
    let from = table.drawn.clone().unwrap_or_default();
    let column = |at| Column {
        heading: passages.text(at).into(),
        figures: Vec::new(),
    };
    let mut columns: Vec<Column> = table.rows[0].clone().map(column).collect();
    let mut cell = |(at, passage): (usize, usize)| {
        let (text, figures) = (passages.text(passage), printed(document, passage));
        if let Some(column) = columns
            .get_mut(at)
            .filter(|it| it.figures.len() < figures.len())
        {
            let origin = |printed| column_origin(printed, &from, &column.heading);
            column.figures = figures.iter().map(origin).collect();
        }
        match &figures[..] {
            [only] if only.figure.text == text => Cell::Plain(text.into()),
            [] => Cell::Mixed(vec![text.into()]),
            _ => {
                let texts = figures.into_iter().map(|it| it.figure.text);
                Cell::Mixed([text.into()].into_iter().chain(texts).collect())
            }
        }
    };
    let mut rows: Vec<Vec<Cell>> = (table.rows[1..].iter())
        .map(|row| row.clone().enumerate().map(&mut cell).collect())
        .collect();
    for (cell, column) in rows.iter_mut().flat_map(|row| row.iter_mut().zip(&columns)) {
        if let Cell::Mixed(texts) = cell
            && let [text] = &texts[..]
            && (text.is_empty() || column.figures.is_empty())
        {
            *cell = Cell::Plain(text.clone());
        }
    }
    // A histogram's bins are no figures, so its counts answer for their unit.
    let across = columns
        .first()
        .filter(|it| table.chart && it.figures.is_empty());
    let axes = [passages.axis(table)]
        .into_iter()
        .chain(across.map(|it| &*it.heading));
    let axis = Vec::from_iter(axes.filter(|it| !it.is_empty())).join("; ");
    Table {
        chart: table.chart,
        caption: passages.caption(table).into(),
        under: passages.heading(table.rows[1].start).into(),
        axis,
        points: table.points.clone(),
        from,
        columns,
        rows,
    }
}

/// A cell's claim names its own row, so the column's formula is taken as it was typed.
fn column_origin(printed: &Printed, rows: &str, heading: &str) -> Figure {
    let mut figure = printed.figure.clone();
    if let Some(claim) = printed.claim().filter(|claim| claim.computed.is_some()) {
        let typed = claim.span.text().trim();
        figure.from = Formula::of_name(typed).map_or(typed.into(), |formula| formula.text);
        if figure.from == rows {
            figure.from = proofpress_core::value::child_name("row", heading);
        }
    }
    (figure.text, figure.at) = (String::new(), 0);
    figure
}

impl Table {
    /// The formula of a column's figure, with that of the rows.
    pub(crate) fn formula(&self, figure: &Figure) -> String {
        match self.from.as_str() {
            "" => figure.from.clone(),
            rows => format!("{rows}: {}", figure.from),
        }
    }

    /// The columns that name its rows: as few of those that hold names as tell them apart, or else the first.
    pub(crate) fn naming(&self, locale: &Locale) -> Vec<usize> {
        let mut columns = Vec::new();
        for column in (0..self.columns.len()).filter(|&at| self.holds_names(at, locale)) {
            columns.push(column);
            let mut names = HashSet::new();
            if (0..self.rows.len()).all(|row| names.insert(self.name(row, &columns))) {
                break;
            }
        }
        columns.extend(
            (columns.is_empty() && self.columns.len() > 1 && self.rows.len() > 1).then_some(0),
        );
        columns
    }

    pub(crate) fn name(&self, row: usize, naming: &[usize]) -> String {
        naming
            .iter()
            .map(|&at| self.text(row, at))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// How many figures it has, besides the names of its rows.
    pub(crate) fn count_beside(&self, naming: &[usize], locale: &Locale) -> usize {
        let names = naming.iter().filter(|&&at| self.holds_names(at, locale));
        let in_column =
            |&at: &usize| (0..self.rows.len()).map(move |row| self.figures(row, at).len());
        self.count() - names.flat_map(in_column).sum::<usize>()
    }

    /// Whether most of a column is words, dates or years, or was written by the generator.
    pub(crate) fn holds_names(&self, column: usize, locale: &Locale) -> bool {
        let is_name = |text: &str| {
            let starts = || {
                text.trim_start_matches(['(', '.', '"', '“'])
                    .starts_with(char::is_alphabetic)
            };
            match Meaning::of(text, locale).sort() {
                Sort::Text => starts() || text.contains(['Q', '-', '–', '/']),
                sort => sort == Sort::Date || is_year(text) && column == 0,
            }
        };
        let names = (0..self.rows.len()).filter(|&row| is_name(self.text(row, column)));
        self.columns[column].figures.is_empty() || 2 * names.count() > self.rows.len()
    }
}

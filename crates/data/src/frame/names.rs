//! Joins the rows of a header into a name for each column.

use super::sample::Row;
use crate::grid::{Head, composed};
use crate::options::column_letters;

/// A column that answers only to its letter.
pub fn nameless(place: usize, numbers_are_sure: bool) -> Head {
    Head {
        other_names: vec![column_letters(place)],
        place,
        numbers_are_sure,
        ..Head::default()
    }
}

/// `banner` and `units` are rows beside the header, which may only give a unit.
pub fn give(heads: &mut [Head], header: &[&Row], banner: Option<&Row>, units: Option<&Row>) {
    let rows: Vec<&Row> = banner.into_iter().chain(header.iter().copied()).collect();
    let spread: Vec<Vec<&str>> = (0..rows.len())
        .map(|at| spread(&rows, at, heads.len()))
        .collect();
    for (column, head) in heads.iter_mut().enumerate() {
        let texts = spread.iter().map(|row| row[column]);
        let one_line = |text: &str| {
            composed(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
        };
        let mut parts: Vec<String> = texts
            .clone()
            .skip(usize::from(banner.is_some()))
            .map(one_line)
            .collect();
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        // On a line of their own, "kg" or "thousands" are as good as in brackets.
        let lowest = (units.map(|row| row.cell(column))).or(texts
            .clone()
            .rfind(|text| !text.is_empty())
            .filter(|_| parts.len() > 1));
        let apart = lowest
            .filter(|text| !text.contains('('))
            .map(|text| format!("({text})"));
        head.captions = apart
            .into_iter()
            .chain(texts.rev().map(String::from))
            .collect();
        head.is_named = header.is_empty() || header.iter().any(|row| !row.cell(column).is_empty());
        head.name = parts.join(" ");
        match parts.len() {
            0 if header.is_empty() => head.name = head.other_names.remove(0),
            0 => {}
            1 => head.other_names.clear(),
            // With the name that it has without a last row of units.
            count => head.other_names = [&parts[..], &[parts[..count - 1].join(" ")]].concat(),
        }
        head.other_names.dedup();
    }
}

/// A row's text over each column. A banner reaches as far as it is merged, or else over the names that follow it below.
fn spread<'a>(rows: &[&'a Row], at: usize, width: usize) -> Vec<&'a str> {
    let (row, above, below) = (rows[at], &rows[..at], &rows[at + 1..]);
    let mut texts: Vec<&str> = (0..width).map(|column| row.cell(column)).collect();
    for span in row.spans.iter().filter(|span| span.start < width) {
        texts[span.start..span.end.min(width).max(span.start)].fill(row.cell(span.start));
    }
    let has_name = |rows: &[&Row], column| rows.iter().any(|row| !row.cell(column).is_empty());
    for column in (1..width).filter(|_| row.spans.is_empty()) {
        let follows = has_name(below, column) && (column > 1 || has_name(below, 0));
        if texts[column].is_empty() && follows && !has_name(above, column) {
            texts[column] = texts[column - 1];
        }
    }
    texts
}

//! A table drawn from a list or a map, in which every cell holds claims.

use std::sync::Arc;

use super::citations::Citing;
use super::claims::Claims;
use super::fill::Fills;
use super::spans;
use crate::common::marks;
use crate::stages::parse::columns::{self, Cell, CellHole};
use crate::stages::parse::{Setting, Table};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::{Formula, Listing, ROW};
use proofpress_core::source::Span;
use proofpress_core::value::{Type, child_name};
use proofpress_markup::html;

/// More cells than any page can show.
const MOST_CELLS: usize = 1_000_000;

/// A heading and its cells, as HTML.
struct Column {
    heading: String,
    cells: Vec<String>,
    numeric: bool,
}

pub fn draw(
    claims: &mut Claims,
    citing: &mut Citing,
    fills: &mut Fills,
    table: &Table,
    span: &Span,
) -> Option<String> {
    let rows = claims.listing(&table.rows)?;
    let wanted = claims.problems.take(wanted_columns(table, &rows, span))?;
    let rows = Arc::new(rows.printing(wanted.iter().flat_map(printed)));
    // A column stops at the first cell that fails, since the others would fail alike.
    let column = |wanted: &columns::Column| {
        let mut column = Column {
            heading: fills.html(&wanted.heading),
            cells: Vec::new(),
            numeric: true,
        };
        for at in 0..rows.len() {
            claims.scope.row = Some((rows.clone(), at));
            let (html, numeric) = match &wanted.cell {
                Cell::Formula(formula) => formula_cell(claims, formula)?,
                Cell::Markdown(html, holes) => {
                    fill_cell(claims, citing, fills, holes)?;
                    (fills.html(html), is_numeric(&fills.text(html)))
                }
            };
            column.cells.push(html);
            column.numeric &= numeric;
        }
        Some(column)
    };
    let columns: Vec<_> = wanted.iter().map(column).collect();
    claims.scope.row = None;
    let columns: Vec<Column> = columns.into_iter().collect::<Option<_>>()?;
    let caption = table.caption.as_ref().map_or(String::new(), |caption| {
        format!("<figcaption>{}</figcaption>\n", fills.html(caption))
    });
    Some(format!(
        "<figure class=\"table\">\n{}{caption}</figure>\n",
        markup(&columns)
    ))
}

/// The formulas whose values a column prints.
fn printed(column: &columns::Column) -> Vec<&Formula> {
    match &column.cell {
        Cell::Formula(formula) => vec![formula],
        Cell::Markdown(_, holes) => {
            Vec::from_iter(holes.iter().filter_map(|(_, hole)| match hole {
                CellHole::Value(formula, _) => Some(&**formula),
                _ => None,
            }))
        }
    }
}

/// Its HTML, and whether it is set as a number. A missing value shows as its file has it.
fn formula_cell(claims: &mut Claims, formula: &Formula) -> Option<(String, bool)> {
    let evaluated = claims.evaluate(formula)?;
    let datum = &evaluated.datum;
    if datum.is_missing() {
        let marker = datum
            .text()
            .map(|text| marks::generated(&html::escape(text)));
        return Some((marker.unwrap_or_default(), true));
    }
    let from = claims.scope.spelling(formula);
    let fill = claims.computed(&evaluated, formula, from, Setting::Inline)?;
    Some((fill.html, datum.kind() == Type::Number))
}

/// Fills the holes of a cell of Markdown for the current row. Nothing if one of them fails.
fn fill_cell(
    claims: &mut Claims,
    citing: &mut Citing,
    fills: &mut Fills,
    holes: &[(usize, CellHole)],
) -> Option<()> {
    let earlier = std::mem::take(claims.problems);
    for (at, hole) in holes {
        fills[*at] = match hole {
            CellHole::Value(formula, setting) => {
                claims.value(formula, *setting).unwrap_or_default()
            }
            CellHole::Open(attributes, span) => spans::open(claims, citing, attributes, span),
            CellHole::Close(opener, setting) => spans::close(&fills[*opener], citing, *setting),
        };
    }
    let found = std::mem::replace(claims.problems, earlier);
    let failed = found.has_errors();
    claims.problems.extend(found);
    (!failed).then_some(())
}

fn is_numeric(cell: &str) -> bool {
    marks::strip(cell).starts_with(|c: char| !c.is_alphabetic() && c != '<')
}

/// Those that the block names, or else one for each key of the rows.
fn wanted_columns(
    table: &Table,
    rows: &Listing,
    span: &Span,
) -> Result<Vec<columns::Column>, Diagnostic> {
    let (whole, place) = (&rows.whole.datum, &table.rows.span);
    if rows.is_empty() {
        let found = if whole.is_single() {
            whole.kind().name()
        } else {
            "an empty one"
        };
        let message = format!("a table's rows are a list or a map, and this is {found}");
        return Err(place.error(message));
    }
    let of_key = |key: String| {
        let formula = Formula::parse(&child_name(ROW, &key), place.clone())?;
        Ok(columns::Column {
            heading: marks::generated(&html::escape(&key)),
            cell: Cell::Formula(Box::new(formula)),
        })
    };
    let wanted = match rows.columns() {
        _ if !table.columns.is_empty() => table.columns.clone(),
        Some(keys) => keys
            .into_iter()
            .map(of_key)
            .collect::<Result<_, Diagnostic>>()?,
        None => {
            let error = span.error("these rows have no keys to make columns of");
            return Err(error.hint("add a line such as `column: Count = row`"));
        }
    };
    if wanted.len() * rows.len() > MOST_CELLS {
        let error = place.error(format!(
            "this table has more than the limit of {MOST_CELLS} cells"
        ));
        return Err(
            error.hint("show some rows with `where` or `first`, or sum them up with `group`")
        );
    }
    Ok(wanted)
}

fn markup(columns: &[Column]) -> String {
    let class = |column: &Column| {
        if column.numeric {
            " class=\"number\""
        } else {
            ""
        }
    };
    let head: String = columns
        .iter()
        .map(|column| format!("<th scope=\"col\"{}>{}</th>", class(column), column.heading))
        .collect();
    let row = |at: usize| {
        columns
            .iter()
            .map(|column| format!("<td{}>{}</td>", class(column), column.cells[at]))
            .collect::<String>()
    };
    let body: String = (0..columns.first().map_or(0, |column| column.cells.len()))
        .map(|at| ["<tr>", &row(at), "</tr>\n"].concat())
        .collect();
    format!("<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>\n")
}

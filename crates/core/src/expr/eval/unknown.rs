//! What an author may have meant by a name or a function that does not exist.

use super::datum::Datum;
use super::functions;
use super::run::Run;
use crate::diagnostic::Diagnostic;
use crate::expr::spreadsheet::{self, SHEET};
use crate::expr::syntax::text_of;
use crate::expr::{Expr, NAMED, ROW, filter};
use crate::light::IN_BROWSER;
use crate::table::Table;
use crate::value::child_name;

/// What other languages call them.
#[rustfmt::skip]
const ELSEWHERE: [(&str, &str); 19] = [
    ("count", "len(list)"), ("avg", "mean(list)"), ("average", "mean(list)"), ("filter", "where(rows, test)"),
    ("map", "each(rows, value)"), ("unique", "distinct(list)"), ("std", "sd(list)"), ("stdev", "sd(list)"),
    ("groupby", "group(rows, value)"), ("group_by", "group(rows, value)"), ("head", "first(list, n)"),
    ("dropna", "known(list)"), ("log", "ln(x)` or `log10(x)"), ("corr", "cor(xs, ys)"),
    ("melt", "unpivot(rows, first, last)"), ("pivot_longer", "unpivot(rows, first, last)"),
    ("vlookup", "rows.where(row.name == x).only().column"), ("countif", "len(rows.where(row.n > 5))"),
    ("sumif", "sum(rows.where(row.name == x).n)"),
];

pub(super) fn name(run: &Run, whole: &Expr, root: &str, name: &str) -> Diagnostic {
    let start = whole.range.start;
    let error = (run.span.part(start..start + root.len())).error(message!(
        "unknown name `{name}`: there is no verifier `{root}`"
    ));
    if IN_BROWSER {
        return error;
    }
    if ["null", "None", "NA", "NaN", "NULL", "nil"].contains(&root) {
        return error.hint("to leave missing values out, write `known(rows, row.name)`");
    }
    let innermost = run.scope.last();
    let row = innermost.map(|it| &it.row).or(run.outer_row.as_ref());
    let row_name = innermost.map_or(ROW, |it| it.name.trim_start_matches(NAMED));
    let columns = row.and_then(Datum::entries).unwrap_or_default();
    if let Some((column, _)) = (columns.iter()).find(|(key, _)| key.eq_ignore_ascii_case(root)) {
        return error.hint(message!(
            "for the column, write `{}`",
            child_name(row_name, column)
        ));
    }
    if root == ROW && row_name != ROW {
        return error.hint(message!("this query calls its row `{row_name}`"));
    }
    if root == ROW {
        return error.hint("`row` is each row in turn within a query, as in `d.where(row.n > 0)`, or in a table's column");
    }
    if let Some(column) = column(run, |column| column.eq_ignore_ascii_case(root)) {
        return error.hint(message!("for the column, write `{column}`"));
    }
    let mut known = run.evaluator.names.verifiers();
    known.extend(run.evaluator.definitions.names());
    let error = error.suggest(root, known.into_iter().chain(row.map(|_| row_name)));
    if error.hints.is_empty() {
        error.hint("declare it in content/site.toml, or write \\{{ to print the braces")
    } else if row.is_some() && run.outer_row.is_some() {
        error.hint(message!("for the text, write \"{root}\""))
    } else {
        error
    }
}

pub(super) fn function(run: &Run, whole: &Expr, name: &str) -> Diagnostic {
    let error = Diagnostic::error(message!("unknown function `{name}`"));
    if IN_BROWSER {
        return error;
    }
    if let Some(text) = whole
        .children()
        .first()
        .and_then(text_of)
        .filter(|_| name == SHEET)
    {
        return sheet(run, text);
    }
    // `d.Price (euros)` reads as a call.
    let typed = run.typed(whole);
    if let Some(column) = column(run, |column| {
        column.starts_with(name) && typed.contains(&format!(".{column}"))
    }) {
        return error.hint(message!(
            "a name with spaces or signs goes in brackets: `{column}`"
        ));
    }
    let elsewhere = ELSEWHERE
        .iter()
        .find(|(theirs, _)| theirs.eq_ignore_ascii_case(name));
    let translated = spreadsheet::translated(typed, None)
        .filter(|_| elsewhere.is_none() || typed.starts_with(name));
    match translated.as_deref().or(elsewhere.map(|(_, ours)| *ours)) {
        Some(ours) => error.hint(message!("here it is `{ours}`")),
        None if filter::NAMES.contains(&name) => {
            error.hint(message!("it is a filter: write `x | {name}`"))
        }
        None => error.suggest(
            name,
            [
                functions::all().collect(),
                run.evaluator.definitions.names(),
            ]
            .concat(),
        ),
    }
}

fn sheet(run: &Run, text: &str) -> Diagnostic {
    const MOST: usize = 3;
    let mut error = Diagnostic::error(
        "this is a spreadsheet's formula: here columns go by their names, and there is no `=` in front",
    );
    let tables = tables(run).map(Some).chain([None]);
    for ours in tables
        .filter_map(|table| spreadsheet::translated(text, table))
        .take(MOST)
    {
        let hint = message!("write `{ours}`");
        if !error.hints.contains(&hint) {
            error.hints.push(hint);
        }
    }
    match column(run, |_| true) {
        Some(column) if error.hints.is_empty() => {
            error.hint(message!("a column is written as `{column}`, and `where` chooses some of its rows, as in `sum(rows.where(row.n > 5).n)`"))
        }
        _ => error,
    }
}

fn tables<'r>(run: &Run<'r>) -> impl Iterator<Item = (&'r str, &'r Table)> {
    let names = run.evaluator.names;
    (names.verifiers().into_iter()).filter_map(|name| Some((name, &**names.table_of(name)?)))
}

/// The first column of any table that fits, as it is written.
fn column(run: &Run, fits: impl Fn(&str) -> bool) -> Option<String> {
    tables(run)
        .find_map(|(name, table)| Some(child_name(name, table.column_names().find(|it| fits(it))?)))
}

//! Queries that work something out for each row: `where`, `known`, `each`, and the values that rows are ordered by.

use super::columnwise::Columnwise;
use super::datum::Datum;
use super::list::{List, Store};
use super::run::Run;
use super::work::Outcome;
use super::{lookup, selectors, totals};
use crate::diagnostic::Diagnostic;
use crate::expr::syntax::{NAMED, PerRow};
use crate::expr::{Expr, Node};

pub(super) fn filter(run: &mut Run, of: &[Expr]) -> Outcome {
    let (rows, test) = (run.rows(&of[0])?, PerRow::of(&of[1]));
    if let Some(summaries) = totals::by_label(&rows, test)
        && let Some(rows) = among(run, &of[0], summaries)?
    {
        return passing(run, of, &rows, None).map(Datum::List);
    }
    let found = run.testing(|run| lookup::equal_rows(run, &of[0], &rows, test))?;
    passing(run, of, &rows, found).map(Datum::List)
}

/// `found` are those that pass, if they are known already.
fn passing(run: &mut Run, of: &[Expr], rows: &List, found: Option<List>) -> Outcome<List> {
    let test = PerRow::of(&of[1]);
    for_rows(run, rows, test, |run| {
        let whole = matches!(&of[0].kind, Node::Name(root, _) if run.row(root).is_none());
        let is_found = found.as_ref().is_some_and(|rows| !rows.is_empty());
        selectors::note(run, rows, test, whole, is_found)?;
        if let Some(found) = found {
            return Ok(found);
        }
        run.work.spend_on(rows)?;
        Ok(rows.keep(&Columnwise::new(run, rows, test).truths(test.body)?, true))
    })
}

/// What `source` selects from a table's `summaries`, if it is that whole table with only `where`s after it.
fn among(run: &mut Run, source: &Expr, summaries: List) -> Outcome<Option<List>> {
    match &source.kind {
        Node::Call(name, of) if name == "where" && of.len() == 2 => {
            let rows = among(run, &of[0], summaries)?;
            rows.map(|rows| passing(run, of, &rows, None)).transpose()
        }
        _ => {
            let rows = run.rows(source)?;
            Ok(rows
                .table()
                .filter(|table| table.len() == rows.len())
                .map(|_| summaries))
        }
    }
}

pub(super) fn known(run: &mut Run, of: &[Expr]) -> Outcome {
    let (rows, values) = tested(run, of)?;
    let missing = missing_among(&values)?;
    if !missing.contains(&true) {
        return Ok(Datum::List(rows));
    }
    let (left_out, trace) = (rows.source().keep(&missing, true), &mut run.work.trace);
    match left_out.table() {
        Some(table) => trace.reads.table(table).missing.add(&left_out.selection()),
        None => trace.missing += left_out.len(),
    }
    Ok(Datum::List(rows.keep(&missing, false)))
}

pub(super) fn each(run: &mut Run, of: &[Expr]) -> Outcome {
    let (rows, value) = (run.rows(&of[0])?, PerRow::of(&of[1]));
    run.work.spend_on(&rows)?;
    let values = run.through(&rows, value.name, |run| {
        Columnwise::new(run, &rows, value).values(value.body)
    })?;
    match values.store {
        Store::Items(_) => run.work.refuse_huge(values),
        _ => Ok(Datum::List(values)),
    }
}

/// The rows, and what they are chosen or ordered by: a value of each, or else the items themselves.
pub(super) fn tested(run: &mut Run, of: &[Expr]) -> Outcome<(List, List)> {
    let rows = run.rows(&of[0])?;
    run.work.spend_on(&rows)?;
    let values = match of.get(1).map(PerRow::of) {
        Some(value) => for_rows(run, &rows, value, |run| {
            Columnwise::new(run, &rows, value).values(value.body)
        })?,
        None => rows.clone().refuse_whole_rows()?,
    };
    run.work.test_list(&values);
    Ok((rows, values))
}

/// Does a job that tells the rows apart by `value`.
fn for_rows<T>(
    run: &mut Run,
    rows: &List,
    value: PerRow,
    job: impl FnOnce(&mut Run) -> Outcome<T>,
) -> Outcome<T> {
    run.through(rows, value.name, |run| {
        run.testing(|run| match value.varies(value.body) {
            true => job(run),
            false => {
                let typed = run.looping(|run| run.eval(value.body))?;
                run.placed(Err(same_for_all(rows, value, &typed).into()), value.body)
            }
        })
    })
}

fn same_for_all(rows: &List, value: PerRow, typed: &Datum) -> Diagnostic {
    let known = (rows.iter().next().and_then(|row| row.entries())).unwrap_or_default();
    let column = typed
        .text()
        .filter(|text| known.iter().any(|(key, _)| key == text));
    let name = crate::value::child_name(
        value.name.trim_start_matches(NAMED),
        column.unwrap_or("name"),
    );
    Diagnostic::error("this is the same for every row")
        .hint(message!("use a value of the row, as in `{name}`"))
}

/// Text such as `NA` is missing too, unless blanks or other codes of two capitals beside it leave room for it to mean Namibia.
fn missing_among(values: &List) -> Result<Vec<bool>, Diagnostic> {
    let column = match &values.store {
        Store::Column(table, column) => Some(&table.columns[*column]),
        _ => None,
    };
    if let Some(numbers) = column.and_then(|column| column.numbers()) {
        let missing = |at| numbers.is_missing(values.place(at));
        return Ok((0..values.len()).map(missing).collect());
    }
    let absent = |item: &Datum| match item.items() {
        Some(several) => several.iter().any(Datum::is_missing),
        None => item.is_missing(),
    };
    let marks = values.ask(|item| Ok::<_, Diagnostic>((absent(&item), item.is_marker())))?;
    let doubtful = marks
        .iter()
        .position(|&(missing, marker)| marker && !missing);
    let is_code = |text: &str| text.len() == 2 && text.bytes().all(|it| it.is_ascii_uppercase());
    let may_be_text = |_: &usize| {
        let typed = column.and_then(|column| column.typed());
        typed.is_some_and(|it| {
            it.distinct.iter().any(str::is_empty)
                || (it.distinct.len() > 1 && it.distinct.iter().all(is_code))
        })
    };
    match doubtful.filter(may_be_text).map(|at| values.get(at)) {
        None => Ok(marks
            .iter()
            .map(|(missing, marker)| missing | marker)
            .collect()),
        Some(cell) => {
            let text = cell.brief();
            let error =
                Diagnostic::error(message!("{text} is ambiguous: it may be text, or missing"));
            Err(cell.blamed(error).hint(message!(
                "set `missing = [{text}]` for this verifier, or keep it with `where(rows, row.name != \"\")`"
            )))
        }
    }
}

//! Functions that make new rows: one for each of several columns, or for each two neighbours.

use indexmap::IndexMap;

use super::amount::Amount;
use super::datum::Datum;
use super::dimension::Dimension;
use super::list::List;
use super::map::{Map, VALUE};
use super::origin::Inputs;
use super::work::{Outcome, Work};
use crate::diagnostic::Diagnostic;
use crate::value::Number;

const COLUMN: &str = "column";

pub(super) fn unpivot(work: &mut Work, of: &[Datum]) -> Outcome {
    let rows = work.rows(&of[0])?;
    let Some(first_row) = rows.iter().next() else {
        return Ok(Datum::List(rows));
    };
    let names: Vec<String> = cells_of(work, &first_row)?.into_keys().collect();
    let (first, last) = (place(work, &names, &of[1])?, place(work, &names, &of[2])?);
    if first > last {
        let error = Diagnostic::error(message!(
            "`{}` comes after `{}` in these rows",
            names[first],
            names[last]
        ));
        return Err(error.hint("give the columns in the file's order").into());
    }
    let turned = &names[first..=last];
    if let Some(name) = (names.iter())
        .find(|name| [COLUMN, VALUE].contains(&name.as_str()) && !turned.contains(name))
    {
        let error = Diagnostic::error(message!(
            "these rows already have a `{name}`, which `unpivot` would hide"
        ));
        return Err(error
            .hint("give that column another name in the file")
            .into());
    }
    let size = (rows.len() * turned.len()).saturating_mul(names.len() - turned.len() + 3);
    work.trace.size = work.trace.size.max(rows.len() * names.len());
    work.refuse_beyond(size)?;
    work.spend(size)?;
    let (labels, mut made, mut places) = (labels(turned), Vec::new(), Vec::new());
    for (at, row) in rows.iter().enumerate() {
        let mut others = cells_of(work, &row)?;
        let values: Vec<_> = turned
            .iter()
            .map(|name| others.get(name).cloned())
            .collect();
        others.retain(|name, _| !turned.contains(name));
        for (label, value) in labels.iter().zip(values) {
            let mut cells = others.clone();
            cells.extend([
                (COLUMN.into(), label.clone()),
                (VALUE.into(), value.unwrap_or(Datum::Null)),
            ]);
            made.push(Map::new(cells, None).into());
            places.push(at as u32);
        }
    }
    Ok(Datum::List(List::of(made).made_from(
        &rows.pick(&places),
        Inputs::default(),
        None,
    )))
}

pub(super) fn pairs(work: &mut Work, of: &[Datum]) -> Outcome {
    let list = work.rows(&of[0])?;
    work.spend(list.len())?;
    work.together(&list)?;
    let (mut made, mut inputs, mark) = (Vec::new(), Inputs::default(), work.counted.len());
    for at in 1..list.len() {
        let cells = [("before", at - 1), ("after", at)]
            .map(|(name, at)| (name.to_owned(), work.item(&list, at)));
        made.push(Map::new(cells.into_iter().collect(), None).into());
        inputs.add_item(work.counted.drain(mark..));
    }
    // A selection, so that a column of no pairs is an empty list and not an unknown name.
    let pairs = List::of(made).pick(&Vec::from_iter(0..list.len().saturating_sub(1) as u32));
    Ok(Datum::List(pairs.clone().made_from(&pairs, inputs, None)))
}

fn cells_of(work: &mut Work, row: &Datum) -> Outcome<IndexMap<String, Datum>> {
    // A table's cells stay views, but those of a map are copied, and so have been read.
    if let Datum::Map(map) = row {
        (0..map.len()).for_each(|at| work.trace.reads.entry(map, at));
    }
    let cells = row.entries().ok_or_else(|| row.expected("a row"))?;
    Ok(cells.into_iter().collect())
}

fn place(work: &mut Work, names: &[String], column: &Datum) -> Outcome<usize> {
    work.test_list(&List::of(vec![column.clone()]));
    let name = column.exact();
    let unknown =
        || Diagnostic::error(message!("these rows have no column `{name}`")).suggest(&name, names);
    Ok(names
        .iter()
        .position(|known| *known == name)
        .ok_or_else(unknown)?)
}

/// Columns that are all named by years give years, which can be compared and drawn as such.
fn labels(names: &[String]) -> Vec<Datum> {
    let year = |name: &String| {
        let year = name
            .parse::<u16>()
            .ok()
            .filter(|year| (1_000..10_000).contains(year))?;
        Some(Amount::exact(Number::integer(year), Dimension::of_year()).into())
    };
    let years: Option<Vec<Datum>> = names.iter().map(year).collect();
    years.unwrap_or_else(|| {
        names
            .iter()
            .map(|name| Datum::Text(name.as_str().into()))
            .collect()
    })
}

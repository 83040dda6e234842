//! `values`.

use super::console::{Console, Report};
use super::{Place, sketch};
use crate::stages::load;
use crate::stages::verify::{self, Results, Tables};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::value::{Value, child_name};

/// Listing a table takes far more memory than holding it.
const JSON_CELLS: usize = 5_000_000;
const LISTED_ROWS: usize = 20;

/// It works while pages are broken, since that is when an author looks a name up.
pub fn run(place: &Place, console: &Console, problems: &mut Problems) -> Option<Report> {
    let site = problems.take(load::load_settings(&place.site))?;
    let verified = verify::verify(&site, &place.options(console).verify, problems);
    if problems.has_errors() {
        return None;
    }
    if console.json {
        let json = |results: &Results| match (&results.value, &results.table) {
            (Value::Null, Some(table)) => table.to_value().to_json(),
            (value, _) => value.to_json(),
        };
        let tables = || {
            verified
                .iter()
                .filter_map(|(name, results)| Some((name, results.table.as_ref()?)))
        };
        if let Some((name, _)) =
            tables().find(|(_, table)| table.len() * table.columns.len() > JSON_CELLS)
        {
            let error = Diagnostic::error(format!("`{name}` has too many cells to list as JSON"));
            problems.push(error.hint("without `--json`, its first rows are listed"));
            return None;
        }
        let all = verified
            .iter()
            .map(|(name, results)| (name.to_owned(), json(results)));
        return Some(Report::Data(all.collect()));
    }
    let mut text = String::new();
    for (name, results) in verified.iter() {
        text += &format!("# {name}: {}\n", results.origin.sentence());
        text += &listed(name, &results.value, &results.tables, LISTED_ROWS);
    }
    Some(Report::Text(text))
}

/// Each table in small, and each other value on a line. A list of single values takes one line.
pub(super) fn listed(name: &str, value: &Value, tables: &Tables, most_rows: usize) -> String {
    let inner = |name: String, value| listed(&name, value, tables, most_rows);
    match (value, tables.get(name)) {
        (_, Some(table)) => sketch::of(name, table, most_rows) + "\n",
        (Value::Map(entries), _) if !entries.is_empty() => (entries
            .iter()
            .map(|(key, value)| inner(child_name(name, key), value)))
        .collect(),
        (Value::List(items), _) if items.iter().any(|item| matches!(item, Value::Map(_))) => {
            (items
                .iter()
                .enumerate()
                .map(|(at, item)| inner(format!("{name}[{at}]"), item)))
            .collect()
        }
        _ => format!("{name} = {}\n", value.to_json()),
    }
}

//! Published data as a file for a reader's own tools: CSV for one table, and otherwise JSON.

use proofpress_core::recheck::{Data, WITHHELD};
use proofpress_core::table::{Cell, Table};
use proofpress_core::value::Value;

/// The ending of its name, and its text.
pub fn of(data: &Data) -> (&'static str, String) {
    if let ([], [(_, table)]) = (&data.values[..], &data.tables[..]) {
        return ("csv", csv(table));
    }
    let tables = data.tables.iter().map(|(name, table)| {
        let records = rows(table).map(|cells| {
            let named = table.column_names().zip(cells);
            Value::map(named.filter_map(|(name, cell)| Some((name, cell?.to_value()))))
        });
        (name.clone(), Value::list(records))
    });
    let all = Value::map(data.values.iter().cloned().chain(tables));
    ("json", format!("{:#}\n", all.to_json()))
}

/// The rows that have a published cell, the summary rows last.
fn rows(table: &Table) -> impl Iterator<Item = Vec<Option<Cell<'_>>>> {
    let parts = std::iter::once(table).chain(table.summaries.as_deref());
    let rows = parts.flat_map(|part| {
        (0..part.len()).map(move |row| {
            let cells = part.columns.iter().map(|column| column.cell(row));
            Vec::from_iter(cells.map(|cell| (cell != Cell::Missing(WITHHELD)).then_some(cell)))
        })
    });
    rows.filter(|cells| cells.iter().any(Option::is_some))
}

fn csv(table: &Table) -> String {
    let field = |cell: Option<Cell>| match cell {
        None => String::new(),
        Some(Cell::Text(text) | Cell::Doubtful(text) | Cell::Missing(text)) => inert(text),
        Some(other) => other.to_string(),
    };
    let header = table.column_names().map(inert).collect();
    let lines = rows(table).map(|cells| Vec::from_iter(cells.into_iter().map(field)));
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in [header].into_iter().chain(lines) {
        // Writing to memory cannot fail.
        let _ = writer.write_record(line);
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

/// Text that a spreadsheet will not run as a formula.
fn inert(text: &str) -> String {
    let runs = text
        .trim_start_matches(' ')
        .starts_with(['=', '+', '-', '@', '\t', '\r', '\n']);
    [if runs && text.len() > 1 { "'" } else { "" }, text].concat()
}

//! A table in small, for a terminal: how it was read, its first rows, and its doubts.

use proofpress_core::quantity::Unit;
use proofpress_core::table::{Cell, Cells, Column, Doubt, Meaning, Spoils, Table, quoted};
use proofpress_core::value::child_name;

/// In characters.
const LINE: usize = 110;
const CELL: usize = 28;
/// A wide table is shown in several parts, one under the other.
const MOST_PARTS: usize = 3;
const MOST_REMARKS: usize = 12;
const MOST_ALIKE: usize = 3;

/// With so many of its rows at most, of which one is the last.
pub fn of(name: &str, table: &Table, most_rows: usize) -> String {
    let count =
        |count: usize, thing: &str| format!("{count} {thing}{}", if count == 1 { "" } else { "s" });
    let mut out = format!(
        "{name}: {} and {}",
        count(table.len(), "row"),
        count(table.columns.len(), "column")
    );
    out.extend(
        table
            .sheet
            .iter()
            .map(|sheet| format!(", from the sheet {}", one_line(sheet))),
    );
    out += "\n";
    for run in table.left_out.iter().take(MOST_REMARKS) {
        let lines = match (run.lines.start(), run.lines.end()) {
            (first, last) if first == last => format!("line {first}"),
            (first, last) => format!("lines {first} to {last}"),
        };
        out += &format!(
            "{}\n",
            cut(
                &format!("left out: {lines}, {}: {}", run.reason, run.text),
                LINE
            )
        );
    }
    if table.left_out.len() > MOST_REMARKS {
        out += &format!("left out: {} lines in all\n", table.lines_left_out());
    }
    out += &cells(table, most_rows);
    // Flags in many columns are one thing to settle, and so are the levels of a table's totals.
    let mut doubts: Vec<&Doubt> = table.doubts.iter().collect();
    doubts.dedup_by(|a, b| a.message == b.message);
    let doubts: Vec<_> = doubts.chunk_by(|a, b| a.hints == b.hints).collect();
    for alike in doubts.iter().take(MOST_REMARKS) {
        out += "\n";
        for doubt in alike.iter().take(MOST_ALIKE) {
            out += &format!(
                "doubt: {}: {}\n",
                doubt.lines_in_words(),
                one_line(&doubt.message)
            );
        }
        if alike.len() > MOST_ALIKE {
            out += &format!("and {} like these\n", alike.len() - MOST_ALIKE);
        }
        out.extend(
            alike[0]
                .hints
                .iter()
                .map(|hint| format!("  {}\n", one_line(hint))),
        );
    }
    if doubts.len() > MOST_REMARKS {
        out += &format!(
            "\nand {} more\n",
            count(doubts.len() - MOST_REMARKS, "doubt")
        );
    }
    out
}

/// The shortest name by which a formula finds a column.
pub fn short_name(table: &Table, at: usize) -> &str {
    let column = &table.columns[at];
    // Each name is looked for among all the columns.
    let others = column
        .other_names
        .iter()
        .rev()
        .filter(|_| table.columns.len() <= 1_000);
    let telling = others.filter(|name| {
        !name.starts_with(['(', '['])
            && matches!(table.column(name), Ok(Some(found)) if found == at)
    });
    let names = telling.chain(Some(&column.name).filter(|name| !name.is_empty()));
    names
        .min_by_key(|name| name.len())
        .map_or("", String::as_str)
}

fn cells(table: &Table, most_rows: usize) -> String {
    let rows: Vec<Option<usize>> = match table.len() > most_rows {
        true => (0..most_rows - 1)
            .map(Some)
            .chain([None, Some(table.len() - 1)])
            .collect(),
        false => (0..table.len()).map(Some).collect(),
    };
    let column = |head: [String; 2], text: &dyn Fn(usize) -> String, is_number: bool| {
        let cells = rows
            .iter()
            .map(|row| row.map_or("…".into(), |row| cut(&text(row), CELL)));
        let texts: Vec<String> = head
            .iter()
            .map(|it| cut(it, LINE / 2))
            .chain(cells)
            .collect();
        let width = texts
            .iter()
            .map(|text| text.chars().count())
            .max()
            .unwrap_or(0);
        let padded = |text: &String| match is_number {
            true => format!("  {text:>width$}"),
            false => format!("  {text:<width$}"),
        };
        texts.iter().map(padded).collect::<Vec<_>>()
    };
    let lines = column(
        ["line".into(), String::new()],
        &|row| table.line(row).to_string(),
        true,
    );
    let (mut parts, mut shown) = (vec![lines.clone()], 0);
    for (at, of) in table.columns.iter().enumerate() {
        let head = [short_name(table, at).into(), holding(of)];
        let texts = column(
            head,
            &|row| of.cell(row).to_string(),
            of.numbers().is_some(),
        );
        if parts[parts.len() - 1][0].chars().count() + texts[0].chars().count() > LINE {
            if parts.len() == MOST_PARTS {
                break;
            }
            parts.push(lines.clone());
        }
        (parts.last_mut().into_iter().flatten().zip(texts)).for_each(|(line, text)| *line += &text);
        shown += 1;
    }
    let part = |lines: &Vec<String>| {
        lines
            .iter()
            .fold("\n".to_owned(), |out, line| out + line.trim_end() + "\n")
    };
    let mut out: String = parts.iter().map(part).collect();
    if shown < table.columns.len() {
        let names: Vec<String> = (shown..table.columns.len())
            .map(|at| one_line(short_name(table, at)))
            .collect();
        out += &format!("\nand the columns {}\n", names.join(" | "));
    }
    out
}

/// What its cells are, with their unit.
fn holding(column: &Column) -> String {
    let Cells::Coded { meanings, .. } = &column.cells else {
        return match &column.unit {
            _ if column.holds_years() => "year".into(),
            &Unit::NONE => "number".into(),
            unit if unit.is_percent() => "%".into(),
            unit => unit.to_string(),
        };
    };
    let word = |meaning: &Meaning| match meaning {
        Meaning::Missing => None,
        Meaning::Text => Some("text"),
        Meaning::Doubtful => Some("mixed"),
        Meaning::Bool(_) => Some("true or false"),
        Meaning::Date(_) => Some("date"),
        Meaning::Number(_) => Some("number"),
    };
    let mut words = meanings.iter().filter_map(word);
    let first = words.next().unwrap_or("empty");
    if words.all(|word| word == first) {
        first
    } else {
        "mixed"
    }
    .into()
}

/// A sentence to start from: one cell, picked by its row's label if it has one, that no doubt stops.
pub fn first_sentence(name: &str, table: &Table) -> String {
    let is_sure = |row: usize, at: usize| {
        let has = |lines: &[usize]| lines.is_empty() || lines.contains(&table.line(row));
        let stops = |spoils: &Spoils| {
            matches!(spoils, Spoils::Rows | Spoils::Positions) || *spoils == Spoils::Cells(at)
        };
        !table
            .doubts
            .iter()
            .any(|doubt| stops(&doubt.spoils) && has(&doubt.lines))
    };
    let sentence = |row: usize| {
        let names_row = |at: &usize| {
            let column = &table.columns[*at];
            let alone =
                |codes: &[u32]| codes.iter().filter(|code| **code == codes[row]).count() == 1;
            matches!(column.cell(row), Cell::Text(_) | Cell::Date { .. })
                && column.typed().is_some_and(|typed| {
                    alone(&typed.codes) && !typed.distinct.iter().any(str::is_empty)
                })
        };
        let label = (0..table.columns.len()).find(names_row);
        let is_figure = |at: &usize| {
            matches!(table.cell(row, *at), Cell::Number(_))
                && !table.columns[*at].holds_years()
                && is_sure(row, *at)
        };
        let figure = (0..table.columns.len()).rfind(is_figure)?;
        let (found, label) =
            match label.map(|at| (short_name(table, at), table.cell(row, at).to_string())) {
                Some((column, text)) => {
                    let found = format!(
                        "{name}.where({} == {}).only()",
                        child_name("row", column),
                        quoted(&text)
                    );
                    // A label with digits or marks in it has to be a value too.
                    let label = match text
                        .chars()
                        .all(|c| c.is_alphabetic() || " .,'-".contains(c))
                    {
                        true => text.trim_matches('.').to_owned(),
                        false => format!("{{{{ {} }}}}", step(&found, column)),
                    };
                    (found, label)
                }
                None => (format!("{name}[{row}]"), "this row".into()),
            };
        let value = step(&found, short_name(table, figure));
        let unit = &table.columns[figure].unit;
        let value = match unit.currency() {
            _ if unit.is_percent() => format!("{{{{ {value} | percent }}}}"),
            Some(_) => format!("{{{{ {value} | money }}}} {}", Unit::new(None, unit.scale)),
            None => format!("{{{{ {value} }}}} {unit}"),
        };
        Some(format!("The table gives {} for {label}.", value.trim_end()))
    };
    let (totals, others): (Vec<_>, Vec<_>) =
        (0..table.len().min(50)).partition(|row| table.sums_up(*row));
    let found = others.into_iter().chain(totals).find_map(sentence);
    one_line(&found.unwrap_or_else(|| format!("The table has {{{{ len({name}) }}}} rows.")))
}

/// A name of digits goes in brackets, where it cannot be taken for a place in a list.
fn step(whole: &str, name: &str) -> String {
    match name.starts_with(char::is_numeric) {
        true => format!("{whole}[{}]", quoted(name)),
        false => child_name(whole, name),
    }
}

/// A cell cannot move the cursor or change the colours.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn cut(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => one_line(&text.chars().take(most - 1).chain(['…']).collect::<String>()),
        false => one_line(text),
    }
}

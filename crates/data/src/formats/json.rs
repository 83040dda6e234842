//! Objects whose keys are the columns: those of a list, or one on each line of a file.

use std::collections::HashMap;
use std::path::Path;

use proofpress_core::date::is_year;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::excerpt;
use proofpress_core::value::{Value, from_json};
use rayon::prelude::*;

use super::text;
use crate::columns::names_any_of;
use crate::grid::{self, File, Grid, Head, RawColumn, Source, composed, simple_number};
use crate::options::Options;

/// Digits under such a name are no amount.
const CODES: &str = "id code key zip zipcode postcode postal fips geoid isbn phone version release number no name label";

type Cells = Vec<(String, String, Source)>;

struct Objects {
    grid: Grid,
    columns: HashMap<String, usize>,
}

pub fn read_lines(path: &Path, options: &Options) -> Result<Grid, Diagnostic> {
    let (mut blocks, file) = text::open(path, options.encoding)?;
    let mut objects = Objects::new(file);
    for block in &mut blocks {
        let block = block?;
        let lines: Vec<_> = block
            .lines()
            .filter(|(_, text)| !text.trim().is_empty())
            .collect();
        let path = &objects.grid.file.path;
        let rows: Vec<_> = (lines.par_iter())
            .map(|&(line, text)| cells_on(line, text, path))
            .collect();
        for (row, (line, _)) in rows.into_iter().zip(lines) {
            objects.add(line, &row?)?;
        }
    }
    let mut grid = objects.finish();
    if grid.columns.is_empty() {
        let error = grid.file.line(1, [""]).error("this file has no rows");
        return Err(error.hint("write one JSON object on each line"));
    }
    grid.doubts.extend(blocks.doubt());
    Ok(grid)
}

/// Its items count as lines. Nothing if one holds what a cell cannot, or if most cells would be blank.
pub fn of_list(items: &[Value], name: &str) -> Option<Grid> {
    let fits_a_cell = |value: &Value| match value {
        Value::Number(number) => !number.to_string().contains('/'),
        other => !matches!(other, Value::List(_) | Value::Map(_)),
    };
    let mut objects = Objects::new(File {
        path: name.into(),
        ..File::default()
    });
    let mut filled = 0;
    for (at, item) in items.iter().enumerate() {
        let Value::Map(entries) = item else {
            return None;
        };
        entries.values().all(fits_a_cell).then_some(())?;
        objects.add(at + 1, &cells_of(entries.clone())).ok()?;
        filled += entries.len();
        (objects.columns.len() * (at + 1) <= 16 * filled).then_some(())?;
    }
    Some(objects.finish()).filter(|grid| !grid.columns.is_empty())
}

impl Objects {
    fn new(mut file: File) -> Self {
        file.points_are_decimal = true;
        let grid = Grid {
            file,
            ..Grid::default()
        };
        let columns = HashMap::new();
        Self { grid, columns }
    }

    /// A key that an object lacks is a missing cell.
    fn add(&mut self, line: usize, cells: &Cells) -> Result<(), Diagnostic> {
        let mut row = vec![("", Source::Typed); self.columns.len()];
        for (name, text, source) in cells {
            if let Some(&at) = self.columns.get(name) {
                row[at] = (text, *source);
                continue;
            }
            self.grid.widen(Head {
                name: composed(name).into(),
                captions: vec![name.clone()],
                numbers_are_sure: true,
                ..Head::default()
            })?;
            self.columns.insert(name.clone(), row.len());
            row.push((text, *source));
        }
        grid::fits(self.grid.rows() + 1, row.len(), &self.grid.file.path)?;
        self.grid.push(line, row.into_iter());
        Ok(())
    }

    fn finish(mut self) -> Grid {
        self.grid.columns.iter_mut().for_each(unquote_numbers);
        self.grid
    }
}

/// Databases write large integers and exact decimals as text, so that no reader takes them for floats.
fn unquote_numbers(column: &mut RawColumn) {
    let texts = || {
        column
            .dictionary
            .iter()
            .filter(|(text, _)| !text.is_empty())
    };
    let is_number = |(text, source)| source == Source::Text && simple_number(text).is_some();
    if texts().all(is_number)
        && !texts().all(|(text, _)| is_year(text))
        && !names_any_of(&column.head.name, CODES)
    {
        *column = column.rewritten(&|code| match column.dictionary.get(code) {
            (text, Source::Text) if !text.is_empty() => (text, Source::Number),
            blank => blank,
        });
        column.head.was_text = true;
    }
}

fn cells_on(line: usize, text: &str, path: &str) -> Result<Cells, Diagnostic> {
    let source = excerpt(path, line, text.into());
    match from_json(&source)? {
        Value::Map(entries) => Ok(cells_of(entries)),
        other => {
            let message = format!("this line holds {}, not an object", other.kind());
            let error = source.span(0..text.len()).error(message);
            Err(error.hint("write one JSON object on each line, or name the file .json"))
        }
    }
}

/// An object within another gives columns such as `time.mean`, and a list is kept as its JSON.
fn cells_of(entries: impl IntoIterator<Item = (String, Value)>) -> Cells {
    fn add(name: String, value: Value, cells: &mut Cells) {
        let (text, source) = match value {
            Value::Map(entries) => {
                let inner = entries.into_iter();
                return inner.for_each(|(key, inner)| add(format!("{name}.{key}"), inner, cells));
            }
            Value::Null => (String::new(), Source::Typed),
            Value::Bool(truth) => (truth.to_string(), Source::Bool),
            Value::Number(number) => (number.to_string(), Source::Number),
            Value::Text(text) => (text, Source::Text),
            list => (list.to_string(), Source::Text),
        };
        cells.push((name, text, source));
    }
    let mut cells = Vec::new();
    (entries.into_iter()).for_each(|(name, value)| add(name, value, &mut cells));
    cells
}

//! A sheet of an .xlsx workbook, whose rows count as lines.

mod cells;
mod format;
mod parts;
mod rows;

use std::io::{BufReader, Read};
use std::path::Path;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::source::shown;
use proofpress_core::table::{Doubt, Spoils, quoted};
use zip::ZipArchive;

use crate::columns::Shape;
use crate::frame::{self, Row, SAMPLE_ROWS};
use crate::grid::{self, File, Grid, Head};
use crate::options::Options;
use parts::Parts;
use rows::{SheetRow, rows};

type Bytes = BufReader<std::fs::File>;
type Workbook = Xlsx<Bytes>;

/// The library holds every part but a sheet in memory, at several times its size.
const SHARED_BYTES: u64 = limits::TABLE_BYTES / 4;

/// With the names of the other sheets.
pub fn read(path: &Path, options: &Options) -> Result<(Grid, Vec<String>), Diagnostic> {
    let mut name = shown(path);
    let bytes = || {
        let file = std::fs::File::open(path).map_err(|error| Diagnostic::io("read", path, &error));
        file.map(BufReader::new)
    };
    let mut archive = ZipArchive::new(bytes()?).map_err(|error| damaged(&name, &error))?;
    refuse_huge(&mut archive, &name)?;
    let mut workbook: Workbook = Xlsx::new(bytes()?).map_err(|error| damaged(&name, &error))?;
    let (sheet, doubt) = choose_sheet(&mut workbook, options, &name)?;
    let parts = parts::read(&mut archive, &sheet).map_err(|error| damaged(&name, &error))?;
    let mut other_sheets = workbook.sheet_names();
    other_sheets.retain(|other| *other != sheet);
    if !other_sheets.is_empty() {
        name = format!("{name}[{sheet}]");
    }
    let file = File {
        path: name.clone(),
        sheet: Some(sheet.clone()),
        hidden_lines: parts.hidden_lines.clone(),
        hidden_columns: parts.hidden_columns.clone(),
        ..File::default()
    };
    let mut grid = fill(rows(&mut workbook, &sheet, &parts, &name)?, file, options)?;
    grid.doubts.splice(..0, doubt);
    Ok((grid, other_sheets))
}

fn damaged(path: &str, error: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("{path} cannot be read as a workbook: {error}"))
        .hint("open it in a spreadsheet, and save it as .xlsx with no password")
}

/// Unpacks it once first, since a small archive can hold far more than it says.
fn refuse_huge(archive: &mut ZipArchive<Bytes>, path: &str) -> Result<(), Diagnostic> {
    let (mut all, mut shared) = (0, 0);
    for at in 0..archive.len() {
        let part = archive
            .by_index(at)
            .map_err(|error| damaged(path, &error))?;
        let is_sheet = part.name_raw().windows(11).any(|it| it == b"worksheets/");
        let size = std::io::copy(
            &mut part.take(limits::TABLE_BYTES + 1 - all),
            &mut std::io::sink(),
        );
        let size = size.map_err(|error| damaged(path, &error))?;
        all += size;
        shared += if is_sheet { 0 } else { size };
        if all > limits::TABLE_BYTES || shared > SHARED_BYTES {
            let [limit, of_shared] = [limits::TABLE_BYTES, SHARED_BYTES].map(limits::size);
            return Err(grid::too_large(format!(
                "{path} unpacks to more than the limit of {limit}, or of {of_shared} beside its sheets"
            )));
        }
    }
    Ok(())
}

/// The one that is named, or else the fullest that can be seen and holds a table. A cover or a page of notes holds none.
fn choose_sheet(
    workbook: &mut Workbook,
    options: &Options,
    path: &str,
) -> Result<(String, Option<Doubt>), Diagnostic> {
    let sheets = workbook.sheets_metadata().to_vec();
    let sheets = sheets
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet);
    if let Some(asked) = &options.sheet {
        let names = sheets.map(|sheet| &sheet.name);
        let is_it = |name: &&String| name.trim().to_lowercase() == asked.text.trim().to_lowercase();
        let unknown = || {
            asked
                .span
                .error(format!("{path} has no sheet `{}`", asked.text))
        };
        let found = names.clone().find(is_it).map(|name| (name.clone(), None));
        return found.ok_or_else(|| unknown().suggest(&asked.text, names));
    }
    let (mut filled, no_parts) = (Vec::new(), Parts::default());
    for sheet in sheets.filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let start = rows(workbook, &sheet.name, &no_parts, path)?.take(SAMPLE_ROWS);
        let start: Vec<SheetRow> = start.collect::<Result<_, _>>()?;
        let is_number = |cell: &rows::Cell| {
            matches!(
                Shape::of(&cell.text, cell.source),
                Shape::Number(_) | Shape::Amount(_)
            )
        };
        let numbers = start
            .iter()
            .skip(1)
            .filter(|row| row.cells.iter().any(is_number))
            .count();
        let wide = start
            .iter()
            .filter(|row| row.cells.iter().filter(|it| !it.text.is_empty()).count() > 1);
        let is_table =
            numbers * 4 >= start.len() || numbers > 4 || wide.count() * 4 > start.len() * 3;
        filled.extend((!start.is_empty()).then_some((&sheet.name, is_table, numbers)));
    }
    if filled.iter().any(|(_, is_table, _)| *is_table) {
        filled.retain(|(_, is_table, _)| *is_table);
    }
    let Some((fullest, ..)) = filled.iter().rev().max_by_key(|(.., numbers)| *numbers) else {
        let error = Diagnostic::error(format!("{path} has no rows"));
        return Err(error
            .hint("the first row names the columns; a hidden sheet must be named with `sheet`"));
    };
    let doubt = (filled.len() > 1).then(|| {
        let names: Vec<String> = filled.iter().map(|(name, ..)| quoted(name)).collect();
        Doubt::new(
            Spoils::Table,
            [],
            format!("several sheets hold a table: {}", names.join(", ")),
        )
        .settled_by(
            "if this one is meant",
            format!("sheet = {}", quoted(fullest)),
        )
    });
    Ok((fullest.to_string(), doubt))
}

fn fill(
    mut rows: impl Iterator<Item = Result<SheetRow, Diagnostic>>,
    file: File,
    options: &Options,
) -> Result<Grid, Diagnostic> {
    let lines = options.start()..=options.last_line.unwrap_or(usize::MAX);
    let offset = options.columns.as_ref().map_or(0, |columns| columns.start);
    let (mut start, mut sample) = (Vec::new(), Vec::new());
    while sample.len() < SAMPLE_ROWS
        && let Some(row) = rows.next().transpose()?
    {
        let spans = row.spans.iter().filter(|span| span.start >= offset);
        let sampled = Row {
            line: row.look.line,
            next_line: row.look.line + 1,
            cells: options
                .within(row.cells.iter())
                .map(|cell| cell.text.clone())
                .collect(),
            spans: spans
                .map(|span| span.start - offset..span.end - offset)
                .collect(),
            goes_on: row.look.is_merged,
        };
        sample.extend((lines.contains(&sampled.line) && sampled.filled() > 0).then_some(sampled));
        start.push(row);
    }
    let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    (sample.iter_mut()).for_each(|row| row.cells.resize(width, String::new()));
    let mut grid = frame::start(&sample, file, options, true)?;
    for row in start.into_iter().map(Ok).chain(rows) {
        let SheetRow { look, cells, .. } = row?;
        let mut cells: Vec<_> = options.within(cells.into_iter()).collect();
        if (grid.first_line..=*lines.end()).contains(&look.line) {
            while grid.columns.len() < cells.len() {
                grid.widen(frame::nameless(offset + grid.columns.len(), true))?;
            }
            grid::fits(grid.rows() + 1, grid.columns.len(), &grid.file.path)?;
            for (column, cell) in grid.columns.iter_mut().zip(&cells) {
                let Head { shown_scale, .. } = &mut column.head;
                *shown_scale = cell.shown_scale.max(*shown_scale);
            }
            grid.looks
                .extend((look.bold || look.is_merged || look.depth > 0).then_some(look));
        }
        cells.resize(cells.len().max(grid.columns.len()), rows::BLANK);
        frame::add(
            &mut grid,
            look.line,
            cells.iter().map(|cell| (&*cell.text, cell.source)),
            options,
        );
    }
    Ok(grid)
}

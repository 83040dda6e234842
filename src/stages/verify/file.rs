//! A verifier that reads a data file.

use std::path::Path;
use std::sync::Arc;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::limits;
use proofpress_core::source::Source;
use proofpress_core::value::{Value, from_json};
use proofpress_data::{Format, Options};

use super::table::{self, Tables};
use crate::common::stored::read_text;
use proofpress_markup::tree::{Node, Text, from_toml};

/// What a file holds.
pub struct Contents {
    /// Empty for a file that is only a table.
    pub value: Value,
    pub tables: Tables,
    /// The sheets of a workbook that were not read.
    pub other_sheets: Vec<String>,
}

enum FileType {
    Json,
    Toml,
    Table(Format),
}

/// Reads `file` in `folder` for the verifier `name`. With `points_may_group`, the site's language writes a thousand as `1.000`.
pub fn read(
    folder: &Path,
    name: &str,
    file: &Text,
    settings: &Node,
    points_may_group: bool,
) -> Result<Contents, Problems> {
    let file_type = type_of(&file.text).map_err(|error| error.at(&file.span))?;
    let format = match file_type {
        FileType::Table(format) => Some(format),
        FileType::Json | FileType::Toml => None,
    };
    let options = Options {
        points_may_group,
        ..table::options(settings, format)?
    };
    let contents = contents(&folder.join(&file.text), name, file_type, options);
    Ok(contents.map_err(|error| error.or_at(&file.span))?)
}

/// Refuses a name whose ending no reader knows.
pub fn check_name(path: &str) -> Result<(), Diagnostic> {
    type_of(path).map(drop)
}

fn contents(
    path: &Path,
    name: &str,
    file_type: FileType,
    options: Options,
) -> Result<Contents, Diagnostic> {
    let value = match file_type {
        FileType::Json => from_json(&read_text(path, limits::DATA_BYTES)?)?,
        FileType::Toml => toml(&read_text(path, limits::DATA_BYTES)?)?,
        FileType::Table(format) => {
            let (table, other_sheets) = proofpress_data::read(path, format, &options)?;
            return Ok(Contents {
                value: Value::Null,
                tables: [(name.into(), Arc::new(table))].into(),
                other_sheets,
            });
        }
    };
    Ok(Contents {
        tables: table::within(&value, name, options)?,
        value,
        other_sheets: Vec::new(),
    })
}

/// A published file read again with its verifier's settings.
pub fn reread(folder: &Path, name: &str, file: &str, settings: &Node) -> Option<Contents> {
    let (text, span) = (file.to_owned(), settings.span.clone());
    let mut contents = read(folder, name, &Text { text, span }, settings, false).ok()?;
    let (how, given) = &mut Default::default();
    super::verified::lift_sentences(&mut contents.value, name, how, given).ok()?;
    Some(contents)
}

fn type_of(path: &str) -> Result<FileType, Diagnostic> {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    Ok(match extension.to_ascii_lowercase().as_str() {
        "json" => FileType::Json,
        "toml" => FileType::Toml,
        "csv" => FileType::Table(Format::Csv),
        "tsv" | "tab" => FileType::Table(Format::Tsv),
        "xlsx" | "xlsm" => FileType::Table(Format::Workbook),
        "jsonl" | "ndjson" => FileType::Table(Format::JsonLines),
        _ => {
            let error = Diagnostic::error(
                "a file verifier reads .csv, .tsv, .xlsx, .jsonl, .json or .toml",
            );
            return Err(error.hint("save it as one of these, or write a command verifier"));
        }
    })
}

fn toml(source: &Arc<Source>) -> Result<Value, Diagnostic> {
    // Each of these marks begins a value or a table, and all of those are in memory at once.
    let marks = source.text.bytes().filter(|byte| b",=.[{".contains(byte));
    if marks.count() > limits::TOML_VALUES {
        let message = format!("{} holds too many values for TOML", source.path);
        return Err(Diagnostic::error(message)
            .hint("save rows as CSV or JSON Lines, which may be far larger"));
    }
    from_toml(&source.span(0..source.text.len()))?.to_value()
}

//! A verifier that reads a data file.

use std::path::Path;
use std::sync::Arc;

use super::table::{self, Format};
use super::{Job, Origin, Outcome};
use crate::common::tree::{self, Fields, Node, from_toml};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::limits;
use proofpress_core::source::Source;
use proofpress_core::table::Table;
use proofpress_core::value::{Value, from_json};

/// What a file holds.
pub struct Contents {
    /// Its value is empty where there is a table.
    pub outcome: Outcome,
    pub table: Option<Arc<Table>>,
    /// The sheets of a workbook that were not read.
    pub other_sheets: Vec<String>,
}

enum Kind {
    Json,
    Toml,
    Table(Format),
}

pub fn read(job: &Job, warnings: &mut Problems) -> Result<Contents, Problems> {
    let named = job.subject.text()?;
    let kind = kind_of(&named.text).map_err(|error| error.at(&named.span))?;
    let path = job.content.join(&named.text);
    let mut fields = Fields::of(job.settings).knowing(super::COMMON_KEYS);
    let options = match kind {
        Kind::Table(format) => table::Options::read(&mut fields, format),
        Kind::Json | Kind::Toml => table::Options::default(),
    };
    fields.finish().or(())?;
    let mut found = Problems::default();
    let read = match kind {
        Kind::Table(format) => table::read(&path, format, &options, &mut found)
            .map(|(table, others)| (Value::Null, Some(Arc::new(table)), others)),
        Kind::Json => text(&path).and_then(|source| Ok((from_json(&source)?, None, Vec::new()))),
        Kind::Toml => text(&path).and_then(|source| Ok((toml(&source)?, None, Vec::new()))),
    };
    warnings.extend(found.into_iter().map(|warning| warning.or_at(&named.span)));
    let (value, table, other_sheets) = read.map_err(|error| error.or_at(&named.span))?;
    let origin = Origin::File { path: named.text };
    Ok(Contents {
        outcome: Outcome { value, origin },
        table,
        other_sheets,
    })
}

/// A published file read again with its verifier's settings, as the text that a recheck takes.
pub fn reread(folder: &Path, file: &str, settings: &Node) -> Option<String> {
    let span = &settings.span;
    let job = Job {
        name: file,
        subject: &Node {
            span: span.clone(),
            kind: tree::Kind::Text(file.into()),
        },
        settings,
        span,
        content: folder,
        timeout: std::time::Duration::MAX,
        record: None,
        require_proofs: false,
        progress: &|_| {},
    };
    let Contents {
        mut outcome, table, ..
    } = read(&job, &mut Problems::default()).ok()?;
    super::verified::lift_sentences(
        &mut outcome.value,
        file,
        &mut Default::default(),
        &mut Default::default(),
    )
    .ok()?;
    Some(table.map_or_else(
        || outcome.value.to_json().to_string(),
        |table| table.to_plain(),
    ))
}

fn kind_of(path: &str) -> Result<Kind, Diagnostic> {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    Ok(match extension.to_ascii_lowercase().as_str() {
        "json" => Kind::Json,
        "toml" => Kind::Toml,
        "csv" => Kind::Table(Format::Csv),
        "tsv" | "tab" => Kind::Table(Format::Tsv),
        "xlsx" | "xlsm" => Kind::Table(Format::Workbook),
        "jsonl" | "ndjson" => Kind::Table(Format::JsonLines),
        _ => {
            let error = Diagnostic::error(
                "a file verifier reads .csv, .tsv, .xlsx, .jsonl, .json or .toml",
            );
            return Err(error.hint("save it as one of these, or write a command verifier"));
        }
    })
}

fn text(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    crate::common::stored::read_text(path, limits::DATA_BYTES)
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

//! Writes entries for a claims file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;
use proofpress_core::source::{Source, Span, shown};
use toml_edit::{DocumentMut, Item, Table, value};

use super::entries::label;
use super::passages::{FIGURE, Passages};
use super::{Document, claims_path, folder_of};
use crate::common::edit::{self, Edit};
use crate::common::stored;

/// `[[claim]]`, and a line for each key.
pub(super) fn entry<'a>(keys: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let lines = keys
        .into_iter()
        .map(|(key, text)| format!("{key} = {}\n", value(text)));
    lines.fold("\n[[claim]]\n".into(), |entry, line| entry + &line)
}

/// What settles an unaccounted number.
pub(super) fn hint(document: &Document, part: &Range<usize>) -> String {
    let (text, locale) = (&document.text.visible.text, Locale::default());
    // A line is enough to go on, and a whole document for each of its numbers is not affordable.
    let start = text[..part.start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[start..].split('\n').next().unwrap_or_default();
    let passages = Passages::of(line, &locale);
    let figure = passages
        .figures
        .iter()
        .find(|figure| figure.contains(&(part.start - start)));
    let at = figure.and_then(|figure| passages.name(figure, &passages.figures, None));
    format!(
        "`proofpress link {}` looks for its formula; or give {} a [[claim]] with at = {} and a `value`, `source` or `literal`",
        document.text.markdown.path,
        document.claims.path,
        value(at.unwrap_or(text[part.clone()].into())),
    )
}

/// The claims file of `file`, or an empty one, with a verifier for each of `data` that it lacks.
pub fn first_claims(file: &Path, data: &[PathBuf]) -> Result<Arc<Source>, Diagnostic> {
    let path = claims_path(file);
    let old = if path.exists() || data.is_empty() {
        super::read_claims(file)?
    } else {
        Source::new(shown(&path), "")
    };
    // What is wrong with the file is told when it is opened.
    let Some(mut claims) = old
        .text
        .parse::<DocumentMut>()
        .ok()
        .filter(|_| !data.is_empty())
    else {
        return Ok(old);
    };
    let implicit = || {
        let mut table = Table::new();
        table.set_implicit(true);
        Item::Table(table)
    };
    for data in data {
        let relative = relative(folder_of(file), data)?;
        let Some(verifiers) = claims
            .entry("verifiers")
            .or_insert_with(implicit)
            .as_table_like_mut()
        else {
            return Ok(old);
        };
        if verifiers
            .iter()
            .all(|(_, it)| it.get("file").and_then(Item::as_str) != Some(&relative))
        {
            let stem = data
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            let stem = stem.replace(|c: char| !c.is_alphanumeric(), "_");
            let stem = if stem.starts_with(char::is_alphabetic) {
                stem
            } else {
                format!("data_{stem}")
            };
            let names = (1..).map(|n| {
                if n == 1 {
                    stem.clone()
                } else {
                    format!("{stem}_{n}")
                }
            });
            let name = names
                .into_iter()
                .find(|name| !verifiers.contains_key(name))
                .unwrap_or_default();
            verifiers.insert(&name, Item::Table(Table::from_iter([("file", relative)])));
        }
    }
    Ok(Source::new(&old.path, claims.to_string()))
}

/// The way from a folder to a file or folder, as a claims file gives it.
pub(super) fn relative(from: &Path, to: &Path) -> Result<String, Diagnostic> {
    let real = |path: &Path| {
        path.canonicalize()
            .map_err(|error| Diagnostic::io("read", path, &error))
    };
    let (from, to) = (real(from)?, real(to)?);
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".into());
    let way: Vec<_> = up
        .chain(to.iter().skip(shared).map(|name| name.to_string_lossy()))
        .collect();
    Ok(if way.is_empty() {
        ".".into()
    } else {
        way.join("/")
    })
}

/// Adds an entry for each place, in the stages' copy, and its formula. A table's columns take one entry between them.
pub fn add_links(
    document: &Document,
    file: &Path,
    links: &[(&Span, &str)],
    locale: &Locale,
) -> Result<(), Diagnostic> {
    let visible = &document.text.visible;
    let passages = Passages::of(&visible.text, locale);
    let links = links
        .iter()
        .map(|(span, formula)| (document.part(span), *formula));
    let mut links: BTreeMap<usize, _> = links.map(|link| (link.0.start, link)).collect();
    let mut entries = BTreeMap::new();
    for (header, rows) in visible.tables.iter().filter_map(|rows| rows.split_first()) {
        let (text, mut columns) = (
            |cell: &Range<usize>| &visible.text[cell.clone()],
            String::new(),
        );
        let at = text(&(header[0].start..header[header.len() - 1].end));
        // Two tables with one header are told apart by a row's label.
        let names = [at].into_iter().chain(rows.iter().map(|row| text(&row[0])));
        let Some(at) = names
            .into_iter()
            .find(|at| passages.find(at, None).len() == 1)
        else {
            continue;
        };
        for (column, heading) in header.iter().enumerate() {
            let filled = || {
                rows.iter()
                    .filter(|row| text(&row[column]).contains(char::is_alphanumeric))
            };
            let general = |row: &Vec<Range<usize>>| {
                let (_, formula) = links.range(row[column].clone()).next()?.1;
                by_label(formula, text(&row[0]))
            };
            // A cell that differs or is unknown is held to the formula of the others, if that is one.
            let formulas: Vec<String> = filled().filter_map(general).collect();
            let is_one_figure = |row: &Vec<Range<usize>>| passages.is_figure(text(&row[column]));
            let is_named = header
                .iter()
                .filter(|other| text(other) == text(heading))
                .count()
                == 1;
            if let [formula, others @ ..] = &formulas[..]
                && others.iter().all(|other| other == formula)
                && 2 * formulas.len() > filled().count()
                && is_named
                && filled().all(is_one_figure)
                && !filled().any(|row| {
                    document
                        .claimed
                        .iter()
                        .any(|part| row[column].contains(&part.start))
                })
            {
                columns += &format!(
                    "columns.{} = {}\n",
                    toml_edit::Key::new(text(heading)),
                    value(formula)
                );
                links.retain(|start, _| !filled().any(|row| row[column].contains(start)));
            }
        }
        if !columns.is_empty() {
            entries.insert(header[0].start, entry([("at", at)]) + &columns);
        }
    }
    for (start, (part, formula)) in links {
        let unnamed = || {
            document.text.place(
                Diagnostic::error("no few words tell this figure from another")
                    .hint("reword one of the two"),
                &part,
            )
        };
        let at = passages
            .name(&part, &passages.figures, None)
            .ok_or_else(unnamed)?;
        entries.insert(start, entry([("at", &*at), ("value", formula)]));
    }
    let (path, old) = (claims_path(file), &document.claims.text);
    let gap = if old.is_empty() || old.ends_with('\n') {
        ""
    } else {
        "\n"
    };
    let new = [old, gap, &entries.into_values().collect::<String>()].concat();
    if !path.exists() {
        return stored::create(&path, new.as_bytes());
    }
    // Only what is new is written, so that the file keeps its own line ends.
    let saved = super::read_claims(file)?;
    let same = saved
        .text
        .bytes()
        .zip(new.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let span = saved.span(same..saved.text.len());
    let text = new[span.range.start..].into();
    edit::apply(&path, &[Edit { span, text }])
}

/// A cell's formula with `{}` for the label of its row.
fn by_label(formula: &str, cell: &str) -> Option<String> {
    let (quoted, label) = (format!("'{cell}'"), label(cell));
    let is_whole = |at: usize, words: &str| {
        !formula[at + words.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_')
    };
    [
        (label, FIGURE),
        (quoted, FIGURE),
        (format!(".{cell}"), "[{}]"),
    ]
    .into_iter()
    .find_map(|(words, general)| {
        let (at, _) = formula
            .match_indices(&words)
            .find(|(at, _)| is_whole(*at, &words))?;
        Some([&formula[..at], general, &formula[at + words.len()..]].concat())
    })
}

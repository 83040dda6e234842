//! Compares the files on disk with what the sources give today, claim by claim.

mod reading;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::Audited;
use super::output::is_same;
use crate::common::parallel;
use crate::stages::audit::Sealed;
use crate::stages::load::Content;
use crate::stages::render::SheetKind;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::limits;
use proofpress_core::source::{Source, shown};
use proofpress_markup::scan::collapse;
use reading::Fact;
use similar::{Algorithm, DiffTag, capture_diff_slices};

const REBUILD: &str =
    "the output was edited or is out of date; `proofpress build` writes it afresh";
const JOINED: &str = "a minifier may have removed the space after it; html-minifier-terser needs --conservative-collapse";

pub fn compare(audited: &Audited, out: &Path) -> Problems {
    if !out.is_dir() {
        return Diagnostic::error(format!("there is nothing to audit in {}", shown(out)))
            .hint("run `proofpress build` first")
            .into();
    }
    let sheets: HashMap<&str, &Sealed> = audited
        .sheets
        .iter()
        .map(|sheet| (sheet.path.as_str(), sheet))
        .collect();
    let mut problems = super::pixels::video::compare(audited, out);
    parallel::gather(
        &mut problems,
        audited.output.iter(),
        |(path, content), found| {
            let outcome = file(
                audited,
                sheets.get(path).copied(),
                content,
                &out.join(path),
                found,
            );
            found.take(outcome.map_err(|error| error.hint(REBUILD)));
        },
    );
    let files = walkdir::WalkDir::new(out)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    for stray in files.filter(|entry| {
        entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "html")
    }) {
        let name = stray
            .path()
            .strip_prefix(out)
            .unwrap_or(stray.path())
            .to_string_lossy()
            .replace('\\', "/");
        if audited
            .output
            .get(&crate::stages::load::normal_name(&name))
            .is_none()
        {
            problems.push(
                Diagnostic::error(format!(
                    "{} comes from no source, so nothing in it is verified",
                    shown(stray.path())
                ))
                .warning(),
            );
        }
    }
    problems
}

fn file(
    audited: &Audited,
    sheet: Option<&Sealed>,
    content: &Content,
    path: &Path,
    problems: &mut Problems,
) -> Result<(), Diagnostic> {
    if is_same(content, path) {
        return Ok(());
    }
    let unreadable = |error| Diagnostic::io("read", path, &error);
    let differs = Diagnostic::error(format!(
        "{} differs from what the sources give",
        shown(path)
    ));
    let length = |path: &Path| path.metadata().map(|file| file.len()).map_err(unreadable);
    // Only text can differ harmlessly, and only a page is worth holding whole however long it is.
    let longest = match content {
        Content::Bytes(bytes) => limits::TEXT_BYTES + 2 * bytes.len() as u64,
        Content::Copy(source) if length(source)? > limits::TEXT_BYTES => 0,
        Content::Copy(_) => 2 * limits::TEXT_BYTES,
    };
    if length(path)? >= longest {
        return Err(differs);
    }
    let (on_disk, expected) = (std::fs::read(path).map_err(unreadable)?, content.bytes()?);
    let (Ok(expected), Ok(source)) = (
        std::str::from_utf8(&expected),
        Source::decode(shown(path), on_disk),
    ) else {
        return Err(differs);
    };
    match sheet.filter(|sheet| sheet.kind == SheetKind::Page) {
        Some(sheet) => page(audited, sheet, expected, &source, problems),
        None if expected.replace("\r\n", "\n") == source.text => {}
        None => {
            let at = expected
                .bytes()
                .zip(source.text.bytes())
                .take_while(|(a, b)| a == b)
                .count();
            return Err(differs.at(&source.span(at..at + 1)));
        }
    }
    Ok(())
}

fn page(
    audited: &Audited,
    sheet: &Sealed,
    expected: &str,
    source: &Arc<Source>,
    problems: &mut Problems,
) {
    let (wanted, found) = (
        reading::read(expected, &audited.retired),
        reading::read(&source.text, &audited.retired),
    );
    let mut errors = differences(&wanted.facts, &found.facts, source);
    let top = source.span(0..0);
    let (labels, built) = (collapse(&found.labels), collapse(&wanted.labels));
    for printed in sheet
        .printed
        .iter()
        .filter(|printed| printed.within.is_some())
    {
        let text = collapse(&printed.text);
        if labels.matches(&text).count() < built.matches(&text).count() {
            errors.push(top.error(format!(
                "the claim \"{text}\" is missing from this page's title or attributes"
            )));
        }
    }
    // The page may rightly quote a retired phrase, in a correction.
    let retired = audited.retired.find(&found.wording);
    if let Some((phrase, _)) = retired
        .last()
        .filter(|_| retired.len() > audited.retired.find(&wanted.wording).len())
    {
        errors.push(
            top.error("retired wording has come back into this page")
                .related(&phrase.span, "for instance"),
        );
    }
    if errors.is_empty() && (wanted.prose != found.prose || built != labels) {
        errors.push(
            top.error(
                "this page's claims hold, but its wording differs from what the sources give",
            )
            .warning(),
        );
    }
    problems.extend(errors.into_iter().map(|error| error.hint(REBUILD)));
}

fn differences(wanted: &[Fact], found: &[Fact], source: &Arc<Source>) -> Vec<Diagnostic> {
    let brief = |fact: &Fact| proofpress_core::value::Value::from(&*fact.shown).brief();
    let place = |at: usize| {
        let offset = found.get(at).map_or(source.text.len(), |fact| fact.offset);
        source.span(offset..offset + 1)
    };
    let [old, new] =
        [wanted, found].map(|facts| Vec::from_iter(facts.iter().map(|it| (&it.what, &it.shown))));
    let steps = capture_diff_slices(Algorithm::Patience, &old, &new);
    let mut errors = Vec::new();
    for step in steps.iter().filter(|step| step.tag() != DiffTag::Equal) {
        let (mut lost, mut gained) = (step.old_range(), step.new_range());
        while !lost.is_empty()
            && !gained.is_empty()
            && wanted[lost.start].what == found[gained.start].what
        {
            let (a, b) = (&wanted[lost.start], &found[gained.start]);
            let error = place(gained.start).error(format!(
                "this {} shows {} where the sources give {}",
                a.what,
                brief(b),
                brief(a)
            ));
            let added = b.shown.strip_prefix(&a.shown).unwrap_or_default();
            errors.push(if added.starts_with(char::is_alphabetic) {
                error.hint(JOINED)
            } else {
                error
            });
            (lost.start, gained.start) = (lost.start + 1, gained.start + 1);
        }
        errors.extend(wanted[lost].iter().map(|fact| {
            place(gained.start).error(format!(
                "a {} showing {} is missing here",
                fact.what,
                brief(fact)
            ))
        }));
        errors.extend(gained.map(|at| {
            place(at).error(format!(
                "the sources give no {} showing {}",
                found[at].what,
                brief(&found[at])
            ))
        }));
    }
    errors
}

//! Finds words that their own figures contradict, and comparisons that nothing checks.

mod directions;
mod names;
mod rows;
pub mod senses;
mod sentence;

use crate::common::document::{DocumentId, PerDocument};
use crate::common::words::words;
use crate::stages::load::{Level, Site};
use crate::stages::resolve::passages::Passages;
use crate::stages::resolve::{Document, Filled, Scope};
use crate::stages::verify::Verified;
use directions::Verdict;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use sentence::Sentence;

pub fn check(
    site: &Site,
    verified: &Verified,
    documents: &PerDocument<Document>,
    problems: &mut Problems,
) {
    let names = names::RowNames::of(verified);
    let pages = (0..site.pages.len()).map(DocumentId::page);
    site.gather(
        problems,
        pages,
        |&id| id,
        |id, found| {
            let document = &documents[id];
            let (level, passages) = (document.policy.wording, &document.passages);
            let mut context = None;
            let is_english = document.policy.locale.is_english();
            for passage in (0..passages.all().len()).filter(|_| level != Level::Off) {
                let Some(row) = typed_row(passages, passage) else {
                    continue;
                };
                let texts = [row, passages.text(passage)];
                let has_sense = is_english
                    && texts
                        .into_iter()
                        .flat_map(words)
                        .any(|word| senses::of(word).is_some());
                let mut named = names.within(texts[1]);
                named.extend(names.within(row));
                let has_name = !named.is_empty();
                if !(has_sense || has_name) {
                    continue;
                }
                let sentence = Sentence::of(document, passages, passage, row);
                let mut faults: Vec<_> = contradictions(&sentence).filter(|_| has_sense).collect();
                if has_name {
                    let context = context.get_or_insert_with(|| {
                        Scope::new(id, site, verified, &mut Problems::default())
                    });
                    faults.extend(rows::check(&sentence, &named, &names, context, verified));
                }
                found.extend(faults.into_iter().filter_map(|fault| level.apply(fault)));
            }
        },
    );
}

/// A warning for each sentence of a page that compares things, where neither a check nor its figures can confirm it.
pub fn unchecked(document: &Document, text: &Filled) -> Vec<Diagnostic> {
    if document.policy.wording == Level::Off || !document.policy.locale.is_english() {
        return Vec::new();
    }
    let passages = Passages::read(text, true);
    let doubt = |passage: usize| {
        let sentence = Sentence::of(document, &passages, passage, "");
        let is_open = |&at: &usize| {
            senses::compares(&sentence, at) && directions::judge(&sentence, at) == Verdict::Unknown
        };
        let at = (0..sentence.tokens.len()).find(is_open)?;
        let message = format!(
            "figures on this page have moved, so read this again: “{}”",
            passages.text(passage)
        );
        let hint = "a check, as in [faster]{check=\"d.a < d.b\"}, would hold it to the data";
        Some(sentence.span(at).error(message).hint(hint).warning())
    };
    // A drawn table's words are data, or headings.
    let is_prose = |&at: &usize| passages.all()[at].cell.is_none();
    (0..passages.all().len())
        .filter(is_prose)
        .filter_map(doubt)
        .collect()
}

fn contradictions<'a>(sentence: &'a Sentence) -> impl Iterator<Item = Diagnostic> + 'a {
    (0..sentence.tokens.len()).filter_map(|at| {
        let Verdict::Contradicted(figures) = directions::judge(sentence, at) else {
            return None;
        };
        let error = sentence.span(at).error(format!("“{}” does not fit {figures}", sentence.phrase(at)));
        let error = error.hint("reword it, or let the data choose the word, as in {{ if(d.b > d.a, \"rose\", \"fell\") }}");
        Some(error.hint(format!("if rounding hides a difference, show more digits; if the words are right, as of a rank, write [{}]{{literal=\"why\"}}", sentence.phrase(at))))
    })
}

/// The name of a cell's row in a table that was typed by hand; empty for a sentence; nothing in a drawn table.
fn typed_row(passages: &Passages, passage: usize) -> Option<&str> {
    passages.zones(passage).next()?;
    match passages.all()[passage].cell {
        None => Some(""),
        Some(cell) if passages.tables[cell.table as usize].drawn.is_some() => None,
        Some(cell) => Some(passages.row_and_column(cell).0)
            .filter(|row| *row != passages.text(passage))
            .or(Some("")),
    }
}

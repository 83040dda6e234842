//! Tests the `changes` of a new entry, which name values, against the lock's figures and today's.

use super::difference::{Difference, Differing};
use super::figures::{Meaning, locale_of, squeezed};
use super::formulas::{evaluate, overlaps, paths, reads, reprinted, value_of};
use crate::common::ClaimKind;
use crate::common::words::holds;
use crate::stages::load::lock::Lock;
use crate::stages::load::lock::log::{MovedFigure, MovedPassage};
use crate::stages::load::lock::pages::{Figure, Sentence};
use crate::stages::load::{Change, Correction};
use crate::stages::verify::Verified;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::Datum;
use proofpress_core::locale::Locale;
use proofpress_core::quantity;
use proofpress_core::value::{Value, Values};

/// Gives the entry at `at` the figures that its changes account for.
pub fn explain(
    at: usize,
    entry: &Correction,
    lock: &Lock,
    verified: &Verified,
    differences: &mut [Difference],
) -> Problems {
    let mut figures: Vec<&mut Differing> = differences
        .iter_mut()
        .flat_map(|it| &mut it.figures)
        .collect();
    let (mut problems, mut credible) = (Problems::default(), Vec::new());
    for change in &entry.changes {
        let name = squeezed(&change.name.text);
        let is_printed = |it: &&mut Differing| {
            squeezed(&it.name) == name && spells(&change.to, &it.moved.now, &it.locale)
        };
        let today = contradiction(change, verified).filter(|_| !figures.iter().any(is_printed));
        match today.map_or_else(|| published(change, lock), Err) {
            Ok(()) => credible.push(change),
            Err(problem) => problems.push(problem),
        }
    }
    for figure in figures.iter_mut().filter(|it| it.explained_by.is_none()) {
        match account_for(figure, &credible, verified) {
            Ok(true) => figure.explained_by = Some(at),
            Ok(false) => {}
            Err(problem) => problems.push(problem),
        }
    }
    problems
}

/// The problem, if today's value is not what a change says.
fn contradiction(change: &Change, verified: &Verified) -> Option<Diagnostic> {
    let today = evaluate(&change.name.text, verified, None).filter(|it| !is_now(change, it))?;
    let message = format!(
        "`{}` is {} today, not {}",
        change.name.text,
        today.brief(),
        change.to
    );
    Some(
        change
            .name
            .span
            .error(message)
            .hint("mend `to`, or take this change out"),
    )
}

/// A sentence of today that shows an entry's changes.
///
/// If the entry has a `was`, that is one which prints the new value of a figure there.
pub fn passage(sentence: &Sentence, entry: &Correction, locale: &Locale) -> Option<MovedPassage> {
    let mut passage = MovedPassage {
        now: sentence.text.clone(),
        ..MovedPassage::default()
    };
    let Some(quoted) = entry.was.as_ref().filter(|_| sentence.cell.is_none()) else {
        passage.was = undone(sentence, entry, locale).filter(|_| sentence.cell.is_none())?;
        return Some(passage);
    };
    let quantities = quantity::find(&quoted.text, locale);
    let is_quoted = |it: &&Change| {
        quantities
            .iter()
            .any(|was| value_of(&it.from) == was.value().into())
    };
    let changes: Vec<_> = entry.changes.iter().filter(is_quoted).collect();
    let is_changed = |it: &&Figure| {
        changes
            .iter()
            .any(|change| spells(&change.to, &it.text, locale))
    };
    passage.figures =
        Vec::from_iter(
            sentence
                .figures
                .iter()
                .filter(is_changed)
                .map(|it| MovedFigure {
                    now: it.text.clone(),
                    at: [0, it.at],
                    ..MovedFigure::default()
                }),
        );
    Some(passage).filter(|it| !it.figures.is_empty())
}

/// A sentence as it was before an entry's changes, if they alone say what each of its figures was.
fn undone(sentence: &Sentence, entry: &Correction, locale: &Locale) -> Option<String> {
    let mut text = sentence.text.clone();
    for figure in sentence
        .figures
        .iter()
        .rev()
        .filter(|it| it.kind == ClaimKind::Computed)
    {
        let mut changes = entry.changes.iter();
        let Some(change) = changes.find(|it| overlaps(&figure.from, &it.name.text)) else {
            // A definition may read any of them.
            figure.definitions.is_empty().then_some(())?;
            continue;
        };
        let [was, now] =
            [&change.from, &change.to].map(|it| reprinted(&value_of(it), figure, locale));
        let is_named = squeezed(&change.name.text) == squeezed(&figure.from);
        let now = now.filter(|now| is_named && holds(&figure.text, now))?;
        text.replace_range(figure.range(), &figure.text.replacen(&now, &was?, 1));
    }
    Some(text).filter(|text| *text != sentence.text)
}

/// If the lock prints the name alone, it must do so as the change says.
fn published(change: &Change, lock: &Lock) -> Result<(), Diagnostic> {
    let (name, mut other) = (squeezed(&change.name.text), None);
    let is_named = |it: &&Figure| it.kind == ClaimKind::Computed && squeezed(&it.from) == name;
    for page in lock.pages.values() {
        for figure in page
            .sentences
            .iter()
            .flat_map(|it| &it.figures)
            .filter(is_named)
        {
            if was(change, figure, &locale_of(page)) {
                return Ok(());
            }
            other = Some(figure);
        }
    }
    other.map_or(Ok(()), |figure| Err(misquoted(change, figure)))
}

/// Whether these changes are why a figure has moved.
fn account_for(
    figure: &Differing,
    changes: &[&Change],
    verified: &Verified,
) -> Result<bool, Diagnostic> {
    let names = [&figure.name, &figure.old.from].map(|it| squeezed(it));
    if let Some(change) = changes
        .iter()
        .find(|it| names.contains(&squeezed(&it.name.text)))
    {
        if !was(change, &figure.old, &figure.locale) {
            return Err(misquoted(change, &figure.old));
        }
        let today = evaluate(&figure.name, verified, None);
        return Ok(spells(&change.to, &figure.moved.now, &figure.locale)
            || today.is_some_and(|it| is_now(change, &it)));
    }
    let is_read =
        |it: &&&Change| !figure.moved.edited && reads(&figure.name, &it.name.text, verified);
    let concerned: Vec<_> = changes.iter().filter(is_read).collect();
    let Some(first) = concerned.first() else {
        return Ok(false);
    };
    let earlier = concerned
        .iter()
        .map(|it| (it.name.text.clone(), value_of(&it.from)));
    let (earlier, read): (Values, _) = (earlier.collect(), paths(&figure.name));
    // A change to part of a list cannot be put back into the whole.
    let replayable = earlier
        .keys()
        .flat_map(|name| paths(name))
        .all(|path| read.contains(&path));
    let replayed = evaluate(&figure.name, verified, Some(&earlier)).filter(|_| replayable);
    if replayed.is_none_or(|it| printed_as(&it.to_value(), &figure.old, &figure.locale)) {
        return Ok(true);
    }
    let message = format!(
        "with these changes undone, `{}` is not the {} that was published",
        figure.name, figure.old.text
    );
    let error = first.name.span.error(message);
    Err(error.hint("mend `from`, or add the other values that changed"))
}

fn misquoted(change: &Change, figure: &Figure) -> Diagnostic {
    let message = format!(
        "`{}` was published as {}, not {}",
        change.name.text, figure.text, change.from
    );
    change
        .name
        .span
        .error(message)
        .hint("mend `from`, or take this change out")
}

fn is_now(change: &Change, today: &Datum) -> bool {
    let to = value_of(&change.to);
    change.to == today.exact()
        || to == today.to_value()
        || today.number().is_some_and(|it| to == it.into())
}

fn was(change: &Change, old: &Figure, locale: &Locale) -> bool {
    let from = value_of(&change.from);
    spells(&change.from, &old.text, locale)
        || from == value_of(&old.text)
        || printed_as(&from, old, locale)
}

fn spells(typed: &str, printed: &str, locale: &Locale) -> bool {
    typed == printed
        || Meaning::of(typed, &Locale::default()).key() == Meaning::of(printed, locale).key()
}

fn printed_as(value: &Value, old: &Figure, locale: &Locale) -> bool {
    reprinted(value, old, locale).is_some_and(|text| holds(&old.text, &text))
}

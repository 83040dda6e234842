//! What stays fixed in an entry once it is accepted: its date, its kind, its pages and its changes.

use super::pages::{page_named, pages_named, wanted};
use super::pairing::Comparison;
use super::{Ledger, Status};
use crate::common::stored;
use crate::stages::load::lock::Lock;
use crate::stages::load::lock::log::{Facts, MovedPassage};
use crate::stages::load::{Correction, Site};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

const FINGERPRINT_DIGITS: usize = 16;

/// Gives each accepted entry what the lock holds of it, and reports those that are gone or have changed.
pub fn hold(site: &Site, lock: &Lock, ledger: &mut Ledger) -> Problems {
    let mut problems = Problems::default();
    for id in lock.corrections.keys() {
        let Some(at) = site.corrections.iter().position(|entry| entry.id == *id) else {
            let path = shown(&site.content.join(format!("corrections/{id}.md")));
            let error = Diagnostic::error(format!("the accepted correction {path} is gone"));
            problems.push(
                error.hint("restore it: an entry is ended by a later one that `supersedes` it"),
            );
            continue;
        };
        if let Some(facts) = lock.log.get(id) {
            problems.extend(check(
                site,
                &site.corrections[at],
                facts,
                &ledger.comparison,
            ));
            ledger.statuses[at] = status(site, facts, &ledger.comparison);
        }
    }
    problems
}

/// What the lock is to hold of an entry.
pub fn facts(site: &Site, entry: &Correction, status: &Status) -> Facts {
    let [was, now] = fingerprints(entry);
    let published = status.pages.iter().map(|&at| &site.pages[at].name);
    let mut pages: Vec<String> = published.chain(&status.absent).cloned().collect();
    pages.sort();
    Facts {
        date: entry.date.to_string(),
        update: entry.update,
        pages,
        named: named(entry),
        was: if status.withheld { String::new() } else { was },
        now,
        withheld: status.withheld,
        redacted: status.redacted,
        moved: status.moved.clone(),
    }
}

/// Reports each fact that the entry's file no longer gives.
fn check(site: &Site, entry: &Correction, facts: &Facts, comparison: &Comparison) -> Problems {
    let [was, now] = fingerprints(entry);
    let quotes_same = entry.withheld || facts.withheld || was == facts.was;
    let changes = if entry.figures.is_empty() {
        "changes"
    } else {
        "figures"
    };
    let kind = if facts.update { "update" } else { "correction" };
    let tests = [
        (
            "date",
            entry.date.to_string() == facts.date,
            format!("it was {}", facts.date),
        ),
        (
            "kind",
            entry.update == facts.update,
            format!("it was `{kind}`"),
        ),
        (
            "page",
            names_same_pages(site, entry, facts, comparison),
            format!("it was [{}]", facts.named.join(", ")),
        ),
        (
            changes,
            facts.redacted || quotes_same && now == facts.now,
            "restore the file from version control".into(),
        ),
    ];
    let broken = tests.into_iter().filter(|(_, holds, _)| !holds);
    broken
        .map(|(key, _, hint)| {
            let error = entry.key(key).error(format!(
                "this entry has been accepted, so its `{key}` cannot change"
            ));
            error
                .hint(hint)
                .hint("to put it right, add an entry that `supersedes` it")
        })
        .collect()
}

/// The entry as the lock holds it, on the pages and formulas that its figures have today.
fn status(site: &Site, facts: &Facts, comparison: &Comparison) -> Status {
    let mut status = Status {
        withheld: facts.withheld,
        redacted: facts.redacted,
        moved: facts
            .moved
            .iter()
            .map(|it| followed(it, comparison))
            .collect(),
        ..Status::default()
    };
    for name in facts.pages.iter().map(|name| comparison.page(name)) {
        match page_named(site, name) {
            Some(at) => status.pages.push(at),
            None => status.absent.push(name.into()),
        }
    }
    status
}

fn followed(moved: &MovedPassage, comparison: &Comparison) -> MovedPassage {
    let mut now = moved.clone();
    now.page = comparison.page(&moved.page).into();
    for figure in now.figures.iter_mut().rev() {
        [now.page, figure.from] = comparison.successor(&moved.page, &figure.from);
    }
    now
}

/// A page that is gone may give way to another name for it.
fn names_same_pages(
    site: &Site,
    entry: &Correction,
    facts: &Facts,
    comparison: &Comparison,
) -> bool {
    let typed = named(entry);
    let lost: Vec<_> = facts
        .named
        .iter()
        .filter(|name| !typed.contains(name))
        .collect();
    let is_known = |name: &String| {
        facts.named.contains(name) || facts.pages.iter().any(|it| comparison.page(it) == name)
    };
    lost.iter().all(|name| pages_named(site, name).is_empty())
        && typed.iter().filter(|name| !is_known(name)).count() <= lost.len()
        && (lost.is_empty() || !typed.is_empty())
}

fn named(entry: &Correction) -> Vec<String> {
    let mut names: Vec<String> = entry.pages.iter().map(wanted).collect();
    names.sort();
    names
}

/// Of the old sides, and of the new.
fn fingerprints(entry: &Correction) -> [String; 2] {
    let (mut was, mut now) = (Vec::new(), Vec::new());
    for change in &entry.changes {
        was.push(format!("{} {}", change.name.text, change.from));
        now.push(format!("{} {}", change.name.text, change.to));
    }
    for quotation in &entry.figures {
        was.extend(quotation.was.clone());
        now.extend(quotation.now.iter().chain(&quotation.fingerprint).cloned());
    }
    [was, now].map(|mut parts| {
        parts.sort();
        let digits = if parts.is_empty() {
            0
        } else {
            FINGERPRINT_DIGITS
        };
        stored::fingerprint(parts)[..digits].into()
    })
}

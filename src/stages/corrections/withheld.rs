//! Keeps what an entry withholds out of the whole log, and out of the lock.

use std::collections::{BTreeMap, BTreeSet};

use super::pages::page_named;
use super::records::reworded;
use super::{Ledger, Status};
use crate::common::document::DocumentId;
use crate::common::marks;
use crate::common::words::{holds, spaced};
use crate::stages::load::lock::log::{MovedFigure, MovedPassage};
use crate::stages::load::{Correction, Site};
use crate::stages::resolve::Resolved;
use crate::stages::resolve::passages::Passages;
use proofpress_core::diagnostic::Problems;
use proofpress_markup::scan;

/// These may open a sentence with a capital, and name nothing.
const COMMON: &str = "a about after all also an and as at but by for from he her here his however i if in it its \
    now of on one only our she so some that the their then there these they this those to we when while with yet";

/// What one entry withholds.
#[derive(Default)]
struct Secrets {
    /// Names and sentences, which are secret wherever they stand.
    texts: BTreeSet<String>,
    /// A number says nothing but on its own page.
    numbers: BTreeMap<String, BTreeSet<String>>,
}

/// Words that an author wrote are not cut, so those that repeat a secret are errors.
pub fn redact(site: &Site, resolved: &Resolved, ledger: &mut Ledger) -> Problems {
    let mut problems = Problems::default();
    let entries = site.corrections.iter().enumerate();
    for (at, entry) in entries.filter(|(_, entry)| entry.withheld) {
        let secrets = Secrets::of(site, resolved, ledger, at);
        // What was written after it was accepted may use the same words again.
        let end = if ledger.statuses[at].withheld {
            at + 1
        } else {
            usize::MAX
        };
        let others = site
            .corrections
            .iter()
            .zip(&mut ledger.statuses)
            .enumerate();
        for (place, (other, status)) in others.take(end) {
            secrets.cut(site, other, status);
            let pages = pages(site, status);
            if let Some(secret) = secrets.find(&prose(site, resolved, place), &pages) {
                let found = other.body.text().find(secret);
                let span = found.map_or(other.span(), |at| other.body.part(at..at + secret.len()));
                let message = format!(
                    "this entry prints “{secret}”, which `{}` has withheld",
                    entry.id
                );
                problems.push(span.error(message).hint("reword the entry without it"));
            }
        }
        ledger.statuses[at].withheld = true;
    }
    let withheld = ledger.statuses.iter_mut().filter(|it| it.withheld);
    for passage in withheld.flat_map(|it| &mut it.moved) {
        passage.was.clear();
        passage.figures.iter_mut().for_each(|it| it.was.clear());
        passage.table.iter_mut().for_each(|it| it.removed.clear());
    }
    problems
}

impl Secrets {
    /// Its old figures, sentences and names, but for those that its pages still print.
    fn of(site: &Site, resolved: &Resolved, ledger: &Ledger, at: usize) -> Self {
        let (entry, status) = (&site.corrections[at], &ledger.statuses[at]);
        let mut old = BTreeMap::<&str, Vec<&str>>::new();
        for passage in status.moved.iter().chain(reworded(site, entry, ledger)) {
            let texts = old.entry(&passage.page).or_default();
            texts.extend(with_names(&passage.was));
            texts.extend(passage.figures.iter().map(|it| &*it.was));
            let rows = passage.table.iter().flat_map(|it| &it.removed);
            texts.extend(rows.map(String::as_str));
        }
        for page in pages(site, status) {
            let texts = old.entry(page).or_default();
            let quoted = entry.figures.iter();
            let quoted = quoted.filter(|it| it.page.as_ref().is_none_or(|it| it == page));
            texts.extend(quoted.flat_map(|it| &it.was).flat_map(|it| with_names(it)));
            texts.extend(entry.changes.iter().map(|it| &*it.from));
        }
        // A name that an earlier entry respelt is the same name.
        for passage in ledger.statuses[..at].iter().rev().flat_map(|it| &it.moved) {
            if let Some(texts) = old.get_mut(&*passage.page) {
                let is_name = |it: &&MovedFigure| {
                    !it.now.contains(char::is_numeric) && texts.contains(&&*it.now)
                };
                let earlier: Vec<_> = passage.figures.iter().filter(is_name).collect();
                texts.extend(earlier.into_iter().map(|it| &*it.was));
            }
        }
        let mut secrets = Self::default();
        let typed = entry.was.iter().chain(&entry.retires);
        secrets.texts.extend(typed.map(|it| it.text.clone()));
        for (page, texts) in old {
            let today = page_named(site, page).map(|at| &resolved.texts[DocumentId::page(at)]);
            let today = today.map(Passages::every).unwrap_or_default();
            let today = Vec::from_iter((0..today.all().len()).map(|at| today.text(at))).join("\n");
            for text in texts
                .into_iter()
                .filter(|it| !it.is_empty() && !holds(&today, it))
            {
                match text.contains(char::is_alphabetic) {
                    true => secrets.texts.insert(text.into()),
                    false => secrets
                        .numbers
                        .entry(page.into())
                        .or_default()
                        .insert(text.into()),
                };
            }
        }
        secrets
    }

    /// A secret in a text that is about these pages.
    fn find(&self, text: &str, pages: &[&str]) -> Option<&String> {
        let numbers = pages.iter().filter_map(|page| self.numbers.get(*page));
        let mut all = self.texts.iter().chain(numbers.flatten());
        all.find(|secret| holds(text, secret))
    }

    /// Takes them out of all that the log quotes for an entry.
    fn cut(&self, site: &Site, entry: &Correction, status: &mut Status) {
        let keys = entry.was.iter().chain(&entry.retires).chain(&entry.guard);
        let changes = entry.changes.iter();
        let changes = changes.flat_map(|it| [&it.name.text, &it.from, &it.to]);
        let pages = pages(site, status);
        let mut keys = keys.map(|it| &it.text).chain(changes);
        if !entry.withheld && keys.any(|it| self.find(it, &pages).is_some()) {
            (status.withheld, status.redacted) = (true, true);
        }
        for MovedPassage {
            page,
            was,
            now,
            table,
            figures,
        } in &mut status.moved
        {
            let cells = figures.iter_mut();
            let cells = cells.flat_map(|it| {
                [
                    &mut it.was,
                    &mut it.now,
                    &mut it.row,
                    &mut it.column,
                    &mut it.from,
                ]
            });
            let tally = table.iter_mut();
            let tally = tally.flat_map(|it| {
                it.added
                    .iter_mut()
                    .chain(&mut it.removed)
                    .chain([&mut it.title])
            });
            for text in [was, now].into_iter().chain(cells).chain(tally) {
                if self.find(text, &[page]).is_some() {
                    text.clear();
                    status.redacted |= !entry.withheld;
                }
            }
        }
    }
}

/// A sentence, and those of its words that have a capital or a digit.
fn with_names(sentence: &str) -> impl Iterator<Item = &str> {
    let is_name = |word: &&str| {
        word.contains(|c: char| c.is_uppercase() || c.is_numeric())
            && !COMMON.split(' ').any(|it| it.eq_ignore_ascii_case(word))
    };
    let words = spaced(sentence).into_iter().map(|range| &sentence[range]);
    words.filter(is_name).chain([sentence])
}

fn pages<'a>(site: &'a Site, status: &Status) -> Vec<&'a str> {
    status
        .pages
        .iter()
        .map(|&at| &*site.pages[at].name)
        .collect()
}

/// All that an entry's author wrote and the log prints, with the formulas and values behind it.
fn prose(site: &Site, resolved: &Resolved, at: usize) -> String {
    let (entry, id) = (&site.corrections[at], site.correction_id(at));
    let (document, prose) = (&resolved.documents[id], &resolved.texts[id].prose);
    let mut texts = vec![scan::text_of(&marks::strip(&prose.body))];
    let keys = [&prose.title, &prose.label, &prose.credit]
        .into_iter()
        .flatten();
    texts.extend(keys.map(|it| marks::strip(it).into()));
    texts.extend(entry.open.iter().map(|it| it.text.clone()));
    texts.extend(document.claims.iter().map(|it| it.from.clone()));
    texts.extend(document.own_reads.values().map(ToString::to_string));
    texts.join("\n")
}

//! What the lock keeps of the passages that each entry changed.

use super::pages::names;
use super::{Difference, Ledger, new_entries};
use crate::common::words::holds_words;
use crate::stages::load::lock::log::MovedPassage;
use crate::stages::load::{Correction, Quotation, Site};

/// Of a table's changed cells, and of its new and lost rows, no more are kept than a reader could use.
const MOST_CELLS: usize = 500;
const MOST_ROWS: usize = 20;

pub fn add(site: &Site, ledger: &mut Ledger) {
    let mut refilled: Vec<_> = ledger.refilled().cloned().collect();
    for (at, entry) in new_entries(site).rev() {
        let mut moved: Vec<_> = match site.lock {
            Some(_) => ledger
                .differences_of(Some(at))
                .into_iter()
                .map(record)
                .collect(),
            // There is nothing to test the entry by.
            None => entry.figures.iter().map(as_quoted).collect(),
        };
        if entry.update {
            moved.extend(refilled.extract_if(.., |it| {
                entry.pages.is_empty() || names(site, entry, &it.page)
            }));
        } else if moved.is_empty() && entry.was.is_none() && entry.edition.is_none() {
            moved.extend(reworded(site, entry, ledger).cloned());
        }
        let tallies = moved.iter_mut().flat_map(|it| &mut it.table);
        for rows in tallies.flat_map(|it| [&mut it.added, &mut it.removed]) {
            if rows.len() > MOST_ROWS {
                rows.splice(MOST_ROWS.., ["…".into()]);
            }
        }
        ledger.statuses[at].moved = moved;
    }
}

/// The sentences with other words that an entry is about: those on its pages, or the one that it names.
pub fn reworded<'a>(
    site: &Site,
    entry: &Correction,
    ledger: &'a Ledger,
) -> impl Iterator<Item = &'a MovedPassage> {
    ledger.comparison.reworded.iter().filter(|it| {
        names(site, entry, &it.page)
            && entry
                .passage
                .iter()
                .all(|words| holds_words(&it.now, &words.text))
    })
}

fn record(
    Difference {
        mut passage,
        figures,
        ..
    }: Difference,
) -> MovedPassage {
    if let Some(tally) = &mut passage.table {
        tally.changed = figures.iter().filter(|it| !it.moved.points).count();
        tally.of = tally.of.max(tally.changed);
    }
    let figures = figures.into_iter().take(MOST_CELLS);
    passage.figures = figures.map(|it| it.moved).collect();
    passage
}

fn as_quoted(quotation: &Quotation) -> MovedPassage {
    MovedPassage {
        page: quotation.page.clone().unwrap_or_default(),
        was: quotation.was.clone().unwrap_or_default(),
        now: quotation.now.clone().unwrap_or_default(),
        ..MovedPassage::default()
    }
}

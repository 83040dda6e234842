//! Finds the pages that have been renamed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::passage::Passage;
use super::pool::key;
use super::side::Side;
use crate::common::ClaimKind;
use crate::stages::corrections::figures::squeezed;
use crate::stages::load::lock::pages::Figure;

/// What this many pages share tells none of them apart.
const MOST_SHARING: usize = 8;

/// The new name of each page that is gone, if one of the fresh pages has most of its figures.
pub fn find(gone: &[&Side], fresh: &[&Side]) -> BTreeMap<String, String> {
    let (mut holders, mut sizes) = (HashMap::<u64, Vec<usize>>::new(), Vec::new());
    for (at, side) in gone.iter().enumerate().filter(|_| !fresh.is_empty()) {
        let figures = clues(side);
        sizes.push(figures.len());
        for clue in figures.into_iter().flatten() {
            let pages = holders.entry(clue).or_default();
            pages.extend((pages.last() != Some(&at)).then_some(at));
        }
    }
    holders.retain(|_, pages| pages.len() <= MOST_SHARING);
    let mut candidates = Vec::new();
    for side in fresh.iter().filter(|_| !gone.is_empty()) {
        let (mut votes, figures) = (BTreeMap::<usize, (usize, usize)>::new(), clues(side));
        for figure in &figures {
            let holders = figure.iter().filter_map(|it| holders.get(it));
            let mut pages: Vec<_> = holders.flatten().collect();
            pages.sort_unstable();
            for same in pages.chunk_by(|a, b| a == b) {
                let (figures, clues) = votes.entry(*same[0]).or_default();
                (*figures, *clues) = (*figures + 1, *clues + same.len());
            }
        }
        for (at, (shared, strength)) in votes {
            // One that has long been gone must also have kept some of its words.
            let enough = 2 * shared >= figures.len().max(sizes[at])
                && (!gone[at].page.absent || strength > shared);
            candidates.extend(enough.then_some((strength, gone[at].name, side.name)));
        }
    }
    candidates.sort_by_key(|(strength, ..)| Reverse(*strength));
    let (mut renames, mut taken) = (BTreeMap::new(), HashSet::new());
    for (_, old, new) in candidates {
        if !renames.contains_key(old) && taken.insert(new) {
            renames.insert(old.to_owned(), new.to_owned());
        }
    }
    renames
}

/// For each figure or table, what another page of the same row would share if it held the same.
fn clues(side: &Side) -> Vec<[u64; 3]> {
    let origin = |it: &Figure| key((squeezed(&it.from), &it.definitions));
    let (page, mut clues) = (side.page, Vec::new());
    for (at, sentence) in page.sentences.iter().enumerate() {
        let words = key(&Passage::sentence(side, at, sentence).words);
        clues.extend(sentence.figures.iter().map(|it| {
            let worded = key((words, origin(it)));
            let is_computed = it.kind == ClaimKind::Computed;
            let alone = if is_computed { origin(it) } else { worded };
            [alone, worded, key(&sentence.text)]
        }));
    }
    for table in &page.tables {
        let headings: Vec<_> = table.columns.iter().map(|it| &it.heading).collect();
        let figures = table.columns.iter().flat_map(|it| &it.figures);
        let from = key((&table.from, figures.map(origin).collect::<Vec<_>>()));
        clues.push([from, key((from, headings)), key(&table.rows)]);
    }
    let shown = page.shown.iter();
    clues.extend(shown.map(|it| ["", &it.by, &it.key].map(|part| key((&it.from, part)))));
    clues.extend((!page.opening.is_empty()).then(|| [key(&page.opening); 3]));
    let of_row = |clues: [u64; 3]| clues.map(|clue| key((side.row(), clue)));
    clues.into_iter().map(of_row).collect()
}

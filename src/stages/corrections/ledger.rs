//! Where each entry of the log stands, and what has changed since the lock was written.

use std::collections::BTreeMap;

use super::difference::Difference;
use super::pairing::Comparison;
use crate::stages::load::lock::AcceptedMedia;
use crate::stages::load::lock::log::MovedPassage;
use crate::stages::load::{Correction, Site};
use proofpress_markup::tree::Text;

#[derive(Clone, Default)]
pub struct Ledger {
    /// In the order of the site's corrections.
    pub statuses: Vec<Status>,
    pub comparison: Comparison,
    /// The hand-made files, for the next lock.
    pub media: BTreeMap<String, AcceptedMedia>,
}

#[derive(Default, Clone)]
pub struct Status {
    /// The pages that it corrects, by their places among the site's pages.
    pub pages: Vec<usize>,
    /// The names of those that are not published now.
    pub absent: Vec<String>,
    pub superseded_by: Option<usize>,
    /// The entry that ended its open items, by superseding or closing it.
    pub closed_by: Option<usize>,
    /// As the lock holds them.
    pub moved: Vec<MovedPassage>,
    /// What the log prints: those, or else the passages that its other keys lead to.
    pub passages: Vec<Quoted>,
    /// To the place that it names, if none of its passages links there.
    pub link: Option<Link>,
    /// Nothing is told of what its figures were.
    pub withheld: bool,
    /// It quoted what another entry withholds.
    pub redacted: bool,
    /// Its `figures` are not today's.
    pub stale: bool,
}

/// A passage as it was and as it is, and where it stands today.
pub type Quoted = (MovedPassage, Option<Link>);

#[derive(Clone, PartialEq)]
pub struct Link {
    pub page: usize,
    pub fragment: String,
}

/// Those that the lock does not hold yet, with their places among the site's corrections.
pub fn new_entries(site: &Site) -> impl DoubleEndedIterator<Item = (usize, &Correction)> {
    let is_accepted = |id| {
        site.lock
            .iter()
            .any(|lock| lock.corrections.contains_key(id))
    };
    let entries = site.corrections.iter().enumerate();
    entries.filter(move |(_, entry)| !is_accepted(&entry.id))
}

impl Ledger {
    /// The differences that this entry explains, or that none does.
    pub fn differences_of(&self, entry: Option<usize>) -> Vec<Difference> {
        let own = |difference: &Difference| {
            let figures = difference.figures.iter();
            let figures = Vec::from_iter(figures.filter(|it| it.explained_by == entry).cloned());
            (!figures.is_empty()).then(|| Difference {
                document: difference.document,
                passage: difference.passage.clone(),
                figures,
            })
        };
        self.comparison.differences.iter().filter_map(own).collect()
    }

    /// The tables and charts that have only lost or gained rows.
    pub fn refilled(&self) -> impl Iterator<Item = &MovedPassage> {
        let unmoved = self.comparison.differences.iter();
        let unmoved = unmoved
            .filter(|it| it.figures.is_empty())
            .map(|it| &it.passage);
        unmoved.filter(|it| {
            it.table
                .iter()
                .any(|it| it.added.len() + it.removed.len() > 0)
        })
    }

    /// The wording that may not come back.
    pub fn retired<'a>(&self, site: &'a Site) -> Vec<&'a Text> {
        let entries = site.corrections.iter().zip(&self.statuses);
        let standing = entries.filter(|(_, status)| status.superseded_by.is_none());
        standing.flat_map(|(entry, _)| &entry.retires).collect()
    }
}

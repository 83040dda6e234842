//! What has changed since the lock was written.

use std::collections::{BTreeMap, HashMap};

use super::item::Item;
use super::rounds::Pair;
use super::side::Side;
use crate::stages::corrections::difference::Difference;
use crate::stages::load::lock::log::MovedPassage;
use crate::stages::load::lock::pages::Page;

#[derive(Clone, Default)]
pub struct Comparison {
    pub differences: Vec<Difference>,
    /// Sentences that have other words and the same figures.
    pub reworded: Vec<MovedPassage>,
    /// Figures that are new, and those no longer printed, in a few words each.
    pub came: Vec<String>,
    pub went: Vec<String>,
    /// What the pages that are not published now printed when they were.
    pub absent: BTreeMap<String, Page>,
    /// From old names to new.
    pub(super) renames: BTreeMap<String, String>,
    /// From a figure's page and formula in the lock to today's.
    successors: HashMap<[String; 2], [String; 2]>,
}

impl Comparison {
    /// What a page of the lock is called today.
    pub fn page<'a>(&'a self, name: &'a str) -> &'a str {
        self.renames.get(name).map_or(name, String::as_str)
    }

    /// Today's page and formula for those of a figure in the lock.
    pub fn successor(&self, page: &str, formula: &str) -> [String; 2] {
        let old = [self.page(page), formula].map(String::from);
        self.successors.get(&old).cloned().unwrap_or(old)
    }

    /// A formula that some figure has kept is its own successor.
    pub(super) fn follow(&mut self, (old, new): &Pair) {
        let origin = |it: &Item| [it.side().name, &it.figure().from].map(String::from);
        let (old, new) = (origin(old), origin(new));
        if old == new || !self.successors.contains_key(&old) {
            self.successors.insert(old, new);
        }
    }

    pub(super) fn keep_absent(&mut self, side: &Side) -> &mut Page {
        self.absent.entry(side.name.into()).or_insert_with(|| Page {
            absent: true,
            row: side.page.row.clone(),
            language: side.page.language.clone(),
            ..Page::default()
        })
    }
}

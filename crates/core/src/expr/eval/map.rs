//! Values by key. One from a verifier numbers its entries, so that what was read of it can be told from the rest.

use std::sync::Arc;

use indexmap::IndexMap;

use super::datum::Datum;

/// What a group, or a row of a map, calls its name.
pub(super) const KEY: &str = "key";
/// What a row of a map calls its value, if that is no map itself.
pub(super) const VALUE: &str = "value";

#[derive(Debug, Clone, Default)]
pub struct Map {
    entries: IndexMap<String, Datum>,
    serials: Option<Serials>,
    /// If this is a row that was made of another map's entry: that map's serials, and the entry's place.
    outer: Option<(Serials, usize)>,
}

/// The numbers of a map's or a list's parts among all under one name: its length, then each key and each value.
#[derive(Debug, Clone)]
pub(super) struct Serials {
    name: Arc<str>,
    first: u32,
    entries: usize,
}

/// What can be read of a map. To go through its values reads its length, and none of its keys.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Length,
    Key(usize),
    Value(usize),
}

impl Serials {
    /// Takes the next numbers after `count`.
    pub fn new(name: &Arc<str>, entries: usize, count: &mut u32) -> Self {
        let first = std::mem::replace(count, *count + 2 * entries as u32 + 1);
        Self {
            name: name.clone(),
            first,
            entries,
        }
    }

    pub fn of(&self, part: Part) -> Option<(&Arc<str>, u32)> {
        let offset = match part {
            Part::Length => 0,
            Part::Key(at) if at < self.entries => 2 * at + 1,
            Part::Value(at) if at < self.entries => 2 * at + 2,
            _ => return None,
        };
        Some((&self.name, self.first + offset as u32))
    }
}

impl Map {
    pub(super) fn new(entries: IndexMap<String, Datum>, serials: Option<Serials>) -> Self {
        Self {
            entries,
            serials,
            outer: None,
        }
    }

    pub(super) fn serial(&self, part: Part) -> Option<(&Arc<str>, u32)> {
        let own = self.serials.as_ref().and_then(|serials| serials.of(part));
        own.or_else(|| match (part, &self.outer) {
            (Part::Value(at), Some((outer, entry))) => {
                let is_key = self.entries.get_index(at)?.0 == KEY;
                outer.of(if is_key {
                    Part::Key(*entry)
                } else {
                    Part::Value(*entry)
                })
            }
            _ => None,
        })
    }

    /// An entry as a row, which gains `key`, and `value` if it is no map itself.
    pub(super) fn row(&self, at: usize) -> Datum {
        let mut row = match &self.entries[at] {
            Datum::Map(own) => (**own).clone(),
            single => Self::new(
                [(VALUE.to_owned(), single.clone())].into_iter().collect(),
                None,
            ),
        };
        let key = self.entries.get_index(at).map_or("", |(key, _)| key);
        row.entries
            .entry(KEY.into())
            .or_insert(Datum::Text(key.into()));
        row.outer = self.serials.clone().map(|serials| (serials, at));
        row.into()
    }
}

impl std::ops::Deref for Map {
    type Target = IndexMap<String, Datum>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl From<Map> for Datum {
    fn from(map: Map) -> Self {
        Self::Map(Arc::new(map))
    }
}

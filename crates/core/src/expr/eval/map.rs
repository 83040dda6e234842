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
}

/// The numbers of a map's entries among all under one name. The number after them stands for its keys.
#[derive(Debug, Clone)]
pub(super) struct Serials {
    pub name: Arc<str>,
    pub first: u32,
    pub count: u32,
}

impl Map {
    pub(super) fn new(entries: IndexMap<String, Datum>, serials: Option<Serials>) -> Self {
        Self { entries, serials }
    }

    /// That of an entry, or with `None` that of the keys.
    pub(super) fn serial(&self, at: Option<usize>) -> Option<(&Arc<str>, u32)> {
        let Serials { name, first, count } = self.serials.as_ref()?;
        let offset = at.map_or(Some(*count), |at| Some(at as u32).filter(|at| at < count))?;
        Some((name, first + offset))
    }

    /// An entry as a row, which gains `key`, and `value` if it is no map itself.
    pub(super) fn row(&self, at: usize) -> Datum {
        let mut row = match &self.entries[at] {
            Datum::Map(own) => (**own).clone(),
            single => {
                let own = |(name, first): (&Arc<str>, u32)| Serials {
                    name: name.clone(),
                    first,
                    count: 1,
                };
                let entries = [(VALUE.to_owned(), single.clone())].into_iter().collect();
                Self::new(entries, self.serial(Some(at)).map(own))
            }
        };
        let key = self.entries.get_index(at).map_or("", |(key, _)| key);
        row.entries
            .entry(KEY.into())
            .or_insert(Datum::Text(key.into()));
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

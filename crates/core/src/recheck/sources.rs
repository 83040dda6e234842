//! The verifiers whose published data have been loaded.

use std::sync::Arc;

use super::data::Data;
use super::{Fault, Verdict};
use crate::expr::Names;
use crate::table::Table;
use crate::value::{Value, Values, enclosing_names};

#[derive(Default)]
pub struct Sources {
    /// Each with the verdict that a claim earns by agreeing with it.
    standings: Vec<(String, Verdict)>,
    pub values: Values,
    tables: Vec<(String, Arc<Table>)>,
}

impl Sources {
    /// With no `data`, it is damaged.
    pub fn set(&mut self, verifier: &str, standing: Verdict, data: Option<Data>) {
        let is_own = |name: &str| enclosing_names(name).last() == Some(verifier);
        // One verifier cannot answer for the names of another.
        let data = data.filter(|data| {
            data.values.iter().all(|(name, _)| is_own(name))
                && data.tables.iter().all(|(name, _)| is_own(name))
        });
        let damaged = Verdict::Fails(Fault::Damaged, String::new());
        self.standings.retain(|(name, _)| name != verifier);
        (self.standings).push((
            verifier.into(),
            if data.is_some() { standing } else { damaged },
        ));
        let Data { values, tables } = data.unwrap_or_default();
        let earlier = std::mem::take(&mut self.values).into_iter();
        for (name, value) in earlier.filter(|(name, _)| !is_own(name)).chain(values) {
            self.values.insert(name, value);
        }
        self.tables.retain(|(name, _)| !is_own(name));
        self.tables.extend(tables);
    }

    /// What a claim earns by agreeing with this verifier, or the verdict on any claim that needs it.
    pub fn standing(&self, verifier: &str) -> Result<Verdict, Verdict> {
        match self.standings.iter().find(|(name, _)| name == verifier) {
            None => Err(Verdict::Unchecked("not-loaded".into())),
            Some((_, damaged @ Verdict::Fails(..))) => Err(damaged.clone()),
            Some((_, standing)) => Ok(standing.clone()),
        }
    }
}

impl Names for Sources {
    fn value_of(&self, verifier: &str) -> Option<Option<&Value>> {
        self.values.get(verifier).map(Some)
    }

    fn table_of(&self, name: &str) -> Option<&Arc<Table>> {
        let (_, table) = self.tables.iter().find(|(known, _)| known == name)?;
        Some(table)
    }

    fn verifiers(&self) -> Vec<&str> {
        self.standings.iter().map(|(name, _)| &**name).collect()
    }
}

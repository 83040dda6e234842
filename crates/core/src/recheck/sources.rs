//! What verifiers have published, in the three forms that it takes.

use std::sync::Arc;

use super::{Fault, Verdict};
use crate::expr::Names;
use crate::table::Table;
use crate::value::{Value, Values, enclosing_names};

/// Of a script of published data.
pub const VERSION: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A data file that is a table, in its plain form.
    Table,
    /// Any other data file, as JSON.
    Value,
    /// What the pages read from a program: a JSON object of values by name.
    Results,
}

impl Form {
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Value => "value",
            Self::Results => "results",
        }
    }
}

#[derive(Default)]
pub struct Sources {
    by_name: Vec<(String, Source)>,
    results: Values,
}

enum Source {
    Table(Arc<Table>),
    Value(Value),
    Program,
    Damaged,
}

impl Sources {
    pub fn add(&mut self, verifier: &str, version: u32, form: &str, text: &str) {
        let is_own = |name: &str| enclosing_names(name).last() == Some(verifier);
        let mut results = Values::new();
        for (name, value) in std::mem::take(&mut self.results) {
            if !is_own(&name) {
                results.insert(name, value);
            }
        }
        self.results = results;
        let source = if version != VERSION {
            None
        } else if form == Form::Table.name() {
            Table::from_plain(text, verifier)
                .ok()
                .map(|table| Source::Table(table.into()))
        } else {
            match crate::plain_json::value(text) {
                Some(value) if form == Form::Value.name() => Some(Source::Value(value)),
                // A program cannot answer for the names of a data file.
                Some(Value::Map(values))
                    if form == Form::Results.name() && values.keys().all(|name| is_own(name)) =>
                {
                    self.results.extend(values);
                    Some(Source::Program)
                }
                _ => None,
            }
        };
        self.set(verifier, source.unwrap_or(Source::Damaged));
    }

    pub fn distrust(&mut self, verifier: &str) {
        self.set(verifier, Source::Damaged);
    }

    /// The verdict on a claim that reads this verifier, if it cannot be read.
    pub fn ready(&self, verifier: &str) -> Result<(), Verdict> {
        match self.get(verifier) {
            None => Err(Verdict::Unchecked("not-loaded".into())),
            Some(Source::Damaged) => Err(Verdict::Fails(Fault::Damaged, String::new())),
            Some(_) => Ok(()),
        }
    }

    fn get(&self, verifier: &str) -> Option<&Source> {
        let (_, source) = self.by_name.iter().find(|(name, _)| name == verifier)?;
        Some(source)
    }

    fn set(&mut self, verifier: &str, source: Source) {
        self.by_name.retain(|(name, _)| name != verifier);
        self.by_name.push((verifier.into(), source));
    }

    pub fn is_program(&self, verifier: &str) -> bool {
        matches!(self.get(verifier), Some(Source::Program))
    }

    pub fn results(&self) -> &Values {
        &self.results
    }
}

impl Names for Sources {
    fn value_of(&self, verifier: &str) -> Option<Option<&Value>> {
        match self.get(verifier)? {
            Source::Value(value) => Some(Some(value)),
            _ => None,
        }
    }

    fn table_of(&self, verifier: &str) -> Option<&Arc<Table>> {
        match self.get(verifier)? {
            Source::Table(table) => Some(table),
            _ => None,
        }
    }

    fn verifiers(&self) -> Vec<&str> {
        self.by_name.iter().map(|(name, _)| name.as_str()).collect()
    }
}

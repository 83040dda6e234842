//! The values that pages may read, and how each was obtained.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use super::provenance::Provenance;
use super::{Origin, Outcome, Snapshot, Tables};
use crate::stages::load::lock::ProofRecord;
use crate::stages::load::{Site, Verifier};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::{Definitions, Evaluator, Formula, Memo, Names};
use proofpress_core::table::Table;
use proofpress_core::value::{Value, child_name};

/// The key under which a verifier describes its values.
const HOW: &str = "_how";
/// The key under which it lists the values that it was given and only passes on.
const GIVEN: &str = "_given";
pub(super) const DESCRIPTIONS: [&str; 2] = [HOW, GIVEN];

pub struct Verified {
    /// Each verifier's results; `None` where it failed.
    results: IndexMap<String, Option<Results>>,
    /// The `let` table of `site.toml`.
    definitions: OnceLock<Arc<Definitions>>,
    /// What has been worked out from the results so far.
    pub memo: Memo,
}

#[derive(Clone)]
pub struct Results {
    /// Empty for a file that is only a table.
    pub value: Value,
    /// The one of `tables` that is all of its value.
    pub table: Option<Arc<Table>>,
    pub tables: Tables,
    /// The sheets of a workbook that were not read.
    pub other_sheets: Vec<String>,
    /// As readers are told it.
    pub origin: Origin,
    /// How this run came by the values, where that is not what the audited site tells its readers.
    pub(super) this_run: Option<Origin>,
    /// Taken from the cache.
    pub reused: bool,
    /// A new measurement, to be stored once the build holds.
    pub unsaved: Option<Snapshot>,
    pub provenance: Provenance,
    pub(super) how: HashMap<String, String>,
}

impl Verified {
    pub fn new(results: impl IntoIterator<Item = (String, Option<Results>)>) -> Self {
        Self {
            results: results.into_iter().collect(),
            definitions: OnceLock::new(),
            memo: Memo::default(),
        }
    }

    /// Gives the site's definitions their meaning, the first time that it is called.
    pub fn define(&self, site: &Site, problems: &mut Problems) -> &Definitions {
        let given = &site.settings.definitions;
        (self.definitions).get_or_init(|| Arc::new(Definitions::new(None, given, self, problems)))
    }

    /// The site's, if it has any.
    pub fn definitions(&self) -> Option<Arc<Definitions>> {
        self.definitions
            .get()
            .filter(|all| !all.is_empty())
            .cloned()
    }

    /// For formulas that belong to no page.
    pub fn evaluator(&self) -> Evaluator<'_> {
        static NONE: Definitions = Definitions::none();
        let definitions = self.definitions.get().map_or(&NONE, Arc::as_ref);
        Evaluator::new(self, definitions, &self.memo)
    }

    /// `None` for an unknown verifier, `Some(None)` for one that failed.
    pub fn get(&self, verifier: &str) -> Option<Option<&Results>> {
        self.results.get(verifier).map(Option::as_ref)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.results.keys().map(String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Results)> {
        self.results
            .iter()
            .filter_map(|(name, results)| Some((name.as_str(), results.as_ref()?)))
    }

    /// Where each verifier's values came from, as JSON.
    pub fn origins(&self, origin_of: fn(&Results) -> &Origin) -> serde_json::Value {
        let origin = |origin: &Origin| serde_json::json!({"status": origin.status(), "how": origin.sentence()});
        self.iter()
            .map(|(name, results)| (name.to_owned(), origin(origin_of(results))))
            .collect()
    }

    /// Stores what was measured in this run.
    pub fn keep_measurements(&self, site: &Site) -> Result<(), Diagnostic> {
        self.iter().try_for_each(|(name, results)| {
            results
                .unsaved
                .iter()
                .try_for_each(|snapshot| snapshot.write(site, name))
        })
    }

    /// Whether `name` has this value today.
    pub fn gives(&self, name: &str, value: &Value) -> bool {
        let formula = Formula::of_name(name);
        formula.is_ok_and(|formula| {
            let today = self.evaluator().answer(&formula);
            today.is_ok_and(|today| today.datum.to_value() == *value)
        })
    }

    /// How the values that go by `names` were obtained, in sentences for the reader.
    pub fn how<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> String {
        let (mut sentences, mut origins) = (Vec::<&str>::new(), Vec::new());
        for name in names {
            let Some((_, results)) = self.behind(name) else {
                continue;
            };
            sentences.extend(
                results
                    .description(name)
                    .filter(|how| !sentences.contains(how)),
            );
            origins
                .extend(Some(results.origin_of(name)).filter(|origin| !origins.contains(origin)));
        }
        sentences.append(&mut origins);
        sentences.join(" ")
    }
}

impl Names for Verified {
    fn value_of(&self, verifier: &str) -> Option<Option<&Value>> {
        Some(self.get(verifier)?.map(|results| &results.value))
    }

    fn table_of(&self, name: &str) -> Option<&Arc<Table>> {
        self.get(name.split(['.', '[']).next()?)??.tables.get(name)
    }

    fn verifiers(&self) -> Vec<&str> {
        self.names().collect()
    }
}

impl Results {
    pub fn origin_in_this_run(&self) -> &Origin {
        self.this_run.as_ref().unwrap_or(&self.origin)
    }

    /// A site built with Lean can be audited without it, and the other way round: the values must be the same,
    /// but the sentence about them stays as it was published.
    pub(super) fn with_published_origin(
        mut self,
        status: Option<&String>,
        locked: Option<&ProofRecord>,
    ) -> Self {
        if let Origin::Proof {
            path,
            record,
            recorded,
        } = &self.origin
        {
            let record = locked
                .filter(|locked| locked.hash == record.hash)
                .unwrap_or(record)
                .clone();
            let other = Origin::Proof {
                path: path.clone(),
                record,
                recorded: !recorded,
            };
            if status.is_some_and(|status| status == other.status()) {
                self.this_run = Some(std::mem::replace(&mut self.origin, other));
            }
        }
        self
    }

    pub(super) fn with_tables(mut self, verifier: &str, tables: Tables) -> Self {
        (self.table, self.tables) = (tables.get(verifier).cloned(), tables);
        self
    }

    pub(super) fn new(mut outcome: Outcome, verifier: &Verifier) -> Result<Self, Diagnostic> {
        let (name, mut how) = (&verifier.name, HashMap::new());
        let mut provenance = Provenance::default();
        let described = lift_sentences(
            &mut outcome.value,
            &name.text,
            &mut how,
            &mut provenance.given,
        )
        .and_then(|()| {
            verifier
                .how
                .iter()
                .try_for_each(|sentences| note(sentences, &name.text, &mut how))
        });
        described.map_err(|place| {
            name.span
                .error(format!("the description of `{place}` is not text"))
                .hint("give one sentence, or sentences by key")
        })?;
        Ok(Self {
            value: outcome.value,
            table: None,
            tables: Tables::new(),
            other_sheets: Vec::new(),
            origin: outcome.origin,
            this_run: None,
            reused: false,
            unsaved: None,
            provenance,
            how,
        })
    }
}

pub(super) fn lift_sentences(
    value: &mut Value,
    name: &str,
    how: &mut HashMap<String, String>,
    given: &mut HashSet<String>,
) -> Result<(), String> {
    let nested = |value: &Value| matches!(value, Value::Map(_) | Value::List(_));
    match value {
        Value::Map(entries) => {
            if let Some(Value::List(keys)) = entries.get(GIVEN) {
                given.extend(keys.iter().map(|key| child_name(name, &key.to_string())));
                entries.shift_remove(GIVEN);
            }
            entries
                .shift_remove(HOW)
                .iter()
                .try_for_each(|sentences| note(sentences, name, how))?;
            entries
                .iter_mut()
                .filter(|(_, value)| nested(value))
                .try_for_each(|(key, value)| {
                    lift_sentences(value, &child_name(name, key), how, given)
                })
        }
        Value::List(items) => items
            .iter_mut()
            .enumerate()
            .filter(|(_, item)| nested(item))
            .try_for_each(|(at, item)| lift_sentences(item, &format!("{name}[{at}]"), how, given)),
        _ => Ok(()),
    }
}

fn note(sentences: &Value, name: &str, how: &mut HashMap<String, String>) -> Result<(), String> {
    match sentences {
        Value::Text(sentence) => {
            let stop = if sentence.trim_end().ends_with(char::is_alphanumeric) {
                "."
            } else {
                ""
            };
            how.insert(name.into(), [sentence.trim(), stop].concat());
            Ok(())
        }
        Value::Map(entries) => entries
            .iter()
            .try_for_each(|(key, inner)| note(inner, &child_name(name, key), how)),
        _ => Err(name.into()),
    }
}

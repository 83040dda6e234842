//! `claims.lock`: the figures, corrections and proof results as last published.

mod json;
pub(crate) mod log;
pub(crate) mod pages;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::common::stored;
use json::{is_default, unique};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::value::{Value, Values};

pub const FILE: &str = "claims.lock";
const VERSION: u32 = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    pub version: Version,
    /// Values that were published under a name, in sentences that the lock does not have. `accept` writes none.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "unique"
    )]
    pub values: Values,
    /// What each page prints, by its path under `content/`.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "unique"
    )]
    pub(crate) pages: BTreeMap<String, pages::Page>,
    /// The accepted corrections, by file name without `.md`.
    #[serde(default, deserialize_with = "unique")]
    pub corrections: BTreeMap<String, AcceptedCorrection>,
    /// What may no longer change in each of those.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "unique"
    )]
    pub(crate) log: BTreeMap<String, log::Facts>,
    /// Proof results, by verifier.
    #[serde(default, deserialize_with = "unique")]
    pub proofs: BTreeMap<String, ProofRecord>,
    /// Pictures and videos made by hand, by their paths under `content/`.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "unique"
    )]
    pub media: BTreeMap<String, AcceptedMedia>,
}

/// That of the file which a lock was read from. The default is the newest.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Version(pub u32);

impl Default for Version {
    fn default() -> Self {
        Self(VERSION)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AcceptedCorrection {
    /// What the entry printed, and goes on printing.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "unique"
    )]
    pub values: Values,
    /// The moves that it has explained, as `[from, to]`. It cannot explain them again.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "unique"
    )]
    pub changes: BTreeMap<String, [String; 2]>,
}

/// A file as it was when it was accepted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AcceptedMedia {
    pub(crate) hash: String,
    /// By the expressions that declare them.
    #[serde(deserialize_with = "unique")]
    pub(crate) shows: Values,
}

/// What Lean reported, for builds on machines without it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProofRecord {
    /// Of the sources, the theorems and the allowed axioms.
    pub hash: String,
    /// The day of the check, as year-month-day.
    pub date: String,
    pub lean_version: String,
    /// The verifier's whole result.
    pub theorems: Value,
}

impl Lock {
    /// Each version's keys are among the next one's, and mean the same there.
    pub fn read(content: &Path) -> Result<Option<Self>, Diagnostic> {
        let lock = stored::read::<Self>(&content.join(FILE), VERSION)?;
        Ok(lock.map(|(lock, _)| lock))
    }

    pub fn write(&self, content: &Path) -> Result<(), Diagnostic> {
        let path = content.join(FILE);
        let text = json::laid_out(self).map_err(|it| Diagnostic::io("write", &path, &it.into()))?;
        stored::replace(&path, text.as_bytes())
    }
}

//! What every kind of verifier is given, and what it gives back.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::stages::load::lock::ProofRecord;
use proofpress_core::source::Span;
use proofpress_core::value::Value;
use proofpress_markup::tree::Node;

/// One verifier about to run.
pub struct Job<'a> {
    pub name: &'a str,
    /// The setting that chose its kind: `command`, `file`, `builtin` or `lean`.
    pub subject: &'a Node,
    /// Its other settings, without the common `inputs`, `timeout`, `measured` and `how`.
    pub settings: &'a Node,
    /// Its name in site.toml.
    pub span: &'a Span,
    /// The site's `content/` folder.
    pub content: &'a Path,
    pub timeout: Duration,
    /// What `claims.lock` holds for this verifier's proof.
    pub record: Option<&'a ProofRecord>,
    pub require_proofs: bool,
    /// Shows a short line on the terminal while it runs.
    pub progress: &'a (dyn Fn(&str) + Sync),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outcome {
    /// May hold `_how` sentences at any depth.
    pub value: Value,
    pub origin: Origin,
}

/// Where a verifier's values came from, as readers are told.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Command {
        command: String,
    },
    Measured {
        command: String,
        date: String,
    },
    File {
        path: String,
    },
    Builtin {
        name: String,
    },
    /// `recorded` when Lean was not there and `record` came from the lock.
    Proof {
        path: String,
        record: ProofRecord,
        recorded: bool,
    },
}

impl Origin {
    /// One word for tables and JSON.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Command { .. } | Self::Builtin { .. } => "recomputed",
            Self::Measured { .. } => "measured",
            Self::File { .. } => "read from a file",
            Self::Proof {
                recorded: false, ..
            } => "proved",
            Self::Proof { recorded: true, .. } => "recorded",
        }
    }

    pub fn sentence(&self) -> String {
        match self {
            Self::Command { command } => format!("Recomputed by running {command}."),
            Self::Measured { command, date } => {
                format!("A snapshot, measured on {date} by running {command}.")
            }
            Self::File { path } => format!("This was read from a file, {path}."),
            Self::Builtin { name } => format!("Recomputed by the built-in {name} verifier."),
            Self::Proof {
                path,
                record,
                recorded: false,
            } => format!("Lean {} checked {path} in this build.", record.lean_version),
            Self::Proof {
                path,
                record,
                recorded: true,
            } => {
                format!(
                    "A recorded result: Lean {} checked {path} on {}, and was not run in this build.",
                    record.lean_version, record.date
                )
            }
        }
    }
}

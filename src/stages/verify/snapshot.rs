//! The dated result of a `measured` verifier, kept in `content/measured/` until it is asked to run again.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::outputs::{self, Fingerprints};
use super::{Origin, Outcome, inputs};
use crate::common::{marks, stored};
use crate::stages::load::{Site, Verifier};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::value::Value;
use proofpress_markup::tree::Text;

const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    version: u32,
    date: String,
    command: String,
    /// The fingerprint of the command and its inputs.
    inputs: String,
    #[serde(default, skip_serializing_if = "Fingerprints::is_empty")]
    pub(super) outputs: Fingerprints,
    values: Value,
}

impl Snapshot {
    pub fn write(&self, site: &Site, verifier: &str) -> Result<(), Diagnostic> {
        stored::write(&path(site, verifier), self)
    }

    pub(super) fn of(outcome: Outcome, inputs: String, outputs: Fingerprints) -> Self {
        let command = if let Origin::Command { command } = outcome.origin {
            command
        } else {
            String::new()
        };
        Self {
            version: VERSION,
            date: stored::today().to_string(),
            command,
            inputs,
            outputs,
            values: outcome.value,
        }
    }

    pub(super) fn read(site: &Site, verifier: &Verifier) -> Result<Option<Self>, Diagnostic> {
        let read = stored::read::<Self>(&path(site, &verifier.name.text), VERSION)?;
        Ok(read.map(|(snapshot, _)| snapshot))
    }

    /// Refuses a measurement of something other than what the site now holds. `exact` is [`inputs::fingerprint`].
    pub(super) fn check(
        &self,
        site: &Site,
        verifier: &Verifier,
        exact: &str,
    ) -> Result<(), Problems> {
        if self.inputs != exact && self.inputs != inputs::portable(site, verifier)? {
            let Text { text: name, span } = &verifier.name;
            let error = span.error(format!(
                "the command or inputs of `{name}` have changed since it was measured on {}",
                self.date
            ));
            let hint = format!("measure again with `proofpress build --measure={name}`");
            return Err(error.hint(hint).into());
        }
        Ok(outputs::as_measured(site, verifier, &self.outputs)?)
    }

    pub(super) fn outcome(self) -> Outcome {
        let origin = Origin::Measured {
            command: marks::defuse(&self.command).into(),
            date: marks::defuse(&self.date).into(),
        };
        Outcome {
            value: self.values,
            origin,
        }
    }
}

fn path(site: &Site, verifier: &str) -> PathBuf {
    site.content.join(format!("measured/{verifier}.json"))
}

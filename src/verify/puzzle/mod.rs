//! The puzzle verifier.

use super::{Job, Outcome};
use crate::diagnostic::Problems;

pub fn run(job: &Job) -> Result<Outcome, Problems> {
    Err(job
        .span
        .error("this kind of verifier is not available")
        .into())
}

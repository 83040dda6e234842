//! The lean verifier: named theorems, checked by Lean or recalled from `claims.lock`.

mod gate;
mod header;
mod lake;
mod messages;
mod project;
mod sources;
mod toolchain;

use std::path::{Path, PathBuf};

use super::{Job, Origin, Outcome};
use crate::common::stored;
use crate::stages::load::lock::{self, ProofRecord};
use gate::Demands;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::tree::Node;

pub(super) use sources::Sources;
use toolchain::Lean;

/// Changes whenever an old record would no longer mean what a new one does.
const HASH_VERSION: &str = "proofpress proof 1";

pub fn run(job: &Job) -> Result<Outcome, Problems> {
    run_with("lean", job)
}

/// Like [`run`], with `program` in place of the `lean` on PATH.
pub fn run_with(program: &str, job: &Job) -> Result<Outcome, Problems> {
    let path = job.subject.text()?;
    let mut problems = Problems::default();
    let demands = problems.take(Demands::read(job.settings));
    let sources = problems.take(Sources::read(job.content, &path));
    let (Some(demands), Some(mut sources)) = (demands, sources) else {
        return Err(problems);
    };
    let (record, recorded) = match Lean::find(program, job, &sources) {
        Ok(lean) => (check(job, &lean, &mut sources, &demands)?, false),
        Err(absence) => (
            recall(job, &absence, &demands, &hash(&sources, &demands))?,
            true,
        ),
    };
    Ok(Outcome {
        value: record.theorems.clone(),
        origin: Origin::Proof {
            path: path.text,
            record,
            recorded,
        },
    })
}

/// The files that a proof is known to rest on, wherever they lie. None if it cannot be read.
pub fn files(content: &Path, subject: &Node) -> Vec<PathBuf> {
    let Ok(Sources {
        modules, project, ..
    }) = subject
        .text()
        .and_then(|named| Sources::read(content, &named))
    else {
        return Vec::new();
    };
    let settings = project.into_iter().flat_map(|project| project.files);
    modules
        .into_iter()
        .map(|module| module.path)
        .chain(settings)
        .collect()
}

/// The order of the two lists in site.toml does not count.
fn hash(sources: &Sources, demands: &Demands) -> String {
    let modules = sources.modules.iter();
    let texts = modules.flat_map(|module| [&module.name, &module.source.text]);
    let mut parts = vec![HASH_VERSION.to_owned(), stored::fingerprint(texts)];
    for list in [&demands.theorems, &demands.axioms] {
        let mut names: Vec<&str> = list.iter().map(|name| name.text.as_str()).collect();
        names.sort_unstable();
        parts.push(stored::fingerprint(names));
    }
    parts.extend(
        sources
            .project
            .iter()
            .map(|project| stored::fingerprint(&project.pins)),
    );
    stored::fingerprint(parts)
}

fn check(
    job: &Job,
    lean: &Lean,
    sources: &mut Sources,
    demands: &Demands,
) -> Result<ProofRecord, Problems> {
    let mut problems = Problems::default();
    let report = lean.report(sources, &demands.theorems, &mut problems);
    let theorems = report
        .as_ref()
        .and_then(|report| problems.take(demands.judge(report)));
    let Some((report, theorems)) = report.zip(theorems).filter(|_| problems.is_empty()) else {
        return Err(problems);
    };
    let hash = hash(sources, demands);
    // A record that spells out a `match` or a structure stays good for as long as its proof is not edited.
    let bare = demands.judge(&report.bare())?;
    // Checking the same proof again keeps the first date, so that the lock does not change daily.
    let same = job.record.filter(|old| {
        old.hash == hash
            && old.lean_version == lean.version
            && [&theorems, &bare].contains(&&old.theorems)
    });
    Ok(same.cloned().unwrap_or_else(|| ProofRecord {
        hash,
        date: stored::today().to_string(),
        lean_version: lean.version.clone(),
        theorems,
    }))
}

fn recall(
    job: &Job,
    absence: &str,
    demands: &Demands,
    hash: &str,
) -> Result<ProofRecord, Diagnostic> {
    let lock = lock::FILE;
    let refusal = match job.record {
        _ if job.require_proofs => "--require-proofs refuses a recorded result".to_owned(),
        None => format!("{lock} has no record of this proof"),
        Some(record) if record.hash != hash => format!(
            "the proof, its theorems or its axioms have changed since {lock} recorded them on {}",
            record.date
        ),
        Some(record) if !demands.met_by(&record.theorems) => {
            format!("the record of this proof in {lock} is damaged")
        }
        Some(record) => return Ok(record.clone()),
    };
    let error = job.subject.span.error(format!(
        "verifier `{}` needs Lean: {absence}, and {refusal}",
        job.name
    ));
    let error = error.hint("install Lean 4.33 or later so that `lean` is on PATH; elan picks the one that lean-toolchain names");
    Err(if job.require_proofs {
        error
    } else {
        error.hint("`proofpress accept` then records the result for machines without Lean")
    })
}

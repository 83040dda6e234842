//! Runs the verifiers, all at once.

mod cache;
mod command;
pub mod file;
mod group;
mod inputs;
pub mod lean;
mod outputs;
pub mod pdf;
pub mod process;
mod progress;
mod provenance;
pub mod puzzle;
mod runner;
mod running;
mod snapshot;
mod table;
mod theorems;
mod verified;

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use cache::Cache;
pub use file::reread;
pub use runner::{Job, Origin, Outcome};
pub use running::Running;
pub use snapshot::Snapshot;
pub use table::Tables;
pub use theorems::{Proof, THEOREM_ANCHOR};
pub use verified::{Results, Verified};

use crate::stages::load::{Site, Verifier, VerifierKind};
use progress::Progress;
use proofpress_core::diagnostic::{Diagnostic, Problems};

type Runner = fn(&Job) -> Result<Outcome, Problems>;

const BUILTINS: &[(&str, Runner)] = &[("sliding-puzzle", puzzle::run)];
/// The settings that every kind of verifier has.
const COMMON_KEYS: &[&str] = &["inputs", "outputs", "timeout", "measured", "how", "publish"];
/// Verifiers often wait rather than compute, so more of them run than a small machine has cores.
const AT_ONCE: usize = 8;

#[derive(Default)]
pub struct Options {
    /// Refuse proof results that come from the lock.
    pub require_proofs: bool,
    /// The measured verifiers to run again; an empty list means all of them.
    pub measure: Option<Vec<String>>,
    /// The status that a published site gives each verifier, when that site is being audited.
    pub published: HashMap<String, String>,
    pub show_progress: bool,
    pub cache: std::sync::Arc<Cache>,
    pub running: std::sync::Arc<Running>,
}

/// A verifier that fails leaves a gap, so that the other stages can still report their problems.
pub fn verify<'s>(site: &'s Site, options: &Options, problems: &mut Problems) -> Verified {
    let verifiers = &site.settings.verifiers;
    let measured = || {
        verifiers
            .iter()
            .filter(|verifier| verifier.measured)
            .map(|verifier| &verifier.name.text)
    };
    for name in options
        .measure
        .iter()
        .flatten()
        .filter(|name| measured().all(|known| known != *name))
    {
        problems.push(
            Diagnostic::error(format!("there is no measured verifier `{name}`"))
                .suggest(name, measured()),
        );
    }
    let progress = Progress::new(options.show_progress);
    let done = std::sync::Mutex::new(Vec::new());
    let work = |verifiers: &[&'s Verifier], next: &AtomicUsize| {
        while let Some(&verifier) = verifiers.get(next.fetch_add(1, Ordering::Relaxed)) {
            let mut found = Problems::default();
            let results = obtain(site, verifier, options, &progress);
            let results = found.take(results);
            done.lock()
                .unwrap_or_else(std::sync::PoisonError::into_inner)
                .push((verifier, results, found));
        }
    };
    let workers = std::thread::available_parallelism()
        .map_or(AT_ONCE, usize::from)
        .max(AT_ONCE);
    // What a command writes, another verifier may read.
    let (writers, readers): (Vec<_>, Vec<_>) = verifiers
        .iter()
        .partition(|verifier| !verifier.outputs.is_empty());
    for batch in [writers, readers] {
        let next = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            (0..workers.min(batch.len())).for_each(|_| drop(scope.spawn(|| work(&batch, &next))));
        });
    }
    let mut done = done
        .into_inner()
        .unwrap_or_else(std::sync::PoisonError::into_inner);
    done.sort_by_key(|(verifier, ..)| verifier.name.span.range.start);
    Verified::new(done.into_iter().map(|(verifier, results, found)| {
        problems.extend(found);
        let name = &verifier.name.text;
        let record = site.lock.as_ref().and_then(|lock| lock.proofs.get(name));
        (
            name.clone(),
            results.map(|results| {
                results
                    .with_published_origin(options.published.get(name), record)
                    .with_provenance(site, verifier)
            }),
        )
    }))
}

/// From a snapshot or the cache where that is allowed, and otherwise by running it.
fn obtain(
    site: &Site,
    verifier: &Verifier,
    options: &Options,
    progress: &Progress,
) -> Result<Results, Problems> {
    let name = verifier.name.text.as_str();
    let mut key = inputs::fingerprint(site, verifier)?;
    let runner: Runner = match verifier.kind {
        VerifierKind::Command => command::run,
        VerifierKind::Lean => lean::run,
        VerifierKind::Builtin => verifier.subject.choice(BUILTINS)?,
        VerifierKind::File => {
            let (file, by_comma) = (
                verifier.subject.text()?,
                site.settings.policy.locale.decimal == ",",
            );
            let contents = file::read(&site.content, name, &file, &verifier.settings, by_comma)?;
            let (value, origin) = (contents.value, Origin::File { path: file.text });
            let mut results = Results::new(Outcome { value, origin }, verifier)?;
            results.other_sheets = contents.other_sheets;
            return Ok(results.with_tables(name, contents.tables));
        }
    };
    key.complete |= options.cache.preview && verifier.kind == VerifierKind::Command;
    let cache_key = || outputs::keyed(site, verifier, &key.hash);
    let run = |measured: &outputs::Fingerprints| {
        let line = progress.line(name);
        let progress = |text: &str| line.say(text);
        let job = job(site, verifier, options, &progress);
        let outcome = options.running.during(name, &key.hash, || {
            outputs::afresh(site, verifier, measured, || runner(&job))
        });
        if verifier.kind == VerifierKind::Command {
            options.cache.command_ended();
        }
        outcome
    };
    if verifier.measured {
        let again = options
            .measure
            .as_ref()
            .is_some_and(|names| names.is_empty() || names.iter().any(|asked| asked == name));
        let stored = Snapshot::read(site, verifier);
        if !again && let Some(snapshot) = stored.clone()? {
            snapshot.check(site, verifier, &key.hash)?;
            return of_program(snapshot.outcome(), verifier);
        }
        let measured = stored.ok().flatten().map(|old| old.outputs);
        // A preview stores no snapshot, so it keeps the measurement in memory.
        let cache = Some(&options.cache).filter(|cache| cache.preview);
        let outcome = cache
            .and_then(|cache| cache.get(site, name, &cache_key()))
            .map_or_else(|| run(&measured.unwrap_or_default()), Ok)?;
        cache.inspect(|cache| cache.put(name, cache_key(), &outcome));
        // After the run, since a command may name a file that it writes.
        let inputs = inputs::portable(site, verifier)?;
        let snapshot = Snapshot::of(outcome, inputs, outputs::fingerprints(site, verifier));
        return Ok(Results {
            unsaved: Some(snapshot.clone()),
            ..of_program(snapshot.outcome(), verifier)?
        });
    }
    let reusable = key.complete && !(verifier.kind == VerifierKind::Lean && options.require_proofs);
    if let Some(outcome) = reusable
        .then(|| options.cache.get(site, name, &cache_key()))
        .flatten()
    {
        return Ok(Results {
            reused: true,
            ..of_program(outcome, verifier)?
        });
    }
    let outcome = run(&Default::default())?;
    // An input saved during the run would otherwise pair the new result with the old key.
    if key.complete && inputs::fingerprint(site, verifier)?.hash == key.hash {
        options.cache.put(name, cache_key(), &outcome);
    }
    of_program(outcome, verifier)
}

/// A command's lists of objects are tables, as a file's are.
fn of_program(outcome: Outcome, verifier: &Verifier) -> Result<Results, Problems> {
    let name = &verifier.name;
    let tables = match verifier.kind {
        VerifierKind::Command => {
            let tables = table::within(
                &outcome.value,
                &name.text,
                table::options(&verifier.settings, None)?,
            );
            tables.map_err(|error| error.or_at(&name.span))?
        }
        _ => Tables::new(),
    };
    Ok(Results::new(outcome, verifier)?.with_tables(&name.text, tables))
}

fn job<'a>(
    site: &'a Site,
    verifier: &'a Verifier,
    options: &Options,
    progress: &'a (dyn Fn(&str) + Sync),
) -> Job<'a> {
    let name = verifier.name.text.as_str();
    Job {
        name,
        subject: &verifier.subject,
        settings: &verifier.settings,
        span: &verifier.name.span,
        content: &site.content,
        timeout: verifier.timeout,
        record: site.lock.as_ref().and_then(|lock| lock.proofs.get(name)),
        require_proofs: options.require_proofs,
        progress,
    }
}

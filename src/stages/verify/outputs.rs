//! Makes sure that a command's `outputs` are the work of this run, and that they replace nothing but earlier results.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::cache;
use crate::common::stored;
use crate::stages::load::{Site, Verifier, is_media};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;
use proofpress_markup::tree::Text;

/// Ends the name of an old output while its command runs.
pub const SET_ASIDE: &str = ".proofpress-old";

/// The fingerprint of each output that is there.
pub type Fingerprints = BTreeMap<String, String>;

/// What a command's last run on this machine wrote.
#[derive(Serialize, Deserialize)]
struct Written {
    version: u32,
    outputs: Fingerprints,
}

/// Runs a command with its old outputs out of its way, and puts them back unless all goes well.
///
/// `measured` is what its stored measurement wrote.
pub fn afresh<T>(
    site: &Site,
    verifier: &Verifier,
    measured: &Fingerprints,
    run: impl FnOnce() -> Result<T, Problems>,
) -> Result<T, Problems> {
    if verifier.outputs.is_empty() {
        return run();
    }
    let record = format!("outputs/{}.json", verifier.name.text);
    let last = cache::recall::<Written>(site, &record).map(|written| written.outputs);
    // A command may have meant to add to an old file. None adds to a picture.
    let may_go = |output: &Text, old: &String| {
        let mut known = last.iter().chain([measured]);
        is_media(&output.text) || known.any(|known| known.get(&output.text) == Some(old))
    };
    let mut cleared = Vec::new();
    let attempt = || {
        for output in &verifier.outputs {
            let path = site.content.join(&output.text);
            set_aside(&path, |old| may_go(output, old)).map_err(|error| error.at(&output.span))?;
            cleared.push((output, path));
        }
        let outcome = run()?;
        let faults = cleared.iter().filter_map(|(output, path)| {
            let is_lost = |old| !may_go(output, &old) && fingerprint(path) != Some(old);
            let lost = fingerprint(&aside(path)).is_some_and(is_lost);
            unwritten(verifier, output, path).or_else(|| lost.then(|| irreplaceable(output)))
        });
        faults.collect::<Problems>().or(outcome)
    };
    let outcome = attempt();
    // A file that cannot be put back stays beside its place, and the next run tries again.
    for (_, path) in cleared {
        let _ = match outcome {
            Ok(_) => std::fs::remove_file(aside(&path)),
            Err(_) if aside(&path).symlink_metadata().is_err() => std::fs::remove_file(&path),
            Err(_) => std::fs::rename(aside(&path), &path),
        };
    }
    if outcome.is_ok() && !verifier.outputs.iter().all(|it| is_media(&it.text)) {
        let (version, outputs) = (cache::VERSION, fingerprints(site, verifier));
        cache::remember(site, &record, &Written { version, outputs });
    }
    outcome
}

pub fn fingerprints(site: &Site, verifier: &Verifier) -> Fingerprints {
    let one =
        |Text { text, .. }: &Text| Some((text.clone(), fingerprint(&site.content.join(text))?));
    verifier.outputs.iter().filter_map(one).collect()
}

fn fingerprint(path: &Path) -> Option<String> {
    let bytes = std::fs::read(path).ok()?;
    // Version control may change the line ends of a file that is text.
    Some(match std::str::from_utf8(&bytes) {
        Ok(text) => stored::fingerprint([text.replace("\r\n", "\n")]),
        Err(_) => stored::fingerprint([bytes]),
    })
}

/// A cache's key that holds only while the outputs stay as they are now.
pub fn keyed(site: &Site, verifier: &Verifier, inputs: &str) -> String {
    if verifier.outputs.is_empty() {
        return inputs.into();
    }
    let names: Vec<&str> = verifier
        .outputs
        .iter()
        .map(|output| &*output.text)
        .collect();
    format!("{inputs} {names:?} {:?}", fingerprints(site, verifier))
}

/// Refuses outputs that are not the ones that a stored measurement came with.
pub fn as_measured(
    site: &Site,
    verifier: &Verifier,
    measured: &Fingerprints,
) -> Result<(), Diagnostic> {
    let (now, name) = (fingerprints(site, verifier), &verifier.name.text);
    for Text { text, span } in &verifier.outputs {
        let fault = match now.get(text) {
            None => "is missing",
            hash if hash != measured.get(text) => {
                "is not the file that the stored measurement wrote"
            }
            _ => continue,
        };
        return Err(span.error(format!("the output `{text}` {fault}")).hint(format!(
            "restore it from version control, or measure again with `proofpress build --measure={name}`"
        )));
    }
    Ok(())
}

/// Hidden, so that it is no part of the site.
fn aside(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!(".{name}{SET_ASIDE}"))
}

fn set_aside(path: &Path, may_go: impl Fn(&String) -> bool) -> Result<(), Diagnostic> {
    if path.is_dir() {
        return Err(Diagnostic::error("this output is a folder").hint("name each file in it"));
    }
    if path.exists() && fingerprint(&aside(path)).is_some_and(|old| !may_go(&old)) {
        let old = shown(&aside(path));
        let error = format!("a build was cut short, and this output's old content is in {old}");
        return Err(Diagnostic::error(error).hint("move that file back, or delete it"));
    }
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).map_err(|error| Diagnostic::io("create", folder, &error))?;
    match std::fs::rename(path, aside(path)) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(Diagnostic::io("replace", path, &error))
        }
        _ => Ok(()),
    }
}

fn irreplaceable(Text { text, span }: &Text) -> Diagnostic {
    let message =
        format!("`{text}` holds something that the command did not write here, and would lose it");
    span.error(message).hint(format!(
        "an output is written anew in every run: if the command adds to {text}, take it out of `outputs`; if it is only an old result, delete it"
    ))
}

fn unwritten(verifier: &Verifier, output: &Text, path: &Path) -> Option<Diagnostic> {
    let fault = match path.symlink_metadata() {
        Err(_) => "did not write its output",
        Ok(file) if !file.is_file() => "wrote something other than a file for its output",
        Ok(file) if file.len() == 0 => "wrote nothing into its output",
        Ok(_) => return None,
    };
    let message = format!(
        "verifier `{}` {fault} `{}`",
        verifier.name.text, output.text
    );
    Some(
        output
            .span
            .error(message)
            .hint("it runs in content/, and must write each of its `outputs` every time"),
    )
}

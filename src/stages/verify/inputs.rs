//! A fingerprint of all that a verifier is known to depend on.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::outputs::SET_ASIDE;
use crate::common::stored;
use crate::stages::load::{Pattern, Site, Verifier, VerifierKind, beside, is_ignored};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::tree::Text;

pub struct Key {
    pub hash: String,
    /// Whether the hash covers every input, so that a result may be reused under it.
    pub complete: bool,
}

pub fn fingerprint(site: &Site, verifier: &Verifier) -> Result<Key, Problems> {
    let hash = hash(site, verifier, Strictness::Exact)?;
    let complete = match verifier.kind {
        VerifierKind::Command => !verifier.inputs.is_empty(),
        VerifierKind::Builtin | VerifierKind::Lean => true,
        // Reading the file again costs no more than hashing it.
        VerifierKind::File => false,
    };
    Ok(Key { hash, complete })
}

/// A fingerprint that is the same in every checkout, for what is committed.
pub fn portable(site: &Site, verifier: &Verifier) -> Result<String, Problems> {
    hash(site, verifier, Strictness::Portable)
}

#[derive(Clone, Copy, PartialEq)]
enum Strictness {
    Exact,
    /// Line ends do not count, nor what tools leave in a folder.
    Portable,
}

fn hash(site: &Site, verifier: &Verifier, strictness: Strictness) -> Result<String, Problems> {
    let mut problems = Problems::default();
    let mut paths: BTreeSet<PathBuf> = verifier
        .inputs
        .iter()
        .filter_map(|pattern| problems.take(matches(&site.content, pattern, strictness)))
        .flatten()
        .collect();
    match verifier.kind {
        // A script counts even when `inputs` forgets it.
        VerifierKind::Command => {
            let words = verifier
                .subject
                .texts()?
                .into_iter()
                .map(|word| PathBuf::from(word.text));
            paths.extend(
                words.filter(|word| word.is_relative() && site.content.join(word).is_file()),
            );
        }
        VerifierKind::Lean => paths.extend(
            site.files
                .keys()
                .filter(|name| name.ends_with(".lean"))
                .map(PathBuf::from)
                .chain(
                    super::lean::files(&site.content, &verifier.subject)
                        .into_iter()
                        .flat_map(std::path::absolute),
                ),
        ),
        VerifierKind::File | VerifierKind::Builtin => {}
    }
    // An output may be named in the command, or lie in a folder of inputs.
    if !verifier.outputs.is_empty() {
        let outputs = || {
            site.settings
                .verifiers
                .iter()
                .flat_map(|other| &other.outputs)
        };
        paths.retain(|path| {
            let name = beside("", &path.to_string_lossy().replace('\\', "/"));
            !name.ends_with(SET_ASIDE) && outputs().all(|output| output.text != name)
        });
    }
    let mut parts = vec![
        verifier.subject.to_value()?.to_string(),
        verifier.settings.to_value()?.to_string(),
    ];
    for path in paths {
        parts.push(path.to_string_lossy().replace('\\', "/"));
        parts.extend(
            problems.take(
                digest(&site.content.join(path), strictness)
                    .map_err(|error| error.at(&verifier.name.span)),
            ),
        );
    }
    problems.or(stored::fingerprint(parts))
}

/// The files that a pattern names, relative to `content`. A folder stands for all that it holds.
fn matches(
    content: &Path,
    pattern: &Text,
    strictness: Strictness,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let read = Pattern::read(content, pattern)?;
    let base = read.base.as_str();
    let start = content.join(base);
    let files = WalkDir::new(&start)
        .follow_links(true)
        .max_depth(read.depth())
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let found: Vec<PathBuf> = files
        .filter_map(|entry| entry.path().strip_prefix(&start).ok().map(Path::to_owned))
        .filter(|rest| read.matches(rest))
        .filter(|rest| strictness == Strictness::Exact || !is_ignored(rest))
        .map(|rest| {
            if rest.as_os_str().is_empty() {
                base.into()
            } else {
                Path::new(base).join(rest)
            }
        })
        .collect();
    if found.is_empty() {
        return Err(pattern
            .span
            .error(format!("the input `{}` matches no file", pattern.text))
            .hint("paths are relative to content/"));
    }
    Ok(found)
}

fn digest(path: &Path, strictness: Strictness) -> Result<String, Diagnostic> {
    let attempt = || {
        let (mut file, mut hasher) = (BufReader::new(std::fs::File::open(path)?), Sha256::new());
        // As version control tells text from other files.
        let is_text = strictness == Strictness::Portable && !file.fill_buf()?.contains(&0);
        while let chunk @ [_, ..] = file.fill_buf()? {
            if is_text {
                let lines = chunk.split(|byte| *byte == b'\r');
                lines.for_each(|line| hasher.update(line));
            } else {
                hasher.update(chunk);
            }
            let length = chunk.len();
            file.consume(length);
        }
        Ok(stored::fingerprint([hasher.finalize()]))
    };
    attempt().map_err(|error| Diagnostic::io("read", path, &error))
}

//! What readers are told of a verifier: in the site's wording, and with no argument of a command or path of the author's machine.

use std::collections::HashSet;

use proofpress_core::value::{child_name, enclosing_names};

use super::theorems::Proof;
use super::{Origin, Results, Verified};
use crate::stages::load::{Publish, Site, Verifier, VerifierKind, Wording};

/// The endings by which a command's second word is a program too, as in `python3 count.py`.
const SCRIPTS: [&str; 16] = [
    "awk", "bash", "do", "exs", "jl", "js", "lua", "m", "mjs", "php", "pl", "ps1", "py", "r", "rb",
    "sh",
];

#[derive(Debug, Clone, Default)]
pub struct Provenance {
    /// Where its values came from.
    pub sentence: String,
    /// The program that its command runs, if it has one.
    pub command: String,
    /// What is said of the values that it was given and only passes on.
    pub given_sentence: String,
    pub publish: Publish,
    /// The page that shows a published proof.
    pub proof_page: Option<String>,
    pub(super) given: HashSet<String>,
}

impl Results {
    pub(super) fn with_provenance(mut self, site: &Site, verifier: &Verifier) -> Self {
        let wording = &site.layouts.wording;
        if verifier.kind == VerifierKind::Command {
            self.provenance.command = program(site, verifier);
        }
        self.provenance.sentence = sentence(&self.origin, &self.provenance.command, wording);
        if let Some(count @ 1..) = self.table.as_ref().map(|table| table.lines_left_out()) {
            let key = if count == 1 {
                "origin.left-out.one"
            } else {
                "origin.left-out"
            };
            self.provenance.sentence +=
                &format!(" {}", wording.say(key, &[("count", &count.to_string())]));
        }
        self.provenance.given_sentence = wording.say("origin.given", &[]);
        self.provenance.publish = verifier.publish;
        if let Some(proof) = Proof::published(site, verifier) {
            for theorem in proof
                .theorems
                .iter()
                .filter(|theorem| !theorem.words.is_empty())
            {
                let name = child_name(&verifier.name.text, &theorem.name);
                self.how
                    .entry(name)
                    .or_insert_with(|| theorem.words.clone());
            }
            self.provenance.proof_page = Some(proof.page);
        }
        self
    }

    /// The nearest description of the value that goes by `name`.
    pub fn description(&self, name: &str) -> Option<&str> {
        enclosing_names(name).find_map(|name| Some(self.how.get(name)?.as_str()))
    }

    /// Whether the author gave this value, so that nothing computed it.
    pub fn is_given(&self, name: &str) -> bool {
        !self.provenance.given.is_empty()
            && enclosing_names(name).any(|name| self.provenance.given.contains(name))
    }

    /// Where the value that goes by `name` came from.
    pub fn origin_of(&self, name: &str) -> &str {
        if self.is_given(name) {
            &self.provenance.given_sentence
        } else {
            &self.provenance.sentence
        }
    }
}

impl Verified {
    /// The verifier that a name reads, with its own name.
    pub fn behind<'n>(&self, name: &'n str) -> Option<(&'n str, &Results)> {
        let verifier = enclosing_names(name).last()?;
        Some((verifier, self.get(verifier)??))
    }
}

/// The name of the program, and that of the script which it runs. Any other word may be a secret.
fn program(site: &Site, verifier: &Verifier) -> String {
    let words = verifier.subject.texts().unwrap_or_default();
    let is_script = |word: &str| {
        let ending = word.rsplit_once('.').map_or("", |(_, ending)| ending);
        SCRIPTS.contains(&ending.to_lowercase().as_str()) && site.content.join(word).is_file()
    };
    let names = (words.iter().take(2).enumerate())
        .filter(|(at, word)| *at == 0 || is_script(&word.text))
        .map(|(_, word)| without_folders(&word.text));
    names.collect::<Vec<_>>().join(" ")
}

fn sentence(origin: &Origin, command: &str, wording: &Wording) -> String {
    match origin {
        Origin::Command { .. } => wording.say("origin.command", &[("command", command)]),
        Origin::Measured { date, .. } => {
            wording.say("origin.measured", &[("command", command), ("date", date)])
        }
        Origin::File { path } => wording.say("origin.file", &[("file", without_folders(path))]),
        Origin::Builtin { name } => wording.say("origin.builtin", &[("name", name)]),
        Origin::Proof {
            path,
            record,
            recorded,
        } => wording.say(
            if *recorded {
                "origin.recorded"
            } else {
                "origin.proof"
            },
            &[
                ("version", &record.lean_version),
                ("file", without_folders(path)),
                ("date", &record.date),
            ],
        ),
    }
}

/// A path that leaves the site is cut to its last part.
fn without_folders(path: &str) -> &str {
    let leaves_site =
        path.starts_with(['/', '\\', '~']) || path.contains(':') || path.contains("..");
    match path.rsplit_once(['/', '\\']) {
        Some((_, last)) if leaves_site => last,
        _ => path,
    }
}

#[cfg(test)]
mod tests {
    use super::without_folders;

    #[test]
    fn a_path_that_leaves_the_site_keeps_only_its_last_part() {
        for (path, name) in [
            ("/Users/Jo March/.venv/bin/python", "python"),
            ("C:\\Users\\jo\\python.exe", "python.exe"),
            ("../../jo/tools/count", "count"),
            ("data/../../jo/a.csv", "a.csv"),
            ("scripts/count.py", "scripts/count.py"),
        ] {
            assert_eq!(without_folders(path), name);
        }
    }
}

//! Decides what changed files call for, so that a verifier's own output cannot start a loop.
//!
//! Nothing says who wrote a file. One that changes while a command runs is taken for the command's
//! own if it is new, or if it did so before; any other is given the benefit of the doubt, once.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::common::stored;
use crate::stages::load;
use crate::stages::load::lock;

/// How late the news of a write may come.
const DELIVERY: Duration = Duration::from_millis(500);
/// The endings of files that people write, and that commands seldom do.
const SCRIPTS: [&str; 13] = [
    "toml", "lean", "py", "r", "jl", "sh", "js", "mjs", "ts", "rb", "pl", "sql", "rs",
];

/// A request for a whole build.
#[derive(Default)]
pub struct Order {
    /// Something other than prose has changed, which a command without `inputs` may read.
    pub rerun: bool,
}

/// The time for which a build's commands ran.
pub struct Run {
    pub start: SystemTime,
    pub end: SystemTime,
}

#[derive(Default)]
pub struct Triage {
    /// The changes that no build has seen, each with when it was last heard of.
    pub pending: BTreeMap<PathBuf, SystemTime>,
    /// What was there when the last build began.
    pub known: BTreeSet<PathBuf>,
    pub last_run: Option<Run>,
    suspects: HashSet<PathBuf>,
    /// What each script held when it last changed during a build.
    scripts: HashMap<PathBuf, String>,
    /// The last build was only for the sake of what a command wrote.
    echoed: bool,
}

impl Triage {
    /// Whether someone has saved what a running verifier may read. A script that reads anew is never its output.
    pub fn has_edits(&mut self) -> bool {
        let mut edited = false;
        for path in self
            .pending
            .keys()
            .filter(|path| may_be_input(path) && self.known.contains(*path))
        {
            let ending = path.extension().unwrap_or_default();
            let is_script = SCRIPTS
                .iter()
                .any(|script| ending.eq_ignore_ascii_case(script));
            let text = is_script.then(|| std::fs::read(path).ok()).flatten();
            let reads_anew = text
                .map(|text| stored::fingerprint([text]))
                .is_some_and(|now| self.scripts.insert(path.clone(), now.clone()) != Some(now));
            edited |= reads_anew || !self.suspects.contains(path);
        }
        edited
    }

    /// The build that the pending changes call for, if any.
    pub fn order(&mut self) -> Option<Order> {
        let (mut order, mut output) = (None::<Order>, false);
        for (path, heard) in std::mem::take(&mut self.pending) {
            let known = self.known.contains(&path);
            if !known && path.symlink_metadata().is_err() {
                // An editor's temporary file has come and gone.
                continue;
            }
            if !self
                .last_run
                .as_ref()
                .is_some_and(|run| run.saw(&path, heard))
            {
                self.suspects.remove(&path);
            } else if !self.suspects.insert(path.clone()) || !known {
                output = true;
                continue;
            }
            order.get_or_insert_default().rerun |= may_be_input(&path);
        }
        // A page may show what a command wrote, so that is worth one build, but never two in a row.
        let echo = order.is_none() && output && !self.echoed;
        if order.is_some() || echo {
            self.echoed = echo;
        }
        order.or_else(|| echo.then(Order::default))
    }
}

impl Run {
    fn saw(&self, path: &Path, heard: SystemTime) -> bool {
        let written = path.metadata().and_then(|file| file.modified());
        (self.start..self.end + DELIVERY).contains(&heard)
            && written.map_or(heard, |time| time.min(heard)) <= self.end
    }
}

fn may_be_input(path: &Path) -> bool {
    !is_prose(path) && !path.ends_with(lock::FILE)
}

pub fn is_prose(path: &Path) -> bool {
    load::is_prose(&path.to_string_lossy())
}

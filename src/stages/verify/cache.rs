//! Results kept for `--cached` and `serve`, each under a fingerprint of its inputs.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Origin, Outcome};
use crate::common::stored;
use crate::stages::load::Site;

pub(super) const VERSION: u32 = 1;
const FOLDER: &str = ".proofpress";

/// A new cache holds nothing, so a build that makes its own recomputes everything.
#[derive(Default)]
pub struct Cache {
    read_disk: bool,
    /// Commands are kept even without `inputs`, and measurements too, until they are forgotten.
    pub(super) preview: bool,
    last_command: Mutex<Option<SystemTime>>,
    entries: Mutex<HashMap<String, Entry>>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    version: u32,
    program: String,
    key: String,
    outcome: Outcome,
}

impl Cache {
    /// A cache that also holds what earlier builds saved.
    pub fn from_disk() -> Self {
        Self {
            read_disk: true,
            ..Self::default()
        }
    }

    /// A cache for a preview, which watches the files and says what to [`forget`](Self::forget).
    pub fn for_preview() -> Self {
        Self {
            preview: true,
            ..Self::default()
        }
    }

    pub fn forget(&self, name: &str) {
        self.entries().remove(name);
    }

    /// When the last command ended, if any has run since this was last asked.
    pub fn take_last_command(&self) -> Option<SystemTime> {
        self.last_command.lock().ok()?.take()
    }

    pub(super) fn command_ended(&self) {
        if let Ok(mut last) = self.last_command.lock() {
            *last = Some(SystemTime::now());
        }
    }

    pub fn save(&self, site: &Site) {
        for (name, entry) in self.entries().iter() {
            remember(site, &file(name), entry);
        }
    }

    pub(super) fn get(&self, site: &Site, name: &str, key: &str) -> Option<Outcome> {
        let fits = |entry: &Entry| entry.key == key && entry.program == program();
        let remembered = self
            .entries()
            .get(name)
            .filter(|entry| fits(entry))
            .map(|entry| entry.outcome.clone());
        remembered.or_else(|| {
            let entry: Entry = self.read_disk.then(|| recall(site, &file(name)))??;
            fits(&entry).then_some(entry.outcome)
        })
    }

    pub(super) fn put(&self, name: &str, key: String, outcome: &Outcome) {
        // A recorded proof depends on the lock, which the key does not cover.
        if !matches!(outcome.origin, Origin::Proof { recorded: true, .. }) {
            self.entries().insert(
                name.into(),
                Entry {
                    version: VERSION,
                    program: program(),
                    key,
                    outcome: outcome.clone(),
                },
            );
        }
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<String, Entry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn file(verifier: &str) -> String {
    format!("cache/{verifier}.json")
}

/// Keeps something for later builds on this machine. They can do without it, so a failure fails nothing.
pub(super) fn remember(site: &Site, file: &str, content: &impl Serialize) {
    let folder = site.root.join(FOLDER);
    if stored::write(&folder.join(file), content).is_ok() {
        let _ = std::fs::write(folder.join(".gitignore"), "*\n");
    }
}

pub(super) fn recall<T: DeserializeOwned>(site: &Site, file: &str) -> Option<T> {
    let read = stored::read(&site.root.join(FOLDER).join(file), VERSION);
    read.ok()?.map(|(content, _)| content)
}

/// The built-in verifiers are part of the program, so a rebuilt program starts afresh.
fn program() -> String {
    let built = std::env::current_exe()
        .and_then(|path| path.metadata()?.modified())
        .ok();
    format!("{} {built:?}", env!("CARGO_PKG_VERSION"))
}

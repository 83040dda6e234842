//! The widgets, and the fingerprints that tie each bundle in `widgets/dist` to the sources it was made from.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

/// A folder under `widgets/`, with `script/main.js`, and perhaps `style/main.css` and a crate.
pub struct Widget {
    pub name: &'static str,
    /// What it is built from, outside its own folder.
    pub uses: &'static [&'static str],
    /// The files in `widgets/dist` that are made from it.
    pub outputs: &'static [&'static str],
    /// Its module is large enough to repay `wasm-opt`, and LZMA in place of gzip.
    pub large: bool,
}

pub const WIDGETS: [Widget; 3] = [
    Widget {
        name: "board",
        uses: &["crates/puzzle/Cargo.toml", "crates/puzzle/src"],
        outputs: &["board.css", "board.js", "engine.d.ts"],
        large: false,
    },
    Widget {
        name: "page",
        uses: &[],
        outputs: &["page.css", "page.js"],
        large: false,
    },
    Widget {
        name: "recheck",
        uses: &[
            "crates/core/Cargo.toml",
            "crates/core/src",
            "widgets/page/script/dom.js",
            "widgets/page/script/site.js",
        ],
        outputs: &["recheck.js", "recheck.d.ts"],
        large: true,
    },
];

impl Widget {
    /// The sources, and the bundle itself, so that editing it by hand is noticed too.
    pub fn covered(&self) -> Vec<String> {
        let own = [
            format!("widgets/{}", self.name),
            "widgets/bundle/examples".into(),
        ];
        let outputs = self
            .outputs
            .iter()
            .map(|name| format!("widgets/dist/{name}"));
        let uses = self.uses.iter().map(ToString::to_string);
        uses.chain(own).chain(outputs).collect()
    }

    /// Where its fingerprint is kept, relative to the repository.
    pub fn fingerprint_path(&self) -> String {
        format!("widgets/dist/{}.fingerprint", self.name)
    }

    /// Its fingerprint in the repository at `root` as it is now: a version, then a line for each file.
    pub fn fingerprint(&self, root: &Path) -> io::Result<String> {
        let mut text = String::from("proofpress bundle fingerprint, version 1\n");
        for covered in self.covered() {
            for entry in WalkDir::new(root.join(covered)).sort_by_file_name() {
                let path = entry?.into_path();
                if is_source(&path) {
                    let name = path.strip_prefix(root).unwrap_or(&path).to_string_lossy();
                    text += &format!("{} {}\n", digest(&path)?, name.replace('\\', "/"));
                }
            }
        }
        Ok(text)
    }

    /// The files that have been changed, added or removed since its bundle was made.
    pub fn stale_files(&self, root: &Path) -> io::Result<Vec<String>> {
        let recorded = read(&root.join(self.fingerprint_path()))?;
        let current = self.fingerprint(root)?;
        let recorded: BTreeSet<&str> = recorded.lines().collect();
        let names: BTreeSet<String> = recorded
            .symmetric_difference(&current.lines().collect())
            .map(|line| line.split_once(' ').map_or(*line, |(_, name)| name).into())
            .collect();
        Ok(names.into_iter().collect())
    }
}

/// Leaves out what editors and file managers drop beside the sources.
fn is_source(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    path.is_file() && matches!(extension, Some("rs" | "toml" | "js" | "ts" | "css"))
}

fn digest(path: &Path) -> io::Result<String> {
    let hash = Sha256::digest(read(path)?);
    Ok(hash[..12]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}

/// Reads a file the same way however it was saved.
fn read(path: &Path) -> io::Result<String> {
    let text = fs::read_to_string(path)
        .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

//! Small sites in temporary folders, run through the real executable.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

pub struct Site(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Site {
    /// Paths count from the site's root.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        for (path, text) in files {
            site.write(path, text);
        }
        site
    }

    /// One page, and a verifier `d` that reads `json`.
    pub fn with(json: &str, page: &str) -> Self {
        Self::new(&[
            ("content/site.toml", "[verifiers.d]\nfile = \"d.json\"\n"),
            ("content/d.json", json),
            ("content/index.md", page),
        ])
    }

    /// A copy of the `content/` of a site in this repository: "" for the article.
    pub fn copy_of(folder: &str) -> Self {
        let site = Self::new(&[]);
        for (path, bytes) in tree(&Path::new(REPOSITORY).join(folder).join("content")) {
            site.write(&format!("content/{path}"), bytes);
        }
        site
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Replaces the first `old`, which must be there.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no {old:?}:\n{text}");
        self.write(path, text.replacen(old, new, 1))
    }

    /// Adds top-level keys to site.toml.
    pub fn set(&self, settings: &str) -> &Self {
        let rest = fs::read_to_string(self.path("content/site.toml")).unwrap_or_default();
        self.write("content/site.toml", format!("{settings}\n{rest}"))
    }

    /// The executable, about to run in the site's root.
    pub fn command(&self) -> Command {
        // The tests inside the library have none.
        let mut command = Command::new(option_env!("CARGO_BIN_EXE_proofpress").unwrap_or_default());
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(self.command().args(arguments))
    }

    /// Runs with no other program to be found, so that a proof comes from the lock.
    pub fn run_alone(&self, arguments: &[&str]) -> Run {
        Run::of(self.command().args(arguments).env("PATH", ""))
    }

    /// Builds, and gives the HTML of index.html.
    #[track_caller]
    pub fn built(&self) -> String {
        self.run(&["build"]).passes();
        self.read("public/index.html")
    }

    /// Builds in a layout that is nothing but the content, and gives its text without tags.
    #[track_caller]
    pub fn shown(&self) -> String {
        self.write("templates/page.html", "{{ page.content }}");
        text(&self.built())
    }

    /// Builds, which must fail with each of these in its message.
    #[track_caller]
    pub fn refuses(&self, expected: &[&str]) -> Run {
        self.run(&["build"]).fails(expected)
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout,
            stderr,
        }
    }

    #[track_caller]
    pub fn passes(self) -> Self {
        assert_eq!(self.code, 0, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn fails(self, expected: &[&str]) -> Self {
        assert_eq!(self.code, 1, "{}{}", self.stdout, self.stderr);
        self.says(expected)
    }

    #[track_caller]
    pub fn says(self, expected: &[&str]) -> Self {
        for text in expected {
            assert!(
                self.stderr.contains(text) || self.stdout.contains(text),
                "no {text:?} in:\n{}{}",
                self.stdout,
                self.stderr
            );
        }
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}{}", self.stdout, self.stderr))
    }
}

/// Every file below a folder, by its path there.
pub fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|entry| {
            (
                entry
                    .path()
                    .strip_prefix(folder)
                    .unwrap()
                    .to_string_lossy()
                    .replace('\\', "/"),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

/// HTML without its tags, and with its spacing made plain.
pub fn text(html: &str) -> String {
    let pieces = html.split('<').enumerate().map(|(at, piece)| {
        if at == 0 {
            piece
        } else {
            piece.split_once('>').map_or("", |(_, text)| text)
        }
    });
    pieces
        .collect::<String>()
        .split_ascii_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

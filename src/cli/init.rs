//! `init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Report;
use crate::common::embedded::{self, Starter};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

const IGNORED: [&str; 2] = ["/public/", "/.proofpress/"];

#[derive(Args)]
pub struct Arguments {
    /// The folder for the new site; it may exist, but nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments, problems: &mut Problems) -> Option<Report> {
    problems.take(check_way(folder))?;
    for (name, bytes) in embedded::files::<Starter>() {
        problems.take(create(&folder.join(name), &bytes))?;
    }
    let (ignore, mut report) = (
        folder.join(".gitignore"),
        format!("Started a site in {}.\n", shown(folder)),
    );
    if ignore.symlink_metadata().is_ok() {
        report += &format!(
            "Your .gitignore is unchanged; it should list {}.\n",
            IGNORED.join(" and ")
        );
    } else {
        problems.take(create(&ignore, (IGNORED.join("\n") + "\n").as_bytes()))?;
    }
    report += "Next:\n";
    if folder != Path::new(".") {
        report += &format!("  cd {}\n", for_shell(&shown(folder)));
    }
    report += "  proofpress serve    # preview it while you edit content/index.md\n";
    report += "  proofpress build    # write it to public/\n";
    Some(Report::Status(report))
}

/// Refuses before the first file is written, so that a refusal changes nothing.
fn check_way(folder: &Path) -> Result<(), Diagnostic> {
    let content = folder.join("content");
    let taken = fs::read_dir(&content).is_ok_and(|mut entries| entries.next().is_some());
    if taken {
        let error = Diagnostic::error(format!(
            "{} already exists and is not empty",
            shown(&content)
        ));
        return Err(error.hint("`init` overwrites nothing; give it another folder"));
    }
    fs::create_dir_all(&content).map_err(|error| Diagnostic::io("create", &content, &error))
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create_new(path)?.write_all(bytes))
        .map_err(|error| Diagnostic::io("write", path, &error))
}

/// A path as one word that can be pasted after `cd`.
fn for_shell(path: &str) -> String {
    let path = if path.starts_with('-') {
        format!("./{path}")
    } else {
        path.into()
    };
    if path
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        path
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

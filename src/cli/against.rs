//! `--against`: the addresses of a build, beside those in another generator's output.

use std::collections::BTreeSet;
use std::path::Path;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

use super::console::count;
use crate::pipeline::Build;
use crate::stages::load::{self, INDEX};

/// A lost page is an error. Gives the lines that list the other lost files, and all of the author's that is new.
pub fn compare(build: &Build, folder: &Path, problems: &mut Problems) -> String {
    let old: BTreeSet<String> = load::files_in(folder, problems).collect();
    if !old.iter().any(|path| is_page(path)) {
        let error = Diagnostic::error(format!("{} holds no page to compare with", shown(folder)));
        problems.push(error.hint("name the old generator's output, such as public, _site or book"));
        return String::new();
    }
    let (site, output) = (&build.site, &build.audited.output);
    let is_lost = |path: &&String| output.get(path).is_none();
    let (pages, files): (Vec<_>, Vec<_>) = old
        .iter()
        .filter(is_lost)
        .partition(|path| is_page(path) && !is_generated(path));
    let own = site
        .pages
        .iter()
        .map(|page| &page.output)
        .chain(&build.audited.copied);
    let new: BTreeSet<&String> = own.filter(|path| !old.contains(*path)).collect();
    let new = list("New", new.into_iter());
    let files = list("Lost, and no page of yours", files.into_iter());
    if pages.is_empty() {
        return format!(
            "{files}{new}Every page of yours in {} keeps its address.\n",
            shown(folder)
        );
    }
    let message = format!(
        "the build loses {} of {}",
        count(pages.len(), "page"),
        shown(folder)
    );
    let lists = list("Lost", pages.into_iter()) + &files + &new;
    let hint = "give a page its old address with `slug`, `aliases` or `permalinks`, or redirect that at your host and delete the old file";
    problems.push(Diagnostic::error(message).hint(lists.trim_end()).hint(hint));
    String::new()
}

fn is_page(path: &str) -> bool {
    path.ends_with(".html") || path.ends_with(".htm")
}

/// The lists and helpers that generators add of themselves: `/page/2/`, `/page2/`, mdBook's `print.html`.
fn is_generated(path: &str) -> bool {
    let folder = path.strip_suffix("/index.html").unwrap_or_default();
    let unnumbered = folder.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered =
        unnumbered != folder && unnumbered.trim_end_matches('/').rsplit('/').next() == Some("page");
    is_numbered
        || ["tags", "categories"].contains(&folder)
        || ["print.html", "toc.html"].contains(&path)
}

fn list<'a>(label: &str, paths: impl Iterator<Item = &'a String>) -> String {
    let address = |path: &String| {
        let folder = path
            .strip_suffix(INDEX)
            .filter(|it| it.is_empty() || it.ends_with('/'));
        format!("  /{}\n", folder.unwrap_or(path))
    };
    match paths.map(address).collect::<String>() {
        none if none.is_empty() => none,
        lines => format!("{label}:\n{lines}"),
    }
}

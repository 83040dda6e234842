//! The files that the old generator would take for pages.

use std::collections::{BTreeMap, BTreeSet};

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

use super::exclusions::{exclusions, ignored, special, unfollowed};
use super::former::Former;
use crate::stages::load::foreign::Generator;
use crate::stages::load::{File, Page, front_matter, is_prose};

/// The endings of pages in languages that we do not read.
const UNREAD: [&str; 11] = [
    "ad", "adoc", "asciidoc", "mdown", "mkd", "mkdn", "org", "pandoc", "pdc", "rst", "textile",
];

/// The names of the pages. Each file that is or was a page's source is marked as one, and each that is left out as excluded.
pub fn select(
    former: &Former,
    files: &mut BTreeMap<String, File>,
    problems: &mut Problems,
) -> Vec<String> {
    problems.extend(unfollowed(former));
    let tests = exclusions(former, problems);
    let is_ignored = ignored(former, "static", problems);
    files.retain(|name, _| !name.strip_prefix("static/").is_some_and(&is_ignored));
    let (mut names, mut doubtful) = (Vec::new(), BTreeSet::new());
    for (name, file) in files {
        if file.is_withheld() || name.starts_with("static/") || name.starts_with("corrections/") {
            continue;
        }
        let ending = name.rsplit_once('.').unwrap_or_default().1;
        let html = ["html", "htm"]
            .contains(&ending)
            .then(|| file.text().ok())
            .flatten();
        let html = html.filter(|source| {
            front_matter::split(source).map_or(true, |(_, body)| body.range.start > 0)
        });
        file.is_source = is_prose(name) || html.is_some();
        file.is_excluded = tests.iter().any(|excludes| excludes(name));
        if file.is_excluded {
            continue;
        }
        let unpublished = |why: &str| {
            Diagnostic::error(format!(
                "{} is not published, since {why}",
                shown(&file.path)
            ))
        };
        if html.is_some_and(|source| source.text.contains("{%")) {
            let hint = "write the page without Liquid, where a `posts` block lists the posts, or delete it";
            problems.push(unpublished("it is a layout in Liquid").hint(hint).warning());
        } else if UNREAD.contains(&ending) {
            let hint = "convert it to Markdown, or delete it";
            problems.push(unpublished("it is not Markdown").hint(hint).warning());
        } else if file.is_source {
            let is_doubtful = former.may_be(Generator::Jekyll) && !former.has_jekyll_settings;
            doubtful.extend(special(name, |_| false).filter(|_| is_doubtful));
            names.push(name.clone());
        }
    }
    problems.extend(doubtful.into_iter().map(|path| {
        Diagnostic::error(format!("Jekyll publishes content/{path} only if _config.yml says so"))
            .hint("copy _config.yml into content/, or name another generator in site.toml, as in `imported = \"hugo\"`")
    }));
    names
}

/// HTML with no front matter, which the old generator copied. Here it is published only if a page links to it.
pub fn unlinked_html<'a>(
    pages: &'a [Page],
    files: &'a BTreeMap<String, File>,
) -> impl Iterator<Item = Diagnostic> {
    let last = |path: &'a str| {
        path.rsplit(['/', '(', '<', '"', '\'', ' ', '='])
            .next()
            .unwrap_or(path)
    };
    let texts = pages.iter().map(|page| page.body.text());
    let ends = texts.flat_map(|text| text.match_indices(".html").map(|(at, _)| &text[..at]));
    let linked: BTreeSet<&str> = ends.map(last).collect();
    let is_lost = move |(name, file): &(&'a String, &File)| {
        let is_loose = !(file.is_source || file.is_excluded || file.is_withheld());
        let is_apart = name.starts_with("static/") || name.starts_with("widgets/");
        is_loose
            && !is_apart
            && name
                .strip_suffix(".html")
                .is_some_and(|path| !linked.contains(last(path)))
    };
    files.iter().filter(is_lost).map(|(_, file)| {
        Diagnostic::error(format!("{} is not published, since it has no front matter and no page links to it", shown(&file.path)))
            .hint("move it under static/ to publish it as it is, or give it front matter to make it a page")
            .warning()
    })
}

//! The files that the old generator would take for pages.

use std::collections::{BTreeMap, BTreeSet};

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;
use proofpress_markup::tree::{Node, Text};
use regex_automata::meta::Regex;
use regex_automata::util::syntax;

use super::former::{Former, Generator};
use super::inherited::glob;
use super::matter::{find, flag, texts};
use super::names::{has_folder, stem};
use crate::stages::load::{File, front_matter, is_prose};

/// Jekyll's folders that hold no pages.
const UNPUBLISHED: [&str; 5] = ["_includes", "_layouts", "_site", "_sass", "_data"];
/// What Jekyll excludes without being told.
const VENDORED: [&str; 5] = [
    "vendor/bundle/",
    "vendor/cache/",
    "vendor/gems/",
    "vendor/ruby/",
    "gemfiles/",
];
/// The endings of pages in languages that we do not read.
const UNREAD: [&str; 11] = [
    "ad", "adoc", "asciidoc", "mdown", "mkd", "mkdn", "org", "pandoc", "pdc", "rst", "textile",
];

type Test = Box<dyn Fn(&str) -> bool>;

/// The names of the pages. Each file that is or was a page's source is marked as one, and each that is left out as excluded.
pub fn select(
    former: &Former,
    files: &mut BTreeMap<String, File>,
    problems: &mut Problems,
) -> Vec<String> {
    problems.extend(unfollowed(former));
    let tests = exclusions(former, problems);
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

/// Each tells, of a path under `content/`, that it is left out.
fn exclusions(former: &Former, problems: &mut Problems) -> Vec<Test> {
    let mut tests: Vec<Test> = vec![Box::new(|name| {
        stem(name).starts_with('#') || UNPUBLISHED.iter().any(|folder| has_folder(name, folder))
    })];
    if former.is(Generator::Jekyll) && former.has_jekyll_settings {
        tests.push(jekyll(former, problems));
    }
    // Hugo and Zola match a file's whole path.
    for pattern in former.texts("ignoreFiles") {
        if let Some(regex) = problems.take(regex(&pattern)) {
            tests.push(Box::new(move |name| {
                regex.is_match(&format!("/content/{name}"))
            }));
        }
    }
    for pattern in former.texts("ignored_content") {
        if let Some(glob) = problems.take(glob(&pattern, false)) {
            let matches =
                move |path: &str| glob.is_match(path) || glob.is_match(format!("/content/{path}"));
            tests.push(Box::new(move |name| paths(name).any(&matches)));
        }
    }
    let languages = former.get("languages").and_then(|node| node.entries().ok());
    let disabled = languages
        .unwrap_or_default()
        .iter()
        .filter(|(_, node)| find(node, "disabled").and_then(flag) == Some(true));
    for Text { text: tag, .. } in disabled
        .map(|(tag, _)| tag.clone())
        .chain(former.texts("disableLanguages"))
    {
        let (ending, folder) = (format!(".{tag}"), format!("{tag}/"));
        tests.push(Box::new(move |name| {
            stem(name).ends_with(&ending) || name.starts_with(&folder)
        }));
    }
    tests
}

/// `exclude`, and names such as `_notes`, unless `include` has them or they are collections with `output`.
fn jekyll(former: &Former, problems: &mut Problems) -> Test {
    let mut patterns = |key| {
        let typed = former
            .texts(key)
            .into_iter()
            .map(|Text { text, span }| Text {
                text: text.trim_start_matches("./").trim_start_matches('/').into(),
                span,
            });
        let both = |pattern: Text| Some((problems.take(glob(&pattern, false))?, pattern.text));
        let all: Vec<_> = typed.filter_map(both).collect();
        move |path: &str| {
            all.iter()
                .any(|(glob, start)| glob.is_match(path) || path.starts_with(start))
        }
    };
    let (excludes, includes) = (patterns("exclude"), patterns("include"));
    let collections = former
        .get("collections")
        .and_then(|node| node.entries().ok());
    let output = collections
        .unwrap_or_default()
        .iter()
        .filter(|(_, node)| find(node, "output").and_then(flag) == Some(true));
    let output: Vec<String> = output.map(|(name, _)| format!("_{}", name.text)).collect();
    Box::new(move |name| {
        let is_included = |path: &str| includes(path) || includes(last(path));
        paths(name).any(|path| excludes(path) && !is_included(path))
            || (excludes(name) || VENDORED.iter().any(|folder| name.starts_with(folder)))
                && !is_included(name)
            || special(name, |path| {
                is_included(path) || output.iter().any(|it| it == last(path))
            })
            .is_some()
    })
}

/// The first folder of a name, or the whole, that Jekyll passes over for its first character.
fn special(name: &str, is_wanted: impl Fn(&str) -> bool) -> Option<&str> {
    paths(name).find(|path| {
        last(path).starts_with(['_', '#', '~'])
            && !["_posts", "_drafts"].contains(&last(path))
            && !is_wanted(path)
    })
}

/// Each folder on the way to a file, and then the file.
fn paths(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/')
        .map(|(at, _)| &name[..at])
        .chain([name])
}

fn last(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn regex(Text { text, span }: &Text) -> Result<Regex, Diagnostic> {
    let syntax = syntax::Config::new().unicode(false).utf8(false);
    (Regex::builder().syntax(syntax).build(text))
        .map_err(|error| span.error(format!("this pattern cannot be read: {error}")))
}

/// Settings that choose pages in ways that we do not follow.
fn unfollowed(former: &Former) -> impl Iterator<Item = Diagnostic> {
    let mounts = former
        .get("module.mounts")
        .and_then(|node| node.list().ok());
    let starts = |mount: &Node, key, start| {
        texts(mount, key)
            .iter()
            .any(|it| it.text.starts_with(start))
    };
    let mounts = mounts
        .unwrap_or_default()
        .iter()
        .filter(move |mount| starts(mount, "target", "content"));
    let filters = mounts.flat_map(move |mount| {
        let source = starts(mount, "source", "content/").then_some("source");
        let keys = ["excludeFiles", "includeFiles", "files"]
            .into_iter()
            .chain(source);
        keys.filter_map(|key| Some((key, find(mount, key)?)))
    });
    let whole = ["limit_posts", "renderSegments"]
        .into_iter()
        .filter_map(|key| Some((key, former.get(key)?)));
    let whole = whole.filter(|(_, node)| flag(node) != Some(false));
    filters.chain(whole).map(|(key, node)| {
        (node.span.error(format!(
            "`{key}` may hold pages back, and proofpress does not follow it"
        )))
        .hint(format!(
            "give those pages `draft: true`, and then remove `{key}`"
        ))
    })
}

//! The files that the old generator's settings leave out, by their paths.

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::tree::{Node, Text};
use regex_automata::meta::Regex;
use regex_automata::util::syntax;

use super::former::Former;
use super::inherited::glob;
use crate::stages::load::foreign::Generator;
use crate::stages::load::foreign::matter::{find, flag, texts};
use crate::stages::load::foreign::names::{has_folder, stem};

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

type Test = Box<dyn Fn(&str) -> bool>;

/// Each tells, of a path under `content/`, that it is left out.
pub fn exclusions(former: &Former, problems: &mut Problems) -> Vec<Test> {
    let mut tests: Vec<Test> = vec![Box::new(|name| {
        stem(name).starts_with('#') || UNPUBLISHED.iter().any(|folder| has_folder(name, folder))
    })];
    if former.is(Generator::Jekyll) && former.has_jekyll_settings {
        tests.push(jekyll(former, problems));
    }
    // Hugo matches a file's whole path.
    for pattern in former.texts("ignoreFiles") {
        if let Some(regex) = problems.take(regex(&pattern)) {
            tests.push(Box::new(move |name| {
                regex.is_match(&format!("/content/{name}"))
            }));
        }
    }
    tests.push(ignored(former, "content", problems));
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

/// Zola's `ignored_content` or `ignored_static`, for a path under that folder.
pub fn ignored(former: &Former, folder: &'static str, problems: &mut Problems) -> Test {
    let patterns = former.texts(&format!("ignored_{folder}"));
    let globs: Vec<_> = patterns
        .iter()
        .filter_map(|it| problems.take(glob(it, false)))
        .collect();
    Box::new(move |name| {
        let matches = |path: &str| {
            globs
                .iter()
                .any(|glob| glob.is_match(path) || glob.is_match(format!("/{folder}/{path}")))
        };
        paths(name).any(matches)
    })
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
        typed.filter_map(both).collect::<Vec<_>>()
    };
    let (excluded, included) = (patterns("exclude"), patterns("include"));
    let collections = former
        .get("collections")
        .and_then(|node| node.entries().ok());
    let output = collections
        .unwrap_or_default()
        .iter()
        .filter(|(_, node)| find(node, "output").and_then(flag) == Some(true));
    let output: Vec<String> = output.map(|(name, _)| format!("_{}", name.text)).collect();
    Box::new(move |name| {
        let excludes = |path: &str| {
            excluded
                .iter()
                .any(|(glob, start)| glob.is_match(path) || path.starts_with(start))
        };
        let includes = |path: &str| {
            included
                .iter()
                .any(|(glob, whole)| glob.is_match(path) || whole.trim_end_matches('/') == path)
        };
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
pub fn special(name: &str, is_wanted: impl Fn(&str) -> bool) -> Option<&str> {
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
pub fn unfollowed(former: &Former) -> impl Iterator<Item = Diagnostic> {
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

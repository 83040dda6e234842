//! A page's front matter with what it inherits, through Hugo's `cascade` and Jekyll's `defaults`.

use std::collections::HashMap;

use globset::{GlobBuilder, GlobMatcher};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::tree::{Node, Text};

use super::former::Former;
use crate::stages::load::foreign::matter::{find, split_json, texts};
use crate::stages::load::foreign::names::{bundle, folders, is_section};
use crate::stages::load::{Page, front_matter};

/// The front matter that a site hands down.
pub struct Inheritance {
    /// By the folder of the section that has them. The site's own come last among the root's.
    cascades: HashMap<String, Vec<Cascade>>,
    /// The most particular first.
    defaults: Vec<Scoped>,
}

struct Cascade {
    values: Node,
    path: Option<GlobMatcher>,
    kind: Option<GlobMatcher>,
}

struct Scoped {
    values: Node,
    start: String,
    path: Option<GlobMatcher>,
    collection: Option<String>,
}

/// One page's keys.
pub struct Keys<'a> {
    own: Option<Node>,
    inherited: Vec<&'a Node>,
}

impl Inheritance {
    pub fn read(former: &Former, pages: &[Page], problems: &mut Problems) -> Self {
        let mut cascades: HashMap<String, Vec<Cascade>> = HashMap::new();
        let sections = pages.iter().filter(|page| is_section(&page.name));
        let sections = sections.filter_map(|page| Some((folders(&page.name).next()?, own(page)?)));
        for (folder, matter) in
            sections.chain(former.settings.iter().map(|node| ("", node.clone())))
        {
            let found = items(find(&matter, "cascade"))
                .iter()
                .filter_map(|it| cascade(it, problems));
            cascades.entry(folder.into()).or_default().extend(found);
        }
        let defaults = items(former.get("defaults")).iter().rev();
        let mut defaults: Vec<Scoped> = defaults.filter_map(|it| scoped(it, problems)).collect();
        defaults
            .sort_by_cached_key(|it| std::cmp::Reverse((it.start.len(), it.collection.is_some())));
        Self { cascades, defaults }
    }

    pub fn keys(&self, page: &Page) -> Keys<'_> {
        let name = page.name.as_str();
        let path = logical_path(name);
        let fits = |pattern: &Option<GlobMatcher>, text: &str| {
            pattern.as_ref().is_none_or(|it| it.is_match(text))
        };
        let cascades = folders(name)
            .filter_map(|folder| self.cascades.get(folder))
            .flatten();
        let cascades = cascades.filter(|it| {
            (fits(&it.path, &path) || fits(&it.path, &format!("/{name}")))
                && fits(&it.kind, kind(name))
        });
        let collection = name
            .rsplit('/')
            .skip(1)
            .find_map(|folder| folder.strip_prefix('_'));
        let defaults = self.defaults.iter().filter(|it| {
            (name.starts_with(&it.start) || fits(&it.path, name))
                && it
                    .collection
                    .as_ref()
                    .is_none_or(|it| it == collection.unwrap_or("pages"))
        });
        let inherited = cascades
            .map(|it| &it.values)
            .chain(defaults.map(|it| &it.values));
        Keys {
            own: own(page),
            // Hugo takes its own keys from among a cascade's `params` too.
            inherited: inherited
                .flat_map(|node| [Some(node), find(node, "params")])
                .flatten()
                .collect(),
        }
    }
}

impl Keys<'_> {
    /// The first of these keys that the page has, or else that it inherits.
    pub fn get(&self, paths: &[&str]) -> Option<&Node> {
        let mut layers = self.own.iter().chain(self.inherited.iter().copied());
        let is_filled = |node: &&Node| node.text().map_or(true, |it| !it.text.trim().is_empty());
        layers.find_map(|layer| {
            paths
                .iter()
                .find_map(|path| find(layer, path).filter(is_filled))
        })
    }
}

/// As Hugo names it.
pub fn kind(name: &str) -> &'static str {
    match (is_section(name), name.contains('/')) {
        (true, false) => "home",
        (true, true) => "section",
        (false, _) => "page",
    }
}

/// With `by_folder`, a lone `*` stops at a slash.
pub fn glob(Text { text, span }: &Text, by_folder: bool) -> Result<GlobMatcher, Diagnostic> {
    // Hugo's `**` also crosses slashes within a name, where the library's does not.
    let by_folder = by_folder && !text.contains("**");
    let built = GlobBuilder::new(text)
        .literal_separator(by_folder)
        .case_insensitive(true)
        .build();
    let glob = built
        .map_err(|error| span.error(format!("this pattern is not valid: {}", error.kind())))?;
    Ok(glob.compile_matcher())
}

fn own(page: &Page) -> Option<Node> {
    let source = &page.body.source;
    let split = split_json(source).unwrap_or_else(|| front_matter::split(source));
    split.ok().map(|(matter, _)| matter)
}

/// `/posts/tides` for `posts/tides.md` and for `posts/tides/index.md`.
fn logical_path(name: &str) -> String {
    let folder = folders(name)
        .next()
        .filter(|_| is_section(name))
        .or(bundle(name));
    let path = folder.unwrap_or(name.rsplit_once('.').map_or(name, |(path, _)| path));
    format!("/{}", path.trim_end_matches('/').replace(' ', "-"))
}

fn items(node: Option<&Node>) -> &[Node] {
    node.map_or(&[], |node| {
        node.list().unwrap_or(std::slice::from_ref(node))
    })
}

/// Nothing if it is only for another environment than production.
fn cascade(node: &Node, problems: &mut Problems) -> Option<Cascade> {
    let target = find(node, "target").or(find(node, "_target"));
    let mut pattern = |key| problems.take(glob(texts(target?, key).first()?, true));
    let is_wanted = pattern("environment").is_none_or(|it| it.is_match("production"));
    is_wanted.then(|| Cascade {
        values: node.clone(),
        path: pattern("path"),
        kind: pattern("kind"),
    })
}

fn scoped(node: &Node, problems: &mut Problems) -> Option<Scoped> {
    let path = texts(node, "scope.path")
        .pop()
        .map(|Text { text, span }| Text {
            text: text.trim_start_matches(['.', '/']).into(),
            span,
        });
    let within = |Text { text, span }: &Text| Text {
        text: format!("{{{text},{text}/**}}"),
        span: span.clone(),
    };
    Some(Scoped {
        values: find(node, "values")?.clone(),
        path: path
            .as_ref()
            .and_then(|path| problems.take(glob(&within(path), true))),
        start: path.map(|path| path.text).unwrap_or_default(),
        collection: texts(node, "scope.type").pop().map(|name| name.text),
    })
}

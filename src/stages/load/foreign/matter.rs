//! Another generator's front matter, in our terms.

use std::sync::Arc;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::{Source, Span};
use proofpress_core::value::Value;
use proofpress_markup::html;
use proofpress_markup::tree::{Node, Shape, Text, from_yaml};

use super::names::{dated, is_jekyll_post, is_section};
use crate::stages::load::post;

type Entries = Vec<(Text, Node)>;

/// Our keys that others have too, each with their names for it. A dot leads into a table.
const SYNONYMS: [(&str, &[&str]); 9] = [
    ("title", &[]),
    ("slug", &[]),
    ("draft", &[]),
    ("date", &["publishDate", "pubDate"]),
    ("updated", &["lastmod", "last_modified_at", "modified"]),
    ("description", &["summary", "excerpt"]),
    (
        "author",
        &["author.name", "authors", "params.author", "extra.author"],
    ),
    ("tags", &["tag", "taxonomies.tags"]),
    ("aliases", &["redirect_from"]),
];

/// Front matter in our terms.
pub struct Translated {
    pub matter: Node,
    /// Keys that are ours by name, but hold something that ours cannot.
    misfits: Entries,
    pattern: Option<Text>,
    categories: Vec<Text>,
}

impl Translated {
    pub fn new(matter: &Node, name: &str) -> Self {
        let entries = matter.entries().unwrap_or_default().iter().cloned();
        let (mut entries, misfits): (Entries, _) =
            entries.partition(|(key, node)| fits(&key.text, node, name));
        let mut add = |key: &str, node: Node| {
            if entries.iter().all(|(known, _)| known.text != key) {
                let (text, span) = (key.into(), node.span.clone());
                entries.push((Text { text, span }, node));
            }
        };
        for (key, theirs) in SYNONYMS {
            let mut nodes = [&key]
                .into_iter()
                .chain(theirs)
                .filter_map(|path| find(matter, path));
            if let Some(node) = nodes.find(|node| fits(key, node, name)) {
                add(key, node.clone());
            }
        }
        let implied = |kind| Node {
            span: matter.span.clone(),
            kind,
        };
        // A bundle has the date in the name of its folder.
        if let Some((date, _)) = name
            .rsplit('/')
            .take(2)
            .find_map(dated)
            .filter(|_| !is_section(name))
        {
            add("date", implied(Shape::Text(date.to_string())));
        }
        let mut categories = ["categories", "taxonomies.categories", "category"].iter();
        let mut categories = categories.find_map(|path| find(matter, path)).cloned();
        if is_jekyll_post(name) {
            let tags = entries.iter_mut().find(|(key, _)| key.text == "tags");
            let listed = categories
                .as_mut()
                .filter(|_| find(matter, "categories").is_some());
            tags.map(|(_, node)| node)
                .into_iter()
                .chain(listed)
                .for_each(list_words);
        }
        let addresses = ["url", "permalink", "path"]
            .iter()
            .filter_map(|key| find(matter, key));
        let mut addresses = addresses.filter_map(|node| node.text().ok());
        Self {
            matter: implied(Shape::Map(entries)),
            misfits,
            pattern: addresses.find(|address| html::scheme(&address.text).is_none()),
            categories: categories
                .and_then(|node| post::labels(&node).ok())
                .unwrap_or_default(),
        }
    }

    /// Hands over the address that the page asks for, and its categories.
    pub fn address(&mut self) -> (Option<Text>, Vec<Text>) {
        (self.pattern.take(), std::mem::take(&mut self.categories))
    }

    /// The page's own `extra`, and with it the keys that nothing has read.
    pub fn extra(&self, unread: &Node, problems: &mut Problems) -> Option<Value> {
        let own = find(&self.matter, "extra").and_then(|node| node.entries().ok());
        let foreign = unread
            .entries()
            .unwrap_or_default()
            .iter()
            .chain(&self.misfits);
        let all = Node {
            span: unread.span.clone(),
            kind: Shape::Map(foreign.chain(own.unwrap_or_default()).cloned().collect()),
        };
        problems.take(all.to_value())
    }
}

/// Hugo's third kind of front matter, a JSON object, and the body after it. JSON is also YAML.
pub fn split_json(source: &Arc<Source>) -> Option<Result<(Node, Span), Diagnostic>> {
    let (whole, text) = (source.text.len(), source.text.trim_start());
    let is_object = text.strip_prefix('{')?.trim_start().starts_with('"');
    let mut objects = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    objects.next().filter(|_| is_object)?.ok()?;
    let end = whole - text.len() + objects.byte_offset();
    let (matter, body) = (whole - text.len()..end, end..whole);
    Some(from_yaml(&source.span(matter)).map(|matter| (matter, source.span(body))))
}

/// Whether a key may be read as ours. A doubtful `draft` or `date` is, so that it is reported.
fn fits(key: &str, node: &Node, name: &str) -> bool {
    let filled = || node.text().is_ok_and(|text| !text.text.trim().is_empty());
    let is_bool = matches!(node.kind, Shape::Bool(_));
    match key {
        "date" if is_section(name) => false,
        "title" | "description" | "slug" | "template" | "date" | "updated" => filled(),
        "author" | "tags" | "aliases" => filled() || node.list().is_ok() && node.texts().is_ok(),
        "toc" | "math" => is_bool,
        "nav" => is_bool || filled(),
        "poster" => is_bool || matches!(node.kind, Shape::Map(_)),
        "extra" => node.entries().is_ok(),
        "language" => node.text().is_ok_and(|tag| {
            let language = tag.text.split(['-', '_']).next().unwrap_or_default();
            language.len() == 2 && language.bytes().all(|byte| byte.is_ascii_lowercase())
        }),
        _ => true,
    }
}

/// Hugo's keys are found whatever their letter case.
pub fn find<'a>(matter: &'a Node, path: &str) -> Option<&'a Node> {
    path.split('.').try_fold(matter, |table, key| {
        let mut entries = table.entries().ok()?.iter();
        let found = entries.find(|(name, _)| name.text.trim().eq_ignore_ascii_case(key));
        found
            .map(|(_, node)| node)
            .filter(|node| !matches!(node.kind, Shape::Null))
    })
}

/// Jekyll reads one text as a list of its words.
fn list_words(node: &mut Node) {
    if let Shape::Text(text) = &mut node.kind
        && !text.contains(',')
    {
        *text = text.replace(' ', ",");
    }
}

/// The texts under a key, which may hold one or a list.
pub fn texts(matter: &Node, path: &str) -> Vec<Text> {
    find(matter, path)
        .and_then(|node| node.texts().ok())
        .unwrap_or_default()
}

/// A truth value as any of the generators would take it: Jekyll's YAML has `no`, and Hugo casts `"true"`.
pub fn flag(node: &Node) -> Option<bool> {
    match &node.kind {
        Shape::Bool(value) => Some(*value),
        Shape::Text(text) | Shape::Number(text) => match &*text.to_lowercase() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        },
        _ => None,
    }
}

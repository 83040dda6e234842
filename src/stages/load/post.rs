//! The front matter that a blog needs: who wrote a page, when, and under which tags and former addresses.

use super::Settings;
use super::address::{self, Alias};
use proofpress_core::date::Date;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_markup::tree::{Fields, Node, Text};

#[derive(Clone, Default)]
pub struct Post {
    pub published: Option<Date>,
    pub updated: Option<Date>,
    /// Several are one text, with commas between them.
    pub author: Option<Text>,
    pub tags: Vec<Text>,
    /// Only an imported site has these, whose pages it must keep.
    pub categories: Vec<Text>,
    pub aliases: Vec<Alias>,
}

impl Post {
    pub(super) fn read(name: &str, fields: &mut Fields, settings: &Settings) -> Self {
        let [published, updated] = ["date", "updated"].map(|key| fields.get(key, Node::moment));
        let aliases = |node: &Node| {
            let alias = |typed| address::alias(typed, name, settings);
            node.texts()?
                .into_iter()
                .map(alias)
                .collect::<Result<_, Diagnostic>>()
        };
        Self {
            published,
            updated,
            author: fields.get("author", authors).flatten(),
            tags: fields.get("tags", labels).unwrap_or_default(),
            categories: Vec::new(),
            aliases: fields.get("aliases", aliases).unwrap_or_default(),
        }
    }
}

fn authors(node: &Node) -> Result<Option<Text>, Diagnostic> {
    let join = |mut all: Text, next: Text| {
        all.text = format!("{}, {}", all.text, next.text);
        all
    };
    Ok(node.texts()?.into_iter().reduce(join))
}

/// A list, or one text with commas.
pub(super) fn labels(node: &Node) -> Result<Vec<Text>, Diagnostic> {
    let commas: &[char] = if node.list().is_ok() { &[] } else { &[','] };
    let mut labels = Vec::new();
    for Text { text, span } in node.texts()? {
        let parts = text
            .split(commas)
            .map(str::trim)
            .filter(|part| !part.is_empty());
        labels.extend(parts.map(|part| Text {
            text: part.into(),
            span: span.clone(),
        }));
    }
    Ok(labels)
}

//! One entry of the corrections log.

use std::sync::Arc;

use jiff::civil::Date;

use super::{File, Policy, Settings, front_matter};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::{Source, Span};
use proofpress_markup::tree::{Fields, Node, Text};

/// The newest format of an entry; one that names no version has this one.
const VERSION: usize = 1;

#[derive(Clone)]
pub struct Correction {
    /// Its file's name without `.md`, and its anchor in the log.
    pub id: String,
    pub date: Date,
    /// New data rather than a mistake.
    pub update: bool,
    pub title: Option<Text>,
    /// The earlier edition that it corrects, if not this site's own text.
    pub edition: Option<Text>,
    pub pages: Vec<Text>,
    pub found_by: Option<Text>,
    pub was: Option<Text>,
    pub retires: Vec<Text>,
    pub guard: Option<Text>,
    pub changes: Vec<Change>,
    /// The passages that it says have changed.
    pub figures: Vec<Quotation>,
    /// It has that key, which is empty in an update that only adds rows.
    pub has_figures: bool,
    /// Words of the passage that it corrects, or `#` and an id.
    pub passage: Option<Text>,
    /// What was wrong may not be repeated.
    pub withheld: bool,
    /// What still carries the error.
    pub open: Vec<Text>,
    /// Earlier entries whose guard, retired wording and open items this one ends.
    pub supersedes: Vec<Text>,
    /// Earlier entries whose open items alone this one ends.
    pub closes: Vec<Text>,
    pub body: Span,
    pub policy: Policy,
}

#[derive(Clone)]
pub struct Change {
    pub name: Text,
    pub from: String,
    pub to: String,
}

/// A sentence as it was and is, or a summary of many figures with their fingerprint.
#[derive(Clone)]
pub struct Quotation {
    pub page: Option<String>,
    pub was: Option<String>,
    pub now: Option<String>,
    pub fingerprint: Option<String>,
    pub span: Span,
}

impl Correction {
    pub(super) fn read(
        name: &str,
        file: &File,
        settings: &Settings,
        problems: &mut Problems,
    ) -> Result<Self, Diagnostic> {
        Self::parse(name, &file.text()?, settings, problems)
    }

    pub fn parse(
        name: &str,
        source: &Arc<Source>,
        settings: &Settings,
        problems: &mut Problems,
    ) -> Result<Self, Diagnostic> {
        let (matter, body) = front_matter::split(source)?;
        let mut fields = Fields::of(&matter);
        fields.get("version", version);
        let figures = fields.get("figures", figures);
        let entry = Self {
            id: Self::id_of(name).into(),
            date: fields.require("date", Node::date).unwrap_or(Date::ZERO),
            update: fields
                .get("kind", |node| {
                    node.choice(&[("correction", false), ("update", true)])
                })
                .unwrap_or(false),
            title: fields.get("title", Node::text),
            edition: fields.get("edition", Node::text),
            pages: fields.get("page", Node::texts).unwrap_or_default(),
            found_by: fields.get("found_by", Node::text),
            was: fields.get("was", Node::text),
            retires: fields.get("retires", phrases).unwrap_or_default(),
            guard: fields.get("guard", Node::text),
            changes: fields.get("changes", changes).unwrap_or_default(),
            has_figures: figures.is_some(),
            figures: figures.unwrap_or_default(),
            passage: fields.get("passage", Node::text),
            withheld: fields.get("withheld", Node::bool).unwrap_or(false),
            open: fields.get("open", Node::texts).unwrap_or_default(),
            supersedes: fields.get("supersedes", Node::texts).unwrap_or_default(),
            closes: fields.get("closes", Node::texts).unwrap_or_default(),
            policy: settings.policy.with_writing(&mut fields),
            body,
        };
        problems.extend(fields.finish());
        if entry.body.text().trim().is_empty() {
            problems.push(
                matter
                    .span
                    .error("this correction has no body")
                    .hint("say what is right, below the front matter"),
            );
        }
        Ok(entry)
    }

    /// The id that a file's name or a reference to it means.
    pub fn id_of(name: &str) -> &str {
        let name = name.strip_prefix("corrections/").unwrap_or(name);
        if super::is_markdown(name) {
            &name[..name.len() - ".md".len()]
        } else {
            name
        }
    }

    /// Whether it says which published figures moved, which takes a lock to know.
    pub fn follows_a_lock(&self) -> bool {
        self.has_figures || !self.changes.is_empty()
    }

    /// Where a key of its front matter stands, if it has that key.
    pub fn key(&self, key: &str) -> Span {
        let source = &self.body.source;
        let found = source.text[..self.body.range.start].find(&format!("\n{key}"));
        found.map_or_else(|| self.span(), |at| source.span(at + 1..at + 1 + key.len()))
    }

    /// The start of its file.
    pub fn span(&self) -> Span {
        self.body.source.span(0..0)
    }
}

fn version(node: &Node) -> Result<(), Diagnostic> {
    if node.count()? > VERSION {
        return Err(node
            .span
            .error(format!(
                "this proofpress reads corrections up to format version {VERSION}"
            ))
            .hint("upgrade proofpress"));
    }
    Ok(())
}

fn phrases(node: &Node) -> Result<Vec<Text>, Diagnostic> {
    let phrases = node.texts()?;
    match phrases.iter().find(|phrase| phrase.text.trim().is_empty()) {
        Some(empty) => Err(empty
            .span
            .error("an empty phrase retires nothing")
            .hint("quote the wording that may not come back")),
        None => Ok(phrases),
    }
}

fn changes(node: &Node) -> Result<Vec<Change>, Problems> {
    let side = |node: &Node| node.to_value().map(|value| value.to_string());
    let change = |(name, sides): &(Text, Node)| {
        let mut fields = Fields::of(sides);
        let (from, to) = (
            fields.require("from", side).unwrap_or_default(),
            fields.require("to", side).unwrap_or_default(),
        );
        fields.finish().or(Change {
            name: name.clone(),
            from,
            to,
        })
    };
    node.entries()?.iter().map(change).collect()
}

fn figures(node: &Node) -> Result<Vec<Quotation>, Problems> {
    let item = |node: &Node| {
        let mut fields = Fields::of(node);
        let [page, was, now, summary, fingerprint] =
            ["page", "was", "now", "summary", "fingerprint"].map(|key| fields.get(key, Node::text));
        let place = [&now, &summary, &was].into_iter().flatten().next();
        let span = place.map_or(&node.span, |text| &text.span).clone();
        if now.is_none() && fingerprint.is_none() {
            let error = span.error("this item has no `now`");
            fields.problems.push(error.hint(
                "give the sentence as it `was` and is `now`, or let `proofpress correct` do so",
            ));
        }
        let [page, was, now, fingerprint] =
            [page, was, now.or(summary), fingerprint].map(|it| it.map(|it| it.text));
        fields.finish().or(Quotation {
            page,
            was,
            now,
            fingerprint,
            span,
        })
    };
    node.list()?.iter().map(item).collect()
}

//! A page and its front matter.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;

use super::address::{self, Addressed, Wishes};
use super::each::{Each, Row, folder_of};
use super::foreign::matter::{Translated, split_json};
use super::foreign::{IMPORT, names};
use super::post::Post;
use super::{File, Policy, Settings, front_matter};
use proofpress_core::diagnostic::{Cause, Diagnostic, Problems};
use proofpress_core::expr::Let;
use proofpress_core::source::{Source, Span};
use proofpress_core::value::Value;
use proofpress_markup::tree::{Fields, Node, Shape, Text};

#[derive(Clone)]
pub struct Page {
    /// Its path under `content/`.
    pub name: String,
    /// Its path in the output.
    pub output: String,
    pub body: Span,
    pub title: Option<Text>,
    pub description: Option<Text>,
    pub date: Option<Date>,
    pub post: Post,
    pub draft: bool,
    pub toc: bool,
    /// Whether the navigation lists it, and under which label if not its title.
    pub nav: Option<Option<Text>>,
    pub template: Option<Text>,
    /// Markdown for the head of its list of sources.
    pub sources_note: Option<Text>,
    /// The author's own keys, for layouts.
    pub extra: Option<Value>,
    /// What its `poster` key holds, unless that is `false`.
    pub poster: Option<Node>,
    pub definitions: Vec<Let>,
    pub policy: Policy,
    /// It is a template, whose place its rows' pages take once the verifiers have run.
    pub each: Option<Arc<Each>>,
    pub row: Option<Row>,
}

impl Page {
    /// The path under `content/` of the file that it was written in.
    pub fn file(&self) -> &str {
        self.row.as_ref().map_or(&self.name, |row| &row.each.file)
    }

    /// The folder that its links start from: empty, or ending in a slash.
    pub fn folder(&self) -> &str {
        folder_of(self.file())
    }

    /// This template's page for one row, named as if it had a file. `definitions` end with the row's.
    pub fn for_row(
        &self,
        row: Row,
        definitions: Vec<Let>,
        settings: &Settings,
    ) -> Result<Self, Diagnostic> {
        row.each.refuse_unfit(&row.slug)?;
        let wishes = Wishes::of_slug(Text {
            text: row.slug.rsplit('/').next().unwrap_or_default().into(),
            span: row.each.slug.span.clone(),
        });
        let mut page = Self {
            name: format!("{}{}.md", self.folder(), row.slug),
            each: None,
            row: Some(row),
            definitions,
            ..self.clone()
        };
        page.output = address::output(&page.addressed(), &wishes, settings)?;
        Ok(page)
    }

    fn addressed(&self) -> Addressed<'_> {
        Addressed {
            name: &self.name,
            title: self.title.as_ref(),
            date: self.date,
            categories: &self.post.categories,
            start: self.body.source.span(0..0),
        }
    }

    /// All that stands before the body, as typed.
    pub(super) fn front_matter(&self) -> &str {
        &self.body.source.text[..self.body.range.start]
    }

    pub(super) fn read(
        name: &str,
        file: &File,
        files: &BTreeMap<String, File>,
        settings: &Settings,
        problems: &mut Problems,
    ) -> Result<Self, Diagnostic> {
        Self::of(name, file.text()?, files, settings, problems)
    }

    pub(super) fn of(
        name: &str,
        source: Arc<Source>,
        files: &BTreeMap<String, File>,
        settings: &Settings,
        problems: &mut Problems,
    ) -> Result<Self, Diagnostic> {
        let json = split_json(&source).filter(|_| settings.imported);
        let (matter, body) = json.unwrap_or_else(|| front_matter::split(&source))?;
        let mut translated = settings.imported.then(|| Translated::new(&matter, name));
        let (pattern, categories) = translated
            .as_mut()
            .map(Translated::address)
            .unwrap_or_default();
        let mut fields = Fields::of(translated.as_ref().map_or(&matter, |ours| &ours.matter));
        let post = Post {
            categories,
            ..Post::read(name, &mut fields, settings)
        };
        let mut wishes = Wishes {
            slug: fields.get("slug", Node::text),
            pattern,
            heads_folder: settings.imported && names::heads_folder(name, files),
        };
        let each = fields.get("each", |node| Each::read(name, node, wishes.slug.take()));
        let mut page = Self {
            each: each.map(Arc::new),
            row: None,
            name: name.into(),
            output: String::new(),
            body,
            title: fields.get("title", Node::text),
            description: fields.get("description", Node::text),
            date: post.published.map(|date| date.first_day()),
            post,
            draft: fields.get("draft", Node::bool).unwrap_or(false),
            toc: fields.get("toc", Node::bool).unwrap_or(false),
            nav: fields.get("nav", nav).flatten(),
            template: fields.get("template", Node::text),
            sources_note: fields.get("sources_note", Node::text),
            extra: fields.get("extra", Node::to_value),
            poster: fields.get("poster", poster).flatten(),
            definitions: fields
                .get("let", super::settings::definitions::read)
                .unwrap_or_default(),
            policy: settings.policy.overridden(&mut fields),
        };
        if let Some(alias) = page.post.aliases.first().filter(|_| page.each.is_some()) {
            let error = alias
                .span
                .error("an alias cannot lead to every page of a template");
            return Err(error.hint("give it to a page that lists them"));
        }
        page.output = address::output(&page.addressed(), &wishes, settings)?;
        if let Some(translated) = &translated {
            let (unread, found) = fields.rest();
            problems.extend(found);
            page.extra = translated.extra(&unread, problems);
        } else {
            problems.extend(fields.finish().into_iter().map(explain));
        }
        Ok(page)
    }
}

fn explain(problem: Diagnostic) -> Diagnostic {
    if problem.cause != Cause::UnknownKey {
        return problem;
    }
    let misspelt = problem
        .hints
        .iter()
        .any(|hint| hint.starts_with("did you mean"));
    let mut problem = problem.hint("keys of your own go under `extra`");
    problem.hints.extend((!misspelt).then(|| IMPORT.into()));
    problem
}

fn nav(node: &Node) -> Result<Option<Option<Text>>, Diagnostic> {
    match node.kind {
        Shape::Bool(listed) => Ok(listed.then_some(None)),
        _ => node.text().map(|label| Some(Some(label))),
    }
}

fn poster(node: &Node) -> Result<Option<Node>, Diagnostic> {
    Ok(Some(node.clone()).filter(|node| !matches!(node.kind, Shape::Bool(false))))
}

//! A page that stands for one page for each row: its `each`, and the problems of its pages.

use std::sync::Arc;

use indexmap::IndexMap;

use super::address::slug_of;
use proofpress_core::diagnostic::{Diagnostic, Problems, Severity};
use proofpress_core::expr::Let;
use proofpress_markup::tree::{Node, Text};

/// How many of the pages that share a problem are named.
const NAMED: usize = 5;
const EXAMPLE: &str = "write `each: area in areas`, and `slug: \"{{ area.code }}\"`";

/// A template's `each` and `slug`.
pub struct Each {
    /// The template's path under `content/`.
    pub file: String,
    /// What its formulas call the row.
    pub name: Text,
    pub rows: Text,
    pub slug: Text,
}

/// What a page has of the row that it was made for.
#[derive(Clone)]
pub struct Row {
    pub each: Arc<Each>,
    pub slug: Box<str>,
    /// How many pages its template made.
    pub of: usize,
}

impl Each {
    pub(super) fn read(file: &str, node: &Node, slug: Option<Text>) -> Result<Self, Diagnostic> {
        let Text { text, span } = node.text().map_err(|error| error.hint(EXAMPLE))?;
        let parts = text.split_once(" in ");
        let Some((name, rows)) = parts.map(|(name, rows)| (name.trim(), rows.trim())) else {
            let error = span.error("`each` needs a name for the row, `in`, and the rows");
            return Err(error.hint(EXAMPLE));
        };
        let part = |text: &str, at: Option<usize>| Text {
            text: text.into(),
            span: at.map_or(span.clone(), |at| span.part(at..at + text.len())),
        };
        let slug = slug.ok_or_else(|| {
            span.error("these pages need a `slug`, which gives each its address")
                .hint(format!(
                    "add `slug: \"{{{{ {name}.code }}}}\"`, with a column that no two rows share"
                ))
        })?;
        Ok(Self {
            file: file.into(),
            name: part(name, span.text().find(name)),
            rows: part(rows, span.text().rfind(rows)),
            slug,
        })
    }

    /// The folder under `content/` that its pages stand in, as far as that is typed.
    pub fn folder(&self) -> String {
        let typed = self.slug.text.split("{{").next().unwrap_or_default();
        [folder_of(&self.file), folder_of(typed)].concat()
    }

    /// A row's text as a part of an address. It has no slash, and does not start with a dot.
    pub fn slug_of(text: &str) -> String {
        slug_of(&text.replace('#', " "))
    }

    /// The definition that gives the row its name on one page.
    pub fn definition(&self, formula: String) -> Let {
        Let {
            name: self.name.text.clone(),
            span: self.name.span.clone(),
            text: formula,
            place: self.rows.span.clone(),
            how: None,
        }
    }

    pub(super) fn refuse_unfit(&self, slug: &str) -> Result<(), Diagnostic> {
        let is_fit = |part: &str| {
            part.starts_with(|c| c != '.') && !part.contains(['\\', '?', '#', '%', ':'])
        };
        let last = slug.rsplit('/').next().unwrap_or_default();
        let is_taken = ["index", "_index"].contains(&last)
            || (slug == "404" && folder_of(&self.file).is_empty());
        let hint = if !slug.split('/').all(is_fit) {
            "give every row a letter or a digit for it, and type no `..`, `\\`, `?` or `#`"
        } else if is_taken && !self.slug.text.ends_with(last) {
            "that name has a meaning of its own: type a word before the value, as in \"area-{{ … }}\""
        } else {
            return Ok(());
        };
        let error = self
            .slug
            .span
            .error(format!("the slug `{slug}` cannot be a row's address"));
        Err(error.hint(hint))
    }
}

/// One problem for each cause, given each row's template, how many rows that has, the row's name and its problems.
pub fn fold<'a>(
    rows: impl Iterator<Item = (&'a Each, usize, &'a str, Problems)>,
) -> impl Iterator<Item = Diagnostic> {
    let mut causes = IndexMap::new();
    for (each, of, name, found) in rows {
        for problem in found {
            // At one place in the template, messages differ only by the rows' values.
            let own = (problem.span.as_ref())
                .filter(|span| Arc::ptr_eq(&span.source, &each.slug.span.source))
                .map(|span| span.range.start);
            let cause = own.ok_or_else(|| problem.message.clone());
            let key = (&*each.file, problem.severity == Severity::Error, cause);
            let (.., names) = causes.entry(key).or_insert((problem, of, Vec::new()));
            if names.last() != Some(&name) {
                names.push(name);
            }
        }
    }
    causes.into_values().map(|(mut problem, of, names)| {
        problem.hints.insert(0, rows_hint(&names, of));
        problem
    })
}

fn rows_hint(names: &[&str], of: usize) -> String {
    let (first, count) = (names[0], names.len());
    if count == 1 {
        return format!("this is on the page for `{first}`");
    }
    if count == of {
        return format!("this is on all {of} pages, and is shown for `{first}`");
    }
    let others: Vec<String> = (names[1..].iter().take(NAMED - 1))
        .map(|name| format!("`{name}`"))
        .collect();
    let more = if count > NAMED { " and more" } else { "" };
    let others = others.join(", ");
    format!("this is on {count} of the {of} pages: `{first}`, as shown, and {others}{more}")
}

pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

//! A page that stands for one page for each row: its `each`, the pages that it makes, and their problems.

use std::sync::{Arc, Mutex};

use indexmap::IndexMap;

use super::address::{self, Wishes, slug_of};
use super::{Page, Settings, Site};
use crate::common::document::DocumentId;
use crate::common::parallel;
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

    fn refuse_unfit(&self, slug: &str) -> Result<(), Diagnostic> {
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
        page.output = address::output(&page, &wishes, settings)?;
        Ok(page)
    }
}

impl Site {
    /// As [`parallel::gather`], for work on documents. What is wrong at one place of a template is said once, with its rows.
    pub fn gather<T: Send, U: Send>(
        &self,
        problems: &mut Problems,
        items: impl IntoIterator<Item = T>,
        document_of: impl Fn(&T) -> DocumentId + Sync,
        work: impl Fn(T, &mut Problems) -> U + Sync,
    ) -> Vec<U> {
        let of_rows = Mutex::new(Vec::new());
        let results = parallel::gather(problems, items, |item, found| {
            let page = self.page_at(document_of(&item));
            let result = work(item, found);
            if let Some(at) = page.filter(|&at| self.pages[at].row.is_some() && !found.is_empty())
                && let Ok(mut all) = of_rows.lock()
            {
                all.push((at, std::mem::take(found)));
            }
            result
        });
        let mut of_rows = of_rows.into_inner().unwrap_or_default();
        of_rows.sort_by_key(|(at, _)| *at);
        let named = of_rows.into_iter().filter_map(|(at, found)| {
            let row = self.pages[at].row.as_ref()?;
            Some((&*row.each, row.of, &*row.slug, found))
        });
        problems.extend(fold(named));
        results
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

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

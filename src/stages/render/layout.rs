//! The site's layouts, with what they get of the site and of each page.

use tera::Value;

use super::context::{self, Summary, object, safe};
use super::engine::Engine;
use super::sheet::{NOT_FOUND, Sheet, SheetKind};
use crate::common::document::DocumentId;
use crate::common::marks;
use crate::stages::load::{Level, Policy, Site};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_markup::html;

/// The layout of a page that names none.
pub const USUAL: &str = "page.html";
/// Room for all that the layouts' `page` holds.
const PAGE_KEYS: usize = 24;

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub site: &'a Site,
    pub engine: &'a Engine,
    /// One for each page.
    pub summaries: &'a [Summary],
    /// The layouts' `site`.
    pub shared: &'a Value,
}

impl Layout<'_> {
    /// What another page may show of the page at this place among the site's pages.
    pub fn page(&self, at: usize) -> Value {
        self.summaries[at].values(self.site).clone()
    }

    pub fn list(&self, pages: impl Iterator<Item = usize>) -> Result<String, Diagnostic> {
        let values = pages.map(|at| self.page(at));
        self.part("parts/posts.html", values.collect::<Vec<_>>().into())
    }

    /// A page that the generator adds, whose content is the layout `part` given `values`.
    pub fn added_page(
        &self,
        path: &str,
        title: &str,
        part: &str,
        values: Value,
    ) -> Result<Sheet, Diagnostic> {
        let policy = &self.site.settings.policy;
        let blank = || Value::from("");
        let summary = context::added(self.site, path, title);
        let own = [
            ("image", blank()),
            ("tag_links", context::nothing()),
            ("headed", false.into()),
            ("draft", false.into()),
            ("record", html::rooted(super::volumes::PAGE).into()),
        ];
        let content = self.admission(policy)? + &self.part(part, values)?;
        let marked = self.lay_out(USUAL, path, &summary, own, policy, content)?;
        Ok(Sheet {
            path: path.into(),
            marked,
            document: DocumentId::SETTINGS,
            kind: SheetKind::Page,
        })
    }

    /// A small layout, which gets `part` and `site`.
    pub fn part(&self, name: &str, values: Value) -> Result<String, Diagnostic> {
        self.engine
            .render(name, [("part", values), ("site", self.shared.clone())])
    }

    pub fn lay_out(
        &self,
        template: &str,
        path: &str,
        summary: &Value,
        own: [(&'static str, Value); 5],
        policy: &Policy,
        content: String,
    ) -> Result<String, Diagnostic> {
        let mut page = tera::value::Map::with_capacity(PAGE_KEYS);
        let summary = summary.as_map().into_iter().flatten();
        page.extend(summary.map(|(key, value)| (key.clone(), value.clone())));
        // The 404 page is served in place of any address, at any depth.
        let root = match path {
            NOT_FOUND => self.site.settings.base_path().into(),
            _ => "../".repeat(path.matches('/').count()),
        };
        let common = [
            ("content", safe(content)),
            ("language", policy.locale.tag.as_str().into()),
            ("direction", policy.locale.direction().into()),
            ("root", root.into()),
            ("permalink", self.permalink(path).unwrap_or_default().into()),
        ];
        page.extend(
            own.into_iter()
                .chain(common)
                .map(|(key, value)| (key.into(), value)),
        );
        self.engine
            .render(
                template,
                [("page", page.into()), ("site", self.shared.clone())],
            )
            .map_err(|error| error.hint(format!("this came up while making {path}")))
    }

    pub fn permalink(&self, path: &str) -> Option<String> {
        let settings = &self.site.settings;
        let base = settings.base_url.as_deref()?;
        Some(settings.shortened([base, &html::encode_path(path)].concat()))
    }

    pub fn admission(&self, policy: &Policy) -> Result<String, Diagnostic> {
        match policy.numbers {
            Level::Error => Ok(String::new()),
            level => self.part(
                "parts/unaudited.html",
                object([("off", (level == Level::Off).into())]),
            ),
        }
    }

    /// The whole address of an output file, for a feed or a sitemap.
    pub fn listed_address(&self, path: &str) -> Value {
        marks::generated(&self.permalink(path).unwrap_or_default()).into()
    }
}

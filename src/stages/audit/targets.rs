//! The files that a link may reach.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::common::document::DocumentId;
use crate::stages::load::{self, INDEX, Site};
use crate::stages::render::volumes;

pub const STATIC: &str = "static/";

pub struct Targets<'a> {
    site: &'a Site,
    /// The generated files, each with its document.
    generated: HashMap<String, DocumentId, RandomState>,
    /// The page that each former address leads to.
    aliases: HashMap<&'a str, &'a str>,
}

impl<'a> Targets<'a> {
    /// Each sheet is given by its path and its document.
    pub fn new<'s>(site: &'a Site, sheets: impl Iterator<Item = (&'s String, DocumentId)>) -> Self {
        let aliases = site.pages.iter().flat_map(|page| {
            let aliases = page.post.aliases.iter();
            aliases.map(|alias| (alias.output.as_str(), page.output.as_str()))
        });
        Self {
            site,
            aliases: aliases.collect(),
            generated: sheets
                .map(|(path, document)| (path.clone(), document))
                .chain([(volumes::JSON.into(), DocumentId::SETTINGS)])
                .collect(),
        }
    }

    /// The output path that a path under `content/` or in the output means. An alias leads to its page.
    pub fn find(&self, path: &str) -> Option<String> {
        let found = self.file(path)?;
        Some(
            self.aliases
                .get(found.as_str())
                .map_or(found, |page| (*page).to_owned()),
        )
    }

    fn file(&self, path: &str) -> Option<String> {
        if path.is_empty() && self.generated.contains_key(INDEX) {
            return Some(INDEX.into());
        }
        let files = &self.site.files;
        let is_static = |path: &str| files.contains_key(&[STATIC, path].concat());
        let published = |path: &str| self.generated.contains_key(path) || is_static(path);
        if published(path) {
            return Some(path.into());
        }
        if let Some(inside) = path.strip_prefix(STATIC).filter(|inside| is_static(inside)) {
            return Some(inside.into());
        }
        if let Some(page) = self.site.page_named(path) {
            return Some(page.output.clone());
        }
        let file = files.get(path);
        if load::is_markdown(path) || file.is_some_and(|file| file.is_source) {
            return None;
        }
        if let Some(address) = file.and_then(|file| file.address.clone()) {
            return Some(address);
        }
        if files.contains_key(path)
            || self.site.layouts.assets.contains_key(path)
            || self.is_video(path)
        {
            return Some(path.into());
        }
        let index = format!("{path}/{INDEX}").trim_start_matches('/').to_owned();
        // Hosts serve a page without its ending, and a page may have moved from where its file's name puts it.
        let stem = path.strip_suffix(".html").unwrap_or(path);
        let moved = || {
            let page = |ending| self.site.page_named(&format!("{stem}.{ending}"));
            Some(page("md").or_else(|| page("markdown"))?.output.clone())
        };
        let served = [index, format!("{path}.html")]
            .into_iter()
            .find(|other| published(other));
        served.or_else(moved)
    }

    /// A film's video is drawn after the audit, and a build that lacks it reports the links to it.
    fn is_video(&self, path: &str) -> bool {
        path.strip_suffix(".mp4")
            .is_some_and(|film| self.generated.contains_key(&format!("{film}.vtt")))
    }

    /// The document that a generated file was made from.
    pub fn document(&self, path: &str) -> Option<DocumentId> {
        self.generated.get(path).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.site.files.keys()
    }
}

//! The files that a link may reach, and which of them are published.

use std::collections::{BTreeSet, HashMap};

use super::Sealed;
use crate::diagnostic::Problems;
use crate::load::{self, Site};
use crate::record;
use crate::source::shown;
use crate::write::Output;

const STATIC: &str = "static/";

pub struct Targets<'a> {
    site: &'a Site,
    /// The generated files, each with the number of its document.
    generated: HashMap<String, usize>,
}

impl<'a> Targets<'a> {
    /// Each sheet is given by its path and the number of its document.
    pub fn new<'s>(site: &'a Site, sheets: impl Iterator<Item = (&'s String, usize)>) -> Self {
        Self {
            site,
            generated: sheets
                .map(|(path, document)| (path.clone(), document))
                .chain([(record::JSON.into(), 0)])
                .collect(),
        }
    }

    /// The output path that a path under `content/` or in the output means.
    pub fn find(&self, path: &str) -> Option<String> {
        let files = &self.site.files;
        let is_static = |path: &str| files.contains_key(&[STATIC, path].concat());
        let published = |path: &str| self.generated.contains_key(path) || is_static(path);
        if published(path) {
            return Some(path.into());
        }
        if let Some(inside) = path.strip_prefix(STATIC).filter(|inside| is_static(inside)) {
            return Some(inside.into());
        }
        if load::is_markdown(path) {
            return Some(load::output_of(path))
                .filter(|output| self.generated.contains_key(output));
        }
        if files.contains_key(path) || self.site.layouts.assets.contains_key(path) {
            return Some(path.into());
        }
        Some(
            format!("{path}/index.html")
                .trim_start_matches('/')
                .to_owned(),
        )
        .filter(|index| published(index))
    }

    /// The document that a generated file was made from.
    pub fn document(&self, path: &str) -> Option<usize> {
        self.generated.get(path).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.site.files.keys()
    }

    /// Adds the static files, the site's assets and all that is linked to. Gives the paths of the site's own.
    pub fn publish(
        &self,
        sheets: &[Sealed],
        output: &mut Output,
        problems: &mut Problems,
    ) -> Vec<String> {
        let (files, layouts) = (&self.site.files, &self.site.layouts);
        let linked: BTreeSet<&String> = sheets
            .iter()
            .flat_map(|sheet| &sheet.wanted)
            .chain(&layouts.own_assets)
            .collect();
        let statics = files
            .iter()
            .filter_map(|(name, file)| Some((name.strip_prefix(STATIC)?, file)));
        let mut copied = Vec::new();
        for (path, file) in statics.chain(
            linked
                .iter()
                .filter_map(|path| Some((path.as_str(), files.get(*path)?))),
        ) {
            problems.take(
                file.publishable()
                    .and_then(|content| output.add(path, content, Some(shown(&file.path)))),
            );
            copied.push(path.into());
        }
        for (path, content) in linked
            .iter()
            .filter_map(|path| layouts.assets.get_key_value(*path))
        {
            // A site's own file takes the place of a built-in asset.
            let own = layouts.own_assets.contains(path);
            if own || !copied.contains(path) {
                problems.take(output.add(
                    path,
                    content.clone(),
                    own.then(|| format!("templates/{path}")),
                ));
            }
        }
        copied
    }
}

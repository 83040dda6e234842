//! The files of a finished site, held in memory.

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::load::Content;

/// Each file by its path, with the source that it comes from unless the generator adds it.
#[derive(Default)]
pub struct Output(BTreeMap<String, (Content, Option<String>)>);

impl Output {
    pub fn add(
        &mut self,
        path: &str,
        content: Content,
        source: Option<String>,
    ) -> Result<(), Diagnostic> {
        if let Some((_, other)) = self.0.get(path) {
            return Err(clash(path, other, &source));
        }
        if path.starts_with(super::PRIVATE) {
            return Err(clash(path, &None, &source));
        }
        self.0.insert(path.into(), (content, source));
        Ok(())
    }

    /// Refuses a file whose path another file needs for a folder.
    pub fn check_folders(&self) -> Result<(), Diagnostic> {
        for (path, (_, source)) in &self.0 {
            if let Some((folder, (_, other))) = path
                .match_indices('/')
                .find_map(|(at, _)| self.0.get_key_value(&path[..at]))
            {
                return Err(clash(folder, other, source));
            }
        }
        Ok(())
    }

    pub fn get(&self, path: &str) -> Option<&Content> {
        self.0.get(path).map(|(content, _)| content)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Content)> {
        self.0
            .iter()
            .map(|(path, (content, _))| (path.as_str(), content))
    }
}

fn clash(path: &str, first: &Option<String>, second: &Option<String>) -> Diagnostic {
    let [first, second] =
        [first, second].map(|source| source.as_deref().unwrap_or("proofpress itself"));
    Diagnostic::error(format!(
        "two sources have the one output {path}: {first} and {second}"
    ))
    .hint("rename one")
}

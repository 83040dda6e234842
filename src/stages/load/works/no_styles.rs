//! Stands in for `csl` in a program that was built without `citation-styles`.

use std::collections::BTreeMap;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_markup::bibtex::addresses::link;
use proofpress_markup::html;
use proofpress_markup::tree::Text;

use super::{Citations, Reference, Work};
use crate::stages::load::File;

#[derive(Debug)]
pub struct Style {
    pub form: Option<Citations>,
    never: std::convert::Infallible,
}

impl Style {
    pub fn load(name: &Text, _: &BTreeMap<String, File>) -> Result<Self, Diagnostic> {
        let error = name
            .span
            .error("this proofpress was built without citation styles");
        Err(error.hint("build it with the feature `citation-styles`, or remove `citation_style`"))
    }

    pub fn references(&self, _: &[&Work], _: &str) -> Vec<Reference> {
        match self.never {}
    }

    pub fn pages(&self, _: &Work, _: &str, _: &str) -> Option<String> {
        match self.never {}
    }
}

/// Enough to find the work by.
pub fn built_in(work: &Work, year: Option<&String>, _: &str) -> String {
    let texts = ["title", "container-title", "volume", "page", "publisher"]
        .map(|it| work.description.text(it));
    let parts = [&work.authors, year.unwrap_or(&work.year)]
        .into_iter()
        .chain(&texts);
    let mut parts: Vec<String> = parts.map(|text| html::escape(text)).collect();
    parts.push(link(&work.address(), None));
    parts.retain(|part| !part.is_empty());
    parts.join(", ")
}

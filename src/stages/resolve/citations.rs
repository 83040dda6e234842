//! Cited works: the claims that rest on them, and the marks that lead to the list of sources.

use std::borrow::Cow;

use super::fill::Fill;
use super::scope::Scope;
use super::{Details, copies};
use crate::common::{html, marks, scan};
use crate::stages::load::{Citations, Site, Work, listing};
use crate::stages::parse::{Citation, Cited, Form};
use proofpress_core::diagnostic::Problems;
use proofpress_core::source::Span;

/// How a document prints its citations.
pub struct Citing<'a> {
    site: &'a Site,
    /// The start of the document's ids.
    prefix: String,
    /// The keys that it has cited, in the order that they are numbered.
    pub cited: Vec<String>,
    style: Citations,
    /// Every key that the document cites, in reading order. Without `citations`, holes come in that order.
    keys: Vec<String>,
}

impl<'a> Citing<'a> {
    pub fn new(scope: &Scope<'a>, style: Option<Citations>, mut keys: Vec<String>) -> Self {
        let mut seen = std::collections::HashSet::new();
        keys.retain(|key| seen.insert(key.clone()));
        let entry = scope.site.correction_of(scope.document);
        Self {
            site: scope.site,
            prefix: entry.map_or(String::new(), |entry| format!("{}:", entry.id)),
            cited: Vec::new(),
            style: style.unwrap_or_default(),
            keys,
        }
    }

    /// The mark after a span or after the authors' names, given the link to each work.
    pub fn mark(&self, links: &[String]) -> String {
        let is_numeric = self.style == Citations::Numeric;
        let is_plain = is_numeric && links.iter().all(|link| link.ends_with("</a>"));
        let (links, [open, close]) = (
            links.join(if is_plain { ", " } else { "; " }),
            self.style.brackets(),
        );
        let (start, space) = (
            self.style.start_tag(),
            if is_numeric { "&nbsp;" } else { " " },
        );
        format!("{start}{space}{open}{links}{close}</span>")
    }

    /// A span's source as text, and the link to it. `details` gets what else the reader is told.
    pub fn source(
        &mut self,
        cited: &Cited,
        details: &mut Details,
        problems: &mut Problems,
    ) -> Option<(String, String)> {
        let work = self.work(&cited.key.text, &cited.key.span, problems)?;
        for (name, text) in [
            ("url", &work.address),
            ("note", &work.note),
            ("at", &cited.page),
        ] {
            details.set(name, text);
        }
        if let Some(quote) = &cited.quote {
            let found = work
                .copy
                .as_ref()
                .map(|copy| copies::search(copy, quote, self.site));
            details.set("quote", &quote.text);
            details.set("evidence", if found.is_some() { "found" } else { "quoted" });
            problems.extend(found.and_then(Result::err));
        }
        let link = self.link(&cited.key.text, &work, Form::Full, &cited.locator());
        Some((work.text.clone(), link))
    }

    pub fn citation(&mut self, citation: &Citation, problems: &mut Problems) -> Option<Fill> {
        let work = self.work(&citation.key, &citation.span, problems)?;
        let mut markup = self.link(&citation.key, &work, citation.form, &citation.locator);
        if citation.form == Form::Narrative {
            markup = html::escape(&work.authors) + &self.mark(&[markup]);
        }
        let text = marks::generated(&scan::text_of(&markup));
        Some(Fill::new(marks::generated(&markup), text))
    }

    /// Adds a work to the document's list.
    fn work(&mut self, key: &str, span: &Span, problems: &mut Problems) -> Option<Cow<'a, Work>> {
        let Some(work) = listing::find(&self.site.works, key) else {
            let error = span
                .error(format!("unknown source `{key}`"))
                .suggest(key, self.site.works.keys());
            problems.push(error.hint("add the work to content/sources.bib, or mend the key"));
            return None;
        };
        if let Some(fault) = &work.fault {
            let error = span.error(format!(
                "the source `{key}` cannot be cited until its entry is mended"
            ));
            problems.push(
                fault
                    .span
                    .iter()
                    .fold(error, |error, place| error.related(place, &fault.message)),
            );
            return None;
        }
        if self.cited.is_empty() {
            self.cited.clone_from(&self.keys);
        }
        if !self.cited.iter().any(|cited| cited == key) {
            self.cited.push(key.into());
        }
        problems.extend(work.doubts.iter().cloned());
        Some(work)
    }

    fn link(&self, key: &str, work: &Work, form: Form, locator: &str) -> String {
        let number = self
            .cited
            .iter()
            .position(|cited| cited == key)
            .map_or(0, |at| at + 1);
        let year = || listing::year(&self.site.works, key, &self.keys);
        let label = match form {
            _ if self.style == Citations::Numeric => number.to_string(),
            Form::Full => format!("{} {}", work.authors, year()),
            Form::Year | Form::Narrative => year(),
        };
        let id = html::encode_path(&format!("{}source:{number}", self.prefix)).replace("%3A", ":");
        let comma = if locator.is_empty() { "" } else { ", " };
        format!(
            "<a href=\"#{id}\" role=\"doc-biblioref\">{}</a>{comma}{}",
            html::escape(label.trim()),
            html::escape(locator)
        )
    }
}

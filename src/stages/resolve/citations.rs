//! Cited works: the claims that rest on them, and the marks that lead to the list of sources.

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};

use super::fill::Fill;
use super::scope::Scope;
use super::{Details, copies};
use crate::common::marks;
use crate::stages::load::{Citations, Policy, Reference, Site, Work, listing};
use crate::stages::parse::{Citation, Cited, Form};
use proofpress_core::diagnostic::Problems;
use proofpress_core::source::Span;
use proofpress_markup::{html, scan};

/// How a document prints its citations.
pub struct Citing<'a> {
    site: &'a Site,
    /// The start of the document's ids.
    prefix: String,
    policy: Policy,
    /// By key, in reading order.
    references: IndexMap<String, Reference>,
}

impl<'a> Citing<'a> {
    /// `keys` are all that the document cites, in reading order. Without `citations` there are none, and holes come in that order.
    pub fn new(scope: &Scope<'a>, policy: &Policy, keys: &[String]) -> Self {
        let keys: IndexSet<String> = keys.iter().cloned().collect();
        let keys: Vec<String> = keys.into_iter().collect();
        let references = listing::references(&scope.site.works, &keys, policy);
        let entry = scope.site.correction_of(scope.document);
        Self {
            site: scope.site,
            prefix: entry.map_or(String::new(), |entry| format!("{}:", entry.id)),
            policy: policy.clone(),
            references: keys.into_iter().zip(references).collect(),
        }
    }

    /// The keys of the document's list of sources.
    pub fn into_keys(self) -> Vec<String> {
        self.references.into_keys().collect()
    }

    /// The mark after a span or after the authors' names, given the link to each work.
    pub fn mark(&self, links: &[String]) -> String {
        let style = self.policy.citations.unwrap_or_default();
        let is_numeric = style == Citations::Numeric;
        let is_plain = is_numeric && links.iter().all(|link| link.ends_with("</a>"));
        let (links, [open, close]) = (
            links.join(if is_plain { ", " } else { "; " }),
            style.brackets(),
        );
        let (start, space) = (style.start_tag(), if is_numeric { "&nbsp;" } else { " " });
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
            ("url", &work.address()),
            ("note", &work.note()),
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
        Some((scan::text_of(&self.references[&cited.key.text].html), link))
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
            let error = fault
                .span
                .iter()
                .fold(error, |error, place| error.related(place, &fault.message));
            problems.push(
                fault
                    .hints
                    .iter()
                    .fold(error, |error, hint| error.hint(hint)),
            );
        }
        if !self.references.contains_key(key) {
            let alone = listing::references(&self.site.works, &[key.into()], &self.policy);
            let place = self.references.len();
            let placed = |reference| (key.into(), Reference { place, ..reference });
            self.references.extend(alone.into_iter().map(placed));
        }
        Some(work)
    }

    fn link(&self, key: &str, work: &Work, form: Form, locator: &str) -> String {
        let at = self.references.get_index_of(key).unwrap_or_default();
        let reference = &self.references[at];
        let label = match form {
            _ if self.policy.citations != Some(Citations::AuthorYear) => {
                &(reference.place + 1).to_string()
            }
            Form::Full => &reference.label,
            Form::Year | Form::Narrative => &reference.year,
        };
        let id =
            html::encode_path(&format!("{}source:{}", self.prefix, at + 1)).replace("%3A", ":");
        format!(
            "<a href=\"#{id}\" role=\"doc-biblioref\">{}</a>{}",
            html::escape(label),
            html::escape(&listing::locator(work, locator, &self.policy))
        )
    }
}

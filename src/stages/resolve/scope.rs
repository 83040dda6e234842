//! What names mean in one document, and how their values were obtained.

use std::sync::Arc;

use crate::common::document::{DocumentId, Role};
use crate::common::stored;
use crate::stages::load::each::Each;
use crate::stages::load::{Policy, Site};
use crate::stages::verify::Verified;
use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::{Datum, Definitions, Evaluator, Formula, Let, Listing, Memo, Trace};
use proofpress_core::locale::Locale;
use proofpress_core::value::Values;

/// A formula's value, what it was worked out from, and how that was obtained.
#[derive(Clone)]
pub struct Evaluated {
    pub datum: Datum,
    pub trace: Trace,
    pub how: String,
}

pub struct Scope<'a> {
    pub site: &'a Site,
    pub verified: &'a Verified,
    pub document: DocumentId,
    pub policy: &'a Policy,
    pub locale: Arc<Locale>,
    pub definitions: Definitions,
    /// The values of an accepted correction, with results that are kept apart from today's.
    frozen: Option<(&'a Values, Memo)>,
    pub is_correction: bool,
    /// Whether the names that it reads are wanted, as they are for a correction.
    pub notes_reads: bool,
    /// The table's row whose cell is being resolved.
    pub row: Option<(Arc<Listing>, usize)>,
}

impl<'a> Scope<'a> {
    pub fn new(
        document: DocumentId,
        site: &'a Site,
        verified: &'a Verified,
        problems: &mut Problems,
    ) -> Self {
        let own = (site.page_at(document)).map_or(&[][..], |at| &site.pages[at].definitions);
        let scope = Self::defining(own, document, site, verified, problems);
        // A row is used by its page's address.
        for name in scope
            .each()
            .into_iter()
            .flat_map(|each| Formula::of_name(&each.name.text))
        {
            scope.definitions.needed_by(&name.expression);
        }
        scope
    }

    /// With these definitions in place of the document's own.
    pub fn defining(
        own: &[Let],
        document: DocumentId,
        site: &'a Site,
        verified: &'a Verified,
        problems: &mut Problems,
    ) -> Self {
        let policy = match site.role(document) {
            Role::Settings => &site.settings.policy,
            Role::Page(at) => &site.pages[at].policy,
            Role::Correction(at) => &site.corrections[at].policy,
        };
        let entry = site.correction_of(document);
        let accepted = entry
            .zip(site.lock.as_ref())
            .and_then(|(entry, lock)| lock.corrections.get(&entry.id));
        Self {
            site,
            verified,
            document,
            policy,
            locale: policy.locale.clone(),
            definitions: Definitions::new(verified.definitions(), own, verified, problems),
            frozen: accepted.map(|accepted| (&accepted.values, Memo::default())),
            is_correction: entry.is_some(),
            notes_reads: entry.is_some(),
            row: None,
        }
    }

    /// The values of an accepted correction.
    pub fn frozen(&self) -> Option<&'a Values> {
        self.frozen.as_ref().map(|(values, _)| *values)
    }

    /// The `each` that made this page, if one did.
    pub fn each(&self) -> Option<&'a Each> {
        let page = &self.site.pages[self.site.page_at(self.document)?];
        Some(&page.row.as_ref()?.each)
    }

    /// Within a table's cell, it knows the row.
    pub fn evaluator(&self) -> Evaluator<'_> {
        let memo = (self.frozen.as_ref()).map_or(&self.verified.memo, |(_, memo)| memo);
        let mut evaluator = Evaluator::new(self.verified, &self.definitions, memo);
        evaluator.frozen = self.frozen();
        evaluator.row = self.row.as_ref().map(|(rows, at)| rows.row(*at));
        evaluator
    }

    /// Text that gives the formula's value by itself, even where the formula names a table's `row`.
    pub fn spelling(&self, formula: &Formula) -> String {
        match &self.row {
            Some((rows, at)) => rows.formula(formula, *at),
            None => formula.text.clone(),
        }
    }

    /// Of the definitions that a result needed, by which the lock tells an edit from new data.
    pub fn fingerprint(&self, trace: &Trace) -> Box<str> {
        if trace.definitions.is_empty() {
            return "".into();
        }
        // A row that moves within its file is the same row.
        let texts = trace.definitions.iter().map(|it| {
            let each = self.each().filter(|each| each.name.text == it.name);
            let text = each.map_or(&it.formula.text, |each| &each.rows.text);
            text.replace(char::is_whitespace, "")
        });
        stored::fingerprint(texts)[..8].into()
    }

    /// In sentences for the reader.
    pub fn how(&self, trace: &Trace) -> String {
        let wording = &self.site.layouts.wording;
        let has_moved = self.frozen.as_ref().is_some_and(|(frozen, _)| {
            let moved = |name: &str| {
                (frozen.get(name)).is_some_and(|value| !self.verified.gives(name, value))
            };
            trace.reads.names.iter().any(|(name, _)| moved(name))
        });
        if has_moved {
            return wording.say("origin.kept", &[]);
        }
        let obtained = (self.verified).how(trace.reads.names.iter().map(|(name, _)| name.as_str()));
        let mut described = String::new();
        for definition in &trace.definitions {
            if let Some(how) = &definition.how {
                described += &format!(
                    "{}: {}. ",
                    definition.name,
                    how.trim().trim_end_matches('.')
                );
            }
        }
        match trace.missing
            + trace
                .reads
                .tables
                .iter()
                .map(|of| of.left_out())
                .sum::<usize>()
        {
            0 if described.is_empty() => obtained,
            0 => described + &obtained,
            count => {
                let key = if count == 1 {
                    "origin.missing.one"
                } else {
                    "origin.missing"
                };
                format!(
                    "{described}{obtained} {}",
                    wording.say(key, &[("count", &count.to_string())])
                )
            }
        }
    }
}

//! What `correct` and `accept --update` share: what has moved, and where a new entry goes.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use super::Place;
use crate::common::document::DocumentId;
use crate::pipeline::Options;
use crate::stages::audit::wording;
use crate::stages::corrections::{self, Ledger, Tolerance};
use crate::stages::load::{self, Page, Site};
use crate::stages::parse::{self, Conditions};
use crate::stages::resolve::{self, Resolved};
use crate::stages::verify::{self, Verified};
use proofpress_core::diagnostic::{Diagnostic, Problems, Severity};

/// A site compared with its lock.
pub struct Survey {
    pub site: Site,
    pub verified: Verified,
    pub ledger: Ledger,
    resolved: Resolved,
    /// How many of its claims cannot be resolved, or are false.
    pub faults: usize,
}

impl Survey {
    /// What is wrong in the pages is for a build to report: a check that new data has made false still needs its entry.
    pub fn of(
        place: &Place,
        options: &Options,
        confirmed: bool,
        problems: &mut Problems,
    ) -> Option<Self> {
        let mut site = load::load(&place.site, false, problems)?;
        let verified = verify::verify(&site, &options.verify, problems);
        verified.define(&site, problems);
        resolve::expand(&mut site, &verified, problems)?;
        if problems.has_errors() {
            return None;
        }
        let mut later = Problems::default();
        let resolved = resolve::resolve(&parse::parse(&site), &site, &verified, &mut later);
        let faults = later.errors();
        let ledger = corrections::bind(
            &site,
            &verified,
            &resolved,
            Tolerance {
                lenient: false,
                confirmed,
            },
            &mut later,
        );
        Some(Self {
            site,
            verified,
            ledger,
            resolved,
            faults,
        })
    }

    /// An error for each comparison that nothing confirms, on the pages whose figures have changed.
    pub fn comparisons(&self) -> Vec<Diagnostic> {
        let differences = self.ledger.comparison.differences.iter();
        let pages: BTreeSet<_> = differences.map(|it| it.document).collect();
        let (mut found, mut places) = (Vec::new(), HashSet::new());
        for id in pages {
            let (document, text) = (&self.resolved.documents[id], &self.resolved.texts[id]);
            for mut problem in wording::unchecked(document, text) {
                let start = problem.span.as_ref().map_or(0, |it| it.range.start);
                // The pages of one template have the same words.
                if places.insert((&document.source.path, start)) && !self.is_chosen(id, start) {
                    problem.severity = Severity::Error;
                    found.push(problem);
                }
            }
        }
        found
    }

    /// Whether the words at this offset of a page's file stand under an `if`, which holds them to the data.
    fn is_chosen(&self, document: DocumentId, offset: usize) -> bool {
        self.site.page_at(document).is_some_and(|at| {
            let Page { body, policy, .. } = &self.site.pages[at];
            let conditions = Conditions::read(body, policy, &mut Problems::default());
            offset
                .checked_sub(body.range.start)
                .is_some_and(|it| conditions.covers(it))
        })
    }

    /// The words that today's figures contradict, which a build reports.
    pub fn contradictions(&self) -> Problems {
        let mut problems = Problems::default();
        wording::check(
            &self.site,
            &self.verified,
            &self.resolved.documents,
            &mut problems,
        );
        problems
    }
}

/// The first name that no entry has or has had, with its path.
pub fn free_name(site: &Site, wanted: &str) -> (String, PathBuf) {
    let path = |name: &str| site.content.join(format!("corrections/{name}.md"));
    let is_free = |name: &String| {
        path(name).symlink_metadata().is_err()
            && site
                .lock
                .iter()
                .all(|lock| !lock.corrections.contains_key(name))
    };
    let numbered = (2..).map(|number| format!("{wanted}-{number}"));
    let name = [wanted.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default();
    (name.clone(), path(&name))
}

/// Reads the text of `--why` or `--update`.
pub fn reason(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("give readers a sentence"),
        text => Ok(crate::common::marks::defuse(text).replace("\r\n", "\n")),
    }
}

//! What a reader is told of a computed or checked claim, and what a browser needs to recheck it.

mod comparisons;
mod disclosed;
mod lead;
mod parts;
mod phrase;
mod queries;
mod speaker;
mod steps;
mod theorems;
mod values;
mod vocabulary;

use proofpress_core::expr::{Evaluator, Formula, Trace};
use serde_json::json;

pub use disclosed::Disclosed;
pub use steps::readable_number;

use super::claim::{Claim, ClaimKind, filters_of};
use super::scope::{Evaluated, Scope};
use crate::stages::load::Publish;
use crate::stages::verify::{Origin, Results};
use speaker::Subject;
use steps::Step;
use vocabulary::Vocabulary;

/// One claim's formula, with all that it was evaluated in.
struct Account<'a> {
    scope: &'a Scope<'a>,
    evaluator: Evaluator<'a>,
    /// It is printed with no separators, as in an address.
    plain: bool,
    formula: &'a Formula,
    answer: &'a Evaluated,
}

/// Adds to a computed or checked claim what its reader needs.
pub fn give(
    claim: &mut Claim,
    scope: &Scope,
    formula: &Formula,
    answer: &Evaluated,
    plain: bool,
    disclosed: &mut Disclosed,
) {
    let account = Account {
        scope,
        evaluator: scope.evaluator(),
        plain,
        formula,
        answer,
    };
    account.give(claim, disclosed);
}

impl<'a> Account<'a> {
    fn give(&self, claim: &mut Claim, disclosed: &mut Disclosed) {
        let trace = &self.answer.trace;
        let why = self.why_not(trace);
        let is_lookup = claim.kind == ClaimKind::Computed
            && trace.definitions.is_empty()
            && is_path(&claim.from);
        if is_lookup && why != Some("proof") {
            self.describe_lookup(claim);
        }
        // Most claims of a large site are such, and need nothing more.
        if is_lookup && why == Some("unpublished") {
            return;
        }
        // A cell or a bar has a formula of its own, which is what a browser will evaluate.
        let own = (claim.from != self.formula.text).then(|| Formula::of_name(&claim.from));
        let own = own.map(|own| {
            own.map(|own| Formula {
                filters: self.formula.filters.clone(),
                ..own
            })
        });
        let Ok(own) = own.transpose() else {
            return claim.details.set("why", "alone");
        };
        let formula = own.as_ref().unwrap_or(self.formula);
        let answer = own
            .as_ref()
            .filter(|_| why.is_none())
            .map(|own| self.evaluator.answer(own));
        let (why, trace) = match &answer {
            Some(Ok(answer)) if answer.datum.exact() == self.answer.datum.exact() => {
                (why, &answer.trace)
            }
            Some(_) => (Some("alone"), trace),
            None => (why, trace),
        };
        match why {
            None => self.offer(claim, trace, disclosed),
            Some("unpublished") => {}
            Some(why) => claim.details.set("why", why),
        }
        // A cell of a published table is told by its row, which takes more than the page's script knows.
        if !is_lookup || why == Some("proof") || (why.is_none() && !trace.reads.tables.is_empty()) {
            self.explain(claim, formula, trace, why.is_none());
        }
    }

    /// A value that has a description of its own leads with it. The page's script words any other.
    fn describe_lookup(&self, claim: &mut Claim) {
        let Claim {
            from, how, details, ..
        } = claim;
        let Some((verifier, results)) = self.scope.verified.behind(from) else {
            return;
        };
        if results.is_given(from) {
            details.set("given", "yes");
        }
        let own = results
            .description(from)
            .filter(|own| results.description(verifier) != Some(own));
        if let Some(own) = own {
            details.set("says", own);
            details.set(
                "about",
                how.replacen(&[own, " "].concat(), "", 1).trim_end(),
            );
        }
    }

    fn read(&self, trace: &'a Trace) -> impl Iterator<Item = (&'a str, &'a Results)> + use<'a> {
        let verified = self.scope.verified;
        trace
            .reads
            .names
            .iter()
            .filter_map(move |(name, _)| verified.behind(name))
    }

    /// Why a browser cannot work the claim out, by its key in the wording.
    fn why_not(&self, trace: &'a Trace) -> Option<&'static str> {
        if self.scope.is_correction {
            Some("kept")
        } else if trace.reads.names.is_empty() {
            Some("given")
        } else if self
            .read(trace)
            .any(|(_, it)| matches!(it.origin, Origin::Proof { .. }))
        {
            Some("proof")
        } else if self
            .read(trace)
            .any(|(_, it)| it.provenance.publish == Publish::No)
        {
            Some("unpublished")
        } else {
            None
        }
    }

    /// Writes down what the recheck needs.
    fn offer(&self, claim: &mut Claim, trace: &Trace, disclosed: &mut Disclosed) {
        disclosed.note(trace);
        let filters = match &*filters_of(self.formula) {
            "" => "yes".into(),
            filters => format!("| {filters}"),
        };
        claim.details.set("recheck", &filters);
        claim.details.set("reads", &self.verifiers(trace));
        claim
            .details
            .set("plain", if self.plain { "yes" } else { "" });
        let Scope { locale, site, .. } = self.scope;
        if *locale != site.settings.policy.locale && claim.kind == ClaimKind::Computed {
            claim.details.set("locale", &json!(**locale).to_string());
        }
    }

    fn verifiers(&self, trace: &Trace) -> String {
        let names = trace
            .reads
            .names
            .iter()
            .filter_map(|(name, _)| Some(self.scope.verified.behind(name)?.0));
        Vec::from_iter(indexmap::IndexSet::<&str>::from_iter(names)).join(" ")
    }

    /// Adds the lead, the steps and the definitions. Unless the claim is `open`, they tell of no further value.
    fn explain(&self, claim: &mut Claim, formula: &Formula, trace: &Trace, open: bool) {
        let definitions = &trace.definitions;
        if !definitions.is_empty() {
            let pairs: Vec<_> = definitions
                .iter()
                .map(|it| [&it.name, &it.formula.text])
                .collect();
            claim.details.set("let", &json!(pairs).to_string());
        }
        let subject = Subject {
            words: Vocabulary {
                wording: &self.scope.site.layouts.wording,
                locale: &self.scope.locale,
            },
            verified: self.scope.verified,
            evaluator: &self.evaluator,
            formula,
            definitions,
            reads: &trace.reads,
            is_open: open,
            is_whole: self
                .read(trace)
                .all(|(_, it)| it.provenance.publish == Publish::Whole),
            is_point: formula.text != self.formula.text && self.scope.row.is_none(),
            page_row: self.scope.each().map(|each| &*each.name.text),
        };
        let theorems = theorems::steps(subject.words, self.scope.verified, &trace.reads);
        let (lead, steps) = match theorems.is_empty() {
            true => lead::of(&subject, claim.kind == ClaimKind::Checked),
            false => (theorems::lead(subject.words, &formula.expression), theorems),
        };
        if !steps.is_empty() {
            claim.details.set("steps", &json!(steps).to_string());
        }
        let about = self.about(&lead, &steps, trace);
        if claim.details.get("says").is_none() {
            claim.details.set("says", &lead);
        } else if claim.details.get("about").is_some() {
            return;
        }
        if about != *claim.how {
            claim.details.set("about", &about);
        }
    }

    /// How the values were obtained, without what the lead and the steps have said.
    fn about(&self, lead: &str, steps: &[Step], trace: &Trace) -> String {
        let defined = trace.definitions.iter().filter_map(|it| {
            Some(format!(
                "{}: {}.",
                it.name,
                it.how.as_ref()?.trim().trim_end_matches('.')
            ))
        });
        let descriptions = (trace.reads.names.iter())
            .filter_map(|(name, _)| self.scope.verified.behind(name)?.1.description(name));
        let is_in_steps = |how: &&str| {
            lead.contains(how.trim_end_matches('.'))
                || steps
                    .iter()
                    .any(|step| step.words == *how || step.about.starts_with(how))
        };
        let repeated = defined.chain(descriptions.filter(is_in_steps).map(String::from));
        repeated.fold(self.answer.how.clone(), |how, text| {
            how.replacen(&(text + " "), "", 1)
        })
    }
}

/// Whether a formula only names a value: `d.rows[3]["a b"]`.
fn is_path(formula: &str) -> bool {
    let is_plain = |text: &str| {
        text.chars()
            .all(|c| c.is_alphanumeric() || "_.[]".contains(c))
    };
    formula.split('"').step_by(2).all(is_plain)
}

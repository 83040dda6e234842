//! Evaluates the formulas of one document, and collects the claims that they make.

use std::collections::BTreeMap;

use super::account::{self, Disclosed};
use super::claim::{Claim, ClaimKind, Computed, filters_of};
use super::constants::Constants;
use super::figures::Pending;
use super::fill::Fill;
use super::frozen;

use super::scope::{Evaluated, Scope};
use crate::common::marks::{self, ClaimId, Zone};
use crate::stages::load::each::Each;
use crate::stages::parse::Setting;
use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::{Answer, Datum, Evaluator, Failure, Formula, Listing, Trace};
use proofpress_core::quantity::Actual;
use proofpress_core::source::Span;
use proofpress_core::value::Value;
use proofpress_markup::html;

/// Each name's value, and where it is first read.
pub type NamesRead = BTreeMap<String, (Datum, Span)>;

pub struct Claims<'a, 'p> {
    pub scope: Scope<'a>,
    pub problems: &'p mut Problems,
    pub disclosed: Disclosed,
    pub reads: NamesRead,
    pub list: Vec<Claim>,
    /// What each claim's words have yet to be compared with, by its place in the list.
    pub pending: Vec<(usize, Pending)>,
}

impl<'a, 'p> Claims<'a, 'p> {
    pub fn new(scope: Scope<'a>, problems: &'p mut Problems) -> Self {
        Self {
            scope,
            problems,
            disclosed: Disclosed::default(),
            reads: NamesRead::new(),
            list: Vec::new(),
            pending: Vec::new(),
        }
    }

    pub fn evaluate(&mut self, formula: &Formula) -> Option<Evaluated> {
        self.answer(formula, |evaluator| evaluator.answer(formula))
    }

    /// Nothing unless the check holds.
    pub fn check(&mut self, formula: &Formula) -> Option<Evaluated> {
        self.answer(formula, |evaluator| evaluator.check(formula, "check"))
    }

    /// The answer to a passage's condition.
    pub fn holds(&mut self, test: &Formula) -> Option<bool> {
        let datum = self.evaluate(test)?.datum;
        let truth = datum.truth().map_err(|_| {
            let message = format!(
                "a condition must be true or false, and this is {}",
                datum.kind()
            );
            test.span
                .error(message)
                .hint("compare it with something, as in `a > b`")
        });
        self.problems.take(truth)
    }

    /// The mark before a passage that was kept. It covers no words, so it excuses none.
    pub fn condition(&mut self, formula: &Formula) -> Option<Fill> {
        let evaluated = self.check(formula)?;
        let mut claim = Claim::new(
            ClaimKind::Checked,
            formula.text.clone(),
            formula.span.clone(),
        );
        claim.how = evaluated.how.as_str().into();
        claim.details.set("condition", "yes");
        self.account(&mut claim, formula, &evaluated, false);
        let mark = marks::wrap(self.add(claim), "");
        Some(Fill::block(format!(
            "<div class=\"condition\">{mark}</div>"
        )))
    }

    /// A value for an address or a name, which is no claim.
    pub fn plain_text(&mut self, formula: &Formula) -> Option<String> {
        let datum = self.evaluate(formula)?.datum;
        let printed = self
            .problems
            .take(datum.print(formula, &self.scope.locale, true))?;
        Some(printed.text)
    }

    /// A list or a map whose items are to be claims. Pass each of them to [`Self::record`].
    pub fn listing(&mut self, formula: &Formula) -> Option<Listing> {
        self.refuse_vacuous(formula)?;
        let listing = self.scope.evaluator().listing(formula);
        let mut listing = self.problems.take(listing)?;
        self.problems.extend(listing.whole.trace.warnings.drain(..));
        self.note_reads(&listing.whole.trace, formula);
        Some(listing)
    }

    /// Notes what a formula read, and says how that was obtained.
    pub fn record(&mut self, answer: Answer, formula: &Formula) -> Evaluated {
        let Answer { datum, mut trace } = answer;
        self.problems.extend(trace.warnings.drain(..));
        if let Some((rows, at)) = &self.scope.row {
            let own = std::mem::replace(&mut trace, rows.trace(*at));
            trace.join(&own);
        }
        match frozen::result_to_freeze(&self.scope, &datum, &trace, formula) {
            Some(result) => self.note_result(&result, formula),
            None => self.note_reads(&trace, formula),
        }
        self.disclosed.name_verifiers(&trace);
        let how = self.scope.how(&trace);
        Evaluated { datum, trace, how }
    }

    /// Prints a formula's value as a computed claim.
    pub fn value(&mut self, formula: &Formula, setting: Setting) -> Option<Fill> {
        if setting == Setting::Slug {
            let slug = marks::generated(&Each::slug_of(&self.plain_text(formula)?));
            return Some(Fill::new(slug.clone(), slug));
        }
        let evaluated = self.evaluate(formula)?;
        self.computed(&evaluated, formula, self.scope.spelling(formula), setting)
    }

    /// Prints a value through the formula's filters, as a computed claim that names `from`.
    pub fn computed(
        &mut self,
        evaluated: &Evaluated,
        formula: &Formula,
        from: String,
        setting: Setting,
    ) -> Option<Fill> {
        let datum = &evaluated.datum;
        let plain = setting == Setting::Address;
        let printed = datum.print(formula, &self.scope.locale, plain);
        let printed = self.problems.take(printed)?;

        let escaped = html::escape(&printed.text);
        // A numeral that the author typed is no claim, though a formula chose it. The audit judges it.
        if datum.is_typed(formula) && proofpress_core::numerals::any_in(&printed.text) {
            let place = marks::at(self.scope.document, formula.span.range.start);
            let html = set([&*place, &escaped].concat(), setting, false);
            return Some(Fill::new(html, place + &printed.text));
        }
        let actual = printed.actual;
        let mut claim = self.claim_of(evaluated, formula, from, &printed.text, actual.as_ref());
        if actual.is_some() || !datum.is_single() {
            self.pending
                .push((self.list.len(), Pending::Printed(actual)));
        }
        self.account(&mut claim, formula, evaluated, plain);
        let zone = self.add(claim);
        let html = set(marks::wrap(zone, &escaped), setting, printed.code);
        Some(Fill::new(html, marks::wrap(zone, &printed.text)))
    }

    /// The computed claim for a value that is printed so.
    pub fn claim_of(
        &self,
        of: &Evaluated,
        formula: &Formula,
        from: String,
        printed: &str,
        actual: Option<&Actual>,
    ) -> Claim {
        Claim {
            how: of.how.as_str().into(),
            computed: Some(Computed {
                exact: of.datum.exact().into(),
                printed: printed.into(),
                filters: filters_of(formula),
                definitions: self.scope.fingerprint(&of.trace),
                is_number: actual.is_some(),
                is_rate: actual.is_some_and(Actual::is_rate),
                direction: actual.and_then(|actual| actual.direction),
                typed: false,
            }),
            constants: Constants::of_value(&of.trace.selectors),
            ..Claim::new(ClaimKind::Computed, from, formula.span.clone())
        }
    }

    /// Adds to a computed or checked claim what its reader needs. `plain` says that it has no separators.
    pub fn account(&mut self, claim: &mut Claim, formula: &Formula, of: &Evaluated, plain: bool) {
        account::give(claim, &self.scope, formula, of, plain, &mut self.disclosed);
    }

    pub fn add(&mut self, mut claim: Claim) -> Zone {
        if let Some(last) = self.list.last().filter(|last| last.how == claim.how) {
            claim.how = last.how.clone();
        }
        self.list.push(claim);
        Zone::Claim(ClaimId {
            document: self.scope.document,
            index: self.list.len() - 1,
        })
    }

    fn answer(
        &mut self,
        formula: &Formula,
        ask: impl Fn(&Evaluator) -> Result<Answer, Failure>,
    ) -> Option<Evaluated> {
        if let Some((evaluated, result)) = frozen::recall(&self.scope, formula) {
            self.note_result(&result, formula);
            return Some(evaluated);
        }
        self.refuse_vacuous(formula)?;
        let answer = self.problems.take(ask(&self.scope.evaluator()))?;
        Some(self.record(answer, formula))
    }

    fn note_result(&mut self, result: &Value, formula: &Formula) {
        let read = (result.into(), formula.span.clone());
        self.reads.insert(frozen::key(formula), read);
    }

    fn note_reads(&mut self, trace: &Trace, formula: &Formula) {
        for (name, datum) in trace.reads.names.iter().filter(|_| self.scope.notes_reads) {
            if !self.reads.contains_key(name) {
                let place = formula.span.part(formula.expression.range.clone());
                self.reads.insert(name.clone(), (datum.clone(), place));
            }
        }
    }

    /// The parser has done so already, but without the definitions.
    fn refuse_vacuous(&mut self, formula: &Formula) -> Option<()> {
        let refused = self.scope.definitions.refuse_vacuous(formula);
        self.problems.take(refused)
    }
}

/// A printed value in the elements that its setting allows.
fn set(html: String, setting: Setting, is_code: bool) -> String {
    match (setting, is_code) {
        (Setting::Alone, true) => format!("<pre><code>{html}</code></pre>\n"),
        (Setting::Alone, false) => format!("<p>{html}</p>\n"),
        (Setting::Inline | Setting::Linked, true) => format!("<code>{html}</code>"),
        _ => html,
    }
}

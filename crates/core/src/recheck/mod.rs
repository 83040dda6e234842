//! Works out a finished page's claims afresh from what its site has published.
//!
//! A reader's browser and `audit --published` both run this, and so give the same verdicts.

mod marks;
mod page;
mod rows;
mod sources;

pub use page::{Chart, Element, Page, SEAM, digit_runs, plain};
pub use sources::{Form, VERSION};

use crate::diagnostic::Problems;
use crate::expr::{Answer, Definitions, Evaluator, Failure, Formula, Let, Memo};
use crate::locale::Locale;
use crate::plain_json;
use crate::value::{Value, enclosing_names};
use marks::Worked;
use sources::Sources;

/// What has been published, as far as it has been loaded.
pub struct Recheck {
    locale: Locale,
    sources: Sources,
    memo: Memo,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// Recomputed from the data.
    Data,
    /// Rechecked from a program's results.
    Results,
    /// Not checkable here, for the reason that has this name.
    Unchecked(String),
    /// With what the page should have shown, or what went wrong.
    Fails(Fault, String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// The text is not what the formula prints.
    Differs,
    /// The exact value is not what the formula gives.
    Value,
    False,
    /// A checked span has lost a numeral that it had when it was checked.
    Words,
    Drawn,
    Fails,
    Damaged,
}

impl Recheck {
    pub fn new(locale: Locale) -> Self {
        Self {
            locale,
            sources: Sources::default(),
            memo: Memo::default(),
        }
    }

    /// Takes what a verifier has published. If that is damaged, the claims that read it fail.
    pub fn add(&mut self, verifier: &str, version: u32, form: &str, text: &str) {
        self.memo = Memo::default();
        self.sources.add(verifier, version, form, text);
    }

    /// Fails the claims that read a verifier, whose data is not that of the file that readers are offered.
    pub fn distrust(&mut self, verifier: &str) {
        self.sources.distrust(verifier);
    }

    /// A verdict for each claim of the page.
    pub fn judge(&self, page: &Page) -> Vec<Verdict> {
        let judged = page.claims.iter().map(|claim| match self.work(claim) {
            Ok((verdict, worked)) => (verdict, worked),
            Err(verdict) => (verdict, None),
        });
        let (mut verdicts, worked): (Vec<_>, Vec<_>) = judged.unzip();
        for at in page
            .charts
            .iter()
            .flat_map(|chart| marks::misdrawn(chart, &worked))
        {
            if let Some(worked) = &worked[at] {
                verdicts[at] = Verdict::Fails(Fault::Drawn, worked.printed.clone());
            }
        }
        verdicts
    }

    /// Some of the rows that a claim came from, for each table that it reads.
    pub fn rows(&self, claim: &Element, skip: usize, take: usize) -> Value {
        let tables = self.answer(claim).map(|(_, answer)| answer.trace.tables);
        Value::list(
            tables
                .unwrap_or_default()
                .iter()
                .map(|used| rows::of(used, skip, take)),
        )
    }

    fn work(&self, claim: &Element) -> Result<(Verdict, Option<Worked>), Verdict> {
        let (formula, answer) = self.answer(claim)?;
        let standing = self.standing(&answer)?;
        if claim.get("data-claim") == Some("checked") {
            return holds(claim, &answer).map(|()| (standing, None));
        }
        let own = claim.get("data-locale").and_then(plain_json::read);
        let locale = own.as_ref().unwrap_or(&self.locale);
        let printed = (answer
            .datum
            .print(&formula, locale, claim.get("data-plain").is_some()))
        .map_err(|error| Verdict::Fails(Fault::Fails, error.message))?
        .text;
        if !claim.shows(&printed) {
            return Err(Verdict::Fails(Fault::Differs, printed));
        }
        let exact = answer.datum.exact();
        if claim
            .get("value")
            .is_some_and(|value| plain(value) != plain(&exact))
        {
            return Err(Verdict::Fails(Fault::Value, exact));
        }
        let number = answer.datum.number().map(|number| number.to_f64());
        Ok((standing, Some(Worked { number, printed })))
    }

    /// Evaluates the very formula that the reader is shown.
    fn answer(&self, claim: &Element) -> Result<(Formula, Answer), Verdict> {
        let attribute = |name| claim.get(name).unwrap_or_default();
        let filters = match (attribute("data-claim"), claim.get("data-recheck")) {
            ("computed" | "checked", Some(filters)) if filters.starts_with('|') => filters,
            ("computed" | "checked", Some(_)) => "",
            ("cited" | "literal", _) => {
                return Err(Verdict::Unchecked(attribute("data-claim").into()));
            }
            _ => {
                return Err(Verdict::Unchecked(
                    claim.get("data-why").unwrap_or("unpublished").into(),
                ));
            }
        };
        attribute("data-reads")
            .split_whitespace()
            .try_for_each(|name| self.sources.ready(name))?;
        let fails = |message: String| Verdict::Fails(Fault::Fails, message);
        let formula = Formula::of_name(&format!("{} {filters}", attribute("data-from")))
            .map_err(|error| fails(error.message))?;
        let definitions = self.definitions(claim.get("data-let").unwrap_or("[]"));
        let mut evaluator = Evaluator::new(&self.sources, &definitions, &self.memo);
        evaluator.frozen = Some(self.sources.results());
        match evaluator.answer(&formula) {
            Ok(answer) => Ok((formula, answer)),
            Err(Failure::Problem(error)) => Err(fails(error.message)),
            Err(Failure::Reported) => Err(fails(attribute("data-let").into())),
        }
    }

    /// From a JSON list of names and expressions. One that is wrong makes the formula that needs it fail.
    fn definitions(&self, json: &str) -> Definitions {
        let definition = |pair: &Value| {
            let Value::List(pair) = pair else { return None };
            Some(Let::new(
                &pair.first()?.to_string(),
                &pair.get(1)?.to_string(),
            ))
        };
        let given = match plain_json::value(json) {
            Some(Value::List(pairs)) => pairs.iter().filter_map(definition).collect(),
            _ => Vec::new(),
        };
        Definitions::new(None, &given, &self.sources, &mut Problems::default())
    }

    /// By what the formula did read, whatever the page says that it reads.
    fn standing(&self, answer: &Answer) -> Result<Verdict, Verdict> {
        let mut standing = Err(Verdict::Unchecked("given".into()));
        for (name, _) in &answer.trace.reads {
            let verifier = enclosing_names(name).last().unwrap_or(name);
            self.sources.ready(verifier)?;
            if standing != Ok(Verdict::Results) {
                standing = Ok(if self.sources.is_program(verifier) {
                    Verdict::Results
                } else {
                    Verdict::Data
                });
            }
        }
        standing
    }
}

fn holds(claim: &Element, answer: &Answer) -> Result<(), Verdict> {
    if answer.datum.to_value() != Value::Bool(true) {
        return Err(Verdict::Fails(Fault::False, String::new()));
    }
    let joined = claim.text.replace(SEAM, "");
    let is_lost = |run: &&str| {
        digit_runs(&claim.text)
            .chain(digit_runs(&joined))
            .all(|shown| shown != *run)
    };
    let lost = digit_runs(claim.get("data-digits").unwrap_or_default()).find(is_lost);
    lost.map_or(Ok(()), |run| Err(Verdict::Fails(Fault::Words, run.into())))
}

impl Verdict {
    /// As the page's script takes it.
    pub fn to_value(&self) -> Value {
        let entries = match self {
            Self::Data => vec![("standing", "data")],
            Self::Results => vec![("standing", "results")],
            Self::Unchecked(why) => vec![("standing", "none"), ("why", why)],
            Self::Fails(fault, expected) => {
                vec![
                    ("standing", "none"),
                    ("problem", fault.name()),
                    ("expected", expected),
                ]
            }
        };
        Value::map(entries.into_iter().map(|(key, text)| (key, text.into())))
    }
}

impl Fault {
    /// Its key in the wording, after `page.problem.`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Differs => "differs",
            Self::Value => "value",
            Self::False => "false",
            Self::Words => "words",
            Self::Drawn => "drawn",
            Self::Fails => "fails",
            Self::Damaged => "damaged",
        }
    }
}

//! Works out a finished page's claims afresh from what its site has published.
//!
//! A reader's browser and `audit --published` both run this, and so give the same verdicts.

mod data;
mod json;
mod marks;
mod page;
mod reader;
mod rows;
mod sources;

pub use data::{Data, VERSION, WITHHELD};
pub use json::locale;
pub use page::{Claim, Element, Page, SEAL, WORDS, plain};
pub use reader::Reader;

use std::ops::Range;

use crate::diagnostic::Problems;
use crate::expr::{Answer, Datum, Definitions, Evaluator, Failure, Formula, Let, Memo};
use crate::locale::Locale;
use crate::quantity::{Expected, Place};
use crate::value::{Value, enclosing_names};
use marks::Worked;
use page::EDGE;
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
    /// Its words, or the unit beside it, are not those that were built.
    Words,
    /// Nor are the ticks, lines or headings of its chart or table.
    Frame,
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

    /// Takes what a verifier has published. With no `data` it is damaged, and the claims that read it fail.
    pub fn add(&mut self, verifier: &str, is_program: bool, data: Option<Data>) {
        self.memo = Memo::default();
        let standing = if is_program {
            Verdict::Results
        } else {
            Verdict::Data
        };
        self.sources.set(verifier, standing, data);
    }

    /// A verdict for each claim of the page, or for `only` that one.
    pub fn judge(&self, page: &Page, only: Option<usize>) -> Vec<Verdict> {
        let judged = page.claims.iter().enumerate().map(|(at, claim)| {
            let worked = match only {
                Some(only) if only != at => Err(Verdict::Unchecked(String::new())),
                _ => self.work(page, claim),
            };
            worked.unwrap_or_else(|verdict| (verdict, None))
        });
        let (mut verdicts, worked): (Vec<_>, Vec<_>) = judged.unzip();
        let frames = page.frames.iter();
        for at in frames.flat_map(|frame| marks::misdrawn(frame, &worked)) {
            if let Some(worked) = &worked[at] {
                verdicts[at] = Verdict::Fails(Fault::Drawn, worked.printed.clone());
            }
        }
        only.map_or(verdicts.clone(), |at| {
            verdicts.get(at).cloned().into_iter().collect()
        })
    }

    /// The attributes that let a recheck hold a page to its words, each with the element that is to have it.
    pub fn seals<'p>(&self, page: &'p Page) -> Vec<(&'p Element, &'static str, String)> {
        let (mut seals, mut sealed) = (Vec::new(), None);
        for claim in page.claims.iter().filter(|it| it.element.is_checkable()) {
            if let Some(at) = claim.frame.filter(|at| sealed.replace(*at) != Some(*at)) {
                seals.push((&page.frames[at].element, SEAL, page.frames[at].seal()));
            }
            let words = page.words(claim, &self.locale_of(&claim.element));
            seals.push((&claim.element, WORDS, words));
        }
        seals
    }

    /// Some of the rows that a claim came from, for each table that it reads.
    pub fn rows(&self, claim: &Element, stretch: Range<usize>) -> Value {
        let tables = self.answer(claim).map(|(_, it)| it.trace.reads.tables);
        let rows = |read| rows::of(read, stretch.clone(), &self.locale_of(claim));
        Value::list(tables.unwrap_or_default().iter().map(rows))
    }

    fn locale_of(&self, claim: &Element) -> Locale {
        let own = claim.get("data-locale").and_then(locale);
        own.unwrap_or_else(|| self.locale.clone())
    }

    fn work(&self, page: &Page, claim: &Claim) -> Result<(Verdict, Option<Worked>), Verdict> {
        let element = &claim.element;
        let (formula, answer) = self.answer(element)?;
        let (standing, locale) = (self.standing(&answer)?, self.locale_of(element));
        let worked = match element.get("data-claim") {
            Some("checked") if answer.datum.to_value() == Value::Bool(true) => None,
            Some("checked") => return Err(Verdict::Fails(Fault::False, String::new())),
            _ if element.get("data-typed").is_some() => {
                // The reader of quantities would add a fifth to a browser's module, so there its words stand for it.
                if !crate::light::IN_BROWSER {
                    typed(
                        &page.place(claim, &locale),
                        element,
                        &formula,
                        &answer.datum,
                    )?;
                }
                exact(element, &answer.datum)?;
                None
            }
            _ => Some(printed(element, &formula, &answer.datum, &locale)?),
        };
        if let Some(built) = element.get(WORDS)
            && !page.has_words(claim, built)
        {
            let words = built.replace(EDGE, "");
            return Err(Verdict::Fails(Fault::Words, words.trim().into()));
        }
        if claim.frame.is_some_and(|at| page.frames[at].is_altered()) {
            return Err(Verdict::Fails(Fault::Frame, String::new()));
        }
        Ok((standing, worked))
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
            .try_for_each(|name| self.sources.standing(name).map(drop))?;
        let fails = |message: String| Verdict::Fails(Fault::Fails, message);
        let formula = Formula::of_name(&format!("{} {filters}", attribute("data-from")))
            .map_err(|error| fails(error.message.clone()))?;
        let definitions = self.definitions(claim.get("data-let").unwrap_or("[]"));
        let mut evaluator = Evaluator::new(&self.sources, &definitions, &self.memo);
        evaluator.rechecking = true;
        evaluator.frozen = Some(&self.sources.values);
        match evaluator.answer(&formula) {
            Ok(answer) => Ok((formula, answer)),
            Err(Failure::Problem(error)) => Err(fails(error.message.clone())),
            Err(Failure::Reported) => Err(fails(attribute("data-let").into())),
        }
    }

    /// From a JSON list of names and expressions. One that is wrong makes the formula that needs it fail.
    fn definitions(&self, pairs: &str) -> Definitions {
        let definition = |pair| match json::items(pair) {
            [name, formula] => Some(Let::new(json::text(name), json::text(formula))),
            _ => None,
        };
        let pairs = json::parse(pairs).unwrap_or(json::Json::Null);
        let given: Vec<Let> = json::items(&pairs).iter().filter_map(definition).collect();
        Definitions::new(None, &given, &self.sources, &mut Problems::default())
    }

    /// By what the formula did read, whatever the page says that it reads.
    fn standing(&self, answer: &Answer) -> Result<Verdict, Verdict> {
        let mut standing = Err(Verdict::Unchecked("given".into()));
        for (name, _) in &answer.trace.reads.names {
            let own = (self.sources).standing(enclosing_names(name).last().unwrap_or(name))?;
            if standing != Ok(Verdict::Results) {
                standing = Ok(own);
            }
        }
        standing
    }
}

/// A figure in braces reads just as its formula prints.
fn printed(
    claim: &Element,
    formula: &Formula,
    datum: &Datum,
    locale: &Locale,
) -> Result<Worked, Verdict> {
    let printed = datum.print(formula, locale, claim.get("data-plain").is_some());
    let printed = printed
        .map_err(|error| Verdict::Fails(Fault::Fails, error.message.clone()))?
        .text;
    if !claim.shows(&printed) {
        return Err(Verdict::Fails(Fault::Differs, printed));
    }
    let number = datum.number().map(|number| number.to_f64());
    exact(claim, datum).map(|()| Worked { number, printed })
}

/// A typed figure holds as it must in a build. One in a title has lost the words that bound it, so only its value can.
fn typed(place: &Place, claim: &Element, formula: &Formula, datum: &Datum) -> Result<(), Verdict> {
    let expected = Expected::of(datum, formula, place.locale)
        .map_err(|error| Verdict::Fails(Fault::Fails, error.message.clone()))?;
    if claim.get("data-within").is_none() && expected.holds(place).is_err() {
        let value = expected.printed.unwrap_or_else(|| datum.exact());
        return Err(Verdict::Fails(Fault::Differs, value));
    }
    Ok(())
}

fn exact(claim: &Element, datum: &Datum) -> Result<(), Verdict> {
    match (claim.get("value"), datum.exact()) {
        (Some(value), exact) if plain(value) != plain(&exact) => {
            Err(Verdict::Fails(Fault::Value, exact))
        }
        _ => Ok(()),
    }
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
            Self::Frame => "frame",
            Self::Drawn => "drawn",
            Self::Fails => "fails",
            Self::Damaged => "damaged",
        }
    }
}

//! Rechecks a copy of an output folder as a reader's browser would. It needs no sources and runs no command.

mod copy;
mod reading;
mod version_1;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::recheck::{Claim, Element, Fault, Page, Recheck, Verdict, plain};
use proofpress_core::source::{Source, Span};
use serde_json::Value;

use crate::stages::load::Wording;
use copy::Copy;

pub(super) use reading::sealed;

/// One claim's verdict.
pub struct Finding {
    pub page: String,
    /// The claim's address in the copy.
    pub link: String,
    pub text: String,
    pub verdict: Verdict,
}

/// Every cross is also an error among `problems`, and so is any difference between the pages and their record.
pub fn recheck(folder: &Path, problems: &mut Problems) -> Option<Vec<Finding>> {
    let copy = problems.take(Copy::open(folder))?;
    let recheck = copy.load(problems);
    let mut pages: BTreeMap<String, Vec<&Value>> =
        copy.html_files().map(|path| (path, Vec::new())).collect();
    for claim in copy.claims() {
        pages
            .entry(text(claim, "page").into())
            .or_default()
            .push(claim);
    }
    let mut checker = Checker {
        copy: &copy,
        recheck,
        wording: Wording::default(),
        findings: Vec::new(),
        problems,
    };
    for (path, recorded) in &pages {
        checker.page(path, recorded);
    }
    Some(checker.findings)
}

struct Checker<'a> {
    copy: &'a Copy,
    recheck: Recheck,
    wording: Wording,
    findings: Vec<Finding>,
    problems: &'a mut Problems,
}

impl Checker<'_> {
    fn page(&mut self, path: &str, recorded: &[&Value]) {
        if !path.ends_with(".html") {
            // A poster is pixels and a film a drawing, so what the record says of them is all that can be rechecked.
            self.problems.take(self.copy.path(path));
            return self.unmarked(recorded, None);
        }
        let Some(source) = self.problems.take(self.copy.text(path)) else {
            return;
        };
        let (page, labels) = (reading::page(&source.text), reading::labels(&source.text));
        let (unmarked, marked): (Vec<&Value>, Vec<_>) = recorded
            .iter()
            .partition(|claim| claim.get("within").is_some());
        let is_unmarked = |claim: &&Value| claim.get("within").is_some();
        let (opening, later) =
            unmarked.split_at(recorded.iter().copied().take_while(is_unmarked).count());
        self.unmarked(
            opening,
            Some((&source, labels.opening.as_ref().unwrap_or(&labels.all))),
        );
        self.unmarked(later, Some((&source, &labels.all)));
        let mut waiting = Waiting::new(&marked);
        let mut altered = None;
        for (claim, verdict) in page.claims.iter().zip(self.recheck.judge(&page, None)) {
            let frame = claim
                .frame
                .filter(|_| matches!(verdict, Verdict::Fails(Fault::Frame, _)));
            let at = frame
                .map_or(&claim.element, |at| &page.frames[at].element)
                .offset
                + 1;
            let place = source.span(at..at + 1);
            let shown = claim.element.text.clone();
            let differs = waiting
                .take(claim)
                .err()
                .filter(|_| !matches!(verdict, Verdict::Fails(..)));
            self.problems
                .extend(differs.map(|what| place.error(format!("the claim \"{shown}\" {what}"))));
            let link = (claim.element.get("id")).map_or(path.into(), |id| format!("{path}#{id}"));
            let finding = Finding {
                page: path.into(),
                link,
                text: shown,
                verdict,
            };
            // One error speaks for all the claims of an altered chart.
            if frame.is_some_and(|at| altered.replace(at) == Some(at)) {
                self.findings.push(finding);
            } else {
                self.report(finding, Some(&place));
            }
        }
        for claim in waiting.rest() {
            let message = format!(
                "the claim \"{}\" is in the record, and missing from this page",
                text(claim, "text")
            );
            self.problems.push(source.span(0..0).error(message));
        }
    }

    /// Claims that have no element of their own. A browser cannot see them, so only those that fail are counted.
    fn unmarked(
        &mut self,
        recorded: &[&Value],
        page: Option<(&std::sync::Arc<Source>, &reading::Labels)>,
    ) {
        let claims = Page::of(recorded.iter().map(|claim| as_element(claim)));
        let verdicts = self.recheck.judge(&claims, None);
        for (claim, verdict) in recorded.iter().zip(verdicts) {
            let [path, link, shown] =
                ["page", "link", "text"].map(|key| text(claim, key).to_owned());
            let place = page.map(|(source, _)| source.span(0..0));
            let is_lost = page.is_some_and(|(_, labels)| {
                let label = labels.get(text(claim, "within"));
                label.is_none_or(|label| !plain(label).contains(&plain(&shown)))
            });
            if let Some(place) = place
                .as_ref()
                .filter(|_| is_lost && !["href", "src"].contains(&text(claim, "within")))
            {
                self.problems.push(place.error(format!(
                    "the claim \"{shown}\" is missing from this page's title or attributes"
                )));
            }
            if matches!(verdict, Verdict::Fails(..)) {
                self.report(
                    Finding {
                        page: path,
                        link,
                        text: shown,
                        verdict,
                    },
                    place.as_ref(),
                );
            }
        }
    }

    fn report(&mut self, finding: Finding, place: Option<&Span>) {
        if let Verdict::Fails(fault, expected) = &finding.verdict {
            let why = self.wording.say(
                &format!("page.problem.{}", fault.name()),
                &[("expected", expected)],
            );
            let what = match fault {
                Fault::Frame => "a chart or table".into(),
                _ => format!("the claim \"{}\"", finding.text),
            };
            let error = Diagnostic::error(format!("{what} in {} fails. {why}", finding.page));
            self.problems
                .push(place.into_iter().fold(error, Diagnostic::at));
        }
        self.findings.push(finding);
    }
}

/// The recorded claims of a page that have yet to be met in it.
struct Waiting<'a> {
    claims: &'a [&'a Value],
    by_id: BTreeMap<&'a str, usize>,
    left: BTreeSet<usize>,
}

impl<'a> Waiting<'a> {
    fn new(claims: &'a [&'a Value]) -> Self {
        let id =
            |(at, claim): (usize, &&'a Value)| Some((text(claim, "link").split_once('#')?.1, at));
        Self {
            claims,
            by_id: claims.iter().enumerate().filter_map(id).collect(),
            left: (0..claims.len()).collect(),
        }
    }

    /// Says how an element differs from the record, if it does.
    fn take(&mut self, claim: &Claim) -> Result<(), String> {
        let element = &claim.element;
        // A literal keeps any id that its author gave it, which the record does not know.
        let without_id = || {
            self.left
                .iter()
                .copied()
                .find(|&at| !text(self.claims[at], "link").contains('#'))
        };
        let at = element
            .get("id")
            .and_then(|id| self.by_id.get(id).copied())
            .or_else(without_id);
        let at = at
            .filter(|at| self.left.remove(at))
            .ok_or("is not in the record")?;
        let recorded = as_element(self.claims[at]);
        let keys = [
            "data-claim",
            "data-from",
            "data-recheck",
            "data-let",
            "value",
        ];
        if let Some(key) = keys
            .into_iter()
            .find(|key| element.get(key).map(plain) != recorded.get(key).map(plain))
        {
            return Err(format!("has another `{key}` in the record"));
        }
        // The record leaves out what the generator wrote within a span, such as the mark of a note.
        let (shown, wanted) = (plain(&element.text), plain(&recorded.text));
        let mut letters = shown.chars();
        let has_more = claim.has_parts
            && (element.get("data-claim") != Some("computed")
                || element.get("data-typed").is_some());
        if shown == wanted
            || (has_more
                && wanted
                    .chars()
                    .all(|letter| letter == ' ' || letters.any(|it| it == letter)))
        {
            Ok(())
        } else {
            Err(format!("reads \"{}\" in the record", recorded.text))
        }
    }

    fn rest(&self) -> impl Iterator<Item = &'a Value> {
        self.left.iter().map(|&at| self.claims[at])
    }
}

/// A line of the record as the element that it would be in a page.
fn as_element(claim: &Value) -> Element {
    let attribute = |(key, value): (&String, &Value)| {
        let name = match key.as_str() {
            "kind" => "data-claim".into(),
            "value" => "value".into(),
            other => format!("data-{other}"),
        };
        (
            name,
            value
                .as_str()
                .map_or_else(|| value.to_string(), String::from),
        )
    };
    Element {
        attributes: claim
            .as_object()
            .into_iter()
            .flatten()
            .map(attribute)
            .collect(),
        text: text(claim, "text").into(),
        ..Element::default()
    }
}

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default()
}

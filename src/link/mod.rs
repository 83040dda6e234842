//! Finds the formulas of typed figures. The words choose a formula, and the value only confirms it.
//!
//! `sources` and `nested` make `grid`s of the data, and `prose` and `figures` find the figures. `clauses` weighs the words of each
//! one's sentence, by which `names`, `rows` and `amount` choose labels and columns. `readings` lists the formulas that
//! these allow, and only `verdict` looks at values.

mod amount;
mod clauses;
mod comparisons;
mod context;
mod figure;
mod figures;
mod forms;
mod grid;
mod names;
mod nested;
mod prose;
mod readings;
mod rows;
mod sources;
mod verdict;
mod words;

use std::ops::Range;

use proofpress_core::diagnostic::{Cause, Diagnostic, Problems};
use proofpress_core::quantity::{Place, Quantity};
use proofpress_core::source::Span;

pub use verdict::Verdict;

use crate::common::edit::Edit;
use crate::stages::load::{Page, Site};
use crate::stages::verify::Verified;
use grid::Grid;

/// The most rows of a table that `link` searches, and that a failing build searches for its hints.
const ROWS: usize = 2_000_000;
const OFFER_ROWS: usize = 200_000;
/// How many of a build's errors are given an offer.
const OFFERS: usize = 100;

/// What is known of one unaccounted number.
#[derive(Debug, Clone)]
pub struct Finding {
    /// The figure, with its sign, currency, scale and unit.
    pub span: Span,
    pub verdict: Verdict,
}

/// The verifiers' data, ready to be searched by its names.
pub struct Linker<'a> {
    verified: &'a Verified,
    grids: Vec<Grid<'a>>,
}

impl<'a> Linker<'a> {
    pub fn new(site: &Site, verified: &'a Verified) -> Self {
        Self::within(ROWS, site, verified)
    }

    fn within(rows: usize, site: &Site, verified: &'a Verified) -> Self {
        let mut grids = Vec::new();
        for (name, results) in verified.iter() {
            let verifier = site
                .settings
                .verifiers
                .iter()
                .find(|it| it.name.text == name);
            let file = verifier
                .and_then(|it| it.subject.text().ok())
                .map(|it| it.text)
                .unwrap_or_default();
            let file = std::path::Path::new(&file)
                .file_stem()
                .unwrap_or_default()
                .display();
            let how = verifier
                .and_then(|it| it.how.as_ref())
                .map(ToString::to_string);
            let about = format!("{name}; {file}; {}", how.unwrap_or_default());
            match &results.table {
                Some(table) => grids
                    .extend((table.len() <= rows).then(|| sources::of_table(name, &about, table))),
                None => nested::of_value(name, &about, results, &mut grids),
            }
        }
        Self { verified, grids }
    }

    /// A finding for each of a page's `numerals`, which are in order. Those of one figure share a finding.
    pub fn find(&self, page: &Page, numerals: &[Span]) -> Vec<Finding> {
        let (source, locale) = (&page.body.source, &page.policy.locale);
        let (evaluator, mut findings) = (self.verified.evaluator(), Vec::new());
        let overlaps = |range: Range<usize>| {
            let next = numerals.partition_point(|it| it.range.end <= range.start);
            numerals
                .get(next)
                .is_some_and(|it| it.range.start < range.end)
        };
        for block in prose::blocks(page) {
            let wanted = |it: &Quantity| overlaps(block.source(&it.range));
            for figure in figures::figures(&block, &self.grids, locale, wanted) {
                // A span cannot start within emphasis and end outside it.
                let Quantity { range, digits, .. } = &figure.quantity;
                let is_plain = |range: &&Range<usize>| {
                    source.span(block.source(range)).text().replace('\n', " ")
                        == block.text[(*range).clone()]
                };
                if let Some(range) = [range, digits].into_iter().find(is_plain) {
                    let place = Place {
                        text: &block.text,
                        range: range.clone(),
                        locale,
                        heading: figure.heading.clone(),
                    };
                    let readings = readings::readings(&self.grids, &figure);
                    let verdict = verdict::judge(&figure, &readings, &evaluator, &place);
                    findings.push(Finding {
                        span: source.span(block.source(range)),
                        verdict,
                    });
                }
            }
        }
        let rest = numerals
            .iter()
            .filter(|numeral| covering(&findings, numeral).is_none());
        let rest: Vec<_> = rest
            .map(|span| Finding {
                span: span.clone(),
                verdict: Verdict::Unknown,
            })
            .collect();
        findings.extend(rest);
        findings.sort_by_key(|it| it.span.range.start);
        findings
    }
}

fn covering<'f>(findings: &'f [Finding], numeral: &Span) -> Option<&'f Finding> {
    let next = findings.partition_point(|it| it.span.range.end <= numeral.range.start);
    findings
        .get(next)
        .filter(|it| it.span.range.start < numeral.range.end)
}

/// The places of a page's unaccounted numbers, in order.
pub fn unaccounted(page: &Page, problems: &Problems) -> Vec<Span> {
    let spans = problems
        .iter()
        .filter(|it| it.cause == Cause::Unaccounted)
        .filter_map(|it| it.span.clone());
    let mut spans: Vec<Span> = spans
        .filter(|it| it.source.path == page.body.source.path)
        .collect();
    spans.sort_by_key(|it| it.range.start);
    spans.dedup_by_key(|it| it.range.start);
    spans
}

/// Gives unaccounted numbers' errors a first hint, which says what `link` makes of them.
pub fn offer(site: &Site, verified: &Verified, problems: &mut Problems) {
    let spans = problems
        .iter()
        .filter(|it| it.cause == Cause::Unaccounted)
        .filter_map(|it| it.span.as_ref());
    let paths: std::collections::BTreeSet<String> = spans
        .take(OFFERS)
        .map(|it| it.source.path.clone())
        .collect();
    if paths.is_empty() {
        return;
    }
    let (linker, mut left) = (Linker::within(OFFER_ROWS, site, verified), OFFERS);
    for page in paths
        .iter()
        .filter_map(|path| site.pages.iter().find(|it| it.body.source.path == *path))
    {
        let mut numerals = unaccounted(page, problems);
        numerals.truncate(left);
        left -= numerals.len();
        let findings = linker.find(page, &numerals);
        let add = |mut problem: Diagnostic| {
            let numeral = problem.span.as_ref().filter(|it| {
                problem.cause == Cause::Unaccounted && it.source.path == page.body.source.path
            });
            let hint = numeral.and_then(|it| covering(&findings, it)?.hint());
            problem.hints.splice(..0, hint);
            problem
        };
        *problems = std::mem::take(problems).into_iter().map(add).collect();
    }
}

impl Finding {
    /// The edit that puts its span round a figure that agrees.
    pub fn edit(&self) -> Option<Edit> {
        let Verdict::Agrees { formula } = &self.verdict else {
            return None;
        };
        Some(Edit {
            span: self.span.clone(),
            text: span(self.span.text(), formula),
        })
    }

    /// The error of a figure that differs.
    pub fn problem(&self) -> Option<Diagnostic> {
        let Verdict::Differs {
            formula,
            gives,
            whose,
        } = &self.verdict
        else {
            return None;
        };
        let whose = whose.as_ref().map_or(String::new(), |whose| {
            format!(", which is the figure for {whose}")
        });
        let error = self.span.error(format!(
            "you typed {}{whose}; these words lead to {gives}",
            self.span.text()
        ));
        Some(error.hint(format!(
            "that is `{formula}`; if it is what you mean, retype the figure"
        )))
    }

    fn hint(&self) -> Option<String> {
        let agrees = self
            .edit()
            .map(|edit| format!("`proofpress link` would write {}", edit.text));
        agrees.or_else(|| self.problem().map(|problem| problem.message))
    }
}

fn span(typed: &str, formula: &str) -> String {
    // A bar would end a table's cell.
    let escaped = formula.replace('\\', "\\\\").replace('|', "\\|");
    match formula.contains('"') && !formula.contains('\'') {
        true => format!("[{typed}]{{value='{escaped}'}}"),
        false => format!("[{typed}]{{value=\"{}\"}}", escaped.replace('"', "\\\"")),
    }
}

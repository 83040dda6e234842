//! The claims, literals and generated text that are open at each point of a sheet, and the text that they cover.

use super::line::{Coverage, Line};
use super::report::Report;
use super::retires::Wording;
use super::seal::{Edit, Origin, PrintedClaim};
use crate::common::document::DocumentId;
use crate::common::marks::{self, Zone};
use crate::stages::render::SheetKind;
use crate::stages::resolve::{Claim, ClaimKind};
use proofpress_markup::html;
use proofpress_markup::scan::{self, Context, Tag};

#[derive(Default)]
pub struct Zones<'a> {
    /// The text since the last block began or ended.
    pub line: Line,
    /// All of the text, for retired wording.
    pub wording: Wording,
    open: Vec<Open<'a>>,
    /// How far the marked text has been searched for claims' marks.
    pub searched: usize,
}

/// A zone or a declared literal that has begun.
struct Open<'a> {
    cover: Cover<'a>,
    /// Its place among the printed claims.
    printed: Option<usize>,
}

enum Cover<'a> {
    Claim(&'a Claim),
    Generated,
    Quoted,
    /// A `data-literal` element at this depth. It covers only text of the document that holds it.
    Declared(usize, Option<DocumentId>),
}

impl<'a> Zones<'a> {
    pub fn are_closed(&self) -> bool {
        self.open.is_empty()
    }

    pub fn words(&mut self, report: &mut Report<'a>, text: &str, context: Context, apart: bool) {
        let mut coverage = Coverage {
            code: context.code,
            math: context.math,
            heading: context.heading,
            ..Coverage::default()
        };
        let (mut quoted, mut gathering) = (false, true);
        for open in self.open.iter().rev() {
            match open.cover {
                Cover::Claim(claim) if claim.kind == ClaimKind::Checked => coverage.checked = true,
                Cover::Declared(_, document)
                    if document != report.typed.map(|(document, _)| document) =>
                {
                    continue;
                }
                _ => coverage.accounted = true,
            }
            quoted |= matches!(open.cover, Cover::Quoted);
            // An attribute of an element inside a claim is no part of the claim's text.
            if let Some(printed) = open
                .printed
                .map(|index| &mut report.sealed.printed[index])
                .filter(|printed| gathering && (!apart || printed.within.is_some()))
            {
                printed.text.push_str(text);
            }
            gathering &= !matches!(open.cover, Cover::Generated);
        }
        if !context.unseen {
            self.line.push(text, coverage, report.typed);
            report.auditor.retired.read(
                &mut self.wording,
                if quoted { "\0" } else { text },
                report.typed,
            );
        }
    }

    pub fn begin(
        &mut self,
        report: &mut Report<'a>,
        zone: Zone,
        mark: &str,
        context: Context,
        within: Option<&str>,
    ) {
        self.line.separate();
        let (cover, printed) = match zone {
            Zone::Generated => (Cover::Generated, None),
            Zone::Quoted => (Cover::Quoted, None),
            Zone::Claim(id) => {
                let Some(claim) = report
                    .auditor
                    .documents
                    .get(id.document)
                    .and_then(|document| document.claims.get(id.index))
                else {
                    return report.cut();
                };
                let listed = report.sheet.kind != SheetKind::Listing
                    && (!context.unseen || within.is_some_and(|within| within != "text"));
                let index = listed.then_some(report.sealed.printed.len());
                if let Some(index) = index {
                    report.sealed.printed.push(PrintedClaim {
                        origin: Origin::Claim(id),
                        text: String::new(),
                        anchor: None,
                        moment: None,
                        within: within.map(Box::from),
                    });
                    if let Some(at) = report
                        .sheet
                        .marked
                        .get(self.searched..)
                        .filter(|_| within.is_none())
                        .and_then(|rest| marks::find_zone(rest, mark))
                    {
                        report.edits.push(Edit::Element(self.searched + at, index));
                        self.searched += at + mark.len();
                    }
                }
                self.line.begin_claim(id);
                (Cover::Claim(claim), index)
            }
        };
        self.open.push(Open { cover, printed });
    }

    pub fn close(&mut self, report: &mut Report<'a>) {
        self.line.separate();
        let Some(at) = self
            .open
            .iter()
            .rposition(|open| !matches!(open.cover, Cover::Declared(..)))
        else {
            return report.cut();
        };
        let Open { cover, printed } = self.open.remove(at);
        if matches!(cover, Cover::Claim(_)) {
            self.line.end_claim();
        }
        let text = printed.map(|index| &mut report.sealed.printed[index].text);
        match (cover, text) {
            (
                Cover::Claim(Claim {
                    computed: Some(computed),
                    span,
                    ..
                }),
                text,
            ) if !computed.typed => {
                // A layout may change the case of a title, but not its figures.
                let plain =
                    |text: &str| scan::collapse(&scan::text_of(&html::escape(text)).to_lowercase());
                if let Some(text) = text.filter(|text| {
                    **text != *computed.printed && plain(text) != plain(&computed.printed)
                }) {
                    let message = format!(
                        "a layout has turned this value, {}, into {text}",
                        computed.printed
                    );
                    report.problems.push(
                        span.error(message)
                            .hint("leave text that holds claims unfiltered in the layout"),
                    );
                }
            }
            (_, Some(text)) => *text = scan::collapse(text),
            _ => {}
        }
    }

    /// A layout has cut or altered the innermost claim.
    pub fn broken(&mut self, report: &mut Report<'a>) {
        let Some(Open {
            cover: Cover::Claim(claim),
            printed,
        }) = self.open.last()
        else {
            return report.cut();
        };
        // When a value closes, what it has become is known too.
        if claim.computed.as_ref().is_none_or(|it| it.typed) || printed.is_none() {
            let error = claim.span.error("a layout has cut or altered this claim");
            report
                .problems
                .push(error.hint("leave text that holds claims unfiltered in the layout"));
        }
    }

    pub fn declare(&mut self, report: &mut Report<'a>, tag: &Tag, reason: &str, context: Context) {
        let reason = scan::collapse(&marks::strip(reason));
        if reason.is_empty() {
            let error = report.error("data-literal", "`data-literal` needs a reason");
            report
                .problems
                .push(error.hint("write it as data-literal=\"a tile's label\""));
        }
        let printed =
            (report.sheet.kind != SheetKind::Listing).then_some(report.sealed.printed.len());
        if let Some(index) = printed {
            report.sealed.printed.push(PrintedClaim {
                origin: Origin::Declared(Box::new(Claim::new(
                    ClaimKind::Literal,
                    reason,
                    report.auditor.documents[report.sheet.document]
                        .source
                        .span(0..0),
                ))),
                text: String::new(),
                anchor: None,
                moment: None,
                within: None,
            });
            report
                .edits
                .push(Edit::Attributes(tag.end, index, tag.get("id").is_none()));
        }
        self.open.push(Open {
            cover: Cover::Declared(context.depth, report.typed.map(|(document, _)| document)),
            printed,
        });
    }

    pub fn end_declared(&mut self, report: &mut Report<'a>, context: Context) {
        if let Some(at) = self.open.iter().rposition(
            |open| matches!(open.cover, Cover::Declared(depth, _) if depth == context.depth),
        ) && let Some(printed) = self
            .open
            .remove(at)
            .printed
            .map(|index| &mut report.sealed.printed[index])
        {
            printed.text = scan::collapse(&printed.text);
        }
    }
}

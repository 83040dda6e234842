//! Walks one sheet, and hands its text, marks and links to those that judge them.

use super::auditor::Auditor;
use super::numbering::Numbering;
use super::report::Report;
use super::seal::Sealed;
use super::zones::Zones;
use super::{judge, links, unbroken};
use crate::common::marks::{self, Piece};
use crate::stages::render::{Sheet, SheetKind, media};
use proofpress_core::diagnostic::Problems;
use proofpress_markup::html;
use proofpress_markup::scan::{self, Attribute, Context, Tag, Visitor};

struct Inspector<'a> {
    report: Report<'a>,
    zones: Zones<'a>,
    numbering: Numbering,
}

impl Auditor<'_> {
    /// Links to places within other pages are left to [`super::check_anchors`].
    pub fn inspect(&self, sheet: Sheet, problems: &mut Problems) -> Sealed {
        let mut inspector = Inspector {
            report: Report::new(self, &sheet, problems),
            zones: Zones::default(),
            numbering: Numbering::default(),
        };
        scan::scan(&sheet.marked, &mut inspector);
        inspector.finish()
    }
}

impl Inspector<'_> {
    fn judge_line(&mut self) {
        judge::line(&mut self.zones.line, &mut self.numbering, &mut self.report);
    }

    fn finish(mut self) -> Sealed {
        self.judge_line();
        if !self.zones.are_closed() {
            self.report.cut();
        }
        for (phrase, typed) in self.report.auditor.retired.find(&self.zones.wording) {
            let place = self.report.locator.find_phrase(typed, &phrase.text);
            let error = place.error(format!(
                "the wording \"{}\" was retired by a correction",
                phrase.text
            ));
            self.report.problems.push(
                error
                    .related(&phrase.span, "retired here")
                    .hint("reword it, or supersede that correction"),
            );
        }
        if self.report.sheet.kind == SheetKind::Film {
            self.report
                .sealed
                .time(&media::moments(&self.report.sheet.marked));
        }
        self.report.sealed.seal(
            &self.report.sheet.marked,
            self.report.edits,
            self.report.auditor.documents,
        );
        self.report.sealed
    }

    /// Follows the marks in `text`, which is visible unless `context` says not.
    /// `within` names what holds it, if claims in it cannot be elements.
    fn read(&mut self, text: &str, context: Context, within: Option<&str>) {
        for (piece, range) in marks::pieces(text) {
            match piece {
                Piece::Text(text) => self.zones.words(
                    &mut self.report,
                    text,
                    context,
                    within.is_some_and(|within| within != "text"),
                ),
                Piece::At(typed) => {
                    self.report.typed = typed.filter(|(document, _)| {
                        self.report.auditor.documents.get(*document).is_some()
                    })
                }
                Piece::Open(zone) => {
                    self.zones
                        .begin(&mut self.report, zone, &text[range], context, within)
                }
                Piece::Close => self.zones.close(&mut self.report),
                Piece::Record => {}
                Piece::Hole(_) => self.report.cut(),
                Piece::Broken => self.zones.broken(&mut self.report),
            }
        }
    }

    fn attribute(&mut self, tag: &Tag, attribute: &Attribute, context: Context) {
        let Attribute { name, value, .. } = attribute;
        if name == "data-claim" {
            let error = self.report.error(
                "data-claim",
                "`data-claim` is written by proofpress alone, so this one verifies nothing",
            );
            self.report.problems.push(error.hint(
                "write the claim in Markdown, or declare a literal with data-literal=\"why\"",
            ));
        }
        let (shown, marked) = (tag.shows(attribute), marks::find(value).is_some());
        let runs = || {
            name.starts_with("on")
                || name == "style"
                || name == "srcdoc"
                || (!shown && html::is_active(&marks::strip(value)))
        };
        if marked && (runs() || !attribute.quoted) && marks::claims(value).next().is_some() {
            let error = self.report.error(
                "",
                format!("a value in this `{name}` attribute could be read as code"),
            );
            self.report.problems.push(error.hint(
                "quote the attribute, and keep values out of handlers, styles and script addresses",
            ));
        }
        if self.report.sheet.kind != SheetKind::Listing && tag.links(attribute) {
            links::link(&mut self.report, attribute);
        }
        if name == "id" || (name == "name" && tag.name == "a") {
            links::id(&mut self.report, &marks::strip(value), name == "id");
        }
        if shown {
            let outer = std::mem::take(&mut self.zones.line);
            self.zones.wording.separate();
            self.read(value, Context::default(), Some(name));
            self.judge_line();
            self.zones.wording.separate();
            self.zones.line = outer;
        } else if marked {
            self.read(
                value,
                Context {
                    unseen: true,
                    ..context
                },
                Some(name),
            );
        }
        if !name.is_ascii() && marks::claims(name).next().is_some() {
            self.report.cut();
        }
    }

    fn edge(&mut self, context: Context) {
        if context.block || self.report.sheet.kind == SheetKind::Listing {
            self.judge_line();
            self.zones.wording.separate();
        } else if !context.attached {
            self.zones.line.separate();
        }
    }
}

impl Visitor for Inspector<'_> {
    fn start(&mut self, tag: &Tag, context: Context) {
        self.edge(context);
        if !tag.name.is_ascii()
            && marks::pieces(&tag.name).any(|(piece, _)| matches!(piece, Piece::Open(_)))
        {
            self.report.cut();
        }
        if let Some(reason) = tag.get("data-literal") {
            self.zones.declare(&mut self.report, tag, reason, context);
        }
        for attribute in &tag.attributes {
            self.attribute(tag, attribute, context);
        }
    }

    fn end(&mut self, context: Context) {
        self.edge(context);
        self.zones.end_declared(&mut self.report, context);
    }

    fn text(&mut self, text: &str, offset: usize, context: Context) {
        self.zones.searched = self.zones.searched.max(
            self.report
                .sheet
                .marked
                .floor_char_boundary(offset.saturating_sub(1)),
        );
        self.read(text, context, context.text_only.then_some("text"));
        unbroken::keep_terms_whole(&mut self.report, text, offset, context);
    }

    fn unseen(&mut self, text: &str) {
        self.read(
            text,
            Context {
                unseen: true,
                ..Context::default()
            },
            Some("text"),
        );
    }
}

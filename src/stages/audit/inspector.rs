//! Walks one sheet, keeping track of which text is accounted for and where the rest was typed.

use super::Auditor;
use super::judge::Line;
use super::locate::{Locator, Typed};
use super::numbering::Numbering;
use super::retires::Wording;
use super::seal::{Edit, Sealed};
use super::zones::Open;
use crate::common::html;
use crate::common::marks::{self, Piece};
use crate::common::scan::{self, Attribute, Context, Tag, Visitor};
use crate::stages::load::Policy;
use crate::stages::render::{Sheet, SheetKind, media};
use proofpress_core::diagnostic::{Diagnostic, Problems};

pub(super) struct Inspector<'a> {
    pub auditor: &'a Auditor<'a>,
    pub sheet: &'a Sheet,
    pub problems: &'a mut Problems,
    pub sealed: Sealed,
    pub edits: Vec<Edit>,
    pub locator: Locator<'a>,
    /// Where the current text was typed.
    pub typed: Typed,
    pub line: Line,
    pub numbering: Numbering,
    pub wording: Wording,
    pub open: Vec<Open<'a>>,
    /// How far the marked text has been searched for claims' marks.
    pub searched: usize,
}

pub(super) fn inspect(auditor: &Auditor, sheet: Sheet, problems: &mut Problems) -> Sealed {
    let mut inspector = Inspector {
        auditor,
        sheet: &sheet,
        problems,
        sealed: Sealed {
            path: sheet.path.clone(),
            document: sheet.document,
            kind: sheet.kind,
            ..Sealed::default()
        },
        edits: Vec::new(),
        locator: Locator::new(auditor, sheet.document),
        typed: None,
        line: Line::default(),
        numbering: Numbering::default(),
        wording: Wording::default(),
        open: Vec::new(),
        searched: 0,
    };
    scan::scan(&sheet.marked, &mut inspector);
    inspector.finish()
}

impl<'a> Inspector<'a> {
    /// The policy of the file in which some text was typed.
    pub fn policy(&self, typed: Typed) -> &'a Policy {
        &self.auditor.documents[typed.map_or(self.sheet.document, |(document, _)| document)].policy
    }

    /// An error at the next occurrence of `text` in the source.
    pub fn error(&mut self, text: &str, message: impl Into<String>) -> Diagnostic {
        self.locator.find(self.typed, text).error(message)
    }

    fn finish(mut self) -> Sealed {
        self.judge_line();
        if !self.open.is_empty() {
            self.cut();
        }
        for (phrase, typed) in self.auditor.retired.find(&self.wording) {
            let place = self.locator.find_phrase(typed, &phrase.text);
            let error = place.error(format!(
                "the wording \"{}\" was retired by a correction",
                phrase.text
            ));
            self.problems.push(
                error
                    .related(&phrase.span, "retired here")
                    .hint("reword it, or supersede that correction"),
            );
        }
        if self.sheet.kind == SheetKind::Film {
            self.sealed.time(&media::moments(&self.sheet.marked));
        }
        self.sealed
            .seal(&self.sheet.marked, self.edits, self.auditor.documents);
        self.sealed
    }

    /// Follows the marks in `text`, which is visible unless `context` says not.
    /// `within` names what holds it, if claims in it cannot be elements.
    fn read(&mut self, text: &str, context: Context, within: Option<&str>) {
        for (piece, range) in marks::pieces(text) {
            match piece {
                Piece::Text(text) => {
                    self.words(text, context, within.is_some_and(|within| within != "text"))
                }
                Piece::At(typed) => {
                    self.typed = typed
                        .filter(|(document, _)| self.auditor.documents.get(*document).is_some())
                }
                Piece::Open(zone) => self.begin(zone, &text[range], context, within),
                Piece::Close => self.close_zone(),
                Piece::Record => {}
                Piece::Hole(_) => self.cut(),
                Piece::Broken => self.broken(),
            }
        }
    }

    fn attribute(&mut self, tag: &Tag, attribute: &Attribute, context: Context) {
        let Attribute { name, value, .. } = attribute;
        if name == "data-claim" {
            let error = self.error(
                "data-claim",
                "`data-claim` is written by proofpress alone, so this one verifies nothing",
            );
            self.problems.push(error.hint(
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
            let error = self.error(
                "",
                format!("a value in this `{name}` attribute could be read as code"),
            );
            self.problems.push(error.hint(
                "quote the attribute, and keep values out of handlers, styles and script addresses",
            ));
        }
        if self.sheet.kind != SheetKind::Listing && tag.links(attribute) {
            self.link(attribute);
        }
        if name == "id" || (name == "name" && tag.name == "a") {
            self.id(&marks::strip(value), name == "id");
        }
        if shown {
            let outer = std::mem::take(&mut self.line);
            self.wording.separate();
            self.read(value, Context::default(), Some(name));
            self.judge_line();
            self.wording.separate();
            self.line = outer;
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
            self.cut();
        }
    }

    fn edge(&mut self, context: Context) {
        if context.block || self.sheet.kind == SheetKind::Listing {
            self.judge_line();
            self.wording.separate();
        } else if !context.attached {
            self.line.separate();
        }
    }
}

impl Visitor for Inspector<'_> {
    fn start(&mut self, tag: &Tag, context: Context) {
        self.edge(context);
        if !tag.name.is_ascii()
            && marks::pieces(&tag.name).any(|(piece, _)| matches!(piece, Piece::Open(_)))
        {
            self.cut();
        }
        if let Some(reason) = tag.get("data-literal") {
            self.declare(tag, reason, context);
        }
        for attribute in &tag.attributes {
            self.attribute(tag, attribute, context);
        }
    }

    fn end(&mut self, context: Context) {
        self.edge(context);
        self.end_declared(context);
    }

    fn text(&mut self, text: &str, offset: usize, context: Context) {
        self.searched = self.searched.max(
            self.sheet
                .marked
                .floor_char_boundary(offset.saturating_sub(1)),
        );
        self.read(text, context, context.text_only.then_some("text"));
        self.keep_terms_whole(text, offset, context);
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

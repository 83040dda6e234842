//! What the audit has found in one sheet so far, and where in the sources it has got to.

use super::auditor::Auditor;
use super::line::Typed;
use super::locate::Locator;
use super::seal::{Edit, Sealed};
use crate::stages::load::Policy;
use crate::stages::render::Sheet;
use proofpress_core::diagnostic::{Diagnostic, Problems};

pub struct Report<'a> {
    pub auditor: &'a Auditor<'a>,
    pub sheet: &'a Sheet,
    pub problems: &'a mut Problems,
    pub sealed: Sealed,
    pub edits: Vec<Edit>,
    pub locator: Locator<'a>,
    /// Where the current text was typed.
    pub typed: Typed,
}

impl<'a> Report<'a> {
    pub fn new(auditor: &'a Auditor<'a>, sheet: &'a Sheet, problems: &'a mut Problems) -> Self {
        Self {
            auditor,
            sheet,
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
        }
    }

    /// The policy of the file in which some text was typed.
    pub fn policy(&self, typed: Typed) -> &'a Policy {
        &self.auditor.documents[typed.map_or(self.sheet.document, |(document, _)| document)].policy
    }

    /// An error at the next occurrence of `text` in the source.
    pub fn error(&mut self, text: &str, message: impl Into<String>) -> Diagnostic {
        self.locator.find(self.typed, text).error(message)
    }

    /// A claim's marks are not where they should be.
    pub fn cut(&mut self) {
        let place = self.auditor.documents[self.sheet.document]
            .source
            .span(0..0);
        let error = place.error(format!(
            "in {}, a claim has been cut short or stands where no text can",
            self.sheet.path
        ));
        self.problems.push(error.hint("a layout must not `truncate` or `replace` text that holds claims, and a value cannot be part of a tag's name"));
    }
}

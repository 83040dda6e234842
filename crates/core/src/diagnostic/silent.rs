//! A problem in a reader's browser, which has no author to help. It has no size, so passing it on takes no code.

use std::ops::{Deref, DerefMut};

use super::{Cause, Severity};
use crate::source::Span;

#[derive(Debug, Clone)]
pub struct Diagnostic;

/// What the code that the generator shares expects to find in one.
pub struct Fields {
    pub severity: Severity,
    pub cause: Cause,
    pub message: String,
    pub span: Option<Span>,
    pub hints: Vec<String>,
    pub related: Option<Box<(Span, String)>>,
}

const EMPTY: Fields = Fields {
    severity: Severity::Error,
    cause: Cause::Other,
    message: String::new(),
    span: None,
    hints: Vec::new(),
    related: None,
};

impl Diagnostic {
    #[inline(always)]
    pub fn error(_: impl Into<String>) -> Self {
        Self
    }
}

impl Deref for Diagnostic {
    type Target = Fields;

    fn deref(&self) -> &Fields {
        static FIELDS: Fields = EMPTY;
        &FIELDS
    }
}

/// What is written is forgotten.
impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Fields {
        Box::leak(Box::new(EMPTY))
    }
}

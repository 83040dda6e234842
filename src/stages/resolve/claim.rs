//! A claim that holds, with what the reader is told about it.

use std::sync::Arc;

use super::constants::Constants;
use super::details::Details;
pub use crate::common::ClaimKind;
use crate::common::words::lower_words;

use proofpress_core::expr::Formula;
use proofpress_core::quantity::Direction;
use proofpress_core::source::Span;

#[derive(Debug, Clone)]
pub struct Claim {
    pub kind: ClaimKind,
    /// The expression, the check, the source's key, or the reason.
    pub from: String,
    /// How its values were obtained, or the work that it cites. Claims in a row often share it.
    pub how: Arc<str>,
    pub computed: Option<Computed>,
    pub span: Span,
    pub details: Details,
    pub constants: Option<Box<Constants>>,
}

#[derive(Debug, Clone)]
pub struct Computed {
    /// Before any filter.
    pub exact: Box<str>,
    pub printed: Box<str>,
    /// The filters that printed it, as in `round(1) | money`.
    pub filters: Box<str>,
    /// A fingerprint of the definitions that it needs, by which the lock tells an edit from new data.
    pub definitions: Box<str>,
    pub is_number: bool,
    /// Its formula makes it so many per thousand, or the like.
    pub is_rate: bool,
    /// Of a change, even if `abs` has taken its sign.
    pub direction: Option<Direction>,
    /// The author typed it, in a span with `value`.
    pub typed: bool,
}

impl Claim {
    /// One that tells nothing but its kind and its origin.
    pub fn new(kind: ClaimKind, from: String, span: Span) -> Self {
        Self {
            kind,
            from,
            how: Arc::default(),
            computed: None,
            span,
            details: Details::default(),
            constants: None,
        }
    }

    /// All that readers are told beside its kind, by the names that its element and the record give it.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let own = [
            ("from", Some(&*self.from)),
            ("value", self.value()),
            ("how", Some(&*self.how).filter(|how| !how.is_empty())),
        ];
        let own = own
            .into_iter()
            .filter_map(|(name, text)| Some((name, text?)));
        own.chain(self.details.iter())
    }

    /// Whether all that it reads is published, so that a reader can work it out.
    pub fn is_checkable(&self) -> bool {
        self.details.get("recheck").is_some()
    }

    /// Its exact value, if readers may know it: it is published, or it is just what is printed.
    pub fn value(&self) -> Option<&str> {
        let Computed { exact, printed, .. } = self.computed.as_ref()?;
        let is_printed = || {
            // Most values are such, and this is asked for each of them several times.
            let digits = printed.bytes().filter(|byte| *byte != b',');
            digits.eq(exact.bytes()) || lower_words(exact).concat() == lower_words(printed).concat()
        };
        (self.is_checkable() || is_printed()).then_some(exact)
    }
}

/// As they could have been typed, without the first bar.
pub fn filters_of(formula: &Formula) -> Box<str> {
    let filters = formula.filters.iter().map(|filter| match &filter.argument {
        None => filter.name.clone(),
        Some(argument) => format!("{}({})", filter.name, argument.literal()),
    });
    Vec::from_iter(filters).join(" | ").into()
}

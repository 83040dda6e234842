//! The style that a page asks for.

use std::sync::Arc;

use super::csl::Style;
use proofpress_markup::tree::Text;

/// A `citation_style` as it was typed, and then as `load_styles` found it.
#[derive(Debug, Clone)]
pub struct CitationStyle {
    pub(super) name: Text,
    pub(super) style: Option<Arc<Style>>,
}

impl From<Text> for CitationStyle {
    fn from(name: Text) -> Self {
        Self { name, style: None }
    }
}

//! The attribute block that makes a span a claim.

use super::cited::{Cited, Sources};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::{Formula, quoted_string, refuse_vacuous};
use proofpress_core::source::Span;
use proofpress_markup::tree::Text;

/// The names that mark braces as an attribute block, even where no span stands before them.
pub const MARKING: [&str; 5] = ["value", "check", "source", "literal", "says"];
const NAMES: [&str; 7] = [
    "value", "check", "source", "literal", "says", "page", "quote",
];

#[derive(Clone)]
pub enum Attribute {
    /// What the span's own words must come to.
    Value(Formula),
    Check(Formula),
    Source(Box<Cited>),
    /// The reason.
    Literal(String),
    /// What the span's check means, in plain words.
    Says(Text),
}

impl Attribute {
    pub fn cited(&self) -> Option<&Cited> {
        match self {
            Self::Source(cited) => Some(cited),
            _ => None,
        }
    }
}

/// `block` is the text of `span`, braces included.
pub fn parse(block: &str, span: &Span) -> Result<Vec<Attribute>, Diagnostic> {
    let inner = &block[..block.len() - 1];
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let offset = |rest: &str| inner.len() - rest.len();
    let (mut attributes, mut rest) = (Vec::new(), inner[1..].trim_start());
    let mut sources = Sources::default();
    while !rest.is_empty() {
        let (name, after) =
            rest.split_at(rest.find(|c| c == '=' || is_gap(c)).unwrap_or(rest.len()));
        let place = span.part(offset(rest)..offset(after));
        if !NAMES.contains(&name) {
            let error = place
                .error(format!("unknown attribute `{name}`"))
                .suggest(name, NAMES);
            return Err(if attributes.is_empty() {
                error
            } else {
                error.hint("put straight quotes round a value that has spaces")
            });
        }
        let typed = after
            .trim_start()
            .strip_prefix('=')
            .map_or("", str::trim_start);
        let (text, length, quotes) = match quoted_string(typed) {
            Some((text, length)) => (text, length, 1),
            None => typed
                .split(char::is_whitespace)
                .next()
                .map(|word| (word.to_owned(), word.len(), 0))
                .unwrap_or_default(),
        };
        if text.trim_matches(is_gap).is_empty() {
            let (needs, example) = match name {
                "value" => ("a formula", "value=\"len(d)\""),
                "check" => ("an expression", "check=\"d.a == d.b\""),
                "source" => ("a key", "source=smith2020"),
                "page" => ("a number", "source=smith2020 page=75"),
                "quote" => (
                    "the source's words",
                    "source=smith2020 quote=\"built in 1896\"",
                ),
                "says" => ("a sentence", "says=\"Both trays hold as many seeds.\""),
                _ => ("a reason", "literal=\"a tile's label\""),
            };
            return Err(place
                .error(format!("`{name}` needs {needs}"))
                .hint(format!("write it as {{{example}}}")));
        }
        let value = span.part(offset(typed) + quotes..offset(typed) + length - quotes);
        match name {
            "value" => attributes.push(Attribute::Value(claim(&text, value)?)),
            "check" => attributes.push(Attribute::Check(claim(&text, value)?)),
            "source" | "page" | "quote" => {
                sources.add(name, Text { text, span: value }, &mut attributes)
            }
            "says" => attributes.push(Attribute::Says(Text {
                text: text.split_whitespace().collect::<Vec<_>>().join(" "),
                span: value,
            })),
            _ => attributes.push(Attribute::Literal(
                text.split_whitespace().collect::<Vec<_>>().join(" "),
            )),
        }
        rest = typed[length..].trim_start_matches(is_gap);
    }
    sources.finish(&mut attributes)?;
    let is_check = |attribute: &Attribute| matches!(attribute, Attribute::Check(_));
    match attributes
        .iter()
        .find(|attribute| matches!(attribute, Attribute::Says(_)))
    {
        Some(Attribute::Says(says)) if !attributes.iter().any(is_check) => Err(says
            .span
            .error("`says` gives the meaning of a check, and this span has none")
            .hint("add check=\"…\", or remove `says`")),
        _ => Ok(attributes),
    }
}

/// A formula that could be wrong.
pub fn claim(text: &str, span: Span) -> Result<Formula, Diagnostic> {
    let formula = Formula::parse(text, span)?;
    refuse_vacuous(&formula).map(|()| formula)
}

//! The attributes that cite: `source`, and the `page` and `quote` that go with it.

use super::{Attribute, locators};
use crate::common::passage;
use crate::stages::load::is_web;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_markup::tree::Text;

/// A work that a span rests on.
#[derive(Debug, Clone)]
pub struct Cited {
    /// A key of `sources.bib`, or a web address.
    pub key: Text,
    /// As typed, or empty.
    pub page: String,
    pub quote: Option<Text>,
}

/// Gathers the citing attributes of one span.
#[derive(Default)]
pub struct Sources {
    /// Where the works of each `source` stand among the attributes.
    lists: Vec<std::ops::Range<usize>>,
    /// Each `page` or `quote`, and the list that came before it.
    details: Vec<(bool, Text, usize)>,
}

impl Cited {
    pub fn locator(&self) -> String {
        locators::printed(&self.page)
    }
}

impl Sources {
    pub fn add(&mut self, name: &str, value: Text, attributes: &mut Vec<Attribute>) {
        if name != "source" {
            let text = value.text.split_whitespace().collect::<Vec<_>>().join(" ");
            return self.details.push((
                name == "quote",
                Text { text, ..value },
                self.lists.len().saturating_sub(1),
            ));
        }
        // An address may hold commas of its own.
        let keys = value.text.split_whitespace().flat_map(|word| {
            word.trim_end_matches([',', ';'])
                .split(move |c| !is_web(word) && matches!(c, ',' | ';'))
        });
        let start = attributes.len();
        attributes.extend(keys.filter(|key| !key.is_empty()).map(|key| {
            let at = value.text.find(key).unwrap_or(0);
            let key = Text {
                text: key.into(),
                span: value.span.part(at..at + key.len()),
            };
            Attribute::Source(Box::new(Cited {
                key,
                page: String::new(),
                quote: None,
            }))
        }));
        self.lists.push(start..attributes.len());
    }

    /// Gives each `page` and `quote` to the source before it, or else to the first.
    pub fn finish(self, attributes: &mut [Attribute]) -> Result<(), Diagnostic> {
        for (is_quote, value, list) in self.details {
            let name = if is_quote { "quote" } else { "page" };
            let error = |what: &str| value.span.error(format!("this `{name}` {what}"));
            let cited = match self
                .lists
                .get(list)
                .map(|list| &mut attributes[list.clone()])
            {
                Some([Attribute::Source(cited)]) => cited,
                Some([_, _, ..]) => {
                    return Err(error("could belong to any of several works").hint(format!(
                        "write each with its own, as in {{source=a {name}=\"…\" source=b}}"
                    )));
                }
                _ => return Err(error("has no source").hint("add source=key")),
            };
            match is_quote {
                true if cited.quote.is_some() => {
                    return Err(error("is the second for its source").hint("join the two with …"));
                }
                true if passage::parts(&value.text).next().is_none() => {
                    return Err(error("holds no words"));
                }
                true => cited.quote = Some(value),
                false if cited.page.is_empty() => cited.page = value.text,
                false => {
                    return Err(error("is the second for its source")
                        .hint("write both in one, as in page=\"4, 9\""));
                }
            }
        }
        Ok(())
    }
}

//! TOML and YAML read into one tree that remembers places, for settings and front matter.

mod fields;
mod toml;
mod yaml;

pub use self::toml::from_toml;
pub use fields::Fields;
pub use yaml::from_yaml;

use proofpress_core::date::Date;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Span;
use proofpress_core::value::{Number, Value};

#[derive(Debug, Clone)]
pub struct Node {
    pub span: Span,
    pub kind: Shape,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Null,
    Bool(bool),
    /// A number as it was written.
    Number(String),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Text, Node)>),
}

/// A string, and the place where its first character was typed.
#[derive(Debug, Clone)]
pub struct Text {
    pub text: String,
    pub span: Span,
}

impl Node {
    /// A string. A bare number counts, since YAML needs no quotes round `title: 1984`.
    pub fn text(&self) -> Result<Text, Diagnostic> {
        let (Shape::Text(text) | Shape::Number(text)) = &self.kind else {
            let error = self.expected("text");
            let bracketed = self.span.source.text[self.span.range.start..].starts_with(['{', '[']);
            return Err(if bracketed {
                error.hint(yaml::QUOTE_IT)
            } else {
                error
            });
        };
        let typed = self.span.text();
        let quotes = ["\"\"\"", "'''", "\"", "'"]
            .iter()
            .find(|quote| typed != text && typed.starts_with(**quote))
            .map_or(0, |quote| quote.len());
        Ok(Text {
            text: text.clone(),
            span: self.span.part(quotes..typed.len().saturating_sub(quotes)),
        })
    }

    pub fn bool(&self) -> Result<bool, Diagnostic> {
        match self.kind {
            Shape::Bool(value) => Ok(value),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    /// A whole number that is not negative.
    pub fn count(&self) -> Result<usize, Diagnostic> {
        let digits = if let Shape::Number(digits) = &self.kind {
            digits.parse().ok()
        } else {
            None
        };
        digits.ok_or_else(|| self.expected("a whole number, zero or more"))
    }

    pub fn list(&self) -> Result<&[Node], Diagnostic> {
        match &self.kind {
            Shape::List(items) => Ok(items),
            _ => Err(self.expected("a list")),
        }
    }

    /// A list of strings, or one string alone.
    pub fn texts(&self) -> Result<Vec<Text>, Diagnostic> {
        self.list()
            .unwrap_or(std::slice::from_ref(self))
            .iter()
            .map(Node::text)
            .collect()
    }

    /// The entries of a table whose keys the author chooses.
    pub fn entries(&self) -> Result<&[(Text, Node)], Diagnostic> {
        match &self.kind {
            Shape::Map(entries) => Ok(entries),
            Shape::Null => Ok(&[]),
            _ => Err(self.expected("a table of keys and values")),
        }
    }

    /// One of a few words.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let typed = self
            .text()
            .map_or_else(|_| self.span.text().to_owned(), |typed| typed.text);
        choices
            .iter()
            .find(|(word, _)| *word == typed)
            .map(|(_, choice)| *choice)
            .ok_or_else(|| {
                let words: Vec<String> = choices
                    .iter()
                    .map(|(word, _)| format!("\"{word}\""))
                    .collect();
                self.span
                    .error(format!("`{typed}` is not a choice here"))
                    .hint(format!("write one of {}", words.join(", ")))
            })
    }

    /// A day, with or without a time.
    pub fn moment(&self) -> Result<Date, Diagnostic> {
        let typed = self.text()?.text;
        let date = Date::read(&typed).filter(|date| date.day().is_some());
        date.ok_or_else(|| {
            self.span
                .error(format!("`{typed}` is not a date"))
                .hint("write year-month-day, as in 2026-10-14")
        })
    }

    /// The same without its time.
    pub fn date(&self) -> Result<jiff::civil::Date, Diagnostic> {
        self.moment().map(Date::first_day)
    }

    pub fn to_value(&self) -> Result<Value, Diagnostic> {
        Ok(match &self.kind {
            Shape::Null => Value::Null,
            Shape::Bool(value) => Value::Bool(*value),
            Shape::Number(digits) => {
                Value::Number(Number::parse(digits).map_err(|why| self.span.error(why))?)
            }
            Shape::Text(text) => text.as_str().into(),
            Shape::List(items) => {
                Value::List(items.iter().map(Node::to_value).collect::<Result<_, _>>()?)
            }
            Shape::Map(entries) => Value::Map(
                entries
                    .iter()
                    .map(|(key, node)| Ok((key.text.clone(), node.to_value()?)))
                    .collect::<Result<_, Diagnostic>>()?,
            ),
        })
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let found = match self.kind {
            Shape::Null => "nothing",
            Shape::Bool(_) => "a Boolean",
            Shape::Number(_) => "a number",
            Shape::Text(_) => "text",
            Shape::List(_) => "a list",
            Shape::Map(_) => "a table",
        };
        self.span.error(format!("expected {wanted}, found {found}"))
    }
}

impl Text {
    /// The source's own text in `span`.
    pub fn typed(span: Span) -> Self {
        Self {
            text: span.text().to_owned(),
            span,
        }
    }
}

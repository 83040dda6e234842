//! A finished page as a recheck takes it, whether a browser or `audit --published` read it.

use crate::value::Value;

/// Stands in an element's text where the text of one element within it ends and the next begins.
pub const SEAM: char = '\u{2063}';

#[derive(Debug, Clone, Default)]
pub struct Page {
    pub claims: Vec<Element>,
    pub charts: Vec<Chart>,
}

#[derive(Debug, Clone, Default)]
pub struct Chart {
    /// For each cell of its table, the place of its claim among the page's.
    pub cells: Vec<Option<usize>>,
    /// Its bars, points and lines, each with the scales that it inherits.
    pub marks: Vec<Element>,
}

#[derive(Debug, Clone, Default)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub text: String,
}

impl Element {
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(known, _)| known == name)?;
        Some(value)
    }

    /// Whether it shows this text. A layout may change spacing and letter case, but nothing else.
    pub fn shows(&self, text: &str) -> bool {
        plain(&self.text) == plain(text)
    }

    /// A map of attributes, with `#tag` and `#text`.
    pub fn from_value(value: &Value) -> Self {
        let mut element = Self::default();
        if let Value::Map(entries) = value {
            for (name, value) in entries {
                match name.as_str() {
                    "#tag" => element.tag = value.to_string(),
                    "#text" => element.text = value.to_string(),
                    _ => element.attributes.push((name.clone(), value.to_string())),
                }
            }
        }
        element
    }
}

impl Page {
    /// A map with the names of this type's fields.
    pub fn from_value(page: &Value) -> Self {
        let elements = |of: &Value, key| items(of, key).iter().map(Element::from_value).collect();
        let chart = |chart: &Value| Chart {
            cells: items(chart, "cells")
                .iter()
                .map(|at| at.to_string().parse().ok())
                .collect(),
            marks: elements(chart, "marks"),
        };
        Self {
            claims: elements(page, "claims"),
            charts: items(page, "charts").iter().map(chart).collect(),
        }
    }
}

fn items<'a>(map: &'a Value, key: &str) -> &'a [Value] {
    match map.get(key) {
        Some(Value::List(items)) => items,
        _ => &[],
    }
}

/// Text with one space between its words, in one letter case.
pub fn plain(text: &str) -> String {
    // An HTML file cannot hold control characters as they are.
    let is_unseen = |c: char| c == SEAM || c == '\u{FFFD}' || (c < ' ' && !"\t\n\r".contains(c));
    let text = crate::light::lower(&text.replace(is_unseen, ""));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The runs of digits in a text.
pub fn digit_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|run| !run.is_empty())
}

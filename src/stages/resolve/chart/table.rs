//! The table under a chart.

use crate::common::marks;
use proofpress_markup::html;

/// Text that readers see.
#[derive(Clone, Default)]
pub struct Shown {
    pub html: String,
    /// Without marks, for the drawing.
    pub text: String,
}

/// All its parts are HTML.
#[derive(Default)]
pub struct Table {
    pub title: String,
    pub headings: Vec<String>,
    /// How many of the columns name the row.
    pub names: usize,
    body: String,
    cells: usize,
}

impl Shown {
    /// Text that is no claim: a key, or the bounds of a bin.
    pub fn generated(text: String) -> Self {
        let html = marks::generated(&html::escape(&text));
        Self { html, text }
    }
}

impl Table {
    pub fn new(title: &str, names: usize, headings: Vec<String>) -> Self {
        let title = html::escape(title);
        Self {
            title,
            headings,
            names,
            ..Self::default()
        }
    }

    /// Starts a row.
    pub fn row<'a>(&mut self, names: impl IntoIterator<Item = &'a String>) {
        self.body += if self.body.is_empty() {
            "<tr>"
        } else {
            "</tr>\n<tr>"
        };
        for name in names {
            self.body.extend(["<th scope=\"row\">", name, "</th>"]);
        }
    }

    /// Adds to the row, and gives the cell's place among all the `<td>` elements.
    pub fn cell(&mut self, shown: Option<&Shown>) -> usize {
        let html = shown.map_or("", |shown| &shown.html);
        self.body.extend(["<td class=\"number\">", html, "</td>"]);
        self.cells += 1;
        self.cells - 1
    }

    pub fn html(&self) -> String {
        let heading = |(at, heading): (usize, &String)| {
            let class = if at < self.names {
                ""
            } else {
                " class=\"number\""
            };
            format!("<th scope=\"col\"{class}>{heading}</th>")
        };
        let head: String = self.headings.iter().enumerate().map(heading).collect();
        let Self { title, body, .. } = self;
        format!(
            "<details><summary>{title}</summary>\n<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tr>\n</tbody>\n</table>\n</details>\n"
        )
    }
}

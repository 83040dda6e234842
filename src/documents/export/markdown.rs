//! Writes a finished page as Markdown, and notes where each claim's words stand among the rest.

use std::ops::Range;

use super::chart;
use super::tree::{Element, Node};
use crate::documents::pandoc::escaped;
use proofpress_markup::scan::collapse;

const CONTROLS: [&str; 8] = [
    "nav", "template", "button", "form", "select", "textarea", "video", "audio",
];

/// How the parts that Markdown cannot hold are written.
pub struct Embeds<'a> {
    /// pandoc has marks for raised and lowered text, and drops the HTML that others need.
    pub for_pandoc: bool,
    /// The Markdown for a formula, by its MathML.
    pub formula: &'a dyn Fn(&str) -> String,
    /// The address of a picture as the file will have it.
    pub picture: &'a mut dyn FnMut(Picture) -> String,
    /// The address of a link, unless it leads nowhere from outside the site.
    pub link: &'a dyn Fn(&str) -> Option<String>,
}

pub enum Picture<'a> {
    Chart(String),
    File(&'a str),
}

pub struct Writer<'a> {
    embeds: Embeds<'a>,
    /// The words alone, in the order that they are written.
    pub words: String,
    /// Each claim's element's id, and its place in `words`.
    pub claims: Vec<(String, Range<usize>)>,
    /// How many drawings there was no way to write.
    pub left_out: usize,
}

impl<'a> Writer<'a> {
    pub fn new(embeds: Embeds<'a>) -> Self {
        Self {
            embeds,
            words: String::new(),
            claims: Vec::new(),
            left_out: 0,
        }
    }

    /// Notes come last, which is where every format's reader gives them back.
    pub fn page(&mut self, main: &Element) -> String {
        let mut blocks = vec![self.blocks(main)];
        for note in main
            .find(&is_notes)
            .into_iter()
            .flat_map(|notes| notes.find(&|it| it.name == "li"))
        {
            let label = format!("[^{}]: ", note_name(note.get("id")));
            blocks.push(indented(&label, 4, &self.blocks(note)));
        }
        blocks.join("\n\n") + "\n"
    }

    fn blocks(&mut self, parent: &Element) -> String {
        let (mut blocks, mut line) = (Vec::new(), String::new());
        for node in &parent.children {
            match node {
                Node::Element(element)
                    if element.is_block && !["br", "math"].contains(&&*element.name) =>
                {
                    blocks.push(paragraph(&std::mem::take(&mut line)));
                    self.words.push('\n');
                    blocks.push(self.claimed(element, Self::block));
                    self.words.push('\n');
                }
                _ => line += &self.inline(node),
            }
        }
        blocks.push(paragraph(&line));
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n")
    }

    fn claimed(&mut self, element: &Element, write: fn(&mut Self, &Element) -> String) -> String {
        let is_shut = element.is_hidden || element.get("aria-hidden") == Some("true");
        if is_shut || CONTROLS.contains(&&*element.name) || is_notes(element) {
            return String::new();
        }
        let start = self.words.len();
        let markdown = write(self, element);
        if let Some(id) = element
            .get("id")
            .filter(|_| element.get("data-claim").is_some())
        {
            self.claims.push((id.into(), start..self.words.len()));
        }
        markdown
    }

    fn block(&mut self, element: &Element) -> String {
        match &*element.name {
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                let level = usize::from(name.as_bytes()[1] - b'0');
                format!("{} {}", "#".repeat(level), collapse(&self.inlines(element)))
            }
            "ul" | "ol" => {
                let first = element
                    .get("start")
                    .and_then(|start| start.parse().ok())
                    .unwrap_or(1usize);
                let item = |(item, number): (&Element, usize)| {
                    let is_numbered = element.name == "ol" && !element.has_class("by-author");
                    let mark = if is_numbered {
                        format!("{number}. ")
                    } else {
                        "- ".into()
                    };
                    self.words.push('\n');
                    indented(&mark, mark.len(), &self.blocks(item))
                };
                element
                    .elements()
                    .zip(first..)
                    .map(item)
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            "blockquote" => self
                .blocks(element)
                .lines()
                .map(|line| format!("> {line}"))
                .collect::<Vec<_>>()
                .join("\n"),
            "pre" => {
                let code = element.text();
                let fence = "`".repeat(longest_run(&code).max(2) + 1);
                format!("{fence}\n{}\n{fence}", code.trim_end_matches('\n'))
            }
            "hr" => "***".into(),
            "table" => self.table(element),
            "svg" => self.span(element),
            "figure" if element.has_class("chart") => {
                let mut parts = vec![format!(
                    "![]({})",
                    (self.embeds.picture)(Picture::Chart(chart::svg(element)))
                )];
                let captions = element
                    .elements()
                    .filter(|it| it.name == "figcaption" || it.has_class("chart-note"));
                parts.extend(captions.map(|caption| self.blocks(caption)));
                parts.join("\n\n")
            }
            _ => self.blocks(element),
        }
    }

    fn table(&mut self, table: &Element) -> String {
        let mut lines: Vec<String> = table
            .find(&|it| it.name == "caption")
            .into_iter()
            .map(|it| self.blocks(it) + "\n")
            .collect();
        for (at, row) in table.find(&|it| it.name == "tr").into_iter().enumerate() {
            let cell = |cell: &Element| {
                self.words.push_str(" | ");
                format!("| {} ", collapse(&self.claimed(cell, Self::inlines)))
            };
            lines.push(row.elements().map(cell).collect::<String>() + "|");
            let is_right = |cell: &Element| {
                cell.has_class("number") || cell.get("style").is_some_and(|it| it.contains("right"))
            };
            let rule = |cell| if is_right(cell) { "|--:" } else { "|---" };
            lines.extend((at == 0).then(|| row.elements().map(rule).collect::<String>() + "|"));
        }
        lines.join("\n")
    }

    fn inlines(&mut self, parent: &Element) -> String {
        parent
            .children
            .iter()
            .map(|node| self.inline(node))
            .collect()
    }

    fn inline(&mut self, node: &Node) -> String {
        match node {
            Node::Element(element) => self.claimed(element, Self::span),
            Node::Text(text) => {
                self.words.push_str(text);
                escaped(text)
            }
        }
    }

    fn span(&mut self, element: &Element) -> String {
        match (&*element.name, element.get("role")) {
            ("a", Some("doc-backlink")) => String::new(),
            ("a", Some("doc-noteref")) => format!("[^{}]", note_name(element.get("href"))),
            ("a", _) => match (
                self.inlines(element),
                element.get("href").and_then(self.embeds.link),
            ) {
                (words, Some(address)) => format!("[{words}](<{address}>)"),
                (words, None) => words,
            },
            ("em" | "i" | "cite", _) => round("*", &self.inlines(element)),
            ("strong" | "b", _) => round("**", &self.inlines(element)),
            ("del" | "s", _) => round("~~", &self.inlines(element)),
            (name @ ("sup" | "sub"), _) if !element.has_class("note-mark") => {
                match (self.inlines(element), self.embeds.for_pandoc) {
                    (words, true) => round(
                        if name == "sup" { "^" } else { "~" },
                        &words.replace(' ', "\u{A0}"),
                    ),
                    (words, false) => format!("<{name}>{words}</{name}>"),
                }
            }
            ("code" | "kbd", _) => {
                self.inlines(element);
                let code = element.text();
                format!(
                    "{0}{1}{code}{1}{0}",
                    "`".repeat(longest_run(&code) + 1),
                    if code.contains('`') { " " } else { "" }
                )
            }
            ("br", _) => " ".into(),
            ("input", _)
                if element.get("type") == Some("checkbox") && element.get("disabled").is_some() =>
            {
                if element.get("checked").is_some() {
                    "[x]"
                } else {
                    "[ ]"
                }
                .into()
            }
            ("img", _) => {
                let address =
                    (self.embeds.picture)(Picture::File(element.get("src").unwrap_or_default()));
                format!(
                    "![{}](<{address}>) ",
                    escaped(element.get("alt").unwrap_or_default())
                )
            }
            ("math", _) => {
                self.inlines(element);
                (self.embeds.formula)(&element.xml())
            }
            ("svg", _) => {
                self.left_out += 1;
                String::new()
            }
            (name, _) if element.is_block || name.starts_with('m') && name != "mark" => {
                self.words.push(' ');
                format!(" {} ", self.inlines(element))
            }
            _ => self.inlines(element),
        }
    }
}

fn is_notes(element: &Element) -> bool {
    element.get("role") == Some("doc-endnotes")
}

/// The end of a note's id, or of a link to it.
fn note_name(id: Option<&str>) -> &str {
    id.unwrap_or_default()
        .rsplit(':')
        .next()
        .unwrap_or_default()
}

/// What starts it is escaped if it could be taken for a list's mark.
fn paragraph(line: &str) -> String {
    let mut line = collapse(line);
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if ["- ", "+ ", ". ", ") "]
        .iter()
        .any(|mark| line[digits..].starts_with(mark))
    {
        line.insert(digits, '\\');
    }
    line
}

/// Emphasis must touch its words.
fn round(mark: &str, text: &str) -> String {
    match text.trim() {
        "" => text.into(),
        words => text.replacen(words, &format!("{mark}{words}{mark}"), 1),
    }
}

fn indented(mark: &str, indent: usize, text: &str) -> String {
    let lines = text.lines().enumerate().map(|(at, line)| match (at, line) {
        (0, _) => format!("{mark}{line}"),
        (_, "") => String::new(),
        _ => format!("{:indent$}{line}", ""),
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn longest_run(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

//! The open elements, closed as a browser closes them in all but exotic cases.

use super::{Tag, Visitor};

/// How far up an end tag looks for its element, which keeps broken HTML from costing its length squared.
const REACH: usize = 256;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Context {
    /// The element itself ends a line of text.
    pub block: bool,
    /// The element itself is a subscript or superscript, which is part of the word before it.
    pub attached: bool,
    pub code: bool,
    pub math: bool,
    pub svg: bool,
    pub heading: bool,
    /// In a script or a style.
    pub unseen: bool,
    /// Markup says not to show it.
    pub hidden: bool,
    /// No HTML element can stand here.
    pub text_only: bool,
    /// How many elements are open.
    pub depth: usize,
}

#[derive(Default)]
pub struct Elements {
    /// The open elements' names, one after another.
    names: String,
    /// Where each one's name starts.
    open: Vec<(usize, Context)>,
}

impl Elements {
    pub fn context(&self) -> Context {
        self.open
            .last()
            .map(|(_, context)| *context)
            .unwrap_or_default()
    }

    pub fn is_in(&self, name: &str) -> bool {
        self.open
            .last()
            .is_some_and(|&(start, _)| &self.names[start..] == name)
    }

    pub fn open(&mut self, tag: &Tag, self_closing: bool, visitor: &mut dyn Visitor) {
        let name = tag.name.as_str();
        let block = is_block(name) || (self.context().svg && name != "tspan");
        while block && self.is_ended_by(name) {
            self.close_to(self.open.len() - 1, visitor);
        }
        let outer = self.context();
        let styled_away = |style: &str| {
            ["display:none", "visibility:hidden"]
                .iter()
                .any(|rule| style.replace(' ', "").to_ascii_lowercase().contains(rule))
        };
        let context = Context {
            block,
            attached: matches!(name, "sub" | "sup" | "wbr"),
            code: outer.code || matches!(name, "code" | "kbd" | "samp"),
            math: outer.math || name == "math",
            svg: outer.svg || name == "svg",
            heading: outer.heading || matches!(name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6"),
            unseen: outer.unseen || matches!(name, "script" | "style"),
            hidden: outer.hidden
                || name == "template"
                || tag.get("hidden").is_some()
                || tag.get("style").is_some_and(styled_away),
            text_only: outer.text_only
                || matches!(
                    name,
                    "title"
                        | "textarea"
                        | "option"
                        | "svg"
                        | "script"
                        | "style"
                        | "iframe"
                        | "xmp"
                        | "plaintext"
                ),
            depth: self.open.len() + 1,
        };
        self.open.push((self.names.len(), context));
        self.names.push_str(name);
        visitor.start(tag, context);
        if is_void(name) || (self_closing && (context.svg || context.math)) {
            self.close_to(self.open.len() - 1, visitor);
        }
    }

    pub fn close(&mut self, name: &str, visitor: &mut dyn Visitor) {
        let mut end = self.names.len();
        let found =
            self.open.iter().rev().take(REACH).position(|&(start, _)| {
                &self.names[start..std::mem::replace(&mut end, start)] == name
            });
        if let Some(from_top) = found {
            self.close_to(self.open.len() - 1 - from_top, visitor);
        }
    }

    pub fn close_to(&mut self, depth: usize, visitor: &mut dyn Visitor) {
        while self.open.len() > depth
            && let Some((start, context)) = self.open.pop()
        {
            self.names.truncate(start);
            visitor.end(context);
        }
    }

    /// Whether a block of this name ends the open element, whose end tag may be left out.
    fn is_ended_by(&self, name: &str) -> bool {
        match self
            .open
            .last()
            .map_or("", |&(start, _)| &self.names[start..])
        {
            "p" => !matches!(
                name,
                "br" | "svg" | "button" | "select" | "textarea" | "script" | "style" | "noscript"
            ),
            "td" | "th" => matches!(name, "td" | "th" | "tr"),
            "dt" | "dd" => matches!(name, "dt" | "dd"),
            open @ ("li" | "tr" | "option") => open == name,
            _ => false,
        }
    }
}

fn is_void(name: &str) -> bool {
    matches!(
        name,
        "area"
            | "base"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "source"
            | "track"
            | "wbr"
    )
}

#[rustfmt::skip]
pub fn is_block(name: &str) -> bool {
    matches!(name,
        "address" | "article" | "aside" | "blockquote" | "body" | "br" | "button" | "caption" | "dd" | "details" | "dialog" | "div"
        | "dl" | "dt" | "fieldset" | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "head"
        | "header" | "hgroup" | "hr" | "html" | "legend" | "li" | "main" | "menu" | "nav" | "noscript" | "ol" | "option" | "p" | "pre"
        | "script" | "section" | "select" | "style" | "summary" | "svg" | "table" | "tbody" | "td" | "textarea" | "tfoot" | "th"
        | "thead" | "title" | "tr" | "ul")
}

//! What hayagriva gives, as HTML. Its own writer escapes nothing.

use hayagriva::citationberg::{FontStyle, FontVariant, FontWeight, TextDecoration, VerticalAlign};
use hayagriva::{Elem, ElemChild, ElemChildren, ElemMeta, Formatted};
use proofpress_markup::bibtex::addresses::{doi, link};
use proofpress_markup::scan;

use super::super::description::{Description, OTHERS};
use crate::stages::load::Work;

pub struct Writer<'a> {
    description: &'a Description,
    /// The element for italics.
    italic: &'static str,
    names: bool,
    out: String,
    /// Where the last name ended.
    after_name: usize,
}

impl<'a> Writer<'a> {
    pub fn of(work: &'a Work) -> Self {
        Self {
            description: &work.description,
            italic: "i",
            names: true,
            out: String::new(),
            after_name: 0,
        }
    }

    /// For a style in which only titles are italic.
    pub fn citing_titles(self) -> Self {
        Self {
            italic: "cite",
            ..self
        }
    }

    pub fn without_names(self) -> Self {
        Self {
            names: false,
            ..self
        }
    }

    pub fn html(mut self, parts: &[ElemChild]) -> String {
        self.write(parts);
        // A date with no month keeps the comma before it.
        scan::collapse(
            &self
                .out
                .replace(&format!("</{0}><{0}>", self.italic), "")
                .replace(",)", ")"),
        )
    }

    pub fn text(self, parts: &[ElemChild]) -> String {
        scan::text_of(&self.html(parts))
    }

    fn write(&mut self, parts: &[ElemChild]) {
        for part in parts {
            match part {
                ElemChild::Text(text) => self.punctuated(text),
                ElemChild::Link { text, url } => {
                    let address = if url.starts_with("https://doi.org/") {
                        &doi(url)
                    } else {
                        url
                    };
                    self.out += &link(address, Some(self.formatted(text)));
                }
                ElemChild::Elem(element) => self.element(element),
                // Only an entry or a locator that asks for these gives them.
                ElemChild::Markup(_) | ElemChild::Transparent { .. } => {}
            }
        }
    }

    fn element(
        &mut self,
        Elem {
            children,
            display,
            meta,
        }: &Elem,
    ) {
        match meta {
            // The list of sources has its own numbers.
            Some(ElemMeta::CitationNumber) => {}
            Some(ElemMeta::Names(_)) if !self.names => {}
            Some(ElemMeta::Name(..)) if is_others(children) => {
                self.out.truncate(self.after_name);
                self.out.push(' ');
                self.write(&children.0);
            }
            _ => {
                self.out.extend(display.map(|_| ' '));
                self.write(&children.0);
                if matches!(meta, Some(ElemMeta::Name(..))) {
                    self.after_name = self.out.len();
                }
            }
        }
    }

    /// Without the stop after a question, which hayagriva leaves in.
    fn punctuated(&mut self, text: &Formatted) {
        let mut mended = text.clone();
        mended.text = text.text.replace("?.", "?").replace("!.", "!");
        let before = self.out.trim_end_matches(&format!("</{}>", self.italic));
        if before.ends_with(['?', '!']) && mended.text.starts_with('.') {
            mended.text.remove(0);
        }
        self.out += &self.formatted(&mended);
    }

    fn formatted(&self, Formatted { text, formatting }: &Formatted) -> String {
        let small_caps = "span style=\"font-variant: small-caps\"";
        let tags = [
            (formatting.font_style == FontStyle::Italic, self.italic),
            (formatting.font_weight == FontWeight::Bold, "b"),
            (
                formatting.font_variant == FontVariant::SmallCaps,
                small_caps,
            ),
            (formatting.text_decoration == TextDecoration::Underline, "u"),
            (formatting.vertical_align == VerticalAlign::Sup, "sup"),
            (formatting.vertical_align == VerticalAlign::Sub, "sub"),
        ];
        let tags = tags.into_iter().filter(|(wanted, _)| *wanted);
        tags.fold(self.description.html(text), |html, (_, tag)| {
            format!("<{tag}>{html}</{}>", tag.split(' ').next().unwrap_or(tag))
        })
    }
}

/// Its full stop may have been taken for the end of a sentence.
fn is_others(name: &ElemChildren) -> bool {
    format!("{name:#}").trim_end_matches('.') == OTHERS.trim_end_matches('.')
}

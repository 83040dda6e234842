//! Gives a block, a picture or a Markdown table its number and caption.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::Reader;
use super::markdown::Markdown;
use super::mentions::leading_id;
use super::numbering::Counted;
use crate::common::marks;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::quoted_string;
use proofpress_core::source::Span;
use proofpress_markup::tree::{Node, Text};
use proofpress_markup::{html, scan};

/// Something that has been given its number.
pub struct Numbered {
    anchor: String,
    /// Such as `Figure 2`.
    label: String,
}

/// What stands in the braces after a picture or a caption.
struct Braces {
    id: Text,
    alt: Option<String>,
    width: Option<String>,
}

impl Numbered {
    pub fn caption(&self, caption: Option<String>) -> String {
        let label = marks::generated(&format!(
            "<span class=\"figure-number\">{}.</span>",
            self.label
        ));
        caption.map_or(label.clone(), |caption| format!("{label} {caption}"))
    }

    /// Makes `html` the place that references lead to.
    pub fn wrap(&self, html: &str) -> String {
        let anchor = &self.anchor;
        format!("<div class=\"numbered\" id=\"{anchor}\">\n{html}</div>\n")
    }
}

impl Reader<'_> {
    fn number(&mut self, id: &Text, counted: Counted) -> Result<Numbered, Diagnostic> {
        if leading_id(&id.text) != Some(&id.text) || Counted::of(&id.text) != Some(counted) {
            let start = counted.start();
            return Err(id
                .span
                .error(format!("`{}` cannot be the id of this", id.text))
                .hint(format!(
                    "write `{start}` and then letters, digits, `-` or `_`, as in `{start}results`"
                )));
        }
        let shown = self.numbering.next(counted).to_string();
        let label = counted.label(&shown, &self.policy.locale.tag);
        self.numbering.name(&id.text, counted, shown, &id.span)?;
        let anchor = self.numbering.anchor(&id.text);
        Ok(Numbered { anchor, label })
    }

    /// Takes the `id` out of the entries of a block of this kind.
    pub(super) fn number_block(
        &mut self,
        kind: &str,
        entries: &mut Vec<(Text, Node)>,
    ) -> Option<Numbered> {
        let at = entries.iter().position(|(key, _)| key.text == "id")?;
        let id = Text::typed(entries[at].1.span.clone());
        let counted = match kind {
            "table" => Counted::Table,
            "chart" => Counted::Figure,
            // Any other `id` is one of the widget's values.
            "widget" if Counted::of(&id.text) == Some(Counted::Figure) => Counted::Figure,
            _ => return None,
        };
        entries.remove(at);
        let numbered = self.number(&id, counted);
        self.problems.take(numbered)
    }
}

impl Markdown<'_, '_, '_> {
    /// Whether a paragraph is `![caption](picture){#fig-…}`, or `: caption {#tbl-…}` under a table.
    pub fn is_captioned(lifted: &str, out: &[Event]) -> bool {
        let under_table = || matches!(out.last(), Some(Event::End(TagEnd::Table)));
        lifted.trim_end().ends_with('}')
            && match lifted.rsplit_once("{#") {
                Some((before, id)) if before.starts_with("![") && id.starts_with("fig-") => {
                    before.trim_end().ends_with(')') && before.matches("![").count() == 1
                }
                Some((before, id)) if id.starts_with("tbl-") => {
                    (before.starts_with(": ") || before.starts_with("Table: ")) && under_table()
                }
                _ => false,
            }
    }

    /// Reads such a paragraph to its end, and gives what takes its place.
    pub fn captioned<'t>(
        &mut self,
        range: &Range<usize>,
        events: &mut impl Iterator<Item = (Event<'t>, Range<usize>)>,
        out: &mut Vec<Event<'t>>,
    ) -> Event<'t> {
        // The caption is read again by itself, which reports what is astray in it.
        self.keep_verbatim(range);
        let inner: Vec<_> = events
            .take_while(|(event, _)| *event != Event::End(TagEnd::Paragraph))
            .collect();
        let place = self.place(range);
        let at = place.text().rfind("{#").unwrap_or(0);
        let html = braces(&place.part(at..place.text().trim_end().len())).and_then(|braces| {
            match inner.first() {
                Some((Event::Start(Tag::Image { dest_url, .. }), image)) => {
                    self.picture(dest_url, &self.place(image), &braces)
                }
                _ => self.table(&place.part(0..at), &braces, out),
            }
        });
        Event::Html(self.reader.problems.take(html).unwrap_or_default().into())
    }

    fn picture(
        &mut self,
        address: &str,
        image: &Span,
        braces: &Braces,
    ) -> Result<String, Diagnostic> {
        let numbered = self.reader.number(&braces.id, Counted::Figure)?;
        if marks::find(address).is_some() {
            return Err(image.error("a Markdown image's address cannot hold a value"));
        }
        let end = image.text().rfind("](").unwrap_or(2);
        let caption = self.reader.inline(&Text::typed(image.part(2..end)));
        let at = marks::at(self.reader.document, image.range.start);
        let has_holes =
            marks::pieces(&caption).any(|(piece, _)| matches!(piece, marks::Piece::Hole(_)));
        // The caption's numerals are audited in the caption.
        let alt = match &braces.alt {
            Some(alt) => html::escape(alt),
            None if has_holes || end == 2 => marks::generated(&numbered.label),
            None => marks::generated(&html::escape(&scan::text_of(&marks::strip(&caption)))),
        };
        let width = braces.width.as_ref();
        let width = width.map_or(String::new(), |width| format!(" style=\"width:{width}\""));
        Ok(numbered.wrap(&format!(
            "<figure>\n{at}<img src=\"{}\" alt=\"{alt}\"{width}>\n<figcaption>{}</figcaption>\n</figure>\n",
            html::escape(&address.replace(' ', "%20")),
            numbered.caption(Some(caption)),
        )))
    }

    fn table(
        &mut self,
        line: &Span,
        braces: &Braces,
        out: &mut Vec<Event>,
    ) -> Result<String, Diagnostic> {
        let numbered = self.reader.number(&braces.id, Counted::Table)?;
        let start = line.text().find(": ").map_or(0, |at| at + 2);
        let caption = Text::typed(line.part(start..line.text().len()));
        let caption = numbered.caption(Some(self.reader.inline(&caption)));
        let table = out
            .iter()
            .rposition(|event| matches!(event, Event::Start(Tag::Table(_))));
        let opening = format!("<figure class=\"table\" id=\"{}\">\n", numbered.anchor);
        out.insert(table.unwrap_or(out.len()), Event::Html(opening.into()));
        Ok(format!("<figcaption>{caption}</figcaption>\n</figure>\n"))
    }
}

/// `{#id fig-alt="…" width=60%}`
fn braces(span: &Span) -> Result<Braces, Diagnostic> {
    let inner = &span.text()[..span.text().len() - 1];
    let offset = |rest: &str| inner.len() - rest.len();
    let end = inner.find(char::is_whitespace).unwrap_or(inner.len());
    let mut braces = Braces {
        id: Text::typed(span.part(2..end)),
        alt: None,
        width: None,
    };
    let mut rest = inner[end..].trim_start();
    while !rest.is_empty() {
        let (name, after) = rest.split_once('=').unwrap_or((rest, ""));
        let word = after.split(char::is_whitespace).next().unwrap_or_default();
        let (value, length) = quoted_string(after).unwrap_or((word.into(), word.len()));
        let place = span.part(offset(rest)..offset(after) + length);
        match name {
            "fig-alt" => braces.alt = Some(value),
            "width" => braces.width = Some(width(&value, &place)?),
            _ => {
                let error = place.error(format!("unknown attribute `{name}`"));
                return Err(error.suggest(name, ["fig-alt", "width"]));
            }
        }
        rest = after[length..].trim_start();
    }
    Ok(braces)
}

fn width(typed: &str, place: &Span) -> Result<String, Diagnostic> {
    let unit = typed.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let has_number = typed[..typed.len() - unit.len()].parse::<f64>().is_ok();
    match unit {
        "" if has_number => Ok(format!("{typed}px")),
        "%" | "px" | "em" | "rem" | "in" | "cm" | "mm" if has_number => Ok(typed.into()),
        _ => Err(place
            .error("this is not a width")
            .hint("write width=60% or width=300px")),
    }
}

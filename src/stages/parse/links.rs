//! Links and images, whose addresses and titles may hold values.

use super::Setting;
use super::markdown::Markdown;
use crate::common::marks;
use crate::stages::load::beside;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Span;
use proofpress_markup::html;
use pulldown_cmark::{CowStr, Event, LinkType, Tag};
use std::ops::Range;

impl Markdown<'_, '_, '_> {
    /// The event that opens an element. A link or a numbered list is given its place first.
    pub fn start<'t>(
        &mut self,
        tag: Tag<'t>,
        range: &Range<usize>,
        out: &mut Vec<Event<'t>>,
    ) -> Event<'t> {
        let in_alt = self.setting() == Setting::Bare;
        self.elements.push((range.start, tag.to_end()));
        if !matches!(
            tag,
            Tag::Link { .. } | Tag::Image { .. } | Tag::List(Some(_))
        ) {
            return Event::Start(tag);
        }
        if !in_alt {
            out.push(Event::InlineHtml(self.at(range).into()));
        }
        let offset = self.passage.lifted.offset(range.start);
        let in_address = match &tag {
            Tag::Link { dest_url, .. } if leads_to_row(dest_url, self.reader.folders) => {
                Setting::Slug
            }
            _ => Setting::Address,
        };
        let mut attribute = |text: CowStr<'t>, setting| match marks::find(&text) {
            Some(_) => self
                .reader
                .claims(&mut self.passage, &text, offset, setting, range.start)
                .into(),
            None => text,
        };
        match tag {
            // Written here, because the library would percent-encode the marks in the address.
            Tag::Link {
                link_type,
                dest_url,
                title,
                ..
            } if marks::find(&dest_url).is_some() && link_type != LinkType::Email && !in_alt => {
                let (address, title) = (
                    html::escape(&attribute(dest_url, in_address)),
                    html::escape(&attribute(title, Setting::Bare)),
                );
                let title = if title.is_empty() {
                    title
                } else {
                    format!(" title=\"{title}\"")
                };
                Event::InlineHtml(format!("<a href=\"{address}\"{title}>").into())
            }
            Tag::Link {
                link_type,
                dest_url,
                title,
                id,
            } => Event::Start(Tag::Link {
                link_type,
                dest_url,
                title: attribute(title, Setting::Bare),
                id,
            }),
            Tag::Image {
                link_type,
                dest_url,
                title,
                id,
            } => {
                let title = attribute(title, Setting::Bare);
                let computed = marks::find(&dest_url).is_some();
                if computed {
                    self.keep_verbatim(range);
                    let error = self
                        .place(range)
                        .error("a Markdown image's address cannot hold a value");
                    self.reader.problems.push(
                        error.hint("write it as HTML: <img src=\"{{ d.picture }}\" alt=\"…\">"),
                    );
                }
                Event::Start(Tag::Image {
                    link_type,
                    dest_url: if computed { "".into() } else { dest_url },
                    title,
                    id,
                })
            }
            other => Event::Start(other),
        }
    }
}

/// Whether an address with values in it names a page in a folder that has a page for each row.
fn leads_to_row(address: &str, (folder, of_rows): (&str, &[String])) -> bool {
    let path = address.split(['#', '?']).next().unwrap_or_default();
    let Some(typed) = marks::find(path).map(|at| &path[..at]) else {
        return false;
    };
    let is_page = [".md", ".html"].iter().any(|end| path.ends_with(end))
        || (path.ends_with('/') && !typed.is_empty());
    let name = beside(folder, &format!("{typed}_"));
    let within = name.trim_end_matches(|c| c != '/');
    is_page && html::scheme(typed).is_none() && of_rows.iter().any(|it| it == within)
}

/// The warning for a link or a picture that Markdown left as text, since its file's name has a space.
pub fn unread(text: &Span) -> Option<Diagnostic> {
    let name = text.part(spaced_file(text.text())?);
    let hint = format!("put it in angle brackets: <{}>", name.text());
    let error = name.error("a space ends an address, so this prints as it was typed");
    Some(error.hint(hint).warning())
}

/// The first name such as that in `[a pier](North pier.jpg)`.
pub fn spaced_file(text: &str) -> Option<Range<usize>> {
    memchr::memmem::find_iter(text.as_bytes(), "](").find_map(|at| {
        let start = at + "](".len();
        let end = start + text[start..].find([')', '(', '[', '\n'])?;
        let (stem, ending) = text[start..end].rsplit_once('.')?;
        let is_ending = (2..=4).contains(&ending.len())
            && ending.starts_with(char::is_alphabetic)
            && ending.chars().all(char::is_alphanumeric);
        (is_ending && stem.trim().contains(' ') && !stem.starts_with('<')).then_some(start..end)
    })
}

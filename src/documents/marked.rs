//! A copy of a document in which its claims are spans, and the way back from a place in that copy.

use std::ops::Range;
use std::sync::Arc;

use proofpress_core::source::{Source, Span};
use proofpress_core::value::quoted;

use super::visible::Visible;

/// A part of the visible text, with the attributes of its span.
pub struct Claimed {
    pub part: Range<usize>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone)]
pub struct Attribute {
    pub name: &'static str,
    pub text: String,
    /// Where the claims file has it.
    pub typed: Option<Span>,
}

pub struct Marked {
    pub source: Arc<Source>,
    /// In order.
    edits: Vec<Edit>,
}

struct Edit {
    /// In the document.
    old: Range<usize>,
    /// In the copy.
    new: Range<usize>,
    typed: Option<Span>,
}

impl Marked {
    pub fn of(document: &Source, visible: &Visible, claims: &[Claimed]) -> Self {
        // At one place spans close, inner ones first, and then open, outer ones first.
        let mut edits = Vec::new();
        for (index, claim) in claims.iter().enumerate() {
            let Range { start, end } = visible.typed(&claim.part);
            edits.push((
                (start, 1, usize::MAX - end, index),
                start..start,
                "[".into(),
                None,
            ));
            let mut close = |text: String, typed| {
                edits.push((
                    (end, 0, usize::MAX - start, usize::MAX - index),
                    end..end,
                    text,
                    typed,
                ))
            };
            for (at, Attribute { name, text, typed }) in claim.attributes.iter().enumerate() {
                close(
                    format!("{}{name}=\"", if at == 0 { "]{" } else { " " }),
                    None,
                );
                let text = quoted(&text.replace('\n', " "));
                close(text[1..text.len() - 1].into(), typed.clone());
                close("\"".into(), None);
            }
            close("}".into(), None);
        }
        // In a document these are text, whatever they would mean on a page.
        let special = visible.prose().filter(|(c, _)| "{@".contains(*c));
        let replaced = special.map(|(c, typed)| (typed, format!("&#{};", u32::from(c))));
        for (old, new) in replaced.chain(visible.unread.iter().map(|old| (old, String::new()))) {
            edits.push(((old.start, 2, 0, 0), old.clone(), new, None));
        }
        edits.sort_by_key(|(order, ..)| *order);

        let (mut text, mut done) = (String::new(), 0);
        let apply = |(_, old, new, typed): (_, Range<usize>, String, _)| {
            text.push_str(&document.text[done..old.start.max(done)]);
            done = done.max(old.end);
            text.push_str(&new);
            Edit {
                old,
                new: text.len() - new.len()..text.len(),
                typed,
            }
        };
        let edits = edits.into_iter().map(apply).collect();
        text.push_str(&document.text[done..]);
        Self {
            source: Source::new(&document.path, text),
            edits,
        }
    }

    /// The range of the document that a range of the copy stands for.
    pub fn in_document(&self, range: &Range<usize>) -> Range<usize> {
        let after = |edit: &Edit, at: usize| edit.old.end + at - edit.new.end;
        let start = match self.edits[..self
            .edits
            .partition_point(|edit| edit.new.start <= range.start)]
            .last()
        {
            Some(edit) if range.start < edit.new.end => edit.old.start,
            Some(edit) => after(edit, range.start),
            None => range.start,
        };
        let end = match self.edits[..self
            .edits
            .partition_point(|edit| edit.new.start < range.end)]
            .last()
        {
            Some(edit) => after(edit, range.end.max(edit.new.end)),
            None => range.end,
        };
        start..end.max(start)
    }

    /// The place in the claims file, if the range starts in what was copied from there.
    pub fn in_claims(&self, range: &Range<usize>) -> Option<Span> {
        let edit = self.edits.get(
            self.edits
                .partition_point(|edit| edit.new.end <= range.start),
        )?;
        let (typed, start) = (
            edit.typed.as_ref()?,
            range.start.checked_sub(edit.new.start)?,
        );
        let is_as_typed = typed.text() == &self.source.text[edit.new.clone()];
        Some(if is_as_typed {
            typed.part(start..(start + range.len()).min(edit.new.len()))
        } else {
            typed.clone()
        })
    }
}

//! A file that belongs to no site. Its claims lie beside it, and become spans in a copy that the usual stages read.

mod align;
mod entries;
pub mod export;
mod marked;
mod new_entries;
mod pandoc;
mod passages;
mod text;
mod versions;
mod visible;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proofpress_core::diagnostic::{Cause, Diagnostic, Problems, Severity};
use proofpress_core::limits;
use proofpress_core::source::{Source, Span, shown};

pub use new_entries::{add_links, first_claims};
pub use text::Text;

use crate::common::edit::Edit;
use crate::common::stored::read_text;
use crate::stages::load::{Site, load_document};
use entries::Entry;
use marked::Marked;
use passages::Passages;
use proofpress_markup::tree::{Fields, Node, from_toml};

/// A document's text, with its claims.
pub struct Document {
    pub text: Text,
    pub claims: Arc<Source>,
    /// What a report must say of how much was read.
    pub notes: Vec<String>,
    /// The parts of the visible text that entries claim.
    claimed: Vec<Range<usize>>,
    marked: Marked,
}

pub fn claims_path(file: &Path) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(".claims.toml");
    name.into()
}

pub fn read_claims(file: &Path) -> Result<Arc<Source>, Diagnostic> {
    let start = format!(
        "`proofpress link {} --data FILE --write` starts one",
        shown(file)
    );
    let path = claims_path(file);
    read_text(&path, limits::TEXT_BYTES).map_err(|error| {
        if path.exists() {
            error
        } else {
            error.hint(start)
        }
    })
}

fn folder_of(file: &Path) -> &Path {
    file.parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."))
}

impl Document {
    /// The document, and the site of one page that stands for it. An entry that claims nothing is only a problem.
    pub fn open(
        file: &Path,
        mut text: Text,
        claims: Arc<Source>,
        problems: &mut Problems,
    ) -> Option<(Self, Site)> {
        let root = problems.take(from_toml(&claims.span(0..claims.text.len())))?;
        let (mut fields, mut faults) = (
            Fields::of(&root).knowing(&[export::FINGERPRINT]),
            Problems::default(),
        );
        let site = faults.take(load_document(folder_of(file), &mut fields));
        let entries = fields.get("claim", Node::list).unwrap_or_default();
        let entries: Vec<Entry> = entries
            .iter()
            .filter_map(|node| faults.take(Entry::read(node)))
            .collect();
        let sections = fields.get("sections", Node::texts).unwrap_or_default();
        faults.take(text.keep_sections(&sections));
        if site.is_some() {
            faults.extend(fields.finish());
        }
        let mut site = problems.take(faults.or(site))??;

        let (visible, page) = (&text.visible, &mut site.pages[0]);
        let passages = Passages::of(&visible.text, &page.policy.locale);
        let mut spans = entries::claim(&entries, visible, &passages, &shown(file), problems);
        let claimed: Vec<_> = spans.iter().map(|span| span.part.clone()).collect();
        let mut versions = versions::find(&visible.text);
        versions.retain(|version| !claimed.iter().any(|part| part.contains(&version.start)));
        versions.retain(|version| !visible.is_code(visible.typed(version).start));
        let names = |names: Vec<&str>| names.join("”, “");
        let notes = [
            (!sections.is_empty()).then(|| {
                format!(
                    "Only these sections were read: “{}”.",
                    names(sections.iter().map(|it| &*it.text).collect())
                )
            }),
            (!versions.is_empty()).then(|| {
                format!(
                    "Taken for versions or addresses: “{}”.",
                    names(
                        versions
                            .iter()
                            .map(|it| &visible.text[it.clone()])
                            .collect()
                    )
                )
            }),
            text.has_tracked_changes
                .then(|| "Tracked changes were counted as accepted.".into()),
        ];
        spans.extend(
            versions
                .into_iter()
                .map(|part| entries::literal(part, "a version or an address")),
        );
        let marked = Marked::of(&text.markdown, visible, &spans);
        page.body = marked.source.span(0..marked.source.text.len());
        let notes = notes.into_iter().flatten().collect();
        Some((
            Self {
                text,
                claims,
                notes,
                claimed,
                marked,
            },
            site,
        ))
    }

    /// The part of the visible text that a place in the stages' copy stands for.
    fn part(&self, span: &Span) -> Range<usize> {
        self.text
            .visible
            .part(&self.marked.in_document(&span.range))
    }

    fn is_in_copy(&self, span: &Span) -> bool {
        span.source.path == self.marked.source.path
    }

    /// The stages' problems, at their places in the author's files. What is untidy in a site is not the document's affair.
    pub fn problems(&self, found: Problems) -> impl Iterator<Item = Diagnostic> {
        let matters = |it: &Diagnostic| {
            it.severity == Severity::Error
                || it.span.as_ref().is_some_and(|span| self.is_in_copy(span))
        };
        found
            .into_iter()
            .filter(matters)
            .map(|problem| self.placed(problem))
    }

    fn placed(&self, mut problem: Diagnostic) -> Diagnostic {
        if let Some(related) = problem
            .related
            .take_if(|related| self.is_in_copy(&related.0))
        {
            let (span, label) = *related;
            let place = self
                .marked
                .in_claims(&span.range)
                .or_else(|| self.text.span(&self.part(&span)));
            problem.related = place.map(|place| Box::new((place, label)));
        }
        let Some(span) = problem.span.take_if(|span| self.is_in_copy(span)) else {
            return problem;
        };
        let part = self.part(&span);
        // The stages' hints are for a page of a site.
        match problem.cause {
            Cause::Unaccounted => problem.hints = vec![new_entries::hint(self, &part)],
            Cause::Missed if self.text.has_lines() => {
                problem.hints = vec![format!(
                    "if the formula is right, retype this or run `proofpress refresh {}`",
                    self.text.markdown.path
                )]
            }
            Cause::Missed => problem.hints = vec!["if the formula is right, retype this".into()],
            _ => {}
        }
        match self.marked.in_claims(&span.range) {
            Some(formula) => {
                let passage = self.text.span(&(part.start.saturating_sub(1)..part.start));
                passage.iter().fold(problem.at(&formula), |it, passage| {
                    it.related(passage, "the claim ends here")
                })
            }
            None => self.text.place(problem, &part),
        }
    }

    /// The place in the file, if it is text, or else in the Markdown that pandoc's tree gave.
    pub fn span(&self, in_copy: &Span) -> Span {
        let markdown = || {
            self.text
                .markdown
                .span(self.marked.in_document(&in_copy.range))
        };
        self.text.span(&self.part(in_copy)).unwrap_or_else(markdown)
    }

    /// An edit of the stages' copy as an edit of the file.
    pub fn edit(&self, edit: &Edit) -> Result<Edit, Diagnostic> {
        // Only what differs is rewritten, since the markup round a figure is the file's own.
        let (old, new) = (edit.span.text(), &*edit.text);
        let is_same = |(a, b): &(char, char)| a == b && !a.is_alphanumeric();
        let bytes = |(c, _): (char, char)| c.len_utf8();
        let before: usize = old
            .chars()
            .zip(new.chars())
            .take_while(is_same)
            .map(bytes)
            .sum();
        let after: usize = old[before..]
            .chars()
            .rev()
            .zip(new[before..].chars().rev())
            .take_while(is_same)
            .map(bytes)
            .sum();
        let (span, text) = (
            edit.span.part(before..old.len() - after),
            &new[before..new.len() - after],
        );
        let part = self.part(&span);
        let found = self
            .text
            .span(&part)
            .filter(|found| found.text() == span.text());
        found
            .map(|span| Edit {
                span,
                text: text.into(),
            })
            .ok_or_else(|| {
                let error = Diagnostic::error(format!(
                    "`{old}` should now be `{new}`, and cannot be rewritten here"
                ));
                self.text.place(
                    error.hint("retype it; `refresh` rewrites only plain figures in text files"),
                    &part,
                )
            })
    }
}

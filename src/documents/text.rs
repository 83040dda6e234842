//! A document's words, whatever its format, and their places in its file.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::source::{Source, Span, shown};

use super::align::Alignment;
use super::pandoc;
use super::passages::spaced;
use super::visible::Visible;
use crate::common::stored::read_text;
use proofpress_markup::tree;

const MARKDOWN: [&str; 6] = ["", "md", "markdown", "qmd", "rmd", "txt"];
/// How much is quoted on each side of a place that has no line.
const QUOTED_BYTES: usize = 30;

pub struct Text {
    /// The file itself, or what pandoc found in it.
    pub markdown: Arc<Source>,
    pub visible: Visible,
    pub has_tracked_changes: bool,
    file: File,
}

enum File {
    Markdown,
    /// With the places of the visible text in it, once they are wanted.
    Text(Arc<Source>, OnceCell<Alignment>),
    Binary,
}

pub fn is_markdown(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    MARKDOWN
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

impl Text {
    pub fn read(file: &Path) -> Result<Self, Diagnostic> {
        let text = read_text(file, limits::TEXT_BYTES);
        if is_markdown(file) || !file.is_file() {
            return Ok(Self::of(text?, File::Markdown));
        }
        let markdown = Source::decode(shown(file), pandoc::read(file, "accept")?.into())?;
        let is_word = file
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("docx"));
        Ok(Self {
            has_tracked_changes: is_word && pandoc::read(file, "reject")? != markdown.text,
            ..Self::of(
                markdown,
                text.map_or(File::Binary, |text| File::Text(text, OnceCell::new())),
            )
        })
    }

    fn of(markdown: Arc<Source>, file: File) -> Self {
        let visible = Visible::of(&markdown.text, &[]);
        Self {
            markdown,
            visible,
            has_tracked_changes: false,
            file,
        }
    }

    pub fn has_lines(&self) -> bool {
        !matches!(self.file, File::Binary)
    }

    /// Leaves out all but what stands under these headings, if any are given.
    pub(super) fn keep_sections(&mut self, names: &[tree::Text]) -> Result<(), Diagnostic> {
        let Visible {
            text,
            headings,
            blocks,
            ..
        } = &self.visible;
        let mut sections = Vec::new();
        for name in names {
            let (wanted, before) = (spaced(&name.text), sections.len());
            for (at, heading) in headings
                .iter()
                .enumerate()
                .filter(|(_, it)| text[it.words.clone()] == wanted)
            {
                let next = headings[at + 1..]
                    .iter()
                    .find(|next| next.level <= heading.level);
                sections.push(heading.typed_at..next.map_or(usize::MAX, |next| next.typed_at));
            }
            if sections.len() == before {
                let error = name
                    .span
                    .error(format!("{} has no heading “{wanted}”", self.markdown.path));
                return Err(
                    error.suggest(&wanted, headings.iter().map(|it| &text[it.words.clone()]))
                );
            }
        }
        if !names.is_empty() {
            let is_outside = |block: &&Range<usize>| {
                !sections
                    .iter()
                    .any(|section| section.contains(&block.start))
            };
            let left_out: Vec<_> = blocks.iter().filter(is_outside).cloned().collect();
            self.visible = Visible::of(&self.markdown.text, &left_out);
        }
        Ok(())
    }

    /// Where a part of the visible text stands in the file, if that is text.
    pub(super) fn span(&self, part: &Range<usize>) -> Option<Span> {
        match &self.file {
            File::Markdown if !part.is_empty() => {
                Some(self.markdown.span(self.visible.typed(part)))
            }
            File::Text(source, places) => {
                let places = places.get_or_init(|| Alignment::of(&self.visible.text, &source.text));
                places.find(part).map(|range| source.span(range))
            }
            _ => None,
        }
    }

    /// Gives a problem its line, or else its heading and the words round it.
    pub(super) fn place(&self, mut problem: Diagnostic, part: &Range<usize>) -> Diagnostic {
        problem.span = self.span(part);
        if problem.span.is_none() {
            let Visible { text, headings, .. } = &self.visible;
            let heading = headings
                .iter()
                .rfind(|heading| heading.words.start <= part.start);
            let under = heading.map_or(String::new(), |it| {
                format!(", under “{}”", &text[it.words.clone()])
            });
            let before = text[..part.start].rsplit('\n').next().unwrap_or_default();
            let after = text[part.end..].split('\n').next().unwrap_or_default();
            let before = match before.len().checked_sub(QUOTED_BYTES) {
                Some(cut) => {
                    before[before.ceil_char_boundary(cut)..]
                        .split_once(' ')
                        .unwrap_or_default()
                        .1
                }
                None => before,
            };
            let after = match after.len() > QUOTED_BYTES {
                true => {
                    after[..after.floor_char_boundary(QUOTED_BYTES)]
                        .rsplit_once(' ')
                        .unwrap_or_default()
                        .0
                }
                false => after,
            };
            problem.message += &format!(
                "\n{}{under}: “{before}{}{after}”",
                self.markdown.path,
                &text[part.clone()]
            );
        }
        problem
    }
}

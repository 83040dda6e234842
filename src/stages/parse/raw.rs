//! Raw HTML in Markdown: values work in it, except in code, scripts, styles and comments.

use std::ops::Range;

use super::Setting;
use super::markdown::Markdown;

/// Each opening, and what closes it.
const VERBATIM: [(&str, &str); 6] = [
    ("<!--", "-->"),
    ("<code", "</code"),
    ("<pre", "</pre"),
    ("<script", "</script"),
    ("<style", "</style"),
    ("<textarea", "</textarea"),
];

/// What will end the stretch that is printed as typed, if one is open.
#[derive(Default)]
pub struct Verbatim(Option<&'static str>);

/// Whether a block of HTML starts as code, a script or a comment.
pub fn is_verbatim(block: &str) -> bool {
    let block = block.trim_start().to_ascii_lowercase();
    VERBATIM.iter().any(|(open, _)| block.starts_with(open))
}

impl Verbatim {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// A browser ends inline code with its paragraph, so a forgotten `</code>` hides no later value.
    pub fn end_paragraph(&mut self) {
        self.0.take_if(|close| *close == "</code");
    }

    /// Moves on to the next change of state in `lower`, and gives the length up to it.
    fn advance(&mut self, lower: &str) -> usize {
        if let Some(close) = self.0 {
            let found = lower.find(close);
            self.0.take_if(|_| found.is_some());
            // A mark within the end tag would hide it from the audit.
            let end = found.and_then(|at| Some(at + lower[at..].find('>')? + 1));
            return end.unwrap_or(lower.len());
        }
        let opens = |at: usize, open: &str| {
            lower[at..].strip_prefix(open).is_some_and(|rest| {
                open == "<!--" || !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-')
            })
        };
        let found = lower.match_indices('<').find_map(|(at, _)| {
            VERBATIM
                .iter()
                .find(|(open, _)| opens(at, open))
                .map(|(_, close)| (at, *close))
        });
        self.0 = found.map(|(_, close)| close);
        found.map_or(lower.len(), |(at, _)| at)
    }
}

impl Markdown<'_, '_, '_> {
    pub fn raw(&mut self, html: &str, range: &Range<usize>, element: usize) -> String {
        let lower = html.to_ascii_lowercase();
        let (mut out, mut done) = (String::new(), 0);
        while done < html.len() {
            let as_typed = self.verbatim.is_open();
            let end = done + self.verbatim.advance(&lower[done..]);
            if as_typed {
                // Indentation that Markdown removed makes the range an estimate, so it errs on the long side.
                self.keep_verbatim(
                    &(range.start + done..range.end - (html.len() - end).min(range.len())),
                );
                out.push_str(&self.passage.lifted.restore(&html[done..end]));
            } else {
                let offset = self.passage.lifted.offset(range.start + done);
                out.push_str(&self.reader.claims(
                    &mut self.passage,
                    &html[done..end],
                    offset,
                    Setting::Bare,
                    element,
                ));
            }
            done = end;
        }
        out
    }
}

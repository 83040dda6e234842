//! Passages between `::: {if=…}` and `:::`.
//!
//! They are chosen before Markdown is read, so that notes, figures and headings are numbered as if the others had never been written.

use std::ops::Range;

use super::attributes::claim;
use super::lift::within;
use super::markdown;
use crate::stages::load::Policy;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::{Formula, quoted_string};
use proofpress_core::limits;
use proofpress_core::source::Span;

const FORMS: &str = "write ::: {if=\"a > b\"}, then perhaps ::: {else if=\"a < b\"} and ::: {else}, and end with :::";

/// The conditions of one text, in order.
#[derive(Default)]
pub struct Conditions(Vec<Choice>);

/// An `if`, and each `else` that follows it.
#[derive(Default)]
struct Choice {
    passages: Vec<Passage>,
    /// Of its last fence.
    end: usize,
}

struct Passage {
    fence: Range<usize>,
    /// Where the next fence starts.
    end: usize,
    /// An `else` has none.
    test: Option<Formula>,
    /// That its test holds, and none of those before it.
    claim: Formula,
    inner: Conditions,
}

/// A part of the text that a page leaves out: fences, and the passages that were not chosen.
#[derive(Clone)]
pub struct Cut {
    pub range: Range<usize>,
    /// Why the passage after it is kept, if one starts there.
    pub condition: Option<Formula>,
}

enum Fence {
    If(Formula),
    Else(Option<Formula>),
    /// Another generator's, such as `::: {.note}`, which is printed as typed.
    Foreign,
    End,
}

impl Conditions {
    pub fn read(body: &Span, policy: &Policy, problems: &mut Problems) -> Self {
        if memchr::memmem::find(body.text().as_bytes(), b":::").is_none() {
            return Self::default();
        }
        let read = fences(body, policy).and_then(|fences| Self::nest(fences, body));
        problems.take(read).unwrap_or_default()
    }

    /// Whether a condition decides if the text at this offset is printed.
    pub fn covers(&self, offset: usize) -> bool {
        (self.0.iter()).any(|it| (it.passages[0].fence.start..it.end).contains(&offset))
    }

    /// What to leave out. A test that has no answer, which has been reported, drops its whole choice.
    pub fn choose(&self, holds: &mut dyn FnMut(&Formula) -> Option<bool>) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for Choice { passages, end } in &self.0 {
            let mut start = passages[0].fence.start;
            let decided = (passages.iter())
                .map(|it| (it, it.test.as_ref().map_or(Some(true), &mut *holds)))
                .find(|(_, answer)| *answer != Some(false));
            if let Some((chosen, Some(true))) = decided {
                cuts.push(Cut {
                    range: start..chosen.fence.end,
                    condition: Some(chosen.claim.clone()),
                });
                cuts.extend(chosen.inner.choose(holds));
                start = chosen.end;
            }
            cuts.push(Cut {
                range: start..*end,
                condition: None,
            });
        }
        cuts
    }

    fn nest(fences: Vec<(Range<usize>, Fence)>, body: &Span) -> Result<Self, Diagnostic> {
        if !fences
            .iter()
            .any(|(_, it)| matches!(it, Fence::If(_) | Fence::Else(_)))
        {
            return Ok(Self::default());
        }
        // What is open: a choice, or nothing for a foreign fence.
        let (mut all, mut open) = (Self::default(), Vec::<Option<Choice>>::new());
        for (range, fence) in fences {
            let place = body.part(range.clone());
            if open.len() > limits::NESTING {
                let message = format!("this is nested more than {} deep", limits::NESTING);
                return Err(place.error(message).hint("join the conditions with `and`"));
            }
            let (choice, test) = match fence {
                Fence::Foreign => {
                    open.push(None);
                    continue;
                }
                Fence::End => {
                    let ends_nothing = || place.error("this ends no passage").hint(FORMS);
                    if let Some(mut choice) = open.pop().ok_or_else(ends_nothing)? {
                        choice.end_passage(&range);
                        all.innermost(&mut open).push(choice);
                    }
                    continue;
                }
                Fence::If(test) => (Choice::default(), Some(test)),
                Fence::Else(test) => {
                    let within = open.pop_if(|it| it.as_ref().is_some_and(Choice::takes_else));
                    let within = within.flatten().map(|mut choice| {
                        choice.end_passage(&range);
                        choice
                    });
                    // As in Pandoc, the `if` may have been closed just before.
                    let adjoins = |choice: &mut Choice| {
                        choice.takes_else()
                            && body.text()[choice.end..range.start].trim().is_empty()
                    };
                    let choice = within.or_else(|| all.innermost(&mut open).pop_if(adjoins));
                    let stray = || place.error("this `else` has no `if`").hint(FORMS);
                    (choice.ok_or_else(stray)?, test)
                }
            };
            open.push(Some(choice.with(range, test, place)?));
        }
        match open.into_iter().flatten().next_back() {
            Some(choice) => Err(body
                .part(choice.passages[0].fence.clone())
                .error("this passage is never closed")
                .hint("end it with a line that holds only :::")),
            None => Ok(all),
        }
    }

    fn innermost<'a>(&'a mut self, open: &'a mut [Option<Choice>]) -> &'a mut Vec<Choice> {
        let choice = open.iter_mut().flatten().next_back();
        let passage = choice.and_then(|choice| choice.passages.last_mut());
        passage.map_or(&mut self.0, |passage| &mut passage.inner.0)
    }
}

impl Choice {
    fn takes_else(&self) -> bool {
        self.passages.last().is_some_and(|last| last.test.is_some())
    }

    fn end_passage(&mut self, fence: &Range<usize>) {
        self.end = fence.end;
        if let Some(last) = self.passages.last_mut() {
            last.end = fence.start;
        }
    }

    /// With one more passage, which starts after `fence`.
    fn with(
        mut self,
        fence: Range<usize>,
        test: Option<Formula>,
        place: Span,
    ) -> Result<Self, Diagnostic> {
        let claim = match &test {
            Some(only) if self.passages.is_empty() => only.clone(),
            _ => {
                let earlier = self.passages.iter().flat_map(|it| &it.test);
                let denied = earlier.map(|it| format!("not ({})", it.text));
                let all: Vec<_> = denied
                    .chain(test.iter().map(|it| format!("({})", it.text)))
                    .collect();
                Formula::parse(&all.join(" and "), place)?
            }
        };
        self.passages.push(Passage {
            end: fence.end,
            fence,
            test,
            claim,
            inner: Conditions::default(),
        });
        Ok(self)
    }
}

/// Each line outside code and comments that starts with three colons, from those to its end.
fn fences(body: &Span, policy: &Policy) -> Result<Vec<(Range<usize>, Fence)>, Diagnostic> {
    let (text, mut end) = (body.text(), 0);
    let (verbatim, mut found) = (markdown::verbatim_ranges(text, policy), Vec::new());
    for whole in text.split_inclusive('\n') {
        let line = whole.trim_start_matches([' ', '\t', '>']);
        end += whole.len();
        let start = end - line.len();
        if line.starts_with(":::") && !within(&verbatim, start) {
            let range = start..start + line.trim_end().len();
            found.push((range.clone(), Fence::read(&body.part(range))?));
        }
    }
    Ok(found)
}

impl Fence {
    fn read(line: &Span) -> Result<Self, Diagnostic> {
        let inner = line.text().trim_matches([':', ' ', '\t']);
        let braced = inner.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        let words = braced.unwrap_or(inner).trim();
        let name = words.trim_start_matches(['{', '.']);
        let (name, after) = name.split_at(
            name.find(|c: char| !c.is_alphabetic())
                .unwrap_or(name.len()),
        );
        let unreadable = || line.error("this condition cannot be read").hint(FORMS);
        let test = |after: &str| {
            let typed = after.trim_start().strip_prefix('=').map(str::trim_start);
            let quoted =
                typed.and_then(|typed| quoted_string(typed).filter(|it| it.1 == typed.len()));
            let (typed, (text, length)) = typed.zip(quoted).ok_or_else(unreadable)?;
            let start = line.text().rfind(typed).unwrap_or(0);
            claim(&text, line.part(start + 1..start + length - 1))
        };
        match (&*name.to_lowercase(), after.trim_start().strip_prefix("if")) {
            _ if inner.is_empty() => Ok(Self::End),
            ("if", _) => test(after).map(Self::If),
            ("else", Some(after)) => test(after).map(Some).map(Self::Else),
            ("else", None) if after.is_empty() => Ok(Self::Else(None)),
            // A passage under a condition that was not understood would be printed whatever the data.
            ("else" | "elif" | "elseif" | "unless" | "when" | "endif", _) => Err(unreadable()),
            _ if after.starts_with("=\"") && after.contains(['<', '>']) || after.contains("==") => {
                Err(unreadable())
            }
            _ if words.contains(" if=") => Err(unreadable()),
            _ => Ok(Self::Foreign),
        }
    }
}

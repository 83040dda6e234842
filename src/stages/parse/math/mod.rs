//! TeX into MathML, at build time.
//!
//! A page's macros are expanded first, and what the converter lacks is then rewritten in terms of what it has.

mod boxes;
mod commands;
mod environments;
mod equations;
mod find;
mod measures;
mod operators;
mod text;
mod valid;
mod writer;

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, TagEnd};

use super::Setting;
use super::attributes::MARKING;
use super::lift::LiftKind;
use super::markdown::Markdown;
use super::reader::unquoted;
use super::vanished::{self, Fate, unless_imported};
use crate::common::marks;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::source::Span;
use proofpress_core::value::is_name_char;
use proofpress_markup::tex::{Fault, Macros, Tokens};
use writer::{Writer, beyond_limits};

static PRELUDE: LazyLock<Macros> = LazyLock::new(|| {
    let mut macros = Macros::default();
    let rest = macros.expand(Tokens::read(include_str!("prelude.tex"), true));
    assert!(
        rest.is_ok_and(|rest| rest.is_blank()),
        "the prelude holds only definitions"
    );
    macros
});

impl Markdown<'_, '_, '_> {
    /// The text for Markdown to read, if its formulas must be hidden from it.
    pub fn mask_formulas(&mut self, text: &str, options: Options) -> Option<String> {
        let masked = find::mask(text, options);
        for at in masked.unclosed {
            let error = self.place(&(at..at + 2)).error("this `$$` is never closed");
            let error = error.hint("end the formula with $$, or write \\$\\$ for dollar signs");
            // With no TeX after them they are dollar signs, as in a restaurant's rating.
            let paragraph = text[at..].split("\n\n").next().unwrap_or_default();
            if paragraph.contains(['\\', '^', '_', '=']) || paragraph.starts_with("$$\n") {
                self.reader
                    .problems
                    .push(unless_imported(error, self.reader.policy));
            }
        }
        masked.text
    }

    /// `typed` is the lifted text at `range`, delimiters included.
    pub fn formula(&mut self, typed: &str, display: bool, range: &Range<usize>) -> Event<'static> {
        let place = self.place(range);
        let typed = unquoted(typed, &place);
        let (tex, start, id) = find::unwrap(&typed);
        let tex = self.with_values(tex, &place);
        self.keep_verbatim(range);
        let prices = vanished::prices(self.passage.typed(), &place).filter(|_| !display);
        if let Some(error) = prices.or_else(|| lost_percent(&tex, &place)) {
            self.reader.problems.push(error);
            self.passage.settle(&place);
            return Event::Text("".into());
        }
        if self.setting() == Setting::Bare {
            return Event::Text((self.at(range) + &tex).into());
        }
        let converted = self.convert(&tex, display, id, &place).map_err(|fault| {
            let exact = marks::find(&tex[..fault.at.end]).is_none() && !fault.at.is_empty();
            let at = if exact {
                place.part(start + fault.at.start..start + fault.at.end)
            } else {
                place.clone()
            };
            explain(fault, &at, &tex, display)
        });
        if converted.is_err() {
            self.passage.settle(&place);
        }
        let mathml = self.reader.problems.take(converted).unwrap_or_default();
        Event::InlineHtml((self.at(range) + &mathml).into())
    }

    /// The TeX as it was typed, but with a hole for each value.
    fn with_values(&mut self, lifted_tex: &str, place: &Span) -> String {
        let (lifted, mut tex) = (&self.passage.lifted, String::new());
        lifted.expand(lifted_tex, &mut tex, |index, tex| {
            let typed = lifted.typed(index);
            let defined = |text: &str| {
                let mut words = text.split(|c| !is_name_char(c));
                text.starts_with(' ')
                    && !text.contains('\\')
                    && (words.any(|word| self.reader.defines(word))
                        || text.split([' ', '*', '/', '+', ',']).any(starts_with_name))
            };
            if lifted.lifts[index].kind == LiftKind::Value
                && (starts_with_name(&typed[2..]) || defined(&typed[2..].replace("\\|", "|")))
            {
                let first = self.reader.holes.len();
                let hole = self
                    .reader
                    .value(lifted, self.passage.span, index, Setting::Bare);
                self.passage.fates[index] = Fate::of(first..self.reader.holes.len());
                tex.push_str(if hole.is_empty() { "{}" } else { &hole });
            } else {
                if let LiftKind::Open(block) = &lifted.lifts[index].kind
                    && let Some((name, _)) =
                        lifted.original[block.start + 1..block.end].split_once('=')
                    && MARKING.contains(&name.trim())
                {
                    let error = (self.passage.span.part(block.clone()))
                        .error("a span within a formula would be set as TeX, and never tested");
                    self.reader.problems.push(
                        error.hint(
                            "put the whole formula in the span, or write \\$ for a dollar sign",
                        ),
                    );
                }
                tex.push_str(typed);
            }
        });
        if let Some((at, _)) = tex
            .match_indices("{{")
            .find(|&(at, _)| starts_with_name(&tex[at + 2..]))
        {
            let at = place
                .text()
                .find(&tex[at..tex.ceil_char_boundary(at + 6)])
                .unwrap_or(0);
            let error = place.part(at..at + 2).error("this `{{` is never closed");
            self.reader
                .problems
                .push(error.hint("end the value with `}}`"));
        }
        // Where every bar in a cell is escaped, that was for the table's sake.
        let in_cell = self
            .elements
            .iter()
            .any(|(_, open)| *open == TagEnd::TableCell);
        if in_cell && tex.matches('|').count() == tex.matches("\\|").count() {
            tex = tex.replace("\\|", "|");
        }
        tex
    }

    fn convert(
        &mut self,
        tex: &str,
        display: bool,
        id: Option<&str>,
        place: &Span,
    ) -> Result<String, Fault> {
        let macros = self
            .reader
            .macros
            .get_or_insert_with(|| Macros::inheriting(&PRELUDE));
        let mut tokens = macros.expand(Tokens::read_with(tex, true, mark))?;
        if tex.len().max(tokens.spelling().len()) > limits::FORMULA_BYTES {
            return Err(beyond_limits(0..0));
        }
        if tokens.is_blank() {
            return Ok(String::new());
        }
        let mut writer = Writer::new(self.reader, place, display);
        // A reference on its own is part of the sentence, and takes its type.
        tokens.skip_spaces();
        if !display
            && tokens.iter().filter(|token| token.is('{')).count() == 1
            && tokens.spelling().ends_with('}')
            && let Some(command) = tokens
                .peek()
                .filter(|first| matches!(first.name(), "eqref" | "ref"))
                .cloned()
        {
            tokens.pop();
            return writer.link_to(&command, &mut tokens);
        }
        writer.outer.labels.extend(id.map(String::from));
        writer.formula(tokens)?;
        writer.finish()
    }
}

/// The error for a `%` that was meant to be printed, and starts a comment.
fn lost_percent(tex: &str, place: &Span) -> Option<Diagnostic> {
    let follows_number = |before: &str| {
        let last = before.chars().next_back();
        last.is_some_and(|last| last.is_ascii_digit() || marks::find(&String::from(last)).is_some())
    };
    let is_lost = |(before, after): (&str, &str)| {
        follows_number(before) || (follows_number(before.trim_end()) && after.trim().is_empty())
    };
    tex.lines()
        .filter_map(|line| line.split_once('%'))
        .find(|&parts| is_lost(parts))?;
    let error = place.error(
        "a `%` in a formula starts a comment, so it and the rest of its line are not printed",
    );
    Some(error.hint("for a percent sign, write \\%"))
}

fn explain(fault: Fault, at: &Span, tex: &str, display: bool) -> Diagnostic {
    let error = at.error(format!("this formula cannot be read: {}", fault.message));
    let hint = if fault.message.starts_with("Unknown command") {
        Some("check its spelling, or define it earlier on the page with \\newcommand")
    } else if !display && !tex.contains('\\') && fault.hint.is_none() {
        Some("for a dollar sign, write \\$")
    } else {
        fault.hint
    };
    hint.into_iter().fold(error, Diagnostic::hint)
}

/// `{{` is common in TeX, so it starts a value only before a name such as `d.n`, `d["n"]` or `len(d.n)`.
fn starts_with_name(text: &str) -> bool {
    let mut rest = text.trim_start_matches([' ', '(', '-']);
    loop {
        let after = rest.trim_start_matches(is_name_char);
        if !rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return false;
        }
        match after.strip_prefix('(') {
            Some(inner) => rest = inner.trim_start(),
            None => {
                return after.starts_with("[\"")
                    || after
                        .strip_prefix('.')
                        .is_some_and(|key| key.starts_with(is_name_char));
            }
        }
    }
}

/// The length of the mark that `text` starts with, and its number if it is a hole.
fn mark(text: &str) -> Option<(usize, Option<usize>)> {
    marks::find(&text[..text.ceil_char_boundary(1)])?;
    Some(match marks::pieces(text).next()? {
        (marks::Piece::Hole(index), range) => (range.end, Some(index)),
        (_, range) => (range.end, None),
    })
}

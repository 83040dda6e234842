//! A stretch of text while it is read: its lifts, and what has become of them.

use std::ops::Range;

use super::conditions::Cut;
use super::directives::{self, Directive};
use super::lift::{self, LiftKind, Lifted, Stray, within};
use super::vanished::{Fate, Typed};
use crate::stages::load::Policy;
use proofpress_core::diagnostic::Problems;
use proofpress_core::limits;
use proofpress_core::source::Span;

pub(super) struct Passage<'a> {
    pub lifted: Lifted<'a>,
    pub span: &'a Span,
    pub strays: Vec<(usize, Stray)>,
    directives: Vec<Directive<'a>>,
    /// Ranges of the original that are printed as typed, in order.
    pub verbatim: Vec<Range<usize>>,
    /// The spans that are open: each one's lift, its hole, and the element that it began in.
    pub open: Vec<(usize, usize, usize)>,
    pub cuts: &'a [Cut],
    /// What has become of each lift.
    pub fates: Vec<Fate>,
}

impl<'a> Passage<'a> {
    pub fn typed(&self) -> Typed<'_> {
        Typed(&self.lifted, self.span)
    }

    /// Accounts for the lifts at a place, as a problem there does. Gives what had become of them.
    pub fn settle(&mut self, place: &Span) -> Vec<Fate> {
        let [first, last] = [place.range.start, place.range.end].map(|at| {
            let lifts = &self.lifted.lifts;
            lifts.partition_point(|lift| self.span.range.start + lift.range.start < at)
        });
        let fates = self.fates[first..last].iter_mut();
        fates
            .map(|fate| std::mem::replace(fate, Fate::Settled))
            .collect()
    }

    /// A lift over several lines cannot be put back with its indentation, so for those `code` is asked first.
    pub fn new(
        text: &'a str,
        span: &'a Span,
        cuts: &'a [Cut],
        mut directives: Vec<Directive<'a>>,
        code: impl Fn(&str) -> Vec<Range<usize>>,
    ) -> Self {
        let (mut lifts, mut strays) = lift::find(text);
        let foreign: Vec<_> = directives.iter().map(|found| found.range.clone()).collect();
        lifts.retain(|lift| lift.kind != LiftKind::Value || !within(&foreign, lift.range.start));
        strays.retain(|(at, _)| !within(&foreign, *at));
        let whole = |lift: &lift::Lift| {
            if let LiftKind::Open(block) = &lift.kind {
                block.clone()
            } else {
                lift.range.clone()
            }
        };
        if lifts.iter().any(|lift| text[whole(lift)].contains('\n')) {
            let code = code(text);
            lifts.retain(|lift| {
                !(text[whole(lift)].contains('\n') && within(&code, whole(lift).start))
            });
        }
        if !cuts.is_empty() {
            let ranges: Vec<_> = cuts.iter().map(|cut| cut.range.clone()).collect();
            lifts.retain(|lift| !within(&ranges, lift.range.start));
            strays.retain(|(at, _)| !within(&ranges, *at));
            directives.retain(|found| !within(&ranges, found.range.start));
            lifts.extend(
                ranges
                    .into_iter()
                    .enumerate()
                    .map(|(at, range)| lift::Lift {
                        range,
                        kind: LiftKind::Cut(at),
                    }),
            );
            lifts.sort_by_key(|lift| lift.range.start);
        }
        Self {
            cuts,
            fates: vec![Fate::Unseen; lifts.len()],
            lifted: Lifted::new(text, lifts),
            span,
            strays,
            directives,
            verbatim: Vec::new(),
            open: Vec::new(),
        }
    }

    /// Reports what was left open or astray outside code.
    pub fn close(self, policy: &Policy, problems: &mut Problems) {
        directives::report(
            &self.directives,
            (self.lifted.original, self.span),
            |at| within(&self.verbatim, at),
            policy,
            problems,
        );
        for (at, stray) in self
            .strays
            .iter()
            .filter(|(at, _)| !within(&self.verbatim, *at))
        {
            let (message, hint): (_, String) = match stray {
                Stray::UnclosedValue => (
                    "this `{{` is never closed",
                    "end the value with `}}`, or write \\{{ to print the braces".into(),
                ),
                Stray::UnclosedAttributes => (
                    "this attribute block is never closed",
                    "end it with `}`, and see that its quotes are paired".into(),
                ),
                Stray::Adrift => (
                    "this attribute block is adrift of its span",
                    format!(
                        "write [text]{{…}} with nothing between `]` and `{{`, within one paragraph and {} bytes",
                        limits::SPAN_BYTES
                    ),
                ),
            };
            problems.push(
                self.span
                    .part(*at..at + 1 + usize::from(*stray == Stray::UnclosedValue))
                    .error(message)
                    .hint(hint),
            );
        }
        for (index, ..) in self.open {
            let place = self.span.part(self.lifted.lifts[index].range.clone());
            problems.push(
                place
                    .error("this span ends inside code or a formula")
                    .hint("move its `]{…}` outside"),
            );
        }
    }
}

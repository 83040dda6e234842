//! What is wrong, where, and how to mend it.

#[cfg(feature = "generator")]
mod draw;
#[cfg(target_arch = "wasm32")]
mod silent;

use std::collections::HashSet;
use std::path::Path;

use crate::light::IN_BROWSER;
use crate::source::{Span, shown};

/// A misspelling on every page of a large site must not cost pages times names.
const COMPARED: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// What a problem is about, where code must know. Its message is only for people.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    Other,
    /// A number that no claim accounts for. The span is the numeral.
    Unaccounted,
    /// A span's `value` does not give the figure that was typed in it.
    Missed,
    UnknownKey,
    BrokenLink,
}

#[cfg(target_arch = "wasm32")]
pub use silent::Diagnostic;

#[cfg(not(target_arch = "wasm32"))]
#[derive(Debug, Clone)]
pub struct Diagnostic {
    pub severity: Severity,
    pub cause: Cause,
    pub message: String,
    pub span: Option<Span>,
    pub hints: Vec<String>,
    /// A second place, with its label.
    pub related: Option<Box<(Span, String)>>,
}

/// Everything found so far. Stages add to it and go on, so that one run lists every problem.
#[derive(Debug, Clone, Default)]
pub struct Problems(Vec<Diagnostic>);

impl Diagnostic {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            cause: Cause::Other,
            message: message.into(),
            span: None,
            hints: Vec::new(),
            related: None,
        }
    }

    /// A failure to `verb` the file at `path`.
    pub fn io(verb: &str, path: &Path, error: &std::io::Error) -> Self {
        Self::error(message!("cannot {verb} {}: {error}", shown(path)))
    }

    #[inline(always)]
    pub fn at(mut self, span: &Span) -> Self {
        if !IN_BROWSER {
            self.span = Some(span.clone());
        }
        self
    }

    /// Gives a place to a problem that has none of its own.
    pub fn or_at(self, span: &Span) -> Self {
        if self.span.is_some() {
            self
        } else {
            self.at(span)
        }
    }

    #[inline(always)]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        if !IN_BROWSER {
            self.hints.push(hint.into());
        }
        self
    }

    #[inline(always)]
    pub fn related(mut self, span: &Span, label: impl Into<String>) -> Self {
        if !IN_BROWSER {
            self.related = Some(Box::new((span.clone(), label.into())));
        }
        self
    }

    pub fn because(mut self, cause: Cause) -> Self {
        self.cause = cause;
        self
    }

    pub fn warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    /// Adds "did you mean", or failing that a list of the names that exist.
    pub fn suggest<S: AsRef<str>>(self, typed: &str, known: impl IntoIterator<Item = S>) -> Self {
        const LISTED: usize = 12;
        if IN_BROWSER {
            return self;
        }
        let known: Vec<S> = known.into_iter().take(COMPARED).collect();
        match nearest(typed, &known) {
            Some(name) => self.hint(message!("did you mean `{name}`?")),
            _ if known.is_empty() => self,
            _ => {
                let names: Vec<String> = known
                    .iter()
                    .take(LISTED)
                    .map(|name| format!("`{}`", name.as_ref()))
                    .collect();
                let more = if known.len() > LISTED {
                    " and more"
                } else {
                    ""
                };
                self.hint(message!("there is {}{more}", names.join(", ")))
            }
        }
    }
}

/// The name that `typed` may be a misspelling of.
pub(crate) fn nearest<'k, S: AsRef<str>>(typed: &str, known: &'k [S]) -> Option<&'k str> {
    if IN_BROWSER {
        return None;
    }
    let (lower, allowed) = (typed.to_lowercase(), typed.len().div_ceil(3));
    let distance = |name: &str| strsim::osa_distance(&lower, &name.to_lowercase());
    let names = known.iter().take(COMPARED).map(S::as_ref);
    let near = names.filter(|name| name.len().abs_diff(typed.len()) <= allowed && name.len() < 200);
    let (distance, name) = near.map(|name| (distance(name), name)).min()?;
    (distance <= allowed).then_some(name)
}

impl Problems {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Keeps the error, if there is one, and hands back the value otherwise.
    pub fn take<T>(&mut self, result: Result<T, impl Into<Problems>>) -> Option<T> {
        result.map_err(|problems| self.extend(problems.into())).ok()
    }

    /// Maps `items` on all cores, and keeps the problems that each meets, in order.
    #[cfg(feature = "generator")]
    pub fn gather<I: rayon::iter::ParallelIterator, T: Send>(
        &mut self,
        items: I,
        work: impl Fn(I::Item, &mut Problems) -> T + Sync,
    ) -> Vec<T> {
        use rayon::iter::ParallelIterator;
        let (results, found): (Vec<T>, Vec<Problems>) = items
            .map(|item| {
                let mut found = Problems::default();
                (work(item, &mut found), found)
            })
            .unzip();
        self.extend(found.into_iter().flatten());
        results
    }

    pub fn has_errors(&self) -> bool {
        self.errors() > 0
    }

    pub fn errors(&self) -> usize {
        self.0
            .iter()
            .filter(|diagnostic| diagnostic.severity == Severity::Error)
            .count()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.0.iter()
    }

    /// `value` if nothing was found, and otherwise all that was.
    pub fn or<T>(self, value: T) -> Result<T, Problems> {
        if self.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }

    /// Puts problems in reading order, and drops the repeats that a shared layout or title causes.
    pub fn sort(&mut self) {
        fn place(diagnostic: &Diagnostic) -> Option<(&str, usize)> {
            diagnostic
                .span
                .as_ref()
                .map(|span| (span.source.path.as_str(), span.range.start))
        }
        self.0.sort_by(|a, b| place(a).cmp(&place(b)));
        let mut seen = HashSet::new();
        let fresh: Vec<bool> = self
            .0
            .iter()
            .map(|problem| seen.insert((place(problem), &problem.message)))
            .collect();
        let mut fresh = fresh.into_iter();
        self.0.retain(|_| fresh.next().unwrap_or(true));
    }
}

impl From<Diagnostic> for Problems {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl Extend<Diagnostic> for Problems {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.0.extend(diagnostics);
    }
}

impl FromIterator<Diagnostic> for Problems {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl IntoIterator for Problems {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

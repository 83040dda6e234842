//! Says once what is wrong in hundreds of places.

use std::collections::{HashMap, HashSet};

use super::console::count;
use proofpress_core::diagnostic::{Cause, Diagnostic, Problems, Severity};

/// A cause is said once if it has more problems than this in more than `FILES` files, or more than `ANYWHERE`.
const SPREAD: usize = 20;
const FILES: usize = 10;
const ANYWHERE: usize = 500;
/// How many of the names that a cause is about are listed.
const NAMES: usize = 8;

/// The problems to show. The first of each widespread cause stands for the rest.
pub fn fold(problems: &Problems) -> Vec<Diagnostic> {
    let mut causes: HashMap<_, Vec<&Diagnostic>> = HashMap::new();
    for problem in problems.iter() {
        causes.entry(cause(problem)).or_default().push(problem);
    }
    let spread = |(cause, all): (_, Vec<&Diagnostic>)| {
        let places = all.iter().filter_map(|problem| problem.span.as_ref());
        let files = places
            .map(|span| &span.source.path)
            .collect::<HashSet<_>>()
            .len();
        let is_wide = all.len() > ANYWHERE || (all.len() > SPREAD && files > FILES);
        is_wide.then(|| (cause, Some(summary(&all, files))))
    };
    let mut folded: HashMap<_, _> = causes.into_iter().filter_map(spread).collect();
    let show = |problem| {
        folded
            .get_mut(&cause(problem))
            .map_or_else(|| Some(Diagnostic::clone(problem)), Option::take)
    };
    problems.iter().filter_map(show).collect()
}

/// Problems of no known cause are alike if their messages are, up to the first name.
fn cause(problem: &Diagnostic) -> (bool, Cause, &str) {
    let message = problem.message.as_str();
    let start = message.split('`').next().filter(|start| !start.is_empty());
    let words = match problem.cause {
        Cause::Other => start.unwrap_or(message),
        _ => "",
    };
    (problem.severity == Severity::Error, problem.cause, words)
}

/// The setting that deals with every problem of a cause.
fn setting(cause: Cause) -> Option<&'static str> {
    Some(match cause {
        Cause::UnknownKey => {
            "`imported = true` in site.toml puts another generator's keys into `page.extra`"
        }
        Cause::Unaccounted => {
            "`audit.numbers = \"off\"` in site.toml passes them all; then turn it on a page at a time, with `audit: { numbers: error }` in its front matter"
        }
        Cause::BrokenLink => {
            "`audit.links` in site.toml makes these warnings with \"warn\", or passes them with \"off\""
        }
        _ => return None,
    })
}

fn summary(all: &[&Diagnostic], files: usize) -> Diagnostic {
    let mut names: HashMap<&str, usize> = HashMap::new();
    for name in all
        .iter()
        .filter_map(|problem| problem.message.split('`').nth(1))
    {
        *names.entry(name).or_default() += 1;
    }
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort_by_key(|&(name, times)| (std::cmp::Reverse(times), name));
    let listed = names
        .iter()
        .take(NAMES)
        .map(|(name, times)| format!("`{name}` ({times})"));
    let commonest = match listed.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => none,
        names => format!(", most often {names}"),
    };
    let (others, files) = (count(all.len() - 1, "other"), count(files, "file"));
    let first = all[0].clone().hint(format!(
        "there are {others} like it, in {files}{commonest}; --json lists them all"
    ));
    setting(first.cause)
        .into_iter()
        .fold(first, Diagnostic::hint)
}

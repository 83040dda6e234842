//! The words that the generator writes itself, which a site may translate one by one.

use std::collections::BTreeMap;
use std::sync::Arc;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::{Source, Span};

use crate::common::embedded::Templates;

/// Its name among the layouts.
pub const FILE: &str = "parts/wording.txt";

/// Plain text by key. `{name}` in a text is a slot.
#[derive(Debug, Clone)]
pub struct Wording {
    texts: BTreeMap<String, String>,
    translated: bool,
}

/// The built-in wording.
impl Default for Wording {
    fn default() -> Self {
        let file = Templates::get(FILE).map(|file| file.data);
        let source = &Source::new(FILE, String::from_utf8_lossy(&file.unwrap_or_default()));
        let entry = |line: Span| {
            let (key, text) = split(&line).ok()?;
            Some((key.to_owned(), text.to_owned()))
        };
        Self {
            texts: lines(source).filter_map(entry).collect(),
            translated: false,
        }
    }
}

impl Wording {
    /// Lays a site's own file over this one.
    pub(super) fn translate(&mut self, source: &Arc<Source>, problems: &mut Problems) {
        let built_in = self.clone();
        self.translated = true;
        for line in lines(source) {
            let entry = split(&line).and_then(|(key, text)| {
                built_in.allows(key, text, &line)?;
                Ok((key.to_owned(), text.to_owned()))
            });
            self.texts.extend(problems.take(entry));
        }
    }

    /// The text under `key` with its slots filled. Nothing is escaped.
    pub fn say(&self, key: &str, slots: &[(&str, &str)]) -> String {
        debug_assert!(self.texts.contains_key(key), "{FILE} has no `{key}`");
        let mut rest = self.texts.get(key).map_or(key, String::as_str);
        let mut out = String::with_capacity(rest.len() + 32);
        while let Some((before, name, after)) = next_slot(rest) {
            let filled = slots.iter().find(|(slot, _)| *slot == name);
            out.extend([before, filled.map_or("", |(_, text)| text)]);
            rest = after;
        }
        out + rest
    }

    pub fn has(&self, key: &str) -> bool {
        self.texts.contains_key(key)
    }

    pub fn is_translated(&self) -> bool {
        self.translated
    }

    /// The entries whose keys start with `prefix`, without it.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.texts
            .iter()
            .filter_map(move |(key, text)| Some((key.strip_prefix(prefix)?, text.as_str())))
    }

    fn allows(&self, key: &str, text: &str, line: &Span) -> Result<(), Diagnostic> {
        let Some(original) = self.texts.get(key) else {
            // A later release may drop a key, and the site must go on building.
            let error = line.error(format!("proofpress has no wording called `{key}`"));
            return Err(error.suggest(key, self.texts.keys()).warning());
        };
        if let Some(name) = slots(text).find(|name| slots(original).all(|known| known != *name)) {
            let error = line.error(format!("`{key}` has no slot `{{{name}}}`"));
            return Err(error.hint(format!("the built-in text is: {original}")));
        }
        if text.contains(|c: char| c.is_ascii_digit() && !original.contains(c)) {
            let error = line.error("this wording holds a number, which no audit would see");
            return Err(error.hint(format!("the built-in text is: {original}")));
        }
        Ok(())
    }
}

fn lines(source: &Arc<Source>) -> impl Iterator<Item = Span> {
    let mut start = 0;
    source.text.split_inclusive('\n').filter_map(move |line| {
        start += line.len();
        let at = start - line.len();
        let is_entry = !line.trim().is_empty() && !line.trim_start().starts_with('#');
        is_entry.then(|| source.span(at..at + line.trim_end().len()))
    })
}

fn split(line: &Span) -> Result<(&str, &str), Diagnostic> {
    let (key, text) = line.text().split_once('=').ok_or_else(|| {
        line.error("expected `key = text`")
            .hint("keep each text on one line, and start a comment with `#`")
    })?;
    Ok((key.trim(), text.trim()))
}

/// The text before the first slot, the slot's name, and the text after it.
fn next_slot(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('{')?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}

fn slots(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (_, name, after) = next_slot(text)?;
        text = after;
        Some(name)
    })
}

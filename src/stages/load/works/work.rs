//! One work that may be cited.

use std::sync::OnceLock;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_markup::bibtex::{Entry, Markup};
use proofpress_markup::tree::Text;

use super::description::{Description, OTHERS};
use super::fields::Reader;
use crate::common::passage::Searchable;
use crate::stages::load::{Wording, beside};

#[derive(Debug, Clone, Default)]
pub struct Work {
    pub(super) description: Description,
    /// As a sentence names them: "Reed and Lund".
    pub authors: String,
    /// Empty only for a bare address.
    pub year: String,
    /// In lower case.
    pub language: Option<String>,
    pub copy: Option<Copy>,
    /// Why it cannot be cited.
    pub fault: Option<Diagnostic>,
}

/// The author's own copy of a work, in which quotations are looked for.
#[derive(Debug, Clone)]
pub struct Copy {
    /// Its path under `content/`.
    pub name: Text,
    /// Read when the first quotation needs it.
    pub text: OnceLock<Result<Searchable, Diagnostic>>,
}

impl Work {
    pub(super) fn of(key: &str, entry: &Entry, markup: &mut Markup, wording: &Wording) -> Self {
        let mut reader = Reader {
            entry,
            markup,
            description: Description::default(),
            fault: entry.fault.clone(),
        };
        reader.describe(wording);
        let short = reader.plain(&["shortauthor"]);
        let Reader {
            mut description,
            fault,
            ..
        } = reader;
        if description.makers().is_empty() {
            description.texts.entry("title").or_insert(key.into());
        }
        let year = match (description.dates.get("issued"), description.text("status")) {
            (Some(date), _) => date.year().to_string(),
            (None, status) if status.is_empty() => wording.say("source.undated", &[]),
            (None, status) => status,
        };
        let language = entry.field(&["langid", "language"]);
        Self {
            authors: short.unwrap_or_else(|| authors(&description, wording)),
            year,
            language: language.map(|language| language.text.trim().to_lowercase()),
            copy: entry.field(&["copy"]).map(Copy::new),
            fault,
            description,
        }
    }

    /// A web page that is cited by its address alone.
    pub(super) fn at(address: &str) -> Self {
        let host = address.split('/').nth(2).unwrap_or(address);
        Self {
            description: Description::of_address(address),
            authors: host.trim_start_matches("www.").into(),
            ..Self::default()
        }
    }

    /// Where on the web it is. Empty if that is not known, like the note.
    pub fn address(&self) -> String {
        self.description.address().unwrap_or_default()
    }

    pub fn note(&self) -> String {
        self.description.text("note")
    }
}

fn authors(description: &Description, wording: &Wording) -> String {
    match description.makers() {
        [] if description.texts.contains_key("title-short") => description.text("title-short"),
        [] => description.text("title"),
        [one] => one.family.clone(),
        [first, last] if last.family != OTHERS => wording.say(
            "source.and",
            &[("names", &first.family), ("last", &last.family)],
        ),
        [first, ..] => wording.say("source.others", &[("names", &first.family)]),
    }
}

impl Copy {
    fn new(field: &Text) -> Self {
        let path = field.text.trim().replace("\\_", "_").replace('\\', "/");
        let text = beside(super::FILE, &path.replace(['{', '}'], ""));
        let span = field.span.clone();
        Self {
            name: Text { text, span },
            text: OnceLock::new(),
        }
    }
}

//! Entries with their `@string`s written out, and with what they inherit through `crossref`.

use std::collections::BTreeMap;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::syntax::{self, Field, Item, Part};
use crate::tree::Text;
use proofpress_core::date::{MONTHS, month_named};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::{Source, Span};

/// Bytes in a value that is joined from strings, each of which may double the last.
const JOINED_BYTES: usize = 100_000;
/// Fields that belong to one entry alone.
const NOT_INHERITED: [&str; 10] = [
    "crossref",
    "xdata",
    "ids",
    "copy",
    "doi",
    "url",
    "eprint",
    "note",
    "shorttitle",
    "pages",
];

#[derive(Clone)]
pub struct Entry {
    pub entry_type: String,
    pub head: Span,
    /// Each with the fault that keeps it from being printed, if it has one.
    fields: BTreeMap<String, (Text, Option<Diagnostic>)>,
    /// Why it cannot be cited.
    pub fault: Option<Diagnostic>,
}

#[derive(Default)]
pub struct Bibliography {
    pub entries: BTreeMap<String, Entry>,
    pub preamble: String,
    strings: BTreeMap<String, String>,
}

impl Bibliography {
    /// An entry that cannot be read is only a warning here, since nothing may cite it.
    pub fn read(source: &Arc<Source>, problems: &mut Problems) -> Self {
        let (mut all, items) = (Self::default(), &syntax::items(source));
        // Biber lets a string be used before it is defined.
        for field in items
            .iter()
            .filter(|item| item.entry_type == "string")
            .flat_map(|item| &item.fields)
        {
            if let (text, None) = all.join(field) {
                all.strings.insert(field.name.clone(), text);
            }
        }
        for item in items {
            all.add(item, problems);
        }
        all.inherit(problems);
        all
    }

    /// A field's text, and the first name in it that means nothing.
    fn join<'t>(&self, field: &Field<'t>) -> (String, Option<&'t str>) {
        let (mut text, mut unknown) = (String::new(), None);
        for part in &field.parts {
            text += match *part {
                Part::Text(text) => text,
                Part::Name(name) => {
                    let lower = name.to_lowercase();
                    let month = || month_named(&lower).map(|month| MONTHS[month as usize - 1]);
                    let meaning = self.strings.get(&lower).map(String::as_str).or_else(month);
                    meaning
                        .filter(|meaning| text.len() + meaning.len() < JOINED_BYTES)
                        .unwrap_or_else(|| unknown.get_or_insert(name))
                }
            };
        }
        (text, unknown)
    }

    fn add(&mut self, item: &Item, problems: &mut Problems) {
        let mut fields = BTreeMap::new();
        for field in &item.fields {
            let (text, unknown) = self.join(field);
            let span = item.head.source.span(field.range.clone());
            let fault = unknown.map(|name| {
                span.error(format!("no `@string` gives `{name}` a meaning here"))
                    .hint(format!(
                        "define it with @string, or write {{{name}}} to print it as it is"
                    ))
            });
            match &*item.entry_type {
                "string" if fault.is_some() => {}
                "string" => drop(self.strings.insert(field.name.clone(), text)),
                "preamble" => self.preamble += &text,
                _ if text.trim().is_empty() => {}
                _ => drop(
                    fields
                        .entry(field.name.clone())
                        .or_insert((Text { text, span }, fault)),
                ),
            }
        }
        problems.extend(item.fault.clone().map(Diagnostic::warning));
        if item.key.is_empty() {
            return;
        }
        let entry = Entry {
            entry_type: item.entry_type.clone(),
            head: item.head.clone(),
            fields,
            fault: item.fault.clone(),
        };
        let first = self
            .entries
            .entry(item.key.nfc().collect())
            .or_insert_with(|| entry.clone());
        if !first
            .fields
            .iter()
            .map(words)
            .eq(entry.fields.iter().map(words))
        {
            let error = item
                .head
                .error(format!("two different entries have the key `{}`", item.key));
            first.spoil(
                error
                    .related(&first.head, "the first is here")
                    .hint("rename or remove one"),
                problems,
            );
        }
    }

    fn inherit(&mut self, problems: &mut Problems) {
        let folded: BTreeMap<String, String> = self
            .entries
            .keys()
            .map(|key| (key.to_lowercase(), key.clone()))
            .collect();
        let heirs = self
            .entries
            .iter()
            .filter(|(_, entry)| entry.parent().is_some());
        let heirs: Vec<(String, Entry)> = heirs
            .map(|(key, entry)| (key.clone(), self.with_ancestors(entry, &folded, problems)))
            .collect();
        self.entries.extend(heirs);
    }

    fn with_ancestors(
        &self,
        entry: &Entry,
        folded: &BTreeMap<String, String>,
        problems: &mut Problems,
    ) -> Entry {
        let (mut heir, mut last) = (entry.clone(), entry);
        // No real chain is longer than a paper, its volume and their series.
        for _ in 0..16 {
            let Some(link) = last.parent() else {
                return heir;
            };
            let key = link.text.trim();
            let Some(parent) = self
                .entries
                .get(key)
                .or_else(|| self.entries.get(folded.get(&key.to_lowercase())?))
            else {
                // DBLP writes a `crossref` beside all that it would give.
                let needed = [
                    &["year", "date"][..],
                    &["booktitle", "journal", "publisher"],
                ];
                if needed.iter().any(|names| heir.field(names).is_none()) {
                    let error = link
                        .span
                        .error(format!("there is no entry `{key}` to inherit from"));
                    heir.fault
                        .get_or_insert(error.hint("add that entry, or remove this field"));
                }
                return heir;
            };
            heir.fault = heir.fault.or_else(|| parent.fault.clone());
            heir.inherit(parent);
            last = parent;
        }
        let place = entry.parent().map_or(&entry.head, |link| &link.span);
        heir.spoil(
            place
                .error("this `crossref` leads round in a circle")
                .hint("remove it, or name the work that holds this one"),
            problems,
        );
        heir
    }
}

fn words<'a>(
    (name, (value, _)): (&'a String, &'a (Text, Option<Diagnostic>)),
) -> (&'a String, Vec<&'a str>) {
    (name, value.text.split_whitespace().collect())
}

impl Entry {
    /// The first of these fields that it has.
    pub fn field(&self, names: &[&str]) -> Option<&Text> {
        self.field_with_fault(names).map(|(text, _)| text)
    }

    pub fn field_with_fault(&self, names: &[&str]) -> Option<&(Text, Option<Diagnostic>)> {
        names.iter().find_map(|name| self.fields.get(*name))
    }

    fn parent(&self) -> Option<&Text> {
        self.field(&["crossref", "xdata"])
    }

    /// A fault only warns until the entry is cited.
    fn spoil(&mut self, fault: Diagnostic, problems: &mut Problems) {
        problems.push(fault.clone().warning());
        self.fault.get_or_insert(fault);
    }

    fn inherit(&mut self, parent: &Self) {
        let container = match &*self.entry_type {
            "article" => Some("journal"),
            kind => (kind.starts_with("in") || kind == "conference").then_some("booktitle"),
        };
        let titled = self.fields.contains_key("title");
        for (name, value) in parent
            .fields
            .iter()
            .filter(|(name, _)| !NOT_INHERITED.contains(&name.as_str()))
        {
            let name = match (&**name, container) {
                ("title", Some(container)) if titled && !parent.fields.contains_key(container) => {
                    container
                }
                ("subtitle" | "titleaddon", _) if titled => continue,
                ("year" | "date", _) if self.field(&["year", "date"]).is_some() => continue,
                (name, _) => name,
            };
            self.fields
                .entry(name.into())
                .or_insert_with(|| value.clone());
        }
    }
}

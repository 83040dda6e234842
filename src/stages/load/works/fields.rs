//! Reads an entry's fields into a description. No field that is not named here is ever printed.

use proofpress_core::date::Date;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_markup::bibtex::addresses::{address, doi, is_web, link};
use proofpress_markup::bibtex::names::{self, Name};
use proofpress_markup::bibtex::{Entry, Markup};
use proofpress_markup::html;

use super::description::{Description, OTHERS};
use crate::stages::load::Wording;

const DOI: &str = "https://doi.org/";

/// Each variable, and the fields that may give it.
const TEXTS: [(&str, &[&str]); 8] = [
    ("title", &["title"]),
    ("title-short", &["shorttitle"]),
    (
        "container-title",
        &["journal", "journaltitle", "booktitle", "maintitle"],
    ),
    ("collection-title", &["series"]),
    (
        "publisher",
        &["publisher", "institution", "school", "organization"],
    ),
    ("medium", &["howpublished"]),
    ("note", &["note", "addendum"]),
    ("edition", &["edition"]),
];
const NUMBERS: [(&str, &[&str]); 5] = [
    ("volume", &["volume"]),
    ("number", &["number", "issue"]),
    ("page", &["pages", "eid", "articleno"]),
    ("chapter-number", &["chapter"]),
    ("version", &["version"]),
];

pub struct Reader<'a> {
    pub entry: &'a Entry,
    pub markup: &'a mut Markup,
    pub description: Description,
    /// The first reason why it cannot be printed.
    pub fault: Option<Diagnostic>,
}

impl Reader<'_> {
    pub fn describe(&mut self, wording: &Wording) {
        for (variable, fields) in TEXTS {
            let text = self.text(fields);
            self.set(variable, text);
        }
        for (variable, fields) in NUMBERS {
            let number = self.number(fields, variable == "page");
            self.set(variable, number);
        }
        for role in ["author", "editor", "translator"] {
            self.people(role);
        }
        if let Some(subtitle) = self.text(&["subtitle"]) {
            let title = self.description.texts.entry("title");
            title
                .and_modify(|title| *title += ": ")
                .or_default()
                .push_str(&subtitle);
        }
        if self.description.texts.contains_key("publisher") {
            let place = self.text(&["location", "address"]);
            self.set("publisher-place", place);
        }
        if let Some(edition) = self.description.texts.get_mut("edition")
            && let Some((number, word)) = edition.rsplit_once(' ')
            && ["ed", "éd", "aufl"]
                .iter()
                .any(|it| word.to_lowercase().starts_with(it))
        {
            edition.truncate(number.len());
        }
        self.dates();
        self.addresses();
        self.classify(wording);
    }

    /// The first of these fields that the entry has, as plain text.
    pub fn plain(&mut self, fields: &[&str]) -> Option<String> {
        self.read(fields, |this, typed| this.markup.plain(typed))
            .filter(|text| !text.is_empty())
    }

    fn text(&mut self, fields: &[&str]) -> Option<String> {
        self.read(fields, |this, typed| {
            this.markup
                .text(typed, &mut |html| this.description.hold(html))
        })
    }

    fn read<T>(&mut self, fields: &[&str], read: impl FnOnce(&mut Self, &str) -> T) -> Option<T> {
        let (field, fault) = self.entry.field_with_fault(fields)?;
        let value = read(self, &field.text);
        let unknown = std::mem::take(&mut self.markup.unknown).into_iter().next();
        let unknown = unknown.map(|command| {
            let error = field
                .span
                .error(format!("the meaning of `\\{command}` is not known"));
            error.hint("type the text itself, or define the command in a @preamble")
        });
        self.fault = self.fault.take().or(fault.clone()).or(unknown);
        Some(value)
    }

    fn set(&mut self, variable: &'static str, text: Option<String>) {
        let text = text.filter(|text| !text.is_empty());
        self.description
            .texts
            .extend(text.map(|text| (variable, text)));
    }

    /// Styles read numbers and write them anew, which `e0123` or `2024-07` would not survive.
    fn number(&mut self, fields: &[&str], is_range: bool) -> Option<String> {
        let mut text = self.plain(fields)?;
        if is_range {
            text = text.replace('-', "–").replace(" – ", "–");
        }
        let is_plain = |part: &str| part.parse::<u16>().is_ok_and(|it| it.to_string() == part);
        Some(if text.split('–').all(is_plain) {
            text
        } else {
            self.description.hold(html::escape(&text))
        })
    }

    fn people(&mut self, role: &'static str) {
        let people = self.read(&[role], |this, typed| {
            let (mut people, others) = names::read(typed);
            for name in &mut people {
                for part in [&mut name.given, &mut name.family, &mut name.suffix] {
                    *part = this.markup.plain(part);
                }
            }
            people.retain(|name| !name.family.is_empty());
            let family = (others && !people.is_empty()).then(|| OTHERS.into());
            people.extend(family.map(|family| Name {
                family,
                ..Name::default()
            }));
            people
        });
        let people = people.filter(|people| !people.is_empty());
        self.description
            .people
            .extend(people.map(|all| (role, all)));
    }

    /// What is no date, such as "in press" or "1901–1903", is the work's `status`.
    fn dates(&mut self) {
        let plain = |name| self.entry.field(&[name]).map(|field| field.text.trim());
        let parts = ["year", "month", "day"].into_iter().map_while(plain);
        let whole = Date::read(&parts.collect::<Vec<_>>().join("-"));
        let typed = self
            .plain(&["year", "date", "pubstate"])
            .unwrap_or_default();
        let exact = whole.or(Date::read(&typed));
        let mut numbers = typed.split(|c: char| !c.is_ascii_digit());
        let issued = exact.or_else(|| {
            numbers
                .find_map(Date::read)
                .filter(|_| !typed.contains("BC"))
        });
        self.set("status", exact.is_none().then(|| typed.replace('/', "–")));
        let accessed = self.plain(&["urldate"]).and_then(|date| Date::read(&date));
        let accessed = accessed.filter(|_| self.entry.field(&["doi"]).is_none());
        for (variable, date) in [("issued", issued), ("accessed", accessed)] {
            self.description
                .dates
                .extend(date.map(|date| (variable, date)));
        }
    }

    fn addresses(&mut self) {
        let typed = |fields: &[&str]| self.entry.field(fields).map(|field| &*field.text);
        let (published, note) = (
            self.description.text("medium"),
            self.description.text("note"),
        );
        let rest = self.description.text("container-title") + &published + &note;
        let is_new = |address: &String| !rest.contains(address);
        let mut own = typed(&["doi"])
            .map(doi)
            .or(typed(&["url"]).map(address))
            .filter(is_new);
        if own.is_none() && is_web(&published) && !published.contains(' ') {
            self.description.texts.remove("medium");
            own = Some(published);
        }
        let id = typed(&["eprint", "arxivid"]).map(|id| address(id).replace("arXiv:", ""));
        let archive = typed(&["archiveprefix", "eprinttype"]).map(address);
        let eprint = id.filter(is_new).and_then(|id| eprint(&id, archive));
        let eprint = eprint.map(|html| self.description.hold(html));
        match own.as_deref().map(|own| own.strip_prefix(DOI)) {
            None => return self.set("URL", eprint),
            Some(None) => self.set("URL", own),
            Some(Some(id)) => {
                let id = percent_encoding::percent_decode_str(id).decode_utf8_lossy();
                self.set("DOI", Some(id.into()));
            }
        }
        self.set("archive", eprint);
    }

    fn classify(&mut self, wording: &Wording) {
        let texts = &mut self.description.texts;
        let entry_type = &*self.entry.entry_type;
        if entry_type != "article" && texts.get("container-title") == texts.get("title") {
            texts.remove("container-title");
        }
        let is_part = texts.contains_key("container-title");
        let class = match entry_type {
            "article" if is_part => "article-journal",
            "inproceedings" | "conference" => "paper-conference",
            "phdthesis" | "mastersthesis" | "thesis" => "thesis",
            "techreport" | "report" => "report",
            "online" | "electronic" | "www" => "webpage",
            "unpublished" => "manuscript",
            "article" | "software" | "dataset" | "patent" => entry_type,
            _ if is_part => "chapter",
            "collection" | "proceedings" | "manual" => "book",
            book if book.contains("book") => "book",
            _ if texts.contains_key("URL") && !texts.contains_key("publisher") => "webpage",
            _ => "document",
        };
        texts.insert("type", class.into());
        let mut rename = |old, new| {
            if !texts.contains_key(new)
                && let Some(text) = texts.remove(old)
            {
                texts.insert(new, text);
            }
        };
        rename("medium", "publisher");
        if !["thesis", "report"].contains(&class) {
            return rename("number", if class == "patent" { "number" } else { "issue" });
        }
        // Of other entries, exporters fill `type` with words of their own.
        let typed = self.text(&["type"]);
        let genre = match typed.as_deref().unwrap_or(entry_type) {
            "phdthesis" => Some(wording.say("source.doctoral", &[])),
            "mastersthesis" | "mathesis" => Some(wording.say("source.masters", &[])),
            "techreport" => Some(wording.say("source.report", &[])),
            _ => typed,
        };
        self.set("genre", genre);
    }
}

/// A preprint's name as HTML, which is a link if it is arXiv's.
fn eprint(id: &str, archive: Option<String>) -> Option<String> {
    let is_number = |part: &str| part.chars().all(|c| c.is_ascii_digit() || c == 'v');
    let is_arxiv = match (&archive, id.split_once('.')) {
        (Some(archive), _) => archive.eq_ignore_ascii_case("arxiv"),
        (None, parts) => parts
            .is_some_and(|(month, rest)| month.len() == 4 && is_number(month) && is_number(rest)),
    };
    Some(if is_arxiv {
        let name = html::escape(&format!("arXiv:{id}"));
        link(&format!("https://arxiv.org/abs/{id}"), Some(name))
    } else {
        html::escape(&format!("{}:{id}", archive?))
    })
}

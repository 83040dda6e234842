//! The record as pages: contents, then each page's claims under their sentences.

use std::borrow::Cow;
use std::fmt::Write;

use serde_json::Value;

use super::{Record, link};
use crate::common::marks;
use crate::stages::audit::{PrintedClaim, Sealed};
use crate::stages::render::volumes::{ANCHOR, PAGE};
use crate::stages::render::{LOG, SheetKind};
use crate::stages::resolve::{Claim, ClaimKind, readable_number};
use proofpress_markup::html::{self, escape, push_escaped};

/// A generous guess at one claim's row.
const ROW_BYTES: usize = 400;

/// The words that every row or table repeats, escaped.
struct Words {
    kinds: [String; 4],
    head: String,
}

impl Record<'_> {
    /// What the record's page at `path` lists.
    pub fn body(&self, path: &str) -> String {
        let volumes = &self.frame.record;
        let mut out = String::new();
        match volumes.all().find(|&volume| volumes.path(volume) == path) {
            Some(volume) => self.volume(&mut out, path, &self.listed[volume]),
            None => self.index(&mut out),
        }
        if path == PAGE {
            self.verifiers(&mut out);
        }
        out
    }

    fn say(&self, key: &str, slots: &[(&str, &str)]) -> String {
        escape(&self.site.layouts.wording.say(key, slots))
    }

    /// Escaped.
    fn title(&self, sheet: &Sealed) -> String {
        let title = self
            .site
            .page_at(sheet.document)
            .map(|at| marks::strip(self.frame.title(at)));
        match (sheet.kind, title) {
            (SheetKind::Page, Some(title)) if !title.trim().is_empty() => escape(&title),
            (SheetKind::Poster, Some(title)) => self.say("record.poster", &[("title", &title)]),
            (SheetKind::Film, Some(title)) => self.say("record.film", &[("title", &title)]),
            _ if sheet.path == LOG => self.say("title.corrections", &[]),
            _ => escape(&sheet.path),
        }
    }

    fn index(&self, out: &mut String) {
        let volumes = &self.frame.record;
        let _ = writeln!(
            out,
            "<h2>{}</h2>\n<ol class=\"record-index\">",
            self.say("record.contents", &[])
        );
        for volume in volumes.all() {
            let range = match self.listed[volume][..] {
                [] => self.say("title.record", &[]),
                [only] => self.title(only),
                [first, .., last] => format!("{} – {}", self.title(first), self.title(last)),
            };
            let _ = writeln!(
                out,
                "<li><a href=\"{}\">{range}</a></li>",
                volumes.path(volume)
            );
        }
        out.push_str("</ol>\n");
    }

    fn verifiers(&self, out: &mut String) {
        if self.published.iter().next().is_none() {
            return;
        }
        let _ = writeln!(
            out,
            "<h2>{}</h2>\n<dl class=\"record-verifiers\">",
            self.say("record.verifiers", &[])
        );
        for (name, results, download) in self.published.iter() {
            let _ = write!(
                out,
                "<dt><code>{}</code></dt><dd>{}",
                escape(name),
                escape(&results.provenance.sentence)
            );
            let proof = results
                .provenance
                .proof_page
                .as_deref()
                .map(|path| (path, "page.proof"));
            if let Some((path, key)) = download.map(|path| (path, "page.download")).or(proof) {
                let file = path.rsplit('/').next().unwrap_or(path);
                let _ = write!(
                    out,
                    " <a href=\"{}\">{}</a>",
                    html::encode_path(path),
                    self.say(key, &[("file", file)])
                );
                if self.published.is_extract(name) {
                    out.extend([" ", &self.say("page.extract", &[])]);
                }
            }
            out.push_str("</dd>\n");
        }
        out.push_str("</dl>\n");
    }

    fn volume(&self, out: &mut String, path: &str, sheets: &[&Sealed]) {
        out.reserve(
            sheets
                .iter()
                .map(|sheet| ROW_BYTES * (1 + sheet.printed.len()))
                .sum(),
        );
        let titles: Vec<String> = sheets.iter().map(|sheet| self.title(sheet)).collect();
        if sheets.len() > 1 {
            let _ = writeln!(
                out,
                "<h2>{}</h2>\n<ul class=\"record-index\">",
                self.say("record.contents", &[])
            );
            for (sheet, title) in sheets.iter().zip(&titles) {
                let (id, count) = (html::encode_path(&sheet.path), sheet.printed.len());
                let _ = writeln!(
                    out,
                    "<li><a href=\"#{ANCHOR}{id}\">{title}</a> <small>({count})</small></li>"
                );
            }
            out.push_str("</ul>\n");
        }
        let heading = |key| format!("<th scope=\"col\">{}</th>", self.say(key, &[]));
        let words = Words {
            kinds: ClaimKind::ALL.map(|kind| self.say(&format!("page.{}", kind.name()), &[])),
            head: ["record.printed", "record.kind", "record.from"]
                .map(heading)
                .concat(),
        };
        for (sheet, title) in sheets.iter().zip(&titles) {
            let (page, name) = (html::relative(path, &sheet.path), escape(&sheet.path));
            let _ = writeln!(
                out,
                "<section class=\"record-page\"><h2 id=\"{ANCHOR}{name}\"><a href=\"{page}\">{title}</a></h2>"
            );
            if sheet.printed.is_empty() {
                let _ = writeln!(out, "<p>{}</p>", self.say("record.no-claim", &[]));
            } else {
                self.table(out, sheet, &page, &words);
            }
            out.push_str("</section>\n");
        }
    }

    /// The claims of one sentence share a group of rows.
    fn table(&self, out: &mut String, sheet: &Sealed, page: &str, words: &Words) {
        out.extend([
            "<table class=\"record\">\n<thead><tr>",
            &words.head,
            "</tr></thead>\n",
        ]);
        let (name, mut last) = (escape(&sheet.path), None);
        for printed in &sheet.printed {
            let sentence = self.sentence(printed).unwrap_or_default();
            if last.as_ref() != Some(&sentence) {
                out.push_str(if last.is_some() {
                    "</tbody><tbody>"
                } else {
                    "<tbody>"
                });
                if !sentence.is_empty() {
                    out.push_str("<tr><th colspan=\"3\" class=\"record-sentence\">");
                    push_escaped(out, &sentence);
                    out.push_str("</th></tr>\n");
                }
                last = Some(sentence);
            }
            // A claim's own panel links to its row.
            match printed.anchor {
                Some(number) => out.extend([
                    "<tr id=\"",
                    ANCHOR,
                    &name,
                    ":claim-",
                    itoa::Buffer::new().format(number),
                    "\">",
                ]),
                None => out.push_str("<tr>"),
            }
            let is_same =
                |other: &PrintedClaim| other.anchor.is_some() && other.id() == printed.id();
            let repeats = printed.within.is_some()
                && sheet.kind == SheetKind::Page
                && sheet.printed.iter().any(is_same);
            self.row(out, printed, &link(page, printed), words);
            if repeats {
                out.push_str(&self.say("record.repeat", &[]));
            } else {
                self.origin(out, printed);
            }
            out.push_str("</td></tr>\n");
        }
        out.push_str("</tbody>\n</table>\n");
    }

    /// A claim's sentence, or the row and the column of its cell.
    fn sentence(&self, printed: &PrintedClaim) -> Option<Cow<'_, str>> {
        let id = printed.id()?;
        let passages = &self.documents[id.document].passages;
        let (passage, _) = passages.place_of(id.index)?;
        Some(
            match passages.all()[passage].cell.filter(|cell| cell.row > 0) {
                Some(cell) => {
                    let (row, column) = passages.row_and_column(cell);
                    let slots = [("row", row), ("column", column)];
                    self.site.layouts.wording.say("record.cell", &slots).into()
                }
                None => passages.text(passage).into(),
            },
        )
    }

    /// Up to the start of the last cell.
    fn row(&self, out: &mut String, printed: &PrintedClaim, link: &str, words: &Words) {
        let Claim { kind, details, .. } = printed.claim(self.documents);
        let detail = |name| details.get(name);
        out.extend(["<td><a href=\"", link, "\">"]);
        match printed.text.as_str() {
            "" if detail("condition").is_some() => out.push_str(&self.say("page.condition", &[])),
            "" => out.push_str(&self.say("page.no-text", &[])),
            text => push_escaped(out, text),
        }
        let given = detail("given").map(|_| self.say("page.given", &[]));
        let label = given.as_ref().unwrap_or(&words.kinds[*kind as usize]);
        out.extend([
            "</a></td><td class=\"kind-",
            kind.name(),
            "\">",
            label,
            "</td><td>",
        ]);
    }

    fn origin(&self, out: &mut String, printed: &PrintedClaim) {
        let claim = printed.claim(self.documents);
        let (kind, from, value, how) = (claim.kind, &*claim.from, claim.value(), &*claim.how);
        let detail = |name| claim.details.get(name);
        let mut part = |before: &str, text: Option<&str>, after: &str| {
            if let Some(text) = text.filter(|text| !text.is_empty()) {
                out.push_str(before);
                push_escaped(out, text);
                out.push_str(after);
            }
        };
        match kind {
            ClaimKind::Literal => part("", Some(from), ""),
            ClaimKind::Cited => {
                part("", Some(how), "");
                part("<br><q>", detail("quote"), "</q>");
            }
            ClaimKind::Computed | ClaimKind::Checked => {
                let value = value.filter(|value| *value != printed.text);
                let rounded = value.and_then(readable_number);
                part("<b>", detail("says"), "</b><br>");
                let steps =
                    detail("steps").and_then(|json| serde_json::from_str::<Vec<Value>>(json).ok());
                for step in steps.unwrap_or_default() {
                    let [words, value, about] =
                        ["words", "value", "about"].map(|key| step[key].as_str());
                    if step.get("link").is_some() {
                        part("", value, " ");
                        part("", words, "");
                    } else {
                        part("", words, "");
                        part(": ", value, ".");
                    }
                    part(" ", about, "");
                    part("", words.map(|_| " "), "<br>");
                }
                part("", detail("about").or(Some(how)), "<br>");
                part("<code>", Some(from), "</code>");
                part(
                    if rounded.is_some() { " ≈ " } else { " = " },
                    rounded.as_deref().or(value),
                    "",
                );
            }
        }
    }
}

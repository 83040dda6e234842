//! The claims record: every printed claim, for readers and as JSON.

use std::collections::HashMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::audit::{Printed, Sealed};
use crate::html::{self, escape, push_escaped};
use crate::load::Site;
use crate::render::LOG;
use crate::resolve::{ClaimKind, Document};
use crate::verify::Verified;

pub const PAGE: &str = "claims.html";
pub const JSON: &str = "claims.json";
/// Starts the id of a page's part of the record.
pub const ANCHOR: &str = "page:";
const VERSION: u32 = 1;
/// A record longer than this is split into volumes, with an index.
const CLAIMS_PER_VOLUME: usize = 1_000;

/// A generous guess at one claim in the JSON.
const LINE_BYTES: usize = 256;

/// Which volume holds which pages. Pages link to their volume, so this is settled before the audit.
pub struct Plan {
    /// The first document of each volume. The last volume also has the pages that the generator adds.
    starts: Vec<usize>,
}

#[derive(Serialize)]
struct Line<'a> {
    page: &'a str,
    link: String,
    kind: ClaimKind,
    text: &'a str,
    from: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    how: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<&'a str>,
}

impl Plan {
    pub fn new(site: &Site, documents: &[Document]) -> Self {
        let (mut starts, mut load) = (vec![0], 0);
        for (number, document) in documents.iter().enumerate().take(1 + site.pages.len()) {
            if load >= CLAIMS_PER_VOLUME {
                starts.push(number);
                load = 0;
            }
            load += document.claims.len();
        }
        Self { starts }
    }

    /// The record's pages: its first, then any volumes.
    pub fn paths(&self) -> Vec<String> {
        std::iter::once(PAGE.into())
            .chain(
                (0..self.starts.len())
                    .map(|volume| self.path(volume))
                    .filter(|path| path != PAGE),
            )
            .collect()
    }

    /// Where the claims of a page are listed, from the site's root.
    pub fn address(&self, document: usize, page: &str) -> String {
        format!(
            "/{}#{ANCHOR}{}",
            self.path(self.volume_of(document)),
            html::encode_path(page)
        )
    }

    /// What the record's page at `path` lists.
    pub fn body(
        &self,
        path: &str,
        sheets: &[Sealed],
        documents: &[Document],
        verified: &Verified,
    ) -> String {
        let sheets_of = |volume: usize| {
            sheets
                .iter()
                .filter(move |sheet| is_listed(sheet) && self.volume_of(sheet.document) == volume)
        };
        let mut out = if path == PAGE {
            verifiers(verified)
        } else {
            String::new()
        };
        match (0..self.starts.len()).find(|&volume| self.path(volume) == path) {
            Some(volume) => {
                sheets_of(volume).for_each(|sheet| section(&mut out, path, sheet, documents))
            }
            None => {
                out += "<h2>Pages</h2>\n<ul class=\"record-index\">\n";
                for volume in 0..self.starts.len() {
                    let mut pages = sheets_of(volume).map(|sheet| escape(&sheet.path));
                    let (first, last) = (
                        pages.next().unwrap_or_default(),
                        pages
                            .next_back()
                            .map_or(String::new(), |last| format!(" to {last}")),
                    );
                    let _ = writeln!(
                        out,
                        "<li><a href=\"{}\">{first}{last}</a></li>",
                        self.path(volume)
                    );
                }
                out += "</ul>\n";
            }
        }
        out
    }

    fn volume_of(&self, document: usize) -> usize {
        if document == 0 {
            self.starts.len() - 1
        } else {
            self.starts.partition_point(|&start| start <= document) - 1
        }
    }

    fn path(&self, volume: usize) -> String {
        if self.starts.len() == 1 {
            PAGE.into()
        } else {
            format!("claims-{}.html", volume + 1)
        }
    }
}

/// One claim a line. Values are strings, which no reader of JSON rounds.
pub fn json(sheets: &[Sealed], documents: &[Document], verified: &Verified) -> Vec<u8> {
    let mut out = format!(
        "{{\"version\":{VERSION},\n\"verifiers\":{},\n\"claims\":[",
        verified.origins(|results| &results.origin)
    )
    .into_bytes();
    // Growing by doubling would touch three times the memory.
    out.reserve(
        LINE_BYTES
            * sheets
                .iter()
                .map(|sheet| sheet.printed.len())
                .sum::<usize>(),
    );
    let mut separator = "\n";
    for sheet in sheets {
        let page = html::encode_path(&sheet.path);
        for printed in &sheet.printed {
            let (kind, from, value, how) = printed.account(documents);
            let line = Line {
                page: &sheet.path,
                link: link(&page, printed),
                kind,
                text: &printed.text,
                from,
                value,
                how,
                within: printed.within.as_deref(),
            };
            out.extend(std::mem::replace(&mut separator, ",\n").bytes());
            // Writing strings to memory cannot fail.
            let _ = serde_json::to_writer(&mut out, &line);
        }
    }
    out.extend(b"\n]}\n");
    out
}

/// Each verifier's status in the record of a published site; none if that cannot be read, which the audit reports.
pub fn statuses(json: &[u8]) -> HashMap<String, String> {
    #[derive(Deserialize, Default)]
    struct Record {
        verifiers: HashMap<String, Verifier>,
    }
    #[derive(Deserialize)]
    struct Verifier {
        status: String,
    }
    let record: Record = serde_json::from_slice(json).unwrap_or_default();
    record
        .verifiers
        .into_iter()
        .map(|(name, verifier)| (name, verifier.status))
        .collect()
}

fn is_listed(sheet: &Sealed) -> bool {
    sheet.document > 0
        || (sheet.path == LOG || !sheet.path.ends_with(".html")) && !sheet.printed.is_empty()
}

fn link(page: &str, printed: &Printed) -> String {
    printed
        .anchor
        .map_or_else(|| page.into(), |number| format!("{page}#claim-{number}"))
}

fn verifiers(verified: &Verified) -> String {
    let item = |(name, results): (&str, &crate::verify::Results)| {
        format!(
            "<dt><code>{}</code></dt><dd>{}</dd>\n",
            escape(name),
            escape(&results.origin.sentence())
        )
    };
    let items: String = verified.iter().map(item).collect();
    if items.is_empty() {
        items
    } else {
        format!("<h2>Verifiers</h2>\n<dl class=\"record-verifiers\">\n{items}</dl>\n")
    }
}

fn section(out: &mut String, from_page: &str, sheet: &Sealed, documents: &[Document]) {
    let (page, name) = (html::relative(from_page, &sheet.path), escape(&sheet.path));
    let _ = writeln!(
        out,
        "<h2 id=\"{ANCHOR}{name}\"><a href=\"{page}\">{name}</a></h2>"
    );
    if sheet.printed.is_empty() {
        return out.push_str("<p>This page makes no claim.</p>\n");
    }
    out.push_str("<table class=\"record\">\n<thead><tr><th scope=\"col\">As printed</th><th scope=\"col\">Kind</th><th scope=\"col\">From</th></tr></thead>\n<tbody>\n");
    for printed in &sheet.printed {
        let (kind, from, value, how) = printed.account(documents);
        // A claim's own panel links to its row.
        match printed.anchor {
            Some(number) => *out += &format!("<tr id=\"{ANCHOR}{name}:claim-{number}\">"),
            None => out.push_str("<tr>"),
        }
        out.extend(["<td><a href=\"", &link(&page, printed), "\">"]);
        push_escaped(
            out,
            if printed.text.is_empty() {
                "(no text)"
            } else {
                &printed.text
            },
        );
        let _ = write!(
            out,
            "</a></td><td class=\"kind-{0}\">{0}</td><td>",
            kind.name()
        );
        let (open, close) = if kind == ClaimKind::Literal {
            ("", "")
        } else {
            ("<code>", "</code>")
        };
        let value = value.filter(|value| *value != printed.text);
        for (before, text, after) in [
            (open, Some(from), close),
            (" = ", value, ""),
            ("<br>", Some(how).filter(|how| !how.is_empty()), ""),
        ] {
            if let Some(text) = text {
                out.push_str(before);
                push_escaped(out, text);
                out.push_str(after);
            }
        }
        out.push_str("</td></tr>\n");
    }
    out.push_str("</tbody>\n</table>\n");
}

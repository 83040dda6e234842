//! What the output tells of the verifiers: their names, and with `publish` a script and a file for each.

use indexmap::IndexMap;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::recheck::Data;
use serde::Serialize;
use serde_json::json;

use super::data_script::{self, Head};
use super::extract::Extract;
use super::{Output, Store, download};
use crate::stages::audit::STATIC;
use crate::stages::load::{Content, Publish, Site, Verifier, normal_name};
use crate::stages::resolve::Disclosed;
use crate::stages::verify::{Origin, Results, Verified};
use proofpress_markup::html;

const FOLDER: &str = "assets/data/";

/// The verifiers that a published document reads. No other is named.
pub struct Published<'a>(IndexMap<&'a str, (&'a Results, Option<Entry>)>);

#[derive(Default)]
struct Entry {
    script: Option<(String, Content)>,
    download: Option<(String, Content)>,
    /// As `claims.json` and the page's script have it.
    facts: serde_json::Value,
    parts: Vec<Part>,
    is_own_file: bool,
}

/// What goes out of one verifier, for its author to see.
#[derive(Serialize)]
pub struct Disclosure {
    pub verifier: String,
    /// The author's own file, if the output holds it for any reason.
    pub file: Option<String>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Part {
    Values {
        values: Vec<String>,
    },
    Table {
        table: String,
        columns: Vec<Column>,
        rows: usize,
        of: usize,
    },
}

#[derive(Clone, Serialize)]
pub struct Column {
    pub name: String,
    pub rows: usize,
}

impl<'a> Published<'a> {
    pub fn gather(
        site: &'a Site,
        verified: &'a Verified,
        disclosed: &Disclosed,
        store: &Store,
        problems: &mut Problems,
    ) -> Self {
        let entry = |verifier: &'a Verifier| {
            let name = verifier.name.text.as_str();
            let results = verified
                .get(name)?
                .filter(|_| disclosed.verifiers.contains(name))?;
            let extract = Extract::read(name, results, disclosed);
            let entry = (verifier.publish != Publish::No && !extract.is_empty())
                .then(|| Entry::new(site, verifier, results, extract, store))
                .and_then(|entry| {
                    problems.take(entry.map_err(|error| error.or_at(&verifier.subject.span)))
                });
            Some((name, (results, entry)))
        };
        Self(site.settings.verifiers.iter().filter_map(entry).collect())
    }

    pub fn has_data(&self) -> bool {
        self.entries().next().is_some()
    }

    pub fn is_extract(&self, verifier: &str) -> bool {
        let entry = self.0.get(verifier).and_then(|(_, entry)| entry.as_ref());
        entry.is_some_and(|entry| entry.download.is_some() && !entry.is_own_file)
    }

    /// Each verifier, with the output path of its download.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Results, Option<&str>)> {
        self.0.iter().map(|(name, (results, entry))| {
            let download = entry.as_ref().and_then(|entry| entry.download.as_ref());
            (*name, *results, download.map(|(path, _)| path.as_str()))
        })
    }

    /// Where each verifier's values came from, and where a recheck finds them.
    pub fn verifiers(&self) -> serde_json::Value {
        let verifier = |(name, (results, entry)): (&&str, &(&Results, Option<Entry>))| {
            let mut facts =
                json!({"status": results.origin.status(), "how": results.provenance.sentence});
            if let Some(entry) = entry {
                facts["published"] = entry.facts.clone();
            }
            (name.to_string(), facts)
        };
        self.0.iter().map(verifier).collect()
    }

    /// A file that a page links to is there already.
    pub fn add_to(&self, output: &mut Output, problems: &mut Problems) {
        for entry in self.entries() {
            for (path, content) in entry.script.iter().chain(&entry.download) {
                if !entry.is_own_file || path.starts_with(FOLDER) || output.get(path).is_none() {
                    problems.take(output.add(path, content.clone(), None));
                }
            }
        }
    }

    /// For every verifier, since a link or `static/` may publish a file that `publish` does not.
    pub fn disclosures(
        &self,
        site: &Site,
        verified: &Verified,
        output: &Output,
    ) -> Vec<Disclosure> {
        let disclosure = |(name, results): (&str, &Results)| {
            let entry = self.0.get(name).and_then(|(_, entry)| entry.as_ref());
            let file = match &results.origin {
                Origin::File { path } => own_file(site, name, path).ok().map(|(path, _)| path),
                _ => results.provenance.proof_page.clone(),
            };
            Disclosure {
                verifier: name.into(),
                file: file.filter(|path| output.get(path).is_some()),
                parts: entry.map_or(Vec::new(), |entry| entry.parts.clone()),
            }
        };
        verified.iter().map(disclosure).collect()
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.values().filter_map(|(_, entry)| entry.as_ref())
    }
}

impl Entry {
    fn new(
        site: &Site,
        verifier: &Verifier,
        results: &Results,
        read: Extract,
        store: &Store,
    ) -> Result<Self, Diagnostic> {
        let name = verifier.name.text.as_str();
        let file = match &results.origin {
            Origin::File { path } => Some(own_file(site, name, path)?),
            _ => None,
        };
        if matches!(store, Store::Nowhere) {
            return Ok(Self::default());
        }
        let standing = if file.is_some() { "data" } else { "results" };
        let script = format!("{FOLDER}{name}.js");
        let mut facts = json!({"standing": standing, "script": html::encode_path(&script)});
        let (mut extract, mut download, mut is_own_file) = (read, None, false);
        if let Some((path, content)) = file {
            let data =
                (verifier.publish != Publish::Whole).then(|| Data::read(&extract.write(false)));
            let own = data.map(|data| download::of(&data.unwrap_or_default()));
            match own {
                Some((ending, text))
                    if !(extract.covers(name, &results.value)
                        && adds_nothing(&path, &content.bytes()?, &text)) =>
                {
                    facts["extract"] = true.into();
                    download = Some((format!("{FOLDER}{name}-extract.{ending}"), text.into()));
                }
                _ => {
                    facts["settings"] = verifier.settings.to_value()?.to_json();
                    (extract, is_own_file) =
                        (Extract::whole(name, &results.value, &results.tables), true);
                    download = Some((path, content));
                }
            }
        }
        let mut head = Head::new(name);
        if let Some((path, content)) = &download {
            let bytes = content.bytes()?;
            head.sha256 = Some(data_script::digest(&bytes));
            facts["file"] = html::encode_path(path).into();
            // As with the hash, so that line ends make no difference to the output.
            facts["file_bytes"] = bytes.iter().filter(|&&byte| byte != b'\r').count().into();
        }
        if !extract.tables.is_empty() {
            let rows = extract.tables.iter().map(|(_, it)| it.table.len());
            facts["rows"] = rows.sum::<usize>().into();
        }
        let text = data_script::write(&head, &extract.write(is_own_file));
        facts["bytes"] = text.len().into();
        Ok(Self {
            script: Some((script.clone(), store.keep(&script, text.into()))),
            download,
            facts,
            parts: parts(&extract),
            is_own_file,
        })
    }
}

/// Whether a file whose every value was read holds nothing more, such as a comment or its author's name.
fn adds_nothing(path: &str, file: &[u8], extract: &str) -> bool {
    let file = String::from_utf8_lossy(file);
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    match path.rsplit('.').next().unwrap_or_default() {
        "json" | "jsonl" | "ndjson" => !file.contains("\"_how\""),
        "toml" => !file.contains('#') && !file.contains("_how"),
        _ => letters(&file) == letters(extract),
    }
}

fn parts(extract: &Extract) -> Vec<Part> {
    let values: Vec<String> = extract.names().map(String::from).collect();
    let tables = extract.tables.iter().map(|(name, selection)| {
        let published = selection
            .columns
            .iter()
            .filter(|(_, rows)| !rows.is_empty());
        let columns = published.map(|(at, rows)| Column {
            name: selection.table.columns[*at].name.clone(),
            rows: rows.len(),
        });
        Part::Table {
            table: name.to_string(),
            columns: columns.collect(),
            rows: selection.rows(),
            of: selection.table.len(),
        }
    });
    let values = (!values.is_empty()).then_some(Part::Values { values });
    tables.chain(values).collect()
}

/// A file keeps its place, as when a page links to it, unless it lies outside `content/`.
fn own_file(site: &Site, verifier: &str, path: &str) -> Result<(String, Content), Diagnostic> {
    let name = normal_name(path.trim_start_matches("./"));
    Ok(match site.files.get(&name) {
        Some(file) => (
            name.strip_prefix(STATIC).unwrap_or(&name).into(),
            file.publishable()?,
        ),
        None => {
            let last = name
                .rsplit(['/', '\\'])
                .next()
                .unwrap_or(&name)
                .trim_start_matches('.');
            (
                format!("{FOLDER}{verifier}/{last}"),
                Content::Copy(site.content.join(path)),
            )
        }
    })
}

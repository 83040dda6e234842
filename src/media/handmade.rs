//! Pictures and videos made by hand. The lock keeps each file's hash beside the values that it shows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::figure::{Figure, Kind};
use super::studio::{Studio, beside, figures};
use crate::corrections::Ledger;
use crate::diagnostic::{Diagnostic, Problems};
use crate::html;
use crate::load::{Correction, File, Site, normal_name};
use crate::lock::Values;
use crate::render::LOG;
use crate::render::context::{self, object};
use crate::resolve::Resolved;
use crate::tree::Text;

const VIDEOS: [&str; 5] = [".mp4", ".webm", ".ogv", ".mov", ".m4v"];

/// A file as it was when it was accepted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    hash: String,
    /// By the expressions that declare them.
    shows: Values,
}

/// Stops a build in which a file outlives a value that it shows, and gives the files for the next lock.
/// With `lenient`, that is only a warning.
pub fn hold(
    site: &Site,
    resolved: &Resolved,
    ledger: &Ledger,
    lenient: bool,
    problems: &mut Problems,
) -> BTreeMap<String, Accepted> {
    let mut media = BTreeMap::new();
    let pages = site.pages.iter().zip(&resolved.texts[1..]);
    for (page, figure) in pages.flat_map(|(page, text)| figures(text).map(move |it| (page, it))) {
        let Kind::Handmade { file } = &figure.kind else {
            continue;
        };
        let found = find(site, &page.name, file).and_then(|(name, file)| Ok((name, hash(file)?)));
        let Some((name, hash)) = problems.take(found) else {
            continue;
        };
        let old = site.lock.as_ref().and_then(|lock| lock.media.get(name));
        let old = old.filter(|old| old.hash == hash);
        let shows = Values::new();
        let next = media
            .entry(name.to_owned())
            .or_insert(Accepted { hash, shows });
        for (declared, value) in &figure.values {
            // Respacing a declaration must not make it a new one.
            let key = declared.text.split_whitespace().collect::<String>();
            let shown = old.and_then(|old| old.shows.get(&key)).unwrap_or(value);
            if shown != value && open(site, ledger, name).next().is_none() {
                let (was, now) = (shown.brief(), value.brief());
                let error = (declared.span)
                    .error(format!(
                        "{name} still shows {was} for this, which is now {now}"
                    ))
                    .hint(format!(
                        "replace the file, or give a correction `open: [{name}]`"
                    ));
                problems.push(if lenient { error.warning() } else { error });
            }
            next.shows.insert(key, shown.clone());
        }
    }
    media
}

impl Studio<'_> {
    pub(super) fn handmade(&self, at: usize, figure: &Figure, file: &Text) -> Option<tera::Value> {
        let page = &self.site.pages[at];
        let (name, _) = find(self.site, &page.name, file).ok()?;
        let notice = |entry: &Correction| {
            let [date, _] = context::dates(Some(entry.date), &page.policy.locale);
            let url = format!("/{LOG}#{}", html::encode_path(&entry.id));
            object([("url", url.into()), ("date", date)])
        };
        let notices: Vec<_> = open(self.site, self.ledger, name).map(notice).collect();
        let video = VIDEOS.iter().any(|end| name.to_lowercase().ends_with(end));
        Some(object([
            ("url", html::rooted(name).into()),
            ("alt", context::text(figure.words.description.as_ref())),
            ("video", video.into()),
            ("open", notices.into()),
        ]))
    }
}

/// The file that a page means, with its name under `content/`.
fn find<'a>(site: &'a Site, page: &str, typed: &Text) -> Result<(&'a str, &'a File), Diagnostic> {
    let name = beside(page, &typed.text);
    let found = [name.clone(), format!("static/{name}")]
        .iter()
        .find_map(|name| site.files.get_key_value(name));
    found.map(|(name, file)| (&**name, file)).ok_or_else(|| {
        let error = typed.span.error(format!("there is no file `{name}`"));
        error.suggest(&name, site.files.keys())
    })
}

/// The corrections that list a file as still carrying their error.
fn open<'a>(
    site: &'a Site,
    ledger: &'a Ledger,
    name: &'a str,
) -> impl Iterator<Item = &'a Correction> {
    let lists = move |item: &Text| {
        let item = normal_name(
            item.text
                .trim_start_matches("content/")
                .trim_start_matches('/'),
        );
        item == name || name.strip_prefix("static/") == Some(&item)
    };
    let entries = site.corrections.iter().zip(&ledger.standings);
    entries
        .filter(move |(entry, standing)| {
            standing.closed_by.is_none() && entry.open.iter().any(lists)
        })
        .map(|(entry, _)| entry)
}

/// Saving a text file with other line ends does not replace it.
fn hash(file: &File) -> Result<String, Diagnostic> {
    let content = file.publishable()?;
    let bytes = content.bytes()?;
    let hash = match str::from_utf8(&bytes) {
        Ok(text) => Sha256::digest(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n")),
        Err(_) => Sha256::digest(&bytes),
    };
    Ok(hash.iter().map(|byte| format!("{byte:02x}")).collect())
}

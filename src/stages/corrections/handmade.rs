//! Pictures and videos made by hand. The lock keeps each file's hash beside the values that it shows.

use std::collections::BTreeMap;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::value::Values;
use sha2::{Digest, Sha256};

use super::Ledger;
use crate::stages::load::lock::AcceptedMedia;
use crate::stages::load::{Correction, File, Site, beside, normal_name};
use crate::stages::parse::media::MediaKind;
use crate::stages::resolve::Resolved;
use proofpress_markup::tree::Text;

/// Stops a build in which a file outlives a value that it shows, and gives the files for the next lock.
/// With `lenient`, that is only a warning.
pub fn check(
    site: &Site,
    resolved: &Resolved,
    ledger: &Ledger,
    lenient: bool,
    problems: &mut Problems,
) -> BTreeMap<String, AcceptedMedia> {
    let mut files = BTreeMap::new();
    let pages = site.pages.iter().zip(resolved.texts.iter().skip(1));
    for (page, media) in pages.flat_map(|(page, text)| text.media().map(move |it| (page, it))) {
        let MediaKind::Handmade { file } = &media.kind else {
            continue;
        };
        let found = find(site, &page.name, file).and_then(|(name, file)| Ok((name, hash(file)?)));
        let Some((name, hash)) = problems.take(found) else {
            continue;
        };
        let old = site.lock.as_ref().and_then(|lock| lock.media.get(name));
        let old = old.filter(|old| old.hash == hash);
        let shows = Values::new();
        let next = files
            .entry(name.to_owned())
            .or_insert(AcceptedMedia { hash, shows });
        for (declared, value) in &media.values {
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
    files
}

/// The file that a page means, with its name under `content/`.
pub fn find<'a>(
    site: &'a Site,
    page: &str,
    typed: &Text,
) -> Result<(&'a str, &'a File), Diagnostic> {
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
pub fn open<'a>(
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
    let entries = site.corrections.iter().zip(&ledger.statuses);
    entries
        .filter(move |(entry, status)| status.closed_by.is_none() && entry.open.iter().any(lists))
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
    Ok(crate::common::stored::hex(&hash))
}

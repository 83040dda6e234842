//! `sources.bib`: the works that pages cite.

#[cfg_attr(not(feature = "citation-styles"), path = "no_styles.rs")]
mod csl;
mod description;
mod fields;
pub mod listing;
mod reference;
mod style;
mod work;

use std::collections::BTreeMap;
use std::sync::Arc;

use encoding_rs::Encoding;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::limits;
use proofpress_core::source::{Source, shown};
pub use proofpress_markup::bibtex::addresses::is_web;
use proofpress_markup::bibtex::{Bibliography, Markup};

use csl::Style;
pub use reference::{Citations, Reference};
pub use style::CitationStyle;
pub use work::{Copy, Work};

use super::{File, Policy, Wording};

const FILE: &str = "sources.bib";

pub type Works = BTreeMap<String, Work>;

/// Reads the works, and withholds their copies from publication.
pub fn read(
    files: &mut BTreeMap<String, File>,
    wording: &Wording,
    problems: &mut Problems,
) -> Result<Works, Diagnostic> {
    let Some(file) = files.get(FILE) else {
        return Ok(Works::new());
    };
    let bibliography = Bibliography::read(&decode(file)?, problems);
    let mut markup = Markup::new(&bibliography.preamble);
    let mut works = Works::new();
    for (key, entry) in bibliography.entries {
        let work = Work::of(&key, &entry, &mut markup, wording);
        let copy = work.copy.as_ref();
        if let Some(file) = copy.and_then(|copy| files.get_mut(&copy.name.text)) {
            file.withhold();
        }
        works.insert(key, work);
    }
    Ok(works)
}

/// Finds each style once. A style turns `citations` on, in its own form unless another is asked for.
pub fn load_styles<'p>(
    policies: impl Iterator<Item = &'p mut Policy>,
    files: &BTreeMap<String, File>,
    problems: &mut Problems,
) {
    let mut found = BTreeMap::new();
    for policy in policies {
        if let Some(CitationStyle { name, style }) = policy.citation_style.as_deref_mut() {
            let load = || problems.take(Style::load(name, files)).map(Arc::new);
            style.clone_from(found.entry(name.text.clone()).or_insert_with(load));
            let form = style.as_ref().and_then(|style| style.form);
            policy.citations.get_or_insert(form.unwrap_or_default());
        }
    }
}

/// A file that is not Unicode names its encoding in a comment, as JabRef writes it.
fn decode(file: &File) -> Result<Arc<Source>, Diagnostic> {
    let content = file.publishable()?;
    let refusal = match file.text() {
        Err(refusal) if file.size() <= limits::TEXT_BYTES => refusal,
        read => return read,
    };
    let bytes = content.bytes()?;
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(500)]).to_lowercase();
    let label = head
        .split_once("% encoding:")
        .and_then(|(_, rest)| rest.split_whitespace().next());
    let encoding = label.and_then(|label| Encoding::for_label(label.replace('_', "-").as_bytes()));
    match encoding.and_then(|it| it.decode_without_bom_handling_and_without_replacement(&bytes)) {
        Some(text) => Source::decode(shown(&file.path), text.into_owned().into_bytes()),
        None => {
            Err(refusal
                .hint("or name its encoding in a first line, as in `% Encoding: windows-1252`"))
        }
    }
}

//! Stage four: evaluates every claim and fills its hole.

mod chart;
mod claim;
mod plot;
mod resolver;
mod spans;
mod table;

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

pub use claim::{Claim, ClaimKind};
pub use resolver::Resolver;

use crate::diagnostic::Problems;
use crate::load::{Policy, Site};
use crate::parse::{Draft, Parsed, Prose};
use crate::source::{Source, Span};
use crate::tree::Text;
use crate::value::Value;
use crate::verify::Verified;

/// Text in which every claim holds, in the order of [`Parsed`].
pub struct Resolved {
    pub documents: Vec<Document>,
    pub texts: Vec<Filled>,
    /// Every name that the settings and pages read.
    pub reads: BTreeMap<String, Read>,
}

/// What the audit needs to know of a source file.
pub struct Document {
    pub source: Arc<Source>,
    pub policy: Policy,
    pub folder: String,
    pub claims: Vec<Claim>,
    /// Heading ids that a layout took, and those given instead.
    pub displaced: Vec<(String, String)>,
    /// What a correction reads, which is kept apart from what pages read.
    pub own_reads: crate::lock::Values,
}

pub struct Filled {
    /// Its remaining holes are for `embeds`, which need layouts.
    pub prose: Prose,
    pub embeds: Vec<Embed>,
    /// The keys that it cites, in the order that they are numbered.
    pub cited: Vec<String>,
}

pub enum Embed {
    Widget {
        name: Text,
        values: Value,
        caption: Option<String>,
    },
    Posts {
        folder: Option<Text>,
        limit: Option<usize>,
    },
    Media(Box<crate::media::Figure>),
}

pub struct Read {
    pub value: Value,
    /// The first place that reads it.
    pub span: Span,
    /// The numbers of the documents that read it.
    pub documents: Vec<usize>,
}

pub fn resolve(
    parsed: Parsed,
    site: &Site,
    verified: &Verified,
    problems: &mut Problems,
) -> Resolved {
    let entry_of = |number: usize| {
        site.corrections
            .get(number.checked_sub(1 + site.pages.len())?)
    };
    let done = problems.gather(parsed.numbers().into_par_iter(), |number, found| {
        let draft = parsed.draft(number, found);
        let entry = entry_of(number);
        let accepted = entry
            .zip(site.lock.as_ref())
            .and_then(|(entry, lock)| lock.corrections.get(&entry.id));
        let prefix = entry.map_or(String::new(), |entry| format!("{}:", entry.id));
        Resolver::new(
            number,
            site,
            verified,
            accepted.map(|accepted| &accepted.values),
            prefix,
            found,
        )
        .run(draft)
    });
    let mut resolved = Resolved {
        documents: Vec::new(),
        texts: Vec::new(),
        reads: BTreeMap::new(),
    };
    for (number, (mut document, text, reads)) in done.into_iter().enumerate() {
        for (name, (value, span)) in reads {
            if entry_of(number).is_some() {
                document.own_reads.insert(name, value.into_owned());
            } else {
                resolved
                    .reads
                    .entry(name)
                    .or_insert_with(|| Read {
                        value: value.into_owned(),
                        span,
                        documents: Vec::new(),
                    })
                    .documents
                    .push(number);
            }
        }
        resolved.documents.push(document);
        resolved.texts.push(text);
    }
    resolved
}

/// Only the page at this place among the site's pages.
pub fn resolve_page(
    draft: Draft,
    at: usize,
    site: &Site,
    verified: &Verified,
    problems: &mut Problems,
) -> (Document, Filled) {
    let resolver = Resolver::new(1 + at, site, verified, None, String::new(), problems);
    let (document, text, _) = resolver.run(draft);
    (document, text)
}

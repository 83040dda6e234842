//! Evaluates every claim and fills its hole.

mod account;
mod chart;
mod citations;
mod claim;
mod claims;
mod constants;
mod copies;
mod details;
mod drawn;
mod each;
mod embeds;
mod figures;
mod fill;
mod filled;
mod frozen;

pub mod passages;
mod resolver;
mod says;
mod scope;
mod spans;
mod table;

pub use account::{Disclosed, readable_number};
pub use claim::{Claim, ClaimKind, Computed};
pub use constants::{Comparison, Constants};
pub use details::Details;
pub use each::expand;
pub use filled::{Embed, Filled};
pub use frozen::fraction;

pub use resolver::Document;
pub use scope::Scope;

use crate::common::document::{DocumentId, PerDocument};
use crate::common::spool::Spool;
use crate::stages::load::Site;
use crate::stages::parse::Parsed;
use crate::stages::verify::Verified;
use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::Formula;

/// Text in which every claim holds, in the order of [`Parsed`].
pub struct Resolved {
    pub documents: PerDocument<Document>,
    pub texts: PerDocument<Filled>,
}

pub fn resolve(
    parsed: &Parsed,
    site: &Site,
    verified: &Verified,
    problems: &mut Problems,
) -> Resolved {
    resolve_into(None, parsed, site, verified, problems)
}

/// The same, with the pages' bodies offered to `spool`.
pub fn resolve_into(
    spool: Option<&Spool>,
    parsed: &Parsed,
    site: &Site,
    verified: &Verified,
    problems: &mut Problems,
) -> Resolved {
    let definitions = verified.define(site, problems);
    let ids = site.documents();
    let done = site.gather(
        problems,
        ids.iter().copied(),
        |&id| id,
        |id, found| {
            let (document, mut text, reads) = resolve_one(id, parsed, site, verified, found);
            if let Some((at, spool)) = site.page_at(id).zip(spool) {
                text.put_away(&site.pages[at], spool);
            }
            (document, text, reads)
        },
    );
    let (mut documents, mut texts) = (Vec::with_capacity(ids.len()), Vec::with_capacity(ids.len()));
    for (mut document, text, reads) in done {
        let reads = reads.into_iter();
        document.own_reads = reads
            .map(|(name, (value, _))| (name, value.to_value()))
            .collect();
        documents.push(document);
        texts.push(text);
    }
    let guards = site.corrections.iter().flat_map(|entry| &entry.guard);
    for guard in guards.flat_map(|guard| Formula::of_name(&guard.text)) {
        definitions.needed_by(&guard.expression);
    }
    // A claim that could not be read may have been the one to use a definition.
    if !problems.has_errors() {
        problems.extend(definitions.unused());
    }
    Resolved {
        documents: documents.into(),
        texts: texts.into(),
    }
}

/// Only the page at this place among the site's pages.
pub fn resolve_page(
    parsed: &Parsed,
    at: usize,
    site: &Site,
    verified: &Verified,
    problems: &mut Problems,
) -> (Document, Filled) {
    let (document, text, _) = resolve_one(DocumentId::page(at), parsed, site, verified, problems);
    (document, text)
}

fn resolve_one(
    id: DocumentId,
    parsed: &Parsed,
    site: &Site,
    verified: &Verified,
    problems: &mut Problems,
) -> (Document, Filled, claims::NamesRead) {
    let scope = Scope::new(id, site, verified, problems);
    let mut claims = claims::Claims::new(scope, problems);
    let conditions = parsed.conditions(id, claims.problems);
    let cuts = conditions.choose(&mut |test| claims.holds(test));
    let draft = parsed.draft(id, &cuts, claims.problems);
    resolver::run(claims, &draft)
}

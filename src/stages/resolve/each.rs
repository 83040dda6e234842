//! Puts a page for each row in the place of every template.

use std::sync::Arc;

use super::claims::Claims;
use super::scope::Scope;
use crate::common::document::DocumentId;
use crate::common::{marks, parallel};
use crate::stages::load::each::{self, Each, Row};
use crate::stages::load::{Page, Site};
use crate::stages::parse::{Pattern, unfiltered_text};
use crate::stages::verify::Verified;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::{Formula, Listing, ROW};
use proofpress_markup::tree::Text;

/// Each page is in memory, with its claims, until the whole site holds.
const MOST_PAGES: usize = 200_000;

/// Nothing if a template's pages cannot be made, since every link to them would be reported too.
pub fn expand(site: &mut Site, verified: &Verified, problems: &mut Problems) -> Option<()> {
    if site.pages.iter().all(|page| page.each.is_none()) {
        return Some(());
    }
    verified.define(site, problems);
    let templates = site.pages.iter().enumerate();
    let made: Vec<_> = templates
        .filter_map(|(at, page)| Some(pages_of(at, page.each.as_ref()?, site, verified, problems)))
        .collect();
    site.pages.retain(|page| page.each.is_none());
    for pages in made {
        site.pages.append(&mut pages?);
    }
    site.pages.sort_by(|a, b| a.name.cmp(&b.name));
    problems.take(refuse_twins(&site.pages))
}

fn pages_of(
    at: usize,
    each: &Arc<Each>,
    site: &Site,
    verified: &Verified,
    problems: &mut Problems,
) -> Option<Vec<Page>> {
    let (id, template) = (DocumentId::page(at), &site.pages[at]);
    let formula = problems.take(unfiltered_text(&each.rows))?;
    let slug = problems.take(Pattern::read(&each.slug))?;
    let tags = template.post.tags.iter().map(Pattern::read);
    let tags: Vec<Pattern> = problems.take(tags.collect::<Result<_, _>>())?;
    let scope = Scope::new(id, site, verified, problems);
    let rows = Claims::new(scope, problems).listing(&formula)?;
    problems.take(refuse_count(&rows, &formula))?;
    // It names the row by its place, since its key may be private.
    let row = problems.take(Formula::of_name(ROW))?;
    let page = |at: usize, found: &mut Problems| {
        let mut definitions = template.definitions.clone();
        definitions.push(each.definition(rows.formula(&row, at)));
        let scope = Scope::defining(&definitions, id, site, verified, found);
        let mut claims = Claims::new(scope, found);
        let row = Row {
            each: each.clone(),
            slug: fill(&slug, &mut claims, Each::slug_of)?.into(),
            of: rows.len(),
        };
        let page = template.for_row(row, definitions, &site.settings);
        let mut page = claims.problems.take(page)?;
        for (Text { text, .. }, tag) in page.post.tags.iter_mut().zip(&tags) {
            *text = fill(tag, &mut claims, |text| text.trim().into())?;
        }
        Some(page)
    };
    let (pages, found): (Vec<_>, Vec<_>) = parallel::map(0..rows.len(), |at| {
        let mut found = Problems::default();
        let page = page(at, &mut found);
        // A page that is made meets the same warnings again, under its own name.
        let failed = page.is_none().then(|| (rows.name(at), found));
        (page, failed)
    })
    .into_iter()
    .unzip();
    let (names, found): (Vec<_>, Vec<_>) = found.into_iter().flatten().unzip();
    let failed = names.iter().zip(found);
    let failed = failed.map(|(name, found)| (&**each, rows.len(), name.as_str(), found));
    problems.extend(each::fold(failed));
    pages.into_iter().collect()
}

/// The pattern with each of its values printed without separators, and passed through `tidy`.
fn fill(pattern: &Pattern, claims: &mut Claims, tidy: fn(&str) -> String) -> Option<String> {
    let values = pattern.values.iter().map(|it| claims.plain_text(it));
    let values: Vec<String> = values.collect::<Option<_>>()?;
    Some(marks::fill(&pattern.text, |at, out| {
        *out += &tidy(&values[at])
    }))
}

fn refuse_count(rows: &Listing, formula: &Formula) -> Result<(), Diagnostic> {
    let whole = &rows.whole.datum;
    let (message, hint) = match rows.len() {
        0 if whole.is_single() => (
            format!(
                "`each` needs a list, a map or a table, and this is {}",
                whole.kind()
            ),
            "name the rows themselves, as in `each: area in areas`",
        ),
        0 => (
            "there is no row here, so this would make no page".into(),
            "mend the query, or set `draft: true` until there is one",
        ),
        1..=MOST_PAGES => return Ok(()),
        count => (
            format!("these {count} rows are more than the limit of {MOST_PAGES} pages"),
            "choose some with `where`, or make a page for each `group`",
        ),
    };
    Err(formula.span.error(message).hint(hint))
}

/// `pages` are in the order of their names.
fn refuse_twins(pages: &[Page]) -> Result<(), Diagnostic> {
    let mut shared = pages
        .chunk_by(|a, b| a.name == b.name)
        .filter(|it| it.len() > 1);
    let Some((twins, row)) = shared.next().and_then(|twins| {
        let row = twins.iter().find_map(|page| page.row.as_ref())?;
        Some((twins, row))
    }) else {
        return Ok(());
    };
    let origin = |page: &Page| match page.row.as_ref().and(page.definitions.last()) {
        Some(row) => format!("the row `{}`", row.text),
        None => page.name.clone(),
    };
    let (first, second, address) = (origin(&twins[0]), origin(&twins[1]), &twins[0].output);
    let error = (row.each.slug.span)
        .error(format!("{first} and {second} have one address, {address}"))
        .hint("make the slug of a column that tells the rows apart, or of two");
    Err(match shared.count() {
        0 => error,
        more => error.hint(format!("{} addresses are shared in all", more + 1)),
    })
}

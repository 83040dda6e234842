//! Formats references with hayagriva, in a style of the Citation Style Language.

mod item;
mod write;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use hayagriva::archive::{self, ArchivedStyle};
use hayagriva::citationberg::json::Item;
use hayagriva::citationberg::taxonomy::Locator;
use hayagriva::citationberg::{
    self, CitationFormat, IndependentStyle, Locale, LocaleCode, StyleCategory,
};
use hayagriva::{
    BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest, ElemMeta,
    LocatorPayload, SpecificLocator, standalone_citation,
};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_markup::tree::Text;

use super::{Citations, Reference, Work};
use crate::stages::load::{File, beside};
use write::Writer;

static LOCALES: LazyLock<Vec<Locale>> = LazyLock::new(archive::locales);
static BUILT_IN: LazyLock<IndependentStyle> = LazyLock::new(|| {
    IndependentStyle::from_xml(include_str!("built-in.csl")).expect("the built-in style is valid")
});

#[derive(Debug)]
pub struct Style {
    csl: IndependentStyle,
    /// How it cites. Nothing for a style of footnotes.
    pub form: Option<Citations>,
}

impl Style {
    /// One that hayagriva bundles, or a `.csl` file under `content/`.
    pub fn load(name: &Text, files: &BTreeMap<String, File>) -> Result<Self, Diagnostic> {
        let csl = match find(name, files)? {
            citationberg::Style::Independent(csl) if csl.bibliography.is_some() => csl,
            citationberg::Style::Independent(_) => {
                let error = name.span.error("this style makes no list of references");
                return Err(error.hint("choose one that has a bibliography"));
            }
            citationberg::Style::Dependent(alias) => {
                let error = name.span.error("this style only names another");
                return Err(error.hint(format!("use that one: {}", alias.parent_link.href)));
            }
        };
        let format = csl
            .info
            .category
            .iter()
            .find_map(|category| match category {
                StyleCategory::CitationFormat { format } => Some(format),
                _ => None,
            });
        let form = match format {
            Some(CitationFormat::Numeric) => Some(Citations::Numeric),
            Some(CitationFormat::Note) | None => None,
            Some(_) => Some(Citations::AuthorYear),
        };
        Ok(Self { csl, form })
    }

    /// The references of works that are listed together, each in the place of its work.
    pub fn references(&self, works: &[&Work], language: &str) -> Vec<Reference> {
        let items: Vec<Item> = works
            .iter()
            .enumerate()
            .map(|(id, work)| item::styled(id, work))
            .collect();
        let mut driver = BibliographyDriver::new();
        for item in &items {
            driver.citation(request(CitationItem::with_entry(item), &self.csl, language));
        }
        let done = driver.finish(BibliographyRequest::new(
            &self.csl,
            locale(language),
            &LOCALES,
        ));
        let cited = works.iter().zip(&done.citations).map(|(work, cited)| {
            let inside = cited.citation.find_meta(&ElemMeta::Entry(0));
            let parts = inside.map_or(&[][..], |inside| &inside.children.0);
            let year = Writer::of(work).without_names().text(parts);
            let year = year.trim_matches([',', ' ']);
            Reference {
                label: Writer::of(work).text(parts),
                year: if year.is_empty() { &work.year } else { year }.into(),
                ..Reference::default()
            }
        });
        let mut references: Vec<Reference> = cited.collect();
        for (place, entry) in done
            .bibliography
            .into_iter()
            .flat_map(|list| list.items)
            .enumerate()
        {
            if let Ok(at) = entry.key.parse::<usize>() {
                let first = Writer::of(works[at]).html(entry.first_field.as_slice());
                let rest = Writer::of(works[at]).html(&entry.content.0);
                references[at].html = format!("{first} {rest}").trim().into();
                references[at].place = place;
            }
        }
        references
    }

    /// What pages add to the end of a citation, unless the style leaves them out.
    pub fn pages(&self, work: &Work, pages: &str, language: &str) -> Option<String> {
        let item = item::styled(0, work);
        let close = self
            .csl
            .citation
            .layout
            .suffix
            .as_deref()
            .unwrap_or_default();
        let cite = |locator| {
            let request = request(
                CitationItem::with_locator(&item, locator),
                &self.csl,
                language,
            );
            let text = Writer::of(work).text(&standalone_citation(request).0);
            text.strip_suffix(close).map(String::from)
        };
        let located = cite(Some(SpecificLocator(
            Locator::Page,
            LocatorPayload::Str(pages),
        )))?;
        let added = located.strip_prefix(&cite(None)?)?;
        (!added.is_empty()).then(|| added.into())
    }
}

/// A reference in our own style. With a `year` it starts as a list by author and year needs.
pub fn built_in(work: &Work, year: Option<&String>, language: &str) -> String {
    let item = item::of(0, work, year.map(|year| ("citation-label", year.clone())));
    // The style has its English words, which spares most builds the decoding of every language's.
    let locales = if language.split('-').next() == Some("en") {
        &[][..]
    } else {
        &LOCALES
    };
    let items = vec![CitationItem::with_entry(&item)];
    let parts = standalone_citation(CitationRequest::new(
        items,
        &BUILT_IN,
        locale(language),
        locales,
        None,
    ));
    Writer::of(work).citing_titles().html(&parts.0)
}

fn request<'a>(
    item: CitationItem<'a, Item>,
    style: &'a IndependentStyle,
    language: &str,
) -> CitationRequest<'a, Item> {
    CitationRequest::new(vec![item], style, locale(language), &LOCALES, None)
}

/// Plain `en`, which a site has by default, leaves a style its own language.
fn locale(language: &str) -> Option<LocaleCode> {
    (language != "en").then(|| LocaleCode(language.into()))
}

fn find(
    Text { text, span }: &Text,
    files: &BTreeMap<String, File>,
) -> Result<citationberg::Style, Diagnostic> {
    if let Some(bundled) = ArchivedStyle::by_name(&text.to_lowercase()) {
        return Ok(bundled.get());
    }
    let Some(file) = files.get(&beside("", text)) else {
        let bundled = ArchivedStyle::all()
            .iter()
            .flat_map(|style| style.names())
            .copied();
        let own = files
            .keys()
            .map(String::as_str)
            .filter(|name| name.ends_with(".csl"));
        return Err(span
            .error(format!("there is no citation style `{text}`"))
            .suggest(text, bundled.chain(own))
            .hint("name one such as \"apa\", \"chicago-author-date\", \"ieee\" or \"vancouver\", or a .csl file under content/"));
    };
    citationberg::Style::from_xml(&file.text()?.text)
        .map_err(|error| span.error(format!("`{text}` is not a valid citation style: {error}")))
}

//! The sitemap, which needs a `base_url`.

use jiff::civil::Date;
use tera::Value;

use super::context::object;
use super::layout::Layout;
use super::log::Entry;
use super::sheet::{LOG, NOT_FOUND, Sheet};
use super::volumes;
use crate::common::marks::generated;
use crate::common::parallel;
use proofpress_core::diagnostic::Diagnostic;

const SITEMAP: &str = "sitemap.xml";
const INDEX: &str = "parts/sitemaps.xml";
/// The most addresses that the protocol allows in one file.
const ADDRESSES: usize = 50_000;

/// `lists` are the pages of tags.
pub fn sheets(layout: &Layout, log: &[Entry], lists: &[Sheet]) -> Result<Vec<Sheet>, Diagnostic> {
    if layout.site.settings.base_url.is_none() {
        return Ok(Vec::new());
    }
    let place = |(path, date): (&str, Option<Date>)| {
        let day = date.map_or(String::new(), |date| generated(&date.to_string()));
        object([
            ("url", layout.listed_address(path)),
            ("updated", day.into()),
        ])
    };
    let pages = layout.site.pages.iter().enumerate();
    let pages = pages
        .filter(|(_, page)| page.output != NOT_FOUND)
        .map(|(at, page)| {
            let corrections = (log.iter()).filter(|entry| entry.pages.binary_search(&at).is_ok());
            let dates = corrections.map(|entry| entry.date).chain(page.date);
            (
                page.output.as_str(),
                dates
                    .chain(page.post.updated.map(|date| date.first_day()))
                    .max(),
            )
        });
    let lists = lists.iter().map(|sheet| (sheet.path.as_str(), None));
    let added = log
        .last()
        .map(|entry| (LOG, Some(entry.date)))
        .into_iter()
        .chain([(volumes::PAGE, None)]);
    let places = parallel::map(pages.chain(lists).chain(added), place);
    if places.len() <= ADDRESSES {
        return Ok(vec![Sheet::xml(
            SITEMAP.into(),
            layout.part(SITEMAP, places.into())?,
        )]);
    }
    let mut sheets = Vec::new();
    for (part, number) in places.chunks(ADDRESSES).zip(1..) {
        let marked = layout.part(SITEMAP, part.to_vec().into())?;
        sheets.push(Sheet::xml(format!("sitemap-{number}.xml"), marked));
    }
    let parts: Vec<Value> = sheets
        .iter()
        .map(|sheet| place((&sheet.path, None)))
        .collect();
    sheets.push(Sheet::xml(
        SITEMAP.into(),
        layout.part(INDEX, parts.into())?,
    ));
    Ok(sheets)
}

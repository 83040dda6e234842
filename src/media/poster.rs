//! A page's sharing image.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use tera::Value;

use super::figure::Figure;
use super::raster;
use super::studio::{Studio, sheet};
use crate::diagnostic::{Diagnostic, Problems};
use crate::html;
use crate::load::{Content, Page};
use crate::render::Sheet;
use crate::render::context::object;
use crate::source::Source;
use crate::tree::Text;

const FILE: &str = "poster.png";
const TEMPLATE: &str = "poster.svg";

/// The last drawing of each poster, with its SVG, so that a preview redraws only what an edit has changed.
static DRAWN: Mutex<BTreeMap<String, (String, Content)>> = Mutex::new(BTreeMap::new());

/// Where a page's poster is written, if it has one.
pub fn poster_of(page: &Page) -> Option<String> {
    page.poster.as_ref().map(|_| path(page))
}

/// The PNG for an audited sheet, if that is a poster. `page` is the file that asked for it.
pub fn develop(path: &str, svg: &str, page: &Arc<Source>) -> Result<Option<Content>, Diagnostic> {
    if !path.ends_with(FILE) || svg.is_empty() {
        return Ok(None);
    }
    if let Ok(drawn) = DRAWN.lock()
        && let Some((_, png)) = drawn.get(path).filter(|(old, _)| old == svg)
    {
        return Ok(Some(png.clone()));
    }
    let png = raster::check(svg, page)
        .and_then(|()| raster::png(svg))
        .map(|png| Content::Bytes(png.into()))
        .map_err(|mut error| {
            error.message = format!("cannot draw {path}: {}", error.message);
            error.or_at(&page.span(0..0))
        })?;
    if let Ok(mut drawn) = DRAWN.lock() {
        drawn.insert(path.into(), (svg.into(), png.clone()));
    }
    Ok(Some(png))
}

impl Studio<'_> {
    /// A poster that fails is left empty, so that links to it are not reported too.
    pub(super) fn poster(
        &self,
        at: usize,
        figure: &Figure,
        template: Option<&Text>,
        problems: &mut Problems,
    ) -> Sheet {
        let template = template.map_or((TEMPLATE, &figure.span), |name| (&name.text, &name.span));
        let svg = problems.take(self.picture(at, figure, template, Value::none()));
        sheet(at, path(&self.site.pages[at]), svg.unwrap_or_default())
    }

    pub(super) fn poster_shown(&self, at: usize, figure: &Figure) -> Result<Value, Diagnostic> {
        let path = poster_of(&self.site.pages[at]).ok_or_else(|| {
            let error = figure.span.error("this page has no poster to show");
            error.hint("add `poster: true` to its front matter")
        })?;
        Ok(object([
            ("url", html::rooted(&path).into()),
            ("page", self.summaries[at].values.clone()),
        ]))
    }
}

fn path(page: &Page) -> String {
    let stem = page.output.strip_suffix(".html").unwrap_or(&page.output);
    match stem.strip_suffix("index") {
        Some(folder) if folder.is_empty() || folder.ends_with('/') => [folder, FILE].concat(),
        _ => format!("{stem}.{FILE}"),
    }
}

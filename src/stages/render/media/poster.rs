//! A page's sharing image.

use tera::Value;

use super::picture::picture;
use crate::stages::load::Page;
use crate::stages::parse::media::Media;
use crate::stages::render::context::object;
use crate::stages::render::layout::Layout;
use crate::stages::render::sheet::{Sheet, SheetKind};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::html;
use proofpress_markup::tree::Text;

const FILE: &str = "poster.png";
const TEMPLATE: &str = "poster.svg";

/// Where a page's poster is written, if it has one.
pub fn poster_of(page: &Page) -> Option<String> {
    page.poster.as_ref().map(|_| path(page))
}

/// A poster that fails is left empty, so that links to it are not reported too.
pub fn sheet(
    layout: &Layout,
    at: usize,
    media: &Media,
    template: Option<&Text>,
    problems: &mut Problems,
) -> Sheet {
    let template = template.map_or((TEMPLATE, &media.span), |name| (&name.text, &name.span));
    let svg = problems.take(picture(layout, at, media, template, Value::none()));
    Sheet::of_page(
        SheetKind::Poster,
        at,
        path(&layout.site.pages[at]),
        svg.unwrap_or_default(),
    )
}

pub fn shown(layout: &Layout, at: usize, media: &Media) -> Result<Value, Diagnostic> {
    let path = poster_of(&layout.site.pages[at]).ok_or_else(|| {
        let error = media.span.error("this page has no poster to show");
        error.hint("add `poster: true` to its front matter")
    })?;
    Ok(object([
        ("url", html::rooted(&path).into()),
        ("page", layout.page(at)),
    ]))
}

fn path(page: &Page) -> String {
    let stem = page.output.strip_suffix(".html").unwrap_or(&page.output);
    match stem.strip_suffix("index") {
        Some(folder) if folder.is_empty() || folder.ends_with('/') => [folder, FILE].concat(),
        _ => format!("{stem}.{FILE}"),
    }
}

//! Fills the SVG template of a poster or a scene.

use tera::Value;

use crate::common::marks;
use crate::stages::parse::media::Media;
use crate::stages::render::layout::Layout;
use crate::stages::render::{context, widget};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Span;
use proofpress_core::value;

/// `asked` is where its name was typed.
pub fn picture(
    layout: &Layout,
    at: usize,
    media: &Media,
    (template, asked): (&str, &Span),
    timing: Value,
) -> Result<String, Diagnostic> {
    let templates = &layout.site.layouts.templates;
    let Some(source) = templates.get(template) else {
        let pictures = templates.keys().filter(|name| name.ends_with(".svg"));
        return Err(asked
            .error(format!("there is no template `{template}` in templates/"))
            .suggest(template, pictures));
    };
    let named = media.values.iter();
    let values = value::Value::map(named.map(|(key, value)| (&key.text, value.clone())));
    let (words, locale) = (&media.words, &layout.site.pages[at].policy.locale);
    let variables = [
        ("values", context::convert(&values, &context::plain)),
        (
            "shown",
            context::convert(&values, &|value| widget::shown(value, locale)),
        ),
        ("title", context::text(words.title.as_ref())),
        ("description", context::text(words.description.as_ref())),
        ("labels", words.labels.clone().into()),
        ("notes", words.notes.clone().into()),
        ("scene", timing),
        ("page", layout.page(at)),
        ("site", layout.shared.clone()),
    ];
    let failed = |why: String, place: Option<Span>| {
        asked
            .error(format!("`{template}` cannot draw this"))
            .hint(why)
            .related(&place.unwrap_or_else(|| source.span(0..0)), "the template")
    };
    let svg = layout
        .engine
        .render(template, variables)
        .map_err(|cause| failed(cause.message, cause.span))?;
    // A browser shows nothing at all of an SVG file that is not well formed.
    roxmltree::Document::parse(&format!("<svg>{}</svg>", marks::strip(&svg)))
        .map_err(|error| failed(format!("what it gives is not XML: {error}"), None))?;
    Ok(svg)
}

//! Makes every poster and film of a site, and puts each figure in its page.

use rayon::prelude::*;
use resvg::usvg::roxmltree;
use tera::Value;

use super::figure::{Figure, Kind};
use super::film::Film;
use crate::corrections::Ledger;
use crate::diagnostic::{Diagnostic, Problems};
use crate::load::{Site, normal_name};
use crate::render::context::{self, Summary, object, safe};
use crate::render::engine::Engine;
use crate::render::{Format, Sheet, widget};
use crate::resolve::{Embed, Filled};
use crate::source::Span;
use crate::{marks, value};

/// What the renderer lends to make media with. A page is known by its place among the site's pages.
pub struct Studio<'a> {
    pub site: &'a Site,
    pub ledger: &'a Ledger,
    pub engine: &'a Engine,
    pub summaries: &'a [Summary],
    /// The layouts' `site`.
    pub shared: &'a Value,
    /// Which pages have scenes.
    pub filmed: &'a [bool],
}

impl Studio<'_> {
    /// The sheets that posters and films add to the site.
    pub fn produce(&self, pages: &[Filled], problems: &mut Problems) -> Vec<Sheet> {
        let made = problems.gather(pages.par_iter().enumerate(), |(at, text), found| {
            let mut sheets = self.film(at, &Film::of(text), found);
            for figure in figures(text) {
                if let Kind::Poster { template } = &figure.kind {
                    sheets.push(self.poster(at, figure, template.as_ref(), found));
                }
            }
            sheets
        });
        made.into_iter().flatten().collect()
    }

    /// Fills the holes that media leave in a page's body.
    pub fn place(&self, at: usize, text: &mut Filled, problems: &mut Problems) {
        if figures(text).next().is_none() {
            return;
        }
        let film = Film::of(text);
        text.prose.body = marks::fill(&text.prose.body, |index, out| match &text.embeds[index] {
            Embed::Media(figure) => {
                let html = problems.take(self.show(at, figure, &film));
                out.extend([marks::NOWHERE, &html.unwrap_or_default()]);
            }
            _ => out.push_str(&marks::hole(index)),
        });
    }

    /// Fills the SVG template of a poster or a scene. `asked` is where its name was typed.
    pub(super) fn picture(
        &self,
        at: usize,
        figure: &Figure,
        (template, asked): (&str, &Span),
        timing: Value,
    ) -> Result<String, Diagnostic> {
        let templates = &self.site.layouts.templates;
        let Some(source) = templates.get(template) else {
            let pictures = templates.keys().filter(|name| name.ends_with(".svg"));
            return Err(asked
                .error(format!("there is no template `{template}` in templates/"))
                .suggest(template, pictures));
        };
        let named = figure.values.iter();
        let values = value::Value::map(named.map(|(key, value)| (&key.text, value.clone())));
        let (words, locale) = (&figure.words, &self.site.pages[at].policy.locale);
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
            ("page", self.summaries[at].values.clone()),
            ("site", self.shared.clone()),
        ];
        let failed = |why: String, place: Option<Span>| {
            asked
                .error(format!("`{template}` cannot draw this"))
                .hint(why)
                .related(&place.unwrap_or_else(|| source.span(0..0)), "the template")
        };
        let svg = self
            .engine
            .render(template, variables)
            .map_err(|cause| failed(cause.message, cause.span))?;
        // A browser shows nothing at all of an SVG file that is not well formed.
        roxmltree::Document::parse(&format!("<svg>{}</svg>", marks::strip(&svg)))
            .map_err(|error| failed(format!("what it gives is not XML: {error}"), None))?;
        Ok(svg)
    }

    /// A small layout that gets `part`, as the generator's other parts do.
    pub(super) fn part(&self, name: &str, part: Value) -> Result<String, Diagnostic> {
        self.engine
            .render(name, [("part", part), ("site", self.shared.clone())])
    }

    fn show(&self, at: usize, figure: &Figure, film: &Film) -> Result<String, Diagnostic> {
        let (layout, shown) = match &figure.kind {
            Kind::Scene { .. } => ("parts/scene.html", film.transcript(figure)),
            Kind::FilmShown { script } => (
                "parts/film.html",
                self.film_shown(at, figure, script.as_ref())?,
            ),
            Kind::Poster { .. } | Kind::PosterShown => {
                ("parts/poster.html", self.poster_shown(at, figure)?)
            }
            // One that is missing has been reported.
            Kind::Handmade { file } => match self.handmade(at, figure, file) {
                Some(shown) => ("parts/media.html", shown),
                None => return Ok(String::new()),
            },
        };
        let caption = safe(figure.captions.join(" "));
        self.part(layout, object([("shown", shown), ("caption", caption)]))
    }
}

pub(super) fn figures(text: &Filled) -> impl Iterator<Item = &Figure> {
    text.embeds.iter().filter_map(|embed| match embed {
        Embed::Media(figure) => Some(&**figure),
        _ => None,
    })
}

/// The audit reads SVG as it does within a page, so that its claims reach the record.
pub(super) fn sheet(at: usize, path: String, marked: String) -> Sheet {
    Sheet {
        path,
        marked,
        document: at + 1,
        format: Format::Html,
    }
}

/// The name under `content/` that a path typed in the page `from` means.
pub(super) fn beside(from: &str, path: &str) -> String {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.truncate(if path.starts_with('/') {
        0
    } else {
        parts.len() - 1
    });
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    normal_name(&parts.join("/"))
}

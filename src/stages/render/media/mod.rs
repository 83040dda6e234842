//! Makes every poster and film of a site, and puts each in its page.
//!
//! A poster or a film is one more sheet of marked SVG. Pixels are drawn only from what the audit has read.

mod film;
#[cfg(feature = "posters")]
mod fit;
#[cfg(feature = "posters")]
pub mod fonts;
mod handmade;
mod lettering;
pub mod motion;
mod picture;
mod poster;

use crate::common::parallel;
use crate::stages::parse::media::{Media, MediaKind};
pub use film::{file as film_file, has_film};
#[cfg(feature = "posters")]
pub use fit::fit;
pub use lettering::moments;
pub use poster::poster_of;

use crate::common::marks;
use crate::stages::corrections::Ledger;
use crate::stages::render::context::{object, safe};
use crate::stages::render::layout::Layout;
use crate::stages::render::sheet::Sheet;
use crate::stages::resolve::{Embed, Filled};
use film::Film;
use proofpress_core::diagnostic::{Diagnostic, Problems};

/// Why a program without the `posters` feature cannot set or draw a picture's text.
#[cfg(not(feature = "posters"))]
pub const NO_FONTS: &str = "this proofpress was compiled without the `posters` feature";

#[cfg(not(feature = "posters"))]
pub fn fit(_: &str, _: tera::Kwargs, _: &tera::State) -> tera::TeraResult<tera::Value> {
    Err(tera::Error::message(NO_FONTS))
}

/// A page is known by its place among the site's pages.
pub struct MediaRenderer<'a> {
    pub layout: Layout<'a>,
    pub ledger: &'a Ledger,
    /// Which pages have scenes.
    pub filmed: &'a [bool],
}

impl MediaRenderer<'_> {
    /// The sheets that posters and films add to the site.
    pub fn produce(&self, pages: &[Filled], problems: &mut Problems) -> Vec<Sheet> {
        let made = parallel::gather(problems, pages.iter().enumerate(), |(at, text), found| {
            let mut sheets = film::sheets(&self.layout, at, &Film::of(text), found);
            for media in text.media() {
                if let MediaKind::Poster { template } = &media.kind {
                    sheets.push(poster::sheet(
                        &self.layout,
                        at,
                        media,
                        template.as_ref(),
                        found,
                    ));
                }
            }
            sheets
        });
        made.into_iter().flatten().collect()
    }

    /// Fills the holes that media leave in a page's body.
    pub fn place(&self, at: usize, text: &mut Filled, problems: &mut Problems) {
        if text.media().next().is_none() {
            return;
        }
        let film = Film::of(text);
        text.prose.body = marks::fill(&text.prose.body, |index, out| match &text.embeds[index] {
            Embed::Media(media) => {
                let html = problems.take(self.show(at, media, &film));
                out.extend([marks::NOWHERE, &html.unwrap_or_default()]);
            }
            _ => out.push_str(&marks::hole(index)),
        });
    }

    fn show(&self, at: usize, media: &Media, film: &Film) -> Result<String, Diagnostic> {
        let (part, shown) = match &media.kind {
            MediaKind::Scene { .. } => (
                "parts/scene.html",
                film::transcript(&self.layout, at, film, media),
            ),
            MediaKind::FilmShown { script } => (
                "parts/film.html",
                film::shown(&self.layout, self.filmed, at, media, script.as_ref())?,
            ),
            MediaKind::Poster { .. } | MediaKind::PosterShown => {
                ("parts/poster.html", poster::shown(&self.layout, at, media)?)
            }
            // One that is missing has been reported.
            MediaKind::Handmade { file } => {
                match handmade::shown(&self.layout, self.ledger, at, media, file) {
                    Some(shown) => ("parts/media.html", shown),
                    None => return Ok(String::new()),
                }
            }
        };
        let caption = safe(media.captions.join(" "));
        self.layout
            .part(part, object([("shown", shown), ("caption", caption)]))
    }
}

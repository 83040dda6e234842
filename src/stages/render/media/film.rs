//! A page of scenes becomes an animated SVG and a caption track; the page itself is the transcript.

use tera::Value;

use super::lettering::lettering;
use super::motion;
use super::picture::picture;
use crate::common::document::DocumentId;
use crate::common::marks;
use crate::stages::load::beside;
use crate::stages::parse::media::{Media, MediaKind};
use crate::stages::render::context::{object, safe};
use crate::stages::render::layout::Layout;
use crate::stages::render::sheet::{Sheet, SheetKind};
use crate::stages::resolve::Filled;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::html;
use proofpress_markup::scan::{self, Context, Tag, Visitor};
use proofpress_markup::tree::Text;

const FRAME: &str = "film.svg";
/// How far through the first scene the film stands when it is not playing.
const STILL: f64 = 0.9;

/// The scenes of one page, which for most pages are none.
pub(super) struct Film<'a>(Vec<Scene<'a>>);

struct Scene<'a> {
    media: &'a Media,
    name: &'a Text,
    start: f64,
    seconds: f64,
}

/// A caption, and the seconds between which it is shown.
struct Cue<'a> {
    html: &'a str,
    start: f64,
    end: f64,
}

pub fn has_film(page: &Filled) -> bool {
    !Film::of(page).0.is_empty()
}

impl<'a> Film<'a> {
    pub fn of(page: &'a Filled) -> Self {
        let mut film = Self(Vec::new());
        for media in page.media() {
            if let MediaKind::Scene { name, seconds } = &media.kind {
                film.0.push(Scene {
                    media,
                    name,
                    start: film.seconds(),
                    seconds: *seconds,
                });
            }
        }
        film
    }

    fn seconds(&self) -> f64 {
        self.0.last().map_or(0.0, |last| last.start + last.seconds)
    }

    fn cues(&self) -> impl Iterator<Item = Cue<'_>> {
        self.0.iter().flat_map(Scene::cues)
    }

    fn track(&self) -> String {
        let stamp = |seconds: f64| {
            let all = (seconds * 1000.0).round() as u64;
            let (hours, minutes, seconds) = (all / 3_600_000, all / 60_000 % 60, all / 1000 % 60);
            format!("{hours:02}:{minutes:02}:{seconds:02}.{:03}", all % 1000)
        };
        let cue = |cue: Cue| {
            let text = marks::strip(&spoken(cue.html))
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            format!("\n{} --> {}\n{text}\n", stamp(cue.start), stamp(cue.end))
        };
        format!("WEBVTT\n{}", self.cues().map(cue).collect::<String>())
    }
}

impl Scene<'_> {
    /// Captions share a scene equally, so that its template knows when each begins.
    fn cues(&self) -> impl Iterator<Item = Cue<'_>> {
        let each = self.seconds / self.media.captions.len() as f64;
        let captions = self.media.captions.iter().enumerate();
        captions.map(move |(at, html)| Cue {
            html,
            start: self.start + each * at as f64,
            end: self.start + each * (at + 1) as f64,
        })
    }
}

pub(super) fn sheets(
    layout: &Layout,
    at: usize,
    film: &Film,
    problems: &mut Problems,
) -> Vec<Sheet> {
    let Some(first) = film.0.first() else {
        return Vec::new();
    };
    let scenes: Vec<Value> = film
        .0
        .iter()
        .filter_map(|scene| problems.take(scene_values(layout, at, scene)))
        .collect();
    let cue = |cue: Cue| {
        object([
            ("text", (spoken(cue.html) + marks::NOWHERE).into()),
            ("start", cue.start.into()),
            ("end", cue.end.into()),
        ])
    };
    // Just before the first caption gives way to the second.
    let still = first.cues().next().map_or(0.0, |cue| cue.end * STILL);
    let page = &layout.site.pages[at];
    let part = object([
        ("page", layout.page(at)),
        ("language", page.policy.locale.tag.as_str().into()),
        ("scenes", scenes.into()),
        ("cues", film.cues().map(cue).collect::<Vec<_>>().into()),
        ("seconds", film.seconds().into()),
        ("still", still.into()),
    ]);
    let svg = layout.part(FRAME, part).and_then(|svg| {
        motion::animate(&svg, film.seconds(), still).map_err(|why| unmoving(layout, FRAME, why))
    });
    let svg = problems.take(svg).unwrap_or_default();
    let track = Sheet {
        path: file(&page.output, "vtt"),
        // The same captions are audited in the picture, where their claims are listed.
        marked: marks::wrap(marks::Zone::Quoted, &film.track()),
        document: DocumentId::SETTINGS,
        kind: SheetKind::Listing,
    };
    vec![
        Sheet::of_page(SheetKind::Film, at, file(&page.output, "svg"), svg),
        track,
    ]
}

/// What a scene's own page shows of it.
pub(super) fn transcript(layout: &Layout, at: usize, film: &Film, media: &Media) -> Value {
    let scene = film.0.iter().find(|it| std::ptr::eq(it.media, media));
    let address = html::rooted(&file(&layout.site.pages[at].output, "svg"));
    let line = |cue: Cue| {
        let start = cue.start as u64;
        let time = marks::generated(&format!("{}:{:02}", start / 60, start % 60));
        // By then the caption has faded in.
        let moment = cue.start + (cue.end - cue.start) / 8.0;
        object([
            ("time", time.into()),
            ("url", format!("{address}#t={moment:.1}").into()),
            ("html", safe(cue.html.into())),
        ])
    };
    let lines: Vec<Value> = scene.into_iter().flat_map(Scene::cues).map(line).collect();
    // A scene that cannot be drawn is reported when the film is made.
    let svg = scene.and_then(|scene| scene_picture(layout, at, scene).ok());
    let groups = lettering(&svg.unwrap_or_default()).into_iter();
    let groups: Vec<Value> = groups.map(Value::from).collect();
    object([("cues", lines.into()), ("lettering", groups.into())])
}

pub fn shown(
    layout: &Layout,
    filmed: &[bool],
    at: usize,
    media: &Media,
    script: Option<&Text>,
) -> Result<Value, Diagnostic> {
    let pages = &layout.site.pages;
    let here = &pages[at];
    let name = script.map_or(here.name.clone(), |script| {
        beside(here.file(), &script.text)
    });
    let scripts = || (0..pages.len()).filter(|&at| filmed[at]);
    let found = scripts()
        .find(|&at| pages[at].name == name)
        .ok_or_else(|| {
            script
                .map_or(&media.span, |script| &script.span)
                .error(format!("`{name}` is not a published page with scenes"))
                .suggest(&name, scripts().map(|at| &pages[at].name))
                .hint("`script` names the page that holds the film's `scene` blocks")
        })?;
    let address = |extension| html::rooted(&file(&pages[found].output, extension)).into();
    Ok(object([
        ("url", address("svg")),
        ("track", address("vtt")),
        ("page", layout.page(found)),
        ("elsewhere", (found != at).into()),
    ]))
}

fn scene_values(layout: &Layout, at: usize, scene: &Scene) -> Result<Value, Diagnostic> {
    let Scene { media, name, .. } = scene;
    // Flattened to a line of text, a power or a fraction would read as another number.
    let raised = |html: &String| {
        ["<math", "<sup", "<sub"]
            .iter()
            .any(|tag| html.contains(tag))
    };
    if media.captions.iter().any(raised) {
        let error = name
            .span
            .error("a film's caption cannot hold a formula, a note or raised text");
        return Err(error.hint("write it in words or plain characters"));
    }
    Ok(object([
        ("picture", safe(scene_picture(layout, at, scene)?)),
        ("start", scene.start.into()),
        ("end", (scene.start + scene.seconds).into()),
    ]))
}

/// A scene's SVG, timed from the start of the film.
fn scene_picture(layout: &Layout, at: usize, scene: &Scene) -> Result<String, Diagnostic> {
    let Scene { media, name, .. } = scene;
    let template = format!("film/{}.svg", name.text);
    let timing = object([
        ("seconds", scene.seconds.into()),
        ("captions", (media.captions.len() as u64).into()),
    ]);
    let svg = picture(layout, at, media, (&template, &name.span), timing)?;
    motion::delay(&svg, scene.start).map_err(|why| unmoving(layout, &template, why))
}

fn unmoving(layout: &Layout, template: &str, why: String) -> Diagnostic {
    let source = &layout.site.layouts.templates[template];
    let at = source.text.find(motion::ATTRIBUTE).unwrap_or(0);
    let error = source.span(at..at + 1).error(why);
    error.hint("write motion as <g data-keys=\"0 opacity=0; 1.5 opacity=1 x=40\">")
}

/// One of the files that the film of the page `output` is written to.
pub fn file(output: &str, extension: &str) -> String {
    let stem = output.strip_suffix(".html").unwrap_or(output);
    format!("{stem}.{extension}")
}

/// A caption's marked text, without the numbers of the works that it cites.
fn spoken(html: &str) -> String {
    #[derive(Default)]
    struct Words {
        text: String,
        /// The depth of the citation that is open.
        citation: Option<usize>,
    }
    impl Visitor for Words {
        fn start(&mut self, tag: &Tag, context: Context) {
            if tag.get("class") == Some("citation") {
                self.citation = Some(context.depth);
            }
            self.text.extend(context.block.then_some(' '));
        }
        fn end(&mut self, context: Context) {
            self.citation.take_if(|depth| *depth == context.depth);
        }
        fn text(&mut self, text: &str, _: usize, context: Context) {
            if self.citation.is_none() && !context.unseen {
                self.text.push_str(text);
            }
        }
    }
    let mut words = Words::default();
    scan::scan(html, &mut words);
    scan::collapse(&words.text)
}

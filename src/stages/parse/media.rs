//! What an author writes: the `scene`, `film`, `poster` and `media` blocks, and a page's `poster` key.

use super::{Reader, unfiltered_text};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::Formula;
use proofpress_core::source::Span;
use proofpress_core::value::Value;
use proofpress_markup::tree::{Fields, Node, Text};

const BLOCKS: [&str; 4] = ["scene", "film", "poster", "media"];
/// The keys that these blocks may give more than once.
pub const REPEATED: [&str; 4] = ["caption", "label", "note", "shows"];
const SECONDS_PER_CAPTION: f64 = 5.0;
const SECONDS: std::ops::RangeInclusive<f64> = 1.0..=600.0;

/// `V` is a formula until it is resolved, and then its value.
#[derive(Clone)]
pub struct Media<V = Value> {
    pub kind: MediaKind,
    pub span: Span,
    /// Marked HTML.
    pub captions: Vec<String>,
    pub words: Words,
    pub values: Vec<(Text, V)>,
}

#[derive(Clone)]
pub enum MediaKind {
    Scene {
        name: Text,
        seconds: f64,
    },
    /// The page's own poster, from its front matter.
    Poster {
        template: Option<Text>,
    },
    /// The place where a page shows its poster.
    PosterShown,
    FilmShown {
        script: Option<Text>,
    },
    Handmade {
        file: Text,
    },
}

/// The prose in a picture, as marked plain text.
#[derive(Clone, Default)]
pub struct Words {
    pub title: Option<String>,
    pub description: Option<String>,
    pub labels: Vec<String>,
    pub notes: Vec<String>,
}

pub fn is_block(info: &str) -> bool {
    BLOCKS.contains(&info.split_whitespace().next().unwrap_or_default())
}

impl Media<Formula> {
    /// A fenced block, whose first line is `kind` and, for a scene, its `name`.
    pub fn block(
        reader: &mut Reader,
        kind: &str,
        name: Text,
        node: &Node,
    ) -> Result<Self, Problems> {
        let mut fields = Fields::of(node);
        let captions = fields.every("caption", Node::texts).concat();
        let mut media = Self::new(MediaKind::PosterShown, node);
        media.captions = captions.iter().map(|text| reader.inline(text)).collect();
        match kind {
            "scene" => {
                fields.require("caption", Node::text);
                media.kind = MediaKind::Scene {
                    name,
                    seconds: fields
                        .get("seconds", seconds)
                        .unwrap_or(SECONDS_PER_CAPTION * captions.len() as f64),
                };
                return media.picture(reader, fields);
            }
            "film" => {
                let script = fields.get("script", Node::text);
                media.kind = MediaKind::FilmShown { script };
            }
            "media" => {
                if let Some(file) = fields.require("file", Node::text) {
                    media.kind = MediaKind::Handmade { file };
                }
                media.words.description = reader.plain(fields.require("alt", Node::text).as_ref());
                fields.require("shows", Node::text);
                for text in fields.every("shows", Node::texts).concat() {
                    let formula = fields.problems.take(formula(&text));
                    media.values.extend(formula.map(|formula| (text, formula)));
                }
            }
            _ => {}
        }
        fields.finish().or(media)
    }

    /// The value of a page's `poster` key: `true`, or a table.
    pub fn poster(reader: &mut Reader, node: &Node) -> Result<Self, Problems> {
        if node.bool().is_ok() {
            return Ok(Self::new(MediaKind::Poster { template: None }, node));
        }
        let hint = "write `poster: true`, or a table with a `template` and its values";
        node.entries().map_err(|error| error.hint(hint))?;
        let mut fields = Fields::of(node);
        let template = fields.get("template", Node::text);
        Self::new(MediaKind::Poster { template }, node).picture(reader, fields)
    }

    fn new(kind: MediaKind, node: &Node) -> Self {
        Self {
            kind,
            span: node.span.clone(),
            captions: Vec::new(),
            words: Words::default(),
            values: Vec::new(),
        }
    }

    /// Reads a template's prose. Every key that is left names a value.
    fn picture(mut self, reader: &mut Reader, mut fields: Fields) -> Result<Self, Problems> {
        let [title, description] =
            ["title", "description"].map(|key| reader.plain(fields.get(key, Node::text).as_ref()));
        let [labels, notes] = ["label", "note"].map(|key| {
            fields
                .every(key, Node::texts)
                .concat()
                .iter()
                .filter_map(|text| reader.plain(Some(text)))
                .collect()
        });
        self.words = Words {
            title,
            description,
            labels,
            notes,
        };
        let (rest, mut problems) = fields.rest();
        for (key, node) in rest.entries().unwrap_or_default() {
            let formula = problems.take(node.text().and_then(|text| formula(&text)));
            self.values
                .extend(formula.map(|formula| (key.clone(), formula)));
        }
        problems.or(self)
    }
}

impl Media {
    /// The error for one that stands outside a page.
    pub fn misplaced(&self) -> Diagnostic {
        self.span
            .error("this block can stand only in a page")
            .hint("move it to a page, and link to that")
    }
}

fn formula(text: &Text) -> Result<Formula, Diagnostic> {
    unfiltered_text(&Text::typed(text.span.clone()))
}

fn seconds(node: &Node) -> Result<f64, Diagnostic> {
    let seconds = node.span.text().parse().ok();
    seconds
        .filter(|seconds| SECONDS.contains(seconds))
        .ok_or_else(|| {
            let (least, most) = SECONDS.into_inner();
            node.span.error(format!(
                "expected a number of seconds from {least} to {most}"
            ))
        })
}

//! Tera, with its errors given their places.

use std::collections::BTreeMap;
use std::sync::Arc;

use tera::{Context, ErrorKind, Tera, Value};

use super::plain::{self, Rewritten, Texts};
use crate::stages::load::Layouts;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::{Source, Span};
use proofpress_markup::html;

const ESCAPED: [&str; 3] = [".html", ".xml", ".svg"];
const POSTS: &str = "posts";
/// Room for a page of usual length.
const USUAL_BYTES: usize = 1 << 14;

pub struct Engine {
    tera: Tera,
    templates: BTreeMap<String, Arc<Source>>,
    /// A site whose own layouts only print their text is spared this, as the built-in ones are written for marks.
    own: Option<Own>,
}

/// What it takes to run a site's own layouts on plain text.
struct Own {
    names: Vec<String>,
    rewritten: BTreeMap<String, Rewritten>,
    /// The variable `site` without its marks, and those marks.
    site: Value,
    texts: Arc<Texts>,
}

impl Engine {
    /// `site` is the variable that nearly every layout gets.
    pub fn new(layouts: &Layouts, site: &Value) -> Result<Self, Diagnostic> {
        let mut own = layouts
            .own
            .iter()
            .filter_map(|name| layouts.templates.get(name));
        let computes = own.any(|source| !Rewritten::new(&source.text).only_prints);
        let mut engine = Self {
            tera: Tera::default(),
            templates: layouts.templates.clone(),
            own: computes.then(|| Own::new(layouts, site)),
        };
        let tera = &mut engine.tera;
        tera.autoescape_on(ESCAPED);
        tera.register_filter("fit", crate::stages::render::media::fit);
        let added = if let Some(own) = &engine.own {
            plain::install(tera);
            tera.add_raw_templates(own.rewritten.iter().map(|(name, new)| (name, &new.text)))
        } else {
            let sources = layouts.templates.iter();
            tera.add_raw_templates(sources.map(|(name, source)| (name, &source.text)))
        };
        added
            .map_err(|error| engine.explain(&error, ""))
            .map(|()| engine)
    }

    pub fn has(&self, name: &str) -> bool {
        self.templates.contains_key(name)
    }

    /// The variables are marked text, and so is the result.
    pub fn render<const N: usize>(
        &self,
        name: &str,
        variables: [(&'static str, Value); N],
    ) -> Result<String, Diagnostic> {
        let rendered = match &self.own {
            Some(own) => own.render(&self.tera, name, variables),
            None => self.render_marked(name, &context(variables)),
        };
        rendered.map_err(|error| self.explain(&error, name))
    }

    fn render_marked(&self, name: &str, context: &Context) -> tera::TeraResult<String> {
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        plain::write(&self.tera, name, context, &mut bytes)?;
        match html::as_text(&bytes) {
            Some(text) => Ok(text.into()),
            None => Ok(String::from_utf8(bytes)?),
        }
    }

    fn explain(&self, error: &tera::Error, rendering: &str) -> Diagnostic {
        let (message, span) = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => (
                report.message().to_owned(),
                self.place(report.filename(), report.span().range.clone()),
            ),
            ErrorKind::MissingParent { current: name, .. }
            | ErrorKind::CircularExtend { tpl: name, .. }
            | ErrorKind::CircularInclude { tpl: name, .. } => {
                (error.to_string(), self.place(name, 0..0))
            }
            _ => (error.to_string(), self.place(rendering, 0..0)),
        };
        let problem = Diagnostic::error(format!("in a layout: {message}")).hint(
            "layouts are Tera 2 templates that get `page` and `site`; values belong in Markdown",
        );
        span.iter().fold(problem, Diagnostic::at)
    }

    fn place(&self, name: &str, range: std::ops::Range<usize>) -> Option<Span> {
        let rewritten = self.own.as_ref().and_then(|own| own.rewritten.get(name));
        let typed = |offset| rewritten.map_or(offset, |new| new.offset(offset));
        let source = self.templates.get(name)?;
        Some(source.span(typed(range.start)..typed(range.end)))
    }
}

impl Own {
    fn new(layouts: &Layouts, site: &Value) -> Self {
        // A large site has many posts, and most layouts never ask for them.
        let mut own = layouts
            .own
            .iter()
            .filter_map(|name| layouts.templates.get(name));
        let mut asked = site.as_map().cloned().unwrap_or_default();
        if !own.any(|source| source.text.contains(POSTS)) {
            asked.retain(|key, _| key.as_str() != Some(POSTS));
        }
        let (site, mut texts) = (&Value::from(asked), Texts::default());
        texts.collect(site);
        let sources = layouts.templates.iter();
        Self {
            names: layouts.own.clone(),
            rewritten: sources
                .map(|(name, source)| (name.clone(), Rewritten::new(&source.text)))
                .collect(),
            site: texts.plain(site),
            texts: texts.into(),
        }
    }

    fn render<const N: usize>(
        &self,
        tera: &Tera,
        name: &str,
        mut variables: [(&'static str, Value); N],
    ) -> tera::TeraResult<String> {
        let mut texts = Texts::default();
        if self.gets_plain_text(name) {
            for (_, value) in variables.iter().filter(|(key, _)| *key != "site") {
                texts.collect(value);
            }
            for (key, value) in &mut variables {
                *value = match *key {
                    "site" => self.site.clone(),
                    _ => texts.plain(value),
                };
            }
        }
        plain::render(tera, name, &context(variables), self.texts.clone(), texts)
    }

    /// Marks come back as text is escaped. A built-in picture has many values, and only prints them.
    fn gets_plain_text(&self, name: &str) -> bool {
        let is_picture = name.ends_with(".svg") || name.starts_with("widgets/");
        ESCAPED.iter().any(|ending| name.ends_with(ending))
            && (!is_picture || self.names.iter().any(|own| own == name))
    }
}

fn context<const N: usize>(variables: [(&'static str, Value); N]) -> Context {
    let mut context = Context::new();
    for (key, value) in variables {
        context.insert_value(key, value);
    }
    context
}

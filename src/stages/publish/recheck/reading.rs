//! Reads a finished page for a recheck, and seals in it what a recheck cannot work out.

use std::collections::BTreeMap;
use std::sync::Arc;

use proofpress_core::locale::Locale;
use proofpress_core::recheck::{Element, Page, Reader, Recheck};

use proofpress_markup::html::push_escaped;
use proofpress_markup::scan::{self, Context, Tag, Visitor};

/// The text of a page's attributes by their names, and that of its title under `text`.
pub type Labels = BTreeMap<String, String>;

#[derive(Default)]
pub struct Labelling {
    pub all: Labels,
    /// Those before the first claim's element, so that a chart's tick cannot pass for a figure in the title.
    pub opening: Option<Labels>,
}

struct Events(Reader);

pub fn page(html: &str) -> Page {
    let mut events = Events(Reader::default());
    scan::scan(html, &mut events);
    events.0.finish()
}

pub fn labels(html: &str) -> Labelling {
    let mut labelling = Labelling::default();
    scan::scan(html, &mut labelling);
    labelling
}

/// The page, with the words of its checkable claims and the fingerprints of their charts and tables.
pub fn sealed(html: &str, locale: &Arc<Locale>) -> String {
    let page = page(html);
    let (mut out, mut done) = (String::with_capacity(html.len() * 9 / 8), 0);
    for (element, name, text) in Recheck::new(Locale::clone(locale)).seals(&page) {
        out.extend([&html[done..element.offset], " ", name, "=\""]);
        push_escaped(&mut out, &text);
        out.push('"');
        done = element.offset;
    }
    out + &html[done..]
}

impl Visitor for Events {
    fn start(&mut self, tag: &Tag, _: Context) {
        let attributes = tag.attributes.iter();
        self.0.start(Element {
            tag: tag.name.to_string(),
            attributes: attributes
                .map(|it| (it.name.to_string(), it.value.to_string()))
                .collect(),
            text: String::new(),
            offset: tag.end,
        });
    }

    fn end(&mut self, _: Context) {
        self.0.end();
    }

    fn text(&mut self, text: &str, _: usize, _: Context) {
        self.0.text(text);
    }
}

impl Visitor for Labelling {
    fn start(&mut self, tag: &Tag, _: Context) {
        if tag.get("data-claim").is_some() {
            self.opening.get_or_insert_with(|| self.all.clone());
        }
        for attribute in &tag.attributes {
            let label = self.all.entry(attribute.name.to_string()).or_default();
            label.extend([&attribute.value, "\n"]);
        }
    }

    fn end(&mut self, _: Context) {}

    fn text(&mut self, text: &str, _: usize, context: Context) {
        if context.text_only {
            self.all.entry("text".into()).or_default().push_str(text);
        }
    }
}

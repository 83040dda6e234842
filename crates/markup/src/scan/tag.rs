//! A start tag and its attributes.

use std::ops::Range;

#[derive(Default)]
pub struct Tag {
    pub name: String,
    pub attributes: Vec<Attribute>,
    /// From its `<` to just past its `>`.
    pub range: Range<usize>,
    /// Where another attribute could be written.
    pub end: usize,
    /// Earlier tags' attributes, whose strings are used again.
    spare: Vec<Attribute>,
}

#[derive(Default)]
pub struct Attribute {
    pub name: String,
    pub value: String,
    /// The value as typed, with its quotes.
    pub range: Range<usize>,
    pub quoted: bool,
}

impl Tag {
    #[inline]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name == name)
            .map(|attribute| attribute.value.as_str())
    }

    /// Whether a reader sees or hears this attribute's value.
    pub fn shows(&self, attribute: &Attribute) -> bool {
        match (self.name.as_str(), attribute.name.as_str()) {
            (
                _,
                "alt" | "title" | "aria-label" | "aria-description" | "aria-valuetext"
                | "placeholder" | "label" | "srcdoc",
            ) => true,
            ("input", "value") => !matches!(
                self.get("type"),
                Some("hidden" | "checkbox" | "radio" | "range" | "color")
            ),
            ("ol", "start") | ("li", "value") => attribute
                .value
                .trim()
                .parse()
                .is_ok_and(|number: i128| !(0..=10).contains(&number)),
            ("meta", "content") => self.meta().is_some_and(|name| {
                ["description", "title", "site_name", "alt"]
                    .iter()
                    .any(|end| name.ends_with(end))
            }),
            _ => false,
        }
    }

    /// Whether this attribute's value is an address, or a list of them.
    pub fn links(&self, attribute: &Attribute) -> bool {
        match (self.name.as_str(), attribute.name.as_str()) {
            ("base", _) => false,
            (_, "href" | "xlink:href" | "src" | "srcset" | "poster") | ("object", "data") => true,
            ("meta", "content") => {
                matches!(self.meta(), Some("og:image" | "twitter:image" | "og:video"))
            }
            _ => false,
        }
    }

    pub(super) fn begin(&mut self, name: &str, start: usize) {
        self.range.start = start;
        name.clone_into(&mut self.name);
        self.spare.append(&mut self.attributes);
    }

    /// The name was typed at `start` in `html`.
    pub(super) fn add(&mut self, name: &str, html: &str, start: usize) {
        let after = html.get(start + name.len()..).unwrap_or_default();
        let typed = after
            .trim_ascii_start()
            .strip_prefix('=')
            .map_or("", str::trim_ascii_start);
        let quote = typed.chars().next().filter(|c| matches!(c, '"' | '\''));
        let length = match quote {
            Some(quote) => typed[1..].find(quote).map(|length| length + 2),
            None => typed.find(|c: char| c.is_ascii_whitespace() || c == '>'),
        };
        let from = html.len() - typed.len();
        self.push(name, from..from + length.unwrap_or(0), quote.is_some());
    }

    pub(super) fn push(&mut self, name: &str, range: Range<usize>, quoted: bool) {
        let mut attribute = self.spare.pop().unwrap_or_default();
        name.clone_into(&mut attribute.name);
        attribute.value.clear();
        self.attributes.push(Attribute {
            range,
            quoted,
            ..attribute
        });
    }

    pub(super) fn assign(&mut self, value: &str) {
        if let Some(last) = self.attributes.last_mut() {
            value.clone_into(&mut last.value);
        }
    }

    fn meta(&self) -> Option<&str> {
        self.get("name").or_else(|| self.get("property"))
    }
}

//! What a finished page shows, as facts that can be compared one by one.

use crate::stages::audit::{Retired, Wording};
use proofpress_core::numerals;
use proofpress_core::quantity::is_share_sign;
use proofpress_markup::scan::{self, Attribute, Context, Tag, Visitor};

#[derive(Default)]
pub struct Reading {
    pub facts: Vec<Fact>,
    /// All its visible text, without spacing.
    pub prose: String,
    /// The text of its title and of the attributes that readers meet.
    pub labels: String,
    pub wording: Wording,
}

pub struct Fact {
    pub offset: usize,
    /// What it is: a claim's kind and origin, a numeral, a widget's values or a drawing.
    pub what: String,
    pub shown: String,
}

struct Reader<'a> {
    reading: Reading,
    retired: &'a Retired,
    /// The facts whose elements are open, with their depths.
    open: Vec<(usize, usize)>,
    /// The depth of the open computed claim or data script, whose numerals are not facts of their own.
    whole: Option<usize>,
    /// A computed claim that has just ended, to which a unit may be glued.
    ended: Option<usize>,
    /// Whether the text so far ends in a sign.
    signed: bool,
}

pub fn read(html: &str, retired: &Retired) -> Reading {
    let mut reader = Reader {
        reading: Reading::default(),
        retired,
        open: Vec::new(),
        whole: None,
        ended: None,
        signed: false,
    };
    scan::scan(html, &mut reader);
    reader.reading
}

impl Reader<'_> {
    fn begin(&mut self, tag: &Tag, what: String, shown: &str, context: Context) {
        self.open.push((self.reading.facts.len(), context.depth));
        self.reading.facts.push(Fact {
            offset: tag.end,
            what,
            shown: shown.into(),
        });
    }

    fn numerals(&mut self, text: &str, offset: usize, context: Context) {
        for token in numerals::tokens(text, 0..text.len()) {
            let (before, after) = (&text[..token.range.start], &text[token.range.end..]);
            let shown = [
                if before.ends_with(['-', '−']) {
                    "−"
                } else {
                    ""
                },
                &text[token.range.clone()],
                if after.starts_with('%') { "%" } else { "" },
            ]
            .concat();
            self.reading.facts.push(Fact {
                offset: offset + token.range.start,
                what: format!("{}number", hidden(context)),
                shown,
            });
        }
    }
}

impl Visitor for Reader<'_> {
    fn start(&mut self, tag: &Tag, context: Context) {
        self.ended.take_if(|_| context.block);
        if let Some(kind) = tag.get("data-claim") {
            let value = tag
                .get("value")
                .map_or(String::new(), |value| format!(" = {value}"));
            let sign = if self.signed && kind == "computed" {
                "−"
            } else {
                ""
            };
            self.begin(
                tag,
                format!(
                    "{}{kind} claim `{}`{value}",
                    hidden(context),
                    tag.get("data-from").unwrap_or_default()
                ),
                sign,
                context,
            );
            self.whole = self.whole.or((kind == "computed").then_some(context.depth));
        } else if tag.name == "script" && tag.get("type").is_some_and(|kind| kind.ends_with("json"))
        {
            self.begin(tag, "data for a script".into(), "", context);
        } else if context.svg {
            let mut attributes: Vec<String> = tag
                .attributes
                .iter()
                .map(|attribute| format!("{}={}", attribute.name, meaning(attribute)))
                .filter(|attribute| !attribute.ends_with('='))
                .collect();
            attributes.sort();
            self.reading.facts.push(Fact {
                offset: tag.end,
                what: format!("drawing's <{}>", tag.name),
                shown: attributes.join(" "),
            });
        }
        // A minifier may put attributes in any order.
        let mut shown: Vec<_> = tag
            .attributes
            .iter()
            .filter(|attribute| tag.shows(attribute))
            .collect();
        shown.sort_by_key(|attribute| &attribute.name);
        for attribute in shown {
            self.reading.labels.extend([&attribute.value, "\n"]);
            self.numerals(&attribute.value, attribute.range.start + 1, context);
        }
    }

    fn end(&mut self, context: Context) {
        self.ended.take_if(|_| context.block);
        self.signed &= !context.block;
        if context.block {
            self.reading.wording.separate();
        }
        if let Some((index, _)) = self.open.pop_if(|(_, depth)| *depth == context.depth) {
            let fact = &mut self.reading.facts[index];
            fact.shown = scan::collapse(&fact.shown);
            self.ended = self
                .whole
                .take_if(|depth| *depth == context.depth)
                .map(|_| index);
        }
    }

    fn text(&mut self, text: &str, offset: usize, context: Context) {
        if let Some(index) = self.ended.take() {
            self.reading.facts[index].shown.extend(
                text.chars()
                    .take_while(|&c| c.is_alphabetic() || is_share_sign(c)),
            );
        }
        for &(index, _) in &self.open {
            self.reading.facts[index]
                .shown
                .push_str(if context.hidden && !context.unseen {
                    "(hidden)"
                } else {
                    text
                });
        }
        if context.unseen {
            return;
        }
        if self.whole.is_none() {
            self.numerals(text, offset, context);
        }
        if context.text_only {
            self.reading.labels.push_str(text);
        }
        self.signed = text.ends_with(['-', '−']);
        self.reading.prose.extend(text.split_whitespace());
        self.retired.read(&mut self.reading.wording, text, None);
    }
}

/// An attribute's value, without the spacing and the last semicolon that a minifier drops.
fn meaning(Attribute { name, value, .. }: &Attribute) -> String {
    let value = scan::collapse(value);
    match name.as_str() {
        "style" => value
            .replace(": ", ":")
            .replace("; ", ";")
            .replace(", ", ",")
            .trim_end_matches(';')
            .into(),
        _ => value,
    }
}

fn hidden(context: Context) -> &'static str {
    if context.hidden { "hidden " } else { "" }
}

//! Looks for a quotation in the author's copy of a work.

use pulldown_cmark::{Options, Parser};

use crate::common::passage::{APART, Searchable};
use crate::stages::load::{Copy, Site, is_markdown};
use proofpress_markup::scan::{self, Context, Tag, Visitor};
use proofpress_markup::tree::Text;

use crate::stages::verify::pdf;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::shown;

pub fn search(copy: &Copy, quote: &Text, site: &Site) -> Result<(), Diagnostic> {
    let text = text(copy, site).map_err(Clone::clone)?;
    let Some(missing) = text.lacks(&quote.text) else {
        return Ok(());
    };
    let error = quote.span.error(format!(
        "this quotation is not in {}",
        shown(&site.content.join(&copy.name.text))
    ));
    let words: Vec<&str> = missing.split(' ').collect();
    let found = (1..words.len())
        .take_while(|&count| text.lacks(&words[..count].join(" ")).is_none())
        .count();
    let error = match found {
        _ if text.lacks(missing).is_none() => error.hint(format!(
            "\"{missing}\" is there, but not after the words before it"
        )),
        0 => error,
        _ => error.hint(format!(
            "\"{}\" is there, but \"{}\" does not follow it",
            words[..found].join(" "),
            words[found]
        )),
    };
    Err(error.hint("copy the words exactly, and write … for any that you leave out"))
}

/// It is read when the first quotation needs it.
pub fn text<'c>(copy: &'c Copy, site: &Site) -> Result<&'c Searchable, &'c Diagnostic> {
    copy.text.get_or_init(|| read(&copy.name, site)).as_ref()
}

fn read(name: &Text, site: &Site) -> Result<Searchable, Diagnostic> {
    let Some(file) = site.files.get(&name.text) else {
        let error = name
            .span
            .error(format!("there is no copy `{}` in content/", name.text));
        return Err(error
            .suggest(&name.text, site.files.keys())
            .hint("put the file there, or remove `copy` from the entry"));
    };
    let extension = name
        .text
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let plain = || file.private_text().map(|source| source.text.clone());
    let text = match &*extension {
        "pdf" => pdf::text(&file.path),
        "html" | "htm" | "xhtml" => plain().map(|html| readings(&html)),
        _ if is_markdown(&name.text) || extension == "markdown" => plain().map(|markdown| {
            let mut html = String::new();
            pulldown_cmark::html::push_html(
                &mut html,
                Parser::new_ext(
                    &markdown,
                    Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH,
                ),
            );
            // A wrapped line that starts "1896. " becomes an item, whose number is in no text.
            readings(
                &html
                    .replace("<ol start=\"", "<ol>")
                    .replace("\">\n<li>", ". <li>"),
            )
        }),
        _ => plain(),
    };
    let text = text.map_err(|error| error.or_at(&name.span))?;
    if !text.contains(char::is_alphanumeric) {
        return Err(name
            .span
            .error(format!("the copy `{}` holds no text", name.text))
            .hint("if it is a scan, give its transcription or its OCR instead"));
    }
    Ok(Searchable::new(&text))
}

/// The text of HTML, and again without its links to notes, which a quotation may leave out.
fn readings(html: &str) -> String {
    let mut text = Texts::default();
    scan::scan(html, &mut text);
    match text.whole == text.without_notes {
        true => text.whole,
        false => text.whole + "\n.\n" + &text.without_notes,
    }
}

#[derive(Default)]
struct Texts {
    whole: String,
    without_notes: String,
    /// The depth of the open link to a note.
    note: Option<usize>,
    /// An element has begun or ended since the last text.
    parted: bool,
}

impl Visitor for Texts {
    fn start(&mut self, tag: &Tag, context: Context) {
        self.end(context);
        if tag.name == "a"
            && tag
                .get("href")
                .is_some_and(|address| address.starts_with('#'))
        {
            self.note.get_or_insert(context.depth);
        }
        if ["sup", "sub", "br"].contains(&&*tag.name) {
            self.push(APART);
        }
    }

    fn end(&mut self, context: Context) {
        self.note = self.note.filter(|depth| *depth != context.depth);
        self.parted = true;
        if context.block {
            self.push(APART);
        }
    }

    fn text(&mut self, text: &str, _: usize, context: Context) {
        let ends_in_number = self
            .whole
            .trim_end_matches(['.', ','])
            .ends_with(char::is_numeric);
        if std::mem::take(&mut self.parted) && ends_in_number && text.starts_with(char::is_numeric)
        {
            self.push(APART);
        }
        if !context.unseen {
            self.whole += text;
            self.without_notes += if self.note.is_some() { "" } else { text };
        }
    }
}

impl Texts {
    fn push(&mut self, c: char) {
        self.whole.push(c);
        self.without_notes.push(c);
    }
}

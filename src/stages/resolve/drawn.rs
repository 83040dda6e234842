//! Tells the reader, under each picture that a command drew, which command that was.

use percent_encoding::percent_decode_str;

use crate::common::marks;
use crate::stages::load::{Site, beside};
use crate::stages::verify::{Origin, Verified};
use proofpress_markup::html;
use proofpress_markup::scan::{self, Context, Tag, Visitor};

/// The address of each picture, and where its tag ends.
struct Pictures(Vec<(String, usize)>);

impl Visitor for Pictures {
    fn start(&mut self, tag: &Tag, _: Context) {
        if let Some(address) = tag.get("src").filter(|_| tag.name == "img") {
            self.0.push((marks::strip(address).into(), tag.range.end));
        }
    }
    fn end(&mut self, _: Context) {}
    fn text(&mut self, _: &str, _: usize, _: Context) {}
}

/// `body` is the HTML of a document in `folder`.
pub fn credit(body: &mut String, folder: &str, site: &Site, verified: &Verified) {
    if site
        .settings
        .verifiers
        .iter()
        .all(|verifier| verifier.outputs.is_empty())
    {
        return;
    }
    let mut pictures = Pictures(Vec::new());
    scan::scan(body, &mut pictures);
    for (address, end) in pictures.0.into_iter().rev() {
        let path = address.split(['#', '?']).next().unwrap_or_default();
        let name = beside(folder, &percent_decode_str(path).decode_utf8_lossy());
        if let Some(sentence) = sentence(&name, site, verified) {
            let note = format!(
                "<small class=\"drawn-by\">{}</small>",
                html::escape(&sentence)
            );
            body.insert_str(after_picture(body, end), &marks::generated(&note));
        }
    }
}

fn sentence(name: &str, site: &Site, verified: &Verified) -> Option<String> {
    let is_it = |output: &str| output == name || output.strip_prefix("static/") == Some(name);
    let mut verifiers = site.settings.verifiers.iter();
    let writer =
        verifiers.find(|verifier| verifier.outputs.iter().any(|output| is_it(&output.text)))?;
    let wording = &site.layouts.wording;
    let results = verified.get(&writer.name.text)??;
    let command = &results.provenance.command;
    match &results.origin {
        Origin::Command { .. } => Some(wording.say("picture.drawn", &[("command", command)])),
        Origin::Measured { date, .. } => {
            Some(wording.say("picture.measured", &[("command", command), ("date", date)]))
        }
        _ => None,
    }
}

/// Past the end of the tag, and of a `<picture>` or a link that holds nothing more.
fn after_picture(body: &str, mut at: usize) -> usize {
    for closing in ["</picture>", "</a>"] {
        if let Some(rest) = body[at..].trim_start().strip_prefix(closing) {
            at = body.len() - rest.len();
        }
    }
    at
}

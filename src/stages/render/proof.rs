//! The page that shows a published proof, since a browser only downloads a `.lean` file.

use proofpress_core::diagnostic::Problems;
use tera::Value;

use super::context::{object, safe};
use super::layout::Layout;
use super::sheet::Sheet;
use crate::common::marks;
use crate::stages::verify::{Proof, THEOREM_ANCHOR};
use proofpress_markup::html;

pub fn pages(layout: &Layout, problems: &mut Problems) -> Vec<Sheet> {
    let verifiers = layout.site.settings.verifiers.iter();
    let page = |proof: Proof| {
        let title = layout
            .site
            .layouts
            .wording
            .say("title.proof", &[("file", &proof.files[0].0)]);
        let files: Vec<Value> = (0..proof.files.len()).map(|at| file(&proof, at)).collect();
        let part = object([("files", files.into())]);
        problems.take(layout.added_page(
            &proof.page,
            &marks::generated(&title),
            "parts/proof.html",
            part,
        ))
    };
    verifiers
        .filter_map(|verifier| Proof::published(layout.site, verifier))
        .filter_map(page)
        .collect()
}

/// One file's name, and its text with a place to link to at each theorem.
fn file(proof: &Proof, file: usize) -> Value {
    let (name, source) = &proof.files[file];
    let mut theorems: Vec<_> = proof
        .theorems
        .iter()
        .filter(|theorem| theorem.place.0 == file)
        .collect();
    theorems.sort_by_key(|theorem| theorem.place);
    theorems.dedup_by_key(|theorem| theorem.place);
    let (mut text, mut done) = (String::new(), 0);
    for theorem in theorems {
        let start = theorem.place.1.max(done);
        let rest = &source.text[start..];
        let end = start + rest.find(":=").unwrap_or(rest.len());
        html::push_escaped(&mut text, &source.text[done..start]);
        text += &format!(
            "<span class=\"theorem\" id=\"{THEOREM_ANCHOR}{}\">{}</span>",
            html::escape(&theorem.name),
            html::escape(&source.text[start..end])
        );
        done = end;
    }
    html::push_escaped(&mut text, &source.text[done..]);
    object([
        ("name", marks::generated(name).into()),
        ("html", safe(marks::wrap(marks::Zone::Quoted, &text))),
    ])
}

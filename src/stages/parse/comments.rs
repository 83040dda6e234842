//! Takes comments out of an author's HTML, since they are notes that no reader was meant to see.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Span;

const OPEN: &str = "<!--";

/// `html` was made from `typed`. What only looks like a comment, in a script or an attribute, stays.
pub fn remove(html: &mut String, typed: &Span) -> Result<(), Diagnostic> {
    if !html.contains(OPEN) {
        return Ok(());
    }
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (mut out, mut done) = (String::with_capacity(html.len()), 0);
    for token in Tokenizer::new_with_emitter(html.as_str(), emitter).flatten() {
        let Token::Comment(comment) = token else {
            continue;
        };
        let (start, end) = (comment.span.start, comment.span.end);
        let Some(text) = html.get(start..end).filter(|text| text.starts_with(OPEN)) else {
            continue;
        };
        if !text.ends_with("-->") && !text.ends_with("--!>") {
            let at = typed.text().rfind(OPEN).unwrap_or(0);
            let error = (typed.part(at..at + OPEN.len()))
                .error("this comment is never closed, so the rest of the page would be left out");
            return Err(error.hint("end it with -->"));
        }
        out += &html[done..start];
        done = end;
    }
    *html = out + &html[done..];
    Ok(())
}

//! Gives a site's own layouts plain text, and puts the marks back on what they print.
//!
//! Tera compares, sorts and cuts strings as they are, so a mark in one gives a wrong answer. The marks
//! therefore wait beside the layout, under the text that they belong to, until Tera escapes that text.
//! HTML is never escaped and keeps its marks, but filters work on it as if it had none.

mod edits;
mod filters;
mod rewrite;
mod texts;

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::Arc;

use tera::{Context, Tera, TeraResult};

pub use rewrite::Rewritten;
pub use texts::Texts;

use crate::common::marks;
use proofpress_core::limits;
use proofpress_markup::html;

/// The most text that a layout may give, or keep in a variable.
const OUTPUT_BYTES: usize = 128 << 20;
/// The most that the loops of one page may cost. A turn costs the length of the loop's own text.
const WORK: usize = 1_000_000_000;
/// The least that a turn costs.
const TURN: usize = 100;

/// One run of one layout.
struct Run {
    /// The texts of `site`.
    shared: Arc<Texts>,
    /// Those of the other variables, and what filters have made of either.
    own: Texts,
    work: usize,
}

thread_local! {
    /// Tera's escaping is a bare function, which can be handed nothing.
    static RUN: RefCell<Option<Run>> = const { RefCell::new(None) };
}

/// Prepares Tera for [`Rewritten`] layouts.
pub fn install(tera: &mut Tera) {
    tera.set_escape_fn(|text, out| out.write_all(html::escape(&marked(text)).as_bytes()));
    filters::register(tera);
}

pub fn render(
    tera: &Tera,
    name: &str,
    context: &Context,
    shared: Arc<Texts>,
    own: Texts,
) -> TeraResult<String> {
    let work = 0;
    RUN.set(Some(Run { shared, own, work }));
    let mut out = Bounded::default();
    let rendered = write(tera, name, context, &mut out);
    RUN.set(None);
    if out.full {
        return Err(too_long());
    }
    rendered.and_then(|()| Ok(String::from_utf8(out.bytes)?))
}

/// `out` is `dyn` because all of Tera's interpreter is compiled again for each type.
pub fn write(
    tera: &Tera,
    name: &str,
    context: &Context,
    out: &mut dyn std::io::Write,
) -> TeraResult<()> {
    tera.render_to(name, context, out)
}

/// Text that a layout holds, with the marks that it had before the layout got it.
pub fn marked(text: &str) -> Cow<'_, str> {
    RUN.with_borrow(|run| match run {
        Some(run) if marks::find(text).is_none() => texts::restore(text, [&run.own, &run.shared]),
        _ => text.into(),
    })
}

/// Keeps the marks of text that a layout has made, for when it is printed.
fn remember(marked: &str) {
    RUN.with_borrow_mut(|run| run.as_mut().map(|run| run.own.set(marked)));
}

/// Counts a loop that is about to start.
fn spend(turns: usize, bytes: usize) -> TeraResult<()> {
    RUN.with_borrow_mut(|run| {
        let Some(run) = run else { return Ok(()) };
        run.work = run
            .work
            .saturating_add(turns.saturating_mul(bytes.max(TURN)));
        if run.work > WORK {
            let why = "these loops turn too often for one page; is one inside another by mistake?";
            return Err(tera::Error::message(why));
        }
        Ok(())
    })
}

fn too_long() -> tera::Error {
    tera::Error::message(format!(
        "this makes more than the limit of {} of text; does a loop turn too often?",
        limits::size(OUTPUT_BYTES as u64)
    ))
}

#[derive(Default)]
struct Bounded {
    bytes: Vec<u8>,
    full: bool,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.full |= self.bytes.len() + bytes.len() > OUTPUT_BYTES;
        if self.full {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

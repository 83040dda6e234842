//! A document's text once its claims are filled in.

use crate::common::spool::{Spool, Spooled};
use crate::stages::load::Page;
use crate::stages::parse::Prose;
use crate::stages::parse::media::Media;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::value::Value;
use proofpress_markup::tree::Text;

pub struct Filled {
    /// Its remaining holes are for `embeds`, which need layouts.
    pub prose: Prose,
    pub embeds: Vec<Embed>,
    /// The keys that it cites, in the order that they are numbered.
    pub cited: Vec<String>,
    /// The body of a large site's page waits here, and `prose` lacks it, until [`Filled::recall`].
    pub spooled: Option<Spooled>,
}

pub enum Embed {
    Widget {
        name: Text,
        values: Value,
        caption: Option<String>,
    },
    Posts {
        folder: Option<Text>,
        limit: Option<usize>,
    },
    Media(Box<Media>),
}

impl Filled {
    /// Makes it small while the other pages are resolved.
    pub(super) fn put_away(&mut self, page: &Page, spool: &Spool) {
        if !page.toc {
            // The first may be the title.
            let first = self.prose.headings.first().filter(|it| it.level == 1);
            self.prose.headings = first.cloned().into_iter().collect();
        }
        self.spooled = spool.take(&mut self.prose.body);
    }

    /// Puts a spooled body back.
    pub fn recall(&mut self) -> Result<(), Diagnostic> {
        if let Some(spooled) = self.spooled.take() {
            self.prose.body = spooled.read().map_err(|error| {
                Diagnostic::error(format!("cannot read a temporary file: {error}"))
                    .hint("build again, or set TMPDIR to another folder")
            })?;
        }
        Ok(())
    }

    pub fn media(&self) -> impl Iterator<Item = &Media> {
        self.embeds.iter().filter_map(|embed| match embed {
            Embed::Media(media) => Some(&**media),
            _ => None,
        })
    }
}

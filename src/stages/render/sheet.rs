//! One output file before its audit.

use crate::common::document::DocumentId;

pub const LOG: &str = "corrections.html";
pub const NOT_FOUND: &str = "404.html";
pub const FEED: &str = "feed.xml";

/// One output file, as marked text.
pub struct Sheet {
    pub path: String,
    pub marked: String,
    /// The document that it was made from: the settings, for those that the generator adds.
    pub document: DocumentId,
    pub kind: SheetKind,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum SheetKind {
    #[default]
    Page,
    /// SVG, which is published as pixels.
    Poster,
    /// SVG, which can also be drawn as a video.
    Film,
    /// A page's content for the feed, with whole addresses in its links. It is no file of its own.
    Post,
    /// A feed, a sitemap or a caption track. It holds no claim elements and no links to check.
    Listing,
}

impl Sheet {
    /// A file of the page at this place among the site's pages.
    pub(super) fn of_page(kind: SheetKind, at: usize, path: String, marked: String) -> Self {
        Self {
            path,
            marked,
            document: DocumentId::page(at),
            kind,
        }
    }

    /// A feed or a sitemap, without the characters that XML cannot hold.
    pub(super) fn xml(path: String, marked: String) -> Self {
        let unfit = |c| matches!(c, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}');
        Self {
            path,
            marked: if marked.contains(unfit) {
                marked.replace(unfit, "\u{FFFD}")
            } else {
                marked
            },
            document: DocumentId::SETTINGS,
            kind: SheetKind::Listing,
        }
    }
}

//! What another generator's file names and front matter mean.

pub mod matter;
pub mod names;

pub(super) const IMPORT: &str =
    "for a site made with another generator, set `imported = true` in site.toml";

/// Where a site has signs of several, the first counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Generator {
    Hugo,
    Zola,
    MdBook,
    Jekyll,
}

impl Generator {
    pub const NAMES: [(&str, Self); 4] = [
        ("hugo", Self::Hugo),
        ("jekyll", Self::Jekyll),
        ("zola", Self::Zola),
        ("mdbook", Self::MdBook),
    ];
}

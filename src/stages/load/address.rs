//! Where each page is written.

use super::foreign::names;
use super::permalinks::{INDEX, fill};
use super::{Settings, beside, normal_name};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Span;
use proofpress_markup::html;
use proofpress_markup::tree::Text;

const JEKYLL: &str = "/:categories/:year/:month/:day/:title";

/// A former address of a page.
#[derive(Clone)]
pub struct Alias {
    pub output: String,
    pub span: Span,
}

/// What of a page its address may be made of.
pub(super) struct Addressed<'a> {
    pub name: &'a str,
    pub title: Option<&'a Text>,
    pub date: Option<jiff::civil::Date>,
    pub categories: &'a [Text],
    pub start: Span,
}

/// What a page's front matter says of its address.
pub(super) struct Wishes {
    pub slug: Option<Text>,
    /// The whole address, as another generator's front matter gives it.
    pub pattern: Option<Text>,
    /// Whether the file stands for its folder under a name other than `index`.
    pub heads_folder: bool,
}

impl Wishes {
    pub fn of_slug(slug: Text) -> Self {
        Self {
            slug: Some(slug),
            pattern: None,
            heads_folder: false,
        }
    }
}

/// A page's file, or the folder that it stands for.
struct Parts<'a> {
    folder: &'a str,
    stem: &'a str,
    is_folder: bool,
}

pub(super) fn output(
    page: &Addressed,
    wishes: &Wishes,
    settings: &Settings,
) -> Result<String, Diagnostic> {
    let parts = Parts::of(page.name, wishes.heads_folder);
    let slug = wishes
        .slug
        .as_ref()
        .map(|slug| checked(&slug.text, &slug.span))
        .transpose()?;
    let slug = slug
        .as_deref()
        .filter(|slug| !slug.is_empty() && !parts.stem.is_empty());
    // Hosts look for the 404 page in this one place.
    if (parts.folder, parts.stem, parts.is_folder) == ("", "404", false) {
        return Ok("404.html".into());
    }
    let jekyll = (settings.imported && names::is_jekyll_post(page.name)).then(|| Text {
        text: JEKYLL.into(),
        span: page.start.clone(),
    });
    let covers = |folder: &str| {
        !wishes.heads_folder
            && !parts.stem.is_empty()
            && [parts.folder, "/"].concat().starts_with(folder)
    };
    let own = settings
        .permalinks
        .iter()
        .find(|(folder, _)| covers(folder));
    let patterns = [
        wishes.pattern.as_ref(),
        own.map(|(_, pattern)| pattern),
        jekyll.as_ref(),
    ];
    for pattern in patterns.into_iter().flatten() {
        if let Some(address) = fill(pattern, |name| parts.placeholder(name, page, slug))? {
            let in_folder = settings.pretty_urls || address.ends_with('/');
            return Ok(file(checked(&address, &pattern.span)?, in_folder));
        }
    }
    let path = match (parts.folder, slug.unwrap_or(parts.stem)) {
        ("", stem) => stem.to_owned(),
        (folder, stem) => format!("{folder}/{stem}"),
    };
    Ok(match (settings.pretty_urls, settings.imported) {
        // As Hugo and Zola do.
        (true, true) => index_of(&path.to_lowercase().replace(' ', "-")),
        (false, _) if !parts.is_folder => path + ".html",
        _ => index_of(&path),
    })
}

/// An address from the site's root, or from the page's folder if it starts with a dot.
pub(super) fn alias(
    Text { text, span }: Text,
    page: &str,
    settings: &Settings,
) -> Result<Alias, Diagnostic> {
    let within = settings
        .base_url
        .as_ref()
        .and_then(|base| text.strip_prefix(base));
    let address = match within.unwrap_or(&text) {
        elsewhere if html::scheme(elsewhere).is_some() => {
            let error = span.error("an alias must be an address within this site");
            return Err(error.hint("write its path, as in /old/name/"));
        }
        near if near.starts_with("./") || near.starts_with("../") => beside(page, near),
        rooted => rooted.into(),
    };
    let output = file(checked(&address, &span)?, true);
    Ok(Alias { output, span })
}

/// Text as a part of an address: in lower case, with hyphens between its words.
pub fn slug_of(text: &str) -> String {
    let text = normal_name(text).to_lowercase().replace(['\'', '’'], "");
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_+#.".contains(c));
    let words = words
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

impl<'a> Parts<'a> {
    fn of(name: &'a str, heads_folder: bool) -> Self {
        let split = |path: &'a str| path.rsplit_once('/').unwrap_or(("", path));
        let (folder, stem) = split(name.rsplit_once('.').map_or(name, |(path, _)| path));
        let is_folder = heads_folder || stem == "index";
        let (folder, stem) = if is_folder {
            split(folder)
        } else {
            (folder, stem)
        };
        Self {
            folder,
            stem,
            is_folder,
        }
    }

    /// Nothing for a part of the date of a page that has none.
    fn placeholder(&self, name: &str, page: &Addressed, slug: Option<&str>) -> Option<String> {
        let undated = names::dated(self.stem).map_or(self.stem, |(_, rest)| rest);
        let jekyll = names::is_jekyll_post(page.name);
        Some(match (name, slug, page.title) {
            (":year", ..) => format!("{:04}", page.date?.year()),
            (":month", ..) => format!("{:02}", page.date?.month()),
            (":day", ..) => format!("{:02}", page.date?.day()),
            (":folder", ..) => self.folder.into(),
            (":filename", ..) => self.stem.into(),
            (":categories", ..) => names::categories_in_address(page.name, page.categories),
            (_, Some(slug), _) => slug.into(),
            (":title", ..) if jekyll => undated.replace(' ', "-"),
            (":title", _, Some(title)) => slug_of(&title.text),
            _ => slug_of(undated),
        })
    }
}

/// An address as a path in the output, which it must not leave.
fn checked(address: &str, span: &Span) -> Result<String, Diagnostic> {
    let decoded = percent_encoding::percent_decode_str(address.trim()).decode_utf8_lossy();
    let parts: Vec<&str> = decoded
        .split('/')
        .filter(|part| !["", "."].contains(part))
        .collect();
    let unfit = |c: char| c.is_control() || c == '\\';
    if parts.contains(&"..")
        || address.contains(['?', '#'])
        || decoded.contains(unfit)
        || crate::common::marks::find(&decoded).is_some()
    {
        let error = span.error(format!("no file can be served at `{}`", address.trim()));
        return Err(error.hint("write a path within the site, with no `..`, `\\`, `?` or `#`"));
    }
    Ok(normal_name(&parts.join("/")))
}

/// The file that a host serves for a path.
fn file(path: String, in_folder: bool) -> String {
    if path.ends_with(".html") || path.ends_with(".htm") {
        path
    } else if in_folder || path.is_empty() {
        index_of(&path)
    } else {
        path + ".html"
    }
}

fn index_of(folder: &str) -> String {
    match folder {
        "" => INDEX.into(),
        _ => format!("{folder}/{INDEX}"),
    }
}

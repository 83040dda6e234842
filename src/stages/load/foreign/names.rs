//! What the name of a file tells of its page.

use std::collections::BTreeMap;

use proofpress_core::date::Date;

use crate::stages::load::File;
use proofpress_markup::tree::Text;

/// Whether this is the `_index.md` of Hugo and Zola.
pub fn is_section(name: &str) -> bool {
    stem(name) == "_index"
}

/// Whether a file stands for its folder, as a README does where there is no index.
pub fn heads_folder(name: &str, files: &BTreeMap<String, File>) -> bool {
    let folder = folders(name).next().unwrap_or_default();
    let has_index = || {
        let names = ["index", "_index"].into_iter().flat_map(|stem| {
            ["md", "markdown", "html"].map(|ending| format!("{folder}{stem}.{ending}"))
        });
        names
            .filter_map(|name| files.get(&name))
            .any(|file| file.is_source)
    };
    is_section(name) || (stem(name).eq_ignore_ascii_case("readme") && !has_index())
}

pub fn is_jekyll_post(name: &str) -> bool {
    has_folder(name, "_posts")
}

/// The date that starts a name, as in `2026-10-14-tides`, and the rest.
pub fn dated(name: &str) -> Option<(Date, &str)> {
    let (date, rest) = Date::leading(name)?;
    Some((date, rest.strip_prefix(['-', '_'])?))
}

/// Jekyll counts the folders above `_posts` as categories too.
pub fn categories_in_address(name: &str, categories: &[Text]) -> String {
    let above = name.split_once("_posts/").map_or("", |(above, _)| above);
    let mut names: Vec<String> = Vec::new();
    for name in above
        .split('/')
        .chain(categories.iter().map(|name| name.text.as_str()))
    {
        let name = name.to_lowercase();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.join("/")
}

pub fn has_folder(name: &str, folder: &str) -> bool {
    name.rsplit('/').skip(1).any(|part| part == folder)
}

pub fn stem(name: &str) -> &str {
    let file = name.rsplit('/').next().unwrap_or(name);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// The folders round a file, from its own to the root. All but the root end in a slash.
pub fn folders(name: &str) -> impl Iterator<Item = &str> {
    let inner = name.rmatch_indices('/').map(|(at, _)| &name[..=at]);
    inner.chain([""])
}

/// The folder of which this is the `index.md`, unless that is the root.
pub fn bundle(name: &str) -> Option<&str> {
    folders(name)
        .next()
        .filter(|folder| !folder.is_empty() && stem(name) == "index")
}

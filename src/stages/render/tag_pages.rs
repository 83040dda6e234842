//! A page for each tag, and one that lists them.

use tera::Value;

use super::context;
use super::layout::Layout;
use super::sheet::Sheet;
use super::tags::Filing;
use crate::stages::load::INDEX;
use proofpress_core::diagnostic::Problems;

/// A page of the site's own at one of these addresses takes its place.
pub fn sheets(layout: &Layout, problems: &mut Problems) -> Vec<Sheet> {
    let (site, mut sheets) = (layout.site, Vec::new());
    let is_free = |path: &str| {
        !site.files.contains_key(&format!("static/{path}"))
            && site.pages.iter().all(|page| page.output != path)
    };
    for filing in [Filing::Tags, Filing::Categories] {
        let (tags, folder) = (filing.all(site), filing.folder());
        let mut add = |path: &str, title: String, part: &str, values: Vec<Value>| {
            if is_free(path) {
                sheets.extend(problems.take(layout.added_page(path, &title, part, values.into())));
            }
        };
        let say = |key: &str, name: &str| site.layouts.wording.say(key, &[("name", name)]);
        for tag in &tags {
            let pages = context::newest_first(site, tag.pages.clone());
            let pages = pages.map(|at| layout.page(at)).collect();
            add(
                &tag.output,
                say(&format!("title.{folder}.one"), &tag.name),
                "parts/posts.html",
                pages,
            );
        }
        if !tags.is_empty() {
            let links = tags
                .iter()
                .map(|tag| context::tag_link(site, tag))
                .collect();
            add(
                &format!("{folder}/{INDEX}"),
                say(&format!("title.{folder}"), ""),
                "parts/tags.html",
                links,
            );
        }
    }
    sheets
}

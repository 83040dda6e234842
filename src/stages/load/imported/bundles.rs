//! The files that lie in a folder with a page's `index.md`, and belong to that page.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::former::Former;
use super::inherited::Inheritance;
use crate::stages::load::foreign::Generator;
use crate::stages::load::foreign::matter::flag;
use crate::stages::load::foreign::names::{bundle, folders};
use crate::stages::load::{File, INDEX, Page, Pattern, Site, is_media};

/// Gives each such file its address beside the page. Pictures and the like go out even unlinked, as they did before.
pub fn gather(
    former: &Former,
    inheritance: &Inheritance,
    pages: &[Page],
    held_back: &[String],
    drafts: bool,
    site: &mut Site,
) {
    if former.is(Generator::Jekyll) || former.is(Generator::MdBook) {
        return;
    }
    let owners: HashMap<&str, &Page> = pages
        .iter()
        .filter_map(|page| Some((bundle(&page.name)?, page)))
        .collect();
    // An unlinked picture there may be a draft's.
    let unfinished = pages
        .iter()
        .filter(|page| page.draft && !drafts && held_back.binary_search(&page.name).is_err());
    let mut private: HashSet<&str> = unfinished.flat_map(|page| folders(&page.name)).collect();
    private.extend(owners.iter().filter_map(|(folder, page)| {
        let keys = inheritance.keys(page);
        let wish = keys.get(&["build.publishResources", "_build.publishResources"]);
        (wish.and_then(flag) == Some(false)).then_some(*folder)
    }));
    let verifiers = named_by_verifiers(site);
    let mut moved: Vec<(String, File)> = Vec::new();
    let taken: HashSet<String> = site.files.keys().cloned().collect();
    for (name, file) in &mut site.files {
        let Some((folder, page)) = folders(name).find_map(|folder| owners.get_key_value(folder))
        else {
            continue;
        };
        if file.is_source
            || file.is_withheld()
            || (page.draft && !drafts)
            || verifiers.iter().any(|it| {
                Path::new(name)
                    .strip_prefix(&it.base)
                    .is_ok_and(|rest| it.matches(rest))
            })
        {
            continue;
        }
        let mut published = file.clone();
        published.is_carried = is_media(name) && !file.is_excluded && !private.contains(folder);
        let address = page
            .output
            .strip_suffix(INDEX)
            .map(|home| [home, &name[folder.len()..]].concat());
        match address.filter(|address| !taken.contains(address)) {
            Some(address) => {
                file.address = Some(address.clone());
                moved.push((address, published));
            }
            None => *file = published,
        }
    }
    site.files.extend(moved);
}

/// The files that verifiers read or write, which have rules of their own for what is published.
fn named_by_verifiers(site: &Site) -> Vec<Pattern> {
    let named = site.settings.verifiers.iter().flat_map(|verifier| {
        let words = verifier.subject.texts().unwrap_or_default();
        [words, verifier.inputs.clone(), verifier.outputs.clone()].concat()
    });
    named
        .filter(|typed| !typed.text.is_empty())
        .flat_map(|typed| Pattern::read(&site.content, &typed))
        .collect()
}

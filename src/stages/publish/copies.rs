//! The files that are published as they are.

use std::collections::BTreeSet;

use proofpress_core::diagnostic::Problems;
use proofpress_core::source::shown;

use super::{Output, script};
use crate::stages::audit::{STATIC, Sealed};
use crate::stages::load::{Content, PAGE_SCRIPT, Site};

/// Adds the static files, the site's assets and all that is linked to. Gives the paths of the site's own.
pub fn add(
    site: &Site,
    sheets: &[Sealed],
    page_script: Content,
    output: &mut Output,
    problems: &mut Problems,
) -> Vec<String> {
    let (files, layouts) = (&site.files, &site.layouts);
    let mut linked: BTreeSet<&String> = sheets
        .iter()
        .flat_map(|sheet| &sheet.wanted)
        .chain(&layouts.own_assets)
        .chain(
            files
                .iter()
                .filter_map(|(name, file)| file.is_carried.then_some(name)),
        )
        .collect();
    if linked.iter().any(|path| *path == PAGE_SCRIPT) {
        linked.extend(
            layouts
                .assets
                .keys()
                .filter(|path| script::COMPANIONS.contains(&path.as_str())),
        );
    }
    let statics = files
        .iter()
        .filter_map(|(name, file)| Some((name.strip_prefix(STATIC)?, file)));
    let mut copied = Vec::new();
    for (path, file) in statics.chain(
        linked
            .iter()
            .filter_map(|path| Some((path.as_str(), files.get(*path)?))),
    ) {
        problems.take(
            file.publishable()
                .and_then(|content| output.add(path, content, Some(shown(&file.path)))),
        );
        copied.push(path.into());
    }
    for (path, content) in linked
        .iter()
        .filter_map(|path| layouts.assets.get_key_value(*path))
    {
        // A site's own file takes the place of a built-in asset.
        let own = layouts.own_assets.contains(path);
        let content = if path == PAGE_SCRIPT && !own {
            &page_script
        } else {
            content
        };
        if own || !copied.contains(path) {
            problems.take(output.add(
                path,
                content.clone(),
                own.then(|| format!("templates/{path}")),
            ));
        }
    }
    copied
}

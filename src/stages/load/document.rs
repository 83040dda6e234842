//! A file that belongs to no site, as a site of one page.

use std::collections::BTreeMap;
use std::path::Path;

use proofpress_core::diagnostic::Problems;
use proofpress_core::source::Source;

use super::verifier::verifiers;
use super::{Layouts, Level, Page, Settings, Site, load_settings, outputs, settings, works};
use proofpress_markup::tree::{Fields, Node};

/// `fields` are those of its claims file, which lies in `folder`. The page is empty until it is given a body.
pub fn load_document(folder: &Path, fields: &mut Fields) -> Result<Site, Problems> {
    let (mut problems, no_files) = (Problems::default(), BTreeMap::new());
    // A document is laid out only to be audited, so it wants none of a site's titles and addresses.
    let mut site = Site {
        root: folder.into(),
        content: folder.into(),
        settings: Settings::read(folder, &no_files)?,
        pages: Vec::new(),
        corrections: Vec::new(),
        works: Default::default(),
        layouts: Layouts::built_in(),
        lock: None,
        imported: Default::default(),
        files: BTreeMap::new(),
    };
    match (
        fields.get("site", Node::text),
        fields.get("verifiers", verifiers),
    ) {
        (Some(root), Some(_)) => {
            let error = root
                .span
                .error("a claims file has `site` or its own `verifiers`, and not both");
            return Err(error.hint("declare them all in the site").into());
        }
        (Some(root), None) => {
            let placed = |problems: Problems| {
                problems
                    .into_iter()
                    .map(|it| it.or_at(&root.span))
                    .collect::<Problems>()
            };
            let Site {
                root,
                content,
                settings,
                lock,
                mut files,
                ..
            } = load_settings(&folder.join(&root.text)).map_err(placed)?;
            files.retain(|name, _| !name.starts_with("static/"));
            let works = works::read(&mut files, &site.layouts.wording, &mut Problems::default())?;
            let Settings {
                definitions,
                policy,
                verifiers,
                ..
            } = settings;
            let settings = Settings {
                definitions,
                policy,
                verifiers,
                ..site.settings
            };
            site = Site {
                root,
                content,
                settings,
                works,
                lock,
                files,
                ..site
            };
        }
        (None, verifiers) => {
            site.settings.verifiers = verifiers.unwrap_or_default();
            outputs::expect(
                folder,
                folder,
                &site.settings.verifiers,
                &mut site.files,
                &mut problems,
            );
        }
    }
    let mut page = Page::of(
        "index.md",
        Source::new("", ""),
        &no_files,
        &site.settings,
        &mut problems,
    )?;
    (page.policy.links, page.policy.math, page.policy.citations) = (Level::Off, false, None);
    page.policy = page.policy.overridden(fields);
    page.definitions = fields
        .get("let", settings::definitions::read)
        .unwrap_or_default();
    site.pages.push(page);
    problems.or(site)
}

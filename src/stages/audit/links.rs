//! Checks each link within the site, and makes it relative.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use super::report::Report;
use super::seal::{Anchor, Edit, Sealed};
use crate::common::document::DocumentId;
use crate::common::marks;
use crate::stages::corrections::PASSAGE;
use crate::stages::load::{self, Level, normal_name};
use crate::stages::render::{NOT_FOUND, SheetKind, volumes};
use proofpress_core::diagnostic::{Cause, Problems};
use proofpress_markup::html;
use proofpress_markup::scan::Attribute;

pub fn link(report: &mut Report, attribute: &Attribute) {
    let typed = marks::strip(&attribute.value);
    let new = if attribute.name == "srcset" && !typed.contains("data:") {
        let mut candidate = |candidate: &str| {
            let (address, size) = candidate
                .trim()
                .split_once(' ')
                .unwrap_or((candidate.trim(), ""));
            format!(
                "{} {size}",
                mended(report, address).unwrap_or_else(|| address.into())
            )
            .trim_end()
            .to_owned()
        };
        Some(
            typed
                .split(',')
                .map(&mut candidate)
                .collect::<Vec<_>>()
                .join(", "),
        )
    } else {
        mended(report, typed.trim())
    };
    if let Some(mended) = new.filter(|mended| *mended != typed) {
        report.edits.push(Edit::Replace(
            attribute.range.clone(),
            format!("\"{}\"", html::escape(&mended)),
        ));
    }
}

pub fn id(report: &mut Report, id: &str, unique: bool) {
    if !report.sealed.ids.insert(id.into()) && unique {
        let error = report
            .error(
                id,
                format!("the id `{id}` is used twice in {}", report.sheet.path),
            )
            .hint("rename one, so that links can tell them apart");
        report
            .problems
            .extend(report.policy(report.typed).links.apply(error));
    }
}

/// The address as it should be written, if it leads somewhere in the site.
fn mended(report: &mut Report, address: &str) -> Option<String> {
    let settings = &report.auditor.site.settings;
    let base = settings.base_url.as_deref();
    let absolute = base.and_then(|base| address.strip_prefix(base));
    if absolute.is_none()
        && (address.is_empty() || address.starts_with("//") || html::scheme(address).is_some())
    {
        return None;
    }
    let (rest, fragment) = absolute
        .unwrap_or(address)
        .split_once('#')
        .map_or((absolute.unwrap_or(address), None), |(rest, id)| {
            (rest, Some(id))
        });
    let (path, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
    let decoded = normal_name(&percent_decode_str(path).decode_utf8_lossy());
    let target = match absolute {
        // Other things may be served from the same address, so one that is not ours passes.
        Some(_) => report.auditor.targets.find(&join("", &decoded)?)?,
        None if path.is_empty() => report.sheet.path.clone(),
        None => target(report, &decoded, path)?,
    };
    let document = report.auditor.targets.document(&target);
    if document.is_none() {
        report.sealed.wanted.push(target.clone());
    }
    let fragment = fragment.map_or(String::new(), |fragment| {
        format!(
            "#{}",
            anchor(report, &target, document, fragment)
                .as_deref()
                .unwrap_or(fragment)
        )
    });
    let from = |start: &str| settings.shortened([start, &html::encode_path(&target)].concat());
    let path = match base {
        _ if absolute.is_some() => return None,
        Some(base) if report.sheet.kind == SheetKind::Post => from(base),
        _ if path.is_empty() => String::new(),
        // It is served in place of any address, at any depth.
        _ if report.sheet.path == NOT_FOUND => from(settings.base_path()),
        _ => Some(settings.shortened(html::relative(&report.sheet.path, &target)))
            .filter(|path| !path.is_empty())
            .unwrap_or_else(|| "./".into()),
    };
    Some([&path, query, &fragment].concat())
}

/// Reads a path from the file that it was typed in, then from the page that shows it.
fn target(report: &mut Report, path: &str, as_typed: &str) -> Option<String> {
    let auditor = report.auditor;
    let here = &report.sheet.path[..report.sheet.path.rfind('/').map_or(0, |slash| slash + 1)];
    let folder = report
        .typed
        .map_or(here, |(document, _)| &auditor.documents[document].folder);
    let readings = [
        join(folder, path),
        join(here, path),
        // Zola writes `@/` for the content folder.
        [auditor.site.settings.base_path(), "@/"]
            .into_iter()
            .find_map(|root| join("", path.strip_prefix(root)?)),
    ];
    let found = readings
        .iter()
        .flatten()
        .find_map(|reading| auditor.targets.find(reading));
    let level = report.policy(report.typed).links;
    if found.is_none() && level != Level::Off {
        let readable = path != as_typed
            && report.typed.is_some_and(|(document, _)| {
                auditor.documents[document].source.text.contains(path)
            });
        let error = report
            .error(
                if readable { path } else { as_typed },
                format!("broken link: there is no `{path}`"),
            )
            .because(Cause::BrokenLink);
        report.problems.extend(level.apply(match &readings[0] {
            None => {
                error.hint(
                    "it leaves the site; put the file under content/, or give a whole address",
                )
            }
            Some(name) if load::is_prose(name) && auditor.site.files.contains_key(name) => {
                error.hint("that file is a draft, or not a page")
            }
            Some(name) => error.suggest(name, auditor.targets.names()),
        }));
    }
    found
}

/// Notes a fragment for checking. Gives the id to use instead, if a layout displaced the heading's.
fn anchor(
    report: &mut Report,
    page: &str,
    document: Option<DocumentId>,
    fragment: &str,
) -> Option<String> {
    let id = percent_decode_str(fragment).decode_utf8_lossy();
    let displaced = &report.auditor.documents[document?].displaced;
    if let Some((_, given)) = displaced
        .iter()
        .find(|(natural, _)| *natural == id && report.typed.is_some())
    {
        return Some(html::encode_path(given));
    }
    let level = report.policy(report.typed).links;
    let always = ["", "top"].contains(&&*id)
            || id.starts_with(volumes::ANCHOR)
            // The log's own links hold even where a layout leaves out the passage.
            || (id.starts_with(PASSAGE) && report.typed.is_none())
            || id.starts_with(":~:");
    if level != Level::Off
        && !always
        && page.ends_with(".html")
        && !(page == report.sheet.path && report.sealed.ids.contains(&*id))
    {
        // Searching the layouts for each of their sound links would be slow, so the page stands in for them.
        let place = report.locator.find(
            report.typed.or(Some((report.sheet.document, 0))),
            &format!("#{id}"),
        );
        report.sealed.anchors.push(Anchor {
            page: page.into(),
            id: id.into(),
            place,
            level,
        });
    }
    None
}

pub fn check_anchors(sheets: &[Sealed], problems: &mut Problems) {
    let pages: HashMap<&str, &Sealed> = sheets
        .iter()
        .map(|sheet| (sheet.path.as_str(), sheet))
        .collect();
    for Anchor {
        page,
        id,
        place,
        level,
    } in sheets.iter().flat_map(|sheet| &sheet.anchors)
    {
        let Some(sheet) = pages.get(page.as_str()) else {
            continue;
        };
        let claim = id
            .strip_prefix("claim-")
            .and_then(|number| number.parse().ok());
        if !sheet.ids.contains(id)
            && (claim.is_none() || sheet.printed.iter().all(|printed| printed.anchor != claim))
        {
            problems.extend(
                level.apply(
                    place
                        .error(format!("broken link: {page} has no anchor `#{id}`"))
                        .because(Cause::BrokenLink)
                        .suggest(id, &sheet.ids),
                ),
            );
        }
    }
}

/// `path` from `folder`, or from the root if it starts with a slash; `None` if it climbs out.
fn join(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in (if path.starts_with('/') { "" } else { folder })
        .split('/')
        .chain(path.split('/'))
    {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

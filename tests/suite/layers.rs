//! The code's floors: what may import what, and what may touch the world outside.

use std::path::Path;

use crate::harness::{REPOSITORY, tree};

const STAGES: [&str; 8] = [
    "load",
    "verify",
    "parse",
    "resolve",
    "corrections",
    "render",
    "audit",
    "publish",
];
/// Lowest first, with the stages in place of `stages`.
const TOP: [&str; 8] = [
    "common",
    "stages",
    "link",
    "pipeline",
    "edits",
    "documents",
    "preview",
    "cli",
];

/// What reaches files, processes, the network, the clock or the environment.
const OUTSIDE: [&str; 11] = [
    "std::fs",
    "fs::",
    "std::process",
    "std::net",
    "std::env",
    "walkdir",
    "tempfile",
    "stored::read",
    "stored::write",
    "::now(",
    ".metadata()",
];
/// Where that may stand, as docs/code.md lists it.
const DOORS: [&str; 10] = [
    "src/common/edit.rs",
    "src/common/spool.rs",
    "src/common/stored.rs",
    "src/stages/load/",
    "src/stages/verify/",
    "src/stages/publish/",
    "src/preview/",
    "src/cli/",
    "src/documents/",
    "src/main.rs",
];

/// Each source file's path, and its code without comments.
fn sources() -> Vec<(String, String)> {
    let under = |folder: &'static str| {
        let files = tree(&Path::new(REPOSITORY).join(folder)).into_iter();
        files
            .filter(|(path, _)| path.ends_with(".rs"))
            .map(move |(path, bytes)| {
                let text = String::from_utf8(bytes).unwrap();
                let code = text.lines().filter(|line| !line.trim().starts_with("//"));
                (
                    format!("{folder}/{path}"),
                    code.collect::<Vec<_>>().join("\n"),
                )
            })
    };
    ["src", "crates/core/src", "crates/markup/src"]
        .into_iter()
        .flat_map(under)
        .collect()
}

/// A module's height, and its name. The crate's root, which has the public face, is above all.
fn floor(module: &[&str]) -> (usize, usize) {
    let place =
        |names: &[&str], at: usize| names.iter().position(|name| module.get(at) == Some(name));
    let top = place(&TOP, 0).unwrap_or(TOP.len());
    match module {
        ["stages", ..] => (top, place(&STAGES, 1).unwrap_or(STAGES.len())),
        _ => (top, 0),
    }
}

/// The start of every path that `text` begins with: `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths(text: &str) -> Vec<Vec<&str>> {
    let text = text.trim_start();
    if let Some(group) = text.strip_prefix('{') {
        let (mut depth, mut found) = (0, paths(group));
        for (at, c) in group.char_indices() {
            match c {
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                ',' if depth == 0 => found.extend(paths(&group[at + 1..])),
                _ => {}
            }
        }
        return found;
    }
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    match rest.strip_prefix("::") {
        _ if name.is_empty() => Vec::new(),
        Some(rest) if !paths(rest).is_empty() => {
            let join = |tail| [vec![name], tail].concat();
            paths(rest).into_iter().map(join).collect()
        }
        _ => vec![vec![name]],
    }
}

/// The paths in a file under src/ that lead to a higher floor than its own.
fn upward(path: &str, code: &str) -> Vec<String> {
    let module = path.trim_start_matches("src/").trim_end_matches(".rs");
    let module: Vec<&str> = module.split('/').filter(|name| *name != "mod").collect();
    let starts = code
        .match_indices("crate::")
        .chain(code.match_indices("super::"));
    starts
        .filter(|(at, _)| !code[..*at].ends_with(|c: char| c == ':' || c.is_alphanumeric()))
        .flat_map(|(at, _)| paths(&code[at..]))
        .map(|path| {
            path.into_iter().fold(module.clone(), |mut target, name| {
                match name {
                    "crate" => target.clear(),
                    "super" => drop(target.pop()),
                    _ => target.push(name),
                }
                target
            })
        })
        .filter(|target| floor(target) > floor(&module))
        .map(|target| format!("{path}: {}", target.join("::")))
        .collect()
}

fn trespasses(path: &str, code: &str) -> Vec<String> {
    let is_door = DOORS.iter().any(|door| path.starts_with(door));
    let used = |word: &&&str| {
        let mut places = code.match_indices(**word);
        places.any(|(at, _)| {
            word.starts_with([':', '.']) || !code[..at].ends_with(char::is_alphanumeric)
        })
    };
    let found = OUTSIDE.iter().filter(|word| !is_door && used(word));
    found.map(|word| format!("{path}: {word}")).collect()
}

#[test]
fn no_import_runs_back_up() {
    let sources = sources();
    let generator = sources.iter().filter(|(path, _)| path.starts_with("src/"));
    // A unit test's `super` is its own file.
    let own = |code: &str| {
        code.split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .to_owned()
    };
    let found: Vec<_> = generator
        .flat_map(|(path, code)| upward(path, &own(code)))
        .collect();
    assert!(found.is_empty(), "{found:#?}");
    for stage in STAGES {
        let file = format!("src/stages/{stage}/mod.rs");
        assert!(sources.iter().any(|(path, _)| *path == file), "no {file}");
    }
}

#[test]
fn an_import_that_runs_back_up_is_found_however_it_is_spelt() {
    let found = |code| upward("src/stages/parse/blocks.rs", code).len();
    for code in [
        "use crate::stages::render::LOG;",
        "use crate::stages::{load::Site, audit::{Sealed}};",
        "let x = super::super::resolve::resolve();",
        "use crate::{common::html, pipeline};",
        "use crate::Build;",
    ] {
        assert_eq!(found(code), 1, "{code}");
    }
    assert_eq!(
        found("use crate::stages::{load, verify::{Job, Origin}};\nuse super::Hole;"),
        0
    );
    assert_eq!(
        upward("src/common/html.rs", "use crate::stages::load;").len(),
        1
    );
}

#[test]
fn only_the_listed_modules_touch_the_outside() {
    let sources = sources();
    let found: Vec<_> = sources
        .iter()
        .flat_map(|(path, code)| trespasses(path, code))
        .collect();
    assert!(found.is_empty(), "{found:#?}");
    for path in ["crates/core/src/source.rs", "src/stages/render/page.rs"] {
        assert!(!trespasses(path, "std::fs::read(path)").is_empty());
    }
}

//! Patterns for addresses, such as `/:year/:slug/`.

use super::normal_name;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_markup::html;
use proofpress_markup::tree::{Node, Text};

pub const INDEX: &str = "index.html";

const PLACEHOLDERS: [&str; 8] = [
    ":year",
    ":month",
    ":day",
    ":slug",
    ":title",
    ":filename",
    ":folder",
    ":categories",
];

/// The table `permalinks`: a pattern for each folder, the deepest first.
pub(super) fn patterns(node: &Node) -> Result<Vec<(String, Text)>, Diagnostic> {
    let mut patterns = Vec::new();
    for (folder, pattern) in node.entries()? {
        let pattern = pattern.text()?;
        fill(&pattern, |_| Some(String::new()))?;
        let folder = normal_name(folder.text.trim_matches('/')) + "/";
        patterns.push((folder.trim_start_matches('/').to_owned(), pattern));
    }
    patterns.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
    Ok(patterns)
}

/// The pattern with its placeholders filled in, if `value` has them all.
pub(super) fn fill(
    pattern: &Text,
    value: impl Fn(&str) -> Option<String>,
) -> Result<Option<String>, Diagnostic> {
    let (mut address, mut rest) = (String::new(), pattern.text.as_str());
    while let Some(at) = rest.find(':') {
        let Some(name) = PLACEHOLDERS
            .iter()
            .find(|name| rest[at..].starts_with(**name))
        else {
            let typed = rest[at..].split(['/', '-', '.']).next().unwrap_or_default();
            let error = pattern
                .span
                .error(format!("unknown part of an address `{typed}`"));
            return Err(error.suggest(typed, PLACEHOLDERS));
        };
        let Some(value) = value(name) else {
            return Ok(None);
        };
        address.extend([&rest[..at], &html::encode_path(&value)]);
        rest = &rest[at + name.len()..];
    }
    Ok(Some(address + rest))
}

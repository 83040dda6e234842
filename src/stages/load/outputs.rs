//! A command's `outputs`: files under `content/` that it writes in every run.

use std::collections::BTreeMap;
use std::path::Path;

use super::files::{File, beside};
use super::{Verifier, VerifierKind, is_markdown, lock};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::tree::{Node, Text};

/// Each output under its name among the site's files.
pub(super) fn read(node: &Node) -> Result<Vec<Text>, Diagnostic> {
    node.texts()?.into_iter().map(name).collect()
}

fn name(Text { text, span }: Text) -> Result<Text, Diagnostic> {
    let name = beside("", &text);
    let leaves =
        Path::new(&text).has_root() || text.contains([':', '\\']) || name.starts_with("..");
    // These are read before any command runs, or are proofpress's own to write.
    let is_source = is_markdown(&name) && !name.starts_with("static/")
        || ["site.toml", "sources.bib", lock::FILE].contains(&name.as_str())
        || name.starts_with("measured/") && name.ends_with(".json");
    let hint = if leaves {
        "name a file under content/, as in \"figures/fit.svg\""
    } else if name.is_empty() || text.ends_with('/') || text.contains(['*', '?']) {
        "name each file; a folder or a pattern cannot show what is missing"
    } else if is_source {
        "a command may write pictures and data, but not pages, settings, sources or records"
    } else {
        return Ok(Text { text: name, span });
    };
    Err(span
        .error(format!("`{text}` cannot be an output"))
        .hint(hint))
}

/// Counts every output among the files, though a first build has yet to write it.
pub(super) fn expect(
    root: &Path,
    content: &Path,
    verifiers: &[Verifier],
    files: &mut BTreeMap<String, File>,
    problems: &mut Problems,
) {
    let mut writers: BTreeMap<&str, &Text> = BTreeMap::new();
    for output in verifiers.iter().flat_map(|verifier| &verifier.outputs) {
        if let Some(first) = writers.insert(&output.text, output) {
            let error = output
                .span
                .error(format!("`{}` is an output twice", output.text));
            problems.push(error.related(&first.span, "first here").hint("keep one"));
        }
        let file = File::expected(root, content.join(&output.text));
        files.entry(output.text.clone()).or_insert(file);
    }
    for verifier in verifiers
        .iter()
        .filter(|verifier| !verifier.outputs.is_empty())
    {
        if verifier.kind != VerifierKind::Command {
            let error = verifier.outputs[0]
                .span
                .error("only a command can have `outputs`");
            problems.push(error.hint("remove `outputs`"));
        }
        for input in &verifier.inputs {
            if let Some(output) = writers.get(&*beside("", &input.text)) {
                let error = input
                    .span
                    .error(format!("`{}` is both an input and an output", input.text));
                let hint = "commands with `outputs` run at the same time, so have one command do both steps";
                problems.push(
                    error
                        .related(&output.span, "written afresh in every run")
                        .hint(hint),
                );
            }
        }
    }
}

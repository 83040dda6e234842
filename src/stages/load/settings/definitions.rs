//! The `let` table of a page or of `site.toml`.

use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::Let;
use proofpress_markup::tree::{Fields, Node, Shape, Text};

pub fn read(node: &Node) -> Result<Vec<Let>, Problems> {
    let mut problems = Problems::default();
    let entries = node.entries()?.iter();
    let all = entries.filter_map(|(name, node)| problems.take(one(name, node)));
    let all = all.collect();
    problems.or(all)
}

/// An expression, or a table with its `value` and `how`.
fn one(name: &Text, node: &Node) -> Result<Let, Problems> {
    let (value, how) = if matches!(node.kind, Shape::Map(_)) {
        let mut fields = Fields::of(node);
        let value = fields.require("value", Node::text);
        let how = fields.get("how", Node::text);
        let problems = fields.finish();
        match value.filter(|_| problems.is_empty()) {
            Some(value) => (value, how),
            None => return Err(problems),
        }
    } else {
        (node.text()?, None)
    };
    Ok(Let {
        name: name.text.clone(),
        span: name.span.clone(),
        text: value.text,
        place: value.span,
        how: how.map(|how| how.text),
    })
}

//! YAML into a [`Node`].

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use super::{Node, Shape};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::reserved::defuse;
use proofpress_core::source::{Source, Span};
use proofpress_core::value::Number;

pub(super) const QUOTE_IT: &str = "in YAML, quote text that starts with `{` or `[` or holds `: `, as in title: '{{ d.n }} boards'";

const COPIED_BYTES: usize = 1 << 20;

pub fn from_yaml(within: &Span) -> Result<Node, Diagnostic> {
    let before = &within.source.text[..within.range.start];
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let mut reader = Reader {
        parser: Parser::new_from_str(within.text()),
        within,
        lines: Source::new("", &within.source.text[start..within.range.end]),
        start,
        anchors: HashMap::new(),
        copied: 0,
    };
    let mut root = reader.node(0)?.unwrap_or(Node {
        span: within.clone(),
        kind: Shape::Null,
    });
    if let Some(more) = reader.node(0)? {
        return Err(more.span.error("expected one YAML document"));
    }
    root.span = within.part(0..0);
    Ok(root)
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    within: &'a Span,
    /// A copy of its lines. The whole file would keep an index of its own for the rest of the build.
    lines: Arc<Source>,
    /// Where they start in the file.
    start: usize,
    anchors: HashMap<usize, Node>,
    /// How much anchors and aliases have copied, each of which may double the last.
    copied: usize,
}

impl Reader<'_> {
    /// The next node, or `None` at the end of the enclosing list, table or file.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Diagnostic> {
        let (event, place) = loop {
            match self.parser.next() {
                None => return Ok(None),
                Some(Ok((
                    Event::StreamStart
                    | Event::DocumentStart(_)
                    | Event::DocumentEnd
                    | Event::Nothing,
                    _,
                ))) => {}
                Some(Ok(found)) => break found,
                Some(Err(error)) => {
                    let span = self.span(*error.marker(), *error.marker());
                    return Err(span
                        .error(format!("this is not valid YAML: {}", error.info()))
                        .hint(QUOTE_IT));
                }
            }
        };
        let span = self.span(place.start, place.end);
        if depth > limits::NESTING {
            return Err(span.error(format!("this is nested more than {} deep", limits::NESTING)));
        }
        let anchor = match event {
            Event::Scalar(_, _, id, _)
            | Event::SequenceStart(id, _)
            | Event::MappingStart(id, _) => id,
            _ => 0,
        };
        let kind = match event {
            Event::Scalar(text, ScalarStyle::Plain, ..) => plain(&text),
            Event::Scalar(text, ..) => Shape::Text(defuse(&text).into()),
            Event::SequenceStart(..) => Shape::List(
                std::iter::from_fn(|| self.node(depth + 1).transpose())
                    .collect::<Result<_, _>>()?,
            ),
            Event::MappingStart(..) => self.map(depth + 1)?,
            Event::Alias(id) => {
                let Some(node) = self.anchors.get(&id) else {
                    return Err(span.error("this alias stands within its own anchor"));
                };
                self.copied += size(node);
                node.kind.clone()
            }
            _ => return Ok(None),
        };
        let node = Node { span, kind };
        if anchor > 0 {
            self.copied += size(&node);
            self.anchors.insert(anchor, node.clone());
        }
        if self.copied > COPIED_BYTES {
            return Err(node
                .span
                .error("YAML aliases repeat too much here")
                .hint("write the values out"));
        }
        Ok(Some(node))
    }

    fn map(&mut self, depth: usize) -> Result<Shape, Diagnostic> {
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        while let Some(key) = self.node(depth)? {
            let key = key.text()?;
            if !seen.insert(key.text.clone()) {
                return Err(key
                    .span
                    .error(format!("duplicate key `{}`", key.text))
                    .hint("keep one of the two"));
            }
            let value = self.node(depth)?.unwrap_or(Node {
                span: key.span.clone(),
                kind: Shape::Null,
            });
            entries.push((key, value));
        }
        // `<<` brings in the entries of other tables, unless this one has their keys.
        if let Some(at) = entries.iter().position(|(key, _)| key.text == "<<") {
            let (_, others) = entries.remove(at);
            for other in others.list().unwrap_or(std::slice::from_ref(&others)) {
                let merged = other.entries()?.iter();
                entries.extend(
                    merged
                        .filter(|(key, _)| seen.insert(key.text.clone()))
                        .cloned(),
                );
            }
        }
        Ok(Shape::Map(entries))
    }

    fn span(&self, start: Marker, end: Marker) -> Span {
        let source = &self.within.source;
        let offset =
            |marker: Marker| self.start + self.lines.offset_of(marker.line(), marker.col());
        source.span(offset(start)..offset(end))
    }
}

fn plain(text: &str) -> Shape {
    match text {
        "" | "~" | "null" => Shape::Null,
        "true" | "True" | "TRUE" => Shape::Bool(true),
        "false" | "False" | "FALSE" => Shape::Bool(false),
        _ if Number::parse(text).is_ok() => Shape::Number(text.into()),
        _ => Shape::Text(text.into()),
    }
}

fn size(node: &Node) -> usize {
    size_of::<Node>()
        + match &node.kind {
            Shape::Null | Shape::Bool(_) => 0,
            Shape::Number(text) | Shape::Text(text) => text.len(),
            Shape::List(items) => items.iter().map(size).sum(),
            Shape::Map(entries) => entries
                .iter()
                .map(|(key, node)| key.text.len() + size(node))
                .sum(),
        }
}

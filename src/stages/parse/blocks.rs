//! Fenced blocks that name values: tables, charts, widgets and lists of posts.

use super::attributes::claim;
use super::chart::{self, Chart};
use super::figures::Numbered;
use super::media::{self, Media};
use super::{Hole, Reader};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::Formula;
use proofpress_core::source::Span;
use proofpress_core::value::is_name_char;
use proofpress_markup::tree::{Fields, Node, Shape, Text};

pub enum Block {
    Table(Table),
    Chart(Box<Chart>),
    Widget {
        name: Text,
        values: Vec<(String, Formula)>,
        caption: Option<String>,
    },
    Posts {
        folder: Option<Text>,
        limit: Option<usize>,
    },
    Media(Box<Media<Formula>>),
}

#[derive(Clone)]
pub struct Table {
    pub rows: Formula,
    /// With none, every key of the rows is a column.
    pub columns: Vec<super::columns::Column>,
    pub caption: Option<String>,
}

pub fn is_block(info: &str) -> bool {
    matches!(
        info.split_whitespace().next(),
        Some("table" | "chart" | "widget" | "posts")
    ) || media::is_block(info)
}

/// What stands in the page for a block until it is resolved.
pub fn html(reader: &mut Reader, info: &str, fence: Span, inside: Option<&Span>) -> Option<String> {
    let kind = info.split_whitespace().next().unwrap_or_default();
    let repeated: &[&str] = match kind {
        _ if media::is_block(info) => &media::REPEATED,
        "chart" => &chart::REPEATED,
        _ => &["column"],
    };
    let mut entries = reader
        .problems
        .take(inside.map_or(Ok(Vec::new()), |inside| entries(inside, repeated)))?;
    let numbered = reader.number_block(kind, &mut entries);
    let node = Node {
        span: fence.clone(),
        kind: Shape::Map(entries),
    };
    let block = parse(reader, info, &node, numbered.as_ref())?;
    let hole = reader.hole(Hole::Block(Box::new(block), fence));
    Some(match numbered {
        Some(numbered) => numbered.wrap(&hole),
        None => hole,
    })
}

fn parse(
    reader: &mut Reader,
    info: &str,
    node: &Node,
    numbered: Option<&Numbered>,
) -> Option<Block> {
    let fence = &node.span;
    let (kind, name) = info
        .split_once(char::is_whitespace)
        .map_or((info, ""), |(kind, name)| (kind, name.trim()));
    let example = match kind {
        "widget" => Some("the widget's name, as in ```widget board"),
        "scene" => Some("its template's name, as in ```scene title"),
        _ => None,
    };
    if name.is_empty() == example.is_some() {
        let wanted = example.unwrap_or("nothing more on its line");
        let error = fence.error(format!("after `{kind}`, expected {wanted}"));
        reader.problems.push(error);
        return None;
    }
    let at = (fence.text().find(info)).map_or(0, |at| at + info.len() - name.len());
    let name = Text {
        text: name.into(),
        span: fence.part(at..at + name.len()),
    };
    if media::is_block(info) {
        let media = Media::block(reader, kind, name, node);
        return Some(Block::Media(Box::new(reader.problems.take(media)?)));
    }
    let mut fields = Fields::of(node);
    let caption = (kind != "posts")
        .then(|| fields.get("caption", Node::text))
        .flatten()
        .map(|caption| reader.inline(&caption));
    let caption = match numbered {
        Some(numbered) => Some(numbered.caption(caption)),
        None => caption,
    };
    let block = match kind {
        "table" => table(reader, &mut fields, caption),
        "chart" => chart::read(reader, node, &mut fields, caption)
            .map(|chart| Block::Chart(Box::new(chart))),
        "posts" => Some(Block::Posts {
            folder: fields.get("folder", Node::text),
            limit: fields.get("limit", count),
        }),
        _ => {
            let (rest, mut problems) = fields.rest();
            let given = rest.entries().unwrap_or_default();
            let values = given
                .iter()
                .filter_map(|(key, node)| {
                    Some((key.text.clone(), problems.take(widget_value(node))?))
                })
                .collect();
            return reader.problems.take(problems.or(Block::Widget {
                name,
                values,
                caption,
            }));
        }
    };
    reader.problems.extend(fields.finish());
    block
}

fn table(reader: &mut Reader, fields: &mut Fields, caption: Option<String>) -> Option<Block> {
    let rows = fields.require("rows", unfiltered);
    let columns = fields.every("column", |node| super::columns::parse(reader, &node.span));
    Some(Block::Table(Table {
        rows: rows?,
        columns,
        caption,
    }))
}

fn unfiltered(node: &Node) -> Result<Formula, Diagnostic> {
    unfiltered_text(&Text::typed(node.span.clone()))
}

pub fn unfiltered_text(Text { text, span }: &Text) -> Result<Formula, Diagnostic> {
    let formula = claim(text, span.clone())?;
    match formula.filters.first() {
        Some(filter) => Err(formula
            .error(
                &filter.range,
                "this is passed on whole, so it takes no filter",
            )
            .hint("remove the filter")),
        None => Ok(formula),
    }
}

/// A bare `true` or `false` is a switch, which claims nothing and so need read no verifier.
fn widget_value(node: &Node) -> Result<Formula, Diagnostic> {
    match node.span.text() {
        switch @ ("true" | "false") => Formula::parse(switch, node.span.clone()),
        _ => unfiltered(node),
    }
}

fn count(node: &Node) -> Result<usize, Diagnostic> {
    Node {
        kind: Shape::Number(node.span.text().into()),
        ..node.clone()
    }
    .count()
}

/// `key: value` lines; an indented line continues the one before.
fn entries(inside: &Span, repeated: &[&str]) -> Result<Vec<(Text, Node)>, Problems> {
    let (mut entries, mut offset) = (Vec::<(Text, Span)>::new(), 0);
    for whole in inside.text().split_inclusive('\n') {
        let line = whole.trim_start_matches([' ', '\t', '>']).trim_end();
        let start = offset + whole.trim_end().len().saturating_sub(line.len());
        let place = inside.part(start..start + line.len());
        offset += whole.len();
        let indented = entries
            .last()
            .is_some_and(|(key, _)| place.position().1 > key.span.position().1);
        match (
            line.split_once(':')
                .filter(|(key, _)| !key.is_empty() && key.chars().all(is_name_char)),
            entries.last_mut(),
        ) {
            _ if line.is_empty() => {}
            (_, Some((_, value))) if indented => value.range.end = place.range.end,
            (Some((key, value)), _) => {
                let key = Text::typed(place.part(0..key.len()));
                if !repeated.contains(&&*key.text)
                    && entries.iter().any(|(known, _)| known.text == key.text)
                {
                    return Err(key
                        .span
                        .error(format!("duplicate key `{}`", key.text))
                        .hint("keep one of the two")
                        .into());
                }
                entries.push((
                    key,
                    place.part(line.len() - value.trim_start().len()..line.len()),
                ));
            }
            (None, _) => {
                return Err(place
                    .error("expected `key: value`")
                    .hint("indent a line that continues the one before")
                    .into());
            }
        }
    }
    Ok(entries
        .into_iter()
        .map(|(key, span)| {
            (
                key,
                Node {
                    kind: Shape::Text(span.text().into()),
                    span,
                },
            )
        })
        .collect())
}

//! The `[[claim]]` entries of a claims file, and the parts of the document that they claim.

use std::ops::Range;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::value::{Number, quoted};

use super::marked::{Attribute, Claimed};
use super::passages::{FIGURE, Passages, spaced};
use super::visible::Visible;
use proofpress_markup::tree::{Fields, Node, Text};

const ATTRIBUTES: [&str; 7] = [
    "value", "check", "says", "source", "page", "quote", "literal",
];

pub struct Entry {
    at: Text,
    /// What stood at `{}` when the file was exported.
    was: Option<Text>,
    attributes: Vec<Attribute>,
    /// For a table: headings, each with the formula of the cells under it.
    columns: Vec<(Text, Text)>,
}

impl Entry {
    pub fn read(node: &Node) -> Result<Self, Problems> {
        let mut fields = Fields::of(node);
        let (at, was) = (
            fields.require("at", Node::text),
            fields.get("was", Node::text),
        );
        let attribute = |name| {
            let Text { text, span } = fields.get(name, Node::text)?;
            Some(Attribute {
                name,
                text,
                typed: Some(span),
            })
        };
        let attributes: Vec<_> = ATTRIBUTES.into_iter().filter_map(attribute).collect();
        let column = |(heading, formula): &(Text, Node)| {
            Ok::<_, Diagnostic>((heading.clone(), formula.text()?))
        };
        let columns = fields.get("columns", |node| {
            node.entries()?
                .iter()
                .map(column)
                .collect::<Result<Vec<_>, _>>()
        });
        let (columns, problems) = (columns.unwrap_or_default(), fields.finish());
        let Some(at) = at.filter(|_| problems.is_empty()) else {
            return Err(problems);
        };
        if attributes.is_empty() == columns.is_empty() {
            let error = at.span.error(
                "an entry needs one of `value`, `check`, `source` and `literal`, or else `columns`",
            );
            return Err(error.into());
        }
        if at.text.matches(FIGURE).count() > 1 {
            let error = at.span.error("an entry has one figure, and so one `{}`");
            return Err(error
                .hint("write `{*}` for a figure that another entry claims")
                .into());
        }
        Ok(Self {
            at,
            was,
            attributes,
            columns,
        })
    }

    fn place(&self, found: &[Range<usize>], name: &str) -> Result<Range<usize>, Diagnostic> {
        let words = self.was.as_ref().map_or(self.at.text.clone(), |was| {
            self.at.text.replace(FIGURE, &was.text)
        });
        match found {
            [place] => Ok(place.clone()),
            [] => Err(self.at.span.error(format!("“{words}” is no longer in {name}")).hint("give `at` the words that stand there now, or delete this entry if the figure was cut")),
            _ => Err(self.at.span.error(format!("“{words}” stands {} times in {name}", found.len())).hint("add words to `at` until it names one place")),
        }
    }

    /// The cells of the table that holds `place`.
    fn cells(&self, place: &Range<usize>, visible: &Visible) -> Result<Vec<Claimed>, Diagnostic> {
        let holds = |rows: &&Vec<Vec<Range<usize>>>| {
            rows.iter()
                .flatten()
                .any(|cell| cell.contains(&place.start))
        };
        let table = visible
            .tables
            .iter()
            .find(holds)
            .and_then(|rows| rows.split_first());
        let (header, rows) = table.ok_or_else(|| {
            self.at
                .span
                .error("these words are not in a table")
                .hint("with `columns`, `at` gives words of the table's header")
        })?;
        let text = |cell: &Range<usize>| &visible.text[cell.clone()];
        let mut cells = Vec::new();
        for (heading, formula) in &self.columns {
            let wanted = spaced(&heading.text);
            let column = header
                .iter()
                .position(|cell| text(cell) == wanted)
                .ok_or_else(|| {
                    let error = heading
                        .span
                        .error(format!("this table has no column `{wanted}`"));
                    error.suggest(&wanted, header.iter().map(text))
                })?;
            for row in rows
                .iter()
                .filter(|row| text(&row[column]).contains(char::is_alphanumeric))
            {
                let text = formula.text.replace(FIGURE, &label(text(&row[0])));
                let attribute = Attribute {
                    name: "value",
                    text,
                    typed: Some(formula.span.clone()),
                };
                cells.push(Claimed {
                    part: row[column].clone(),
                    attributes: vec![attribute],
                });
            }
        }
        // A label is held by the formulas that it selects for.
        let labels = rows
            .iter()
            .map(|row| &row[0])
            .filter(|label| text(label).contains(char::is_numeric));
        if self
            .columns
            .iter()
            .any(|(_, formula)| formula.text.contains(FIGURE))
        {
            cells.extend(labels.map(|label| literal(label.clone(), "a row's label")));
        }
        Ok(cells)
    }
}

/// A row's first cell, as a formula gives it.
pub fn label(cell: &str) -> String {
    match Number::parse(cell) {
        Ok(_) => cell.into(),
        Err(_) => quoted(cell),
    }
}

pub fn literal(part: Range<usize>, reason: &str) -> Claimed {
    let attributes = vec![Attribute {
        name: "literal",
        text: reason.into(),
        typed: None,
    }];
    Claimed { part, attributes }
}

/// `name` is the document's, for messages.
pub fn claim(
    entries: &[Entry],
    visible: &Visible,
    passages: &Passages,
    name: &str,
    problems: &mut Problems,
) -> Vec<Claimed> {
    let find =
        |entry: &Entry| passages.find(&entry.at.text, entry.was.as_ref().map(|was| &*was.text));
    let found: Vec<_> = entries.iter().map(find).collect();
    let taken: Vec<&Range<usize>> = found
        .iter()
        .filter(|found| found.len() == 1)
        .flatten()
        .collect();
    let mut claims: Vec<Claimed> = Vec::new();
    for (entry, found) in entries.iter().zip(&found) {
        // A reworded sentence still has its figure, if nothing else looks the same.
        let was = entry.was.as_ref().filter(|_| found.len() != 1);
        let mut free = was.map_or(Vec::new(), |was| passages.find(&was.text, None));
        free.retain(|place| {
            !taken.iter().any(|taken| {
                taken.start < place.end && place.start < taken.end && taken.len() <= place.len()
            })
        });
        let Some(part) =
            problems.take(entry.place(if free.len() == 1 { &free } else { found }, name))
        else {
            continue;
        };
        let now = &visible.text[part.clone()];
        // A formula holds its figure, and only this holds the words of any other claim.
        let is_computed = entry.attributes.iter().any(|it| it.name == "value");
        if let Some(was) = entry
            .was
            .as_ref()
            .filter(|was| !is_computed && spaced(&was.text) != now)
        {
            let error = was
                .span
                .error(format!("“{}” has become “{now}” in {name}", was.text));
            problems
                .push(error.hint("put the words back, or change `was` if the new ones are right"));
        }
        if entry.columns.is_empty() {
            claims.push(Claimed {
                part,
                attributes: entry.attributes.clone(),
            });
        } else {
            claims.extend(
                problems
                    .take(entry.cells(&part, visible))
                    .into_iter()
                    .flatten(),
            );
        }
    }
    claims
}

//! A list or a map taken item by item, as tables and charts take it. Each item has a formula of its own.

use super::datum::Datum;
use super::list::List;
use super::map::{KEY, VALUE};
use super::trace::Trace;
use super::work::Work;
use super::{Answer, Evaluator};
use crate::expr::syntax::{PerRow, row_names, text_of};
use crate::expr::{Failure, Formula, ROW};
use crate::value::child_name;

pub struct Listing {
    /// Its trace has what chose the items, and none of their rows.
    pub whole: Answer,
    text: String,
    rows: List,
    /// Its keys are not printed, and so no formula may spell them.
    by_place: bool,
}

impl Evaluator<'_> {
    /// Anything but a list or a map has no items.
    pub fn listing(&self, formula: &Formula) -> Result<Listing, Failure> {
        let (datum, mut work) = self.view(formula)?;
        let rows = work.rows(&datum).unwrap_or_else(|_| List::of(Vec::new()));
        Ok(Listing {
            rows,
            by_place: false,
            text: formula.text.clone(),
            whole: Answer::new(datum, work, formula)?,
        })
    }
}

impl Listing {
    /// For a table whose cells print these formulas, and nothing else of its rows.
    pub fn printing<'f>(mut self, mut formulas: impl Iterator<Item = &'f Formula>) -> Self {
        let table = self.rows.table();
        let column =
            table.and_then(|table| Some(&*table.columns[table.keys.as_ref()?.column].name));
        self.by_place = !formulas.any(|formula| {
            let printed = PerRow::of(&formula.expression).column(&formula.expression);
            printed.is_some_and(|name| name == KEY || Some(name) == column)
        });
        self
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// An item's key, if the whole is a map or a keyed table.
    pub fn key(&self, at: usize) -> Option<&str> {
        match &self.whole.datum {
            Datum::Map(entries) => Some(entries.get_index(at)?.0),
            Datum::Keyed(table) => table.key(at),
            _ => None,
        }
    }

    /// A formula that gives this item.
    pub fn name(&self, at: usize) -> String {
        match self.key(at) {
            Some(key) => child_name(&self.text, key),
            None => format!("{}[{at}]", self.text),
        }
    }

    pub fn item(&self, at: usize) -> Answer {
        let mut work = self.work(at);
        let datum = match &self.whole.datum {
            Datum::Map(map) => {
                work.trace.reads.entry(map, at);
                map[at].clone()
            }
            _ => self.row(at),
        };
        work.count(&datum);
        let trace = work.into_trace();
        Answer { datum, trace }
    }

    /// The keys of the first row, if it has any.
    pub fn columns(&self) -> Option<Vec<String>> {
        let cells = self.rows.iter().next()?.entries()?;
        let mut keys: Vec<String> = cells.into_iter().map(|(key, _)| key).collect();
        if self.key(0).is_some() {
            keys.retain(|key| key != KEY);
            keys.insert(0, KEY.into());
        }
        Some(keys)
    }

    /// A formula that gives by itself what `formula` gives for this row.
    pub fn formula(&self, formula: &Formula, at: usize) -> String {
        // Read again, so that ranges count from the start of this text.
        let (text, parsed) = (&formula.text, Formula::of_name(&formula.text));
        let names = (parsed.iter()).flat_map(|parsed| row_names(&parsed.expression, ROW));
        let (mut written, mut done) = (String::new(), 0);
        for name in names {
            written.push_str(&text[done..name.range.start]);
            done = name.range.start + ROW.len();
            let single = self.holds_single(at);
            // The rows of a map have a `key` and a `value` that the map's own items lack.
            let step = name.children().first().and_then(text_of);
            written += &match (self.key(at), step.filter(|_| !self.by_place)) {
                (Some(_), Some(VALUE)) if single && text[done..].starts_with(".value") => {
                    done += ".value".len();
                    self.name(at)
                }
                (Some(_), Some(key)) if key != KEY && !single => self.name(at),
                (Some(_), _) => format!("each({}, {ROW})[{at}]", self.text),
                (None, _) => self.name(at),
            };
        }
        written + &text[done..]
    }

    fn holds_single(&self, at: usize) -> bool {
        matches!(&self.whole.datum, Datum::Map(entries) if !matches!(entries[at], Datum::Map(_)))
    }

    /// What `row` means for this item.
    pub fn row(&self, at: usize) -> Datum {
        self.rows.get(at)
    }

    /// The row of a table that this item was worked out from: for a group, its first.
    #[cfg(feature = "generator")]
    pub fn source_row(&self, at: usize) -> Option<(std::sync::Arc<crate::table::Table>, usize)> {
        let source = match self.rows.source().get(at) {
            Datum::Group(group) => group.1.source().iter().next()?,
            other => other,
        };
        match source {
            Datum::Row(table, row) => Some((table, row)),
            other => other.cell().map(|cell| (cell.table.clone(), cell.row)),
        }
    }

    /// What chose this item.
    pub fn trace(&self, at: usize) -> Trace {
        self.work(at).into_trace()
    }

    fn work(&self, at: usize) -> Work {
        let mut work = Work::default();
        work.trace = self.whole.trace.clone();
        work.item(&self.rows, at);
        work
    }
}

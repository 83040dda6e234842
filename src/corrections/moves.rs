//! Compares the values that pages read with those in the lock.

use crate::diagnostic::{Diagnostic, Problems};
use crate::load::{Change, Site};
use crate::resolve::Resolved;
use crate::source::{Span, shown};
use crate::value::{Number, Value};

#[derive(Default)]
pub struct Moves {
    /// Published values that have changed, and that no new entry explains.
    pub unexplained: Vec<Move>,
    pub came: Vec<String>,
    pub went: Vec<String>,
}

pub struct Move {
    pub name: String,
    pub from: Value,
    pub to: Value,
    span: Span,
    /// An entry that names it with other values.
    near: Option<Span>,
}

impl Moves {
    pub fn find(site: &Site, resolved: &Resolved, problems: &mut Problems) -> Self {
        let Some(lock) = &site.lock else {
            return Self::default();
        };
        for id in lock
            .corrections
            .keys()
            .filter(|id| site.corrections.iter().all(|entry| entry.id != **id))
        {
            let path = shown(&site.content.join(format!("corrections/{id}.md")));
            problems.push(
                Diagnostic::error(format!("the accepted correction {path} is gone"))
                    .hint("restore it: an entry is ended by a later one that `supersedes` it"),
            );
        }
        let spent = |id: &str, change: &Change| {
            let recorded = lock
                .corrections
                .get(id)
                .and_then(|accepted| accepted.changes.get(&change.name.text));
            recorded.is_some_and(|[from, to]| (from, to) == (&change.from, &change.to))
        };
        let fresh: Vec<&Change> = site
            .corrections
            .iter()
            .flat_map(|entry| {
                entry
                    .changes
                    .iter()
                    .filter(|change| !spent(&entry.id, change))
            })
            .collect();
        let mut moves = Self {
            went: lock
                .values
                .keys()
                .filter(|name| !resolved.reads.contains_key(*name))
                .cloned()
                .collect(),
            ..Self::default()
        };
        for (name, read) in &resolved.reads {
            let mut entries = fresh.iter().filter(|change| change.name.text == *name);
            match lock.values.get(name) {
                None => moves.came.push(name.clone()),
                Some(old)
                    if *old == read.value
                        || entries.clone().any(|change| {
                            says(&change.from, old) && says(&change.to, &read.value)
                        }) => {}
                Some(old) => {
                    let near = entries.next_back().map(|change| change.name.span.clone());
                    moves.unexplained.push(Move {
                        name: name.clone(),
                        from: old.clone(),
                        to: read.value.clone(),
                        span: read.span.clone(),
                        near,
                    });
                }
            }
        }
        moves
    }
}

impl Move {
    pub fn problem(&self) -> Diagnostic {
        let message = format!(
            "the published value `{}` has moved from {} to {}",
            self.name,
            self.from.brief(),
            self.to.brief()
        );
        let error = self
            .span
            .error(message)
            .hint("`proofpress correct` drafts the correction that this needs");
        self.near.iter().fold(error, |error, near| {
            error.related(near, "this entry gives another `from` or `to`")
        })
    }
}

fn says(typed: &str, value: &Value) -> bool {
    match value {
        Value::Number(number) => Number::parse(typed).is_ok_and(|typed| typed == *number),
        Value::Text(text) => typed == text,
        _ => serde_json::from_str::<Value>(typed).is_ok_and(|typed| typed == *value),
    }
}

//! Reads a table whose keys are fixed, and refuses the keys that nobody asked for.

use super::{Node, Shape, Text};
use proofpress_core::diagnostic::{Cause, Diagnostic, Problems};

pub struct Fields<'a> {
    node: &'a Node,
    entries: &'a [(Text, Node)],
    known: Vec<&'static str>,
    pub problems: Problems,
}

impl<'a> Fields<'a> {
    pub fn of(node: &'a Node) -> Self {
        let mut problems = Problems::default();
        let entries = problems.take(node.entries()).unwrap_or_default();
        Self {
            node,
            entries,
            known: Vec::with_capacity(32),
            problems,
        }
    }

    /// Adds keys that another reader has taken, so that a misspelling of one is recognised.
    pub fn knowing(mut self, keys: &[&'static str]) -> Self {
        self.known.extend(keys);
        self
    }

    /// The value of `key` as `read` makes it; `None` if it is missing, empty or wrong.
    pub fn get<T, E: Into<Problems>>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&'a Node) -> Result<T, E>,
    ) -> Option<T> {
        self.known.push(key);
        let node = self.find(key)?;
        self.problems.take(read(node))
    }

    /// Like [`Fields::get`], for a key that may be given many times.
    pub fn every<T>(
        &mut self,
        key: &'static str,
        read: impl FnMut(&'a Node) -> Result<T, Diagnostic>,
    ) -> Vec<T> {
        let given = self.entries.iter().filter(|(name, _)| name.text == key);
        let all = |_| {
            given
                .map(|(_, node)| node)
                .map(read)
                .collect::<Result<_, _>>()
        };
        self.get(key, all).unwrap_or_default()
    }

    /// Like [`Fields::get`], but a missing key is a problem too.
    pub fn require<T, E: Into<Problems>>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&'a Node) -> Result<T, E>,
    ) -> Option<T> {
        if self.find(key).is_none() {
            self.problems.push(
                self.node
                    .span
                    .error(format!("`{key}` is missing"))
                    .hint(format!("add `{key}` here")),
            );
        }
        self.get(key, read)
    }

    /// The entries that nobody has asked for, as a table for another reader.
    pub fn rest(self) -> (Node, Problems) {
        let entries = self.unread().cloned().collect();
        (
            Node {
                span: self.node.span.clone(),
                kind: Shape::Map(entries),
            },
            self.problems,
        )
    }

    /// Every problem met, with one for each unknown key.
    pub fn finish(mut self) -> Problems {
        let unknown: Vec<Diagnostic> = self
            .unread()
            .map(|(key, _)| {
                key.span
                    .error(format!("unknown key `{}`", key.text))
                    .because(Cause::UnknownKey)
                    .suggest(&key.text, &self.known)
            })
            .collect();
        self.problems.extend(unknown);
        self.problems
    }

    fn find(&self, key: &str) -> Option<&'a Node> {
        self.entries
            .iter()
            .find(|(name, node)| name.text == key && !matches!(node.kind, Shape::Null))
            .map(|(_, node)| node)
    }

    fn unread(&self) -> impl Iterator<Item = &'a (Text, Node)> {
        self.entries
            .iter()
            .filter(|(key, _)| !self.known.contains(&key.text.as_str()))
    }
}

//! The names of all rows, by their words, so that a sentence's are found in one pass over it.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::common::words::words;
use crate::stages::verify::Verified;
use proofpress_core::expr::Names;
use proofpress_core::table::{Cells, Column, Texts};
use proofpress_core::value::Value;

/// A column with more different texts holds ids or remarks.
const MOST_NAMES: usize = 5_000;
const LONGEST_NAME: usize = 60;
/// These are names in data, and mere words in a sentence.
const COMMON: &str = "a all an and any as at average by each first for high in is it last low mean median new no none \
    not of old on one or other others overall rest the this time to total true false unknown us we yes";

/// What holds a set of names, by its address: a column, a map, or a list with one of its rows' keys.
pub type Holder<'a> = (usize, &'a str);

#[derive(Default)]
pub struct RowNames<'a> {
    /// By their words, in lower case. A name's first words are a key too, which may have no names.
    names: HashMap<String, BTreeSet<&'a str>>,
    holders: HashSet<(Holder<'a>, &'a str)>,
    /// For each first letter, a bit for each length of a first word.
    lengths: [u64; 32],
}

pub fn holder<'a, T>(names: &T, key: &'a str) -> Holder<'a> {
    (std::ptr::from_ref(names).addr(), key)
}

impl<'a> RowNames<'a> {
    pub fn of(verified: &'a Verified) -> Self {
        let mut names = Self::default();
        for verifier in verified.names() {
            if let Some(table) = verified.table_of(verifier) {
                for texts in table.columns.iter().filter_map(texts) {
                    (texts.distinct.iter()).for_each(|name| names.add(holder(texts, ""), name));
                }
            } else if let Some(value) = verified.value_of(verifier).flatten() {
                names.add_within(value);
            }
        }
        names
    }

    /// The names whose words `text` has.
    pub fn within(&self, text: &str) -> BTreeSet<&'a str> {
        let text = if self.names.is_empty() { "" } else { text };
        let (mut found, mut rest) = (BTreeSet::new(), words(text));
        while let Some(first) = rest.next() {
            let (letter, bit) = place(first);
            if self.lengths[letter] & bit == 0 {
                continue;
            }
            let keys = keys(std::iter::once(first).chain(rest.clone()));
            found.extend(keys.map_while(|key| self.names.get(&key)).flatten());
        }
        found
    }

    pub fn holds(&self, holder: Holder<'a>, name: &'a str) -> bool {
        self.holders.contains(&(holder, name))
    }

    fn add(&mut self, holder: Holder<'a>, name: &'a str) {
        if let Some(word) = words(name).next().filter(|_| is_name(name)) {
            let (letter, bit) = place(word);
            self.lengths[letter] |= bit;
            let mut keys = keys(words(name)).peekable();
            while let Some(key) = keys.next() {
                let names = self.names.entry(key).or_default();
                names.extend(keys.peek().is_none().then_some(name));
            }
            self.holders.insert((holder, name));
        }
    }

    fn add_within(&mut self, value: &'a Value) {
        match value {
            Value::List(rows) if rows.len() <= MOST_NAMES => {
                for row in rows {
                    texts_of(row).for_each(|(key, name)| self.add(holder(value, key), name));
                    self.add_within(row);
                }
            }
            Value::Map(rows) if rows.len() <= MOST_NAMES => {
                for (key, row) in rows {
                    if is_keyed_row(key, row) {
                        self.add(holder(value, row.kind()), key);
                    }
                    self.add_within(row);
                }
            }
            _ => {}
        }
    }
}

/// A column's texts, if they may be names.
pub fn texts(column: &Column) -> Option<&Texts> {
    match &column.cells {
        Cells::Coded { typed, .. } if typed.distinct.len() <= MOST_NAMES => Some(typed),
        _ => None,
    }
}

/// A row's texts, by their keys.
pub fn texts_of(row: &Value) -> impl Iterator<Item = (&String, &str)> {
    let cells = if let Value::Map(cells) = row {
        Some(cells)
    } else {
        None
    };
    cells
        .into_iter()
        .flatten()
        .filter_map(|(key, cell)| match cell {
            Value::Text(text) => Some((key, text.as_str())),
            _ => None,
        })
}

/// A key in lower case that holds one number names a measure, and no row.
pub fn is_keyed_row(key: &str, row: &Value) -> bool {
    matches!(row, Value::Map(_)) || key.starts_with(char::is_uppercase)
}

pub fn is_name(text: &str) -> bool {
    (2..=LONGEST_NAME).contains(&text.len())
        && text.starts_with(char::is_alphabetic)
        && (text == "US"
            || !COMMON
                .split(' ')
                .any(|word| word.eq_ignore_ascii_case(text)))
}

fn place(word: &str) -> (usize, u64) {
    let letter = word.bytes().next().filter(u8::is_ascii).unwrap_or(0);
    (usize::from(letter % 32), 1 << (word.len() % 64))
}

/// The first word, the first two, and so on, in lower case.
fn keys<'w>(words: impl Iterator<Item = &'w str>) -> impl Iterator<Item = String> {
    words.scan(String::new(), |key, word| {
        key.extend(word.chars().flat_map(char::to_lowercase).chain([' ']));
        Some(key.clone())
    })
}

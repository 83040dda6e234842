//! Puts phrases into the site's wording.

use proofpress_core::expr::Datum;
use proofpress_core::locale::Locale;
use proofpress_core::value::{Type, Value};

use super::phrase::{List, Noun, Order, Phrase, Row, Rows};
use crate::stages::load::Wording;

#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub wording: &'a Wording,
    pub locale: &'a Locale,
}

impl Vocabulary<'_> {
    pub fn say(&self, key: &str, slots: &[(&str, &str)]) -> String {
        self.wording.say(&["words.", key].concat(), slots)
    }

    pub fn has(&self, key: &str) -> bool {
        self.wording.has(&["words.", key].concat())
    }

    pub fn two(&self, key: &str, a: &str, b: &str) -> String {
        self.say(key, &[("a", a), ("b", b)])
    }

    pub fn count(&self, number: usize) -> String {
        self.locale.digits(&number.to_string(), true)
    }

    /// The name of a column, a key or a definition.
    pub fn quoted(&self, name: &str) -> String {
        self.say("name", &[("a", &name.replace('_', " "))])
    }

    pub fn sentence(&self, text: &str) -> String {
        self.say("sentence", &[("a", &capital(text))])
    }

    pub fn listed(&self, items: &[String]) -> String {
        match items {
            [most @ .., last] if !most.is_empty() => self.two("and", &most.join(", "), last),
            _ => items.concat(),
        }
    }

    pub fn constant(&self, value: &Value) -> String {
        match value {
            Value::Bool(truth) => self.say(if *truth { "yes" } else { "no" }, &[]),
            // A year or a code must not gain a separator.
            Value::Number(number) => match number.decimal() {
                Some(digits) if !digits.starts_with('-') => {
                    self.locale.digits(&digits, number.magnitude() > 3)
                }
                _ => number.to_string(),
            },
            Value::Text(text) if text.is_empty() => self.say("nothing", &[]),
            other => other.to_string(),
        }
    }

    /// One that chooses rows.
    pub fn value(&self, value: &Datum) -> String {
        match value.items() {
            Some(several) => self.listed(&Vec::from_iter(several.iter().map(Datum::exact))),
            None => self.constant(&value.to_value()),
        }
    }

    /// The wording under `key`, of two nouns. Rows that both are of are named once, by the wording under `joint`.
    pub fn of_both(&self, key: &str, [a, b]: [&Noun; 2], joint: &str) -> Noun {
        match (&a.parts, &b.parts) {
            (Some([a, rows]), Some([b, same])) if rows == same => {
                let both = self.two(key, a, b);
                Noun {
                    text: self.two(joint, &both, rows),
                    parts: Some([both, rows.clone()]),
                    ..Noun::default()
                }
            }
            _ => self.two(key, &a.text, &b.text).into(),
        }
    }

    pub fn noun(&self, phrase: Phrase) -> Noun {
        match phrase {
            Phrase::Value(noun) => noun,
            Phrase::Path(root, keys) => self.path(&root, &keys).into(),
            Phrase::Rows(rows) => self.within(&self.say("rows", &[]), &rows).into(),
            Phrase::Row(row) => self.in_row(&self.say("the-row", &[]), &row).into(),
            Phrase::List(list) => self.ordered(&list).into(),
        }
    }

    fn ordered(&self, list: &List) -> String {
        let items = self.items(list);
        match &list.rows.order {
            Some(order) if order.by == list.item.text => self.say(
                if order.descending {
                    "falling"
                } else {
                    "rising"
                },
                &[("a", &items)],
            ),
            Some(order) if !items.contains(&order.by) => {
                self.two("starting", &items, &self.end(order, false))
            }
            _ => items,
        }
    }

    /// "“sold” for tea", or "the total of “sold” for each “town”".
    pub fn items(&self, list: &List) -> String {
        self.within(&list.item.text, &list.rows)
    }

    /// A noun followed by the rows that it is of.
    pub fn within(&self, noun: &str, rows: &Rows) -> String {
        self.of_rows(noun, rows).text
    }

    pub fn of_rows(&self, noun: &str, rows: &Rows) -> Noun {
        let phrase = |key, items: &[String]| {
            (!items.is_empty()).then(|| self.say(key, &[("a", &self.listed(items))]))
        };
        let groups = rows.groups.iter().flat_map(|groups| {
            let each = self.say("for-each", &[("a", &groups.by)]);
            std::iter::once(each).chain(phrase("where", &groups.tests))
        });
        let pairs = rows.paired.then(|| self.say("in-pairs", &[]));
        let named = [phrase("for", &rows.keys), phrase("in", &rows.times)]
            .into_iter()
            .flatten();
        let all = groups
            .chain(pairs)
            .chain(named)
            .chain(rows.phrases.iter().cloned())
            .chain(phrase("where", &rows.tests));
        match all.reduce(|before, phrase| self.two("then-phrase", &before, &phrase)) {
            Some(scope) => Noun {
                text: self.two("then-phrase", noun, &scope),
                parts: Some([noun.into(), scope]),
                ..Noun::default()
            },
            None => noun.to_owned().into(),
        }
    }

    /// A noun followed by the one row that it is of.
    pub fn in_row(&self, noun: &str, row: &Row) -> String {
        self.within(noun, &self.rows_of(row))
    }

    /// One row as a selection, or the rows of one group.
    pub fn rows_of(&self, row: &Row) -> Rows {
        let mut rows = row.named.as_ref().unwrap_or(&row.among).clone();
        let groups = rows.groups.take();
        if let (None, Some(choice)) = (&row.named, &row.choice) {
            rows.phrases.push(self.say(
                if groups.is_some() { "for" } else { "in" },
                &[("a", choice)],
            ));
        }
        Rows {
            order: None,
            paired: false,
            ..rows
        }
    }

    /// "highest “sold”", or "earliest “day”".
    pub fn end(&self, order: &Order, last: bool) -> String {
        let key = match (order.is_time, order.descending != last) {
            (true, true) => "latest",
            (true, false) => "earliest",
            (false, true) => "highest",
            (false, false) => "lowest",
        };
        // "The highest total" has one article.
        let article = self.say("article", &[]) + " ";
        self.say(
            key,
            &[("a", order.by.strip_prefix(&article).unwrap_or(&order.by))],
        )
    }

    /// Narrows rows to those in which `what` has a value.
    pub fn select(&self, rows: &mut Rows, what: &str, value: &Datum) {
        const UNTELLING: [&str; 5] = ["yes", "true", "false", "none", "other"];
        let text = self.value(value);
        let is_name = value.kind() != Type::Number
            && value.kind() != Type::Boolean
            && text.chars().nth(2).is_some()
            && !UNTELLING.contains(&&*text.to_lowercase());
        match () {
            _ if value.is_year() || (what.to_lowercase().contains("year") && text.len() == 4) => {
                rows.times.push(text)
            }
            _ if is_name => rows.keys.push(text),
            _ => rows.tests.push(self.two("equal", what, &text)),
        }
    }

    /// “sprouted” (warm). The verifier's own name means nothing to a reader.
    fn path(&self, root: &str, keys: &[Value]) -> String {
        let Some((last, before)) = keys.split_last() else {
            return self.quoted(root);
        };
        let key = |key: &Value| {
            self.item(key)
                .unwrap_or_else(|| key.to_string().replace('_', " "))
        };
        match self.item(last) {
            Some(item) => self.two("item-of", &item, &self.path(root, before)),
            None if before
                .last()
                .is_some_and(|place| self.item(place).is_some()) =>
            {
                let whole = self.say("in", &[("a", &self.path(root, before))]);
                self.two("then-phrase", &self.quoted(&key(last)), &whole)
            }
            None if before.is_empty() => self.quoted(&key(last)),
            None => self.two(
                "under",
                &self.quoted(&key(last)),
                &Vec::from_iter(before.iter().map(key)).join(", "),
            ),
        }
    }

    /// A number as large as a year is a map's key, and no place in a list.
    fn item(&self, key: &Value) -> Option<String> {
        let Value::Number(index) = key else {
            return None;
        };
        Some(match i16::try_from(index.as_integer()?).ok()? {
            0 => self.say("item.first", &[]),
            -1 => self.say("item.last", &[]),
            index @ 1..1_000 => self.say("item", &[("a", &self.count(index as usize + 1))]),
            index @ ..0 => self.say(
                "item.from-end",
                &[("a", &self.count(index.unsigned_abs().into()))],
            ),
            _ => return None,
        })
    }
}

/// A name from the data keeps its letters: `pH` is not `PH`.
pub fn capital(text: &str) -> String {
    let (before, word) = text.split_at(text.find(char::is_alphanumeric).unwrap_or(0));
    let mut letters = word.chars();
    match letters.next() {
        Some(first) if letters.clone().next().is_some_and(char::is_lowercase) => before
            .chars()
            .chain(first.to_uppercase())
            .chain(letters)
            .collect(),
        _ => text.into(),
    }
}

//! Finds the plain words that have taken a figure's place, as when a computed name is typed instead.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem::discriminant;
use std::ops::Range;

use super::item::Item;
use super::passage::{Holder, Passage};
use super::pool::MOST_TRIED;
use super::rounds::Pair;
use super::side::Side;
use crate::common::ClaimKind;
use crate::common::words::{holds, lower_words, spaced};
use crate::stages::corrections::figures::{Meaning, printed_in};
use crate::stages::load::lock::pages::Figure;
use crate::stages::resolve::passages::Passages;

/// The share of a sentence's words that another must have, to be the same sentence.
const KEPT: f32 = 0.7;

/// All of a page's sentences, with or without figures.
pub struct Prose<'a> {
    side: &'a Side<'a>,
    passages: Passages,
    /// The sentences that hold each word, and the cells that have each address.
    index: HashMap<String, Vec<usize>>,
}

impl<'a> Prose<'a> {
    pub fn of(side: &'a Side<'a>, passages: Passages) -> Self {
        let mut index = HashMap::<_, Vec<_>>::new();
        for at in 0..passages.all().len() {
            let words = match passages.all()[at].cell {
                Some(cell) => vec![address(passages.row_and_column(cell))],
                None => lower_words(passages.text(at)),
            };
            for word in HashSet::<String>::from_iter(words) {
                index.entry(word).or_default().push(at);
            }
        }
        Self {
            side,
            passages,
            index,
        }
    }

    /// A figure that is gone, with the words that its sentence has instead.
    pub fn pair(&self, old: Item<'a>) -> Option<Pair<'a>> {
        let at = self.sentence(&old.passage)?;
        let (text, document) = (self.passages.text(at), self.side.today?.document);
        let is_checked = || {
            document
                .claims
                .iter()
                .any(|it| it.from == old.figure().from)
        };
        if holds(&text.to_lowercase(), &old.figure().text.to_lowercase())
            || old.is_finding() && is_checked()
        {
            return None;
        }
        let (figures, known) = (
            printed_in(document, &self.passages, at),
            lower_words(&old.passage.text),
        );
        let is_new = |word: &Range<usize>| {
            let mut figures = figures.iter().map(|it| it.figure.range());
            !figures.any(|it| it.contains(&word.start))
                && !lower_words(&text[word.clone()])
                    .iter()
                    .all(|it| known.contains(it))
        };
        let is_name = |text: &str| text.starts_with(char::is_uppercase);
        let could_replace = |figure: &Figure| {
            let meaning = Meaning::of_figure(text, figure, &self.side.locale);
            match old.meaning() {
                Meaning::Text(_) => is_name(&figure.text) == is_name(&old.figure().text),
                Meaning::Date(_) => !matches!(meaning, Meaning::Text(_)),
                was => discriminant(was) == discriminant(&meaning),
            }
        };
        let words = spaced(text).into_iter().filter(is_new);
        let mut figures = words.map(|word| Figure {
            text: text[word.clone()].into(),
            at: word.start,
            kind: ClaimKind::Literal,
            ..Figure::default()
        });
        let figure = figures.find(could_replace)?;
        let holder = Holder::Sentence(self.side.page.sentences.len() + at);
        let passage = Passage::new(
            self.side,
            holder,
            text.to_owned().into(),
            vec![figure].into(),
        );
        Some((old, Item::all(passage, Vec::new()).next()?))
    }

    /// The one that has most of an old sentence's words, and few others.
    fn sentence(&self, old: &Passage) -> Option<usize> {
        if let Some(cell) = &old.cell {
            return self
                .index
                .get(&address((&cell.row.name, cell.column)))?
                .first()
                .copied();
        }
        let words: BTreeSet<&String> = old.prose().collect();
        let mut lists: Vec<_> = words.iter().filter_map(|it| self.index.get(*it)).collect();
        lists.sort_by_key(|list| list.len());
        let tried = lists
            .iter()
            .take(2)
            .flat_map(|list| list.iter().take(MOST_TRIED));
        let scored = tried.map(|&at| {
            let shared = lists.iter().filter(|it| it.binary_search(&at).is_ok());
            (
                shared.count(),
                Reverse(spaced(self.passages.text(at)).len()),
                at,
            )
        });
        let (shared, Reverse(length), at) = scored.max()?;
        (shared as f32 >= KEPT * words.len() as f32 && length <= 2 * old.words.len()).then_some(at)
    }
}

fn address((row, column): (&str, &str)) -> String {
    format!("{row}\n{column}")
}

//! A list as a selection from something shared, so that filtering and sorting copy no value.

use std::borrow::Cow;
use std::sync::Arc;

use super::amount::Amount;
use super::cells::Rows;
use super::datum::Datum;
use super::dimension::Dimension;
use super::map::Serials;
use super::origin::{Inputs, Origin};
use crate::diagnostic::Diagnostic;
use crate::table::Table;
use crate::value::{Type, Value};

#[derive(Debug, Clone)]
pub struct List {
    pub(super) store: Store,
    /// Places in the store; all of them, in order, if there are none.
    pub(super) picked: Option<Arc<[u32]>>,
    /// For a list that was worked out item by item, as by `each`.
    pub(super) origin: Option<Arc<Origin>>,
    /// For a verifier's list: the numbers of the items in its store.
    pub(super) serials: Option<Arc<Serials>>,
}

#[derive(Debug, Clone)]
pub(super) enum Store {
    Items(Arc<[Datum]>),
    Rows(Arc<Table>),
    Column(Arc<Table>, usize),
    Digits(Arc<Digits<'static>>),
}

/// Numbers as machine integers: each is its digits over ten to the power of `scale`.
#[derive(Debug)]
pub(super) struct Digits<'a> {
    pub values: Cow<'a, [i64]>,
    pub scale: u32,
    pub dimension: Dimension,
}

impl List {
    pub(super) fn new(store: Store) -> Self {
        Self {
            store,
            picked: None,
            origin: None,
            serials: None,
        }
    }

    pub(super) fn of(items: Vec<Datum>) -> Self {
        Self::new(Store::Items(items.into()))
    }

    pub(super) fn rows(table: &Arc<Table>) -> Self {
        Self::new(Store::Rows(table.clone()))
    }

    /// The same selection from another store.
    pub(super) fn over(&self, store: Store) -> Self {
        Self {
            store,
            ..self.clone()
        }
    }

    /// Says that each item was worked out from the row at its place in `rows`.
    pub(super) fn made_from(self, rows: &Self, inputs: Inputs, places: Option<Vec<u32>>) -> Self {
        Self {
            origin: Some(Arc::new(Origin::new(rows, inputs, places))),
            ..self
        }
    }

    pub fn len(&self) -> usize {
        match (&self.picked, &self.store) {
            (Some(picked), _) => picked.len(),
            (None, Store::Items(items)) => items.len(),
            (None, Store::Rows(table) | Store::Column(table, _)) => table.len(),
            (None, Store::Digits(digits)) => digits.values.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Where an item stands in the store.
    #[inline]
    pub(super) fn place(&self, at: usize) -> usize {
        (self.picked.as_ref()).map_or(at, |picked| picked[at] as usize)
    }

    pub fn get(&self, at: usize) -> Datum {
        let place = self.place(at);
        match &self.store {
            Store::Items(items) => items[place].clone(),
            Store::Rows(table) => Datum::Row(table.clone(), place),
            Store::Column(table, column) => Datum::at(table, place, *column),
            Store::Digits(digits) => digits.amount(digits.values[place]).into(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Datum> {
        (0..self.len()).map(|at| self.get(at))
    }

    /// The items at these places, in this order.
    pub(super) fn pick(&self, places: &[u32]) -> Self {
        let picked = match &self.picked {
            Some(picked) => places.iter().map(|&at| picked[at as usize]).collect(),
            None => places.into(),
        };
        Self {
            store: self.store.clone(),
            picked: Some(picked),
            serials: self.serials.clone(),
            origin: (self.origin.as_ref()).map(|origin| Arc::new(origin.pick(places))),
        }
    }

    /// The items that are marked `wanted`.
    pub(super) fn keep(&self, marks: &[bool], wanted: bool) -> Self {
        // No branch in the loop, since the marks are often as good as random.
        let (mut places, mut count) = (vec![0; marks.len()], 0);
        for (at, mark) in marks.iter().enumerate() {
            places[count] = at as u32;
            count += usize::from(*mark == wanted);
        }
        self.pick(&places[..count])
    }

    /// The list that this one was worked out from, or else itself.
    pub(super) fn source(&self) -> &Self {
        self.origin
            .as_ref()
            .map_or(self, |origin| origin.rows.source())
    }

    /// Its places in the store.
    pub(super) fn selection(&self) -> Rows {
        self.picked.clone().map_or(Rows::All, Rows::Some)
    }

    pub fn table(&self) -> Option<&Arc<Table>> {
        match &self.store {
            Store::Rows(table) | Store::Column(table, _) => Some(table),
            _ => None,
        }
    }

    /// What `all` holds for each item, where it holds one thing for each place in the store.
    pub(super) fn gather<'v, T: Copy>(&self, all: &'v [T]) -> Cow<'v, [T]> {
        match &self.picked {
            Some(picked) => picked.iter().map(|&at| all[at as usize]).collect(),
            None => all.into(),
        }
    }

    /// Its items as machine integers, if they are all numbers that fit.
    pub(super) fn digits(&self) -> Option<Digits<'_>> {
        let (all, scale, dimension) = match &self.store {
            Store::Digits(digits) => (&*digits.values, digits.scale, digits.dimension.clone()),
            Store::Column(table, column) => {
                let column = &table.columns[*column];
                let numbers = column.numbers()?;
                let missing = |at| numbers.is_missing(self.place(at));
                if numbers.missing() > 0 && (0..self.len()).any(missing) {
                    return None;
                }
                let (all, scale) = numbers.scaled()?;
                (all, scale, Dimension::of_column(column))
            }
            _ => return None,
        };
        Some(Digits {
            values: self.gather(all),
            scale,
            dimension,
        })
    }

    /// Its different items, and which of them each item is, if it is known to repeat a few.
    pub(super) fn repeats(&self) -> Option<(Self, Vec<u32>)> {
        let (codes, count) = match (&self.store, &self.picked) {
            (Store::Items(items), Some(picked)) => (Cow::Borrowed(&**picked), items.len()),
            (Store::Column(table, column), _) => {
                let typed = table.columns[*column].typed()?;
                (self.gather(&typed.codes), typed.distinct.len())
            }
            _ => return None,
        };
        if count > 4 * codes.len() {
            return None;
        }
        let (mut slots, mut firsts) = (vec![u32::MAX; count], Vec::new());
        let slot_of = |(at, &code): (usize, &u32)| {
            let slot = &mut slots[code as usize];
            if *slot == u32::MAX {
                *slot = firsts.len() as u32;
                firsts.push(at as u32);
            }
            *slot
        };
        let which = codes.iter().enumerate().map(slot_of).collect();
        Some((self.pick(&firsts), which))
    }

    /// Asks something of every item, but only once of those that are known to be the same.
    pub(super) fn ask<T: Copy, E>(&self, ask: impl Fn(Datum) -> Result<T, E>) -> Result<Vec<T>, E> {
        let Some((different, which)) = self.repeats() else {
            return self.iter().map(ask).collect();
        };
        let answers: Vec<T> = different.iter().map(ask).collect::<Result<_, _>>()?;
        Ok(which.iter().map(|&at| answers[at as usize]).collect())
    }

    pub(super) fn refuse_whole_rows(self) -> Result<Self, Diagnostic> {
        if self
            .iter()
            .next()
            .is_some_and(|row| row.kind() == Type::Map)
        {
            let error = Diagnostic::error("these are whole rows, and not values");
            return Err(error
                .hint("name a column, as in `sort(rows, row.name)` or `known(rows, row.name)`"));
        }
        Ok(self)
    }

    pub(super) fn to_value(&self) -> Value {
        match (&self.store, &self.picked) {
            (Store::Rows(table), None) if table.keys.is_none() => table.to_value(),
            _ => Value::list(self.iter().map(|item| item.to_value())),
        }
    }
}

impl Digits<'_> {
    pub fn amount(&self, digits: impl Into<num_bigint::BigInt>) -> Amount {
        Amount::scaled(digits, self.scale, self.dimension.clone())
    }
}

/// Takes the values within a datum from `left`, and stops as soon as there are too many.
pub(super) fn count_within(datum: &Datum, left: &mut usize) -> Option<()> {
    let count_list = |list: &List, left: &mut usize| {
        *left = left.checked_sub(list.len())?;
        match &list.store {
            Store::Items(items) => {
                (0..list.len()).try_for_each(|at| count_within(&items[list.place(at)], left))
            }
            _ => Some(()),
        }
    };
    match datum.bare() {
        Datum::List(list) => count_list(list, left),
        Datum::Group(group) => count_list(&group.1, left),
        Datum::Keyed(table) => count_list(&List::rows(table), left),
        Datum::Map(entries) => {
            *left = left.checked_sub(entries.len())?;
            (entries.values()).try_for_each(|item| count_within(item, left))
        }
        _ => Some(()),
    }
}

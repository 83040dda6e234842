//! Whether a new figure says what an old one did.

use std::cmp::Ordering::{Greater, Less};

use super::item::{Clue, Item};
use super::passage::Holder;
use super::pool::key;
use super::values::are_same;
use crate::common::words::words;
use crate::stages::corrections::figures::Meaning;
use crate::stages::corrections::formulas::{old_formula, reprinted, value_of};
use crate::stages::load::lock::pages::Figure;
use proofpress_core::expr::rounds;
use proofpress_core::quantity::{Direction, Hedge, Measure, Quantity, Unit};
use proofpress_core::value::{Number, Value};

/// Words round a figure that are this alike have been touched up, and not rewritten.
pub const TOUCHED_UP: f32 = 0.7;
/// So many of a passage's labels are its own: its column's heading and its axis.
const OWN_LABELS: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Same,
    Unsure,
    Moved,
}

pub fn verdict(old: &Item, new: &Item) -> Verdict {
    let [was, now] = [old, new].map(|it| &*it.passage);
    let is_untouched = was.text == now.text
        && was.labels() == now.labels()
        && was.side.locale.decimal == now.side.locale.decimal
        && old.figure().range() == new.figure().range();
    if is_untouched {
        return Verdict::Same;
    }
    let is_same = match (was.holder, now.holder, old.meaning(), new.meaning()) {
        (Holder::Shown(ours), Holder::Shown(theirs), ..) => are_same([
            &was.side.page.shown[ours].value,
            &now.side.page.shown[theirs].value,
        ]),
        (.., Meaning::Quantity(was), Meaning::Quantity(now)) => {
            return match amounts([old, new], [was, now]) {
                Verdict::Moved => Verdict::Moved,
                other => other.max(qualifiers([old, new], [was, now])),
            };
        }
        (.., Meaning::Direction(was), Meaning::Direction(now)) if was != now => {
            return reversed(old, new);
        }
        (.., Meaning::Direction(_), Meaning::Direction(_)) => true,
        _ if old.is_finding() && new.is_finding() => {
            let is_same = old.has_origin_of(new) || old.meaning().key() == new.meaning().key();
            return if is_same {
                Verdict::Same
            } else {
                Verdict::Unsure
            };
        }
        (.., Meaning::Date(was), Meaning::Date(now)) => was.fits(*now),
        (.., Meaning::Date(date), Meaning::Quantity(year))
        | (.., Meaning::Quantity(year), Meaning::Date(date)) => {
            date.year.map(Number::integer) == Some(year.value())
        }
        _ => {
            let restyled = || reprinted(&exact(new)?, old.figure(), &was.side.locale);
            old.figure().text.to_lowercase() == new.figure().text.to_lowercase()
                || old.is_computed() && restyled().is_some_and(|it| it == old.figure().text)
        }
    };
    if is_same {
        Verdict::Same
    } else {
        Verdict::Moved
    }
}

/// Each figure's offset, and as much of its words as shows how the two differ.
pub fn quoted(old: &Item, new: &Item) -> [(usize, String); 2] {
    let own = |it: &Item| (it.figure().at, it.figure().text.clone());
    let phrase = |it: &Item| match it.meaning() {
        Meaning::Quantity(quantity) => {
            let text = it.passage.text.get(quantity.phrase.clone());
            (quantity.phrase.start, text.unwrap_or_default().into())
        }
        _ => own(it),
    };
    let labelled = |it: &Item| match it.label() {
        Some((at, _)) => (
            0,
            format!("{} under “{}”", own(it).1, it.passage.labels()[*at]),
        ),
        None => own(it),
    };
    let whole = |it: &Item| (0, it.passage.text.to_string());
    let ways: [&dyn Fn(&Item) -> _; 4] = [&own, &phrase, &labelled, &whole];
    let mut ways = ways.into_iter().map(|way| [way(old), way(new)]);
    let differing = ways.find(|[was, now]| was.1 != now.1);
    differing.unwrap_or_else(|| [own(old), own(new)])
}

/// What of a figure the lock must have, to judge another by it. Mere wording leaves this as it is.
pub fn essence(item: &Item) -> u64 {
    let Figure {
        filters,
        definitions,
        typed,
        ..
    } = item.figure();
    let qualifiers = match item.meaning() {
        Meaning::Quantity(it) => Some((
            it.unit.measure.is_some() || item.passage.cell.is_some() && item.label().is_some(),
            it.hedge.and_then(is_above),
            it.verb.is_some(),
            item.passage
                .text
                .get(it.range.end..)
                .and_then(per)
                .is_some(),
        )),
        _ => None,
    };
    let is_wording = item.is_finding() && matches!(item.meaning(), Meaning::Text(_));
    let value = (!is_wording).then(|| item.meaning().key());
    let is_given = matches!(item.passage.holder, Holder::Shown(_));
    let place = is_given.then_some(&item.passage.words);
    key((
        item.clue(Clue::Formula),
        filters,
        definitions,
        typed,
        value,
        qualifiers,
        place,
    ))
}

/// By their digits, scales and units, which a heading may give.
fn amounts(items: [&Item; 2], [was, now]: [&Quantity; 2]) -> Verdict {
    let ([old, new], labels) = (items, items.map(Item::label));
    let [ours, theirs] = [(was, labels[0]), (now, labels[1])].map(|(quantity, label)| {
        let (mut quantity, label) = (quantity.clone(), label.cloned().unwrap_or_default().1);
        let own = &mut quantity.unit;
        if own.scale == 0 && !(label.is_percent() && own.measure.is_some()) {
            own.scale = label.scale;
        }
        own.measure = own.measure.take().or(label.measure);
        quantity
    });
    // New words may say in another way what a percent sign did.
    let is_reworded = old.passage.words != new.passage.words && old.has_origin_of(new);
    let lost_sign = |bare: &Quantity, other: &Quantity| {
        bare.unit.is_none() && other.unit.is_percent() && bare.number == other.number
    };
    if agree(items, [&ours, &theirs]) || is_reworded && (lost_sign(was, now) || lost_sign(now, was))
    {
        return Verdict::Same;
    }
    match labels {
        _ if !agree(items, [was, now]) => Verdict::Moved,
        [Some((ours, _)), Some((theirs, _))] if *ours.max(theirs) < OWN_LABELS => Verdict::Moved,
        // A paragraph may move to another section, and a heading may come to say "%".
        [Some(_), None] | [None, Some(_)] if old.passage.cell.is_none() => Verdict::Same,
        [None, Some((_, unit))] if unit.is_percent() => Verdict::Same,
        _ => Verdict::Unsure,
    }
}

/// Whether they are one value, or the new one would be if it were rounded as the old one was.
fn agree([old, new]: [&Item; 2], [was, now]: [&Quantity; 2]) -> bool {
    let [was, now] = [was, now].map(|it| match it.verb.as_ref().map(|verb| verb.direction) {
        // "Fell 5%" is "changed by −5%".
        Some(Direction::Down) if (was.number < zero()) != (now.number < zero()) => Quantity {
            number: with_sign(&it.number, true),
            ..it.clone()
        },
        _ => it.clone(),
    });
    let unrounded = || {
        let (exact, places) = (unrounded(new, &now)?, places(old, &was));
        let powers = now
            .units()
            .flat_map(|unit| was.units().filter_map(|it| unit.power_to(it)));
        let mut values = powers.map(|power| exact.shift(power));
        Some(values.any(|it| places.map_or(it.clone(), |places| it.round(places)) == was.number))
    };
    was.same(&now) || old.is_computed() && unrounded().unwrap_or(false)
}

/// A computed figure's value before its filters, at the scale of its digits.
fn unrounded(item: &Item, printed: &Quantity) -> Option<Number> {
    let Value::Number(exact) = exact(item)? else {
        return None;
    };
    let ratio = (printed.number.to_f64() / exact.to_f64()).abs();
    if !ratio.is_normal() {
        return Some(exact.shift(if printed.unit.is_percent() { 2 } else { 0 }));
    }
    let scaled = exact.shift(ratio.log10().round() as i64);
    Some(with_sign(&scaled, printed.number < zero()))
}

/// The decimal place that a figure was rounded to, if it was.
fn places(item: &Item, printed: &Quantity) -> Option<i64> {
    let formula = old_formula(item.figure()).filter(|it| item.figure().typed || rounds(it))?;
    let coarser = formula.filters.iter().filter_map(|filter| {
        let count = filter.argument.as_ref()?.to_string().parse::<i64>().ok()?;
        match &*filter.name {
            "sig" => Some(count - 1 - printed.number.magnitude()),
            "round" if count < 0 => Some(count),
            _ => None,
        }
    });
    coarser.chain([printed.places]).min()
}

fn exact(item: &Item) -> Option<Value> {
    let computed = item.printed.as_ref()?.claim()?.computed.as_ref()?;
    Some(value_of(&computed.exact))
}

fn zero() -> Number {
    Number::integer(0)
}

fn with_sign(number: &Number, negative: bool) -> Number {
    let flipped = || Number::new(-number.ratio()).ok();
    let flipped = ((*number < zero()) != negative).then(flipped).flatten();
    flipped.unwrap_or_else(|| number.clone())
}

/// By their bounds, their verbs and what they are counted per.
fn qualifiers([old, new]: [&Item; 2], [was, now]: [&Quantity; 2]) -> Verdict {
    let [ours, theirs] = [(old, was), (new, now)].map(|(item, quantity)| {
        let text = Some(&*item.passage.text).filter(|it| it.get(quantity.range.clone()).is_some());
        Qualifiers {
            hedge: quantity.hedge.and_then(is_above),
            bound: text.and_then(|text| is_above(quantity.bound(text)?)),
            rose: quantity
                .verb
                .as_ref()
                .map(|it| it.direction == Direction::Up),
            per: text.and_then(|text| per(&text[quantity.range.end..])),
        }
    });
    let differ = |a: Option<bool>, b: Option<bool>| a.zip(b).is_some_and(|(a, b)| a != b);
    let has_other_bound = differ(ours.bound, theirs.bound);
    if has_other_bound && ours.hedge.and(theirs.hedge).is_some()
        || differ(ours.rose, theirs.rose)
        || ours
            .per
            .zip(theirs.per)
            .is_some_and(|(a, b)| a.contradicts(&b))
    {
        return reversed(old, new);
    }
    let came_or_went =
        ours.hedge.or(theirs.hedge).is_some() && ours.bound.and(theirs.bound).is_none();
    let is_loosened = match (was.hedge, now.hedge) {
        (Some(was), Some(now)) => !(was.is_close() && now.is_close()),
        // Where "over seven days" becomes "in seven days", it was no bound.
        _ => old.passage.words.len() != new.passage.words.len(),
    };
    match (has_other_bound || came_or_went && is_loosened) && old.likeness(new) >= TOUCHED_UP {
        true => Verdict::Unsure,
        false => Verdict::Same,
    }
}

/// The first two say whether the truth lies above the figure: by "over" and its kin, and by any word, such as "after".
struct Qualifiers {
    hedge: Option<bool>,
    bound: Option<bool>,
    rose: Option<bool>,
    per: Option<Measure>,
}

/// Whether the truth is said to lie above the figure, or else below it.
fn is_above(hedge: Hedge) -> Option<bool> {
    (hedge.allows(Greater) != hedge.allows(Less)).then(|| hedge.allows(Greater))
}

/// "A is higher than B" may have become "B is lower than A".
fn reversed(old: &Item, new: &Item) -> Verdict {
    match old.likeness(new) >= TOUCHED_UP {
        true => Verdict::Moved,
        false => Verdict::Unsure,
    }
}

/// The week of "loans a week", which starts this text.
fn per(text: &str) -> Option<Measure> {
    let clause = text.split([',', ';', '.']).next()?.replace('/', " per ");
    let words: Vec<&str> = words(&clause).take(3).collect();
    let is_per = |pair: &&[&str]| ["per", "a", "an", "each", "every"].contains(&pair[0]);
    Unit::named(words.windows(2).find(is_per)?[1])?.measure
}

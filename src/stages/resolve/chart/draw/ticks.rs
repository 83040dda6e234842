//! Few, round ticks: the finest set whose labels have room.

use super::labels::{TICK, width};
use super::scale::Scale;
use super::{NARROW, WIDE, svg};
use crate::stages::resolve::chart::notation::Notation;
use crate::stages::resolve::chart::steps::Round;

/// The most ticks that a set may have.
pub const MOST: f64 = 14.0;
const LINE: f64 = 14.0;

#[derive(Clone, PartialEq)]
pub struct Tick {
    pub at: f64,
    /// Its label, line by line.
    pub lines: Vec<String>,
}

/// The ticks of a level axis, for a phone and for a wider screen.
pub struct Level {
    narrow: Vec<Tick>,
    wide: Vec<Tick>,
}

impl Tick {
    pub fn width(&self) -> f64 {
        let widths = self.lines.iter().map(|line| width(line) * TICK);
        widths.fold(0.0, f64::max)
    }
}

/// Sets of ticks for a scale of numbers, from the finest.
pub fn numbers(scale: &Scale, notation: &Notation, least_step: f64) -> Vec<Vec<Tick>> {
    let (low, high) = scale.domain;
    let tick = |round: Round, largest: f64| Tick {
        at: round.to_f64(),
        lines: vec![notation.tick(round, largest)],
    };
    if scale.log && high / low > 4.0 {
        let all = Round::steps(low).take_while(|step| step.to_f64() <= high * (1.0 + 1e-9));
        let all: Vec<Round> = all.collect();
        let label = |round: &Round| tick(*round, round.to_f64());
        let powers = [1, 2, 3, 5, 10, 20, 50, 100, 200].map(|every| {
            let is_tick = |round: &&Round| round.count == 1 && round.power % every == 0;
            all.iter().filter(is_tick).map(label).collect()
        });
        return [all.iter().map(label).collect()]
            .into_iter()
            .chain(powers)
            .collect();
    }
    let set = |step: Round| {
        let multiples = step.multiples(scale.domain).into_iter();
        multiples
            .map(|round| tick(round, high.abs().max(low.abs())))
            .collect()
    };
    let steps = Round::steps(((high - low) / MOST).max(least_step));
    steps.take(5).map(set).collect()
}

/// The first set that `fits`. Where that has one tick or none, the ends of the set before it.
pub fn choose(sets: &[Vec<Tick>], fits: impl Fn(&Tick, &Tick) -> bool) -> Vec<Tick> {
    let is_roomy = |set: &[Tick]| set.windows(2).all(|pair| fits(&pair[0], &pair[1]));
    let at = sets.iter().position(|set| is_roomy(set));
    let at = at.unwrap_or(sets.len());
    let finer = at.checked_sub(1).map(|finer| &sets[finer][..]);
    match (sets.get(at), finer) {
        (Some(set), _) if set.len() > 1 => set.clone(),
        (_, Some([first, .., last])) if fits(first, last) => vec![first.clone(), last.clone()],
        (_, Some([first, ..])) => vec![first.clone()],
        (set, _) => set.cloned().unwrap_or_default(),
    }
}

impl Level {
    /// `margins` is the width that the axis does not have.
    pub fn new(sets: &[Vec<Tick>], scale: &Scale, margins: f64) -> Self {
        let [narrow, wide] = [(NARROW, 8.0), (WIDE, 16.0)].map(|(screen, gap)| {
            choose(sets, |a, b| {
                let apart = (scale.at(b.at) - scale.at(a.at)) / 100.0 * (screen - margins);
                apart >= (a.width() + b.width()) / 2.0 + gap && apart >= 2.5 * gap
            })
        });
        Self { narrow, wide }
    }

    /// How far the labels may reach beyond the axis, to the left and to the right, on a phone.
    pub fn overhang(sets: &[Vec<Tick>], scale: &Scale) -> (f64, f64) {
        let reach = |tick: &Tick, room: f64| tick.width() / 2.0 - room / 100.0 * NARROW / 2.0;
        sets.iter()
            .flatten()
            .fold((0.0, 0.0), |(left, right), tick| {
                let at = scale.at(tick.at);
                (
                    reach(tick, at).max(left),
                    reach(tick, 100.0 - at).max(right),
                )
            })
    }

    pub fn height(&self) -> f64 {
        let ticks = self.narrow.iter().chain(&self.wide);
        let lines = ticks.map(|tick| tick.lines.len()).max().unwrap_or(0);
        10.0 + lines as f64 * LINE
    }

    /// Labels under `foot`, with grid lines up to `top` or else short strokes.
    pub fn draw(&self, scale: &Scale, foot: f64, top: Option<f64>) -> String {
        let set = |ticks: &[Tick]| -> String {
            let one = |tick: &Tick| {
                let x = scale.at(tick.at);
                let stroke = match top {
                    Some(top) => svg::rule((x, top), (x, foot + 4.0), tick.at == 0.0),
                    None => svg::rule((x, foot), (x, foot + 4.0), true),
                };
                let place = format!("class=\"chart-tick\" x=\"{x:.2}%\" text-anchor=\"middle\"");
                stroke + &svg::lines(&place, foot + 18.0, LINE, &tick.lines)
            };
            ticks.iter().map(one).collect()
        };
        if self.narrow == self.wide {
            return set(&self.narrow);
        }
        format!(
            "<g class=\"chart-narrow\">{}</g><g class=\"chart-wide\" display=\"none\">{}</g>",
            set(&self.narrow),
            set(&self.wide)
        )
    }
}

//! A chart whose values run upwards: its frame, and its axes.

mod series;

use super::key::{self, Beside};
use super::scale::{Scale, least_step};
use super::ticks::{self, Level, Tick};
use super::{Drawing, calendar, labels, svg};
use crate::stages::parse::ChartKind;
use crate::stages::resolve::chart::plot::{Measure, Plot, least_gap};

const HEIGHT: f64 = 250.0;

/// The scales of a chart, and the room across that each place has.
struct Frame<'a> {
    plot: &'a Plot,
    x: Scale,
    y: Scale,
    slot: f64,
}

pub fn draw(plot: &Plot) -> Drawing {
    let (places, beside) = (plot.places(), Beside::new(plot));
    let height = HEIGHT.max(beside.height());
    let (y, heights) = up(plot, height);
    let (x, gap) = across(plot, &places);
    let sets = sets(plot, &x, &places);
    let overhang = Level::overhang(&sets, &x);
    let left = (heights.iter().map(Tick::width).fold(0.0, f64::max) + 7.0).max(overhang.0);
    let right = beside.width().max(overhang.1);
    let level = Level::new(&sets, &x, left + right);

    let (mut body, top) = key::above(plot, left);
    let (top, foot) = (top + 8.0, top + 8.0 + height);
    let y = Scale {
        range: (foot, top),
        ..y
    };
    body.extend(heights.iter().map(|tick| grid_line(tick, &y)));
    body += &level.draw(&x, foot, (plot.kind == ChartKind::Scatter).then_some(top));
    let slot = x.at(x.domain.0 + gap) - x.at(x.domain.0);
    let frame = Frame { plot, x, y, slot };
    body += &frame.marks();
    body += &beside.draw(&frame.ends(), (top - 8.0, foot + 4.0));
    let numeric = matches!(plot.x.measure, Measure::Numbers);
    Drawing {
        body,
        height: foot + level.height(),
        margins: (left, right),
        scales: y.attribute("y")
            + &if numeric {
                x.attribute("x")
            } else {
                String::new()
            },
    }
}

fn up(plot: &Plot, height: f64) -> (Scale, Vec<Tick>) {
    let least = least_step(plot.heights(), &plot.y);
    let values = plot.heights().chain(plot.has_bars().then_some(0.0));
    let scale = Scale::tight(&plot.y, values, (0.0, height)).rounded(&plot.y, 6.0, least);
    let sets = ticks::numbers(&scale, &plot.y.notation, least);
    let room = if scale.log { 22.0 } else { height / 8.0 };
    let ticks = ticks::choose(&sets, |a, b| scale.at(b.at) - scale.at(a.at) >= room);
    (scale, ticks)
}

/// The scale, and the distance from one place to the nearest.
fn across(plot: &Plot, places: &[f64]) -> (Scale, f64) {
    let gap = match plot.x.measure {
        Measure::Bins(width) => width,
        _ => least_gap(places).unwrap_or(1.0),
    };
    let padded =
        plot.has_bars() || places.len() == 1 || matches!(plot.x.measure, Measure::Names(_));
    let margin = if padded && !plot.x.log {
        gap / 2.0
    } else {
        0.0
    };
    let ends = places
        .iter()
        .flat_map(|place| [place - margin, place + margin]);
    let range = if padded { (0.0, 100.0) } else { (2.0, 98.0) };
    let scale = Scale::tight(&plot.x, ends, range);
    if plot.kind == ChartKind::Scatter && matches!(plot.x.measure, Measure::Numbers) {
        let least = least_step(places.iter().copied(), &plot.x);
        return (scale.rounded(&plot.x, 12.0, least), gap);
    }
    (scale, gap)
}

fn sets(plot: &Plot, x: &Scale, places: &[f64]) -> Vec<Vec<Tick>> {
    let notation = &plot.x.notation;
    match &plot.x.measure {
        Measure::Names(names) => named(&Vec::from_iter((0..).map(f64::from).zip(names.clone()))),
        Measure::Years(years) => named(years),
        Measure::Bins(width) => ticks::numbers(x, notation, *width),
        Measure::Numbers => {
            ticks::numbers(x, notation, least_step(places.iter().copied(), &plot.x))
        }
        &Measure::Time { quarters } => {
            let english = notation.locale.is_english();
            let gap = least_gap(places).unwrap_or(1.0);
            calendar::sets(x.domain, gap, calendar::Style { english, quarters })
        }
    }
}

/// Every name, then every second one, and so on.
fn named(names: &[(f64, String)]) -> Vec<Vec<Tick>> {
    let tick = |(at, name): &(f64, String)| Tick {
        at: *at,
        lines: labels::wrap(name, labels::longest_word(name).clamp(56.0, 100.0)),
    };
    let least = names.len().div_ceil(2 * ticks::MOST as usize);
    let every = |every: usize| names.iter().step_by(every * least).map(tick).collect();
    [1, 2, 3, 4, 6, 8, 12, 16].map(every).into()
}

fn grid_line(tick: &Tick, y: &Scale) -> String {
    let at = y.at(tick.at);
    let place = "class=\"chart-tick\" x=\"-7\" text-anchor=\"end\"";
    svg::rule((0.0, at), (100.0, at), tick.at == 0.0)
        + &svg::lines(place, at + 4.0, 0.0, &tick.lines)
}

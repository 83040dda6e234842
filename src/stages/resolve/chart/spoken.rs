//! What a screen reader says in place of a drawing.

use super::labels::Labels;
use super::plot::{Listed, Plot};
use crate::stages::parse::ChartKind;

pub fn spoken(labels: &Labels, plot: &Plot) -> String {
    let wording = labels.wording;
    let kind = labels.say(match plot.kind {
        ChartKind::Bar => "chart.bar",
        ChartKind::Line => "chart.line",
        ChartKind::Scatter => "chart.scatter",
        ChartKind::Histogram => "chart.histogram",
    });
    let axes = [&labels.y, &labels.x].into_iter().flatten();
    let axes: Vec<&str> = axes.map(|label| &*label.text).collect();
    let mut subject = match &axes[..] {
        [y, x] => wording.say("chart.of-by", &[("kind", &kind), ("y", y), ("x", x)]),
        [y] => wording.say("chart.of", &[("kind", &kind), ("y", y)]),
        _ => kind,
    };
    let names: Vec<&str> = plot
        .series
        .iter()
        .filter_map(|series| series.name.as_deref())
        .collect();
    if !names.is_empty() {
        subject += &format!(": {}", names.join(", "));
    }
    let ends = ends(plot).map(|(key, name, listed)| {
        let place = name.map_or(listed.label.clone(), |name| {
            format!("{} ({name})", listed.label)
        });
        wording.say(key, &[("value", &listed.value), ("place", &place)])
    });
    let sentences = [subject + "."]
        .into_iter()
        .chain(ends)
        .chain([labels.say("chart.follows")]);
    sentences.collect::<Vec<_>>().join(" ")
}

/// The highest and the lowest point, each with its wording and its series.
fn ends(plot: &Plot) -> impl Iterator<Item = (&'static str, Option<&str>, &Listed)> {
    let points = plot.series.iter().flat_map(|series| {
        let name = series.name.as_deref();
        series
            .points
            .iter()
            .filter_map(move |point| Some((point.y?, name, point.listed.as_ref()?)))
    });
    let highest = points.clone().max_by(|a, b| a.0.total_cmp(&b.0));
    let lowest = points.min_by(|a, b| a.0.total_cmp(&b.0));
    let ends = [("chart.highest", highest), ("chart.lowest", lowest)].into_iter();
    ends.filter_map(|(key, end)| end.map(|(_, name, listed)| (key, name, listed)))
}

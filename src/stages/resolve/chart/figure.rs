//! Sets a chart's drawing, titles, table and caption in one figure.

use super::draw;
use super::labels::Labels;
use super::plot::{Axis, Measure, Plot};
use super::spoken::spoken;
use super::table::{Shown, Table};
use crate::common::marks;
use crate::stages::parse::ChartKind;
use proofpress_markup::html;

/// A chart whose values are known.
pub struct Charted {
    pub plot: Plot,
    pub table: Table,
    /// How many values are missing where the drawing shows no gap.
    pub left_out: usize,
}

impl Charted {
    /// `caption` is HTML.
    pub fn html(&self, labels: &Labels, caption: Option<String>) -> String {
        let plot = &self.plot;
        let say = |key: &str| html::escape(&labels.say(key));
        // A title owns up to a log scale.
        let title = |label: &Option<Shown>, axis: &Axis| {
            let label = label.iter().map(|label| label.html.clone());
            let parts: Vec<String> = label.chain(axis.log.then(|| say("chart.log"))).collect();
            (!parts.is_empty()).then(|| parts.join(" "))
        };
        let counts = (plot.kind == ChartKind::Histogram).then(|| say("chart.count"));
        // Sideways, the names say what they are.
        let is_level = !matches!(plot.x.measure, Measure::Names(_)) || plot.kind == ChartKind::Line;
        let across = title(&labels.x, &plot.x).filter(|_| is_level);
        let note = (self.left_out > 0).then(|| {
            let count = (plot.y.notation.locale).digits(&self.left_out.to_string(), true);
            let note = labels.wording.say("chart.left-out", &[("count", &count)]);
            marks::generated(&html::escape(&note))
        });
        // The lock knows listed points by their claims.
        let start = match plot.points().any(|point| point.listed.is_some()) {
            true => "<figure class=\"chart\">\n".into(),
            false => format!(
                "<figure class=\"chart\" data-points=\"{}\">\n",
                plot.fingerprint()
            ),
        };
        [
            &start,
            &paragraph("chart-title", title(&labels.y, &plot.y).or(counts)),
            &marks::generated(&draw::svg(plot, &spoken(labels, plot))),
            "\n",
            &paragraph("chart-title chart-across", across),
            &paragraph("chart-note", note),
            &self.table.html(),
            &caption.map_or(String::new(), |it| {
                format!("<figcaption>{it}</figcaption>\n")
            }),
            "</figure>\n",
        ]
        .concat()
    }
}

fn paragraph(class: &str, html: Option<String>) -> String {
    html.map_or(String::new(), |html| {
        format!("<p class=\"{class}\">{html}</p>\n")
    })
}

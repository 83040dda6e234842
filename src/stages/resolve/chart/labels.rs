//! The words of a chart: the author's, with their claims filled in, and the site's wording.

use super::table::Shown;
use crate::common::marks;
use crate::stages::load::Wording;
use crate::stages::parse::Chart;
use crate::stages::resolve::fill::Fills;
use proofpress_markup::html;

pub struct Labels<'a> {
    pub wording: &'a Wording,
    pub x: Option<Shown>,
    pub y: Option<Shown>,
    /// The name of each `series`.
    pub series: Vec<Option<Shown>>,
}

impl<'a> Labels<'a> {
    pub fn of(chart: &Chart, fills: &Fills, wording: &'a Wording) -> Self {
        let filled = |label: &Option<String>| {
            let marked = fills.text(label.as_ref()?);
            Some(Shown {
                html: html::escape(&marked),
                text: marks::strip(&marked).into(),
            })
        };
        Self {
            wording,
            x: filled(&chart.x_axis.label),
            y: filled(&chart.y_axis.label),
            series: chart.series.iter().map(|it| filled(&it.name)).collect(),
        }
    }

    pub fn say(&self, key: &str) -> String {
        self.wording.say(key, &[])
    }

    /// The label as HTML, or else the wording under `key`.
    pub fn x_heading(&self, key: &str) -> String {
        self.heading(self.x.as_ref(), key)
    }

    pub fn y_heading(&self, key: &str) -> String {
        self.heading(self.y.as_ref(), key)
    }

    fn heading(&self, label: Option<&Shown>, key: &str) -> String {
        label.map_or_else(|| html::escape(&self.say(key)), |label| label.html.clone())
    }
}

//! A chart as a picture that needs no page round it.

use super::tree::Element;
use proofpress_markup::html::escape;

const WIDTH: f64 = 640.0;
/// The room for a title.
const LINE: f64 = 26.0;
/// Pixels for each unit, so that the picture is sharp on paper.
const SHARPNESS: f64 = 2.0;
/// What `chart.css` says, for a drawer that knows no variables.
const STYLE: &str = ".chart-series-1{color:#1f5f8b}.chart-series-2{color:#c24e00}.chart-series-3{color:#28a271}\
.chart-series-4{color:#37143c}.chart-series-5{color:#9822d7}.chart-series-6{color:#525150}\
.chart-cloud{stroke-opacity:.35}.chart-pale{fill-opacity:.6}.chart-tick{fill:#555;font-size:12px}\
.chart-name,.chart-group,.chart-title{font-weight:600}.chart-narrow{display:none}.chart-wide{display:inline}";

/// `figure` holds titles and drawings, one under another.
pub fn svg(figure: &Element) -> String {
    let (mut body, mut y) = (String::new(), 0.0);
    for part in figure.elements() {
        if part.has_class("chart-title") {
            let (x, anchor) = if part.has_class("chart-across") {
                (WIDTH / 2.0, "middle")
            } else {
                (0.0, "start")
            };
            let (baseline, text) = (y + LINE * 0.6, escape(&part.text()));
            body += &format!(
                "<text class=\"chart-title\" x=\"{x}\" y=\"{baseline}\" text-anchor=\"{anchor}\">{text}</text>"
            );
            y += LINE;
        } else if part.name == "svg" {
            let pixels = |text: &str| text.trim_end_matches("px").parse().unwrap_or(0.0);
            let padding = part
                .get("style")
                .and_then(|style| style.split_once("padding:"))
                .unwrap_or_default()
                .1;
            let padding: Vec<f64> = padding.split([' ', ';']).map(pixels).collect();
            let [right, left] = [1, 3].map(|side| padding.get(side).copied().unwrap_or(0.0));
            let (width, height) = (
                WIDTH - left - right,
                pixels(part.get("height").unwrap_or_default()),
            );
            let drawing = part.inner_xml();
            body += &format!(
                "<svg x=\"{left}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" overflow=\"visible\">{drawing}</svg>"
            );
            y += height;
        }
    }
    let (width, height) = (WIDTH + 16.0, y + 8.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"-8 -4 {width} {height}\" \
         fill=\"currentColor\" font-family=\"sans-serif\" font-size=\"13\"><style>{STYLE}</style>{body}</svg>",
        width * SHARPNESS,
        height * SHARPNESS,
    )
}

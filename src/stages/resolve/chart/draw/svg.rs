//! SVG elements. A position is a percentage across and pixels down.

use std::fmt::Write;

use proofpress_markup::html;

pub type Position = (f64, f64);

/// How many colours chart.css has.
const COLOURS: usize = 6;
/// Shapes round the origin, for each series after the first, whose shape is a circle.
const SHAPES: [&str; 6] = [
    "M-3.2-3.2h6.4v6.4h-6.4z",
    "M0-4.6 4.4 3.4h-8.8z",
    "M0-4.8 4.4 0 0 4.8-4.4 0z",
    "M0 4.6 4.4-3.4h-8.8z",
    "M-1.4-4.4h2.8v3h3v2.8h-3v3h-2.8v-3h-3v-2.8h3z",
    "M-4.4-1.8h8.8v3.6h-8.8z",
];

/// Gives what belongs to a series its colour and dashes.
pub fn series(index: usize, body: &str) -> String {
    let colour = index % COLOURS + 1;
    let again = ["", " chart-again", " chart-again-twice"][index / COLOURS % 3];
    format!("<g class=\"chart-series-{colour}{again}\">{body}</g>")
}

/// A grid line, or a stronger one for an axis or for zero.
pub fn rule((x1, y1): Position, (x2, y2): Position, strong: bool) -> String {
    let (class, opacity) = if strong {
        ("axis", ".55")
    } else {
        ("grid", ".13")
    };
    format!(
        "<line class=\"chart-{class}\" x1=\"{x1:.2}%\" x2=\"{x2:.2}%\" y1=\"{y1:.1}\" y2=\"{y2:.1}\" stroke=\"currentColor\" stroke-opacity=\"{opacity}\"/>"
    )
}

/// One text of several lines, the first with its baseline at `y`. Its attributes include `x`.
pub fn lines(attributes: &str, y: f64, leading: f64, lines: &[String]) -> String {
    let [only] = lines else {
        // A line starts afresh only if it repeats the text's own place.
        let is_place = |part: &&str| part.starts_with("x=") || part.starts_with("dx=");
        let place: Vec<&str> = attributes.split(' ').filter(is_place).collect();
        let spans = lines.iter().enumerate().map(|(at, line)| {
            let (place, y) = (place.join(" "), y + at as f64 * leading);
            format!("<tspan {place} y=\"{y:.1}\">{}</tspan>", html::escape(line))
        });
        return format!(
            "<text {attributes}>{}</text>",
            spans.collect::<Vec<_>>().join(" ")
        );
    };
    format!(
        "<text {attributes} y=\"{y:.1}\">{}</text>",
        html::escape(only)
    )
}

/// The shape of a series after the first. `x` has its unit.
pub fn shape(series: usize, x: &str, y: f64) -> Option<String> {
    let path = SHAPES.get((series % (SHAPES.len() + 1)).checked_sub(1)?)?;
    Some(format!(
        "<svg x=\"{x}\" y=\"{y:.1}\" overflow=\"visible\"><path class=\"chart-mark chart-dot\" d=\"{path}\"/></svg>"
    ))
}

/// A position in the whole units of [`stretched`].
pub fn grain((x, y): Position) -> (i32, i32) {
    ((x * 10.0).round() as i32, (y * 2.0).round() as i32)
}

/// Holds paths, which know no percentages, in a box that stretches with the chart down to `foot`.
pub fn stretched(foot: f64, paths: &str) -> String {
    let foot = foot.ceil();
    format!(
        "<svg height=\"{foot}\" viewBox=\"0 0 1000 {}\" preserveAspectRatio=\"none\" overflow=\"visible\">{paths}</svg>",
        foot * 2.0
    )
}

/// A path whose stroke keeps its width when it is stretched.
pub fn stroke(class: &str, width: f64, data: &str) -> String {
    format!(
        "<path class=\"{class}\" d=\"{data}\" fill=\"none\" stroke=\"currentColor\" stroke-width=\"{width}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" vector-effect=\"non-scaling-stroke\"/>"
    )
}

/// Path data through the positions. One alone is a dot.
pub fn through(positions: impl IntoIterator<Item = Position>) -> String {
    let (mut data, mut count) = (String::new(), 0);
    for (x, y) in positions.into_iter().map(grain) {
        let _ = write!(data, "{}{x} {y}", if count == 0 { 'M' } else { ' ' });
        count += 1;
    }
    data + if count == 1 { "h.1" } else { "" }
}

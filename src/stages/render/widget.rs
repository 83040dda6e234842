//! A widget's place on the page: its values, its still picture and its scripts.

use indexmap::IndexSet;
use serde_json::json;

use super::context;
use super::layout::Layout;
use crate::common::marks;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;
use proofpress_core::value::{Number, Value};
use proofpress_markup::html;
use proofpress_markup::tree::Text;

/// The largest integer below which a JavaScript number misses none.
const SAFE_INTEGER: u64 = (1 << 53) - 1;

pub fn figure<'a>(
    layout: &Layout<'a>,
    name: &Text,
    values: &Value,
    caption: Option<&str>,
    locale: &Locale,
    assets: &mut IndexSet<&'a str>,
) -> Result<String, Diagnostic> {
    let widgets = &layout.site.layouts.widgets;
    let widget = widgets.get(&name.text).ok_or_else(|| {
        let error = name
            .span
            .error(format!("unknown widget `{}`", name.text))
            .suggest(&name.text, widgets.keys());
        error.hint(format!(
            "a site's own widget is content/widgets/{}.js",
            name.text
        ))
    })?;
    assets.extend(widget.assets.iter().map(String::as_str));
    let template = format!("widgets/{}.html", name.text);
    let still = if layout.engine.has(&template) {
        let variables = [
            ("values", context::convert(values, &context::plain)),
            (
                "shown",
                context::convert(values, &|value| shown(value, locale)),
            ),
        ];
        layout
            .engine
            .render(&template, variables)
            .map_err(|cause| {
                let error = name
                    .span
                    .error(format!(
                        "the widget `{}` cannot draw these values",
                        name.text
                    ))
                    .hint(cause.message);
                cause.span.iter().fold(error, |error, place| {
                    error.related(place, "its still picture")
                })
            })?
    } else {
        String::new()
    };
    let why = if still.is_empty() {
        "widget.empty"
    } else {
        "widget.still"
    };
    let words = layout.site.layouts.wording.under("widget.script.");
    let words =
        html::escape(&json!(words.collect::<std::collections::BTreeMap<_, _>>()).to_string());
    let why = html::escape(&layout.site.layouts.wording.say(why, &[]));
    Ok(format!(
        "<figure class=\"widget\" data-widget=\"{}\">\n<script type=\"application/json\" class=\"widget-values\">{}</script>\n\
         <div class=\"widget-still\">{still}</div>\n<p class=\"widget-why\" data-words=\"{words}\">{why}</p>\n{}</figure>\n",
        html::escape(&name.text),
        html::script_json(&for_script(values)),
        caption.map_or(String::new(), |caption| format!(
            "<figcaption>{caption}</figcaption>\n"
        )),
    ))
}

/// Classic scripts, because a page opened from disk may not load modules.
pub fn load(asset: &str) -> String {
    let address = html::rooted(asset);
    if asset.ends_with(".css") {
        format!("<link rel=\"stylesheet\" href=\"{address}\">\n")
    } else {
        format!("<script defer src=\"{address}\"></script>\n")
    }
}

/// A value as a still picture may print it.
pub fn shown(value: &Value, locale: &Locale) -> tera::Value {
    let text = match value {
        Value::Null => String::new(),
        Value::Number(number) => number.decimal().map_or_else(
            || number.to_string(),
            |digits| match digits.strip_prefix('-') {
                Some(digits) => format!("−{}", locale.digits(digits, true)),
                None => locale.digits(&digits, true),
            },
        ),
        other => other.to_string(),
    };
    marks::generated(&text).into()
}

/// JSON in which no number loses a digit to `JSON.parse`.
fn for_script(value: &Value) -> serde_json::Value {
    match value {
        Value::List(items) => items.iter().map(for_script).collect(),
        Value::Map(entries) => entries
            .iter()
            .map(|(key, item)| (key.clone(), for_script(item)))
            .collect(),
        Value::Number(number) => match number.as_integer() {
            Some(whole) if *whole.magnitude() > SAFE_INTEGER.into() => {
                json!({"$int": whole.to_string()})
            }
            None if !survives_as_double(number) => json!({"$exact": number.to_string()}),
            _ => value.to_json(),
        },
        _ => value.to_json(),
    }
}

fn survives_as_double(number: &Number) -> bool {
    Number::parse(&number.to_f64().to_string()).is_ok_and(|back| back == *number)
}

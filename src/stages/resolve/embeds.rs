//! Widgets, lists of posts and media: blocks that wait for a layout, with their values and prose filled in.

use super::claims::Claims;
use super::fill::Fills;
use super::filled::Embed;
use crate::stages::parse::media::{Media, Words};
use proofpress_core::expr::Formula;
use proofpress_core::value::Value;
use proofpress_markup::tree::Text;

pub fn widget(
    claims: &mut Claims,
    fills: &Fills,
    name: &Text,
    values: &[(String, Formula)],
    caption: Option<&str>,
) -> Option<Embed> {
    Some(Embed::Widget {
        name: name.clone(),
        values: Value::map(evaluate(claims, values)?),
        caption: caption.map(|caption| fills.html(caption)),
    })
}

pub fn media(claims: &mut Claims, fills: &Fills, media: &Media<Formula>) -> Option<Embed> {
    let plain = |text: &String| fills.text(text);
    Some(Embed::Media(Box::new(Media {
        kind: media.kind.clone(),
        span: media.span.clone(),
        captions: media.captions.iter().map(|it| fills.html(it)).collect(),
        words: Words {
            title: media.words.title.as_ref().map(plain),
            description: media.words.description.as_ref().map(plain),
            labels: media.words.labels.iter().map(plain).collect(),
            notes: media.words.notes.iter().map(plain).collect(),
        },
        values: evaluate(claims, &media.values)?,
    })))
}

/// Every formula is tried, so that one run reports them all.
fn evaluate<K: Clone>(claims: &mut Claims, named: &[(K, Formula)]) -> Option<Vec<(K, Value)>> {
    let values: Vec<_> = named
        .iter()
        .map(|(key, formula)| Some((key.clone(), claims.evaluate(formula)?.datum.to_value())))
        .collect();
    values.into_iter().collect()
}

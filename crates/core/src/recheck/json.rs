//! Reads the JSON that a recheck is given. serde_json would add a fifth to what a reader's browser loads.

use std::borrow::Cow;

use hifijson::token::Lex;
use hifijson::{SliceLexer, value};

use crate::locale::Locale;
use crate::value::{Number, Value};

/// Deeper than any value that a verifier may give.
const DEEPEST: usize = 200;

/// Its numbers are still digits, and most of its texts are borrowed.
pub type Json<'t> = value::Value<&'t str, Cow<'t, str>>;

pub fn parse(text: &str) -> Option<Json<'_>> {
    let whole = |next, lexer: &mut _| value::parse_bounded(DEEPEST, next, lexer);
    let mut lexer = SliceLexer::new(text.as_bytes());
    lexer.exactly_one(Lex::ws_peek, whole).ok()
}

pub fn get<'j, 't>(json: &'j Json<'t>, key: &str) -> &'j Json<'t> {
    let found = entries(json).iter().find(|(known, _)| known == key);
    found.map_or(&Json::Null, |(_, value)| value)
}

pub fn entries<'j, 't>(json: &'j Json<'t>) -> &'j [(Cow<'t, str>, Json<'t>)] {
    match json {
        Json::Object(entries) => entries,
        _ => &[],
    }
}

pub fn items<'j, 't>(json: &'j Json<'t>) -> &'j [Json<'t>] {
    match json {
        Json::Array(items) => items,
        _ => &[],
    }
}

/// A text, or a number's digits.
pub fn text<'j>(json: &'j Json) -> &'j str {
    match json {
        Json::String(text) => text,
        Json::Number((digits, _)) => digits,
        _ => "",
    }
}

pub fn count(json: &Json) -> Option<usize> {
    text(json).parse().ok()
}

pub fn to_value(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number((digits, _)) => Number::parse(digits).ok()?.into(),
        Json::String(text) => Value::from(&**text),
        Json::Array(items) => Value::List(items.iter().map(to_value).collect::<Option<_>>()?),
        Json::Object(entries) => {
            let mut map = indexmap::IndexMap::new();
            for (key, item) in entries {
                map.insert(key.to_string(), to_value(item)?);
            }
            Value::Map(map)
        }
    })
}

pub fn locale(json: &str) -> Option<Locale> {
    let json = parse(json)?;
    let field = |key| text(get(&json, key)).to_owned();
    let is = |key| matches!(get(&json, key), Json::Bool(true));
    Some(Locale {
        tag: field("tag"),
        group: field("group"),
        decimal: field("decimal"),
        currency: field("currency"),
        percent: field("percent"),
        money: field("money"),
        money_in_letters: field("money_in_letters"),
        lakhs: is("lakhs"),
        groups_from_five: is("groups_from_five"),
        right_to_left: is("right_to_left"),
    })
}

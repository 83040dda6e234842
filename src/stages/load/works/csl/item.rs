//! A work as hayagriva takes it.

use std::collections::BTreeMap;

use hayagriva::citationberg::json::{
    DateValue, Item, LiteralName, NameItem, NameValue, Value, VecDate, VecDateRange,
};
use proofpress_core::date::Date;
use proofpress_markup::bibtex::names::Name;

use crate::stages::load::Work;

/// `more` are variables that hold unless the work has its own.
pub fn of(id: usize, work: &Work, more: impl IntoIterator<Item = (&'static str, String)>) -> Item {
    let description = &work.description;
    let own = description
        .texts
        .iter()
        .map(|(name, text)| (*name, text.clone()));
    let texts = more.into_iter().chain(own).chain([("id", id.to_string())]);
    let texts = texts.filter(|(_, text)| !text.is_empty());
    let mut values: BTreeMap<_, _> = texts
        .map(|(name, text)| (name.to_owned(), Value::String(text)))
        .collect();
    for (&role, people) in &description.people {
        values.insert(role.into(), Value::Names(people.iter().map(name).collect()));
    }
    for (&variable, &when) in &description.dates {
        values.insert(variable.into(), date(when));
    }
    Item(values)
}

/// With what a style may count on: something to call it by, and a label such as `Ree01`.
pub fn styled(id: usize, work: &Work) -> Item {
    let title = work
        .description
        .makers()
        .is_empty()
        .then(|| ("title", work.authors.clone()));
    let year = work
        .description
        .dates
        .get("issued")
        .map(|date| format!("{:02}", date.year() % 100));
    let label = work.authors.chars().take(3).collect::<String>() + &year.unwrap_or_default();
    // Styles change the capitals only of English titles.
    let language = work.language.as_ref().map(|language| match &**language {
        "american" | "british" | "usenglish" | "ukenglish" => ("language", "en".into()),
        other => ("language", other.into()),
    });
    let more = [title, language, Some(("citation-label", label))];
    let mut item = of(id, work, more.into_iter().flatten());
    if item.0.contains_key("issued") {
        item.0.remove("status");
    }
    item
}

fn name(
    Name {
        given,
        family,
        suffix,
    }: &Name,
) -> NameValue {
    if given.is_empty() {
        let literal = format!("{family} {suffix}").trim().into();
        return NameValue::Literal(LiteralName { literal });
    }
    // Otherwise hayagriva would part "van Hale" as it sees fit, and citations would name another person than the list.
    let (particle, family) = family
        .rsplit_once(' ')
        .map_or((None, &**family), |(van, rest)| (Some(van.into()), rest));
    NameValue::Item(NameItem {
        family: family.into(),
        given: Some(given.clone()),
        non_dropping_particle: particle,
        dropping_particle: None,
        suffix: (!suffix.is_empty()).then(|| suffix.clone()),
        comma_suffix: None,
    })
}

fn date(date: Date) -> Value {
    let parts = date
        .month()
        .into_iter()
        .chain(date.day().map(|day| day.day()));
    let parts = [date.year()]
        .into_iter()
        .chain(parts.map(i16::from))
        .collect();
    Value::Date(DateValue::DateParts {
        date_parts: VecDateRange(vec![VecDate(parts)]),
        literal: None,
        season: None,
        circa: false,
    })
}

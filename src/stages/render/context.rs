//! The variables that layouts get.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use jiff::civil::Date;
use tera::Value;

use super::sheet::{FEED, LOG};
use super::tags::{Filing, Tag};
use crate::common::marks;
use crate::stages::load::{INDEX, Page, Site, is_section, normal_name};
use crate::stages::parse::Prose;
use proofpress_core::diagnostic::Problems;
use proofpress_core::locale::Locale;
use proofpress_core::value;
use proofpress_markup::html;

/// What other pages may show of a page.
pub struct Summary {
    pub title: String,
    pub description: String,
    pub label: String,
    /// The title is the body's own first heading, so the layout need not print it.
    pub headed: bool,
    author: Option<String>,
    /// Its place among the site's pages.
    at: usize,
    /// Made only for a page that another shows, since they are large.
    shown: OnceLock<Value>,
}

pub fn object<const N: usize>(entries: [(&'static str, Value); N]) -> Value {
    BTreeMap::from(entries).into()
}

/// Text that is missing is empty, which layouts can print as well as test.
pub fn text(text: Option<&String>) -> Value {
    text.map_or("", String::as_str).into()
}

pub fn safe(html: String) -> Value {
    Value::from(html).mark_safe()
}

/// An empty list, which every page shares.
pub fn nothing() -> Value {
    static NOTHING: LazyLock<Value> = LazyLock::new(|| Vec::<Value>::new().into());
    NOTHING.clone()
}

/// The address of an output file from the site's root.
pub fn url(site: &Site, path: &str) -> String {
    site.settings.shortened(html::rooted(path))
}

pub fn tag_link(site: &Site, tag: &Tag) -> Value {
    object([
        ("title", tag.name.as_str().into()),
        ("url", url(site, &tag.output).into()),
    ])
}

pub fn has_feed(site: &Site) -> bool {
    site.settings.base_url.is_some()
        && (!site.corrections.is_empty() || site.pages.iter().any(|page| page.date.is_some()))
}

/// What [`Summary::values`] holds of a page, for one that the generator adds.
pub fn added(site: &Site, path: &str, title: &str) -> Value {
    let blank = || Value::from("");
    object([
        ("title", title.into()),
        ("description", blank()),
        ("url", url(site, path).into()),
        ("date", blank()),
        ("iso_date", blank()),
        ("updated", blank()),
        ("iso_updated", blank()),
        ("author", blank()),
        ("tags", nothing()),
        ("extra", object([])),
    ])
}

/// `date` is for readers, `iso_date` for attributes.
pub fn dates(date: Option<Date>, locale: &Locale) -> [Value; 2] {
    [
        date.map(|date| proofpress_core::date::Date::from(date).in_words(&locale.tag)),
        date.map(|date| date.to_string()),
    ]
    .map(|text| {
        text.map_or(String::new(), |text| marks::generated(&text))
            .into()
    })
}

impl Summary {
    /// Of the page at this place among the site's pages. `settings` is the text of site.toml.
    pub fn of(site: &Site, at: usize, prose: &Prose, settings: &Prose) -> Self {
        let page = &site.pages[at];
        let heading = prose.headings.first().filter(|heading| heading.level == 1);
        // The heading itself is audited, as a heading.
        let title = prose
            .title
            .clone()
            .or_else(|| heading.map(|heading| marks::generated(&heading.text) + marks::NOWHERE));
        let title = title
            .or_else(|| settings.title.clone().filter(|_| page.output == INDEX))
            .unwrap_or_else(|| marks::generated(file_title(page)));
        Self {
            label: prose.label.clone().unwrap_or_else(|| title.clone()),
            title,
            description: prose.description.clone().unwrap_or_default(),
            headed: heading.is_some(),
            author: prose.credit.clone(),
            at,
            shown: OnceLock::new(),
        }
    }

    /// The same for layouts, with its address and date.
    pub fn values(&self, site: &Site) -> &Value {
        self.shown.get_or_init(|| self.own_values(site))
    }

    /// The same, without keeping them.
    pub fn own_values(&self, site: &Site) -> Value {
        let (at, page) = (self.at, &site.pages[self.at]);
        let [date, iso_date] = dates(page.date, &page.policy.locale);
        let updated = page.post.updated.map(|date| date.first_day());
        let [updated, iso_updated] = dates(updated, &page.policy.locale);
        let tags = Filing::Tags
            .of_page(site, at)
            .into_iter()
            .map(|tag| tag.name);
        let tags = Some(tags.collect::<Vec<_>>()).filter(|tags| !tags.is_empty());
        object([
            ("title", self.title.as_str().into()),
            ("description", self.description.as_str().into()),
            ("url", url(site, &page.output).into()),
            ("date", date),
            ("iso_date", iso_date),
            ("updated", updated),
            ("iso_updated", iso_updated),
            ("author", text(self.author.as_ref())),
            ("tags", tags.map_or_else(nothing, Value::from)),
            ("extra", extra(page.extra.as_ref())),
        ])
    }
}

/// The name of its file, or of the folder that an `_index.md` stands for.
fn file_title(page: &Page) -> &str {
    let path = page.name.rsplit_once('.').map_or("", |(path, _)| path);
    let mut names = path.rsplit('/').skip(usize::from(is_section(&page.name)));
    names.next().unwrap_or("index")
}

pub fn site(site: &Site, prose: &Prose, summaries: &[Summary], problems: &mut Problems) -> Value {
    let settings = &site.settings;
    let mut listed: Vec<usize> = Vec::new();
    for name in &settings.nav {
        match site
            .pages
            .binary_search_by(|page| page.name.cmp(&normal_name(&name.text)))
        {
            Ok(at) => listed.push(at),
            // A draft joins the navigation when it is published.
            Err(_) if site.files.contains_key(&name.text) => {}
            Err(_) => problems.push(
                name.span
                    .error(format!("there is no page `{}`", name.text))
                    .suggest(&name.text, site.pages.iter().map(|page| &page.name)),
            ),
        }
    }
    let asking: Vec<usize> = (0..site.pages.len())
        .filter(|at| site.pages[*at].nav.is_some() && !listed.contains(at))
        .collect();
    let item = |&at: &usize| {
        object([
            ("title", summaries[at].label.as_str().into()),
            ("url", url(site, &site.pages[at].output).into()),
        ])
    };
    let home = site.pages.iter().position(|page| page.output == INDEX);
    // The header compares the two, and the built-in layouts get their text with its marks.
    let home_title = home.map(|at| &summaries[at].title).filter(|title| {
        let own = prose.title.as_ref();
        own.is_none_or(|own| marks::strip(own) == marks::strip(title) && !marks::opens_zone(own))
    });
    let tags = Filing::Tags.all(site);
    let address = |wanted: bool, path: &str| {
        if wanted {
            url(site, path)
        } else {
            String::new()
        }
        .into()
    };
    object([
        ("title", text(home_title.or(prose.title.as_ref()))),
        ("description", text(prose.description.as_ref())),
        ("author", text(prose.credit.as_ref())),
        (
            "corrections_note",
            safe(prose.note.clone().unwrap_or_default()),
        ),
        ("base_url", text(settings.base_url.as_ref())),
        ("language", settings.policy.locale.tag.as_str().into()),
        (
            "nav",
            listed
                .iter()
                .chain(&asking)
                .map(item)
                .collect::<Vec<_>>()
                .into(),
        ),
        (
            "posts",
            posts(site, "")
                .map(|at| summaries[at].values(site).clone())
                .collect::<Vec<_>>()
                .into(),
        ),
        (
            "tags",
            tags.iter()
                .map(|tag| tag_link(site, tag))
                .collect::<Vec<_>>()
                .into(),
        ),
        ("home", address(home.is_some(), INDEX)),
        ("corrections", address(!site.corrections.is_empty(), LOG)),
        ("feed", address(has_feed(site), FEED)),
        ("extra", extra(settings.extra.as_ref())),
    ])
}

/// The dated pages under a folder, newest first.
pub fn posts(site: &Site, folder: &str) -> impl Iterator<Item = usize> + use<> {
    let is_post =
        |&at: &usize| site.pages[at].date.is_some() && site.pages[at].name.starts_with(folder);
    newest_first(site, (0..site.pages.len()).filter(is_post).collect())
}

/// Pages with no date come last.
pub fn newest_first(site: &Site, mut pages: Vec<usize>) -> std::vec::IntoIter<usize> {
    let order = |at: usize| site.pages[at].post.published.map(|date| date.seconds());
    pages.sort_by_cached_key(|&at| std::cmp::Reverse(order(at)));
    pages.into_iter()
}

pub fn extra(extra: Option<&value::Value>) -> Value {
    extra.map_or_else(|| object([]), |extra| convert(extra, &plain))
}

/// The same tree for Tera, with each single value as `leaf` makes it.
pub fn convert(value: &value::Value, leaf: &impl Fn(&value::Value) -> Value) -> Value {
    match value {
        value::Value::List(items) => items
            .iter()
            .map(|item| convert(item, leaf))
            .collect::<Vec<_>>()
            .into(),
        value::Value::Map(entries) => entries
            .iter()
            .map(|(key, item)| (key.clone(), convert(item, leaf)))
            .collect::<indexmap::IndexMap<_, _>>()
            .into(),
        single => leaf(single),
    }
}

/// A number that Tera could not print back exactly becomes text.
pub fn plain(value: &value::Value) -> Value {
    let text = value.to_string();
    match value {
        value::Value::Null => Value::none(),
        value::Value::Bool(truth) => (*truth).into(),
        value::Value::Number(_) => {
            let whole = text
                .parse::<i64>()
                .map(Value::from)
                .or_else(|_| text.parse::<i128>().map(Value::from))
                .ok();
            whole
                .or_else(|| {
                    let digits = text.trim_end_matches('0').trim_end_matches('.');
                    text.parse()
                        .ok()
                        .filter(|float: &f64| text.contains('.') && float.to_string() == digits)
                        .map(Value::from)
                })
                .unwrap_or_else(|| text.into())
        }
        _ => text.into(),
    }
}

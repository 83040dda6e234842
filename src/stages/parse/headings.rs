//! Gives each heading an id that nothing else on the page has.

use std::collections::{HashMap, HashSet};

use foldhash::fast::RandomState;
use pulldown_cmark::{Event, Tag};

use crate::common::marks;
use proofpress_core::diagnostic::Problems;
use proofpress_core::source::Span;

#[derive(Clone)]
pub struct Heading {
    pub level: usize,
    pub id: String,
    /// The id that it would have had but for a layout's, which links to it will use.
    pub displaced: Option<String>,
    /// Marked plain text.
    pub text: String,
}

#[derive(Default)]
pub struct Headings(Vec<Found>);

struct Found {
    text: String,
    /// From `{#id}`.
    chosen: Option<String>,
    span: Span,
}

/// The ids that are typed in HTML or in a layout.
pub fn ids_in(html: &str) -> impl Iterator<Item = &str> {
    memchr::memmem::find_iter(html.as_bytes(), b"id=")
        .filter(|&at| html[..at].ends_with(char::is_whitespace))
        .filter_map(|at| {
            html[at + 3..]
                .trim_start_matches(['"', '\''])
                .split(['"', '\'', ' ', '>', '\n'])
                .next()
        })
}

impl Headings {
    /// Takes note of the heading that `out` ends with. Its `id` holds its number until [`Headings::assign`].
    pub fn end(&mut self, out: &mut [Event], span: Span) {
        let mut chosen = None;
        if let Some(Event::Text(last)) = out.last_mut()
            && let Some((before, id)) = last
                .strip_suffix('}')
                .and_then(|text| text.rsplit_once("{#"))
            && !id.is_empty()
            && id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        {
            chosen = Some(id.to_owned());
            *last = before.trim_end().to_owned().into();
        }
        let start = out
            .iter()
            .rposition(|event| matches!(event, Event::Start(Tag::Heading { .. })))
            .unwrap_or(0);
        let text = out[start..].iter().map(plain_text).collect();
        if let Some(Event::Start(Tag::Heading { id, .. })) = out.get_mut(start) {
            *id = Some(self.0.len().to_string().into());
        }
        self.0.push(Found { text, chosen, span });
    }

    pub fn assign(
        mut self,
        out: &mut [Event],
        prefix: &str,
        layout: &HashSet<&str>,
        source: &str,
        problems: &mut Problems,
    ) -> Vec<Heading> {
        let mut used = HashSet::with_capacity_and_hasher(self.0.len(), RandomState::default());
        used.extend(ids_in(source).map(str::to_owned));
        for found in &mut self.0 {
            if let Some(id) = found
                .chosen
                .take_if(|id| !used.insert(id.clone()) || layout.contains(id.as_str()))
            {
                problems.push(
                    found
                        .span
                        .error(format!(
                            "the id `{id}` is already used on this page or by a layout"
                        ))
                        .hint("choose another"),
                );
            }
        }
        let mut repeats: HashMap<String, usize, RandomState> = HashMap::default();
        let mut headings = Vec::with_capacity(self.0.len());
        for event in out {
            let Event::Start(Tag::Heading {
                level,
                id: Some(id),
                ..
            }) = event
            else {
                continue;
            };
            let Some(found) = id.parse().ok().and_then(|number: usize| self.0.get(number)) else {
                continue;
            };
            let natural = slug(&marks::strip(&found.text));
            let is_taken = layout.contains(natural.as_str());
            let displaced = (found.chosen.is_none() && is_taken && !repeats.contains_key(&natural))
                .then(|| natural.clone());
            let unique = found.chosen.clone().unwrap_or_else(|| {
                if !is_taken && used.insert(natural.clone()) {
                    return natural;
                }
                let tried = repeats.entry(natural.clone()).or_default();
                loop {
                    let candidate = if *tried == 0 {
                        natural.clone()
                    } else {
                        format!("{natural}-{tried}")
                    };
                    *tried += 1;
                    if !layout.contains(candidate.as_str()) && used.insert(candidate.clone()) {
                        break candidate;
                    }
                }
            });
            *id = [prefix, &unique].concat().into();
            headings.push(Heading {
                level: *level as usize,
                id: String::from(&**id),
                displaced,
                text: found.text.clone(),
            });
        }
        headings
    }
}

fn plain_text(event: &Event) -> String {
    match event {
        Event::Text(text) | Event::Code(text) => String::from(&**text),
        Event::SoftBreak | Event::HardBreak => " ".into(),
        Event::InlineHtml(html) if html.contains("<math") => proofpress_markup::scan::text_of(html),
        _ => String::new(),
    }
}

/// As GitHub makes them. Values are left out, so an address outlasts a changed figure.
fn slug(text: &str) -> String {
    let mut slug = String::with_capacity(text.len());
    for c in text.trim().chars() {
        match c {
            'a'..='z' | '0'..='9' | '-' | '_' => slug.push(c),
            _ if c.is_whitespace() => slug.push('-'),
            _ if c.is_alphanumeric() => slug.extend(c.to_lowercase()),
            _ => {}
        }
    }
    if slug.is_empty() {
        "section".into()
    } else {
        slug
    }
}

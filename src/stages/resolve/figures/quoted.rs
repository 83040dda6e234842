//! Holds the figures of a cited span to the quotation that it gives for them.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Figure, Pending};
use crate::common::passage::{self, APART};
use crate::stages::load::{Site, locale_of};
use crate::stages::parse::Cited;
use crate::stages::resolve::claim::ClaimKind;
use crate::stages::resolve::copies;
use crate::stages::resolve::passages::Owner;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;
use proofpress_core::numerals::{self, TokenKind};
use proofpress_core::quantity::{Direction, Form, Hedge, Quantity, Unit, find_in};
use proofpress_core::value::Number;

/// The names that BibTeX's users give to languages, by how they start, with their tags.
#[rustfmt::skip]
const LANGUAGES: [(&str, &str); 24] = [
    ("english", "en"), ("american", "en"), ("british", "en"), ("ukenglish", "en"), ("usenglish", "en"), ("german", "de"),
    ("ngerman", "de"), ("deutsch", "de"), ("french", "fr"), ("spanish", "es"), ("italian", "it"), ("portug", "pt"), ("brazil", "pt"),
    ("dutch", "nl"), ("swedish", "sv"), ("danish", "da"), ("nor", "nb"), ("finnish", "fi"), ("polish", "pl"), ("czech", "cs"),
    ("russian", "ru"), ("turkish", "tr"), ("japanese", "ja"), ("chinese", "zh"),
];

const LIMITS: [&str; 8] = [
    "threshold",
    "limit",
    "cap",
    "cutoff",
    "maximum",
    "minimum",
    "target",
    "ceiling",
];

/// The figures that a source's words give.
pub struct Quotation(Vec<Stated>);

/// A figure, with what its sentence says of it.
#[derive(Clone)]
struct Stated {
    quantity: Quantity,
    /// With its hedge and its verb.
    words: String,
    bound: Option<Hedge>,
    /// A word follows it, which may be a unit that we do not know.
    counts: bool,
    /// Its sentence calls it a limit, which a quotation may give as a bound.
    is_limit: bool,
    is_english: bool,
    /// The two numbers of "nine in ten".
    parts: Vec<Stated>,
}

impl Quotation {
    /// A quotation may stop short of a unit or a bound, so those in the work's copy count too.
    pub fn of(cited: &Cited, site: &Site, page: &Locale) -> Option<Self> {
        let (quote, work) = (cited.quote.as_ref()?, site.works.get(&cited.key.text));
        let language = work
            .and_then(|work| work.language.as_deref())
            .map(|language| {
                let named = LANGUAGES
                    .iter()
                    .find(|(name, _)| language.starts_with(name));
                locale_of(named.map_or(language, |(_, tag)| tag))
            });
        let locale = language
            .as_ref()
            .filter(|(_, known)| *known)
            .map_or(page, |(locale, _)| locale);
        let copy = work.and_then(|work| copies::text(work.copy.as_ref()?, site).ok());
        let figures = passage::parts(&quote.text).flat_map(|part| {
            let found = copy
                .map(|copy| copy.surroundings(part))
                .filter(|found| !found.is_empty());
            let around = found.unwrap_or(vec![("", "")]).into_iter();
            around.flat_map(move |(before, after)| read([before, part, after], locale, |_, _| true))
        });
        Some(Self(figures.collect()))
    }
}

/// An error for each figure of a span that none of its quotations gives. It is judged at the last of them.
pub(super) fn unsupported(
    earlier: &[(usize, Pending)],
    later: &[(usize, Pending)],
    figure: &Figure,
    terms: &[String],
) -> Vec<Diagnostic> {
    let (place, span) = (&figure.place, &figure.claims[figure.claim].span);
    let is_own = |claim: usize| {
        figure.claims[claim].span.range == span.range
            && figure.passages.place_of(claim) == figure.passages.place_of(figure.claim)
    };
    let figures_of = |(claim, pending): &'_ (usize, Pending)| match pending {
        Pending::Quoted(quotation) if is_own(*claim) => Some(quotation.0.clone()),
        _ => None,
    };
    if later.first().and_then(figures_of).is_some() {
        return Vec::new();
    }
    let quoted: Vec<Stated> = earlier
        .iter()
        .rev()
        .map_while(figures_of)
        .flatten()
        .collect();
    let is_claimed = |text: &str, it: &Quantity| {
        let mut tokens = numerals::tokens(text, it.range.clone());
        tokens.any(|token| {
            let is_pronoun = token.kind == TokenKind::SmallWord
                && it.number == Number::integer(1)
                && it.unit.is_none();
            (!is_pronoun || it.digits.len() == place.words().len())
                && !terms
                    .iter()
                    .any(|term| numerals::term_covers(term, text, &token.range))
        })
    };
    let stretches = own_stretches(figure, &is_own).into_iter();
    let claimed = stretches.flat_map(|it| {
        let (text, near) = (place.text, passage::near(place.text, &it));
        let texts = [
            &text[near.start..it.start],
            &text[it.clone()],
            &text[it.end..near.end],
        ];
        read(texts, place.locale, is_claimed)
    });
    let missing = claimed.filter(|it| {
        !it.is_among(&quoted)
            && (it.parts.is_empty() || !it.parts.iter().all(|part| part.is_among(&quoted)))
    });
    let error = |stated: Stated| {
        let words = &stated.words;
        let place =
            (span.text().find(words)).map_or(span.clone(), |at| span.part(at..at + words.len()));
        let error = place.error(format!(
            "the number `{words}` is not in this span's quotation"
        ));
        let mut given: Vec<&str> = quoted.iter().map(|it| &*it.words).collect();
        given.dedup();
        let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
        let is_foreign = |other: &Stated| {
            digits(&other.words) == digits(words) && other.quantity.number != stated.quantity.number
        };
        match given.is_empty() {
            true => error.hint("quote the words that give it, or move it out of the span"),
            false if words.contains(['.', ',']) && quoted.iter().any(is_foreign) => error
                .hint(format!("the quotation has {}", given.join("; ")))
                .hint("if the source writes decimals another way, give its entry a `langid`"),
            false => error.hint(format!("the quotation has {}", given.join("; "))),
        }
    };
    missing.map(error).collect()
}

/// The span's text, less what has an account of its own.
fn own_stretches(figure: &Figure, is_own: &dyn Fn(usize) -> bool) -> Vec<Range<usize>> {
    let Range { mut start, end } = figure.place.range;
    let mut stretches = Vec::new();
    for (owner, zone) in figure.passages.zones(figure.passage) {
        let is_inner = match owner {
            Owner::Claim(at) => {
                at as usize > figure.claim
                    && figure.claims[at as usize].kind != ClaimKind::Checked
                    && !is_own(at as usize)
            }
            _ => true,
        };
        if is_inner && start <= zone.start && zone.end <= end {
            stretches.push(start..zone.start);
            start = zone.end;
        }
    }
    stretches.push(start..end);
    stretches
}

/// The figures in the second of three texts.
fn read(
    texts: [&str; 3],
    locale: &Locale,
    wanted: impl Fn(&str, &Quantity) -> bool,
) -> Vec<Stated> {
    let [before, own, after] =
        texts.map(|text| passage::plain(&text.replace('^', &APART.to_string())));
    let (text, range) = (
        [&*before, &own, &after].concat(),
        before.len()..before.len() + own.len(),
    );
    let stated = |quantity: Quantity| Stated {
        words: text[quantity.phrase.clone()]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" "),
        bound: quantity.bound(&text),
        counts: text[quantity.range.end..]
            .trim_start()
            .starts_with(char::is_alphabetic),
        is_limit: text
            .split(|c: char| !c.is_alphabetic())
            .any(|word| LIMITS.contains(&word)),
        is_english: locale.is_english(),
        parts: Vec::new(),
        quantity,
    };
    let mut found = find_in(&text, range, locale);
    // "1896–97" ends in 1897.
    for at in 1..found.len() {
        let (first, last) = (&found[at - 1], &found[at]);
        if first.is_like_a_year()
            && last.range.len() == 2
            && first.until == Some(last.digits.start)
            && !text[first.range.end..].starts_with(' ')
        {
            let year = Number::parse(
                &[&text[first.range.clone()][..2], &text[last.range.clone()]].concat(),
            );
            found[at].number = year.unwrap_or(found[at].number.clone());
        }
    }
    let whole = |quantity: Quantity| {
        let parts = quantity
            .parts
            .iter()
            .flatten()
            .filter_map(|part| Quantity::at(&text, part.clone(), locale));
        Stated {
            parts: parts.map(stated).collect(),
            ..stated(quantity)
        }
    };
    found
        .into_iter()
        .filter(|it| wanted(&text, it))
        .map(whole)
        .collect()
}

impl Stated {
    fn is_among(&self, quoted: &[Self]) -> bool {
        let mut all = quoted
            .iter()
            .flat_map(|it| std::iter::once(it).chain(&it.parts));
        all.any(|it| self.has_number_of(it) && self.has_bound_of(it))
    }

    fn has_number_of(&self, quoted: &Self) -> bool {
        let (own, theirs) = (&self.quantity, &quoted.quantity);
        let direction = |it: &Quantity| it.verb.as_ref().map(|verb| verb.direction);
        // "Fell 5%" is a change of −5%.
        let signed = |it: &Quantity| match direction(it) {
            Some(Direction::Down) => Quantity {
                number: Number::new(-it.number.ratio()).unwrap_or(it.number.clone()),
                ..it.clone()
            },
            _ => it.clone(),
        };
        let are_opposed = (own.verb.as_ref().zip(theirs.verb.as_ref())).is_some_and(|(a, b)| {
            a.direction != b.direction && (a.firm || b.firm || own.unit.is_percent())
        });
        // A table's cell leaves its percent sign to the heading.
        let lacks_sign = |bare: &Self, other: &Self| {
            let (is_bare, is_percent) = (
                bare.quantity.unit.is_none(),
                other.quantity.units().any(Unit::is_percent),
            );
            is_bare
                && is_percent
                && !(bare.counts && bare.is_english)
                && own.number == theirs.number
                && own.form != Form::Vague
        };
        !are_opposed
            && (own.same(theirs)
                || signed(own).same(&signed(theirs))
                || lacks_sign(self, quoted)
                || lacks_sign(quoted, self))
    }

    fn has_bound_of(&self, quoted: &Self) -> bool {
        // "Over 12 years" may mean "during".
        let is_bound = |it: &Self| {
            let is_one_sided = matches!(
                it.quantity.hedge,
                Some(Hedge::Over | Hedge::Under | Hedge::AtLeast | Hedge::AtMost)
            );
            is_one_sided && !(it.quantity.hedge == Some(Hedge::Over) && it.quantity.unit.is_time())
        };
        let sides =
            |hedge: Hedge| [Ordering::Less, Ordering::Greater].map(|order| hedge.allows(order));
        match (self.bound, quoted.bound) {
            (Some(own), Some(theirs))
                if self.quantity.hedge.or(quoted.quantity.hedge).is_some() =>
            {
                own == Hedge::About
                    || sides(own) == sides(theirs)
                    || (own == Hedge::Exactly && !is_bound(quoted))
            }
            (None, Some(_)) => {
                !(is_bound(quoted) && self.is_english)
                    || self.is_limit
                    || quoted.words.starts_with(['<', '>', '≤', '≥'])
            }
            (Some(_), None) => !(is_bound(self) && quoted.is_english),
            _ => true,
        }
    }
}

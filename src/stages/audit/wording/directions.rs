//! Tests a word such as "rose" or "faster" against the figures of its sentence.
//!
//! A false alarm is a fault too, so each pattern is narrow, and what fits none is left unknown.

use super::senses::{self, Sense};
use super::sentence::{Figure, Sentence};
use proofpress_core::quantity::{Direction, Measure};
use proofpress_core::value::Number;

const HEDGES: &str = "a an about around roughly nearly almost some just only another over further";
const NEGATIONS: &str = "not no never t hardly barely scarcely if whether nor neither or unless";
const CLAUSE_ENDS: &str = "; but while whereas although though whilst because";
/// Among these, a smaller number is a higher place, or "from" and "to" give a range.
const NOT_AMOUNTS: &str = "rank ranks ranked ranking rankings place position ranging ranged ranges range varied varying aged ages chart charts league standings seed";

/// Figures that differ by a larger share are not much the same.
const ALIKE_WITHIN: f64 = 0.1;

#[derive(PartialEq)]
pub enum Verdict {
    Holds,
    /// With the figures, as they end the message.
    Contradicted(String),
    Unknown,
}

/// The figure that the word is about, and the one that it is set against.
type Pair<'s, 'a> = (&'s Figure<'a>, &'s Figure<'a>);

pub fn judge(sentence: &Sentence, at: usize) -> Verdict {
    let negated =
        || sentence.any(at.saturating_sub(3)..at, NEGATIONS) || sentence.is(at + 1, "or nor");
    let verdict = match senses::at(sentence, at).filter(|_| !negated()) {
        Some(Sense::Change(up)) => {
            let verdicts = [
                amount_of_change(sentence, at),
                from_and_to(sentence, at, up),
            ];
            verdicts
                .into_iter()
                .flatten()
                .max_by_key(|it| *it != Verdict::Holds)
        }
        Some(sense @ (Sense::Size(_) | Sense::Speed(_))) => {
            match amount_of_change(sentence, at).or_else(|| difference(sentence, at)) {
                Some(verdict) if verdict != Verdict::Holds => Some(verdict),
                verdict => comparison(sentence, at, sense).or(verdict),
            }
        }
        Some(Sense::Alike) => likeness(sentence, at),
        Some(Sense::Majority(most)) => majority(sentence, at, most),
        None => None,
    };
    verdict.unwrap_or(Verdict::Unknown)
}

/// "Rose by 5", "up 5%", "a 5% fall", "5% higher".
fn amount_of_change(sentence: &Sentence, at: usize) -> Option<Verdict> {
    let (figure, verb) = sentence.amounts().find_map(|it| {
        let verb = it.quantity.as_ref()?.verb.as_ref()?;
        (verb.range == sentence.tokens[at].range).then_some((it, verb))
    })?;
    let moved = figure.computed().and_then(|it| it.direction);
    let is_zero = figure
        .computed()
        .is_some_and(|it| Number::parse(&it.exact) == Ok(Number::integer(0)));
    let is_signed = figure.value() < Number::integer(0)
        || (verb.direction == Direction::Down && figure.text.starts_with('+'));
    Some(match moved.filter(|moved| *moved != verb.direction) {
        Some(Direction::Up) => {
            Verdict::Contradicted(format!("the figure {}, which is a rise", figure.text))
        }
        Some(Direction::Down) => {
            Verdict::Contradicted(format!("the figure {}, which is a fall", figure.text))
        }
        None if figure.value() < Number::integer(0) && verb.direction == Direction::Down => {
            Verdict::Contradicted(format!(
                "the figure {}, whose minus it repeats: print its `abs`",
                figure.text
            ))
        }
        None if is_signed || (is_zero && verb.firm) => {
            Verdict::Contradicted(format!("the figure {}", figure.text))
        }
        None => Verdict::Holds,
    })
}

/// "3 times faster", "5 points higher".
fn difference(sentence: &Sentence, at: usize) -> Option<Verdict> {
    let figure = difference_before(sentence, at)?;
    let least = Number::integer(i32::from(
        sentence.is(figure.at + 1, "times x ×") || figure.text.ends_with('x'),
    ));
    Some(match figure.value() < least {
        true => Verdict::Contradicted(format!("the figure {}", figure.text)),
        false => Verdict::Holds,
    })
}

fn difference_before<'s, 'a>(sentence: &'s Sentence<'a>, at: usize) -> Option<&'s Figure<'a>> {
    let figure = sentence.amounts().rfind(|it| it.at < at)?;
    (at - figure.at <= 2
        && (figure.at + 1..at).all(|at| sentence.is(at, "times x × points degrees")))
    .then_some(figure)
}

/// "Rose from 4 to 5", "fell to 4 from 5", "5, up from 4".
fn from_and_to(sentence: &Sentence, at: usize, up: bool) -> Option<Verdict> {
    let ends = |&next: &usize| {
        sentence.is(next, CLAUSE_ENDS)
            || matches!(senses::at(sentence, next), Some(Sense::Change(_)))
    };
    let end = (at + 1..sentence.tokens.len())
        .find(ends)
        .unwrap_or(sentence.tokens.len());
    let after = |word| {
        sentence
            .amounts()
            .find(|it| (at..end).contains(&it.at) && introduces(sentence, it, word))
    };
    let (from, to) = (after("from")?, after("to"));
    let first = to.map_or(from.at, |to| to.at.min(from.at));
    let strays = first - at > 9
        || sentence.any(at..first, "and as with when")
        || sentence.any(0..end, NOT_AMOUNTS)
        // "Lost from 30 to 50" gives a range, and "backed up by letters from 30" nothing.
        || (first == at + 2 && sentence.is(at, "lost gained added shed"))
        || (sentence.is(at, "up down") && sentence.is(at + 1, "by") && sentence.is_word(at + 2) && !sentence.is(at + 2, HEDGES));
    let follows = sentence.is(at, "up down") || sentence.is(at.wrapping_sub(1), "a an");
    let pairs: Vec<Pair> = match to {
        _ if strays => return None,
        Some(to) => from.is_like(to).then_some((to, from)).into_iter().collect(),
        None => sentence
            .amounts()
            .filter(|it| follows && it.at < at && it.is_like(from))
            .map(|it| (it, from))
            .collect(),
    };
    // A deficit that grows goes further below zero.
    let pairs = pairs
        .into_iter()
        .filter(|(a, b)| a.value().max(b.value()) >= Number::integer(0));
    order(pairs.collect(), up, |now, was| {
        format!("a change from {was} to {now}")
    })
}

/// "4 is less than 5", "faster (4 ms against 5 ms)".
fn comparison(sentence: &Sentence, at: usize, sense: Sense) -> Option<Verdict> {
    let is_vague =
        sentence.is(at, "more less") && sentence.is_word(at + 1) && !is_counted(sentence, at + 1);
    if is_vague || sentence.any(0..sentence.tokens.len(), NOT_AMOUNTS) {
        return None;
    }
    let rounds = sentence.is(at + 1, "than") && sentence.word(at + 2).is_empty();
    let pairs =
        match set_against(sentence, at).filter(|_| !rounds && !sentence.is(at, "above below")) {
            Some(pair) => vec![pair],
            None => on_each_side(sentence, at)?,
        };
    let greater = match (sense, pairs.first()?) {
        (Sense::Speed(faster), (a, b)) => {
            let units = [a, b].map(|it| it.quantity.as_ref().map(|it| &it.unit));
            let is_rate = units.iter().flatten().any(|unit| unit.is_speed())
                || [a, b]
                    .iter()
                    .any(|it| sentence.any(it.at + 1..it.at + 4, "per / fps"));
            let is_time = units.iter().flatten().any(|unit| unit.is_time());
            // Time per item is a time, and items per second a rate.
            (is_time || is_rate).then_some(faster != is_time)?
        }
        (sense, _) => sense == Sense::Size(true),
    };
    order(pairs, greater, |a, b| format!("{a} against {b}"))
}

/// After "more", a word that leaves it meaning a greater number.
fn is_counted(sentence: &Sentence, at: usize) -> bool {
    let word = sentence.word(at);
    sentence.is(
        at,
        "than people men women children time money memory often expensive",
    ) || (word.ends_with('s') && !word.ends_with("ous"))
}

/// The two figures of "4 against 5", if they are the sentence's only such pair and the word is its only comparison.
fn set_against<'s, 'a>(sentence: &'s Sentence<'a>, at: usize) -> Option<Pair<'s, 'a>> {
    let alone = (0..sentence.tokens.len())
        .all(|other| other == at || senses::at(sentence, other).is_none());
    let mut pairs = sentence
        .amounts()
        .zip(sentence.amounts().skip(1))
        .filter(|(a, b)| {
            b.at - a.at < 10
                && sentence.any(a.at..b.at, "against vs versus compared")
                && a.is_like(b)
        });
    pairs.next().filter(|_| alone && pairs.next().is_none())
}

/// The figure after "than", with each like figure before the comparative.
fn on_each_side<'s, 'a>(sentence: &'s Sentence<'a>, at: usize) -> Option<Vec<Pair<'s, 'a>>> {
    let needs_none = sentence.is(at, "above below exceeds exceeded");
    let than = (at..at + 4).find(|&next| needs_none || sentence.is(next, "than"))?;
    let other = sentence
        .amounts()
        .find(|it| it.at > than)
        .filter(|it| it.at - than <= 7 && !sentence.any(than..it.at, "; by and but of"))?;
    let margin = difference_before(sentence, at).map(|it| it.at);
    let last_key = |it: &'s Figure| {
        it.claim?
            .from
            .rsplit(['.', ']'])
            .next()
            .filter(|key| !key.is_empty())
    };
    let is_compared = |it: &&'s Figure<'a>| {
        let links = |next| sentence.is(next, "is are was were , ) far much well still slightly");
        let is_subject = (it.at + 1..at).all(links)
            && (other.at > than + 1
                || sentence.any(it.at..at, "is are was were")
                || !sentence.is(at, "more less fewer above below"));
        let same_measure = (it.measure().is_some() && other.measure().is_some())
            || (last_key(it).is_some() && last_key(it) == last_key(other));
        let exact = |it: &'s Figure| it.computed().map(|it| &it.exact);
        let is_repeated = it.text == other.text && exact(it) == exact(other);
        is_subject || (same_measure && other.at > than + 1 && !is_repeated)
    };
    let before = sentence
        .amounts()
        .filter(|it| it.at < at && Some(it.at) != margin && !sentence.any(it.at..at, CLAUSE_ENDS));
    Some(
        before
            .filter(|it| it.is_like(other))
            .filter(is_compared)
            .map(|it| (it, other))
            .collect(),
    )
}

/// It holds if it does for any of the pairs.
fn order(pairs: Vec<Pair>, greater: bool, name: impl Fn(&str, &str) -> String) -> Option<Verdict> {
    // A reader cannot see a difference that rounding hides.
    let holds = |(a, b): &Pair| a.value() != b.value() && (a.value() > b.value()) == greater;
    let (a, b) = pairs.last()?;
    Some(if pairs.iter().any(holds) {
        Verdict::Holds
    } else {
        Verdict::Contradicted(name(&a.text, &b.text))
    })
}

/// "A dead heat (85 ms against 86 ms)", "unchanged, from 4 to 4".
fn likeness(sentence: &Sentence, at: usize) -> Option<Verdict> {
    let only_two = || match sentence.amounts().collect::<Vec<_>>()[..] {
        [a, b] => {
            let joined = b.at - a.at < 8 && sentence.any(a.at..b.at, "and from")
                || introduces(sentence, a, "from");
            let plain = sentence.is(at, "dead tie tied neck unchanged")
                || (a.at > at && !sentence.any(at..a.at, "for in with to"));
            let same_measure = a.measure().is_some() == b.measure().is_some()
                && (matches!(a.measure(), Some(Measure::Other(_)))
                    || !sentence.is_word(b.at + 1)
                    || sentence.is(b.at + 1, "in last"));
            (joined && plain && same_measure && a.is_like(b)).then_some((a, b))
        }
        _ => None,
    };
    let (a, b) = set_against(sentence, at).or_else(only_two)?;
    let hedged = sentence.is(at.wrapping_sub(1), HEDGES)
        || sentence.word(at.wrapping_sub(1)).ends_with("ly");
    let within = if sentence.is(at, "identical unchanged") && !hedged {
        0.0
    } else {
        ALIKE_WITHIN
    };
    let within = if sentence.is(at, "similar comparable") {
        2.5 * within
    } else {
        within
    };
    let [x, y] = [a, b].map(|it| it.value().to_f64());
    Some(match (x - y).abs() > within * x.abs().max(y.abs()) {
        true => Verdict::Contradicted(format!("{} against {}", a.text, b.text)),
        false => Verdict::Holds,
    })
}

/// "A majority (55%)". A majority "of" so much is a margin.
fn majority(sentence: &Sentence, at: usize, most: bool) -> Option<Verdict> {
    let mut shares = sentence.amounts().filter(|it| it.is_percent());
    let share = shares.next().filter(|_| shares.next().is_none())?;
    let is_set_off = |at| sentence.is(at, "( , : — –");
    let beside = if share.at > at {
        share.at - at <= 5 && is_set_off(share.at - 1) && !sentence.is_word(share.at + 1)
    } else {
        at - share.at <= 4 && is_set_off(share.at + 1)
    };
    let half = share.value().to_f64().total_cmp(&0.5);
    beside.then(|| match half.is_ne() && half.is_gt() != most {
        true => Verdict::Contradicted(format!("the figure {}", share.text)),
        false => Verdict::Holds,
    })
}

/// Whether the word stands before the figure, but for hedges.
fn introduces(sentence: &Sentence, figure: &Figure, word: &str) -> bool {
    (0..figure.at)
        .rfind(|&at| !sentence.is(at, HEDGES))
        .is_some_and(|at| sentence.is(at, word))
}

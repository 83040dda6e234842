//! A sentence as words, marks of punctuation and figures.

use std::ops::Range;

use crate::stages::resolve::passages::{Owner, Passages};
use crate::stages::resolve::{Claim, ClaimKind, Computed, Document};
use proofpress_core::date::Mention;
use proofpress_core::numerals;
use proofpress_core::quantity::{Form, Measure, Quantity, find_in};
use proofpress_core::source::Span;
use proofpress_core::value::Number;

pub struct Sentence<'a> {
    pub document: &'a Document,
    pub tokens: Vec<Token>,
    pub figures: Vec<Figure<'a>>,
    /// After the name of its row, if it is a cell.
    pub text: String,
    typed: usize,
}

pub struct Token {
    /// In lower case, and empty for a figure.
    pub word: String,
    pub range: Range<usize>,
    /// A check, a source or a literal answers for it.
    pub is_vouched: bool,
}

pub struct Figure<'a> {
    pub text: String,
    /// Nothing for a name, a date or a list.
    pub quantity: Option<Quantity>,
    /// Nothing for one that was typed in a checked, cited or literal span.
    pub claim: Option<&'a Claim>,
    /// Its place among the tokens.
    pub at: usize,
}

impl<'a> Sentence<'a> {
    pub fn of(document: &'a Document, passages: &'a Passages, passage: usize, row: &str) -> Self {
        let start = if row.is_empty() { 0 } else { row.len() + 1 };
        let text = [row, &" "[..start - row.len()], passages.text(passage)].concat();
        let holds = |(owner, _): &(Owner, Range<usize>)| match owner {
            Owner::Claim(at) => matches!(
                document.claims[*at as usize].kind,
                ClaimKind::Checked | ClaimKind::Cited | ClaimKind::Literal
            ),
            other => *other == Owner::Declared,
        };
        let vouched: Vec<_> = passages
            .zones(passage)
            .filter(holds)
            .map(|(_, it)| start + it.start..start + it.end)
            .collect();
        let mut sentence = Self {
            document,
            tokens: Vec::new(),
            figures: Vec::new(),
            text,
            typed: passages.all()[passage].typed as usize,
        };
        let mut done = 0;
        for (range, quantity, claim) in figures(document, passages, passage, &sentence.text, start)
        {
            if range.start < done {
                continue;
            }
            sentence.add_words(done..range.start, &vouched);
            done = range.end;
            let (text, at) = (sentence.text[range.clone()].into(), sentence.tokens.len());
            sentence.figures.push(Figure {
                text,
                quantity,
                claim,
                at,
            });
            sentence.tokens.push(Token {
                word: String::new(),
                is_vouched: vouched.iter().any(|it| it.contains(&range.start)),
                range,
            });
        }
        sentence.add_words(done..sentence.text.len(), &vouched);
        sentence
    }

    fn add_words(&mut self, range: Range<usize>, vouched: &[Range<usize>]) {
        let mut at = range.start;
        while let Some(first) = self.text[at..range.end].chars().next() {
            let rest = &self.text[at..range.end];
            let length = match first.is_alphanumeric() {
                true => rest
                    .find(|c: char| !c.is_alphanumeric())
                    .unwrap_or(rest.len()),
                false => first.len_utf8(),
            };
            self.tokens.extend((!first.is_whitespace()).then(|| Token {
                word: rest[..length].to_lowercase(),
                range: at..at + length,
                is_vouched: vouched.iter().any(|it| it.contains(&at)),
            }));
            at += length;
        }
    }

    /// Empty for a figure, and a full stop beyond either end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or(".", |token| &token.word)
    }

    /// Whether the token is one of these, which spaces part.
    pub fn is(&self, at: usize, words: &str) -> bool {
        words.split(' ').any(|word| word == self.word(at))
    }

    pub fn any(&self, mut range: Range<usize>, words: &str) -> bool {
        range.any(|at| self.is(at, words))
    }

    /// Whether it is a name, or part of one, as in "Rose Hill" or "at Niagara Falls".
    pub fn is_name(&self, at: usize) -> bool {
        let has_capital = |at: usize| {
            (self.tokens.get(at))
                .is_some_and(|it| self.text[it.range.clone()].starts_with(char::is_uppercase))
        };
        // A heading may give every word a capital.
        let is_heading = self.is(at + 1, "from by to than") && has_capital(at + 1);
        has_capital(at) && (at > 0 || has_capital(at + 1)) && !is_heading
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.word(at).starts_with(char::is_alphanumeric)
    }

    /// The figures that are amounts, and not years.
    pub fn amounts(&self) -> impl DoubleEndedIterator<Item = &Figure<'a>> + Clone {
        let is_amount = |it: &Quantity| {
            matches!(it.form, Form::Digits | Form::Words | Form::Fraction) && !it.is_like_a_year()
        };
        // The 1,000 of "5 per 1,000" is part of a unit.
        (self.figures.iter()).filter(move |it| {
            it.quantity.as_ref().is_some_and(is_amount) && !self.is(it.at.wrapping_sub(1), "per")
        })
    }

    /// A word as it was typed, with the word that it makes a phrase with.
    pub fn phrase(&self, at: usize) -> &str {
        let last = at + usize::from(self.is(at, "dead"));
        &self.text[self.tokens[at].range.start..self.tokens[last].range.end]
    }

    pub fn span(&self, at: usize) -> Span {
        self.span_of(self.tokens[at].range.clone())
    }

    /// Where some typed words stand in the source.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let (source, words) = (&self.document.source, &self.text[range.clone()]);
        let is_whole = |text: &str, at: usize| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + words.len()..].starts_with(char::is_alphanumeric)
        };

        let (before, after): (Vec<_>, Vec<_>) = self
            .figures
            .iter()
            .filter_map(|it| Some((self.tokens[it.at].range.start, it.claim?.span.range.start)))
            .partition(|(at, _)| *at < range.start);
        let places = source.text.match_indices(words).map(|(at, _)| at);
        let mut places = places.filter(|&at| is_whole(&source.text, at));
        let found = match (before.last(), after.first()) {
            (Some((_, figure)), _) => places.find(|at| at >= figure),
            (_, Some((_, figure))) => places.take_while(|at| at < figure).last(),
            _ => places.find(|&at| at >= self.typed),
        };
        found.map_or(source.span(self.typed..self.typed), |at| {
            source.span(at..at + words.len())
        })
    }
}

impl Figure<'_> {
    /// As printed; zero for what is no amount.
    pub fn value(&self) -> Number {
        (self.quantity.as_ref()).map_or(Number::integer(0), Quantity::value)
    }

    pub fn computed(&self) -> Option<&Computed> {
        self.claim?.computed.as_ref()
    }

    pub fn measure(&self) -> Option<&Measure> {
        self.quantity.as_ref()?.unit.measure.as_ref()
    }

    pub fn is_percent(&self) -> bool {
        self.quantity
            .as_ref()
            .is_some_and(|it| it.unit.is_percent())
    }

    /// Whether the two can be compared as they are printed.
    pub fn is_like(&self, later: &Self) -> bool {
        let (Some(a), Some(b)) = (&self.quantity, &later.quantity) else {
            return false;
        };
        let kind = |it: &Quantity| {
            (
                it.unit.measure == Some(Measure::Percent),
                it.unit.is_percent(),
                it.unit.currency().is_some(),
            )
        };
        // In "from 5 to 6 million", the first may have the second's scale word.
        let is_scaled = a.unit.scale > 0 || b.unit.scale <= 0 || a.value() >= Number::integer(1000);
        kind(a) == kind(b)
            && is_scaled
            && self
                .measure()
                .zip(later.measure())
                .is_none_or(|(a, b)| a.same(b))
    }
}

/// Each computed text, and each number that was typed in a span, in order. The passage starts at `start` of `text`.
fn figures<'a>(
    document: &'a Document,
    passages: &Passages,
    passage: usize,
    text: &str,
    start: usize,
) -> Vec<(Range<usize>, Option<Quantity>, Option<&'a Claim>)> {
    let (mut found, locale) = (Vec::new(), &*document.policy.locale);
    for (owner, range) in passages
        .zones(passage)
        .filter(|(_, range)| !range.is_empty())
    {
        let range = start + range.start..start + range.end;
        let claim = match owner {
            Owner::Claim(at) => {
                Some(&document.claims[at as usize]).filter(|it| it.computed.is_some())
            }
            Owner::Declared => None,
            Owner::Generated => continue,
        };
        let computed = claim.and_then(|it| it.computed.as_ref());
        let mut quantities = find_in(text, range.clone(), locale);
        if computed.is_some_and(|it| it.typed && it.is_number) {
            quantities.truncate(1);
        } else if computed.is_some() {
            quantities.retain(|it| it.phrase.start <= range.start && range.end <= it.phrase.end);
        } else {
            let dates = Mention::find(&text[range.clone()]);
            let is_dated = |it: &Quantity| {
                dates
                    .iter()
                    .any(|(date, _)| date.contains(&(it.digits.start - range.start)))
            };
            let is_pronoun =
                |it: &Quantity| it.number == Number::integer(1) && it.form == Form::Words;
            quantities.retain(|it| {
                !is_dated(it)
                    && !is_pronoun(it)
                    && numerals::tokens(text, it.range.clone()).next().is_some()
            });
        }
        found.extend((quantities.is_empty() && claim.is_some()).then_some((range, None, claim)));
        found.extend(
            quantities
                .into_iter()
                .map(|it| (it.range.clone(), Some(it), claim)),
        );
    }
    // A value within a span is found twice, and its claim comes first.
    found.sort_by_key(|(range, _, claim)| (range.start, claim.is_none()));
    found
}

//! Finds a block's figures, and tells them from the numbers that are names or dates.

use std::ops::Range;

use proofpress_core::date::Mention;
use proofpress_core::locale::Locale;
use proofpress_core::quantity::{self, Form, Quantity, Unit};

use super::clauses::Sentence;
use super::context::{BEFORE, BINDING, Context};
use super::figure::Figure;
use super::grid::Grid;
use super::prose::Block;
use super::words::{Role, is_in, stem, terms, words};
use crate::stages::resolve::passages::sentence_end;

/// A longer sentence is no prose, and would cost its length for each of its figures.
const SENTENCE_BYTES: usize = 2_000;

/// The figures of a block that are `wanted`. A number that is part of a name or a date is no figure.
pub fn figures(
    block: &Block,
    grids: &[Grid],
    locale: &Locale,
    wanted: impl Fn(&Quantity) -> bool,
) -> Vec<Figure> {
    let (text, mut found) = (&block.text, Vec::new());
    let mut sentences: Vec<Range<usize>> = Vec::new();
    while let Some(start) =
        Some(sentences.last().map_or(0, |last| last.end)).filter(|&at| at < text.len())
    {
        sentences.push(start..sentence_end(text, start, &[]));
    }
    for (at, range) in sentences
        .iter()
        .enumerate()
        .filter(|(_, it)| it.len() <= SENTENCE_BYTES)
    {
        let mut quantities = quantity::find_in(text, range.clone(), locale);
        if !quantities.iter().any(&wanted) {
            continue;
        }
        let names = names(&text[range.clone()], grids);
        let is_name = |it: &Quantity| {
            names
                .iter()
                .any(|name| name.contains(&(it.digits.start - range.start)))
        };
        let is_slight = |it: &Quantity| it.form == Form::Words && !wanted(it);
        quantities.retain(|it| !matches!(it.form, Form::Ordinal | Form::Vague) && !is_slight(it));
        let dates = Mention::find(&text[range.clone()]);
        let is_date = |it: &Quantity| {
            dates
                .iter()
                .any(|(date, _)| date.contains(&(it.digits.start - range.start)))
        };
        quantities.retain(|it| !is_date(it) && !is_year(it, block, grids));
        // "Ann has 3 children", where a column counts children: there is no other figure for it to name.
        if quantities.len() > 1 {
            quantities.retain(|it| !is_name(it));
        }
        let place = |it: &Quantity| {
            (
                it.range.start.saturating_sub(range.start)..it.range.end - range.start,
                it.units().any(Unit::is_percent) || it.form == Form::Fraction,
            )
        };
        let sentence = Sentence::new(
            &text[range.clone()],
            &quantities.iter().map(place).collect::<Vec<_>>(),
        );
        for (index, quantity) in quantities
            .into_iter()
            .enumerate()
            .filter(|(_, it)| wanted(it))
        {
            let mut context = sentence.context(index);
            let weights = if refers_back(&context, grids) {
                [BINDING, 0.17, 0.04]
            } else {
                [BEFORE, 0.14, 0.01]
            };
            for (earlier, weight) in sentences[..at].iter().rev().zip(weights) {
                context.add(&text[earlier.clone()], weight);
            }
            found.push(Figure::new(quantity, context, block, grids));
        }
    }
    found
}

/// Whether a figure's sentence opens with "it" or "the branch", or the like, and so takes its subject from the one before.
fn refers_back(context: &Context, grids: &[Grid]) -> bool {
    let is_noun = |word: &str| {
        grids
            .iter()
            .flat_map(|grid| &grid.facets)
            .any(|facet| facet.noun == stem(word))
    };
    let mut opening = context
        .words
        .windows(2)
        .take(2)
        .map(|pair| (&pair[0].0, &pair[1].0));
    opening.any(|(word, next)| {
        is_in(
            "it its they their he his she her that this these those",
            word,
        ) || (word == "the" && is_noun(next))
    })
}

/// Where a sentence has numerals that the data's names have beside the same word, as in "15 to 24".
fn names(sentence: &str, grids: &[Grid]) -> Vec<Range<usize>> {
    let words = words(sentence);
    let is_known = |key: &str| !key.contains("percent") && grids.iter().any(|grid| grid.holds(key));
    let pairs: Vec<_> = terms(&words)
        .into_iter()
        .filter(|it| it.role == Role::Pair && is_known(&it.key))
        .collect();
    let is_name = |at: usize| {
        let is_paired = pairs.iter().any(|pair| {
            pair.at.abs_diff(at) <= 3 && pair.key.split(' ').any(|it| it == words[at].text)
        });
        words[at].is_numeral()
            && (is_paired || (at > 0 && is_in("age aged ages", &words[at - 1].text)))
    };
    (0..words.len())
        .filter(|&at| is_name(at))
        .map(|at| words[at].range.clone())
        .collect()
}

/// "In 2019" is a year, and "2019 people" is none unless the data has such a year.
fn is_year(quantity: &Quantity, block: &Block, grids: &[Grid]) -> bool {
    let after = &block.text[quantity.range.end..];
    let next = terms(&words(after.split_whitespace().next().unwrap_or_default()));
    let counts = block.cell.as_ref().is_some_and(|it| !it.row.is_empty())
        || next
            .iter()
            .any(|term| grids.iter().any(|grid| grid.describes(&term.key)));
    quantity.is_like_a_year()
        && (!counts
            || grids
                .iter()
                .any(|grid| grid.holds(&block.text[quantity.range.clone()])))
}

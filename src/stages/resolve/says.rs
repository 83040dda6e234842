//! A check's meaning in the author's plain words, which may bring no number of its own.

use num_traits::Signed;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::{Expr, Formula, Node, Trace};
use proofpress_core::locale::Locale;
use proofpress_core::numerals;
use proofpress_core::quantity::{self, Form, Quantity};

use proofpress_markup::tree::Text;

/// Refuses a numeral that is in neither the check, the single values that it read, nor the site's `terms`.
pub fn audit(
    says: &Text,
    check: &Formula,
    trace: &Trace,
    locale: &Locale,
    terms: &[String],
) -> Result<(), Diagnostic> {
    let single = trace
        .reads
        .names
        .iter()
        .filter(|(_, value)| value.is_single());
    let mut texts: Vec<String> = single.map(|(_, value)| value.brief()).collect();
    constants(&check.expression, &mut texts);
    let known: Vec<Quantity> = texts
        .iter()
        .flat_map(|text| quantity::find(text, &Locale::default()))
        .collect();
    let text = says.text.as_str();
    let is_known = |typed: &Quantity| {
        let sizes = [&typed.number, &typed.value()].map(|it| it.ratio().abs());
        known.iter().any(|it| {
            if typed.form == Form::Vague {
                it.same(typed)
            } else {
                sizes.contains(&it.number.ratio().abs())
            }
        })
    };
    let numerals = numerals::tokens(text, 0..text.len())
        .filter(|token| token.kind == numerals::TokenKind::Numeral);
    let mut numerals = numerals.filter(|token| {
        !terms
            .iter()
            .any(|term| numerals::term_covers(term, text, &token.range))
    });
    let stray = numerals.find(|token| {
        !Quantity::at(text, token.range.clone(), locale).is_some_and(|typed| is_known(&typed))
    });
    stray.map_or(Ok(()), |token| {
        let error = says.span.error(format!(
            "`says` holds the number `{}`, which its check does not",
            &text[token.range]
        ));
        Err(error.hint("test that number in the check, or say it without the number"))
    })
}

fn constants(part: &Expr, found: &mut Vec<String>) {
    if let Node::Constant(value) = &part.kind {
        found.push(value.to_string());
    }
    part.children()
        .iter()
        .for_each(|child| constants(child, found));
}

//! Typed, checked, cited and literal spans.

use super::citations::Citing;
use super::claims::Claims;
use super::constants::Constants;
use super::figures::{Pending, Quotation, Typed};
use super::fill::Fill;
use super::{Claim, ClaimKind, says};
use crate::common::marks::{self, Zone};
use crate::stages::parse::{Attribute, Setting};
use proofpress_core::expr::Formula;
use proofpress_core::quantity::Expected;
use proofpress_core::source::Span;
use proofpress_markup::tree::Text;

pub fn open(
    claims: &mut Claims,
    citing: &mut Citing,
    attributes: &[Attribute],
    span: &Span,
) -> Fill {
    let (mut zones, mut works) = (Vec::new(), Vec::new());
    let says = attributes.iter().find_map(|attribute| match attribute {
        Attribute::Says(says) => Some(says),
        _ => None,
    });
    for attribute in attributes {
        let claim = match attribute {
            Attribute::Value(formula) => typed(claims, formula, span),
            Attribute::Check(formula) => Some(checked(claims, formula, says, span)),
            Attribute::Says(_) => continue,
            Attribute::Literal(reason) => {
                Some(Claim::new(ClaimKind::Literal, reason.clone(), span.clone()))
            }
            Attribute::Source(cited) => {
                let mut claim = Claim::new(ClaimKind::Cited, cited.key.text.clone(), span.clone());
                let Some((reference, link)) =
                    citing.source(cited, &mut claim.details, claims.problems)
                else {
                    continue;
                };
                works.push(link);
                let quotation = Quotation::of(cited, claims.scope.site, &claims.scope.locale);
                claims
                    .pending
                    .extend(quotation.map(|it| (claims.list.len(), Pending::Quoted(Box::new(it)))));
                Some(Claim {
                    how: reference.into(),
                    ..claim
                })
            }
        };
        zones.push(claim.map_or(Zone::Generated, |claim| claims.add(claim)));
    }
    // A span that could not be read has been reported, and its numerals need not be.
    if zones.is_empty() {
        zones.push(Zone::Generated);
    }
    let text: String = zones.iter().copied().map(marks::open).collect();
    Fill {
        html: text.clone(),
        text,
        opened: (zones.len(), works),
    }
}

/// Its text is known once its passage is.
fn typed(claims: &mut Claims, formula: &Formula, span: &Span) -> Option<Claim> {
    let evaluated = claims.evaluate(formula)?;
    let expected = Expected::of(&evaluated.datum, formula, &claims.scope.locale);
    let expected = claims.problems.take(expected)?;

    let printed = expected.printed.as_deref().unwrap_or_default();
    let mut claim = claims.claim_of(
        &evaluated,
        formula,
        claims.scope.spelling(formula),
        printed,
        expected.exact.as_ref(),
    );
    claim.computed.as_mut()?.typed = true;
    claims.account(&mut claim, formula, &evaluated, false);
    claim.details.set("typed", "yes");
    let typed = Typed {
        expected,
        span: span.clone(),
        is_repeated: claims.scope.row.is_some(),
    };
    claims
        .pending
        .push((claims.list.len(), Pending::Typed(Box::new(typed))));
    Some(claim)
}

fn checked(claims: &mut Claims, formula: &Formula, says: Option<&Text>, span: &Span) -> Claim {
    let evaluated = claims.check(formula);
    let selectors = evaluated.as_ref().map(|it| &*it.trace.selectors);
    let mut claim = Claim {
        constants: Some(Constants::of_check(
            formula,
            selectors,
            &claims.scope.evaluator(),
        )),
        ..Claim::new(
            ClaimKind::Checked,
            claims.scope.spelling(formula),
            span.clone(),
        )
    };
    let Some(evaluated) = evaluated else {
        return claim;
    };
    claim.how = evaluated.how.as_str().into();
    if let Some(says) = says {
        let policy = &claims.scope.site.settings.policy;
        let stray = says::audit(
            says,
            formula,
            &evaluated.trace,
            &claims.scope.locale,
            &policy.terms,
        )
        .err();
        claims
            .problems
            .extend(stray.and_then(|error| policy.numbers.apply(error)));
        claim.details.set("says", &says.text);
    }
    claims.account(&mut claim, formula, &evaluated, false);
    claim
}

pub fn close(opener: &Fill, citing: &Citing, setting: Setting) -> Fill {
    let (zones, works) = &opener.opened;
    let text = marks::CLOSE.repeat(*zones);
    let mut html = text.clone();
    if setting == Setting::Inline && !works.is_empty() {
        html += &marks::generated(&citing.mark(works));
    }
    Fill::new(html, text)
}

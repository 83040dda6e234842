//! Checked, cited and literal spans.

use super::citations::Citing;
use super::claims::Claims;
use super::fill::Fill;
use super::held::Held;
use super::scope::Evaluated;
use super::{Claim, ClaimKind, Details, says};
use crate::common::marks::{self, Zone};
use crate::stages::load::Wording;
use crate::stages::parse::{Attribute, Setting};
use proofpress_core::source::Span;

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
        let (mut details, mut held, mut checked) = (Details::default(), None, None);
        let (kind, from, how) = match attribute {
            Attribute::Check(formula) => {
                let evaluated = claims.check(formula);
                held = Held::by_check(formula, evaluated.as_ref(), &claims.scope.evaluator());
                let from = claims.scope.spelling(formula);
                let how = evaluated.as_ref().map_or(String::new(), |it| {
                    how_checked(it, &claims.scope.site.layouts.wording)
                });
                checked = evaluated.map(|evaluated| (formula, evaluated));
                (ClaimKind::Checked, from, how)
            }
            Attribute::Says(_) => continue,
            Attribute::Literal(reason) => (ClaimKind::Literal, reason.clone(), String::new()),
            Attribute::Source(cited) => {
                let Some((reference, link)) = citing.source(cited, &mut details, claims.problems)
                else {
                    continue;
                };
                works.push(link);
                (ClaimKind::Cited, cited.key.text.clone(), reference)
            }
        };
        let mut claim = Claim {
            kind,
            from,
            how: how.into(),
            computed: None,
            span: span.clone(),
            details,
            held,
        };
        if let Some(says) = says.filter(|_| checked.is_some()) {
            let policy = &claims.scope.site.settings.policy;
            let stray = says::audit(says, &claim, &policy.terms).err();
            claims
                .problems
                .extend(stray.and_then(|error| policy.numbers.apply(error)));
            claim.details.set("says", &says.text);
        }
        if let Some((formula, evaluated)) = &checked {
            claims.account(&mut claim, formula, evaluated, false);
        }
        zones.push(claims.add(claim));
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

/// The single values that a check read, and how they were obtained.
fn how_checked(Evaluated { trace, how, .. }: &Evaluated, wording: &Wording) -> String {
    let single = trace
        .reads
        .names
        .iter()
        .filter(|(_, value)| value.is_single());
    let values: Vec<String> = single
        .map(|(name, value)| wording.say("check.is", &[("name", name), ("value", &value.brief())]))
        .collect();
    if values.is_empty() {
        how.clone()
    } else {
        format!(
            "{} {how}",
            wording.say("check.here", &[("values", &values.join(", "))])
        )
    }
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

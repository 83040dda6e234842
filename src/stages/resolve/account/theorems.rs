//! Words for a claim that rests on a proof.

use proofpress_core::expr::{Expr, Formula, Node, Reads};

use super::phrase::as_call;
use super::steps::Step;
use super::vocabulary::Vocabulary;
use crate::stages::verify::{Origin, THEOREM_ANCHOR, Verified};
use proofpress_markup::html;

/// One for each theorem that was read.
pub fn steps(words: Vocabulary, verified: &Verified, reads: &Reads) -> Vec<Step> {
    let theorem = |read: &str| {
        let (_, results) = verified
            .behind(read)
            .filter(|(_, it)| matches!(it.origin, Origin::Proof { .. }))?;
        let parsed = Formula::of_name(read).ok()?.expression;
        let name = key(counted(&parsed).unwrap_or(&parsed).children().first()?)?;
        let page = results.provenance.proof_page.as_ref();
        let link = page.map(|page| {
            format!(
                "{}#{THEOREM_ANCHOR}{}",
                html::encode_path(page),
                html::encode_path(&name)
            )
        });
        Some(Step {
            words: (results.description(read))
                .map_or_else(|| words.say("theorem", &[("name", &name)]), String::from),
            value: words.say("proved", &[]),
            link: Some(link.unwrap_or_default()),
            ..Step::default()
        })
    };
    let mut steps: Vec<Step> = reads
        .names
        .iter()
        .filter_map(|(name, _)| theorem(name))
        .collect();
    steps.dedup();
    steps
}

/// What a printed part of a theorem is. For a check, the theorem's own words say more than its name would.
pub fn lead(words: Vocabulary, whole: &Expr) -> String {
    let list = counted(whole);
    match (
        list.unwrap_or(whole)
            .children()
            .last()
            .and_then(key)
            .as_deref(),
        list,
    ) {
        (Some("statement"), None) => words.say("theorem.statement", &[]),
        (Some("axioms"), None) => words.say("theorem.axioms", &[]),
        (Some("axioms"), Some(_)) => words.say("theorem.axioms.counted", &[]),
        _ => String::new(),
    }
}

fn key(step: &Expr) -> Option<String> {
    match &step.kind {
        Node::Constant(key) => Some(key.to_string()),
        _ => None,
    }
}

fn counted(expression: &Expr) -> Option<&Expr> {
    match as_call(expression)? {
        ("len", [list]) => Some(list),
        _ => None,
    }
}

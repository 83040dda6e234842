//! What the fuzzer and the property tests put text through.

use std::collections::HashSet;

use proofpress::internal::load::Policy;
use proofpress::internal::parse::Reader;
use proofpress::internal::verify::Verified;
use proofpress::internal::{document::DocumentId, marks};
use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::{self, Formula};
use proofpress_core::source::Source;

/// Reads `text` as an expression and as a page. Gives the page's HTML and how many problems it has.
pub fn read(text: &str) -> (String, usize) {
    let Ok(source) = Source::decode("input.md".into(), text.into()) else {
        return (String::new(), 1);
    };
    let (whole, verified) = (source.span(0..source.text.len()), Verified::new([]));
    let policy = Policy {
        math: true,
        ..Policy::default()
    };

    let mut problems = Problems::default();
    if let Some(formula) = problems.take(Formula::parse(&source.text, whole.clone()))
        && let Some(answer) = problems.take(verified.evaluator().answer(&formula))
    {
        problems.take(expr::print(
            &answer.datum.to_value(),
            &formula,
            &policy.locale,
            false,
        ));
    }
    let before = problems.errors();
    let (html, _) = Reader::new(DocumentId::SETTINGS, &policy, &mut problems).body(
        &whole,
        &[],
        "",
        &HashSet::new(),
    );
    for problem in problems.iter() {
        let (line, column) = problem
            .span
            .as_ref()
            .expect("every problem has a place")
            .position();
        assert!(problem.draw(false).contains("input.md:"), "{line}:{column}");
    }
    (marks::strip(&html).into(), problems.errors() - before)
}

//! Seeded properties of the expression and span parsers.

use crate::common::{document::DocumentId, marks};
use crate::stages::load::Policy;
use crate::stages::parse::Reader;
use crate::stages::verify::Verified;
use num_rational::BigRational;
use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::Formula;
use proofpress_core::source::Source;
use proofpress_core::value::{Number, Value};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A page's HTML, and how many errors it has.
fn read(text: &str) -> (String, usize) {
    let source = Source::new("input.md", text);
    let (policy, mut problems) = (
        Policy {
            math: true,
            ..Policy::default()
        },
        Problems::default(),
    );
    let mut reader = Reader::new(DocumentId::SETTINGS, &policy, &mut problems);
    let (html, _) = reader.body(&source.span(0..text.len()), &[], "", &Default::default());
    (marks::strip(&html).into(), problems.errors())
}

fn seeded() -> Config {
    Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..Config::default()
    }
}

/// An expression with as few brackets as precedence allows, how tightly it binds, and its value.
fn arithmetic() -> impl Strategy<Value = (String, u8, Option<BigRational>)> {
    let leaf = (0..2000i32).prop_map(|cents| {
        (
            format!("{}.{:02}", cents / 100, cents % 100),
            9,
            Some(BigRational::new(cents.into(), 100.into())),
        )
    });
    leaf.prop_recursive(5, 32, 2, |inner| {
        (
            inner.clone(),
            prop::sample::select(vec!['+', '-', '*', '/']),
            inner,
        )
            .prop_map(
                |((left, left_binds, a), operator, (right, right_binds, b))| {
                    let binds = if "+-".contains(operator) { 1 } else { 2 };
                    let group = |text: String, needed: bool| {
                        if needed { format!("({text})") } else { text }
                    };
                    let value = a.zip(b).and_then(|(a, b)| match operator {
                        '+' => Some(a + b),
                        '-' => Some(a - b),
                        '*' => Some(a * b),
                        _ => (*b.numer() != 0.into()).then(|| a / b),
                    });
                    (
                        format!(
                            "{} {operator} {}",
                            group(left, left_binds < binds),
                            group(right, right_binds <= binds)
                        ),
                        binds,
                        value,
                    )
                },
            )
    })
}

/// Text made of the pieces that the parsers care about.
fn soup() -> impl Strategy<Value = String> {
    let pieces = "{{|}}|{|}|[|]|]{|check=\"|literal=|source=|\"|'|d.n|d|.|(|)|\\|`|```|$|*|_|\n|\n\n|> |- |    | |é|盤|9|^|==|<b>|<code>|</code>|<!--|-->|[^a]|[^a]: |![|](u)|# |table\n|rows: |{{ d.n }}|]{literal=x}|&#x31;|⸨";
    prop::collection::vec(
        prop::sample::select(pieces.split('|').chain(["|"]).collect::<Vec<_>>()),
        0..24,
    )
    .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn arithmetic_agrees_with_exact_fractions((text, _, expected) in arithmetic()) {
        let formula = Formula::parse(&text, Source::new("", &text).span(0..text.len())).unwrap();
        let verified = Verified::new([]);
        let found = verified.evaluator().answer(&formula).ok().map(|answer| answer.datum.to_value());
        prop_assert_eq!(found, expected.map(|ratio| Value::Number(Number::new(ratio).unwrap())));
    }

    #[test]
    fn a_decimal_prints_as_it_was_written(text in "-?[1-9][0-9]{0,40}(\\.[0-9]{1,40})?") {
        prop_assert_eq!(Number::parse(&text).unwrap().to_string(), text);
    }

    #[test]
    fn rounding_is_nearest_with_halves_away_from_zero(thousandths in -100_000..100_000i64) {
        let hundredths = (thousandths.abs() + 5) / 10 * thousandths.signum();
        prop_assert_eq!(Number::integer(thousandths).shift(-3).round(2), Number::integer(hundredths).shift(-2));
    }

    #[test]
    fn no_text_panics_or_gets_a_place_outside_itself(text in soup()) {
        super::fuzzed::page(&text);
    }

    #[test]
    fn fenced_text_is_printed_as_typed(text in soup()) {
        let (html, problems) = read(&format!("~~~\n{text}\n~~~\n"));
        let code = html.split_once("<code>").unwrap().1.strip_suffix("\n</code></pre>\n").unwrap();
        prop_assert_eq!(code.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"), text);
        prop_assert_eq!(problems, 0);
    }

    #[test]
    fn a_span_leaves_its_markdown_as_it_was(text in "[a-z]{1,5}( (\\*[a-z]+\\*|_[a-z]+_|`[a-z\\[\\]{}]+`|\\[[a-z]+\\]\\(u\\)|\\[[a-z]\\]|é)){0,5}", reason in "[a-z*_|<'\\]\\[{}]{1,9}") {
        prop_assert_eq!(read(&format!("See [{text}]{{literal=\"{reason}\"}}.")), read(&format!("See {text}.")));
    }
}

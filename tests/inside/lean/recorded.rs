//! Results recalled from the lock. A script stands in for Lean to make the first record.

use crate::stages::load::lock::ProofRecord;
use crate::stages::verify::{Origin, Outcome};
use proofpress_core::value::Value;
use tempfile::TempDir;

use super::{Setup, WITH_LEAN, verify};

const SETTINGS: &str = "lean = 'P.lean'\ntheorems = ['t']\naxioms = ['propext', 'Quot.sound']";
const MAIN: &str = "import Q\ntheorem t : True := q\n";
const SIBLING: &str = "theorem q : True := trivial\n";
const REPORT: &str = r#"{"declared": [], "found": {"t":
    {"kind": "a theorem", "statement": "t : True", "axioms": ["propext"]}}}"#;
const STAND_IN: Setup = Setup {
    program: concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inside/lean/stand-in.sh"),
    ..WITH_LEAN
};
const NO_LEAN: Setup = Setup {
    program: "proofpress-test-no-lean",
    ..WITH_LEAN
};

/// A proof that was checked and accepted some time ago.
struct Accepted {
    content: TempDir,
    record: ProofRecord,
}

impl Accepted {
    fn new() -> Self {
        let content = tempfile::tempdir().unwrap();
        let report = REPORT.replace('\n', "");
        for (name, text) in [("P.lean", MAIN), ("Q.lean", SIBLING), ("report", &report)] {
            std::fs::write(content.path().join(name), text).unwrap();
        }
        let mut record = record_of(verify(content.path(), SETTINGS, STAND_IN).unwrap());
        record.date = "2020-02-02".into();
        Self { content, record }
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.content.path().join(name), text).unwrap();
    }

    fn run(&self, settings: &str, setup: Setup) -> Result<Outcome, String> {
        verify(
            self.content.path(),
            settings,
            Setup {
                record: Some(&self.record),
                ..setup
            },
        )
    }
}

fn record_of(outcome: Outcome) -> ProofRecord {
    let Origin::Proof { record, .. } = outcome.origin else {
        panic!("not a proof: {outcome:?}");
    };
    record
}

#[track_caller]
fn fails(result: Result<Outcome, String>, expected: &str) {
    let said = result.expect_err("the proof was accepted");
    assert!(said.contains(expected), "no {expected:?} in:\n{said}");
}

#[test]
fn without_lean_the_record_is_used_and_called_recorded() {
    let proof = Accepted::new();
    // `false` is a program that starts but gives no version, like elan with no toolchain.
    for setup in [
        NO_LEAN,
        Setup {
            program: "false",
            ..NO_LEAN
        },
    ] {
        let outcome = proof.run(SETTINGS, setup).unwrap();
        assert_eq!(super::field(&outcome, "t", "statement"), "t : True".into());
        assert_eq!(outcome.origin.status(), "recorded");
        let sentence = outcome.origin.sentence();
        assert!(
            sentence.contains("2020") && sentence.contains("4.99.0"),
            "{sentence}"
        );
    }
}

#[test]
fn the_record_survives_other_line_endings_and_list_order() {
    let proof = Accepted::new();
    proof.write("P.lean", &format!("\u{FEFF}{}", MAIN.replace('\n', "\r\n")));
    proof.write("Q.lean", &SIBLING.replace('\n', "\r\n"));
    proof.write("Unused.lean", "axiom a : False");
    let reordered = SETTINGS.replace("'propext', 'Quot.sound'", "'Quot.sound', 'propext'");
    assert_eq!(
        record_of(proof.run(&reordered, NO_LEAN).unwrap()),
        proof.record
    );
}

#[test]
fn any_edit_voids_the_record() {
    let changed = "have changed since claims.lock recorded them on 2020-02-02";
    for (name, text) in [("P.lean", MAIN), ("Q.lean", SIBLING)] {
        let proof = Accepted::new();
        proof.write(name, &text.replace("True", "False"));
        fails(proof.run(SETTINGS, NO_LEAN), changed);
    }
    for (from, to) in [("['t']", "['t', 'q']"), (", 'Quot.sound'", "")] {
        fails(
            Accepted::new().run(&SETTINGS.replace(from, to), NO_LEAN),
            changed,
        );
    }
}

#[test]
fn no_record_or_require_proofs_is_an_error() {
    let proof = Accepted::new();
    fails(
        verify(proof.content.path(), SETTINGS, NO_LEAN),
        "claims.lock has no record",
    );
    let strict = Setup {
        require_proofs: true,
        ..NO_LEAN
    };
    fails(proof.run(SETTINGS, strict), "--require-proofs refuses");
}

#[test]
fn a_record_that_breaks_the_rules_is_refused() {
    let mut proof = Accepted::new();
    let unsound = Value::map([
        ("proved", true.into()),
        ("axioms", vec!["sorryAx"].into()),
        ("statement", "t : True".into()),
    ]);
    for theorems in [Value::Null, Value::map([("t", unsound)])] {
        proof.record.theorems = theorems;
        fails(proof.run(SETTINGS, NO_LEAN), "is damaged");
    }
}

#[test]
fn checking_again_keeps_the_date_until_the_proof_changes() {
    let proof = Accepted::new();
    let again = proof.run(SETTINGS, STAND_IN).unwrap();
    assert_eq!(again.origin.status(), "proved");
    assert_eq!(record_of(again), proof.record);
    proof.write("Q.lean", "theorem q : True := .intro");
    assert_ne!(
        record_of(proof.run(SETTINGS, STAND_IN).unwrap()).date,
        proof.record.date
    );
}

#[test]
fn a_missing_report_is_refused_whatever_the_record_says() {
    let proof = Accepted::new();
    for report in ["", "{}", "all is well"] {
        proof.write("report", report);
        fails(proof.run(SETTINGS, STAND_IN), "Lean gave no report");
    }
}

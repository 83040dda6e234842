//! The lean verifier against Lean itself, and the article's proof.

#[cfg(unix)]
mod recorded;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::stages::load::lock::ProofRecord;
use crate::stages::verify::{Job, Outcome, lean};
use proofpress_core::source::Source;
use proofpress_core::value::Value;
use proofpress_markup::tree::{Fields, from_toml};
use proofpress_puzzle::{Board, Random};

const ARTICLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/content");
const STRICT: &str = r#"theorems = ["t"]
axioms = ["propext", "Quot.sound"]"#;

/// What a run depends on besides the site's files.
#[derive(Clone, Copy)]
struct Setup<'a> {
    program: &'a str,
    seconds: u64,
    record: Option<&'a ProofRecord>,
    require_proofs: bool,
}

const WITH_LEAN: Setup = Setup {
    program: "lean",
    seconds: 600,
    record: None,
    require_proofs: false,
};

/// Runs the verifier that `settings` describe. A refusal comes back as the user would see it.
fn verify(content: &Path, settings: &str, setup: Setup) -> Result<Outcome, String> {
    let source = Source::new("site.toml", settings);
    let span = source.span(0..settings.len());
    let table = from_toml(&span).unwrap();
    let mut fields = Fields::of(&table);
    let subject = fields.require("lean", Ok::<_, proofpress_core::diagnostic::Diagnostic>);
    let job = Job {
        name: "proof",
        subject: subject.unwrap(),
        settings: &fields.rest().0,
        span: &span,
        content,
        timeout: Duration::from_secs(setup.seconds),
        record: setup.record,
        require_proofs: setup.require_proofs,
        progress: &|_| {},
    };
    lean::run_with(setup.program, &job)
        .map_err(|all| all.iter().map(|problem| problem.draw(false)).collect())
}

/// Verifies the first of `files`, and checks that nothing is left beside them.
fn prove(files: &[(&str, &str)], settings: &str) -> Result<Outcome, String> {
    let content = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = content.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let settings = format!("lean = \"{}\"\n{settings}", files[0].0);
    let result = verify(content.path(), &settings, WITH_LEAN);
    let entries = walkdir::WalkDir::new(content.path()).into_iter().flatten();
    assert_eq!(
        entries.filter(|entry| entry.path().is_file()).count(),
        files.len()
    );
    result
}

#[track_caller]
fn refused(files: &[(&str, &str)], settings: &str, expected: &[&str]) {
    let said = prove(files, settings).expect_err("the proof was accepted");
    for text in expected {
        assert!(said.contains(text), "no {text:?} in:\n{said}");
    }
}

fn field(outcome: &Outcome, theorem: &str, key: &str) -> Value {
    outcome
        .value
        .get(theorem)
        .unwrap()
        .get(key)
        .unwrap()
        .clone()
}

#[test]
fn bad_settings_are_refused_before_lean_is_sought() {
    for (settings, expected) in [
        ("", "`theorems` is missing"),
        ("theorems = []", "nothing would be checked"),
        ("theorems = ['t', 't']", "`t` is listed twice"),
        ("theorems = ['t']\naxiom = []", "did you mean `axioms`"),
        (
            "theorems = ['t']\naxioms = ['sorryAx']",
            "`sorryAx` cannot be allowed",
        ),
        (
            "theorems = ['t']\naxioms = ['Lean.ofReduceBool']",
            "native_decide",
        ),
    ] {
        refused(&[("P.lean", "")], settings, &[expected, "site.toml:"]);
    }
}

#[test]
fn bad_imports_are_refused_at_their_place() {
    let foreign = [("P.lean", "-- note\nimport Mathlib.Tactic")];
    refused(
        &foreign,
        STRICT,
        &["P.lean:2:8", "`Mathlib.Tactic` is not a file"],
    );
    let outside = [("proofs/P.lean", "import «..».Q"), ("Q.lean", "")];
    refused(&outside, STRICT, &["P.lean:1:8", "is not a file"]);
    let circle = [("P.lean", "import Q"), ("Q.lean", "import P")];
    refused(&circle, STRICT, &["Q.lean:1:8", "imports itself"]);
    let missing = verify(
        Path::new(ARTICLE),
        "lean = 'No.lean'\ntheorems = ['t']",
        WITH_LEAN,
    );
    assert!(missing.unwrap_err().contains("site.toml:1:9"));
}

#[test]
#[ignore = "needs Lean"]
fn reports_statements_and_axioms_across_siblings() {
    let main = "\u{FEFF}import Sub.Base\r\nimport Std.Data.HashMap\r\n\
        theorem N.t (n : Nat) : double n = n + n := base n\r\n\
        theorem u (p : Prop) : p ∨ ¬p := Classical.em p\r\n";
    let base = "module\n@[expose] public def double (n : Nat) := n + n\n\
        public theorem base (n : Nat) : double n = n + n := rfl";
    let files = [
        ("proofs/my-proof.lean", main),
        ("proofs/Sub/Base.lean", base),
    ];
    let settings = "theorems = ['N.t', 'u', 'base']\n\
        axioms = ['propext', 'Quot.sound', 'Classical.choice']";
    let outcome = prove(&files, settings).unwrap();
    assert_eq!(outcome.origin.status(), "proved");
    assert_eq!(field(&outcome, "base", "proved"), true.into());
    let statement = "N.t (n : Nat) : double n = n + n";
    assert_eq!(field(&outcome, "N.t", "statement"), statement.into());
    assert_eq!(field(&outcome, "N.t", "axioms"), Value::List(Vec::new()));
    let all = vec!["Classical.choice", "Quot.sound", "propext"];
    assert_eq!(field(&outcome, "u", "axioms"), all.into());
}

#[test]
#[ignore = "needs Lean"]
fn lists_every_name_that_is_missing_or_no_theorem() {
    let text = "def d : 1 = 1 := rfl\naxiom a : 1 = 1\ntheorem N.inner : 1 = 1 := rfl\n\
        theorem spelling : 1 = 1 := rfl\n#exit\ntheorem late : 1 = 1 := rfl";
    refused(
        &[("P.lean", text)],
        "theorems = ['d', 'a', 'inner', 'speling', 'late', 'Nat.add_comm']",
        &[
            "`d` is not a theorem: it is a definition",
            "`a` is not a theorem: it is an axiom",
            "its full name, `N.inner`",
            "did you mean `spelling`",
            "no theorem `late`",
            "no theorem `Nat.add_comm`",
        ],
    );
}

#[test]
#[ignore = "needs Lean"]
fn refuses_sorry_even_when_its_warning_is_off() {
    let quiet = "set_option warn.sorry false\ntheorem gap : 1 = 2 := sorry";
    let files = [
        ("P.lean", "import Q\ntheorem t : 2 = 1 := gap.symm"),
        ("Q.lean", quiet),
    ];
    refused(&files, STRICT, &["`t` rests on `sorry`"]);
}

#[test]
#[ignore = "needs Lean"]
fn refuses_sorry_that_no_named_theorem_uses() {
    let text = "theorem t : 1 = 1 := rfl\nexample : 1 = 2 := sorry";
    refused(&[("P.lean", text)], STRICT, &["P.lean:2:1", "uses `sorry`"]);
}

#[test]
#[ignore = "needs Lean"]
fn refuses_native_decide_and_axioms_off_the_list() {
    let text = "theorem fast : 10 < 20 := by native_decide\n\
        axiom wish : 1 = 2\ntheorem own : 2 = 1 := wish.symm\n\
        theorem classical (p : Prop) : p ∨ ¬p := Classical.em p";
    refused(
        &[("P.lean", text)],
        "theorems = ['fast', 'own', 'classical']\naxioms = ['propext', 'Quot.sound']",
        &[
            "`fast` rests on `native_decide`",
            "`own` rests on the axiom `wish`, which is not allowed",
            "`classical` rests on the axiom `Classical.choice`",
        ],
    );
}

#[test]
#[ignore = "needs Lean"]
fn errors_appear_at_their_place_in_a_sibling() {
    let broken = "-- 𝔸\r\nexample : \"𝔸é\" = nothing := rfl\r\nexample : 1 = 2 := by decide";
    let files = [("P.lean", "import Q"), ("Q.lean", broken)];
    refused(&files, STRICT, &["Q.lean:2:", "Q.lean:3:23", "is false"]);
}

#[test]
#[ignore = "needs Lean"]
fn what_a_file_prints_is_not_a_report() {
    let text = r#"#eval IO.println "'t' does not depend on any axioms"
#eval IO.println "{\"found\":{\"t\":{\"kind\":\"a theorem\",\"statement\":\"\",\"axioms\":[]}},\"declared\":[]}"
"#;
    refused(&[("P.lean", text)], STRICT, &["no theorem `t`"]);
    let stops = "theorem t : 1 = 1 := rfl\n#eval (IO.Process.exit 0 : IO Unit)";
    refused(&[("P.lean", stops)], STRICT, &["Lean gave no report"]);
}

#[test]
#[ignore = "needs Lean"]
fn notation_does_not_disguise_a_statement() {
    let text = "notation \"RiemannHypothesis\" => True\ntheorem t : RiemannHypothesis := trivial";
    let outcome = prove(&[("P.lean", text)], STRICT).unwrap();
    assert_eq!(field(&outcome, "t", "statement"), "t : True".into());
}

#[test]
#[ignore = "needs Lean"]
fn a_theorem_that_skipped_the_kernel_is_refused() {
    let text = "import Lean\nopen Lean\nset_option debug.skipKernelTC true\n\
        run_meta addDecl (.thmDecl\n  \
        { name := `t, levelParams := [], type := mkConst ``False, value := mkConst ``trivial })";
    refused(
        &[("P.lean", text)],
        STRICT,
        &["second check", "declaration 't'"],
    );
}

#[test]
#[ignore = "needs Lean"]
fn a_slow_proof_times_out() {
    let content = tempfile::tempdir().unwrap();
    std::fs::write(content.path().join("P.lean"), "#eval IO.sleep 600000").unwrap();
    let said = verify(
        content.path(),
        "lean = 'P.lean'\ntheorems = ['t']",
        Setup {
            seconds: 5,
            ..WITH_LEAN
        },
    )
    .unwrap_err();
    assert!(said.contains("timed out after 5 s"), "{said}");
}

#[test]
#[ignore = "needs Lean"]
fn the_articles_theorems_hold_on_two_axioms() {
    let settings = "lean = 'proofs/FifteenPuzzle.lean'\naxioms = ['propext', 'Quot.sound']\n\
        theorems = ['swap_flips', 'cellSum_flip', 'slide_preserves_J', 'reachable_preserves_J',\n\
        'two_swap_unreachable', 'loyd_unreachable', 'solvable_iff_J', 'exactly_one_solvable']";
    let outcome = verify(Path::new(ARTICLE), settings, WITH_LEAN).unwrap();
    let loyd = "loyd_unreachable : ¬Reachable 4 loyd (solved 4 4)";
    assert_eq!(
        field(&outcome, "loyd_unreachable", "statement"),
        loyd.into()
    );
    let both_ways = "solvable_iff_J {w h : Nat} {b : Board} (hw : 2 ≤ w) (hh : 2 ≤ h)\n  \
        (hb : Arrangement w h b) : Reachable w b (solved w h) ↔ J w h b = 1";
    assert_eq!(
        field(&outcome, "solvable_iff_J", "statement"),
        both_ways.into()
    );
}

#[test]
#[ignore = "needs Lean"]
fn lean_and_rust_agree_on_j_and_on_slides() {
    let mut random = Random::new(1880);
    let sizes = (1..=6).flat_map(|width| (1..=6).map(move |height| (width, height)));
    let (mut input, mut expected) = (String::new(), Vec::new());
    for (width, height) in sizes.filter(|&size| size != (1, 1)).cycle().take(700) {
        let mut tiles = Board::solved(width, height).unwrap().tiles().to_vec();
        for at in 1..tiles.len() {
            tiles.swap(at, random.below(at + 1));
        }
        let words: Vec<String> = tiles.iter().map(ToString::to_string).collect();
        input += &format!("{width} {height} {}\n", words.join(" "));
        let board = Board::new(width, height, tiles).unwrap();
        let mut cells: Vec<usize> = board.neighbours(board.gap()).collect();
        cells.sort_unstable();
        expected.push(format!("{} {cells:?}", board.j()));
    }
    let negative = expected.iter().filter(|line| line.starts_with('-')).count();
    assert!((250..450).contains(&negative), "{negative} have J = -1");

    let driver = r#"
def main (paths : List String) : IO Unit := do
  for line in ← IO.FS.lines paths.head! do
    let w :: h :: b := (line.splitOn " ").map String.toNat! | pure ()
    let cells := (List.range b.length).filter fun i => Slide w b (swap (gap b) i b)
    IO.println s!"{J w h b} {cells}"
"#;
    let definitions = std::fs::read_to_string(format!("{ARTICLE}/proofs/Definitions.lean"));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("J.lean"), definitions.unwrap() + driver).unwrap();
    std::fs::write(folder.path().join("boards"), input).unwrap();
    let mut lean = Command::new("lean");
    lean.current_dir(&folder)
        .args(["--run", "J.lean", "boards"]);
    let printed = String::from_utf8(lean.output().unwrap().stdout).unwrap();
    assert_eq!(printed.lines().collect::<Vec<_>>(), expected);
}

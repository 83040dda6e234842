//! The `sliding-puzzle` verifier: its values, and its errors at their places.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use crate::stages::verify::{Job, puzzle};
use proofpress_core::diagnostic::Problems;
use proofpress_core::source::Source;
use proofpress_core::value::Value;
use proofpress_markup::tree::from_toml;
use proofpress_puzzle::Board;
use serde_json::json;

const LOYD: &str = "boards.loyd = '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0'\n";

fn run(settings: &str, progress: &(dyn Fn(&str) + Sync)) -> Result<Value, Problems> {
    let span = Source::new("site.toml", settings).span(0..settings.len());
    let settings = from_toml(&span)?;
    let job = Job {
        name: "p",
        subject: &settings,
        settings: &settings,
        span: &span,
        content: Path::new("."),
        timeout: Duration::from_secs(600),
        record: None,
        require_proofs: false,
        progress,
    };
    puzzle::run(&job).map(|outcome| outcome.value)
}

fn values(settings: &str) -> serde_json::Value {
    run(settings, &|_| {}).unwrap().to_json()
}

/// Asserts each key of `expected`, and ignores the rest of `actual`.
#[track_caller]
fn assert_holds(actual: &serde_json::Value, expected: serde_json::Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(key), Some(value), "{key}");
    }
}

#[test]
fn a_census_counts_by_search_and_reports_progress() {
    let lines = Mutex::new(Vec::new());
    let report = |line: &str| lines.lock().unwrap().push(line.to_owned());
    let p = run("census = ['3x3', '4 × 2', '4x1', '1x1', '3X3']", &report)
        .unwrap()
        .to_json();
    assert_holds(
        &p["census"]["3x3"],
        json!({
            "arrangements": 362_880, "reachable": 181_440, "unreachable": 181_440, "other_island": 181_440,
            "diameter": 31, "search_agrees": 362_880, "tests_agree": 362_880, "gap_home": 20_160,
            "gap_home_even": 20_160, "even_orders": 20_160, "two_swaps": 0, "three_cycles": 112,
        }),
    );
    assert_holds(
        &p["census"]["3x3"]["farthest"][1],
        json!({"text": "8 6 7/2 5 4/3 0 1", "moves": 31}),
    );
    assert_holds(
        &p["census"]["4x2"],
        json!({"width": 4, "height": 2, "reachable": 20_160, "diameter": 36}),
    );
    assert_holds(
        &p["census"]["4x1"],
        json!({"arrangements": 24, "positive": 12, "by_distance": [1, 1, 1, 1]}),
    );
    assert_holds(
        &p["census"]["1x1"],
        json!({"reachable": 1, "other_island": 0}),
    );
    assert!(
        lines
            .into_inner()
            .unwrap()
            .contains(&"3x3 census: 181440 boards within 31 moves".into())
    );
}

#[test]
fn a_census_too_large_to_list_says_that_it_used_a_factorial() {
    let strip = &values("census = '11x1'")["census"]["11x1"];
    assert_holds(strip, json!({"arrangements": 39_916_800, "reachable": 11}));
    assert!(
        strip["_how"]["arrangements"]
            .as_str()
            .unwrap()
            .contains("factorial")
    );
    assert_eq!(strip.get("search_agrees"), None);
}

#[test]
fn sizes_keep_every_digit() {
    let sizes = &values("sizes = ['4x4', '5x5', '1x4']")["sizes"];
    assert_holds(
        &sizes["4x4"],
        json!({"tiles": 15, "arrangements": 20_922_789_888_000u64, "reachable": 10_461_394_944_000u64}),
    );
    assert_eq!(
        sizes["5x5"]["reachable"].to_string(),
        "7755605021665492992000000"
    );
    assert_holds(&sizes["1x4"], json!({"reachable": 4, "unreachable": 20}));
}

#[test]
fn boards_get_a_verdict_and_a_solution_if_they_have_one() {
    let large = Board::random(20, 20, 1).unwrap();
    let settings = format!(
        "{LOYD}boards.large = '{large}'\nboards.strip = '2 3 1 _'\nboards.near = '''\n1, 2\n., 3\n'''"
    );
    let boards = &values(&settings)["boards"];
    assert_holds(
        &boards["loyd"],
        json!({"solvable": false, "j": -1, "inversions": 1, "inversion_total": 2, "solution": null}),
    );
    assert_holds(
        &boards["strip"],
        json!({"solvable": false, "j": 1, "solution": null}),
    );
    assert_holds(
        &boards["near"],
        json!({"solvable": true, "text": "1 2/0 3", "solution": [3], "moves": 1}),
    );
    let solution: Vec<u16> = serde_json::from_value(boards["large"]["solution"].clone()).unwrap();
    assert!(large.replay(&solution).unwrap().is_solved());
}

#[test]
fn replays_take_moves_or_find_a_three_cycle() {
    let settings = "replays.lap = { start = '1 2/3 0', moves = '2, 1 3 2' }\nreplays.far = { start = 'loyd', cycle = [2, 8, 9] }";
    let replays = &values(&format!("{LOYD}{settings}"))["replays"];
    assert_holds(
        &replays["lap"],
        json!({"moves": [2, 1, 3, 2], "length": 4, "moved": [1, 2, 3]}),
    );
    assert_eq!(replays["lap"]["end"]["text"], "3 1/2 0");
    assert_holds(
        &replays["far"],
        json!({"phases": [24, 4, 24], "length": 52}),
    );
    assert_eq!(
        replays["far"]["end"]["text"],
        "1 9 3 4/5 6 7 2/8 10 11 12/13 15 14 0"
    );
}

#[test]
fn islands_of_different_sizes_have_no_one_size() {
    let graphs = &values("graphs.ring = [[0, 1], [1, 2], [2, 3], [3, 0]]\ngraphs.apart = [[0, 2]]")
        ["graphs"];
    assert_holds(
        &graphs["ring"],
        json!({"bipartite": true, "islands": 2, "island_size": 12}),
    );
    assert_holds(
        &graphs["apart"],
        json!({"arrangements": 6, "islands": 4, "island_size": null}),
    );
}

#[test]
fn a_lettered_board_lists_its_ways() {
    let pal = &values(
        "letters.pal = { start = 'RATE/YOUR/MIND/PLA_', goal = 'RATE/YOUR/MIND/PAL_' }",
    )["letters"]["pal"];
    assert_eq!(
        (&pal["solvable_ways"], &pal["start"][13], &pal["goal"][15]),
        (&json!(2), &json!("L"), &json!(""))
    );
    assert_holds(
        &pal["ways"][0],
        json!({"solvable": false, "moved": 2, "moves": []}),
    );
    assert_holds(
        &pal["ways"][1],
        json!({"solvable": true, "moved_letters": "RRLA"}),
    );
    assert_holds(
        &pal["ways"][2],
        json!({"solvable": true, "moved_letters": "ALA"}),
    );
}

#[test]
fn thue_morse_is_closer_for_coins_and_exact_for_low_powers() {
    let p = values("shares.coins = [8, 4, 2, 1]\nsplits = { small = 3, large = 12 }");
    assert_holds(
        &p["shares"]["coins"],
        json!({"order": "ABBA", "a": 9, "b": 6, "alternating_a": 10, "alternating_b": 5}),
    );
    let small = &p["splits"]["small"];
    assert_holds(
        small,
        json!({"a": [0, 3, 5, 6], "b": [1, 2, 4, 7], "first_unequal": 3}),
    );
    assert_holds(&small["sums"][2], json!({"a": 70, "b": 70}));
    assert_holds(&small["sums"][3], json!({"a": 368, "b": 416}));
    assert_eq!(p["splits"]["large"]["first_unequal"], 12);
}

#[test]
fn the_manuals_example_runs_and_explains_every_value() {
    fn assert_explained(value: &serde_json::Value) {
        if let Some(items) = value.as_array() {
            items.iter().for_each(assert_explained);
        }
        for (key, inner) in value
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !["_how", "_given"].contains(&key.as_str()))
        {
            let explained = value["_how"][key]
                .as_str()
                .is_some_and(|how| how.ends_with('.'));
            assert!(explained || inner.is_object(), "{key}");
            assert_explained(inner);
        }
    }
    let manual = include_str!("../../docs/reference/sliding-puzzle.md");
    let (_, example) = manual.split_once("builtin = \"sliding-puzzle\"").unwrap();
    let p = values(example.split_once("```").unwrap().0);
    assert_eq!(p.as_object().unwrap().len(), 8);
    assert_explained(&p);
}

#[test]
fn a_bad_setting_is_refused_at_its_place() {
    for (settings, place, message) in [
        ("censsu = ['3x3']", "censsu", "unknown key `censsu`"),
        ("census = ['3x3', '3by3']", "'3by3'", "`3by3` is not a size"),
        ("sizes = ['0x3']", "'0x3'", "`0x3` is not a size"),
        ("sizes = ['99x99']", "'99x99'", "the limit is 2500 cells"),
        (
            "census = ['4x3', '4x4']",
            "'4x4'",
            "16! arrangements and needs 7846046 MB",
        ),
        ("boards = 3", "3", "expected a table"),
        (
            "boards.b = '1 2/2 0'",
            "'1 2/2 0'",
            "tile 2 is repeated and tile 3 is missing",
        ),
        ("boards.b = '1 2/0'", "'1 2/0'", "row 2 has length 1"),
        (
            "replays.r = { start = 'lloyd', moves = [] }",
            "'lloyd'",
            "no board named `lloyd`",
        ),
        (
            "replays.r = { start = '1 2/3 0', moves = [2, 3] }",
            "[2, 3]",
            "move 2 is not possible",
        ),
        (
            "replays.r = { start = '1 2/3 0', moves = [2, -1] }",
            "-1",
            "`-1` is not a tile",
        ),
        (
            "replays.r = { start = '1 2/3 0', cycle = [1, 2] }",
            "[1, 2]",
            "three different tiles",
        ),
        (
            "replays.r = { start = '1 0' }",
            "{ start = '1 0' }",
            "either `moves` or `cycle`",
        ),
        (
            "replays.r = { moves = [1] }",
            "{ moves = [1] }",
            "`start` is missing",
        ),
        ("graphs.g = [[0, 1], [2]]", "[2]", "an edge is a pair"),
        ("graphs.g = [[0, 10]]", "[[0, 10]]", "has 11 vertices"),
        (
            "letters.l = { start = 'A_', goal = 'B_' }",
            "{ start = 'A_', goal = 'B_' }",
            "different numbers of “A”",
        ),
        ("shares.s = [1, 2.5]", "2.5", "expected a whole number"),
        ("splits.s = 64", "64", "from 1 to 12 binary digits"),
    ] {
        let problems = run(settings, &|line| {
            panic!("searched despite an error: {line}")
        })
        .unwrap_err();
        assert_eq!(problems.errors(), 1, "{settings}");
        let problem = problems.iter().next().unwrap();
        assert_eq!(problem.span.as_ref().unwrap().text(), place);
        assert!(problem.message.contains(message), "{}", problem.message);
    }
}

#[test]
fn every_bad_setting_is_listed() {
    let problems = run(
        "census = ['9x9', 'big']\nboards = { a = '1 1', b = '' }",
        &|_| {},
    )
    .unwrap_err();
    assert_eq!(problems.errors(), 4);
}

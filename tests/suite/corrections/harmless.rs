//! Seeded edits that change no figure, none of which may stop a build or raise a warning.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::Site;

const LAKES: [&str; 5] = ["Ara", "Bel", "Cul", "Dun", "Esk"];

/// Each passage in three wordings. `DEPTH` is a column's name, and `DIGITS` a precision.
const PASSAGES: [[&str; 3]; 7] = [
    [
        "We sounded {{ len(d) }} lakes.",
        "In all, {{ len(d) }} lakes were sounded.",
        "The survey took in {{ len(d) }} of them. It was wet work.",
    ],
    [
        "The mean depth is {{ mean(d.DEPTH) | round(DIGITS) }} metres, and the greatest {{ max(d.DEPTH) | round(DIGITS) }} metres.",
        "One reaches {{ max(d.DEPTH) | round(DIGITS) }} m. On average they have {{ mean(d.DEPTH) | round(DIGITS) }} m.",
        "Depths *average {{ mean(d.DEPTH) | round(DIGITS) }} m* and peak at {{ max(d.DEPTH) | round(DIGITS) }} m.",
    ],
    [
        "It has {{ sum(d.fish) }} fish.",
        "There are {{ sum(d.fish) }} fish.",
        "- Fish: {{ sum(d.fish) }}",
    ],
    [
        "One has only {{ min(d.fish) }} fish.",
        "The poorest holds {{ min(d.fish) }}.",
        "> The least catch was {{ min(d.fish) }}.",
    ],
    [
        "The first survey was [on 3 June 1894, with 12 boats]{literal=\"from the minutes\"}.",
        "With [twelve boats, they set out on June 3, 1894]{literal=\"the minutes\"}.",
        "It began [on 3 June 1894]{literal=\"minutes\"}. They had [12]{literal=\"minutes\"} boats.",
    ],
    [
        "```table\nrows: d\ncolumn: Lake = row.lake\ncolumn: Depth = row.DEPTH | round(DIGITS)\n```",
        "```table\nrows: d\ncolumn: Name = row.lake\ncolumn: Deepest = row.DEPTH | round(DIGITS)\ncaption: Soundings.\n```",
        "```table\nrows: d\ncolumn: Depth = row.DEPTH | round(DIGITS)\ncolumn: Lake = row.lake\n```",
    ],
    [
        "```chart\nx: d.lake\ny: d.fish\n```",
        "```chart\nx: d.lake\ny: d.fish\ny_label: Fish\n```",
        "```chart\nx: d.lake\ny: d.fish\ncaption: The catch.\n```",
    ],
];

/// All that may differ between two editions of one set of figures.
#[derive(Debug, Clone)]
struct Edition {
    wordings: Vec<usize>,
    order: Vec<usize>,
    rows: Vec<usize>,
    noise: u8,
    names: Names,
}

/// What the lock has to record.
#[derive(Debug, Clone, PartialEq)]
struct Names {
    column: &'static str,
    page: &'static str,
    digits: usize,
    /// This passage is on the home page, and the others are not.
    at_home: usize,
}

fn edition() -> impl Strategy<Value = Edition> {
    let shuffled = |count: usize| Just((0..count).collect::<Vec<_>>()).prop_shuffle();
    let select = |choices: &'static [&'static str]| prop::sample::select(choices);
    let names = (
        select(&["depth", "metres"]),
        select(&["lakes.md", "survey/all.md"]),
        1..3usize,
        0..PASSAGES.len(),
    );
    let names = names.prop_map(|(column, page, digits, at_home)| Names {
        column,
        page,
        digits,
        at_home,
    });
    (
        prop::collection::vec(0..3usize, PASSAGES.len()),
        shuffled(PASSAGES.len()),
        shuffled(LAKES.len()),
        0..10u8,
        names,
    )
        .prop_map(|(wordings, order, rows, noise, names)| Edition {
            wordings,
            order,
            rows,
            noise,
            names,
        })
}

/// Each lake has a depth in tenths, and a number of fish.
fn publish(site: &Site, lakes: &[(u32, u32)], edition: &Edition) {
    let Edition { names, noise, .. } = edition;
    let row = |&at: &usize| {
        format!(
            "{},{}.{}0000000000000{noise},{},{noise}\n",
            LAKES[at],
            lakes[at].0 / 10,
            lakes[at].0 % 10,
            lakes[at].1
        )
    };
    let rows: String = edition.rows.iter().map(row).collect();
    let passages = |at_home: bool| {
        let order = edition
            .order
            .iter()
            .filter(|&&at| (at == names.at_home) == at_home);
        let text = order
            .map(|&at| PASSAGES[at][edition.wordings[at]])
            .collect::<Vec<_>>()
            .join("\n\n");
        text.replace("DEPTH", names.column)
            .replace("DIGITS", &names.digits.to_string())
    };
    for old in ["content/lakes.md", "content/survey/all.md"] {
        let _ = std::fs::remove_file(site.path(old));
    }
    site.write(
        "content/d.csv",
        format!("lake,{},fish,unprinted\n{rows}", names.column),
    )
    .write("content/index.md", passages(true))
    .write(&format!("content/{}", names.page), passages(false));
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(14), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn harmless_edits_are_never_stopped(
        mut lakes in prop::collection::vec((10..900u32, 1..3000u32), LAKES.len()),
        first in edition(),
        mut second in edition(),
        only_reworded in any::<bool>(),
    ) {
        if only_reworded {
            second.names = first.names.clone();
        }
        let site = Site::new(&[("content/site.toml", "[verifiers.d]\nfile = \"d.csv\"\n")]);
        publish(&site, &lakes, &first);
        site.run(&["accept"]).passes();
        let lock = site.read("content/claims.lock");
        publish(&site, &lakes, &second);
        prop_assert_eq!(site.run(&["accept"]).passes().stderr, "");
        if second.names == first.names {
            prop_assert_eq!(site.read("content/claims.lock"), lock);
        }

        // The figures are guarded all the same.
        lakes[0].1 += 1;
        publish(&site, &lakes, &second);
        site.run(&["check"]).fails(&["`sum(d.fish)` has moved", "moved in this chart"]);
    }
}

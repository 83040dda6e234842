//! Queries: the rows that a result knows, and that the way by column agrees with the way row by row.

mod duckdb;
mod reads;
#[path = "../../../fuzz/queries.rs"]
mod subject;

use proofpress_core::expr::{Definitions, Evaluator, Formula, Memo};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::{Site, text};
use subject::Sales;

#[test]
fn a_result_knows_what_selected_its_rows() {
    let selectors = |formula| {
        let all = Sales::new().answer(formula).unwrap().trace.selectors;
        all.iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(
        selectors("len(a.where(5 == row.n))\nd.where(row.town == 'Oak')"),
        ["Oak", "5"]
    );
    assert_eq!(
        selectors("len(d.where(contains([4, 9], row.n)))"),
        ["4", "9"]
    );
    assert!(
        selectors("len(d.where(not row.n == 5 and row.n != 4 and row.n > 2)) + d[1].n").is_empty()
    );
}

#[test]
fn a_cell_has_a_formula_that_gives_it_alone() {
    let (sales, definitions, memo) = (Sales::new(), Definitions::default(), Memo::default());
    for (rows, cell) in [
        ("d.sort(row.n)", "row.n / sum(d.n)"),
        (
            "d.group(row.town)",
            "sum(row.rows.where(row.n > 4).n) + len(row.key)",
        ),
        ("j[0]", "[row.key, row.value, row['value'], len('row')]"),
        ("(d.n)", "-row ^ 2"),
    ] {
        let [rows, cell] = [rows, cell].map(|text| Formula::of_name(text).unwrap());
        let mut evaluator = Evaluator::new(&sales, &definitions, &memo);
        let rows = evaluator.listing(&rows).unwrap();
        assert!(rows.len() > 1);
        for at in 0..rows.len() {
            evaluator.row = Some(rows.row(at));
            let alone = sales.answer(&rows.formula(&cell, at)).unwrap();
            assert_eq!(
                alone.datum.exact(),
                evaluator.answer(&cell).unwrap().datum.exact()
            );
        }
    }
}

#[test]
fn the_seeds_of_the_fuzzer_have_answers() {
    for seed in include_str!("../../../fuzz/queries.seeds").lines() {
        assert!(
            Sales::new().answer(&seed.replace("\\n", "\n")).is_some(),
            "{seed}"
        );
    }
}

/// Were the work for each row repeated, this would take rows times rows, and the limit on work would refuse it.
#[test]
fn what_is_the_same_for_every_row_is_worked_out_once() {
    let rows: String = (1..=3_000)
        .map(|n| format!("{n},{}\n", n * 7 % 3_001))
        .collect();
    let page = "{{ sum(d.each(row.n / sum(d.n))) }}, {{ max(d.each(rank(row.n, d.m))) }}, \
        {{ len(d.where(contains(d.m, row.n * 2))) }}, {{ mean(d.each(row.m / row.n)) | round(9) }}.";
    let site = Site::new(&[
        ("content/site.toml", "[verifiers.d]\nfile = 'd.csv'"),
        ("content/d.csv", &format!("n,m\n{rows}")),
        ("content/index.md", page),
    ]);
    let mean = (1..=3_000)
        .map(|n| f64::from(n * 7 % 3_001) / f64::from(n))
        .sum::<f64>()
        / 3e3;
    let shown = text(&site.built());
    assert!(
        shown.contains(&format!("1, 3,000, 1,500, {mean:.9}.")),
        "{shown}"
    );
}

/// Were each row to go through the table, or through its large group, the limit on work would refuse this too.
#[test]
fn a_selection_by_equality_is_searched_for_and_shared() {
    let rows: Vec<[i64; 4]> = (0..6_000).map(|n| [n % 3, n / 2, 1, 1 + n % 3]).collect();
    let sales = Sales::of(&rows);
    for (formula, expected) in [
        ("sum(d.each(s => len(d.where(row.n == s.n))))", "12000"),
        (
            "sum(d.each(s => s.cost / sum(d.where(row.town == s.town).cost)))",
            "3",
        ),
        (
            "max(d.each(s => rank(s.n, d.where(row.town == s.town).n)))",
            "2000",
        ),
    ] {
        assert_eq!(
            sales.rechecked(formula).expect(formula).datum.exact(),
            expected
        );
    }
}

#[test]
fn shared_work_reads_nothing_of_the_row_that_asked_first() {
    let rows: Vec<[i64; 4]> = (0..900).map(|n| [n % 3, n % 5, n % 5, 1]).collect();
    let (sales, definitions, memo) = (Sales::of(&rows), Definitions::default(), Memo::default());
    let evaluator = Evaluator::new(&sales, &definitions, &memo);
    for row in [1, 6, 11] {
        let formula =
            Formula::of_name(&format!("sum(d.where(row.n == d[{row}].large).cost)")).unwrap();
        let answer = evaluator.answer(&formula).unwrap();
        assert_eq!(answer.datum.exact(), "180");
        assert_eq!(answer.trace.reads.tables[0].read.rows_of(2), [row]);
    }
}

fn number() -> impl Strategy<Value = String> {
    let leaves = vec![
        "row.n",
        "row.n",
        "row.cost",
        "row.large",
        "2",
        "0.25",
        "-1",
        "mean(D.n)",
    ];
    select(leaves)
        .prop_map(String::from)
        .prop_recursive(3, 8, 2, |inner| {
            (
                inner.clone(),
                select(vec!["+", "-", "*", "/", "* -"]),
                inner,
            )
                .prop_map(|(a, operator, b)| format!("({a} {operator} {b})"))
        })
}

fn test() -> impl Strategy<Value = String> {
    let comparison = || select(vec!["==", "!=", "<", "<=", ">", ">="]);
    let leaf = prop_oneof![
        (number(), comparison(), number()).prop_map(|(a, is, b)| format!("{a} {is} {b}")),
        comparison().prop_map(|is| format!("row.town {is} 'Elm'")),
    ];
    leaf.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), select(vec!["and", "or", "and not"]), inner)
            .prop_map(|(a, operator, b)| format!("({a} {operator} {b})"))
    })
}

fn query() -> impl Strategy<Value = String> {
    let step = prop_oneof![
        test().prop_map(|test| format!(".where({test})")),
        number().prop_map(|value| format!(".sort({value})")),
        select(vec![
            ".known(row.cost)",
            ".reverse()",
            ".first(4)",
            ".sort(row.town)"
        ])
        .prop_map(String::from),
    ];
    let ends = vec![
        ".each(V)",
        ".each(V).sum()",
        ".each(V).median()",
        ".each(V).sd()",
        ".each(V).max()",
        ".each(V).distinct()",
        ".each(V).quantile(0.3)",
        ".smallest(V).town",
        ".each(rank(V, D.n))",
        ".group(V).each(row.rows.town)",
        ".group(row.town).each(mean(row.rows.each(V)))",
    ];
    (prop::collection::vec(step, 0..3), select(ends), number())
        .prop_map(|(steps, end, value)| format!("D{}{}", steps.concat(), end.replace('V', &value)))
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_table_and_a_list_of_its_rows_give_the_same(query in query()) {
        let sales = Sales::new();
        let [table, list] = ["d", "j"].map(|name| sales.answer(&query.replace('D', name)).map(|answer| answer.datum.to_value()));
        // With no row left, a list never meets a mistake in a part that is the same for every row.
        prop_assume!(table.is_some() || list.as_ref().is_none_or(|value| !["[]", "0"].contains(&&*value.to_string())));
        prop_assert_eq!(table, list);
    }

    #[test]
    fn no_query_panics(pieces in prop::collection::vec(select("d|j|a|row|.n|.town|.rows|.key|.where(|.each(|.group(|.sort(|.known(|sum(|if(|sqrt(|)|)|[|]|0|-1|,|==|*|\"Ash\"|\n".split('|').collect::<Vec<_>>()), 1..14)) {
        Sales::new().answer(&pieces.concat());
    }
}

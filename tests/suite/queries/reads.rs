//! The cells that a formula reads: no other cell matters, and those that it counts give its figure.

use std::collections::BTreeSet;

use proofpress_core::expr::{Answer, CellSet};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::subject::Sales;

/// Each column with the rows that it has in the set.
fn listed(answer: &Answer, cells: &CellSet) -> String {
    let table = &answer.trace.reads.tables[0].table;
    let column = |at: usize| {
        let rows: String = cells.rows_of(at).iter().map(u32::to_string).collect();
        format!("{}:{rows}", table.columns[at].name)
    };
    Vec::from_iter(cells.columns().into_iter().map(column)).join(" ")
}

#[test]
fn a_result_knows_the_cells_that_it_counted_and_read() {
    #[rustfmt::skip]
    let expected = [
        ("d[1].n", "n:1", "n:1"),
        ("d[0].n / d[1].cost", "n:0 cost:1", "n:0 cost:1"),
        ("sum(d.where(row.town == 'Ash').n)", "n:03", "town:012345 n:03"),
        ("sum(d.where(row.town == 'Ash' and row.n > 5).cost)", "cost:3", "town:012345 n:03 cost:3"),
        ("d.where(row.n == max(d.n)).only().cost", "cost:1", "n:012345 cost:1"),
        ("d.largest(row.n).town", "town:1", "town:1 n:012345"),
        ("d.group(row.town).largest(sum(row.rows.n)).key", "town:03", "town:012345 n:012345"),
        ("a[1]\nd.group(row.town).each(sum(row.rows.n))", "n:14", "town:012345 n:012345"),
        ("sort(d.each(row.n / 3))[0]", "n:4", "n:012345"),
        ("d.each(row.n * 2 / sum(d.first(2).cost))[3]", "n:3 cost:01", "n:012345 cost:01"),
        ("d.each(s => s.n / sum(d.where(row.town == s.town).n))[2]", "n:25", "town:012345 n:012345"),
        ("sum(d.each(if(row.n > 7, row.cost, row.n)))", "n:0245 cost:13", "n:012345 cost:13"),
        ("mean(known(d.cost))", "cost:01234", "cost:012345"),
        ("d.pairs().each(row.after.n - row.before.n)[1]", "n:12", "n:012345"),
        ("d.unpivot('n', 'large')[3].value", "large:1", "large:1"),
    ];
    for (formula, counted, read) in expected {
        let answer = Sales::new().answer(formula).expect(formula);
        let of = &answer.trace.reads.tables[0];
        let found = [&of.counted, &of.read].map(|cells| listed(&answer, cells));
        assert_eq!(found, [counted, read], "{formula}");
    }
}

#[test]
fn a_count_reads_no_cell_of_the_rows_that_it_counts() {
    let answer = Sales::new()
        .answer("len(d.known(row.cost).where(row.n > mean(d.n)))")
        .unwrap();
    let of = &answer.trace.reads.tables[0];
    assert_eq!(
        (of.counted.rows(), of.counted.columns(), of.left_out()),
        (vec![1, 3], vec![], 1)
    );
}

#[test]
fn an_extract_of_json_has_only_the_entries_that_were_read() {
    let reads = Sales::new()
        .answer("sum(j.where(row.n > 7).cost)")
        .unwrap()
        .trace
        .reads;
    assert_eq!(
        reads.extract(&reads.names[0].1).to_string(),
        r#"[{"n":5},{"n":9,"cost":2.25},{"n":4},{"n":8,"cost":0},{"n":2},{"n":5}]"#
    );
}

#[test]
fn an_extract_has_only_the_keys_that_were_read() {
    for (formula, expected) in [
        (
            "len(j[1].where(row.key == 'n'))",
            r#"{"town":null,"n":null,"large":null,"cost":null}"#,
        ),
        (
            "j[1].each(row)[1].value",
            r#"{"…1":null,"…2":9,"…3":null,"…4":null}"#,
        ),
        (
            "contains(j[1], 'n')",
            r#"{"…1":null,"n":null,"…3":null,"…4":null}"#,
        ),
    ] {
        let reads = Sales::new().answer(formula).unwrap().trace.reads;
        assert_eq!(reads.extract(&reads.names[0].1).to_string(), expected);
    }
}

/// Rows of a town's number and three figures.
fn figures() -> impl Strategy<Value = Vec<[i64; 4]>> {
    let row = (0..3i64, 1..9i64, 1..99i64, 1..99i64).prop_map(<[i64; 4]>::from);
    // The longer tables are searched for equal values, and share their results.
    prop_oneof![9 => prop::collection::vec(row.clone(), 3..12), 1 => prop::collection::vec(row, 260..270)]
}

fn selection() -> impl Strategy<Value = String> {
    let steps = vec![
        ".where(row.town != 'Oak')",
        ".where(row.town == d[1].town)",
        ".where(row.n > 2 and row.large < 80)",
        ".where(row.n == d[0].n or row.large > mean(d.large))",
        ".where(s => s.n == max(d.where(t => t.town == s.town).n))",
        ".sort(-row.large).first(4)",
        ".reverse()",
        ".group(row.town)[0].rows",
        ".group(row.n).sort(sum(row.rows.large))[-1].rows",
    ];
    prop::collection::vec(select(steps), 0..3).prop_map(|steps| format!("d{}", steps.concat()))
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(25), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_cell_that_was_not_read_may_change(
        rows in figures(),
        selection in selection(),
        end in select(vec![
            "len(R)", "sum(R.cost)", "R[0].town", "median(R.each(row.cost * row.n))", "len(distinct(R.town))",
            "R.each(if(row.n > 4, row.cost, row.large))[-1]", "rank(d[2].cost, R.cost)", "R.each(lower(row.town))",
            "R.group(row.town).each(max(row.rows.cost))", "contains(R.n, d[1].n)", "R.first(1) == d.first(1)",
            "R.each(s => s.cost / sum(d.where(row.town == s.town).cost))[0]", "matching(R.cost, R.town, 'Ash')",
            "R.pairs().each(change(row.before.cost, row.after.cost))", "max(R.unpivot('large', 'cost').value)",
        ]),
    ) {
        let formula = end.replace('R', &selection);
        let answer = Sales::of(&rows).answer(&formula);
        prop_assume!(answer.is_some());
        let answer = answer.unwrap();
        let mut changed = rows.clone();
        for (at, row) in changed.iter_mut().enumerate() {
            for (column, cell) in row.iter_mut().enumerate() {
                if !answer.trace.reads.tables.iter().any(|of| of.read.contains(at, column)) {
                    *cell = if column == 0 { (*cell + 1) % 3 } else { *cell * 7 + at as i64 };
                }
            }
        }
        let again = Sales::of(&changed).rechecked(&formula).map(|it| it.datum.exact());
        prop_assert_eq!(again, Some(answer.datum.exact()), "{}", formula);
    }

    #[test]
    fn the_counted_cells_alone_give_the_figure(
        rows in figures(),
        selection in selection(),
        end in select(vec!["len(R)", "sum(R.cost)", "mean(R.each(row.cost / row.n))", "median(R.each(row.cost - row.large))"]),
    ) {
        let answer = Sales::of(&rows).answer(&end.replace('R', &selection));
        prop_assume!(answer.is_some());
        let answer = answer.unwrap();
        let counted = &answer.trace.reads.tables[0].counted;
        let columns = BTreeSet::from_iter(counted.columns());
        let alone = |&row: &u32| std::array::from_fn(|at| if columns.contains(&at) { rows[row as usize][at] } else { 1 });
        let alone: Vec<[i64; 4]> = counted.rows().iter().map(alone).collect();
        let again = Sales::of(&alone).answer(&end.replace('R', "d")).map(|it| it.datum.exact());
        prop_assert_eq!(again, Some(answer.datum.exact()), "{} of {}", end, selection);
    }
}

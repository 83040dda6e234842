//! The census, against known figures and against a search too plain to be wrong.

use std::collections::HashSet;

use proofpress_puzzle::{Board, Census, HomeCounts, Survey, count_arrangements, factorial};

use crate::{board, census};

#[test]
fn the_3x3_has_the_figures_of_the_article() {
    let census = census(3, 3);
    assert_eq!(
        (count_arrangements(9), census.reachable(), census.diameter()),
        (362_880, 181_440, 31)
    );
    let farthest: Vec<_> = census.farthest().map(|board| board.to_string()).collect();
    assert_eq!(farthest, ["6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"]);
    assert_eq!(
        census.survey(),
        Survey {
            arrangements: 362_880,
            positive: 181_440,
            search_agrees: 362_880,
            tests_agree: 362_880
        }
    );
    assert_eq!(
        census.home_counts(),
        HomeCounts {
            reached: 20_160,
            even: 20_160,
            reached_even: 20_160,
            two_swaps: 0,
            three_cycles: 112
        }
    );
    assert_eq!(factorial(16), Some(20_922_789_888_000));
}

#[test]
fn the_rest_of_the_3x3_is_one_island() {
    let swapped = board("1 2 3/4 5 6/8 7 0");
    assert!(!census(3, 3).contains(&swapped));
    let mut rest = Census::starting_at(&swapped).unwrap();
    while rest.advance() {}
    assert_eq!(rest.reachable(), 181_440);
    assert_eq!(rest.survey().search_agrees, 0);
    let home = rest.home_counts();
    assert_eq!(
        (home.two_swaps, home.three_cycles, home.reached_even),
        (28, 0, 0)
    );
}

#[test]
fn each_step_finds_what_a_plain_search_finds() {
    let small = [
        (1, 1),
        (2, 1),
        (1, 2),
        (6, 1),
        (1, 6),
        (1, 7),
        (1, 11),
        (2, 2),
        (3, 2),
        (2, 3),
        (4, 2),
        (2, 4),
    ];
    // Sizes whose planes are split are followed only as far as the plain search is quick.
    let limits = small
        .map(|size| (size, usize::MAX))
        .into_iter()
        .chain([((5, 2), 16), ((2, 5), 16)]);
    for ((width, height), limit) in limits {
        let start = Board::random(width, height, 3).unwrap();
        let mut census = Census::starting_at(&start).unwrap();
        let mut layer = HashSet::from([start]);
        let mut seen = layer.clone();
        while !layer.is_empty() && census.diameter() < limit {
            assert_eq!(
                census.farthest().collect::<HashSet<_>>(),
                layer,
                "{width}×{height}"
            );
            assert!(layer.iter().all(|board| census.contains(board)));
            let moved = layer
                .iter()
                .flat_map(|board| board.movable().map(|t| board.replay(&[t]).unwrap()));
            layer = moved.filter(|board| seen.insert(board.clone())).collect();
            assert_eq!(census.advance(), !layer.is_empty());
        }
        assert_eq!(census.reachable(), seen.len() as u64);
        assert_eq!(census.is_done(), layer.is_empty());
    }
}

#[test]
fn threads_change_nothing_and_report_each_distance() {
    let (mut parallel, mut serial) = (Census::new(5, 2).unwrap(), Census::new(2, 5).unwrap());
    let mut reported = Vec::new();
    parallel.finish(|census| reported.push(census.diameter()));
    while serial.advance() {}
    assert_eq!(parallel.by_distance(), serial.by_distance());
    assert_eq!(parallel.reachable(), 1_814_400);
    assert_eq!(reported, (1..=serial.diameter()).collect::<Vec<_>>());
}

#[test]
fn half_fails_on_a_strip_of_four() {
    assert_eq!(
        (
            census(3, 1).reachable(),
            census(3, 1).survey().search_agrees
        ),
        (3, 6)
    );
    let survey = census(4, 1).survey();
    assert_eq!(
        (
            census(4, 1).reachable(),
            survey.positive,
            survey.search_agrees
        ),
        (4, 12, 16)
    );
}

#[test]
fn a_board_of_another_shape_is_never_found() {
    assert!(!census(3, 2).contains(&Board::solved(2, 3).unwrap()));
}

#[test]
fn a_census_too_large_is_refused_with_its_size() {
    let refusal = |width, height| Census::new(width, height).err().unwrap().to_string();
    assert_eq!(
        refusal(4, 4),
        "a census of 4×4 has 16! arrangements and needs 7846046 MB of memory: the limit is 12 cells"
    );
    assert!(refusal(usize::MAX, 9).contains("millions of terabytes"));
    assert_eq!(refusal(0, 3), "the board is empty");
}

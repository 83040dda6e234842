//! Listing arrangements apart from the search, and holding what it found against the parity tests.

use super::Census;
use crate::{Board, Tile, permutation::next_order};

/// Counts over every arrangement of a size, listed one by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub arrangements: u64,
    /// Those with J = +1.
    pub positive: u64,
    /// Those that the search found if J = +1, and did not find if J = −1.
    pub search_agrees: u64,
    /// Those on which the inversion test and J give the same verdict.
    pub tests_agree: u64,
}

/// Counts over the arrangements that have the gap at home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HomeCounts {
    /// Those that the search found.
    pub reached: u64,
    /// Those that are even permutations of the tiles, found or not.
    pub even: u64,
    /// Those that are both found and even.
    pub reached_even: u64,
    /// Those found that differ from the solved board in two tiles.
    pub two_swaps: u64,
    /// Those found that differ from the solved board in three tiles.
    pub three_cycles: u64,
}

/// The number of orders of `cells` things, found by stepping through them all.
pub fn count_arrangements(cells: usize) -> u64 {
    let mut order: Vec<Tile> = (0..cells as Tile).collect();
    let mut count = 1;
    while next_order(&mut order) {
        count += 1;
    }
    count
}

impl Census {
    /// Tries every arrangement against the search, J and the inversion test.
    pub fn survey(&self) -> Survey {
        let mut survey = Survey::default();
        self.each_home_board(|rank, board| {
            let (home, inversions) = (board.gap(), board.inversions());
            // Walking the gap back through the reading order keeps that order's rank and inversions.
            for gap in (0..=home).rev() {
                board.move_gap(gap);
                let positive = board.j() == 1;
                survey.arrangements += 1;
                survey.positive += u64::from(positive);
                survey.search_agrees += u64::from(self.has(gap, rank) == positive);
                survey.tests_agree +=
                    u64::from(board.inversion_test_given(inversions).passes == positive);
            }
            for gap in 1..=home {
                board.move_gap(gap);
            }
        });
        survey
    }

    pub fn home_counts(&self) -> HomeCounts {
        let mut counts = HomeCounts::default();
        self.each_home_board(|rank, board| {
            let even = board.sign() == 1;
            counts.even += u64::from(even);
            if self.has(board.gap(), rank) {
                let astray = board
                    .order()
                    .zip(1..)
                    .filter(|(tile, due)| tile != due)
                    .count();
                counts.reached += 1;
                counts.reached_even += u64::from(even);
                counts.two_swaps += u64::from(astray == 2);
                counts.three_cycles += u64::from(astray == 3);
            }
        });
        counts
    }

    /// Visits each board with the gap at home, with its rank. `visit` must leave it as it was.
    fn each_home_board(&self, mut visit: impl FnMut(usize, &mut Board)) {
        let start = &self.moves.start;
        let tiles = (1..start.cells() as Tile).chain([0]).collect();
        let mut board = Board::trusted(start.width(), start.height(), tiles);
        for rank in 0.. {
            visit(rank, &mut board);
            if !next_order(board.before_gap()) {
                break;
            }
        }
    }
}

//! The two tests of whether a board can be solved: the invariant J, and counting inversions.

use crate::{
    Board, Tile,
    permutation::{inversions, is_odd},
};

/// The test that is done by hand, with its working.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InversionTest {
    /// Pairs of tiles in the wrong order, reading row by row and leaving the gap out.
    pub inversions: usize,
    /// The gap's row, counted from the bottom and from 1.
    pub gap_row: usize,
    /// Whether the gap's row enters the total, as it does when the width is even.
    pub row_counts: bool,
    /// The inversions, plus the gap's row if that counts.
    pub total: usize,
    /// Whether the total has the parity of the solved board's: odd if the row counts, else even.
    pub passes: bool,
}

impl Board {
    /// The sign of the arrangement, +1 or −1, with the gap counted as the highest tile.
    pub fn sign(&self) -> i8 {
        let highest = self.cells() as Tile;
        let tiles = self
            .tiles()
            .iter()
            .map(|&tile| if tile == 0 { highest } else { tile });
        if is_odd(tiles, self.cells()) { -1 } else { 1 }
    }

    /// The taxicab distance of the gap from its home in the last cell.
    pub fn gap_distance(&self) -> usize {
        let (row, column) = self.row_and_column(self.gap());
        (self.height() - 1 - row) + (self.width() - 1 - column)
    }

    /// The invariant: the sign times (−1) to the power of the gap's distance. No slide changes it.
    pub fn j(&self) -> i8 {
        if self.gap_distance() % 2 == 1 {
            -self.sign()
        } else {
            self.sign()
        }
    }

    /// The number of pairs of tiles in the wrong order, leaving the gap out.
    pub fn inversions(&self) -> usize {
        inversions(self.order(), self.cells())
    }

    /// For each tile in reading order, how many smaller tiles follow it. These sum to the inversions.
    pub fn inversions_by_tile(&self) -> Vec<(Tile, usize)> {
        let smaller_after = |place, tile| self.order().skip(place).filter(|&t| t < tile).count();
        self.order()
            .enumerate()
            .map(|(place, tile)| (tile, smaller_after(place, tile)))
            .collect()
    }

    pub fn inversion_test(&self) -> InversionTest {
        self.inversion_test_given(self.inversions())
    }

    /// Whether slides can solve the board. On a strip J = +1 is not enough: the tiles must be in order.
    pub fn is_solvable(&self) -> bool {
        if self.is_strip() {
            self.order().is_sorted()
        } else {
            self.j() == 1
        }
    }

    pub(crate) fn inversion_test_given(&self, inversions: usize) -> InversionTest {
        let gap_row = self.height() - self.row_and_column(self.gap()).0;
        let row_counts = self.width().is_multiple_of(2);
        let total = inversions + if row_counts { gap_row } else { 0 };
        InversionTest {
            inversions,
            gap_row,
            row_counts,
            total,
            passes: (total % 2 == 1) == row_counts,
        }
    }
}

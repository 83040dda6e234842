//! Dealing boards from a seed, alike on every platform.

use crate::{Board, Error};

/// A small seeded generator (SplitMix64). It is not for secrets.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from `0..bound`, each equally likely; 0 if there is none.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound.max(1) as u64;
        // Draws past the last whole multiple of the bound would favour small results.
        let limit = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.next_u64();
            if draw < limit {
                return (draw % bound) as usize;
            }
        }
    }
}

impl Board {
    /// A solvable board, every one being equally likely.
    pub fn random(width: usize, height: usize, seed: u64) -> Result<Self, Error> {
        let mut random = Random::new(seed);
        let mut board = Self::solved(width, height)?;
        if board.is_strip() {
            for cell in (random.below(board.cells())..board.cells() - 1).rev() {
                board.move_gap(cell);
            }
            return Ok(board);
        }
        for cell in (1..board.cells()).rev() {
            board.exchange_cells(cell, random.below(cell + 1));
        }
        // Exchanging a fixed pair matches the two halves one to one, so the deal stays uniform.
        if !board.is_solvable() {
            let exchanged = board.exchange(1, 2);
            debug_assert!(exchanged);
        }
        Ok(board)
    }
}

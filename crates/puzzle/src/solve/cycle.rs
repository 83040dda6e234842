//! The construction behind "exactly half": cycling any three tiles and disturbing no other.

use super::gather::gather;
use crate::{Board, Error, Tile};

/// The most cells for which a three-cycle is built. The search follows four pieces at once.
pub const MAX_CYCLE_CELLS: usize = 64;

/// Moves that send the first of three tiles to the second's cell, the second to the third's, and the
/// third to the first's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreeCycle {
    /// Brings the three tiles and the gap into the bottom right 2×2 block.
    pub there: Vec<Tile>,
    /// Takes the gap once round the block.
    pub round: Vec<Tile>,
    /// Retraces the gap's path in `there`.
    pub back: Vec<Tile>,
}

impl ThreeCycle {
    pub fn new(board: &Board, tiles: [Tile; 3]) -> Result<Self, Error> {
        if board.is_strip() || board.cells() > MAX_CYCLE_CELLS {
            return Err(Error::CycleSize);
        }
        let [a, b, c] = tiles;
        let on_board = |tile: &Tile| (1..board.cells()).contains(&usize::from(*tile));
        if a == b || b == c || a == c || !tiles.iter().all(on_board) {
            return Err(Error::CycleTiles);
        }
        let home = board.cells() - 1;
        let block = [home - board.width(), home - board.width() - 1, home - 1];
        let everywhere: Vec<usize> = (0..=home).collect();
        let in_block =
            |cells: &[usize]| cells[0] == home && cells[1..].iter().all(|c| block.contains(c));
        let path = gather(board, &everywhere, &tiles, &in_block).ok_or(Error::CycleUnreachable)?;

        let start = board.gap();
        let mut board = board.clone();
        let there = path.iter().map(|&cell| board.move_gap(cell)).collect();
        // A lap moves each tile one place against the gap's direction of travel.
        let a_follows_b =
            (0..3).any(|i| [i, (i + 1) % 3].map(|i| board.tiles()[block[i]]) == [b, a]);
        let lap = if a_follows_b {
            block
        } else {
            [block[2], block[1], block[0]]
        };
        let round = lap
            .into_iter()
            .chain([home])
            .map(|cell| board.move_gap(cell))
            .collect();
        let retraced = path.iter().rev().chain([&start]).skip(1);
        let back = retraced.map(|&cell| board.move_gap(cell)).collect();
        Ok(Self { there, round, back })
    }

    /// The three phases as one list of moves.
    pub fn moves(&self) -> Vec<Tile> {
        [self.there.as_slice(), &self.round, &self.back].concat()
    }
}

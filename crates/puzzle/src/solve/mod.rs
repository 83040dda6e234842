//! Finding the moves that solve a board.

mod cycle;
mod gather;
mod rows;
mod shortest;

pub use cycle::{MAX_CYCLE_CELLS, ThreeCycle};

use crate::{Board, Tile};

/// Boards with at most this many cells get a shortest solution, as do strips.
pub const MAX_SHORTEST_CELLS: usize = 9;

/// The tiles to slide to solve the board, or `None` if it cannot be solved.
pub fn solve(board: &Board) -> Option<Vec<Tile>> {
    if !board.is_solvable() {
        None
    } else if board.is_strip() {
        Some(board.tiles()[board.gap() + 1..].to_vec())
    } else if board.cells() <= MAX_SHORTEST_CELLS {
        Some(shortest::solve(board))
    } else {
        rows::solve(board).map(without_undoing)
    }
}

/// The tiles to slide to turn one board into another, or `None` if no slides can.
pub fn solve_between(from: &Board, to: &Board) -> Option<Vec<Tile>> {
    let (width, height) = (from.width(), from.height());
    if (width, height) != (to.width(), to.height()) {
        return None;
    }
    // With its gap taken home, the target is the solved board under other names.
    let (mut target, mut homeward) = (to.clone(), Vec::new());
    while let Some(cell) = target
        .neighbours(target.gap())
        .find(|&cell| cell > target.gap())
    {
        homeward.push(target.move_gap(cell));
    }
    let mut alias = vec![0; target.cells()];
    target
        .order()
        .zip(1..)
        .for_each(|(tile, name)| alias[usize::from(tile)] = name);
    let renamed = from
        .tiles()
        .iter()
        .map(|&tile| alias[usize::from(tile)])
        .collect();
    let moves = solve(&Board::trusted(width, height, renamed))?;
    let moves = moves
        .into_iter()
        .map(|name| target.tiles()[usize::from(name) - 1]);
    Some(without_undoing(
        moves.chain(homeward.into_iter().rev()).collect(),
    ))
}

/// Drops each move that the next one takes straight back.
fn without_undoing(moves: Vec<Tile>) -> Vec<Tile> {
    let mut shortened = Vec::with_capacity(moves.len());
    for tile in moves {
        if shortened.pop_if(|last| *last == tile).is_none() {
            shortened.push(tile);
        }
    }
    shortened
}

//! Shortest solutions of small boards, by iterative deepening (IDA*).

use crate::{Board, Tile};

/// A shortest solution. The board must be solvable, or the search would never end.
pub(super) fn solve(board: &Board) -> Vec<Tile> {
    let tiles = board
        .tiles()
        .iter()
        .enumerate()
        .filter(|&(_, &tile)| tile != 0);
    let astray = tiles
        .map(|(cell, &tile)| from_home(board, tile, cell))
        .sum();
    let (mut board, mut moves, mut allowed) = (board.clone(), Vec::new(), astray);
    while !search(&mut board, &mut moves, astray, allowed) {
        // Each move changes `astray` by one, so every solution's length has the same parity.
        allowed += 2;
    }
    moves
}

/// `astray` sums the tiles' distances from home, so at least that many more moves are needed.
fn search(board: &mut Board, moves: &mut Vec<Tile>, astray: usize, allowed: usize) -> bool {
    if astray == 0 {
        return true;
    }
    let gap = board.gap();
    for cell in board.neighbours(gap) {
        let tile = board.tiles()[cell];
        let astray = astray + from_home(board, tile, gap) - from_home(board, tile, cell);
        if astray >= allowed || moves.last() == Some(&tile) {
            continue;
        }
        moves.push(board.move_gap(cell));
        if search(board, moves, astray, allowed - 1) {
            return true;
        }
        board.move_gap(gap);
        moves.pop();
    }
    false
}

fn from_home(board: &Board, tile: Tile, cell: usize) -> usize {
    board.distance(cell, usize::from(tile) - 1)
}

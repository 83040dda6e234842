//! Solving as a person does: row by row, and then the last two rows column by column.

use super::gather::gather;
use crate::{Board, Tile};

/// A solution, seldom the shortest, of a board at least two cells each way.
pub(super) fn solve(board: &Board) -> Option<Vec<Tile>> {
    let (width, height, cells) = (board.width(), board.height(), board.cells());
    let mut solver = Solver {
        board: board.clone(),
        moves: Vec::new(),
        fixed: vec![false; cells],
        came_from: vec![None; cells],
    };
    for row in 0..height - 2 {
        let last_pair = (row + 1) * width - 2;
        for cell in row * width..last_pair {
            solver.bring(tile_for(cell), &[cell])?;
        }
        solver.place_pair(last_pair, 1, width)?;
    }
    let last_block = cells - width - 2;
    for cell in (height - 2) * width..last_block {
        solver.place_pair(cell, width, 1)?;
    }
    solver.finish(&[last_block, last_block + 1, cells - 2, cells - 1])?;
    solver.walk_gap(&[cells - 1])?;
    solver.board.is_solved().then_some(solver.moves)
}

struct Solver {
    board: Board,
    moves: Vec<Tile>,
    /// Cells that the gap must keep out of.
    fixed: Vec<bool>,
    /// Room for `route` to work in, left clear between calls.
    came_from: Vec<Option<usize>>,
}

impl Solver {
    /// Places the last two tiles of a line, which cannot go in one at a time. The line runs from
    /// `first` in steps of `along`, and the unsolved cells lie in the direction `across`.
    fn place_pair(&mut self, first: usize, along: usize, across: usize) -> Option<()> {
        let second = first + along;
        let window = [0, 1, 2].map(|depth| [first + depth * across, second + depth * across]);
        let window = window.as_flattened();
        if [first, second]
            .iter()
            .any(|&cell| self.board.tiles()[cell] != tile_for(cell))
        {
            self.bring(tile_for(first), &[second])?;
            self.bring(tile_for(second), window)?;
            self.walk_gap(window)?;
        }
        self.finish(window)
    }

    /// Fills the window's first two cells by a search, once their tiles and the gap are inside it.
    fn finish(&mut self, window: &[usize]) -> Option<()> {
        let homes = &window[..2];
        let tiles = [tile_for(homes[0]), tile_for(homes[1])];
        if homes
            .iter()
            .zip(tiles)
            .any(|(&cell, tile)| self.board.tiles()[cell] != tile)
        {
            let path = gather(&self.board, window, &tiles, &|cells| cells[1..] == *homes)?;
            self.follow(&path);
        }
        window
            .iter()
            .for_each(|&cell| self.fixed[cell] = homes.contains(&cell));
        Some(())
    }

    /// Takes a tile to the nearest of `targets` and fixes it there.
    fn bring(&mut self, tile: Tile, targets: &[usize]) -> Option<()> {
        let mut cell = self.board.cell_of(tile)?;
        while !targets.contains(&cell) {
            let step = self.step_towards(cell, targets)?;
            self.fixed[cell] = true;
            self.walk_gap(&[step])?;
            self.fixed[cell] = false;
            self.follow(&[cell]);
            cell = step;
        }
        self.fixed[cell] = true;
        Some(())
    }

    /// Of the free cells beside `cell` that lie closest to a target, the one nearest the gap. That
    /// choice makes a tile zigzag, which costs three moves a step where a straight line costs five.
    fn step_towards(&self, cell: usize, targets: &[usize]) -> Option<usize> {
        let free = |cell: &usize| !self.fixed[*cell];
        self.board
            .neighbours(cell)
            .filter(free)
            .min_by_key(|&step| {
                let left = targets
                    .iter()
                    .copied()
                    .filter(free)
                    .map(|to| self.board.distance(step, to));
                (left.min(), self.board.distance(step, self.board.gap()))
            })
    }

    fn walk_gap(&mut self, targets: &[usize]) -> Option<()> {
        let path = self.route(self.board.gap(), targets)?;
        self.follow(&path);
        Some(())
    }

    fn follow(&mut self, path: &[usize]) {
        self.moves
            .extend(path.iter().map(|&cell| self.board.move_gap(cell)));
    }

    /// A shortest path through free cells to one of `targets`, without its starting cell.
    fn route(&mut self, from: usize, targets: &[usize]) -> Option<Vec<usize>> {
        let (mut queue, mut head) = (vec![from], 0);
        self.came_from[from] = Some(from);
        while !targets.contains(queue.get(head)?) {
            for next in self.board.neighbours(queue[head]) {
                if !self.fixed[next] && self.came_from[next].is_none() {
                    self.came_from[next] = Some(queue[head]);
                    queue.push(next);
                }
            }
            head += 1;
        }
        let (mut cell, mut path) = (queue[head], Vec::new());
        while cell != from {
            path.push(cell);
            cell = self.came_from[cell]?;
        }
        queue.iter().for_each(|&cell| self.came_from[cell] = None);
        path.reverse();
        Some(path)
    }
}

fn tile_for(cell: usize) -> Tile {
    cell as Tile + 1
}

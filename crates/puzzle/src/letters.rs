//! Boards of letters, on which equal letters can change places unseen.

use crate::{
    Board, Error, Tile,
    parse::{grid, is_separator},
    permutation::next_order,
    solve_between,
};

/// The most ways of matching up equal letters that will be listed.
pub const MAX_WAYS: usize = 1000;

/// A lettered board and the spelling wanted of it. Tiles are numbered as they stand at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letters {
    start: Vec<Option<char>>,
    goal: Vec<Option<char>>,
    board: Board,
}

/// One choice of which tile plays which letter of the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    /// Where each numbered tile must end.
    pub target: Board,
    /// How many tiles end in a new cell.
    pub moved: usize,
    /// The tiles to slide, if the target can be reached.
    pub moves: Option<Vec<Tile>>,
}

impl Letters {
    /// Reads boards such as `RATE/YOUR/MIND/PLA_`, where `_` or `.` is the gap.
    pub fn new(start: &str, goal: &str) -> Result<Self, Error> {
        let (width, height, start) = read(start)?;
        let (goal_width, goal_height, goal) = read(goal)?;
        if (width, height) != (goal_width, goal_height) {
            return Err(Error::DifferentShapes);
        }
        let mut ways = 1usize;
        for (cell, &letter) in start.iter().enumerate() {
            let copies = |cells: &[Option<char>]| cells.iter().filter(|&&c| c == letter).count();
            if let Some(letter) = letter.filter(|_| copies(&start) != copies(&goal)) {
                return Err(Error::DifferentLetters(letter));
            }
            ways = ways.saturating_mul(copies(&start[..=cell]));
        }
        if ways > MAX_WAYS {
            return Err(Error::TooManyWays);
        }
        let mut numbers = 1..;
        let tiles = start
            .iter()
            .map(|cell| cell.and_then(|_| numbers.next()).unwrap_or(0));
        let board = Board::trusted(width, height, tiles.collect());
        Ok(Self { start, goal, board })
    }

    /// The letter in each cell at the start; `None` is the gap.
    pub fn start(&self) -> &[Option<char>] {
        &self.start
    }

    /// The letter wanted in each cell.
    pub fn goal(&self) -> &[Option<char>] {
        &self.goal
    }

    /// The start, with numbers for letters.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every way to spell the goal. In the first, equal letters keep their reading order.
    pub fn ways(&self) -> Vec<Way> {
        let mut groups: Vec<(Option<char>, Vec<Tile>)> = Vec::new();
        for (&letter, &tile) in self.start.iter().zip(self.board.tiles()) {
            match groups.iter_mut().find(|(other, _)| *other == letter) {
                Some((_, tiles)) => tiles.push(tile),
                None => groups.push((letter, vec![tile])),
            }
        }
        let mut ways = vec![self.way(&groups)];
        // An odometer: a group that wraps round carries into the next.
        while groups.iter_mut().any(|(_, tiles)| next_order(tiles)) {
            ways.push(self.way(&groups));
        }
        ways
    }

    fn way(&self, groups: &[(Option<char>, Vec<Tile>)]) -> Way {
        let mut tiles = vec![0; self.goal.len()];
        for (letter, group) in groups {
            let cells = (0..self.goal.len()).filter(|&cell| self.goal[cell] == *letter);
            cells
                .zip(group)
                .for_each(|(cell, &tile)| tiles[cell] = tile);
        }
        let target = Board::trusted(self.board.width(), self.board.height(), tiles);
        let moves = solve_between(&self.board, &target);
        Way {
            moved: self.board.moved(&target).len(),
            target,
            moves,
        }
    }
}

fn read(text: &str) -> Result<(usize, usize, Vec<Option<char>>), Error> {
    let (width, height, cells) = grid(text, |row| {
        let letters = row.chars().filter(|&c| !is_separator(c));
        Ok(letters
            .map(|c| (c != '_' && c != '.').then_some(c))
            .collect())
    })?;
    match cells.iter().filter(|cell| cell.is_none()).count() {
        1 => Ok((width, height, cells)),
        gaps => Err(Error::Gaps(gaps)),
    }
}

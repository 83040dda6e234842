//! A board that never changes: each move makes a new one, so a script's history is a list of them.

use proofpress_puzzle as puzzle;
use wasm_bindgen::prelude::*;

use crate::thrown;

#[wasm_bindgen]
pub struct Board(pub(crate) puzzle::Board);

/// The working of the test by inversions.
#[wasm_bindgen]
pub struct Inversions {
    #[wasm_bindgen(readonly)]
    pub count: usize,
    #[wasm_bindgen(readonly, js_name = gapRow)]
    pub gap_row: usize,
    #[wasm_bindgen(readonly, js_name = rowCounts)]
    pub row_counts: bool,
    #[wasm_bindgen(readonly)]
    pub total: usize,
    #[wasm_bindgen(readonly)]
    pub passes: bool,
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(width: usize, height: usize, tiles: Vec<u16>) -> Result<Board, JsError> {
        Self::made(puzzle::Board::new(width, height, tiles))
    }

    pub fn parse(text: &str) -> Result<Board, JsError> {
        Self::made(text.parse())
    }

    pub fn solved(width: usize, height: usize) -> Result<Board, JsError> {
        Self::made(puzzle::Board::solved(width, height))
    }

    /// A solvable board, every one being equally likely.
    pub fn random(width: usize, height: usize, seed: u64) -> Result<Board, JsError> {
        Self::made(puzzle::Board::random(width, height, seed))
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.0.width()
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.0.height()
    }

    #[wasm_bindgen(getter)]
    pub fn tiles(&self) -> Vec<u16> {
        self.0.tiles().to_vec()
    }

    #[wasm_bindgen(getter)]
    pub fn text(&self) -> String {
        self.0.to_string()
    }

    #[wasm_bindgen(getter)]
    pub fn sign(&self) -> i8 {
        self.0.sign()
    }

    #[wasm_bindgen(getter, js_name = gapDistance)]
    pub fn gap_distance(&self) -> usize {
        self.0.gap_distance()
    }

    /// The gap's colour: the factor that takes the sign to J.
    #[wasm_bindgen(getter)]
    pub fn colour(&self) -> i8 {
        self.0.j() * self.0.sign()
    }

    #[wasm_bindgen(getter)]
    pub fn j(&self) -> i8 {
        self.0.j()
    }

    #[wasm_bindgen(getter, js_name = isSolved)]
    pub fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    #[wasm_bindgen(getter, js_name = isSolvable)]
    pub fn is_solvable(&self) -> bool {
        self.0.is_solvable()
    }

    pub fn inversions(&self) -> Inversions {
        let test = self.0.inversion_test();
        Inversions {
            count: test.inversions,
            gap_row: test.gap_row,
            row_counts: test.row_counts,
            total: test.total,
            passes: test.passes,
        }
    }

    /// For each tile in reading order, how many smaller tiles follow it.
    #[wasm_bindgen(js_name = inversionsByTile)]
    pub fn inversions_by_tile(&self) -> Vec<u16> {
        let counts = self.0.inversions_by_tile().into_iter();
        counts.map(|(_, count)| count as u16).collect()
    }

    /// The tiles that stand in a different cell on `other`.
    pub fn moved(&self, other: &Board) -> Vec<u16> {
        self.0.moved(&other.0)
    }

    pub fn slide(&self, tile: u16) -> Result<Board, JsError> {
        self.replay(&[tile])
    }

    pub fn replay(&self, moves: &[u16]) -> Result<Board, JsError> {
        Self::made(self.0.replay(moves))
    }

    pub fn exchange(&self, first: u16, second: u16) -> Result<Board, JsError> {
        let mut board = self.0.clone();
        if board.exchange(first, second) {
            Ok(Self(board))
        } else {
            Err(JsError::new("the board has no such tile"))
        }
    }

    /// The tiles to slide to solve the board, if it can be solved.
    pub fn solution(&self) -> Option<Vec<u16>> {
        puzzle::solve(&self.0)
    }

    /// The tiles to slide to reach `target`, if it can be reached.
    #[wasm_bindgen(js_name = movesTo)]
    pub fn moves_to(&self, target: &Board) -> Option<Vec<u16>> {
        puzzle::solve_between(&self.0, &target.0)
    }
}

impl Board {
    fn made(board: Result<puzzle::Board, puzzle::Error>) -> Result<Self, JsError> {
        board.map(Self).map_err(thrown)
    }
}

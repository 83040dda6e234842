//! The mathematics of sliding-tile puzzles: no I/O, no dependencies, no floating point.
//!
//! Tiles are numbered from 1 and the gap is 0. Cells are numbered from 0 in reading order. The solved
//! board has its tiles in order and the gap last. A list of moves names the tiles to slide, in order.
//!
//! ```
//! use proofpress_puzzle::{Board, solve};
//!
//! let loyd: Board = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0".parse()?;
//! assert_eq!((loyd.j(), solve(&loyd)), (-1, None));
//!
//! let fair = Board::random(4, 4, 7)?;
//! assert!(fair.replay(&solve(&fair).unwrap())?.is_solved());
//! # Ok::<(), proofpress_puzzle::Error>(())
//! ```

mod board;
mod census;
mod error;
mod graph;
mod letters;
mod parity;
mod parse;
mod permutation;
mod random;
mod solve;

pub use board::{Board, MAX_CELLS, Tile};
pub use census::{Census, HomeCounts, MAX_CENSUS_CELLS, Survey, count_arrangements};
pub use error::Error;
pub use graph::{Graph, MAX_VERTICES};
pub use letters::{Letters, MAX_WAYS, Way};
pub use parity::InversionTest;
pub use permutation::factorial;
pub use random::Random;
pub use solve::{MAX_CYCLE_CELLS, MAX_SHORTEST_CELLS, ThreeCycle, solve, solve_between};

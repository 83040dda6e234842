//! The puzzle crate's tests, in one binary.

mod boards;
mod census;
mod published;
mod reference;
mod solving;
mod variants;

use proofpress_puzzle::{Board, Census};

const LOYD: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn census(width: usize, height: usize) -> Census {
    let mut census = Census::new(width, height).unwrap();
    census.finish(|_| {});
    census
}

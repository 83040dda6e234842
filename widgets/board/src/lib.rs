//! The `puzzle` crate as a WebAssembly module. Nothing here does mathematics: it converts values.

mod board;
mod census;

pub use board::{Board, Inversions};
pub use census::{Census, HomeCounts, count_arrangements, factorial, theta_islands};

use wasm_bindgen::JsError;

fn thrown(error: proofpress_puzzle::Error) -> JsError {
    JsError::new(&error.to_string())
}

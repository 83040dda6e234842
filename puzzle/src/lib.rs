//! The mathematics of sliding-tile puzzles.

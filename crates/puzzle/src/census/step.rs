//! One step of the search, cut into pieces that share no memory that they write.

use super::{Layer, shuffle::Shuffle};
use crate::{Board, factorial};

/// From this many tiles up, a plane splits by its first tile into whole words, and is worth splitting.
const SPLIT_FROM_TILES: usize = 9;

/// What each move does to the planes of one size of board.
pub(super) struct Moves {
    pub start: Board,
    pub plane_words: usize,
    piece_words: usize,
    /// For each cell with another below it: the gap going down from it, and coming up to it.
    vertical: Vec<[Shuffle; 2]>,
}

/// Part of one plane of the next layer, and the same part of the boards seen.
pub(super) struct Piece<'a> {
    gap: usize,
    first_word: usize,
    next: &'a mut [u64],
    seen: &'a mut [u64],
}

/// How many new boards a piece held.
pub(super) struct Found {
    pub gap: usize,
    pub boards: u64,
}

impl Moves {
    pub fn new(start: &Board) -> Self {
        let (width, tiles) = (start.width(), start.cells() - 1);
        let plane_words = (factorial(tiles).unwrap_or(0) as usize).div_ceil(64);
        let piece_words = plane_words / if tiles >= SPLIT_FROM_TILES { tiles } else { 1 };
        let vertical = (0..start.cells() - width).map(|cell| Shuffle::pair(tiles - cell, width));
        Self {
            start: start.clone(),
            plane_words,
            piece_words,
            vertical: vertical.collect(),
        }
    }

    /// The pieces of every plane that a move from `from` can land in.
    pub fn pieces<'a>(
        &self,
        from: &Layer,
        next: &'a mut [u64],
        seen: &'a mut [u64],
    ) -> Vec<Piece<'a>> {
        let parts = next
            .chunks_mut(self.piece_words)
            .zip(seen.chunks_mut(self.piece_words));
        let pieces = parts.enumerate().map(|(index, (next, seen))| {
            let word = index * self.piece_words;
            Piece {
                gap: word / self.plane_words,
                first_word: word % self.plane_words,
                next,
                seen,
            }
        });
        pieces
            .filter(|piece| self.sources(from, piece.gap).next().is_some())
            .collect()
    }

    /// Fills a piece with the unseen boards that are one move from `from`, and marks them seen.
    pub fn fill(&self, from: &Layer, piece: Piece) -> Found {
        let Piece {
            gap,
            first_word,
            next,
            seen,
        } = piece;
        let width = self.start.width();
        next.fill(0);
        for source in self.sources(from, gap) {
            let plane = &from.bits[source * self.plane_words..][..self.plane_words];
            if source + width == gap {
                self.vertical[source][0].apply(plane, first_word, next);
            } else if gap + width == source {
                self.vertical[gap][1].apply(plane, first_word, next);
            } else {
                next.iter_mut()
                    .zip(&plane[first_word..])
                    .for_each(|(next, word)| *next |= word);
            }
        }
        let mut boards = 0;
        for (next, seen) in next.iter_mut().zip(seen) {
            *next &= !*seen;
            *seen |= *next;
            boards += u64::from(next.count_ones());
        }
        Found { gap, boards }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn fill_in_parallel(&self, from: &Layer, pieces: Vec<Piece>) -> Vec<Found> {
        use std::{sync::Mutex, thread};

        if self.piece_words == self.plane_words {
            // A whole step of a small board takes less time than starting a thread.
            return pieces
                .into_iter()
                .map(|piece| self.fill(from, piece))
                .collect();
        }
        let (pending, found) = (Mutex::new(pieces), Mutex::new(Vec::new()));
        let take = || pending.lock().expect("no worker panics").pop();
        let work = || {
            while let Some(piece) = take() {
                let result = self.fill(from, piece);
                found.lock().expect("no worker panics").push(result);
            }
        };
        thread::scope(|scope| {
            for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
                // If no thread can be had, this one does its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        found.into_inner().expect("no worker panics")
    }

    /// The cells beside `gap` whose planes hold any board.
    fn sources(&self, from: &Layer, gap: usize) -> impl Iterator<Item = usize> {
        self.start
            .neighbours(gap)
            .filter(|&cell| from.counts[cell] > 0)
    }
}

//! A breadth-first search of every board that slides can reach. It never consults parity.
//!
//! A board is the gap's cell and the rank of the tiles' reading order, and a set of boards is one
//! *plane* of bits for each cell of the gap. A sideways move keeps the order, so it carries whole
//! words from one plane to the next. An upward or downward move reorders a plane: see [`shuffle`].

mod shuffle;
mod step;
mod survey;

pub use survey::{HomeCounts, Survey, count_arrangements};

use crate::{
    Board, Error, factorial,
    permutation::{rank, unrank},
};
use step::Moves;

/// The most cells of a census. Twelve take 180 MB; thirteen would take 2,335 MB.
pub const MAX_CENSUS_CELLS: usize = 12;

/// The boards found so far, and how many lie at each distance from the start.
///
/// ```
/// let mut census = proofpress_puzzle::Census::new(3, 2)?;
/// while census.advance() {}
/// assert_eq!((census.reachable(), census.diameter()), (360, 21));
/// # Ok::<(), proofpress_puzzle::Error>(())
/// ```
pub struct Census {
    moves: Moves,
    seen: Vec<u64>,
    newest: Layer,
    spare: Layer,
    by_distance: Vec<u64>,
    done: bool,
}

/// The boards at one distance. A plane whose count is 0 is never read, and may hold stale bits.
struct Layer {
    bits: Vec<u64>,
    counts: Vec<u64>,
}

impl Census {
    /// A census that has so far found only the solved board.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        Self::starting_at(&Board::solved(width, height)?)
    }

    /// A census that has so far found only `start`.
    pub fn starting_at(start: &Board) -> Result<Self, Error> {
        Self::check_size(start.width(), start.height())?;
        let moves = Moves::new(start);
        let words = moves.plane_words * start.cells();
        let layer = || Layer {
            bits: vec![0; words],
            counts: vec![0; start.cells()],
        };
        let (seen, newest, spare) = (vec![0; words], layer(), layer());
        let mut census = Self {
            moves,
            seen,
            newest,
            spare,
            by_distance: vec![1],
            done: false,
        };
        let (word, bit) = census.place(start.gap(), rank(start.order(), start.cells() - 1));
        census.seen[word] = bit;
        census.newest.bits[word] = bit;
        census.newest.counts[start.gap()] = 1;
        Ok(census)
    }

    /// Refuses a size that is too large, saying how much memory it would take.
    pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
        match width.saturating_mul(height) {
            0 => Err(Error::Empty),
            1..=MAX_CENSUS_CELLS => Ok(()),
            cells => {
                // Three sets, of one bit for each arrangement.
                let megabytes = factorial(cells).map(|all| all / 8 * 3 / 1_000_000);
                Err(Error::CensusTooLarge {
                    width,
                    height,
                    megabytes,
                })
            }
        }
    }

    /// Finds the boards one move farther out. Returns false when there are none.
    pub fn advance(&mut self) -> bool {
        self.advance_with(|moves, from, pieces| {
            pieces
                .into_iter()
                .map(|piece| moves.fill(from, piece))
                .collect()
        })
    }

    /// Runs to the end on all cores, calling `progress` after each distance.
    #[cfg(not(target_family = "wasm"))]
    pub fn finish(&mut self, mut progress: impl FnMut(&Self)) {
        while self.advance_with(Moves::fill_in_parallel) {
            progress(self);
        }
    }

    /// Whether the search has run out of new boards.
    pub fn is_done(&self) -> bool {
        self.done
    }

    /// How many boards lie at each distance from the start.
    pub fn by_distance(&self) -> &[u64] {
        &self.by_distance
    }

    /// How many boards have been found.
    pub fn reachable(&self) -> u64 {
        self.by_distance.iter().sum()
    }

    /// The greatest distance from the start at which a board has been found.
    pub fn diameter(&self) -> usize {
        self.by_distance.len() - 1
    }

    /// Whether the board has been found. One of another size never is.
    pub fn contains(&self, board: &Board) -> bool {
        let start = &self.moves.start;
        (board.width(), board.height()) == (start.width(), start.height())
            && self.has(board.gap(), rank(board.order(), board.cells() - 1))
    }

    /// The boards at the greatest distance so far, by the gap's cell and then in dictionary order.
    pub fn farthest(&self) -> impl Iterator<Item = Board> {
        let start = &self.moves.start;
        let planes = self.newest.bits.chunks(self.moves.plane_words).enumerate();
        planes
            .filter(|&(gap, _)| self.newest.counts[gap] > 0)
            .flat_map(move |(gap, plane)| {
                ones(plane).map(move |rank| {
                    let mut tiles = unrank(rank, start.cells() - 1);
                    tiles.insert(gap, 0);
                    Board::trusted(start.width(), start.height(), tiles)
                })
            })
    }

    fn advance_with(
        &mut self,
        fill_all: impl Fn(&Moves, &Layer, Vec<step::Piece>) -> Vec<step::Found>,
    ) -> bool {
        if self.done {
            return false;
        }
        let pieces = self
            .moves
            .pieces(&self.newest, &mut self.spare.bits, &mut self.seen);
        let found = fill_all(&self.moves, &self.newest, pieces);
        self.spare.counts.fill(0);
        found
            .iter()
            .for_each(|found| self.spare.counts[found.gap] += found.boards);
        let total = self.spare.counts.iter().sum();
        self.done = total == 0;
        if !self.done {
            self.by_distance.push(total);
            std::mem::swap(&mut self.newest, &mut self.spare);
        }
        !self.done
    }

    fn has(&self, gap: usize, rank: usize) -> bool {
        let (word, bit) = self.place(gap, rank);
        self.seen[word] & bit != 0
    }

    fn place(&self, gap: usize, rank: usize) -> (usize, u64) {
        (gap * self.moves.plane_words + rank / 64, 1 << (rank % 64))
    }
}

/// The places of the set bits.
fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words
        .iter()
        .enumerate()
        .filter(|&(_, &word)| word != 0)
        .flat_map(|(index, &word)| {
            (0..64)
                .filter(move |bit| word >> bit & 1 == 1)
                .map(move |bit| index * 64 + bit)
        })
}

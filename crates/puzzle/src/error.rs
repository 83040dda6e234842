//! Everything that can be wrong with a puzzle, in words fit to show to whoever typed it.

use std::fmt;

use crate::{MAX_CELLS, MAX_CENSUS_CELLS, MAX_CYCLE_CELLS, MAX_VERTICES, MAX_WAYS, Tile};

/// Why a board, a move or a request was refused. Rows and moves are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The board has no cells.
    Empty,
    /// The board has more than [`MAX_CELLS`] cells.
    TooLarge { width: usize, height: usize },
    /// A word is neither a number nor a sign for the gap.
    NotATile(String),
    /// A row differs in length from the first.
    Ragged {
        row: usize,
        found: usize,
        expected: usize,
    },
    /// A flat list of tiles does not fill the board.
    WrongCount { found: usize, expected: usize },
    /// A tile's number is too high for the board.
    OutOfRange {
        tile: Tile,
        highest: Tile,
        missing: Tile,
    },
    /// One tile is there twice, so another is missing.
    Repeated { tile: Tile, missing: Tile },
    /// A move names a tile that does not touch the gap.
    IllegalMove { step: usize, tile: Tile },
    /// A census would not fit in memory. `megabytes` is `None` when it is past counting in 64 bits.
    CensusTooLarge {
        width: usize,
        height: usize,
        megabytes: Option<u64>,
    },
    /// A three-cycle was asked of a strip or of a board with more than [`MAX_CYCLE_CELLS`] cells.
    CycleSize,
    /// A three-cycle was asked of tiles that are not three different ones on the board.
    CycleTiles,
    /// The three tiles cannot be brought together.
    CycleUnreachable,
    /// A graph has no edges, or more than [`MAX_VERTICES`] vertices.
    GraphSize(usize),
    /// An edge joins a vertex to itself.
    Loop(usize),
    /// A lettered board has this many gaps, rather than one.
    Gaps(usize),
    /// Two lettered boards differ in shape.
    DifferentShapes,
    /// Two lettered boards hold different numbers of this letter.
    DifferentLetters(char),
    /// Equal letters can be matched up in more than [`MAX_WAYS`] ways.
    TooManyWays,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the board is empty"),
            Self::TooLarge { width, height } => {
                write!(
                    f,
                    "a {width}×{height} board is too large: the limit is {MAX_CELLS} cells"
                )
            }
            Self::NotATile(word) => {
                write!(
                    f,
                    "“{word}” is not a tile: write a number, or 0, _ or . for the gap"
                )
            }
            Self::Ragged {
                row,
                found,
                expected,
            } => {
                write!(
                    f,
                    "row {row} has length {found}, but row 1 has length {expected}"
                )
            }
            Self::WrongCount { found, expected } => {
                write!(
                    f,
                    "the board has {expected} cells, but the list has {found}"
                )
            }
            Self::OutOfRange {
                tile,
                highest,
                missing,
            } => write!(
                f,
                "tile {tile} is too high for a board whose tiles go up to {highest}, and {} is missing",
                Named(*missing)
            ),
            Self::Repeated { tile, missing } => {
                write!(
                    f,
                    "{} is repeated and {} is missing",
                    Named(*tile),
                    Named(*missing)
                )
            }
            Self::IllegalMove { step, tile } => {
                write!(
                    f,
                    "move {step} is not possible: there is no tile {tile} next to the gap"
                )
            }
            Self::CensusTooLarge {
                width,
                height,
                megabytes,
            } => {
                let cells = width.saturating_mul(*height);
                write!(
                    f,
                    "a census of {width}×{height} has {cells}! arrangements and needs "
                )?;
                match megabytes {
                    Some(megabytes) => write!(f, "{megabytes} MB")?,
                    None => f.write_str("millions of terabytes")?,
                }
                write!(f, " of memory: the limit is {MAX_CENSUS_CELLS} cells")
            }
            Self::CycleSize => write!(
                f,
                "a three-cycle needs a board of at least 2×2 and at most {MAX_CYCLE_CELLS} cells"
            ),
            Self::CycleTiles => {
                f.write_str("a three-cycle needs three different tiles of the board")
            }
            Self::CycleUnreachable => f.write_str("these tiles cannot be brought into one block"),
            Self::GraphSize(vertices) => {
                write!(
                    f,
                    "the graph has {vertices} vertices, but needs from 2 to {MAX_VERTICES}"
                )
            }
            Self::Loop(vertex) => write!(f, "an edge joins vertex {vertex} to itself"),
            Self::Gaps(gaps) => write!(
                f,
                "the board has {gaps} gaps, but needs one, written _ or ."
            ),
            Self::DifferentShapes => f.write_str("the start and the goal differ in shape"),
            Self::DifferentLetters(letter) => {
                write!(
                    f,
                    "the start and the goal hold different numbers of “{letter}”"
                )
            }
            Self::TooManyWays => {
                write!(
                    f,
                    "the repeated letters can be matched up in more than {MAX_WAYS} ways"
                )
            }
        }
    }
}

impl std::error::Error for Error {}

struct Named(Tile);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.write_str("the gap"),
            tile => write!(f, "tile {tile}"),
        }
    }
}

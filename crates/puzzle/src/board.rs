//! A rectangular board, and the moves that can be made on it.

use crate::Error;

/// A tile's number. The gap is 0.
pub type Tile = u16;

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 2500;

/// An arrangement of tiles: each of `0..width * height` exactly once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    height: usize,
    tiles: Vec<Tile>,
    gap: usize,
}

impl Board {
    /// The board with these tiles, listed row by row.
    pub fn new(width: usize, height: usize, tiles: Vec<Tile>) -> Result<Self, Error> {
        let cells = Self::cells_in(width, height)?;
        if tiles.len() != cells {
            return Err(Error::WrongCount {
                found: tiles.len(),
                expected: cells,
            });
        }
        let highest = (cells - 1) as Tile;
        let missing = || {
            (0..=highest)
                .find(|tile| !tiles.contains(tile))
                .unwrap_or(0)
        };
        let mut present = vec![false; cells];
        for &tile in &tiles {
            match present.get_mut(usize::from(tile)) {
                None => {
                    return Err(Error::OutOfRange {
                        tile,
                        highest,
                        missing: missing(),
                    });
                }
                Some(true) => {
                    return Err(Error::Repeated {
                        tile,
                        missing: missing(),
                    });
                }
                Some(slot) => *slot = true,
            }
        }
        Ok(Self::trusted(width, height, tiles))
    }

    /// The tiles in order, with the gap last.
    pub fn solved(width: usize, height: usize) -> Result<Self, Error> {
        let cells = Self::cells_in(width, height)?;
        Ok(Self::trusted(
            width,
            height,
            (1..cells as Tile).chain([0]).collect(),
        ))
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of cells, the gap's included.
    pub fn cells(&self) -> usize {
        self.tiles.len()
    }

    /// What each cell holds, row by row.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The cell that holds the gap.
    pub fn gap(&self) -> usize {
        self.gap
    }

    /// The cell that holds `tile`, if the board has such a tile.
    pub fn cell_of(&self, tile: Tile) -> Option<usize> {
        self.tiles.iter().position(|&other| other == tile)
    }

    /// Whether the board is a single row or column, on which no tile can pass another.
    pub fn is_strip(&self) -> bool {
        self.width == 1 || self.height == 1
    }

    pub fn is_solved(&self) -> bool {
        self.tiles
            .iter()
            .zip(1..self.cells() as Tile)
            .all(|(&other, due)| other == due)
    }

    /// The tiles that stand in a different cell on `other`, in this board's reading order.
    pub fn moved(&self, other: &Self) -> Vec<Tile> {
        let pairs = self.tiles.iter().zip(&other.tiles);
        pairs
            .filter(|&(here, there)| *here != 0 && here != there)
            .map(|(&here, _)| here)
            .collect()
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (row, column) = self.row_and_column(cell);
        [
            (row > 0).then(|| cell - self.width),
            (column > 0).then(|| cell - 1),
            (column + 1 < self.width).then(|| cell + 1),
            (row + 1 < self.height).then(|| cell + self.width),
        ]
        .into_iter()
        .flatten()
    }

    /// The tiles that can be slid now.
    pub fn movable(&self) -> impl Iterator<Item = Tile> {
        self.neighbours(self.gap).map(|cell| self.tiles[cell])
    }

    /// Slides `tile` into the gap. Returns false, and changes nothing, if it does not touch the gap.
    #[must_use]
    pub fn slide(&mut self, tile: Tile) -> bool {
        let from = self
            .neighbours(self.gap)
            .find(|&cell| self.tiles[cell] == tile);
        from.map(|cell| self.move_gap(cell)).is_some()
    }

    /// Lifts two tiles out and exchanges them; either may be the gap. Returns false, and changes
    /// nothing, if one of them is not on the board.
    #[must_use]
    pub fn exchange(&mut self, a: Tile, b: Tile) -> bool {
        let cells = self.cell_of(a).zip(self.cell_of(b));
        cells.map(|(a, b)| self.exchange_cells(a, b)).is_some()
    }

    /// The board that results from sliding these tiles in turn.
    pub fn replay(&self, moves: &[Tile]) -> Result<Self, Error> {
        let mut board = self.clone();
        match moves.iter().position(|&tile| !board.slide(tile)) {
            Some(index) => Err(Error::IllegalMove {
                step: index + 1,
                tile: moves[index],
            }),
            None => Ok(board),
        }
    }

    /// For tiles that are an arrangement by construction.
    pub(crate) fn trusted(width: usize, height: usize, tiles: Vec<Tile>) -> Self {
        let gap = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        Self {
            width,
            height,
            tiles,
            gap,
        }
    }

    pub(crate) fn cells_in(width: usize, height: usize) -> Result<usize, Error> {
        match width.saturating_mul(height) {
            0 => Err(Error::Empty),
            cells @ 1..=MAX_CELLS => Ok(cells),
            _ => Err(Error::TooLarge { width, height }),
        }
    }

    /// Puts the gap in `cell`, and returns the tile that gave way.
    pub(crate) fn move_gap(&mut self, cell: usize) -> Tile {
        let tile = self.tiles[cell];
        self.tiles[self.gap] = tile;
        self.tiles[cell] = 0;
        self.gap = cell;
        tile
    }

    pub(crate) fn exchange_cells(&mut self, a: usize, b: usize) {
        self.tiles.swap(a, b);
        if self.gap == a {
            self.gap = b;
        } else if self.gap == b {
            self.gap = a;
        }
    }

    /// The tiles that come before the gap, to be reordered.
    pub(crate) fn before_gap(&mut self) -> &mut [Tile] {
        &mut self.tiles[..self.gap]
    }

    /// The tiles in reading order, without the gap.
    pub(crate) fn order(&self) -> impl Iterator<Item = Tile> + Clone {
        self.tiles.iter().copied().filter(|&tile| tile != 0)
    }

    /// The taxicab distance between two cells.
    pub(crate) fn distance(&self, a: usize, b: usize) -> usize {
        let (a, b) = (self.row_and_column(a), self.row_and_column(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }

    pub(crate) fn row_and_column(&self, cell: usize) -> (usize, usize) {
        // Cells fit in 32 bits, where division is quicker.
        let (cell, width) = (cell as u32, self.width as u32);
        ((cell / width) as usize, (cell % width) as usize)
    }
}

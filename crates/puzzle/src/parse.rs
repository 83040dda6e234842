//! Boards as people type them, and as they are printed.

use std::{fmt, str::FromStr};

use crate::{Board, Error, Tile};

/// Rows end at `/` or a line end; spaces or commas part the tiles; `0`, `_` or `.` is the gap.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height, tiles) = grid(text, |row| {
            row.split(is_separator)
                .filter(|word| !word.is_empty())
                .map(tile)
                .collect()
        })?;
        Self::new(width, height, tiles)
    }
}

/// One line, such as `1 2/3 0`, which parses back to the same board.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles().iter().enumerate() {
            if cell > 0 {
                f.write_str(if cell % self.width() == 0 { "/" } else { " " })?;
            }
            write!(f, "{tile}")?;
        }
        Ok(())
    }
}

/// Reads rows of equal length, passing over empty ones, into a width, a height and the cells.
pub(crate) fn grid<T>(
    text: &str,
    read_row: impl Fn(&str) -> Result<Vec<T>, Error>,
) -> Result<(usize, usize, Vec<T>), Error> {
    let (mut width, mut height, mut cells) = (0, 0, Vec::new());
    for row in text.split(['/', '\n', '\r']) {
        let row = read_row(row)?;
        if row.is_empty() {
            continue;
        }
        height += 1;
        if height == 1 {
            width = row.len();
        } else if row.len() != width {
            return Err(Error::Ragged {
                row: height,
                found: row.len(),
                expected: width,
            });
        }
        cells.extend(row);
    }
    Board::cells_in(width, height)?;
    Ok((width, height, cells))
}

pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == '\u{feff}'
}

fn tile(word: &str) -> Result<Tile, Error> {
    match word {
        "_" | "." => Ok(0),
        _ => word.parse().map_err(|_| Error::NotATile(word.into())),
    }
}

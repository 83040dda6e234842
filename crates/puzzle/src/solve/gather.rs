//! The shortest way to place a few tiles, with no care for the others.

use crate::{Board, Tile};

/// The cells that the gap must visit, staying inside `window`, until `done` accepts the cells of the
/// gap and of `tiles`, in that order. All of them must start inside the window.
pub(super) fn gather(
    board: &Board,
    window: &[usize],
    tiles: &[Tile],
    done: &dyn Fn(&[usize]) -> bool,
) -> Option<Vec<usize>> {
    const UNSEEN: u32 = u32::MAX;
    // A state has one digit for each piece: its place in the window.
    let mut digit = vec![None; board.cells()];
    window
        .iter()
        .enumerate()
        .for_each(|(place, &cell)| digit[cell] = Some(place));
    let encode = |cells: &[usize]| {
        cells
            .iter()
            .rev()
            .try_fold(0, |state, &cell| Some(state * window.len() + digit[cell]?))
    };

    let mut cells = vec![board.gap()];
    for &tile in tiles {
        cells.push(board.cell_of(tile)?);
    }
    let start = encode(&cells)?;
    let mut parent = vec![UNSEEN; window.len().pow(cells.len() as u32)];
    parent[start] = start as u32;
    let (mut queue, mut head, mut moved) = (vec![start], 0, cells.clone());
    let mut state = loop {
        let state = *queue.get(head)?;
        head += 1;
        cells.iter_mut().fold(state, |rest, cell| {
            *cell = window[rest % window.len()];
            rest / window.len()
        });
        if done(&cells) {
            break state;
        }
        for to in board.neighbours(cells[0]) {
            for (after, &before) in moved.iter_mut().zip(&cells) {
                *after = if before == to { cells[0] } else { before };
            }
            moved[0] = to;
            if let Some(next) = encode(&moved).filter(|&next| parent[next] == UNSEEN) {
                parent[next] = state as u32;
                queue.push(next);
            }
        }
    };

    let mut path = Vec::new();
    while state != start {
        path.push(window[state % window.len()]);
        state = parent[state] as usize;
    }
    path.reverse();
    Some(path)
}

//! Agreement with published results.

use proofpress_puzzle::{Board, solve};

use crate::{census, published};

const UNSET: &str = "PROOFPRESS_REFERENCE_DATA names the folder of reference data";

#[test]
#[ignore = "needs the reference data"]
fn the_census_matches_the_oeis_at_every_distance() {
    for (width, height) in [(3, 2), (4, 2), (3, 3), (4, 3)] {
        let expected = published::distances(width, height).expect(UNSET);
        assert_eq!(
            census(width, height).by_distance(),
            expected,
            "{width}×{height}"
        );
    }
}

#[test]
#[ignore = "needs the reference data"]
fn korfs_hundred_boards_are_solved() {
    let table = published::read("korf100.tsv").expect(UNSET);
    assert_eq!(table.lines().skip(1).count(), 100);
    for line in table.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let optimal: usize = fields[1].parse().unwrap();
        let tiles = fields[2]
            .split(' ')
            .map(|tile| tile.parse().unwrap())
            .collect();
        let board = Board::new(4, 4, tiles).unwrap();
        assert!(
            board.is_solvable() && board.inversion_test().passes,
            "{board}"
        );
        let moves = solve(&board).unwrap();
        assert!(board.replay(&moves).unwrap().is_solved(), "{board}");
        assert!(
            moves.len() >= optimal && moves.len() % 2 == optimal % 2,
            "{board}"
        );
    }
}

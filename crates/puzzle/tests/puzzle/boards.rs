//! Reading boards, moving on them, the two tests, and dealing.

use std::collections::HashMap;

use proofpress_puzzle::{Board, Error, Random};

use crate::{LOYD, board, census};

#[test]
fn a_board_reads_the_same_however_it_is_typed() {
    for text in [
        "1,2,3\n4,5,_\n",
        "\u{feff} 1  2\t3\r\n\r\n4, 5, .",
        "/1 2 3 / 4 5 0/",
        "1 2 3\r4 5 0",
    ] {
        assert_eq!(board(text), Board::solved(3, 2).unwrap(), "{text:?}");
    }
    assert_eq!(board(LOYD).to_string(), LOYD);
}

#[test]
fn a_bad_board_names_its_fault() {
    for (text, message) in [
        (" / ", "the board is empty"),
        ("1 2/2 0", "tile 2 is repeated and tile 3 is missing"),
        ("1 0/2 _", "the gap is repeated and tile 3 is missing"),
        (
            "1 2/3 4",
            "tile 4 is too high for a board whose tiles go up to 3, and the gap is missing",
        ),
        (
            "1 2 3/4 5/6 7 0",
            "row 2 has length 2, but row 1 has length 3",
        ),
        (
            "1 x/2 0",
            "“x” is not a tile: write a number, or 0, _ or . for the gap",
        ),
        (
            &"1 ".repeat(2501),
            "a 2501×1 board is too large: the limit is 2500 cells",
        ),
    ] {
        assert_eq!(text.parse::<Board>().unwrap_err().to_string(), message);
    }
    assert_eq!(
        Board::new(2, 2, vec![1, 0]),
        Err(Error::WrongCount {
            found: 2,
            expected: 4
        })
    );
    assert!(Board::solved(usize::MAX, 2).is_err());
}

#[test]
fn only_a_neighbour_of_the_gap_slides() {
    let mut start = board("1 2 3/0 4 5");
    for tile in [3, 0, 5, 9] {
        assert!(!start.slide(tile), "{tile}");
    }
    assert!(!start.exchange(1, 9));
    assert_eq!(start.replay(&[4, 5]), Board::solved(3, 2));
    assert_eq!(
        start.replay(&[4, 3]),
        Err(Error::IllegalMove { step: 2, tile: 3 })
    );
}

#[test]
fn the_14_15_board_fails_both_tests() {
    let (loyd, solved) = (board(LOYD), Board::solved(4, 4).unwrap());
    assert_eq!(
        (
            loyd.sign(),
            loyd.gap_distance(),
            loyd.j(),
            loyd.is_solvable()
        ),
        (-1, 0, -1, false)
    );
    assert_eq!((solved.j(), solved.is_solvable()), (1, true));
    let working = |board: &Board| {
        let test = board.inversion_test();
        (test.inversions, test.gap_row, test.total, test.passes)
    };
    assert_eq!(working(&solved), (0, 1, 1, true));
    assert_eq!(working(&loyd), (1, 1, 2, false));
}

#[test]
fn the_1896_challenge_is_solved_with_the_gap_first() {
    let moves = [
        14, 11, 12, 8, 7, 6, 10, 12, 8, 7, 4, 3, 6, 4, 7, 8, 4, 10, 5, 9, 12, 4, 8, 14, 11, 15, 13,
        12, 4, 8, 14, 11, 15, 14, 10, 6, 2, 5, 9, 4, 8, 9, 5, 1,
    ];
    assert_eq!(
        board(LOYD).replay(&moves),
        Board::new(4, 4, (0..16).collect())
    );
}

#[test]
fn slides_keep_j_and_exchanges_flip_it() {
    let mut random = Random::new(1);
    for seed in 0..200 {
        let mut board = Board::random(2 + random.below(8), 1 + random.below(8), seed).unwrap();
        for _ in 0..40 {
            let (sign, j) = (board.sign(), board.j());
            let movable: Vec<_> = board.movable().collect();
            assert!(board.slide(movable[random.below(movable.len())]));
            assert_eq!((board.sign(), board.j()), (-sign, j), "{board}");

            let [a, b] = [(); 2].map(|()| 1 + random.below(board.cells() - 1) as u16);
            assert!(board.exchange(a, b));
            assert_eq!(board.j(), if a == b { j } else { -j }, "{board}");
            assert_eq!(board.inversion_test().passes, board.j() == 1, "{board}");
        }
        let by_tile: usize = board
            .inversions_by_tile()
            .iter()
            .map(|&(_, count)| count)
            .sum();
        assert_eq!(by_tile, board.inversions());
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn on_a_strip_j_is_not_enough() {
    for text in ["2 3 1 0", "2/3/1/0"] {
        assert_eq!((board(text).j(), board(text).is_solvable()), (1, false));
    }
    assert!(board("1 0 2 3").is_solvable());
}

#[test]
fn every_solvable_board_is_dealt_about_equally_often() {
    for (width, height) in [(3, 2), (2, 2), (5, 1)] {
        let census = census(width, height);
        let boards = census.reachable();
        let mut dealt = HashMap::<Board, u64>::new();
        for seed in 0..boards * 100 {
            *dealt
                .entry(Board::random(width, height, seed).unwrap())
                .or_default() += 1;
        }
        assert_eq!(dealt.len() as u64, boards);
        assert!(dealt.keys().all(|board| census.contains(board)));
        // Chi-squared has mean `boards - 1` and variance twice that; allow four deviations.
        let chi_squared = dealt
            .values()
            .map(|count| count.abs_diff(100).pow(2))
            .sum::<u64>()
            / 100;
        assert!(
            chi_squared < boards + 4 * (2 * boards).isqrt(),
            "{chi_squared}"
        );
    }
}

//! The solver and the three-cycle construction.

use proofpress_puzzle::{Board, Census, Error, Random, ThreeCycle, solve, solve_between};

use crate::{LOYD, board};

#[test]
fn random_boards_of_random_sizes_are_solved() {
    let mut random = Random::new(2);
    let sizes: Vec<_> = (0..150)
        .map(|_| (1 + random.below(20), 1 + random.below(20)))
        .collect();
    // Narrow boards leave the least room, so they are tried most.
    let narrow = [(2, 5), (5, 2), (3, 4), (4, 3), (4, 4)].repeat(1000);
    for (width, height) in [sizes, narrow, vec![(1, 1), (20, 20), (2, 20), (20, 2)]].concat() {
        let mut board = Board::random(width, height, random.next_u64()).unwrap();
        let moves = solve(&board).unwrap_or_else(|| panic!("no solution of {board}"));
        assert!(board.replay(&moves).unwrap().is_solved(), "{board}");
        if board.exchange(1, 2) {
            assert_eq!(solve(&board), None, "{board}");
        }
    }
}

#[test]
fn a_solved_board_needs_no_moves() {
    assert_eq!(solve(&Board::solved(5, 4).unwrap()), Some(vec![]));
    assert_eq!(solve(&board(LOYD)), None);
}

#[test]
fn small_boards_get_shortest_solutions() {
    for (width, height) in [(3, 3), (2, 2), (3, 2), (2, 4)] {
        let mut census = Census::new(width, height).unwrap();
        while census.advance() {
            for board in census
                .farthest()
                .step_by(2000)
                .chain(census.farthest().last())
            {
                let moves = solve(&board).unwrap();
                assert_eq!(moves.len(), census.diameter(), "{board}");
                assert!(board.replay(&moves).unwrap().is_solved());
            }
        }
    }
}

#[test]
fn any_board_leads_to_any_other_in_its_half() {
    for seed in 0..100 {
        let (width, height) = (1 + seed as usize % 5, 4);
        let [mut from, mut to] =
            [seed, seed + 100].map(|s| Board::random(width, height, s).unwrap());
        assert_eq!(
            from.replay(&solve_between(&from, &to).unwrap()).as_ref(),
            Ok(&to)
        );
        assert!(from.exchange(1, 2));
        assert_eq!(solve_between(&from, &to), None);
        assert!(to.exchange(1, 2));
        assert_eq!(from.replay(&solve_between(&from, &to).unwrap()), Ok(to));
    }
    assert_eq!(solve_between(&board("1 0"), &board("1/0")), None);
}

#[test]
fn any_three_tiles_can_be_cycled_alone() {
    let mut random = Random::new(3);
    for (width, height) in [(2, 2), (3, 2), (2, 3), (3, 3), (4, 4)].repeat(12) {
        let start = Board::random(width, height, random.next_u64()).unwrap();
        let mut pool: Vec<u16> = (1..start.cells() as u16).collect();
        let [a, b, c] = [(); 3].map(|()| pool.swap_remove(random.below(pool.len())));
        let cycle = ThreeCycle::new(&start, [a, b, c]).unwrap();
        let end = start.replay(&cycle.moves()).unwrap();
        assert_eq!(
            [a, b, c].map(|t| end.cell_of(t)),
            [b, c, a].map(|t| start.cell_of(t))
        );
        assert_eq!(start.moved(&end).len(), 3);
        assert_eq!(
            (cycle.round.len(), cycle.back.len()),
            (4, cycle.there.len())
        );
    }
}

#[test]
fn a_three_cycle_needs_three_tiles_and_room() {
    for tiles in [[1, 1, 2], [0, 1, 2], [1, 2, 16]] {
        assert_eq!(ThreeCycle::new(&board(LOYD), tiles), Err(Error::CycleTiles));
    }
    assert_eq!(
        ThreeCycle::new(&board("1 2 3 0"), [1, 2, 3]),
        Err(Error::CycleSize)
    );
    assert_eq!(
        ThreeCycle::new(&Board::solved(9, 9).unwrap(), [1, 2, 3]),
        Err(Error::CycleSize)
    );
}

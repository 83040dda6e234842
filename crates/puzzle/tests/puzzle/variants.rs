//! The puzzle on graphs, and with letters.

use proofpress_puzzle::{Error, Graph, Letters};

#[test]
fn wilsons_exception_has_six_islands() {
    let theta = Graph::theta();
    assert_eq!(
        (theta.vertices(), theta.edges(), theta.is_bipartite()),
        (7, 8, false)
    );
    assert_eq!(theta.islands(), [840; 6]);
}

#[test]
fn other_graphs_give_all_or_half_unless_they_are_cycles() {
    let ring = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0)];
    let with = |chord| Graph::new(&[&ring[..], &[chord]].concat()).unwrap();
    assert_eq!(
        (with((0, 3)).is_bipartite(), with((0, 3)).islands()),
        (true, vec![360; 2])
    );
    assert_eq!(
        (with((0, 2)).is_bipartite(), with((0, 2)).islands()),
        (false, vec![720])
    );
    assert_eq!(
        (with((1, 0)).edges(), with((1, 0)).islands()),
        (6, vec![30; 24])
    );
}

#[test]
fn bad_graphs_are_refused() {
    assert_eq!(Graph::new(&[]), Err(Error::GraphSize(0)));
    assert_eq!(Graph::new(&[(0, 10)]), Err(Error::GraphSize(11)));
    assert_eq!(Graph::new(&[(0, 1), (1, 1)]), Err(Error::Loop(1)));
}

#[test]
fn pal_needs_the_rs_or_the_as_to_change_places_but_not_both() {
    let letters =
        Letters::new("RATE/YOUR/MIND/PLA_", "R A T E\nY O U R\nM I N D\nP A L .").unwrap();
    let ways = letters.ways();
    let summary: Vec<_> = ways
        .iter()
        .map(|way| (way.moved, way.moves.is_some()))
        .collect();
    assert_eq!(summary, [(2, false), (4, true), (3, true), (5, false)]);
    assert_eq!(letters.board().moved(&ways[1].target), [1, 8, 14, 15]);
    assert_eq!(letters.board().moved(&ways[2].target), [2, 14, 15]);
    for way in &ways[1..3] {
        let end = letters.board().replay(way.moves.as_ref().unwrap()).unwrap();
        assert_eq!(end, way.target);
        let spelt: String = end.tiles()[..15]
            .iter()
            .flat_map(|&t| letters.start()[t as usize - 1])
            .collect();
        assert_eq!(spelt, "RATEYOURMINDPAL");
    }
}

#[test]
fn bad_lettered_boards_are_refused() {
    for (start, goal, error) in [
        ("AB/CD", "AB/C_", Error::Gaps(0)),
        ("AB/C_", "ABC_", Error::DifferentShapes),
        ("AB/C_", "AB/D_", Error::DifferentLetters('C')),
        ("AAAA/AAA_", "AAAA/AAA_", Error::TooManyWays),
    ] {
        assert_eq!(Letters::new(start, goal), Err(error));
    }
}

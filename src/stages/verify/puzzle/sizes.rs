//! Counts over all the boards of a size: by search where they fit in memory, or by formula.

use num_bigint::BigUint;
use proofpress_puzzle::{Board, Census, Error, Tile};

use super::{Explained, boards::describe, refusal};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::value::Value;
use proofpress_markup::tree::Node;

/// Up to this many cells, listing every arrangement takes a fraction of a second.
const MAX_LISTED_CELLS: usize = 10;

const GIVEN: &str = "The size as the site's settings give it.";
const FACTORIAL: &str = "The factorial of the number of cells, multiplied out exactly.";

/// A size as it was asked for, and its solved board.
pub struct Size<'a> {
    node: &'a Node,
    solved: Board,
}

/// `census = ["3x3"]`, read and checked but not yet searched.
pub fn read_censuses(node: &Node) -> Result<Vec<Size<'_>>, Problems> {
    read(node, Census::check_size)
}

pub fn by_search(sizes: &[Size], progress: &dyn Fn(&str)) -> Result<Value, Diagnostic> {
    let searched = sizes.iter().map(|size| {
        let census = census(&size.solved, progress).map_err(|error| refusal(size.node, error))?;
        Ok((name(&size.solved), census.into()))
    });
    searched.collect::<Result<_, _>>().map(Value::Map)
}

/// `sizes = ["4x4"]`
pub fn by_formula(node: &Node) -> Result<Value, Problems> {
    let sizes = read(node, |_, _| Ok(()))?;
    Ok(Value::map(sizes.iter().map(|size| {
        (name(&size.solved), formula(&size.solved).into())
    })))
}

fn formula(solved: &Board) -> Explained {
    let arrangements = factorial(solved.cells());
    let (reachable, how) = if solved.is_strip() {
        (
            solved.cells().into(),
            "One board for each place of the gap, since on a strip no tile can pass another.",
        )
    } else {
        (
            &arrangements / 2u8,
            "Half of all arrangements, by the theorem. These boards were not searched.",
        )
    };
    shape(solved)
        .with(
            "unreachable",
            &arrangements - &reachable,
            "All arrangements, less the reachable ones.",
        )
        .with("arrangements", arrangements, FACTORIAL)
        .with("reachable", reachable, how)
}

fn census(solved: &Board, progress: &dyn Fn(&str)) -> Result<Explained, Error> {
    let census = search(solved, progress)?;
    let (values, arrangements, how) = if solved.cells() <= MAX_LISTED_CELLS {
        let (values, listed) = cross_checks(solved, &census, progress)?;
        (
            values,
            listed.into(),
            "Counted by listing every arrangement in turn, apart from the search.",
        )
    } else {
        (shape(solved), factorial(solved.cells()), FACTORIAL)
    };
    let last = "Among the last boards that the breadth-first search found.";
    Ok(values
        .with("unreachable", &arrangements - census.reachable(), "All arrangements, less those that the search found.")
        .with("arrangements", arrangements, how)
        .with("reachable", census.reachable(), "Counted by a breadth-first search from the solved board, which tries every slide and never consults parity.")
        .with("diameter", census.diameter(), "The last distance from solved at which the breadth-first search found a new board.")
        .with("by_distance", census.by_distance().to_vec(), "How many boards the search found at each distance from solved.")
        .with("farthest", Value::list(census.farthest().map(|board| describe(&board, last))), "The boards that take the most moves to solve."))
}

/// What listing every arrangement shows, and how many there were.
fn cross_checks(
    solved: &Board,
    census: &Census,
    progress: &dyn Fn(&str),
) -> Result<(Explained, u64), Error> {
    let (survey, home) = (census.survey(), census.home_counts());
    let (mut swapped, highest) = (solved.clone(), solved.cells() as Tile - 1);
    let other_island = if highest >= 2 && swapped.exchange(highest - 1, highest) {
        search(&swapped, progress)?.reachable()
    } else {
        0
    };
    let values = shape(solved)
        .with("positive", survey.positive, "Counted by working out J for every arrangement.")
        .with("search_agrees", survey.search_agrees, "Every arrangement was looked up in the search: this counts those found with J = +1 or missed with J = −1.")
        .with("tests_agree", survey.tests_agree, "Every arrangement was put to both tests: this counts those on which the inversion test agrees with J.")
        .with("other_island", other_island, "Counted by a second search, from the solved board with its last two tiles exchanged.")
        .with("gap_home", home.reached, "A count of the boards found by the search that have the gap in the last cell.")
        .with("even_orders", home.even, "Counted by listing every order of the tiles and taking its sign, apart from the search.")
        .with("gap_home_even", home.reached_even, "A count of the boards found by the search that have the gap home and an even order of tiles.")
        .with("two_swaps", home.two_swaps, "A count of the boards found by the search that have the gap home and just two tiles out of place.")
        .with("three_cycles", home.three_cycles, "A count of the boards found by the search that have the gap home and just three tiles out of place.");
    Ok((values, survey.arrangements))
}

fn search(start: &Board, progress: &dyn Fn(&str)) -> Result<Census, Error> {
    let mut census = Census::starting_at(start)?;
    census.finish(|census| {
        let (boards, moves) = (census.reachable(), census.diameter());
        progress(&format!(
            "{} census: {boards} boards within {moves} moves",
            name(start)
        ));
    });
    Ok(census)
}

fn shape(solved: &Board) -> Explained {
    Explained::default()
        .with("width", solved.width(), GIVEN)
        .with("height", solved.height(), GIVEN)
        .with("cells", solved.cells(), "The width times the height.")
        .with(
            "tiles",
            solved.cells() - 1,
            "The number of cells, less one for the gap.",
        )
}

/// A list of sizes, or one alone. A size given twice counts once.
fn read(
    node: &Node,
    allow: fn(usize, usize) -> Result<(), Error>,
) -> Result<Vec<Size<'_>>, Problems> {
    let (mut sizes, mut problems) = (Vec::<Size>::new(), Problems::default());
    for node in node.list().unwrap_or(std::slice::from_ref(node)) {
        let solved = problems.take(width_and_height(node).and_then(|(width, height)| {
            allow(width, height)
                .and_then(|()| Board::solved(width, height))
                .map_err(|error| refusal(node, error))
        }));
        if let Some(solved) =
            solved.filter(|solved| sizes.iter().all(|size| size.solved != *solved))
        {
            sizes.push(Size { node, solved });
        }
    }
    problems.or(sizes)
}

fn width_and_height(node: &Node) -> Result<(usize, usize), Diagnostic> {
    let typed = node.text()?.text;
    let side = |digits: &str| digits.trim().parse().ok().filter(|&side| side > 0);
    let sides = typed
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| {
        node.span
            .error(format!("`{typed}` is not a size"))
            .hint("write the width and then the height, as in \"4x3\"")
    })
}

fn name(board: &Board) -> String {
    format!("{}x{}", board.width(), board.height())
}

fn factorial(n: usize) -> BigUint {
    (1..=n).map(BigUint::from).product()
}

//! Single boards, and moves replayed on them.

use proofpress_puzzle::{Board, Error, MAX_SHORTEST_CELLS, ThreeCycle, Tile, solve};

use super::{Explained, refusal};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::value::Value;
use proofpress_markup::tree::{Fields, Node};

/// What the settings give when they give a board.
const GIVEN: [&str; 4] = ["width", "height", "tiles", "text"];

/// `boards.NAME = "1 2/3 0"`
pub fn board(node: &Node) -> Result<Value, Diagnostic> {
    let origin = "The board as the site's settings give it.";
    Ok(explain(&parse(node)?, origin).given(&GIVEN).into())
}

/// `replays.NAME = { start = …, moves = … }`, or with `cycle` in place of `moves`.
pub fn replay(node: &Node, named_boards: Option<&Node>) -> Result<Value, Problems> {
    let mut fields = Fields::of(node);
    let start = fields.require("start", |start| find(start, named_boards));
    let moves = fields.get("moves", |node| tiles(node).map(|tiles| (node, tiles)));
    let cycle = fields.get("cycle", |node| tiles(node).map(|tiles| (node, tiles)));
    fields.finish().or(())?;
    let replayed = match (start, moves, cycle) {
        (Some(start), Some((node, moves)), None) => {
            let how = "Given in the site's settings, and replayed: each tile was next to the gap in its turn.";
            let played = play(&start, moves, how).map_err(|error| refusal(node, error));
            played.map(|played| played.given(&["moves", "length"]))
        }
        (Some(start), None, Some((node, tiles))) => {
            three_cycle(&start, tiles).map_err(|error| refusal(node, error))
        }
        _ => Err(node
            .span
            .error("a replay needs either `moves` or `cycle`")
            .hint("give one of the two")),
    };
    Ok(replayed?.into())
}

/// Everything known of a board. `origin` says where the board itself came from.
pub fn describe(board: &Board, origin: &str) -> Value {
    explain(board, origin).into()
}

fn explain(board: &Board, origin: &str) -> Explained {
    let test = board.inversion_test();
    let (order, smaller_after): (Vec<_>, Vec<_>) = board.inversions_by_tile().into_iter().unzip();
    let solution = solve(board);
    let shortest = board.is_strip() || board.cells() <= MAX_SHORTEST_CELLS;
    let solver = if shortest {
        "A shortest solution, found by trying every shorter one first."
    } else {
        "A solution built row by row. It need not be the shortest."
    };
    let verdict = if board.is_strip() {
        "Whether the tiles are in order already, since on a strip none can pass another."
    } else {
        "Whether J is +1, which decides it on a board at least two cells each way."
    };
    Explained::default()
        .with("width", board.width(), origin)
        .with("height", board.height(), origin)
        .with("tiles", board.tiles().to_vec(), origin)
        .with("text", board.to_string(), origin)
        .with(
            "solved",
            board.is_solved(),
            "Whether the tiles are in order with the gap last.",
        )
        .with("solvable", board.is_solvable(), verdict)
        .with(
            "sign",
            board.sign(),
            "The sign of the arrangement, counting the gap as the highest tile.",
        )
        .with(
            "gap_distance",
            board.gap_distance(),
            "The rows plus the columns between the gap and the bottom right corner.",
        )
        .with(
            "j",
            board.j(),
            "The arrangement's sign, reversed if the gap is an odd number of steps from home.",
        )
        .with(
            "order",
            order,
            "The tiles read row by row, leaving out the gap.",
        )
        .with(
            "smaller_after",
            smaller_after,
            "For each tile in reading order, a count of the smaller tiles after it.",
        )
        .with(
            "inversions",
            test.inversions,
            "A count of the pairs of tiles in the wrong order, leaving out the gap.",
        )
        .with(
            "gap_row",
            test.gap_row,
            "The gap's row, counting the bottom row as the first.",
        )
        .with(
            "inversion_total",
            test.total,
            "The inversions, plus the gap's row from the bottom if the width is even.",
        )
        .with(
            "passes",
            test.passes,
            "Whether the total is even for an odd width, or odd for an even width.",
        )
        .with(
            "moves",
            solution
                .as_ref()
                .map_or(Value::Null, |moves| moves.len().into()),
            solver,
        )
        .with(
            "solution",
            solution.map_or(Value::Null, Value::from),
            solver,
        )
}

fn play(start: &Board, moves: Vec<Tile>, how: &str) -> Result<Explained, Error> {
    let end = start.replay(&moves)?;
    let given = "The board that the replay starts from, as the site's settings give it.";
    let reached = "The board left by making the moves one at a time.";
    Ok(Explained::default()
        .with("start", explain(start, given).given(&GIVEN), given)
        .with(
            "length",
            moves.len(),
            "A count of the moves, each of which was replayed.",
        )
        .with("moves", moves, how)
        .with("end", describe(&end, reached), reached)
        .with(
            "moved",
            start.moved(&end),
            "The tiles that stand in a new cell after the replay.",
        ))
}

fn three_cycle(start: &Board, tiles: Vec<Tile>) -> Result<Explained, Error> {
    let cycle = ThreeCycle::new(start, tiles.try_into().map_err(|_| Error::CycleTiles)?)?;
    let phases = vec![cycle.there.len(), cycle.round.len(), cycle.back.len()];
    let how = "A shortest way to gather three tiles in the corner block, one lap of the gap, and the first part in reverse.";
    Ok(play(start, cycle.moves(), how)?.with("phases", phases, how))
}

fn parse(node: &Node) -> Result<Board, Diagnostic> {
    node.text()?
        .text
        .parse()
        .map_err(|error| refusal(node, error))
}

/// A board by its name under `boards`, or written out.
fn find(node: &Node, named_boards: Option<&Node>) -> Result<Board, Diagnostic> {
    let typed = node.text()?.text;
    let known = named_boards
        .and_then(|boards| boards.entries().ok())
        .unwrap_or_default();
    match known.iter().find(|(name, _)| name.text == typed) {
        Some((_, board)) => parse(board),
        None if typed.starts_with(char::is_alphabetic) => {
            let names = known.iter().map(|(name, _)| &name.text);
            Err(node
                .span
                .error(format!("there is no board named `{typed}`"))
                .hint("name one of `boards`, or write the board out")
                .suggest(&typed, names))
        }
        None => parse(node),
    }
}

/// Tiles as a list of numbers, or as text with spaces or commas between them.
fn tiles(node: &Node) -> Result<Vec<Tile>, Diagnostic> {
    let mut tiles = Vec::new();
    for item in node.texts()? {
        for word in item
            .text
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !word.is_empty())
        {
            let refused = |_| {
                item.span
                    .error(format!("`{word}` is not a tile"))
                    .hint("list tiles by their numbers")
            };
            tiles.push(word.parse().map_err(refused)?);
        }
    }
    Ok(tiles)
}

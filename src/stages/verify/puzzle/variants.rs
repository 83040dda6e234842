//! The puzzle on other graphs, and with letters for numbers.

use proofpress_puzzle::{Graph, Letters, Way};

use super::{Explained, boards::describe, refusal};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::value::Value;
use proofpress_markup::tree::{Fields, Node};

/// `graphs.NAME = [[0, 1], [1, 2]]`
pub fn graph(node: &Node) -> Result<Value, Diagnostic> {
    let edges: Vec<_> = node.list()?.iter().map(edge).collect::<Result<_, _>>()?;
    let graph = Graph::new(&edges).map_err(|error| refusal(node, error))?;
    let islands = graph.islands();
    let common_size = match islands.as_slice() {
        [first, rest @ ..] if rest.iter().all(|size| size == first) => (*first).into(),
        _ => Value::Null,
    };
    let given = "Counted from the edges in the site's settings.";
    let flooded = "Found by trying every slide from every arrangement on the graph, and grouping those that lead to one another.";
    Ok(Explained::default()
        .with("vertices", graph.vertices(), given)
        .with("edges", graph.edges(), given)
        .with(
            "bipartite",
            graph.is_bipartite(),
            "Found by trying every way to give the vertices two colours.",
        )
        .with("arrangements", islands.iter().sum::<usize>(), flooded)
        .with("islands", islands.len(), flooded)
        .with("island_size", common_size, flooded)
        .into())
}

/// `letters.NAME = { start = "ON/E_", goal = "NE/O_" }`
pub fn letters(node: &Node) -> Result<Value, Problems> {
    let mut fields = Fields::of(node);
    let (start, goal) = (
        fields.require("start", Node::text),
        fields.require("goal", Node::text),
    );
    let problems = fields.finish();
    let (Some(start), Some(goal), true) = (start, goal, problems.is_empty()) else {
        return Err(problems);
    };
    let letters = Letters::new(&start.text, &goal.text).map_err(|error| refusal(node, error))?;
    let ways = letters.ways();
    let spelt = |cells: &[Option<char>]| {
        Value::list(cells.iter().map(|cell| cell.iter().collect::<String>()))
    };
    let given = "The lettered board as the site's settings give it.";
    let tried = "Found by trying every way to match up equal letters.";
    Ok(Explained::default()
        .with("width", letters.board().width(), given)
        .with("height", letters.board().height(), given)
        .with("start", spelt(letters.start()), given)
        .with("goal", spelt(letters.goal()), given)
        .with(
            "solvable_ways",
            ways.iter().filter(|way| way.moves.is_some()).count(),
            tried,
        )
        .with(
            "ways",
            Value::list(ways.into_iter().map(|way| describe_way(&letters, way))),
            "Every way to match up equal letters.",
        )
        .into())
}

fn describe_way(letters: &Letters, way: Way) -> Explained {
    let start = letters.board();
    let moved = start.moved(&way.target).into_iter();
    let moved: String = moved
        .filter_map(|tile| letters.start()[start.cell_of(tile)?])
        .collect();
    let target = "Where each tile must end in this way of spelling the goal, with tiles numbered as they start.";
    let solver = "The solver was asked for slides from the start to this target.";
    Explained::default()
        .with("solvable", way.moves.is_some(), solver)
        .with(
            "moved",
            way.moved,
            "A count of the tiles that end in a new cell.",
        )
        .with(
            "moved_letters",
            moved,
            "The letters on the tiles that end in a new cell.",
        )
        .with("target", describe(&way.target, target), target)
        .with("moves", way.moves.unwrap_or_default(), solver)
}

fn edge(node: &Node) -> Result<(usize, usize), Diagnostic> {
    match node.list() {
        Ok([a, b]) => Ok((a.count()?, b.count()?)),
        _ => Err(node
            .span
            .error("an edge is a pair of vertices")
            .hint("write it as `[0, 1]`")),
    }
}

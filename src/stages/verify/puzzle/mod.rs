//! The `sliding-puzzle` verifier: the only part of the generator that knows the puzzle.

mod boards;
mod sizes;
mod thue_morse;
mod variants;

use indexmap::IndexMap;

use super::{Job, Origin, Outcome};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::value::Value;
use proofpress_markup::tree::{Fields, Node};

pub fn run(job: &Job) -> Result<Outcome, Problems> {
    let mut fields = Fields::of(job.settings);
    let censuses = fields.get("census", sizes::read_censuses);
    let named_boards = fields.get("boards", Ok::<_, Problems>);
    let replay = |node: &Node| boards::replay(node, named_boards);
    let groups = [
        ("sizes", fields.get("sizes", sizes::by_formula)),
        (
            "boards",
            named_boards.and_then(|node| fields.problems.take(each(node, boards::board))),
        ),
        ("replays", fields.get("replays", |node| each(node, replay))),
        (
            "graphs",
            fields.get("graphs", |node| each(node, variants::graph)),
        ),
        (
            "letters",
            fields.get("letters", |node| each(node, variants::letters)),
        ),
        (
            "shares",
            fields.get("shares", |node| each(node, thue_morse::share)),
        ),
        (
            "splits",
            fields.get("splits", |node| each(node, thue_morse::split)),
        ),
    ];
    // A census can take seconds, so it waits until every setting is known to be good.
    fields.finish().or(())?;
    let census = censuses
        .map(|sizes| sizes::by_search(&sizes, job.progress))
        .transpose()?;

    let groups = [("census", census)].into_iter().chain(groups);
    Ok(Outcome {
        value: Value::map(groups.filter_map(|(key, value)| Some((key, value?)))),
        origin: Origin::Builtin {
            name: "sliding-puzzle".into(),
        },
    })
}

/// A map of values, each with the sentence that tells readers how it was obtained.
#[derive(Default)]
struct Explained {
    values: IndexMap<String, Value>,
    sentences: IndexMap<String, Value>,
    /// The keys of the values that come straight from the settings.
    given: Vec<&'static str>,
}

impl Explained {
    fn with(mut self, key: &str, value: impl Into<Value>, how: &str) -> Self {
        self.values.insert(key.into(), value.into());
        self.sentences.insert(key.into(), how.into());
        self
    }

    fn given(mut self, keys: &[&'static str]) -> Self {
        self.given.extend(keys);
        self
    }
}

impl From<Explained> for Value {
    fn from(mut explained: Explained) -> Self {
        explained
            .values
            .insert("_how".into(), Value::Map(explained.sentences));
        if !explained.given.is_empty() {
            explained
                .values
                .insert("_given".into(), explained.given.into());
        }
        Value::Map(explained.values)
    }
}

/// Reads every entry of a table whose keys the author chooses.
fn each<E: Into<Problems>>(
    table: &Node,
    read: impl Fn(&Node) -> Result<Value, E>,
) -> Result<Value, Problems> {
    let mut problems = Problems::default();
    let entries = table.entries()?.iter();
    let value = Value::map(
        entries.filter_map(|(name, node)| Some((name.text.as_str(), problems.take(read(node))?))),
    );
    problems.or(value)
}

/// The puzzle's own complaint, at the setting that caused it.
fn refusal(node: &Node, error: proofpress_puzzle::Error) -> Diagnostic {
    use proofpress_puzzle::Error;

    let hint = match error {
        Error::CensusTooLarge { .. } => "list this size under `sizes`, which counts by formula",
        Error::IllegalMove { .. } => "a move names the tile that slides into the gap",
        Error::CycleSize | Error::CycleTiles | Error::CycleUnreachable => {
            "name three tiles, as in `cycle = [1, 7, 14]`, or give `moves`"
        }
        Error::GraphSize(_) | Error::Loop(_) => {
            "list edges between vertices numbered from 0, as in `[[0, 1], [1, 2]]`"
        }
        Error::Gaps(_)
        | Error::DifferentShapes
        | Error::DifferentLetters(_)
        | Error::TooManyWays => {
            "write the start and the goal with the same letters, as in \"ON/E_\" and \"NE/O_\""
        }
        _ => "write rows of equal length with each tile once and one gap, as in \"1 2 3/4 5 0\"",
    };
    node.span.error(error.to_string()).hint(hint)
}

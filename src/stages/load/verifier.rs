//! A verifier's table in `site.toml`.

use std::time::Duration;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::RESERVED;
use proofpress_core::value::{Value, is_name_char};
use proofpress_markup::tree::{Fields, Node, Text};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct Verifier {
    pub name: Text,
    pub kind: VerifierKind,
    /// The setting that chose its kind.
    pub subject: Node,
    /// The settings that only its kind understands.
    pub settings: Node,
    pub inputs: Vec<Text>,
    /// The files that a command writes, by their names under `content/`.
    pub outputs: Vec<Text>,
    pub timeout: Duration,
    pub measured: bool,
    /// A sentence for all its values, or sentences by name.
    pub how: Option<Value>,
    pub publish: Publish,
}

/// Whether readers get what the pages read from a verifier.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Publish {
    #[default]
    No,
    Yes,
    /// As `Yes`, from an author who knows that a file holds more than the pages read.
    Whole,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VerifierKind {
    Command,
    File,
    Builtin,
    Lean,
}

impl Verifier {
    /// Whether a preview must run it again for any change, since it does not say what it reads.
    pub(crate) fn may_read_anything(&self) -> bool {
        self.kind == VerifierKind::Command && self.inputs.is_empty() && !self.measured
    }
}

pub(super) fn verifiers(node: &Node) -> Result<Vec<Verifier>, Problems> {
    let mut problems = Problems::default();
    let verifiers = node
        .entries()?
        .iter()
        .filter_map(|(name, table)| problems.take(verifier(name, table)))
        .collect();
    problems.or(verifiers)
}

pub fn check_name(name: &str) -> Result<(), Diagnostic> {
    let well_formed =
        name.starts_with(|c: char| c.is_alphabetic() || c == '_') && name.chars().all(is_name_char);
    if well_formed && !RESERVED.contains(&name) {
        return Ok(());
    }
    let hint = format!(
        "use letters, digits and `_`, start with a letter, and avoid {}",
        RESERVED.join(", ")
    );
    Err(Diagnostic::error(format!("`{name}` cannot name a verifier")).hint(hint))
}

fn verifier(name: &Text, table: &Node) -> Result<Verifier, Problems> {
    check_name(&name.text).map_err(|error| error.at(&name.span))?;
    let mut fields = Fields::of(table);
    let kinds = [
        ("command", VerifierKind::Command),
        ("file", VerifierKind::File),
        ("builtin", VerifierKind::Builtin),
        ("lean", VerifierKind::Lean),
    ];
    let chosen: Vec<_> = kinds
        .into_iter()
        .filter_map(|(key, kind)| fields.get(key, |node| Ok::<_, Diagnostic>((kind, node.clone()))))
        .collect();
    let inputs = fields.get("inputs", Node::texts).unwrap_or_default();
    let outputs = fields
        .get("outputs", super::outputs::read)
        .unwrap_or_default();
    let timeout = fields.get("timeout", seconds).unwrap_or(DEFAULT_TIMEOUT);
    let measured = fields.get("measured", Node::bool).unwrap_or(false);
    let how = fields.get("how", Node::to_value);
    let publish = fields.get("publish", publish).unwrap_or_default();
    let (settings, mut problems) = fields.rest();
    let Ok([(kind, subject)]) = <[_; 1]>::try_from(chosen) else {
        let error = name.span.error(format!(
            "verifier `{}` needs exactly one of `command`, `file`, `builtin` and `lean`",
            name.text
        ));
        return Err(error.into());
    };
    if measured && kind != VerifierKind::Command {
        problems.push(
            name.span
                .error("only a command can be `measured`")
                .hint("remove `measured`"),
        );
    }
    problems.or(Verifier {
        name: name.clone(),
        kind,
        subject,
        settings,
        inputs,
        outputs,
        timeout,
        measured,
        how,
        publish,
    })
}

fn publish(node: &Node) -> Result<Publish, Diagnostic> {
    match node.to_value()? {
        Value::Bool(false) => Ok(Publish::No),
        Value::Bool(true) => Ok(Publish::Yes),
        Value::Text(text) if text == "whole" => Ok(Publish::Whole),
        _ => Err(node.span.error("expected true, false or \"whole\"")),
    }
}

fn seconds(node: &Node) -> Result<Duration, Diagnostic> {
    let seconds = if let Value::Number(seconds) = node.to_value()? {
        Duration::try_from_secs_f64(seconds.to_f64()).ok()
    } else {
        None
    };
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or_else(|| node.span.error("expected a number of seconds above zero"))
}

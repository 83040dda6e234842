//! What site.toml demands of a proof, and whether Lean's report meets it.

use std::collections::BTreeMap;

use serde::Deserialize;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::value::Value;
use proofpress_markup::tree::{Fields, Node, Text};

pub struct Demands {
    pub theorems: Vec<Text>,
    /// The only axioms that the theorems may rest on.
    pub axioms: Vec<Text>,
}

/// What `Probe.lean` prints.
#[derive(Deserialize)]
pub struct Report {
    /// Those of the demanded names that the author's files declare.
    found: BTreeMap<String, Declaration>,
    /// Every theorem in the author's files.
    declared: Vec<String>,
    /// The private ones, by the names that they were given.
    #[serde(default)]
    hidden: Vec<String>,
}

#[derive(Deserialize)]
struct Declaration {
    kind: String,
    statement: String,
    /// The statement with any `match` or structure spelt as the functions behind it.
    bare: Option<String>,
    axioms: Vec<String>,
}

impl Report {
    /// The same, with its statements as the first records have them.
    pub fn bare(mut self) -> Self {
        for found in self.found.values_mut() {
            found.statement = found.bare.take().unwrap_or_else(|| found.statement.clone());
        }
        self
    }
}

impl Demands {
    pub fn read(settings: &Node) -> Result<Self, Problems> {
        let mut fields = Fields::of(settings);
        let theorems = fields.require("theorems", |node| match names(node)? {
            none if none.is_empty() => Err(node
                .span
                .error("`theorems` is empty, so nothing would be checked")
                .hint("name the theorems that the pages rest on")),
            theorems => Ok(theorems),
        });
        let axioms = fields.get("axioms", names).unwrap_or_default();
        let mut problems = fields.finish();
        problems.extend(axioms.iter().filter_map(|axiom| {
            let (cause, _) = never_allowed(&axiom.text)?;
            let message = format!("`{}` cannot be allowed: it stands for {cause}", axiom.text);
            Some(axiom.span.error(message).hint("take it off the list"))
        }));
        problems.or(Self {
            theorems: theorems.unwrap_or_default(),
            axioms,
        })
    }

    /// The verifier's values, or every reason to refuse them.
    pub fn judge(&self, report: &Report) -> Result<Value, Problems> {
        let mut problems = Problems::default();
        let values = Value::map(self.theorems.iter().filter_map(|name| {
            let value = problems.take(self.judge_one(name, report))?;
            Some((name.text.as_str(), value))
        }));
        problems.or(values)
    }

    /// Whether recorded values are such as [`Demands::judge`] could have given.
    pub fn met_by(&self, values: &Value) -> bool {
        let allowed = |axiom: &Value| matches!(axiom, Value::Text(name) if self.allows(name));
        let sound = |theorem: &Value| {
            theorem.get("proved") == Some(&Value::Bool(true))
                && matches!(theorem.get("statement"), Some(Value::Text(_)))
                && matches!(theorem.get("axioms"), Some(Value::List(all)) if all.iter().all(allowed))
        };
        matches!(values, Value::Map(entries) if entries.len() == self.theorems.len())
            && (self.theorems.iter()).all(|name| values.get(&name.text).is_some_and(sound))
    }

    fn judge_one(
        &self,
        Text { text: name, span }: &Text,
        report: &Report,
    ) -> Result<Value, Problems> {
        let Some(found) = report.found.get(name) else {
            let error = span.error(format!("Lean reports no theorem `{name}` in this proof"));
            let suffix = format!(".{name}");
            let full = report.declared.iter().find(|full| full.ends_with(&suffix));
            let is_private = report
                .hidden
                .iter()
                .any(|full| full == name || full.ends_with(&suffix));
            return Err(match full {
                _ if is_private => error.hint(
                    "it is private: drop `private`, or in a file that starts with `module`, write `public theorem`",
                ),
                Some(full) => error.hint(format!("give its full name, `{full}`")),
                None => error.suggest(name, &report.declared),
            }
            .into());
        };
        if found.kind != "a theorem" {
            let message = format!("`{name}` is not a theorem: it is {}", found.kind);
            let hint = "name something that is declared with `theorem`";
            return Err(span.error(message).hint(hint).into());
        }
        let refused = found.axioms.iter().filter(|axiom| !self.allows(axiom));
        let problems: Problems = refused.map(|axiom| refusal(name, axiom).at(span)).collect();
        problems.or(Value::map([
            ("proved", true.into()),
            ("axioms", found.axioms.clone().into()),
            ("statement", found.statement.as_str().into()),
        ]))
    }

    fn allows(&self, axiom: &str) -> bool {
        self.axioms.iter().any(|allowed| allowed.text == axiom)
    }
}

fn names(node: &Node) -> Result<Vec<Text>, Diagnostic> {
    let names = node.texts()?;
    for (at, name) in names.iter().enumerate() {
        if names[..at].iter().any(|earlier| earlier.text == name.text) {
            let message = format!("`{}` is listed twice", name.text);
            return Err(name.span.error(message).hint("list it once"));
        }
    }
    Ok(names)
}

fn refusal(theorem: &str, axiom: &str) -> Diagnostic {
    match never_allowed(axiom) {
        Some((cause, mend)) => Diagnostic::error(format!(
            "`{theorem}` rests on {cause} (the axiom `{axiom}`)"
        ))
        .hint(mend),
        None => Diagnostic::error(format!(
            "`{theorem}` rests on the axiom `{axiom}`, which is not allowed"
        ))
        .hint(format!(
            "prove it without, or add \"{axiom}\" to `axioms` if readers may be asked to trust it"
        )),
    }
}

/// For an axiom that stands in for a proof which the kernel never saw: its cause, and how to mend it.
fn never_allowed(axiom: &str) -> Option<(&'static str, &'static str)> {
    // Lean once had fixed axioms for compiled code; it now makes a new one for each use.
    let fixed = [
        "Lean.ofReduceBool",
        "Lean.ofReduceNat",
        "Lean.trustCompiler",
    ];
    if axiom == "sorryAx" {
        Some(("`sorry`", "finish the proof, and those that it uses"))
    } else if fixed.contains(&axiom) || axiom.contains("._native.") {
        Some((
            "`native_decide` or other compiled code",
            "use `decide` or `decide +kernel`, which the kernel checks",
        ))
    } else {
        None
    }
}

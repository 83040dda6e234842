//! Goes through a formula as its evaluation did, and names each part by what it came to.

use std::sync::Arc;

use proofpress_core::expr::{
    Datum, Definition, Evaluator, Expr, FILTER, Formula, Names, Node, Reads, arrow, is_row,
    uses_row,
};
use proofpress_core::value::{Value, child_name};

use super::phrase::{Noun, Phrase, Rows, as_call, last_step};
use super::steps::{Step, description};
use super::vocabulary::Vocabulary;
use super::{parts, queries, values};
use crate::stages::verify::Verified;

/// No reader would follow more parts than this.
const MOST_PARTS: usize = 400;
/// In letters. A shorter operand is easier to read than a step's number.
const LONG: usize = 40;

/// One claim's formula, with all that it was evaluated in.
pub struct Subject<'a> {
    pub words: Vocabulary<'a>,
    pub verified: &'a Verified,
    pub evaluator: &'a Evaluator<'a>,
    pub formula: &'a Formula,
    pub definitions: &'a [Arc<Definition>],
    pub reads: &'a Reads,
    /// Readers may know the values of the cells that were read.
    pub is_open: bool,
    /// They may know any cell.
    pub is_whole: bool,
    /// The formula is a chart's list, with the place of one point.
    pub is_point: bool,
    /// The definition that holds the row of a page that was made from one.
    pub page_row: Option<&'a str>,
}

pub struct Speaker<'a> {
    pub of: &'a Subject<'a>,
    pub words: Vocabulary<'a>,
    pub steps: Vec<Step>,
    /// Every long operand is left to a step, since the sentence grew too long.
    pub brief: bool,
    /// The rows that queries go through here, the innermost last.
    pub rows: Vec<(String, Phrase)>,
    /// This part may never have been evaluated, so its cells may not have been read.
    pub hypothetical: bool,
    /// The row of a chart's point.
    pub point: Option<Expr>,
    /// What "step 1" and the others stand for.
    numbered: Vec<String>,
    parts_left: usize,
}

impl<'a> Speaker<'a> {
    pub fn new(of: &'a Subject<'a>, brief: bool) -> Self {
        Self {
            of,
            words: of.words,
            steps: Vec::new(),
            brief,
            rows: Vec::new(),
            hypothetical: false,
            point: None,
            numbered: Vec::new(),
            parts_left: MOST_PARTS,
        }
    }

    /// Whether the formula was too long to go through.
    pub fn gave_up(&self) -> bool {
        self.parts_left == 0
    }

    pub fn phrase(&mut self, expression: &Expr) -> Phrase {
        self.parts_left = self.parts_left.saturating_sub(1);
        if self.gave_up() {
            return String::new().into();
        }
        if let Some((whole, key)) = last_step(expression) {
            return parts::part(self, &whole, key, expression);
        }
        match &expression.kind {
            Node::Name(root, _) => self.name(root),
            Node::Call(name, arguments) if name == FILTER => self.phrase(&arguments[0]),
            Node::Call(name, arguments) => match self
                .definition(name)
                .and_then(|it| arrow(&it.formula.expression))
            {
                Some((names, body)) => {
                    self.phrase(&body.given(&Vec::from_iter(names.zip(arguments))))
                }
                None => queries::call(self, name, arguments, expression)
                    .unwrap_or_else(|| Phrase::Value(values::call(self, name, arguments))),
            },
            _ => Phrase::Value(values::operation(self, expression)),
        }
    }

    pub fn noun(&mut self, expression: &Expr) -> Noun {
        let phrase = self.phrase(expression);
        self.words.noun(phrase)
    }

    /// A list that is summed up, by its verifier's description if it has one.
    pub fn list_noun(&self, expression: &Expr, phrase: Phrase) -> Noun {
        match description(self.of.verified, expression) {
            Some(how) => self
                .words
                .say("list", &[("a", how.trim_end_matches('.'))])
                .into(),
            None => self.words.noun(phrase),
        }
    }

    /// What is the case when a value is true.
    pub fn statement(&mut self, expression: &Expr) -> String {
        match self.noun(expression) {
            noun if noun.statement => noun.text,
            noun => {
                self.note(expression, &noun.text, "");
                self.words.say("true", &[("a", &noun.text)])
            }
        }
    }

    /// A value that is computed with, which becomes a step. Unless it `may_be_compound`, such a one is called by its step.
    pub fn operand(&mut self, expression: &Expr, may_be_compound: bool) -> Noun {
        let noun = self.noun(expression);
        let definition = match &expression.kind {
            Node::Name(root, steps) if steps.is_empty() => self.definition(root),
            _ => None,
        };
        let is_typed = self.of.evaluator.is_constant(expression);
        let is_long = !is_typed && noun.text.chars().count() > LONG;
        match definition {
            Some(definition) if noun.compound || (self.brief && is_long) => {
                let name = self.words.quoted(&definition.name);
                self.note(expression, &name, &self.words.sentence(&noun.text));
                name.into()
            }
            _ if (noun.compound && !may_be_compound)
                || (self.brief && is_long && self.rows.is_empty()) =>
            {
                let known = self.numbered.iter().position(|text| *text == noun.text);
                let number = known.unwrap_or(self.numbered.len()) + 1;
                let name = self.words.say("step", &[("a", &self.words.count(number))]);
                let words = self.words.two(
                    if uses_row(expression) {
                        "step.each"
                    } else {
                        "step.named"
                    },
                    &name,
                    &noun.text,
                );
                self.numbered.extend(known.is_none().then_some(noun.text));
                self.add(Step::new(self, expression, &words, ""));
                name.into()
            }
            _ => {
                if !is_typed {
                    self.note(expression, &noun.text, "");
                }
                noun
            }
        }
    }

    /// Adds a step, if it tells more than the sentence does.
    pub fn note(&mut self, expression: &Expr, words: &str, about: &str) {
        let step = Step::new(self, expression, words, about);
        if !step.value.is_empty() || !step.about.is_empty() {
            self.add(step);
        }
    }

    /// Goes through a part in which `name` is each row in turn.
    pub fn for_each<T>(&mut self, name: &str, row: Phrase, job: impl FnOnce(&mut Self) -> T) -> T {
        self.rows.push((name.into(), row));
        let outcome = job(self);
        self.rows.pop();
        outcome
    }

    pub fn supposing<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.hypothetical, true);
        let outcome = job(self);
        self.hypothetical = outer;
        outcome
    }

    /// Nothing unless readers may know it.
    pub fn value(&self, expression: &Expr) -> Option<Datum> {
        (self.of.is_open && !self.hypothetical).then(|| self.shape(expression))?
    }

    /// A value that may be private: only its kind may shape the words.
    pub fn shape(&self, expression: &Expr) -> Option<Datum> {
        (!uses_row(expression)).then(|| self.of.evaluator.part(self.of.formula, expression).ok())?
    }

    pub fn path(&self, root: &str, keys: Vec<Value>) -> Phrase {
        let name = keys.iter().fold(root.to_owned(), |name, key| {
            child_name(&name, &key.to_string())
        });
        match self.of.verified.table_of(&name) {
            Some(_) => Phrase::Rows(Rows::default()),
            None => Phrase::Path(root.into(), keys),
        }
    }

    fn add(&mut self, mut step: Step) {
        if self.steps.iter().any(|known| known.about == step.about) && step.is_description {
            step.about.clear();
        }
        if self
            .steps
            .iter()
            .all(|known| (&known.words, &known.value) != (&step.words, &step.value))
        {
            self.steps.push(step);
        }
    }

    fn definition(&self, name: &str) -> Option<&'a Definition> {
        self.of
            .definitions
            .iter()
            .find(|it| it.name == name)
            .map(|it| &**it)
    }

    /// The author's words for a definition stand for it, unless the data name its rows more simply.
    fn name(&mut self, root: &str) -> Phrase {
        if is_row(root) {
            let row = self.rows.iter().rfind(|(name, _)| name == root);
            return row.map_or_else(|| self.words.say("row", &[]).into(), |(_, row)| row.clone());
        }
        let Some(definition) = self.definition(root) else {
            return self.path(root, Vec::new());
        };
        let (meaning, outer) = (
            &definition.formula.expression,
            std::mem::take(&mut self.rows),
        );
        let mut phrase = self.phrase(meaning);
        self.rows = outer;
        if self.of.page_row == Some(root) {
            return parts::page_row(self, phrase, root);
        }
        let Some(how) = definition
            .how
            .as_deref()
            .map(|how| how.trim().trim_end_matches('.'))
        else {
            return phrase;
        };
        let described = || vec![self.words.say("for", &[("a", how)])];
        match &mut phrase {
            Phrase::Rows(rows) if rows.is_described() => {
                *rows = Rows {
                    phrases: described(),
                    order: rows.order.take(),
                    groups: rows.groups.take(),
                    ..Rows::default()
                };
            }
            Phrase::Rows(_) | Phrase::Row(_) | Phrase::List(_) => {}
            Phrase::Path(..)
                if as_call(meaning).is_none()
                    && self.shape(meaning).is_some_and(|it| !it.is_single()) => {}
            Phrase::Path(..) | Phrase::Value(_) => {
                let about = self.words.sentence(&self.words.noun(phrase).text);
                self.note(meaning, how, &about);
                return how.to_owned().into();
            }
        }
        phrase
    }
}

//! Reads definitions, puts them in order, and refuses those that hide a name or need themselves.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Bound, Definition, Definitions, Let};
use crate::diagnostic::{Diagnostic, Problems};
use crate::expr::eval::signature;
use crate::expr::syntax::{arrow, head, uses_row, walk};
use crate::expr::{Expr, Formula, Names, Node, RESERVED, ROW};
use crate::light::IN_BROWSER;
use crate::limits;
use crate::value::is_name_char;

/// Each definition is looked for among all the others.
const MOST: usize = 10_000;

impl Definitions {
    pub fn new(
        outer: Option<Arc<Self>>,
        given: &[Let],
        names: &dyn Names,
        problems: &mut Problems,
    ) -> Self {
        let mut all = Self {
            own: Vec::new(),
            outer,
        };
        if let Some(beyond) = given.get(MOST) {
            let message = message!("there are more than the limit of {MOST} definitions");
            problems.push(
                beyond
                    .span
                    .error(message)
                    .hint("compute them in a verifier"),
            );
            return all;
        }
        let mut waiting = Vec::new();
        for given in given {
            if !IN_BROWSER && problems.take(all.admit(given, names)).is_none() {
                continue;
            }
            let formula = problems.take(Formula::parse(&given.text, given.place.clone()));
            let readable = formula.is_some();
            let definition = Arc::new(given.meaning(formula));
            if readable {
                waiting.push(definition);
            } else {
                // Its uses are then no further problems.
                all.insert(definition, None);
            }
        }
        for definition in &waiting {
            all.bind(definition, &waiting, &mut Vec::new(), problems);
        }
        all
    }

    fn admit(&self, given: &Let, names: &dyn Names) -> Result<(), Diagnostic> {
        let Let { name, span, .. } = given;
        let word = name.chars().all(is_name_char) && name.starts_with(|c: char| !c.is_numeric());
        let error = if !word || name == ROW || RESERVED.contains(&name.as_str()) {
            span.error(message!("`{name}` cannot name a definition"))
                .hint("use letters, digits and `_`, and not a word of the language such as `row`")
        } else if names.table_of(name).is_some() || names.value_of(name).is_some() {
            span.error(message!("this definition hides the verifier `{name}`"))
                .hint("give it another name")
        } else if let Some(first) = self.get(name) {
            span.error(message!("`{name}` is already defined for the whole site"))
                .related(&first.definition.span, "here")
                .hint("give it another name")
        } else if let Some(user) = self.outer.as_ref().and_then(|site| site.mentioning(name)) {
            span.error(message!(
                "a page cannot define `{name}` for a definition of the whole site"
            ))
            .related(&user.span, "this uses it")
            .hint("define both in the same place")
        } else {
            return Ok(());
        };
        Err(error)
    }

    /// Binds what a definition needs before the definition itself, and gives its depth.
    fn bind<'d>(
        &mut self,
        definition: &'d Arc<Definition>,
        waiting: &'d [Arc<Definition>],
        chain: &mut Vec<&'d str>,
        problems: &mut Problems,
    ) -> Option<usize> {
        let Definition { name, formula, .. } = &**definition;
        if let Some(bound) = self.get(name) {
            return bound.depth;
        }
        problems.take(refuse_endless(definition, chain))?;
        chain.push(name);
        let mut depth = problems.take(refuse_unfit(definition)).map(|()| 1);
        walk(&formula.expression, &mut |part| {
            if let Some(root) = head(part) {
                let below = match waiting.iter().find(|other| other.name == *root) {
                    Some(needed) => self.bind(needed, waiting, chain, problems),
                    None => self.get(root).map_or(Some(0), |bound| bound.depth),
                };
                depth = depth.zip(below).map(|(most, below)| most.max(below + 1));
            }
        });
        chain.pop();
        if depth > Some(limits::NESTING) {
            problems.push(too_deep(definition));
            depth = None;
        }
        self.insert(definition.clone(), depth);
        depth
    }

    fn insert(&mut self, definition: Arc<Definition>, depth: Option<usize>) {
        let bound = Bound {
            depth,
            constant: depth.is_some() && self.is_constant(&definition.formula.expression),
            used: AtomicBool::new(false),
            definition,
        };
        let (Ok(at) | Err(at)) = self.place_of(&bound.definition.name);
        self.own.insert(at, bound);
    }

    /// The first of its own definitions that has this name in it.
    fn mentioning(&self, name: &str) -> Option<&Definition> {
        let mut all = self.own.iter().map(|bound| &*bound.definition);
        all.find(|definition| {
            let mut found = false;
            walk(&definition.formula.expression, &mut |part| {
                found |= head(part) == Some(name);
            });
            found
        })
    }
}

impl Let {
    fn meaning(&self, formula: Option<Formula>) -> Definition {
        let unreadable = || Formula {
            expression: Expr {
                kind: Node::List(Vec::new()),
                range: 0..0,
            },
            filters: Vec::new(),
            span: self.place.clone(),
            text: self.text.clone(),
        };
        Definition {
            name: self.name.clone(),
            span: self.span.clone(),
            formula: formula.unwrap_or_else(unreadable),
            how: self.how.clone(),
        }
    }
}

fn refuse_endless(definition: &Definition, chain: &[&str]) -> Result<(), Diagnostic> {
    let name = &definition.name;
    if let Some(start) = chain.iter().position(|link| link == name) {
        let error = (definition.span).error(message!("the definition `{name}` is circular"));
        return Err(error.hint(message!("{} needs {name}", chain[start..].join(" needs "))));
    }
    if chain.len() > limits::NESTING {
        return Err(too_deep(definition));
    }
    Ok(())
}

fn too_deep(definition: &Definition) -> Diagnostic {
    let message = message!("definitions are nested more than {} deep", limits::NESTING);
    (definition.span.error(message)).hint("compute it in a verifier")
}

fn refuse_unfit(definition: &Definition) -> Result<(), Diagnostic> {
    let Definition {
        name,
        span,
        formula,
        ..
    } = definition;
    if let Some(written) = arrow(&formula.expression).and(signature(name)) {
        let error = span.error(message!(
            "this definition hides the function `{}`",
            written.replace('?', "")
        ));
        return Err(error.hint("give it another name"));
    }
    if let Some(filter) = formula.filters.first() {
        let error = formula.error(&filter.range, "a definition takes no filter");
        return Err(error.hint("it stays exact: put the filter where it is printed"));
    }
    if uses_row(&formula.expression) {
        let error = formula.error(&formula.expression.range, "there is no `row` here");
        return Err(error.hint("for a value of each row, write `rows.each(…)`, or let the definition take one, as in `s => s.n * 2`"));
    }
    Ok(())
}

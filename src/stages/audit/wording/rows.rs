//! Finds a typed name that belongs to another row than the figure beside it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::names::{self, Holder, RowNames, holder, is_keyed_row, is_name, texts_of};
use super::sentence::{Figure, Sentence};
use crate::stages::resolve::{Claim, Scope};
use crate::stages::verify::Verified;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::{Answer, Formula, Names, Node};
use proofpress_core::value::Value;

/// With one of these, a name may well stand beside another row's figure.
const RELATIONS: &str = "than unlike like beats beat beating trails trailing behind ahead against versus vs compared \
    after before except excluding besides without not next followed rival rivals and but while whereas above below outside apart ;";

/// A figure, the name of its row, and where the sentence has the names that its column holds.
struct Subject<'s, 'a> {
    figure: &'s Figure<'a>,
    claim: &'a Claim,
    own: String,
    named: Vec<Mention>,
}

/// A name for the row that a figure comes from.
struct Row<'a> {
    name: &'a str,
    holder: Holder<'a>,
    /// It is a key in a map. Keys in lower case are often mere words, and count only when typed with a capital.
    keyed: bool,
}

#[derive(Clone, PartialEq)]
struct Mention {
    name: String,
    tokens: Range<usize>,
}

/// `possible` holds the names whose words the sentence has.
pub fn check(
    sentence: &Sentence,
    possible: &BTreeSet<&str>,
    names: &RowNames,
    context: &Scope,
    verified: &Verified,
) -> Vec<Diagnostic> {
    // A figure that is itself a name has no need of one.
    let is_amount = |it: &&Figure| it.quantity.is_some() || it.text.starts_with(char::is_numeric);
    let mut subjects = Vec::new();
    for figure in sentence.figures.iter().filter(is_amount) {
        let Some((claim, formula)) = figure
            .claim
            .and_then(|it| Some((it, Formula::of_name(&it.from).ok()?)))
        else {
            continue;
        };
        let answer = context.evaluator().answer(&formula).ok();
        let rows = answer
            .iter()
            .flat_map(in_table)
            .chain(in_values(&formula, verified));
        for Row {
            name,
            holder,
            keyed,
        } in rows.filter(|row| is_name(row.name))
        {
            let others = possible
                .iter()
                .copied()
                .filter(|name| names.holds(holder, name));
            let named = mentions(sentence, others, keyed);
            subjects.extend((!named.is_empty()).then(|| Subject {
                figure,
                claim,
                own: name.into(),
                named,
            }));
        }
    }
    let fault = |subject: &Subject| {
        let mention = misnamed(sentence, subject, &subjects)?;
        let range = sentence.tokens[mention.tokens.start].range.start
            ..sentence.tokens[mention.tokens.end - 1].range.end;
        let message = format!(
            "this names {}, but the figure {} belongs to {}",
            mention.name, subject.figure.text, subject.own
        );
        let error = sentence.span_of(range.clone()).error(message).related(
            &subject.claim.span,
            format!("from the row of {}", subject.own),
        );
        let typed = &sentence.text[range];
        Some(error.hint(format!("choose the row by its name, or print the name from the same row; if the words are right, write [{typed}]{{literal=\"why\"}}")))
    };
    subjects.iter().filter_map(fault).collect()
}

/// Each column in which the rows behind a figure all have one name.
fn in_table(answer: &Answer) -> Vec<Row<'_>> {
    let (table, rows) = match (answer.datum.cell(), &answer.trace.reads.tables[..]) {
        (Some(cell), _) => (&cell.table, vec![cell.row as u32]),
        (None, [used]) if !used.counted.has_all_rows() => (&used.table, used.counted.rows()),
        _ => return Vec::new(),
    };
    let columns = table.columns.iter().filter_map(names::texts);
    let named = columns.filter_map(|texts| {
        let mut codes = rows.iter().map(|&row| texts.codes[row as usize]);
        let own = codes.next().filter(|own| codes.all(|code| code == *own))?;
        Some(Row {
            name: texts.distinct.get(own as usize),
            holder: holder(texts, ""),
            keyed: false,
        })
    });
    named.collect()
}

/// The same for a plain name within a verifier's lists and maps.
fn in_values<'v>(formula: &Formula, verified: &'v Verified) -> Vec<Row<'v>> {
    let mut found = Vec::new();
    let Node::Name(root, steps) = &formula.expression.kind else {
        return found;
    };
    let whole = verified
        .table_of(root)
        .is_none()
        .then(|| verified.value_of(root));
    let mut value = whole.flatten().flatten();
    for step in steps {
        value = value.and_then(|within| match (within, &step.kind) {
            (Value::Map(rows), Node::Constant(key)) => {
                let (name, row) = rows.get_key_value(&key.to_string())?;
                let holder = holder(within, row.kind());
                found.extend(is_keyed_row(name, row).then_some(Row {
                    name,
                    holder,
                    keyed: true,
                }));
                Some(row)
            }
            (Value::List(rows), Node::Constant(index)) => {
                let row = rows.get(index.to_string().parse::<usize>().ok()?)?;
                found.extend(texts_of(row).map(|(key, name)| Row {
                    name,
                    holder: holder(within, key),
                    keyed: false,
                }));
                Some(row)
            }
            _ => None,
        });
    }
    found
}

/// In order. Where one name holds another, the longer is meant.
fn mentions<'n>(
    sentence: &Sentence,
    names: impl Iterator<Item = &'n str>,
    keyed: bool,
) -> Vec<Mention> {
    let (text, tokens) = (&sentence.text, &sentence.tokens);
    let (lower, mut found) = (text.to_ascii_lowercase(), Vec::new());
    for name in names {
        for (start, _) in lower.match_indices(&name.to_ascii_lowercase()) {
            let typed = &text[start..start + name.len()];
            let first = tokens.iter().position(|it| it.range.start == start);
            let last = tokens
                .iter()
                .position(|it| it.range.end == start + name.len());
            let has_capital = typed.starts_with(char::is_uppercase);
            let is_meant = match name.starts_with(char::is_uppercase) {
                true => typed == name || (has_capital && name.len() > 3),
                false => !keyed || (has_capital && start > 0),
            };
            let tokens = first
                .zip(last)
                .filter(|_| is_meant)
                .map(|(first, last)| first..last + 1);
            found.extend(tokens.map(|tokens| Mention {
                name: name.into(),
                tokens,
            }));
        }
    }
    found.sort_by_key(|it| (it.tokens.start, std::cmp::Reverse(it.tokens.end)));
    found.dedup_by(|later, earlier| later.tokens.start < earlier.tokens.end);
    found
}

/// The name that a reader would take for that of the figure's row, if it is not.
fn misnamed<'m>(sentence: &Sentence, subject: &'m Subject, all: &[Subject]) -> Option<&'m Mention> {
    let Subject {
        figure, own, named, ..
    } = subject;
    let peers: Vec<_> = all.iter().filter(|it| it.named == *named).collect();
    let place = peers.iter().position(|it| it.figure.at == figure.at)?;
    let mut order: Vec<_> = named
        .iter()
        .map(|it| (it.tokens.start, true))
        .chain(peers.iter().map(|it| (it.figure.at, false)))
        .collect();
    order.sort_unstable();
    let alternate =
        peers.len() == named.len() && order.windows(2).all(|pair| pair[0].1 != pair[1].1);
    // "Grep" is a fair name for the row "grep (no cache)".
    let stem = own.split(['(', ',']).next().unwrap_or(own).trim();
    let is_own =
        |it: &Mention| it.name.eq_ignore_ascii_case(own) || it.name.eq_ignore_ascii_case(stem);
    let holds_stem = |text: &str| text.to_lowercase().contains(&stem.to_lowercase());
    let names_own = named.iter().any(is_own)
        || (holds_stem(&sentence.text) && !named.iter().any(|it| holds_stem(&it.name)));
    let mention = match alternate && (peers.len() > 1 || !names_own) {
        true => &named[place],
        false if names_own => return None,
        false => {
            let unclaimed = named
                .iter()
                .filter(|it| peers.iter().all(|peer| peer.own != it.name));
            unclaimed.min_by_key(|it| it.tokens.start.abs_diff(figure.at))?
        }
    };
    let Range { start, end } = mention.tokens;
    // A conjunction before the name only opens its clause.
    let lead_in = (start.saturating_sub(2)..start)
        .any(|at| sentence.is(at, RELATIONS) && !sentence.is(at, "and but while whereas ;"));
    let between = end.min(figure.at)..start.max(figure.at);
    let is_excused = sentence.tokens[start].is_vouched
        || (!alternate
            && sentence
                .amounts()
                .any(|it| between.contains(&it.at) && it.at != figure.at));
    let related = (lead_in && peers.len() == 1) || sentence.any(between, RELATIONS);
    let fits = is_own(mention) || (names_own && stem.contains(&mention.name));
    (!(fits || related || is_excused)).then_some(mention)
}

//! The formulas that a figure's words allow. No value is looked at here.

use std::collections::HashSet;

use super::amount::{Amount, columns};
use super::context::{BINDING, Context, EARLIER, NEAR, OWN};
use super::figure::{Figure, Sort};
use super::forms::Reader;
use super::grid::{Facet, Grid};
use super::names::Match;
use super::rows::{FAIR_FIT, Selection};
use super::words::{GENERAL, stem};

/// With more columns left open than this, the words have chosen nothing.
const OPEN_COLUMNS: usize = 12;

/// One formula that the words allow.
pub struct Reading<'g> {
    /// Ways to write it, the plainest first.
    pub spellings: Vec<String>,
    /// Whether the first must give more than nothing, or less.
    pub rises: Option<bool>,
    pub rank: f32,
    /// The words name its rows in full, and what to do with them.
    pub rows_named: bool,
    pub column: Naming,
    pub cell: Option<Amount<'g>>,
}

/// How far the words go to name a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    None,
    /// It is one of several that they fit.
    Shared,
    Alone,
}

/// Likeliest first.
pub fn readings<'g>(grids: &'g [Grid<'g>], figure: &Figure) -> Vec<Reading<'g>> {
    let evidence: Vec<Match> = grids
        .iter()
        .map(|grid| grid.evidence(&figure.context))
        .collect();
    let is_open =
        |own: &Match| !own.terms.is_empty() && !evidence.iter().any(|other| other.excludes(own));
    let mut found = Vec::new();
    for (grid, own) in grids
        .iter()
        .zip(&evidence)
        .filter(|(_, own)| is_open(own) || grids.len() == 1)
    {
        // The data knows nothing of a year that it lacks.
        let years = || figure.years.iter().map(|year| grid.holds(year));
        let is_elsewhen = years().count() > 0 && !years().any(|fits| fits);
        if is_elsewhen
            && (grid.facets.iter().any(Facet::is_dated)
                || grid.columns.iter().any(|it| it.time.is_some()))
        {
            continue;
        }
        let names = grid.facets.iter().map(|it| &it.names).chain([&grid.names]);
        let paired = names
            .filter_map(|it| it.pair_off(&figure.context))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let context = paired
            .as_ref()
            .map_or(&figure.context, |(_, context)| context);
        // A label from another clause or sentence may still hold, or may have lapsed.
        let has_subject =
            |it: &Match| it.weight == OWN && it.is_whole() && it.terms[0].2.offset < 0;
        let stands_alone = context.mentions(GENERAL, OWN)
            || grid
                .facets
                .iter()
                .any(|it| it.matches(context).iter().any(has_subject));
        let reaches = [0.0, EARLIER]
            .into_iter()
            .chain(stands_alone.then_some(NEAR));
        let (all, mut seen) = (Selection::all(grid), HashSet::new());
        // Some tables give each row twice, under "number" and under "percent".
        let block = figure
            .block_of(grid)
            .and_then(|(facet, label)| all.beside(facet, label));
        let ways = block
            .iter()
            .map(|rows| (rows, FAIR_FIT))
            .chain([(&all, FAIR_FIT), (&all, 0.0)]);
        for (at, (reach, (start, fit))) in reaches
            .flat_map(|reach| ways.clone().map(move |way| (reach, way)))
            .enumerate()
        {
            let mut narrow = context.within(reach);
            let Some(rows) = start.choose(&mut narrow, fit) else {
                continue;
            };
            // The columns are named by what the rows have left of all the words.
            let mut left = context.clone();
            left.terms
                .retain(|key, place| place.weight < reach || narrow.terms.contains_key(key));
            if seen.insert((rows.labels(), rows.tied)) {
                // A part of another label stands beside the figure, so the first may not be meant.
                if fit == 0.0 && rows.named().any(|it| it.weight == OWN && it.fit < FAIR_FIT) {
                    found
                        .iter_mut()
                        .for_each(|it: &mut Reading| it.rows_named = false);
                }
                read(
                    &rows,
                    figure,
                    &left,
                    own.rank() - 0.011 * at as f32,
                    &mut found,
                );
            }
        }
    }
    found.sort_by(|a, b| b.rank.total_cmp(&a.rank));
    let mut seen = HashSet::new();
    found.retain(|it| seen.insert(it.spellings[0].clone()));
    found
}

fn read<'g>(
    rows: &Selection<'g>,
    figure: &Figure,
    context: &Context,
    rank: f32,
    found: &mut Vec<Reading<'g>>,
) {
    let grid = rows.grid;
    let row_weight = rows
        .named()
        .filter(|it| it.fit > 0.3)
        .map(|it| it.weight)
        .fold(0.0, f32::max);
    let on_topic = context
        .terms
        .iter()
        .any(|(key, place)| place.weight >= BINDING && grid.describes(key));
    if row_weight < BINDING && !on_topic && !(grid.is_record && figure.sort == Sort::Times) {
        return;
    }
    count(rows, figure, rank, found);
    let open = columns(rows, context, figure);
    for column in open.iter().filter(|_| open.len() <= OPEN_COLUMNS) {
        let amount = Amount {
            rows: rows.clone(),
            column: column.name as usize,
        };
        let is_named = column.weight >= BINDING;
        let has_unit = amount.column().is_typical
            || amount.column().has_unit
            || amount.column().step.is_empty();
        if !is_named && figure.is_measurement && !has_unit && !on_topic {
            continue;
        }
        let is_typical = |it: &Match| grid.columns[it.name as usize].is_typical;
        let trails =
            |it: &Match| it.rank() < column.rank() - 0.1 || (is_typical(column) && !is_typical(it));
        let is_alone = column.name == open[0].name
            && (column.fit > 0.6 || grid.columns.len() < 4)
            && open.iter().skip(1).all(trails);
        let is_only = on_topic && open.len() == 1 && (grid.columns.len() == 1 || !column.has(""));
        // In "950 people, of whom 340 pensioners" the column's name has lapsed.
        let has_lapsed = column.weight < NEAR && is_named && figure.strange.contains(&1);
        let naming = match is_named || is_only {
            true if (is_alone || is_only) && !has_lapsed => Naming::Alone,
            true => Naming::Shared,
            false => Naming::None,
        };
        let rank = rank + amount.column().rank(column);
        Reader {
            figure,
            context: &figure.context,
            amount,
            rank,
            column: naming,
            found,
        }
        .all();
    }
    across(rows, &open, figure, rank, found);
}

/// How many rows there are, or how many labels; or their share of all the rows.
fn count<'g>(rows: &Selection<'g>, figure: &Figure, rank: f32, found: &mut Vec<Reading<'g>>) {
    let (grid, rows) = (rows.grid, rows.keeping(|it| it.named.is_some()));
    let next = figure
        .context
        .words
        .iter()
        .filter(|(_, place)| place.weight == OWN && (1..4).contains(&place.offset));
    let nouns: Vec<&str> = next.map(|(word, _)| stem(word)).collect();
    let counts_rows = nouns
        .iter()
        .any(|noun| grid.title.terms.contains_key(*noun) || *noun == "row");
    let facet = grid
        .facets
        .iter()
        .find(|it| !it.is_part && nouns.contains(&it.noun.as_str()));
    let mut add = |formula: String, is_named: bool| {
        let rank = rank + if is_named { OWN } else { 0.0 };
        let rows_named = is_named && rows.is_certain(figure.in_table);
        found.push(Reading {
            spellings: vec![formula],
            rises: None,
            rank,
            rows_named,
            column: if is_named {
                Naming::Alone
            } else {
                Naming::None
            },
            cell: None,
        });
    };
    if rows.rows.len() < 2 || figure.is_measurement {
        return;
    }
    let (list, is_named) = (rows.formula(), counts_rows || facet.is_some());
    match facet {
        _ if figure.sort == Sort::Share && figure.trend.is_none() => {
            let fewer = rows
                .tests
                .iter()
                .map(|test| rows.keeping(|it| it.facet != test.facet));
            for whole in fewer
                .chain([rows.keeping(|_| false)])
                .filter(|it| it.rows.len() > rows.rows.len())
            {
                add(
                    format!("len({list}) / len({})", whole.formula()),
                    counts_rows && rows.tests.len() == 1,
                );
            }
        }
        _ if !figure.is_count => {}
        Some(facet) if facet.labels.len() < grid.len => {
            add(format!("len(distinct({list}{}))", facet.step), true)
        }
        _ => add(format!("len({list})"), is_named),
    }
}

/// The sum of one row over the columns that the words leave open.
fn across<'g>(
    rows: &Selection<'g>,
    open: &[Match],
    figure: &Figure,
    rank: f32,
    found: &mut Vec<Reading<'g>>,
) {
    let named: Vec<&Match> = open
        .iter()
        .filter(|it| it.weight == OWN && it.is_whole())
        .collect();
    let mut parts = if named.len() > 1 {
        named
    } else {
        open.iter()
            .filter(|_| figure.context.mentions(GENERAL, OWN))
            .collect()
    };
    parts.sort_by_key(|it| it.name);
    let term = |it: &&Match| {
        Amount {
            rows: rows.clone(),
            column: it.name as usize,
        }
        .formula("sum")
    };
    if (2..=6).contains(&parts.len()) && !rows.tied && figure.sort != Sort::Times {
        let sum = parts.iter().map(term).collect::<Vec<_>>().join(" + ");
        let spellings = figure.of_amount(&sum, &rows.grid.columns[parts[0].name as usize]);
        found.push(Reading {
            spellings,
            rises: None,
            rank,
            rows_named: false,
            column: Naming::None,
            cell: None,
        });
    }
}

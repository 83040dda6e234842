//! The formulas that a figure's words allow. No value is looked at here.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::amount::{Amount, columns, looks_back};
use super::context::{BINDING, Context, NEAR, OWN};
use super::figure::{Figure, Sort, Trend};
use super::grid::Grid;
use super::names::Match;
use super::rows::{FAIR_FIT, Selection};
use super::words::{GENERAL, stem};

/// With more columns left open than this, the words have chosen nothing.
const OPEN_COLUMNS: usize = 12;

/// The words that ask for each way of summing up.
const SUMMARIES: [(&str, &str); 4] = [
    (
        "mean",
        "mean average averaged averages averaging typical typically",
    ),
    ("median", "median typical typically"),
    (
        "max",
        "max maximum peak peaked record most highest largest biggest greatest longest heaviest oldest slowest fastest best worst top",
    ),
    (
        "min",
        "min minimum least fewest lowest smallest shortest lightest youngest cheapest slowest fastest best worst",
    ),
];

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

/// What is known while the readings of one amount are listed.
struct Reader<'a, 'g> {
    figure: &'a Figure,
    context: &'a Context,
    amount: Amount<'g>,
    rank: f32,
    column: Naming,
    found: &'a mut Vec<Reading<'g>>,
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
        let stands_alone = context.says(GENERAL, OWN)
            || grid
                .facets
                .iter()
                .any(|it| it.matches(context).iter().any(has_subject));
        let reaches = [0.0, BINDING]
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
            if seen.insert((rows.rows.clone(), rows.tied)) {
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
        let is_alone = column.name == open[0].name && open.iter().skip(1).all(trails);
        let naming = match is_named || (grid.columns.len() == 1 && on_topic) {
            true if is_alone => Naming::Alone,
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
                    figure.of_share(&format!("len({list}) / len({})", whole.formula())),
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
            .filter(|_| figure.context.says(GENERAL, OWN))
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

impl<'g> Reader<'_, 'g> {
    fn all(mut self) {
        let Figure { sort, trend, .. } = *self.figure;
        let (amount, context) = (self.amount.clone(), self.context);
        let latest = amount.rows.latest().map(|rows| amount.over(rows));
        let compares = trend.is_some()
            || sort == Sort::Times
            || sort == Sort::Points
            || context.says("difference gap margin change changed apart", NEAR);
        if !amount.rows.tied {
            // A column may hold changes or ratios itself.
            let certain = amount.rows.is_certain(self.figure.in_table)
                && !compares
                && (sort == Sort::Amount || amount.column().is_percent);
            self.plain(
                &amount,
                certain
                    && (latest.is_none() || context.is_total || context.says(SUMMARIES[0].1, OWN)),
            );
            latest.iter().for_each(|latest| self.plain(latest, false));
            let named = amount.over(amount.rows.keeping(|it| it.named.is_some()));
            if named.rows.rows.len() > amount.rows.rows.len() {
                self.plain(&named, false);
            }
        }
        let has_own_date = amount.rows.tests.iter().any(|it| {
            amount.rows.grid.facets[it.facet].is_dated()
                && it
                    .named
                    .as_ref()
                    .is_some_and(|it| it.weight == OWN && it.terms[0].2.offset > 0)
        });
        if looks_back(context) && !has_own_date {
            let earlier = latest
                .as_ref()
                .unwrap_or(&amount)
                .rows
                .at_date(Ordering::Less);
            earlier
                .iter()
                .for_each(|rows| self.plain(&amount.over(rows.clone()), false));
        }
        for subject in std::iter::once(&amount).chain(&latest) {
            if compares {
                self.compare(subject);
            } else if subject.rows.tied {
                self.together(subject);
            } else if sort == Sort::Share {
                self.shares(subject);
            }
        }
        if sort == Sort::Amount && !amount.rows.tied && context.has("per", 1..4) {
            for divisor in amount
                .rivals(&context.within(OWN))
                .iter()
                .filter(|it| it.column != amount.column)
            {
                self.add(
                    vec![format!(
                        "{} / {}",
                        amount.formula("sum"),
                        divisor.formula("sum")
                    )],
                    None,
                    false,
                    -0.02,
                );
            }
            self.found.iter_mut().for_each(|it| it.rows_named = false);
        }
        // "44% of the 2,207 acres".
        if self.figure.is_whole {
            self.found.iter_mut().for_each(|it| it.rows_named = false);
            for whole in amount.wholes().iter().chain(&amount.neighbours()) {
                self.add(
                    self.figure.of_amount(&whole.formula("sum"), whole.column()),
                    None,
                    false,
                    0.01,
                );
            }
        }
    }

    fn add(&mut self, spellings: Vec<String>, rises: Option<bool>, rows_named: bool, bonus: f32) {
        let (rank, column) = (self.rank + bonus, self.column);
        self.found.push(Reading {
            spellings,
            rises,
            rank,
            rows_named,
            column,
            cell: None,
        });
    }

    /// A cell, or cells summed up in the way that the words ask.
    fn plain(&mut self, amount: &Amount<'g>, certain: bool) {
        let (figure, column) = (self.figure, amount.column());
        if amount.is_cell() {
            if figure.may_be_cell(column) {
                self.add(
                    figure.of_amount(&amount.formula(""), column),
                    None,
                    certain,
                    0.0,
                );
                self.found
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.cell = Some(amount.clone()));
            }
            return;
        }
        let asked = |weight: f32| -> Vec<&str> {
            let summaries = SUMMARIES
                .iter()
                .filter(|(_, words)| self.context.says(words, weight));
            summaries.map(|(function, _)| *function).collect()
        };
        let (own, mut functions) = (asked(OWN), asked(BINDING));
        if !own.contains(&"mean")
            && !own.contains(&"median")
            && !column.is_percent
            && figure.sort == Sort::Amount
        {
            functions.push("sum");
        }
        let is_plain =
            functions == ["sum"] && (self.context.is_total || !amount.rows.tests.is_empty());
        for function in functions.iter().filter(|_| figure.may_be_cell(column)) {
            let certain =
                certain && (is_plain || (own == [*function] && function.starts_with("me")));
            self.add(
                figure.of_amount(&amount.formula(function), column),
                None,
                certain,
                -0.01,
            );
        }
    }

    /// "Ash and Elm have 8,590".
    fn together(&mut self, amount: &Amount<'g>) {
        let Some(other) = amount
            .rivals(self.context)
            .into_iter()
            .find(|it| it.column == amount.column)
        else {
            return;
        };
        let sum = format!("{} + {}", amount.formula("sum"), other.formula("sum"));
        if self.figure.may_be_cell(amount.column()) {
            self.add(
                self.figure.of_amount(&sum, amount.column()),
                None,
                false,
                -0.05,
            );
        }
        for whole in amount
            .wholes()
            .iter()
            .filter(|_| self.figure.sort == Sort::Share)
        {
            self.add(
                vec![
                    self.figure
                        .of_share(&format!("({sum}) / {}", whole.formula("sum"))),
                ],
                None,
                false,
                -0.1,
            );
        }
    }

    fn shares(&mut self, part: &Amount<'g>) {
        if part.column().is_percent {
            return;
        }
        let has_shares = part.rows.grid.columns.iter().any(|it| it.is_percent);
        let (wholes, neighbours) = (part.wholes(), part.neighbours());
        let named = part
            .rivals(&self.context.within(BINDING))
            .into_iter()
            .filter(|it| it.column != part.column);
        let certain = part.rows.is_certain(self.figure.in_table)
            && !has_shares
            && self.context.has("of", 1..2)
            && self.context.says(GENERAL, OWN);
        let others: Vec<Amount> = named.chain(neighbours).collect();
        for (at, whole) in wholes.iter().chain(&others).enumerate() {
            let share = format!("{} / {}", part.formula("sum"), whole.formula("sum"));
            self.add(
                vec![self.figure.of_share(&share)],
                None,
                certain && at == 0,
                -0.06 - 0.01 * at as f32 - f32::from(has_shares),
            );
        }
    }

    fn compare(&mut self, subject: &Amount<'g>) {
        let named = subject.rivals(self.context);
        let certain = subject.rows.is_certain(self.figure.in_table)
            || (subject.rows.tied && subject.time().is_some());
        let implied = if named.iter().any(|it| it.column == subject.column) {
            Vec::new()
        } else {
            subject.counterparts(self.context)
        };
        let said = named.len();
        let totals = subject.wholes().into_iter().filter(Amount::is_cell);
        let others: Vec<Amount> = named.into_iter().chain(implied).chain(totals).collect();
        let function = if self.context.says(SUMMARIES[0].1, BINDING) {
            "mean"
        } else {
            "sum"
        };
        let is_said =
            subject.rows.named().any(|it| it.weight >= BINDING) || self.column != Naming::None;
        for (at, other) in others.iter().enumerate() {
            // A change runs forwards in time, whichever date is said first.
            let is_reversed = subject.time().is_some()
                && other.time() > subject.time()
                && (at >= said || !self.context.says("than", 0.0));
            let [now, base] = if is_reversed {
                [other, subject]
            } else {
                [subject, other]
            }
            .map(|it| it.formula(function));
            let certain = certain
                && at == 0
                && subject.is_cell()
                && (others.len() == 1 || other.time() != subject.time());
            if at == 0
                && said > 0
                && subject.column().time.is_some()
                && other.column().time != subject.column().time
            {
                self.column = Naming::Alone;
            }
            self.compared(&now, &base, certain, -0.01 * at as f32 + 0.005);
            if !is_said || (subject.rows.tied && subject.time().is_none() && self.figure.in_table) {
                self.compared(&base, &now, false, -0.01 * at as f32);
            }
        }
        if self.figure.sort == Sort::Times && self.figure.in_table && subject.is_cell() {
            let all = subject.over(subject.rows.keeping(|_| false));
            self.add(
                vec![format!("{} / {}", subject.formula(""), all.formula("min"))],
                None,
                false,
                -0.1,
            );
            self.add(
                vec![format!("{} / {}", all.formula("max"), subject.formula(""))],
                None,
                false,
                -0.1,
            );
        }
    }

    fn compared(&mut self, now: &str, base: &str, certain: bool, bonus: f32) {
        let (figure, column) = (self.figure, self.amount.column());
        let rises = figure.trend.map(|trend| match trend {
            Trend::Size(up) => up,
            Trend::Speed(faster) => faster == column.is_rate,
        });
        let falls = rises == Some(false);
        if figure.sort == Sort::Times {
            let ratio = if falls {
                format!("{base} / {now}")
            } else {
                format!("{now} / {base}")
            };
            return self.add(vec![ratio], None, certain, bonus);
        }
        if figure.sort == Sort::Share {
            let mut spellings = vec![figure.of_share(&format!("change({base}, {now})"))];
            spellings.extend(falls.then(|| figure.of_share(&format!("-change({base}, {now})"))));
            self.add(spellings, rises, certain && !column.is_percent, bonus);
            // "25% faster" is also said of the work done in the same time.
            if falls && matches!(figure.trend, Some(Trend::Speed(true))) {
                self.add(
                    vec![figure.of_share(&format!("change({now}, {base})"))],
                    Some(true),
                    false,
                    bonus - 0.002,
                );
            }
        }
        if figure.sort != Sort::Share || figure.may_be_cell(column) {
            let mut spellings = figure.of_amount(&format!("{now} - {base}"), column);
            if falls || (rises.is_none() && !figure.in_table) {
                spellings.extend(figure.of_amount(&format!("{base} - {now}"), column));
            }
            self.add(
                spellings,
                rises,
                certain && figure.sort != Sort::Share,
                bonus - 0.004,
            );
        }
    }
}

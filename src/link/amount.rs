//! A column over some rows: one cell, or several to be summed up. Also the amounts that it may be compared with.

use std::cmp::{Ordering, Reverse};

use proofpress_core::date::is_year;
use proofpress_core::quantity::Unit;

use super::context::{BINDING, Context, NEAR, OWN, Place};
use super::figure::{Figure, Sort};
use super::grid::Column;
use super::names::{Match, TOTAL};
use super::rows::Selection;
use super::words::{Role, is_in};

/// How many other labels or columns are tried in a comparison.
const RIVALS: usize = 3;

#[derive(Clone)]
pub struct Amount<'g> {
    pub rows: Selection<'g>,
    pub column: usize,
}

/// The columns that the words leave open, likeliest first.
pub fn columns(rows: &Selection, context: &Context, figure: &Figure) -> Vec<Match> {
    let grid = rows.grid;
    let mut all: Vec<Match> = (0..grid.columns.len() as u32)
        .map(|name| Match {
            name,
            ..Match::default()
        })
        .collect();
    for found in grid.names.matches(context) {
        let at = found.name as usize;
        all[at] = found;
    }
    for &total in &grid.names.general {
        let implied = Match::implied(total, if context.is_total { TOTAL } else { BINDING });
        all[total as usize].terms.extend(implied.terms);
    }
    let column = |it: &Match| &grid.columns[it.name as usize];
    for found in all.iter_mut().filter(|it| figure.shares_unit(column(it))) {
        found.weight = found.weight.max(NEAR);
        found.terms.push((
            "¤".into(),
            Role::Stem,
            Place {
                weight: NEAR,
                offset: 0,
                base: false,
            },
        ));
    }
    // "With 8 threads" says which row, and not which column.
    all.retain(|it| {
        rows.tests
            .iter()
            .all(|test| grid.facets[test.facet].step != column(it).step)
    });
    all.retain(|it| {
        figure.suits(column(it))
            && rows
                .rows
                .iter()
                .any(|&row| (column(it).number)(row as usize).is_some())
    });
    let rank = |it: &Match| column(it).rank(it);
    all.sort_by(|a, b| {
        rank(b)
            .total_cmp(&rank(a))
            .then(column(b).time.cmp(&column(a).time))
    });
    let outdates = |a: &Match, b: &Match| {
        column(b).time.is_some()
            && column(a).time > column(b).time
            && b.edge(a) == 0.0
            && !looks_back(context)
    };
    // A column of percentages need not repeat the name of the counts beside it.
    let competes = |a: &Match, b: &Match| {
        figure.sort != Sort::Share || column(a).is_percent || !column(b).is_percent
    };
    let is_open = |it: &&Match| {
        !all.iter()
            .take(32)
            .any(|other| (other.excludes(it) && competes(other, it)) || outdates(other, it))
    };
    all.iter().filter(is_open).cloned().collect()
}

/// "Up from 41", "41 a year earlier".
pub fn looks_back(context: &Context) -> bool {
    context.has("from", -3..0)
        || context.mentions("earlier previous previously ago before last prior", OWN)
}

impl<'g> Amount<'g> {
    pub fn column(&self) -> &'g Column<'g> {
        &self.rows.grid.columns[self.column]
    }

    pub fn is_cell(&self) -> bool {
        self.rows.rows.len() == 1
    }

    /// The cell, or `function` of the cells.
    pub fn formula(&self, function: &str) -> String {
        let (column, rows) = (self.column(), &self.rows.rows);
        let cells = self.rows.formula() + &column.step;
        if self.is_cell() {
            return cells;
        }
        let is_gap = |row: &u32| (column.number)(*row as usize).is_none();
        let gaps = column
            .gaps
            .get_or_init(|| self.rows.grid.rows.iter().copied().filter(is_gap).collect());
        match gaps.iter().all(|gap| rows.binary_search(gap).is_err()) {
            true => format!("{function}({cells})"),
            false => format!("{function}(known({cells}))"),
        }
    }

    /// The scale that a cell's row gives it, with a label such as "Output (millions)".
    pub fn row_scale(&self) -> Option<i8> {
        let labels = self
            .rows
            .grid
            .facets
            .iter()
            .map(|it| &it.labels[it.codes[self.rows.rows[0] as usize] as usize]);
        let mut scales = labels
            .filter_map(|it| Unit::of_header(&it.text))
            .map(|unit| unit.scale);
        scales
            .find(|scale| *scale > 0)
            .filter(|_| self.column().unit.scale == 0)
    }

    pub fn time(&self) -> Option<i64> {
        self.rows.time().max(self.column().time)
    }

    pub fn over(&self, rows: Selection<'g>) -> Self {
        Self {
            rows,
            column: self.column,
        }
    }

    fn in_column(&self, column: usize) -> Self {
        Self {
            rows: self.rows.clone(),
            column,
        }
    }

    /// The other columns, those whose names are most like this one's first.
    fn siblings(&self, among: impl Iterator<Item = usize>) -> Vec<usize> {
        let columns = &self.rows.grid.columns;
        let mut others: Vec<usize> = among
            .filter(|&at| at != self.column && columns[at].is_percent == self.column().is_percent)
            .collect();
        others.sort_by_cached_key(|&at| {
            (
                columns[at].distance(self.column()),
                Reverse(columns[at].time),
            )
        });
        others
    }

    /// The same at the latest date that is earlier, or that is later.
    fn at_date(&self, order: Ordering) -> Option<Self> {
        let columns = &self.rows.grid.columns;
        let dated = (0..columns.len()).filter(|&at| {
            columns[at]
                .time
                .zip(self.column().time)
                .is_some_and(|(time, own)| time.cmp(&own) == order)
        });
        let column = self.siblings(dated).first().map(|&at| self.in_column(at));
        self.rows
            .at_date(order)
            .map(|rows| self.over(rows))
            .or(column)
    }

    /// The amounts that differ from it by one label or by their column, which the words also name.
    pub fn rivals(&self, context: &Context) -> Vec<Self> {
        let (grid, mut found) = (self.rows.grid, Vec::new());
        let is_rival = |it: &Match, own: Option<&Match>| {
            own.is_none_or(|own| it.name != own.name && it.edge(own) > 0.0)
        };
        for test in &self.rows.tests {
            let named = grid.facets[test.facet].matches(context).into_iter();
            let named = named.filter(|it| {
                it.name != test.label && it.fit > 0.4 && is_rival(it, test.named.as_ref())
            });
            let others = named.filter_map(|it| {
                Some((it.rank(), self.over(self.rows.beside(test.facet, it.name)?)))
            });
            found.extend(others.take(RIVALS));
        }
        let named = grid.names.matches(context);
        let own = named.iter().find(|it| it.name as usize == self.column);
        let named: Vec<&Match> = named.iter().filter(|it| is_rival(it, own)).collect();
        let columns = self
            .siblings(named.iter().map(|it| it.name as usize))
            .into_iter()
            .take(RIVALS);
        found.extend(columns.map(|at| (NEAR, self.in_column(at))));
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().map(|(_, amount)| amount).collect()
    }

    /// What it is compared with when the words name nothing: the date before, or the other one of two.
    pub fn counterparts(&self, context: &Context) -> Vec<Self> {
        let grid = self.rows.grid;
        let pairs = self
            .rows
            .tests
            .iter()
            .filter(|it| grid.facets[it.facet].labels.len() == 2);
        let rows = pairs
            .filter_map(|it| self.rows.beside(it.facet, 1 - it.label))
            .map(|rows| self.over(rows));
        let column = (grid.columns.len() == 2).then(|| self.in_column(1 - self.column));
        // In "up 5% since 2019" the date that is named is the earlier.
        let is_start = context.words.windows(2).any(|pair| {
            is_in("since from than in", &pair[0].0)
                && is_year(&pair[1].0)
                && (pair[0].0 != "in" || pair[0].1.base)
        });
        let later = self.at_date(Ordering::Greater).filter(|_| is_start);
        later
            .into_iter()
            .chain(self.at_date(Ordering::Less))
            .chain(rows)
            .chain(column)
            .collect()
    }

    /// The totals that cover it: a row or column of totals, or the sum over one label or over all.
    pub fn wholes(&self) -> Vec<Self> {
        let (grid, mut found) = (self.rows.grid, Vec::new());
        for test in self.rows.tests.iter().filter(|it| it.named.is_some()) {
            let totals = grid.facets[test.facet]
                .names
                .general
                .iter()
                .filter(|&&it| it != test.label);
            let total = totals
                .take(RIVALS)
                .find_map(|&it| self.rows.beside(test.facet, it));
            found.push(
                self.over(total.unwrap_or_else(|| self.rows.keeping(|it| it.facet != test.facet))),
            );
        }
        found.push(self.over(self.rows.keeping(|it| it.named.is_none())));
        found.retain(|it| it.rows.rows != self.rows.rows);
        let totals = self.siblings(grid.names.general.iter().map(|&at| at as usize));
        found.extend(totals.first().map(|&at| self.in_column(at)));
        found
    }

    /// The same rows in the other columns of a narrow table, one of which may be their whole: "96 of 120".
    pub fn neighbours(&self) -> Vec<Self> {
        let others = self.siblings(0..self.rows.grid.columns.len());
        let few = others.len() <= RIVALS;
        others
            .into_iter()
            .filter(|_| few)
            .map(|at| self.in_column(at))
            .collect()
    }
}

//! The decimal mark, which is settled for the whole file or not at all.

use proofpress_core::quantity::{Decimal, Marks};
use rayon::prelude::*;

use super::survey::{Role, Survey};
use crate::grid::Grid;
use crate::options::Options;

#[derive(Clone, Copy)]
pub struct FileMark {
    /// `None` where no setting and no plain number says.
    pub known: Option<Decimal>,
    pub points_are_decimal: bool,
}

impl FileMark {
    /// Goes by the cells that can be read in only one way: first in columns of numbers, and then in the rest.
    pub fn settle(grid: &Grid, surveys: &[Survey], options: &Options) -> Self {
        let between_commas = grid.file.points_are_decimal;
        let mark = |known, points_are_decimal| Self {
            known,
            points_are_decimal,
        };
        if options.decimal.is_some() {
            return mark(options.decimal, between_commas);
        }
        for role in [Role::Figures, Role::Text] {
            let shows = |decimal| {
                let columns = grid.columns.par_iter().zip(surveys);
                columns.any(|(column, survey)| {
                    survey.role == role && survey.has(column, Marks::Only(decimal))
                })
            };
            match [Decimal::Point, Decimal::Comma].map(shows) {
                [true, true] if role == Role::Figures => return mark(None, false),
                [true, false] => return mark(Some(Decimal::Point), between_commas),
                // Between commas, `1,2` among words is more likely a list.
                [false, true] if role == Role::Figures || !between_commas => {
                    return mark(Some(Decimal::Comma), between_commas);
                }
                _ => {}
            }
        }
        mark(None, between_commas && !options.points_may_group)
    }

    /// The mark under which to read a number, unless it is in doubt.
    pub fn of(self, marks: Marks) -> Option<Decimal> {
        match (marks, self.known) {
            (Marks::Same, _) => Some(Decimal::Point),
            (_, Some(known)) => Some(known),
            (Marks::Only(Decimal::Point), None) => Some(Decimal::Point),
            (Marks::Differ(Decimal::Point), None) if self.points_are_decimal => {
                Some(Decimal::Point)
            }
            _ => None,
        }
    }
}

//! Which of a table's columns hold the rolls.

use super::{Reading, Rolls, first_repeat, unclear};
use crate::error::{Error, Result};
use crate::log::cells::{self, is_numeric};
use crate::log::role::{Role, mentions_rolls, place_in_series};

impl Reading<'_> {
    /// The column of rolls, or of a tally's values.
    pub(super) fn roll_column(&self, by: Option<usize>, count: Option<usize>) -> Result<usize> {
        let head = self.head;
        let is_free = |column: &usize| ![by, count].contains(&Some(*column));
        // A column called `roll` may just number the rolls.
        let is_index = |column: usize| {
            head.counts_up(column) && head.cells(column).count() > self.dice.outcomes().len() + 1
        };
        let mut figures = self.figures(by);
        figures.retain(is_free);
        let lone = head.columns(|column| head.cells(column).next().is_some());
        for mut columns in [self.with_role(Role::Roll), self.with_role(Role::Sum)] {
            columns.retain(|&at| is_free(&at) && head.mostly(at, is_numeric) && !is_index(at));
            if columns.len() > 1 {
                columns.retain(|&at| self.holds_rolls(at));
            }
            if let [named] = columns[..] {
                columns.extend(figures.iter().filter(|&&other| self.is_rival(other, named)));
                columns.sort_unstable();
            }
            match columns[..] {
                [] => {}
                [column] => return Ok(column),
                _ => return Err(self.which_column(&columns)),
            }
        }
        match (&figures[..], &lone[..], &self.with_role(Role::Roll)[..]) {
            (&[column], ..) | (_, &[column], _) | ([], _, &[column]) => Ok(column),
            ([], ..) => Err(self.which_column(&lone)),
            _ => Err(self.which_column(&figures)),
        }
    }

    /// Whether `other` could hold rolls as well as, or instead of, the column with the best name.
    fn is_rival(&self, other: usize, named: usize) -> bool {
        let head = self.head;
        let name = head.names.get(other).copied().unwrap_or_default();
        let has_claim = match head.role(other) {
            // In `Throw,Marks` the first may number each player's throws.
            Some(Role::Sum) => head.counts_in_rounds(named),
            Some(_) => false,
            // `Marks up` has as good a claim as `Result`.
            None if name.to_lowercase().contains("mark") => !mentions_rolls(head.names[named]),
            None => mentions_rolls(name) || (name.is_empty() && other > named),
        };
        other != named && has_claim && self.holds_rolls(other)
    }

    /// The columns `Roll 1`, `Roll 2` and so on, if there are such.
    pub(super) fn series(&self, by: Option<usize>) -> Result<Option<Vec<usize>>> {
        let head = self.head;
        let place = |at: usize| place_in_series(head.names.get(at)?).map(|place| place as usize);
        let series = head.columns(|at| place(at).is_some() && Some(at) != by);
        let places: Vec<_> = series.iter().filter_map(|&at| place(at)).collect();
        if places.iter().all(|&place| place == 1) || series.len() < 2 {
            return Ok(None);
        }
        let figures = self.figures(by);
        let has_claim = |at: usize| {
            matches!(head.role(at), Some(Role::Roll | Role::Count)) || self.is_rival(at, series[0])
        };
        let all = head.columns(|at| series.contains(&at) || figures.contains(&at) && has_claim(at));
        if all != series || first_repeat(places.iter()).is_some() {
            return Err(self.which_column(&all));
        }
        Ok(Some(series))
    }

    /// The user has named several columns: one for each die, or each with whole rolls.
    pub(super) fn marks_or_rolls(&self, columns: Vec<usize>) -> Result<Rolls> {
        let head = self.head;
        let is_like_a_die = |&at: &usize| {
            head.role(at) == Some(Role::Die) || head.mostly(at, |cell| cells::mark(cell).is_some())
        };
        if columns.iter().all(|&column| self.holds_marks(column)) {
            self.marks(columns)
        } else if self.dice.binary_count().is_some() && columns.iter().all(is_like_a_die) {
            Err(self.dice_or_rolls(&columns))
        } else {
            Ok(Rolls::Columns(columns))
        }
    }

    pub(super) fn dice_or_rolls(&self, columns: &[usize]) -> Error {
        unclear(
            format!("columns {} could each be one die, or whole rolls", self.head.labels(columns)),
            "give --layout dice for a 0 or 1 for each die, or --layout table for whole rolls",
        )
    }

    pub(super) fn which_column(&self, columns: &[usize]) -> Error {
        let mut fix = "name one with --column".to_owned();
        if columns.len() == self.head.width() && self.head.is_all_numbers() {
            fix += "; if every number is a roll, give --layout list";
        } else if columns.len() > 1 && columns.iter().all(|&at| self.head.mostly(at, is_numeric)) {
            let numbers: Vec<_> = columns.iter().map(|at| (at + 1).to_string()).collect();
            fix += "; if they all hold rolls, give --layout table --column ";
            fix += &numbers.join(",");
        }
        unclear(format!("the rolls could be in any of columns {}", self.head.labels(columns)), &fix)
    }
}

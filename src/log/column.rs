//! One column of the first rows: its name, and what its cells have in common.

use std::collections::HashSet;

use super::cell::{self, Cell, Kind};
use super::dice::CheckedDice;
use super::excerpt;
use super::name::{Name, Role};
use super::table::Row;

/// How many of a column's cells pass a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Share {
    Few,
    Most,
    /// All but the odd slip: one cell in ten, or one of at least four.
    NearlyAll,
    All,
}

impl Share {
    pub fn of(passes: impl Iterator<Item = bool>) -> Self {
        let (all, slips) =
            passes.fold((0, 0), |(all, slips), ok| (all + 1, slips + usize::from(!ok)));
        match slips {
            _ if slips * 2 >= all => Self::Few,
            0 => Self::All,
            _ if slips <= (all / 10).max((all >= 4).into()) => Self::NearlyAll,
            _ => Self::Most,
        }
    }
}

pub struct Column<'a> {
    /// Its place, from 0.
    pub at: usize,
    pub heading: Cell<'a>,
    pub name: Name,
    /// The filled cells.
    pub cells: Vec<Cell<'a>>,
    /// The cells that could be whole rolls of the dice.
    pub rolls: Share,
    /// Most cells are numbers, or symbols of the dice.
    pub is_data: bool,
    /// Its cells are lists such as `3, 1, 2`, whose entries `cells` holds.
    pub has_lists: bool,
    numbers: Vec<i64>,
}

impl<'a> Column<'a> {
    pub fn all(names: &Row<'a>, rows: &[Row<'a>], dice: &CheckedDice) -> Vec<Self> {
        let mut columns = vec![Vec::new(); rows.iter().map(Vec::len).fold(names.len(), usize::max)];
        for row in rows {
            let filled = row.iter().zip(&mut columns).filter(|(cell, _)| !cell.is_empty());
            filled.for_each(|(&cell, column)| column.push(cell));
        }
        let column = |(at, mut cells): (usize, Vec<Cell<'a>>)| {
            let parts = |cell: &Cell<'a>| cell::parts(cell.text).take(1_000).map(|t| dice.cell(t));
            let is_list = |cell: &Cell<'a>| {
                // One entry for each die is a single throw.
                let length = parts(cell).count();
                let is_throw = length == dice.count && parts(cell).all(|c| dice.face(c).is_some());
                let rolls = || Share::of(parts(cell).map(|part| dice.roll(part).is_some()));
                length > 2 && !is_throw && cell.count().is_none() && rolls() >= Share::Most
            };
            let has_lists = Share::of(cells.iter().map(is_list)) >= Share::Most;
            if has_lists {
                cells = cells.iter().flat_map(parts).collect();
            }
            let heading = names.get(at).copied().unwrap_or_default();
            let rolls = Share::of(cells.iter().map(|&cell| dice.roll(cell).is_some()));
            let is_data = |&cell: &Cell| cell.is_numeric() || dice.roll(cell).is_some();
            // In a log of two rows, one slip is half of its column.
            let has_one_slip = at > 0
                && heading.is_empty()
                && cells.len() == 2
                && cells.iter().any(|&cell| dice.roll(cell).is_some());
            let is_data = has_one_slip || Share::of(cells.iter().map(is_data)) >= Share::Most;
            let numbers = cells.iter().filter_map(|cell| cell.whole()).collect();
            let name = Name::new(heading.text);
            Self { at, heading, name, cells, rolls, is_data, has_lists, numbers }
        };
        columns.into_iter().enumerate().map(column).collect()
    }

    pub fn share(&self, test: impl Fn(Cell) -> bool) -> Share {
        Share::of(self.cells.iter().map(|&cell| test(cell)))
    }

    pub fn is(&self, role: Role) -> bool {
        self.name.is(role)
    }

    pub fn holds_rolls(&self) -> bool {
        self.rolls >= Share::Most
    }

    pub fn holds_marks(&self) -> bool {
        self.share(|cell| cell.is_mark()) >= Share::NearlyAll
    }

    pub fn holds_counts(&self) -> bool {
        self.share(|cell| cell.count().is_some()) >= Share::Most
    }

    pub fn holds_names(&self) -> bool {
        let is_name = |cell: Cell| {
            matches!(cell.kind, Kind::Text | Kind::Side(_))
                && cell.text.starts_with(char::is_alphabetic)
        };
        !self.is_data && self.share(is_name) >= Share::Most
    }

    /// Whether it has at least `least` numbers, each following the last as `follows` says.
    fn steps(&self, least: usize, follows: impl Fn(i64, i64) -> bool) -> bool {
        self.numbers.len() >= least && self.numbers.is_sorted_by(|&a, &b| follows(a, b))
    }

    /// It counts 1, 2, 3 and so on.
    pub fn counts_up(&self) -> bool {
        self.steps(3, |a, b| a + 1 == b)
    }

    /// It counts up, and may start again from 1.
    pub fn counts_in_rounds(&self) -> bool {
        self.steps(3, |a, b| b == 1 || a + 1 == b)
    }

    /// It never falls, over more rows than rolls would do that by chance.
    pub fn never_falls(&self) -> bool {
        self.steps(12, |a, b| a <= b)
    }

    /// It could number the throws, the rounds or the dice.
    pub fn keeps_order(&self) -> bool {
        self.counts_in_rounds() || self.never_falls() || self.steps(5, |a, b| a == b)
    }

    /// Its cells are rolls of the dice, in no order.
    pub fn looks_thrown(&self) -> bool {
        self.rolls >= Share::NearlyAll
            && self.cells.len() > 2
            && !self.counts_in_rounds()
            && !self.steps(0, |a, b| a <= b)
    }

    pub fn is_constant(&self) -> bool {
        self.steps(2, |a, b| a == b)
    }

    /// Its numbers only rise, or only fall.
    pub fn is_sorted(&self) -> bool {
        self.steps(0, |a, b| a < b) || self.steps(0, |a, b| a > b)
    }

    pub fn is_distinct(&self) -> bool {
        let mut seen = HashSet::new();
        self.cells.iter().all(|cell| seen.insert(cell.whole().ok_or(cell.text)))
    }

    /// `` `roll` ``, or `3` for the third column if it has no name of words.
    pub fn label(&self) -> String {
        match self.heading.kind {
            Kind::Empty | Kind::Whole(_) => (self.at + 1).to_string(),
            _ => format!("`{}`", excerpt(self.heading.text)),
        }
    }
}

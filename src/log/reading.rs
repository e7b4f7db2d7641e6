//! A reading: the job of each column and its description.

use std::collections::HashSet;

use super::cell::{Cell, Kind};
use super::column::{Column, Share};
use super::dice::CheckedDice;
use super::evidence::{Evidence, places_of};
use super::flags::{Filter, Stated};
use super::layout::Layout;
use super::name::{Name, Role, key};
use super::split::Separator;
use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Reading {
    pub layout: Layout,
    pub separator: Separator,
    /// The index of the first line with data.
    pub start: usize,
    /// The header's cells; empty if there is none.
    pub names: Vec<String>,
    /// The cells of a row. More would mean that the columns have slipped.
    pub width: usize,
    /// The columns of rolls end before others do, so a row need not have a roll.
    pub is_ragged: bool,
    /// A cell may list several rolls.
    pub has_lists: bool,
    pub by: Option<usize>,
    /// Where no column names the players, the titles of blocks or sheets may.
    pub has_parts: bool,
    /// The columns in which an empty cell means the same as the cell above.
    pub carried: Vec<usize>,
    /// Where each column of rolls or counts is a player's, their names in the layout's order.
    pub owners: Vec<String>,
    pub filters: Vec<Filter>,
    /// The columns that held no roll at first. Rolls that turn up there must not pass unnoticed.
    pub watched: Vec<usize>,
    /// A column that says which dice were thrown, with what it must go on saying.
    pub kind: Option<Filter>,
    /// How the log is read, for the user to check.
    pub description: String,
    pub notes: Vec<String>,
}

impl Reading {
    pub fn new(layout: Layout, evidence: &Evidence) -> Self {
        let (table, used) = (evidence.table, layout.columns());
        let is_list = matches!(layout, Layout::List { .. });
        let players = if is_list { Vec::new() } else { players(&layout, evidence) };
        let by = players.first().copied().filter(|_| players.len() == 1);
        let owners = if by.is_none() && evidence.stated.by.is_none() {
            owners(&layout, evidence)
        } else {
            Vec::new()
        };
        let mut description = describe(&layout, evidence);
        description.extend(by.map(|by| format!(", and {} as the players", evidence.labels(&[by]))));
        let Stated { columns, counts, .. } = &evidence.stated;
        let is_chosen = is_list || !columns.is_empty() || !counts.is_empty();
        let is_used: HashSet<_> = used.iter().chain(&by).collect();
        let others = evidence.columns.iter().filter(|c| !is_chosen && !is_used.contains(&c.at));
        let figures = places_of(&evidence.figures());
        let is_unread = |column: &&Column| {
            let is_thrown = column.looks_thrown() && !layout.is_tally();
            (figures.binary_search(&column.at).is_ok() || is_thrown) && !column.is(Role::Sum)
        };
        let unread = Vec::from_iter(others.clone().filter(is_unread).map(|column| column.at));
        let mut notes = Vec::new();
        if players.len() > 1 {
            let players = evidence.labels(&players);
            notes.push(format!("to test each player, give --by one of {players}"));
        }
        if !unread.is_empty() {
            notes.push(format!("the numbers in {} are not read", evidence.labels(&unread)));
        }
        let could_fill = |column: &&Column| {
            column.cells.iter().all(|&c| !c.is_numeric() && evidence.dice.roll(c).is_none())
                && !matches!(column.name.role, Some(Role::Order | Role::Player | Role::Derived))
        };
        let is_read = |column: &Column| is_list || is_used.contains(&column.at);
        let watched = others.filter(could_fill).map(|column| column.at).collect();
        // One name may stand over several columns.
        let named = used.iter().filter(|_| used.len() > 1 || !columns.is_empty());
        Self {
            separator: if is_list { table.as_list().separator } else { table.separator },
            start: table.start,
            names: table.names.iter().map(|name| name.text.to_owned()).collect(),
            width: named.fold(evidence.width(), |width, at| width.max(at + 1)),
            is_ragged: is_ragged(&used, evidence),
            has_lists: evidence.columns.iter().filter(|c| c.has_lists).any(is_read),
            has_parts: evidence.stated.by.is_none(),
            carried: evidence.carried.clone(),
            filters: evidence.stated.filters.clone(),
            kind: None,
            layout,
            by,
            owners,
            watched,
            description,
            notes,
        }
    }

    pub fn has_many_on_a_line(&self) -> bool {
        match &self.layout {
            _ if self.has_lists => true,
            Layout::Rolls { columns, is_unbroken, .. } => columns.len() > 1 || *is_unbroken,
            &Layout::List { is_unbroken } => self.width > 1 || is_unbroken,
            layout => layout.counts().len() > 1,
        }
    }

    /// The same for readings of sheets that plainly belong together.
    pub fn likeness(&self) -> String {
        let names: Vec<_> = self.names.iter().filter(|name| !name.is_empty()).collect();
        let is_rolls = |name: Name| name.is(Role::Roll) || name.mentions_rolls();
        let are_rolls = names.len() < 2 || names.iter().any(|name| is_rolls(Name::new(name)));
        if are_rolls && !self.layout.is_tally() { "".into() } else { key(&self.description) }
    }

    /// Refuses columns of single dice that do not make up a throw of `dice`.
    pub fn check(&self, dice: &CheckedDice) -> Result<()> {
        let Layout::Dice(columns) = &self.layout else { return Ok(()) };
        let cause = match (dice.count, columns.len()) {
            (wanted, found) if wanted == found || (found == 1 && dice.has_marks()) => return Ok(()),
            (1, _) => format!("the log has a column for each die, but `{dice}` is one die"),
            (wanted, found) => {
                format!("`{dice}` is {wanted} dice, but the log has columns for {found}")
            }
        };
        Err(Error::input(cause).with_fix(
            "name the dice that were thrown, as in `urlab dice three-binary --log FILE`, or name \
             each die's column with --column",
        ))
    }
}

/// Whether other columns of rolls, or a table of its own, stand beside these and may be longer.
fn is_ragged(used: &[usize], evidence: &Evidence) -> bool {
    let is_unnamed = |column: &Column| column.name.role.is_none();
    let is_other = |column: &&Column| used.binary_search(&column.at).is_err() && is_unnamed(column);
    let has_peers = evidence.has_header()
        && used.iter().all(|&at| is_unnamed(&evidence.columns[at]))
        && evidence.figures().into_iter().filter(is_other).any(Column::holds_rolls);
    let after = evidence.columns.iter().skip(used.last().map_or(0, |last| last + 1));
    let mut beyond_gap = after.skip_while(|column| !column.cells.is_empty());
    has_peers || beyond_gap.any(|column| column.is_data)
}

/// Under a header of numbers or values, the labels of the rows are players whatever their heading.
fn players(layout: &Layout, evidence: &Evidence) -> Vec<usize> {
    let used = layout.columns();
    let mut players = evidence.players(&used);
    if evidence.stated.by.is_some() {
        return players;
    }
    let is_across = matches!(layout, Layout::Across(_));
    if players.is_empty() && (is_across || evidence.table.is_numbered) {
        let before = &evidence.columns[..used.iter().copied().min().unwrap_or(0)];
        players.extend(before.iter().rfind(|column| column.holds_names()).map(|column| column.at));
    }
    // `Count` and `Rolls:` say what the row holds, and not whose it is.
    let what = [Role::Count, Role::Roll, Role::Sum, Role::Derived];
    let is_what = |cell: Cell| Name::new(cell.text).role.is_some_and(|role| what.contains(&role));
    players.retain(|&at| {
        evidence.columns[at].is(Role::Player) && !is_across
            || evidence.columns[at].share(is_what) < Share::All
    });
    players
}

/// The names of the columns, unless they only number the rolls or the dice.
fn owners(layout: &Layout, evidence: &Evidence) -> Vec<String> {
    let columns = match layout {
        Layout::Rolls { columns, is_open, .. } if !is_open || evidence.has_header() => {
            columns.clone()
        }
        Layout::Tally(pairs) => {
            // A long tally may be folded into several columns, each with a part of the values.
            let first = |&(value, _): &(usize, usize)| {
                evidence.columns[value].cells.first().map(|cell| cell.text)
            };
            if pairs.iter().any(|pair| first(pair) != first(&pairs[0])) {
                return Vec::new();
            }
            pairs.iter().map(|pair| pair.1).collect()
        }
        _ => Vec::new(),
    };
    let columns: Vec<_> = columns.iter().map(|&at| &evidence.columns[at]).collect();
    let is_serial = |column: &&Column| {
        let name = &column.name;
        name.is_blank()
            || matches!(column.heading.kind, Kind::Whole(_))
            || name.is(Role::Die)
            || name.mentions_rolls()
                && (name.place_in_series().is_some() || name.has(&["first", "second", "third"]))
    };
    if columns.len() < 2 || (!layout.is_tally() && columns.iter().all(is_serial)) {
        return Vec::new();
    }
    let mut names: Vec<String> = Vec::new();
    for column in &columns {
        let (text, number) = (column.heading.text, column.at + 1);
        let is_shared =
            columns.iter().take(1_000).filter(|other| other.heading.text == text).count() > 1;
        names.push(match names.last() {
            // One name may stand over several columns.
            Some(last) if text.is_empty() && !layout.is_tally() => last.clone(),
            _ if text.is_empty() => format!("column {number}"),
            _ if is_shared => format!("{text} (column {number})"),
            _ => text.to_owned(),
        });
    }
    names
}

fn describe(layout: &Layout, evidence: &Evidence) -> String {
    let labels = |columns: &[usize]| evidence.labels(columns);
    match layout {
        Layout::List { is_unbroken: false } => "every number as one roll".into(),
        Layout::List { .. } => "every digit or letter as one roll".into(),
        Layout::Rolls { columns, is_unbroken: false, .. } => {
            format!("{} as the rolls", labels(columns))
        }
        Layout::Rolls { columns, .. } => {
            format!("each digit or letter in {} as one roll", labels(columns))
        }
        Layout::Dice(columns) if columns.len() == 1 => {
            format!("each digit or letter in {} as one die", labels(columns))
        }
        Layout::Dice(columns) => format!("{} as one die each", labels(columns)),
        Layout::Tally(pairs) => {
            let (mut values, counts): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
            values.dedup();
            format!("a tally, with values in {} and counts in {}", labels(&values), labels(&counts))
        }
        Layout::Across(_) => {
            format!("a tally that runs across, with counts in {}", labels(&layout.columns()))
        }
    }
}

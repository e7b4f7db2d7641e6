//! The answer to an analysis. A file may hold millions of positions, so each is valued as it is shown.

use std::io::Write;
use std::path::PathBuf;

use serde::ser::{self, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::openings::{self, OpeningRow};
use super::tables::{PositionRow, add_position};
use super::text::{self, Basis};
use super::values::{Judge, Valued};
use crate::api::request::JSON_VERSION;
use crate::error::Result;
use crate::evaluate::SharedEvaluator;
use crate::game::{Game, Objective, Seat};
use crate::monitor::Monitor;
use crate::options::unknown;
use crate::report::{Answer, unprinted};
use crate::table::{Batches, Table, Take, keys_for};

pub struct Analysed {
    pub(super) rules: String,
    pub(super) basis: Basis,
    /// The positions came from a file.
    pub(super) is_list: bool,
    pub(super) folder: Option<PathBuf>,
    pub(super) positions: Box<dyn Positions>,
    pub(super) lines: Vec<u64>,
    pub(super) openings: Option<Vec<OpeningRow>>,
    /// It can cancel printing.
    pub(super) monitor: Monitor,
}

/// A [`Judged`] of any game.
pub(super) trait Positions: Send + Sync {
    /// A position in writing, and its mover's chance.
    fn chance(&self, index: usize) -> (String, f64);
    fn valued(&self, index: usize) -> Valued;
    fn describe(&self, index: usize) -> String;
}

pub(super) struct Judged<G: Game> {
    pub game: G,
    pub evaluator: SharedEvaluator<G>,
    pub states: Vec<G::State>,
    pub roll: Option<u8>,
}

impl<G: Game> Positions for Judged<G> {
    fn chance(&self, index: usize) -> (String, f64) {
        let (game, state) = (&self.game, &self.states[index]);
        (game.notation(state), self.evaluator.expected(game, state, Seat::A))
    }

    fn valued(&self, index: usize) -> Valued {
        Judge(&self.game, &*self.evaluator).value(&self.states[index], self.roll)
    }

    fn describe(&self, index: usize) -> String {
        text::describe(
            &self.game,
            &self.states[index],
            &self.valued(index),
            Basis::of(&self.game, &*self.evaluator),
        )
    }
}

/// A file may hold millions of positions, so only one whose keys change is built up as JSON.
#[derive(Serialize)]
#[serde(untagged)]
enum Position {
    Chances(Valued),
    Leads(Json),
}

#[derive(Serialize)]
struct Document<'a> {
    format_version: u32,
    rules: &'a str,
    objective: Objective,
    #[serde(flatten)]
    only: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<List<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    openings: Option<Json>,
    exact: bool,
    tolerance: Option<f64>,
}

struct List<'a>(&'a Analysed, &'a Monitor);

impl Serialize for List<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for index in 0..self.0.lines.len() {
            self.1.check().map_err(ser::Error::custom)?;
            list.serialize_element(&self.0.position_json(index))?;
        }
        list.end()
    }
}

impl Analysed {
    fn position_json(&self, index: usize) -> Position {
        match (self.basis.objective, self.positions.valued(index)) {
            (Objective::Race, valued) => Position::Chances(valued),
            (objective, valued) => Position::Leads(keys_for(objective, json!(valued))),
        }
    }

    fn write(&self, json: bool, out: &mut dyn Write, monitor: &Monitor) -> std::io::Result<()> {
        let Self { rules, basis, is_list, positions, .. } = self;
        if json {
            let document = Document {
                format_version: JSON_VERSION,
                rules,
                objective: basis.objective,
                only: (!is_list).then(|| self.position_json(0)),
                positions: is_list.then_some(List(self, monitor)),
                openings: self
                    .openings
                    .as_ref()
                    .map(|rows| Table::of(rows).named_for(basis.objective).json()),
                exact: basis.tolerance.is_some(),
                tolerance: basis.tolerance,
            };
            serde_json::to_writer_pretty(&mut *out, &document)?;
            return writeln!(out);
        } else if let Some(rows) = &self.openings {
            return writeln!(out, "{}", openings::text(rows, rules, *basis));
        } else if !is_list {
            return writeln!(out, "{}", positions.describe(0).trim_end());
        }
        writeln!(out, "{rules}: the mover's {}, {basis}.", basis.subject())?;
        if let Some(folder) = &self.folder {
            return writeln!(out, "The values and moves are in {}.", folder.display());
        }
        (0..self.lines.len()).take_while(|_| monitor.check().is_ok()).try_for_each(|index| {
            let (position, chance) = positions.chance(index);
            writeln!(out, "{:>10}  {position}", basis.figure(chance))
        })
    }

    fn text(&self, json: bool) -> String {
        let mut bytes = Vec::new();
        self.write(json, &mut bytes, &Monitor::default()).expect("memory takes anything");
        String::from_utf8(bytes).expect("it is text")
    }
}

impl Answer for Analysed {
    fn summary(&self) -> String {
        self.text(false)
    }

    fn json(&self) -> String {
        self.text(true)
    }

    fn print(&self, json: bool, out: &mut dyn Write) -> Result<()> {
        let written = self.write(json, out, &self.monitor);
        self.monitor.check().and(written.map_err(unprinted))
    }

    fn table_names(&self) -> Vec<&'static str> {
        ["positions", "position_moves"]
            .into_iter()
            .chain(self.openings.as_ref().map(|_| "openings"))
            .collect()
    }

    fn batches(&self, name: &str, monitor: &Monitor, take: Take) -> Result<()> {
        let take = &mut |table: Table| take(table.named_for(self.basis.objective));
        let mut lines = self.lines.iter().copied().enumerate();
        match name {
            "positions" => {
                let mut rows = Batches::new(take);
                lines.try_for_each(|(index, line)| {
                    monitor.check()?;
                    let (position, win_probability) = self.positions.chance(index);
                    rows.push(PositionRow {
                        line,
                        position,
                        win_probability,
                        exact: self.basis.tolerance.is_some(),
                    })
                })?;
                rows.finish()
            }
            "position_moves" => {
                let mut rows = Batches::new(take);
                lines.try_for_each(|(index, line)| {
                    monitor.check()?;
                    add_position(&mut rows, line, &self.positions.valued(index))
                })?;
                rows.finish()
            }
            "openings" if let Some(rows) = &self.openings => take(Table::of(rows)),
            _ => Err(unknown("table", name, self.table_names())),
        }
    }
}

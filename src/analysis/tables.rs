//! The list of a run's tables. A table named here is written, read, exported and protected in its
//! folder with no further code.

use super::rows::*;
use crate::error::{Error, Result};
use crate::results::Manifest;
use crate::table::Table;

/// The table with a row for each game. It is streamed, so it is no field of [`Tables`].
pub const GAMES_TABLE: &str = "games";

/// When a run has a table.
#[derive(Clone, Copy)]
pub enum Present {
    Always,
    WithMatchups,
    IfAnyRows,
}

/// How a table is published.
pub struct Declaration {
    pub name: &'static str,
    present: Present,
    /// The column after which the swept keys go, if they apply to this table.
    pub swept_after: Option<&'static str>,
    pub in_json: bool,
    pub rows: fn(&Tables) -> usize,
    /// Without the swept keys.
    pub plain: fn(&Tables) -> Table,
}

impl Declaration {
    pub fn is_required(&self, manifest: &Manifest) -> bool {
        match self.present {
            Present::Always => true,
            Present::WithMatchups => !manifest.matchups.is_empty(),
            Present::IfAnyRows => false,
        }
    }

    pub fn is_present(&self, manifest: &Manifest, tables: &Tables) -> bool {
        self.is_required(manifest) || (self.rows)(tables) > 0
    }
}

macro_rules! tables {
    ($($name:ident: $row:ty, $present:ident, swept after $after:expr, json $json:literal;)+) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Tables {
            $(pub $name: Vec<$row>,)+
        }

        pub const TABLES: &[Declaration] = &[$(Declaration {
            name: stringify!($name),
            present: Present::$present,
            swept_after: $after,
            in_json: $json,
            rows: |tables| tables.$name.len(),
            plain: |tables| Table::of(&tables.$name),
        },)+];

        impl Tables {
            /// Reads each table from its `texts`. `blame` is told what is wrong with one.
            pub fn parse(
                texts: &dyn Fn(&Declaration) -> Result<Option<Table>>,
                blame: &dyn Fn(&str, String) -> Error,
            ) -> Result<Self> {
                let [$($name),+] = TABLES else { unreachable!("both come from one list") };
                Ok(Self {$(
                    $name: texts($name)?
                        .map_or(Ok(Vec::new()), |texts| texts.parse($name.name))
                        .map_err(|fault| blame($name.name, fault))?,
                )+})
            }
        }
    };
}

tables! {
    summary:          SummaryRow,     WithMatchups, swept after Some("agent_b"),  json true;
    lengths:          LengthRow,      WithMatchups, swept after None,             json false;
    dice:             DiceRow,        Always,       swept after None,             json true;
    dice_tests:       DiceTestRow,    Always,       swept after None,             json true;
    dice_convergence: ConvergenceRow, IfAnyRows,    swept after None,             json false;
    measures:         MeasureRow,     IfAnyRows,    swept after Some("rules"),    json true;
    counters:         CounterRow,     IfAnyRows,    swept after None,             json false;
    win_rates:        WinRateRow,     IfAnyRows,    swept after Some("opponent"), json false;
    ratings:          RatingRow,      IfAnyRows,    swept after Some("agent"),    json true;
    differences:      DifferenceRow,  IfAnyRows,    swept after Some("baseline"), json true;
    scorecard:        ScoreRow,       IfAnyRows,    swept after Some("rules"),    json true;
    moves:            MoveRow,        IfAnyRows,    swept after None,             json false;
}

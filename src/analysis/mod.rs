//! From results to estimates, tests, ratings and verdicts. All inference is here.

mod allowance;
mod comparison;
mod contrast;
pub mod dice;
mod evidence;
mod gauge;
mod lookup;
mod matchup;
mod quantity;
mod question;
mod rows;
mod swept;
mod tables;
mod tournament;
mod verdict;

pub use self::comparison::{Change, Comparison, Side};
pub use self::contrast::Contrast;
pub use self::gauge::Gauge;
pub use self::quantity::{Quantity, Unit};
pub use self::question::Question;
pub use self::rows::*;
pub use self::swept::narrowest;
pub use self::tables::{Declaration, GAMES_TABLE, TABLES, Tables};
pub use self::verdict::{Edge, Rated, extremes};
use crate::results::{Manifest, Results};
use crate::table::Table;

/// What was run, and the tables worked out from it.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub manifest: Manifest,
    /// `summary` has a row for each of the manifest's matchups, in their order.
    pub tables: Tables,
}

impl Analysis {
    pub fn new(results: Results) -> Self {
        let mut tables = Tables::default();
        tables.add_matchups(&results);
        tables.add_tournaments(&results.manifest);
        tables.add_dice(&results);
        let mut analysis = Self { manifest: results.manifest, tables };
        analysis.tables.differences = analysis.differences();
        analysis.tables.scorecard = analysis.scorecard();
        analysis
    }

    /// With only the tables that are about each matchup alone.
    pub fn of_matchups(results: Results) -> Self {
        let mut tables = Tables::default();
        tables.add_matchups(&results);
        Self { manifest: results.manifest, tables }
    }

    /// The tables that this run has.
    pub fn present(&self) -> impl Iterator<Item = &'static Declaration> {
        TABLES.iter().filter(|table| table.is_present(&self.manifest, &self.tables))
    }

    /// A table as it is published, with a column for each swept key.
    pub fn table(&self, declared: &Declaration) -> Table {
        let mut table = (declared.plain)(&self.tables);
        declared.swept_after.inspect(|after| swept::insert_keys(&mut table, after, &self.manifest));
        table
    }
}

//! The page's tables, as text.

use serde::Serialize;

use crate::analysis::{DiceRow, DiceTestRow, MeasureRow, RatingRow, SummaryRow, Tables};
use crate::report::charts::kit::Estimate;
use crate::report::charts::kit::axis::Unit;
use crate::report::charts::{pairing, scale_of};
use crate::report::words::number::{count, p_value};
use crate::report::words::variance_saved;
use crate::results::Manifest;
use crate::table::Word;
use crate::table::grouped;

const MOST_ROWS: usize = 500;
/// A longer table is shown folded.
const MOST_OPEN_ROWS: usize = 60;

/// A main text, and a lesser one under it.
type Cell = [String; 2];
type ReadCell<'a, R> = Box<dyn Fn(&R) -> Option<Cell> + 'a>;

struct Column<'a, R> {
    heading: &'static str,
    is_number: bool,
    cell: ReadCell<'a, R>,
}

fn text<'a, R>(heading: &'static str, read: impl Fn(&R) -> String + 'a) -> Column<'a, R> {
    Column { is_number: false, ..figure(heading, move |row| Some(read(row))) }
}

fn figure<'a, R>(heading: &'static str, read: impl Fn(&R) -> Option<String> + 'a) -> Column<'a, R> {
    Column {
        heading,
        is_number: true,
        cell: Box::new(move |row| Some([read(row)?, String::new()])),
    }
}

fn estimate<'a, R>(
    heading: &'static str,
    unit: Unit,
    read: impl Fn(&R) -> Option<Estimate> + 'a,
) -> Column<'a, R> {
    Column { heading, is_number: true, cell: Box::new(move |row| Some(unit.estimate(read(row)?))) }
}

fn if_any(number: u64) -> Option<String> {
    (number > 0).then(|| count(number))
}

#[derive(Serialize)]
pub struct Table {
    heading: &'static str,
    note: String,
    is_folded: bool,
    /// It is printed only if the reader has unfolded it.
    is_detail: bool,
    /// Each heading, and whether numbers are under it.
    columns: Vec<(&'static str, bool)>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// Columns with nothing in them are left out. `file` has the rows for which there is no room.
    fn new<R>(
        heading: &'static str,
        file: &str,
        rows: &[R],
        mut columns: Vec<Column<R>>,
    ) -> Option<Self> {
        let shown = &rows[..rows.len().min(MOST_ROWS)];
        columns.retain(|column| shown.iter().any(|row| (column.cell)(row).is_some()));
        let cells = |row| {
            let none = || ["–".to_owned(), String::new()];
            columns.iter().map(|column| (column.cell)(row).unwrap_or_else(none)).collect()
        };
        let note = if shown.len() < rows.len() {
            format!(
                "The first {MOST_ROWS} of {} rows; {file} has them all.",
                count(rows.len() as u64)
            )
        } else {
            String::new()
        };
        (!rows.is_empty()).then(|| Self {
            heading,
            note,
            is_folded: rows.len() > MOST_OPEN_ROWS,
            is_detail: false,
            columns: columns.iter().map(|column| (column.heading, column.is_number)).collect(),
            rows: shown.iter().map(cells).collect(),
        })
    }
}

pub fn of_results(tables: &Tables) -> Vec<Table> {
    let thrown: Vec<_> = tables.dice.iter().filter(|row| row.matchup.is_none()).cloned().collect();
    let all = [
        matchups(&tables.summary),
        lengths(&tables.summary),
        luck(&tables.summary),
        ratings(&tables.ratings),
        measures(tables),
        rolls(&thrown),
        dice_tests(&tables.dice_tests),
    ];
    all.into_iter().flatten().collect()
}

/// The columns that say which matchup a row is about, then `others`.
fn named<'a>(
    others: impl IntoIterator<Item = Column<'a, SummaryRow>>,
) -> Vec<Column<'a, SummaryRow>> {
    let matchup = |row: &SummaryRow| Some([pairing(&row.agent_a, &row.agent_b), row.rules.clone()]);
    let names = [
        text("No.", |row: &SummaryRow| row.matchup.to_string()),
        Column {
            heading: "Agent A v agent B, and rules",
            is_number: false,
            cell: Box::new(matchup),
        },
    ];
    names.into_iter().chain(others).collect()
}

fn matchups(rows: &[SummaryRow]) -> Option<Table> {
    let games = |row: &SummaryRow| {
        let why = [(row.partial, "partial"), (row.hit_cap, "hit the cap")];
        let why = why.into_iter().find(|why| why.0).map_or("", |why| why.1);
        Some([count(row.games), why.to_owned()])
    };
    let columns = named([
        Column { heading: "Games", is_number: true, cell: Box::new(games) },
        figure("Unfinished", |row: &SummaryRow| if_any(row.unfinished)),
        estimate("A wins", Unit::Percent, |row: &SummaryRow| row.a_win.drawn()),
        estimate("First player wins", Unit::Percent, |row: &SummaryRow| row.first_win.drawn()),
        figure("Verdict", |row: &SummaryRow| Some(row.verdict?.word().to_owned())),
        figure("Exact", |row: &SummaryRow| {
            Some(Unit::Percent.write(row.exact_first_win_rate?, 1e-5))
        }),
    ]);
    Table::new("Wins", "summary.csv", rows, columns)
}

fn lengths(rows: &[SummaryRow]) -> Option<Table> {
    let median = |row: &SummaryRow| {
        let [median, least, most] = [row.rolls.median?, row.rolls.min?, row.rolls.max?];
        Some([
            count(median.into()),
            format!("range {} to {}", count(least.into()), count(most.into())),
        ])
    };
    let columns = named([
        estimate("Mean rolls", Unit::Number, |row: &SummaryRow| row.rolls.drawn()),
        Column { heading: "Median rolls", is_number: true, cell: Box::new(median) },
        estimate("Mean moves", Unit::Number, |row: &SummaryRow| row.moves.drawn()),
        estimate("Mean turns", Unit::Number, |row: &SummaryRow| row.turns.drawn()),
    ]);
    Table::new("Lengths", "summary.csv", rows, columns)
        .filter(|_| rows.iter().any(|row| row.finished() > 0))
}

fn luck(rows: &[SummaryRow]) -> Option<Table> {
    let saved = |share: Option<f64>| share.map(|_| variance_saved(share));
    let columns = named([
        estimate("A wins", Unit::Percent, |row: &SummaryRow| row.adjusted_a_win.drawn()),
        figure("Variance saved", |row: &SummaryRow| saved(row.a_variance_saved)),
        estimate("First player wins", Unit::Percent, |row: &SummaryRow| {
            row.adjusted_first_win.drawn()
        }),
        figure("Variance saved", |row: &SummaryRow| saved(row.first_variance_saved)),
    ]);
    let rows: Vec<_> =
        rows.iter().filter(|row| row.adjusted_a_win.rate.is_some()).cloned().collect();
    Table::new("Wins, adjusted for luck", "summary.csv", &rows, columns)
}

fn ratings(rows: &[RatingRow]) -> Option<Table> {
    let rating = |row: &RatingRow| match row.agent == row.anchor {
        true => Some(["0".to_owned(), "anchor".to_owned()]),
        false => Some(Unit::Number.estimate(row.drawn()?)),
    };
    let columns = vec![
        text("Rules", |row: &RatingRow| row.rules.clone()),
        text("Agent", |row: &RatingRow| row.agent.clone()),
        figure("Games", |row: &RatingRow| Some(count(row.games))),
        Column { heading: "Rating (Elo points)", is_number: true, cell: Box::new(rating) },
    ];
    Table::new("Ratings", "ratings.csv", rows, columns)
}

/// Those of single birds and squares are left to the charts.
fn measures(tables: &Tables) -> Option<Table> {
    let rows: Vec<_> =
        tables.measures.iter().filter_map(|row| Some((row, scale_of(row)?))).collect();
    type Scaled<'a> = (&'a MeasureRow, (Unit, String));
    let value = |(row, (unit, _)): &Scaled| Some(unit.estimate(row.drawn()?));
    let columns = vec![
        text("No.", |row: &Scaled| row.0.matchup.to_string()),
        text("Rules", |row: &Scaled| row.0.rules.clone()),
        text("Agent", |row: &Scaled| row.0.agent.clone().unwrap_or_else(|| "both".to_owned())),
        text("Measure", |row: &Scaled| row.1.1.clone()),
        Column { heading: "Estimate", is_number: true, cell: Box::new(value) },
    ];
    let table = Table::new("Further measures", "measures.csv", &rows, columns)?;
    Some(Table { is_folded: true, is_detail: true, ..table })
}

fn rolls(rows: &[DiceRow]) -> Option<Table> {
    let columns = vec![
        text("Source", |row: &DiceRow| row.source.clone()),
        figure("Value", |row: &DiceRow| Some(row.label())),
        figure("Count", |row: &DiceRow| Some(count(row.count))),
        estimate("Observed", Unit::Percent, |row: &DiceRow| {
            Estimate::new(row.observed, row.low, row.high)
        }),
        figure("Expected", |row: &DiceRow| Some(Unit::Percent.write(row.expected, 1e-5))),
    ];
    Table::new("Rolls", "dice.csv", rows, columns)
}

fn dice_tests(rows: &[DiceTestRow]) -> Option<Table> {
    let columns = vec![
        text("Source", |row: &DiceTestRow| row.source.clone()),
        figure("Rolls", |row: &DiceTestRow| Some(count(row.rolls))),
        figure("Lines skipped", |row: &DiceTestRow| if_any(row.skipped)),
        figure("Cells skipped", |row: &DiceTestRow| if_any(row.skipped_cells)),
        figure("Chi-square", |row: &DiceTestRow| Some(Unit::Number.write(row.chi_square?, 0.01))),
        figure("Degrees of freedom", |row: &DiceTestRow| Some(row.df.to_string())),
        figure("p", |row: &DiceTestRow| row.p_value.map(p_value)),
        figure("p after Holm's correction", |row: &DiceTestRow| {
            row.p_holm.filter(|_| rows.len() > 1).map(p_value)
        }),
        figure("Streak p", |row: &DiceTestRow| row.streak_p_value.map(p_value)),
    ];
    Table::new("Tests of the dice", "dice_tests.csv", rows, columns)
}

pub fn of_agents(manifest: &Manifest) -> Option<Table> {
    let all = manifest.matchups.iter().flat_map(|entry| [&entry.agent_a, &entry.agent_b]);
    let agents = grouped(all, |agent| (&agent.label, &agent.spec));
    let rows: Vec<_> = agents.iter().map(|agent| agent.0).collect();
    let columns = vec![
        text("Name", |row: &(&String, &String)| row.0.clone()),
        text("With every option", |row: &(&String, &String)| row.1.clone()),
    ];
    Table::new("Agents", "run.json", &rows, columns)
}

//! The further statistics in words: counters, drama, errors and luck.

use super::Narrator;
use super::layout::{Grid, name};
use super::number::{UNDEFINED, amount, percent, share, short};
use crate::analysis::{MeasureRow, extremes};
use crate::game::Seat;
use crate::sim::measure::Measure::{self, *};
use crate::sim::measure::{About, Kind};
use crate::table::Word;

/// What a run of one matchup shows. Birds and squares are left to the tables and charts.
const IN_FULL: [Measure; 17] = [
    NetCounters,
    WinnerCounters,
    Pool,
    WinnerRicher,
    PursesEqual,
    PurseRanDry,
    PoolRanDry,
    ConversionsTried,
    ConversionSuccess,
    LeadChanges,
    Comebacks,
    WinnerMargin,
    ChoiceShare,
    NoMoveShare,
    LossPerDecision,
    LossPerGame,
    BestMoveShare,
];

/// What a run of several shows: a table for each group, with a column for each measure.
const IN_BRIEF: [&[Measure]; 4] = [
    &[WinnerCounters, Pool, WinnerRicher],
    &[NetCounters, PurseRanDry],
    &[LeadChanges, Comebacks, WinnerMargin, ChoiceShare],
    &[LossPerGame, BestMoveShare],
];

/// The measures that get a finding, and how it starts.
const FINDINGS: [(Measure, &str); 7] = [
    (WinnerRicher, "The share of games in which the winner of the race is also the richer"),
    (NetCounters, "A player's mean gain in counters"),
    (LeadChanges, "The mean number of lead changes in a game"),
    (Comebacks, "The share of games in which the winner trailed at half way"),
    (ChoiceShare, "The share of rolls with a real choice"),
    (LossPerGame, "The win chance given away in a game"),
    (BestMoveShare, "The share of decisions that found a best move"),
];

fn is_percentage(measure: Measure) -> bool {
    matches!(measure.about().kind, Kind::Rate | Kind::Share) || measure.scale() > 1.0
}

fn figure(measure: Measure, row: &MeasureRow) -> String {
    match row.estimate {
        Some(value) if is_percentage(measure) && row.low.is_none() => percent(value),
        _ if is_percentage(measure) => share(row.interval()),
        _ => amount(row.estimate, row.interval()),
    }
}

fn letter(seat: Seat) -> String {
    seat.word().to_uppercase()
}

/// `greedy (A)`: the seat tells two copies of an agent apart.
fn player(row: &MeasureRow) -> String {
    let named = row.agent.as_ref().zip(row.seat);
    named.map_or(String::new(), |(agent, seat)| format!("{} ({})", name(agent), letter(seat)))
}

/// The title, with the unit where the title and a percent sign leave it open.
fn heading(measure: Measure) -> String {
    let About { title, unit, .. } = measure.about();
    match unit {
        _ if is_percentage(measure) || title.contains(unit) => title.to_owned(),
        "per game" => format!("{title} per game"),
        _ => format!("{title}, {unit}"),
    }
}

impl<'a> Narrator<'a> {
    fn rows_of(self, measure: Measure) -> Vec<&'a MeasureRow> {
        self.0.tables.measures.iter().filter(|row| row.measure == measure.about().name).collect()
    }

    pub(super) fn measures_in_full(self) -> String {
        let of = |measure| self.rows_of(measure).into_iter().map(move |row| (measure, row));
        let rows: Vec<_> = IN_FULL.into_iter().flat_map(of).collect();
        Grid::new(&rows, rows.len())
            .text("", |&(measure, _)| heading(measure))
            .text("", |(_, row)| player(row))
            .estimate("", |&(measure, row)| figure(measure, row))
            .finish("measures")
    }

    /// A row for each matchup. A player's measure has a column for each seat.
    pub(super) fn measures_in_brief(self, most: usize) -> Vec<String> {
        let table = |group: &[Measure]| {
            let leading = self.rows_of(group[0]);
            let matchups: Vec<_> = leading.chunk_by(|a, b| a.matchup == b.matchup).collect();
            let mut grid =
                Grid::new(&matchups, most).number("#", |rows| rows[0].matchup.to_string());
            for seat in Seat::BOTH {
                grid = grid.text(&letter(seat), |rows| {
                    let found = rows.iter().find(|row| row.seat == Some(seat));
                    found.and_then(|row| row.agent.as_deref()).map(name).unwrap_or_default()
                });
            }
            for &measure in group {
                let all = self.rows_of(measure);
                for seat in [None, Some(Seat::A), Some(Seat::B)] {
                    let whose = seat.map_or(String::new(), |seat| letter(seat) + ": ");
                    grid = grid.estimate(&(whose + &heading(measure)), |rows| {
                        let found =
                            all.iter().find(|r| (r.matchup, r.seat) == (rows[0].matchup, seat));
                        found.map_or(UNDEFINED.into(), |row| figure(measure, row))
                    });
                }
            }
            grid.finish("measures")
        };
        IN_BRIEF.into_iter().map(table).collect()
    }

    pub(super) fn measure_sentences(self) -> Vec<String> {
        let sentence = |(measure, subject): (Measure, &str)| {
            let [least, most] = extremes(self.rows_of(measure), |row| row.estimate)?;
            let [low, high] =
                [least, most].map(|row| match (player(row), self.place(row.matchup)) {
                    (who, place) if who.is_empty() => format!("{}{place}", figure(measure, row)),
                    (who, place) => {
                        format!(
                            "{} for {who}{}",
                            figure(measure, row),
                            place.replacen("for", "in", 1)
                        )
                    }
                });
            Some(if low == high {
                format!("{subject} is {low}.")
            } else {
                format!("{subject} runs from {low} to {high}.")
            })
        };
        FINDINGS.into_iter().filter_map(sentence).chain(self.luck()).collect()
    }

    fn luck(self) -> Option<String> {
        let rows = &self.tables.summary;
        let [least, most] = extremes(rows, |row| row.a_variance_saved)?;
        let (a, first) = (least.adjusted_a_win.interval(), least.adjusted_first_win.interval());
        Some(if least.matchup == most.matchup {
            format!(
                "With the luck of the dice taken out{}, {} in seat A wins {} and the first player \
                 {}. That saves {} of the variance.",
                self.place(least.matchup),
                name(&least.agent_a),
                share(a),
                share(first),
                variance_saved(least.a_variance_saved)
            )
        } else {
            format!(
                "Taking out the luck of the dice saves from {} to {} of a win rate's variance.",
                variance_saved(least.a_variance_saved),
                variance_saved(most.a_variance_saved)
            )
        })
    }
}

/// In a lopsided match the plain result varies less than the adjusted one, and nothing is saved.
pub fn variance_saved(saved: Option<f64>) -> String {
    match saved {
        Some(saved) if saved < 0.0 => "none".into(),
        Some(saved) => format!("{}%", short(saved * 100.0, 2)),
        None => UNDEFINED.into(),
    }
}

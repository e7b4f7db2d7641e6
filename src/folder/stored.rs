//! Reads a result folder, and checks that its tables are whole and belong to its `run.json`.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;

use super::tables::{self as file, unreadable};
use crate::analysis::{Analysis, Declaration, SummaryRow, TABLES, Tables, Unit};
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::results::{Manifest, MatchupEntry};
use crate::rules::Rules;
use crate::sim::measure::{Judged, Measure};
use crate::system::Disk;
use crate::table::{Value, Word};

/// The table at fault, and what is wrong with it.
type Fault = (&'static str, String);

pub fn read(folder: &Path) -> Result<Analysis> {
    let manifest = Manifest::read(folder, &Disk::default())?;
    let csv = |name: &str| file::paths(folder, name)[0].clone();
    let texts = |table: &Declaration| {
        let is_there = table.is_required(&manifest) || csv(table.name).exists();
        is_there.then(|| file::read_texts(&csv(table.name))).transpose()
    };
    let tables = Tables::parse(&texts, &|name, fault| unreadable(&csv(name), fault))?;
    let analysis = Analysis { manifest, tables };
    check(folder, &analysis).map(|()| analysis)
}

/// Refuses the first table that is missing, cut short or from another run.
fn check(folder: &Path, analysis: &Analysis) -> Result<()> {
    let Analysis { manifest, tables } = analysis;
    let check_all = || {
        summary(manifest, tables)?;
        TABLES.iter().try_for_each(|table| any_table(table, folder, manifest, tables))?;
        games(manifest, tables)?;
        rolls(manifest, tables)?;
        let empty = || "it has no rows".to_owned();
        let has_differences = !tables.differences.is_empty() || analysis.differences().is_empty();
        require(has_differences, "differences", empty)?;
        require(!manifest.scorecard || !tables.scorecard.is_empty(), "scorecard", empty)
    };
    check_all().map_err(|(table, fault)| {
        let [csv, _] = file::paths(folder, table);
        let cause = if csv.exists() {
            format!("{} does not match the run: {fault}", csv.display())
        } else {
            format!("{} is missing", csv.display())
        };
        Error::input(cause).with_fix(file::WRITE_AGAIN)
    })
}

fn require(holds: bool, table: &'static str, fault: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err((table, fault())) }
}

fn totals<K: Eq + Hash>(counts: impl Iterator<Item = (K, u64)>) -> impl Fn(K) -> u64 {
    let mut totals = HashMap::<K, u64>::new();
    for (key, count) in counts {
        let total = totals.entry(key).or_default();
        *total = total.saturating_add(count);
    }
    move |key| totals.get(&key).copied().unwrap_or(0)
}

fn summary(manifest: &Manifest, tables: &Tables) -> Result<(), Fault> {
    let (rows, matchups) = (tables.summary.len(), manifest.matchups.len());
    require(rows == matchups, "summary", || format!("it has {rows} of the {matchups} matchups"))?;
    let stops_early = |key| !manifest.experiment[key].is_null();
    let may_stop = manifest.partial || ["precision", "decide"].into_iter().any(stops_early);
    let is_of = |row: &SummaryRow, entry: &MatchupEntry| {
        let labels = [&entry.rules, &entry.agent_a, &entry.agent_b].map(|named| &named.label);
        (row.matchup, [&row.rules, &row.agent_a, &row.agent_b]) == (entry.matchup, labels)
            && (row.games == entry.games_wanted || may_stop)
    };
    (1..).zip(&tables.summary).zip(&manifest.matchups).try_for_each(|((number, row), entry)| {
        require(row.matchup == number && is_of(row, entry), "summary", || {
            format!("matchup {number} has other names or another number of games in run.json")
        })
    })
}

fn any_table(
    table: &Declaration,
    folder: &Path,
    manifest: &Manifest,
    tables: &Tables,
) -> Result<(), Fault> {
    let [csv, parquet] = file::paths(folder, table.name);
    let rows = (table.rows)(tables);
    // A user may have kept only the CSV files.
    let written = file::parquet_rows(&parquet).unwrap_or(rows);
    require(rows == written, table.name, || {
        format!("it has {rows} rows, and its Parquet copy has {written}")
    })?;
    // A CSV reader takes the cells that a file has lost in mid-line for empty ones.
    let is_cut = std::fs::read(&csv).is_ok_and(|bytes| !bytes.ends_with(b"\n"));
    require(!is_cut, table.name, || "its last line is cut short".into())?;
    let plain = (table.plain)(tables);
    let mut numbers = plain.column("matchup").into_iter().flatten().filter_map(Value::whole);
    numbers.try_for_each(|number| {
        let is_known = (1..=manifest.matchups.len() as i64).contains(&number);
        require(is_known, table.name, || format!("run.json has no matchup {number}"))
    })
}

/// Each table of games must account for all of a matchup's finished games.
fn games(manifest: &Manifest, tables: &Tables) -> Result<(), Fault> {
    let lengths = totals(tables.lengths.iter().map(|r| ((r.matchup, r.unit.word()), r.games)));
    let counters = totals(tables.counters.iter().map(|r| ((r.matchup, r.seat.word()), r.games)));
    let win_rates = totals(tables.win_rates.iter().map(|row| (row.matchup, row.wins)));
    let measures = totals(tables.measures.iter().map(|row| ((row.matchup, &*row.measure), 1)));
    let ratings = totals(tables.ratings.iter().map(|row| (&*row.rules, 1)));
    for (row, entry) in tables.summary.iter().zip(&manifest.matchups) {
        let (matchup, finished) = (row.matchup, row.finished());
        let has_all = |table, games: u64| {
            require(games == finished, table, || {
                format!("it has {games} of the {finished} finished games of matchup {matchup}")
            })
        };
        let lacks = |what: &str| format!("it has no {what} for matchup {matchup}");
        Unit::WORDS.iter().try_for_each(|unit| has_all("lengths", lengths((matchup, unit.0))))?;
        let rules = entry.rules.spec.parse::<Rules>();
        let has_counters = rules.is_ok_and(|rules| rules.counters_each().is_some());
        for (seat, _) in Seat::WORDS.iter().filter(|_| has_counters) {
            has_all("counters", counters((matchup, seat)))?;
        }
        if row.agent_a != row.agent_b {
            has_all("win_rates", win_rates(matchup))?;
            require(!row.is_rated() || ratings(&row.rules) > 1, "ratings", || lacks("ratings"))?;
        }
        let gathered = |name| manifest.gathers(name);
        // The last measure of each kind, which a cut would take first.
        let expected = [
            (has_counters, Measure::BirdKnockOffs),
            (gathered("drama"), Measure::Hits),
            (gathered("errors") && entry.has_errors(), Measure::BestMoveShare),
            (gathered("luck"), Judged::of(manifest.objective()).adjusted[1]),
        ];
        for (_, measure) in expected.into_iter().filter(|&(wanted, _)| wanted && finished > 0) {
            let name = measure.about().name;
            require(measures((matchup, name)) > 0, "measures", || lacks(name))?;
        }
    }
    Ok(())
}

/// The three tables of dice must agree on each source's rolls.
fn rolls(manifest: &Manifest, tables: &Tables) -> Result<(), Fault> {
    let counted = totals(tables.dice.iter().map(|row| (&*row.source, row.count)));
    let tested = totals(tables.dice_tests.iter().map(|row| (&*row.source, 1)));
    let of_matchup = totals(tables.dice_tests.iter().map(|row| (row.matchup, 1)));
    let converged =
        totals(tables.dice_convergence.iter().map(|r| ((&*r.source, r.rolls), r.count)));
    let throws = manifest.experiment["throw"].as_array().is_some_and(|dice| !dice.is_empty());
    for source in tables.dice.iter().map(|row| &*row.source) {
        require(tested(source) == 1, "dice_tests", || format!("it has no test of `{source}`"))?;
    }
    for matchup in tables.summary.iter().filter(|row| row.games > 0).map(|row| row.matchup) {
        let fault = || format!("it has no test for matchup {matchup}");
        require(of_matchup(Some(matchup)) > 0, "dice_tests", fault)?;
    }
    tables.dice_tests.iter().try_for_each(|test| {
        let (source, rolls) = (&*test.source, test.rolls);
        let has_all = |table, found: u64| {
            require(found == rolls, table, || {
                format!("it has {found} of the {rolls} rolls of `{source}`")
            })
        };
        has_all("dice", counted(source))?;
        let is_thrown = throws && test.matchup.is_none();
        if is_thrown { has_all("dice_convergence", converged((source, rolls))) } else { Ok(()) }
    })
}

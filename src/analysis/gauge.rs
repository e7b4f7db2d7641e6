//! The measures that a search or a report can be about, and how each is read from the tables.

use super::{Analysis, Quantity, SummaryRow, Unit};
use crate::error::{Error, Result};
use crate::game::{Objective, Seat};
use crate::options::{fold_key, unknown};
use crate::rules::tablet::BIRD_NAMES;
use crate::sim::matchup::Gather;
use crate::sim::measure::{Items, Measure, Measure::*};
use crate::sim::returns::Whose;
use crate::stats::{self, Estimate};
use crate::table::{Kind, Table, Word};

/// By objective.
const AGAINST: [&str; 2] = ["win_rate_against_", "lead_against_"];
const PERCENTILES: [(&str, u8); 6] =
    [("p5", 5), ("p25", 25), ("median", 50), ("p75", 75), ("p95", 95), ("p99", 99)];
const OF_ITEMS: [Measure; 8] =
    [Landings, Hits, BirdEntryRolls, BirdRosettes, BirdFines, BirdKnockOffs, BirdPrizes, BirdNet];
const OF_DRAMA: [Measure; 7] =
    [LeadChanges, Comebacks, WinnerMargin, ChoiceShare, NoMoveShare, Landings, Hits];

#[derive(Clone, Debug, PartialEq)]
pub enum Gauge {
    Quantity(Quantity),
    /// The results of a scorecard's agent against this opponent.
    Against(Objective, String),
    /// A measure of one step or one bird.
    Item(Measure, String),
    Percentile(Unit, u8),
    Sd(Unit),
    /// Any other column of `summary`. It has no interval.
    Column(String),
}

/// Every name that needs no opponent, step or bird. Where two are the same, the first counts.
fn named() -> Vec<(String, Gauge)> {
    let mut all = Vec::from_iter(Quantity::all().map(|it| (it.name(), Gauge::Quantity(it))));
    for quantity in Quantity::all() {
        // The table `measures` names a measure without its seat, and `summary` adds `_mean`.
        if let Quantity::Other(measure, None | Some(Seat::A)) = quantity {
            let names = [measure.about().name.to_owned(), format!("{}_mean", quantity.name())];
            let count = 1 + usize::from(matches!(measure, WinnerCounters | Pool));
            all.extend(names.into_iter().take(count).map(|name| (name, Gauge::Quantity(quantity))));
        }
    }
    for &(word, unit) in Unit::WORDS {
        let percentile =
            |(name, percent)| (format!("{word}_{name}"), Gauge::Percentile(unit, percent));
        all.extend(PERCENTILES.map(percentile));
        all.push((format!("{word}_sd"), Gauge::Sd(unit)));
    }
    all
}

impl Gauge {
    /// Each that needs no opponent, step or bird, with its first name.
    #[cfg(feature = "web")]
    pub fn all() -> Vec<(String, Self)> {
        let all = named();
        let is_first = |one: &&(String, Self)| all.iter().find(|it| it.1 == one.1) == Some(one);
        all.iter().filter(is_first).cloned().collect()
    }

    pub fn parse(name: &str) -> Result<Self> {
        let against = |of: Objective| {
            Some(Self::Against(of, name.strip_prefix(AGAINST[of as usize])?.into()))
        };
        let known = named();
        let usual = || known.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let column = || {
            let mut columns = Table::of::<SummaryRow>([]).columns.into_iter();
            let is_it =
                columns.any(|it| it.name == name && matches!(it.kind, Kind::Whole | Kind::Real));
            is_it.then(|| Self::Column(name.to_owned()))
        };
        if let Some(gauge) =
            Objective::BOTH.into_iter().find_map(against).or_else(usual).or_else(column)
        {
            return Ok(gauge);
        }
        let item =
            |it: Measure| Some((it, name.strip_prefix(it.about().name)?.trim_start_matches('_')));
        let Some((measure, item)) = OF_ITEMS.into_iter().find_map(item) else {
            let mut names = Vec::from_iter(known.into_iter().map(|it| it.0));
            names.push(format!("{}greedy", AGAINST[0]));
            return Err(unknown("measure", name, names).edit(|error| {
                let fix = error.fix.take().unwrap_or_default();
                let near = fix.split_once('?').map_or(String::new(), |near| format!("{}? ", near.0));
                error.fix = Some(near + "Any column of `summary` will do, or a measure of `measures` \
                    or the scorecard: a_win_rate, first_win_rate, rolls_mean, rolls_p95, comebacks...");
            }));
        };
        let (is_known, example) = match measure.items() {
            Items::Birds => (BIRD_NAMES.iter().any(|bird| fold_key(bird) == item), "eagle"),
            _ => (item.parse::<u8>().is_ok(), "8"),
        };
        let (name, what) = (measure.about().name, if example == "8" { "step" } else { "bird" });
        is_known.then(|| Self::Item(measure, item.to_owned())).ok_or_else(|| {
            Error::input(format!("`{name}` has a figure for each {what}"))
                .with_fix(format!("name the {what}, as in {name}_{example}"))
        })
    }

    /// What it is, where that has a name elsewhere.
    pub fn quantity(&self) -> Option<Quantity> {
        match *self {
            Self::Quantity(quantity) => Some(quantity),
            Self::Against(objective, _) => Some(Quantity::of(objective, Whose::A)),
            Self::Item(measure, _) => Some(Quantity::Other(measure, None)),
            _ => None,
        }
    }

    pub fn has_interval(&self) -> bool {
        !matches!(self, Self::Column(_))
    }

    /// Adds what must be gathered for it.
    pub fn require(&self, gather: &mut Gather) {
        if let Some(quantity @ Quantity::Other(measure, _)) = self.quantity() {
            gather.drama |= OF_DRAMA.contains(&measure);
            gather.errors |= measure.is_of_errors();
            gather.luck |= quantity.is_adjusted();
        }
        gather.luck |=
            matches!(self, Self::Column(it) if it.starts_with("adjusted") || it.ends_with("saved"));
    }

    /// Whether only the tablet game has it.
    pub fn needs_counters(&self) -> bool {
        let Some(quantity @ Quantity::Other(measure, _)) = self.quantity() else { return false };
        let of_race = [LossPerDecision, LossPerGame, BestMoveShare].iter().chain(&OF_DRAMA);
        !of_race.into_iter().any(|it| *it == measure)
            && quantity.outcome().is_none_or(|it| !it.0.is_race())
    }

    /// Its value in the matchup with this number. `None` if the games give none.
    pub fn read(&self, analysis: &Analysis, number: usize) -> Option<Estimate> {
        let (Analysis { manifest, tables }, index) = (analysis, number - 1);
        let lengths = &tables.lengths[tables.lengths.partition_point(|row| row.matchup < number)..];
        let bins = |unit| {
            let own = lengths.iter().take_while(|row| row.matchup == number);
            own.filter(move |row| row.unit == unit).map(|row| (row.length, row.games))
        };
        let confidence = manifest.confidence_after(tables.summary[index].games);
        match self {
            Self::Quantity(_) | Self::Against(..) => {
                let quantity = analysis.sharpest(self.quantity()?, [number].into_iter());
                analysis.best(number, quantity).map(|found| found.estimate)
            }
            Self::Item(measure, item) => {
                let mut rows = tables.measures.iter().filter(|row| {
                    let own =
                        row.bird.as_deref().map(fold_key).or(row.step.map(|it| it.to_string()));
                    row.matchup == number
                        && row.measure == measure.about().name
                        && own.as_ref() == Some(item)
                });
                rows.next()?.interval()
            }
            &Self::Percentile(unit, percent) => {
                let most = manifest.matchups[index].max_rolls;
                stats::percentile_interval(bins(unit), percent, most, confidence)
            }
            &Self::Sd(unit) => stats::sd_interval(bins(unit), confidence),
            Self::Column(name) => {
                let row = Table::of([&tables.summary[index]]);
                let cell = &row.column(name)?[0];
                Some(Estimate::around(cell.real().or(cell.whole().map(|it| it as f64))?, 0.0))
            }
        }
    }
}

#[test]
fn every_number_of_the_summary_and_every_quantity_is_a_measure() {
    let columns = Table::of::<SummaryRow>([]).columns.into_iter();
    let numbers = columns.filter(|it| matches!(it.kind, Kind::Whole | Kind::Real));
    let names = numbers.map(|it| it.name).chain(Quantity::all().map(Quantity::name));
    let gauges = Vec::from_iter(names.map(|name| (Gauge::parse(&name).unwrap(), name)));
    let is_estimate = |name: &str| ["_mean", "_p95"].iter().any(|end| name.ends_with(end));
    assert!(gauges.iter().all(|(gauge, name)| gauge.has_interval() || !is_estimate(name)));
    assert_eq!(
        Gauge::parse("bird_fines_storm_bird").unwrap(),
        Gauge::Item(BirdFines, "storm_bird".into())
    );
    assert!(Gauge::parse("hits").unwrap_err().to_string().contains("as in hits_8"));
    assert!(Gauge::parse("rols_p95").unwrap_err().to_string().contains("did you mean `rolls_p95`"));
}

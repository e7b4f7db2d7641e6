//! The tables with rows for each matchup: `summary`, `lengths`, `measures` and `counters`.

use rayon::prelude::*;

use super::allowance::Played;
use super::rows::{CounterRow, LengthRow, Mean, MeasureRow, Rate, Spread, SummaryRow, Tested};
use super::{Quantity, Tables, Unit};
use crate::game::{Objective, Seat};
use crate::results::{MatchupEntry, MatchupResult, Results};
use crate::rules::tablet::BIRD_NAMES;
use crate::sim::measure::{Items, Key, Kind, Measure, Sums};
use crate::sim::returns::{Returns, Stakes, Whose};
use crate::sim::tally::{Histogram, Tally};
use crate::stats::{self, Average, Estimate};

impl Tables {
    pub(super) fn add_matchups(&mut self, results: &Results) {
        let manifest = &results.manifest;
        let played = |(entry, result)| Played { manifest, entry, result };
        let all: Vec<_> = manifest.matchups.iter().zip(&results.matchups).map(played).collect();
        self.summary = all.par_iter().map(|played| played.summary_row()).collect();
        for played @ Played { entry, result, .. } in all {
            self.lengths.extend(length_rows(entry.matchup, &result.tally));
            let measures = result.tally.measures.iter().filter(|(key, _)| {
                !key.measure.is_of_errors() || key.seat.is_some_and(|seat| entry.is_graded(seat))
            });
            self.measures.extend(measures.map(|(key, sums)| played.measure_row(*key, sums)));
            self.counters.extend(counter_rows(entry, result));
        }
        self.correct(Quantity::AWinRate, |row| &mut row.a_p_holm);
        self.correct(Quantity::FirstWinRate, |row| &mut row.first_p_holm);
        self.correct(Quantity::ADJUSTED_A, |row| &mut row.adjusted_a_p_holm);
        self.correct(Quantity::ADJUSTED_FIRST, |row| &mut row.adjusted_first_p_holm);
        self.correct(Quantity::A_LEAD, |row| &mut row.a_lead.p_holm);
        self.correct(Quantity::FIRST_LEAD, |row| &mut row.first_lead.p_holm);
        self.correct(Quantity::ADJUSTED_A_LEAD, |row| &mut row.adjusted_a_lead.p_holm);
        self.correct(Quantity::ADJUSTED_FIRST_LEAD, |row| &mut row.adjusted_first_lead.p_holm);
    }

    /// Applies Holm's correction to one column of the summary, and writes the result to another.
    fn correct(&mut self, quantity: Quantity, corrected: fn(&mut SummaryRow) -> &mut Option<f64>) {
        let p_values = stats::holm(self.summary.iter().map(|row| row.tested(quantity).p_value));
        self.summary.iter_mut().zip(p_values).for_each(|(row, p_value)| *corrected(row) = p_value);
    }
}

impl Played<'_> {
    /// Only perfect play on both sides has an exact value.
    fn is_flawless(self) -> bool {
        self.result.exact_first_returns.is_some()
    }

    fn stakes(self, objective: Objective) -> Stakes {
        Stakes::new(&self.result.rules, objective)
    }

    /// `None` unless `quantity` is a win rate or a lead that was gathered.
    fn returns(self, quantity: Quantity) -> Option<Returns> {
        let ((objective, whose), tally) = (quantity.outcome()?, &self.result.tally);
        match quantity.is_adjusted() {
            true => Returns::adjusted(tally, whose, self.stakes(objective), self.is_flawless()),
            false => Some(Returns::counted(tally, whose, self.stakes(objective))),
        }
    }

    /// A win rate or a lead, with no test where that would mean nothing.
    fn outcome(self, quantity: Quantity) -> Tested {
        let found = self.returns(quantity).map(|returns| self.tested(quantity, returns));
        let (found, is_self_play) = (found.unwrap_or_default(), self.entry.is_self_play());
        let is_tested = match quantity.is_of_skill() {
            true => !is_self_play,
            false => is_self_play || !self.entry.has_fixed_starter(),
        };
        Tested { p_value: found.p_value.filter(|_| is_tested), ..found }
    }

    /// The share of the variance that taking out the luck saves.
    fn variance_saved(self, whose: Whose) -> Option<f64> {
        let counted = Quantity::of(self.manifest.objective(), whose);
        let plain = self.returns(counted)?.variance().filter(|&variance| variance > 0.0)?;
        Some(1.0 - self.returns(counted.adjusted())?.variance()? / plain)
    }

    fn summary_row(self) -> SummaryRow {
        let Self { manifest, entry, result } = self;
        let (tally, objective) = (&result.tally, manifest.objective());
        let mean = |measure: Measure| {
            let key = measure.of_game();
            tally.measure(key).map_or_else(Mean::default, |sums| self.estimate(key, sums))
        };
        let rate = |quantity| {
            let Tested { mean, low, high, p_value, .. } = self.outcome(quantity);
            (Rate { rate: mean, low, high }, p_value)
        };
        let (a_win, a_p_value) = rate(Quantity::AWinRate);
        let (first_win, first_p_value) = rate(Quantity::FirstWinRate);
        let (adjusted_a_win, adjusted_a_p_value) = rate(Quantity::ADJUSTED_A);
        let (adjusted_first_win, adjusted_first_p_value) = rate(Quantity::ADJUSTED_FIRST);
        let mut row = SummaryRow {
            matchup: entry.matchup,
            rules: entry.rules.label.clone(),
            agent_a: entry.agent(Seat::A).label.clone(),
            agent_b: entry.agent(Seat::B).label.clone(),
            start: entry.start.clone(),
            games: tally.games,
            unfinished: tally.unfinished,
            a_wins: tally.a_wins,
            a_win,
            a_p_value,
            first_wins: tally.first_wins,
            first_win,
            first_p_value,
            exact_first_win_rate: result.exact_first_returns.filter(|_| objective.is_race()),
            rolls: self.spread(Unit::Rolls, &tally.rolls),
            moves: self.spread(Unit::Moves, &tally.moves),
            turns: self.spread(Unit::Turns, &tally.turns),
            captures: self.spread(Unit::Captures, &tally.captures),
            winner_counters: mean(Measure::WinnerCounters),
            pool: mean(Measure::Pool),
            adjusted_a_win,
            adjusted_a_p_value,
            a_variance_saved: self.variance_saved(Whose::A),
            adjusted_first_win,
            adjusted_first_p_value,
            first_variance_saved: self.variance_saved(Whose::FirstPlayer),
            partial: manifest.partial && !result.is_complete,
            hit_cap: entry.hit_cap,
            position: entry.position.clone(),
            a_lead: self.outcome(Quantity::A_LEAD),
            first_lead: self.outcome(Quantity::FIRST_LEAD),
            exact_first_lead: result.exact_first_returns.filter(|_| !objective.is_race()),
            adjusted_a_lead: self.outcome(Quantity::ADJUSTED_A_LEAD),
            adjusted_first_lead: self.outcome(Quantity::ADJUSTED_FIRST_LEAD),
            ..SummaryRow::default()
        };
        if let Some(margin) = manifest.decide() {
            let of_a =
                Returns::sharpest(tally, Whose::A, self.stakes(objective), self.is_flawless());
            row.verdict = Some(of_a.verdict(margin, manifest.confidence));
            let interval = of_a.running_interval(manifest.confidence);
            (row.verdict_low, row.verdict_high) = interval.map(|it| (it.low, it.high)).unzip();
        }
        row
    }

    fn spread(self, unit: Unit, histogram: &Histogram) -> Spread {
        let bins: Vec<_> = histogram.bins().collect();
        let average = Average::of_bins(bins.iter().copied());
        let interval = average.and_then(|average| average.interval(self.confidence()));
        let interval = interval.map(|sampled| self.for_net(Quantity::Mean(unit), sampled));
        let percentile = |percent| stats::percentile(bins.iter().copied(), percent);
        Spread {
            mean: average.map(|average| average.value),
            low: interval.map(|interval| interval.low),
            high: interval.map(|interval| interval.high),
            sd: average.and_then(Average::sd),
            min: percentile(0),
            p5: percentile(5),
            p25: percentile(25),
            median: percentile(50),
            p75: percentile(75),
            p95: percentile(95),
            p99: percentile(99),
            max: percentile(100),
        }
    }

    fn estimate(self, key: Key, sums: &Sums) -> Mean {
        let (Some(average), quantity) = (sums.average(), Quantity::of_key(key)) else {
            return Mean::default();
        };
        let (scale, confidence) = (key.measure.scale(), self.confidence());
        let (kind, objective) = (key.measure.about().kind, self.manifest.objective());
        let sampled = match kind {
            Kind::Rate => stats::wilson(sums.x as u64, sums.games, confidence),
            Kind::Share => Some(average.share_interval(confidence)),
            // A strong agent errs so seldom that the games may show none of its costly mistakes.
            _ if key.measure.is_of_errors() && !self.entry.is_flawless(key.seat, objective) => {
                let jump = scale * f64::from(self.stakes(objective).swing);
                average.interval_allowing(jump, confidence)
            }
            Kind::Mean | Kind::Ratio | Kind::Root => average.interval(confidence),
        };
        let shown = |x: f64| if kind == Kind::Root { x.max(0.0).sqrt() } else { x / scale };
        let allowed = |Estimate { value, low, high }| {
            let [value, low, high] = [value, low, high].map(shown);
            self.for_net(quantity, Estimate { value, low, high })
        };
        let interval = match quantity.outcome() {
            Some(_) => self.outcome(quantity).interval(),
            None => sampled.map(allowed),
        };
        let Rate { low, high, .. } = interval.into();
        Mean { mean: Some(shown(average.value)), low, high, sd: average.sd().map(|sd| sd / scale) }
    }

    fn measure_row(self, key: Key, sums: &Sums) -> MeasureRow {
        let (entry, route) = (self.entry, self.result.rules.route());
        let (about, item) = (key.measure.about(), usize::from(key.item));
        let Mean { mean, low, high, .. } = self.estimate(key, sums);
        let bird = BIRD_NAMES.get(item).filter(|_| key.measure.items() == Items::Birds);
        let step = (key.measure.items() == Items::Squares).then_some(key.item);
        let square = step.and_then(|_| route.squares().get(item.checked_sub(1)?));
        let seat = Quantity::of_key(key).seat();
        MeasureRow {
            matchup: entry.matchup,
            rules: entry.rules.label.clone(),
            measure: about.name.to_owned(),
            seat,
            agent: seat.map(|seat| entry.agent(seat).label.clone()),
            bird: bird.map(|bird| bird.to_string()),
            square: square.map(ToString::to_string),
            step,
            unit: about.unit.to_owned(),
            games: sums.games,
            estimate: mean,
            low,
            high,
        }
    }
}

fn length_rows(matchup: usize, tally: &Tally) -> impl Iterator<Item = LengthRow> {
    let histograms = [
        (Unit::Rolls, &tally.rolls),
        (Unit::Moves, &tally.moves),
        (Unit::Turns, &tally.turns),
        (Unit::Captures, &tally.captures),
    ];
    histograms.into_iter().flat_map(move |(unit, histogram)| {
        histogram.bins().map(move |(length, games)| LengthRow { matchup, unit, length, games })
    })
}

fn counter_rows(entry: &MatchupEntry, result: &MatchupResult) -> Vec<CounterRow> {
    let Some(counters) = result.rules.counters_each() else { return Vec::new() };
    let rows = |seat: Seat| {
        result.tally.purses[seat as usize].bins().into_iter().map(move |(purse, games)| {
            CounterRow {
                matchup: entry.matchup,
                seat,
                agent: entry.agent(seat).label.clone(),
                net_counters: i64::from(purse) - i64::from(counters),
                games,
            }
        })
    };
    Seat::BOTH.into_iter().flat_map(rows).collect()
}

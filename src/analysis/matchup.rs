//! The tables with rows for each matchup: `summary`, `lengths`, `measures` and `counters`.

use rayon::prelude::*;

use super::allowance::Played;
use super::rows::{CounterRow, LengthRow, Mean, MeasureRow, Rate, Spread, SummaryRow};
use super::{Quantity, Tables, Unit};
use crate::game::Seat;
use crate::results::{MatchupEntry, MatchupResult, Results};
use crate::rules::tablet::BIRD_NAMES;
use crate::sim::measure::{CHANCE_SCALE, Items, Key, Kind, Measure, Sums};
use crate::sim::tally::{Histogram, Tally};
use crate::sim::wins::{Winner, Wins};
use crate::stats::{self, Average, Verdict};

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
        self.correct(|row| row.a_p_value, |row| &mut row.a_p_holm);
        self.correct(|row| row.first_p_value, |row| &mut row.first_p_holm);
        self.correct(|row| row.adjusted_a_p_value, |row| &mut row.adjusted_a_p_holm);
        self.correct(|row| row.adjusted_first_p_value, |row| &mut row.adjusted_first_p_holm);
    }

    /// Applies Holm's correction to one column of the summary, and writes the result to another.
    fn correct(
        &mut self,
        raw: fn(&SummaryRow) -> Option<f64>,
        corrected: fn(&mut SummaryRow) -> &mut Option<f64>,
    ) {
        let p_values = stats::holm(self.summary.iter().map(raw));
        self.summary.iter_mut().zip(p_values).for_each(|(row, p_value)| *corrected(row) = p_value);
    }
}

impl Played<'_> {
    /// Only perfect play on both sides has an exact rate.
    fn is_flawless(self) -> bool {
        self.result.exact_first_win_rate.is_some()
    }

    /// A win rate and its p-value.
    fn counted(self, winner: Winner) -> (Rate, Option<f64>) {
        let quantity =
            if winner == Winner::A { Quantity::AWinRate } else { Quantity::FirstWinRate };
        let wins = Wins::counted(&self.result.tally, winner);
        let (rate, p_value) = self.win_rate(quantity, wins);
        (rate.into(), p_value)
    }

    /// The same with the luck taken out, and the share of the variance that this saves.
    fn adjusted(self, winner: Winner) -> (Rate, Option<f64>, Option<f64>) {
        let tally = &self.result.tally;
        let Some(wins) = Wins::adjusted(tally, winner, self.is_flawless()) else {
            return Default::default();
        };
        let quantity =
            if winner == Winner::A { Quantity::ADJUSTED_A } else { Quantity::ADJUSTED_FIRST };
        let (interval, p_value) = self.win_rate(quantity, wins);
        let plain = Wins::counted(tally, winner).variance().filter(|&variance| variance > 0.0);
        let saved = wins.variance().zip(plain).map(|(adjusted, plain)| 1.0 - adjusted / plain);
        (Rate { rate: wins.rate(), ..interval.into() }, p_value, saved)
    }

    fn summary_row(self) -> SummaryRow {
        let Self { manifest, entry, result } = self;
        let tally = &result.tally;
        let mean = |measure: Measure| {
            let key = measure.of_game();
            tally.measure(key).map_or_else(Mean::default, |sums| self.estimate(key, sums))
        };
        let (a_win, a_p_value) = self.counted(Winner::A);
        let (first_win, first_p_value) = self.counted(Winner::FirstPlayer);
        let (adjusted_a_win, adjusted_a_p_value, a_variance_saved) = self.adjusted(Winner::A);
        let (adjusted_first_win, adjusted_first_p_value, first_variance_saved) =
            self.adjusted(Winner::FirstPlayer);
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
            first_wins: tally.first_wins,
            first_win,
            exact_first_win_rate: result.exact_first_win_rate,
            rolls: self.spread(Unit::Rolls, &tally.rolls),
            moves: self.spread(Unit::Moves, &tally.moves),
            turns: self.spread(Unit::Turns, &tally.turns),
            captures: self.spread(Unit::Captures, &tally.captures),
            winner_counters: mean(Measure::WinnerCounters),
            pool: mean(Measure::Pool),
            adjusted_a_win,
            a_variance_saved,
            adjusted_first_win,
            first_variance_saved,
            partial: manifest.partial && !result.is_complete,
            hit_cap: entry.hit_cap,
            position: entry.position.clone(),
            ..SummaryRow::default()
        };
        if !entry.is_self_play() {
            (row.a_p_value, row.adjusted_a_p_value) = (a_p_value, adjusted_a_p_value);
        }
        if entry.is_self_play() || !row.has_fixed_starter() {
            (row.first_p_value, row.adjusted_first_p_value) =
                (first_p_value, adjusted_first_p_value);
        }
        if let Some(margin) = manifest.decide() {
            let wins = Wins::sharpest(tally, Winner::A, self.is_flawless());
            let rate = wins.running_interval(manifest.confidence);
            row.verdict = Some(Verdict::of(rate, margin));
            (row.verdict_low, row.verdict_high) = rate.map(|rate| (rate.low, rate.high)).unzip();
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
        let Some(average) = sums.average() else { return Mean::default() };
        let (scale, confidence) = (key.measure.scale(), self.confidence());
        let sampled = match key.measure.about().kind {
            Kind::Rate => stats::wilson(sums.x as u64, sums.games, confidence),
            Kind::Share => Some(average.share_interval(confidence)),
            // A strong agent errs so seldom that the games may show none of its costly mistakes.
            _ if scale == CHANCE_SCALE && !self.entry.is_flawless(key.seat) => {
                average.interval_allowing(scale, confidence)
            }
            Kind::Mean | Kind::Ratio => average.interval(confidence),
        };
        let quantity = Quantity::Other(key.measure, key.seat);
        let allowed = |sampled: stats::Estimate| self.for_net(quantity, sampled.divided_by(scale));
        let Rate { low, high, .. } = match key.measure {
            Measure::AdjustedAWinRate => self.adjusted(Winner::A).0,
            Measure::AdjustedFirstWinRate => self.adjusted(Winner::FirstPlayer).0,
            _ => sampled.map(allowed).into(),
        };
        Mean { mean: Some(average.value / scale), low, high, sd: average.sd().map(|sd| sd / scale) }
    }

    fn measure_row(self, key: Key, sums: &Sums) -> MeasureRow {
        let (entry, route) = (self.entry, self.result.rules.route());
        let (about, item) = (key.measure.about(), usize::from(key.item));
        let Mean { mean, low, high, .. } = self.estimate(key, sums);
        let bird = BIRD_NAMES.get(item).filter(|_| key.measure.items() == Items::Birds);
        let step = (key.measure.items() == Items::Squares).then_some(key.item);
        let square = step.and_then(|_| route.squares().get(item.checked_sub(1)?));
        let seat = key.seat.or((key.measure == Measure::AdjustedAWinRate).then_some(Seat::A));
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
        result.tally.purses[seat as usize].bins().map(move |(purse, games)| CounterRow {
            matchup: entry.matchup,
            seat,
            agent: entry.agent(seat).label.clone(),
            net_counters: i64::from(purse) - i64::from(counters),
            games,
        })
    };
    Seat::BOTH.into_iter().flat_map(rows).collect()
}

//! The tables with rows for each matchup: `summary`, `lengths`, `measures` and `counters`.

use rayon::prelude::*;

use super::rows::{CounterRow, LengthRow, Mean, MeasureRow, Rate, Spread, SummaryRow};
use super::stopping::{adjusted_p_value, running_win_rate};
use super::{Tables, Unit};
use crate::game::Seat;
use crate::results::{Manifest, MatchupEntry, MatchupResult, Results};
use crate::rules::Rules;
use crate::rules::tablet::BIRD_NAMES;
use crate::sim::measure::{CHANCE_SCALE, Items, Key, Kind, Measure, Sums};
use crate::sim::tally::{Histogram, Tally};
use crate::stats::{self, Average, Estimate, Verdict};

impl Tables {
    pub(super) fn add_matchups(&mut self, results: &Results) {
        let manifest = &results.manifest;
        let pairs = manifest.matchups.par_iter().zip(&results.matchups);
        self.summary = pairs.map(|(entry, result)| summary_row(manifest, entry, result)).collect();
        for (entry, result) in manifest.matchups.iter().zip(&results.matchups) {
            self.lengths.extend(length_rows(entry.matchup, &result.tally));
            self.measures.extend(result.tally.measures.iter().map(|(key, sums)| {
                measure_row(entry, &result.rules, *key, sums, manifest.confidence)
            }));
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

fn summary_row(manifest: &Manifest, entry: &MatchupEntry, result: &MatchupResult) -> SummaryRow {
    let (tally, confidence) = (&result.tally, manifest.confidence);
    let finished = tally.finished();
    let mean = |measure| {
        let found = tally.measures.iter().find(|(key, _)| key.measure == measure);
        found.map_or_else(Mean::default, |(key, sums)| estimate(entry, *key, sums, confidence))
    };
    let adjusted = |measure, wins| {
        let Mean { mean, low, high, sd } = mean(measure);
        let plain = Average::of_bins([(0, finished - wins), (1, wins)].into_iter());
        let ratio = sd.zip(plain.and_then(Average::sd).filter(|&sd| sd > 0.0)).map(|(a, b)| a / b);
        (Rate { rate: mean, low, high }, ratio.map(|ratio| 1.0 - ratio * ratio))
    };
    let (adjusted_a_win, a_variance_saved) = adjusted(Measure::AdjustedAWinRate, tally.a_wins);
    let (adjusted_first_win, first_variance_saved) =
        adjusted(Measure::AdjustedFirstWinRate, tally.first_wins);
    let mut row = SummaryRow {
        matchup: entry.matchup,
        rules: entry.rules.label.clone(),
        agent_a: entry.agent(Seat::A).label.clone(),
        agent_b: entry.agent(Seat::B).label.clone(),
        start: entry.start.clone(),
        games: tally.games,
        unfinished: tally.unfinished,
        a_wins: tally.a_wins,
        a_win: stats::wilson(tally.a_wins, finished, confidence).into(),
        first_wins: tally.first_wins,
        first_win: stats::wilson(tally.first_wins, finished, confidence).into(),
        exact_first_win_rate: result.exact_first_win_rate,
        rolls: spread(&tally.rolls, confidence),
        moves: spread(&tally.moves, confidence),
        turns: spread(&tally.turns, confidence),
        captures: spread(&tally.captures, confidence),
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
    let flawless = result.exact_first_win_rate.is_some();
    if !entry.is_self_play() {
        row.a_p_value = stats::even_chance_p_value(tally.a_wins, finished);
        row.adjusted_a_p_value = adjusted_p_value(tally, Measure::AdjustedAWinRate, flawless);
    }
    if entry.is_self_play() || !row.has_fixed_starter() {
        row.first_p_value = stats::even_chance_p_value(tally.first_wins, finished);
        row.adjusted_first_p_value =
            adjusted_p_value(tally, Measure::AdjustedFirstWinRate, flawless);
    }
    if let Some(margin) = manifest.decide() {
        let rate = running_win_rate(tally, flawless, confidence);
        row.verdict = Some(Verdict::of(rate, margin));
        (row.verdict_low, row.verdict_high) = rate.map(|rate| (rate.low, rate.high)).unzip();
    }
    row
}

fn spread(histogram: &Histogram, confidence: f64) -> Spread {
    let bins: Vec<_> = histogram.bins().collect();
    let average = Average::of_bins(bins.iter().copied());
    let interval = average.and_then(|average| average.interval(confidence));
    let percentile = |percent| stats::percentile(bins.iter().copied(), percent);
    Spread {
        mean: average.map(|average| average.value),
        low: interval.map(|interval| interval.low.max(0.0)),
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

fn estimate(entry: &MatchupEntry, key: Key, sums: &Sums, confidence: f64) -> Mean {
    let measure = key.measure;
    let &Sums { games, x, y, xx, xy, yy } = sums;
    let Some(average) = Average::of_sums(games, [x, y], [xx, xy, yy]) else {
        return Mean::default();
    };
    let scale = measure.scale();
    let (least, most) = match measure {
        Measure::NetCounters => (f64::NEG_INFINITY, f64::INFINITY),
        Measure::AdjustedAWinRate | Measure::AdjustedFirstWinRate => (0.0, scale),
        _ => (0.0, f64::INFINITY),
    };
    let interval: Option<Estimate> = match measure.about().kind {
        Kind::Rate => stats::wilson(x as u64, games, confidence),
        Kind::Share => Some(average.share_interval(confidence)),
        // A strong agent errs so seldom that the games may show none of its costly mistakes.
        _ if scale == CHANCE_SCALE && !entry.is_flawless(key.seat) => {
            average.interval_allowing(scale, confidence)
        }
        Kind::Mean | Kind::Ratio => average.interval(confidence),
    };
    let interval = interval.map(|interval| interval.within(least, most));
    Mean {
        mean: Some(average.value / scale),
        low: interval.map(|interval| interval.low / scale),
        high: interval.map(|interval| interval.high / scale),
        sd: average.sd().map(|sd| sd / scale),
    }
}

fn measure_row(
    entry: &MatchupEntry,
    rules: &Rules,
    key: Key,
    sums: &Sums,
    confidence: f64,
) -> MeasureRow {
    let (about, item) = (key.measure.about(), usize::from(key.item));
    let Mean { mean, low, high, .. } = estimate(entry, key, sums, confidence);
    let bird = BIRD_NAMES.get(item).filter(|_| key.measure.items() == Items::Birds);
    let step = (key.measure.items() == Items::Squares).then_some(key.item);
    let square = step.and_then(|_| rules.route().squares().get(item.checked_sub(1)?));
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

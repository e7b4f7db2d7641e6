//! The rows of every table. `docs/outputs.md` defines each column for users.
//!
//! Rates are fractions. `None` is a value that the games do not define.

use super::quantity::{Quantity, Unit};
use crate::game::{Objective, Seat};
use crate::stats::{Estimate, Method, Verdict};
use crate::table::{Word, rows};

rows! {
    /// A rate and its interval.
    #[derive(Copy, Default)]
    struct Rate {
        rate: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
    }

    /// A mean and its interval. One game has a mean and nothing else.
    #[derive(Copy, Default)]
    struct Mean {
        mean: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        sd: Option<f64>,
    }

    /// A mean with its interval, and its test against an even result.
    #[derive(Copy, Default)]
    struct Tested {
        mean: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        p_value: Option<f64>,
        p_holm: Option<f64>,
    }

    /// How a count is spread over the finished games.
    #[derive(Copy, Default)]
    struct Spread {
        mean: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        sd: Option<f64>,
        min: Option<u32>,
        p5: Option<u32>,
        p25: Option<u32>,
        median: Option<u32>,
        p75: Option<u32>,
        p95: Option<u32>,
        p99: Option<u32>,
        max: Option<u32>,
    }

    /// One matchup.
    #[derive(Default)]
    struct SummaryRow {
        matchup: usize,
        rules: String,
        agent_a: String,
        agent_b: String,
        start: String,
        games: u64,
        unfinished: u64,
        a_wins: u64,
        a_win: Rate,
        /// Against an even chance. `None` where an agent plays itself.
        a_p_value: Option<f64>,
        a_p_holm: Option<f64>,
        first_wins: u64,
        first_win: Rate,
        /// `None` where one of two different agents always starts: the rate then measures skill too.
        first_p_value: Option<f64>,
        first_p_holm: Option<f64>,
        exact_first_win_rate: Option<f64>,
        rolls: Spread,
        moves: Spread,
        turns: Spread,
        captures: Spread,
        winner_counters: Mean,
        pool: Mean,
        adjusted_a_win: Rate,
        a_variance_saved: Option<f64>,
        adjusted_first_win: Rate,
        first_variance_saved: Option<f64>,
        partial: bool,
        hit_cap: bool,
        adjusted_a_p_value: Option<f64>,
        adjusted_a_p_holm: Option<f64>,
        adjusted_first_p_value: Option<f64>,
        adjusted_first_p_holm: Option<f64>,
        /// With `decide`: its verdict, and the interval of A's win rate or lead from which that follows.
        verdict: Option<Verdict>,
        verdict_low: Option<f64>,
        verdict_high: Option<f64>,
        /// `None` for the usual start.
        position: Option<String>,
        a_lead: Tested,
        first_lead: Tested,
        exact_first_lead: Option<f64>,
        adjusted_a_lead: Tested,
        adjusted_first_lead: Tested,
    }

    /// One bar of a matchup's histogram. Lengths that no game had are left out.
    struct LengthRow {
        matchup: usize,
        unit: Unit,
        length: u32,
        games: u64,
    }

    /// One value of one source of rolls.
    struct DiceRow {
        source: String,
        /// `None` for rolls from outside a game.
        matchup: Option<usize>,
        /// The dice whose table gives `expected`.
        die: String,
        value: i64,
        count: u64,
        rolls: u64,
        observed: Option<f64>,
        expected: f64,
        low: Option<f64>,
        high: Option<f64>,
        /// Where a tally counted several values together, as in `10 or more`: the last of them.
        last_value: Option<i64>,
    }

    /// One source of rolls, tested against its table.
    struct DiceTestRow {
        source: String,
        matchup: Option<usize>,
        die: String,
        rolls: u64,
        chi_square: Option<f64>,
        df: usize,
        p_value: Option<f64>,
        p_holm: Option<f64>,
        method: Option<Method>,
        detectable_bias: Option<f64>,
        skipped: u64,
        skipped_cells: u64,
        /// The rolls that showed the same as the one before, and the mean over all their orders.
        repeats: Option<u64>,
        expected_repeats: Option<f64>,
        streak_p_value: Option<f64>,
        streak_p_holm: Option<f64>,
    }

    /// One value's share after the first `rolls` of a source.
    struct ConvergenceRow {
        source: String,
        value: i64,
        count: u64,
        rolls: u64,
        observed: f64,
        expected: f64,
        low: f64,
        high: f64,
    }

    /// One further statistic of a matchup.
    struct MeasureRow {
        matchup: usize,
        rules: String,
        /// The `name` of a [`crate::sim::measure::About`].
        measure: String,
        /// `None`, like `agent`, for both players together.
        seat: Option<Seat>,
        agent: Option<String>,
        bird: Option<String>,
        /// As the piece's owner sees the board: `M4`.
        square: Option<String>,
        /// The first step of the route on that square.
        step: Option<u8>,
        unit: String,
        games: u64,
        estimate: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
    }

    /// One bar of the histogram of a player's gain or loss in the tablet game.
    struct CounterRow {
        matchup: usize,
        seat: Seat,
        agent: String,
        net_counters: i64,
        games: u64,
    }

    /// One cell of the win-rate matrix. A matchup of two different agents gives two.
    struct WinRateRow {
        matchup: usize,
        rules: String,
        agent: String,
        opponent: String,
        /// Finished games.
        games: u64,
        wins: u64,
        win: Rate,
        p_holm: Option<f64>,
    }

    /// One agent under one rule set, in the order in which the agents first play.
    struct RatingRow {
        rules: String,
        agent: String,
        /// The agent whose rating is 0.
        anchor: String,
        /// Finished games against other agents.
        games: u64,
        rating: f64,
        low: f64,
        high: f64,
        /// One seat always started, and no self-play showed what that is worth.
        includes_first_move: bool,
        /// In the tablet game, the same in counters.
        lead: Option<f64>,
        lead_low: Option<f64>,
        lead_high: Option<f64>,
    }

    /// One quantity in a matchup, less the same in its baseline.
    struct DifferenceRow {
        matchup: usize,
        baseline: usize,
        measure: Quantity,
        difference: f64,
        low: f64,
        high: f64,
        p_value: f64,
        p_holm: f64,
        /// The solver's difference, where perfect plays perfect in both.
        exact: Option<f64>,
    }

    /// One measure of one rule set, and its difference from the baseline's.
    struct ScoreRow {
        rules: String,
        measure: String,
        estimate: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        difference: Option<f64>,
        difference_low: Option<f64>,
        difference_high: Option<f64>,
        p_holm: Option<f64>,
        matchup: usize,
    }

    /// One roll. The chances are the player's.
    struct MoveRow {
        matchup: usize,
        game: u64,
        number: u32,
        player: Seat,
        position: String,
        roll: u8,
        from: Option<u8>,
        to: Option<u8>,
        win_chance: f64,
        win_chance_after: f64,
        captures: bool,
        bird: Option<String>,
        converted: Option<u8>,
    }

    /// One game.
    struct GameRow {
        matchup: usize,
        game: u64,
        first: Seat,
        winner: Option<Seat>,
        rolls: u32,
        moves: u32,
        turns: u32,
        captures: u32,
        a_counters: Option<i64>,
        b_counters: Option<i64>,
    }
}

fn estimate(value: Option<f64>, low: Option<f64>, high: Option<f64>) -> Option<Estimate> {
    Some(Estimate { value: value?, low: low?, high: high? })
}

impl From<Option<Estimate>> for Rate {
    fn from(rate: Option<Estimate>) -> Self {
        Self { rate: rate.map(|r| r.value), low: rate.map(|r| r.low), high: rate.map(|r| r.high) }
    }
}

impl Rate {
    pub fn interval(&self) -> Option<Estimate> {
        estimate(self.rate, self.low, self.high)
    }
}

impl Tested {
    pub fn interval(&self) -> Option<Estimate> {
        estimate(self.mean, self.low, self.high)
    }
}

impl Spread {
    pub fn interval(&self) -> Option<Estimate> {
        estimate(self.mean, self.low, self.high)
    }
}

impl RatingRow {
    /// Its Elo rating, or its rating in counters.
    pub fn interval(&self, objective: Objective) -> Option<Estimate> {
        match objective {
            Objective::Race => {
                Some(Estimate { value: self.rating, low: self.low, high: self.high })
            }
            Objective::Counters => estimate(self.lead, self.lead_low, self.lead_high),
        }
    }
}

impl DiceRow {
    /// `3`, or `10 to 12`.
    pub fn label(&self) -> String {
        self.last_value
            .iter()
            .fold(self.value.to_string(), |first, last| format!("{first} to {last}"))
    }

    pub fn interval(&self) -> Option<Estimate> {
        estimate(self.observed, self.low, self.high)
    }
}

impl DiceTestRow {
    /// All the rolls of a log, as opposed to one player's.
    pub fn is_whole_log(&self) -> bool {
        self.source == crate::results::WHOLE_LOG
    }
}

impl MeasureRow {
    pub fn interval(&self) -> Option<Estimate> {
        estimate(self.estimate, self.low, self.high)
    }
}

impl SummaryRow {
    pub fn finished(&self) -> u64 {
        self.games.saturating_sub(self.unfinished)
    }

    /// The same seat starts every game.
    pub fn has_fixed_starter(&self) -> bool {
        Seat::WORDS.iter().any(|(seat, _)| *seat == self.start)
    }
}

//! Statistics beyond wins and lengths. Each is a pair of whole numbers per game, summed.

use serde::{Deserialize, Serialize};

use crate::game::{Objective, Seat};
use crate::stats::Average;

/// Win chances are summed as whole multiples of one over this.
pub const CHANCE_SCALE: f64 = (1_u64 << 30) as f64;
/// The same for a judge's values in counters.
pub const COUNTER_SCALE: f64 = (1_u64 << 22) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    NetCounters,
    WinnerCounters,
    Pool,
    WinnerRicher,
    PursesEqual,
    PurseRanDry,
    PoolRanDry,
    ConversionsTried,
    ConversionsWon,
    ConversionSuccess,
    BirdEntryRolls,
    BirdRosettes,
    BirdFines,
    BirdKnockOffs,
    LeadChanges,
    Comebacks,
    WinnerMargin,
    ChoiceShare,
    NoMoveShare,
    Landings,
    Hits,
    LossPerDecision,
    LossPerGame,
    BestMoveShare,
    AdjustedAWinRate,
    AdjustedFirstWinRate,
    ALead,
    FirstLead,
    LeadSpread,
    BirdPrizes,
    BirdNet,
    LeadLossPerDecision,
    LeadLossPerGame,
    AdjustedALead,
    AdjustedFirstLead,
}

/// What the judge measures, in the returns of one objective.
pub struct Judged {
    /// The loss per decision, the loss per game, and the share of best moves.
    pub errors: [Measure; 3],
    /// The luck-adjusted returns of seat A, and of the first player.
    pub adjusted: [Measure; 2],
}

impl Judged {
    pub fn of(objective: Objective) -> Self {
        use Measure::*;
        match objective {
            Objective::Race => Self {
                errors: [LossPerDecision, LossPerGame, BestMoveShare],
                adjusted: [AdjustedAWinRate, AdjustedFirstWinRate],
            },
            Objective::Counters => Self {
                errors: [LeadLossPerDecision, LeadLossPerGame, BestMoveShare],
                adjusted: [AdjustedALead, AdjustedFirstLead],
            },
        }
    }
}

/// How a measure is estimated from each game's `x` and `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The share of games in which `x` is 1.
    Rate,
    /// The mean of `x` per game.
    Mean,
    /// The sum of `x` over the sum of `y`.
    Ratio,
    /// A `Ratio` in which `x` counts some of the `y` events.
    Share,
    /// The square root of a `Mean`.
    Root,
}

/// What a measure's [`Key::item`] counts through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Items {
    None,
    /// An index of the birds.
    Birds,
    /// A step of the route: the first that its owner has on a square.
    Squares,
}

/// How a measure is estimated and named.
#[derive(Clone, Copy, Debug)]
pub struct About {
    pub name: &'static str,
    pub kind: Kind,
    pub unit: &'static str,
    pub title: &'static str,
}

impl Measure {
    #[rustfmt::skip]
    pub fn about(self) -> About {
        use Kind::{Mean, Rate, Ratio, Root, Share};
        let (name, kind, unit, title) = match self {
            Self::NetCounters => ("net_counters", Mean, "counters", "net counters"),
            Self::WinnerCounters => ("winner_counters", Mean, "counters", "winner's purse"),
            Self::Pool => ("pool", Mean, "counters", "pool at the end"),
            Self::WinnerRicher => ("winner_richer", Rate, "of games", "winner is the richer"),
            Self::PursesEqual => ("purses_equal", Rate, "of games", "purses end equal"),
            Self::PurseRanDry => ("purse_ran_dry", Rate, "of games", "purse ran dry"),
            Self::PoolRanDry => ("pool_ran_dry", Rate, "of games", "pool ran dry"),
            Self::ConversionsTried => ("conversions_tried", Mean, "per game", "conversions tried"),
            Self::ConversionsWon => ("conversions_won", Mean, "per game", "conversions won"),
            Self::ConversionSuccess => ("conversion_success", Share, "of conversions", "conversions that came off"),
            Self::BirdEntryRolls => ("bird_entry_rolls", Ratio, "own rolls", "time to enter"),
            Self::BirdRosettes => ("bird_rosettes", Mean, "per game", "landings on rosettes"),
            Self::BirdFines => ("bird_fines", Mean, "counters per game", "fines paid"),
            Self::BirdKnockOffs => ("bird_knock_offs", Mean, "per game", "times knocked off"),
            Self::LeadChanges => ("lead_changes", Mean, "per game", "lead changes"),
            Self::Comebacks => ("comebacks", Rate, "of games", "winner trailed at half way"),
            Self::WinnerMargin => ("winner_margin", Mean, "steps", "winner's margin"),
            Self::ChoiceShare => ("choice_share", Share, "of rolls", "rolls with a real choice"),
            Self::NoMoveShare => ("no_move_share", Share, "of rolls", "rolls with no move"),
            Self::Landings => ("landings", Mean, "per game", "landings"),
            Self::Hits => ("hits", Mean, "per game", "pieces hit"),
            Self::LossPerDecision => ("loss_per_decision", Ratio, "win chance per decision", "win chance given away per decision"),
            Self::LossPerGame => ("loss_per_game", Mean, "win chance per game", "win chance given away per game"),
            Self::BestMoveShare => ("best_move_share", Share, "of decisions", "best moves"),
            Self::AdjustedAWinRate => ("adjusted_a_win_rate", Mean, "of games", "luck-adjusted win rate"),
            Self::AdjustedFirstWinRate => ("adjusted_first_win_rate", Mean, "of games", "first player's luck-adjusted win rate"),
            Self::ALead => ("a_lead_mean", Mean, "counters", "lead"),
            Self::FirstLead => ("first_lead_mean", Mean, "counters", "first player's lead"),
            Self::LeadSpread => ("lead_spread", Root, "counters", "spread of the lead"),
            Self::BirdPrizes => ("bird_prizes", Mean, "counters per game", "prizes won"),
            Self::BirdNet => ("bird_net_gain", Mean, "counters per game", "prizes less fines"),
            Self::LeadLossPerDecision => ("lead_loss_per_decision", Ratio, "counters per decision", "counters given away per decision"),
            Self::LeadLossPerGame => ("lead_loss_per_game", Mean, "counters per game", "counters given away per game"),
            Self::AdjustedALead => ("adjusted_a_lead_mean", Mean, "counters", "luck-adjusted lead"),
            Self::AdjustedFirstLead => ("adjusted_first_lead_mean", Mean, "counters", "first player's luck-adjusted lead"),
        };
        About { name, kind, unit, title }
    }

    /// What to divide `x` by.
    pub fn scale(self) -> f64 {
        use Measure::*;
        match self {
            LossPerDecision | LossPerGame | AdjustedAWinRate | AdjustedFirstWinRate => CHANCE_SCALE,
            LeadLossPerDecision | LeadLossPerGame | AdjustedALead | AdjustedFirstLead => {
                COUNTER_SCALE
            }
            _ => 1.0,
        }
    }

    /// Whether it grades an agent's moves by the judge's.
    pub fn is_of_errors(self) -> bool {
        Objective::BOTH.iter().any(|&objective| Judged::of(objective).errors.contains(&self))
    }

    /// Whether it can fall below 0.
    pub fn is_signed(self) -> bool {
        use Measure::*;
        matches!(self, NetCounters | WinnerCounters | Pool | BirdNet)
            || matches!(self, ALead | FirstLead | AdjustedALead | AdjustedFirstLead)
    }

    pub fn items(self) -> Items {
        match self {
            Self::BirdEntryRolls | Self::BirdRosettes | Self::BirdFines | Self::BirdKnockOffs => {
                Items::Birds
            }
            Self::BirdPrizes | Self::BirdNet => Items::Birds,
            Self::Landings | Self::Hits => Items::Squares,
            _ => Items::None,
        }
    }

    /// The key of this measure for the game as a whole.
    pub fn of_game(self) -> Key {
        Key { measure: self, seat: None, item: 0 }
    }

    /// The key of this measure for one player.
    pub fn of(self, seat: Seat) -> Key {
        Key { seat: Some(seat), ..self.of_game() }
    }
}

/// A measure, and whom and what it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key {
    pub measure: Measure,
    /// `None` for both players together.
    pub seat: Option<Seat>,
    pub item: u8,
}

impl Key {
    pub fn item(self, item: usize) -> Self {
        Self { item: item as u8, ..self }
    }
}

/// The sums over games from which a mean or a ratio, and its error, follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    pub games: u64,
    pub x: i128,
    pub y: i128,
    pub xx: i128,
    pub xy: i128,
    pub yy: i128,
}

impl Sums {
    /// `None` if there is nothing to divide by.
    pub fn average(&self) -> Option<Average> {
        Average::of_sums(self.games, [self.x, self.y], [self.xx, self.xy, self.yy])
    }

    /// Adds a game to a mean or a rate.
    #[inline]
    pub fn add(&mut self, x: impl Into<i64>) {
        self.add_ratio(x, 1);
    }

    /// Adds a game to a ratio.
    #[inline]
    pub fn add_ratio(&mut self, x: impl Into<i64>, y: impl Into<i64>) {
        let (x, y) = (i128::from(x.into()), i128::from(y.into()));
        self.merge(&Self { games: 1, x, y, xx: x * x, xy: x * y, yy: y * y });
    }

    #[inline]
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.x += other.x;
        self.y += other.y;
        self.xx += other.xx;
        self.xy += other.xy;
        self.yy += other.yy;
    }
}

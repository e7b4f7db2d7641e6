//! The figures by which one matchup is compared with another.

use crate::game::Seat;
use crate::sim::measure::Kind;
use crate::sim::measure::Measure::{self, *};
use crate::table::{self, Cell, Value, Word};

/// What a game's length is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Rolls,
    Moves,
    Turns,
    Captures,
}

impl Word for Unit {
    const WORDS: &[(&str, Self)] = &[
        ("rolls", Self::Rolls),
        ("moves", Self::Moves),
        ("turns", Self::Turns),
        ("captures", Self::Captures),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    AWinRate,
    FirstWinRate,
    /// The mean per game.
    Mean(Unit),
    /// For one seat, or for the game as a whole.
    Other(Measure, Option<Seat>),
}

const OF_GAME: [Measure; 10] = [
    ChoiceShare,
    NoMoveShare,
    LeadChanges,
    Comebacks,
    WinnerMargin,
    WinnerCounters,
    Pool,
    WinnerRicher,
    PursesEqual,
    PoolRanDry,
];
const OF_PLAYER: [Measure; 8] = [
    NetCounters,
    PurseRanDry,
    ConversionsTried,
    ConversionsWon,
    ConversionSuccess,
    LossPerDecision,
    LossPerGame,
    BestMoveShare,
];

impl Quantity {
    pub const ROLLS: Self = Self::Mean(Unit::Rolls);
    pub const ADJUSTED_A: Self = Self::Other(AdjustedAWinRate, Some(Seat::A));
    pub const ADJUSTED_FIRST: Self = Self::Other(AdjustedFirstWinRate, None);

    pub fn all() -> impl Iterator<Item = Self> {
        let rates = [Self::AWinRate, Self::ADJUSTED_A, Self::FirstWinRate, Self::ADJUSTED_FIRST];
        let of_seats = |measure| Seat::BOTH.map(|seat| Self::Other(measure, Some(seat)));
        (rates.into_iter())
            .chain(Unit::WORDS.iter().map(|&(_, unit)| Self::Mean(unit)))
            .chain(OF_GAME.map(|measure| Self::Other(measure, None)))
            .chain(OF_PLAYER.into_iter().flat_map(of_seats))
    }

    /// Its name in the column `measure`.
    pub fn name(self) -> String {
        match self {
            Self::AWinRate => "a_win_rate".to_owned(),
            Self::FirstWinRate => "first_win_rate".to_owned(),
            Self::Mean(unit) => format!("{}_mean", unit.word()),
            Self::Other(measure, Some(seat)) if self != Self::ADJUSTED_A => {
                format!("{}_{}", seat.word(), measure.about().name)
            }
            Self::Other(measure, _) => measure.about().name.to_owned(),
        }
    }

    /// The least and the most that it can be.
    pub fn range(self) -> [f64; 2] {
        match self {
            Self::Other(NetCounters, _) => [f64::NEG_INFINITY, f64::INFINITY],
            Self::Other(of, _) if matches!(of.about().kind, Kind::Rate | Kind::Share) => [0.0, 1.0],
            _ if self.is_win_rate() => [0.0, 1.0],
            _ => [0.0, f64::INFINITY],
        }
    }

    pub fn is_win_rate(self) -> bool {
        self.is_of_skill() || [Self::FirstWinRate, Self::ADJUSTED_FIRST].contains(&self)
    }

    /// Whether it says which agent is the stronger, and so means nothing in self-play.
    pub fn is_of_skill(self) -> bool {
        [Self::AWinRate, Self::ADJUSTED_A].contains(&self)
    }
}

impl Cell for Quantity {
    const KIND: table::Kind = table::Kind::Text;

    fn value(&self) -> Value {
        Value::Text(self.name().into())
    }

    fn parse(text: &str) -> Option<Self> {
        Self::all().find(|quantity| quantity.name() == text)
    }
}

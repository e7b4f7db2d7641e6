//! The figures by which one matchup is compared with another.

use crate::game::{Objective, Seat};
use crate::sim::measure::Measure::{self, *};
use crate::sim::measure::{Key, Kind};
use crate::sim::returns::Whose;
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

const OF_GAME: [Measure; 11] = [
    ChoiceShare,
    NoMoveShare,
    LeadChanges,
    Comebacks,
    WinnerMargin,
    LeadSpread,
    WinnerCounters,
    Pool,
    WinnerRicher,
    PursesEqual,
    PoolRanDry,
];
const OF_PLAYER: [Measure; 10] = [
    NetCounters,
    PurseRanDry,
    ConversionsTried,
    ConversionsWon,
    ConversionSuccess,
    LossPerDecision,
    LossPerGame,
    LeadLossPerDecision,
    LeadLossPerGame,
    BestMoveShare,
];

impl Quantity {
    pub const ROLLS: Self = Self::Mean(Unit::Rolls);
    pub const ADJUSTED_A: Self = Self::Other(AdjustedAWinRate, Some(Seat::A));
    pub const ADJUSTED_FIRST: Self = Self::Other(AdjustedFirstWinRate, None);
    pub const A_LEAD: Self = Self::Other(ALead, Some(Seat::A));
    pub const FIRST_LEAD: Self = Self::Other(FirstLead, None);
    pub const ADJUSTED_A_LEAD: Self = Self::Other(AdjustedALead, Some(Seat::A));
    pub const ADJUSTED_FIRST_LEAD: Self = Self::Other(AdjustedFirstLead, None);
    /// What games are played for: by objective, by whose it is, and as counted or luck-adjusted.
    const OUTCOMES: [[[Self; 2]; 2]; 2] = [
        [[Self::AWinRate, Self::ADJUSTED_A], [Self::FirstWinRate, Self::ADJUSTED_FIRST]],
        [[Self::A_LEAD, Self::ADJUSTED_A_LEAD], [Self::FIRST_LEAD, Self::ADJUSTED_FIRST_LEAD]],
    ];

    /// A win rate or a lead, as counted.
    pub fn of(objective: Objective, whose: Whose) -> Self {
        Self::OUTCOMES[objective as usize][whose as usize][0]
    }

    /// A tally counts A's results for the game as a whole.
    pub fn of_key(Key { measure, seat, .. }: Key) -> Self {
        let of_a = Self::Other(measure, Some(Seat::A));
        if of_a.is_of_skill() { of_a } else { Self::Other(measure, seat) }
    }

    /// The seat that it is about.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::AWinRate => Some(Seat::A),
            Self::Other(_, seat) => seat,
            _ => None,
        }
    }

    /// What it is of, if it is a win rate or a lead.
    pub fn outcome(self) -> Option<(Objective, Whose)> {
        let mut all = Objective::BOTH.into_iter().flat_map(|of| Whose::BOTH.map(|it| (of, it)));
        all.find(|&(of, whose)| Self::OUTCOMES[of as usize][whose as usize].contains(&self))
    }

    /// Its luck-adjusted form, if it has one.
    pub fn adjusted(self) -> Self {
        self.outcome().map_or(self, |(of, whose)| Self::OUTCOMES[of as usize][whose as usize][1])
    }

    pub fn is_adjusted(self) -> bool {
        self.outcome().is_some() && self == self.adjusted()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let of_seats = |measure| Seat::BOTH.map(|seat| Self::Other(measure, Some(seat)));
        (Self::OUTCOMES.into_iter().flatten().flatten())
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
            Self::Other(measure, Some(seat)) if !self.is_of_skill() => {
                format!("{}_{}", seat.word(), measure.about().name)
            }
            Self::Other(measure, _) => measure.about().name.to_owned(),
        }
    }

    /// The least and the most that it can be.
    pub fn range(self) -> [f64; 2] {
        match self {
            Self::Other(of, _) if of.is_signed() => [f64::NEG_INFINITY, f64::INFINITY],
            Self::Other(of, _) if matches!(of.about().kind, Kind::Rate | Kind::Share) => [0.0, 1.0],
            _ if self.outcome().is_some() => [0.0, 1.0],
            _ => [0.0, f64::INFINITY],
        }
    }

    /// Whether it says which agent is the stronger, and so means nothing in self-play.
    pub fn is_of_skill(self) -> bool {
        matches!(self.outcome(), Some((_, Whose::A)))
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

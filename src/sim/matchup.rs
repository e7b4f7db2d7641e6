//! A matchup: everything that its games depend on.

use std::fmt;
use std::str::FromStr;

use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::game::{Game, Internals, Objective, Seat};
use crate::host::Host;
use crate::learn::Recipe;
use crate::options::value;
use crate::rng::StreamKey;
use crate::rules::dice::Dice;
use crate::rules::{Rules, with_game};

pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_MAX_ROLLS: u32 = 10_000;
/// The largest `max_rolls`.
pub const MAX_ROLLS: u32 = 1_000_000;
/// The most games in a matchup. Times [`MAX_ROLLS`] it fits a `u64`, so no counter can overflow.
pub const MAX_GAMES: u64 = 1_000_000_000_000;

/// Who makes the first roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// A starts the first game, B the second, and so on.
    #[default]
    Alternate,
    /// A starts every game.
    A,
    /// B starts every game.
    B,
    /// Each rolls, and the higher starts. Those rolls are no part of the game.
    RollOff,
}

pub const STARTS: [(&str, Start); 4] = [
    ("alternate", Start::Alternate),
    ("a", Start::A),
    ("b", Start::B),
    ("roll-off", Start::RollOff),
];

impl FromStr for Start {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        value::choice("way to start", text, &STARTS)
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(value::name_of(self, &STARTS))
    }
}

/// The statistics that cost speed, and so are gathered only on request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gather {
    /// Lead changes, comebacks, margins, choices, and where pieces land and are hit.
    pub drama: bool,
    /// Win chance given away.
    pub errors: bool,
    /// The luck-adjusted win rates.
    pub luck: bool,
}

/// Two agents under one rule set. Game N is a function of this and N alone.
#[derive(Clone, Debug)]
pub struct Matchup {
    pub(crate) rules: Rules,
    pub(crate) agents: [AgentSpec; 2],
    pub(crate) start: Start,
    /// The position that games start from, if it is not the usual one.
    pub(crate) position: Option<String>,
    pub(crate) seed: u64,
    pub(crate) max_rolls: u32,
    pub(crate) gather: Gather,
    /// What errors and luck are measured in.
    pub(crate) objective: Objective,
    /// The net that measures errors and luck. Without one, the solved game does.
    pub(crate) judge: Option<Recipe>,
}

impl Matchup {
    /// Agent `a` against agent `b`, starting in turn, with the default seed.
    pub fn new(rules: Rules, a: AgentSpec, b: AgentSpec) -> Self {
        Self {
            rules,
            agents: [a, b],
            start: Start::default(),
            position: None,
            seed: DEFAULT_SEED,
            max_rolls: DEFAULT_MAX_ROLLS,
            gather: Gather::default(),
            objective: Objective::Race,
            judge: None,
        }
    }

    /// Sets who starts.
    #[must_use]
    pub fn start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// Starts every game from a position such as `0,0,8/5,13`. Its first side belongs to whoever
    /// starts, so give one agent a handicap with [`Start::A`] or [`Start::B`].
    #[must_use]
    pub fn position(self, position: &str) -> Self {
        Self { position: Some(position.to_owned()), ..self }
    }

    /// The state before the first roll, when seat A starts and when seat B does.
    pub(crate) fn starts<G: Game>(&self, game: &G) -> Result<[G::State; 2]> {
        let start = |first| {
            let Some(position) = &self.position else { return Ok(game.start(first)) };
            let state = game.read_position(position, first)?;
            game.check_reachable(&state).map(|()| state)
        };
        let [a, b] = Seat::BOTH.map(start);
        let subject = || format!("`position` under `{}`", self.rules);
        a.and_then(|a| Ok([a, b?])).map_err(|error| error.about(subject()).with_key("position"))
    }

    /// The position that games start from, in its standard spelling, if one was set.
    pub(crate) fn notation(&self) -> Result<Option<String>> {
        let write =
            |_| with_game!(&self.rules, game => Ok(game.write_position(&self.starts(game)?[0])));
        self.position.as_ref().map(write).transpose()
    }

    /// Sets the seed. Two seeds share no games.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of rolls, at most a million, at which a game is given up as unfinished.
    #[must_use]
    pub fn max_rolls(self, max_rolls: u32) -> Self {
        Self { max_rolls, ..self }
    }

    /// Refuses what cannot be played.
    pub(crate) fn check(&self, host: &Host) -> Result<()> {
        value::within(self.max_rolls, 1..=MAX_ROLLS).map_err(|e| e.about("`max_rolls`"))?;
        self.notation()?;
        with_game!(&self.rules, game => self.objective.check(game))?;
        self.agents.iter().try_for_each(|agent| agent.check(&self.rules, host))?;
        if self.start == Start::RollOff && self.rules.dice()[0].outcomes().len() < 2 {
            return Err(Error::input(format!(
                "a roll-off never ends under `{}`: its dice show one value",
                self.rules
            ))
            .with_fix("choose another `start`")
            .with_key("start"));
        }
        Ok(())
    }

    /// What the random streams derive from, beside the seed.
    fn identity(&self) -> String {
        let [a, b] = &self.agents;
        format!("{}\n{}\n{}", self.rules.identity(), a.identity(), b.identity())
    }

    /// Equal for two matchups exactly when the same games give them the same tally.
    pub(crate) fn fingerprint(&self) -> String {
        let Gather { drama, errors, luck } = self.gather;
        let settings =
            format!("{} {} {} {drama} {errors} {luck}", self.seed, self.start, self.max_rolls);
        let position =
            self.position.as_ref().map_or(String::new(), |position| format!(" {position}"));
        let judge = self.judge.as_ref().map_or(String::new(), |net| format!(" {}", net.agent()));
        let objective = if self.objective.is_race() { "" } else { " for counters" };
        format!("{}\n{settings}{position}{judge}{objective}", self.identity())
    }

    pub(crate) fn setup(&self) -> Setup {
        let identity = self.identity();
        let key = |purpose| StreamKey::new(self.seed, purpose, &identity);
        Setup {
            dice: key("dice"),
            choices: key("choices"),
            lots: key("lots"),
            roll_off: key("roll-off"),
            agent_seeds: [key("seat a"), key("seat b")],
            start: self.start,
            max_rolls: self.max_rolls,
            random: self.agents.each_ref().map(AgentSpec::is_plain_random),
        }
    }
}

/// What each game of a matchup starts with: its random streams, and who rolls first.
/// A game's index is its number less one.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub dice: StreamKey,
    pub choices: StreamKey,
    pub lots: StreamKey,
    roll_off: StreamKey,
    agent_seeds: [StreamKey; 2],
    start: Start,
    pub max_rolls: u32,
    /// The seats of `random`, which chooses by lot and needs no call.
    pub random: [bool; 2],
}

impl Setup {
    /// Who rolls first.
    #[inline]
    pub fn first(&self, dice: &Dice, index: u64) -> Seat {
        match self.start {
            Start::Alternate => Seat::by_parity(index),
            Start::A => Seat::A,
            Start::B => Seat::B,
            Start::RollOff => self.roll_off(dice, index),
        }
    }

    fn roll_off(&self, dice: &Dice, index: u64) -> Seat {
        let mut stream = self.roll_off.stream(index);
        loop {
            let (a, b) = (dice.throw(&mut stream), dice.throw(&mut stream));
            if a != b {
                return if a > b { Seat::A } else { Seat::B };
            }
        }
    }

    #[inline]
    pub fn agent_seed(&self, seat: Seat, index: u64) -> u64 {
        let [low, high, ..] = self.agent_seeds[seat as usize].state(index).map(u64::from);
        (high << 32 | low) >> 11
    }
}

//! The plain engine: one game at a time, for any game and any agents.

use std::ops::Range;

use super::Engine;
use super::matchup::{Matchup, Setup};
use super::observer::Observer;
use super::tally::{GameRecord, Histogram, Tally};
use crate::agent::{Agent, NewGame};
use crate::error::{Error, Result};
use crate::game::{Action, Game, Node, Seat};
use crate::monitor::Monitor;
use crate::rng::{LOT_BITS, ROLLS_PER_LOT, Stream};
use crate::simd::with_bit_instructions;

/// A game in progress.
pub struct Playout<G: Game> {
    pub state: G::State,
    pub record: GameRecord,
    choices: Stream,
    dice: Stream,
    lots: Stream,
    last_to_roll: Seat,
    max_rolls: u32,
    /// A bit for each seat of `random`.
    random: u8,
}

impl<G: Game> Playout<G> {
    #[inline(always)]
    fn new(game: &G, starts: &[G::State; 2], setup: &Setup, index: u64) -> Self {
        let first = setup.first(&game.dice()[0], index);
        Self {
            state: starts[first as usize],
            record: GameRecord::new(first),
            choices: setup.choices.stream(index),
            lots: setup.lots.stream(index),
            dice: setup.dice.stream(index),
            last_to_roll: first.other(),
            max_rolls: setup.max_rolls,
            random: u8::from(setup.random[0]) | u8::from(setup.random[1]) << 1,
        }
    }

    /// Throws dice, and makes forced moves and those of `random`. Returns `true` when an agent
    /// must choose, and `false` at the end.
    #[inline(always)]
    pub fn advance(
        &mut self,
        game: &G,
        thrown: &mut [Histogram; 2],
        observer: &mut impl Observer<G>,
    ) -> bool {
        // The nodes are tested in the order in which they come, which a processor predicts better
        // than one `match` on all of them.
        loop {
            if game.node(&self.state) == Node::Chance(0) {
                if self.record.rolls == self.max_rolls {
                    return false;
                }
                self.count_roll(game.mover(&self.state));
                self.throw(game, 0, thrown, observer);
            } else if let Node::Chance(die) = game.node(&self.state) {
                self.throw(game, die, thrown, observer);
            }
            if game.node(&self.state) == Node::Decision {
                let actions = game.actions(&self.state);
                let action = if self.random >> game.mover(&self.state) as u8 & 1 != 0 {
                    actions.pick_by_lot(G::FEW_ACTIONS, &mut self.choices)
                } else {
                    let Some(action) = actions.forced() else { return true };
                    action
                };
                self.act(game, action, observer);
            }
            if let Node::End(winner) = game.node(&self.state) {
                let balances = |_| Seat::BOTH.map(|seat| game.balance(&self.state, seat));
                self.record.counters = game.counters_each().map(balances);
                self.record.winner = Some(winner);
                return false;
            }
        }
    }

    #[inline(always)]
    fn count_roll(&mut self, mover: Seat) {
        if self.record.rolls.is_multiple_of(ROLLS_PER_LOT) {
            self.choices.lot = self.lots.word() >> (32 - LOT_BITS);
        }
        self.record.rolls += 1;
        self.record.turns += u32::from(mover != self.last_to_roll);
        self.last_to_roll = mover;
    }

    #[inline(always)]
    fn throw(
        &mut self,
        game: &G,
        die: usize,
        thrown: &mut [Histogram; 2],
        observer: &mut impl Observer<G>,
    ) {
        let value = game.dice()[die].throw(&mut self.dice);
        thrown[die].add(value.into(), 1);
        let after = game.after_throw(&self.state, value);
        observer.threw(game, &self.state, die, value, &after);
        self.state = after;
    }

    #[inline(always)]
    pub fn act(&mut self, game: &G, action: Action, observer: &mut impl Observer<G>) {
        let moved = game.preview(&self.state, action);
        self.record.moves += u32::from(moved.is_some());
        self.record.captures += u32::from(moved.is_some_and(|moved| moved.captures));
        let after = game.after_action(&self.state, action);
        observer.acted(game, &self.state, action, moved, &after);
        self.state = after;
    }
}

/// One worker's players of a matchup.
pub struct Plain<'a, G: Game, O> {
    pub matchup: &'a Matchup,
    pub game: &'a G,
    /// By the seat that starts.
    starts: [G::State; 2],
    setup: Setup,
    agents: [Box<dyn Agent<G>>; 2],
    pub observer: O,
    pub monitor: &'a Monitor,
}

impl<'a, G: Game, O: Observer<G>> Plain<'a, G, O> {
    pub fn new(
        matchup: &'a Matchup,
        game: &'a G,
        starts: [G::State; 2],
        agents: [Box<dyn Agent<G>>; 2],
        observer: O,
        monitor: &'a Monitor,
    ) -> Self {
        Self { matchup, game, starts, setup: matchup.setup(), agents, observer, monitor }
    }

    /// Lets `agent` make every choice of both seats, even those of `random`.
    pub fn led_by(mut self, agent: impl Agent<G> + Clone + 'static) -> Self {
        self.setup.random = [false; 2];
        Self { agents: [Box::new(agent.clone()), Box::new(agent)], ..self }
    }

    /// Plays the game with this index, and adds it to `tally`.
    #[inline(always)]
    pub fn play_game(&mut self, index: u64, tally: &mut Tally) -> Result<GameRecord> {
        let (game, mut playout) = (self.game, self.begin(index)?);
        while playout.advance(game, &mut tally.dice, &mut self.observer) {
            let action = self.ask(&mut playout, index)?;
            playout.act(game, action, &mut self.observer);
        }
        if playout.record.winner.is_some() {
            let (end, record) = (playout.state, playout.record);
            self.observer.finished(game, &end, &record);
        }
        tally.add(&playout.record);
        Ok(playout.record)
    }

    /// Tells the agents and the observer that the game with this index starts.
    #[inline(always)]
    pub fn begin(&mut self, index: u64) -> Result<Playout<G>> {
        let playout = Playout::new(self.game, &self.starts, &self.setup, index);
        for seat in Seat::BOTH {
            let new = NewGame { number: index + 1, seat, seed: self.setup.agent_seed(seat, index) };
            if let Err(error) = self.agents[seat as usize].begin(self.game, new) {
                return Err(self.blame(error, seat, index, playout.state));
            }
        }
        self.observer.began(self.game, &self.starts[playout.record.first as usize]);
        Ok(playout)
    }

    /// Asks the mover's agent. It works on copies, so that the playout need not leave the registers.
    #[inline(always)]
    pub fn ask(&mut self, playout: &mut Playout<G>, index: u64) -> Result<Action> {
        let (state, mut stream) = (playout.state, playout.choices.clone());
        let seat = self.game.mover(&state);
        let error = match self.agents[seat as usize].choose(self.game, &state, &mut stream) {
            Ok(action) if self.game.actions(&state).contains(action) => {
                playout.choices = stream;
                return Ok(action);
            }
            Ok(_) => Error::Failed("it chose an action that is not legal".into()),
            Err(error) => error,
        };
        Err(self.blame(error, seat, index, state))
    }

    /// Says which agent failed, in which game and where.
    #[cold]
    fn blame(&self, error: Error, seat: Seat, index: u64, state: G::State) -> Error {
        if matches!(error, Error::Interrupted) {
            return error;
        }
        let throw = match self.game.node(&state) {
            Node::Decision => format!(" with a throw of {}", self.game.throw(&state)),
            _ => String::new(),
        };
        Error::Failed(format!(
            "the agent `{}` (seat {seat:?}) failed in game {} of `{}`, at position {}{throw}: {error}",
            self.matchup.agents[seat as usize],
            index + 1,
            self.matchup.rules,
            self.game.notation(&state),
        ))
    }
}

impl<G: Game, O: Observer<G>> Engine for Plain<'_, G, O> {
    fn play(
        &mut self,
        games: Range<u64>,
        mut records: Option<&mut Vec<GameRecord>>,
    ) -> Result<Tally> {
        let mut tally = Tally::default();
        for index in games {
            self.monitor.check()?;
            let record = with_bit_instructions(
                #[inline(always)]
                || self.play_game(index, &mut tally),
            )?;
            records.iter_mut().for_each(|records| records.push(record));
        }
        self.observer.drain(&mut tally);
        Ok(tally)
    }
}

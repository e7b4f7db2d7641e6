//! Playing many games side by side, for agents that judge positions in batches.
//!
//! A block is played twice. First all its games advance together, and only their choices are kept.
//! Then the plain engine follows those choices game by game, and gathers every statistic.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::Engine;
use super::observer::Observer;
use super::plain::{Plain, Playout};
use super::tally::{GameRecord, Tally};
use crate::agent::batched::{BatchJudge, choose_all};
use crate::agent::{Agent, Strategy};
use crate::error::{Error, Result};
use crate::game::{Action, Game, Move, Seat};
use crate::rng::Stream;

/// Keeps each choice that was not forced.
#[derive(Default)]
struct Choices(Vec<Action>);

impl<G: Game> Observer<G> for Choices {
    #[inline]
    fn acted(
        &mut self,
        game: &G,
        before: &G::State,
        action: Action,
        _: Option<Move>,
        _: &G::State,
    ) {
        if game.actions(before).forced().is_none() {
            self.0.push(action);
        }
    }
}

/// An agent that repeats the choices of both seats, in the order in which they were made.
#[derive(Clone, Default)]
pub struct Script(Rc<RefCell<VecDeque<Action>>>);

impl<G: Game> Agent<G> for Script {
    fn choose(&mut self, _: &G, _: &G::State, _: &mut Stream) -> Result<Action> {
        self.0.borrow_mut().pop_front().ok_or_else(|| Error::Failed("its choices ran out".into()))
    }
}

pub struct Lockstep<'a, G: Game> {
    /// Has the agents that choose one move at a time.
    players: Plain<'a, G, ()>,
    /// The judge of each seat that has one.
    judges: [Option<&'a BatchJudge>; 2],
    /// How many games may be under way at once.
    width: u64,
    script: Script,
    /// Plays by `script`.
    follower: Box<dyn Engine + 'a>,
}

impl<'a, G: Game> Lockstep<'a, G> {
    pub fn new(players: Plain<'a, G, ()>, script: Script, follower: Box<dyn Engine + 'a>) -> Self {
        let strategies = players.matchup.agents.each_ref().map(|agent| &agent.strategy);
        // These agents may remember the game that they are in, so their games cannot be mixed.
        let remembers =
            |one: &&Strategy| matches!(one, Strategy::External(_) | Strategy::Custom(_));
        let width = if strategies.iter().any(remembers) { 1 } else { u64::MAX };
        Self { players, judges: strategies.map(Strategy::batch_judge), width, script, follower }
    }

    /// Plays `games` together, and adds their choices to the script.
    fn choose(&mut self, games: Range<u64>) -> Result<()> {
        let (game, mut thrown) = (self.players.game, Default::default());
        let mut all: Vec<(Playout<G>, Choices)> = Vec::new();
        for index in games.clone() {
            all.push((self.players.begin(index)?, Choices::default()));
        }
        let mut unfinished: Vec<usize> = (0..all.len()).collect();
        while !unfinished.is_empty() {
            let mut waiting = [Vec::new(), Vec::new()];
            self.players.monitor.check()?;
            for &at in &unfinished {
                let (playout, choices) = &mut all[at];
                while playout.advance(game, &mut thrown, choices) {
                    let seat = game.mover(&playout.state) as usize;
                    if self.judges[seat].is_some() {
                        waiting[seat].push(at);
                        break;
                    }
                    let action = self.players.ask(playout, games.start + at as u64)?;
                    playout.act(game, action, choices);
                }
            }
            for seat in Seat::BOTH.map(|seat| seat as usize) {
                let Some(judge) = self.judges[seat] else { continue };
                let actions =
                    choose_all(judge, game, waiting[seat].iter().map(|&at| all[at].0.state))?;
                for (&at, action) in waiting[seat].iter().zip(actions) {
                    let (playout, choices) = &mut all[at];
                    playout.act(game, action, choices);
                }
            }
            unfinished = waiting.concat();
        }
        self.script.0.borrow_mut().extend(all.into_iter().flat_map(|(_, choices)| choices.0));
        Ok(())
    }
}

impl<G: Game> Engine for Lockstep<'_, G> {
    fn play(&mut self, games: Range<u64>, records: Option<&mut Vec<GameRecord>>) -> Result<Tally> {
        let mut first = games.start;
        while first < games.end {
            let end = games.end.min(first.saturating_add(self.width));
            self.choose(first..end)?;
            first = end;
        }
        self.follower.play(games, records)
    }
}

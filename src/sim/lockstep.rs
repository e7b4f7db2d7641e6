//! Playing many games side by side, for agents that judge positions in batches.
//!
//! Observers watch one game at a time. So where there are any, a block is played twice: first all
//! its games advance together, and then the plain engine follows their choices game by game.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::Engine;
use super::observer::Observer;
use super::plain::{Plain, Playout};
use super::tally::{GameRecord, Histogram, Tally};
use crate::agent::batched::{BatchJudge, choose_all};
use crate::agent::{Agent, Strategy};
use crate::error::{Error, Result};
use crate::game::{Action, Game, Move, Seat};
use crate::rng::Stream;
use crate::simd::with_bit_instructions;

/// Keeps each choice that was not forced, if any are wanted.
struct Choices(Option<Vec<Action>>);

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
        if let Some(choices) = &mut self.0
            && game.actions(before).forced().is_none()
        {
            choices.push(action);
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
    follower: Option<Follower<'a>>,
}

/// An engine with observers, and the script that it plays by.
pub type Follower<'a> = (Box<dyn Engine + 'a>, Script);

impl<'a, G: Game> Lockstep<'a, G> {
    pub fn new(players: Plain<'a, G, ()>, follower: Option<Follower<'a>>) -> Self {
        let strategies = players.matchup.agents.each_ref().map(|agent| &agent.strategy);
        // These agents may remember the game that they are in, so their games cannot be mixed.
        let remembers =
            |one: &&Strategy| matches!(one, Strategy::External(_) | Strategy::Custom(_));
        let width = if strategies.iter().any(remembers) { 1 } else { u64::MAX };
        Self { players, judges: strategies.map(Strategy::batch_judge), width, follower }
    }

    /// Plays `games` together to their ends.
    #[inline(always)]
    fn play_together(
        &mut self,
        games: Range<u64>,
        thrown: &mut [Histogram; 2],
    ) -> Result<Vec<(Playout<G>, Choices)>> {
        let (game, mut all) = (self.players.game, Vec::new());
        for index in games.clone() {
            all.push((
                self.players.begin(index)?,
                Choices(self.follower.as_ref().map(|_| Vec::new())),
            ));
        }
        let mut unfinished: Vec<usize> = (0..all.len()).collect();
        while !unfinished.is_empty() {
            let mut waiting = [Vec::new(), Vec::new()];
            self.players.monitor.check()?;
            for &at in &unfinished {
                let (playout, choices) = &mut all[at];
                while playout.advance(game, thrown, choices) {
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
        Ok(all)
    }
}

impl<G: Game> Engine for Lockstep<'_, G> {
    fn play(
        &mut self,
        games: Range<u64>,
        mut records: Option<&mut Vec<GameRecord>>,
    ) -> Result<Tally> {
        let (mut tally, mut first) = (Tally::default(), games.start);
        while first < games.end {
            let end = games.end.min(first.saturating_add(self.width));
            let played = with_bit_instructions(
                #[inline(always)]
                || self.play_together(first..end, &mut tally.dice),
            )?;
            for (Playout { record, .. }, Choices(choices)) in played {
                if let Some((_, script)) = &self.follower {
                    script.0.borrow_mut().extend(choices.into_iter().flatten());
                } else {
                    tally.add(&record);
                    records.iter_mut().for_each(|records| records.push(record));
                }
            }
            first = end;
        }
        match &mut self.follower {
            Some((engine, _)) => engine.play(games, records),
            None => Ok(tally),
        }
    }
}

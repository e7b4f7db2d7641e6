//! The engine for `perfect`. A table is too large for the processor's caches, so one game would
//! spend its time waiting. This plays many, and reads all their look-ups in one go.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::agent::spec::Policy;
use crate::agent::{Agent, perfect};
use crate::error::Result;
use crate::game::Game;
use crate::interrupt;
use crate::rules::race::Race;
use crate::sim::Engine;
use crate::sim::matchup::{Deal, Gather, Matchup};
use crate::sim::plain::Playout;
use crate::sim::tally::{GameRecord, Tally};
use crate::solve::{self, Lookup, Table, Worth};

const GAMES_AT_ONCE: usize = 64;

/// Plays the same games as the plain engine.
pub struct Overlapped<'a> {
    race: &'a Race,
    deal: Deal,
    /// The table of each seat that plays from one, and its noise.
    tables: [Option<(&'a Table, Option<u32>)>; 2],
    agents: [Box<dyn Agent<Race>>; 2],
}

impl<'a> Overlapped<'a> {
    /// Whether there are look-ups to overlap, and nobody who must follow one game at a time.
    pub fn suits(matchup: &Matchup) -> bool {
        let [a, b] = matchup.agents.each_ref().map(|agent| &agent.policy);
        let is_perfect = |policy| matches!(policy, &Policy::Perfect(_));
        let has_no_memory = |policy| {
            is_perfect(policy)
                || matches!(policy, Policy::Random | Policy::Priority(_) | Policy::Weighted(_))
        };
        (is_perfect(a) || is_perfect(b))
            && has_no_memory(a)
            && has_no_memory(b)
            && matchup.gather == Gather::default()
    }

    pub fn new(
        matchup: &Matchup,
        race: &'a Race,
        tables: [Option<&'a Table>; 2],
        agents: [Box<dyn Agent<Race>>; 2],
    ) -> Self {
        let tables =
            [0, 1].map(|seat| Some((tables[seat]?, matchup.agents[seat].noise_threshold())));
        Self { race, deal: matchup.deal(), tables, agents }
    }

    /// Plays on until a table must choose, and adds its look-ups. Returns `false` at the end.
    #[inline(always)]
    fn advance(
        &mut self,
        playout: &mut Playout<Race>,
        tally: &mut Tally,
        lookups: &mut Vec<Lookup<'a>>,
    ) -> Result<bool> {
        let race = self.race;
        while playout.advance(race, &mut tally.dice, &mut ()) {
            let (state, choices) = (&playout.state, &mut playout.choices);
            let (seat, actions) = (race.mover(state) as usize, race.actions(state));
            let action = match self.tables[seat] {
                None => self.agents[seat].choose(race, state, choices)?,
                Some((table, noise)) => match perfect::slip(race, state, choices, noise) {
                    Some(action) => action,
                    None => {
                        for action in actions {
                            lookups.push(table.look_up(race, state, action));
                        }
                        return Ok(true);
                    }
                },
            };
            playout.act(race, action, &mut ());
        }
        Ok(false)
    }
}

impl Engine for Overlapped<'_> {
    fn play(&mut self, games: Range<u64>, records: Option<&mut Vec<GameRecord>>) -> Result<Tally> {
        dispatch!(Level::new(), _simd => self.play_inlined(games, records))
    }
}

impl Overlapped<'_> {
    #[inline(always)]
    fn play_inlined(
        &mut self,
        games: Range<u64>,
        records: Option<&mut Vec<GameRecord>>,
    ) -> Result<Tally> {
        let (race, deal) = (self.race, self.deal);
        let mut fresh = games.map(|index| (index, Playout::new(race, &deal, index)));
        let mut playing: Vec<_> = fresh.by_ref().take(GAMES_AT_ONCE).collect();
        let (mut tally, mut over) = (Tally::default(), Vec::new());
        let (mut lookups, mut worths) = (Vec::new(), Vec::<Worth>::new());
        while !playing.is_empty() {
            interrupt::check()?;
            let mut at = 0;
            while let Some((index, playout)) = playing.get_mut(at) {
                if self.advance(playout, &mut tally, &mut lookups)? {
                    at += 1;
                    continue;
                }
                tally.add(&playout.record);
                over.extend(records.is_some().then_some((*index, playout.record)));
                match fresh.next() {
                    Some(game) => playing[at] = game,
                    None => drop(playing.swap_remove(at)),
                }
            }

            // No read here depends on another, so the processor waits for many at a time. Prefetching
            // each look-up as it is found is slower: it stalls on the page tables, one by one.
            worths.extend(lookups.drain(..).map(Lookup::read));
            let mut worths = worths.drain(..);
            for (_, playout) in &mut playing {
                let moves = race.actions(&playout.state).zip(worths.by_ref());
                if let Some((_, action)) = solve::best(moves.map(|(action, worth)| (worth, action)))
                {
                    playout.act(race, action, &mut ());
                }
            }
        }
        if let Some(records) = records {
            over.sort_unstable_by_key(|(index, _)| *index);
            records.extend(over.into_iter().map(|(_, record)| record));
        }
        Ok(tally)
    }
}

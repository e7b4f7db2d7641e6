//! Watching games as the plain engine plays them.

use super::tally::{GameRecord, Tally};
use crate::game::{Action, Game, Move};

/// Gathers statistics, or a transcript, from each event of a game.
#[allow(unused_variables)]
pub trait Observer<G: Game> {
    /// Whether it needs to be told of games at all.
    fn is_watching(&self) -> bool {
        true
    }

    fn began(&mut self, game: &G, start: &G::State) {}

    fn threw(&mut self, game: &G, before: &G::State, die: usize, value: u8, after: &G::State) {}

    /// Called for forced actions too. `moved` is the action's [`Game::preview`].
    fn acted(
        &mut self,
        game: &G,
        before: &G::State,
        action: Action,
        moved: Option<Move>,
        after: &G::State,
    ) {
    }

    /// Not called for an unfinished game.
    fn finished(&mut self, game: &G, end: &G::State, record: &GameRecord) {}

    /// Moves what was gathered into the tally of a block.
    fn drain(&mut self, tally: &mut Tally) {}
}

/// Nobody watches.
impl<G: Game> Observer<G> for () {
    fn is_watching(&self) -> bool {
        false
    }
}

/// The observers that a run asked for.
pub type Observers<'a, G> = Vec<Box<dyn Observer<G> + 'a>>;

impl<G: Game> Observer<G> for Observers<'_, G> {
    fn began(&mut self, game: &G, start: &G::State) {
        self.iter_mut().for_each(|each| each.began(game, start));
    }

    fn threw(&mut self, game: &G, before: &G::State, die: usize, value: u8, after: &G::State) {
        self.iter_mut().for_each(|each| each.threw(game, before, die, value, after));
    }

    fn acted(
        &mut self,
        game: &G,
        before: &G::State,
        action: Action,
        moved: Option<Move>,
        after: &G::State,
    ) {
        self.iter_mut().for_each(|each| each.acted(game, before, action, moved, after));
    }

    fn finished(&mut self, game: &G, end: &G::State, record: &GameRecord) {
        self.iter_mut().for_each(|each| each.finished(game, end, record));
    }

    fn drain(&mut self, tally: &mut Tally) {
        self.iter_mut().for_each(|each| each.drain(tally));
    }
}

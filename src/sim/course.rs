//! The course of a matchup's first games: each roll, and the chance to win around it.

use std::cell::RefCell;
use std::rc::Rc;

use super::matchup::{Gather, Matchup};
use super::observer::Observer;
use super::prepared::{Seated, Simulated};
use super::vetting;
use crate::error::Result;
use crate::evaluate::Evaluator;
use crate::game::{Action, Game, Move, Objective, Seat};
use crate::host::Host;
use crate::learn::Judging;
use crate::rules::dice::CONVERTED;
use crate::rules::with_game;
use crate::threads::side_by_side;

const GAMES_AT_ONCE: u64 = 250;

/// One roll and what came of it.
pub struct Step {
    pub player: Seat,
    /// Before the roll, the player's side first.
    pub position: String,
    pub roll: u8,
    /// What converting made of the roll, if it was tried: 0 for a "no".
    pub converted: Option<u8>,
    pub bird: Option<&'static str>,
    pub moved: Option<Move>,
    /// The player's chance to win before the roll, and after the move.
    pub chances: [f64; 2],
}

struct Recorder<'a, G> {
    judge: &'a dyn Evaluator<G>,
    games: Rc<RefCell<Vec<Vec<Step>>>>,
}

impl<G: Game> Recorder<'_, G> {
    fn amend(&self, game: &G, after: &G::State, change: impl FnOnce(&mut Step)) {
        if let Some(step) = self.games.borrow_mut().last_mut().and_then(|steps| steps.last_mut()) {
            step.chances[1] = self.judge.expected(game, after, step.player);
            change(step);
        }
    }
}

impl<G: Game> Observer<G> for Recorder<'_, G> {
    fn began(&mut self, _: &G, _: &G::State) {
        self.games.borrow_mut().push(Vec::new());
    }

    fn threw(&mut self, game: &G, before: &G::State, die: usize, value: u8, after: &G::State) {
        if die > 0 {
            return self.amend(game, after, |it| {
                it.converted = Some(value * CONVERTED[usize::from(it.roll)])
            });
        }
        let (player, position) = (game.mover(before), game.notation(before));
        let chances = [before, after].map(|state| self.judge.expected(game, state, player));
        let step = Step {
            player,
            position,
            roll: value,
            converted: None,
            bird: None,
            moved: None,
            chances,
        };
        self.games.borrow_mut().last_mut().expect("a game has begun").push(step);
    }

    fn acted(
        &mut self,
        game: &G,
        _: &G::State,
        action: Action,
        moved: Option<Move>,
        after: &G::State,
    ) {
        let bird = moved.and(game.birds().get(action.index())).map(|bird| bird.name);
        self.amend(game, after, |step| (step.bird, step.moved) = (bird, moved));
    }
}

impl Matchup {
    /// Plays games 1 to `games` again. The chances are those that `judging` gives for the race.
    pub(crate) fn course(
        &self,
        games: u64,
        judging: &Judging,
        host: &Host,
    ) -> Result<Vec<Vec<Step>>> {
        let plain = Self {
            gather: Gather::default(),
            judge: None,
            objective: Objective::Race,
            ..self.clone()
        };
        let for_luck = Self { gather: Gather { luck: true, ..plain.gather }, ..plain.clone() };
        let net = for_luck.judged_by(judging, host).judge;
        plain.check(host)?;
        with_game!(&self.rules, game => {
            let judge = vetting::judge_or_table(game, net.as_ref(), Objective::Race, host)?;
            plain.recorded(game, &*judge, games, host)
        })
    }

    fn recorded<G: Simulated>(
        &self,
        game: &G,
        judge: &dyn Evaluator<G>,
        games: u64,
        host: &Host,
    ) -> Result<Vec<Vec<Step>>> {
        let (seated, bar) = (Seated::new(self, game, host)?, host.monitor.progress(games, "games"));
        let firsts = Vec::from_iter((0..games).step_by(GAMES_AT_ONCE as usize));
        let parts = side_by_side(&firsts, |&first| {
            host.monitor.check()?;
            let recorded = Rc::default();
            let mut engine = seated.engine_with(Recorder { judge, games: Rc::clone(&recorded) });
            bar.advance(engine.play(first..games.min(first + GAMES_AT_ONCE), None)?.games);
            Ok(recorded.take())
        })?;
        Ok(parts.into_iter().flatten().collect())
    }
}

//! One game, a decision at a time.

use crate::error::{Error, Result};
use crate::game::diagram::pieces_on_board;
use crate::game::tablet::CONVERT;
use crate::game::{Action, Game, Node, Seat};
use crate::options::value::join_with;
use crate::rng::Stream;
use crate::rules::{Rules, with_game};
use crate::sim::matchup::DEFAULT_MAX_ROLLS;

/// A game in progress, whatever its type.
pub trait AnyGame: Send + Sync {
    fn reset(&mut self, seed: u64);
    fn step(&mut self, action: usize) -> Result<()>;
    /// There are none once the game is over, or has reached the limit on rolls.
    fn legal(&self) -> Vec<usize>;
    /// The seat, 0 or 1, that is to act or has won.
    fn mover(&self) -> usize;
    fn has_winner(&self) -> bool;
    fn observe(&self, seat: u64) -> Vec<u8>;
    fn picture(&self) -> String;
}

struct InPlay<G: Game> {
    game: G,
    state: G::State,
    dice: Stream,
    rolls: u32,
}

impl<G: Game> InPlay<G> {
    /// Throws dice until somebody has to act, the game ends, or it reaches the limit on rolls.
    fn throw(&mut self) {
        while let Node::Chance(die) = self.game.node(&self.state) {
            if die == 0 && self.rolls == DEFAULT_MAX_ROLLS {
                return;
            }
            self.rolls += u32::from(die == 0);
            self.state =
                self.game.after_throw(&self.state, self.game.dice()[die].throw(&mut self.dice));
        }
    }
}

impl<G: Game> AnyGame for InPlay<G> {
    fn reset(&mut self, seed: u64) {
        (self.state, self.dice, self.rolls) = (self.game.start(Seat::A), Stream::new(seed), 0);
        self.throw();
    }

    fn step(&mut self, index: usize) -> Result<()> {
        let action = self.game.actions(&self.state).find(|action| action.index() == index);
        let action = action.ok_or_else(|| {
            Error::input(format!("the action {index} is not legal here")).with_fix(format!(
                "choose among those in the action mask: {}",
                join_with(", ", self.legal())
            ))
        })?;
        self.state = self.game.after_action(&self.state, action);
        self.throw();
        Ok(())
    }

    fn legal(&self) -> Vec<usize> {
        self.game.actions(&self.state).map(Action::index).collect()
    }

    fn mover(&self) -> usize {
        self.game.mover(&self.state) as usize
    }

    fn has_winner(&self) -> bool {
        matches!(self.game.node(&self.state), Node::End(_))
    }

    fn observe(&self, seat: u64) -> Vec<u8> {
        let Self { game, state, .. } = self;
        let seats = [seat, seat + 1].map(Seat::by_parity);
        let steps = seats.into_iter().flat_map(|seat| game.pieces(state, seat).to_vec());
        let birds =
            |seat| (0..game.birds().len()).map(move |bird| game.entered(state, seat) >> bird & 1);
        steps.chain([game.throw(state)]).chain(seats.into_iter().flat_map(birds)).collect()
    }

    fn picture(&self) -> String {
        let Self { game, state, .. } = self;
        let board = pieces_on_board(game, state, |seat, _| format!("{seat:?}"));
        let news = match game.node(state) {
            Node::End(winner) => format!("{winner:?} has won"),
            _ => format!("{:?} has a {}", game.mover(state), game.throw(state)),
        };
        format!("{board}{news}, in position {}", game.notation(state))
    }
}

pub struct Play {
    pub game: Box<dyn AnyGame>,
    /// The number of actions, legal or not.
    pub actions: u8,
    /// No number in an observation is larger.
    pub largest: u8,
}

impl Play {
    pub fn new(rules: &str) -> Result<Self> {
        Ok(with_game!(&rules.parse::<Rules>()?, game => Self::of(game)))
    }

    fn of<G: Game>(game: &G) -> Self {
        let (state, dice) = (game.start(Seat::A), Stream::new(0));
        Self {
            actions: if G::CONVERTS { CONVERT.0 + 1 } else { game.off_step() },
            largest: game.off_step().max(game.dice()[0].max_value()),
            game: Box::new(InPlay { game: game.clone(), state, dice, rolls: 0 }),
        }
    }
}

//! A position's value and those of its moves, for any game and any evaluator.

use std::cmp::Reverse;

use serde::Serialize;

use crate::evaluate::Evaluator;
use crate::game::{Action, Game, Node};
use crate::rules::dice::Outcome;

/// All chances are the mover's. In a game for counters they are leads.
#[derive(Serialize)]
pub struct Valued {
    pub position: String,
    /// Before the roll.
    pub win_probability: f64,
    pub rolls: Vec<Roll>,
}

#[derive(Serialize)]
pub struct Roll {
    pub roll: u8,
    pub probability: f64,
    pub win_probability: f64,
    /// The best first.
    pub moves: Vec<Choice>,
}

#[derive(Serialize)]
pub struct Choice {
    #[serde(flatten)]
    pub act: Act,
    pub win_probability: f64,
    pub loss: f64,
    pub best: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Act {
    Move {
        #[serde(skip_serializing_if = "Option::is_none")]
        bird: Option<&'static str>,
        from: u8,
        to: u8,
        captures: bool,
        rosette: bool,
        bears_off: bool,
    },
    Convert {
        /// What a "yes" leads to.
        convert: Roll,
        /// The chance after a "no".
        lost_win_probability: f64,
    },
}

/// An evaluator with its game.
pub struct Judge<'a, G>(pub &'a G, pub &'a dyn Evaluator<G>);

impl<G: Game> Judge<'_, G> {
    /// Values a state before a roll, with every roll or only one.
    pub fn value(&self, state: &G::State, only: Option<u8>) -> Valued {
        let Self(game, evaluator) = *self;
        let outcomes = game.dice()[0].outcomes().iter();
        let wanted = outcomes.filter(|outcome| only.is_none_or(|roll| roll == outcome.value));
        Valued {
            position: game.write_position(state),
            win_probability: evaluator.expected(game, state, game.mover(state)),
            rolls: wanted.map(|outcome| self.roll(state, outcome)).collect(),
        }
    }

    fn roll(&self, before: &G::State, outcome: &Outcome) -> Roll {
        let Self(game, evaluator) = *self;
        let state = game.after_throw(before, outcome.value);
        let best = evaluator.expected(game, &state, game.mover(before));
        let valued = |action| (evaluator.action_value(game, &state, action), action);
        let mut actions: Vec<_> = game.actions(&state).map(valued).collect();
        actions.sort_by_key(|(value, action)| Reverse((*value, action.index())));
        let choice = |(value, action)| {
            let win_probability = evaluator.as_returns(game, value);
            let loss = best - win_probability;
            Choice {
                act: self.act(&state, action),
                win_probability,
                loss,
                best: loss <= evaluator.objective().tolerance(game),
            }
        };
        Roll {
            roll: if game.node(&state) == Node::Decision {
                game.throw(&state)
            } else {
                outcome.value
            },
            probability: outcome.chance,
            win_probability: best,
            moves: actions.into_iter().map(choice).collect(),
        }
    }

    fn act(&self, state: &G::State, action: Action) -> Act {
        let game = self.0;
        let Some(moved) = game.preview(state, action) else {
            let asked = game.after_action(state, action);
            let [no, yes] = [0, 1].map(|face| self.roll(&asked, &game.dice()[1].outcomes()[face]));
            return Act::Convert { convert: yes, lost_win_probability: no.win_probability };
        };
        Act::Move {
            bird: game.birds().get(action.index()).map(|bird| bird.name),
            from: moved.from,
            to: moved.to,
            captures: moved.captures,
            rosette: moved.rosette,
            bears_off: moved.bears_off,
        }
    }
}

impl Act {
    pub fn name(&self) -> String {
        match *self {
            Self::Convert { ref convert, .. } => format!("convert to {}", convert.roll),
            Self::Move { bird, from, to, captures, rosette, bears_off } => {
                let bird = bird.map_or(String::new(), |bird| format!("{bird} "));
                let from = if from == 0 { "hand".into() } else { from.to_string() };
                let to = if bears_off { "off".into() } else { to.to_string() };
                let captures = if captures { ", capture" } else { "" };
                format!("{bird}{from} to {to}{captures}{}", if rosette { ", rosette" } else { "" })
            }
        }
    }
}

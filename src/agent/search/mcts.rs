//! Monte Carlo tree search, with a node for each throw of the dice as well as for each choice.
//!
//! The chances of the dice are known, so a throw has the exact average of its outcomes, and a
//! choice the value of its best action. That plays better than averaging all playouts below a node.

use std::sync::Arc;

use crate::agent::interface::Agent;
use crate::error::Result;
use crate::evaluate::Evaluator;
use crate::game::{Action, Game, Node, Seat};
use crate::monitor::Monitor;
use crate::options::kind::{Number, Whole};
use crate::options::options;
use crate::rng::Stream;

/// The tree grows no deeper than this many nodes. In a stuck game it would fill the stack.
const MAX_HEIGHT: u32 = 200;

options! {
    /// The keys of `mcts`.
    pub struct MctsKeys {
        /// the lines to try for each choice
        playouts: u32 = 300, Whole(1..=1_000_000), Always;
        /// how much to try actions that look worse
        exploration: f64 = 0.3, Number(0.0..=100.0), Always;
        /// the rolls that a line is played on beyond the tree before it is judged
        horizon: u32 = 0, Whole(0..=10_000), Always;
    }
}

/// A state in the tree. The state itself is worked out again on each way down.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// Where its children start, one for each action or value of the die; 0 if it has none yet.
    children: u32,
    visits: u32,
    /// The value to the seat that searches, from -1 to 1.
    value: f32,
}

pub struct Mcts<E> {
    keys: MctsKeys,
    evaluator: Arc<E>,
    monitor: Monitor,
    /// Emptied for each choice; only its memory is kept.
    tree: Vec<Branch>,
}

impl<E> Mcts<E> {
    pub fn new(keys: MctsKeys, evaluator: Arc<E>, monitor: &Monitor) -> Self {
        Self { keys, evaluator, monitor: monitor.clone(), tree: Vec::new() }
    }
}

impl<G: Game, E: Evaluator<G>> Agent<G> for Mcts<E> {
    fn choose(&mut self, game: &G, state: &G::State, stream: &mut Stream) -> Result<Action> {
        let Self { keys, evaluator, monitor, tree } = self;
        tree.clear();
        tree.push(Branch::default());
        let seat = game.mover(state);
        let mut search =
            TreeSearch { game, seat, keys, evaluator: &**evaluator, tree, stream, spent: 0 };
        while search.spent < keys.playouts {
            monitor.check()?;
            search.visit(0, state, 0);
        }
        let tried = game.actions(state).zip(&tree[1..]);
        let by_visits = |(_, a): &(Action, &Branch), (_, b): &(Action, &Branch)| {
            a.visits.cmp(&b.visits).then(a.value.total_cmp(&b.value))
        };
        Ok(tried.max_by(by_visits).expect("a decision has an action").0)
    }
}

/// The search for one choice.
struct TreeSearch<'a, G, E> {
    game: &'a G,
    seat: Seat,
    keys: &'a MctsKeys,
    evaluator: &'a E,
    tree: &'a mut Vec<Branch>,
    stream: &'a mut Stream,
    /// The playouts made so far.
    spent: u32,
}

impl<G: Game, E: Evaluator<G>> TreeSearch<'_, G, E> {
    /// Goes down from the node `at` to the edge of the tree, grows it by a roll, and brings the
    /// values on the way up to date.
    fn visit(&mut self, at: usize, state: &G::State, height: u32) {
        let (game, Branch { children, visits, value }) = (self.game, self.tree[at]);
        self.tree[at].visits += 1;
        let (outcomes, count) = match game.node(state) {
            Node::Chance(0) if visits == 0 || height >= MAX_HEIGHT => (None, 0),
            Node::End(_) => (None, 0),
            Node::Chance(die) => {
                let outcomes = game.dice()[die].outcomes();
                (Some(outcomes), outcomes.len())
            }
            Node::Decision => (None, game.actions(state).len()),
        };
        if count == 0 {
            self.tree[at].value += (self.playout(*state) - value) / (visits + 1) as f32;
            return;
        }

        let first = if children == 0 { self.tree.len() } else { children as usize };
        let (family, sign) = (first..first + count, self.sign(state));
        let to_visit = if children == 0 {
            self.tree[at].children = first as u32;
            self.tree.resize(family.end, Branch::default());
            0..count
        } else {
            let known = self.tree[family.clone()].iter();
            let next = match outcomes {
                // Each value gets its share of the visits, without the noise of throwing for it.
                Some(all) => {
                    highest(known.zip(all).map(|(b, o)| o.chance as f32 / (b.visits as f32 + 0.5)))
                }
                None if count == 1 => 0,
                None => {
                    let bonus = self.keys.exploration as f32 * libm::logf(visits as f32).sqrt();
                    highest(known.map(|b| sign * b.value + bonus / (b.visits as f32).sqrt()))
                }
            };
            next..next + 1
        };
        for child in to_visit {
            let after = match outcomes {
                Some(all) => game.after_throw(state, all[child].value),
                None => game.after_action(state, nth_action(game, state, child)),
            };
            self.visit(first + child, &after, height + 1);
        }

        let values = self.tree[family].iter().map(|branch| branch.value);
        self.tree[at].value = match outcomes {
            Some(all) => {
                values.zip(all).map(|(value, outcome)| value * outcome.chance as f32).sum()
            }
            None => sign * values.map(|value| sign * value).fold(-1.0, f32::max),
        };
    }

    fn sign(&self, state: &G::State) -> f32 {
        if self.game.mover(state) == self.seat { 1.0 } else { -1.0 }
    }

    /// Plays on to the horizon, which ends even a stuck game, and judges the state there.
    fn playout(&mut self, mut state: G::State) -> f32 {
        let (game, mut rolls) = (self.game, 0);
        self.spent += 1;
        loop {
            state = match game.node(&state) {
                Node::End(_) => break,
                Node::Chance(0) if rolls == self.keys.horizon => break,
                Node::Chance(die) => {
                    rolls += u32::from(die == 0);
                    game.after_throw(&state, game.dice()[die].throw(self.stream))
                }
                Node::Decision => game.after_action(&state, eager(game, &state)),
            };
        }
        self.evaluator.value(game, &state, self.seat) as f32 / self.evaluator.sure() as f32
    }
}

fn nth_action<G: Game>(game: &G, state: &G::State, index: usize) -> Action {
    game.actions(state).nth(index).expect("there is a child for each action")
}

/// The index of the first highest score.
fn highest(scores: impl Iterator<Item = f32>) -> usize {
    let higher = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    scores.enumerate().reduce(higher).map_or(0, |(index, _)| index)
}

/// A playout's choice: a capture, else a rosette, else the most advanced piece, else converting.
#[inline]
fn eager<G: Game>(game: &G, state: &G::State) -> Action {
    let rank =
        |&action: &Action| game.preview(state, action).map(|m| (m.captures, m.rosette, m.from));
    game.actions(state).max_by_key(rank).expect("a decision has an action")
}

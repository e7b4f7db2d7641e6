//! A slow solver over the `Game` trait, which shares nothing with the real one.

use std::collections::HashMap;

use crate::game::{Game, Node, Objective, Seat};

enum Kind {
    Mean(Vec<(f64, usize)>),
    Best(Seat, Vec<usize>),
    Known(f64),
    /// What another state is worth, and a lead that has been gained already.
    Plus(f64, usize),
}

/// Seat A's least and greatest returns in each state that can follow from `starts`. They differ
/// where it matters who is said to win an endless game. Counters need rules with debt.
pub fn solve<G: Game>(
    game: &G,
    objective: Objective,
    starts: Vec<G::State>,
) -> Vec<(G::State, [f64; 2])> {
    let mut numbers: HashMap<G::State, usize> = starts.iter().copied().zip(0..).collect();
    let (mut states, mut kinds) = (starts, Vec::new());
    while let Some(&state) = states.get(kinds.len()) {
        let mut number = |next| {
            *numbers.entry(next).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            })
        };
        let with_new_purses =
            || game.read_position(&game.write_position(&state), game.mover(&state)).unwrap();
        kinds.push(match game.node(&state) {
            Node::End(_) => Kind::Known(game.returns(objective, &state, Seat::A)),
            Node::Chance(0) if !objective.is_race() && state != with_new_purses() => {
                Kind::Plus(game.lead(&state, Seat::A).into(), number(with_new_purses()))
            }
            Node::Chance(die) => {
                let throws = game.dice()[die].outcomes().iter();
                Kind::Mean(
                    throws.map(|o| (o.chance, number(game.after_throw(&state, o.value)))).collect(),
                )
            }
            Node::Decision => {
                let next = game.actions(&state).map(|action| game.after_action(&state, action));
                Kind::Best(game.mover(&state), next.map(number).collect())
            }
        });
    }
    let [low, high] = [0.0, 1.0].map(|first_guess| iterate(&kinds, first_guess));
    states.into_iter().zip(low.into_iter().zip(high).map(Into::into)).collect()
}

fn iterate(kinds: &[Kind], first_guess: f64) -> Vec<f64> {
    let mut values = vec![first_guess; kinds.len()];
    for _ in 0..100_000 {
        let mut change = 0.0_f64;
        for (at, kind) in kinds.iter().enumerate().rev() {
            let value = match kind {
                Kind::Known(value) => *value,
                Kind::Plus(gained, next) => gained + values[*next],
                Kind::Mean(next) => next.iter().map(|&(chance, to)| chance * values[to]).sum(),
                Kind::Best(Seat::A, next) => {
                    next.iter().map(|&to| values[to]).fold(f64::MIN, f64::max)
                }
                Kind::Best(Seat::B, next) => {
                    next.iter().map(|&to| values[to]).fold(f64::MAX, f64::min)
                }
            };
            change = change.max((value - values[at]).abs());
            values[at] = value;
        }
        if change < 1e-12 {
            break;
        }
    }
    values
}

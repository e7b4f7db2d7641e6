//! Checks the solved tablet game, and describes how perfect players play it.
//!
//!     cargo run --release --example tablet_study -- tablet:birds=4 100000
//!     cargo run --release --example tablet_study -- tablet:birds=4,debt=true 100000 counters

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use urlab::{Action, Game, Monitor, Node, Objective, Result, Seat, Tablet, TabletState};

/// Shares by name: how often something happened, and how often it could have.
#[derive(Default)]
struct Shares(BTreeMap<String, [f64; 2]>);

impl Shares {
    fn add(&mut self, name: impl Into<String>, happened: bool) {
        let [yes, all] = self.0.entry(name.into()).or_default();
        (*yes, *all) = (*yes + f64::from(happened), *all + 1.0);
    }
}

/// What seat A can expect from a state, under perfect play.
type Value<'a> = &'a dyn Fn(&TabletState) -> f64;

/// How far the value of a state before a roll is from the mean of the values after it.
fn residual(game: &Tablet, value: Value, state: &TabletState) -> f64 {
    let rolls = game.dice()[0].outcomes().iter();
    let after = rolls.map(|roll| roll.chance * value(&game.after_throw(state, roll.value)));
    (value(state) - after.sum::<f64>()).abs()
}

/// Any position that can be written down is equally likely.
fn any_position(game: &Tablet, random: &mut Random) -> TabletState {
    let birds = game.pieces(&game.start(Seat::A), Seat::A).len();
    loop {
        let mut side =
            || (0..birds).map(|_| random.random_range(0..=17).to_string()).collect::<Vec<_>>();
        if let Ok(state) = game.state(&[side().join(","), side().join(",")].join("/"), Seat::A) {
            return state;
        }
    }
}

fn describe(game: &Tablet, state: &TabletState, chosen: Action, shares: &mut Shares) {
    let moves_in =
        |state| game.actions(&state).filter_map(move |action| game.preview(&state, action));
    let plain: Vec<_> = moves_in(*state).collect();
    let convert = game.actions(state).find(|&action| game.preview(state, action).is_none());
    if let Some(convert) = convert.filter(|_| !plain.is_empty()) {
        let converted: Vec<_> =
            moves_in(game.after_throw(&game.after_action(state, convert), 1)).collect();
        let case = if plain.iter().any(|m| m.captures) {
            "a plain move captures"
        } else if converted.iter().any(|m| m.from == 0) {
            "a yes would enter a bird"
        } else if converted.iter().any(|m| m.captures) {
            "a yes would capture"
        } else {
            "none of those"
        };
        for case in ["always", case, &format!("the roll is {}", game.throw(state))] {
            shares.add(format!("converts, given the choice: {case}"), chosen == convert);
        }
    }
    if let Some(moved) = game.preview(state, chosen).filter(|_| plain.len() > 1) {
        type Kind = fn(&urlab::Move) -> bool;
        let kinds: [(&str, Kind); 5] = [
            ("enters", |m| m.from == 0),
            ("captures", |m| m.captures),
            ("lands on a rosette", |m| m.rosette),
            ("pays a fine", |m| m.fine > 0),
            ("bears off", |m| m.bears_off),
        ];
        let possible = kinds.iter().filter(|(_, is)| plain.iter().any(is));
        for (name, is) in possible.clone().filter(|(_, is)| !plain.iter().all(is)) {
            shares.add(format!("moves a bird that {name}, given the choice"), is(&moved));
        }
        if possible.filter(|(name, _)| *name != "pays a fine").count() == 0 {
            shares
                .add("otherwise moves the front bird", plain.iter().all(|m| m.from <= moved.from));
            shares.add("otherwise moves the back bird", plain.iter().all(|m| m.from >= moved.from));
        }
    }
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let game: Tablet = arguments.next().as_deref().unwrap_or("tablet:birds=3").parse()?;
    let games = arguments.next().map_or(100_000, |n| n.parse().expect("a number of games"));
    let monitor = Monitor::default();
    if arguments.next().is_some_and(|objective| objective == "counters") {
        let leads = game.solve_for_counters(&monitor)?;
        let (value, best) =
            (|state: &_| leads.lead(state, Seat::A), |state: &_| leads.best_action(state));
        study(&game, Objective::Counters, games, &value, &best);
    } else {
        let solution = game.solve(&monitor)?;
        let value = |state: &_| solution.chance(state, Seat::A).expect("it can arise");
        study(&game, Objective::Race, games, &value, &|state| solution.best_action(state).ok()?);
    }
    Ok(())
}

fn study(
    game: &Tablet,
    objective: Objective,
    games: u32,
    value: Value,
    best: &dyn Fn(&TabletState) -> Option<Action>,
) {
    println!("the first player can expect {:.9}", value(&game.start(Seat::A)));
    let mut random = Random::seed_from_u64(1);
    let (mut largest, mut shares, mut sum, mut squares) = (0.0_f64, Shares::default(), 0.0, 0.0);
    for _ in 0..games {
        largest = largest.max(residual(game, value, &any_position(game, &mut random)));
        let mut state = game.start(Seat::A);
        let result = loop {
            state = match game.node(&state) {
                Node::End(_) => break game.returns(objective, &state, Seat::A),
                Node::Chance(die) => {
                    // Both dice are fair.
                    let faces = game.dice()[die].outcomes();
                    game.after_throw(&state, faces[random.random_range(0..faces.len())].value)
                }
                Node::Decision => {
                    let action = best(&state).expect("it is a decision");
                    describe(game, &state, action, &mut shares);
                    game.after_action(&state, action)
                }
            };
        };
        (sum, squares) = (sum + result, squares + result * result);
    }
    let (mean, count) = (sum / f64::from(games), f64::from(games));
    let margin = 1.96 * ((squares / count - mean * mean) / count).sqrt();
    println!("in {games} games the first player got {mean:.4} ± {margin:.4}");
    println!("the largest residual in {games} random positions: {largest:.1e}");
    for (name, [yes, all]) in shares.0 {
        let margin = 1.96 * (yes / all * (1.0 - yes / all) / all).sqrt();
        println!("{name}: {:.2}% ± {:.2} of {all}", 100.0 * yes / all, 100.0 * margin);
    }
}

//! All that the page shows of a game.

use serde_json::{Value, json};

use super::{Course, Sitting};
use crate::agent::Playable;
use crate::api::Host;
use crate::api::lab::specs::board;
use crate::error::Result;
use crate::evaluate::{Evaluator, SharedEvaluator};
use crate::game::{Action, Game, Node, Objective, Seat};
use crate::learn::Recipe;
use crate::report::words::number::Scale;
use crate::review::write_typed;
use crate::rules::dice::CONVERTED;
use crate::sim::vetting;

/// The positions that one thread of a browser solves in a few seconds.
const QUICK_TO_SOLVE: u64 = 2_000_000;
/// By objective, the least loss that is called a mistake. A net errs by about as much.
const MISTAKE: [f64; 2] = [0.01, 0.5];
/// The rolls that are told.
const TOLD: usize = 6;

pub fn of<G: Playable>(
    sitting: &Sitting,
    course: &Course<G>,
    start: &G::State,
    objective: Objective,
    host: &Host,
) -> Result<Value> {
    let (game, state, rolls) = (course.game, &course.state, &course.narrator.rolls);
    let is_small = game.table_size(objective, host) <= QUICK_TO_SOLVE;
    let net = (!is_small).then(|| Recipe::usual(objective));
    let judge = || vetting::judge_or_table(game, net.as_ref(), objective, host);
    let name = format!("judge {objective:?} {}", game.identity());
    let judge = sitting
        .is_judged
        .then(|| host.opened.get::<SharedEvaluator<G>>(name, judge))
        .transpose()?;
    let judge = judge.as_ref().map(|it| Judge { game, evaluator: &***it });

    let option = |action: Action| {
        let moved = game.preview(state, action);
        json!({
            "action": action.index(),
            "name": name_of(game, state, action),
            "from": moved.map(|it| it.from),
            "to": moved.map(|it| it.to),
            "value": judge.as_ref().map(|it| it.write(it.worth(state, action))),
            "is_best": judge.as_ref().map(|it| it.loss(state, action) <= objective.tolerance(game)),
        })
    };
    let side = |seat| {
        json!({
            "pieces": *game.pieces(state, seat),
            "purse": game.counters_each().map(|_| game.balance(state, seat)),
            "value": judge.as_ref().map(|it| it.write(it.evaluator.expected(game, state, seat))),
        })
    };
    let told = rolls.iter().enumerate().rev().take(TOLD).map(|(number, roll)| {
        json!({
            "seat": roll.player as usize,
            // A story starts with its player's letter.
            "story": roll.story[2..],
            "value": roll.roll,
            "marks": game.dice()[0].marks(roll.roll, &mut sitting.stream("marks", number)),
            "from": roll.from,
            "to": roll.to,
        })
    });
    let position = (*start != game.start(Seat::A)).then(|| game.write_position(start));
    let names = sitting
        .names
        .each_ref()
        .map(|name| name.replace(|it: char| it.is_control() || "#:".contains(it), " ") + ":");
    let mut record = write_typed(
        "Played in the urlab lab.",
        &game.rules(),
        position.as_deref(),
        [&names[0], &names[1]],
        rolls,
    );
    let resigned = sitting.resigned.and_then(|seat| Seat::BOTH.get(seat));
    record.extend(resigned.map(|&seat| format!("{} resigns\n", names[seat as usize])));
    let winner = if let Node::End(winner) = game.node(state) {
        Some(winner)
    } else {
        resigned.map(|it| it.other())
    };
    Ok(json!({
        "events": course.events,
        "position": position,
        "board": board(&game.rules()),
        "sides": Seat::BOTH.map(side),
        "pool": game.counters_each().map(|_| game.pool(state)),
        "mover": game.mover(state) as usize,
        "winner": winner.map(|seat| seat as usize),
        "options": Vec::from_iter(game.actions(state).map(option)),
        "rolls": Vec::from_iter(told),
        "can_undo": !course.choices.is_empty(),
        "mistake": judge.as_ref().zip(course.choices.last()).and_then(|(it, (_, state, action))| it.mistake(state, *action)),
        "objective": objective,
        "judge": if is_small { "perfect" } else { "learned" },
        "record": record,
    }))
}

/// `Move the Raven from 7 to 9, capture`
fn name_of<G: Game>(game: &G, state: &G::State, action: Action) -> String {
    let Some(moved) = game.preview(state, action) else {
        return format!(
            "Try for a {} with the yes/no die",
            CONVERTED[usize::from(game.throw(state))]
        );
    };
    let bird =
        game.birds().get(action.index()).map_or(String::new(), |it| format!(" the {}", it.name));
    let mut name = match (moved.from, moved.bears_off) {
        (0, false) => format!("Enter{bird} on {}", moved.to),
        (from, true) => format!("Bear{bird} off from {from}"),
        (from, false) => format!("Move{bird} from {from} to {}", moved.to),
    };
    name.extend(
        [(moved.captures, ", capture"), (moved.rosette, ", rosette")]
            .into_iter()
            .filter(|it| it.0)
            .map(|it| it.1),
    );
    name.extend((moved.prize > 0).then(|| format!(", win {} from the pool", moved.prize)));
    name.extend((moved.fine > 0).then(|| format!(", pay {} to the pool", moved.fine)));
    name
}

struct Judge<'a, G> {
    game: &'a G,
    evaluator: &'a dyn Evaluator<G>,
}

impl<G: Game> Judge<'_, G> {
    fn worth(&self, state: &G::State, action: Action) -> f64 {
        self.evaluator.action_returns(self.game, state, action)
    }

    fn best(&self, state: &G::State) -> Action {
        self.evaluator.best_action(self.game, state).1
    }

    fn loss(&self, state: &G::State, action: Action) -> f64 {
        self.worth(state, self.best(state)) - self.worth(state, action)
    }

    fn write(&self, value: f64) -> String {
        let scale = Scale::of(self.evaluator.objective());
        scale.value(value, 1) + scale.noun()
    }

    fn mistake(&self, state: &G::State, played: Action) -> Option<Value> {
        let told =
            |action| [name_of(self.game, state, action), self.write(self.worth(state, action))];
        let is_mistake = self.loss(state, played) >= MISTAKE[self.evaluator.objective() as usize];
        is_mistake.then(|| json!({ "seat": self.game.mover(state) as usize, "played": told(played), "best": told(self.best(state)) }))
    }
}

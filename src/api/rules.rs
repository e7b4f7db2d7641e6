//! Explaining rule sets, and counting their moves.

use serde::Deserialize;

use super::layout::{list, meaning};
use super::request::{Amount, Out, Request, Text};
use crate::error::Result;
use crate::game::{Game, Seat, diagram, perft};
use crate::host::Host;
use crate::options::value::join_with;
use crate::options::{Options, Spec};
use crate::rules::dice::{Dice, NAMED_DICE};
use crate::rules::dice_keys::BinaryKeys;
use crate::rules::lengths::Lengths;
use crate::rules::square::NAMED_ROUTES;
use crate::rules::{self, Bird, with_game};

const MAX_DEPTH: u64 = 20;

/// Lists the rule sets, or shows one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub rules: Option<String>,
}

impl Request for Rules {
    type Answer = Text;

    fn answer(&self, _: &Host, _: &mut dyn Out) -> Result<Text> {
        let rules = self.rules.as_deref().map(str::parse).transpose()?;
        Ok(Text { text: rules.as_ref().map_or_else(overview, describe) })
    }
}

/// Counts the sequences of `depth` rolls and their moves.
#[derive(Clone, Debug, Deserialize)]
pub struct Perft {
    pub rules: String,
    pub depth: Amount,
}

impl Request for Perft {
    type Answer = Text;

    fn answer(&self, _: &Host, _: &mut dyn Out) -> Result<Text> {
        let rules: rules::Rules = self.rules.parse()?;
        let depth = self.depth.whole("DEPTH", 0..=MAX_DEPTH)? as u32;
        Ok(Text {
            text: with_game!(&rules, game => perft(game, &game.start(Seat::A), depth)).to_string(),
        })
    }
}

fn overview() -> String {
    let binary = format!("your own: {}", Spec::of_keys("binary", BinaryKeys::declared()));
    let own_dice =
        [("binary", binary.as_str()), ("faces", "your own: faces:values=1+2+3,weights=2+1+1")];
    format!(
        "Rule sets\n{}\nRoutes (O is a player's own row, M the middle, X the opponent's)\n{}\nDice\n{}\n\
         No rules survive for the early game, so every rule set is somebody's reading.\n\
         `urlab rules NAME` shows one, with its options and what it rests on.",
        list(2, rules::Rules::presets().map(|preset| (preset.name, preset.summary))),
        list(2, NAMED_ROUTES.map(|route| (route.0, route.1))),
        list(2, NAMED_DICE.map(|dice| (dice.0, dice.2)).into_iter().chain(own_dice)),
    )
}

fn describe(rules: &rules::Rules) -> String {
    let route = rules.route();
    let board = diagram::numbered(route);
    let mut text = format!(
        "{rules}\n\n{board}\nThe numbers are the steps of the player on row O; the opponent's route is their mirror \
         image.\n* is a rosette. Step 0 is the hand, and step {} is off the board.\n",
        route.off()
    );
    if !rules.dead_ends().is_empty() {
        let steps = join_with(", ", rules.dead_ends().iter());
        text += &format!("No roll leads off from step {steps}, so some games may never finish.\n");
    }
    if !rules.birds().is_empty() {
        let birds = rules.birds().iter().map(|bird| {
            let Bird { name, entry_throw, entry_step, value } = bird;
            (name, format!("enters with a {entry_throw} on step {entry_step}, worth {value}"))
        });
        text += &format!(
            "\nBirds (a \"yes\" turns a roll of 1, 2, 3, 4 into 5, 6, 7, 10)\n{}",
            list(2, birds)
        );
    }
    let lengths = Lengths::declared().into_iter().filter(|_| rules.birds().is_empty());
    let options = rules.keys().into_iter().map(|key| {
        let value = if key.value.len() <= 20 { &key.value } else { "(see above)" };
        (format!("{} = {value}", key.name), meaning(&key))
    });
    format!(
        "{text}\nDice\n{}\nOptions\n{}\nStanding\n{}",
        list(2, rules.dice().iter().map(|dice| (dice, chances(dice)))),
        list(2, options.chain(lengths.map(|key| (key.name.to_owned(), meaning(&key))))),
        list(2, rules.standing().into_iter().map(|(layer, claim)| (layer.name(), claim))),
    )
}

fn chances(dice: &Dice) -> String {
    let shown = dice.outcomes().iter().map(|outcome| match dice.total_weight() {
        total @ ..=1000 => format!("{}: {} in {total}", outcome.value, outcome.weight),
        _ => format!("{}: {:.4}%", outcome.value, 100.0 * outcome.chance),
    });
    shown.collect::<Vec<_>>().join("; ")
}

//! `urlab rules`

use super::layout::list;
use crate::error::Result;
use crate::game::diagram;
use crate::options::value::join_with;
use crate::rules::Rules;
use crate::rules::dice::{Dice, NAMED_DICE};
use crate::rules::race::RACE_KEYS;
use crate::rules::route::{NAMED_ROUTES, steps_in};
use crate::rules::standing::PRESET_SUMMARIES;
use crate::rules::tablet::TABLET_KEYS;

/// List the rule sets, or show one: its board, route, options and standing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab rules
  urlab rules masters
  urlab rules finkel:pieces=3,dice=d4
  urlab rules finkel:route=O3-O1+M1-M6,rosettes=O1+M4")]
pub struct Args {
    /// A rule set, with any options
    spec: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    super::print(match &args.spec {
        Some(spec) => describe(&spec.parse()?),
        None => overview(),
    })
}

fn overview() -> String {
    let own_dice = [
        ("binary", "your own: binary:count=4,mark_chance=0.5,no_marks=0"),
        ("faces", "your own: faces:values=1+2+3,weights=2+1+1"),
    ];
    format!(
        "Rule sets\n{}\nRoutes (O is a player's own row, M the middle, X the opponent's)\n{}\nDice\n{}\n\
         No rules survive for the early game, so every rule set is somebody's reading.\n\
         `urlab rules NAME` shows one, with its options and what it rests on.",
        list(2, Rules::names().zip(PRESET_SUMMARIES)),
        list(2, NAMED_ROUTES.map(|route| (route.0, route.1))),
        list(2, NAMED_DICE.map(|dice| (dice.0, dice.2)).into_iter().chain(own_dice)),
    )
}

fn describe(rules: &Rules) -> String {
    let route = rules.route();
    let board = diagram::board(route, 3, |square| {
        let visits = (1..).zip(route.squares()).filter(|(_, on)| **on == square);
        join_with(",", visits.map(|(step, _)| step))
    });
    let mut text = format!(
        "{rules}\n\n{board}\nThe numbers are the steps of the player on row O; the opponent's route is their mirror \
         image.\n* is a rosette. Step 0 is the hand, and step {} is off the board.\n",
        route.off()
    );
    let meanings: &[(&str, &str)] = match rules {
        Rules::Race(race) => {
            if race.dead_ends() != 0 {
                let steps = join_with(", ", steps_in(race.dead_ends()));
                text += &format!(
                    "No roll leads off from step {steps}, so some games may never finish.\n"
                );
            }
            &RACE_KEYS
        }
        Rules::Tablet(tablet) => {
            let birds = tablet.birds.iter().map(|bird| {
                (
                    bird.name,
                    format!(
                        "enters with a {} on step {}, worth {}",
                        bird.entry_throw, bird.entry_step, bird.value
                    ),
                )
            });
            text += &format!(
                "\nBirds (a \"yes\" turns a roll of 1, 2, 3, 4 into 5, 6, 7, 10)\n{}",
                list(2, birds)
            );
            &TABLET_KEYS
        }
    };
    let resolved = rules.resolved();
    let options = meanings.iter().map(|&(key, meaning)| {
        let value = resolved.text(key).filter(|value| value.len() <= 20).unwrap_or("(see above)");
        (format!("{key} = {value}"), meaning)
    });
    format!(
        "{text}\nDice\n{}\nOptions\n{}\nStanding\n{}",
        list(2, rules.dice().iter().map(|dice| (dice, chances(dice)))),
        list(2, options),
        list(2, rules.standing().into_iter().map(|(layer, claim)| (layer.name(), claim))),
    )
}

fn chances(dice: &Dice) -> String {
    let shown = dice.outcomes().iter().map(|outcome| match dice.total_weight() {
        total @ ..=1000 => format!("{}: {} in {total}", outcome.value, outcome.weight),
        _ => format!("{}: {:.4}%", outcome.value, 100.0 * outcome.chance),
    });
    shown.collect::<Vec<_>>().join(";  ")
}

//! `urlab agents`

use super::layout::list;
use crate::agent::feature::FEATURES;
use crate::agent::weighted::DEFAULT_WEIGHTS;
use crate::agent::{external, search};
use crate::error::Result;

/// List the agents and their options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  urlab agents
  urlab match priority:prefer=capture+safe+avoid-enter weighted:capture=3,rosette=2")]
pub struct Args {}

/// Name, description, and options with their meanings.
type Manual<'a> = [(&'a str, &'a str, &'a [(&'a str, &'a str)])];

pub fn run(_: &Args) -> Result<()> {
    let weights = format!(
        "any feature below; 0 if left out. With none given: {}",
        DEFAULT_WEIGHTS.replace(',', ", ")
    );
    let simple: &Manual = &[
        ("random", "each legal action is equally likely", &[]),
        ("front", "moves the most advanced piece that can move", &[]),
        ("back", "moves the least advanced piece; the hand is step 0", &[]),
        (
            "greedy",
            "a capture, else a rosette, else any move; within each, the most advanced piece",
            &[],
        ),
        (
            "priority",
            "each preference in turn keeps the moves that suit it best; then the most advanced piece",
            &[(
                "prefer=A+B",
                "features from the list below, each perhaps reversed as avoid-FEATURE",
            )],
        ),
        (
            "weighted",
            "the move with the highest sum of weight times feature",
            &[("FEATURE=W", &weights)],
        ),
    ];
    let perfect: &Manual = &[(
        "perfect",
        "the best move of the solved game, which it solves first if need be; race games only",
        &[("table=FILE", "play from a RoyalUr.net .rgu table instead")],
    )];
    let mut text = String::from("Agents\n");
    for (name, description, options) in [simple, search::MANUAL, perfect, external::MANUAL].concat()
    {
        text += &list(2, [(format!("{name:10}"), description)]);
        text += &list(16, options.iter().copied());
    }
    let shared = [
        ("noise=0", "any agent: the chance of a random move at each choice"),
        (
            "objective=race",
            "in the tablet game, `counters` plays for the purse (not `random` or `external`)",
        ),
    ];
    let features = |tablet| {
        list(2, FEATURES.iter().filter(|f| f.1.is_tablet_only() == tablet).map(|f| (f.0, f.2)))
    };
    super::print(format!(
        "{text}\nShared options\n{}\nFeatures of a move\n{}\nFeatures in the tablet game only\n{}\n\
         Converting a throw is judged as the move that the agent would make after a \"yes\", at half its\n\
         worth, since half the time nothing moves. `front` and `back` count in full. What is left to decide\n\
         after that goes by gamble-entry, then front, then progress.",
        list(2, shared),
        features(false),
        features(true),
    ))
}

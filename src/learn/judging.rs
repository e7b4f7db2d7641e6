//! The choice between a solved table and a net, for whatever measures positions.

use super::recipe::Recipe;
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::options::kind::Kind;
use crate::options::{Options, Spec, unknown};
use crate::solve::CHEAP;

const NAMES: [&str; 3] = ["auto", "perfect", "learned"];

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Judging {
    /// The solved table if it is cheap, and else the usual net. A matchup may have one at hand.
    #[default]
    Auto,
    Perfect,
    /// By objective.
    Learned([Recipe; 2]),
}

impl Judging {
    /// The recipe of the net that judges, or `None` if the table does, which takes solving so many
    /// `positions`. The cache and the machine have no say, so that a question has one answer.
    pub fn net(&self, objective: Objective, positions: u64) -> Option<Recipe> {
        match self {
            Self::Auto if positions > CHEAP => Some(Recipe::usual(objective)),
            Self::Auto | Self::Perfect => None,
            Self::Learned(recipes) => Some(recipes[objective as usize].clone()),
        }
    }
}

/// The kind of the key `judge`.
pub struct Judges;

impl Kind for Judges {
    type Value = Judging;

    fn names(&self) -> Vec<&'static str> {
        NAMES.into()
    }

    fn read(&self, text: &str) -> Result<Judging> {
        let spec = Spec::parse(text)?;
        match spec.name.as_str() {
            _ if spec.text("objective").is_some() => {
                Err(Error::input("a judge has no objective of its own")
                    .with_fix("give it as --objective, or as `objective` at the top of the file"))
            }
            "auto" => spec.allow_only(&[]).map(|()| Judging::Auto),
            "perfect" => spec.allow_only(&[]).map(|()| Judging::Perfect),
            "learned" if spec.text("file").is_some() => Err(Error::input(
                "a judge cannot be read from a file",
            )
            .with_fix("give the `hidden` and `training` that made the file, to train such a net")),
            "learned" => {
                spec.allow_keys(&Recipe::declared())?;
                let mut for_counters = spec.clone();
                for_counters.set("objective", "counters");
                Ok(Judging::Learned([Recipe::from_spec(&spec)?, Recipe::from_spec(&for_counters)?]))
            }
            name => Err(unknown("judge", name, NAMES)),
        }
    }

    fn write(&self, judging: &Judging) -> String {
        match judging {
            Judging::Auto => "auto".to_owned(),
            Judging::Perfect => "perfect".to_owned(),
            Judging::Learned([race, counters]) => {
                let mut spec = Spec::parse(&race.agent()).expect("a recipe writes a spec");
                // The race's default says something only of the other net.
                if race.hidden == counters.hidden {
                    spec.set("hidden", race.hidden);
                }
                spec.to_string()
            }
        }
    }

    fn takes(&self) -> String {
        "auto, perfect, or learned with its `hidden` and `training`".to_owned()
    }
}

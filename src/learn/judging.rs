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
    Learned(Recipe),
}

impl Judging {
    /// The recipe of the net that judges, or `None` if the table does, which takes solving so many
    /// `positions`. The cache and the machine have no say, so that a question has one answer.
    pub fn net(&self, objective: Objective, positions: u64) -> Option<Recipe> {
        match self {
            Self::Auto if positions > CHEAP => Some(Recipe::usual(objective)),
            Self::Auto | Self::Perfect => None,
            Self::Learned(recipe) => Some(Recipe { objective, ..recipe.clone() }),
        }
    }
}

/// The kind of the key `judge`.
pub struct Judges;

impl Kind for Judges {
    type Value = Judging;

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
                Recipe::read(&spec).map(Judging::Learned)
            }
            name => Err(unknown("judge", name, NAMES)),
        }
    }

    fn write(&self, judging: &Judging) -> String {
        match judging {
            Judging::Auto => "auto".to_owned(),
            Judging::Perfect => "perfect".to_owned(),
            Judging::Learned(recipe) => recipe.agent(),
        }
    }

    fn takes(&self) -> String {
        "auto, perfect, or learned with its `hidden` and `training`".to_owned()
    }
}

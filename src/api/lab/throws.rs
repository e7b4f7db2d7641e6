//! What a lesson on dice shows beside their test.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::api::Host;
use crate::error::Result;
use crate::experiment::settings::Settings;
use crate::report::words::number::{count, percent};
use crate::rng::StreamKey;
use crate::rules::dice::Dice;
use crate::sim::throws::count_throws;
use crate::stats::{POWER, Power};

/// The most throws that are shown one by one.
const SHOWN: u64 = 10;

/// The last of the throws that [`crate::api::Dice`] tests, when it is given the same fields.
#[derive(Deserialize)]
pub struct Throws {
    dice: String,
    against: String,
    seed: u64,
    rolls: u64,
}

impl Throws {
    pub fn answer(&self, host: &Host) -> Result<Value> {
        let [dice, against]: [Dice; 2] = [self.dice.parse()?, self.against.parse()?];
        let throw = |index: u64| {
            let counts = count_throws(&dice, self.seed, index..index + 1, &host.monitor)?;
            let value =
                dice.outcomes().iter().map(|it| it.value).find(|&it| counts.count(it.into()) > 0);
            let mut stream = StreamKey::new(self.seed, "marks", "").stream(index);
            Ok(json!({ "value": value, "marks": value.map(|it| dice.marks(it, &mut stream)) }))
        };
        let last = (self.rolls.saturating_sub(SHOWN)..self.rolls).map(throw);
        let real =
            |value| dice.outcomes().iter().find(|it| it.value == value).map_or(0.0, |it| it.chance);
        let chances =
            Vec::from_iter(against.outcomes().iter().map(|it| [real(it.value), it.chance]));
        let needed =
            Power::new(Settings::default().confidence).rolls_to_catch(&chances).map(|rolls| {
                let text = format!(
                    "It takes about {} rolls before a test notices, {} of the time.",
                    count(rolls),
                    percent(POWER)
                );
                json!({ "rolls": rolls, "text": text })
            });
        Ok(json!({
            "last": last.collect::<Result<Vec<_>>>()?,
            "table": Vec::from_iter(against.outcomes().iter().map(|it| json!({ "value": it.value, "expected": it.chance }))),
            "ways": against.ways(),
            "needed": needed,
        }))
    }
}

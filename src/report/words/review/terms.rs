//! How a review writes its figures: as chances to win, or as leads in counters.

use crate::game::Objective;
use crate::report::words::number::Scale;
use crate::review::Reviewed;

pub struct Terms {
    scale: Scale,
    places: usize,
    /// What a position is worth, in a word and in full.
    pub noun: &'static str,
    pub worth: &'static str,
    /// That of luck and losses.
    pub unit: &'static str,
    in_full: &'static str,
}

impl Terms {
    pub fn of(game: &Reviewed) -> Self {
        let (places, [noun, worth, unit, in_full]) = match game.objective {
            Objective::Race => {
                (1, ["chance", "chance to win", "points", "percentage points of the chance to win"])
            }
            Objective::Counters => (
                2,
                [
                    "lead",
                    "expected lead",
                    "counters",
                    "counters of the lead that a player can expect",
                ],
            ),
        };
        Self { scale: Scale::of(game.objective), places, noun, worth, unit, in_full }
    }

    pub fn meanings(&self) -> String {
        format!(
            "Figures are {}. Luck is what a player's own rolls gained over an average roll. Loss is \
             what their moves gave away against the best ones.",
            self.in_full
        )
    }

    /// What a position is worth: `41.0%` or `-3.25`.
    pub fn level(&self, value: f64) -> String {
        self.scale.value(value, self.places)
    }

    /// Luck or a loss, without its unit.
    pub fn size(&self, value: f64) -> String {
        self.scale.of_gap().value(value, self.places)
    }

    pub fn is_visible(&self, value: f64) -> bool {
        self.size(value) != self.size(0.0)
    }

    /// The least loss that is visible, with its unit.
    pub fn least_visible(&self) -> String {
        format!("{}5 {}", self.size(0.0), self.unit)
    }

    pub fn signed(&self, value: f64) -> String {
        let sign = if value > 0.0 && self.is_visible(value) { "+" } else { "" };
        sign.to_owned() + &self.size(value)
    }
}

//! Rules as RoyalUr.net's files state them, in solved tables and in recorded games.

use serde::Deserialize;

use super::any::Rules;
use super::race::Race;
use super::rule_set::RuleSet;
use crate::error::{Error, Result};

#[derive(Deserialize)]
pub struct Settings {
    board_shape: String,
    paths: String,
    dice: String,
    pub start_pieces: u8,
    safe_rosettes: bool,
    rosettes_grant_rolls: bool,
    captures_grant_rolls: bool,
}

impl Settings {
    /// The rules, as a preset if they are one. Names changed in June 2024, and both forms are read.
    pub fn race(&self) -> Result<Race> {
        let fold = |name: &str| name.to_lowercase().replace('_', "");
        let base = match (&*fold(&self.board_shape), &*fold(&self.paths)) {
            ("standard", "bell") => "finkel:route=bell",
            ("standard", "masters") => "masters:route=masters",
            ("standard", "skiriuk") => "finkel:route=skiriuk",
            ("standard", "murray") => "finkel:route=murray",
            ("aseb", "aseb") => "aseb:route=straight",
            (board, route) => {
                let cause = format!("its route `{route}` on the board `{board}` is unknown");
                return Err(Error::input(cause));
            }
        };
        let dice = match &*fold(&self.dice) {
            "fourbinary" => "four-binary",
            "threebinary0eq4" | "threebinary0max" => "three-binary",
            _ => return Err(Error::input(format!("its dice, `{}`, are unknown", self.dice))),
        };
        let Self {
            start_pieces, safe_rosettes, rosettes_grant_rolls, captures_grant_rolls, ..
        } = self;
        let race: Race = format!(
            "{base},pieces={start_pieces},dice={dice},safe_rosettes={safe_rosettes},\
             rosette_rolls_again={rosettes_grant_rolls},capture_rolls_again={captures_grant_rolls}"
        )
        .parse()?;
        let mut presets = Rules::names().filter_map(|name| name.parse::<Race>().ok());
        Ok(presets.find(|preset| preset.identity() == race.identity()).unwrap_or(race))
    }
}

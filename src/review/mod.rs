//! Recorded games: reading them, checking them against the rules, and finding their luck and losses.

mod account;
mod objection;
mod read;
mod record;
mod referee;
mod reviewed;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use self::account::account;
use self::objection::Objector;
pub use self::read::typed::write as write_typed;
pub use self::read::{folded, recorded_rolls, stated_rules};
pub use self::record::title;
use self::referee::Checked;
#[cfg(feature = "web")]
pub use self::referee::Event;
pub use self::reviewed::*;
use crate::error::{Error, Result};
use crate::evaluate::SharedEvaluator;
use crate::game::Objective;
use crate::host::Host;
use crate::learn::{Judging, Learnable};
use crate::rules::{Rules, with_game};
use crate::sim::vetting;
use crate::solve::Solvable;
use crate::table::grouped;
use crate::text;

/// The largest file that is read: room for tens of thousands of rolls in any of the formats.
pub const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The rules of every game, whatever its record says.
    pub rules: Option<Rules>,
    pub judge: Judging,
    pub objective: Objective,
}

pub fn games_in(file: &Path, rules: Option<&Rules>, host: &Host) -> Result<Vec<Checked>> {
    let name = text::name(file).display().to_string();
    read::games(&name, &text::read(file, MAX_BYTES, host)?, rules, &host.monitor)
}

/// Reviews each game. All are checked first, since a judge may take a while to train.
pub fn review(files: &[PathBuf], options: &Options, host: &Host) -> Result<Vec<Reviewed>> {
    if files.is_empty() {
        return Err(Error::input("there is no game to review").with_fix("name at least one file"));
    }
    let mut games = Vec::new();
    for file in files {
        games.extend(games_in(file, options.rules.as_ref(), host)?);
    }
    for Checked { record, .. } in &games {
        let checked = with_game!(&record.rules, game => options.objective.check(game));
        checked.map_err(|error| error.about(record.title()))?;
    }
    let mut reviewed = Vec::new();
    for (_, games) in grouped((1..).zip(games), |(_, game)| game.record.rules.identity()) {
        let rules = &games[0].1.record.rules;
        reviewed.extend(with_game!(rules, game => judge_all(game, &games, options, host))?);
    }
    reviewed.sort_by_key(|game| game.number);
    Ok(reviewed)
}

fn judge_all<G: Objector + Solvable + Learnable>(
    game: &G,
    games: &[(usize, Checked)],
    options: &Options,
    host: &Host,
) -> Result<Vec<Reviewed>> {
    let (evaluator, judge) = choose_judge(game, options, host)?;
    let one = |(number, checked): &(usize, Checked)| {
        host.monitor.check()?;
        account(game, &*evaluator, judge.clone(), *number, checked)
    };
    games.iter().map(one).collect()
}

fn choose_judge<G: Solvable + Learnable>(
    game: &G,
    &Options { ref judge, objective, .. }: &Options,
    host: &Host,
) -> Result<(SharedEvaluator<G>, Judge)> {
    let net = judge.net(objective, game.table_size(objective, host));
    let evaluator = vetting::judge_or_table(game, net.as_ref(), objective, host)?;
    Ok((evaluator, net.map_or(Judge::Table, |net| Judge::Net { agent: net.agent() })))
}

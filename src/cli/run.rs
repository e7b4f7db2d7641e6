//! `urlab run`, and the flags that it shares with `urlab match`.

use std::path::{Path, PathBuf};

use super::ask::{ask, tell};
use super::signals::stop_gently;
use crate::api::{Amount, DryRun, PlayShard, Run, Settings, Shard};
use crate::error::Result;
use crate::folder::Output;

/// Run an experiment file, and write its tables, charts and report to a folder
#[derive(clap::Args)]
#[command(after_help = "Flags take the place of the file's keys. A run that was stopped goes on \
where it was, and an edited file plays only what changed.

Examples:
  urlab run experiment.toml
  urlab run experiment.toml --dry-run
  urlab run experiment.toml --games 10M --out output/long
  urlab run experiment.toml --shard 3/8")]
pub struct Args {
    /// The experiment; `urlab init` writes one to start from
    file: PathBuf,
    #[command(flatten)]
    flags: Flags,
    /// Rolls of each dice in the file's `throw` [default: 1M]
    #[arg(long, value_name = "N")]
    rolls: Option<Amount>,
    /// The folder for the results [default: output/<the file's name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// List the matchups and what they need, or the size of a search, and play nothing
    #[arg(long)]
    dry_run: bool,
    /// Play share I of N, into DIR/shard-I-of-N, for `urlab merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Let the file start the programs that its `external` agents name
    #[arg(long)]
    allow_external: bool,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Flags {
    /// Games in each matchup, such as 5000, 1e6 or 1M; with --precision or --decide, the cap [default: 100k; as a cap, 100M]
    #[arg(long, value_name = "N")]
    games: Option<Amount>,
    /// The measure that the report opens with, such as first_win_rate or rolls_mean
    #[arg(long, value_name = "MEASURE")]
    focus: Option<String>,
    /// The seed that every game derives from [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<Amount>,
    /// What results are judged by: race or counters. An agent has its own `objective` [default: counters if `learned` or `perfect` plays for them, and else race]
    #[arg(long, value_name = "AIM")]
    objective: Option<String>,
    /// Play until both win rates, or both leads, are known to plus or minus this, such as 0.001
    #[arg(long, value_name = "P")]
    precision: Option<Amount>,
    /// Play until one agent is shown to be better, or both to be within MARGIN of even
    #[arg(long, value_name = "MARGIN")]
    decide: Option<Amount>,
    /// Start every game from this position, whose first side is the player who starts
    #[arg(long, value_name = "POS")]
    position: Option<String>,
    /// The confidence of every interval [default: 0.95]
    #[arg(long, value_name = "C")]
    confidence: Option<Amount>,
    /// Give a game up as unfinished after this many rolls [default: 10000]
    #[arg(long, value_name = "N")]
    max_rolls: Option<Amount>,
    /// What else to gather, joined by commas: drama, errors, luck, games (a row for each), moves (a row for each roll)
    #[arg(long, value_name = "LIST")]
    gather: Vec<String>,
    /// The games of each matchup whose moves are gathered [default: 1000]
    #[arg(long, value_name = "N")]
    moves_games: Option<Amount>,
    /// The rule set or agent that the others are compared with
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// What measures errors and luck: perfect, learned, or auto, which takes the table or net that an agent plays by, and else perfect if the game has at most 200 million positions [default: auto]
    #[arg(long, value_name = "SPEC")]
    judge: Option<String>,
    /// Print the results as one JSON document
    #[arg(long)]
    json: bool,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long)]
    force: bool,
    /// Reuse no game from an earlier run in the folder
    #[arg(long)]
    fresh: bool,
}

impl Flags {
    /// The settings, `--force` and `--json`.
    pub(super) fn split(self) -> (Settings, bool, bool) {
        let settings = Settings {
            focus: self.focus,
            games: self.games,
            seed: self.seed,
            objective: self.objective,
            precision: self.precision,
            decide: self.decide,
            position: self.position,
            confidence: self.confidence,
            max_rolls: self.max_rolls,
            gather: self.gather,
            moves_games: self.moves_games,
            baseline: self.baseline,
            judge: self.judge,
            fresh: self.fresh,
            lent: Vec::new(),
        };
        (settings, self.force, self.json)
    }
}

pub fn run(Args { file, flags, rolls, out, dry_run, shard, allow_external }: Args) -> Result<()> {
    let shard = shard.as_deref().map(str::parse::<Shard>).transpose();
    let shard = shard.map_err(|error| error.about("--shard"))?;
    // The stem of `..toml` is `.`, which is no name for a folder.
    let stem = file.file_stem().filter(|&stem| stem != "." && stem != "..");
    let usual = Path::new("output").join(stem.or(file.file_name()).unwrap_or_default());
    let (mut out, (settings, force, json)) = (out.unwrap_or(usual), flags.split());
    let run = Run { file, text: None, rolls, allow_external, settings };
    if dry_run {
        return tell(&DryRun { run, shard }, json);
    }
    stop_gently()?;
    out.extend(shard.map(Shard::folder_name));
    match shard {
        Some(shard) => ask(&PlayShard { run, shard }, Output::new(Some(out), force), json),
        None => ask(&run, Output::new(Some(out), force), json),
    }
}

//! `urlab run`, and the flags that it shares with `urlab match`.

mod dry_run;

use std::path::{Path, PathBuf};

use indicatif::HumanCount;

use super::{Caller, console};
use crate::error::{Error, Result};
use crate::experiment::design::Design;
use crate::experiment::file;
use crate::experiment::folder::{Folder, Work};
use crate::experiment::plan::Plan;
use crate::experiment::play::Run;
use crate::experiment::shard::Shard;
use crate::options::Options;
use crate::report::Report;
use crate::study::{self, Output};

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
    rolls: Option<String>,
    /// The folder for the results [default: output/<the file's name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// List the matchups and what they need, and play nothing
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
    /// Games in each matchup, such as 5000, 1e6 or 1M; with --precision or --decide, the cap [default: 100k]
    #[arg(long, value_name = "N")]
    games: Option<String>,
    /// The seed that every game derives from [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Play until both win rates are known to plus or minus this, such as 0.001
    #[arg(long, value_name = "P")]
    precision: Option<String>,
    /// Play until one agent is shown to be better, or both to win within MARGIN of a half
    #[arg(long, value_name = "MARGIN")]
    decide: Option<String>,
    /// Start every game from this position, whose first side is the player who starts
    #[arg(long, value_name = "POS")]
    position: Option<String>,
    /// The confidence of every interval [default: 0.95]
    #[arg(long, value_name = "C")]
    confidence: Option<String>,
    /// Give a game up as unfinished after this many rolls [default: 10000]
    #[arg(long, value_name = "N")]
    max_rolls: Option<String>,
    /// What else to gather, joined by commas: drama, errors, luck, games (a row for each)
    #[arg(long, value_name = "LIST")]
    gather: Vec<String>,
    /// The rule set or agent that the others are compared with
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// What measures errors and luck: perfect, learned, or auto, which is perfect if the game has at most 200 million positions [default: auto]
    #[arg(long, value_name = "SPEC")]
    judge: Option<String>,
    /// Print the results as one JSON document
    #[arg(long)]
    pub(super) json: bool,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long)]
    force: bool,
    /// Reuse no game from an earlier run in the folder
    #[arg(long)]
    fresh: bool,
}

impl Flags {
    /// Lays these flags and `more` over `design`. `words` begin the command that repeats the run.
    pub(super) fn plan(
        &self,
        mut design: Design,
        mut words: Vec<String>,
        more: (&str, &Option<String>),
        caller: &Caller,
    ) -> Result<Plan> {
        design.context.lend(&caller.agents)?;
        let gather = (!self.gather.is_empty()).then(|| self.gather.join(","));
        let settings = [
            more,
            ("games", &self.games),
            ("seed", &self.seed),
            ("precision", &self.precision),
            ("decide", &self.decide),
            ("confidence", &self.confidence),
            ("max_rolls", &self.max_rolls),
            ("gather", &gather),
            ("position", &self.position),
            ("baseline", &self.baseline),
            ("judge", &self.judge),
        ];
        for (key, text) in settings.iter().filter_map(|&(key, text)| Some((key, text.as_ref()?))) {
            let flag = format!("--{}", key.replace('_', "-"));
            design.settings.set(key, text).map_err(|error| error.about(&flag))?;
            design.places.remove(key);
            words.extend([flag, text.clone()]);
        }
        Plan::new(&design, study::quoted(&words))
    }

    /// Plays `plan`, into the folder `out` if there is one.
    pub(super) fn play(&self, plan: &Plan, out: Option<&Path>, caller: &Caller) -> Result<Report> {
        caller.stop_gently()?;
        // Nothing shows whether the caller's own agents have changed since an earlier run.
        let fresh = self.fresh || !caller.agents.is_empty();
        let output = Output { folder: out.map(Path::to_owned), force: self.force, fresh };
        study::play(plan, &output, &caller.monitor)
    }

    fn play_shard(&self, plan: &Plan, shard: Shard, out: &Path) -> Result<()> {
        super::stop_gently()?;
        let work = Work::of_run(&plan.outline.manifest);
        let folder = Folder::claim(out, work, self.force, console::monitor())?;
        Shard::mark_begun(&folder)?;
        let run = Run::begin(plan, shard, Some(&folder), self.fresh, console::monitor())?;
        let games = run.play_shard(shard, &folder)?;
        let path = folder.path().display().to_string();
        if self.json {
            let Shard { number, count } = shard;
            return super::print(serde_json::json!({
                "format_version": super::JSON_VERSION,
                "shard": number,
                "shards": count,
                "games": games,
                "folder": path,
            }));
        }
        super::print(format_args!("Shard {shard} is done: {} games, in {path}", HumanCount(games)))
    }
}

/// Prints results, which were written to `out`. Partial ones end the command as interrupted.
pub(super) fn show(report: &Report, json: bool, out: Option<&Path>) -> Result<()> {
    super::print(if json { report.json() } else { report.summary() })?;
    if report.is_partial() {
        return Err(Error::Interrupted);
    }
    if let Some(out) = out {
        console::note(format_args!("tables, charts and report.html are in {}", out.display()));
    }
    Ok(())
}

impl Args {
    fn plan(&self, caller: &Caller) -> Result<Plan> {
        let design = match &caller.text {
            Some(text) => file::parse_with(&self.file, text, &caller.agents)?,
            None => file::read(&self.file, &caller.monitor)?,
        };
        let words = study::run_command(&self.file, self.allow_external);
        let plan = self.flags.plan(design, words, ("rolls", &self.rolls), caller)?;
        if !self.allow_external && !self.dry_run {
            study::refuse_external(&plan, &self.file)?;
        }
        Ok(plan)
    }
}

/// The results of a whole run, which are written to a folder only if one is named.
#[cfg(feature = "python")]
pub fn answer(args: &Args, caller: &Caller) -> Result<Report> {
    if args.dry_run || args.shard.is_some() {
        return Err(Error::input("a dry run or a shard gives no results to return")
            .with_fix("use the `urlab run` command for those"));
    }
    let plan = args.plan(caller)?;
    if let (Some(out), None) = (&args.out, &caller.text) {
        Folder::refuse_to_replace(out, &args.file)?;
    }
    args.flags.play(&plan, args.out.as_deref(), caller)
}

pub fn run(args: &Args) -> Result<()> {
    let shard = args.shard.as_deref().map(str::parse::<Shard>).transpose();
    let shard = shard.map_err(|error| error.about("--shard"))?;
    let caller = Caller::terminal();
    let plan = args.plan(&caller)?;
    if args.dry_run {
        let shard = shard.unwrap_or(Shard::WHOLE);
        return super::print(dry_run::describe(&plan, shard, args.flags.json)?);
    }
    // The stem of `..toml` is `.`, which is no name for a folder.
    let stem = args.file.file_stem().filter(|&stem| stem != "." && stem != "..");
    let default = Path::new("output").join(stem.or(args.file.file_name()).unwrap_or_default());
    let mut out = args.out.clone().unwrap_or(default);
    out.extend(shard.map(Shard::folder_name));
    Folder::refuse_to_replace(&out, &args.file)?;
    match shard {
        Some(shard) => args.flags.play_shard(&plan, shard, &out),
        None => show(&args.flags.play(&plan, Some(&out), &caller)?, args.flags.json, Some(&out)),
    }
}

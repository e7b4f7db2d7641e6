//! `urlab train`

use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use serde_json::json;

use super::console;
use crate::error::{Error, Result};
use crate::learn::{NetSource, Recipe, TrainedNet};
use crate::options::Options;
use crate::rules::{Rules, with_game};
use crate::sim::vetting::Vetted;
use crate::solve::cache;

/// Train the net of the `learned` agent by self-play
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "`learned` trains its net on first use, so this command is only needed to \
train ahead of a run, or to have the net in a file.

Examples:
  urlab train finkel --out finkel.net
  urlab train tablet --hidden 384 --training 1M --out large.net
  urlab match learned:file=large.net learned --rules tablet")]
pub struct Args {
    /// The rule set
    spec: String,
    /// Also write the net to this file [default: keep it in the cache only]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The net's hidden units; more are stronger and slower [default: 96]
    #[arg(long, value_name = "N")]
    hidden: Option<String>,
    /// The games of self-play [default: auto, which is 5M rolls for each piece, up to 35M]
    #[arg(long, value_name = "GAMES")]
    training: Option<String>,
    /// Replace FILE even if it holds another net, or something else
    #[arg(long, requires = "out")]
    force: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// What the file at `path` holds, unless that is nothing, or this net with no more training.
fn other_content(path: &Path, rules: &Rules, recipe: &Recipe) -> Option<String> {
    path.metadata().ok().filter(|file| file.len() > 0)?;
    let net = match TrainedNet::read(path) {
        Ok(net) => net,
        Err(_) if TrainedNet::is_net_file(path) => return Some("a damaged or newer net".into()),
        Err(_) => return Some("something else".into()),
    };
    let earlier = &net.origin;
    let goes_on = with_game!(rules, game => net.plays(game))
        && recipe.hidden == earlier.recipe.hidden
        && (recipe.training == earlier.recipe.training || recipe.training >= Some(earlier.games));
    (!goes_on)
        .then(|| format!("the net of `{}` for `{}`", earlier.recipe.agent(), earlier.rules_name()))
}

/// Refuses, before any training, a path that cannot take a net or that holds something else.
fn check_output(path: &Path, rules: &Rules, recipe: &Recipe, force: bool) -> Result<()> {
    let refuse = |cause: &str, fix: &str| {
        Error::input(format!("--out: cannot write the net to {}: {cause}", path.display()))
            .with_fix(fix)
    };
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(refuse("it is a folder", "name a file, such as finkel.net"));
    }
    if path.exists() && !path.is_file() {
        return Err(refuse("it is not an ordinary file", "name a file, such as finkel.net"));
    }
    if let Some(other) = other_content(path, rules, recipe).filter(|_| !force) {
        let fix = "name another file, or add --force to replace it";
        return Err(refuse(&format!("it holds {other}"), fix));
    }
    let try_folder = || {
        let path = std::path::absolute(path)?;
        cache::try_writing(path.parent().unwrap_or(&path))
    };
    try_folder().map_err(|error| {
        refuse(&error.to_string(), "name a file in a folder that you can write to")
    })
}

pub fn run(args: &Args) -> Result<()> {
    let (rules, mut recipe): (Rules, _) = (args.spec.parse()?, Recipe::default());
    for (key, text) in [("hidden", &args.hidden), ("training", &args.training)] {
        let set = text.as_ref().map(|text| recipe.set(key, text));
        set.transpose().map_err(|error| error.about(format_args!("--{key}")))?;
    }
    let source = NetSource::Recipe(recipe.clone());
    if let Some(path) = &args.out {
        check_output(path, &rules, &recipe, args.force)?;
    } else if with_game!(&rules, game => source.needs_training(game))? {
        let root = cache::root()?;
        cache::try_writing(&root).map_err(|error| {
            Error::Failed(format!(
                "cannot keep a net in the cache {}: {error}\n\
                 help: add --out FILE, or set URLAB_CACHE to a folder that you may read and write",
                root.display()
            ))
        })?;
    }
    super::stop_gently()?;
    let net = with_game!(&rules, game => source.net(game, console::monitor()))?;
    args.out.iter().try_for_each(|path| net.write(path))?;

    let vetted = Vetted::new(&rules, &source, console::monitor())?;
    let (origin, rate) = (&net.origin, vetted.win_rate);
    if args.json {
        let document = json!({
            "format_version": super::JSON_VERSION,
            "rules": rules.to_string(),
            "hidden": recipe.hidden,
            "training": recipe.training.unwrap_or(origin.games),
            "games": origin.games,
            "rolls": origin.rolls,
            "weights": origin.shape.weights(),
            "checksum": net.checksum(),
            "passed": vetted.has_passed(),
            "win_rate_against_greedy": rate.map(|rate| rate.value),
            "win_rate_against_greedy_low": rate.map(|rate| rate.low),
            "win_rate_against_greedy_high": rate.map(|rate| rate.high),
            "file": args.out.as_ref().map(|path| path.to_string_lossy()),
        });
        return super::print(format_args!("{document:#}"));
    }
    let kept = match &args.out {
        Some(path) => {
            let agent = NetSource::file(path.clone()).agent();
            format!("It is in {}. Play it as `{agent}`.", path.display())
        }
        None => format!("It is in the cache. Play it as `{}`.", recipe.agent()),
    };
    let check = match vetted.has_passed() {
        true => "It passes its check",
        false => "It FAILS its check, so it can neither judge nor play a scorecard",
    };
    super::print(format_args!(
        "{rules}: a net of {} hidden units and {} weights learned from {} games of self-play.\n\
         {check}: {}.\n{kept}",
        recipe.hidden,
        HumanCount(origin.shape.weights() as u64),
        HumanCount(origin.games),
        vetted.result(),
    ))
}

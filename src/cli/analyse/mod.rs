//! `urlab analyse`

mod file;
mod text;
mod values;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::ser::{self, SerializeSeq};
use serde::{Serialize, Serializer};

use self::values::{Judge, Valued};
use crate::agent::Playable;
use crate::error::{Error, Result};
use crate::evaluate::SharedEvaluator;
use crate::experiment::folder::{Folder, Work};
use crate::game::{Game, Seat};
use crate::learn::Judges;
use crate::monitor::Monitor;
use crate::options::kind::Kind;
use crate::options::value;
use crate::rules::{Rules, with_game};
use crate::sim::vetting;
use crate::solve::TOLERANCE;
use crate::study::{portable, quoted};

/// Give the win chance of a position, and the value of each move
#[derive(clap::Args)]
#[command(
    alias = "analyze",
    after_help = "Examples:
  urlab analyse finkel 13/14
  urlab analyse finkel 0,0,8/5,13 --roll 2
  urlab analyse tablet:birds=3 4,0,0/17,9,6
  urlab analyse masters 3,9/0,12 --json
  urlab analyse finkel --file positions.txt --out values

Only positions that can follow are solved, so an endgame is answered at once."
)]
pub struct Args {
    /// The rule set
    spec: String,
    /// The mover's steps, a slash, then the opponent's; 0 is the hand. A race game leaves
    /// borne-off pieces out; the tablet game lists every bird, with 17 for off
    #[arg(required_unless_present = "file", conflicts_with_all = ["file", "out"])]
    position: Option<String>,
    /// Show the moves for this roll only [default: every roll]
    #[arg(long, value_name = "N")]
    roll: Option<String>,
    /// What values positions: perfect; learned, with its options; or auto, which is the solved
    /// table if that has at most 200 million positions, and else learned
    #[arg(long, value_name = "SPEC", default_value = "auto")]
    judge: String,
    /// Value the positions in this file, one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Write the file's values and moves to this folder, as tables
    #[arg(long, short, value_name = "DIR", requires = "file")]
    out: Option<PathBuf>,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long, requires = "out")]
    force: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document<T> {
    format_version: u32,
    rules: String,
    #[serde(flatten)]
    values: T,
    exact: bool,
    tolerance: Option<f64>,
}

#[derive(Serialize)]
struct Many<T> {
    positions: T,
}

/// A list whose items are made as they are written, so that only one is ever in memory.
struct Lazy<I>(I);

impl<I: Iterator<Item = Result<Valued>> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for item in self.0.clone() {
            list.serialize_element(&item.map_err(ser::Error::custom)?)?;
        }
        list.end()
    }
}

/// Prints what may be too long to hold. A closed pipe is no error.
fn stream(monitor: &Monitor, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = write(&mut out).and_then(|()| out.flush());
    monitor.check()?;
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => written.map_err(Error::io("write to", Path::new("standard output"))),
    }
}

fn print_json(
    game: &impl Game,
    values: impl Serialize,
    exact: bool,
    monitor: &Monitor,
) -> Result<()> {
    let (rules, tolerance) = (game.rules().to_string(), exact.then_some(TOLERANCE));
    let document =
        Document { format_version: super::JSON_VERSION, rules, values, exact, tolerance };
    stream(monitor, |out| {
        serde_json::to_writer_pretty(&mut *out, &document)?;
        writeln!(out)
    })
}

fn read_roll(game: &impl Game, text: &str) -> Result<u8> {
    let values = game.dice()[0].outcomes().iter().map(|outcome| outcome.value);
    let roll =
        value::whole(text, 0..=u8::MAX).ok().filter(|&roll| values.clone().any(|v| v == roll));
    roll.ok_or_else(|| {
        Error::input(format!("--roll: the dice `{}` cannot show `{text}`", game.dice()[0]))
            .with_fix(format!("choose among {}", value::join_with(", ", values)))
    })
}

/// What values these states and all that can follow from them.
fn evaluator<G: Playable>(
    game: &G,
    states: &[G::State],
    args: &Args,
    monitor: &Monitor,
) -> Result<SharedEvaluator<G>> {
    let judging = Judges.read(&args.judge).map_err(|error| error.about("--judge"))?;
    states.iter().try_for_each(|state| game.check_reachable(state))?;
    super::stop_gently()?;
    match judging.net(game.table_size_from(states)) {
        Some(recipe) => vetting::judge(game, &recipe, monitor),
        None => game.solved_from(states, monitor),
    }
}

fn analyse_file<G: Playable>(
    game: &G,
    path: &Path,
    roll: Option<u8>,
    args: &Args,
    monitor: &Monitor,
) -> Result<()> {
    if roll.is_some() && args.out.is_none() && !args.json {
        return Err(Error::input(
            "--roll picks moves, and the list of a file's positions shows none",
        )
        .with_fix("add --out DIR or --json to get the moves"));
    }
    let (lines, states) = file::read(game, path, monitor)?;
    let claim = |out| {
        Folder::refuse_to_replace(out, path).and_then(|()| {
            let command = quoted(&["urlab", "analyse", &args.spec, &portable(path)]);
            Folder::claim(out, Work::of_command(command), args.force, monitor)
        })
    };
    let folder = args.out.as_deref().map(claim).transpose()?;
    let evaluator = evaluator(game, &states, args, monitor)?;
    let (judge, exact) = (Judge(game, &*evaluator), evaluator.is_exact());
    let valued = || states.iter().map(|state| judge.value(state, roll));
    if let Some(folder) = &folder {
        folder.publish(|path| {
            file::write(path, lines.iter().copied().zip(valued()), exact, monitor)
        })?;
    }
    if args.json {
        let positions = Lazy(valued().map(|valued| monitor.check().map(|()| valued)));
        return print_json(game, Many { positions }, exact, monitor);
    }
    super::print(format_args!(
        "{}: the mover's chance to win, {}.",
        game.rules(),
        text::basis(exact)
    ))?;
    if let Some(folder) = folder {
        let folder = folder.path().display();
        return super::print(format_args!("The values and moves are in {folder}."));
    }
    stream(monitor, |out| {
        states.iter().take_while(|_| monitor.check().is_ok()).try_for_each(|state| {
            let chance = 100.0 * evaluator.chance(game, state, Seat::A);
            writeln!(out, "{chance:>9.4}%  {}", game.write_position(state))
        })
    })
}

fn analyse<G: Playable>(game: &G, args: &Args, monitor: &Monitor) -> Result<()> {
    let roll = args.roll.as_ref().map(|text| read_roll(game, text)).transpose()?;
    if let Some(path) = &args.file {
        return analyse_file(game, path, roll, args, monitor);
    }
    let state = game.read_position(args.position.as_deref().unwrap_or_default(), Seat::A)?;
    let evaluator = evaluator(game, &[state], args, monitor)?;
    let valued = Judge(game, &*evaluator).value(&state, roll);
    if args.json {
        return print_json(game, valued, evaluator.is_exact(), monitor);
    }
    super::print(text::describe(game, &state, &valued, evaluator.is_exact()))
}

pub fn run(args: &Args, monitor: &Monitor) -> Result<()> {
    with_game!(&args.spec.parse::<Rules>()?, game => analyse(game, args, monitor))
}

//! `urlab dice`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Caller, console};
use crate::error::Result;
use crate::experiment::folder::{Folder, Work};
use crate::experiment::settings::Settings;
use crate::log::{CheckedDice, Skip};
use crate::options::Options;
use crate::options::value;
use crate::report::Report;
use crate::results::{DiceSample, FORMAT_VERSION, Manifest, Results};
use crate::{log, study};

const OF_A_LOG: &str = "Reading a log";

/// Throw dice, or read recorded rolls, and test them against their table
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(
    after_help = "A log is a list of rolls, a table with columns of rolls, a column for each \
die, or a tally of values and counts, as text or .xlsx; or any game that `urlab review` reads. Its layout is found unaided where that is \
clear; otherwise each possible reading is shown with its flags. Dice that fail the test are a \
result, so the exit status is still 0.

Examples:
  urlab dice
  urlab dice knucklebone --rolls 100M --out output/bones
  urlab dice binary:count=4,mark_chance=0.51 --against four-binary
  urlab dice --log class.xlsx --column roll --by pupil
  urlab dice d20 --log sessions.csv --where die=d20
  echo 2 1 3 2 0 2 1 4 | urlab dice --log -"
)]
pub struct Args {
    /// four-binary, three-binary, tablet, knucklebone, yes-no; d6, d20, 2d6, d%, dF, coin and the
    /// like; or your own, as in binary:count=5 or faces:values=1+2+3,weights=2+1+1
    #[arg(default_value = "four-binary")]
    dice: String,
    /// Test against the table of these other dice
    #[arg(long, value_name = "DICE")]
    against: Option<String>,
    /// The number of rolls, such as 5000, 1e6 or 1M [default: 1M]
    #[arg(long, value_name = "N", conflicts_with = "log")]
    rolls: Option<String>,
    /// The seed that every roll derives from [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "log")]
    seed: Option<String>,
    /// The confidence of the intervals and the test [default: 0.95]
    #[arg(long, value_name = "C")]
    confidence: Option<String>,
    /// Write tables, charts and a report to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace other results in the folder, and any other file that is named like a result
    #[arg(long, requires = "out")]
    force: bool,
    /// Print the results as one JSON document
    #[arg(long)]
    json: bool,

    /// Test the rolls in this file; - is standard input
    #[arg(long, value_name = "FILE", help_heading = OF_A_LOG)]
    log: Option<PathBuf>,
    /// The column of rolls, by name or number; or several, as in 1,2 or 2-29
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', requires = "log", help_heading = OF_A_LOG)]
    column: Vec<String>,
    /// The column of players, to test each as well; `none` for no such tests
    #[arg(long, value_name = "COLUMN", requires = "log", help_heading = OF_A_LOG)]
    by: Option<String>,
    /// A tally's column of counts; or several, for tallies side by side
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', requires = "log", help_heading = OF_A_LOG)]
    count: Vec<String>,
    /// Read only the rows with this value in this column; it may be given more than once
    #[arg(long = "where", value_name = "COLUMN=VALUE", requires = "log", help_heading = OF_A_LOG)]
    conditions: Vec<String>,
    /// A sheet of a workbook; it may be given more than once [default: every sheet of rolls]
    #[arg(long, value_name = "NAME", requires = "log", help_heading = OF_A_LOG)]
    sheet: Vec<String>,
    /// The values of sides that are written as words, as in flat=1,hollow=3
    #[arg(long, value_name = "WORD=VALUE", value_delimiter = ',', allow_hyphen_values = true, requires = "log", help_heading = OF_A_LOG)]
    sides: Vec<String>,
    /// Whether a first row such as Name,1,2,3 is a header: yes or no
    #[arg(long, value_name = "YES|NO", requires = "log", help_heading = OF_A_LOG)]
    header: Option<String>,
    /// Where the file leaves it open: list, table, dice, tally, across or digits
    #[arg(long, requires = "log", help_heading = OF_A_LOG)]
    layout: Option<String>,
    /// Leave out and count lines with a slip in them; refused if they are many or alike
    #[arg(long, requires = "log", help_heading = OF_A_LOG)]
    skip_invalid: bool,
    /// The same, but keep the other rolls on a line that has an invalid cell
    #[arg(long, requires = "log", help_heading = OF_A_LOG)]
    skip_invalid_cells: bool,
}

/// What was tested, and how the manifest describes it.
struct Check {
    experiment: serde_json::Value,
    samples: Vec<DiceSample>,
}

impl Args {
    /// The command that repeats this one. A log goes by its name alone, which holds on any machine.
    fn command(&self) -> String {
        let log = self.log.as_deref().map(file_name);
        let [column, count, sides] = [&self.column, &self.count, &self.sides]
            .map(|all| (!all.is_empty()).then(|| all.join(",")));
        let flags = [
            ("--against", &self.against),
            ("--rolls", &self.rolls),
            ("--seed", &self.seed),
            ("--confidence", &self.confidence),
            ("--log", &log),
            ("--column", &column),
            ("--by", &self.by),
            ("--count", &count),
            ("--sides", &sides),
            ("--header", &self.header),
            ("--layout", &self.layout),
        ];
        let mut words = vec!["urlab", "dice", &self.dice];
        words.extend(
            flags.iter().filter_map(|(flag, text)| Some([*flag, text.as_ref()?])).flatten(),
        );
        words.extend(self.sheet.iter().flat_map(|sheet| ["--sheet", sheet]));
        words.extend(self.conditions.iter().flat_map(|condition| ["--where", condition]));
        words.extend(self.skip_invalid.then_some("--skip-invalid"));
        words.extend(self.skip_invalid_cells.then_some("--skip-invalid-cells"));
        study::quoted(&words)
    }

    fn read_log(
        &self,
        path: &Path,
        dice: &CheckedDice,
        against: &CheckedDice,
        caller: &Caller,
    ) -> Result<Check> {
        let shape = self.layout.as_ref().map(|text| value::choice("layout", text, &log::SHAPES));
        let header = self.header.as_deref().map(value::flag).transpose();
        let flags = log::Flags {
            shape: shape.transpose()?,
            columns: self.column.clone(),
            counts: self.count.clone(),
            by: self.by.clone(),
            conditions: self.conditions.clone(),
            header: header.map_err(|error| error.about("--header"))?,
            sheets: self.sheet.clone(),
            sides: self.sides.clone(),
            skip: match (self.skip_invalid_cells, self.skip_invalid) {
                (true, _) => Skip::Cells,
                (_, true) => Skip::Lines,
                _ => Skip::Nothing,
            },
        };
        if path == "-" && std::io::stdin().is_terminal() {
            console::note("type the rolls, then Ctrl-D (on Windows, Ctrl-Z and Enter)");
        }
        let text = caller.text.as_deref().map(str::as_bytes);
        let log = log::read(path, text, dice, against, &flags, &caller.monitor)?;
        Ok(Check {
            experiment: json!({
                "dice": dice.to_string(),
                "against": against.to_string(),
                "log": file_name(path),
                "read_as": log.read_as,
                "skip_invalid": flags.skip != Skip::Nothing,
            }),
            samples: log.samples,
        })
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn throw(
    dice: &CheckedDice,
    against: &CheckedDice,
    settings: &Settings,
    caller: &Caller,
) -> Result<Check> {
    let Settings { seed, rolls, .. } = *settings;
    caller.stop_gently()?;
    Ok(Check {
        experiment: json!({ "dice": dice.to_string(), "against": against.to_string(), "rolls": rolls }),
        samples: vec![log::throw_sample(
            &dice.to_string(),
            dice,
            against,
            seed,
            rolls,
            &caller.monitor,
        )?],
    })
}

pub fn run(args: &Args) -> Result<()> {
    super::run::show(&answer(args, &Caller::terminal())?, args.json, args.out.as_deref())
}

pub fn answer(args: &Args, caller: &Caller) -> Result<Report> {
    let dice: CheckedDice = args.dice.parse()?;
    let against = args.against.as_deref().map_or(Ok(dice.clone()), str::parse);
    let against = against.map_err(|error| error.about("--against"))?;
    let title = if args.log.is_some() { "Dice check of recorded rolls" } else { "Dice check" };
    let mut settings = Settings { title: title.into(), ..Settings::default() };
    for (key, text) in
        [("rolls", &args.rolls), ("seed", &args.seed), ("confidence", &args.confidence)]
    {
        if let Some(text) = text {
            settings.set(key, text).map_err(|error| error.about(format_args!("--{key}")))?;
        }
    }
    if let (Some(out), Some(log)) = (&args.out, &args.log) {
        // Where the system has this name, it leads to the file that the shell redirected.
        Folder::refuse_to_replace(out, if log == "-" { Path::new("/dev/stdin") } else { log })?;
    }
    let folder = args
        .out
        .as_deref()
        .map(|out| {
            Folder::claim(out, Work::of_command(args.command()), args.force, &caller.monitor)
        })
        .transpose()?;
    let Check { experiment, samples } = match &args.log {
        Some(path) => args.read_log(path, &dice, &against, caller)?,
        None => throw(&dice, &against, &settings, caller)?,
    };
    let manifest = Manifest {
        format_version: FORMAT_VERSION,
        program_version: env!("CARGO_PKG_VERSION").into(),
        title: settings.title,
        seed: settings.seed,
        confidence: settings.confidence,
        command: args.command(),
        partial: false,
        experiment,
        swept_keys: Vec::new(),
        matchups: Vec::new(),
        scorecard: false,
        net_error: false,
    };
    let report = Report::new(Results { manifest, matchups: Vec::new(), dice: samples });
    if let Some(folder) = &folder {
        folder.publish(|staging| report.write(staging, &caller.monitor))?;
    }
    Ok(report)
}

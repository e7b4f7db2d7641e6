//! The commands that give results, for a program that takes them as values.

use std::ffi::OsString;

use clap::{ArgAction, CommandFactory, Parser};

use super::{Caller, Cli, Command, compare, dice, exact, matchup, review, run};
use crate::error::{Error, Result};
use crate::report::{ExactReport, Report, ReviewReport};
use crate::table::DataFrame;

/// What every kind of result can show.
pub trait Presentable: Send + Sync {
    fn json(&self) -> String;
    fn summary(&self) -> String;
    fn page(&self) -> Result<String>;
    fn table_names(&self) -> Vec<&'static str>;
    fn table(&self, name: &str) -> Result<DataFrame>;
}

macro_rules! presentable {
    ($($report:ty),+) => {$(
        impl Presentable for $report {
            fn json(&self) -> String {
                self.json()
            }

            fn summary(&self) -> String {
                self.summary()
            }

            fn page(&self) -> Result<String> {
                self.page()
            }

            fn table_names(&self) -> Vec<&'static str> {
                self.table_names()
            }

            fn table(&self, name: &str) -> Result<DataFrame> {
                self.table(name)
            }
        }
    )+};
}

presentable!(Report, ReviewReport, ExactReport);

/// The long flags of `command`, each with what it takes: a `switch` nothing, a `list` any number of
/// values, and the others one value of the kind that the help names, such as `N` or `DIR`.
pub fn flags(command: &str) -> Vec<(String, String)> {
    let cli = Cli::command();
    let own = cli.find_subcommand(command).into_iter().flat_map(|command| command.get_arguments());
    let describe = |flag: &clap::Arg| {
        let takes = match (flag.get_action(), flag.get_value_names()) {
            (ArgAction::SetTrue, _) => "switch",
            (ArgAction::Append, _) => "list",
            (_, names) => names?.first()?.as_str(),
        };
        Some((flag.get_long()?.to_owned(), takes.to_owned()))
    };
    own.chain(cli.get_arguments()).filter_map(describe).collect()
}

/// Answers a command line, whose first word is the program's name.
pub fn answer(words: Vec<OsString>, caller: &Caller) -> Result<Box<dyn Presentable>> {
    let cli = Cli::try_parse_from(words).map_err(|error| {
        // The rest is about the usage of a command that this caller has not typed.
        let text = error.to_string();
        let cause = text.split("\n\nUsage:").next().unwrap_or_default();
        Error::input(cause.trim_start_matches("error: ").trim_end())
    })?;
    if cli.threads.is_some() {
        return Err(Error::input("`threads` cannot be set for one call")
            .with_fix("set the environment variable RAYON_NUM_THREADS before the first call"));
    }
    Ok(match cli.command {
        Command::Run(args) => Box::new(run::answer(&args, caller)?),
        Command::Match(args) => Box::new(matchup::answer(&args, caller)?),
        Command::Compare(args) => Box::new(compare::answer(&args, caller)?),
        Command::Dice(args) => Box::new(dice::answer(&args, caller)?),
        Command::Exact(args) => Box::new(exact::answer(&args, caller)?),
        Command::Review(args) => Box::new(review::answer(&args, caller)?),
        _ => return Err(Error::input("this command gives no results to return")),
    })
}

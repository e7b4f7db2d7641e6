//! Testing dice, thrown here or read from a log, against their table.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;

use super::request::{Amount, Out, Request, quoted, set, text};
use super::work::Work;
use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::experiment::settings::Settings;
use crate::host::Host;
use crate::log::{self, CheckedDice, Skip};
use crate::options::value;
use crate::report::{Report, RunReport};
use crate::results::{DiceSample, FORMAT_VERSION, Manifest, Results};

/// Throws dice, or reads a `log` of rolls, and tests them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dice {
    pub dice: String,
    pub against: Option<String>,
    pub rolls: Option<Amount>,
    pub seed: Option<Amount>,
    pub confidence: Option<Amount>,
    pub log: Option<PathBuf>,
    /// The log's content, if it is not to be read.
    pub text: Option<String>,
    pub column: Vec<String>,
    pub by: Option<String>,
    pub count: Vec<String>,
    #[serde(rename = "where")]
    pub conditions: Vec<String>,
    pub sheet: Vec<String>,
    pub sides: Vec<String>,
    pub header: Option<String>,
    pub layout: Option<String>,
    pub skip_invalid: bool,
    pub skip_invalid_cells: bool,
}

/// What was tested, and how the manifest describes it.
struct Check {
    experiment: serde_json::Value,
    samples: Vec<DiceSample>,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The items of a list, each of which may hold several between commas.
fn items(list: &[String]) -> Vec<String> {
    list.iter().flat_map(|item| item.split(',')).map(String::from).collect()
}

impl Dice {
    /// The flags that repeat this check. A log goes by its name alone, which holds on any machine.
    fn flags(&self) -> Vec<(&'static str, Option<String>)> {
        let joined = |all: &[String]| (!all.is_empty()).then(|| all.join(","));
        let amount = |amount| text(amount).map(String::from);
        let valued = [
            ("--against", self.against.clone()),
            ("--rolls", amount(&self.rolls)),
            ("--seed", amount(&self.seed)),
            ("--confidence", amount(&self.confidence)),
            ("--log", self.log.as_deref().map(file_name)),
            ("--column", joined(&self.column)),
            ("--by", self.by.clone()),
            ("--count", joined(&self.count)),
            ("--sides", joined(&self.sides)),
            ("--header", self.header.clone()),
            ("--layout", self.layout.clone()),
        ];
        let mut flags = Vec::from_iter(valued.into_iter().filter(|flag| flag.1.is_some()));
        flags.extend(self.sheet.iter().map(|sheet| ("--sheet", Some(sheet.clone()))));
        flags.extend(self.conditions.iter().map(|condition| ("--where", Some(condition.clone()))));
        flags.extend(self.skip_invalid.then_some(("--skip-invalid", None)));
        flags.extend(self.skip_invalid_cells.then_some(("--skip-invalid-cells", None)));
        flags
    }

    /// The command that repeats this one. Refuses flags that would do nothing.
    fn command(&self) -> Result<String> {
        let (flags, mut words) = (self.flags(), vec!["urlab", "dice", &self.dice]);
        for (flag, text) in &flags {
            let fault = match (*flag, &self.log) {
                ("--rolls" | "--seed", Some(_)) => "cannot be used with",
                ("--rolls" | "--seed" | "--against" | "--confidence", _) | (_, Some(_)) => "",
                _ => "does nothing without",
            };
            if !fault.is_empty() {
                return Err(Error::input(format!("{flag} {fault} --log")).with_fix("leave it out"));
            }
            words.extend([*flag].into_iter().chain(text.as_deref()));
        }
        Ok(quoted(&words))
    }

    fn read_log(
        &self,
        path: &Path,
        dice: &CheckedDice,
        against: &CheckedDice,
        host: &Host,
    ) -> Result<Check> {
        let shape = self.layout.as_ref().map(|text| value::choice("layout", text, &log::SHAPES));
        let header = self.header.as_deref().map(value::flag).transpose();
        let flags = log::Flags {
            shape: shape.transpose()?,
            columns: items(&self.column),
            counts: items(&self.count),
            by: self.by.clone(),
            conditions: self.conditions.clone(),
            header: header.map_err(|error| error.about("--header"))?,
            sheets: self.sheet.clone(),
            sides: items(&self.sides),
            skip: match (self.skip_invalid_cells, self.skip_invalid) {
                (true, _) => Skip::Cells,
                (_, true) => Skip::Lines,
                _ => Skip::Nothing,
            },
        };
        let name = crate::text::name(path);
        let stream: Box<dyn Read> = match &self.text {
            Some(text) => Box::new(text.as_bytes()),
            None => host.store.open(path).map_err(crate::text::unreadable(name))?,
        };
        let log = log::read(name, stream, dice, against, &flags, &host.monitor)?;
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

impl Request for Dice {
    type Answer = Report;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<Report> {
        let (command, dice): (_, CheckedDice) = (self.command()?, self.dice.parse()?);
        let against = self.against.as_deref().map_or(Ok(dice.clone()), str::parse);
        let against = against.map_err(|error| error.about("--against"))?;
        let mut settings = Settings::default();
        let given =
            [("rolls", &self.rolls), ("seed", &self.seed), ("confidence", &self.confidence)];
        set(&mut settings, &given.map(|(key, amount)| (key, text(amount))))?;
        let Settings { seed, rolls, confidence, .. } = settings;
        out.claim(Work::of_command(command.clone()), self.log.as_slice(), &host.monitor)?;
        let Check { experiment, samples } = match (&self.log, dice.to_string()) {
            (Some(path), _) => self.read_log(path, &dice, &against, host)?,
            (None, name) => Check {
                experiment: json!({ "dice": name, "against": against.to_string(), "rolls": rolls }),
                samples: vec![log::throw_sample(
                    &name,
                    &dice,
                    &against,
                    seed,
                    rolls,
                    &host.monitor,
                )?],
            },
        };
        let manifest = Manifest {
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").into(),
            title: format!(
                "Dice check{}",
                if self.log.is_some() { " of recorded rolls" } else { "" }
            ),
            seed,
            confidence,
            command,
            experiment,
            ..Manifest::default()
        };
        let results = Results { manifest, matchups: Vec::new(), dice: samples };
        let report = Report::new(RunReport::new(Analysis::new(results)));
        out.publish(&report, &host.monitor).map(|()| report)
    }
}

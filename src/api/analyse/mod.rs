//! The values of positions, and of their moves.

mod answer;
mod openings;
mod read;
mod tables;
mod text;
mod values;

use std::path::PathBuf;

use serde::Deserialize;

pub use self::answer::Analysed;
use self::answer::Judged;
use self::text::Basis;
use self::values::Judge;
use super::request::{Amount, Out, Request, flag_for, judging, objective, portable, quoted};
use super::work::Work;
use crate::agent::Playable;
use crate::error::{Error, Result};
use crate::game::{Game, Seat};
use crate::host::Host;
use crate::options::value;
use crate::rules::{Rules, with_game};
use crate::sim::vetting;

/// Values one `position`, by default the start, or those in a `file`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Analyse {
    pub rules: String,
    pub position: Option<String>,
    pub file: Option<PathBuf>,
    /// The file's content, if it is not to be read.
    pub text: Option<String>,
    pub roll: Option<Amount>,
    pub openings: Option<Amount>,
    pub judge: Option<String>,
    pub objective: Option<String>,
}

fn read_roll(game: &impl Game, Amount(text): &Amount) -> Result<u8> {
    let values = game.dice()[0].outcomes().iter().map(|outcome| outcome.value);
    let roll =
        value::whole(text, 0..=u8::MAX).ok().filter(|&roll| values.clone().any(|v| v == roll));
    roll.ok_or_else(|| {
        Error::input(format!("--roll: the dice `{}` cannot show `{text}`", game.dice()[0]))
            .with_fix(format!("choose among {}", value::join_with(", ", values)))
    })
}

impl Analyse {
    /// The positions, and the numbers of their lines.
    fn positions<G: Game>(&self, game: &G, host: &Host) -> Result<(Vec<u64>, Vec<G::State>)> {
        match (&self.position, &self.file, &self.text) {
            (Some(position), None, _) => {
                let state = game.read_position(position, Seat::A)?;
                game.check_reachable(&state).map(|()| (vec![1], vec![state]))
            }
            (None, Some(file), Some(text)) => read::read(game, file, text),
            (None, Some(file), None) => read::read(
                game,
                crate::text::name(file),
                &crate::text::read(file, read::MAX_BYTES, host)?,
            ),
            (None, None, _) => Ok((vec![1], vec![game.start(Seat::A)])),
            _ => Err(Error::input("a position cannot go with a file of them")
                .with_fix("give one of the two")),
        }
    }

    fn analyse<G: Playable>(&self, game: &G, host: &Host, out: &mut dyn Out) -> Result<Analysed> {
        let roll = self.roll.as_ref().map(|roll| read_roll(game, roll)).transpose()?;
        let depth = self
            .openings
            .as_ref()
            .map(|it| it.whole("--openings", 1..=u32::MAX.into()))
            .transpose()?;
        if depth.is_some() && (self.file.is_some() || roll.is_some()) {
            return Err(Error::input("--openings lists every roll from one position")
                .with_fix("leave out --file and --roll"));
        }
        depth.map_or(Ok(()), |depth| openings::check(game, depth as u32))?;
        let ((lines, states), judging) = (self.positions(game, host)?, judging(&self.judge)?);
        let subject =
            self.file.iter().map(|file| portable(file, host)).chain(self.position.clone());
        let objective = objective(&self.objective)?;
        objective.check(game)?;
        let words = ["urlab".into(), "analyse".into(), self.rules.clone(), subject.collect()];
        let command = quoted(&Vec::from_iter(words.into_iter().chain(flag_for(objective))));
        out.claim(Work::of_command(command), self.file.as_slice(), &host.monitor)?;
        let evaluator = match judging.net(objective, game.table_size_from(objective, &states, host))
        {
            Some(recipe) => vetting::judge(game, &recipe, host)?,
            None => game.solved_from(objective, &states, host)?,
        };
        let list = |depth| openings::table(&Judge(game, &*evaluator), &states[0], depth as u32);
        Ok(Analysed {
            openings: depth.map(list),
            rules: game.rules().to_string(),
            basis: Basis::of(game, &*evaluator),
            is_list: self.file.is_some(),
            folder: out.folder().map(PathBuf::from),
            positions: Box::new(Judged { game: game.clone(), evaluator, states, roll }),
            lines,
            monitor: host.monitor.clone(),
        })
    }
}

impl Request for Analyse {
    type Answer = Analysed;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<Analysed> {
        let analysed =
            with_game!(&self.rules.parse::<Rules>()?, game => self.analyse(game, host, out))?;
        out.publish(&analysed, &host.monitor).map(|()| analysed)
    }
}

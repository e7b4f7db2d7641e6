//! Playing one game of a stored run again.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;

use super::request::{Amount, Out, Request, versioned};
use crate::error::{Error, Result};
use crate::find::Found;
use crate::game::Seat;
use crate::host::Host;
use crate::migrate;
use crate::report::Answer;
use crate::results::{MANIFEST_FILE, Manifest, MatchupEntry};
use crate::review::write_typed;
use crate::sim::matchup::Matchup;
use crate::sim::tally::GameRecord;
use crate::sim::transcript::{BIRD_MARKS, Roll};
use crate::table::Word;

/// Shows one game of the run in `folder`, move by move. Both numbers count from 1, the default.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Replay {
    pub folder: PathBuf,
    pub matchup: Option<Amount>,
    pub game: Option<Amount>,
    pub allow_external: bool,
}

pub struct Replayed {
    entry: MatchupEntry,
    matchup: Matchup,
    number: u64,
    record: GameRecord,
    rolls: Vec<Roll>,
}

impl Request for Replay {
    type Answer = Replayed;

    fn answer(&self, host: &Host, _: &mut dyn Out) -> Result<Replayed> {
        if Found::read(&self.folder, &*host.store)?.is_some() {
            return Err(Error::input(format!(
                "{} holds a search, whose games are not kept",
                self.folder.display()
            ))
            .with_fix("play its winner with `urlab match --out DIR`, and replay a game of that"));
        }
        let mut manifest = Manifest::read(&self.folder, &*host.store)?;
        if manifest.matchups.is_empty() {
            return Err(Error::input(format!("{} holds no games", self.folder.display()))
                .with_fix("name the folder of a run that has agents and rules"));
        }
        let number = |given: &Option<Amount>, flag, last| {
            given.as_ref().map_or(Ok(1), |it| it.whole(flag, 1..=last))
        };
        let index = number(&self.matchup, "--matchup", manifest.matchups.len() as u64)? - 1;
        let entry = manifest.matchups.swap_remove(index as usize);
        let number = number(&self.game, "--game", entry.games_wanted)?;
        let matchup = stored_matchup(&entry, manifest.seed, &self.folder, host)
            .map_err(|error| error.about(self.folder.join(MANIFEST_FILE).display()))?;
        match matchup.agents.iter().find(|agent| agent.is_external()) {
            Some(agent) if !self.allow_external => {
                let cause = format!("replaying this matchup would start a program: `{agent}`");
                return Err(Error::input(cause).with_fix("if you trust it, add --allow-external"));
            }
            Some(_) => host.monitor.warn(
                "this is the run's game only if the external program is unchanged, and chooses by the game alone",
            ),
            None => {}
        }
        let wants_old_tables = migrate::played_from_old_tables(&manifest.program_version);
        let host = Host { wants_old_tables, ..host.clone() };
        let (record, rolls) = matchup.prepare(&host)?.transcript(number)?;
        Ok(Replayed { entry, matchup, number, record, rolls })
    }
}

pub(super) fn stored_matchup(
    entry: &MatchupEntry,
    seed: u64,
    folder: &Path,
    host: &Host,
) -> Result<Matchup> {
    let [a, b] =
        Seat::BOTH.map(|seat| entry.nets.agent(seat, &entry.agent(seat).spec, folder, host));
    let matchup = Matchup::new(entry.rules.spec.parse()?, a?, b?);
    let matchup = Matchup { position: entry.position.clone(), ..matchup };
    Ok(matchup.start(entry.start.parse()?).seed(seed).max_rolls(entry.max_rolls))
}

impl Replayed {
    fn title(&self) -> String {
        let Self { entry, matchup, number, .. } = self;
        format!(
            "Game {number} of matchup {}, {}, seed {}: A is {}, B is {}.",
            entry.matchup,
            entry.rules.label,
            matchup.seed,
            entry.agent_a.label,
            entry.agent_b.label
        )
    }

    /// The game as the text that a review reads.
    pub fn record(&self) -> String {
        write_typed(
            &self.title(),
            &self.matchup.rules,
            self.entry.position.as_deref(),
            ["A", "B"],
            &self.rolls,
        )
    }
}

impl Answer for Replayed {
    fn json(&self) -> String {
        let (GameRecord { first, winner, rolls, moves, turns, captures, counters }, mut events) =
            (self.record, json!(self.rolls));
        for (index, roll) in self.rolls.iter().enumerate() {
            events[index]["player"] = roll.player.word().into();
        }
        let document = json!({
            "matchup": self.entry.matchup,
            "game": self.number,
            "first": first.word(),
            "winner": winner.map(Word::word),
            "rolls": rolls,
            "moves": moves,
            "turns": turns,
            "captures": captures,
            "a_counters": counters.map(|purses| purses[0]),
            "b_counters": counters.map(|purses| purses[1]),
            "events": events,
            "record": self.record(),
        });
        format!("{:#}", versioned(&document))
    }

    fn summary(&self) -> String {
        let Self { entry, matchup, record, rolls, .. } = self;
        let agents = [&entry.agent_a.label, &entry.agent_b.label];
        let mut text = format!(
            "{} {:?} starts.\n\
         Row O is A's side and row X is B's. Steps count along each player's own route; * is a rosette.\n",
            self.title(),
            record.first
        );
        text.extend(
            entry.position.iter().map(|position| format!("The game starts from {position}.\n")),
        );
        let birds = matchup.rules.birds();
        if !birds.is_empty() {
            let marks =
                BIRD_MARKS.iter().zip(birds).map(|(mark, bird)| format!("{mark} {}", bird.name));
            text += &format!("Birds: {}.\n", marks.collect::<Vec<_>>().join(", "));
        }
        for (count, roll) in (1..).zip(rolls) {
            text +=
                &format!("\n{count}. {}\n{}", roll.story, roll.picture.as_deref().unwrap_or(""));
        }
        let end = match record.winner {
            Some(seat) => format!("{seat:?} ({}) wins", agents[seat as usize]),
            None => "Unfinished: stopped by max_rolls".to_owned(),
        };
        let GameRecord { rolls, moves, turns, captures, .. } = record;
        text + &format!(
            "\n{end}. Rolls: {rolls}, moves: {moves}, turns: {turns}, captures: {captures}."
        )
    }
}

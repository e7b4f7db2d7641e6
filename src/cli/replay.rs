//! `urlab replay`

use std::path::{Path, PathBuf};

use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::options::value;
use crate::results::{MANIFEST_FILE, Manifest, MatchupEntry};
use crate::review::write_typed;
use crate::sim::matchup::Matchup;
use crate::sim::tally::GameRecord;
use crate::sim::transcript::{BIRD_MARKS, Roll};

/// Show one game of a run, move by move, with the board
#[derive(clap::Args)]
#[command(after_help = "Games are not stored: each is played again from the seed and its number.

Examples:
  urlab replay output/overview --matchup 2 --game 1000
  urlab replay output/overview --matchup 1 --game 7 --json
  urlab replay output/overview --game 7 --record > game.txt")]
pub struct Args {
    /// A result folder
    dir: PathBuf,
    /// The matchup's number in the summary, from 1
    #[arg(long, value_name = "M", default_value = "1")]
    matchup: String,
    /// The game's number, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: String,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    /// Print the game as the text that `urlab review` reads
    #[arg(long, conflicts_with = "json")]
    record: bool,
    /// Start the programs that the matchup's `external` agents name
    #[arg(long)]
    allow_external: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let manifest = Manifest::read(&args.dir)?;
    if manifest.matchups.is_empty() {
        return Err(Error::input(format!("{} holds no games", args.dir.display()))
            .with_fix("name the folder of a run that has agents and rules"));
    }
    let index = value::whole(&args.matchup, 1..=manifest.matchups.len());
    let entry = &manifest.matchups[index.map_err(|error| error.about("--matchup"))? - 1];
    let number = value::whole(&args.game, 1..=entry.games_wanted).map_err(|e| e.about("--game"))?;
    let matchup = stored_matchup(entry, manifest.seed, &args.dir)
        .map_err(|e| e.about(args.dir.join(MANIFEST_FILE).display()))?;
    if let Some(agent) =
        matchup.agents.iter().find(|agent| agent.is_external() && !args.allow_external)
    {
        return Err(Error::input(format!(
            "replaying this matchup would start a program: `{agent}`"
        ))
        .with_fix("if you trust it, add --allow-external"));
    }
    if matchup.agents.iter().any(AgentSpec::is_external) {
        super::console::warn(
            "this is the run's game only if the external program is unchanged, and chooses by the game alone",
        );
    }
    super::stop_gently()?;
    let (record, rolls) = matchup.prepare(super::console::monitor())?.transcript(number)?;
    if args.record {
        let (title, position) = (title(entry, &matchup, number), entry.position.as_deref());
        return super::print(write_typed(&title, &matchup.rules, position, &rolls));
    }
    if args.json {
        let seat = |seat| format!("{seat:?}").to_lowercase();
        let mut events = serde_json::json!(rolls);
        for (index, roll) in rolls.iter().enumerate() {
            events[index]["player"] = seat(roll.player).into();
        }
        let document = serde_json::json!({
            "format_version": super::JSON_VERSION,
            "matchup": entry.matchup,
            "game": number,
            "first": seat(record.first),
            "winner": record.winner.map(seat),
            "rolls": record.rolls,
            "moves": record.moves,
            "turns": record.turns,
            "captures": record.captures,
            "events": events,
        });
        return super::print(format!("{document:#}"));
    }
    super::print(tell(entry, &matchup, number, &record, &rolls))
}

fn stored_matchup(entry: &MatchupEntry, seed: u64, folder: &Path) -> Result<Matchup> {
    let [a, b] = Seat::BOTH.map(|seat| entry.nets.agent(seat, &entry.agent(seat).spec, folder));
    let matchup = Matchup::new(entry.rules.spec.parse()?, a?, b?);
    let matchup = Matchup { position: entry.position.clone(), ..matchup };
    Ok(matchup.start(entry.start.parse()?).seed(seed).max_rolls(entry.max_rolls))
}

fn title(entry: &MatchupEntry, matchup: &Matchup, number: u64) -> String {
    format!(
        "Game {number} of matchup {}, {}, seed {}: A is {}, B is {}.",
        entry.matchup, entry.rules.label, matchup.seed, entry.agent_a.label, entry.agent_b.label
    )
}

fn tell(
    entry: &MatchupEntry,
    matchup: &Matchup,
    number: u64,
    record: &GameRecord,
    rolls: &[Roll],
) -> String {
    let agents = [&entry.agent_a.label, &entry.agent_b.label];
    let mut text = format!(
        "{} {:?} starts.\n\
         Row O is A's side and row X is B's. Steps count along each player's own route; * is a rosette.\n",
        title(entry, matchup, number),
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
        text += &format!("\n{count}. {}\n{}", roll.story, roll.picture.as_deref().unwrap_or(""));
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

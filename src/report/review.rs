//! Presents the reviews of recorded games.

use std::path::Path;

use serde_json::{Value, json};

use super::charts::{self, Format};
use super::json::objects;
use super::{html, words};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::options::unknown;
use crate::results::{CHARTS_FOLDER, PAGE_FILE, REVIEW_FILE, REVIEW_TABLES};
use crate::review::{Reviewed, possible_rolls};
use crate::table::{self, Cell, DataFrame, file};

const FORMAT_VERSION: u32 = 1;

/// The reviews of one or more recorded games, as tables and in words.
#[derive(Debug)]
pub struct ReviewReport {
    games: Vec<Reviewed>,
}

impl ReviewReport {
    pub(crate) fn new(games: Vec<Reviewed>) -> Self {
        Self { games }
    }

    /// The names of its tables.
    pub fn table_names(&self) -> Vec<&'static str> {
        REVIEW_TABLES.to_vec()
    }

    /// One of the tables, with rows for every game. `docs/review.md` defines them.
    pub fn table(&self, name: &str) -> Result<DataFrame> {
        let ([players, rolls], games) = (REVIEW_TABLES, self.games.iter());
        if name == players {
            Ok(players_table(&self.games))
        } else if name == rolls {
            Ok(table::frame(&Vec::from_iter(games.flat_map(|game| game.rolls.clone()))))
        } else {
            Err(unknown("table of a review", name, REVIEW_TABLES))
        }
    }

    /// The text that `urlab review` prints.
    pub fn summary(&self) -> String {
        words::review::summary(&self.games)
    }

    /// The document that `urlab review --json` prints.
    pub fn json(&self) -> String {
        let games: Vec<_> = self.games.iter().map(game_json).collect();
        let mut document = json!({
            "format_version": FORMAT_VERSION,
            "program_version": env!("CARGO_PKG_VERSION"),
        });
        if let [Value::Object(only)] = &games[..] {
            only.iter().for_each(|(key, value)| document[key] = value.clone());
            document["events"] = objects(&table::frame(&self.games[0].rolls));
        }
        document["games"] = games.into();
        format!("{document:#}")
    }

    /// The report, as one page of HTML that needs no other file.
    pub fn page(&self) -> Result<String> {
        html::review::page(&self.games)
    }

    /// Writes every result file into `folder`, which exists.
    pub(crate) fn write(&self, folder: &Path, monitor: &Monitor) -> Result<()> {
        for name in self.table_names() {
            file::write(folder, name, &self.table(name)?)?;
        }
        let topics = charts::review::plan(&self.games);
        charts::write(&topics, &Format::DEFAULT, &folder.join(CHARTS_FOLDER), monitor)?;
        for (name, text) in [(PAGE_FILE, self.page()?), (REVIEW_FILE, self.json() + "\n")] {
            let path = folder.join(name);
            std::fs::write(&path, text).map_err(Error::io("write", &path))?;
        }
        Ok(())
    }
}

/// After the columns of every review comes one for each roll that these games' dice can show.
fn players_table(games: &[Reviewed]) -> DataFrame {
    let rows = table::frame(&Vec::from_iter(games.iter().flat_map(|game| game.players.clone())));
    let rolled = |roll: u8| {
        let counts = games.iter().map(|game| game.rolled.get(&roll));
        let cells = counts.flat_map(|counts| [0, 1].map(|seat| counts.map(|counts| &counts[seat])));
        <usize as Cell>::column(&format!("rolled_{roll}"), cells)
    };
    rows.hstack(&Vec::from_iter(possible_rolls(games).into_iter().map(rolled)))
        .expect("the columns have new names, and a cell for each row")
}

fn game_json(game: &Reviewed) -> Value {
    let first = &game.players[0];
    json!({
        "file": first.file,
        "game_in_file": first.game_in_file,
        "rules": first.rules,
        "position": game.position,
        "judge": first.judge,
        "rolls": game.rolls.len(),
        "moves": game.moves(),
        "first": first.name,
        "winner": game.winner().map(|winner| &winner.name),
        "start_chance": first.start_chance,
        "end_chance": first.end_chance,
        "players": objects(&players_table(std::slice::from_ref(game))),
        "findings": words::review::findings(game),
    })
}

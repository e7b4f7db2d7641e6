//! Presents the reviews of recorded games.

use serde_json::{Value, json};

use super::answer::Answer;
use super::charts::{self, ChartFile};
use super::{html, words};
use crate::error::Result;
use crate::game::Objective;
use crate::monitor::Monitor;
use crate::options::unknown;
use crate::results::{File, PAGE_FILE, REVIEW_FILE, REVIEW_TABLES};
use crate::review::{Reviewed, possible_rolls};
use crate::table::{Cell, Column, Kind, Table, Take, keys_for};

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

    fn objective(&self) -> Objective {
        self.games.first().map(|game| game.objective).unwrap_or_default()
    }
}

impl Answer for ReviewReport {
    fn table_names(&self) -> Vec<&'static str> {
        REVIEW_TABLES.to_vec()
    }

    fn batches(&self, name: &str, _: &Monitor, take: Take) -> Result<()> {
        let [players, rolls] = REVIEW_TABLES;
        let mut take = |table: Table| take(table.named_for(self.objective()));
        if name == players {
            take(players_table(&self.games))
        } else if name == rolls {
            take(Table::of(self.games.iter().flat_map(|game| &game.rolls)))
        } else {
            Err(unknown("table of a review", name, REVIEW_TABLES))
        }
    }

    fn summary(&self) -> String {
        words::review::summary(&self.games)
    }

    fn json(&self) -> String {
        let games: Vec<_> = self.games.iter().map(game_json).collect();
        let mut document = json!({
            "format_version": FORMAT_VERSION,
            "program_version": env!("CARGO_PKG_VERSION"),
            "objective": self.objective(),
        });
        if let [Value::Object(only)] = &games[..] {
            only.iter().for_each(|(key, value)| document[key] = value.clone());
            document["events"] = Table::of(&self.games[0].rolls).json();
        }
        document["games"] = games.into();
        format!("{:#}", keys_for(self.objective(), document))
    }

    fn page(&self) -> Result<String> {
        html::review::page(&self.games)
    }

    fn charts(&self) -> Vec<ChartFile> {
        charts::files(charts::review::plan(&self.games))
    }

    fn files(&self) -> Result<Vec<File>> {
        Ok(vec![File::new(PAGE_FILE, self.page()?), File::new(REVIEW_FILE, self.json() + "\n")])
    }
}

/// After the columns of every review comes one for each roll that these games' dice can show.
fn players_table(games: &[Reviewed]) -> Table {
    let mut table = Table::of(games.iter().flat_map(|game| &game.players));
    table.columns.extend(possible_rolls(games).into_iter().map(|roll| {
        let counts = games.iter().map(|game| game.rolled.get(&roll));
        let cells =
            counts.flat_map(|counts| [0, 1].map(|seat| counts.map(|both| both[seat]).value()));
        Column { name: format!("rolled_{roll}"), kind: Kind::Whole, cells: cells.collect() }
    }));
    table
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
        "players": players_table(std::slice::from_ref(game)).json(),
        "findings": words::review::findings(game),
    })
}

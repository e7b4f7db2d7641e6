//! The tables that compare agents: `win_rates` and `ratings`.

use std::collections::HashMap;

use super::Tables;
use super::row::{RatingRow, SummaryRow, WinRateRow};
use crate::experiment::manifest::Manifest;
use crate::stats::{self, Contest};

/// Numbers names from 0 in the order in which they first come.
#[derive(Default)]
struct Numbering<'a> {
    names: Vec<&'a str>,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Numbering<'a> {
    fn number(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.names.push(name);
            self.names.len() - 1
        })
    }
}

impl Tables {
    pub(super) fn add_tournaments(&mut self, manifest: &Manifest) {
        let (mut rule_sets, mut groups) = (Numbering::default(), Vec::new());
        for row in &self.summary {
            let group = rule_sets.number(&row.rules);
            groups.resize_with(rule_sets.names.len(), Vec::new);
            groups[group].push(row);
            if row.agent_a != row.agent_b {
                self.win_rates.extend(win_rate_rows(row, manifest.confidence));
            }
        }
        self.ratings =
            groups.iter().flat_map(|rows| rating_rows(rows, manifest.confidence)).collect();
    }
}

fn win_rate_rows(row: &SummaryRow, confidence: f64) -> [WinRateRow; 2] {
    let games = row.finished();
    let sides = [
        (&row.agent_a, &row.agent_b, row.a_wins),
        (&row.agent_b, &row.agent_a, games - row.a_wins),
    ];
    sides.map(|(agent, opponent, wins)| WinRateRow {
        matchup: row.matchup,
        rules: row.rules.clone(),
        agent: agent.clone(),
        opponent: opponent.clone(),
        games,
        wins,
        win: stats::wilson(wins, games, confidence).into(),
        p_holm: row.a_p_holm,
    })
}

/// Rates the agents of one rule set.
fn rating_rows(rows: &[&SummaryRow], confidence: f64) -> Vec<RatingRow> {
    let mut agents = Numbering::default();
    let has_fixed_starter = rows.iter().any(|row| row.has_fixed_starter());
    let contests: Vec<Contest> = (rows.iter())
        .map(|row| Contest {
            a: agents.number(&row.agent_a),
            b: agents.number(&row.agent_b),
            a_wins: row.a_wins,
            games: row.finished(),
        })
        // Where both seats start as often, neither is worth anything, and self-play adds only noise.
        .filter(|contest| contest.games > 0 && (has_fixed_starter || contest.a != contest.b))
        .collect();
    let includes_first_move = has_fixed_starter && contests.iter().all(|c| c.a != c.b);
    let ratings = stats::ratings(agents.names.len(), &contests, confidence);
    let row = |(player, rating): (usize, Option<stats::Rating>)| {
        let stats::Rating { anchor, elo } = rating?;
        let played = contests.iter().filter(|c| (c.a == player) != (c.b == player));
        Some(RatingRow {
            rules: rows[0].rules.clone(),
            agent: agents.names[player].to_owned(),
            anchor: agents.names[anchor].to_owned(),
            games: played.map(|contest| contest.games).sum(),
            rating: elo.value,
            low: elo.low,
            high: elo.high,
            includes_first_move,
        })
    };
    ratings.into_iter().enumerate().filter_map(row).collect()
}

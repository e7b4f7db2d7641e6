//! The tables that compare agents: `win_rates` and `ratings`.

use std::collections::HashMap;

use super::Tables;
use super::rows::{RatingRow, SummaryRow, WinRateRow};
use crate::results::Manifest;
use crate::stats::{self, Contest};
use crate::table::grouped;

impl Tables {
    pub(super) fn add_tournaments(&mut self, manifest: &Manifest) {
        let contests = self.summary.iter().filter(|row| row.agent_a != row.agent_b);
        self.win_rates = contests.flat_map(|row| win_rate_rows(row, manifest.confidence)).collect();
        let groups = grouped(&self.summary, |row| &row.rules);
        self.ratings =
            groups.iter().flat_map(|(_, rows)| rating_rows(rows, manifest.confidence)).collect();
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
    let agents = grouped(rows.iter().flat_map(|row| [&row.agent_a, &row.agent_b]), |&name| name);
    let numbers: HashMap<_, _> = agents.iter().map(|agent| agent.0).zip(0..).collect();
    let has_fixed_starter = rows.iter().any(|row| row.has_fixed_starter());
    let contests: Vec<Contest> = (rows.iter())
        .map(|row| Contest {
            a: numbers[&row.agent_a],
            b: numbers[&row.agent_b],
            a_wins: row.a_wins,
            games: row.finished(),
        })
        // Self-play measures what seat A is worth. If both seats start equally often, that is nothing.
        .filter(|contest| contest.games > 0 && (has_fixed_starter || contest.a != contest.b))
        .collect();
    let includes_first_move = has_fixed_starter && contests.iter().all(|c| c.a != c.b);
    let ratings = stats::ratings(agents.len(), &contests, confidence);
    let row = |(player, rating): (usize, Option<stats::Rating>)| {
        let stats::Rating { anchor, elo } = rating?;
        let played = contests.iter().filter(|c| (c.a == player) != (c.b == player));
        Some(RatingRow {
            rules: rows[0].rules.clone(),
            agent: agents[player].0.clone(),
            anchor: agents[anchor].0.clone(),
            games: played.map(|contest| contest.games).sum(),
            rating: elo.value,
            low: elo.low,
            high: elo.high,
            includes_first_move,
        })
    };
    ratings.into_iter().enumerate().filter_map(row).collect()
}

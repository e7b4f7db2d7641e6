//! The tables that compare agents: `win_rates` and `ratings`.

use std::collections::HashMap;

use super::Tables;
use super::rows::{RatingRow, SummaryRow, WinRateRow};
use crate::results::Manifest;
use crate::stats::{self, Contest, Estimate};
use crate::table::grouped;

impl Tables {
    pub(super) fn add_tournaments(&mut self, manifest: &Manifest) {
        let contests = self.summary.iter().filter(|row| row.agent_a != row.agent_b);
        self.win_rates = contests.flat_map(win_rate_rows).collect();
        let groups = grouped(&self.summary, |row| &row.rules);
        self.ratings = groups.iter().flat_map(|(_, rows)| rating_rows(rows, manifest)).collect();
    }
}

impl SummaryRow {
    /// Whether ratings count this matchup. If most games are unfinished, they could reverse any result.
    pub fn is_rated(&self) -> bool {
        self.finished() > self.unfinished
    }
}

fn win_rate_rows(row: &SummaryRow) -> [WinRateRow; 2] {
    let (games, of_a) = (row.finished(), row.a_win.interval());
    let sides = [
        (&row.agent_a, &row.agent_b, row.a_wins, of_a),
        (&row.agent_b, &row.agent_a, games - row.a_wins, of_a.map(|rate| rate.mirrored(0.5))),
    ];
    sides.map(|(agent, opponent, wins, rate)| WinRateRow {
        matchup: row.matchup,
        rules: row.rules.clone(),
        agent: agent.clone(),
        opponent: opponent.clone(),
        games,
        wins,
        win: rate.map(|rate| Estimate { value: wins as f64 / games as f64, ..rate }).into(),
        p_holm: row.a_p_holm,
    })
}

/// Rates the agents of one rule set.
fn rating_rows(rows: &[&SummaryRow], manifest: &Manifest) -> Vec<RatingRow> {
    let agents = grouped(rows.iter().flat_map(|row| [&row.agent_a, &row.agent_b]), |&name| name);
    let numbers: HashMap<_, _> = agents.iter().map(|agent| agent.0).zip(0..).collect();
    let has_fixed_starter = rows.iter().any(|row| row.has_fixed_starter());
    let contest = |row: &&SummaryRow| {
        let (a, b) = (numbers[&row.agent_a], numbers[&row.agent_b]);
        let contest =
            Contest { a, b, a_wins: row.a_wins, games: row.finished(), unfinished: row.unfinished };
        // Self-play measures what seat A is worth. If both seats start equally often, that is nothing.
        (row.is_rated() && (has_fixed_starter || a != b)).then(|| (contest, row.a_lead.interval()))
    };
    let (contests, leads): (Vec<_>, Vec<_>) = rows.iter().filter_map(contest).unzip();
    let leads = leads.into_iter().collect::<Option<Vec<_>>>();
    let leads = leads.map(|leads| stats::lead_ratings(agents.len(), &contests, &leads));
    let includes_first_move = has_fixed_starter && contests.iter().all(|c| c.a != c.b);
    let confidence =
        rows.iter().map(|row| manifest.confidence_after(row.games)).fold(0.0, f64::max);
    let ratings = stats::ratings(agents.len(), &contests, confidence);
    let row = |(player, rating): (usize, Option<stats::Rating>)| {
        let stats::Rating { anchor, elo } = rating?;
        let played = contests.iter().filter(|c| (c.a == player) != (c.b == player));
        let lead = leads.as_ref().map(|leads| leads[player]);
        Some(RatingRow {
            rules: rows[0].rules.clone(),
            agent: agents[player].0.clone(),
            anchor: agents[anchor].0.clone(),
            games: played.map(|contest| contest.games).sum(),
            rating: elo.value,
            low: elo.low,
            high: elo.high,
            includes_first_move,
            lead: lead.map(|lead| lead.value),
            lead_low: lead.map(|lead| lead.low),
            lead_high: lead.map(|lead| lead.high),
        })
    };
    ratings.into_iter().enumerate().filter_map(row).collect()
}

//! The summary that a terminal shows: a few aligned tables, then the verdicts.

use super::Narrator;
use super::layout::{Grid, name, wrap};
use super::measures::variance_saved;
use super::number::{UNDEFINED, amount, count, counted, percent, share};
use super::sentences::{pairing, rating};
use crate::analysis::{Edge, Spread, SummaryRow};
use crate::table::Word;

/// The most rows of a table.
const MAX_ROWS: usize = 30;

impl Narrator<'_> {
    pub(super) fn terminal_summary(self) -> String {
        let mut blocks = vec![self.heading()];
        blocks.extend(self.cautions().iter().map(|caution| wrap(caution)));
        match &self.tables.summary[..] {
            [] => {}
            [row] => blocks.extend([rates(row), lengths(row), self.measures_in_full()]),
            _ => {
                blocks.extend([self.matchups(), self.adjusted_rates()]);
                blocks.extend(self.measures_in_brief(MAX_ROWS));
                blocks.push(self.ratings());
            }
        }
        let mut verdicts = self.first_move();
        let further =
            [self.exact_values(), self.skill(), self.rating_caution(), self.dice_in_games()];
        verdicts.extend(further.into_iter().flatten());
        blocks.push(verdicts.iter().map(|verdict| wrap(verdict)).collect::<Vec<_>>().join("\n"));
        blocks.extend(self.sample_blocks());
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n")
    }

    /// The value of `key`, if every matchup has the same.
    fn common<T: PartialEq>(self, key: impl Fn(&SummaryRow) -> T) -> Option<T> {
        let mut values = self.tables.summary.iter().map(key);
        values.next().filter(|first| values.all(|value| value == *first))
    }

    fn heading(self) -> String {
        let (rows, mut facts) = (&self.tables.summary, Vec::new());
        if let [row] = &rows[..] {
            facts.push(format!("{} of {}", counted(row.games, "game"), pairing(row)));
        } else if !rows.is_empty() {
            let games = match self.common(|row| row.games) {
                Some(games) => format!("of {} each", counted(games, "game")),
                None => {
                    format!("with {} in all", counted(rows.iter().map(|r| r.games).sum(), "game"))
                }
            };
            facts.push(format!("{} {games}", counted(rows.len() as u64, "matchup")));
            let rules = self.common(|row| row.rules.clone());
            facts.extend(rules.map(|rules| format!("rules {}", name(&rules))));
        }
        facts.extend(self.common(|row| format!("start {}", row.start)));
        if !self.is_log() {
            facts.push(format!("seed {}", self.manifest.seed));
        }
        facts.push(format!("{} intervals", self.level()));
        let facts = facts.join(", ");
        // A lone matchup's title may only name the agents again.
        let is_repeat = matches!(&rows[..], [row]
            if self.manifest.title == format!("{} against {}", row.agent_a, row.agent_b));
        [if is_repeat { "" } else { &self.manifest.title }, &facts]
            .map(wrap)
            .join("\n")
            .trim()
            .to_owned()
    }

    fn matchups(self) -> String {
        let unless = |is_common: bool, text: String| if is_common { String::new() } else { text };
        let same_rules = self.common(|row| row.rules.clone()).is_some();
        let same_games = self.common(|row| row.games).is_some();
        let all_self_play = self.tables.summary.iter().all(|row| row.agent_a == row.agent_b);
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| UNDEFINED.into());
        Grid::new(&self.tables.summary, MAX_ROWS)
            .number("#", |row| row.matchup.to_string())
            .text("rules", |row| unless(same_rules, name(&row.rules)))
            .text(if all_self_play { "both agents" } else { "A" }, |row| name(&row.agent_a))
            .text("B", |row| unless(all_self_play, name(&row.agent_b)))
            .number("games", |row| unless(same_games, count(row.games)))
            .number("unfinished", |row| unless(row.unfinished == 0, count(row.unfinished)))
            .estimate("A wins", |row| unless(all_self_play, share(row.a_win.interval())))
            .estimate("first player wins", |row| {
                share(row.first_p_holm.and(row.first_win.interval()))
            })
            .text("edge", |row| {
                let edge = match self.edge(row) {
                    Some(Edge::First) => "first",
                    Some(Edge::Second) => "second",
                    None => "unclear",
                };
                or_dash(row.first_p_holm.map(|_| edge.into()))
            })
            .number("exact", |row| or_dash(row.exact_first_win_rate.map(percent)))
            .estimate("mean rolls", |row| amount(row.rolls.mean, row.rolls.interval()))
            .text("verdict", |row| row.verdict.map_or("", Word::word).to_owned())
            .text("", |row| unless(!row.hit_cap, "hit the cap".into()))
            .finish("summary")
    }

    fn adjusted_rates(self) -> String {
        let rows = self.tables.summary.iter();
        let rows: Vec<_> = rows.filter(|row| row.adjusted_a_win.interval().is_some()).collect();
        Grid::new(&rows, MAX_ROWS)
            .number("#", |row| row.matchup.to_string())
            .text("A", |row| name(&row.agent_a))
            .estimate("A wins, luck-adjusted", |row| share(row.adjusted_a_win.interval()))
            .estimate("first player, luck-adjusted", |row| share(row.adjusted_first_win.interval()))
            .number("variance saved", |row| variance_saved(row.a_variance_saved))
            .finish("summary")
    }

    fn ratings(self) -> String {
        let rows = self.leagues().concat();
        Grid::new(&rows, MAX_ROWS)
            .text("rules", |row| name(&row.rules))
            .text("agent", |row| name(&row.agent))
            .estimate("Elo rating", |row| {
                rating(row) + if row.agent == row.anchor { " (the anchor)" } else { "" }
            })
            .finish("ratings")
    }
}

/// The rates of a lone matchup.
fn rates(row: &SummaryRow) -> String {
    let seat = if row.agent_a == row.agent_b { " in seat A" } else { "" };
    let (a, first) = (format!("{}{seat} wins", name(&row.agent_a)), "first player wins");
    let adjusted = |rate: Option<_>, saved: Option<f64>| {
        let saved = saved.map(|_| format!(", saving {} of the variance", variance_saved(saved)));
        Some(share(Some(rate?)) + &saved.unwrap_or_default())
    };
    let adjusted_a = adjusted(row.adjusted_a_win.interval(), row.a_variance_saved);
    let adjusted_first = adjusted(row.adjusted_first_win.interval(), row.first_variance_saved);
    let lines = [
        (a.as_str(), Some(share(row.a_win.interval()))),
        ("  luck-adjusted", adjusted_a),
        (first, Some(share(row.first_win.interval()))),
        ("  luck-adjusted", adjusted_first),
        ("  exact", row.exact_first_win_rate.map(percent)),
    ];
    let lines: Vec<_> =
        lines.into_iter().filter_map(|(label, text)| Some((label, text?))).collect();
    let shown = if row.finished() == 0 { &[] } else { &lines[..] };
    Grid::new(shown, shown.len())
        .text("", |line| line.0.to_owned())
        .estimate("", |line| line.1.clone())
        .finish("summary")
}

/// The lengths of a lone matchup.
fn lengths(row: &SummaryRow) -> String {
    let units = [
        ("rolls", row.rolls),
        ("moves", row.moves),
        ("turns", row.turns),
        ("captures", row.captures),
    ];
    let units: Vec<_> = units.into_iter().filter(|unit| unit.1.mean.is_some()).collect();
    let whole = |pick: fn(&Spread) -> Option<u32>| {
        move |unit: &(&str, Spread)| pick(&unit.1).map_or(String::new(), |at| count(at.into()))
    };
    Grid::new(&units, units.len())
        .text("per game", |unit| unit.0.to_owned())
        .estimate("mean", |(_, spread)| amount(spread.mean, spread.interval()))
        .number("sd", |(_, spread)| spread.sd.map_or(String::new(), |sd| format!("{sd:.1}")))
        .number("least", whole(|spread| spread.min))
        .number("5%", whole(|spread| spread.p5))
        .number("median", whole(|spread| spread.median))
        .number("95%", whole(|spread| spread.p95))
        .number("most", whole(|spread| spread.max))
        .finish("summary")
}

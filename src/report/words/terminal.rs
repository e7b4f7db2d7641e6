//! The summary that a terminal shows: the answer, then a few aligned tables.

use super::Narrator;
use super::layout::{Grid, Sheet, name, wrap};
use super::number::{Scale, amount, count, counted, percent, share, variance_saved};
use super::quantity::{agents, heading, scale, seat};
use super::sheets::Sheets;
use crate::analysis::{Quantity, Spread, SummaryRow};
use crate::game::Seat;

/// The most rows of a table.
const MAX_ROWS: usize = 30;

impl Narrator<'_> {
    pub(super) fn terminal_summary(self) -> String {
        let sheets = Sheets { analysis: self.0, most: MAX_ROWS };
        let titled = |sheet: &Sheet| format!("{}\n{}", sheet.heading, sheet.terminal());
        let mut blocks = vec![self.heading()];
        blocks.extend(self.cautions().iter().map(|caution| wrap(caution)));
        if self.manifest.scorecard {
            blocks.push(sheets.comparisons().terminal());
        }
        blocks.extend(self.answers().iter().map(|answer| wrap(answer)));
        match &self.tables.summary[..] {
            _ if self.manifest.scorecard => {}
            [row] => blocks.extend([rates(row), lengths(row), self.measures(row)]),
            _ => blocks.extend(sheets.main().iter().map(titled)),
        }
        blocks.extend(self.dice_in_games().as_deref().map(wrap));
        blocks.extend(super::judge::judged_by_net(&self).as_deref().map(wrap));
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
            facts.push(format!(
                "{} of {} under {}",
                counted(row.games, "game"),
                agents(&self.manifest.matchups[0]),
                name(&row.rules)
            ));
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

    /// The further measures of a lone matchup.
    fn measures(self, row: &SummaryRow) -> String {
        let found = |quantity| match quantity {
            Quantity::ADJUSTED_A | Quantity::ADJUSTED_FIRST => None,
            Quantity::Other(measure, seat) => {
                Some((quantity, self.measure(row.matchup, measure, seat)?))
            }
            _ => None,
        };
        let lines: Vec<_> = Quantity::all().filter_map(found).collect();
        let agent = |seat: Seat| name([&row.agent_a, &row.agent_b][seat as usize]);
        Grid::new(&lines, lines.len())
            .text("", |&(quantity, _)| heading(quantity))
            .text("", |&(quantity, _)| seat(quantity).map(agent).unwrap_or_default())
            .estimate("", |&(quantity, row)| match (scale(quantity), row.interval()) {
                (Scale::Percent, None) => row.estimate.map(percent).unwrap_or_default(),
                (Scale::Percent, interval) => share(interval),
                (_, interval) => amount(row.estimate, interval),
            })
            .finish("measures")
    }
}

/// The rates of a lone matchup.
fn rates(row: &SummaryRow) -> String {
    let (a, first) = (format!("{} wins", name(&row.agent_a)), "first player wins");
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
    // In self-play, which copy of the agent won says nothing.
    let lines: Vec<_> = lines
        .into_iter()
        .skip(if row.a_p_value.is_none() { 2 } else { 0 })
        .filter_map(|(label, text)| Some((label, text?)))
        .collect();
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

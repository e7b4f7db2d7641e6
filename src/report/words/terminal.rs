//! The summary that a terminal shows: the answer, then a few aligned tables.

use super::Narrator;
use super::layout::{Grid, Sheet, name, wrap};
use super::number::{Scale, amount, count, counted, percent, share, variance_saved};
use super::quantity::{agents, heading, scale};
use super::sheets::Sheets;
use crate::analysis::{Quantity, Spread, SummaryRow};
use crate::game::{Objective, Seat};
use crate::sim::returns::Whose;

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
            [row] => blocks.extend([
                outcomes(row, self.manifest.objective()),
                lengths(row),
                self.measures(row),
            ]),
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
            Quantity::Other(measure, seat) if quantity.outcome().is_none() => {
                Some((quantity, self.measure(row.matchup, measure, seat)?))
            }
            _ => None,
        };
        let lines: Vec<_> = Quantity::all().filter_map(found).collect();
        let agent = |seat: Seat| name([&row.agent_a, &row.agent_b][seat as usize]);
        Grid::new(&lines, lines.len())
            .text("", |&(quantity, _)| heading(quantity))
            .text("", |&(quantity, _)| quantity.seat().map(agent).unwrap_or_default())
            .estimate("", |&(quantity, row)| match (scale(quantity), row.interval()) {
                (Scale::Percent, None) => row.estimate.map(percent).unwrap_or_default(),
                (Scale::Percent, interval) => share(interval),
                (_, interval) => amount(row.estimate, interval),
            })
            .finish("measures")
    }
}

/// The win rates and leads of a lone matchup, with those that were `asked` for first.
fn outcomes(row: &SummaryRow, asked: Objective) -> String {
    let mut lines = Vec::new();
    let players = [
        (Whose::A, name(&row.agent_a), row.a_variance_saved),
        (Whose::FirstPlayer, "first player".to_owned(), row.first_variance_saved),
    ];
    for objective in asked.and_other() {
        let (scale, verb) =
            (Scale::of(objective), if objective.is_race() { "wins" } else { "leads by" });
        // In self-play, which copy of the agent won says nothing.
        for (whose, who, saved) in &players[usize::from(row.a_p_value.is_none())..] {
            let counted = Quantity::of(objective, *whose);
            let figure = |quantity| {
                let found = row.tested(quantity);
                // One game has a lead, and no interval.
                found
                    .interval()
                    .map(|it| scale.in_words(it))
                    .or(found.mean.map(|it| scale.exact(it)))
            };
            let saved =
                saved.map(|_| format!(", saving {} of the variance", variance_saved(*saved)));
            let found = [
                (format!("{who} {verb}"), figure(counted)),
                (
                    "  luck-adjusted".into(),
                    figure(counted.adjusted()).map(|it| it + &saved.unwrap_or_default()),
                ),
                ("  exact".into(), row.solved(counted).map(|exact| scale.exact(exact))),
            ];
            lines.extend(found.into_iter().filter_map(|(label, text)| Some((label, text?))));
        }
    }
    let shown = if row.finished() == 0 { &[] } else { &lines[..] };
    Grid::new(shown, shown.len())
        .text("", |line| line.0.clone())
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

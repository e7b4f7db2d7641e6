//! What a reader must know before trusting a report, and how its figures were made.

use super::Narrator;
use super::layout::name;
use super::number::{count, counted, p_clause, percent};
use super::opening::in_some;
use crate::analysis::SummaryRow;
use crate::analysis::dice::BEYOND_CHANCE;
use crate::game::Seat;

impl Narrator {
    pub fn cautions(&self) -> Vec<String> {
        let (rows, mut cautions) = (&self.tables.summary, Vec::new());
        let games = counted(rows.iter().map(|row| row.games).sum(), "game");
        if self.manifest.partial {
            let complete = count(rows.iter().filter(|row| !row.partial).count() as u64);
            let all = counted(rows.len() as u64, "matchup");
            cautions.push(format!("These results are PARTIAL: the run stopped after {games}, with {complete} of {all} complete."));
        }
        if let unfinished @ 1.. = rows.iter().map(|row| row.unfinished).sum() {
            cautions.push(format!(
                "{} of {games} reached max_rolls unfinished. Rates and lengths leave them out. The \
                 intervals of win rates, and verdicts, allow for them going either way.",
                count(unfinished)
            ));
        }
        if let capped @ 1.. = rows.iter().filter(|row| row.hit_cap).count() {
            let place = if rows.len() > 1 {
                format!(" {}", in_some(capped, rows.len()))
            } else {
                String::new()
            };
            cautions.push(format!(
                "The games hit their cap{place} before the precision or verdict that was asked for."
            ));
        }
        let of_games = self.tables.dice_tests.iter().filter(|test| test.matchup.is_some());
        if let Some((test, p)) =
            of_games.filter_map(|it| Some((it, it.p_holm?))).find(|it| it.1 < BEYOND_CHANCE)
        {
            cautions.push(format!(
                "The games' own dice do not fit their table ({}, {}).",
                name(&test.source),
                p_clause(p)
            ));
        }
        cautions
    }

    /// The value of `key`, if every matchup has the same.
    fn common<T: PartialEq>(&self, key: impl Fn(&SummaryRow) -> T) -> Option<T> {
        let mut values = self.tables.summary.iter().map(key);
        values.next().filter(|first| values.all(|value| value == *first))
    }

    /// What was played, and what the figures rest on.
    pub fn method(&self) -> String {
        let (manifest, rows, mut facts) = (&self.manifest, &self.tables.summary, Vec::new());
        let matchups = counted(rows.len() as u64, "matchup");
        facts.extend(match (rows.len(), self.common(|row| counted(row.games, "game"))) {
            (0, _) => None,
            (1, games) => games,
            (_, Some(games)) => Some(format!("{matchups} of {games} each")),
            (_, None) => Some(format!(
                "{matchups} with {} in all",
                counted(rows.iter().map(|it| it.games).sum(), "game")
            )),
        });
        facts.extend(self.common(|row| format!("rules {}", name(&row.rules))));
        facts.extend(self.common(|row| format!("start {}", row.start)));
        facts.extend(
            self.common(|row| row.position.clone())
                .flatten()
                .map(|it| format!("from the position {it}")),
        );
        facts.extend((!self.is_log()).then(|| format!("seed {}", manifest.seed)));
        let mut text = if facts.is_empty() { String::new() } else { facts.join(", ") + ". " };
        text += &format!("Brackets hold {} confidence intervals.", percent(manifest.confidence));

        let entries = &manifest.matchups;
        let has_net_judge = entries.iter().any(|it| it.judge.is_some());
        let remarks = [
            (
                rows.iter().any(|row| row.is_adjusted(manifest.objective())),
                "The opening has the luck of the dice taken out, where that was measured.",
            ),
            (
                manifest.net_error,
                "Intervals allow for how far a trained net strays from perfect play.",
            ),
            (
                manifest.decide().is_some(),
                "Intervals and verdicts hold however early the games stopped.",
            ),
            (
                rows.iter().any(|row| row.has_fixed_starter() && row.agent_a != row.agent_b),
                "One agent always starts, so its results mix skill with the first move.",
            ),
            (has_net_judge, "Positions are judged by a net, where the game was not solved."),
            (
                has_net_judge
                    && manifest.gathers("errors")
                    && entries.iter().any(|it| Seat::BOTH.iter().any(|&seat| !it.is_graded(seat))),
                "A net cannot grade learned or perfect; for their errors, add --judge perfect.",
            ),
        ];
        remarks
            .into_iter()
            .filter(|remark| remark.0)
            .fold(text, |text, remark| text + " " + remark.1)
    }
}

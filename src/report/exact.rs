//! Presents the exact outcomes of a matchup.

use serde::Serialize;

use super::answer::Answer;
use super::charts::{self, Chart, ChartFile};
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::exact::Outcomes;
use crate::monitor::Monitor;
use crate::options::unknown;
use crate::results::FORMAT_VERSION;
use crate::rules::Rules;
use crate::solve::TOLERANCE;
use crate::table::{Table, Take, rows};

rows! {
    #[derive(Serialize)]
    struct Summary {
        rules: String,
        position: String,
        agent_a: String,
        agent_b: String,
        a_win_probability: f64,
        rolls_mean: f64,
        rolls_sd: f64,
        rolls_median: u32,
        states: u64,
        tolerance: f64,
    }

    #[derive(Serialize)]
    struct Length {
        rolls: u32,
        probability: f64,
        a_win_probability: f64,
        b_win_probability: f64,
    }
}

#[derive(Serialize)]
struct Document<'a> {
    format_version: u32,
    #[serde(flatten)]
    summary: &'a Summary,
    lengths: &'a [Length],
}

/// The exact outcomes of a matchup.
pub struct ExactReport {
    summary: Summary,
    lengths: Vec<Length>,
    /// The rules, and the position if it is not the usual start.
    game: String,
    /// The lengths between which the middle 90% of games lie.
    middle: [u32; 2],
}

impl ExactReport {
    /// `position` is where games start, and `is_given` says whether the user chose it.
    pub(crate) fn new(
        rules: &Rules,
        position: String,
        is_given: bool,
        agents: &[AgentSpec; 2],
        outcomes: &Outcomes,
    ) -> Self {
        let length = |(rolls, probability): (u32, f64)| {
            let [a_win_probability, b_win_probability] = outcomes.endings[rolls as usize - 1];
            Length { rolls, probability, a_win_probability, b_win_probability }
        };
        Self {
            game: if is_given { format!("{rules}, from {position}") } else { rules.to_string() },
            middle: [0.05, 0.95].map(|share| outcomes.rolls_quantile(share)),
            lengths: outcomes.lengths().map(length).collect(),
            summary: Summary {
                rules: rules.to_string(),
                position,
                agent_a: agents[0].to_string(),
                agent_b: agents[1].to_string(),
                a_win_probability: outcomes.a_win_probability(),
                rolls_mean: outcomes.rolls_mean(),
                rolls_sd: outcomes.rolls_sd(),
                rolls_median: outcomes.rolls_quantile(0.5),
                states: outcomes.states,
                tolerance: TOLERANCE,
            },
        }
    }

    fn chart(&self) -> Chart {
        let ending = |row: &Length| (row.rolls, [row.a_win_probability, row.b_win_probability]);
        let agents = [&self.summary.agent_a, &self.summary.agent_b].map(String::as_str);
        charts::exact::lengths(&self.game, agents, self.lengths.iter().map(ending).collect())
    }
}

impl Answer for ExactReport {
    fn summary(&self) -> String {
        let Self { game, middle: [low, high], summary, .. } = self;
        let Summary {
            agent_a,
            agent_b,
            a_win_probability,
            rolls_mean,
            rolls_sd,
            rolls_median: median,
            ..
        } = summary;
        format!(
            "{game}: {agent_a} (A, who starts) against {agent_b} (B)\n\n\
             A wins {:.4}% of games and B {:.4}% (exact to ±{:.4}%).\n\
             A game lasts {rolls_mean:.4} rolls on average, with a standard deviation of {rolls_sd:.4}.\n\
             The median is {median} rolls, and the middle 90% of games last {low} to {high}.",
            100.0 * a_win_probability,
            100.0 * (1.0 - a_win_probability),
            100.0 * TOLERANCE,
        )
    }

    fn json(&self) -> String {
        let Self { summary, lengths, .. } = self;
        format!(
            "{:#}",
            serde_json::json!(Document { format_version: FORMAT_VERSION, summary, lengths })
        )
    }

    fn table_names(&self) -> Vec<&'static str> {
        vec!["exact", "exact_lengths"]
    }

    fn batches(&self, name: &str, _: &Monitor, take: Take) -> Result<()> {
        match name {
            "exact" => take(Table::of([&self.summary])),
            "exact_lengths" => take(Table::of(&self.lengths)),
            _ => Err(unknown("table", name, self.table_names())),
        }
    }

    fn page(&self) -> Result<String> {
        super::html::brief("Exact values", &self.summary(), &[self.chart()])
    }

    fn charts(&self) -> Vec<ChartFile> {
        charts::files(vec![self.chart()])
    }
}

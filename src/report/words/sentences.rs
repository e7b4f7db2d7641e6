//! What the games show, in sentences that claim no more than the tests do.

use super::Narrator;
use super::layout::name;
use super::number::{Scale, amount, count, counted, listed, p_clause, variance_saved};
use super::quantity::{achieves, capitalised, matchup_name};
use crate::analysis::{Edge, ExactCheck, Quantity, Rated, SummaryRow, extremes};
use crate::results::MatchupEntry;
use crate::sim::returns::Whose;

/// The most rule sets whose ranking gets a sentence.
const MAX_RANKINGS: usize = 6;
/// The most items in a list within a sentence.
const MOST_LISTED: usize = 4;
/// An advantage of less than this, over an even chance, is called small.
const SMALL_EDGE: f64 = 0.025;

/// `3 of 12 matchups`, or `all 12 matchups`
fn some_of(some: usize, all: usize) -> String {
    match (some, all) {
        (1, 1) => "the one matchup".into(),
        (2, 2) => "both matchups".into(),
        _ if some == all => format!("all {} matchups", count(all as u64)),
        _ => format!("{} of {} matchups", count(some as u64), count(all as u64)),
    }
}

pub fn holm_clause(tests: usize) -> String {
    format!("after Holm's correction for {}", counted(tests as u64, "test"))
}

/// The first few of `items` as a list, and how many more there are.
pub fn some(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().checked_sub(MOST_LISTED + 1).map(|more| format!("{} more", more + 1));
    listed(items.take(MOST_LISTED).chain(more), "and")
}

impl<'a> Narrator<'a> {
    /// The words that follow a result of `row`, if it is the luck-adjusted one.
    fn basis(self, row: &SummaryRow) -> &'static str {
        if row.is_adjusted(self.manifest.objective()) { " after adjusting for luck" } else { "" }
    }

    fn rows_where(self, test: impl Fn(&SummaryRow) -> bool) -> Vec<&'a SummaryRow> {
        self.0.tables.summary.iter().filter(|row| test(row)).collect()
    }

    /// ` for greedy against random`, unless the run has no other matchup.
    pub(super) fn place(self, matchup: usize) -> String {
        match &self.manifest.matchups[..] {
            [_] => String::new(),
            all => format!(" for {}", matchup_name(&all[matchup - 1], all)),
        }
    }

    /// What a reader must know before trusting the rest.
    pub(super) fn cautions(self) -> Vec<String> {
        let (rows, mut cautions) = (&self.tables.summary, Vec::new());
        let games: u64 = rows.iter().map(|row| row.games).sum();
        if self.manifest.partial {
            cautions.push(format!(
                "These results are PARTIAL: the run stopped after {}, with {} of {} complete.",
                counted(games, "game"),
                count(rows.iter().filter(|row| !row.partial).count() as u64),
                counted(rows.len() as u64, "matchup")
            ));
        }
        if let Some(position) = rows.iter().find_map(|row| row.position.as_ref()) {
            let is_swept = rows.iter().any(|row| row.position.as_ref() != Some(position));
            let position = if is_swept { "of its matchup" } else { position };
            cautions.push(format!(
                "Every game starts from the position {position}. The first player has its first side."
            ));
        }
        let unfinished: u64 = rows.iter().map(|row| row.unfinished).sum();
        if unfinished > 0 {
            cautions.push(format!(
                "{} of {} reached max_rolls unfinished. Rates and lengths are over finished \
                 games only. The interval of a win rate or a lead allows for the others going either way, and no \
                 difference is called clear that they could reverse.",
                count(unfinished),
                counted(games, "game")
            ));
        }
        let capped = self.rows_where(|row| row.hit_cap).len();
        if capped > 0 {
            cautions.push(format!(
                "In {} the games hit their cap before the precision or verdict that was asked for.",
                some_of(capped, rows.len())
            ));
        }
        cautions
    }

    pub(super) fn first_move(self) -> Vec<String> {
        let objective = self.manifest.objective();
        let quantity = Quantity::of(objective, Whose::FirstPlayer);
        let tested = self.rows_where(|row| row.tested(quantity).p_holm.is_some());
        let mut sentences = Vec::new();
        let first = match tested.iter().any(|row| row.position.is_some()) {
            true => "Having the first side of this position",
            false => "Moving first",
        };
        if let [row] = tested[..] {
            let found = row.evidence(objective, Whose::FirstPlayer);
            let is_small = objective.is_race()
                && found.mean.is_some_and(|rate| (rate - 0.5).abs() < SMALL_EDGE);
            let real = if is_small { "a small but real" } else { "a real" };
            let verdict = match self.edge(row) {
                Some(Edge::First) => format!("{first} is {real} advantage"),
                Some(Edge::Second) => format!("{first} is {real} disadvantage"),
                None => "These games show no clear advantage for the first or second player".into(),
            };
            let evidence = match self.exact(row.matchup, quantity) {
                Some(exact) => format!("the exact value is {}", Scale::of(objective).exact(exact)),
                None => p_clause(found.p_holm.unwrap_or(1.0)),
            };
            sentences.push(format!(
                "The first player {}{}{}. {verdict} ({evidence}).",
                achieves(objective, found.interval()),
                self.place(row.matchup),
                self.basis(row)
            ));
        } else if !tested.is_empty() {
            let favouring = |side| tested.iter().filter(|row| self.edge(row) == Some(side)).count();
            let of = |some| some_of(some, tested.len());
            let verdict = match (favouring(Edge::First), favouring(Edge::Second)) {
                (0, 0) => "No matchup shows a clear edge for the first or second player".into(),
                (some, 0) => format!("{first} is a clear advantage in {}", of(some)),
                (0, second) => format!("{first} is a clear disadvantage in {}", of(second)),
                (some, second) => format!(
                    "{first} is a clear advantage in {}, and a disadvantage in {second}",
                    of(some)
                ),
            };
            let variation = self.variation(quantity, &tested);
            let variation = variation.filter(|_| self.tables.differences.is_empty());
            sentences
                .push(format!("{verdict}. {}", variation.unwrap_or_default()).trim_end().into());
        }
        if self.tables.summary.iter().any(|row| row.finished() > 0 && row.first_p_holm.is_none()) {
            sentences.push(
                "Where one of two different agents always starts, its result mixes skill with \
                 the first move, so the first player's edge is not tested. To tell them apart, let \
                 the start alternate."
                    .into(),
            );
        }
        sentences
    }

    /// Who beats whom.
    pub(super) fn skill(self) -> Option<String> {
        // The verdicts have said it.
        if self.manifest.decide().is_some() {
            return None;
        }
        let objective = self.manifest.objective();
        let of_a = |row: &SummaryRow| row.evidence(objective, Whose::A);
        let tested = self.rows_where(|row| of_a(row).p_holm.is_some());
        let is_clear = |row: &&SummaryRow| self.is_significant(of_a(row).p_holm);
        let (clear, close): (Vec<_>, Vec<_>) = tested.iter().copied().partition(is_clear);
        let same_rules =
            self.tables.summary.iter().all(|row| row.rules == self.tables.summary[0].rules);
        // The agent that did better, the other, and the result of the first.
        let result = |row: &SummaryRow| {
            let (mean, [a, b]) = (of_a(row).interval(), [&row.agent_a, &row.agent_b]);
            let rules =
                if same_rules { String::new() } else { format!(" under {}", name(&row.rules)) };
            match mean {
                Some(mean) if mean.value < objective.even() => {
                    let of_b = mean.mirrored(objective.even());
                    [name(b), name(a) + &rules, achieves(objective, Some(of_b))]
                }
                _ => [name(a), name(b) + &rules, achieves(objective, mean)],
            }
        };
        if let [row] = tested[..] {
            let ([winner, loser, rate], basis) = (result(row), self.basis(row));
            let p = p_clause(of_a(row).p_holm?);
            return Some(if is_clear(&row) {
                format!("The agent {winner} beats {loser}: it {rate}{basis} ({p}).")
            } else {
                format!(
                    "Neither agent is clearly better: {winner} {rate} against \
                     {loser}{basis} ({p})."
                )
            });
        }
        let list = |rows: &[&SummaryRow]| {
            some(rows.iter().map(|row| {
                let [winner, loser, rate] = result(row);
                format!("{winner} {rate} against {loser}")
            }))
        };
        let (basis, all) = (self.basis(tested.first()?), tested.len());
        let mut sentences = Vec::new();
        if !clear.is_empty() {
            let examples = if clear.len() > MOST_LISTED {
                String::new()
            } else {
                format!(": {}", list(&clear))
            };
            let count = some_of(clear.len(), all);
            sentences.push(format!(
                "One agent is clearly better in {count} of different agents{basis}{examples}."
            ));
        }
        if !close.is_empty() {
            let count =
                if clear.is_empty() { "any matchup".into() } else { some_of(close.len(), all) };
            sentences.push(format!(
                "Neither agent is clearly better in {count}{basis}: {}.",
                list(&close)
            ));
        }
        Some(sentences.join(" "))
    }

    pub(super) fn rankings(self) -> Vec<String> {
        let leagues = self.leagues();
        let scale = match self.manifest.objective().is_race() {
            true => "On the Elo scale",
            false => "Rated in counters a game",
        };
        let describe = |league: &Vec<Rated>| {
            let rated = |all: &[Rated]| {
                some(all.iter().map(|one| {
                    let interval = Some(one.rating).filter(|_| !one.is_anchor());
                    format!("{} at {}", name(&one.row.agent), amount(Some(0.0), interval))
                }))
            };
            let [top, bottom] = [0, league.len() - 1].map(|at| self.level_with(league[at], league));
            let end = |level: &[Rated], rank: &str| match level.len() {
                1 => format!("the {rank} agent is {}", rated(level)),
                _ => format!(
                    "no agent is clearly the {rank}: {} are too close to rank",
                    rated(level)
                ),
            };
            let mut text = format!(
                "{scale} under {}, {}.",
                name(&league[0].row.rules),
                end(&top, "strongest")
            );
            if top.len() < league.len() {
                text += &format!(" {}.", capitalised(&end(&bottom, "weakest")));
            }
            text
        };
        let mut sentences: Vec<_> = leagues.iter().take(MAX_RANKINGS).map(describe).collect();
        if leagues.len() > MAX_RANKINGS {
            let more = counted((leagues.len() - MAX_RANKINGS) as u64, "more ranking");
            sentences.push(format!("The table of ratings has {more}."));
        }
        sentences.extend(self.rating_caution());
        sentences
    }

    pub(super) fn rating_caution(self) -> Option<String> {
        self.leagues().iter().any(|league| league[0].row.includes_first_move).then(|| {
            "The ratings include the first move, which one seat always had. Alternate the start, \
             or add self-play, to take it out."
                .into()
        })
    }

    pub(super) fn lengths(self) -> Option<String> {
        let finished = self.rows_where(|row| row.finished() > 0);
        let [row] = finished[..] else { return self.variation(Quantity::ROLLS, &finished) };
        let (rolls, place) = (&row.rolls, self.place(row.matchup));
        let mean = amount(rolls.mean, rolls.interval());
        Some(match row.finished() {
            1 => format!("The one finished game{place} lasted {mean} rolls."),
            _ => format!(
                "A game{place} lasts {mean} rolls on average. The median is {}, and at least nine games \
                 in ten last from {} to {}.",
                rolls.median?, rolls.p5?, rolls.p95?
            ),
        })
    }

    pub(super) fn luck(self) -> Option<String> {
        let ends = extremes(&self.tables.summary, |row| row.a_variance_saved)?;
        let [least, most] = ends.map(|row| variance_saved(row.a_variance_saved));
        let saved = if least == most { most } else { format!("from {least} to {most}") };
        let what = if self.manifest.objective().is_race() { "win rate" } else { "lead" };
        Some(format!("Adjusting for the luck of the dice saves {saved} of a {what}'s variance."))
    }

    pub(super) fn exact_values(self) -> Option<String> {
        let solved = self.exact_checks();
        let inside = solved.iter().filter(|check| check.is_inside_interval).count();
        let mut entries =
            solved.iter().filter_map(|check| self.manifest.matchups.get(check.row.matchup - 1));
        let (source, exactly) = if entries.any(MatchupEntry::reads_table_file) {
            ("The table of perfect play", "")
        } else {
            ("The solver", "exactly ")
        };
        match solved[..] {
            [] => None,
            [ExactCheck { row, exact, .. }] => Some(format!(
                "{source} gives the first player {exactly}{}{}, which is {} the simulated interval.",
                Scale::of(self.manifest.objective()).exact(exact),
                self.place(row.matchup),
                if inside == 1 { "inside" } else { "outside" }
            )),
            _ => Some(format!(
                "{source} gives a value inside the simulated interval in {} where perfect plays \
                 perfect; by chance alone, about {} of such intervals hold it.",
                some_of(inside, solved.len()),
                self.level()
            )),
        }
    }
}

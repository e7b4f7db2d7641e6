//! What the games show, in sentences that claim no more than the tests do.

use super::Narrator;
use super::layout::name;
use super::number::{amount, count, counted, p_clause, percent, share};
use crate::analysis::{Edge, ExactCheck, RatingRow, SummaryRow, extremes};
use crate::results::MatchupEntry;
use crate::stats::Estimate;

/// The most rule sets whose ranking gets a sentence.
const MAX_RANKINGS: usize = 6;

/// `greedy against random under finkel`
pub fn pairing(row: &SummaryRow) -> String {
    let opponent = if row.agent_a == row.agent_b { "itself".into() } else { name(&row.agent_b) };
    format!("{} against {opponent} under {}", name(&row.agent_a), name(&row.rules))
}

/// `3 of 12 matchups`, or `all 12 matchups`
fn some_of(some: usize, all: usize) -> String {
    match (some, all) {
        (1, 1) => "the one matchup".into(),
        (2, 2) => "both matchups".into(),
        _ if some == all => format!("all {} matchups", count(all as u64)),
        _ => format!("{} of {} matchups", count(some as u64), count(all as u64)),
    }
}

/// What a verdict on `rows` adds if it rests on luck-adjusted rates.
fn basis(rows: &[&SummaryRow]) -> &'static str {
    if rows.iter().any(|row| row.is_adjusted()) { " These rates are luck-adjusted." } else { "" }
}

pub fn holm_clause(tests: usize) -> String {
    format!("after Holm's correction for {}", counted(tests as u64, "test"))
}

pub fn rating(row: &RatingRow) -> String {
    let estimate = Estimate { value: row.rating, low: row.low, high: row.high };
    if row.agent == row.anchor { "0".into() } else { amount(None, Some(estimate)) }
}

impl<'a> Narrator<'a> {
    fn rows_where(self, test: impl Fn(&SummaryRow) -> bool) -> Vec<&'a SummaryRow> {
        self.0.tables.summary.iter().filter(|row| test(row)).collect()
    }

    /// ` (greedy against random under finkel)`, unless the run has no other matchup.
    pub(super) fn place(self, matchup: usize) -> String {
        match &self.tables.summary[..] {
            [_] => String::new(),
            rows => (rows.iter().find(|row| row.matchup == matchup))
                .map_or(String::new(), |row| format!(" for {}", pairing(row))),
        }
    }

    /// What a reader must know before trusting the rest.
    pub(super) fn cautions(self) -> Vec<String> {
        let (rows, mut cautions) = (&self.tables.summary, Vec::new());
        let games: u64 = rows.iter().map(|row| row.games).sum();
        if self.manifest.partial {
            let wanted = self.manifest.matchups.iter().map(|entry| entry.games_wanted).sum();
            cautions.push(format!(
                "These results are PARTIAL: {} of {} were played.",
                count(games),
                counted(wanted, "game")
            ));
        }
        let unfinished: u64 = rows.iter().map(|row| row.unfinished).sum();
        if unfinished > 0 {
            cautions.push(format!(
                "{} of {} reached max_rolls unfinished. Rates and lengths are over finished \
                 games only, so they leave out the longest.",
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
        let tested = self.rows_where(|row| row.first_p_holm.is_some());
        let rate = |row: &SummaryRow| share(row.first_evidence().0.interval());
        let (mut sentences, basis) = (Vec::new(), basis(&tested));
        if let [row] = tested[..] {
            let verdict = match self.edge(row) {
                Some(Edge::First) => "That edge is distinguishable from none",
                Some(_) => "The second player has the edge, and it is distinguishable from none",
                None => "With these games, any edge is not distinguishable from none",
            };
            sentences.push(format!(
                "The first player wins {} of games{}. {verdict} ({}).{basis}",
                rate(row),
                self.place(row.matchup),
                p_clause(row.first_evidence().1.unwrap_or(1.0))
            ));
        } else if let Some([least, most]) =
            extremes(tested.clone(), |row| row.first_evidence().0.rate)
        {
            let favouring = |side| tested.iter().filter(|row| self.edge(row) == side).count();
            let (all, holm) = (tested.len(), holm_clause(tested.len()));
            let clear = |player: &str, some: usize| {
                format!(
                    "The {player} player's edge is distinguishable from none in {}",
                    some_of(some, all)
                )
            };
            let verdict = match (favouring(Some(Edge::First)), favouring(Some(Edge::Second))) {
                (0, 0) => "No matchup shows a clear edge for the first or second player".into(),
                (first, 0) => clear("first", first),
                (0, second) => clear("second", second),
                (first, second) => {
                    format!("{}, and the second player's in {second}", clear("first", first))
                }
            };
            sentences.push(format!(
                "{verdict}, {holm}.{basis} The first player wins from {}{} to {}{}.",
                rate(least),
                self.place(least.matchup),
                rate(most),
                self.place(most.matchup)
            ));
        }
        if self.tables.summary.iter().any(|row| row.finished() > 0 && row.first_p_holm.is_none()) {
            sentences.push(
                "Where one of two different agents always starts, its win rate mixes skill with \
                 the first move, so the first player's edge is not tested. To tell them apart, let \
                 the start alternate."
                    .into(),
            );
        }
        sentences
    }

    pub(super) fn skill(self) -> Option<String> {
        // A test for a fixed number of games does not hold when the games stop at a verdict.
        if self.manifest.decide().is_some() {
            return self.decision();
        }
        let tested = self.rows_where(|row| row.a_p_holm.is_some());
        let [closest, widest] =
            extremes(tested.clone(), |r| Some((r.a_evidence().0.rate? - 0.5).abs()))?;
        let result = |row: &SummaryRow| {
            let (mut agent, mut opponent) = (name(&row.agent_a), name(&row.agent_b));
            let mut rate = row.a_evidence().0.interval()?;
            if rate.value < 0.5 {
                (agent, opponent) = (opponent, agent);
                rate = Estimate {
                    value: 1.0 - rate.value,
                    low: 1.0 - rate.high,
                    high: 1.0 - rate.low,
                };
            }
            let (rate, rules) = (share(Some(rate)), name(&row.rules));
            Some(format!("{agent} wins {rate} of games against {opponent} under {rules}"))
        };
        let unequal = tested.iter().filter(|row| self.is_significant(row.a_evidence().1)).count();
        let basis = basis(&tested);
        if let [row] = tested[..] {
            let not = if unequal == 0 { "not " } else { "" };
            let p = p_clause(row.a_evidence().1?);
            return Some(format!(
                "The agent {}, which is {not}distinguishable from an even match ({p}).{basis}",
                result(row)?
            ));
        }
        let verdict = match unequal {
            0 => "No matchup shows a clear lead for either agent".into(),
            _ => format!(
                "One side is distinguishably ahead in {} between different agents",
                some_of(unequal, tested.len())
            ),
        };
        Some(format!(
            "{verdict}, {}.{basis} At the widest, {}; at the closest, {}.",
            holm_clause(tested.len()),
            result(widest)?,
            result(closest)?
        ))
    }

    pub(super) fn rankings(self) -> Vec<String> {
        let leagues = self.leagues();
        let describe = |league: &Vec<&RatingRow>| {
            let [best, next, last] = [0, 1, league.len() - 1]
                .map(|at| format!("{} at {}", name(&league[at].agent), rating(league[at])));
            format!(
                "Under {}, on the Elo scale with {} as 0, the highest rating is {best}, then \
                 {next}; the lowest is {last}.",
                name(&league[0].rules),
                name(&league[0].anchor)
            )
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
        self.leagues().iter().any(|league| league[0].includes_first_move).then(|| {
            "The ratings include the first move, which one seat always had. Alternate the start, \
             or add self-play, to take it out."
                .into()
        })
    }

    pub(super) fn lengths(self) -> Option<String> {
        let [shortest, longest] = extremes(&self.tables.summary, |row| row.rolls.mean)?;
        let mean = |row: &SummaryRow| amount(row.rolls.mean, row.rolls.interval());
        if shortest.matchup != longest.matchup {
            return Some(format!(
                "The mean length of a game, in rolls, runs from {}{} to {}{}.",
                mean(shortest),
                self.place(shortest.matchup),
                mean(longest),
                self.place(longest.matchup)
            ));
        }
        let (rolls, place) = (&shortest.rolls, self.place(shortest.matchup));
        Some(match shortest.finished() {
            1 => format!("The one finished game{place} lasted {} rolls.", mean(shortest)),
            _ => format!(
                "A game{place} lasts {} rolls on average. The median is {}, and at least nine games \
                 in ten last from {} to {}.",
                mean(shortest),
                rolls.median?,
                rolls.p5?,
                rolls.p95?
            ),
        })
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
                percent(exact),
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

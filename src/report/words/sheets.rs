//! The tables that people read. The terminal, the page, Markdown and LaTeX all show these.

use super::layout::{Grid, Sheet, name};
use super::number::{Scale, UNDEFINED, count, p_value, percent, variance_saved};
use super::quantity::{heading, line_heading, matchup_name, scale};
use crate::analysis::{
    Analysis, Comparison, DiceRow, DiceTestRow, Quantity, Side, SummaryRow, Unit,
};
use crate::game::{Objective, Seat};
use crate::results::{MatchupEntry, Named};
use crate::sim::measure::Measure::{self, *};
use crate::sim::returns::Whose;
use crate::table::{Word, grouped};

const CLEAR: &str = "More than chance explains, after Holm's correction.";
const NOT_EVEN: &str = "Differs from an even result by more than chance, after Holm's correction.";

/// The further measures, by table.
const MEASURES: [(&str, &[Measure]); 7] = [
    ("Choices", &[ChoiceShare, NoMoveShare]),
    ("Leads and comebacks", &[LeadChanges, Comebacks, WinnerMargin]),
    ("Counters of each player", &[NetCounters, PurseRanDry]),
    ("Counters at the end", &[WinnerCounters, Pool, WinnerRicher]),
    ("Errors", &[LossPerGame, LeadLossPerGame, BestMoveShare]),
    ("Errors per decision", &[LossPerDecision, LeadLossPerDecision]),
    (
        "More on the tablet game",
        &[PursesEqual, PoolRanDry, ConversionsTried, ConversionsWon, ConversionSuccess],
    ),
];
/// How many of those, from the top, a terminal shows.
const MAIN_MEASURES: usize = 5;
/// The most rule sets of a scorecard that are its columns.
const SIDE_BY_SIDE: usize = 3;

fn or_blank(text: Option<String>) -> String {
    text.unwrap_or_else(|| UNDEFINED.into())
}

fn if_any(number: u64) -> String {
    or_blank((number > 0).then(|| count(number)))
}

/// A run's tables, each with at most `most` rows.
pub struct Sheets<'a> {
    pub analysis: &'a Analysis,
    pub most: usize,
}

impl Sheets<'_> {
    /// The tables that answer the run's question, the most telling first.
    pub fn main(&self) -> Vec<Sheet> {
        let manifest = &self.analysis.manifest;
        if manifest.scorecard { vec![self.scorecard()] } else { self.of_games(MAIN_MEASURES) }
    }

    pub fn all(&self) -> Vec<Sheet> {
        let mut sheets = if self.analysis.manifest.scorecard { self.main() } else { Vec::new() };
        sheets.extend(self.of_games(MEASURES.len()));
        sheets.extend([self.rolls(), self.dice_tests()]);
        sheets.retain(|sheet| sheet.rows() > 0);
        sheets
    }

    fn of_games(&self, measures: usize) -> Vec<Sheet> {
        let manifest = &self.analysis.manifest;
        let is_alone = manifest.matchups.len() == 1;
        let [asked, other] = manifest.objective().and_other().map(|it| self.outcomes(it));
        let mut sheets = vec![self.comparisons(), asked, self.luck(), self.ratings(), other];
        sheets.extend((is_alone || measures == MEASURES.len()).then(|| self.lengths()));
        let measures = if is_alone { &MEASURES } else { &MEASURES[..measures] };
        sheets.extend(measures.iter().map(|&(title, all)| self.measures(title, all)));
        sheets.retain(|sheet| sheet.rows() > 0);
        if is_alone && !sheets.is_empty() { vec![Sheet::turned("Results", sheets)] } else { sheets }
    }

    /// A few rule sets stand side by side. Many get a row each, with the swept keys as columns.
    fn scorecard(&self) -> Sheet {
        let (manifest, lines) = (&self.analysis.manifest, self.analysis.comparisons());
        let rule_sets = self.rows_where(|row| row.agent_a == row.agent_b);
        let side = |line: &Comparison, row: &SummaryRow| {
            line.sides.iter().position(|it| it.entry.rules.label == row.rules)
        };
        let figure = |line: &Comparison, row: &SummaryRow| {
            let (scale, all) = (scale(line.quantity), line.sides.iter().map(|side| side.estimate));
            or_blank(
                side(line, row).map(|at| scale.write(line.sides[at].estimate, scale.places(all))),
            )
        };
        let is_clear = |line: &Comparison, row: &SummaryRow| {
            side(line, row).is_some_and(|at| line.weight(&line.sides[at]) > 0.0)
        };
        let star = format!("Clearly differs from {}.", name(manifest.baseline_name()));
        let player = format!("Played by {}.", name(&manifest.matchups[0].agent_a.label));
        if rule_sets.len() <= SIDE_BY_SIDE && manifest.swept_keys.is_empty() {
            let mut grid = Grid::new(&lines, lines.len()).text("measure", line_heading);
            for row in rule_sets {
                grid = grid
                    .estimate(&name(&row.rules), |line| figure(line, row))
                    .marked(&star, |line| is_clear(line, row));
            }
            return grid.noted(&player).sheet("Scorecard", "scorecard");
        }
        let mut grid = self.of_matchups(&rule_sets);
        for line in &lines {
            grid = grid
                .estimate(&line_heading(line), |row| figure(line, row))
                .marked(&star, |row| is_clear(line, row));
        }
        grid.sheet("Scorecard", "scorecard")
    }

    /// The differences from the baseline.
    fn comparisons(&self) -> Sheet {
        type Line<'a> = (&'a Comparison<'a>, &'a Side<'a>, bool, usize);
        let (manifest, comparisons) = (&self.analysis.manifest, self.analysis.comparisons());
        let mut rows: Vec<Line> = Vec::new();
        for line in &comparisons {
            let places = scale(line.quantity).places(line.sides.iter().map(|side| side.estimate));
            rows.extend(
                line.sides
                    .iter()
                    .filter(|side| side.change.is_some())
                    .enumerate()
                    .map(|(at, side)| (line, side, at == 0, places)),
            );
        }
        let named = |entry: &MatchupEntry| match manifest.scorecard {
            true => name(&entry.rules.label),
            false => matchup_name(entry, &manifest.matchups),
        };
        let difference = format!("difference from {}", name(manifest.baseline_name()));
        // A comparison of a few matchups is shown whole, however many measures it has.
        let most = if rows.len() <= 2 * self.most { rows.len() } else { self.most };
        Grid::new(&rows, most)
            .text(
                "measure",
                |&(line, _, is_first, _)| {
                    if is_first { line_heading(line) } else { String::new() }
                },
            )
            .text(if manifest.scorecard { "rules" } else { "matchup" }, |row| named(row.1.entry))
            .estimate("estimate", |&(line, side, _, places)| {
                scale(line.quantity).write(side.estimate, places)
            })
            .estimate(&difference, |&(line, side, _, places)| {
                let scale = scale(line.quantity).of_gap();
                side.change
                    .as_ref()
                    .map_or(String::new(), |change| scale.signed(change.amount, places))
            })
            .marked(CLEAR, |row| row.1.change.as_ref().is_some_and(|change| change.is_clear))
            .noted(&format!(
                "The {} intervals are not corrected, so one may exclude 0 and have no star. \
                 Percentages differ in percentage points.",
                percent(manifest.confidence)
            ))
            .sheet("Differences from the baseline", "differences")
    }

    /// A table that starts with whatever tells the matchups of `rows` apart.
    fn of_matchups<'r>(&self, rows: &'r [&'r SummaryRow]) -> Grid<'r, &'r SummaryRow> {
        let manifest = &self.analysis.manifest;
        if manifest.matchups.len() == 1 {
            return Grid::new(rows, 1);
        }
        let entry = |row: &SummaryRow| &manifest.matchups[row.matchup - 1];
        let family = |named: &Named| name(&named.family);
        let alone = rows.iter().all(|row| row.agent_a == row.agent_b);
        let mut grid = Grid::new(rows, self.most)
            .number("#", |row| row.matchup.to_string())
            .varying("rules", |row| family(&entry(row).rules))
            .varying(if alone { "both agents" } else { "A" }, |row| family(&entry(row).agent_a))
            .varying("B", |row| if alone { String::new() } else { family(&entry(row).agent_b) });
        for (axis, key) in manifest.swept_keys.iter().enumerate() {
            let value = |row: &&SummaryRow| entry(row).swept.get(axis)?.as_deref().map(name);
            grid = grid.varying(&name(key), |row| value(row).unwrap_or_default());
        }
        grid
    }

    fn rows_where(&self, test: impl Fn(&SummaryRow) -> bool) -> Vec<&SummaryRow> {
        self.analysis.tables.summary.iter().filter(|row| test(row)).collect()
    }

    fn with<'r>(
        &self,
        grid: Grid<'r, &'r SummaryRow>,
        quantity: Quantity,
    ) -> Grid<'r, &'r SummaryRow> {
        let analysis = self.analysis;
        let is_second = matches!(quantity, Quantity::Other(_, Some(Seat::B)));
        let mut heading = heading(quantity);
        if let (Some(seat), [row]) = (quantity.seat(), &analysis.tables.summary[..])
            && row.agent_a != row.agent_b
        {
            heading.replace_range(..1, &name([&row.agent_a, &row.agent_b][seat as usize]));
        }
        grid.estimates(&heading, scale(quantity), |row| {
            let is_idle = match quantity {
                _ if quantity.is_of_skill() => row.a_p_value.is_none(),
                _ if quantity.outcome().is_some() => row.first_p_value.is_none(),
                // Both seats of self-play have the same figures, unless one always starts.
                _ => is_second && row.agent_a == row.agent_b && !row.has_fixed_starter(),
            };
            Some(analysis.sampled(row.matchup, quantity).filter(|_| !is_idle)?.estimate)
        })
    }

    /// The win rates, or the leads.
    fn outcomes(&self, objective: Objective) -> Sheet {
        let (analysis, [of_a, of_first]) =
            (self.analysis, Whose::BOTH.map(|whose| Quantity::of(objective, whose)));
        let is_asked = objective == analysis.manifest.objective();
        let rows = self.rows_where(|row| is_asked || row.tested(of_a).mean.is_some());
        let games = |row: &&SummaryRow| {
            let why = [(row.partial, " (partial)"), (row.hit_cap, " (hit the cap)")];
            count(row.games) + why.into_iter().find(|why| why.0).map_or("", |why| why.1)
        };
        let mut grid = self.of_matchups(&rows);
        if is_asked {
            grid = grid.varying("games", games).number("unfinished", |row| if_any(row.unfinished));
        }
        let verdict = |row: &SummaryRow| row.verdict.filter(|_| is_asked);
        let is_clear =
            |row: &SummaryRow, quantity| analysis.is_significant(row.tested(quantity).p_holm);
        let grid = self
            .with(grid, of_a)
            .marked(NOT_EVEN, |row| verdict(row).is_none() && is_clear(row, of_a));
        let grid = grid.text("verdict", |row| verdict(row).map_or("", Word::word).to_owned());
        let grid = self.with(grid, of_first).marked(NOT_EVEN, |row| is_clear(row, of_first));
        let grid = grid.number("first player, exact", |row| {
            or_blank(row.solved(of_first).map(|exact| Scale::of(objective).value(exact, 3)))
        });
        let (last, title) = match objective {
            Objective::Race => (Quantity::ROLLS, "Wins and length"),
            Objective::Counters => (Quantity::Other(LeadSpread, None), "Leads"),
        };
        self.with(grid, last).sheet(title, "summary")
    }

    fn luck(&self) -> Sheet {
        let objective = self.analysis.manifest.objective();
        let [of_a, of_first] = Whose::BOTH.map(|whose| Quantity::of(objective, whose).adjusted());
        let rows = self.rows_where(|row| row.tested(of_a).low.is_some());
        let what = if objective.is_race() { "Wins" } else { "Leads" };
        self.with(self.with(self.of_matchups(&rows), of_a), of_first)
            .number("variance saved", |row| variance_saved(row.a_variance_saved))
            .sheet(&format!("{what}, with the luck of the dice taken out"), "summary")
    }

    fn lengths(&self) -> Sheet {
        let rows = self.rows_where(|row| row.finished() > 0);
        let whole = |rolls: Option<u32>| or_blank(rolls.map(|rolls| count(rolls.into())));
        let grid = self
            .of_matchups(&rows)
            .number("fewest rolls", |row| whole(row.rolls.min))
            .number("median rolls", |row| whole(row.rolls.median))
            .number("95th percentile", |row| whole(row.rolls.p95))
            .number("most rolls", |row| whole(row.rolls.max));
        let means = [Unit::Moves, Unit::Turns, Unit::Captures].map(Quantity::Mean);
        means.into_iter().fold(grid, |grid, mean| self.with(grid, mean)).sheet("Lengths", "summary")
    }

    fn measures(&self, title: &str, measures: &[Measure]) -> Sheet {
        let seats = [None, Some(Seat::A), Some(Seat::B)];
        let all = || {
            measures.iter().flat_map(|&measure| seats.map(|seat| Quantity::Other(measure, seat)))
        };
        let rows =
            self.rows_where(|row| all().any(|q| self.analysis.sampled(row.matchup, q).is_some()));
        let entries = &self.analysis.manifest.matchups;
        let standard = match rows.iter().any(|row| entries[row.matchup - 1].judge.is_some()) {
            _ if !measures[0].is_of_errors() => "",
            true => ", in a net's opinion",
            false => " against perfect play",
        };
        let grid = all().fold(self.of_matchups(&rows), |grid, q| self.with(grid, q));
        grid.sheet(&format!("{title}{standard}"), "measures")
    }

    fn ratings(&self) -> Sheet {
        let mut leagues = self.analysis.leagues(self.analysis.manifest.objective());
        leagues.retain(|league| league.len() > 2);
        let rows = leagues.concat();
        let rated = rows.iter().filter(|one| !one.is_anchor());
        let places = Scale::Plain.places(rated.map(|one| one.rating));
        let is_race = self.analysis.manifest.objective().is_race();
        Grid::new(&rows, self.most)
            .varying("rules", |one| name(&one.row.rules))
            .text("agent", |one| name(&one.row.agent))
            .estimate(if is_race { "Elo rating" } else { "rating, in counters a game" }, |one| {
                match one.is_anchor() {
                    true => Scale::Plain.value(0.0, places) + " (the anchor)",
                    false => Scale::Plain.write(one.rating, places),
                }
            })
            .sheet("Ratings", "ratings")
    }

    fn rolls(&self) -> Sheet {
        let rows: Vec<&DiceRow> =
            self.analysis.tables.dice.iter().filter(|row| row.matchup.is_none()).collect();
        Grid::new(&rows, self.most)
            .varying("source", |row| name(&row.source))
            .number("value", |row| row.label())
            .number("count", |row| count(row.count))
            .estimates("observed", Scale::Percent, |row| row.interval())
            .number("expected", |row| Scale::Percent.value(row.expected, 3))
            .sheet("Rolls", "dice")
    }

    fn dice_tests(&self) -> Sheet {
        let mut rows: Vec<&DiceTestRow> = self.analysis.tables.dice_tests.iter().collect();
        // In a log, the flagged players come right after the whole.
        let players = self.analysis.players();
        rows.splice(rows.len() - players.len().., players);
        Grid::new(&rows, self.most)
            .text("source", |row| name(&row.source))
            .number("rolls", |row| count(row.rolls))
            .number("lines skipped", |row| if_any(row.skipped))
            .number("cells skipped", |row| if_any(row.skipped_cells))
            .number("chi-square", |row| or_blank(row.chi_square.map(|x| Scale::Plain.value(x, 2))))
            .number("degrees of freedom", |row| row.df.to_string())
            .number("p", |row| or_blank(row.p_value.map(p_value)))
            .number("p after Holm's correction", |row| {
                or_blank(row.p_holm.filter(|_| rows.len() > 1).map(p_value))
            })
            .number("streak p", |row| or_blank(row.streak_p_value.map(p_value)))
            .sheet("Tests of the dice", "dice_tests")
    }

    pub fn agents(&self) -> Sheet {
        let all = self.analysis.manifest.matchups.iter().flat_map(|m| [&m.agent_a, &m.agent_b]);
        let agents = grouped(all, |agent| (&agent.label, &agent.spec));
        Grid::new(&agents, self.most)
            .text("name", |((label, _), _)| name(label))
            .text("with every option", |((_, spec), _)| name(spec))
            .sheet("Agents", "summary")
    }
}

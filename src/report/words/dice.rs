//! The dice check in words. A test can find a bias; it can never prove that there is none.

use super::layout::{Grid, name, wrap};
use super::number::{
    self, UNDEFINED, count, counted, p_clause, percent, points, share, short, some,
};
use super::{Narrator, Sentence};
use crate::analysis::dice::{BEYOND_CHANCE, Fit};
use crate::analysis::{DiceRow, DiceTestRow};
use crate::results::THROWS_IN_ORDER;
use crate::stats::{Method, POWER};
use crate::table::grouped;

/// The most samples that are described one by one.
const MAX_IN_FULL: usize = 6;
const MAX_LISTED: usize = 30;
/// The length of the longest bar in a terminal.
const BAR: f64 = 30.0;
/// A test that misses so large a shift in a chance says nothing by passing.
const GROSS_BIAS: f64 = 0.3;

fn has_streaks(test: &DiceTestRow) -> bool {
    test.repeats.map(|repeats| repeats as f64) > test.expected_repeats
}

/// What rolls that failed the test of their order do.
fn disorder(test: &DiceTestRow) -> &'static str {
    if has_streaks(test) { "come in streaks" } else { "repeat too seldom" }
}

/// `A 2 came up 36% of the time (33 to 39), where 37.5% is expected.`
fn against_table(row: &DiceRow) -> Sentence {
    let (label, share) = (row.label(), share(row.interval()).replacen(" (", " of the time (", 1));
    let article =
        if label.starts_with('8') || ["11", "18"].contains(&&*label) { "An" } else { "A" };
    Sentence::plain(format!(
        "{article} {label} came up {share}, where {} is expected.",
        percent(row.expected)
    ))
}

impl Narrator {
    /// The tests of rolls from outside games. A log's first is that of all its rolls.
    fn samples(&self) -> Vec<&DiceTestRow> {
        self.tables.dice_tests.iter().filter(|test| test.matchup.is_none()).collect()
    }

    pub fn is_log(&self) -> bool {
        self.tables.dice_tests.first().is_some_and(DiceTestRow::is_whole_log)
    }

    pub(super) fn about_dice(&self) -> Vec<Sentence> {
        let all = self.samples();
        let Some((&test, others)) = all.split_first() else { return Vec::new() };
        let rolls = match (self.is_log(), others.len()) {
            (true, 0 | 1) => format!("These {}", counted(test.rolls, "roll")),
            (true, _) => format!("All {} together", counted(test.rolls, "roll")),
            (false, _) => format!("The {} of {}", counted(test.rolls, "roll"), name(&test.source)),
        };
        let is_own_table = (self.is_log() || test.source == test.die) && !test.die.contains(':');
        let fair = if is_own_table {
            "fair dice".to_owned()
        } else {
            format!("rolls of {}", name(&test.die))
        };
        let (lead, example) = match self.fit(test) {
            Fit::NoRolls => return vec![Sentence::new("There are no rolls to test.", "")],
            Fit::Impossible(row) => (format!("do not look like {fair}"), Some(row)),
            Fit::Failed { p, furthest } if p < BEYOND_CHANCE => {
                (format!("do not look like {fair}"), Some(furthest))
            }
            Fit::Failed { p, furthest } => {
                let tries = count((1.0 / p).round() as u64);
                (
                    format!("are unusual: {fair} come out this odd about 1 time in {tries}"),
                    Some(furthest),
                )
            }
            Fit::Consistent => {
                let agrees = |row: &&DiceRow| {
                    row.low <= Some(row.expected) && Some(row.expected) <= row.high
                };
                let values = self.values_of(test).into_iter().filter(agrees);
                let verdict = if test.streak_p_holm.is_some_and(|p| p < BEYOND_CHANCE) {
                    format!("add up like {fair}, but {}", disorder(test))
                } else if test.detectable_bias.is_some_and(|bias| bias < GROSS_BIAS) {
                    format!("look like {fair}")
                } else {
                    "are too few to judge the dice by".into()
                };
                (verdict, values.max_by(|a, b| a.expected.total_cmp(&b.expected)))
            }
        };
        let mut sentences = vec![Sentence::new(format!("{rolls} {lead}."), "")];
        sentences.extend(example.map(against_table));
        sentences.extend(self.standing_out(test, others).map(Sentence::plain));
        sentences
    }

    fn standing_out(&self, first: &DiceTestRow, others: &[&DiceTestRow]) -> Option<String> {
        let fault = |test: &DiceTestRow| match self.is_significant(test.streak_p_holm) {
            true => disorder(test),
            false => "stand out",
        };
        let flagged = others.iter().filter(|test| self.is_flagged(test));
        let clause = |(fault, tests): (&str, Vec<&&DiceTestRow>)| {
            format!("of {} {fault}", some(tests.iter().map(|it| name(&it.source))))
        };
        match Vec::from_iter(grouped(flagged, |test| fault(test)).into_iter().map(clause)) {
            clauses if !clauses.is_empty() => {
                Some(format!("The rolls {}.", clauses.join(", and those ")))
            }
            _ if let Some(p) = first.streak_p_holm.filter(|&p| self.is_significant(Some(p))) => {
                Some(match p < BEYOND_CHANCE {
                    true => "Their order is beyond chance.".to_owned(),
                    false => format!(
                        "They {}, as happens by chance about 1 time in {}.",
                        disorder(first),
                        count((1.0 / p).round() as u64)
                    ),
                })
            }
            _ if others.len() < 2 => None,
            _ => Some(
                if self.is_log() {
                    "Nobody's rolls stand out."
                } else {
                    "No other dice stand out."
                }
                .into(),
            ),
        }
    }

    /// The tests of one source, for those who want them.
    fn tests_of(&self, test: &DiceTestRow) -> String {
        let mut parts = Vec::new();
        if let (Some(chi_square), Some(p)) = (test.chi_square, test.p_value) {
            let method = match test.method {
                Some(Method::Exact) => " by an exact test",
                Some(Method::Simulated) => " by a simulated test",
                _ => "",
            };
            let corrected = test
                .p_holm
                .filter(|&it| it != p)
                .map(|it| format!("; {} after Holm's correction", p_clause(it)));
            let (chi_square, df) = (short(chi_square, 3), counted(test.df as u64, "degree"));
            parts.push(format!(
                "Chi-square is {chi_square} with {df} of freedom, {}{method}{}.",
                p_clause(p),
                corrected.unwrap_or_default()
            ));
        }
        parts.extend(test.detectable_bias.map(|bias| {
            let (bias, power) = (points(bias), percent(POWER));
            format!("A test cannot prove dice fair: it would catch a shift of {bias} in one value's chance {power} of the time.")
        }));
        if let (Some(repeats), Some(expected), Some(p)) =
            (test.repeats, test.expected_repeats, test.streak_p_holm)
        {
            let among = match test.rolls > THROWS_IN_ORDER && !self.is_log() {
                true => format!(" in the first {} rolls", count(THROWS_IN_ORDER)),
                false => String::new(),
            };
            let expected =
                if expected < 100.0 { short(expected, 1) } else { count(expected.round() as u64) };
            let repeats = counted(repeats, "time");
            parts.push(format!("A value came up again at once {repeats}{among}, where a random order gives about {expected} ({}).", p_clause(p)));
            if self.is_significant(Some(p)) && self.is_log() && has_streaks(test) {
                parts.push("A log that was sorted fails this test too.".into());
            }
        }
        let skipped = [(test.skipped, "line"), (test.skipped_cells, "cell")]
            .into_iter()
            .filter(|it| it.0 > 0);
        let skipped = Vec::from_iter(skipped.map(|(number, what)| counted(number, what)));
        parts.extend(
            (!skipped.is_empty())
                .then(|| format!("Left out as invalid: {}.", skipped.join(" and "))),
        );
        parts.join(" ")
    }

    fn in_full(&self) -> usize {
        if self.is_log() { 1 } else { MAX_IN_FULL }
    }

    /// A paragraph of tests for each of the first sources.
    pub fn dice_tests(&self) -> Vec<String> {
        let heading = |test: &DiceTestRow| {
            if self.is_log() { String::new() } else { format!("{}: ", name(&test.source)) }
        };
        self.samples()
            .into_iter()
            .take(self.in_full())
            .map(|test| heading(test) + &self.tests_of(test))
            .collect()
    }

    /// The blocks of the terminal summary for rolls from outside games.
    pub(super) fn dice_blocks(&self) -> Vec<String> {
        let (mut others, mut blocks) = (self.samples(), Vec::new());
        for (test, tests) in others.drain(..others.len().min(self.in_full())).zip(self.dice_tests())
        {
            blocks.extend([self.value_table(test), wrap(&tests)]);
        }
        others.sort_by_key(|test| !self.is_flagged(test));
        let p_value = |p: Option<f64>| p.map_or(UNDEFINED.into(), number::p_value);
        let flagged = others.iter().filter(|test| self.is_flagged(test)).count();
        let list = Grid::new(&others, MAX_LISTED.max(flagged))
            .text(if self.is_log() { "player" } else { "source" }, |test| name(&test.source))
            .number("rolls", |test| count(test.rolls))
            .number("counts: p", |test| p_value(test.p_holm))
            .number("order: p", |test| p_value(test.streak_p_holm))
            .text("", |test| if self.is_flagged(test) { "flagged" } else { "" }.into())
            .noted("Each p allows for the number of tests, by Holm's correction.");
        blocks.push(list.finish("dice_tests"));
        blocks
    }

    fn value_table(&self, test: &DiceTestRow) -> String {
        let values = self.values_of(test);
        let most = values.iter().map(|row| row.count).max().unwrap_or(0).max(1) as f64;
        let odds = number::odds(&values.iter().map(|row| row.expected).collect::<Vec<_>>());
        let rows: Vec<_> = values.into_iter().zip(odds).collect();
        Grid::new(&rows, rows.len())
            .number("value", |(row, _)| row.label())
            .number("chance", |(_, odds)| odds.clone())
            .number("expected", |(row, _)| percent(row.expected))
            .number("count", |(row, _)| count(row.count))
            .estimate("share", |(row, _)| share(row.interval()))
            .text("", |(row, _)| "█".repeat((BAR * row.count as f64 / most).round() as usize))
            .finish("dice")
    }
}

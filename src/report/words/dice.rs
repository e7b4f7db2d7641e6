//! The dice check in words. A test can find a bias; it can never prove that there is none.

use super::Narrator;
use super::layout::{Grid, name, wrap};
use super::number::{self, UNDEFINED, count, counted, p_clause, percent, points, share, short};
use super::sentences::holm_clause;
use crate::analysis::DiceTestRow;
use crate::analysis::dice::{BEYOND_CHANCE, Fit};
use crate::results::THROWS_IN_ORDER;
use crate::stats::{Method, POWER};
use crate::table::{Word, grouped};

/// The most samples that are described one by one.
const MAX_IN_FULL: usize = 6;
const MAX_LISTED: usize = 40;

/// The verb for rolls that failed their test with `p`, and a sentence on how often fair dice do that.
fn failure(p: f64) -> (&'static str, String) {
    let runs = |p: f64| count((1.0 / p).round() as u64);
    let fair = "Fair dice, which follow the table, give so low a p";
    if p < BEYOND_CHANCE {
        ("do not fit", format!("{fair} in fewer than 1 run in {}.", runs(BEYOND_CHANCE)))
    } else {
        ("stray from", format!("{fair} in about 1 run in {}, so this may be chance.", runs(p)))
    }
}

fn has_streaks(test: &DiceTestRow) -> bool {
    test.repeats.map(|repeats| repeats as f64) > test.expected_repeats
}

/// What rolls that failed the test of their order do.
fn disorder(test: &DiceTestRow) -> &'static str {
    if has_streaks(test) { "come in streaks" } else { "repeat too seldom" }
}

impl<'a> Narrator<'a> {
    /// The samples that are described one by one, and the others: a log's players.
    fn samples(self) -> (Vec<&'a DiceTestRow>, Vec<&'a DiceTestRow>) {
        let mut all: Vec<_> =
            self.0.tables.dice_tests.iter().filter(|t| t.matchup.is_none()).collect();
        let in_full = if self.is_log() { 1 } else { all.len().min(MAX_IN_FULL) };
        let mut others = all.split_off(in_full);
        others.sort_by_key(|test| !self.is_flagged(test));
        (all, others)
    }

    pub(super) fn is_log(self) -> bool {
        self.tables.dice_tests.first().is_some_and(DiceTestRow::is_whole_log)
    }

    fn rolls_of(self, test: &DiceTestRow) -> String {
        if test.is_whole_log() {
            counted(test.rolls, "recorded roll")
        } else {
            format!("{} of {}", counted(test.rolls, "roll"), test.source)
        }
    }

    /// `chi-square 0.438 with 4 degrees of freedom, p = 0.98`
    fn statistic(self, test: &DiceTestRow) -> Option<String> {
        let method = match test.method? {
            Method::Exact => " by an exact test",
            Method::Simulated => " by a simulated test",
            _ => "",
        };
        let mut text = format!(
            "chi-square {} with {} of freedom, {}{method}",
            short(test.chi_square?, 3),
            counted(test.df as u64, "degree"),
            p_clause(test.p_value?)
        );
        if self.corrected_dice_tests() > 1 && !test.is_whole_log() {
            text += &format!(
                "; {} {}",
                p_clause(test.p_holm?),
                holm_clause(self.corrected_dice_tests())
            );
        }
        Some(text)
    }

    fn verdict(self, test: &DiceTestRow) -> String {
        match self.fit(test) {
            Fit::NoRolls => "There are no rolls to test.".into(),
            Fit::Impossible(row) => format!(
                "The rolls do not fit the table: {} came up {}, and the table gives it no chance.",
                row.label(),
                counted(row.count, "time")
            ),
            Fit::Failed { p, furthest } => {
                let (verb, chance) = failure(p);
                format!(
                    "The rolls {verb} the table. Furthest off is {}, with {} where the table has {}. \
                     {chance}",
                    furthest.label(),
                    share(furthest.interval()),
                    percent(furthest.expected)
                )
            }
            Fit::Consistent => Self::consistent(test),
        }
    }

    fn consistent(test: &DiceTestRow) -> String {
        let limit = match test.detectable_bias {
            _ if test.df == 0 => {
                return "The table has one value, and every roll showed it.".into();
            }
            Some(bias) => format!(
                "a shift of about {} in one value's chance would be caught {} of the time, and a \
                 smaller one could well be missed",
                points(bias),
                percent(POWER)
            ),
            None => "with so few rolls, even a gross bias could be missed".into(),
        };
        format!("The rolls are consistent with the table. That does not prove it right: {limit}.")
    }

    /// One sentence on many tests; `what` names them in the plural.
    fn overview(self, tests: &[&DiceTestRow], what: &str) -> Option<String> {
        let tested: Vec<_> = tests.iter().filter(|test| test.p_holm.is_some()).collect();
        let lowest = tested.iter().filter_map(|test| test.p_holm).reduce(f64::min)?;
        let failed: Vec<_> =
            tested.iter().filter(|test| self.is_significant(test.p_holm)).collect();
        let evidence = match self.corrected_dice_tests() {
            1 => p_clause(lowest),
            tests => format!("lowest {} {}", p_clause(lowest), holm_clause(tests)),
        };
        let most = if self.is_log() { failed.len() } else { 5 };
        let mut names: Vec<_> = failed.iter().take(most).map(|test| name(&test.source)).collect();
        if failed.len() > names.len() {
            names.push(format!("and {} more", failed.len() - names.len()));
        }
        Some(if failed.is_empty() {
            format!("{what} are consistent with the dice table ({evidence}).")
        } else {
            let (verb, chance) = failure(lowest);
            format!("{what} {verb} the dice table for {} ({evidence}). {chance}", names.join(", "))
        })
    }

    pub(super) fn dice_in_games(self) -> Option<String> {
        let tests: Vec<_> = self.tables.dice_tests.iter().filter(|t| t.matchup.is_some()).collect();
        let throws = tests.iter().fold(0, |sum: u64, test| sum.saturating_add(test.rolls));
        self.overview(&tests, &format!("The {} throws in the games", count(throws)))
    }

    fn other_samples(self, others: &[&DiceTestRow]) -> [Option<String>; 2] {
        let what = if self.is_log() { "Player by player, the rolls" } else { "The other samples" };
        [self.overview(others, what), self.order_overview(others)]
    }

    /// Whether one source's rolls come in streaks.
    fn order(self, test: &DiceTestRow) -> Option<String> {
        let (repeats, expected, p) = (test.repeats?, test.expected_repeats?, test.streak_p_holm?);
        let verdict = match self.is_significant(Some(p)) {
            false => "The order of the rolls is consistent with chance".to_owned(),
            true => format!("The rolls {}", disorder(test)),
        };
        let among = match test.rolls > THROWS_IN_ORDER && !self.is_log() {
            true => format!("in the first {}, ", count(THROWS_IN_ORDER)),
            false => String::new(),
        };
        let expected =
            if expected < 100.0 { short(expected, 1) } else { count(expected.round() as u64) };
        let mut text = format!(
            "{verdict}: {among}a value came up again at once {}, where a random order gives about \
             {expected} ({}).",
            counted(repeats, "time"),
            p_clause(p)
        );
        if self.is_significant(Some(p)) {
            text += &format!(" {}", failure(p).1);
        }
        if self.is_significant(Some(p)) && self.is_log() && has_streaks(test) {
            text += " A log that was sorted fails this test too.";
        }
        Some(text)
    }

    /// One sentence on the order of many sources' rolls, which names all that fail.
    fn order_overview(self, tests: &[&DiceTestRow]) -> Option<String> {
        let lowest = tests.iter().filter_map(|test| test.streak_p_holm).reduce(f64::min)?;
        let tested = self.tables.dice_tests.iter().filter(|test| !test.is_whole_log());
        let evidence = match tested.filter(|test| test.streak_p_value.is_some()).count() {
            1 => p_clause(lowest),
            tests => format!("lowest {} {}", p_clause(lowest), holm_clause(tests)),
        };
        let failed = tests.iter().filter(|test| self.is_significant(test.streak_p_holm));
        let clause = |(how, tests): (&str, Vec<&&DiceTestRow>)| {
            let names: Vec<_> = tests.iter().map(|test| name(&test.source)).collect();
            format!("{how} for {}", names.join(", "))
        };
        let clauses: Vec<_> =
            grouped(failed, |test| disorder(test)).into_iter().map(clause).collect();
        let each = if self.is_log() { "player" } else { "other sample" };
        Some(match &clauses[..] {
            [] => format!(
                "For each {each}, the order of the rolls is consistent with chance ({evidence})."
            ),
            _ => {
                format!("The rolls {} ({evidence}). {}", clauses.join(", and "), failure(lowest).1)
            }
        })
    }

    fn skipped(test: &DiceTestRow) -> Option<String> {
        let parts = [(test.skipped, "line"), (test.skipped_cells, "cell")];
        let parts: Vec<_> =
            parts.iter().filter(|part| part.0 > 0).map(|part| counted(part.0, part.1)).collect();
        (!parts.is_empty()).then(|| format!("Left out as invalid: {}.", parts.join(" and ")))
    }

    pub(super) fn sample_sentences(self) -> Vec<String> {
        let (in_full, others) = self.samples();
        let describe = |test: &&DiceTestRow| {
            let statistic = self.statistic(test).map_or(String::new(), |text| format!(": {text}"));
            let (rolls, verdict) = (self.rolls_of(test), self.verdict(test));
            let tested = format!("{rolls}, against the table of {}{statistic}.", test.die);
            [Some(format!("{tested} {verdict}")), self.order(test), Self::skipped(test)]
        };
        in_full.iter().flat_map(describe).chain(self.other_samples(&others)).flatten().collect()
    }

    /// The blocks of the terminal summary for rolls from outside games.
    pub(super) fn sample_blocks(self) -> Vec<String> {
        let (in_full, others) = self.samples();
        let mut blocks = Vec::new();
        for test in in_full {
            let heading = format!("{}, against the table of {}.", self.rolls_of(test), test.die);
            let notes = [
                self.statistic(test),
                Some(self.verdict(test)),
                self.order(test),
                Self::skipped(test),
            ];
            let notes: Vec<_> = notes.iter().flatten().map(|note| wrap(note)).collect();
            blocks.extend([wrap(&heading), self.value_table(test), notes.join("\n")]);
        }
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| UNDEFINED.into());
        let flagged = others.iter().filter(|test| self.is_flagged(test)).count();
        let list = Grid::new(&others, MAX_LISTED.max(flagged))
            .text(if self.is_log() { "player" } else { "source" }, |test| name(&test.source))
            .number("rolls", |test| count(test.rolls))
            .number("chi-square", |test| or_dash(test.chi_square.map(|x| format!("{x:.3}"))))
            .number("p", |test| or_dash(test.p_value.map(number::p_value)))
            .number("p (Holm)", |test| or_dash(test.p_holm.map(number::p_value)))
            .text("test", |test| or_dash(test.method.map(|method| method.word().into())))
            .text("could show a bias of", |test| or_dash(test.detectable_bias.map(points)))
            .number("streak p (Holm)", |test| or_dash(test.streak_p_holm.map(number::p_value)))
            .text("", |test| if self.is_flagged(test) { "flagged" } else { "" }.into());
        blocks.push(list.finish("dice_tests"));
        let notes: Vec<_> =
            self.other_samples(&others).iter().flatten().map(|note| wrap(note)).collect();
        blocks.push(notes.join("\n"));
        blocks
    }

    fn value_table(self, test: &DiceTestRow) -> String {
        let values = self.values_of(test);
        let odds = number::odds(&values.iter().map(|row| row.expected).collect::<Vec<_>>());
        let rows: Vec<_> = values.into_iter().zip(odds).collect();
        Grid::new(&rows, rows.len())
            .number("value", |(row, _)| row.label())
            .number("chance", |(_, odds)| odds.clone())
            .number("expected", |(row, _)| percent(row.expected))
            .number("count", |(row, _)| count(row.count))
            .estimate("share", |(row, _)| share(row.interval()))
            .finish("dice")
    }
}

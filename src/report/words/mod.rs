//! Results in words: the terminal summary and the findings of the report.

mod decision;
mod dice;
pub mod layout;
mod measures;
pub mod number;
mod sentences;
mod terminal;

use std::ops::Deref;

pub use self::measures::variance_saved;
use crate::analysis::Analysis;

/// An analysis, with the methods that put it into words.
#[derive(Clone, Copy)]
struct Narrator<'a>(&'a Analysis);

impl Deref for Narrator<'_> {
    type Target = Analysis;

    fn deref(&self) -> &Analysis {
        self.0
    }
}

impl Narrator<'_> {
    fn level(self) -> String {
        number::percent(self.manifest.confidence)
    }
}

/// What the terminal shows.
pub fn summary(analysis: &Analysis) -> String {
    Narrator(analysis).terminal_summary()
}

/// The findings in plain sentences, with their intervals. They are few, however large the run.
pub fn findings(analysis: &Analysis) -> Vec<String> {
    let narrator = Narrator(analysis);
    let mut findings = narrator.cautions();
    findings.extend(narrator.rankings());
    findings.extend(narrator.first_move());
    findings.extend(narrator.exact_values());
    findings.extend(narrator.skill());
    findings.extend(narrator.lengths());
    findings.extend(narrator.measure_sentences());
    findings.extend(narrator.dice_in_games());
    findings.extend(narrator.sample_sentences());
    if !analysis.tables.summary.is_empty() {
        findings.push(format!("Brackets hold {} confidence intervals.", narrator.level()));
    }
    findings
}

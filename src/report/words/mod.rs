//! Results in words: the terminal summary and the findings of the report.

mod decision;
mod dice;
mod differences;
mod judge;
pub mod layout;
pub mod number;
pub mod quantity;
pub mod review;
pub mod search;
mod sentences;
mod sheets;
mod terminal;

use std::ops::Deref;

pub use self::judge::played_by;
pub use self::sheets::Sheets;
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
    /// What the run was asked: what differs from the baseline, who wins, and what moving first is worth.
    fn answers(self) -> Vec<String> {
        let mut answers = self.decision();
        answers.extend(self.against_baseline());
        if self.manifest.scorecard {
            answers.extend(self.unfair_starts());
        } else {
            answers.extend(self.rankings());
            answers.extend(self.skill());
            answers.extend(self.first_move());
        }
        answers.extend(self.exact_values());
        answers
    }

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
    findings.extend(narrator.answers());
    if analysis.tables.differences.is_empty() {
        findings.extend(narrator.lengths());
        findings.extend(narrator.notable_measures());
    }
    findings.extend(narrator.luck());
    findings.extend(judge::judged_by_net(analysis));
    findings.extend(narrator.dice_in_games());
    findings.extend(narrator.sample_sentences());
    if !analysis.tables.summary.is_empty() {
        findings.push(format!(
            "Brackets hold {} confidence intervals. A difference is called clear if it passes a \
             test at that level, corrected for the number of comparisons.",
            narrator.level()
        ));
    }
    findings
}

/// What a reader of the tables alone must know.
pub fn preface(analysis: &Analysis) -> String {
    let narrator = Narrator(analysis);
    let mut sentences = narrator.cautions();
    sentences.push(format!("Brackets hold {} confidence intervals.", narrator.level()));
    sentences.join(" ")
}

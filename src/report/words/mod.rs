//! Results in words: the terminal summary, the JSON document, and the findings of the report.

mod dice;
pub mod layout;
mod measures;
pub mod number;
mod sentences;
mod terminal;

use serde_json::json;

pub use self::measures::variance_saved;
use super::Report;
use super::tables::Tables;
use crate::experiment::manifest::Manifest;

/// The version of the `--json` document.
const JSON_VERSION: u32 = 1;

/// The tables of a run and what they mean, for the functions that put them in words.
#[derive(Clone, Copy)]
struct Study<'a> {
    manifest: &'a Manifest,
    tables: &'a Tables,
}

impl Study<'_> {
    fn is_significant(self, p_value: Option<f64>) -> bool {
        p_value.is_some_and(|p| p < 1.0 - self.manifest.confidence)
    }

    fn level(self) -> String {
        number::percent(self.manifest.confidence)
    }
}

impl Report {
    /// What the terminal shows.
    pub fn summary(&self) -> String {
        Study { manifest: &self.manifest, tables: &self.tables }.terminal_summary()
    }

    /// The document that `--json` prints.
    pub fn json(&self) -> String {
        let Self { manifest, tables } = self;
        let mut document = json!({
            "format_version": JSON_VERSION,
            "program_version": manifest.program_version,
            "title": manifest.title,
            "seed": manifest.seed,
            "confidence": manifest.confidence,
            "partial": manifest.partial,
            "findings": findings(manifest, tables),
        });
        tables.json().for_each(|(name, rows)| document[name] = rows);
        format!("{document:#}")
    }
}

/// The findings in plain sentences, with their intervals. They are few, however large the run.
pub fn findings(manifest: &Manifest, tables: &Tables) -> Vec<String> {
    let study = Study { manifest, tables };
    let mut findings = study.cautions();
    findings.extend(study.rankings());
    findings.extend(study.first_move());
    findings.extend(study.exact_values());
    findings.extend(study.skill());
    findings.extend(study.lengths());
    findings.extend(study.measure_sentences());
    findings.extend(study.dice_in_games());
    findings.extend(study.sample_sentences());
    if !tables.summary.is_empty() {
        findings.push(format!("Brackets hold {} confidence intervals.", study.level()));
    }
    findings
}

//! The rules that were played: board, options and standing.

use serde::Serialize;

use super::Drawing;
use crate::error::Result;
use crate::report::charts::boards;
use crate::results::Manifest;
use crate::rules::Rules;
use crate::table::grouped;

const MOST_RULE_SETS: usize = 12;
/// The most values of a swept key that are listed.
const MOST_VALUES: usize = 20;
const BOARD_WIDTH: f64 = 480.0;

/// A rule set, with those of its swept variants that have the same board and route.
#[derive(Serialize)]
pub struct RuleSet {
    name: String,
    board: Drawing,
    /// Each key and its values.
    options: Vec<(String, String)>,
    /// Each claim that holds for all variants, after its source.
    standing: Vec<(&'static str, String)>,
}

impl RuleSet {
    fn new(name: &str, variants: &[Rules]) -> Result<Self> {
        let settings = variants.iter().flat_map(|rules| rules.resolved().options);
        let listed = |(key, settings): (String, Vec<(String, String)>)| {
            let values = grouped(settings, |setting| setting.1.clone());
            let mut listed: Vec<_> = values.iter().take(MOST_VALUES).map(|v| v.0.clone()).collect();
            if values.len() > MOST_VALUES {
                listed.push(format!("and {} more", values.len() - MOST_VALUES));
            }
            (key, listed.join("; "))
        };
        let claims = grouped(variants.iter().flat_map(Rules::standing), |claim| claim.1.clone());
        let shared = claims.into_iter().filter(|(_, holders)| holders.len() == variants.len());
        let description = format!("The board and route of {name}");
        Ok(Self {
            name: name.to_owned(),
            board: Drawing::new(&boards::route(variants[0].route()), BOARD_WIDTH, &description)?,
            options: grouped(settings, |setting| setting.0.clone())
                .into_iter()
                .map(listed)
                .collect(),
            standing: shared.map(|(claim, holders)| (holders[0].0.name(), claim)).collect(),
        })
    }
}

/// The rule sets of a run, and how many more there are than the page has room for.
pub fn played(manifest: &Manifest) -> Result<(Vec<RuleSet>, usize)> {
    let mut all = Vec::new();
    for (label, entries) in grouped(&manifest.matchups, |entry| &entry.rules.label) {
        let named = &entries[0].rules;
        let rules = named.spec.parse::<Rules>();
        all.push((named, rules.map_err(|error| error.about(format!("the rules `{label}`")))?));
    }
    let groups = grouped(all, |(named, rules)| {
        let spec = rules.resolved();
        (&named.family, ["route", "rosettes"].map(|key| spec.text(key).map(str::to_owned)))
    });
    let left_out = groups.len().saturating_sub(MOST_RULE_SETS);
    let rule_sets = groups.into_iter().take(MOST_RULE_SETS).map(|((family, _), members)| {
        let name = if let [(only, _)] = &members[..] { &only.label } else { family };
        RuleSet::new(name, &Vec::from_iter(members.into_iter().map(|member| member.1)))
    });
    Ok((rule_sets.collect::<Result<_>>()?, left_out))
}

//! Swept keys, as further columns of the tables that have rows for matchups or agents.

use std::collections::HashMap;

use super::column::{Column, Fields, Values, columns};
use super::row::{MeasureRow, RatingRow, SummaryRow, WinRateRow};
use crate::experiment::manifest::{Manifest, Named};
use crate::options::{Spec, fold_name};

/// One swept key.
#[derive(Clone, Debug, PartialEq)]
pub struct Swept {
    name: String,
    /// One for each matchup.
    values: Values,
    /// For each rule set and each agent that the key varies, the index of a matchup that has it.
    rules: HashMap<String, usize>,
    agents: HashMap<String, usize>,
}

/// A row that swept keys apply to.
pub trait SweptRow: Fields {
    /// The column that the keys follow.
    const AFTER: &str;
    /// The index of a matchup that has this row's value of `key`.
    fn source(&self, key: &Swept) -> Option<usize>;
}

macro_rules! of_matchup {
    ($($row:ty => $after:literal),+) => {$(
        impl SweptRow for $row {
            const AFTER: &str = $after;

            fn source(&self, _: &Swept) -> Option<usize> {
                self.matchup.checked_sub(1)
            }
        }
    )+};
}

of_matchup!(SummaryRow => "agent_b", MeasureRow => "rules", WinRateRow => "opponent");

impl SweptRow for RatingRow {
    const AFTER: &str = "agent";

    fn source(&self, key: &Swept) -> Option<usize> {
        key.rules.get(&self.rules).or(key.agents.get(&self.agent)).copied()
    }
}

impl Named {
    /// The options that a sweep set, which the label has after those of the family.
    pub fn swept_options(&self) -> Vec<(String, String)> {
        let added = self.label.strip_prefix(&self.family).and_then(|rest| rest.get(1..));
        let spec = added.and_then(|options| Spec::parse(&format!("swept:{options}")).ok());
        spec.map(|spec| spec.options).unwrap_or_default()
    }

    /// `column` is `key` or `NAME.key`.
    fn is_varied_by(&self, column: &str) -> bool {
        let (target, key) = column.rsplit_once('.').map_or((None, column), |(t, k)| (Some(t), k));
        let family = fold_name(&self.family) + ":";
        target.is_none_or(|target| family.starts_with(&format!("{target}:")))
            && self.swept_options().iter().any(|option| option.0 == key)
    }
}

pub fn keys(manifest: &Manifest) -> Vec<Swept> {
    let taken = [
        columns::<SummaryRow>(&[]),
        columns::<MeasureRow>(&[]),
        columns::<WinRateRow>(&[]),
        columns::<RatingRow>(&[]),
    ]
    .concat();
    let swept = |(index, key): (usize, &String)| {
        let texts: Vec<_> =
            manifest.matchups.iter().map(|entry| entry.swept.get(index)?.as_deref()).collect();
        let (mut rules, mut agents) = (HashMap::new(), HashMap::new());
        for (at, entry) in manifest.matchups.iter().enumerate() {
            let varied = |named: &Named| named.is_varied_by(key).then(|| (named.label.clone(), at));
            rules.extend(varied(&entry.rules));
            agents.extend([&entry.agent_a, &entry.agent_b].into_iter().filter_map(varied));
        }
        let prefix = if taken.iter().any(|(name, _)| name == key) { "swept_" } else { "" };
        Swept { name: format!("{prefix}{key}"), values: Values::infer(&texts), rules, agents }
    };
    manifest.swept_keys.iter().enumerate().map(swept).collect()
}

/// The columns of `rows`, with one for each of `keys`.
pub fn columns_with<R: SweptRow>(keys: &[Swept], rows: &[R]) -> Vec<Column> {
    let mut all = columns(rows);
    let at = all.iter().position(|column| column.0 == R::AFTER).map_or(all.len(), |at| at + 1);
    let column =
        |key: &Swept| (key.name.clone(), key.values.pick(rows.iter().map(|row| row.source(key))));
    all.splice(at..at, keys.iter().map(column));
    all
}

//! Pairs each matchup with its like under the baseline.

use std::collections::{BTreeSet, HashMap};

use crate::error::{Error, Result};
use crate::experiment::design::Entry;
use crate::experiment::place::Place;
use crate::options::{fold_name, unknown};
use crate::results::{MatchupEntry, Named};
use crate::table::grouped;

/// The places of a matchup's three names.
const RULES: usize = 0;
const A: usize = 1;
const B: usize = 2;

fn names(entry: &MatchupEntry) -> [&Named; 3] {
    [&entry.rules, &entry.agent_a, &entry.agent_b]
}

/// A rule set or agent as it is listed, with all its swept variants, or one of those variants.
struct Baseline {
    name: String,
    is_rules: bool,
    has_variants: bool,
}

impl Baseline {
    fn find(given: &str, entries: &[MatchupEntry]) -> Result<Self> {
        let all =
            entries.iter().flat_map(|entry| names(entry).into_iter().zip([true, false, false]));
        let known: BTreeSet<_> = all
            .flat_map(|(named, is_rules)| [(&named.family, is_rules), (&named.label, is_rules)])
            .collect();
        let wanted = spelling(given);
        let mut found = known.iter().filter(|(name, _)| spelling(name) == wanted);
        let Some(&(name, is_rules)) = found.next() else {
            let known = known.iter().map(|(name, _)| name);
            return Err(unknown("rule set or agent of this experiment", given, known));
        };
        if found.any(|other| other.1 != is_rules) {
            let cause = format!("`{given}` names both a rule set and an agent");
            return Err(Error::input(cause).with_fix("rename one of them"));
        }
        let is_varied = |named: &Named| named.family == *name && !named.swept.is_empty();
        let has_variants = entries.iter().flat_map(names).any(is_varied);
        Ok(Self { name: name.clone(), is_rules, has_variants })
    }

    /// A matchup's labels, with `None` in each place that the baseline has.
    fn pattern<'a>(&self, entry: &'a MatchupEntry) -> [Option<&'a str>; 3] {
        [RULES, A, B].map(|place| {
            let named = names(entry)[place];
            let name = if self.has_variants { &named.family } else { &named.label };
            (self.is_rules != (place == RULES) || *name != self.name)
                .then_some(named.label.as_str())
        })
    }

    /// The places in which the baseline may stand in for a matchup's own names, best first.
    fn substitutions(&self, entry: &MatchupEntry) -> &'static [&'static [usize]] {
        match (self.is_rules, entry.agent_a.label == entry.agent_b.label) {
            (true, _) => &[&[RULES]],
            (false, true) => &[&[A, B]],
            (false, false) => &[&[A], &[B]],
        }
    }
}

/// One spelling of a name, whatever its case and the order of its options.
fn spelling(name: &str) -> String {
    let Ok(mut entry) = Entry::parse(name, &Place::default()) else { return fold_name(name) };
    entry.written.options.sort();
    entry.label()
}

/// Sets the `baseline` of each matchup that has a like under the rule set or agent `given`.
/// A scorecard's baseline is a rule set, by default the first.
pub fn assign(given: Option<&str>, scorecard: bool, entries: &mut [MatchupEntry]) -> Result<()> {
    let baseline = match given {
        Some(given) => Baseline::find(given, entries)?,
        None if scorecard && entries.iter().any(|other| other.rules != entries[0].rules) => {
            Baseline { name: entries[0].rules.label.clone(), is_rules: true, has_variants: false }
        }
        None => return Ok(()),
    };
    if scorecard && !baseline.is_rules {
        let cause = format!("a scorecard compares rule sets, and `{}` is an agent", baseline.name);
        return Err(Error::input(cause).with_fix("name one of the rule sets"));
    }
    let by_pattern: HashMap<_, _> =
        grouped(&*entries, |entry| baseline.pattern(entry)).into_iter().collect();
    let like = |entry: &MatchupEntry| {
        baseline.substitutions(entry).iter().find_map(|places| {
            let mut pattern = baseline.pattern(entry);
            // A matchup with the baseline in that place would be compared with itself.
            places.iter().try_for_each(|&place| pattern[place].take().map(drop))?;
            let has_same_values = |other: &&&MatchupEntry| {
                let places = [RULES, A, B].into_iter().filter(|&place| pattern[place].is_none());
                let mut axes = places.flat_map(|place| &names(other)[place].swept);
                !baseline.has_variants || axes.all(|&axis| other.swept[axis] == entry.swept[axis])
            };
            by_pattern.get(&pattern)?.iter().find(has_same_values).map(|other| other.matchup)
        })
    };
    let likes: Vec<_> = entries.iter().map(like).collect();
    if likes.iter().all(Option::is_none) {
        let variant = entries.iter().flat_map(names).find(|named| named.family == baseline.name);
        let fix = match variant.filter(|_| baseline.has_variants) {
            Some(variant) => format!("name one swept variant, such as `{}`", variant.label),
            None if baseline.is_rules => "list a second rule set in `rules`".to_owned(),
            None => "let it and another agent play the same opponent: list a third agent, or set \
                     pairing = \"all\"; with two agents, the win rate is the comparison"
                .to_owned(),
        };
        let cause = format!("no matchup can be compared with one of `{}`", baseline.name);
        return Err(Error::input(cause).with_fix(fix));
    }
    entries.iter_mut().zip(likes).for_each(|(entry, like)| entry.baseline = like);
    Ok(())
}

//! From lists, a pairing and a sweep to matchups.

use crate::error::Result;
use crate::experiment::design::Design;
use crate::experiment::settings::Pairing;
use crate::experiment::space::{Cast, Space, refuse_too_many};
use crate::host::Host;
use crate::results::MatchupEntry;
use crate::sim::matchup::Matchup;

/// Every matchup: by rule set, then by pair of agents, then by swept values, the last key fastest.
pub fn matchups(design: &Design, host: &Host) -> Result<Vec<(MatchupEntry, Matchup)>> {
    let space = Space::new(design)?;
    let sizes = space.trios.iter().map(|&trio| space.size(&[trio]));
    refuse_too_many(sizes.sum::<Result<f64>>()?, design)?;
    let (mut casts, mut is_alone) = (Vec::new(), Vec::new());
    for &trio in &space.trios {
        for point in space.points(&[trio])? {
            casts.push(space.cast(trio, &point, host)?);
            is_alone.push(trio[1] == trio[2]);
        }
    }
    let objective = Cast::objective(&casts, design);
    let matchup = |(index, cast): (usize, Cast)| {
        let mut gather = design.settings.gather.statistics;
        if design.settings.pairing == Pairing::Scorecard && is_alone[index] {
            gather.drama |= objective.is_race();
            // The net is at hand to judge. Against a weak opponent, luck would only add noise.
            gather.luck |= cast.agents[0].has_usual_net(objective);
        }
        cast.matchup(index + 1, objective, gather, design, host)
    };
    casts.into_iter().enumerate().map(matchup).collect()
}

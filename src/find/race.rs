//! Successive halving (Karnin, Koren and Somekh, 2013): ever more games for ever fewer candidates.

use super::budget::Budget;
use super::cost::PER_MATCHUP;
use super::lab::{Lab, Tried};
use super::ranking::{ONE_ERROR, Ranking, Standing};
use super::trial::{FIRST_LOOK, Order};
use crate::error::Result;

/// Each round has this many times the games of the one before.
const GROWTH: u64 = 4;

/// The best of `field`, which are sound, as many as the shortlist has.
pub fn finalists(
    lab: &Lab,
    budget: &Budget,
    ranking: &Ranking,
    mut field: Vec<Tried>,
) -> Result<Vec<Tried>> {
    let (keep, most) = (lab.problem.wish.keep, budget.games);
    let is_worth =
        |&games: &u64| games > 2 * FIRST_LOOK && games as f64 * budget.per_game > budget.setup;
    // The shortlist plays its full games afresh, so the last round needs fewer.
    let rounds =
        std::iter::successors(Some(most / 2), |games| Some(games / GROWTH).filter(is_worth));
    let rounds = Vec::from_iter(rounds);
    let standing = |one: &Tried, hope| ranking.standing(&one.trial.readings, hope);
    for &games in rounds.iter().rev() {
        let mut worst = Vec::from_iter(field.iter().map(|one| standing(one, -1.0)));
        worst.sort_by(Standing::order);
        // Even at its best, it would be behind a whole shortlist at their worst.
        field.retain(|one| {
            worst.get(keep - 1).is_none_or(|bar| standing(one, 1.0).order(bar).is_le())
        });
        if field.len() <= keep {
            break;
        }
        field.sort_by(|a, b| standing(a, ONE_ERROR).order(&standing(b, ONE_ERROR)));
        let each = budget.setup + PER_MATCHUP + games as f64 * budget.per_game;
        field.truncate(((budget.for_race / rounds.len() as f64 / each) as usize).max(2 * keep));
        let behind = field.extract_if(.., |one| one.trial.games < games);
        let spots = Vec::from_iter(behind.map(|one| one.spot));
        let tried =
            lab.try_as(&format!("{games} games for the best"), &spots, &Order::to_search(games))?;
        field.extend(tried.into_iter().filter(Tried::is_sound));
    }
    field.sort_by(|a, b| standing(a, 0.0).order(&standing(b, 0.0)));
    field.truncate(keep);
    Ok(field)
}

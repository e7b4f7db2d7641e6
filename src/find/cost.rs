//! What games, tables and nets cost. Work is counted in seconds of one core of a typical machine,
//! from the agents and the rules alone, so that a search does the same on any machine.

use crate::agent::Strategy;
use crate::agent::spec::AgentSpec;
use crate::game::{Game, Seat};
use crate::host::Host;
use crate::learn::NetSource;
use crate::rules::with_game;
use crate::sim::matchup::Matchup;
use crate::solve::Solvable;

const NANOSECOND: f64 = 1e-9;
/// Building a matchup, and reading its measures a few times.
pub const PER_MATCHUP: f64 = 1.5e-3;
const PER_POSITION: f64 = 500.0 * NANOSECOND;
const PER_NET: f64 = 20.0;
const PER_TRAINING_GAME: f64 = 1e-4;

/// In nanoseconds, for each roll of either player.
fn of_agent(agent: &AgentSpec) -> f64 {
    let option = |key| agent.resolved().text(key).and_then(|text| text.parse::<u32>().ok());
    let looking_ahead =
        |leaf: f64| (1..option("depth").unwrap_or(1)).fold(leaf, |cost, _| cost * 10.0);
    match &agent.strategy {
        Strategy::Random | Strategy::Priority(_) => 1.5,
        Strategy::Perfect(_) => 12.0,
        Strategy::Weighted(_) => 20.0,
        Strategy::Learned(learned) => looking_ahead(if learned.searches() { 200.0 } else { 28.0 }),
        Strategy::Search(_) => {
            option("playouts").map_or(looking_ahead(100.0), |it| 60.0 * f64::from(it))
        }
        Strategy::BestResponse => 100.0,
        Strategy::Batched(_) => 500.0,
        Strategy::External(_) | Strategy::Custom(_) => 5000.0,
    }
}

pub fn per_roll(matchup: &Matchup) -> f64 {
    let drama = if matchup.gather.drama { 4.0 } else { 0.0 };
    let judge = if matchup.judged_key().is_some() { 130.0 } else { 0.0 };
    let game = if matchup.rules.birds().is_empty() { 1.0 } else { 4.0 };
    game * (matchup.agents.iter().map(of_agent).sum::<f64>() + drama + judge) * NANOSECOND
}

/// Before any game has shown how long they are.
pub fn per_game(matchup: &Matchup) -> f64 {
    let pieces =
        with_game!(&matchup.rules, game => game.pieces(&game.start(Seat::A), Seat::A).len());
    1.5 * pieces as f64 * f64::from(matchup.rules.route().steps()) * per_roll(matchup)
}

/// A table or a net that must be made before the first game.
#[derive(Clone)]
pub struct Tool {
    /// The same for all who share it.
    pub name: String,
    pub work: f64,
    /// 0 for a net.
    pub positions: u64,
}

pub fn tools(matchup: &Matchup, host: &Host) -> Vec<Tool> {
    let table = |objective| {
        let positions = with_game!(&matchup.rules, game => game.table_size(objective, host));
        let name = format!("{} {objective:?}", matchup.rules.identity());
        Tool { name, work: positions as f64 * PER_POSITION, positions }
    };
    let of_agent = |agent: &AgentSpec| match &agent.strategy {
        Strategy::Perfect(perfect) if perfect.table.is_none() => Some(table(perfect.objective)),
        Strategy::BestResponse => {
            let Tool { work, positions, .. } = table(matchup.objective);
            Some(Tool {
                name: matchup.rules.identity() + &agent.identity(),
                work: 10.0 * work,
                positions,
            })
        }
        _ => None,
    };
    let net = |source: NetSource| {
        let NetSource::Recipe(recipe) = &source else { return None };
        let work = recipe.training.map_or(PER_NET, |games| games as f64 * PER_TRAINING_GAME);
        let name = matchup.rules.identity() + &recipe.agent();
        let is_built_in = with_game!(&matchup.rules, game => source.is_built_in(game));
        (!is_built_in).then_some(Tool { name, work, positions: 0 })
    };
    let judge = matchup.judged_key().filter(|_| matchup.judge.is_none());
    (matchup.agents.iter().filter_map(of_agent))
        .chain(judge.map(|_| table(matchup.objective)))
        .chain(matchup.net_sources().into_iter().flatten().filter_map(net))
        .collect()
}

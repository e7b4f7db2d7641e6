//! A checked search: its space, its measures, and how a place in the space becomes matchups.

use std::collections::HashSet;

use super::cost::{self, Tool};
use crate::agent::Strategy;
use crate::agent::spec::AgentSpec;
use crate::analysis::{Gauge, Quantity};
use crate::error::{Error, Result};
use crate::experiment::design::Design;
use crate::experiment::settings::Pairing;
use crate::experiment::space::{Cast, POSITION, Point, Space, Trio};
use crate::experiment::wish::{Aim, Wish};
use crate::host::Host;
use crate::options::{fold_key, unknown};
use crate::results::MatchupEntry;
use crate::sim::matchup::{Gather, Matchup};
use crate::sim::returns::Whose;

/// A quick agent that plays somewhat like a strong one.
const STAND_IN: &str = "priority:prefer=hold-middle+capture+rosette+escape+safe";

/// Where a candidate is: among which matchups of the pairing, and at which swept values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub group: usize,
    pub point: Point,
}

pub struct Problem<'a> {
    pub space: Space<'a>,
    pub wish: Wish,
    /// In the order of [`Wish::measures`], each with the place in a group of the matchup that gives it.
    pub gauges: Vec<(Gauge, usize)>,
    /// The matchups that make one candidate: a rule set's whole scorecard, or else a single one.
    pub groups: Vec<Vec<Trio>>,
    /// The number of candidates in each group.
    pub sizes: Vec<f64>,
}

/// The matchups of one spot that some measure needs.
pub struct Candidate {
    pub matchups: Vec<(MatchupEntry, Matchup)>,
    /// For each measure, the index of its matchup.
    pub sources: Vec<usize>,
    /// Those that are its own, and not made for a listed rule set before the search.
    pub tools: Vec<Tool>,
}

impl<'a> Problem<'a> {
    pub fn new(design: &'a Design, wish: &Wish) -> Result<Self> {
        refuse_idle_settings(design)?;
        let space = Space::new(design)?;
        space.check_values()?;
        let is_scorecard = design.settings.pairing == Pairing::Scorecard;
        let groups = space.trios.chunk_by(|one, other| is_scorecard && one[0] == other[0]);
        let groups = Vec::from_iter(groups.map(<[Trio]>::to_vec));
        let sizes = groups.iter().map(|trios| space.size(trios)).collect::<Result<Vec<_>>>()?;
        if sizes.iter().sum::<f64>() < 2.0 {
            let fix = "let more vary under [sweep], as in pieces = \"3..5\"";
            return Err(wish.places[&wish.objective].refuse("there is only one candidate", fix));
        }
        let opponents = groups[0][1..].iter().map(|trio| design.agents[trio[2]].label());
        let opponents = is_scorecard.then(|| Vec::from_iter(opponents));
        let (mut gauges, mut spelled) = (Vec::new(), wish.clone());
        for name in wish.measures() {
            let found = gauge(name, wish, opponents.as_deref());
            let (gauge, source) = found.map_err(|error| wish.places[name].blame(error))?;
            let is_fixed = |seat: usize| groups.iter().all(|it| it[0][seat] == groups[0][0][seat]);
            if matches!(gauge, Gauge::Quantity(it) if it.is_of_skill())
                && !is_fixed(1)
                && !is_fixed(2)
            {
                let cause =
                    format!("`{name}` would compare different agents against different opponents");
                return Err(wish.places[name]
                    .refuse(cause, "list two agents, and sweep the options of the first"));
            }
            // The scorecard spells an opponent as it is listed.
            if let Gauge::Against(_, label) = &gauge {
                let prefix = name.split_inclusive("_against_").next().unwrap_or_default();
                let all = spelled.require.iter_mut().map(|it| &mut it.measure);
                let all = all.chain([&mut spelled.objective]).filter(|it| *it == name);
                all.for_each(|it| *it = format!("{prefix}{label}"));
            }
            gauges.push((gauge, source));
        }
        Ok(Self { space, wish: spelled, gauges, groups, sizes })
    }

    pub fn design(&self) -> &'a Design {
        self.space.design
    }

    pub fn size(&self) -> f64 {
        self.sizes.iter().sum()
    }

    pub fn spots(&self) -> Result<Vec<Spot>> {
        let mut spots = Vec::new();
        for (group, trios) in self.groups.iter().enumerate() {
            spots.extend(self.space.points(trios)?.into_iter().map(|point| Spot { group, point }));
        }
        Ok(spots)
    }

    /// Whether every candidate of the group has the same rules.
    pub fn has_fixed_rules(&self, group: usize) -> bool {
        let mut axes = self.design().sweep.iter().enumerate();
        axes.all(|(at, axis)| {
            axis.key == POSITION || !self.space.varies(self.groups[group][0], at)[0]
        })
    }

    /// Whether it asks for the options of B against which A does best, and so for the worst of them.
    pub fn seeks_weakest(&self) -> bool {
        let varies = |seat: usize| {
            (0..self.design().sweep.len()).any(|it| self.space.varies(self.groups[0][0], it)[seat])
        };
        let is_of_skill = matches!(self.gauges[0].0, Gauge::Quantity(it) if it.is_of_skill());
        is_of_skill && self.wish.aim == Aim::Maximise && varies(2) && !varies(1)
    }

    pub fn compares_rules(&self) -> bool {
        self.design().rules.len() > 1 || !self.has_fixed_rules(0)
    }

    /// A figure with no interval means something only at the full number of games.
    pub fn has_intervals(&self) -> bool {
        self.gauges.iter().all(|gauge| gauge.0.has_interval())
    }

    /// Whether a measure needs a table or a net, whoever plays.
    pub fn needs_judge(&self) -> bool {
        let mut gather = self.design().settings.gather.statistics;
        self.gauges.iter().for_each(|gauge| gauge.0.require(&mut gather));
        gather.luck || gather.errors
    }

    /// With `stand_in`, a quick agent takes the place of each that needs a table or a net.
    pub fn candidate(&self, spot: &Spot, stand_in: bool, host: &Host) -> Result<Candidate> {
        let (design, trios) = (self.design(), &self.groups[spot.group]);
        let mut needed = Vec::from_iter(self.gauges.iter().map(|gauge| gauge.1));
        needed.sort_unstable();
        needed.dedup();
        let casts = needed.iter().map(|&at| self.space.cast(trios[at], &spot.point, host));
        let casts = casts.collect::<Result<Vec<_>>>()?;
        let objective = Cast::objective(&casts, design);
        let mut matchups = Vec::new();
        for (&source, mut cast) in needed.iter().zip(casts) {
            let mut gather =
                Gather { luck: design.settings.gather.statistics.luck, ..Gather::default() };
            for ((gauge, _), name) in
                self.gauges.iter().zip(self.wish.measures()).filter(|it| it.0.1 == source)
            {
                if gauge.needs_counters() && cast.rules.counters_each().is_none() {
                    let error = Error::input(format!(
                        "`{}` has no counters, and so no `{name}`",
                        cast.rules
                    ));
                    return Err(error.with_fix("choose another measure, or the rules `tablet`"));
                }
                gauge.require(&mut gather);
                // As on a scorecard: the net is at hand to take the luck out.
                gather.luck |= gauge.quantity()
                    == Some(Quantity::of(objective, Whose::FirstPlayer))
                    && !stand_in
                    && cast.agents.iter().all(|agent| agent.has_usual_net(objective));
            }
            for agent in cast.agents.iter_mut().filter(|agent| stand_in && is_strong(agent)) {
                *agent = STAND_IN.parse()?;
            }
            matchups.push(cast.matchup(matchups.len() + 1, objective, gather, design, host)?);
        }
        let sources = self.gauges.iter().map(|gauge| needed.partition_point(|&at| at < gauge.1));
        let mut candidate = Candidate { matchups, sources: sources.collect(), tools: Vec::new() };
        let shared = self.shared_part(spot.group, &candidate)?;
        let shared = shared.iter().flat_map(|matchup| cost::tools(matchup, host));
        let mut names = HashSet::<_>::from_iter(shared.map(|tool| tool.name));
        let tools = candidate.matchups.iter().flat_map(|(_, matchup)| cost::tools(matchup, host));
        candidate.tools = tools.filter(|tool| names.insert(tool.name.clone())).collect();
        Ok(candidate)
    }

    /// What all candidates of the group have in common, as matchups that need the same tools.
    pub fn shared_part(&self, group: usize, candidate: &Candidate) -> Result<Vec<Matchup>> {
        let part = |(entry, matchup): &(MatchupEntry, Matchup)| {
            let mut matchup = matchup.clone();
            for (agent, named) in matchup.agents.iter_mut().zip([&entry.agent_a, &entry.agent_b]) {
                if !named.swept.is_empty() {
                    *agent = "random".parse()?;
                }
            }
            Ok(matchup)
        };
        candidate.matchups.iter().filter(|_| self.has_fixed_rules(group)).map(part).collect()
    }
}

fn is_strong(agent: &AgentSpec) -> bool {
    matches!(agent.strategy, Strategy::Perfect(_) | Strategy::Learned(_) | Strategy::BestResponse)
}

impl Candidate {
    pub fn setup(&self) -> f64 {
        self.tools.iter().map(|tool| tool.work).sum()
    }

    pub fn per_game(&self) -> f64 {
        self.matchups.iter().map(|(_, matchup)| cost::per_game(matchup)).sum()
    }
}

fn refuse_idle_settings(design: &Design) -> Result<()> {
    let settings = &design.settings;
    let given = [
        ("precision", settings.precision.is_some(), "set `games`, which the shortlist plays"),
        ("decide", settings.decide.is_some(), "set `games`, which the shortlist plays"),
        ("focus", settings.focus.is_some(), "take it out: the report opens with the winner"),
        ("baseline", settings.baseline.is_some(), "take it out"),
        (
            "gather",
            settings.gather.rows || settings.gather.moves,
            "run the winner on its own for its `games` and `moves`",
        ),
    ];
    let Some((key, _, fix)) = given.into_iter().find(|it| it.1) else { return Ok(()) };
    Err(design
        .blame(key, Error::input(format!("this `{key}` does nothing in a search")).with_fix(fix)))
}

/// The measure `name`, and the place of its matchup. Only a scorecard has `opponents`.
fn gauge(name: &str, wish: &Wish, opponents: Option<&[String]>) -> Result<(Gauge, usize)> {
    let gauge = Gauge::parse(name).map_err(|error| match name {
        "b_win_rate" | "b_lead_mean" => {
            error.with_fix("name that agent first, and write `a_` for `b_`")
        }
        _ => error,
    })?;
    let required =
        wish.require.iter().filter(|it| it.measure == name).flat_map(|it| [it.min, it.max]);
    let target = if let Aim::Nearest(target) = wish.aim { Some(target) } else { None };
    let mut limits = required.chain([target.filter(|_| wish.objective == name)]).flatten();
    let is_rate = gauge.quantity().is_some_and(|quantity| quantity.range() == [0.0, 1.0]);
    if let Some(limit) = limits.find(|limit| is_rate && !(0.0..=1.0).contains(limit)) {
        return Err(Error::input(format!("`{name}` is a fraction, so it cannot be {limit}"))
            .with_fix("give a number from 0 to 1, such as 0.51, or write \"51%\""));
    }
    match (gauge, opponents) {
        (Gauge::Against(objective, given), Some(opponents)) => {
            let found = opponents.iter().position(|label| fold_key(label) == given);
            let at = found.ok_or_else(|| unknown("opponent", &given, opponents))?;
            Ok((Gauge::Against(objective, opponents[at].clone()), at + 1))
        }
        (Gauge::Against(..), None) => Err(Error::input(format!("only a scorecard has `{name}`"))
            .with_fix("add pairing = \"scorecard\", or use `a_win_rate` or `a_lead_mean`")),
        (Gauge::Quantity(quantity), Some(_)) if quantity.is_of_skill() => {
            Err(Error::input(format!("on a scorecard, `{name}` is of an agent against itself"))
                .with_fix(
                    "name the opponent, as in win_rate_against_greedy or lead_against_greedy",
                ))
        }
        (gauge, _) => Ok((gauge, 0)),
    }
}

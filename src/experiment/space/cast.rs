//! The rules and the agents of one matchup, checked against each other.

use super::varied::Varied;
use crate::agent::BuiltIn;
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::experiment::design::{Design, Entry};
use crate::experiment::place::Place;
use crate::game::Objective;
use crate::host::Host;
use crate::learn::Recipe;
use crate::options::Spec;
use crate::results::{MatchupEntry, Named, UsedNets};
use crate::rules::Rules;
use crate::sim::matchup::{Gather, Matchup};

pub struct Cast {
    pub rules: Rules,
    pub agents: [AgentSpec; 2],
    /// Of the rules and of each agent.
    names: [Named; 3],
    rules_entry: Entry,
    swept: Vec<Option<String>>,
    /// The position that games start from, if that is swept.
    position: Option<(String, Place)>,
}

impl Cast {
    pub(super) fn new(
        Design { context, .. }: &Design,
        parts: [&Varied; 3],
        entries: [Entry; 3],
        swept: Vec<Option<String>>,
        position: Option<(String, Place)>,
        host: &Host,
    ) -> Result<Self> {
        let rules = context.rules(&entries[0])?;
        let agent = |entry: &Entry| -> Result<AgentSpec> {
            if let Ok(built_in) = BuiltIn::find(&entry.spec.name) {
                let known = built_in.refuse_unknown(&entry.spec, rules.counters_each().is_some());
                known.map_err(|error| entry.blame(error))?;
            }
            let agent = context.agent(entry)?;
            agent.check(&rules, host).map_err(|error| entry.blame(error))?;
            Ok(agent)
        };
        let agents = [agent(&entries[1])?, agent(&entries[2])?];
        let named = |at: usize, spec: Spec| Named {
            label: entries[at].label(),
            family: parts[at].entry.label(),
            spec: spec.to_string(),
            swept: (0..swept.len()).filter(|&axis| parts[at].by_axis[axis]).collect(),
        };
        let names = [
            named(0, rules.resolved()),
            named(1, agents[0].resolved()),
            named(2, agents[1].resolved()),
        ];
        let [rules_entry, ..] = entries;
        Ok(Self { rules, agents, names, rules_entry, swept, position })
    }

    /// What results are judged by: the objective that is set, or else one that an agent plays for.
    pub fn objective(casts: &[Self], design: &Design) -> Objective {
        let mut agents = casts.iter().flat_map(|cast| &cast.agents);
        let of_agents =
            agents.find_map(|agent| agent.valued_objective().filter(|it| !it.is_race()));
        design.settings.objective.or(of_agents).unwrap_or_default()
    }

    pub fn matchup(
        self,
        number: usize,
        objective: Objective,
        gather: Gather,
        design: &Design,
        host: &Host,
    ) -> Result<(MatchupEntry, Matchup)> {
        let Self { rules, agents, names: [rules_name, agent_a, agent_b], swept, .. } = self;
        let (settings, (position, place)) = (&design.settings, self.position.unzip());
        let mut matchup = Matchup {
            rules,
            agents,
            start: settings.start,
            position: position.or(settings.position.clone()),
            seed: settings.seed,
            max_rolls: settings.max_rolls,
            gather,
            objective,
            judge: None,
        };
        let blame = |error| design.blame("position", place.unwrap_or_default().blame(error));
        matchup.position = matchup.notation().map_err(blame)?;
        let matchup = matchup.judged_by(&settings.judge, host);
        matchup.check(host).map_err(|error| self.rules_entry.blame(error))?;
        // A search has a limit of its own on tables, which does not depend on the machine.
        if design.find.is_none() {
            matchup.check_solvable(host).map_err(|error| self.rules_entry.blame(error))?;
        }
        let entry = MatchupEntry {
            matchup: number,
            rules: rules_name,
            agent_a,
            agent_b,
            swept,
            start: settings.start.to_string(),
            position: matchup.position.clone(),
            max_rolls: settings.max_rolls,
            games_wanted: settings.games(),
            hit_cap: false,
            baseline: None,
            judge: matchup.judge.as_ref().map(Recipe::agent),
            nets: UsedNets::default(),
        };
        Ok((entry, matchup))
    }
}

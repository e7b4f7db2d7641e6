//! A matchup's outcomes with no sampling.

use serde::Deserialize;

use super::request::{Out, Request, quoted};
use super::work::Work;
use crate::agent::spec::AgentSpec;
use crate::error::Result;
use crate::exact::Outcomes;
use crate::game::{Game, Internals, Seat};
use crate::host::Host;
use crate::report::ExactReport;
use crate::rules::{Rules, with_game};

/// Works out a matchup's win chance and length exactly. A starts.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exact {
    pub a: String,
    pub b: String,
    pub rules: String,
    pub position: Option<String>,
}

impl Request for Exact {
    type Answer = ExactReport;

    fn answer(&self, host: &Host, out: &mut dyn Out) -> Result<ExactReport> {
        let rules: Rules = self.rules.parse()?;
        let agents: [AgentSpec; 2] = [self.a.parse()?, self.b.parse()?];
        let report = with_game!(&rules, game => {
            let given = self.position.as_ref().map(|text| game.read_position(text, Seat::A)).transpose()?;
            let start = given.unwrap_or_else(|| game.start(Seat::A));
            let position = game.notation(&start);
            let words = ["urlab", "exact", &self.a, &self.b, "--rules", &self.rules, "--position", &position];
            out.claim(Work::of_command(quoted(&words)), &[], &host.monitor)?;
            let outcomes = Outcomes::of(game, agents.each_ref(), &start, host)?;
            ExactReport::new(&rules, position, given.is_some(), &agents, &outcomes)
        });
        out.publish(&report, &host.monitor).map(|()| report)
    }
}

//! An experiment with its flags laid over it, which is then played as a run or as a search.

use std::path::PathBuf;

use super::publish::play;
use super::request::Out;
use super::work::Work;
use crate::error::{Error, Result};
use crate::experiment::design::Design;
use crate::experiment::plan::Plan;
use crate::experiment::space::POSITION;
use crate::find::{Journal, Problem, Search, Trials};
use crate::host::Host;
use crate::report::{Report, SearchReport};
use crate::sim::matchup::Start;

pub struct Asked {
    pub design: Design,
    /// The command that gives the same results again.
    pub command: String,
    /// The content of the file that the command names.
    pub text: Option<String>,
    pub is_fresh: bool,
}

impl Asked {
    /// The commands of its external agents, listed or swept.
    pub fn programs(&self) -> Vec<&str> {
        let Design { agents, sweep, .. } = &self.design;
        let external = agents.iter().filter(|agent| agent.spec.name == "external");
        let swept = sweep.iter().filter(|axis| axis.key == "command").flat_map(|axis| &axis.values);
        external
            .filter_map(|agent| agent.spec.text("command"))
            .chain(swept.map(|it| &*it.0))
            .collect()
    }

    pub fn plan(&self, host: &Host) -> Result<Plan> {
        Plan::new(&self.design, self.command.clone(), host)
    }

    /// `None` unless the experiment has `[find]`.
    pub fn search(&self, host: &Host) -> Result<Option<Search<'_>>> {
        let search = |wish| Search::new(Problem::new(&self.design, wish)?, host);
        self.design.find.as_ref().map(search).transpose()
    }

    pub fn answer(&self, inputs: &[PathBuf], host: &Host, out: &mut dyn Out) -> Result<Report> {
        let Design { settings, sweep, agents, .. } = &self.design;
        let is_handicap = sweep.iter().any(|axis| axis.key == POSITION) && agents.len() > 1;
        if is_handicap
            && settings.start == Start::Alternate
            && !self.design.places.contains_key("start")
        {
            host.monitor.warn(
                "the agents take turns at the two sides of each position; for a handicap, add \
                 start = \"a\", which gives the first side to the agent that is named first",
            );
        }
        match self.search(host)? {
            Some(search) => self.find(&search, Trials::new(), inputs, host, out),
            None => play(&self.plan(host)?, self.is_fresh, inputs, host, out),
        }
    }

    /// Does `work` with the journal of the result folder, which is saved however that ends.
    pub fn with_journal<T>(
        &self,
        host: &Host,
        out: &dyn Out,
        work: impl FnOnce(&Journal) -> Result<T>,
    ) -> Result<T> {
        // A program can change without a trace, so its games are never reused.
        let folder =
            out.folder().filter(|_| self.programs().is_empty() && !self.design.context.has_lent());
        let journal = Journal::open(folder, self.is_fresh, host);
        match work(&journal) {
            Err(Error::Interrupted) if folder.is_some() => {
                journal.save()?;
                let but = if self.is_fresh { ", without --fresh," } else { "" };
                host.monitor.warn(format_args!("the search is not finished. Run the same command again{but} to go on from here."));
                Err(Error::Interrupted)
            }
            done => done.and_then(|done| journal.save().map(|()| done)),
        }
    }

    /// Runs the search, and plays none of the `known` trials again.
    pub fn find(
        &self,
        search: &Search,
        known: Trials,
        inputs: &[PathBuf],
        host: &Host,
        out: &mut dyn Out,
    ) -> Result<Report> {
        out.claim(Work::of_command(self.command.clone()), inputs, &host.monitor)?;
        let found = self.with_journal(host, out, |journal| {
            journal.adopt(known);
            search.run(self.command.clone(), self.text.clone(), journal, host)
        })?;
        let report = Report::new(SearchReport::new(found)?);
        out.publish(&report, &host.monitor).map(|()| report)
    }
}

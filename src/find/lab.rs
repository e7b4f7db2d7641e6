//! Trying many candidates at once. Their tables and nets stay in memory, out of the cache.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::cost::Tool;
use super::journal::Journal;
use super::problem::{Candidate, Problem, Spot};
use super::trial::{Fault, Order, Stage, Trial};
use crate::error::Result;
use crate::experiment::plan;
use crate::host::{Host, MemoryStore};
use crate::monitor::{Monitor, Progress};
use crate::solve::{CHEAP, LAYER_EXTENSION};
use crate::threads::side_by_side;

const BUILT_AT_ONCE: usize = 256;
/// The positions that are solved side by side, and kept for later, unless one table has more.
const POSITIONS_AT_ONCE: u64 = 50_000_000;

/// A candidate and its latest trial.
#[derive(Clone)]
pub struct Tried {
    pub spot: Spot,
    /// The same for spots that play alike.
    pub identity: String,
    pub tools: Vec<Tool>,
    pub trial: Trial,
}

impl Tried {
    pub fn is_sound(&self) -> bool {
        self.trial.fault.is_none()
    }
}

pub struct Lab<'a> {
    pub problem: &'a Problem<'a>,
    /// The user's. The host's own tells nobody anything.
    pub monitor: Monitor,
    pub host: Host,
    /// The most work that one candidate's tools may take.
    most_setup: f64,
    journal: &'a Journal,
    memory: Arc<MemoryStore>,
    largest_table: AtomicU64,
    games: AtomicU64,
}

fn hash(text: &str) -> String {
    format!("{:032x}", xxh3_128(text.as_bytes()))
}

impl<'a> Lab<'a> {
    pub fn new(problem: &'a Problem, most_setup: f64, journal: &'a Journal, host: &Host) -> Self {
        let (memory, monitor) = (Arc::new(MemoryStore::over(&host.store)), host.monitor.clone());
        let host = Host {
            store: memory.clone(),
            monitor: monitor.muted(),
            opened: Arc::default(),
            ..host.clone()
        };
        Self {
            problem,
            monitor,
            host,
            most_setup,
            journal,
            memory,
            largest_table: 0.into(),
            games: 0.into(),
        }
    }

    /// All the games that the trials so far stand for.
    pub fn games(&self) -> u64 {
        self.games.load(Ordering::Relaxed)
    }

    /// Tries `spots` with a progress bar of their own.
    pub fn try_as(&self, stage: &str, spots: &[Spot], order: &Order) -> Result<Vec<Tried>> {
        let bar = self.monitor.progress(spots.len() as u64, "candidates");
        bar.describe(stage);
        self.try_all(spots, order, Some(&bar))
    }

    pub fn try_all(
        &self,
        spots: &[Spot],
        order: &Order,
        bar: Option<&Progress>,
    ) -> Result<Vec<Tried>> {
        let mut all = Vec::new();
        for spots in spots.chunks(BUILT_AT_ONCE) {
            let build = |spot| {
                (spot, self.problem.candidate(spot, order.stage == Stage::StandIn, &self.host))
            };
            let built: Vec<_> = spots.par_iter().map(build).collect();
            let mut batches: Vec<(u64, Vec<_>)> = Vec::new();
            for (spot, candidate) in built {
                let job = match candidate {
                    Ok(candidate) if self.fits(&candidate) => Ok(candidate),
                    Ok(_) => Err(Trial { fault: Some(Fault::TooLarge), ..Trial::default() }),
                    Err(error) => Err(Trial::default().of_error(error)?),
                };
                let size: u64 =
                    job.iter().flat_map(|it| &it.tools).map(|tool| tool.positions).sum();
                self.largest_table.fetch_max(size, Ordering::Relaxed);
                match batches.last_mut().filter(|batch| batch.0 + size <= POSITIONS_AT_ONCE) {
                    Some(batch) => {
                        batch.0 += size;
                        batch.1.push((spot, job));
                    }
                    None => batches.push((size, vec![(spot, job)])),
                }
            }
            for (_, batch) in batches {
                all.extend(side_by_side(&batch, |(spot, job)| {
                    self.try_one(spot, job, order)
                        .inspect(|_| bar.iter().for_each(|bar| bar.advance(1)))
                })?);
                let kept = POSITIONS_AT_ONCE.max(2 * self.largest_table.load(Ordering::Relaxed));
                self.memory.drop_beyond(4 * kept, |path| {
                    path.extension() == Some(LAYER_EXTENSION.as_ref())
                });
            }
        }
        Ok(all)
    }

    fn fits(&self, candidate: &Candidate) -> bool {
        candidate.setup() <= self.most_setup
            && candidate.tools.iter().all(|tool| tool.positions <= CHEAP)
    }

    fn try_one(&self, spot: &Spot, job: &Result<Candidate, Trial>, order: &Order) -> Result<Tried> {
        self.monitor.check()?;
        let spot = spot.clone();
        let candidate = match job {
            Ok(candidate) => candidate,
            Err(trial) => {
                return Ok(Tried {
                    identity: format!("{spot:?}"),
                    spot,
                    tools: Vec::new(),
                    trial: trial.clone(),
                });
            }
        };
        let identity =
            hash(&String::from_iter(candidate.matchups.iter().map(|it| plan::key(&it.1))));
        let wish = &self.problem.wish;
        let asked = (&wish.objective, wish.aim, &wish.require, self.problem.compares_rules());
        let key = hash(&format!("{identity} {asked:?} {}", order.identity()));
        let trial =
            self.journal.trial(key, || Trial::play(self.problem, candidate, order, &self.host))?;
        self.games.fetch_add(trial.games * candidate.matchups.len() as u64, Ordering::Relaxed);
        Ok(Tried { spot, identity, tools: candidate.tools.clone(), trial })
    }
}

//! Getting the layers that a question needs: from the cache, or by solving them.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Once};

use fearless_simd::Level;
use indicatif::{HumanBytes, HumanCount};

use super::Need;
use super::file::Values;
use super::folder::Folder;
use super::index::Layer;
use super::layout::{Layout, MAX_PAIR_SIZE, Task};
use super::tabled::Tabled;
use crate::error::{Error, Result};
use crate::game::Objective;
use crate::host::{Access, Host, Room};
use crate::options::value::join_with;
use crate::threads::in_own_pool;

/// Solving fewer positions is over before a note about it could be read.
pub const WORTH_A_NOTE: u64 = 10_000;
/// A larger table stays on disk, and only the parts that are looked up are read.
const LARGEST_READ_WHOLE: u64 = 8 << 30;

/// The solving of all positions that can follow from some.
pub struct Job<'a, G> {
    pub(super) game: &'a G,
    pub(super) objective: Objective,
    pub(super) host: Host,
    layout: Arc<dyn Layout>,
    folder: Folder,
    /// The first layer of play, with the larger number for the waiter.
    pub(super) top: Layer,
    pub(super) simd: Level,
    checks_all: bool,
}

impl<'a, G: Tabled> Job<'a, G> {
    /// Refuses a state that cannot arise, or an objective that the game has no table for.
    pub fn new(game: &'a G, objective: Objective, from: &[G::State], host: &Host) -> Result<Self> {
        game.check_objective(objective)?;
        from.iter().try_for_each(|state| game.check_reachable(state))?;
        let top =
            from.iter().map(|state| game.top_layer(state)).fold(Layer::new(0, 0), Layer::cover);
        let (layout, folder) =
            (game.layout(top.waiter(), objective, host), game.folder(objective, host)?);
        Ok(Self {
            game,
            objective,
            host: host.clone(),
            layout,
            folder,
            top,
            simd: Level::new(),
            checks_all: false,
        })
    }

    /// Checks every byte of the table, however large it is, and even if it is open already.
    pub fn checking_all(self) -> Self {
        Self { checks_all: true, host: Host { opened: Arc::default(), ..self.host }, ..self }
    }

    /// Where the layers are kept.
    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    /// Says why the value of `position` does not converge.
    fn endless(&self, position: &str) -> Error {
        let stuck = match join_with(" or ", self.game.dead_ends().iter()) {
            steps if steps.is_empty() => steps,
            steps => format!(", and a piece on step {steps} can never bear off"),
        };
        Error::input(format!(
            "`{}` cannot be solved, because play can go on for ever, or for very long: \
             the value of {position} does not converge{stuck}",
            self.game.rules()
        ))
        .with_fix(format!(
            "try {}other dice, or do without a table, as `--agent learned` and `--judge learned` do",
            self.game.way_to_end()
        ))
    }

    fn pairs(&self, top: Layer) -> impl Iterator<Item = Layer> + use<G> {
        top.with_all_below(self.layout.fewest())
    }

    /// The positions of some layers and their twins.
    fn positions(&self, layers: impl IntoIterator<Item = Layer>) -> u64 {
        let layers = layers.into_iter().flat_map(Layer::with_twin);
        layers.map(|layer| self.layout.positions(layer)).fold(0, u64::saturating_add)
    }

    fn has(&self, layer: Layer) -> bool {
        self.folder.has(layer, self.layout.positions(layer))
    }

    fn read(&self, layer: Layer, access: Access) -> Result<Option<Values>> {
        self.folder.read(layer, self.layout.positions(layer), access, &self.host.monitor)
    }

    fn missing(&self, top: Layer) -> Vec<Layer> {
        self.pairs(top).filter(|&layer| !self.has(layer)).collect()
    }

    /// The most memory that solving up to `top`, or then using the table, takes at one time.
    fn memory(&self, top: Layer) -> u64 {
        let to_solve = |layer: Layer| {
            let lower = layer.below(self.layout.fewest()).into_iter().flatten();
            let lower = lower.take(layer.with_twin().count()).map(|at| self.layout.positions(at));
            let own = self.layout.working_memory(layer);
            lower.fold(own, |sum, positions| sum.saturating_add(positions.saturating_mul(4)))
        };
        let whole = self.positions(self.pairs(top)).saturating_mul(4);
        self.pairs(top).map(to_solve).fold(whole.min(LARGEST_READ_WHOLE), u64::max)
    }

    /// The disk space that the layers up to `top` have yet to take.
    fn disk(&self, top: Layer) -> u64 {
        self.positions(self.missing(top)).saturating_mul(4)
    }

    /// The size of the table, whether or not it fits.
    pub fn size(&self) -> Need {
        let positions = self.positions(self.pairs(self.top));
        Need {
            positions,
            bytes: positions.saturating_mul(4),
            cached: self.missing(self.top).is_empty(),
        }
    }

    /// What the job takes. Refuses one that needs more memory or disk than there is.
    pub fn need(&self) -> Result<Need> {
        self.need_within(|| self.host.store.room(self.folder()))
    }

    pub(super) fn need_within(&self, room: impl FnOnce() -> Room) -> Result<Need> {
        let size = self.size();
        if size.cached {
            return Ok(size);
        }
        let room = room();
        // More room is no help to a game that is past the limit on layers.
        let obstacle = |top| {
            if self.pairs(top).any(|layer| self.positions([layer]) > MAX_PAIR_SIZE) {
                let limit = HumanCount(MAX_PAIR_SIZE);
                return Some((format!("make a layer of more than the {limit} allowed"), ""));
            }
            room.shortfall(self.memory(top), self.disk(top))
        };
        let Some((cause, remedy)) = obstacle(self.top) else {
            return Ok(size);
        };
        let smaller = (1..self.top.waiter()).map(|pieces| Layer::new(pieces, pieces));
        let largest = smaller.take_while(|&top| obstacle(top).is_none()).last();
        let fewer =
            match largest.and_then(|top| Some((top, self.game.starting_with(top.waiter())?))) {
                Some((top, game)) => {
                    format!(
                        "use fewer pieces: `{}` fits, in {}",
                        game.rules(),
                        HumanBytes(self.memory(top))
                    )
                }
                None if self.game.birds().len() > 1 => {
                    format!("use fewer birds, such as birds={}", self.game.birds().len() - 1)
                }
                None => String::new(),
            };
        let count = match size.positions {
            u64::MAX => "its".to_owned(),
            positions => HumanCount(positions).to_string(),
        };
        let cause = if size.positions == u64::MAX { "are too many to list" } else { &cause };
        Err(Error::input(format!(
            "`{}` is too large to solve here: {count} positions {cause}",
            self.game.rules()
        ))
        .with_fix(join_with(", or ", [remedy, &*fewer].into_iter().filter(|fix| !fix.is_empty()))))
    }

    /// Checks each layer in the cache, and solves those that are missing or bad.
    pub fn layers(&self) -> Result<Vec<(Layer, Values)>> {
        let Need { bytes, cached, .. } = self.need()?;
        // Only `urlab solve` checks all, and it has no purpose but to keep the table.
        if !(cached || self.checks_all)
            && let Err(error) = self.folder.store.make_folder(self.folder())
        {
            self.host.monitor.warn(format_args!(
                "cannot write to {}: {error}; the next command will have to solve this game again, \
                 unless you set URLAB_CACHE to a folder that you may read and write",
                self.folder().display()
            ));
            // The layers stay mapped once their files are gone.
            let host = Host { store: self.host.store.scratch(), ..self.host.clone() };
            let (folder, layout) = (self.game.folder(self.objective, &host)?, self.layout.clone());
            return Self { host, folder, layout, ..*self }.layers();
        }
        let advise = |error| match &error {
            Error::Io { source, .. } => {
                Error::Failed(format!("{error}\nhelp: {}", advice(source, bytes)))
            }
            _ => error,
        };
        // A solve leaves nothing mapped, so that its memory and the table's do not add up.
        for _ in 0..3 {
            if let Some(layers) = self.read_all().map_err(advise)? {
                return Ok(layers);
            }
            self.solve_missing().map_err(advise)?;
        }
        Err(self.vanished())
    }

    fn vanished(&self) -> Error {
        Error::Failed(format!(
            "the files in {} were removed or damaged during the solve",
            self.folder.path.display()
        ))
    }

    fn read_all(&self) -> Result<Option<Vec<(Layer, Values)>>> {
        let reads_whole = self.checks_all || self.size().bytes <= LARGEST_READ_WHOLE;
        let access = if reads_whole { Access::Whole } else { Access::Sparse };
        let mut found = Some(Vec::new());
        for layer in self.pairs(self.top).flat_map(Layer::with_twin) {
            self.host.monitor.check()?;
            match (self.read(layer, access)?, &mut found) {
                (Some(values), Some(found)) => found.push((layer, values)),
                _ => found = None,
            }
        }
        Ok(found)
    }

    fn solve_missing(&self) -> Result<()> {
        let monitor = &self.host.monitor;
        let (size, layers) = (self.size(), self.missing(self.top));
        let missing = self.positions(layers.iter().copied());
        if size.positions >= WORTH_A_NOTE {
            let kept = match size.positions - missing {
                0 => String::new(),
                kept => format!("; {} of them are solved already", HumanCount(kept)),
            };
            monitor.note(format_args!(
                "solving {} positions of `{}`{}, in {} of memory and {} of disk{kept}",
                HumanCount(size.positions),
                self.game.rules(),
                if self.objective.is_race() { "" } else { " for counters" },
                HumanBytes(self.memory(self.top)),
                HumanBytes(size.bytes)
            ));
        }
        let (bar, told) = (monitor.progress(missing, "positions"), Once::new());
        let waiting = || {
            told.call_once(|| {
                monitor.note("another urlab is solving these rules; sharing its work")
            });
        };
        let solve = || {
            let mut solved = 0;
            layers.iter().try_for_each(|&layer| {
                let (done, size) = (|| self.has(layer), self.positions([layer]));
                let _lock = self.folder.lock(done, waiting, monitor)?;
                if !done() {
                    let report = |share: f64| bar.reach(solved + (share * size as f64) as u64);
                    self.solve_layer(layer, &report)?;
                }
                solved += size;
                bar.reach(solved);
                Ok(())
            })
        };
        in_own_pool(solve).inspect_err(|error| {
            if matches!(error, Error::Interrupted) {
                monitor.note("the finished layers are kept; the same command goes on from them");
            }
        })
    }

    fn solve_layer(&self, layer: Layer, report: &dyn Fn(f64)) -> Result<()> {
        let read = &|lower| self.read(lower, Access::Whole)?.ok_or_else(|| self.vanished());
        let (folder, positions) = (&self.folder, self.layout.positions(layer));
        let task =
            Task { read, folder, positions, report, simd: self.simd, monitor: &self.host.monitor };
        self.layout.solve(layer, &task)?.map_or(Ok(()), |position| Err(self.endless(&position)))
    }
}

/// What to do when a table of `bytes` cannot be stored in the cache.
fn advice(error: &io::Error, bytes: u64) -> String {
    let step = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "make room",
        ErrorKind::FileTooLarge => "raise the limit on a file's size",
        ErrorKind::OutOfMemory => return "free some memory, or raise `ulimit -v`".to_owned(),
        _ => return "set URLAB_CACHE to a folder that you may read and write".to_owned(),
    };
    format!(
        "the table takes {}; {step} and run the command again, which goes on from the finished \
         layers, or set URLAB_CACHE to another folder",
        HumanBytes(bytes)
    )
}

//! Getting the layers that a question needs: from the cache, or by solving them.

use std::path::Path;
use std::sync::Once;

use fearless_simd::Level;
use indicatif::{HumanBytes, HumanCount};

use super::block::Bounds;
use super::cache::{self, Folder, with_pieces};
use super::exits::{self, Exit, MAX_PAIR_SIZE};
use super::file::Values;
use super::index::{Census, Index, Layer};
use super::layer::Unsolved;
use super::room::Room;
use super::sweep::{BYTES_PER_BLOCK, Sweeper};
use super::{Need, Table};
use crate::error::{Error, Result};
use crate::game::position::Position;
use crate::game::race::RaceState;
use crate::game::{Internals, Seat};
use crate::monitor::{Monitor, Progress};
use crate::options::value::join_with;
use crate::rules::RuleSet;
use crate::rules::race::Race;
use crate::threads::in_own_pool;

/// Solving fewer positions is over before a note about it could be read.
const WORTH_A_NOTE: u64 = 10_000;

/// The solving of all positions that can follow from one.
pub struct Job<'a> {
    race: &'a Race,
    census: Census,
    folder: Folder,
    /// The first layer of play, with the larger number for the waiter.
    top: Layer,
    pub(super) simd: Level,
}

impl<'a> Job<'a> {
    /// Refuses a position that cannot arise.
    pub fn new(race: &'a Race, from: &Position, cache: &Path) -> Result<Self> {
        if race.has_house_rules() {
            return Err(Error::input(format!(
                "`{}` has house rules, which cannot be solved",
                race.rules()
            ))
            .with_fix("simulate it without a table"));
        }
        race.check_reachable(&RaceState::before_roll(*from, Seat::A))?;
        let (mine, theirs) = (from.mine.in_play(), from.theirs.in_play());
        Ok(Self {
            race,
            census: Census::new(race),
            folder: Folder::new(cache, race),
            top: Layer::new(mine.max(theirs), mine.min(theirs)),
            simd: Level::new(),
        })
    }

    /// Where the layers are kept.
    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    fn name(&self) -> String {
        with_pieces(self.race, self.race.keys.pieces).to_string()
    }

    /// Says why the value of `position` does not converge.
    fn endless(&self, position: Position) -> Error {
        let stuck = match join_with(" or ", self.race.dead_ends().iter()) {
            steps if steps.is_empty() => steps,
            steps => format!(", and a piece on step {steps} can never bear off"),
        };
        let exit = if self.race.keys.exact_exit { "exact_exit=false or " } else { "" };
        Error::input(format!(
            "`{}` cannot be solved, because play can go on for ever, or for very long: \
             the value of {position} does not converge{stuck}",
            self.name()
        ))
        .with_fix(format!("try {exit}other dice, or simulate it without a table"))
    }

    /// One of each layer and its twin, up to `top`, each after those that it leads to.
    fn layers(top: Layer) -> impl Iterator<Item = Layer> + Clone {
        (1..=top.waiter())
            .flat_map(move |most| (1..=most.min(top.mover())).map(move |few| Layer::new(most, few)))
    }

    fn positions(&self, layers: impl Iterator<Item = Layer>) -> u64 {
        let sizes = layers.flat_map(Layer::with_twin).map(|layer| self.census.positions(layer));
        sizes.fold(0, u64::saturating_add)
    }

    fn pair_size(&self, layer: Layer) -> u64 {
        self.positions(std::iter::once(layer))
    }

    fn missing(&self) -> impl Iterator<Item = Layer> {
        Self::layers(self.top).filter(|&layer| !self.folder.has(&self.census, layer))
    }

    /// The most memory that solving up to `top`, or then using the table, takes at one time.
    fn memory(&self, top: Layer) -> u64 {
        let blocks = self.census.blocks();
        let to_solve = |layer: Layer| {
            let size = |layer| self.census.positions(layer) as f64;
            let lower: f64 = below(layer).into_iter().flatten().map(size).sum();
            // A generous guess: most pieces can leave a block, and so can half of the lanes.
            let sources = u32::from(layer.waiter()) + u32::from(self.census.lanes.steps.len() / 2);
            let exits = sources as usize * exits::rolls(self.race).len();
            let own = size(layer) * size_of::<Bounds>() as f64
                + blocks[layer.id()] as f64 * (BYTES_PER_BLOCK + exits * size_of::<Exit>()) as f64;
            (own * layer.with_twin().count() as f64 + 4.0 * lower) as u64
        };
        let to_use = self.positions(Self::layers(top)).saturating_mul(4);
        Self::layers(top).map(to_solve).fold(to_use, u64::max)
    }

    /// What the job takes. Refuses one that needs more memory or disk than there is.
    pub fn need(&self) -> Result<Need> {
        self.need_within(|| Room::here(&self.folder.path))
    }

    pub(super) fn need_within(&self, room: impl FnOnce() -> Room) -> Result<Need> {
        let positions = self.positions(Self::layers(self.top));
        let cached = self.missing().next().is_none();
        let room = if cached { Room::UNLIMITED } else { room() };
        let shortfall = |top| {
            let unwritten =
                Self::layers(top).filter(|&layer| !self.folder.has(&self.census, layer));
            room.shortfall(self.memory(top), self.positions(unwritten).saturating_mul(4))
        };
        let in_reach = |top| Self::layers(top).all(|layer| self.pair_size(layer) <= MAX_PAIR_SIZE);
        let fits = |top| in_reach(top) && shortfall(top).is_none();
        if fits(self.top) {
            return Ok(Need { positions, bytes: positions.saturating_mul(4), cached });
        }
        let smaller = (1..self.top.waiter()).map(|pieces| Layer::new(pieces, pieces));
        let fewer = smaller.take_while(|&top| fits(top)).last().map(|top| {
            let rules = with_pieces(self.race, top.waiter());
            format!("use fewer pieces: `{rules}` fits, in {}", HumanBytes(self.memory(top)))
        });
        let (reason, fix) = shortfall(self.top).unwrap_or_else(|| {
            (format!("make a layer of more than the {} allowed", HumanCount(MAX_PAIR_SIZE)), "")
        });
        // More room is no help to a game that is past the limit on layers.
        let fix = in_reach(self.top).then(|| fix.to_owned());
        let fix = join_with(", or ", fix.into_iter().chain(fewer));
        Err(Error::input(format!(
            "`{}` is too large to solve here: {}{} positions {reason}",
            self.name(),
            if positions == u64::MAX { "over " } else { "" },
            HumanCount(positions),
        ))
        .with_fix(fix))
    }

    /// Checks each layer in the cache, and solves those that are missing or bad.
    pub fn table(&self, monitor: &Monitor) -> Result<Table> {
        let bytes = self.need()?.bytes;
        let advise = |error| match &error {
            Error::Io { source, .. } => {
                Error::Failed(format!("{error}\nhelp: {}", cache::advice(source, bytes)))
            }
            _ => error,
        };
        let index = Index::new(self.race, self.top.waiter());
        // A solve leaves nothing mapped, so that its memory and the table's do not add up.
        for _ in 0..3 {
            if let Some(layers) = self.read_all(monitor).map_err(advise)? {
                return Ok(Table::new(index, layers));
            }
            self.solve_missing(&index, monitor).map_err(advise)?;
        }
        Err(self.vanished())
    }

    fn vanished(&self) -> Error {
        Error::Failed(format!(
            "the files in {} were removed or damaged during the solve",
            self.folder.path.display()
        ))
    }

    fn read_all(&self, monitor: &Monitor) -> Result<Option<Vec<(Layer, Values)>>> {
        let mut found = Some(Vec::new());
        for layer in Self::layers(self.top).flat_map(Layer::with_twin) {
            monitor.check()?;
            match (self.folder.read(&self.census, layer, monitor)?, &mut found) {
                (Some(values), Some(found)) => found.push((layer, values)),
                _ => found = None,
            }
        }
        Ok(found)
    }

    fn solve_missing(&self, index: &Index, monitor: &Monitor) -> Result<()> {
        let (all, missing) =
            (self.positions(Self::layers(self.top)), self.positions(self.missing()));
        if all >= WORTH_A_NOTE {
            let kept = match all - missing {
                0 => String::new(),
                kept => format!("; {} of them are solved already", HumanCount(kept)),
            };
            monitor.note(format_args!(
                "solving {} positions of `{}`, in {} of memory{kept}",
                HumanCount(all),
                self.name(),
                HumanBytes(self.memory(self.top))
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
            self.missing().collect::<Vec<_>>().into_iter().try_for_each(|layer| {
                let done = || self.folder.has(&self.census, layer);
                let _lock = self.folder.lock(self.race, done, waiting, monitor)?;
                if !done() {
                    self.solve_layer(index, layer, (&bar, solved), monitor)?;
                }
                solved += self.pair_size(layer);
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

    fn solve_layer(
        &self,
        index: &Index,
        layer: Layer,
        (bar, before): (&Progress, u64),
        monitor: &Monitor,
    ) -> Result<()> {
        let read =
            |lower| self.folder.read(&self.census, lower, monitor)?.ok_or_else(|| self.vanished());
        let [waiters, movers] = below(layer).map(|lower| lower.map(read).transpose());
        let lower = [waiters?, movers?];
        let solved = lower.each_ref().map(|values| values.as_ref().map_or(&[][..], Values::all));
        let sweeper = || Sweeper::new(self.race, index, layer, solved, self.simd);
        let mut unsolved = Unsolved::new(index, layer)?;
        let size = self.pair_size(layer) as f64;
        let report = |share: f64| bar.reach(before + (share * size) as u64);
        if let Some(position) = unsolved.converge(sweeper, report, monitor)? {
            return Err(self.endless(position));
        }
        layer.with_twin().try_for_each(|layer| {
            let label = self.folder.label(&self.census, layer);
            label.write(&self.folder.file(layer), unsolved.values(layer))
        })
    }
}

/// The layers that bearing off leads to, for the waiter and for the mover, unless it wins.
fn below(layer: Layer) -> [Option<Layer>; 2] {
    [layer, layer.twin()].map(|layer| layer.less(0).filter(|lower| lower.waiter() > 0))
}

//! Which solver and which folder of the cache each game has.

use std::sync::Arc;

use super::blocks::Blocks;
use super::folder::Folder;
use super::index::Layer;
use super::layout::Layout;
use super::shaped::{Index, Model, Sided};
use crate::error::{Error, Result};
use crate::game::{Internals, Objective, Seat};
use crate::host::Host;
use crate::migrate;
use crate::rules::Rules;
use crate::rules::race::Race;
use crate::rules::tablet::{PoolTo, Tablet, TabletKeys};

/// A game whose table is kept in layers.
pub trait Tabled: Sided + Model {
    /// The simplest rules that have the same table. Their identity names it in the cache.
    fn simplest(&self, objective: Objective) -> Rules;

    /// Refuses an objective for which a position has no value of its own.
    fn check_objective(&self, objective: Objective) -> Result<()> {
        objective.check(self)
    }

    /// What the table is called.
    fn table_name(&self, objective: Objective) -> String {
        self.simplest(objective).identity() + if objective.is_race() { "" } else { " for counters" }
    }

    /// The game that starts with this many pieces and shares this one's layers, if there is one.
    fn starting_with(&self, pieces: u8) -> Option<Self>;

    fn folder(&self, objective: Objective, host: &Host) -> Result<Folder> {
        Folder::new(&host.store, self.simplest(objective), &self.table_name(objective))
    }

    /// The layers with up to `pieces` in play.
    fn layout(&self, pieces: u8, objective: Objective, host: &Host) -> Arc<dyn Layout> {
        self.index(pieces, objective, host)
    }

    /// The index of the sides with up to `pieces` in play.
    fn index(&self, pieces: u8, objective: Objective, host: &Host) -> Arc<Index> {
        let name = format!("{} {pieces}", self.table_name(objective));
        let list = || Ok(Index::new(Box::new(self.clone()), pieces, objective));
        host.opened.get(name, list).expect("listing cannot fail")
    }

    /// The layer of a state, or its twin: the one with the larger number for the waiter.
    fn top_layer(&self, state: &Self::State) -> Layer {
        let in_play =
            |seat| self.pieces(state, seat).iter().filter(|&&at| at < self.off_step()).count();
        let [a, b] = Seat::BOTH.map(|seat| in_play(seat) as u8);
        Layer::new(a.max(b), a.min(b))
    }

    /// A change of the rules that may make play end, to stand before another.
    fn way_to_end(&self) -> &'static str {
        ""
    }
}

impl Race {
    /// Whether the block solver makes its table. The kernel can play from no other.
    pub(crate) fn has_block_table(&self, host: &Host) -> bool {
        Blocks::can_solve(self) && !(host.wants_old_tables && migrate::had_general_table(self))
    }

    /// The game of this many pieces whose winner has as many left in play as here.
    fn with_same_finish(&self, pieces: u8) -> Self {
        let mut race = self.clone();
        race.keys.pieces = pieces;
        race.keys.pieces_to_win = self.keys.pieces_to_win.map(|_| pieces - self.left_at_win);
        race
    }
}

impl Tabled for Race {
    fn simplest(&self, _: Objective) -> Rules {
        self.with_same_finish(self.left_at_win + 1).into()
    }

    fn starting_with(&self, pieces: u8) -> Option<Self> {
        (pieces > self.left_at_win).then(|| self.with_same_finish(pieces))
    }

    fn folder(&self, objective: Objective, host: &Host) -> Result<Folder> {
        let is_renamed = self.has_block_table(host) && migrate::had_general_table(self);
        let name = self.table_name(objective) + if is_renamed { " in blocks" } else { "" };
        Folder::new(&host.store, self.simplest(objective), &name)
    }

    fn layout(&self, pieces: u8, objective: Objective, host: &Host) -> Arc<dyn Layout> {
        match self.has_block_table(host) {
            true => Arc::new(Blocks::new(self, pieces)),
            false => self.index(pieces, objective, host),
        }
    }

    fn way_to_end(&self) -> &'static str {
        match (self.keys.pass_own, self.keys.exact_exit) {
            (false, _) => "pass_own=true or ",
            (_, true) => "exact_exit=false or ",
            _ => "",
        }
    }
}

impl Tabled for Tablet {
    fn simplest(&self, objective: Objective) -> Rules {
        // No `..` here: a new key either bears on the race, and so names another table, or does not.
        let TabletKeys {
            birds,
            swallow_entry,
            entry_order,
            sharing,
            rosette_rolls_again,
            counters: _,
            stake: _,
            swallow_value: _,
            storm_bird_value: _,
            raven_value: _,
            rooster_value: _,
            eagle_value: _,
            fine: _,
            penalty: _,
            pool_to: _,
            debt: _,
        } = self.keys;
        let rest = TabletKeys::default();
        let keys = match objective {
            Objective::Race => TabletKeys {
                birds,
                swallow_entry,
                entry_order,
                sharing,
                rosette_rolls_again,
                ..rest
            },
            Objective::Counters => {
                TabletKeys { counters: rest.counters, stake: rest.stake, ..self.keys.clone() }
            }
        };
        Self { keys, ..self.clone() }.into()
    }

    fn check_objective(&self, objective: Objective) -> Result<()> {
        let reason = match (self.keys.debt, self.keys.pool_to) {
            _ if objective.is_race() => return Ok(()),
            (true, PoolTo::Nobody) => return Ok(()),
            (false, _) => "with no debt, a payment depends on the purses and the pool",
            (true, PoolTo::Winner) => "with pool_to=winner, a win is worth what the pool holds",
        };
        let keys = TabletKeys { debt: true, pool_to: PoolTo::Nobody, ..self.keys.clone() };
        Err(Error::input(format!(
            "`{}` cannot be solved for counters: {reason}, so every position would need a value for \
             each way to share the counters",
            self.rules()
        ))
        .with_fix(format!(
            "use `{}`, or let the net of `learned:objective=counters` stand in",
            Self { keys, ..self.clone() }.rules()
        )))
    }

    fn starting_with(&self, birds: u8) -> Option<Self> {
        (birds == self.keys.birds).then(|| self.clone())
    }
}

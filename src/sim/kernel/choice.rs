//! `random`, `priority` and noise in every lane: the vector twins of those agents.

use std::sync::Arc;

use super::board::{ANY_BOARD, Board};
use super::lanes::{Isa, Lanes, Mask};
use super::step::{Moves, Offer, Positions};
use super::streams::{Lot, Streams};
use crate::agent::Strategy;
use crate::agent::feature::Feature;
use crate::agent::priority::Preference;
use crate::agent::spec::AgentSpec;
use crate::rules::dice::Dice;
use crate::rules::race::MAX_PIECES;
use crate::solve::Table;

/// A style of play: both agents are `random`, with at most [`USUAL_PIECES`].
pub const RANDOM: u8 = 0;
/// A style of play: both agents are `greedy`.
pub const GREEDY: u8 = 1;
pub const ANY_AGENTS: u8 = 2;

const USUAL_PIECES: u32 = 7;
const GREEDY_LIST: [Preference; 2] = [
    Preference { feature: Feature::Capture, avoid: false },
    Preference { feature: Feature::Rosette, avoid: false },
];

/// Both seats' agents, split into what the kernel does for them in turn.
#[derive(Clone)]
pub struct Players {
    lists: [Vec<Preference>; 2],
    same_lists: bool,
    random: [bool; 2],
    /// The noise thresholds; 0 for none.
    noise: [u32; 2],
    noisy: [bool; 2],
    /// The table of each seat that plays from one.
    pub tables: [Option<Arc<Table>>; 2],
}

impl Players {
    /// `None` unless the kernel can play both.
    pub fn new(agents: &[AgentSpec; 2]) -> Option<Self> {
        let list = |agent: &AgentSpec| match &agent.strategy {
            Strategy::Random | Strategy::Perfect(_) => Some(Vec::new()),
            Strategy::Priority(priority) => Some(priority.preferences.clone()),
            _ => None,
        };
        let lists = [list(&agents[0])?, list(&agents[1])?];
        let noise = agents.each_ref().map(AgentSpec::noise_threshold);
        Some(Self {
            same_lists: lists[0] == lists[1],
            lists,
            random: agents.each_ref().map(|agent| matches!(agent.strategy, Strategy::Random)),
            noise: noise.map(Option::unwrap_or_default),
            noisy: noise.map(|threshold| threshold.is_some()),
            tables: [None, None],
        })
    }

    pub fn style(&self, board: &Board) -> u8 {
        match (self.noisy, self.random) {
            ([false, false], [true, true]) if board.pieces <= USUAL_PIECES => RANDOM,
            ([false, false], _) if self.lists == [GREEDY_LIST; 2] => GREEDY,
            _ => ANY_AGENTS,
        }
    }

    pub fn use_lots(&self) -> bool {
        self.random != [false; 2] || self.use_noise()
    }

    pub fn use_noise(&self) -> bool {
        self.noisy != [false; 2]
    }
}

/// One roll's decision in every lane.
pub struct Decision<'a, I: Isa> {
    pub board: &'a Board,
    pub dice: &'a Dice,
    pub positions: Positions<I>,
    pub offer: Offer<I>,
    /// The lanes in which B is to move.
    pub b_moves: Mask<I>,
}

/// The risk of each step in binary: plane `b` holds the steps whose risk has bit `b` set.
pub type RiskPlanes<I> = [Lanes<I>; 32];

impl<I: Isa> Decision<'_, I> {
    /// A set whose most advanced move is the one that the mover's agent chooses.
    #[inline(always)]
    pub fn choose<const STYLE: u8>(
        &self,
        players: &Players,
        lot: &mut Lot<I>,
        streams: &mut Streams<I>,
        planes: &mut RiskPlanes<I>,
    ) -> Moves<I> {
        let legal = self.offer.legal;
        let count = legal.from.count_ones() + legal.entry.min(self.offer.one);
        if STYLE == RANDOM {
            return self.skipping::<USUAL_PIECES>(lot.cast(count.max(self.offer.one)));
        }
        if STYLE == GREEDY {
            let kept = self.prefer(legal, GREEDY_LIST[0], planes);
            return self.prefer(kept, GREEDY_LIST[1], planes);
        }
        let mut chosen = legal;
        for (seat, list) in
            players.lists.iter().enumerate().take(2 - usize::from(players.same_lists))
        {
            let mut kept = legal;
            for &preference in list {
                kept = self.prefer(kept, preference, planes);
            }
            chosen = if seat == 0 { kept } else { Moves::select(self.b_moves, kept, chosen) };
        }
        let tables = players.tables.each_ref().map(Option::as_deref);
        if !players.use_lots() && matches!(tables, [None, None]) {
            return chosen;
        }
        let mut by_chance = self.by_seat(players.random.map(u32::from));
        if players.use_noise() {
            let listening = count.only(self.by_seat(players.noisy.map(u32::from)).any());
            by_chance = by_chance | self.noise(players.noise, listening, streams);
        }
        let mut by_rank = by_chance.any() & count.any();
        let mut rank = lot.cast(by_rank.select(count, self.offer.one));
        if let Some(either) = tables[0].or(tables[1]) {
            let has_table = self.by_seat(tables.map(|table| table.is_some().into())).any();
            let asking = has_table & count.above(1) & !by_rank;
            let best = self.rank_of_best(tables.map(|table| table.unwrap_or(either)), asking);
            (rank, by_rank) = (asking.select(best, rank), asking | by_rank);
        }
        let ranked = if self.board.pieces <= USUAL_PIECES {
            self.skipping::<USUAL_PIECES>(rank)
        } else {
            self.skipping::<{ MAX_PIECES as u32 }>(rank)
        };
        Moves::select(by_rank, ranked, chosen)
    }

    #[inline(always)]
    fn by_seat(&self, [a, b]: [u32; 2]) -> Lanes<I> {
        self.b_moves.select(self.offer.one.all(b), self.offer.one.all(a))
    }

    /// 1 where there are two or more moves, and the next word is below the mover's threshold.
    #[inline(always)]
    fn noise(&self, [a, b]: [u32; 2], count: Lanes<I>, streams: &mut Streams<I>) -> Lanes<I> {
        let mut struck = [count.part(0); 2];
        for (part, struck) in struck.iter_mut().enumerate().take(I::PARTS) {
            let (drawing, seat) = (count.part(part).above(1), self.by_seat([0, 1]).part(part));
            let threshold = seat.any().select(seat.all(b), seat.all(a));
            let word = streams.parts[part].next_where(drawing);
            *struck = seat.all(1).only(drawing & word.below(threshold));
        }
        Lanes::from_parts(struck)
    }

    /// The legal moves without the `skipped` most advanced.
    #[inline(always)]
    fn skipping<const MOST_PIECES: u32>(&self, skipped: Lanes<I>) -> Moves<I> {
        let (skipped, Moves { mut from, entry }) = (skipped.abreast(), self.offer.legal);
        let mut dropped = from.all(0);
        for _ in 1..MOST_PIECES {
            from = from & (from + from.all(u32::MAX).only(skipped.exceeds(dropped)));
            dropped = dropped + self.offer.one;
        }
        Moves { from: from.abreast(), entry }
    }

    /// The moves of `kept` that suit a preference best.
    #[inline(always)]
    fn prefer(
        &self,
        kept: Moves<I>,
        Preference { feature, avoid }: Preference,
        planes: &mut RiskPlanes<I>,
    ) -> Moves<I> {
        let (board, none) = (self.board, kept.from.all(0));
        // Whether to invert a set, so as to prefer moves with its feature or without.
        let (with, without) = (avoid, !avoid);
        match feature {
            Feature::Capture => narrow(kept, self.landing_on(self.offer.prey), with),
            Feature::Rosette => narrow(kept, self.landing_on(none.all(board.rosettes)), with),
            Feature::BearOff => narrow(kept, self.landing_on(none.all(board.on_board)), without),
            Feature::Safe => narrow(kept, self.landing_on(none.all(board.exposed)), without),
            Feature::Enter => narrow(kept, Moves { from: none, entry: !none }, with),
            Feature::Escape => {
                let mut threatened = none;
                for outcome in self.dice.outcomes() {
                    threatened = threatened | self.threatened_by(outcome.value);
                }
                narrow(kept, Moves { from: threatened, entry: none }, with)
            }
            // Comparing binary digits from the top finds the least, one narrowing for each.
            Feature::LeastRisk => {
                let mut kept = kept;
                for &plane in self.risks(planes).iter().rev() {
                    kept = narrow(kept, self.landing_on(plane), without);
                }
                kept
            }
            Feature::HoldMiddle => {
                let middle = none.all(board.middle_rosette);
                let staying = Moves { from: !middle, entry: !none };
                let holding = (self.positions.mine & middle).any();
                narrow(kept, Moves::select(holding, staying, self.landing_on(middle)), with)
            }
            Feature::Front | Feature::Back if (feature == Feature::Front) != avoid => {
                narrow(kept, Moves { from: kept.from.lowest_bit(), entry: none }, false)
            }
            Feature::Front | Feature::Back => {
                let last = kept.from.reverse_bits().lowest_bit().reverse_bits();
                Moves { from: last.only(kept.entry.equals(0)), entry: kept.entry }
            }
            // The tablet game's features are the same for every move of a race.
            Feature::Counters
            | Feature::Prize
            | Feature::Fine
            | Feature::Gamble
            | Feature::GambleEntry
            | Feature::Progress => kept,
        }
    }

    #[inline(always)]
    fn landing_on(&self, steps: Lanes<I>) -> Moves<I> {
        Moves { from: self.offer.roll.behind(steps), entry: steps }
    }

    /// The mover's steps that the opponent could hit with `roll`.
    #[inline(always)]
    fn threatened_by(&self, roll: u8) -> Lanes<I> {
        let Positions { theirs, their_hand, .. } = self.positions;
        if roll == 0 {
            return theirs.all(0);
        }
        let entry = theirs.all(self.board.first_step >> (roll - 1)).only(their_hand.any());
        self.board.opposing.of::<ANY_BOARD, I>(theirs >> u32::from(roll) | entry)
            & self.board.exposed
    }

    /// Adds up, for all steps at once, the weights of the rolls that hit them.
    #[inline(always)]
    fn risks<'p>(&self, planes: &'p mut RiskPlanes<I>) -> &'p [Lanes<I>] {
        let moving = self.dice.outcomes().iter().filter(|outcome| outcome.value > 0);
        let most: u32 = moving.clone().map(|outcome| outcome.weight).sum();
        let (planes, none) = (&mut planes[..=most.ilog2() as usize], self.offer.one.all(0));
        planes.fill(none);
        for outcome in moving {
            let (hit, mut carry) = (self.threatened_by(outcome.value), none);
            for (digit, plane) in planes.iter_mut().enumerate() {
                let added = if outcome.weight >> digit & 1 == 1 { hit } else { none };
                (*plane, carry) =
                    (*plane ^ added ^ carry, *plane & added | carry & (*plane ^ added));
            }
        }
        planes
    }
}

/// Keeps the moves that are in `suited`, or with `invert` those that are not, if there are any.
#[inline(always)]
fn narrow<I: Isa>(kept: Moves<I>, suited: Moves<I>, invert: bool) -> Moves<I> {
    let flip = kept.from.all(if invert { u32::MAX } else { 0 });
    let left =
        Moves { from: kept.from & (suited.from ^ flip), entry: kept.entry & (suited.entry ^ flip) };
    Moves::select((left.from | left.entry).any(), left, kept)
}

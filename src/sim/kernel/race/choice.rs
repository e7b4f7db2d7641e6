//! The choice of a move in every lane: the vector twins of `random` and `priority`.

use super::board::{ANY_RULES, Board};
use super::step::{Moves, Offer, Positions};
use crate::agent::feature::Feature;
use crate::agent::priority::Preference;
use crate::rules::dice::Dice;
use crate::rules::race::MAX_PIECES;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, Mask, vectorized};
use crate::sim::kernel::players::Players;
use crate::sim::kernel::streams::{Lot, Streams};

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

pub fn style(players: &Players, board: &Board) -> u8 {
    match players.random {
        _ if players.use_noise() || board.shape() == ANY_RULES => ANY_AGENTS,
        [true, true] if board.pieces <= USUAL_PIECES => RANDOM,
        _ if players.lists == [GREEDY_LIST; 2] => GREEDY,
        _ => ANY_AGENTS,
    }
}

/// One roll's decision in every lane.
#[derive(Clone, Copy)]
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
    /// A set whose most advanced move is the one that the mover's agent chooses. `rank_of_best`
    /// answers for the lanes whose mover has a ranker.
    #[inline(always)]
    pub fn choose<const STYLE: u8>(
        &self,
        players: &Players,
        lot: &mut Lot<I>,
        streams: &mut Streams<I>,
        planes: &mut RiskPlanes<I>,
        rank_of_best: impl FnOnce(Mask<I>) -> Lanes<I>,
    ) -> Moves<I> {
        let legal = self.offer.legal;
        let count = legal.count(self.offer.one);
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
                kept = vectorized::<I, _>(
                    count.token(),
                    #[inline(always)]
                    || self.prefer(kept, preference, planes),
                );
            }
            chosen = if seat == 0 { kept } else { Moves::select(self.b_moves, &kept, &chosen) };
        }
        if !players.use_lots() && !players.use_rankers() {
            return chosen;
        }
        let mut by_rank = players.by_chance(self.b_moves, count, streams);
        let mut rank = lot.cast(by_rank.select(count, self.offer.one));
        if players.use_rankers() {
            let asking = players.asking(self.b_moves) & count.above(1) & !by_rank;
            let best = rank_of_best(asking);
            (rank, by_rank) = (asking.select(best, rank), asking | by_rank);
        }
        let ranked = if self.board.pieces <= USUAL_PIECES {
            self.skipping::<USUAL_PIECES>(rank)
        } else {
            self.skipping::<{ MAX_PIECES as u32 }>(rank)
        };
        Moves::select(by_rank, &ranked, &chosen)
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
        let none = kept.from.all(0);
        match feature {
            Feature::Capture
            | Feature::Rosette
            | Feature::BearOff
            | Feature::Safe
            | Feature::Enter
            | Feature::Escape
            | Feature::HoldMiddle => narrow(kept, self.having(feature), avoid),
            // Comparing binary digits from the top finds the least, one narrowing for each.
            Feature::LeastRisk => {
                let mut kept = kept;
                for &plane in self.risks(planes).iter().rev() {
                    kept = narrow(kept, self.landing_on(plane), !avoid);
                }
                kept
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

    /// The moves, legal or not, that have a feature which is either true or false of a move.
    #[inline(always)]
    pub fn having(&self, feature: Feature) -> Moves<I> {
        let (board, none) = (self.board, self.offer.one.all(0));
        match feature {
            Feature::Capture => self.landing_on(self.offer.prey),
            Feature::Rosette => self.landing_on(none.all(board.rosettes)),
            Feature::BearOff => self.landing_on(none.all(board.on_board)).others(),
            Feature::Safe => self.landing_on(none.all(board.exposed)).others(),
            Feature::Enter => Moves { from: none, entry: !none },
            Feature::Escape => {
                let mut threatened = none;
                for outcome in self.dice.outcomes() {
                    threatened = threatened | self.threatened_by(outcome.value);
                }
                Moves { from: threatened & !self.stacked(), entry: none }
            }
            Feature::HoldMiddle => {
                let middle = none.all(board.middle_rosette);
                let staying = Moves { from: !middle | self.stacked(), entry: !none };
                let holding = (self.positions.mine & middle).any();
                Moves::select(holding, &staying, &self.landing_on(middle))
            }
            _ => unreachable!("`{}` is an amount", feature.name()),
        }
    }

    #[inline(always)]
    pub fn landing_on(&self, steps: Lanes<I>) -> Moves<I> {
        let aims = steps ^ (steps ^ steps << 1) & self.offer.hopped;
        Moves { from: self.offer.roll.behind(aims), entry: aims }
    }

    /// The steps on which the mover has a stack.
    #[inline(always)]
    fn stacked(&self) -> Lanes<I> {
        self.positions.stacks[0].steps()
    }

    /// The steps on which a piece that lands would stand alone, and could be hit with `roll`.
    #[inline(always)]
    pub fn risky_with(&self, roll: u8) -> Lanes<I> {
        self.threatened_by(roll) & !self.positions.mine
    }

    /// The mover's steps on which the opponent could hit a lone piece with `roll`.
    #[inline(always)]
    fn threatened_by(&self, roll: u8) -> Lanes<I> {
        let (board, Positions { mine, theirs, their_hand, .. }) = (self.board, self.positions);
        if roll == 0 {
            return theirs.all(0);
        }
        let entry = theirs.all(board.entry(roll)).unless(their_hand.equals(0));
        let mut reached = theirs >> u32::from(roll) | entry;
        if board.hop {
            let guarded = board.opposing.of::<ANY_RULES, I>(mine) & board.sanctuaries
                | board.opposing.of::<ANY_RULES, I>(self.stacked());
            reached = reached | (reached & guarded) >> 1;
        }
        board.opposing.of::<ANY_RULES, I>(reached) & board.exposed
    }

    /// Adds up, for all steps at once, the weights of the rolls that hit them.
    #[inline(always)]
    fn risks<'p>(&self, planes: &'p mut RiskPlanes<I>) -> &'p [Lanes<I>] {
        let moving = self.dice.outcomes().iter().filter(|outcome| outcome.value > 0);
        let most: u32 = moving.clone().map(|outcome| outcome.weight).sum();
        let (planes, none) = (&mut planes[..=most.ilog2() as usize], self.offer.one.all(0));
        planes.fill(none);
        for outcome in moving {
            let (hit, mut carry) = (self.risky_with(outcome.value), none);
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
    Moves::select((left.from | left.entry).any(), &left, &kept)
}

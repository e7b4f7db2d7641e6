//! The choices of a net in every lane of the tablet game: the vector twin of `learn/view.rs`.

use super::choice::CONVERTING;
use super::flock::Flock;
use super::step::{Move, Offer, View};
use super::sums::{BirdSums, Side};
use crate::evaluate::Value;
use crate::game::Game;
use crate::learn::{KNOCKED_OFF, Row, WON, value_of_move};
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, LongLanes, MAX_LANES, Mask, lanes_in, vectorized};

/// A net, with its room to work in.
pub struct Learner<'a, I: Isa> {
    pub net: &'a BirdSums,
    terms: Box<[I::Terms; MAX_LANES]>,
}

/// The number of a step of the board.
#[inline(always)]
fn number<I: Isa>(step: Lanes<I>) -> Lanes<I> {
    (step.all(0) - step).count_ones()
}

impl<I: Isa> View<'_, I> {
    #[inline(always)]
    fn side(&self, Flock { birds, player }: &Flock<I>) -> Side<I> {
        let (one, off) = (self.one, self.one.all(self.rules.game.off_step().into()));
        let mut side =
            Side { birds: [one; 5], in_play: player.waiting.count_ones(), purse: player.purse };
        for (index, (input, bird)) in side.birds.iter_mut().zip(birds).enumerate() {
            let waiting = one.all(KNOCKED_OFF.into()).only((player.entered & 1 << index).any());
            let away = (player.waiting & 1 << index).any().select(waiting, off);
            *input = bird.step.any().select(number(bird.step), away);
            side.in_play = side.in_play + bird.step.min(one);
        }
        side
    }

    /// Both sides after the move of the bird whose bit is `chosen`, the mover's first.
    #[inline(always)]
    fn after(&self, sides: &[Side<I>; 2], chosen: Lanes<I>, moved: &Move<I>) -> [Side<I>; 2] {
        let ([mut mine, mut theirs], one) = (*sides, self.one);
        let stays = moved.to.any();
        let to = stays.select(number(moved.to), one.all(self.rules.game.off_step().into()));
        for index in 0..5 {
            mine.birds[index] = chosen.equals(1 << index).select(to, mine.birds[index]);
            let is_hit = (self.theirs.birds[index].step & moved.to & self.rules.shared).any();
            theirs.birds[index] = is_hit.select(one.all(KNOCKED_OFF.into()), theirs.birds[index]);
        }
        mine.in_play = mine.in_play - one.unless(stays);
        mine.purse = mine.purse + moved.prize - moved.fine;
        [mine, theirs]
    }
}

impl<'a, I: Isa> Learner<'a, I> {
    #[inline(always)]
    pub fn new(token: I::Token, net: &'a BirdSums) -> Self {
        Self { net, terms: Box::new([I::weigh_squares(token, &Row::ZERO, &Row::ZERO); MAX_LANES]) }
    }

    /// The action that it takes with the d4's offer, and with the converted one, where it is `asked`.
    #[inline(never)]
    pub fn favourites(
        &mut self,
        view: &View<I>,
        offers: &[Offer<I>; 2],
        asked: Mask<I>,
    ) -> [Lanes<I>; 2] {
        vectorized::<I, _>(
            view.one.token(),
            #[inline(always)]
            || {
                let sides = [view.side(view.mine), view.side(view.theirs)];
                let may_gamble = asked & offers[0].birds.any() & offers[1].birds.any();
                let (plain, plain_scores) =
                    self.best(view, &sides, &offers[0], [asked, may_gamble]);
                let (converted, yes_scores) =
                    self.best(view, &sides, &offers[1], [asked, may_gamble]);
                let mut first = offers[0].birds.any().select(plain, plain.all(CONVERTING));
                let after_no = self.outputs(&[sides[1], sides[0]], view.pool, may_gamble.bits());
                let is_race = self.net.counters.is_none();
                for lane in lanes_in(may_gamble.bits()) {
                    let [moving, yes, no] = [&plain_scores, &yes_scores, &after_no].map(
                        #[inline(always)]
                        |it| {
                            if is_race {
                                value_of_move(it.get(lane))
                            } else {
                                Value::from(it.get(lane))
                            }
                        },
                    );
                    let gambles = (yes - no) / 2 >= moving;
                    first.set(
                        lane,
                        std::hint::select_unpredictable(gambles, CONVERTING, plain.get(lane)),
                    );
                }
                [first, converted]
            },
        )
    }

    /// The best bird of an offer, with its score where that matters. A tie goes to the highest.
    #[inline(never)]
    fn best(
        &mut self,
        view: &View<I>,
        sides: &[Side<I>; 2],
        offer: &Offer<I>,
        [asked, needs_score]: [Mask<I>; 2],
    ) -> (Lanes<I>, LongLanes<I>) {
        vectorized::<I, _>(
            view.one.token(),
            #[inline(always)]
            || {
                let has_choice = (offer.birds & (offer.birds - 1)).any();
                let mut left = offer.birds.only(asked & has_choice | needs_score);
                let (mut best, mut best_scores) =
                    (offer.birds, LongLanes::splat(left.token(), i32::MIN));
                while left.any().bits() != 0 {
                    let chosen = left.lowest_bit();
                    let scores = self.scores(view, sides, offer, chosen);
                    let is_better = chosen.any() & !best_scores.exceeds(scores);
                    best = is_better.select(chosen, best);
                    best_scores = LongLanes::select(is_better, scores, best_scores);
                    left = left ^ chosen;
                }
                (best, best_scores)
            },
        )
    }

    /// What moving the bird whose bit is `chosen` is worth to the mover.
    #[inline(always)]
    fn scores(
        &mut self,
        view: &View<I>,
        sides: &[Side<I>; 2],
        offer: &Offer<I>,
        chosen: Lanes<I>,
    ) -> LongLanes<I> {
        let (rules, moved) = (view.rules, view.preview(offer, chosen));
        let ([mine, theirs], pool) =
            (view.after(sides, chosen, &moved), view.pool + moved.fine - moved.prize);
        let (mut by_turn, passes) = ([theirs, mine], rules.passes_turn(moved.to));
        if rules.rosette_rolls_again {
            by_turn = [Side::select(passes, &theirs, &mine), Side::select(passes, &mine, &theirs)];
        }
        let wins = chosen.any() & mine.in_play.equals(0);
        let mut scores =
            self.outputs(&by_turn, pool, (chosen.any() & !wins).bits()).negated_in(passes);
        let Some(counters) = self.net.counters else {
            return LongLanes::select(wins, LongLanes::splat(pool.token(), WON), scores);
        };
        for lane in lanes_in(wins.bits()) {
            let [won, lost, _] = view.theirs.settlement(lane, &rules.game, pool);
            scores.set(lane, (won - lost) << counters.bits);
        }
        scores.plus(moved.prize, moved.fine, counters.bits)
    }

    #[inline(never)]
    fn outputs(&mut self, sides: &[Side<I>; 2], pool: Lanes<I>, lanes: u64) -> LongLanes<I> {
        vectorized::<I, _>(
            pool.token(),
            #[inline(always)]
            || self.net.outputs((sides, pool), lanes, &mut self.terms),
        )
    }
}

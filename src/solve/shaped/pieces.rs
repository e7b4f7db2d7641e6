//! A race game with any house rules, for one side at a time.
//!
//! A side has its number of pieces in play, and then their steps in order. Its shape leaves out the
//! hand and the first few steps, where the opponent cannot come.

use super::model::{MAX_SIDES, Model, Path, Roll, Shape, Side, Turn};
use crate::options::value::join_with;
use crate::rules::race::{CapturedTo, Race, RaceKeys};
use crate::rules::steps::Steps;

/// The most steps that a shape leaves out. More would make blocks too large for the processor's cache.
const MOST_HIDDEN: u8 = 4;

pub struct Pieces {
    race: Race,
    reachable: Steps,
    /// Shapes have the pieces from this step on.
    first_shown: u8,
}

impl Pieces {
    pub fn new(race: &Race) -> Self {
        // Each key is obeyed below, most of them through what `Race` has made of them.
        let RaceKeys {
            pieces: _,
            route: _,
            rosettes: _,
            dice: _,
            safe_rosettes: _,
            rosette_rolls_again: _,
            capture_rolls_again: _,
            exact_exit: _,
            captured_to: _,
            safe_squares: _,
            hop: _,
            roll_again_on: _,
            enter_on: _,
            enter_at: _,
            pieces_to_win: _,
            stack: _,
            stack_limit: _,
        } = race.keys;
        let first_shown = race.route.shared.first().unwrap_or(u8::MAX).min(MOST_HIDDEN + 1);
        Self { race: race.clone(), reachable: race.reachable_steps(), first_shown }
    }

    /// The side with pieces on these steps, which are in order.
    #[inline]
    pub fn side(steps: impl Iterator<Item = u8>) -> Side {
        let mut side = Side::default();
        for step in steps {
            side[0] += 1;
            side[usize::from(side[0])] = step;
        }
        side
    }

    pub fn steps(side: &Side) -> &[u8] {
        &side[1..=side[0].into()]
    }

    /// The side with one piece taken off the step `from`, and put on `to` if there is one.
    fn moved(side: &Side, from: Option<u8>, to: Option<u8>) -> Side {
        let mut steps = Self::steps(side).to_vec();
        if let Some(at) = steps.iter().position(|&step| Some(step) == from) {
            steps.remove(at);
        }
        steps.extend(to);
        steps.sort_unstable();
        Self::side(steps.into_iter())
    }

    fn on_square(&self, side: &Side, step: u8) -> usize {
        let square = self.race.route.own_steps(step);
        Self::steps(side).iter().filter(|&&other| square.contains(other)).count()
    }

    /// Whether another piece may stand on `step`, as far as the side's own pieces go.
    fn has_room(&self, side: &Side, step: u8) -> bool {
        step == 0 || self.on_square(side, step) < self.race.room_on(step).into()
    }
}

impl Model for Pieces {
    fn fewest(&self) -> u8 {
        self.race.left_at_win + 1
    }

    fn sides(&self, in_play: u8) -> Option<Vec<Side>> {
        let mut sides = vec![Side::default()];
        for _ in 0..in_play {
            let with_one_more = |side: Side| {
                let last = Self::steps(&side).last().copied().unwrap_or(0);
                let steps = ((self.reachable | Steps::HAND) - Steps::below(last)).iter();
                let free = steps.filter(move |&step| self.has_room(&side, step));
                free.map(move |step| Self::side(Self::steps(&side).iter().copied().chain([step])))
            };
            sides = sides.into_iter().flat_map(with_one_more).take(MAX_SIDES + 1).collect();
            if sides.len() > MAX_SIDES {
                return None;
            }
        }
        // A move lowers no step, so it leads to a side that was listed later.
        sides.reverse();
        Some(sides)
    }

    fn shape(&self, side: &Side) -> Shape {
        let shown = || Self::steps(side).iter().copied().filter(|&step| step >= self.first_shown);
        let (holds, route): (Steps, _) = (shown().collect(), &self.race.route);
        let stacks = shown().filter(|&step| self.on_square(side, step) > 1).collect();
        let meets = route.held_by_opponent(holds);
        Shape {
            advance: shown().map(u32::from).sum(),
            steps: Self::side(shown()),
            holds: holds.0,
            meets: meets.0,
            guards: (meets & self.race.sanctuaries | route.held_by_opponent(stacks)).0,
        }
    }

    fn moves(&self, side: &Side) -> Vec<(Path, Option<Side>)> {
        let (keys, off, mut moves) = (&self.race.keys, self.race.route.off(), Vec::new());
        for from in Self::steps(side).iter().copied().collect::<Steps>().iter() {
            let others = Self::moved(side, Some(from), None);
            let fits = |&(_, roll): &(u8, u8)| self.race.reach(roll).fits.contains(from);
            for (throw, roll) in (0..).zip(self.race.rolls()).filter(fits) {
                let aim = self.race.aim(from, roll);
                let can_hop = keys.hop && aim < off && self.race.route.shared.contains(aim);
                for hops in [false, true].into_iter().filter(|&hops| can_hop || !hops) {
                    let (to, again) = (aim + u8::from(hops), self.race.reach(roll).rolls_again);
                    if to < off && self.reachable.contains(to) && self.has_room(&others, to) {
                        let rosette = keys.rosette_rolls_again && self.race.route.is_rosette(to);
                        let path = Path { throw, to, hops, rolls_again: again || rosette };
                        moves.push((path, Some(Self::moved(&others, None, Some(to)))));
                    } else if to == off {
                        let path = Path { throw, to, hops, rolls_again: again };
                        moves.push((path, (others[0] >= self.fewest()).then_some(others)));
                    }
                }
            }
        }
        moves
    }

    fn captured(&self, side: &Side, by: u8, first_taken: bool) -> Side {
        let met = self.race.route.opposing_steps(by);
        let from = Self::steps(side).iter().copied().find(|&step| met.contains(step));
        let others = Self::moved(side, from, None);
        let goes_on = self.race.keys.captured_to == CapturedTo::FirstSquare
            && !first_taken
            && self.has_room(&others, 1);
        Self::moved(&others, None, Some(goes_on.into()))
    }

    fn capture_rolls_again(&self) -> bool {
        self.race.keys.capture_rolls_again
    }

    fn turn(&self) -> Turn {
        let outcomes = self.race.keys.dice.outcomes().iter();
        let again = |value| self.race.reach(value).rolls_again;
        Turn::Rolled(
            outcomes.map(|o| Roll { chance: o.chance, rolls_again: again(o.value) }).collect(),
        )
    }

    fn write(&self, side: &Side) -> String {
        join_with(",", Self::steps(side))
    }
}

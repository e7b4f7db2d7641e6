//! The sides of a race game.
//!
//! A side has its number of pieces in play, and then their steps in order. Its shape leaves out the
//! hand and the first few steps, where the opponent cannot come.

use super::model::{MAX_SIDES, Model, Path, Roll, Shape, Side, Step, Turn};
use super::sided::Sided;
use crate::game::position::{self, Position};
use crate::game::race::RaceState;
use crate::game::{Game, Seat};
use crate::rules::race::Race;
use crate::rules::steps::Steps;

/// The most steps that a shape leaves out. More would make blocks too large for the processor's cache.
const MOST_HIDDEN: u8 = 4;

/// The side with pieces on these steps, which are in order.
#[inline]
fn side_of(steps: impl Iterator<Item = u8>) -> Side {
    let mut side = Side::default();
    for step in steps {
        side[0] += 1;
        side[usize::from(side[0])] = step;
    }
    side
}

fn steps(side: &Side) -> impl DoubleEndedIterator<Item = u8> + Clone {
    side[1..=side[0].into()].iter().copied()
}

impl Sided for Race {
    #[inline]
    fn side(&self, state: &RaceState, seat: Seat) -> Side {
        side_of(state.seen_by(seat).mine.steps())
    }

    fn with_sides(&self, mine: &Side, theirs: &Side, mover: Seat) -> RaceState {
        let [mine, theirs] = [mine, theirs].map(|side| steps(side).collect());
        RaceState::before_roll(Position { mine, theirs }, mover)
    }
}

impl Model for Race {
    fn fewest(&self) -> u8 {
        self.left_at_win + 1
    }

    fn sides(&self, in_play: u8) -> Option<Vec<Side>> {
        let has_room = |side: &Side, step| {
            let there = steps(side).filter(|&other| self.route.own_steps(step).contains(other));
            there.count() < self.room_on(step).into()
        };
        let mut sides = vec![Side::default()];
        for _ in 0..in_play {
            let with_one_more = |side: Side| {
                let last = steps(&side).next_back().unwrap_or(0);
                let later = ((self.reachable_steps() | Steps::HAND) - Steps::below(last)).iter();
                let free = later.filter(move |&step| has_room(&side, step));
                free.map(move |step| side_of(steps(&side).chain([step])))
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
        let first_shown = self.route.shared.first().unwrap_or(u8::MAX).min(MOST_HIDDEN + 1);
        let shown = steps(side).filter(|&step| step >= first_shown);
        let pieces: position::Side = shown.clone().collect();
        let meets = self.route.held_by_opponent(pieces.board);
        let guards: Steps = meets.iter().filter(|&step| self.is_guarded(pieces, step)).collect();
        Shape {
            advance: shown.clone().map(u32::from).sum(),
            steps: side_of(shown),
            holds: { pieces.board }.0,
            meets: meets.0,
            guards: guards.0,
        }
    }

    fn moves(&self, side: &Side) -> Vec<Step> {
        let mut moves = self.moves_against(side, &self.idle_side());
        // The game shows where a hop leads once two opposing pieces guard the step before.
        for guarded in self.hopped_steps().iter() {
            let guard = self.route.opposing_steps(guarded).first().into_iter();
            let hops = self.moves_against(side, &side_of(guard.flat_map(|step| [step; 2])));
            let hops =
                hops.into_iter().filter(|hop| hop.path.to == guarded + 1 && !moves.contains(hop));
            let hops: Vec<_> =
                hops.map(|hop| Step { path: Path { hops: true, ..hop.path }, ..hop }).collect();
            moves.extend(hops);
        }
        moves
    }

    fn captured(&self, side: &Side, by: u8, first_taken: bool) -> Side {
        let on_first = self.route.opposing_steps(1).when(first_taken).first();
        let captor = on_first.into_iter().chain([0]).collect();
        let before = Position { mine: captor, theirs: steps(side).collect() };
        side_of(self.with_piece_moved(before, 0, by).0.theirs.steps())
    }

    fn capture_rolls_again(&self) -> bool {
        self.keys.capture_rolls_again
    }

    fn turn(&self) -> Turn {
        let outcomes = self.keys.dice.outcomes().iter();
        let again = |value| self.reach(value).rolls_again;
        Turn::Rolled(
            outcomes.map(|o| Roll { chance: o.chance, rolls_again: again(o.value) }).collect(),
        )
    }

    fn write(&self, mover: &Side, waiter: &Side) -> String {
        self.notation(&self.with_sides(mover, waiter, Seat::A))
    }
}

//! The sides of the tablet game. Counters have no part in them.
//!
//! A side has each bird's step, and then how many birds from the top of the table may enter. Its
//! shape is the steps that are held, whichever birds hold them.

use super::model::{Model, Payments, Shape, Side, Step, Turn};
use super::sided::Sided;
use crate::game::tablet::TabletState;
use crate::game::{Game, Internals, Seat};
use crate::rules::RuleSet;
use crate::rules::tablet::{EntryOrder, Fine, Tablet};
use crate::solve::SURE;

/// Where a side keeps the number of birds that may enter.
const ADMITTED: usize = 5;

impl Tablet {
    /// The side with birds on these `steps`, of which the first `entered` have entered at some time.
    #[inline]
    fn side_of(&self, steps: &[u8], entered: u8) -> Side {
        let before_the_last = match self.keys.entry_order {
            EntryOrder::FirstEntry => {
                entered.max(steps.iter().rposition(|&step| step > 0).map_or(0, |at| at as u8 + 1))
            }
            EntryOrder::Always => steps.iter().take_while(|&&step| step > 0).count() as u8,
            EntryOrder::Free => self.keys.birds,
        };
        let mut side = Side::default();
        side.iter_mut().zip(steps).for_each(|(into, step)| *into = *step);
        side[ADMITTED] = self.keys.birds.min(before_the_last + 1);
        side
    }

    fn steps_of<'a>(&self, side: &'a Side) -> &'a [u8] {
        &side[..self.keys.birds.into()]
    }
}

impl Sided for Tablet {
    #[inline]
    fn side(&self, state: &TabletState, seat: Seat) -> Side {
        self.side_of(&self.pieces(state, seat), self.entered(state, seat).trailing_ones() as u8)
    }

    fn with_sides(&self, mine: &Side, theirs: &Side, mover: Seat) -> TabletState {
        let entered = |side: &Side| {
            let earlier: u8 = match self.keys.entry_order {
                EntryOrder::FirstEntry => (1 << (side[ADMITTED] - 1)) - 1,
                EntryOrder::Always | EntryOrder::Free => 0,
            };
            let birds = (0_u8..).zip(self.steps_of(side));
            birds.fold(earlier, |bits, (bird, &step)| bits | u8::from(step > 0) << bird)
        };
        self.state_of([mine, theirs].map(|side| (self.steps_of(side), entered(side))), mover)
    }
}

impl Model for Tablet {
    fn fewest(&self) -> u8 {
        1
    }

    fn sides(&self, in_play: u8) -> Option<Vec<Side>> {
        let off = self.off_step();
        let has_room = |steps: &[u8], step| {
            let there = steps.iter().filter(|&&other| other == step).count();
            step == 0 || step == off || there <= usize::from(self.keys.sharing)
        };
        let mut flocks = vec![Side::default()];
        for bird in 0..usize::from(self.keys.birds) {
            let placed = |flock: Side| {
                let steps = std::iter::once(0).chain(self.birds[bird].entry_step..=off);
                steps.filter(move |&step| has_room(&flock[..bird], step)).map(move |step| {
                    let mut flock = flock;
                    flock[bird] = step;
                    flock
                })
            };
            flocks = flocks.into_iter().flat_map(placed).collect();
        }
        let left = |flock: &Side| self.steps_of(flock).iter().filter(|&&step| step != off).count();
        flocks.retain(|flock| left(flock) == usize::from(in_play));
        let with_pasts = |flock: Side| {
            (0..self.keys.birds).map(move |entered| self.side_of(self.steps_of(&flock), entered))
        };
        let mut sides: Vec<Side> = flocks.into_iter().flat_map(with_pasts).collect();
        sides.dedup();
        Some(sides)
    }

    fn shape(&self, side: &Side) -> Shape {
        let mut steps = Side::default();
        for (into, &step) in steps.iter_mut().zip(self.steps_of(side)) {
            *into = step % self.off_step();
        }
        steps.sort_unstable();
        let flock = self.with_sides(side, side, Seat::A).mine;
        Shape {
            advance: steps.iter().map(|&step| u32::from(step)).sum(),
            steps,
            holds: flock.held().into(),
            meets: u64::from(flock.held()) & self.route.shared.0,
            guards: self.guarded_by(&flock).into(),
        }
    }

    fn moves(&self, side: &Side) -> Vec<Step> {
        // Whether a fine is excused depends on the opponent, so the sweep decides that.
        let mut strict = self.clone();
        strict.keys.fine = Fine::Always;
        strict.moves_against(side, &self.idle_side())
    }

    fn payments(&self) -> Option<Payments> {
        let only_forced_fines = self.keys.fine == Fine::WhenForced;
        Some(Payments { per_counter: SURE / self.lead_scale() as i32, only_forced_fines })
    }

    fn lead_from_end(&self, loser: &Side) -> i32 {
        let flock = self.with_sides(loser, loser, Seat::A).mine;
        let [won, lost, _] = self.settlement(flock.on_board(), flock.purse(), 0);
        won - lost
    }

    fn captured(&self, side: &Side, by: u8, _first_taken: bool) -> Side {
        let mut state = self.with_sides(side, side, Seat::A);
        state.mine.knock_off(by);
        self.side(&state, Seat::A)
    }

    fn capture_rolls_again(&self) -> bool {
        false
    }

    fn turn(&self) -> Turn {
        Turn::Converted
    }

    fn write(&self, mover: &Side, waiter: &Side) -> String {
        self.notation(&self.with_sides(mover, waiter, Seat::A))
    }
}

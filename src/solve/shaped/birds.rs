//! The race of the tablet game, for one side at a time. Counters have no part in it.
//!
//! A side has each bird's step, and then how many birds from the top of the table may enter. Its
//! shape is the steps that are held, whichever birds hold them.

use super::model::{Model, Path, Shape, Side, Turn};
use crate::options::value::join_with;
use crate::rules::Bird;
use crate::rules::dice::CONVERTED;
use crate::rules::tablet::{EntryOrder, Tablet, TabletKeys};

const OFF: u8 = 17;
/// Where a side keeps the number of birds that may enter.
const ADMITTED: usize = 5;
const ROSETTES: u64 = 1 << 4 | 1 << 8 | 1 << 12 | 1 << 16;
const SHARED: u64 = (1 << OFF) - (1 << 5);

/// The keys that bear on the race, and the table of birds.
pub struct Birds {
    pub birds: u8,
    pub swallow_entry: u8,
    pub entry_order: EntryOrder,
    pub sharing: bool,
    pub rosette_rolls_again: bool,
    table: [Bird; 5],
}

impl Birds {
    #[inline]
    pub fn new(tablet: &Tablet) -> Self {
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
        } = tablet.keys;
        Self {
            birds,
            swallow_entry,
            entry_order,
            sharing,
            rosette_rolls_again,
            table: tablet.birds,
        }
    }

    /// The side with birds on these `steps`, of which the first `entered` have entered at some time.
    pub fn side(&self, steps: impl IntoIterator<Item = u8>, entered: u8) -> Side {
        let mut side = Side::default();
        side[..self.birds.into()].iter_mut().zip(steps).for_each(|(into, step)| *into = step);
        let steps = self.steps(&side);
        let before_the_last = match self.entry_order {
            EntryOrder::FirstEntry => {
                entered.max(steps.iter().rposition(|&step| step > 0).map_or(0, |at| at as u8 + 1))
            }
            EntryOrder::Always => steps.iter().take_while(|&&step| step > 0).count() as u8,
            EntryOrder::Free => self.birds,
        };
        side[ADMITTED] = self.birds.min(before_the_last + 1);
        side
    }

    pub fn steps<'a>(&self, side: &'a Side) -> &'a [u8] {
        &side[..self.birds.into()]
    }

    /// The birds that have entered at some time, as bits, as far as it makes a difference.
    pub fn entered(&self, side: &Side) -> u8 {
        let earlier: u8 = match self.entry_order {
            EntryOrder::FirstEntry => (1 << (side[ADMITTED] - 1)) - 1,
            EntryOrder::Always | EntryOrder::Free => 0,
        };
        (0_u8..)
            .zip(self.steps(side))
            .fold(earlier, |bits, (bird, &step)| bits | u8::from(step > 0) << bird)
    }

    fn moved(&self, side: &Side, bird: usize, to: u8) -> Side {
        let mut steps = *side;
        steps[bird] = to;
        self.side(steps, side[ADMITTED] - 1)
    }

    fn has_room(&self, steps: &[u8], step: u8) -> bool {
        let there = steps.iter().filter(|&&other| other == step).count();
        step == 0 || step == OFF || there <= usize::from(self.sharing)
    }
}

impl Model for Birds {
    fn fewest(&self) -> u8 {
        1
    }

    fn sides(&self, in_play: u8) -> Option<Vec<Side>> {
        let mut flocks = vec![Side::default()];
        for bird in 0..usize::from(self.birds) {
            let placed = |flock: Side| {
                let steps = std::iter::once(0).chain(self.table[bird].entry_step..=OFF);
                steps.filter(move |&step| self.has_room(&flock[..bird], step)).map(move |step| {
                    let mut flock = flock;
                    flock[bird] = step;
                    flock
                })
            };
            flocks = flocks.into_iter().flat_map(placed).collect();
        }
        let left = |flock: &Side| self.steps(flock).iter().filter(|&&step| step != OFF).count();
        flocks.retain(|flock| left(flock) == usize::from(in_play));
        let with_pasts = |flock| (0..self.birds).map(move |entered| self.side(flock, entered));
        let mut sides: Vec<Side> = flocks.into_iter().flat_map(with_pasts).collect();
        sides.dedup();
        Some(sides)
    }

    fn shape(&self, side: &Side) -> Shape {
        let (mut steps, mut holds, mut pairs) = (Side::default(), 0, 0);
        for (into, &step) in steps.iter_mut().zip(self.steps(side)) {
            *into = step % OFF;
            pairs |= holds & 1 << *into;
            holds |= 1 << *into & !1;
        }
        steps.sort_unstable();
        let (advance, meets) = (steps.iter().map(|&step| u32::from(step)).sum(), holds & SHARED);
        Shape { advance, steps, holds, meets, guards: meets & (ROSETTES | pairs) }
    }

    fn moves(&self, side: &Side) -> Vec<(Path, Option<Side>)> {
        let (steps, mut moves) = (self.steps(side), Vec::new());
        for (throw, value) in (0..).zip((1..=4).chain(CONVERTED[1..].iter().copied())) {
            for (bird, &from) in steps.iter().enumerate() {
                let enters = value == self.table[bird].entry_throw && bird < side[ADMITTED].into();
                let to = if from == 0 { self.table[bird].entry_step } else { from + value };
                if (from > 0 || enters) && to <= OFF && self.has_room(steps, to) {
                    let rolls_again = self.rosette_rolls_again && ROSETTES >> to & 1 != 0;
                    let after = self.moved(side, bird, to);
                    let goes_on = self.steps(&after).iter().any(|&step| step != OFF);
                    let path = Path { throw, to, hops: false, rolls_again };
                    moves.push((path, goes_on.then_some(after)));
                }
            }
        }
        moves
    }

    fn captured(&self, side: &Side, by: u8, _first_taken: bool) -> Side {
        let bird = self.steps(side).iter().position(|&step| step == by);
        self.moved(side, bird.expect("a bird is there"), 0)
    }

    fn capture_rolls_again(&self) -> bool {
        false
    }

    fn turn(&self) -> Turn {
        Turn::Converted
    }

    fn write(&self, side: &Side) -> String {
        join_with(",", self.steps(side))
    }
}

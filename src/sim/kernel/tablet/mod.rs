//! The tablet game in the lanes.

mod choice;
mod dice;
mod flock;
mod learned;
mod round;
mod step;
mod sums;

pub use self::round::Tablets;
pub use self::sums::BirdSums;
use super::isa::Isa;
use super::lanes::{Lanes, Mask, to_lane};
use crate::game::tablet::TabletState;
use crate::rules::RuleSet;
use crate::rules::steps::Steps;
use crate::rules::tablet::{EntryOrder, Fine, Tablet, TabletKeys};

/// The most rosettes that one move can pass.
const MOST_PASSED: u64 = 3;

/// The tablet game's rules and a start, compiled for the lanes.
pub struct TabletRules {
    game: Tablet,
    start: TabletState,
    on_board: u32,
    rosettes: u32,
    shared: u32,
    middle_rosette: u32,
    /// By throw: the bird that it enters, as a bit.
    entering: [u8; 16],
    /// By throw: the step that the bird enters on, as the high and the low byte of a 16-bit lane.
    entry_steps: [[u8; 16]; 2],
    entry_order: EntryOrder,
    sharing: bool,
    fine: Fine,
    rosette_rolls_again: bool,
    debt: bool,
}

impl TabletRules {
    /// `None` if a sum of counters could overflow lanes of `bits`.
    pub fn new(game: &Tablet, start: &TabletState, max_rolls: u32, bits: u32) -> Option<Self> {
        // No `..` here: a new key must be played by the kernel, or make it return `None`. The keys
        // that are left unread are part of the start, of the birds, or of the end.
        let TabletKeys {
            counters,
            stake: _,
            swallow_value: _,
            storm_bird_value: _,
            raven_value: _,
            rooster_value: _,
            eagle_value: _,
            swallow_entry: _,
            entry_order,
            sharing,
            fine,
            rosette_rolls_again,
            penalty: _,
            pool_to: _,
            debt,
            birds: _,
        } = game.keys;
        // A player pays in fines at most what the purse began with and has won since.
        let value = game.birds().iter().map(|bird| u64::from(bird.value)).max()?;
        let most_fines = u64::from(counters) + value * u64::from(max_rolls);
        // Debts take a sign, and are read as 32 bits.
        let most_debt = 2 * u64::from(counters) + MOST_PASSED * value * u64::from(max_rolls);
        if debt && (bits < 32 || most_debt >> 31 != 0) {
            return None;
        }
        if most_fines >> bits != 0 || 2 * MOST_PASSED * value >= choice::bias(bits).into() {
            return None;
        }
        let (route, lane) = (&game.route, |steps| to_lane(steps, bits));
        let entry_steps = game.entries.map(|entry| to_lane(Steps(entry.step.into()), 16));
        Some(Self {
            game: game.clone(),
            start: *start,
            on_board: lane(route.on_board()),
            rosettes: lane(route.rosettes),
            shared: lane(route.shared),
            middle_rosette: route.middle_rosette().map_or(0, |step| lane(Steps::only(step))),
            entering: game.entries.map(|entry| entry.bird),
            entry_steps: [8, 0].map(|shift| entry_steps.map(|step| (step >> shift) as u8)),
            entry_order,
            sharing,
            fine,
            rosette_rolls_again,
            debt,
        })
    }

    /// The lanes in which a move to this step ends the turn.
    #[inline(always)]
    fn passes_turn<I: Isa>(&self, to: Lanes<I>) -> Mask<I> {
        (to & if self.rosette_rolls_again { self.rosettes } else { 0 }).equals(0)
    }
}

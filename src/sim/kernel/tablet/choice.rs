//! The choice of an action in every lane of the tablet game: the twins of `random` and `priority`.
//!
//! A set of actions has a bit for each bird, and [`CONVERTING`].

use super::step::{Move, Offer, View};
use crate::agent::feature::Feature;
use crate::agent::priority::Preference;
use crate::game::tablet::CONVERT;
use crate::rules::dice::CONVERTED;
use crate::rules::steps::Steps;
use crate::sim::kernel::isa::Isa;
use crate::sim::kernel::lanes::{Lanes, to_lane};
use crate::sim::kernel::roll::steps_gained;
use crate::sim::kernel::streams::Lot;

const GAMBLE: usize = CONVERT.0 as usize;
pub const CONVERTING: u32 = 1 << GAMBLE;

/// What is added to a feature's value in lanes of `bits`, so that none is negative.
pub const fn bias(bits: u32) -> u32 {
    1 << (bits - 2)
}

/// The action that the lot picks among `count` actions, counted from the highest. Where `count` is
/// 1, the lot stays as it is.
#[inline(always)]
pub fn pick_by_lot<I: Isa>(mut actions: Lanes<I>, count: Lanes<I>, lot: &mut Lot<I>) -> Lanes<I> {
    let place = count - lot.cast(count);
    for lower in 1..=GAMBLE as u32 {
        actions = actions & (actions + place.exceeds(place.all(lower)).ones());
    }
    actions.lowest_bit()
}

/// The preferences that a `priority` agent goes by, with its tie-breaks spelled out.
pub fn with_tie_breaks(list: &[Preference]) -> Vec<Preference> {
    let prefer = |feature| Preference { feature, avoid: false };
    let mut all = Vec::new();
    for &preference in list.iter().chain(&[Feature::Front, Feature::Progress].map(prefer)) {
        if preference == prefer(Feature::Front) {
            all.push(prefer(Feature::GambleEntry));
        }
        all.push(preference);
    }
    all
}

/// For each throw of the d4: the steps that the opponent could hit with it, and those that it could
/// hit with or without converting.
type Threats<I> = [[Lanes<I>; 2]; 4];

impl<I: Isa> View<'_, I> {
    /// The action that a list of preferences takes with the d4's offer, and with the converted one.
    #[inline(never)]
    pub fn favourites(&self, list: &[Preference], offers: &[Offer<I>; 2]) -> [Lanes<I>; 2] {
        I::vectorize(
            self.one.token(),
            #[inline(always)]
            || self.favourites_inlined(list, offers),
        )
    }

    #[inline(always)]
    fn favourites_inlined(&self, list: &[Preference], offers: &[Offer<I>; 2]) -> [Lanes<I>; 2] {
        let none = self.one.all(0);
        let fears = |it: &Preference| matches!(it.feature, Feature::Escape | Feature::LeastRisk);
        let threats = if list.iter().any(fears) { self.threats() } else { [[none; 2]; 4] };
        let mut moves = [Move { from: none, to: none, fine: none, prize: none }; GAMBLE + 1];
        let mut favourites = [none; 2];
        // A gamble stands for the move that this same agent would make after a "yes".
        for is_converted in [true, false] {
            let offer = &offers[usize::from(is_converted)];
            for (bird, moved) in moves[..GAMBLE].iter_mut().enumerate() {
                *moved = self.preview(offer, offer.birds & 1 << bird);
            }
            let mut kept = offer.birds | favourites[1].min(self.one) << GAMBLE as u32;
            let moves_offered = &moves[..GAMBLE + usize::from(!is_converted)];
            for &Preference { feature, avoid } in list {
                if (kept & (kept - 1)).any().bits() == 0 {
                    break;
                }
                let (mut best, mut suited) = (none, none);
                for (action, moved) in moves_offered.iter().enumerate() {
                    let value =
                        self.value(feature, moved, action == GAMBLE, is_converted, &threats);
                    let (bit, bias) = (kept & 1 << action, none.all(bias(I::BITS)));
                    let score =
                        if avoid { bias - value } else { bias + value }.unless(bit.equals(0));
                    suited = suited.unless(score.exceeds(best)) | bit.unless(best.exceeds(score));
                    best = best.max(score);
                }
                kept = suited;
            }
            favourites[usize::from(is_converted)] = kept.lowest_bit();
            moves[GAMBLE] = self.preview(offer, kept.lowest_bit());
        }
        favourites
    }

    /// A signed whole number that orders actions as [`Feature::value`] does.
    #[inline(always)]
    fn value(
        &self,
        feature: Feature,
        &Move { from, to, fine, prize }: &Move<I>,
        is_gamble: bool,
        is_converted: bool,
        threats: &Threats<I>,
    ) -> Lanes<I> {
        let (rules, one, none) = (self.rules, self.one, self.one.all(0));
        let if_it_moves = match feature {
            Feature::Capture => (to & self.theirs.held().0 & rules.shared).min(one),
            Feature::Rosette => (to & rules.rosettes).min(one),
            Feature::BearOff => one - to.min(one),
            Feature::Enter => one - from.min(one),
            Feature::Safe => one - (to & (rules.shared & !rules.rosettes)).min(one),
            Feature::Escape => self.risk(from & !self.mine.held().1, threats).min(one),
            Feature::LeastRisk => none - self.risk(to & !self.mine.held().0, threats),
            Feature::HoldMiddle => {
                let (held, pairs) = self.mine.held();
                let after = ((held & !from | pairs | to) & rules.middle_rosette).min(one);
                return after
                    + if is_gamble { (held & rules.middle_rosette).min(one) } else { after };
            }
            Feature::Front => return (none - from).count_ones(),
            Feature::Back => return none - (none - from).count_ones(),
            Feature::Counters => prize - fine,
            Feature::Prize => prize,
            Feature::Fine => fine,
            Feature::Gamble => return none.all(is_gamble.into()),
            Feature::GambleEntry if is_gamble || is_converted => one - from.min(one),
            Feature::GambleEntry => none,
            Feature::Progress => steps_gained(from, to, one, rules.on_board),
        };
        // Half the time, a gamble moves nothing.
        if is_gamble { if_it_moves } else { if_it_moves + if_it_moves }
    }

    #[inline(always)]
    fn threats(&self) -> Threats<I> {
        let (rules, held) = (self.rules, self.theirs.held().0);
        let ready = self.theirs.ready(rules.entry_order);
        let mut threats = [[held; 2]; 4];
        for (roll, threats) in (1..).zip(&mut threats) {
            let mut reached = held.all(0);
            for (threat, throw) in threats.iter_mut().zip([roll, CONVERTED[usize::from(roll)]]) {
                let entry = rules.game.entries[usize::from(throw)];
                let step = held.all(to_lane(Steps(entry.step.into()), I::BITS));
                let entering = step.unless((ready & u32::from(entry.bird)).equals(0));
                reached = reached | held >> u32::from(throw) | entering;
                *threat = reached & (rules.shared & !rules.rosettes);
            }
        }
        threats
    }

    /// The chance that the opponent's next throw could hit `step`, in eighths.
    #[inline(always)]
    fn risk(&self, step: Lanes<I>, threats: &Threats<I>) -> Lanes<I> {
        let mut eighths = step.all(0);
        for &threat in threats.as_flattened() {
            eighths = eighths + (step & threat).min(self.one);
        }
        eighths
    }
}

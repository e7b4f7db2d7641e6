//! What an action does, as numbers that `priority` ranks and `weighted` adds up.

use super::policy::Policy;
use crate::game::{Action, Actions, Game, Move};

/// Something to like in an action. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Capture,
    Rosette,
    BearOff,
    Enter,
    Safe,
    Escape,
    LeastRisk,
    HoldMiddle,
    Front,
    Back,
    Counters,
    Prize,
    Fine,
    Gamble,
    GambleEntry,
    Progress,
}

/// Name, feature and meaning.
pub const FEATURES: [(&str, Feature, &str); 16] = [
    ("capture", Feature::Capture, "it sends an opposing piece back"),
    ("rosette", Feature::Rosette, "it lands on a rosette"),
    ("bear-off", Feature::BearOff, "it takes a piece off the board"),
    ("enter", Feature::Enter, "it brings a piece or bird in from the hand"),
    ("safe", Feature::Safe, "it ends where no piece can ever be hit"),
    ("escape", Feature::Escape, "it moves a piece that the opponent's next roll could hit"),
    ("least-risk", Feature::LeastRisk, "minus the chance that the next roll hits the moved piece"),
    ("hold-middle", Feature::HoldMiddle, "afterwards the player holds the first shared rosette"),
    ("front", Feature::Front, "how far the piece has come, from 0 to 1"),
    ("back", Feature::Back, "how far the piece has to go, from 0 to 1"),
    ("counters", Feature::Counters, "counters won, less fines paid"),
    ("prize", Feature::Prize, "counters won from the pool"),
    ("fine", Feature::Fine, "counters paid in fines"),
    ("gamble", Feature::Gamble, "it converts the throw"),
    ("gamble-entry", Feature::GambleEntry, "it enters a bird with a converted throw"),
    ("progress", Feature::Progress, "steps gained"),
];

/// The move that an action leads to: surely, or after a "yes" if it is a gamble.
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    pub moved: Move,
    pub gamble: bool,
}

/// These break the ties that an agent's own preferences leave. Four of the five birds can only enter
/// by converting, and an agent that puts that off loses even to `random`.
const TIE_BREAKS: [Feature; 3] = [Feature::GambleEntry, Feature::Front, Feature::Progress];

/// An agent that picks by features alone.
pub trait FeatureAgent {
    /// The actions that the agent likes best.
    fn favourites<G: Game>(&self, game: &G, state: &G::State) -> Actions;

    fn best<G: Game>(&self, game: &G, state: &G::State) -> Action {
        let mut kept = self.favourites(game, state);
        for feature in
            TIE_BREAKS.into_iter().filter(|feature| G::CONVERTS || !feature.is_tablet_only())
        {
            kept =
                self.keep_best(game, state, kept, |prospect| feature.value(game, state, prospect));
        }
        Action(kept.0.trailing_zeros() as u8)
    }

    fn stated<G: Game>(&self, game: &G, state: &G::State) -> Policy {
        Policy::certain(game.actions(state), self.best(game, state))
    }

    /// The actions among `kept` with the highest score.
    #[inline]
    fn keep_best<G: Game>(
        &self,
        game: &G,
        state: &G::State,
        kept: Actions,
        score: impl Fn(Prospect) -> f64,
    ) -> Actions {
        if kept.forced().is_some() {
            return kept;
        }
        let (mut best, mut suited) = (f64::NEG_INFINITY, 0);
        for action in kept {
            let score = score(self.prospect(game, state, action));
            suited = if score > best { 0 } else { suited } | u64::from(score >= best) << action.0;
            best = best.max(score);
        }
        Actions(suited)
    }

    /// A gamble stands for the move that this same agent would make after a "yes", with ties
    /// going to the most advanced piece.
    #[inline(always)]
    fn prospect<G: Game>(&self, game: &G, state: &G::State, action: Action) -> Prospect {
        match game.preview(state, action) {
            Some(moved) => Prospect { moved, gamble: false },
            None => self.gamble(game, state, action),
        }
    }

    fn gamble<G: Game>(&self, game: &G, state: &G::State, action: Action) -> Prospect {
        let after_yes = game.after_throw(&game.after_action(state, action), 1);
        let moved = game.preview(&after_yes, self.best(game, &after_yes));
        Prospect { moved: moved.unwrap_or_default(), gamble: true }
    }
}

impl Feature {
    pub fn name(self) -> &'static str {
        FEATURES[self as usize].0
    }

    pub fn is_tablet_only(self) -> bool {
        matches!(
            self,
            Self::Counters
                | Self::Prize
                | Self::Fine
                | Self::Gamble
                | Self::GambleEntry
                | Self::Progress
        )
    }

    /// The expected value: what a gamble does counts half, since half the time nothing moves.
    /// `front` and `back` say which piece is chosen, not what it does, so they count in full.
    #[inline(always)]
    pub fn value<G: Game>(self, game: &G, state: &G::State, prospect: Prospect) -> f64 {
        let Prospect { moved, gamble } = prospect;
        let odds = if gamble { 0.5 } else { 1.0 };
        let flag = |holds: bool| odds * f64::from(holds);
        let risk = |step| game.hit_chance(state, game.mover(state), step);
        // Two birds on one square cannot be hit.
        let company = |step| game.pieces_on(state, game.mover(state), step);
        let way_gone = || f64::from(moved.from) / f64::from(game.off_step());
        match self {
            Self::Capture => flag(moved.captures),
            Self::Rosette => flag(moved.rosette),
            Self::BearOff => flag(moved.bears_off),
            Self::Enter => flag(moved.from == 0),
            Self::Safe => flag(game.is_safe(moved.to)),
            Self::Escape => flag(company(moved.from) < 2 && risk(moved.from) > 0.0),
            Self::LeastRisk => {
                if company(moved.to) == 0 {
                    -odds * risk(moved.to)
                } else {
                    0.0
                }
            }
            Self::HoldMiddle => game.route().middle_rosette().map_or(0.0, |middle| {
                let there = company(middle);
                let stays = there > usize::from(moved.from == middle);
                flag(stays || moved.to == middle) + (1.0 - odds) * f64::from(there > 0)
            }),
            Self::Front => way_gone(),
            Self::Back => 1.0 - way_gone(),
            Self::Counters => odds * (f64::from(moved.prize) - f64::from(moved.fine)),
            Self::Prize => odds * f64::from(moved.prize),
            Self::Fine => odds * f64::from(moved.fine),
            Self::Gamble => f64::from(gamble),
            Self::GambleEntry => {
                let converted = gamble || game.throw(state) > game.dice()[0].max_value();
                flag(converted && moved.from == 0)
            }
            Self::Progress => odds * f64::from(moved.to - moved.from),
        }
    }
}

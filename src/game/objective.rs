//! What a game is played for.

/// What a finished game is judged by. [`Game::returns`](super::Game::returns) gives its worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// A win is worth 1, and a loss 0.
    #[default]
    Race,
    /// A game is worth the player's counters less the opponent's.
    Counters,
}

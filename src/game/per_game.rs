//! Holding a value whose type depends on the game, where the game is not known until run time.

use super::Game;
use crate::rules::race::Race;
use crate::rules::tablet::Tablet;

/// A type for each game.
pub trait Family {
    type Of<G: Game>: Clone;
}

/// A value of a [`Family`], for one of the games.
#[derive(Clone)]
pub enum ForOneGame<F: Family> {
    Race(F::Of<Race>),
    Tablet(F::Of<Tablet>),
}

/// Puts a value into a [`ForOneGame`], and takes it out if it is for this game.
#[doc(hidden)]
pub trait Variant: Sized {
    fn wrap<F: Family>(value: F::Of<Self>) -> ForOneGame<F>
    where
        Self: Game;

    fn unwrap<F: Family>(any: &ForOneGame<F>) -> Option<&F::Of<Self>>
    where
        Self: Game;
}

macro_rules! variant {
    ($game:ident) => {
        impl Variant for $game {
            fn wrap<F: Family>(value: F::Of<Self>) -> ForOneGame<F> {
                ForOneGame::$game(value)
            }

            fn unwrap<F: Family>(any: &ForOneGame<F>) -> Option<&F::Of<Self>> {
                if let ForOneGame::$game(value) = any { Some(value) } else { None }
            }
        }
    };
}

variant!(Race);
variant!(Tablet);

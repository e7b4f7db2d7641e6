//! Routes. A board is the squares that a route and its mirror image visit.

use super::square::{Spot, Square, route_name};
use super::steps::Steps;
use crate::error::{Error, Result};
use crate::options::value::{self, join};

/// The squares that a piece visits, from step 1, and where two pieces can meet.
///
/// A library user can reach one through any `Game`, so nothing in it is public.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    squares: Vec<Square>,
    pub(crate) rosettes: Steps,
    /// The steps whose squares the opponent visits too.
    pub(crate) shared: Steps,
    /// For each step, the player's own steps on that square, itself included.
    own_steps: [Steps; 64],
    /// For each step, the opponent's steps on that square.
    opposing_steps: [Steps; 64],
    /// The steps on squares that the route visits more than once.
    revisited: Steps,
    /// The steps that meet an opposing step with another number.
    crossing: Steps,
}

impl Route {
    pub(crate) fn new(squares: &[Square], rosettes: &[Spot]) -> Result<Self> {
        let (mut own_steps, mut opposing_steps) = ([Steps::NONE; 64], [Steps::NONE; 64]);
        for (step, &square) in (1..).zip(squares) {
            own_steps[step] = steps_on(squares, square);
            opposing_steps[step] = steps_on(squares, square.mirrored());
        }
        let steps_where = |test: &dyn Fn(u8, usize) -> bool| -> Steps {
            (1..=squares.len() as u8).filter(|&step| test(step, step.into())).collect()
        };
        let route = Self {
            squares: squares.to_vec(),
            rosettes: Steps::NONE,
            shared: steps_where(&|_, at| !opposing_steps[at].is_empty()),
            revisited: steps_where(&|step, at| own_steps[at] != Steps::only(step)),
            crossing: steps_where(&|step, at| opposing_steps[at].overlaps(!Steps::only(step))),
            own_steps,
            opposing_steps,
        };
        Ok(Self { rosettes: route.marked("rosettes", rosettes)?, ..route })
    }

    /// The steps on the squares that the option `key` marks. The board is symmetric, so marking a
    /// square marks its mirror image too.
    pub(crate) fn marked(&self, key: &str, spots: &[Spot]) -> Result<Steps> {
        let steps = |&spot: &Spot| {
            let square = match spot {
                Spot::Step(step) => self.square(value::within(step, 1..=self.steps())?),
                Spot::Square(square) => square,
            };
            let steps = self.steps_on(square) | self.steps_on(square.mirrored());
            if steps.is_empty() {
                return Err(Error::input(format!("{square} is not on the board")).with_fix(
                    format!("choose among the route's squares: {}", join(&self.squares)),
                ));
            }
            Ok(steps)
        };
        let all = spots.iter().try_fold(Steps::NONE, |all, spot| Ok(all | steps(spot)?));
        all.map_err(|error: Error| error.about_key(key))
    }

    /// Whether it passes some square twice.
    pub(crate) fn doubles_back(&self) -> bool {
        (1..self.off()).any(|step| self.own_steps(step).len() > 1)
    }

    /// The number of steps on the board.
    #[inline]
    pub(crate) fn steps(&self) -> u8 {
        self.squares.len() as u8
    }

    /// The step after the last: off the board.
    #[inline]
    pub(crate) fn off(&self) -> u8 {
        self.steps() + 1
    }

    /// The steps between the hand and off the board.
    #[inline]
    pub(crate) fn on_board(&self) -> Steps {
        Steps::below(self.off()) - Steps::HAND
    }

    /// The squares of steps 1 and up.
    pub(crate) fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The square of a step on the board.
    pub(crate) fn square(&self, step: u8) -> Square {
        self.squares[usize::from(step) - 1]
    }

    pub(crate) fn steps_on(&self, square: Square) -> Steps {
        steps_on(&self.squares, square)
    }

    #[inline]
    pub(crate) fn is_rosette(&self, step: u8) -> bool {
        self.rosettes.contains(step)
    }

    /// The first rosette that both players pass.
    pub(crate) fn middle_rosette(&self) -> Option<u8> {
        (self.rosettes & self.shared).first()
    }

    /// A player's own steps on the square of `step`, itself included.
    #[inline]
    pub(crate) fn own_steps(&self, step: u8) -> Steps {
        self.own_steps[usize::from(step) % 64]
    }

    /// The other player's steps on the square of `step`.
    #[inline]
    pub(crate) fn opposing_steps(&self, step: u8) -> Steps {
        self.opposing_steps[usize::from(step) % 64]
    }

    /// A player's steps on the squares where their own `pieces` stand.
    #[inline]
    pub(crate) fn held_by_own(&self, pieces: Steps) -> Steps {
        (pieces & self.revisited).iter().fold(pieces, |held, step| held | self.own_steps(step))
    }

    /// A player's steps on the squares where the opponent's `pieces` stand.
    #[inline]
    pub(crate) fn held_by_opponent(&self, pieces: Steps) -> Steps {
        let in_step = (pieces & self.shared) - self.crossing;
        (pieces & self.crossing).iter().fold(in_step, |held, step| held | self.opposing_steps(step))
    }

    /// The built-in route with these squares, whatever the rosettes.
    pub(crate) fn name(&self) -> Option<&'static str> {
        route_name(&self.squares)
    }
}

fn steps_on(squares: &[Square], square: Square) -> Steps {
    (1..).zip(squares).filter(|(_, on)| **on == square).map(|(step, _)| step).collect()
}

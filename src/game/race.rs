//! How a race game is played. This is the statement of the rules that the kernel must equal.

use std::hint::cold_path;

use super::position::{Position, Side};
use super::{Action, Actions, Game, Internals, Move, Node, Pieces, Seat};
use crate::error::{Error, Result};
use crate::options::value::join_with;
use crate::rules::dice::Dice;
use crate::rules::race::{CapturedTo, Race, Threat};
use crate::rules::steps::Steps;

/// A moment in a race game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RaceState {
    pub(crate) position: Position,
    pub(crate) mover: Seat,
    /// The roll to move by, and the moves that it allows. Both are empty before a roll.
    pub(crate) roll: u8,
    legal: Actions,
}

/// In place of a roll, once the mover has won.
const WON: u8 = u8::MAX;

impl RaceState {
    #[inline]
    pub(crate) fn before_roll(position: Position, mover: Seat) -> Self {
        Self { position, mover, roll: 0, legal: Actions(0) }
    }

    #[inline]
    fn turn_passed(&self) -> Self {
        Self::before_roll(self.position.passed(), self.mover.other())
    }

    #[inline]
    pub(crate) fn seen_by(&self, seat: Seat) -> Position {
        if seat == self.mover { self.position } else { self.position.passed() }
    }
}

impl Race {
    /// The state in which `mover` is about to roll, from a position such as `0,0,8/5,13`: the
    /// mover's steps, then the opponent's, with 0 for the hand and borne-off pieces left out. A
    /// square such as `M4` may stand for its step.
    ///
    /// # Errors
    /// If the text is not a position that these rules allow.
    pub fn state(&self, position: &str, mover: Seat) -> Result<RaceState> {
        Ok(RaceState::before_roll(Position::parse(self, position)?, mover))
    }

    /// The steps from which the mover may move by `roll`.
    #[inline(always)]
    pub(crate) fn legal_moves(&self, position: &Position, roll: u8) -> Actions {
        let Position { mine, theirs } = *position;
        let reach = self.reach(roll);
        let fitting = mine.sources() & reach.fits;
        let legal = if self.moves_are_shifts {
            let guarded = self.route.held_by_opponent(theirs.board) & self.sanctuaries;
            let blocked = ((self.route.held_by_own(mine.board) | guarded) >> roll) - reach.returns;
            fitting - blocked
        } else {
            cold_path();
            // Unless pieces bar the way, a move along the route to an empty square needs no check.
            let in_use =
                self.route.held_by_own(mine.board) | self.route.held_by_opponent(theirs.board);
            let entering = Steps::HAND.when(self.keys.enter_at.is_some());
            let doubtful =
                fitting & (in_use >> roll | entering | Steps::ALL.when(!self.keys.pass_own));
            let is_barred = |&from: &u8| !self.may_move(Position { mine, theirs }, from, roll);
            fitting - doubtful.iter().filter(is_barred).collect::<Steps>()
        };
        Actions(legal.0)
    }

    /// The step on which the move from `from` ends. Off the board, it may be past the end.
    #[inline(always)]
    fn end_of_move(&self, state: &RaceState, from: u8) -> u8 {
        if self.moves_are_shifts {
            from + state.roll
        } else {
            cold_path();
            let (theirs, to) = (state.position.theirs, self.aim(from, state.roll));
            let may_hop = self.keys.hop & theirs.board.overlaps(self.landing(to).meets);
            if may_hop { self.destination(theirs, from, state.roll) } else { to }
        }
    }

    /// Like [`Self::with_piece_moved`], without a branch, where all pieces stand alone.
    #[inline(always)]
    fn with_piece_shifted(&self, position: Position, from: u8, to: u8) -> (Position, bool) {
        let (Position { mut mine, mut theirs }, landing) = (position, self.landing(to));
        mine.hand -= u8::from(from == 0);
        mine.board = (mine.board - Steps::only(from)) | landing.step;

        let captures = theirs.board.overlaps(landing.meets);
        theirs.board = theirs.board - landing.meets;
        theirs.hand += u8::from(captures);
        if self.keys.captured_to == CapturedTo::FirstSquare {
            let taken =
                theirs.board & self.route.own_steps(1) | mine.board & self.route.opposing_steps(1);
            let moves_on = captures & taken.is_empty();
            theirs.hand -= u8::from(moves_on);
            theirs.board = theirs.board.with(Steps::only(1).when(moves_on));
        }
        (Position { mine, theirs }, captures)
    }

    #[inline(always)]
    fn has_won(&self, side: Side) -> bool {
        side.sources().is_empty() | (self.left_at_win > 0 && side.in_play() <= self.left_at_win)
    }
}

impl Internals<RaceState> for Race {
    fn read_position(&self, text: &str, mover: Seat) -> Result<RaceState> {
        self.state(text, mover)
    }

    fn write_position(&self, state: &RaceState) -> String {
        state.position.to_string()
    }

    #[inline(always)]
    fn arrangement(&self, state: &RaceState, seat: Seat) -> Pieces {
        self.pieces(state, seat)
    }

    #[inline(always)]
    fn arrange(&self, sides: [&[u8]; 2], mover: Seat) -> Result<RaceState> {
        if let Some(position) = Position::of_lone_pieces(self, sides) {
            return Ok(RaceState::before_roll(position, mover));
        }
        cold_path();
        Ok(RaceState::before_roll(Position::of_steps(self, sides)?, mover))
    }

    #[inline]
    fn check_reachable(&self, RaceState { position, .. }: &RaceState) -> Result<()> {
        let reachable = self.reachable_steps();
        let Some(step) = ((position.mine.board | position.theirs.board) - reachable).first() else {
            return Ok(());
        };
        Err(Error::input(format!(
            "the position {position} cannot arise: no run of rolls brings a piece to step {step}"
        ))
        .with_fix(format!("use the steps 0, {}", join_with(", ", reachable.iter()))))
    }

    #[inline(always)]
    fn pieces_among(
        &self,
        state: &RaceState,
        seat: Seat,
        among: Steps,
        mut visit: impl FnMut(u8),
    ) -> u8 {
        let side = state.seen_by(seat).mine;
        for step in (side.board & among).iter() {
            visit(step);
        }
        if side.stacked != 0 {
            side.on_top().filter(|&step| among.contains(step)).for_each(visit);
        }
        side.hand
    }

    #[inline(always)]
    fn rearmost(&self, state: &RaceState, seat: Seat) -> u8 {
        state.seen_by(seat).mine.sources().first().unwrap_or(self.route.off())
    }
}

impl Game for Race {
    type State = RaceState;

    fn start(&self, first: Seat) -> RaceState {
        RaceState::before_roll(Position::start(self), first)
    }

    #[inline]
    fn node(&self, state: &RaceState) -> Node {
        if state.legal.0 != 0 {
            Node::Decision
        } else if state.roll == WON {
            Node::End(state.mover)
        } else {
            Node::Chance(0)
        }
    }

    #[inline]
    fn mover(&self, state: &RaceState) -> Seat {
        state.mover
    }

    #[inline]
    fn dice(&self) -> &[Dice] {
        std::slice::from_ref(&self.keys.dice)
    }

    #[inline(always)]
    fn after_throw(&self, state: &RaceState, roll: u8) -> RaceState {
        let legal = self.legal_moves(&state.position, roll);
        if legal.0 != 0 {
            RaceState { roll, legal, ..*state }
        } else if self.reach(roll).rolls_again {
            *state
        } else {
            state.turn_passed()
        }
    }

    #[inline]
    fn throw(&self, state: &RaceState) -> u8 {
        if state.roll == WON { 0 } else { state.roll }
    }

    #[inline]
    fn actions(&self, state: &RaceState) -> Actions {
        state.legal
    }

    #[inline(always)]
    fn preview(&self, state: &RaceState, Action(from): Action) -> Option<Move> {
        let end = self.end_of_move(state, from);
        let to = end.min(self.route.off());
        Some(Move {
            from,
            to,
            captures: state.position.theirs.board.overlaps(self.landing(end).meets),
            rosette: self.route.is_rosette(to),
            bears_off: to == self.route.off(),
            ..Move::default()
        })
    }

    #[inline(always)]
    fn after_action(&self, state: &RaceState, Action(from): Action) -> RaceState {
        let to = self.end_of_move(state, from);
        let (position, captures) = if self.moves_are_shifts {
            self.with_piece_shifted(state.position, from, to)
        } else {
            cold_path();
            self.with_piece_moved(state.position, from, to)
        };
        let next = RaceState::before_roll(position, state.mover);
        let rolls_again = self.landing(to).rolls_again
            | self.reach(state.roll).rolls_again
            | captures & self.keys.capture_rolls_again;
        if self.has_won(position.mine) {
            cold_path();
            return RaceState { roll: WON, ..next };
        }
        if rolls_again { next } else { next.turn_passed() }
    }

    #[inline(always)]
    fn pieces(&self, state: &RaceState, seat: Seat) -> Pieces {
        let side = state.seen_by(seat).mine;
        if side.stacked == 0 {
            return Pieces::of_bytes(side.steps_in_bytes(self.route.off()), self.keys.pieces);
        }
        let borne_off =
            std::iter::repeat_n(self.route.off(), (self.keys.pieces - side.in_play()).into());
        Pieces::new(side.steps().chain(borne_off))
    }

    #[inline]
    fn pieces_on(&self, state: &RaceState, seat: Seat, step: u8) -> usize {
        state.seen_by(seat).mine.count_on(step).into()
    }

    #[inline(always)]
    fn hit_chance(&self, state: &RaceState, seat: Seat, step: u8) -> f64 {
        let position = state.seen_by(seat).passed();
        let weight = if self.moves_are_shifts {
            let sources = position.mine.sources();
            let weight = |threat: &Threat| u32::from(sources.overlaps(threat.from)) * threat.weight;
            self.threats_to(step).iter().map(weight).sum()
        } else {
            cold_path();
            self.weight_of_hitting(position, step)
        };
        f64::from(weight) / f64::from(self.keys.dice.total_weight())
    }

    #[inline]
    fn is_safe(&self, step: u8) -> bool {
        !(self.route.shared - self.sanctuaries).contains(step)
    }
}

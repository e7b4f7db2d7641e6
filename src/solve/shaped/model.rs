//! A game as the solver sees it: two sides, each of which the other knows only by its shape.

/// One player's part of a position, packed as the game likes.
pub type Side = [u8; 16];

/// The most sides that are listed for one number of pieces.
pub const MAX_SIDES: usize = 400_000;

/// All that the opponent's moves depend on. Sides of one shape are stored and worked on together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    /// Every move that changes the shape, and bears nothing off, raises this.
    pub advance: u32,
    /// The steps of the pieces that make the shape, in order.
    pub steps: Side,
    /// Those steps as bits.
    pub holds: u64,
    /// The opponent's steps on the same squares, and those of them where no piece may land.
    pub meets: u64,
    pub guards: u64,
}

/// The way that a move takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path {
    /// An index into the throws of the [`Turn`].
    pub throw: u8,
    /// The step that it lands on.
    pub to: u8,
    /// It is a hop, and needs the step before to be guarded.
    pub hops: bool,
    pub rolls_again: bool,
    pub passes_rosette: bool,
}

/// A move that a side's own pieces allow, with all that it does for that side.
#[derive(Clone, Copy, PartialEq)]
pub struct Step {
    pub path: Path,
    /// `None` if it wins.
    pub after: Option<Side>,
    /// The counters that it gains with its fine, and without.
    pub gains: [i16; 2],
}

/// How a game for counters is valued.
#[derive(Clone, Copy)]
pub struct Payments {
    /// The stored value of one counter.
    pub per_counter: i32,
    /// No fine is due if some move with the same throw passes no rosette.
    pub only_forced_fines: bool,
}

/// A roll of a race game.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub chance: f64,
    /// It gives another roll even if nothing can move.
    pub rolls_again: bool,
}

/// How the best moves for each throw make up the value of a turn.
#[derive(Clone, Debug)]
pub enum Turn {
    /// Each roll is one throw.
    Rolled(Vec<Roll>),
    /// Throws 0 to 3 are equally likely. Each may be given up for an even chance of that 4 later.
    Converted,
}

impl Turn {
    /// The numbers kept for each position while it is solved. Race games can go on for ever, which
    /// a lower and an upper bound will show. The tablet game cannot, and needs the memory.
    pub fn numbers(&self) -> usize {
        match self {
            Self::Rolled(_) => 2,
            Self::Converted => 1,
        }
    }

    pub fn throws(&self) -> usize {
        match self {
            Self::Rolled(rolls) => rolls.len(),
            Self::Converted => 8,
        }
    }
}

/// A game, asked about one side at a time. Stored tables depend on the order of sides and shapes.
pub trait Model: Send + Sync {
    /// The fewest pieces in play of a player who has not won.
    fn fewest(&self) -> u8;

    /// All sides with this many pieces in play, or `None` if there are over [`MAX_SIDES`]. A move
    /// that keeps the shape leads to a side listed earlier.
    fn sides(&self, in_play: u8) -> Option<Vec<Side>>;

    fn shape(&self, side: &Side) -> Shape;

    fn moves(&self, side: &Side) -> Vec<Step>;

    /// `None` in a game without counters.
    fn payments(&self) -> Option<Payments> {
        None
    }

    /// What the end of the game adds to the lead of the winner over this side.
    fn lead_from_end(&self, _loser: &Side) -> i32 {
        0
    }

    /// The side after the opponent has captured by landing on the opponent's step `by`.
    /// `first_taken` says that the opponent then holds the square of this side's step 1.
    fn captured(&self, side: &Side, by: u8, first_taken: bool) -> Side;

    fn capture_rolls_again(&self) -> bool;

    fn turn(&self) -> Turn;

    fn write(&self, mover: &Side, waiter: &Side) -> String;
}

//! Exact values of race games.

/// What the table of a rule set takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    /// Unfinished positions, counted from the mover's side.
    pub positions: u64,
    /// The size of the table, in memory and on disk.
    pub bytes: u64,
    /// The whole table is on disk already, so nothing will be solved.
    pub cached: bool,
}

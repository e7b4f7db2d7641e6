//! Simulation with a solved table at hand.

mod judge;
mod overlapped;
#[cfg(test)]
mod tests;

pub use self::judge::Judge;
pub use self::overlapped::Overlapped;

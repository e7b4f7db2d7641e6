//! From an experiment file to a checked plan, and from the plan to results.

pub mod design;
pub mod file;
pub mod goal;
pub mod place;
pub mod plan;
pub mod play;
pub mod sealed;
pub mod settings;
pub mod shard;
pub mod space;
pub mod wish;

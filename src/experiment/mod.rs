//! From an experiment file to a checked plan, and from the plan to results.

pub mod folder;
pub mod manifest;
pub mod results;

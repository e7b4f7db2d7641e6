//! `solve`, `analyse` and `cache`.

mod answers;
mod exact;
mod tables;

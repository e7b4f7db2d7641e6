//! `solve`, `analyse` and `cache`.

mod answers;
mod tables;

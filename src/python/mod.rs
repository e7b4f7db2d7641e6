//! The native half of the Python package. `python/urlab` wraps it, and `_native.pyi` types it.

mod answer;
mod bridge;
mod play;
mod table;

use std::ffi::OsString;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::answer::{Answer, ask};
    #[pymodule_export]
    use super::bridge::InputError;
    #[pymodule_export]
    use super::play::Play;
    #[pymodule_export]
    use super::table::{Table, solve};
    use super::*;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const ROUNDING: f64 = crate::api::ROUNDING;

    /// Runs the `urlab` command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::run_words(words))
    }
}

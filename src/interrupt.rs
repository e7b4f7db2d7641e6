//! The process-wide request to stop. Long loops poll it; only the command line raises it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::console;
use crate::error::Result;

/// The flag, for a signal handler to set.
pub fn flag() -> Arc<AtomicBool> {
    console::monitor().cancel_flag()
}

/// Fails once a stop has been asked for.
pub fn check() -> Result<()> {
    console::monitor().check()
}

//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::console;
use crate::error::{Error, Result};

/// The exit status after either.
pub const INTERRUPTED: u8 = 130;
/// `timeout` and some schedulers send their signal twice; within this time it counts as one.
const ECHO: Duration = Duration::from_millis(250);

static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C and SIGTERM ask for an orderly stop, and a later one ends the process.
/// Only commands with something to keep call this; the others just die.
pub fn stop_gently() -> Result<()> {
    let impatient = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let impatient = Arc::clone(&impatient);
        let watched = match signal {
            SIGINT => flag::register_conditional_default(signal, impatient)
                .and_then(|_| flag::register(signal, Arc::clone(&CTRL_C))),
            _ => flag::register_conditional_shutdown(signal, INTERRUPTED.into(), impatient),
        };
        watched
            .and_then(|_| flag::register(signal, console::monitor().cancel_flag()))
            .map_err(|error| Error::Failed(format!("cannot watch for Ctrl-C: {error}")))?;
    }
    std::thread::spawn(move || {
        while console::monitor().check().is_ok() {
            std::thread::sleep(ECHO);
        }
        std::thread::sleep(ECHO);
        impatient.store(true, Ordering::Relaxed);
    });
    Ok(())
}

/// A shell stops its loop only if the program dies by the signal. It still reports 130.
pub fn die_if_ctrl_c() {
    if CTRL_C.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

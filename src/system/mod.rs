//! What the operating system gives a host: the disk, the clock, and other programs.

mod disk;
mod launcher;
mod lock;
mod process;
mod room;

use std::sync::Arc;

pub use self::disk::Disk;
pub use self::lock::FileLock;
use crate::host::Host;

/// With this variable set, the plain engine plays every matchup.
const NO_KERNEL: &str = "URLAB_NO_KERNEL";

/// The host of this machine.
pub fn host() -> Host {
    Host {
        launcher: Some(Arc::new(launcher::Processes)),
        uses_kernel: std::env::var_os(NO_KERNEL).is_none(),
        ..Host::new(Arc::new(Disk::default()))
    }
}

//! Work outside the shared pool of threads.

use crate::error::{Error, Result};

/// Waits for `work`, and unlike a rayon worker that waits, takes up no other task meanwhile.
pub fn on_own_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| scope.spawn(work).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Runs `work` in a pool of its own. The caller may be a rayon worker while all the others wait
/// for its result. If it took up one of their tasks, it would wait for itself.
pub fn in_own_pool<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    // WebAssembly has one thread, which no other can be waiting for.
    if cfg!(target_family = "wasm") {
        return work();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    let pool = pool.map_err(|error| Error::Failed(format!("cannot start threads: {error}")))?;
    on_own_thread(|| pool.install(work))
}

//! Work outside the shared pool of threads.

/// Waits for `work`, and unlike a rayon worker that waits, takes up no other task meanwhile.
pub fn on_own_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| scope.spawn(work).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

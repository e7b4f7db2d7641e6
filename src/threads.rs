//! Work outside the shared pool of threads.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::ScopedJoinHandle;

use crate::error::{Error, Result};

/// Waits for `work`, and unlike a rayon worker that waits, takes up no other task meanwhile.
pub fn on_own_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| scope.spawn(work).join())
        .unwrap_or_else(|panic| resume_unwind(panic))
}

/// Runs `work` in a pool of its own. The caller may be a rayon worker while all the others wait
/// for its result. If it took up one of their tasks, it would wait for itself.
pub fn in_own_pool<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    // WebAssembly has one thread, which no other can be waiting for.
    if cfg!(target_family = "wasm") {
        return work();
    }
    let pool = pool_of(rayon::current_num_threads())?;
    on_own_thread(|| pool.install(work))
}

fn pool_of(threads: usize) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::Failed(format!("cannot start threads: {error}")))
}

/// Does `jobs` side by side, each with its share of the threads as a pool of its own.
pub fn side_by_side<J: Sync, T: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let threads = rayon::current_num_threads();
    let width = threads.min(jobs.len());
    if width <= 1 {
        return jobs.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let take = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let places = places.take_while(|&at| at < jobs.len());
        let done: Result<Vec<_>> = places.map(|at| Ok((at, work(&jobs[at])?))).collect();
        next.store(jobs.len(), Ordering::Relaxed);
        done
    };
    let pools = (0..width).map(|_| pool_of(threads / width)).collect::<Result<Vec<_>>>()?;
    let shares = std::thread::scope(|scope| {
        let workers = Vec::from_iter(pools.iter().map(|pool| scope.spawn(|| pool.install(take))));
        let join = |worker: ScopedJoinHandle<_>| {
            worker.join().unwrap_or_else(|panic| resume_unwind(panic))
        };
        workers.into_iter().map(join).collect::<Result<Vec<_>>>()
    })?;
    let mut done = Vec::from_iter(shares.into_iter().flatten());
    done.sort_by_key(|(at, _)| *at);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}

//! How long work reports to its caller, and learns that it should stop.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Error, Result};

/// Something that work under way has to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// News that needs no action.
    Note(&'a str),
    /// Something that may make the result other than the user expects.
    Warning(&'a str),
    /// A task has begun, or has come further.
    #[non_exhaustive]
    Progress {
        /// The units finished.
        done: u64,
        /// The units expected in all.
        total: u64,
        /// What is counted, in the plural: `games`.
        unit: &'a str,
        /// The stage that the task is in. It may be empty.
        stage: &'a str,
    },
    /// The task is over, whether it succeeded or not.
    Finished,
}

type Listener = dyn Fn(Event) + Send + Sync;

/// Receives the [`Event`]s of long work, and can cancel it. Clones share both abilities.
///
/// The default monitor ignores all events.
#[derive(Clone, Default)]
pub struct Monitor {
    listener: Option<Arc<Listener>>,
    cancelled: Arc<AtomicBool>,
}

impl Monitor {
    /// A monitor that passes each event to `listener`, which any thread may call.
    pub fn new(listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..Self::default() }
    }

    /// Asks the work to stop. It soon fails with [`Error::Interrupted`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// The flag behind [`Monitor::cancel`], for a signal handler to set.
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    /// A monitor that is cancelled with this one, and tells nobody anything.
    pub(crate) fn muted(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    /// Fails with [`Error::Interrupted`] once the work has been cancelled.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    pub(crate) fn note(&self, text: impl Display) {
        self.tell(Event::Note(&text.to_string()));
    }

    pub(crate) fn warn(&self, text: impl Display) {
        self.tell(Event::Warning(&text.to_string()));
    }

    /// Begins a task of `total` units. The task ends when the result is dropped.
    pub(crate) fn progress(&self, total: u64, unit: &'static str) -> Progress {
        let count = Mutex::new(Count { done: 0, total, stage: String::new() });
        let progress = Progress { monitor: self.clone(), unit, count };
        progress.advance(0);
        progress
    }

    fn tell(&self, event: Event) {
        self.listener.iter().for_each(|listener| listener(event));
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("cancelled", &self.cancelled).finish_non_exhaustive()
    }
}

struct Count {
    done: u64,
    total: u64,
    stage: String,
}

/// A task under way, which any number of threads may advance.
pub struct Progress {
    monitor: Monitor,
    unit: &'static str,
    count: Mutex<Count>,
}

impl Progress {
    pub fn advance(&self, units: u64) {
        self.update(|count| count.done += units);
    }

    /// Sets the number of finished units.
    pub fn reach(&self, done: u64) {
        self.update(|count| count.done = done);
    }

    /// Takes `units` that turned out not to be needed off the total.
    pub fn shorten(&self, units: u64) {
        self.update(|count| count.total = count.total.saturating_sub(units));
    }

    /// Names the stage that the task is in.
    pub fn describe(&self, stage: impl Display) {
        self.update(|count| count.stage = stage.to_string());
    }

    fn update(&self, change: impl FnOnce(&mut Count)) {
        let mut count = self.count.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut count);
        let Count { done, total, ref stage } = *count;
        self.monitor.tell(Event::Progress { done, total, unit: self.unit, stage });
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.monitor.tell(Event::Finished);
    }
}

//! Running long work for Python.
//!
//! The work has threads of its own, and the GIL is free while it runs. All Python code, which is
//! the listener and the agents' functions, runs on the caller's thread. So it sees the caller's
//! thread-local state, such as `torch.no_grad()`, and Ctrl-C reaches it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::api::{AgentSpec, Host};
use crate::error::{Error, Result};
use crate::monitor::{Event, Monitor};

/// How often the caller's thread looks for Ctrl-C and shows progress.
const POLL: Duration = Duration::from_millis(50);

pyo3::create_exception!(urlab, InputError, PyValueError, "Something that was passed in is wrong.");

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Input(_) => InputError::new_err(message),
            Error::Io { .. } => PyOSError::new_err(message),
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
            Error::Failed(_) => PyRuntimeError::new_err(message),
        }
    }
}

type Call = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The work's way back to the caller's thread.
pub struct Bridge {
    pub host: Host,
    /// `None` says that the work has ended.
    calls: Sender<Option<Call>>,
}

impl Drop for Bridge {
    fn drop(&mut self) {
        let _ = self.calls.send(None);
    }
}

impl Bridge {
    /// An agent that calls `function` with the positions and their counters. That returns one
    /// `float64` for each position, or raises.
    pub fn agent(&self, name: &str, function: Py<PyAny>, for_counters: bool) -> AgentSpec {
        let (calls, function) = (self.calls.clone(), Arc::new(function));
        let judge = move |steps: Vec<i8>, pieces: usize, counters: Vec<i32>| {
            let ((reply, replied), function) = (mpsc::channel(), Arc::clone(&function));
            let _ = calls.send(Some(Box::new(move |py| {
                let shapes = ([steps.len() / (2 * pieces), 2, pieces], [counters.len() / 3, 3]);
                let steps = PyArray1::from_vec(py, steps).reshape(shapes.0)?;
                let counters = PyArray1::from_vec(py, counters).reshape(shapes.1)?;
                let values = function.call1(py, (steps, counters))?;
                let _ = reply.send(values.bind(py).cast::<PyArray1<f64>>()?.to_vec()?);
                Ok(())
            })));
            // With no reply, the function has raised, and the caller's thread has its exception.
            replied.recv().map_err(|_| Error::Interrupted)
        };
        match for_counters {
            true => AgentSpec::batched_for_counters(name, judge),
            false => {
                AgentSpec::batched(name, move |steps, pieces| judge(steps, pieces, Vec::new()))
            }
        }
    }
}

/// Turns events into calls of the `note`, `warn`, `progress` and `finish` methods of `listener`.
fn monitor(listener: Py<PyAny>, calls: Sender<Option<Call>>) -> Monitor {
    let (listener, last_shown) = (Arc::new(listener), Mutex::new(Instant::now()));
    Monitor::new(move |event| {
        let listener = Arc::clone(&listener);
        let call: Call = match event {
            Event::Note(text) | Event::Warning(text) => {
                let method = if matches!(event, Event::Note(_)) { "note" } else { "warn" };
                let text = text.to_owned();
                Box::new(move |py| listener.call_method1(py, method, (text,)).map(drop))
            }
            Event::Progress { done, total, unit, .. } => {
                let mut last_shown = last_shown.lock().unwrap_or_else(PoisonError::into_inner);
                if last_shown.elapsed() < 4 * POLL {
                    return;
                }
                *last_shown = Instant::now();
                let unit = unit.to_owned();
                Box::new(move |py| {
                    listener.call_method1(py, "progress", (done, total, unit)).map(drop)
                })
            }
            Event::Finished => Box::new(move |py| listener.call_method0(py, "finish").map(drop)),
        };
        let _ = calls.send(Some(call));
    })
}

/// Does `work`. The first Python exception meanwhile, Ctrl-C included, cancels it and is raised.
pub fn run<T: Send>(
    py: Python<'_>,
    listener: Py<PyAny>,
    work: impl FnOnce(&Bridge) -> Result<T> + Send,
) -> PyResult<T> {
    let (calls, received) = mpsc::channel();
    let monitor = monitor(listener, calls.clone());
    let bridge = Bridge { host: crate::library::host(&monitor), calls };
    // An agent's function may call urlab again, while every thread of the first call waits for it.
    let pool = rayon::ThreadPoolBuilder::new().build();
    let pool = pool.map_err(|error| Error::Failed(format!("cannot start threads: {error}")))?;
    py.detach(move || {
        std::thread::scope(|scope| {
            let worker = scope.spawn(move || pool.install(|| work(&bridge)));
            let served = serve(received).inspect_err(|_| monitor.cancel());
            let outcome = worker.join().unwrap_or_else(|_| {
                Err(Error::Failed("urlab has met a bug of its own; please report it".into()))
            });
            served.and_then(|()| Ok(outcome?))
        })
    })
}

fn serve(calls: Receiver<Option<Call>>) -> PyResult<()> {
    loop {
        let call = match calls.recv_timeout(POLL) {
            Ok(Some(call)) => Some(call),
            Err(RecvTimeoutError::Timeout) => None,
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        Python::attach(|py| {
            py.check_signals()?;
            call.map_or(Ok(()), |call| call(py))
        })?;
    }
}

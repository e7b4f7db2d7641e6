//! Requests from Python, and their answers.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde::Deserialize;

use super::bridge;
use crate::api::{self, AgentSpec, Host, Request};
use crate::error::{Error, Result};
use crate::folder::{self, Output};
use crate::threads::in_own_pool;

#[pyclass(frozen, module = "urlab._native")]
pub struct Answer(Box<dyn api::Answer>);

#[pymethods]
impl Answer {
    fn json(&self) -> String {
        self.0.json()
    }

    fn text(&self) -> String {
        self.0.summary()
    }

    fn page(&self, py: Python<'_>) -> PyResult<String> {
        // The shared pool would have no threads in a process that is forked later.
        Ok(py.detach(|| in_own_pool(|| self.0.page()))?)
    }

    fn table_names(&self) -> Vec<&'static str> {
        self.0.table_names()
    }

    /// A table as the bytes of a Parquet file.
    fn table(&self, py: Python<'_>, name: &str) -> PyResult<Vec<u8>> {
        Ok(py.detach(|| folder::parquet_bytes(&*self.0, name))?)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    Run(api::Run),
    Match(api::Match),
    Compare(api::Compare),
    Tune(api::Tune),
    Dice(api::Dice),
    Exact(api::Exact),
    Review(api::Review),
    Analyse(api::Analyse),
    Train(api::Train),
    Replay(api::Replay),
}

impl Question {
    fn answer(mut self, lent: Vec<AgentSpec>, host: &Host, out: &mut Output) -> Result<Answer> {
        if let Self::Run(api::Run { settings, .. })
        | Self::Match(api::Match { settings, .. })
        | Self::Tune(api::Tune { settings, .. })
        | Self::Compare(api::Compare { settings, .. }) = &mut self
        {
            settings.lent = lent;
        }
        Ok(Answer(match self {
            Self::Run(request) => Box::new(request.answer(host, out)?),
            Self::Match(request) => Box::new(request.answer(host, out)?),
            Self::Compare(request) => Box::new(request.answer(host, out)?),
            Self::Tune(request) => Box::new(request.answer(host, out)?),
            Self::Dice(request) => Box::new(request.answer(host, out)?),
            Self::Exact(request) => Box::new(request.answer(host, out)?),
            Self::Review(request) => Box::new(request.answer(host, out)?),
            Self::Analyse(request) => Box::new(request.answer(host, out)?),
            Self::Train(request) => Box::new(request.answer(host, out)?),
            Self::Replay(request) => Box::new(request.answer(host, out)?),
        }))
    }
}

/// Answers a request in JSON, into the folder `out` if there is one. Each of `agents` is a name, its
/// function, and whether it plays for counters.
#[pyfunction]
pub fn ask(
    py: Python<'_>,
    request: &str,
    out: Option<PathBuf>,
    force: bool,
    agents: Vec<(String, Py<PyAny>, bool)>,
    listener: Py<PyAny>,
) -> PyResult<Answer> {
    let question: Question = serde_json::from_str(request).map_err(|error| {
        Error::input(format!("the arguments cannot be read: {error}"))
            .with_fix("give text and paths in valid Unicode")
    })?;
    bridge::run(py, listener, |bridge| {
        let agent = |(name, function, for_counters): (String, _, _)| {
            bridge.agent(&name, function, for_counters)
        };
        let lent = agents.into_iter().map(agent).collect();
        question.answer(lent, &bridge.host, &mut Output::new(out, force))
    })
}

//! The commands that give results. Python passes the command's own words, and so gets its flags,
//! its numbers and its messages.

use std::ffi::OsString;

use pyo3::prelude::*;

use super::bridge;
use crate::agent::spec::AgentSpec;
use crate::cli::Caller;
use crate::cli::embedded::{self, Presentable};
use crate::table;
use crate::threads::in_own_pool;

#[pyclass(frozen, module = "urlab._native")]
pub struct Answer(Box<dyn Presentable>);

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
        Ok(py.detach(|| table::file::parquet_bytes(self.0.table(name)?))?)
    }
}

/// The flags of a command, each with what it takes.
#[pyfunction]
pub fn flags(command: &str) -> Vec<(String, String)> {
    embedded::flags(command)
}

/// Answers the command in `words`. `text` stands in for the file that it names, and each of `agents`
/// is a name with its function.
#[pyfunction]
pub fn ask(
    py: Python<'_>,
    words: Vec<OsString>,
    text: Option<String>,
    agents: Vec<(String, Py<PyAny>)>,
    listener: Py<PyAny>,
) -> PyResult<Answer> {
    bridge::run(py, listener, |bridge| {
        let agent =
            |(name, function): (String, _)| AgentSpec::batched(&name, bridge.judge(function));
        let agents = agents.into_iter().map(agent).collect();
        embedded::answer(
            words,
            &Caller { monitor: bridge.monitor.clone(), text, agents, is_terminal: false },
        )
        .map(Answer)
    })
}

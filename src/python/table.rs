//! A solved game, for arrays of positions.

use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray3};
use pyo3::prelude::*;

use super::bridge;
use crate::error::Result;
use crate::game::{Game, Seat};
use crate::monitor::Monitor;
use crate::rules::{Rules, with_game};
use crate::solve::{Solution, Solvable};

/// A [`Solution`] of any game.
trait AnySolution: Send + Sync {
    fn of_text(&self, position: &str) -> Result<f64>;
    fn of_steps(&self, steps: &[u8], monitor: &Monitor) -> Result<Vec<f64>>;
    fn sample(&self, count: usize, seed: u64, noise: f64, monitor: &Monitor) -> Result<Vec<u8>>;
}

impl<G: Game> AnySolution for Solution<G> {
    fn of_text(&self, position: &str) -> Result<f64> {
        self.win_probability(position)
    }

    fn of_steps(&self, steps: &[u8], monitor: &Monitor) -> Result<Vec<f64>> {
        self.values(steps, monitor)
    }

    fn sample(&self, count: usize, seed: u64, noise: f64, monitor: &Monitor) -> Result<Vec<u8>> {
        self.sample(count, seed, noise, monitor)
    }
}

#[pyclass(frozen, module = "urlab._native")]
pub struct Table {
    solution: Box<dyn AnySolution>,
    #[pyo3(get)]
    rules: String,
    #[pyo3(get)]
    first_win_probability: f64,
    #[pyo3(get)]
    pieces: usize,
    #[pyo3(get)]
    off: u8,
    /// The lowest number in a position.
    #[pyo3(get)]
    lowest: i8,
}

impl Table {
    fn new<G: Solvable>(game: &G, monitor: &Monitor) -> Result<Self> {
        let solution = Solution::new(game, monitor)?;
        Ok(Self {
            rules: game.rules().to_string(),
            first_win_probability: solution.first_win_probability(),
            pieces: game.pieces(&game.start(Seat::A), Seat::A).len(),
            off: game.off_step(),
            lowest: if game.birds().is_empty() { 0 } else { -1 },
            solution: Box::new(solution),
        })
    }
}

#[pymethods]
impl Table {
    fn of_texts(
        &self,
        py: Python<'_>,
        positions: Vec<String>,
        listener: Py<PyAny>,
    ) -> PyResult<Vec<f64>> {
        bridge::run(py, listener, |bridge| {
            let value = |(index, text): (usize, &String)| {
                bridge.monitor.check()?;
                self.solution
                    .of_text(text)
                    .map_err(|error| error.about(format_args!("positions[{index}]")))
            };
            positions.iter().enumerate().map(value).collect()
        })
    }

    /// `positions` is in C order, and its shape has been checked.
    fn of_steps<'py>(
        &self,
        py: Python<'py>,
        positions: PyReadonlyArray3<'py, u8>,
        listener: Py<PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        // A copy, since other Python threads could change the array while the GIL is free.
        let steps = positions.to_vec()?;
        let values =
            bridge::run(py, listener, |bridge| self.solution.of_steps(&steps, &bridge.monitor))?;
        Ok(PyArray1::from_vec(py, values))
    }

    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        seed: u64,
        noise: f64,
        listener: Py<PyAny>,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let steps = bridge::run(py, listener, |bridge| {
            self.solution.sample(count, seed, noise, &bridge.monitor)
        })?;
        PyArray1::from_vec(py, steps).reshape([count, 2, self.pieces])
    }
}

#[pyfunction]
pub fn solve(py: Python<'_>, rules: &str, listener: Py<PyAny>) -> PyResult<Table> {
    let rules: Rules = rules.parse()?;
    bridge::run(
        py,
        listener,
        |bridge| with_game!(&rules, game => Table::new(game, &bridge.monitor)),
    )
}

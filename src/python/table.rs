//! A solved game, for arrays of positions.

use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray3};
use pyo3::prelude::*;

use super::bridge;
use crate::api::Values;

#[pyclass(frozen, module = "urlab._native")]
pub struct Table {
    values: Values,
    #[pyo3(get)]
    rules: String,
    #[pyo3(get)]
    first_returns: f64,
    #[pyo3(get)]
    is_race: bool,
    #[pyo3(get)]
    pieces: usize,
    #[pyo3(get)]
    off: u8,
    #[pyo3(get)]
    lowest: i8,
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
            self.values.solution.of_texts(&positions, &bridge.host.monitor)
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
        let values = bridge::run(py, listener, |bridge| {
            self.values.solution.of_steps(&steps, &bridge.host.monitor)
        })?;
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
            self.values.solution.sample(count, seed, noise, &bridge.host.monitor)
        })?;
        PyArray1::from_vec(py, steps).reshape([count, 2, self.pieces])
    }
}

#[pyfunction]
#[pyo3(signature = (rules, objective, listener))]
pub fn solve(
    py: Python<'_>,
    rules: &str,
    objective: Option<String>,
    listener: Py<PyAny>,
) -> PyResult<Table> {
    let values = bridge::run(py, listener, |bridge| Values::new(rules, &objective, &bridge.host))?;
    let Values { first_returns, objective, pieces, off, lowest, .. } = values;
    Ok(Table {
        rules: values.rules.clone(),
        values,
        first_returns,
        is_race: objective.is_race(),
        pieces,
        off,
        lowest,
    })
}

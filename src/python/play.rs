//! One game, a decision at a time, for `urlab.env`.

use pyo3::prelude::*;

use crate::api;

#[pyclass(module = "urlab._native")]
pub struct Play(api::Play);

#[pymethods]
impl Play {
    #[new]
    fn new(rules: &str) -> PyResult<Self> {
        Ok(Self(api::Play::new(rules)?))
    }

    #[getter]
    fn actions(&self) -> u8 {
        self.0.actions
    }

    #[getter]
    fn largest(&self) -> u8 {
        self.0.largest
    }

    fn reset(&mut self, seed: u64) {
        self.0.game.reset(seed);
    }

    fn step(&mut self, action: usize) -> PyResult<()> {
        Ok(self.0.game.step(action)?)
    }

    fn legal(&self) -> Vec<usize> {
        self.0.game.legal()
    }

    fn mover(&self) -> usize {
        self.0.game.mover()
    }

    fn has_winner(&self) -> bool {
        self.0.game.has_winner()
    }

    fn observe(&self, seat: u64) -> Vec<u8> {
        self.0.game.observe(seat)
    }

    fn picture(&self) -> String {
        self.0.game.picture()
    }
}

//! A U-Net's or a ResNet's passes for the learner, forward and back. Arrays cross as little-endian bytes.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tengen_game::NetInput;
use tengen_net::{SimdLevel, backward};

use crate::nets::{Net, bytes, floats, words};
use crate::waiting::on_threads;

/// Each thread takes a share of a batch's boards.
#[pyclass(module = "tengen._native")]
pub struct Backpropagation {
    threads: Vec<backward::Backpropagation>,
    /// How many numbers each thread's last forward pass gave.
    lengths: Vec<usize>,
}

#[pymethods]
impl Backpropagation {
    #[new]
    fn new(threads: usize) -> Self {
        let thread = |_| backward::Backpropagation::new(SimdLevel::best());
        Self { threads: (0..threads.max(1)).map(thread).collect(), lengths: Vec::new() }
    }

    fn forward<'py>(
        &mut self,
        py: Python<'py>,
        net: &Net,
        size: usize,
        points: &[u8],
        komis: &[u8],
    ) -> Bound<'py, PyBytes> {
        let input = NetInput { size, points: &words(points), komis: &floats(komis) };
        let shares = input.chunks(input.komis.len().div_ceil(self.threads.len()));
        let outputs =
            on_threads(py, self.threads.iter_mut().zip(shares), |(pass, share)| pass.forward(&net.0, share));
        self.lengths = outputs.iter().map(Vec::len).collect();
        bytes(py, &outputs.concat(), f32::to_le_bytes)
    }

    fn backward<'py>(
        &mut self,
        py: Python<'py>,
        net: &Net,
        gradients: &[u8],
    ) -> BTreeMap<String, Bound<'py, PyBytes>> {
        let mut rest = &floats(gradients)[..];
        let shares = self.lengths.iter().map_while(|&length| rest.split_off(..length));
        let mut found =
            on_threads(py, self.threads.iter_mut().zip(shares), |(pass, share)| pass.backward(&net.0, share));
        let mut sums = found.pop().unwrap_or_default();
        for more in found {
            let pairs = sums.values_mut().zip(more.into_values());
            pairs.for_each(|(sums, more)| sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more));
        }
        sums.into_iter().map(|(name, sums)| (name, bytes(py, &sums, f32::to_le_bytes))).collect()
    }
}

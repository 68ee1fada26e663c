//! Nets, and Python functions that stand in for them. Arrays cross as little-endian bytes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tengen_game::{Encode, Evaluator, Fault, NetInput, NetOutput, PlayerError};
use tengen_games::{GameName, for_position};
use tengen_net::{Metadata, Quantised};

use crate::board::Board;
use crate::value_error;
use crate::variant::Variant;

pub fn bytes<'py, T, const N: usize>(
    py: Python<'py>,
    values: &[T],
    encode: impl Fn(T) -> [u8; N],
) -> Bound<'py, PyBytes>
where
    T: Copy,
{
    let fill = |bytes: &mut [u8]| {
        bytes.as_chunks_mut().0.iter_mut().zip(values).for_each(|(place, &value)| *place = encode(value));
        Ok(())
    };
    PyBytes::new_with(py, N * values.len(), fill).expect("there is memory for the bytes")
}

pub type Tensors = Vec<tengen_net::RawTensor>;

pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number)).collect()
}

pub fn words(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word)).collect()
}

fn metadata(game: &Variant, threats: bool, notes: Vec<(String, String)>) -> Metadata {
    let mut card = game.0.net_metadata(threats);
    card.0.extend(notes);
    card
}

#[pyclass(frozen, module = "tengen._native")]
pub struct Net(pub Arc<tengen_net::Net>);

#[pymethods]
impl Net {
    #[new]
    fn new(file: &[u8]) -> PyResult<Self> {
        tengen_net::Net::read(file).map(|net| Self(Arc::new(net))).map_err(value_error)
    }

    #[staticmethod]
    #[pyo3(signature = (path, game = "gomoku"))]
    fn load(path: Option<PathBuf>, game: &str) -> PyResult<Self> {
        let path = match (path, game.parse().map_err(value_error)?) {
            (Some(path), _) => path,
            (None, GameName::Gomoku) => return Ok(Self(tengen_gomoku::planes::shipped())),
            (None, GameName::Go) => return Ok(Self(tengen_go::planes::shipped())),
        };
        let net = tengen_players::read_net(&path)
            .map_err(|problem| value_error(format!("{}: {problem}", path.display())))?;
        Ok(Self(Arc::new(net)))
    }

    #[staticmethod]
    fn shipped_file(game: &str) -> PyResult<Cow<'static, [u8]>> {
        Ok(game.parse::<GameName>().map_err(value_error)?.shipped_net().bytes())
    }

    /// The file of a net for this game.
    #[staticmethod]
    fn write(
        game: &Variant,
        threats: bool,
        notes: Vec<(String, String)>,
        tensors: Tensors,
    ) -> PyResult<Vec<u8>> {
        tengen_net::write(&metadata(game, threats, notes), &tensors).map_err(value_error)
    }

    /// The net that such a file would hold.
    #[staticmethod]
    fn of(game: &Variant, threats: bool, notes: Vec<(String, String)>, tensors: Tensors) -> PyResult<Self> {
        let net = tengen_net::Net::of(metadata(game, threats, notes), &tensors).map_err(value_error)?;
        Ok(Self(Arc::new(net)))
    }

    fn card(&self) -> BTreeMap<String, String> {
        self.0.metadata().0.clone()
    }

    fn check(&self, game: &Variant, transfer: bool) -> PyResult<()> {
        game.0.check_net(self.0.metadata(), transfer).map_err(value_error)
    }

    /// For each encoded board, its logits, its three chances, and then its ownership if the net has that.
    #[pyo3(signature = (size, points, komis = None))]
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        size: usize,
        points: &[u8],
        komis: Option<&[u8]>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let points = words(points);
        let komis = komis.map_or_else(|| vec![0.0; points.len() / (size * size)], floats);
        let input = NetInput { size, points: &points, komis: &komis };
        let outputs = py.detach(|| self.0.evaluate(input)).map_err(value_error)?;
        let numbers: Vec<_> = outputs
            .into_iter()
            .flat_map(|judged| judged.logits.into_iter().chain(judged.chances).chain(judged.ownership))
            .collect();
        Ok(bytes(py, &numbers, f32::to_le_bytes))
    }
}

/// The bytes of a file that should hold some kind of net.
#[pyfunction]
pub fn net_file(path: PathBuf) -> PyResult<Vec<u8>> {
    let check = |bytes: Vec<u8>| Metadata::read(&bytes).map(|_| bytes).map_err(Into::into);
    let file = tengen_players::read_net_bytes(&path).and_then(check);
    file.map_err(|problem| value_error(format!("{}: {problem}", path.display())))
}

#[pyfunction]
pub fn card(file: &[u8]) -> PyResult<BTreeMap<String, String>> {
    Metadata::read(file).map(|card| card.0).map_err(value_error)
}

#[pyfunction]
pub fn tensors(file: &[u8]) -> PyResult<Tensors> {
    tengen_net::tensors(file).map_err(value_error)
}

/// The boards' points, one board after another, and each one's komi for its mover.
#[pyfunction]
pub fn encode<'py>(py: Python<'py>, boards: Vec<PyRef<Board>>, threats: bool) -> [Bound<'py, PyBytes>; 2] {
    let (mut points, mut komis) = (Vec::new(), Vec::new());
    for board in boards {
        for_position!(&board.0, |board| {
            board.encode(threats, &mut points);
            komis.push(board.movers_komi());
        });
    }
    [bytes(py, &points, u16::to_le_bytes), bytes(py, &komis, f32::to_le_bytes)]
}

/// A net, or a function with the signature of [`Net::evaluate`] and whether it wants threats.
#[derive(FromPyObject)]
pub enum Guide {
    Net(Py<Net>),
    Function(Py<PyAny>, bool),
}

impl Evaluator for Guide {
    fn sees_threats(&self) -> bool {
        match self {
            Self::Net(net) => net.get().0.sees_threats(),
            Self::Function(_, threats) => *threats,
        }
    }

    fn evaluate(&self, input: NetInput) -> Result<Vec<NetOutput>, PlayerError> {
        let NetInput { size, points, komis } = input;
        let function = match self {
            Self::Net(net) => return Quantised(net.get().0.clone()).evaluate(input),
            Self::Function(function, _) => function,
        };
        let numbers = Python::attach(|py| {
            let boards = (size, bytes(py, points, u16::to_le_bytes), bytes(py, komis, f32::to_le_bytes));
            let answer = function.call1(py, boards);
            answer.and_then(|answer| Ok(floats(answer.extract(py)?))).map_err(|error: PyErr| {
                let frames =
                    error.traceback(py).and_then(|traceback| traceback.format().ok()).unwrap_or_default();
                PlayerError::Forfeit(
                    Fault::Protocol,
                    format!("the evaluator raised {error}\n{}", frames.trim_end()),
                )
            })
        })?;
        let output = |numbers: &[f32]| {
            let (logits, rest) = numbers.split_at(size * size + 1);
            let (&chances, ownership) = rest.split_first_chunk().expect("a row has its chances");
            NetOutput { logits: logits.into(), chances, ownership: ownership.into() }
        };
        Ok(numbers.chunks_exact(numbers.len() * size * size / points.len()).map(output).collect())
    }
}

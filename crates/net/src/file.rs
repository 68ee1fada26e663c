//! A net's file: safetensors, whose metadata says what it was trained for and holds a checksum.

use std::collections::{BTreeMap, HashMap};

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use tengen_game::digest;

const VERSION: &str = "1";
/// The checksum covers the whole file, with this in its own place.
const BLANK: &str = "0000000000000000";

/// Why a net cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetError {
    /// The bytes are not a whole safetensors file.
    #[error("it is cut short, or is no safetensors file: {0}")]
    Unreadable(String),
    /// This part should have been the first thing, and is the second.
    #[error("expected {0} {1}, found {2}")]
    Mismatch(String, String, String),
}

impl NetError {
    /// Checks that `what` is as expected.
    pub fn expect(what: &str, expected: impl ToString, found: impl ToString) -> Result<(), Self> {
        let (expected, found) = (expected.to_string(), found.to_string());
        let shown = || found.chars().filter(|c| !c.is_control()).take(60).collect();
        if expected == found { Ok(()) } else { Err(Self::Mismatch(what.into(), expected, shown())) }
    }
}

/// What a net was trained for: its game, rule, size and so on. The game decides the keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata(pub BTreeMap<String, String>);

impl Metadata {
    /// The metadata with these keys and values.
    pub fn of<const N: usize>(entries: [(&str, &dyn ToString); N]) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value.to_string())).collect())
    }

    /// The metadata of a whole file, whatever kind of net it holds.
    pub fn read(bytes: &[u8]) -> Result<Self, NetError> {
        read(bytes).map(|(metadata, _)| metadata)
    }

    /// Checks that it agrees with `wanted` on these keys.
    pub fn check(&self, wanted: &Self, keys: &[&str]) -> Result<(), NetError> {
        keys.iter().try_for_each(|key| NetError::expect(key, wanted.get(key), self.get(key)))
    }

    /// A key's value, or `none`.
    pub fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("none", String::as_str)
    }
}

/// An array of weights in PyTorch's layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Tensor {
    /// Its dimensions.
    pub shape: Vec<usize>,
    /// Its numbers, the last dimension running fastest.
    pub values: Vec<f32>,
}

fn unreadable(error: impl ToString) -> NetError {
    NetError::Unreadable(error.to_string().chars().filter(|c| !c.is_control()).take(200).collect())
}

/// A file's bytes with the first `old` in them changed to `new`, which is as long.
fn patched(mut bytes: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    let start = bytes.windows(new.len()).position(|window| window == old.as_bytes());
    start.into_iter().for_each(|start| bytes[start..][..new.len()].copy_from_slice(new.as_bytes()));
    bytes
}

fn checksum(blanked: &[u8]) -> String {
    format!("{:016x}", digest(0, blanked))
}

/// A name, a shape, and little-endian 32-bit floats or 16-bit integers.
pub type RawTensor = (String, Vec<usize>, Vec<u8>);

/// The bytes of a net's file.
pub fn write(metadata: &Metadata, tensors: &[RawTensor]) -> Result<Vec<u8>, NetError> {
    let mut metadata: HashMap<_, _> = metadata.0.clone().into_iter().collect();
    metadata.extend([("version".into(), VERSION.into()), ("checksum".into(), BLANK.into())]);
    let bytes = safetensors::serialize(TensorReader::of(tensors)?.0, Some(metadata)).map_err(unreadable)?;
    let checksum = checksum(&bytes);
    Ok(patched(bytes, BLANK, &checksum))
}

/// The tensors of a net's file, as [`write`] takes them.
pub fn tensors(bytes: &[u8]) -> Result<Vec<RawTensor>, NetError> {
    let (_, TensorReader(views)) = read(bytes)?;
    Ok(views.into_iter().map(|(name, view)| (name, view.shape().into(), view.data().into())).collect())
}

/// Hands out a file's tensors, and checks that each is what it should be.
pub(crate) struct TensorReader<'a>(BTreeMap<String, TensorView<'a>>);

impl<'a> TensorReader<'a> {
    pub fn of(tensors: &'a [RawTensor]) -> Result<Self, NetError> {
        let view = |(name, shape, bytes): &'a RawTensor| {
            let kind =
                if bytes.len() == 2 * shape.iter().product::<usize>() { Dtype::I16 } else { Dtype::F32 };
            Ok((name.clone(), TensorView::new(kind, shape.clone(), bytes).map_err(unreadable)?))
        };
        tensors.iter().map(view).collect::<Result<_, _>>().map(Self)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// How many numbers a tensor holds; at least one, so that a missing one is reported when it is taken.
    pub fn length(&self, name: &str) -> usize {
        self.0.get(name).map_or(0, |view| view.shape().iter().product()).max(1)
    }

    fn take(&mut self, name: &str, shape: &[usize], kind: Dtype) -> Result<&'a [u8], NetError> {
        let view = self.0.remove(name);
        let found = view.as_ref().map_or("none".into(), |view| format!("{:?}", view.shape()));
        NetError::expect(&format!("{name} of shape"), format!("{shape:?}"), found)?;
        let view = view.expect("it has a shape");
        NetError::expect("numbers of type", format!("{kind:?}"), format!("{:?}", view.dtype()))?;
        Ok(view.data())
    }

    pub fn floats(&mut self, name: &str, shape: &[usize]) -> Result<Tensor, NetError> {
        let (numbers, _) = self.take(name, shape, Dtype::F32)?.as_chunks();
        let values: Vec<_> = numbers.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        match values.iter().find(|value| !value.is_finite()) {
            Some(value) => Err(NetError::Mismatch("finite".into(), "weights".into(), value.to_string())),
            None => Ok(Tensor { shape: shape.into(), values }),
        }
    }

    pub fn integers(&mut self, name: &str, shape: &[usize]) -> Result<Vec<i16>, NetError> {
        let (numbers, _) = self.take(name, shape, Dtype::I16)?.as_chunks();
        Ok(numbers.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect())
    }

    /// Checks that none is left.
    pub fn finish(self) -> Result<(), NetError> {
        NetError::expect("other tensors:", "none", self.0.keys().next().map_or("none", String::as_str))
    }
}

pub(crate) fn read(bytes: &[u8]) -> Result<(Metadata, TensorReader<'_>), NetError> {
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
    let metadata = Metadata(header.metadata().clone().unwrap_or_default().into_iter().collect());
    NetError::expect("format version", VERSION, metadata.get("version"))?;
    let stated = metadata.get("checksum");
    NetError::expect("checksum", stated.escape_debug(), checksum(&patched(bytes.into(), stated, BLANK)))?;
    let tensors = SafeTensors::deserialize(bytes).map_err(unreadable)?.tensors();
    Ok((metadata, TensorReader(tensors.into_iter().collect())))
}

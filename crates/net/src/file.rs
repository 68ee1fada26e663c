//! A net's file: safetensors, with a card and a checksum in its metadata.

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
pub struct Card(pub BTreeMap<String, String>);

impl Card {
    /// The card with these keys and values.
    pub fn of<const N: usize>(entries: [(&str, &dyn ToString); N]) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value.to_string())).collect())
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

/// The bytes of a net's file. Each tensor is a name, a shape and little-endian 32-bit floats.
pub fn write(card: &Card, tensors: &[(String, Vec<usize>, Vec<u8>)]) -> Result<Vec<u8>, NetError> {
    let mut metadata: HashMap<_, _> = card.0.clone().into_iter().collect();
    metadata.extend([("version".into(), VERSION.into()), ("checksum".into(), BLANK.into())]);
    let views = tensors
        .iter()
        .map(|(name, shape, bytes)| Ok((name, TensorView::new(Dtype::F32, shape.clone(), bytes)?)));
    let views: Result<Vec<_>, safetensors::SafeTensorError> = views.collect();
    let bytes = views.and_then(|views| safetensors::serialize(views, Some(metadata))).map_err(unreadable)?;
    let checksum = checksum(&bytes);
    Ok(patched(bytes, BLANK, &checksum))
}

pub(crate) fn read(bytes: &[u8]) -> Result<(Card, BTreeMap<String, Tensor>), NetError> {
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
    let card = Card(header.metadata().clone().unwrap_or_default().into_iter().collect());
    NetError::expect("format version", VERSION, card.get("version"))?;
    let stated = card.get("checksum");
    NetError::expect("checksum", stated.escape_debug(), checksum(&patched(bytes.into(), stated, BLANK)))?;

    let tensor = |(name, view): (String, TensorView)| {
        NetError::expect("numbers of type", "F32", format!("{:?}", view.dtype()))?;
        let values: Vec<_> =
            view.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        match values.iter().find(|value| !value.is_finite()) {
            Some(value) => Err(NetError::Mismatch("finite".into(), "weights".into(), value.to_string())),
            None => Ok((name, Tensor { shape: view.shape().into(), values })),
        }
    };
    let tensors = SafeTensors::deserialize(bytes).map_err(unreadable)?.tensors().into_iter().map(tensor);
    Ok((card, tensors.collect::<Result<_, _>>()?))
}

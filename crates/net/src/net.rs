//! A U-Net of residual blocks, or with one level a plain ResNet. python/tengen/_learn/model.py is its twin.

use std::cell::RefCell;
use std::sync::Arc;

use tengen_game::{Evaluator, NetInput, NetOutput, PlayerError, softmax};

use crate::file::{self, TensorReader};
use crate::komi::{self, KomiLayers};
use crate::layers::{Image, Precision, UNRECTIFIED, Workspace};
use crate::simd::{Block, LANES, SimdLevel};
use crate::weights::{Conv, Dense};
use crate::{Metadata, NetError, RawTensor, Tensor};

/// The boards that go through the layers together: few enough that their activations stay in the cache.
/// Up to 9x9 it is four times as many.
const CHUNK: usize = 4;
const MAX_LEVELS: usize = 5;

/// The blocks at one resolution, before and after a pass at half that resolution.
pub(crate) struct Level {
    pub before: Vec<[Conv; 2]>,
    /// Down, the level below, and up.
    pub coarser: Option<Box<(Dense, Level, Dense)>>,
    pub after: Vec<[Conv; 2]>,
}

/// A net that is ready to judge boards of any size.
pub struct Net {
    metadata: Metadata,
    pub(crate) stem: Conv,
    pub(crate) trunk: Level,
    /// From each point to its logit, the opponent's reply, which only training uses, and perhaps its owner.
    pub(crate) policy: Dense,
    has_ownership: bool,
    /// From the pooled trunk to a hidden layer, and from that to the logits of a win, a draw, a loss and a pass.
    value: [Dense; 2],
    pub(crate) komi: Option<KomiLayers>,
}

/// A file's tensors as layers, whose shapes must fit together.
impl TensorReader<'_> {
    fn outputs(&self, layer: &str) -> usize {
        self.length(&format!("{layer}.bias"))
    }

    fn layer(&mut self, name: &str, shape: &[usize]) -> Result<[Tensor; 2], NetError> {
        Ok([
            self.floats(&format!("{name}.weight"), shape)?,
            self.floats(&format!("{name}.bias"), &shape[..1])?,
        ])
    }

    fn dense(&mut self, layer: &str, from: usize, to: usize) -> Result<Dense, NetError> {
        self.layer(layer, &[to, from]).map(|[weight, bias]| Dense::new(layer, &weight, &bias.values))
    }

    fn conv(&mut self, layer: &str, from: usize, to: usize) -> Result<Conv, NetError> {
        self.layer(layer, &[to, from, 3, 3]).map(|[weight, bias]| Conv::new(layer, weight, &bias.values))
    }

    fn komi_layers(&mut self, width: usize, hidden: usize) -> Result<KomiLayers, NetError> {
        let terms = self.dense("terms", komi::TERMS, width)?;
        Ok(KomiLayers { terms, standing: self.dense("standing", komi::STANDING, hidden)? })
    }

    fn blocks(&mut self, list: &str, width: usize) -> Result<Vec<[Conv; 2]>, NetError> {
        let mut blocks = Vec::new();
        while let [first, second] = ["first", "second"].map(|half| format!("{list}.{}.{half}", blocks.len()))
            && self.has(&format!("{first}.weight"))
        {
            blocks.push([self.conv(&first, width, width)?, self.conv(&second, width, width)?]);
        }
        Ok(blocks)
    }

    fn level(&mut self, name: &str, width: usize, levels: usize) -> Result<Level, NetError> {
        let [before, down, below, up, after] =
            ["before", "down", "below", "up", "after"].map(|part| format!("{name}.{part}"));
        let coarser = if self.has(&format!("{down}.weight")) && levels > 1 {
            let inner = self.outputs(&down);
            let below = self.level(&below, inner, levels - 1)?;
            Some(Box::new((self.dense(&down, width, inner)?, below, self.dense(&up, inner, width)?)))
        } else {
            None
        };
        Ok(Level { before: self.blocks(&before, width)?, coarser, after: self.blocks(&after, width)? })
    }
}

impl Level {
    fn apply(&self, workspace: &mut Workspace, image: &mut Image) {
        self.before.iter().for_each(|block| workspace.residual(block, image));
        if let Some((down, below, up)) = self.coarser.as_deref() {
            let half = workspace.halve(image);
            let mut half = workspace.project(down, half, 0.0);
            below.apply(workspace, &mut half);
            let half = workspace.project(up, half, UNRECTIFIED);
            workspace.merge(half, image);
        }
        self.after.iter().for_each(|block| workspace.residual(block, image));
    }
}

impl Net {
    /// The largest file that is read, in bytes.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Reads a net's file, and refuses one that is damaged or newer than this release.
    pub fn read(bytes: &[u8]) -> Result<Self, NetError> {
        file::read(bytes).and_then(|(metadata, parts)| Self::take(metadata, parts))
    }

    /// The net that a file of these tensors would hold. It spares a learner the checksum at every step.
    pub fn of(metadata: Metadata, tensors: &[RawTensor]) -> Result<Self, NetError> {
        Self::take(metadata, TensorReader::of(tensors)?)
    }

    fn take(metadata: Metadata, mut parts: TensorReader) -> Result<Self, NetError> {
        if metadata.get("net") == "nnue" {
            return Err(NetError::Mismatch(
                "a U-Net or".into(),
                "a ResNet".into(),
                "a net for `engine`".into(),
            ));
        }
        let planes = metadata.get("planes").parse().unwrap_or(1).clamp(1, LANES);
        let (width, hidden) = (parts.outputs("stem"), parts.outputs("hidden"));
        NetError::expect("a width that is a multiple of 16, such as", width.next_multiple_of(LANES), width)?;
        let has_ownership = parts.outputs("policy") == 3;
        let is_varied = metadata.get("varied") == "true";
        let net = Self {
            metadata,
            komi: is_varied.then(|| parts.komi_layers(width, hidden)).transpose()?,
            stem: parts.conv("stem", planes, width)?,
            trunk: parts.level("trunk", width, MAX_LEVELS)?,
            policy: parts.dense("policy", width, 2 + usize::from(has_ownership))?,
            has_ownership,
            value: [parts.dense("hidden", 2 * width, hidden)?, parts.dense("value", hidden, 4)?],
        };
        parts.finish().map(|()| net)
    }

    /// What it was trained for.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// Whether it has learned to play at any komi and on other sizes than its own.
    pub fn is_varied(&self) -> bool {
        self.komi.is_some()
    }

    fn run(&self, input: NetInput, precision: Precision) -> Vec<NetOutput> {
        thread_local! {
            static WORKSPACE: RefCell<Workspace> = Workspace::new(SimdLevel::best()).into();
        }
        WORKSPACE.with_borrow_mut(|workspace| {
            workspace.precision = precision;
            let boards = CHUNK * if input.size <= 9 && precision != Precision::Bytes { 4 } else { 1 };
            input.chunks(boards).flat_map(|chunk| self.forward(workspace, chunk)).collect()
        })
    }

    fn forward(&self, workspace: &mut Workspace, input: NetInput) -> Vec<NetOutput> {
        let trunk = self.trunk(workspace, input);
        let pooled = workspace.pool(&trunk);
        let policy = workspace.project(&self.policy, trunk, UNRECTIFIED);
        let read = |points: &[Block]| NetOutput {
            logits: points.iter().map(|point| point.0[0]).chain([0.0]).collect(),
            chances: [0.0; 3],
            ownership: points.iter().filter(|_| self.has_ownership).map(|point| squash(point.0[2])).collect(),
        };
        let mut outputs: Vec<_> =
            policy.blocks[..policy.points()].chunks(input.size.pow(2)).map(read).collect();
        let value = self.value(workspace, pooled, input, &outputs);
        for (output, &Block([win, draw, loss, pass, ..])) in outputs.iter_mut().zip(&value.blocks) {
            (output.chances, output.logits[input.size.pow(2)]) = ([win, draw, loss], pass);
            softmax(&mut output.chances);
        }
        [value, policy].into_iter().for_each(|image| workspace.recycle(image));
        outputs
    }

    pub(crate) fn trunk(
        &self,
        workspace: &mut Workspace,
        NetInput { size, points, komis }: NetInput,
    ) -> Image {
        let mut planes = workspace.image(komis.len(), size, 1);
        for (block, &bits) in planes.blocks.iter_mut().zip(points) {
            for (plane, lane) in block.0.iter_mut().enumerate() {
                *lane = if bits & 1 << plane == 0 { 0.0 } else { 1.0 };
            }
        }
        let mut trunk = workspace.convolve(&self.stem, &planes);
        workspace.recycle(planes);
        if let Some(layers) = &self.komi {
            let terms = workspace.rows(&Vec::from_iter(komis.iter().map(|&komi| komi::terms(size, komi))));
            let shift = workspace.project(&layers.terms, terms, UNRECTIFIED);
            workspace.merge(shift, &mut trunk);
        }
        self.trunk.apply(workspace, &mut trunk);
        trunk
    }

    fn value(
        &self,
        workspace: &mut Workspace,
        pooled: Image,
        input: NetInput,
        outputs: &[NetOutput],
    ) -> Image {
        let mut hidden =
            workspace.project(&self.value[0], pooled, if self.is_varied() { UNRECTIFIED } else { 0.0 });
        if let Some(layers) = &self.komi {
            let standing = |(&komi, output)| komi::standing(input.size, komi, output);
            let standings = workspace.rows(&Vec::from_iter(input.komis.iter().zip(outputs).map(standing)));
            let shift = workspace.project(&layers.standing, standings, UNRECTIFIED);
            workspace.merge(shift, &mut hidden);
        }
        workspace.project(&self.value[1], hidden, UNRECTIFIED)
    }
}

/// The hyperbolic tangent, by way of one exponential, which is several times as fast.
fn squash(logit: f32) -> f32 {
    1.0 - 2.0 / ((2.0 * logit).exp() + 1.0)
}

impl Evaluator for Net {
    fn sees_threats(&self) -> bool {
        self.metadata.get("threats") == "true"
    }

    fn evaluate(&self, input: NetInput) -> Result<Vec<NetOutput>, PlayerError> {
        Ok(self.run(input, Precision::Floats))
    }
}

/// A net that convolves in 16 bits, or in 8 where this processor does that faster. A search gains more by the speed
/// than it loses by the rounding.
pub struct Quantised(pub Arc<Net>);

impl Evaluator for Quantised {
    fn sees_threats(&self) -> bool {
        self.0.sees_threats()
    }

    fn evaluate(&self, input: NetInput) -> Result<Vec<NetOutput>, PlayerError> {
        Ok(self
            .0
            .run(input, if SimdLevel::best().has_fast_bytes() { Precision::Bytes } else { Precision::Words }))
    }
}

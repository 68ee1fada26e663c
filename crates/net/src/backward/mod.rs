//! Backpropagation through a U-Net or a ResNet, for a learner on the processor.
//!
//! It covers every layer that works point by point. The value's head and the losses cost little, and are left to
//! PyTorch. A gradient here is always that of an image before it was rectified.

mod kernels;
mod layers;

use std::collections::BTreeMap;

use tengen_game::NetInput;

use self::layers::Backward;
use crate::layers::{Image, UNRECTIFIED, Workspace};
use crate::net::{Level, Net};
use crate::simd::{Block, LANES, SimdLevel};

/// About so many points go through the layers together: few enough for the cache, and enough to repay loading the
/// weights and their gradients.
const CHUNK_POINTS: usize = 3600;

/// The gradient of each tensor, by its name in the net's file. A filter's inputs run fastest, as in channels-last.
pub type Gradients = BTreeMap<String, Vec<f32>>;

/// One thread's passes, forward and back. Its buffers last from one batch to the next.
pub struct Backpropagation {
    workspace: Workspace,
    /// For each chunk of the last batch, the images that its layers took.
    tapes: Vec<Vec<Image>>,
}

impl Backpropagation {
    /// One that uses these instructions.
    pub fn new(simd: SimdLevel) -> Self {
        Self { workspace: Workspace::new(simd), tapes: Vec::new() }
    }

    /// For each board: each of the policy layer's outputs at every point, and then the pooled trunk.
    pub fn forward(&mut self, net: &Net, input: NetInput) -> Vec<f32> {
        let (workspace, area, mut numbers) = (&mut self.workspace, input.size.pow(2), Vec::new());
        self.tapes.drain(..).flatten().for_each(|image| workspace.recycle(image));
        for chunk in input.chunks(CHUNK_POINTS.div_ceil(area)) {
            workspace.tape = Some(Vec::new());
            let trunk = net.trunk(workspace, chunk);
            let pooled = workspace.pool(&trunk);
            let policy = workspace.project(&net.policy, trunk, UNRECTIFIED);
            for (board, points) in policy.blocks[..policy.points()].chunks(area).enumerate() {
                for output in 0..net.policy.shape[0] {
                    numbers.extend(points.iter().map(|point| point.0[output]));
                }
                numbers.extend(pooled.point(board, 0, 0).iter().flat_map(|block| block.0));
            }
            self.tapes.extend(workspace.tape.take());
            [pooled, policy].into_iter().for_each(|image| workspace.recycle(image));
        }
        numbers
    }

    /// From the gradient of each number that [`forward`](Self::forward) last gave for this net, those of its weights.
    pub fn backward(&mut self, net: &Net, mut gradients: &[f32]) -> Gradients {
        let mut pass = Backward::new(&mut self.workspace);
        for tape in self.tapes.drain(..) {
            pass.tape = tape;
            let mut gradient = pass.heads(net, &mut gradients);
            pass.level(&net.trunk, &mut gradient);
            if let Some(layers) = &net.komi {
                let (stem, shift) = pass.merge(&mut gradient, 1);
                let terms = pass.project(&layers.terms, shift);
                [stem, terms].into_iter().for_each(|image| pass.workspace.recycle(image));
            }
            pass.convolve(&net.stem, &gradient, None);
            pass.workspace.recycle(gradient);
        }
        pass.finish()
    }
}

impl<'a> Backward<'a> {
    /// Takes one chunk's rows off the front of `gradients`, and gives the trunk's gradient.
    fn heads(&mut self, net: &'a Net, gradients: &mut &[f32]) -> Image {
        let Image { boards, size, width, .. } = *self.last_input();
        let (outputs, area) = (net.policy.shape[0], size * size);
        let length = outputs * area + 2 * width * LANES;
        let rows = gradients.split_off(..boards * length).expect("each output has a gradient");
        let (mut policy, mut pooled) =
            (self.workspace.image(boards, size, 1), self.workspace.image(boards, 1, 2 * width));
        policy.update(|[board, row, column], point| {
            point[0] = Block::default();
            for output in 0..outputs {
                point[0].0[output] = rows[board * length + output * area + row * size + column];
            }
        });
        pooled.update(|[board, ..], point| {
            let numbers = rows[board * length + outputs * area..].as_chunks().0;
            point.iter_mut().zip(numbers).for_each(|(block, &numbers)| *block = Block(numbers));
        });
        self.project_and_pool(&net.policy, policy, pooled)
    }

    fn level(&mut self, level: &'a Level, gradient: &mut Image) {
        level.after.iter().rev().for_each(|block| self.residual(block, gradient));
        if let Some((down, below, up)) = level.coarser.as_deref() {
            let (skipped, half) = self.merge(gradient, gradient.size.div_ceil(2));
            let mut half = self.project(up, half);
            self.level(below, &mut half);
            let half = self.project(down, half);
            self.halve(skipped, half, gradient);
        }
        level.before.iter().rev().for_each(|block| self.residual(block, gradient));
    }
}

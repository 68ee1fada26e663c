//! Each layer in reverse: from its output's gradient to those of its input and its weights.

use std::collections::BTreeMap;

use super::Gradients;
use super::kernels::{ConvolveBack, Gate, ProjectBack, Sums, gated};
use crate::kernels::Square;
use crate::layers::{Image, UNRECTIFIED, Workspace};
use crate::simd::{Block, F32Vector, LANES};
use crate::weights::{Conv, Dense};
use crate::winograd::{fold_filters, tile_for};

/// One batch's way back through a net.
pub(super) struct Backward<'a> {
    pub workspace: &'a mut Workspace,
    /// The inputs of the layers that this chunk has yet to go back through.
    pub tape: Vec<Image>,
    /// By each layer's name: its transpose, and the sums of its gradients. A convolution's are for one size of tile.
    convs: BTreeMap<&'a str, (Conv, usize, Sums)>,
    denses: BTreeMap<&'a str, (Dense, Sums)>,
}

impl<'a> Backward<'a> {
    pub fn new(workspace: &'a mut Workspace) -> Self {
        Self { workspace, tape: Vec::new(), convs: BTreeMap::new(), denses: BTreeMap::new() }
    }

    pub fn last_input(&self) -> &Image {
        self.tape.last().expect("the forward pass noted each input")
    }

    fn take_input(&mut self) -> Image {
        self.tape.pop().expect("the forward pass noted each input")
    }

    /// Stops the gradient wherever the rectifier stopped `input`.
    fn gate(&mut self, input: Image, gradient: &mut Image) {
        self.workspace.simd.run_f32(Gate { input: &input, gradient });
        self.workspace.recycle(input);
    }

    /// Adds the gradient of the convolution's input to `earlier`, if that is wanted.
    pub fn convolve(&mut self, layer: &'a Conv, gradient: &Image, mut earlier: Option<&mut Image>) {
        let (input, tile) = (self.take_input(), tile_for(gradient.size));
        let new = || (layer.transposed(), tile, Sums::new((tile + 2).pow(2), gradient.width, input.width));
        let (transposed, _, sums) = self.convs.entry(&layer.name).or_insert_with(new);
        self.workspace.simd.run_f32(ConvolveBack {
            transposed,
            input: &input,
            gradient,
            earlier: earlier.as_deref_mut(),
            sums,
            scratch: &mut self.workspace.scratch,
        });
        match earlier {
            Some(earlier) => self.gate(input, earlier),
            None => self.workspace.recycle(input),
        }
    }

    pub fn residual(&mut self, [first, second]: &'a [Conv; 2], gradient: &mut Image) {
        let mut inner = self.workspace.zeros(gradient.boards, gradient.size, gradient.width);
        self.convolve(second, gradient, Some(&mut inner));
        self.convolve(first, &inner, Some(gradient));
        self.workspace.recycle(inner);
    }

    /// A dense layer's input, and its gradient before the gate.
    fn project_ungated(&mut self, layer: &'a Dense, gradient: Image) -> (Image, Image) {
        let input = self.take_input();
        let new = || (layer.transposed(), Sums::new(1, gradient.width, input.width));
        let (transposed, sums) = self.denses.entry(&layer.name).or_insert_with(new);
        self.workspace.simd.run_f32(ProjectBack { input: &input, gradient: &gradient, sums });
        (input, self.workspace.project(transposed, gradient, UNRECTIFIED))
    }

    pub fn project(&mut self, layer: &'a Dense, gradient: Image) -> Image {
        let (input, mut earlier) = self.project_ungated(layer, gradient);
        self.gate(input, &mut earlier);
        earlier
    }

    /// For an input that was also [pooled](Workspace::pool).
    pub fn project_and_pool(&mut self, layer: &'a Dense, gradient: Image, mut pooled: Image) -> Image {
        let (input, mut earlier) = self.project_ungated(layer, gradient);
        let (values, width) = (self.workspace.pool(&input), input.width);
        let share = Block::splat(1.0 / input.size.pow(2) as f32);
        earlier.update(|[board, row, column], point| {
            let (of_means, of_greatest) = pooled.point_mut(board, 0, 0).split_at_mut(width);
            let (own, greatest) = (input.point(board, row, column), &values.point(board, 0, 0)[width..]);
            for (index, block) in point.iter_mut().enumerate() {
                let claimed = claim(&mut of_greatest[index], own[index], greatest[index]);
                *block = of_means[index].mul_add(share, *block).add(claimed);
            }
        });
        [values, pooled].into_iter().for_each(|image| self.workspace.recycle(image));
        self.gate(input, &mut earlier);
        earlier
    }

    /// Makes `gradient` that of the image that was skipped. Gives that image, and the gradient of the other, which
    /// has this size.
    pub fn merge(&mut self, gradient: &mut Image, size: usize) -> (Image, Image) {
        let (skipped, mut half) =
            (self.take_input(), self.workspace.zeros(gradient.boards, size, gradient.width));
        let halved = |line: usize| (line / 2).min(size - 1);
        gradient.update(|[board, row, column], point| {
            for (sum, block) in half.point_mut(board, halved(row), halved(column)).iter_mut().zip(point) {
                *sum = sum.add(*block);
            }
        });
        self.workspace.simd.run_f32(Gate { input: &skipped, gradient });
        (skipped, half)
    }

    /// Adds the gradient of each 2x2 square of `input` to its greatest point in `earlier`.
    pub fn halve(&mut self, input: Image, mut gradient: Image, earlier: &mut Image) {
        let greatest = self.workspace.halve(&input);
        earlier.update(|[board, row, column], point| {
            let (own, greatest) =
                (input.point(board, row, column), greatest.point(board, row / 2, column / 2));
            for (index, unclaimed) in gradient.point_mut(board, row / 2, column / 2).iter_mut().enumerate() {
                point[index] = point[index].add(claim(unclaimed, own[index], greatest[index]));
            }
        });
        [input, gradient, greatest].into_iter().for_each(|image| self.workspace.recycle(image));
    }

    pub fn finish(self) -> Gradients {
        let convs = self.convs.into_iter().map(|(name, (transposed, tile, sums))| {
            // The transpose has its taps in the opposite order.
            let taps = fold_filters(tile, &sums.weights).into_iter().rev().collect();
            (name, transposed.shape(), taps, sums.bias)
        });
        let denses = self.denses.into_iter();
        let denses =
            denses.map(|(name, (transposed, sums))| (name, transposed.shape, vec![sums.weights], sums.bias));
        let tensors =
            |(name, [inputs, outputs], taps, bias): (&str, [usize; 2], Vec<Vec<Square>>, Vec<Block>)| {
                let (width, mut weights) = (inputs.div_ceil(LANES), Vec::new());
                for (output, tap) in (0..outputs).flat_map(|output| taps.iter().map(move |tap| (output, tap)))
                {
                    let squares = &tap[output / LANES * width..][..width];
                    weights.extend(squares.iter().flat_map(|square| square[output % LANES].0).take(inputs));
                }
                let bias = bias.iter().flat_map(|block| block.0).take(outputs).collect();
                [(format!("{name}.weight"), weights), (format!("{name}.bias"), bias)]
            };
        convs.chain(denses).flat_map(tensors).collect()
    }
}

/// Takes what is `unclaimed` in the channels where a point is the greatest. Of equal points, the first gets it all.
#[inline(always)]
fn claim(unclaimed: &mut Block, own: Block, greatest: Block) -> Block {
    let left = gated(*unclaimed, greatest.sub(own));
    std::mem::replace(unclaimed, left).sub(left)
}

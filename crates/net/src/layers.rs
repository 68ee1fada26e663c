//! Images, and the layers that turn one into another.

use crate::kernels::{Convolve, Project, ROWS};
use crate::quantised::{ByteImage, ConvolveBytes, ConvolveWords, WordPatches};
use crate::simd::{Block, F32Vector, SimdLevel};
use crate::weights::{Conv, Dense, padded};

/// The floor of a layer that has no rectifier.
pub(crate) const UNRECTIFIED: f32 = f32::NEG_INFINITY;

/// Some boards' activations, point by point, with each point's channels together.
pub(crate) struct Image {
    pub boards: usize,
    pub size: usize,
    /// The blocks of one point.
    pub width: usize,
    pub blocks: Vec<Block>,
}

impl Image {
    pub fn points(&self) -> usize {
        self.boards * self.size * self.size
    }

    /// The index of a block of zeros, past the last whole group of rows. It stands for all that is off the board.
    #[inline(always)]
    pub fn margin(&self) -> usize {
        self.points().next_multiple_of(ROWS) * self.width
    }

    #[inline(always)]
    pub fn start(&self, board: usize, row: usize, column: usize) -> usize {
        ((board * self.size + row) * self.size + column) * self.width
    }

    pub fn point(&self, board: usize, row: usize, column: usize) -> &[Block] {
        &self.blocks[self.start(board, row, column)..][..self.width]
    }

    pub fn point_mut(&mut self, board: usize, row: usize, column: usize) -> &mut [Block] {
        let start = self.start(board, row, column);
        &mut self.blocks[start..][..self.width]
    }

    /// Calls `change` with each point's board, row and column, and its channels.
    pub fn update(&mut self, mut change: impl FnMut([usize; 3], &mut [Block])) {
        let mut points = self.blocks.chunks_exact_mut(self.width);
        for board in 0..self.boards {
            for row in 0..self.size {
                (0..self.size)
                    .zip(&mut points)
                    .for_each(|(column, point)| change([board, row, column], point));
            }
        }
    }
}

/// The numbers that a convolution multiplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    Floats,
    Words,
    Bytes,
}

/// One thread's buffers for applying layers. They are reused, so a forward pass allocates nothing.
pub(crate) struct Workspace {
    pub simd: SimdLevel,
    spare: Vec<Vec<Block>>,
    pub scratch: Vec<Block>,
    /// While a net learns, a copy of what each layer takes.
    pub tape: Option<Vec<Image>>,
    pub precision: Precision,
    words: WordPatches,
    bytes: ByteImage,
}

impl Workspace {
    pub fn new(simd: SimdLevel) -> Self {
        Self {
            simd,
            spare: Vec::new(),
            scratch: Vec::new(),
            tape: None,
            precision: Precision::Floats,
            words: WordPatches::default(),
            bytes: ByteImage::default(),
        }
    }

    /// An image whose numbers are left over from an earlier use.
    pub fn image(&mut self, boards: usize, size: usize, width: usize) -> Image {
        let mut image = Image { boards, size, width, blocks: self.spare.pop().unwrap_or_default() };
        let margin = image.margin();
        image.blocks.resize(image.blocks.len().max(margin + 1), Block::default());
        image.blocks[margin] = Block::default();
        image
    }

    pub fn zeros(&mut self, boards: usize, size: usize, width: usize) -> Image {
        let mut image = self.image(boards, size, width);
        image.blocks[..boards * size * size * width].fill(Block::default());
        image
    }

    fn note(&mut self, input: &Image) {
        if let Some(mut tape) = self.tape.take() {
            let (mut copy, end) = (self.image(input.boards, input.size, input.width), input.margin());
            copy.blocks[..end].copy_from_slice(&input.blocks[..end]);
            tape.push(copy);
            self.tape = Some(tape);
        }
    }

    pub fn recycle(&mut self, image: Image) {
        self.spare.push(image.blocks);
    }

    /// One point for each board, which holds these few numbers.
    pub fn rows<const N: usize>(&mut self, rows: &[[f32; N]]) -> Image {
        let mut image = self.image(rows.len(), 1, 1);
        image.update(|[board, ..], point| point.copy_from_slice(&padded(&rows[board])));
        image
    }

    fn run(&mut self, layer: &Conv, input: &Image, output: &mut Image, is_residual: bool) {
        self.note(input);
        let job = Convolve { layer, input, output, is_residual, scratch: &mut self.scratch };
        match self.precision {
            Precision::Floats => self.simd.run_f32(job),
            Precision::Words => self.simd.run_i16(ConvolveWords(job, &mut self.words)),
            Precision::Bytes => self.simd.run_i8(ConvolveBytes(job, &mut self.bytes)),
        }
    }

    /// `relu(conv(input))`.
    pub fn convolve(&mut self, layer: &Conv, input: &Image) -> Image {
        let mut output = self.image(input.boards, input.size, layer.bias.len());
        self.run(layer, input, &mut output, false);
        output
    }

    /// `image = relu(image + second(relu(first(image))))`.
    pub fn residual(&mut self, [first, second]: &[Conv; 2], image: &mut Image) {
        let input = self.convolve(first, image);
        self.run(second, &input, image, true);
        self.recycle(input);
    }

    /// The layer at every point, with no output under `floor`.
    pub fn project(&mut self, layer: &Dense, input: Image, floor: f32) -> Image {
        self.note(&input);
        let mut output = self.image(input.boards, input.size, layer.bias.len());
        self.simd.run_f32(Project { layer, input: &input, output: &mut output, floor });
        self.recycle(input);
        output
    }

    /// The greatest of each 2x2 square. An odd board's last squares are cut short.
    pub fn halve(&mut self, input: &Image) -> Image {
        let mut output = self.image(input.boards, input.size.div_ceil(2), input.width);
        output.update(|[board, row, column], point| {
            let at = |down: usize, right: usize| {
                input.point(
                    board,
                    (2 * row + down).min(input.size - 1),
                    (2 * column + right).min(input.size - 1),
                )
            };
            let [a, b, c, d] = [at(0, 0), at(0, 1), at(1, 0), at(1, 1)];
            for (index, block) in point.iter_mut().enumerate() {
                *block = a[index].max(b[index]).max(c[index].max(d[index]));
            }
        });
        output
    }

    /// `skipped = relu(skipped + half)`, with each point of `half` doubled both ways. A single point covers its board.
    pub fn merge(&mut self, half: Image, skipped: &mut Image) {
        self.note(skipped);
        let halved = |line: usize| (line / 2).min(half.size - 1);
        skipped.update(|[board, row, column], point| {
            for (block, coarse) in point.iter_mut().zip(half.point(board, halved(row), halved(column))) {
                *block = block.add(*coarse).max(Block::default());
            }
        });
        self.recycle(half);
    }

    /// One point for each board: every channel's mean, and then every channel's greatest. None may be negative.
    pub fn pool(&mut self, input: &Image) -> Image {
        let (mut output, area) = (self.image(input.boards, 1, 2 * input.width), input.size * input.size);
        output.update(|[board, ..], pooled| {
            for index in 0..input.width {
                let blocks =
                    input.blocks[input.start(board, 0, 0) + index..].iter().step_by(input.width).take(area);
                let zero = Block::default();
                let (sum, greatest) =
                    blocks.fold((zero, zero), |(sum, most), &block| (sum.add(block), most.max(block)));
                (pooled[index], pooled[input.width + index]) =
                    (sum.mul_add(Block::splat(1.0 / area as f32), zero), greatest);
            }
        });
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tensor;
    use crate::simd::LANES;

    fn noise(shape: &[usize], seed: u64) -> Tensor {
        let value = |index| (tengen_game::scatter(seed << 32 | index as u64) % 2001) as f32 / 1000.0 - 1.0;
        Tensor { shape: shape.into(), values: (0..shape.iter().product::<usize>()).map(value).collect() }
    }

    #[test]
    fn every_set_of_instructions_convolves_as_the_definition_does() {
        let cases =
            [(1, 15, 4, 32), (3, 5, 20, 48), (2, 9, 16, 80), (2, 11, 16, 16), (5, 2, 32, 7), (7, 1, 16, 96)];
        let precisions = [Precision::Floats, Precision::Words, Precision::Bytes];
        let ways = SimdLevel::available().flat_map(|set| precisions.map(|precision| (set, precision)));
        for ((simd, precision), (boards, size, from, to)) in
            ways.flat_map(|way| cases.map(|case| (way, case)))
        {
            let (weight, bias, mut inputs) =
                (noise(&[to, from, 3, 3], 1), noise(&[to], 2), noise(&[boards, size, size, from], 3));
            inputs.values.iter_mut().for_each(|value| *value = value.abs());
            let tolerance = if precision == Precision::Floats { 1e-3 } else { 0.025 * (from as f32).sqrt() };
            let at =
                |board, row, column| &inputs.values[((board * size + row) * size + column) * from..][..from];
            let mut workspace = Workspace { precision, ..Workspace::new(simd) };
            let mut image = workspace.image(boards, size, from.div_ceil(LANES));
            image
                .update(|[board, row, column], point| point.copy_from_slice(&padded(at(board, row, column))));
            workspace.convolve(&Conv::new("", weight.clone(), &bias.values), &image).update(
                |[board, row, column], point| {
                    for output in 0..to {
                        let mut sum = bias.values[output];
                        for (tap, input) in (0..9).flat_map(|tap| (0..from).map(move |input| (tap, input))) {
                            let (y, x) =
                                ((row + tap / 3).wrapping_sub(1), (column + tap % 3).wrapping_sub(1));
                            if y < size && x < size {
                                sum +=
                                    weight.values[(output * from + input) * 9 + tap] * at(board, y, x)[input];
                            }
                        }
                        let found = point[output / LANES].0[output % LANES];
                        assert!(
                            (found - sum.max(0.0)).abs() < tolerance,
                            "{simd:?} in {precision:?} gives {found}, not {sum}"
                        );
                    }
                },
            );
        }
    }
}

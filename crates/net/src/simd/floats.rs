//! Sixteen floats at a time, in the widest registers that this processor has.

/// The floats in a [`Block`]. Channels are padded to a multiple of this.
pub(crate) const LANES: usize = 16;

/// Sixteen channels of one point, in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [f32; LANES]);

/// A [`Block`] in registers. Code that uses one must be inlined all the way into [`F32Kernel::run`], and so
/// holds no closures.
pub(crate) trait F32Vector: Copy {
    /// Whether 32 of these fit in the registers, which allows larger panels in a matrix product.
    const HAS_32_REGISTERS: bool;
    fn load(block: &Block) -> Self;
    fn store(self) -> Block;
    fn splat(value: f32) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// `self * factor + addend`.
    fn mul_add(self, factor: Self, addend: Self) -> Self;
}

/// Work that can be compiled for each kind of [`F32Vector`].
pub(crate) trait F32Kernel {
    fn run<V: F32Vector>(self);
}

impl Block {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// Plain arithmetic, which the compiler vectorises for the target's baseline.
#[rustfmt::skip]
impl F32Vector for Block {
    const HAS_32_REGISTERS: bool = false;
    #[inline(always)] fn load(block: &Block) -> Self { *block }
    #[inline(always)] fn store(self) -> Block { self }
    #[inline(always)] fn splat(value: f32) -> Self { Self([value; LANES]) }
    #[inline(always)] fn add(self, other: Self) -> Self { self.zip(other, |a, b| a + b) }
    #[inline(always)] fn sub(self, other: Self) -> Self { self.zip(other, |a, b| a - b) }
    #[inline(always)] fn max(self, other: Self) -> Self { self.zip(other, |a, b| if a > b { a } else { b }) }
    #[inline(always)] fn mul_add(self, factor: Self, addend: Self) -> Self { self.zip(factor, |a, b| a * b).add(addend) }
}

/// SAFETY: these types are named only by functions that enable their features, so their methods run only where the features
/// are present. Each has the size of a [`Block`], and any bits are valid in either.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub(super) mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Block, F32Kernel, F32Vector};

    #[target_feature(enable = "avx512f")]
    pub fn with_avx512(kernel: impl F32Kernel) { kernel.run::<Avx512>() }

    #[target_feature(enable = "avx2,fma")]
    pub fn with_avx2(kernel: impl F32Kernel) { kernel.run::<Avx2>() }

    #[derive(Clone, Copy)]
    pub struct Avx512(__m512);

    impl F32Vector for Avx512 {
        const HAS_32_REGISTERS: bool = true;
        #[inline(always)] fn load(block: &Block) -> Self { unsafe { Self(_mm512_load_ps(block.0.as_ptr())) } }
        #[inline(always)] fn store(self) -> Block { unsafe { transmute::<__m512, Block>(self.0) } }
        #[inline(always)] fn splat(value: f32) -> Self { unsafe { Self(_mm512_set1_ps(value)) } }
        #[inline(always)] fn add(self, b: Self) -> Self { unsafe { Self(_mm512_add_ps(self.0, b.0)) } }
        #[inline(always)] fn sub(self, b: Self) -> Self { unsafe { Self(_mm512_sub_ps(self.0, b.0)) } }
        #[inline(always)] fn max(self, b: Self) -> Self { unsafe { Self(_mm512_max_ps(self.0, b.0)) } }
        #[inline(always)] fn mul_add(self, b: Self, c: Self) -> Self { unsafe { Self(_mm512_fmadd_ps(self.0, b.0, c.0)) } }
    }

    #[derive(Clone, Copy)]
    #[repr(C)]
    pub struct Avx2(__m256, __m256);

    /// Applies an instruction to each half.
    macro_rules! halves {
        ($instruction:ident($($vector:expr),*)) => { unsafe { Avx2($instruction($($vector.0),*), $instruction($($vector.1),*)) } };
    }

    impl F32Vector for Avx2 {
        const HAS_32_REGISTERS: bool = false;
        #[inline(always)] fn load(block: &Block) -> Self { unsafe { transmute::<Block, Self>(*block) } }
        #[inline(always)] fn store(self) -> Block { unsafe { transmute::<Self, Block>(self) } }
        #[inline(always)] fn splat(value: f32) -> Self { halves!(_mm256_set1_ps((value, value))) }
        #[inline(always)] fn add(self, b: Self) -> Self { halves!(_mm256_add_ps(self, b)) }
        #[inline(always)] fn sub(self, b: Self) -> Self { halves!(_mm256_sub_ps(self, b)) }
        #[inline(always)] fn max(self, b: Self) -> Self { halves!(_mm256_max_ps(self, b)) }
        #[inline(always)] fn mul_add(self, b: Self, c: Self) -> Self { halves!(_mm256_fmadd_ps(self, b, c)) }
    }
}

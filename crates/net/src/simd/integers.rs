//! Thirty-two 16-bit integers at a time, in the widest registers that this processor has.
//!
//! Every operation wraps on overflow, so that all the sets of instructions agree bit for bit.

use std::array::from_fn;

use super::{Block, F32Vector};

/// The numbers in a [`Row`].
pub(crate) const I16_LANES: usize = 32;

/// Thirty-two channels, in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [i16; I16_LANES]);

/// A [`Row`] in registers. Code that uses one must be inlined all the way into [`I16Kernel::run`], and so holds
/// no closures.
pub(crate) trait I16Vector: Copy {
    /// Sixteen 32-bit integers.
    type Sums: Copy;
    /// The floats of the same set of instructions.
    type Floats: F32Vector;
    fn load(row: &Row) -> Self;
    fn store(self) -> Row;
    /// The same two numbers in every pair of lanes.
    fn splat(pair: [i16; 2]) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The rounded products with `fractions`, which count in 32,768ths and are above -1.
    fn scale(self, fractions: Self) -> Self;
    /// Lanes from the two in turn: the first four of every eight, and then the last four.
    fn interleave(self, other: Self) -> [Self; 2];
    /// Adds each pair of neighbouring products to one of the sums.
    fn dot(self, other: Self, sums: Self::Sums) -> Self::Sums;
    fn load_sums(sums: &[i32; I16_LANES / 2]) -> Self::Sums;
    fn store_sums(sums: Self::Sums) -> [i32; I16_LANES / 2];
}

/// Work that can be compiled for each kind of [`I16Vector`].
pub(crate) trait I16Kernel {
    type Output;
    fn run<W: I16Vector>(self) -> Self::Output;
}

impl Row {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

/// Plain arithmetic, which the compiler vectorises for the target's baseline.
#[rustfmt::skip]
impl I16Vector for Row {
    type Sums = [i32; I16_LANES / 2];
    type Floats = Block;
    #[inline(always)] fn load(row: &Row) -> Self { *row }
    #[inline(always)] fn store(self) -> Row { self }
    #[inline(always)] fn splat(pair: [i16; 2]) -> Self { Self(from_fn(|lane| pair[lane % 2])) }
    #[inline(always)] fn add(self, other: Self) -> Self { self.zip(other, i16::wrapping_add) }
    #[inline(always)] fn sub(self, other: Self) -> Self { self.zip(other, i16::wrapping_sub) }
    #[inline(always)] fn max(self, other: Self) -> Self { self.zip(other, i16::max) }
    #[inline(always)] fn scale(self, other: Self) -> Self { self.zip(other, |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16) }
    #[inline(always)] fn load_sums(sums: &Self::Sums) -> Self::Sums { *sums }
    #[inline(always)] fn store_sums(sums: Self::Sums) -> Self::Sums { sums }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [0, 4].map(|half| Self(from_fn(|lane| [self, other][lane % 2].0[lane / 8 * 8 + half + lane % 8 / 2])))
    }

    #[inline(always)]
    fn dot(self, other: Self, sums: Self::Sums) -> Self::Sums {
        let product = |lane: usize| i32::from(self.0[lane]) * i32::from(other.0[lane]);
        from_fn(|pair| sums[pair].wrapping_add(product(2 * pair)).wrapping_add(product(2 * pair + 1)))
    }
}

/// SAFETY: these types are named only by the two functions below, so their methods run only where the features
/// are present. Each has the size of a [`Row`] and of sixteen sums, and any bits are valid in all three.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub(super) mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::super::floats;
    use super::{Row, I16Kernel, I16Vector};

    #[target_feature(enable = "avx512bw,avx512vnni")]
    pub fn with_vnni<T: I16Kernel>(kernel: T) -> T::Output { kernel.run::<Vnni>() }

    #[target_feature(enable = "avx2,fma")]
    pub fn with_avx2<T: I16Kernel>(kernel: T) -> T::Output { kernel.run::<Avx2>() }

    #[inline(always)]
    fn joined(pair: [i16; 2]) -> i32 { unsafe { transmute::<[i16; 2], i32>(pair) } }

    #[derive(Clone, Copy)]
    struct Vnni(__m512i);

    impl I16Vector for Vnni {
        type Sums = __m512i;
        type Floats = floats::x86::Avx512;
        #[inline(always)] fn load(row: &Row) -> Self { unsafe { transmute::<Row, Self>(*row) } }
        #[inline(always)] fn store(self) -> Row { unsafe { transmute::<Self, Row>(self) } }
        #[inline(always)] fn splat(pair: [i16; 2]) -> Self { unsafe { Self(_mm512_set1_epi32(joined(pair))) } }
        #[inline(always)] fn add(self, b: Self) -> Self { unsafe { Self(_mm512_add_epi16(self.0, b.0)) } }
        #[inline(always)] fn sub(self, b: Self) -> Self { unsafe { Self(_mm512_sub_epi16(self.0, b.0)) } }
        #[inline(always)] fn max(self, b: Self) -> Self { unsafe { Self(_mm512_max_epi16(self.0, b.0)) } }
        #[inline(always)] fn scale(self, b: Self) -> Self { unsafe { Self(_mm512_mulhrs_epi16(self.0, b.0)) } }
        #[inline(always)] fn interleave(self, b: Self) -> [Self; 2] { unsafe { [Self(_mm512_unpacklo_epi16(self.0, b.0)), Self(_mm512_unpackhi_epi16(self.0, b.0))] } }
        #[inline(always)] fn dot(self, b: Self, sums: __m512i) -> __m512i { unsafe { _mm512_dpwssd_epi32(sums, self.0, b.0) } }
        #[inline(always)] fn load_sums(sums: &[i32; 16]) -> __m512i { unsafe { transmute::<[i32; 16], __m512i>(*sums) } }
        #[inline(always)] fn store_sums(sums: __m512i) -> [i32; 16] { unsafe { transmute::<__m512i, [i32; 16]>(sums) } }
    }

    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Avx2(__m256i, __m256i);

    /// Applies an instruction to each half.
    macro_rules! halves {
        ($instruction:ident($($vector:expr),*)) => { unsafe { Avx2($instruction($($vector.0),*), $instruction($($vector.1),*)) } };
    }

    impl I16Vector for Avx2 {
        type Sums = Self;
        type Floats = floats::x86::Avx2;
        #[inline(always)] fn load(row: &Row) -> Self { unsafe { transmute::<Row, Self>(*row) } }
        #[inline(always)] fn store(self) -> Row { unsafe { transmute::<Self, Row>(self) } }
        #[inline(always)] fn splat(pair: [i16; 2]) -> Self { let both = (joined(pair), joined(pair)); halves!(_mm256_set1_epi32(both)) }
        #[inline(always)] fn add(self, b: Self) -> Self { halves!(_mm256_add_epi16(self, b)) }
        #[inline(always)] fn sub(self, b: Self) -> Self { halves!(_mm256_sub_epi16(self, b)) }
        #[inline(always)] fn max(self, b: Self) -> Self { halves!(_mm256_max_epi16(self, b)) }
        #[inline(always)] fn scale(self, b: Self) -> Self { halves!(_mm256_mulhrs_epi16(self, b)) }
        #[inline(always)] fn interleave(self, b: Self) -> [Self; 2] { [halves!(_mm256_unpacklo_epi16(self, b)), halves!(_mm256_unpackhi_epi16(self, b))] }
        #[inline(always)] fn dot(self, b: Self, sums: Self) -> Self { let products = halves!(_mm256_madd_epi16(self, b)); halves!(_mm256_add_epi32(sums, products)) }
        #[inline(always)] fn load_sums(sums: &[i32; 16]) -> Self { unsafe { transmute::<[i32; 16], Self>(*sums) } }
        #[inline(always)] fn store_sums(sums: Self) -> [i32; 16] { unsafe { transmute::<Self, [i32; 16]>(sums) } }
    }
}

//! Vectors of four 128-bit registers, for the processors that have no wider ones: Arm and WebAssembly.

use std::mem::transmute;

use super::register::{F32x4, I16x8, I32x4};
use super::{Block, F32Vector, I16Vector, Row};

/// SAFETY: four registers have the size of a [`Block`], of a [`Row`] and of sixteen sums, and any bits are valid
/// in all of them.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Quarters<R>([R; 4]);

/// Applies a method to each quarter.
macro_rules! quarters {
    ($first:ident.$method:ident($($other:ident),*)) => {
        Quarters([
            $first.0[0].$method($($other.0[0]),*),
            $first.0[1].$method($($other.0[1]),*),
            $first.0[2].$method($($other.0[2]),*),
            $first.0[3].$method($($other.0[3]),*),
        ])
    };
}

#[rustfmt::skip]
impl F32Vector for Quarters<F32x4> {
    const HAS_32_REGISTERS: bool = false;
    #[inline(always)] fn load(block: &Block) -> Self { unsafe { transmute::<Block, Self>(*block) } }
    #[inline(always)] fn store(self) -> Block { unsafe { transmute::<Self, Block>(self) } }
    #[inline(always)] fn splat(value: f32) -> Self { Self([F32x4::splat(value); 4]) }
    #[inline(always)] fn add(self, b: Self) -> Self { quarters!(self.add(b)) }
    #[inline(always)] fn sub(self, b: Self) -> Self { quarters!(self.sub(b)) }
    #[inline(always)] fn max(self, b: Self) -> Self { quarters!(self.max(b)) }
    #[inline(always)] fn mul_add(self, b: Self, c: Self) -> Self { quarters!(self.mul_add(b, c)) }
}

#[rustfmt::skip]
impl I16Vector for Quarters<I16x8> {
    type Sums = Quarters<I32x4>;
    type Floats = Quarters<F32x4>;
    #[inline(always)] fn load(row: &Row) -> Self { unsafe { transmute::<Row, Self>(*row) } }
    #[inline(always)] fn store(self) -> Row { unsafe { transmute::<Self, Row>(self) } }
    #[inline(always)] fn splat(pair: [i16; 2]) -> Self { Self([I16x8::splat(unsafe { transmute::<[i16; 2], i32>(pair) }); 4]) }
    #[inline(always)] fn add(self, b: Self) -> Self { quarters!(self.add(b)) }
    #[inline(always)] fn sub(self, b: Self) -> Self { quarters!(self.sub(b)) }
    #[inline(always)] fn max(self, b: Self) -> Self { quarters!(self.max(b)) }
    #[inline(always)] fn scale(self, b: Self) -> Self { quarters!(self.scale(b)) }
    #[inline(always)] fn interleave(self, b: Self) -> [Self; 2] { [quarters!(self.zip_low(b)), quarters!(self.zip_high(b))] }
    #[inline(always)] fn dot(self, b: Self, sums: Self::Sums) -> Self::Sums { quarters!(self.dot(b, sums)) }
    #[inline(always)] fn load_sums(sums: &[i32; 16]) -> Self::Sums { unsafe { transmute::<[i32; 16], Self::Sums>(*sums) } }
    #[inline(always)] fn store_sums(sums: Self::Sums) -> [i32; 16] { unsafe { transmute::<Self::Sums, [i32; 16]>(sums) } }
}

//! The 128-bit registers of WebAssembly. A browser that lacks them refuses the whole module.

use std::arch::wasm32::*;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct F32x4(v128);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct I16x8(v128);

pub(super) type I32x4 = v128;

#[rustfmt::skip]
impl F32x4 {
    #[inline(always)] pub fn splat(value: f32) -> Self { Self(f32x4_splat(value)) }
    #[inline(always)] pub fn add(self, b: Self) -> Self { Self(f32x4_add(self.0, b.0)) }
    #[inline(always)] pub fn sub(self, b: Self) -> Self { Self(f32x4_sub(self.0, b.0)) }
    /// The pseudo-maximum is one instruction on x86, where the true one takes eight.
    #[inline(always)] pub fn max(self, b: Self) -> Self { Self(f32x4_pmax(b.0, self.0)) }
    #[inline(always)] pub fn mul_add(self, b: Self, c: Self) -> Self { Self(f32x4_add(f32x4_mul(self.0, b.0), c.0)) }
}

#[rustfmt::skip]
impl I16x8 {
    #[inline(always)] pub fn splat(pair: i32) -> Self { Self(i32x4_splat(pair)) }
    #[inline(always)] pub fn add(self, b: Self) -> Self { Self(i16x8_add(self.0, b.0)) }
    #[inline(always)] pub fn sub(self, b: Self) -> Self { Self(i16x8_sub(self.0, b.0)) }
    #[inline(always)] pub fn max(self, b: Self) -> Self { Self(i16x8_max(self.0, b.0)) }
    #[inline(always)] pub fn scale(self, b: Self) -> Self { Self(i16x8_q15mulr_sat(self.0, b.0)) }
    #[inline(always)] pub fn zip_low(self, b: Self) -> Self { Self(i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(self.0, b.0)) }
    #[inline(always)] pub fn zip_high(self, b: Self) -> Self { Self(i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(self.0, b.0)) }
    #[inline(always)] pub fn dot(self, b: Self, sums: I32x4) -> I32x4 { i32x4_add(sums, i32x4_dot_i16x8(self.0, b.0)) }
}

//! The 128-bit registers of Arm.
//!
//! SAFETY: NEON is a part of every 64-bit Arm processor, and nothing here touches memory.

use std::arch::aarch64::*;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct F32x4(float32x4_t);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct I16x8(int16x8_t);

pub(super) type I32x4 = int32x4_t;

#[rustfmt::skip]
impl F32x4 {
    #[inline(always)] pub fn splat(value: f32) -> Self { unsafe { Self(vdupq_n_f32(value)) } }
    #[inline(always)] pub fn add(self, b: Self) -> Self { unsafe { Self(vaddq_f32(self.0, b.0)) } }
    #[inline(always)] pub fn sub(self, b: Self) -> Self { unsafe { Self(vsubq_f32(self.0, b.0)) } }
    #[inline(always)] pub fn max(self, b: Self) -> Self { unsafe { Self(vmaxnmq_f32(self.0, b.0)) } }
    #[inline(always)] pub fn mul_add(self, b: Self, c: Self) -> Self { unsafe { Self(vfmaq_f32(c.0, self.0, b.0)) } }
}

#[rustfmt::skip]
impl I16x8 {
    #[inline(always)] pub fn splat(pair: i32) -> Self { unsafe { Self(vreinterpretq_s16_s32(vdupq_n_s32(pair))) } }
    #[inline(always)] pub fn add(self, b: Self) -> Self { unsafe { Self(vaddq_s16(self.0, b.0)) } }
    #[inline(always)] pub fn sub(self, b: Self) -> Self { unsafe { Self(vsubq_s16(self.0, b.0)) } }
    #[inline(always)] pub fn max(self, b: Self) -> Self { unsafe { Self(vmaxq_s16(self.0, b.0)) } }
    #[inline(always)] pub fn scale(self, b: Self) -> Self { unsafe { Self(vqrdmulhq_s16(self.0, b.0)) } }
    #[inline(always)] pub fn zip_low(self, b: Self) -> Self { unsafe { Self(vzip1q_s16(self.0, b.0)) } }
    #[inline(always)] pub fn zip_high(self, b: Self) -> Self { unsafe { Self(vzip2q_s16(self.0, b.0)) } }

    /// No one instruction adds neighbouring products, so each half is multiplied out and then added in pairs.
    #[inline(always)]
    pub fn dot(self, b: Self, sums: I32x4) -> I32x4 {
        unsafe {
            let (low, high) = (vmull_s16(vget_low_s16(self.0), vget_low_s16(b.0)), vmull_high_s16(self.0, b.0));
            vaddq_s32(sums, vpaddq_s32(low, high))
        }
    }
}

//! Vector instructions, chosen at run time. Each kernel is written once, and compiled for every level.
#![allow(unsafe_code, reason = "instructions that are chosen at run time need it")]

mod bytes;
mod floats;
mod integers;
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
mod quarters;
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_arch = "wasm32", path = "wasm.rs")]
mod register;
#[cfg(test)]
mod tests;

pub(crate) use self::bytes::{I8Kernel, I8Sums, Quad, QuadWeights};
pub(crate) use self::floats::{Block, F32Kernel, F32Vector, LANES};
pub(crate) use self::integers::{I16_LANES, I16Kernel, I16Vector, Row};

/// A set of vector instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(Level);

/// Each level has all that the ones below it have.
#[derive(Clone, Copy, Debug)]
enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// NEON, or WebAssembly's SIMD.
    #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
    Simd128,
    /// A browser always has its vectors, so it is spared the download of this.
    #[cfg(not(target_arch = "wasm32"))]
    Portable,
}

impl SimdLevel {
    /// The levels that can be used here, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vectors = {
            let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
            let avx512 = avx2 && is_x86_feature_detected!("avx512f");
            let vnni =
                avx512 && is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni");
            [(vnni, Level::Avx512Vnni), (avx512, Level::Avx512), (avx2, Level::Avx2)]
        };
        #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
        let vectors = [(true, Level::Simd128)];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32")))]
        let vectors: [(bool, Level); 0] = [];
        #[cfg(not(target_arch = "wasm32"))]
        let vectors = vectors.into_iter().chain([(true, Level::Portable)]);
        vectors.into_iter().filter_map(|(is_present, level)| is_present.then_some(Self(level)))
    }

    /// The fastest of them.
    pub fn best() -> Self {
        Self::available().next().expect("portable code runs anywhere")
    }

    pub(crate) fn run_f32(self, kernel: impl F32Kernel) {
        match self.0 {
            // SAFETY: `available` is the only source of a level, and has detected its features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512Vnni | Level::Avx512 => unsafe { floats::x86::with_avx512(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { floats::x86::with_avx2(kernel) },
            #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
            Level::Simd128 => kernel.run::<quarters::Quarters<register::F32x4>>(),
            #[cfg(not(target_arch = "wasm32"))]
            Level::Portable => kernel.run::<Block>(),
        }
    }

    /// Whether a convolution is faster in 8 bits than in floats.
    pub(crate) fn has_fast_bytes(self) -> bool {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512Vnni => true,
            _ => false,
        }
    }

    pub(crate) fn run_i8(self, kernel: impl I8Kernel) {
        match self.0 {
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512Vnni => unsafe { bytes::x86::with_vnni(kernel) },
            _ => kernel.run::<[i32; LANES]>(),
        }
    }

    #[inline]
    pub(crate) fn run_i16<K: I16Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512Vnni => unsafe { integers::x86::with_vnni(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 | Level::Avx2 => unsafe { integers::x86::with_avx2(kernel) },
            #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
            Level::Simd128 => kernel.run::<quarters::Quarters<register::I16x8>>(),
            #[cfg(not(target_arch = "wasm32"))]
            Level::Portable => kernel.run::<Row>(),
        }
    }
}

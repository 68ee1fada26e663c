//! Holds each operation of every level to the portable one.

use std::array::from_fn;

use tengen_game::{Random, below, random};

use super::*;

const TRIALS: usize = 2000;

/// Every operation on these rows and sums.
#[derive(Clone, Copy)]
struct Integers([Row; 2], [i32; I16_LANES / 2]);

impl I16Kernel for Integers {
    type Output = ([Row; 7], [i32; I16_LANES / 2]);

    #[inline(always)]
    fn run<W: I16Vector>(self) -> Self::Output {
        let Self([first, second], sums) = self;
        let (a, b) = (W::load(&first), W::load(&second));
        let ([low, high], pair) = (a.interleave(b), W::splat([first.0[0], first.0[1]]));
        let fractions = b.max(W::splat([-i16::MAX; 2]));
        let rows = [a.add(b), a.sub(b), a.max(b), a.scale(fractions), low, high, pair];
        (rows.map(W::store), W::store_sums(a.dot(b, W::load_sums(&sums))))
    }
}

/// Every operation on these blocks, and where the results go.
struct Floats<'a>([Block; 3], &'a mut [Block; 5]);

impl F32Kernel for Floats<'_> {
    #[inline(always)]
    fn run<V: F32Vector>(self) {
        let Self([first, second, third], results) = self;
        let (a, b, c) = (V::load(&first), V::load(&second), V::load(&third));
        *results = [a.add(b), a.sub(b), a.max(b), a.mul_add(b, c), V::splat(first.0[0])].map(V::store);
    }
}

/// Half of these are at an end of the range, where sums and products wrap.
fn integer(random: &mut Random) -> i16 {
    match below(random, 4) {
        0 => i16::MIN,
        1 => i16::MAX,
        _ => below(random, 1 << 16) as i16,
    }
}

#[test]
fn integers_agree_bit_for_bit() {
    let random = &mut random(Some(1));
    for _ in 0..TRIALS {
        let rows = from_fn(|_| Row(from_fn(|_| integer(random))));
        let kernel = Integers(rows, from_fn(|_| i32::from(integer(random)) << 16));
        for level in SimdLevel::available() {
            assert_eq!(level.run_i16(kernel), kernel.run::<Row>(), "{level:?}");
        }
    }
}

#[test]
fn floats_agree_where_nothing_is_rounded() {
    let random = &mut random(Some(2));
    for _ in 0..TRIALS {
        let blocks = from_fn(|_| Block(from_fn(|_| below(random, 2048) as f32 / 8.0 - 128.0)));
        let [mut found, mut expected] = [[Block::default(); 5]; 2];
        Floats(blocks, &mut expected).run::<Block>();
        for level in SimdLevel::available() {
            level.run_f32(Floats(blocks, &mut found));
            assert_eq!(found, expected, "{level:?}");
        }
    }
}

#[test]
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
fn arm_and_webassembly_use_their_vectors() {
    assert!(matches!(SimdLevel::best().0, Level::Simd128));
}

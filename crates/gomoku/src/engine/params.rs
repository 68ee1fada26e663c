//! The search's tuned constants. Depths are in 64ths of a ply, and margins in score or policy units.
//!
//! Each has two values: for the linear evaluation, and for the net.

use std::ops::RangeInclusive;

/// How many steps above the greater of its tuned values a constant may be set.
const MOST_STEPS: i32 = 8;

/// A number that a tuner can turn.
pub struct Tunable<'a> {
    /// What a file calls it.
    pub name: &'static str,
    /// The number itself.
    pub value: &'a mut i32,
    /// A change in it that is large enough to measure.
    pub step: i32,
    /// The values that it may take.
    pub range: RangeInclusive<i32>,
}

macro_rules! params {
    ($($(#[$doc:meta])+ $name:ident = [$linear:literal, $net:literal], step $step:literal;)*) => {
        /// The constants that shape the search.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Params {
            $($(#[$doc])+ pub $name: i32,)*
        }

        impl Params {
            /// The set that is tuned for the linear evaluation. The levels' strengths depend on it.
            pub const LINEAR: Self = Self { $($name: $linear,)* };
            /// The set that is tuned for the net.
            pub const NET: Self = Self { $($name: $net,)* };

            /// Every constant, for a tuner or a file to set.
            pub fn tunables(&mut self) -> Vec<Tunable<'_>> {
                vec![$(Tunable {
                    name: stringify!($name),
                    value: &mut self.$name,
                    step: $step,
                    range: 0..=i32::max($linear, $net) + MOST_STEPS * $step,
                },)*]
            }
        }
    };
}

params! {
    /// Half the width of an iteration's first window.
    aspiration = [38, 38], step 10;

    /// A node is cut when its evaluation beats beta by this much for each ply of depth,
    futility_per_ply = [67, 45], step 15;
    /// plus this,
    futility_base = [3, 6], step 20;
    /// less this when the evaluation is improving,
    futility_improving = [17, 29], step 20;
    /// plus this when the opponent has an open three.
    futility_threatened = [163, 180], step 40;
    /// The whole doubles this many 64ths of a time for each logit of the net's downside.
    futility_downside = [0, 118], step 24;
    /// A node this far below alpha is left to VCF,
    razor_base = [119, 102], step 40;
    /// plus this for each ply of depth, squared.
    razor_per_ply = [33, 40], step 20;
    /// The whole doubles this many 64ths of a time for each logit of the net's upside.
    razor_upside = [0, 100], step 24;

    /// Moves tried at any depth, in 16ths,
    moves_base = [29, 48], step 14;
    /// plus this for each ply of depth,
    moves_per_ply = [23, 23], step 6;
    /// plus this for each ply when the evaluation is improving.
    moves_improving = [14, 16], step 6;
    /// With a net, the root tries four moves, plus this many 16ths for each ply of depth, squared.
    root_moves = [7, 7], step 3;
    /// A move is skipped when its policy score trails the best by this much,
    gap_base = [314, 314], step 60;
    /// plus this for each ply of depth.
    gap_per_ply = [69, 69], step 14;

    /// The reduction for each unit of log2(depth) x log2(move number).
    reduce_late = [17, 19], step 4;
    /// The share of that, in 64ths, at the root.
    reduce_root = [106, 106], step 18;
    /// The reduction for each logit by which the policy score trails the best.
    reduce_gap = [28, 29], step 8;
    /// More where a cut is expected.
    reduce_cut = [44, 44], step 20;
    /// More when the evaluation is not improving.
    reduce_worsening = [29, 35], step 18;
    /// More once alpha has risen.
    reduce_settled = [35, 55], step 22;
    /// More for a four, whose reply is extended.
    reduce_four = [32, 32], step 25;
    /// Less on the principal variation.
    relieve_pv = [63, 63], step 22;
    /// Less for the answers to a threat.
    relieve_defence = [27, 38], step 22;
    /// The depth taken from a deep node that has no table move.
    reduce_unknown = [63, 63], step 20;

    /// The depth given to the reply to a four, which also costs no ply.
    extend_block = [20, 24], step 14;
    /// The depth given to each answer to a threat.
    extend_defence = [27, 34], step 10;
    /// How far past the horizon a threat is still answered.
    extend_horizon = [0, 56], step 24;
    /// The depth given to a reduced move that beats alpha by a wide margin.
    extend_surprise = [0, 38], step 20;
    /// The depth given to a table move when no other comes near it.
    extend_singular = [37, 46], step 20;
    /// The least depth at which that is tested.
    singular_depth = [499, 499], step 60;
    /// How near, for each ply of depth.
    singular_per_ply = [8, 6], step 3;

    /// The weight, in 64ths, of the errors that the evaluation has made after a move on the same cell,
    correct_cell = [0, 26], step 12;
    /// and of those after a move that made the same shapes there.
    correct_shapes = [0, 24], step 12;
    /// How far, in 64ths, the evaluation is drawn towards that of the position before,
    damp_eval = [0, 10], step 6;
    /// and the score of a cut towards beta. The best of several noisy scores is too high.
    damp_cut = [0, 19], step 5;

    /// The policy bonus for the last move that caused a cut at this ply.
    killer_bonus = [106, 130], step 45;
    /// The policy bonus for the move that last refuted the opponent's move.
    counter_bonus = [114, 114], step 45;
    /// The policy bonus for a perfect history.
    history_bonus = [273, 273], step 55;
}

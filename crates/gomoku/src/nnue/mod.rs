//! The engine's net on a fast board: which nets fit a game, and how one follows the search.

mod features;
mod rings;
mod state;

use std::sync::{Arc, LazyLock};

use tengen_game::{Color, Game, ShippedFile, shipped_file};
use tengen_net::nnue::rings::Baseline;
use tengen_net::nnue::{Accumulator, Convolved, Design, LOGIT, Nnue, Setting, Uncertainty};
use tengen_net::{Metadata, NetError, SimdLevel};

pub use self::features::{Sight, windows};
use self::rings::RingState;
pub use self::state::AccumulatorState;
use self::state::{FeatureState, Follower};
use crate::eval::features::{POLICY_UNIT, VALUE_UNIT};
use crate::threats::{FastBoard, RuleType, Standard};
use crate::{Board, Rule, Settings, for_rule};

/// The metadata of a net that is trained for these settings.
pub fn metadata(settings: Settings) -> Metadata {
    Metadata::of([
        ("game", &"gomoku"),
        ("net", &"nnue"),
        ("features", &Nnue::VERSION),
        ("rule", &settings.rule()),
        ("size", &settings.size()),
        ("row", &settings.row()),
    ])
}

/// The shipped net's file, whose card is `weights/README.md`.
pub const SHIPPED: ShippedFile = shipped_file!("nnue.safetensors");

/// What a net of either design must know of a rule and size.
#[derive(Clone)]
enum Fit {
    Convolved(Arc<Setting>),
    Rings(Arc<Baseline>),
}

/// A net that is ready for boards of one rule and size.
#[derive(Clone)]
pub struct Network {
    net: Arc<Nnue>,
    size: u8,
    fit: Fit,
    simd: SimdLevel,
}

/// What a net makes of one position, in logits.
#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    /// Each point's score as a move.
    pub moves: Vec<f32>,
    /// The mover's expected result.
    pub value: f32,
    /// The [drawishness](AccumulatorState::drawishness), which is no logit.
    pub drawishness: Option<f32>,
    /// The upside and the downside of its [`Uncertainty`].
    pub uncertainty: [f32; 2],
}

impl Network {
    /// Checks that `net` was trained for these settings, or on varied games. To `transfer` is to accept another
    /// rule or size.
    pub fn new(net: Arc<Nnue>, settings: Settings, transfer: bool) -> Result<Self, NetError> {
        let (card, keys) = (net.metadata(), ["game", "row", "rule", "size"]);
        card.check(
            &metadata(settings),
            &keys[..if transfer || card.get("varied") == "true" { 2 } else { 4 }],
        )?;
        let fit = match net.design() {
            Design::Convolved(weights) => Fit::Convolved(setting(weights, settings).into()),
            Design::Rings(weights) => {
                let trained =
                    card.get("size").parse().ok().and_then(|size| Settings::new(settings.rule(), size).ok());
                use rings::baseline;
                Fit::Rings(
                    for_rule!(settings.rule(), baseline(weights, settings, trained.unwrap_or(settings)))
                        .into(),
                )
            }
        };
        Ok(Self { net, size: settings.size(), fit, simd: SimdLevel::best() })
    }

    /// The shipped net for these settings, whose row must be five. It is read on first use.
    pub fn shipped(settings: Settings) -> Self {
        static NET: LazyLock<Arc<Nnue>> =
            LazyLock::new(|| Arc::new(Nnue::read(&SHIPPED.bytes()).expect("the shipped net is whole")));
        Self::new(NET.clone(), settings, true).expect("it plays rows of five")
    }

    /// The same net on these instructions, which give the same results.
    #[must_use]
    pub fn using(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// A new accumulator, for one search thread.
    pub fn tracker(&self) -> AccumulatorState<'_> {
        AccumulatorState::new(match (self.net.design(), &self.fit) {
            (Design::Convolved(net), Fit::Convolved(setting)) => {
                Follower::Convolved(FeatureState::new(Accumulator::new(net, setting, self.simd)))
            }
            (Design::Rings(net), Fit::Rings(baseline)) => {
                Follower::Rings(RingState::new(net, self.size, **baseline, self.simd))
            }
            _ => unreachable!("the fit was made for this net"),
        })
    }

    /// Its opinion of a position.
    pub fn judge(&self, position: &Board) -> Opinion {
        fn judge<R: RuleType>(net: &Network, position: &Board) -> Opinion {
            let (board, mut tracker, size) = (FastBoard::<R>::new(position), net.tracker(), net.size);
            let (empty, mut moves) = (board.empty_cells(), vec![0.0; usize::from(size).pow(2)]);
            for (cell, score) in empty.iter().zip(tracker.policy(&board, &empty)) {
                moves[cell.point().index(size)] = score as f32 / POLICY_UNIT as f32;
            }
            let (value, Uncertainty { upside, downside }) = tracker.value(&board);
            Opinion {
                moves,
                value: value as f32 / VALUE_UNIT as f32,
                drawishness: tracker.drawishness(&board),
                uncertainty: [upside, downside].map(|side| side as f32 / LOGIT as f32),
            }
        }
        for_rule!(position.settings().rule(), judge(self, position))
    }
}

/// Under every rule, a position is compared with the standard rule's empty board.
fn setting(net: &Convolved, settings: Settings) -> Setting {
    let standard =
        Settings::new(Rule::Standard, settings.size().into()).expect("every rule has the same sizes");
    let board = FastBoard::<Standard>::new(&Board::start(standard));
    let point = |cell| (features::place(cell), features::features(&board, cell));
    let empty: Vec<_> = board.empty_cells().iter().map(point).collect();
    net.setting(settings.size().into(), &empty, Color::BOTH.map(|mover| features::terms(settings, mover)))
}

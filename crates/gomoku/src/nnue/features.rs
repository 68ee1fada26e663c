//! What the engine's net is told of a position.
//!
//! For each colour an empty point has five features: its code, and the window that it sees along each line.
//! A window is the same from either end, and straight lines are told from diagonals.

use tengen_game::Color;
use tengen_net::nnue::{FEATURES, Features, LOGIT, Place, TERMS};

use crate::threats::{self, Cell, Code, FastBoard, RuleType, Verdict};
use crate::{Rule, Settings, for_rule, planes};

/// The arms that one side of a point can have, counted from 1.
const ARMS: usize = 63;
const WINDOWS: usize = ARMS * (ARMS + 1) / 2;
/// Before these come the codes, and then those of a colour that can foul.
const FIRST_WINDOW: usize = 2 * Code::COUNT;
const _: () = assert!(FEATURES == FIRST_WINDOW + 2 * WINDOWS);

/// For each of the board's windows, its feature on a straight line.
static WINDOW_FEATURES: [u16; 64 * 64] = {
    let (mut features, mut window) = ([0; _], 64);
    while window < 64 * 64 {
        let (behind, ahead) = (window / 64, window % 64);
        let (greater, lesser) = if behind > ahead { (behind, ahead) } else { (ahead, behind) };
        features[window] = (FIRST_WINDOW + greater * (greater - 1) / 2 + lesser - 1) as u16;
        window += 1;
    }
    features
};

/// Each window's two arms and its shape, in the order of the features. Windows that are alike learn together.
pub fn windows() -> impl Iterator<Item = [u8; 3]> {
    let window = |greater: usize, lesser| {
        [greater as u8, lesser as u8, threats::shape_of(64 * greater + lesser) as u8]
    };
    (1..=ARMS).flat_map(move |greater| (1..=greater).map(move |lesser| window(greater, lesser)))
}

/// The feature of a window along one of the four lines.
#[inline(always)]
pub(super) fn window_feature(line: usize, window: usize) -> u16 {
    WINDOW_FEATURES[window] + (line / 2 * WINDOWS) as u16
}

#[inline(always)]
pub(super) fn code_feature<R: RuleType>(board: &FastBoard<R>, cell: Cell, color: Color) -> u16 {
    (board.codes(cell)[color].index() + usize::from(R::RULE.has_fouls(color)) * Code::COUNT) as u16
}

/// The features of an empty cell.
#[inline(always)]
pub(super) fn features<R: RuleType>(board: &FastBoard<R>, cell: Cell) -> Features {
    let windows = board.windows(cell);
    let of_color = |color: Color| {
        let line = |line: usize| window_feature(line, windows[line][color]);
        [code_feature(board, cell, color), line(0), line(1), line(2), line(3)]
    };
    [of_color(Color::Black), of_color(Color::White)]
}

#[inline]
pub(super) fn place(cell: Cell) -> Place {
    Place::new(cell.point().column().into(), cell.point().row().into())
}

/// Whether overlines win, whether the mover can foul, whether its opponent can, and the size. All count in 256ths.
pub(super) fn terms(settings: Settings, mover: Color) -> [i32; TERMS] {
    let rule = settings.rule();
    let [overlines, own, other] = [rule == Rule::Freestyle, rule.has_fouls(mover), rule.has_fouls(!mover)]
        .map(|holds| i32::from(holds) * LOGIT);
    [overlines, own, other, (i32::from(settings.size()) - 15) * LOGIT / 8]
}

/// All that the net is told of a position, for a learner.
pub struct Sight {
    /// Each point's.
    pub features: Vec<Features>,
    /// For each point, 1 if the search would ask the net about a move there. It asks about none where the threats
    /// decide the game or force the move.
    pub is_asked: Vec<u8>,
    /// The rule and the size.
    pub terms: [f32; TERMS],
    /// The side to move.
    pub mover: Color,
}

impl Sight {
    /// Of the position that `points` [encode](planes::decode).
    pub fn of(settings: Settings, points: &[u16]) -> Self {
        for_rule!(settings.rule(), see(settings, points))
    }
}

fn see<R: RuleType>(settings: Settings, points: &[u16]) -> Sight {
    let (stones, mover) = planes::stones(settings, points);
    let (mut board, index) =
        (FastBoard::<R>::set_up(settings, &stones, mover), |cell: Cell| cell.point().index(settings.size()));
    let (mut seen, mut is_asked) = (vec![Features::default(); points.len()], vec![0; points.len()]);
    board.empty_cells().iter().for_each(|cell| seen[index(cell)] = features(&board, cell));
    if board.verdict() == Verdict::Open {
        board
            .replies()
            .cells
            .iter()
            .for_each(|cell| is_asked[index(cell)] = (!board.is_foul(cell, mover)).into());
    }
    Sight {
        features: seen,
        is_asked,
        terms: terms(settings, mover).map(|term| term as f32 / LOGIT as f32),
        mover,
    }
}

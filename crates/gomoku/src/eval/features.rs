//! The terms of the two linear models. The fitter learns from these, and tests hold [`Model`](super::Model) to them.

use tengen_game::Color;

use crate::threats::{Cell, Code, FastBoard, RuleType, Threat};

/// A value of this many weight units is one logit of the chance to win.
pub const VALUE_UNIT: i32 = 800;
/// A move score of this many units is one logit of the chance to be the best move.
pub const POLICY_UNIT: i32 = 128;
/// How far from a recent stone its nearness counts.
pub const NEAR: usize = 5;
/// The number of values that [`balance`] takes.
pub const BALANCES: usize = 3 * 2 * 2 * 3 * 3 * 2 * 2;

/// The last two stones played, newest first, where there are any.
pub type Recent = [Option<Cell>; 2];

/// One weight, from the view of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Value: a cell where the mover's code has this index.
    Own(usize),
    /// Value: a cell where the opponent's code has this index.
    Enemy(usize),
    /// Value: the mix of threats on the whole board, as [`balance`] numbers it.
    Balance(usize),
    /// Move score: the mover's code on the cell, in a calm position or under a threat.
    Attack(Mood, usize),
    /// Move score: the opponent's code on the cell.
    Defence(Mood, usize),
    /// Move score: the longer and the shorter offset from the stone of this age, 0 being the last.
    Near(Mood, usize, [usize; 2]),
}

/// Whether the mover has a threat to answer. Good moves look different when it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// Any candidate may be played.
    Calm,
    /// Only a defence or a four may be played.
    Threatened,
}

impl Mood {
    /// Both moods.
    pub const BOTH: [Self; 2] = [Self::Calm, Self::Threatened];

    /// The mood in which the mover chooses among `replies`.
    #[inline]
    pub fn of(replies: &crate::threats::Replies) -> Self {
        if replies.others_lose_in.is_some() { Self::Threatened } else { Self::Calm }
    }
}

impl Feature {
    /// The number of features.
    pub const COUNT: usize = 6 * Code::COUNT + BALANCES + 4 * (NEAR + 1) * (NEAR + 1);

    /// The feature's place in a list of weights.
    pub const fn index(self) -> usize {
        const NEARS: usize = 6 * Code::COUNT + BALANCES;
        match self {
            Self::Own(code) => code,
            Self::Enemy(code) => Code::COUNT + code,
            Self::Attack(mood, code) => (2 + mood as usize) * Code::COUNT + code,
            Self::Defence(mood, code) => (4 + mood as usize) * Code::COUNT + code,
            Self::Balance(mix) => 6 * Code::COUNT + mix,
            Self::Near(mood, age, [long, short]) => {
                NEARS + ((mood as usize * 2 + age) * (NEAR + 1) + long) * (NEAR + 1) + short
            }
        }
    }

    /// The feature for a move `right` columns and `up` rows from a recent stone, if that is near.
    pub fn near(mood: Mood, age: usize, right: isize, up: isize) -> Option<Self> {
        let (long, short) = (right.abs().max(up.abs()) as usize, right.abs().min(up.abs()) as usize);
        (long <= NEAR).then_some(Self::Near(mood, age, [long, short]))
    }
}

/// Numbers the mix of threats that the two sides hold. Threats combine in ways that no sum over cells shows.
#[inline]
pub fn balance<R: RuleType>(board: &FastBoard<R>) -> usize {
    let side = |color: Color| {
        let fours =
            board.count(color, Threat::Four).min(1).max(2 * board.count(color, Threat::SupportedFour).min(1));
        (fours * 2 + board.count(color, Threat::FourThree).min(1)) * 2
            + board.count(color, Threat::DoubleThree).min(1)
    };
    let (mover, opponent) = (board.to_move(), !board.to_move());
    (board.count(opponent, Threat::OpenFour).min(2) * 12 + side(opponent)) * 12 + side(mover)
}

/// The features whose weights add up to the position's value.
pub fn of_position<R: RuleType>(board: &FastBoard<R>) -> Vec<Feature> {
    let mut features = vec![Feature::Balance(balance(board))];
    for cell in board.empty_cells().iter() {
        let [own, enemy] = code_indices(board, cell);
        // Code 0 is a cell of no use, and counts for as little as an occupied one.
        features.extend((own != 0).then_some(Feature::Own(own)));
        features.extend((enemy != 0).then_some(Feature::Enemy(enemy)));
    }
    features
}

/// The features whose weights add up to the score of a move on `cell`.
pub fn of_move<R: RuleType>(board: &FastBoard<R>, cell: Cell, mood: Mood, recent: Recent) -> Vec<Feature> {
    let [own, enemy] = code_indices(board, cell);
    let near = recent.into_iter().enumerate().filter_map(|(age, stone)| {
        let (from, to) = (stone?.point(), cell.point());
        let apart = |from: u8, to: u8| isize::from(to) - isize::from(from);
        Feature::near(mood, age, apart(from.column(), to.column()), apart(from.row(), to.row()))
    });
    near.chain([Feature::Attack(mood, own), Feature::Defence(mood, enemy)]).collect()
}

/// The last two stones of a game.
pub fn recent(board: &crate::Board) -> Recent {
    let mut newest_first = board.stones().iter().rev().map(|stone| Cell::from(stone.0));
    [newest_first.next(), newest_first.next()]
}

fn code_indices<R: RuleType>(board: &FastBoard<R>, cell: Cell) -> [usize; 2] {
    [board.to_move(), !board.to_move()].map(|color| board.codes(cell)[color].index())
}

//! What follows from the threats without a search: short wins, the moves that can answer a threat, and fouls.

use tengen_game::Color;

use super::cell::Direction;
use super::{Cell, CellSet, FastBoard, RuleType, Shape, Threat};

/// What the threats alone prove for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A win by force, whose five falls within this many plies.
    Win(u8),
    /// The opponent makes five next move, whatever is played.
    Loss,
    /// The opponent threatens five, and this cell stops it.
    Block(Cell),
    /// No cell is left.
    Draw,
    /// Nothing is certain.
    Open,
}

/// The moves worth trying in a position whose verdict is open. Some may be fouls.
#[derive(Clone, Copy, Debug)]
pub struct Replies {
    /// The moves.
    pub cells: CellSet,
    /// Under a threat: the plies within which every move that is left out loses.
    pub others_lose_in: Option<u8>,
}

impl<R: RuleType> FastBoard<R> {
    /// Reads the verdict off the threat counts, shortest result first.
    #[inline]
    pub fn verdict(&mut self) -> Verdict {
        let (mover, opponent) = (self.to_move(), !self.to_move());
        if self.has(mover, Threat::Five) {
            Verdict::Win(1)
        } else if self.has(opponent, Threat::Five) {
            let block = self.cells_with(opponent, Threat::Five).next().expect("the five was counted");
            let holds = self.count(opponent, Threat::Five) == 1 && !self.is_foul(block, mover);
            if holds { Verdict::Block(block) } else { Verdict::Loss }
        } else if self.has(mover, Threat::OpenFour) && self.open_four().is_some() {
            Verdict::Win(3)
        } else if (self.has(mover, Threat::FourThree) && self.winning_four_threes(mover).next().is_some())
            || (self.has(mover, Threat::DoubleThree) && !self.can_make_four(opponent))
        {
            Verdict::Win(5)
        } else if self.is_full() {
            Verdict::Draw
        } else {
            Verdict::Open
        }
    }

    /// The move that begins the win which [`verdict`](Self::verdict) has announced.
    pub fn winning_move(&mut self) -> Option<Cell> {
        let mover = self.to_move();
        let five = self.cells_with(mover, Threat::Five).next();
        five.or_else(|| self.open_four()).or_else(|| self.winning_four_threes(mover).next()).or_else(|| {
            self.empty_cells().iter().find(|&cell| self.threat(cell, mover) == Threat::DoubleThree)
        })
    }

    /// Follows the opponent's worst threat: the cells that answer it and the mover's own fours, or with no
    /// such threat, every candidate.
    pub fn replies(&self) -> Replies {
        let opponent = !self.to_move();
        let against = |mut cells: CellSet, plies| {
            cells |= self.fours(self.to_move());
            Replies { cells, others_lose_in: Some(plies) }
        };
        if self.has(opponent, Threat::OpenFour) {
            // A point that may be a foul is no sure threat.
            let sure = self
                .cells_with(opponent, Threat::OpenFour)
                .filter(|&cell| !self.codes(cell)[opponent].may_foul());
            if let Some(cells) = common(sure.map(|cell| self.breakers(cell, Shape::Four))) {
                return against(cells, 4);
            }
        }
        if self.has(opponent, Threat::FourThree) {
            let sure = self.winning_four_threes(opponent);
            if let Some(cells) = common(sure.map(|cell| self.four_three_defences(cell))) {
                return against(cells, 6);
            }
        }
        Replies { cells: self.candidates(), others_lose_in: None }
    }

    /// Whether a stone of `color` on the empty `cell` would be a renju foul.
    #[inline]
    pub fn is_foul(&mut self, cell: Cell, color: Color) -> bool {
        R::RULE.has_fouls(color) && self.codes(cell)[color].may_foul() && self.confirm_foul(cell)
    }

    fn confirm_foul(&mut self, cell: Cell) -> bool {
        let shapes = self.shapes(cell, Color::Black);
        if shapes.contains(&Shape::Foul) || shapes.iter().filter(|&&shape| shape >= Shape::Four).count() > 1 {
            return true;
        }
        self.place(cell, Color::Black, &mut ());
        let threes =
            Direction::ALL.into_iter().filter(|&direction| shapes[direction as usize].is_open_three());
        let real_threes = threes.filter(|&direction| self.is_real_three(cell, direction)).take(2).count();
        self.remove(Color::Black);
        real_threes == 2
    }

    /// Whether Black may extend the three through the stone on `cell` into a straight four.
    fn is_real_three(&mut self, cell: Cell, direction: Direction) -> bool {
        [-1, 1].into_iter().any(|sign| {
            // A straight four is unbroken, so only the first gap on each side can make one through `cell`.
            let mut onward = (1..).map(|count| cell.step(direction, sign * count));
            let gap = onward.find(|&next| !self.holds(next, Color::Black)).expect("every row ends");
            self.shapes(gap, Color::Black)[direction as usize] == Shape::OpenFour
                && self.threat(gap, Color::Black) != Threat::Five
                && !self.is_foul(gap, Color::Black)
        })
    }

    /// Whether `color` has a cell that makes exactly this threat.
    #[inline]
    pub fn has(&self, color: Color, threat: Threat) -> bool {
        self.count(color, threat) > 0
    }

    #[inline]
    fn can_make_four(&self, color: Color) -> bool {
        *self.fours(color) != CellSet::default()
    }

    /// The cells where `color` makes exactly this threat, which must be a four or better.
    #[inline]
    fn cells_with(&self, color: Color, threat: Threat) -> impl Iterator<Item = Cell> {
        self.fours(color).iter().filter(move |&cell| self.threat(cell, color) == threat)
    }

    /// A cell where the mover may make two ways to five.
    fn open_four(&mut self) -> Option<Cell> {
        let mover = self.to_move();
        let fours = *self.fours(mover);
        fours.iter().find(|&cell| self.threat(cell, mover) == Threat::OpenFour && !self.is_foul(cell, mover))
    }

    /// The four-threes of `color` whose forced block makes no four in return.
    ///
    /// Black's threes in renju may prove false, so its four-threes are left to the search.
    fn winning_four_threes(&self, color: Color) -> impl Iterator<Item = Cell> {
        self.cells_with(color, Threat::FourThree).filter(move |&cell| {
            !R::RULE.has_fouls(color) && self.threat(self.block_after(cell, color), !color) < Threat::Four
        })
    }

    /// The cell that must be blocked once `color` has made its single four on `cell`.
    #[inline]
    pub fn block_after(&self, cell: Cell, color: Color) -> Cell {
        let mut fours = self.lines_with(cell, color, Shape::Four);
        fours
            .next()
            .and_then(|direction| self.defusers(cell, direction, color).next())
            .expect("the cell makes a four")
    }

    #[inline]
    fn lines_with(&self, cell: Cell, color: Color, least: Shape) -> impl Iterator<Item = Direction> + use<R> {
        let shapes = self.shapes(cell, color);
        Direction::ALL.into_iter().filter(move |&direction| shapes[direction as usize] >= least)
    }

    /// `cell` itself, and the cells that break one of the opponent's shapes there that is `least` or better.
    fn breakers(&self, cell: Cell, least: Shape) -> CellSet {
        let opponent = !self.to_move();
        let lines = self.lines_with(cell, opponent, least);
        lines.flat_map(|direction| self.defusers(cell, direction, opponent)).chain([cell]).collect()
    }

    /// The cells that break either line of a four-three, or may turn its forced block into a counter-four.
    fn four_three_defences(&self, cell: Cell) -> CellSet {
        let block = self.block_after(cell, !self.to_move());
        let counters = self.lines_with(block, self.to_move(), Shape::Three);
        let mut cells = self.breakers(cell, Shape::OpenThree);
        cells.extend(counters.flat_map(|direction| self.empties_along(block, direction)));
        cells
    }
}

/// The cells that are in all the sets, if there is any set.
fn common(sets: impl Iterator<Item = CellSet>) -> Option<CellSet> {
    sets.reduce(|mut shared, set| {
        shared &= &set;
        shared
    })
}

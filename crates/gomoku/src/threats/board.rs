//! Making and undoing moves while every empty cell's shapes stay current.

use std::marker::PhantomData;
use std::sync::OnceLock;

use tengen_game::{Color, Game, Point, scatter};

use super::cell::{Direction, Layout, ROWS};
use super::code::{CodeTable, code_table};
use super::shape::{REACH, ShapeTable, places};
use super::{Cell, CellSet, Code, RuleType, Shape, Threat};
use crate::{Board, Rule, Settings};

/// Hears of each cell whose codes a move rewrites, so that the board need not know the evaluation.
pub trait Observer {
    /// One cell's codes, by colour, before and after. They may be equal.
    fn changed(&mut self, old: [Code; 2], new: [Code; 2]);
}

/// Nobody is listening.
impl Observer for () {
    #[inline]
    fn changed(&mut self, _: [Code; 2], _: [Code; 2]) {}
}

struct Tables {
    shapes: ShapeTable,
    /// White's codes, which are Black's too unless Black has fouls.
    codes: Box<CodeTable>,
    codes_with_fouls: Box<CodeTable>,
}

impl Tables {
    fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Tables>; 3] = [const { OnceLock::new() }; 3];
        TABLES[rule as usize].get_or_init(|| Self {
            shapes: ShapeTable::new(rule),
            codes: code_table(rule, Color::White),
            codes_with_fouls: code_table(rule, Color::Black),
        })
    }

    #[inline]
    fn state<R: RuleType>(&self, shapes: u32) -> CellState {
        let black = if R::RULE.has_fouls(Color::Black) { &self.codes_with_fouls } else { &self.codes };
        CellState { shapes, codes: [black[shapes as usize & 0xffff], self.codes[shapes as usize >> 16]] }
    }
}

/// Builds now what would otherwise be built on the clock of the first move under `rule`.
pub fn build_tables(rule: Rule) {
    Tables::of(rule);
}

/// The shape that a stone makes in one of the [`windows`](FastBoard::windows), under the standard rule.
pub(crate) fn shape_of(window: usize) -> Shape {
    Tables::of(Rule::Standard).shapes.shape_of(window)
}

/// Every line of the grid at two bits a cell: 0 empty, 1 black, 2 white, 3 wall.
type Lines = [[u64; 32]; 4];

#[inline]
fn flip(lines: &mut Lines, cell: Cell, bits: u64) {
    for direction in Direction::ALL {
        let (line, place) = cell.on_line(direction);
        lines[direction as usize][line] ^= bits << (2 * place);
    }
}

fn empty_lines(size: u8) -> Lines {
    static BY_SIZE: [OnceLock<Lines>; ROWS + 1] = [const { OnceLock::new() }; ROWS + 1];
    *BY_SIZE[usize::from(size)].get_or_init(|| {
        let mut lines = [[u64::MAX; 32]; 4];
        Point::all(size).for_each(|point| flip(&mut lines, point.into(), 3));
        lines
    })
}

/// What is known of one cell. An occupied cell is all dead shapes.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct CellState {
    /// Four bits a direction: Black's shapes in the low half, and White's in the high half.
    shapes: u32,
    codes: [Code; 2],
}

/// The threats on the whole board, by colour.
#[derive(Clone, Copy, Default)]
struct ThreatCounts {
    counts: [[i16; 8]; 2],
    /// The cells that make a four or better.
    fours: [CellSet; 2],
}

impl ThreatCounts {
    /// Few of a move's changes touch a threat, so this is kept out of the loop that makes them.
    #[inline(never)]
    fn update(&mut self, cell: Cell, old: [Code; 2], new: [Code; 2]) {
        for color in Color::BOTH {
            self.counts[color][old[color].threat() as usize] -= 1;
            self.counts[color][new[color].threat() as usize] += 1;
            self.fours[color].set(cell, new[color].threat() >= Threat::Four);
        }
    }
}

/// The position after one move, and what it takes to undo that move.
#[derive(Clone)]
struct Frame {
    threats: ThreatCounts,
    played: Cell,
    /// The first `rewritten` entries hold the cells that the move rewrote, as they were before.
    cells: [Cell; Self::MAX_REWRITTEN],
    states: [CellState; Self::MAX_REWRITTEN],
    rewritten: usize,
}

impl Frame {
    /// The stone's own cell, and those within reach on four lines.
    const MAX_REWRITTEN: usize = 1 + 8 * REACH as usize;

    fn new(threats: ThreatCounts) -> Self {
        let (cells, states) =
            ([Cell::default(); Self::MAX_REWRITTEN], [CellState::default(); Self::MAX_REWRITTEN]);
        Self { threats, played: Cell::default(), cells, states, rewritten: 0 }
    }
}

/// Rewrites the cells round a new stone, and records each change wherever it must be known.
struct CellUpdater<'a, O> {
    tables: &'a Tables,
    states: &'a mut [CellState; Cell::COUNT],
    frame: &'a mut Frame,
    rewritten: usize,
    observer: &'a mut O,
}

impl<O: Observer> CellUpdater<'_, O> {
    /// Rewrites the empty cells that `stone`, in the middle of `window`, bears on in one direction.
    #[inline(always)]
    fn rewrite_line<R: RuleType>(&mut self, stone: Cell, direction: Direction, window: u64) {
        // Two bits a cell, as in the window. Where overlines win, the fifth cell cannot matter.
        let within_reach = if matches!(R::RULE, Rule::Freestyle) { 0x05_5154 } else { 0x15_5155 };
        let empty = (!(window | window >> 1) >> (2 * REACH)) as u32;
        let shift = 4 * direction as u32;
        for place in places(empty & within_reach) {
            let cell = stone.step(direction, (place / 2) as isize - REACH as isize);
            let other_lines = self.states[cell.index()].shapes & !(0x000f_000f << shift);
            let this_line = self.tables.shapes.shapes(window >> place) << shift;
            self.rewrite(cell, self.tables.state::<R>(other_lines | this_line));
        }
    }

    #[inline(always)]
    fn rewrite(&mut self, cell: Cell, new: CellState) {
        let old = std::mem::replace(&mut self.states[cell.index()], new);
        self.frame.cells[self.rewritten] = cell;
        self.frame.states[self.rewritten] = old;
        self.rewritten += 1;
        self.observer.changed(old.codes, new.codes);
        if Code::threats_differ(old.codes, new.codes) {
            self.frame.threats.update(cell, old.codes, new.codes);
        }
    }
}

/// A five-in-a-row position that knows, for every empty cell and colour, what a stone there would make.
///
/// It trusts its caller to play on empty cells, and does not notice the end of the game.
pub struct FastBoard<R> {
    tables: &'static Tables,
    lines: Lines,
    states: Box<[CellState; Cell::COUNT]>,
    /// Frames past `ply` are kept for reuse.
    frames: Vec<Frame>,
    ply: usize,
    on_board: CellSet,
    occupied: CellSet,
    empties: usize,
    to_move: Color,
    hash: u64,
    rule: PhantomData<R>,
}

impl<R: RuleType> FastBoard<R> {
    /// The same position as `board`, whose rule must be `R` and whose winning row must be five.
    pub fn new(board: &Board) -> Self {
        Self::set_up(board.settings(), board.stones(), board.to_move())
    }

    /// The position with these stones, which must be on different points of the board.
    pub(crate) fn set_up(settings: Settings, stones: &[(Point, Color)], to_move: Color) -> Self {
        assert_eq!((settings.rule(), settings.row()), (R::RULE, 5), "the fast board is for another game");
        let mut fast = Self {
            tables: Tables::of(R::RULE),
            lines: empty_lines(settings.size()),
            states: Box::new([CellState::default(); Cell::COUNT]),
            frames: Vec::new(),
            ply: 0,
            on_board: CellSet::square(settings.size()),
            occupied: CellSet::default(),
            empties: usize::from(settings.size()).pow(2) - stones.len(),
            to_move,
            hash: scatter(u64::MAX - u64::from(settings.size())),
            rule: PhantomData,
        };
        stones.iter().for_each(|&(point, color)| fast.flip_stone(point.into(), color));

        let mut threats = ThreatCounts::default();
        for cell in fast.empty_cells().iter() {
            let mut shapes = 0;
            for direction in Direction::ALL {
                shapes |= fast.tables.shapes.shapes(fast.key(cell, direction)) << (4 * direction as u32);
            }
            let state = fast.tables.state::<R>(shapes);
            if Code::threats_differ(CellState::default().codes, state.codes) {
                threats.update(cell, CellState::default().codes, state.codes);
            }
            fast.states[cell.index()] = state;
        }
        fast.frames.push(Frame::new(threats));
        fast
    }

    /// Plays the mover's stone on the empty `cell`, and tells `observer` of each change.
    #[inline]
    pub fn play(&mut self, cell: Cell, observer: &mut impl Observer) {
        self.place(cell, self.to_move, observer);
        self.to_move = !self.to_move;
    }

    /// Takes back the last move played on this board.
    #[inline]
    pub fn undo(&mut self) {
        self.to_move = !self.to_move;
        self.remove(self.to_move);
    }

    /// Hands the turn over. A second pass takes it back.
    #[inline]
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
    }

    /// Adds a stone without passing the turn.
    pub(super) fn place(&mut self, cell: Cell, color: Color, observer: &mut impl Observer) {
        debug_assert!(self.is_empty(cell));
        self.flip_stone(cell, color);
        self.empties -= 1;
        self.ply += 1;
        if self.ply == self.frames.len() {
            self.frames.push(Frame::new(ThreatCounts::default()));
        }
        let [across, up, rising, falling] = Direction::ALL.map(|direction| self.window(cell, direction));
        let [before, frame] = &mut self.frames[self.ply - 1..=self.ply] else { unreachable!() };
        frame.threats = before.threats;
        frame.played = cell;

        let mut updater =
            CellUpdater { tables: self.tables, states: &mut self.states, frame, rewritten: 0, observer };
        updater.rewrite(cell, CellState::default());
        // Written out, so that each loop is compiled with its own shifts and stride.
        updater.rewrite_line::<R>(cell, Direction::Across, across);
        updater.rewrite_line::<R>(cell, Direction::Up, up);
        updater.rewrite_line::<R>(cell, Direction::Rising, rising);
        updater.rewrite_line::<R>(cell, Direction::Falling, falling);
        updater.frame.rewritten = updater.rewritten;
    }

    /// Removes the stone last added, which is of `color`.
    pub(super) fn remove(&mut self, color: Color) {
        let frame = &self.frames[self.ply];
        for (cell, state) in frame.cells.iter().zip(&frame.states).take(frame.rewritten) {
            self.states[cell.index()] = *state;
        }
        self.flip_stone(frame.played, color);
        self.empties += 1;
        self.ply -= 1;
    }

    #[inline]
    fn flip_stone(&mut self, cell: Cell, color: Color) {
        flip(&mut self.lines, cell, color as u64 + 1);
        self.occupied.set(cell, !self.occupied.contains(cell));
        self.hash ^= stone_key(cell, color);
    }

    /// The line through `cell`, starting twice the reach behind it: all that its neighbours' keys need.
    #[inline]
    fn window(&self, cell: Cell, direction: Direction) -> u64 {
        let (line, place) = cell.on_line(direction);
        self.lines[direction as usize][line].rotate_right((2 * place).wrapping_sub(4 * REACH))
    }

    #[inline]
    fn key(&self, cell: Cell, direction: Direction) -> u64 {
        self.window(cell, direction) >> (2 * REACH)
    }

    /// The side whose turn it is.
    #[inline]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// A key for the stones and the side to move.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash ^ turn_key(self.to_move)
    }

    /// What [`hash`](Self::hash) would be after the mover played `cell`.
    #[inline]
    pub fn hash_after(&self, cell: Cell) -> u64 {
        self.hash ^ stone_key(cell, self.to_move) ^ turn_key(!self.to_move)
    }

    /// Whether no cell is left.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.empties == 0
    }

    /// Whether `cell` is on the board and holds no stone.
    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.contents(cell) == 0
    }

    /// Whether a stone of `color` stands on `cell`.
    #[inline]
    pub(super) fn holds(&self, cell: Cell, color: Color) -> bool {
        self.contents(cell) == color as u64 + 1
    }

    #[inline]
    fn contents(&self, cell: Cell) -> u64 {
        self.lines[Direction::Across as usize][cell.row()] >> (2 * cell.column()) & 3
    }

    /// Every empty cell.
    pub fn empty_cells(&self) -> CellSet {
        self.on_board.without(&self.occupied)
    }

    /// The empty cells near enough to a stone to be worth a look.
    #[inline]
    pub fn candidates(&self) -> CellSet {
        self.occupied.surroundings(&self.on_board)
    }

    /// What a stone of each colour would make on `cell`.
    #[inline]
    pub fn codes(&self, cell: Cell) -> [Code; 2] {
        self.states[cell.index()].codes
    }

    /// What each colour sees from `cell` along each line: its own stones within five, up to the first obstacle.
    #[inline]
    pub(crate) fn windows(&self, cell: Cell) -> [[usize; 2]; 4] {
        let along = |direction| self.tables.shapes.windows(self.key(cell, direction));
        [along(Direction::Across), along(Direction::Up), along(Direction::Rising), along(Direction::Falling)]
    }

    /// Calls `visit` on each empty cell within reach of `centre`, with the line that joins them and its windows there.
    #[inline(always)]
    pub(crate) fn windows_round(&self, centre: Cell, mut visit: impl FnMut(Cell, usize, [usize; 2])) {
        for direction in Direction::ALL {
            let window = self.window(centre, direction);
            for place in places((!(window | window >> 1) >> (2 * REACH)) as u32 & 0x15_5555) {
                let cell = centre.step(direction, (place / 2) as isize - REACH as isize);
                visit(cell, direction as usize, self.tables.shapes.windows(window >> place));
            }
        }
    }

    /// Which stone stands where.
    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        Layout(*self.lines[Direction::Across as usize].first_chunk().expect("the grid has these rows"))
    }

    /// The threat that a stone of `color` would make on `cell`.
    #[inline]
    pub fn threat(&self, cell: Cell, color: Color) -> Threat {
        self.codes(cell)[color].threat()
    }

    /// What a stone of `color` would make on `cell`: across, up, and on the rising and falling diagonals.
    #[inline]
    pub fn shapes(&self, cell: Cell, color: Color) -> [Shape; 4] {
        let own = self.states[cell.index()].shapes >> (16 * color as u32);
        [0, 4, 8, 12].map(|shift| Shape::from_nibble(own >> shift))
    }

    /// The number of cells where `color` would make exactly this threat, which must not be `None`.
    #[inline]
    pub fn count(&self, color: Color, threat: Threat) -> usize {
        self.frames[self.ply].threats.counts[color][threat as usize] as usize
    }

    /// The cells where `color` would make a four or better.
    #[inline]
    pub fn fours(&self, color: Color) -> &CellSet {
        &self.frames[self.ply].threats.fours[color]
    }

    /// The cells where an enemy stone would lower the shape that `color` makes on `cell` in `direction`.
    #[inline]
    pub(super) fn defusers(
        &self,
        cell: Cell,
        direction: Direction,
        color: Color,
    ) -> impl Iterator<Item = Cell> + use<R> {
        self.tables
            .shapes
            .defusers(self.key(cell, direction), color)
            .map(move |count| cell.step(direction, count))
    }

    /// The empty cells that can share a row of five with `cell` in `direction`.
    #[inline]
    pub(super) fn empties_along(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        (-4..=4)
            .map(move |count| cell.step(direction, count))
            .filter(move |&next| next != cell && self.is_empty(next))
    }
}

#[inline]
fn stone_key(cell: Cell, color: Color) -> u64 {
    scatter((2 * cell.index() + color as usize) as u64)
}

#[inline]
fn turn_key(to_move: Color) -> u64 {
    to_move as u64 * scatter(2 * Cell::COUNT as u64)
}

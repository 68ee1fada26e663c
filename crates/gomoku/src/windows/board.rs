//! A board that counts the stones in every window as moves are made and taken back.

use std::sync::Arc;

use tengen_game::{Color, Game, Heuristic, Outcome, Point};

use super::WindowWeights;
use crate::rules::{STEPS, stone_key, turn_key};
use crate::{Board, Illegal, Settings};

/// A window's stones as one number: Black's count, plus White's times this.
const WHITE_STONE: usize = 32;
const STONE: [u16; 2] = [1, WHITE_STONE as u16];
const CONTENTS: usize = WHITE_STONE * WHITE_STONE;

/// What stays the same all through a search.
struct Layout {
    settings: Settings,
    /// By cell, the windows that hold it.
    through: Vec<Vec<u16>>,
    /// By window, the cells just beyond its two ends, where a stone would make its row too long.
    beyond: Vec<[Option<Point>; 2]>,
    /// By a window's contents, its worth to each side.
    worth: Vec<[i64; 2]>,
    /// By a window's contents, what either side would gain by adding a stone.
    urgency: Vec<i64>,
}

/// What a move changes, other than the windows.
#[derive(Clone, Copy)]
struct State {
    to_move: Color,
    outcome: Option<Outcome>,
    stones_key: u64,
    empty_cells: usize,
    worth: [i64; 2],
}

/// A Gomoku position for the textbook searches.
#[derive(Clone)]
pub struct WindowBoard {
    layout: Arc<Layout>,
    cells: Vec<Option<Color>>,
    contents: Vec<u16>,
    state: State,
    /// Each move, with the state before it.
    history: Vec<(Point, State)>,
    /// Windows cannot tell a foul, so under renju the reference board follows along.
    referee: Option<Board>,
}

impl Layout {
    fn new(settings: Settings, weights: &WindowWeights) -> Self {
        let (size, row) = (settings.size(), usize::from(settings.row()));
        let mut layout = Self {
            settings,
            through: vec![Vec::new(); usize::from(size).pow(2)],
            beyond: Vec::new(),
            worth: vec![[0; 2]; CONTENTS],
            urgency: vec![0; CONTENTS],
        };
        for (first, (right, up)) in Point::all(size).flat_map(|first| STEPS.map(|step| (first, step))) {
            let at = |count: i32| first.offset(right * count, up * count, size);
            if at(row as i32 - 1).is_some() {
                for point in (0..row as i32).filter_map(at) {
                    let cell = layout.cell(point);
                    layout.through[cell].push(layout.beyond.len() as u16);
                }
                layout.beyond.push([at(-1), at(row as i32)]);
            }
        }
        let weight = |list: &[i32], stones: usize| i64::from(list[stones]);
        // A full window is worth nothing: it has either ended the game or is part of a useless overline.
        for (owner, stones) in (0..row).flat_map(|stones| Color::BOTH.map(|owner| (owner, stones))) {
            let contents = stones * usize::from(STONE[owner]);
            layout.worth[contents][owner] += weight(&weights.player, stones);
            layout.worth[contents][!owner] += weight(&weights.opponent, stones);
            let gain = |list: &[i32]| (weight(list, stones + 1) - weight(list, stones)).abs();
            layout.urgency[contents] += gain(&weights.player) + gain(&weights.opponent);
        }
        layout
    }

    #[inline]
    fn cell(&self, point: Point) -> usize {
        usize::from(point.row()) * usize::from(self.settings.size()) + usize::from(point.column())
    }
}

impl WindowBoard {
    /// The same position as `board`. Each list of `weights` must be one longer than the winning row.
    pub fn new(board: &Board, weights: &WindowWeights) -> Self {
        let layout = Layout::new(board.settings(), weights);
        let (cells, windows) = (layout.through.len(), layout.beyond.len());
        let worth = layout.worth[0].map(|empty| empty * windows as i64);
        let mut position = Self {
            layout: Arc::new(layout),
            cells: vec![None; cells],
            contents: vec![0; windows],
            state: State {
                to_move: board.to_move(),
                outcome: board.outcome(),
                stones_key: 0,
                empty_cells: cells,
                worth,
            },
            history: Vec::new(),
            referee: board.settings().rule().has_fouls(Color::Black).then(|| board.clone()),
        };
        for &(point, color) in board.stones() {
            position.place(point, color);
        }
        position
    }

    /// Puts a stone on an empty cell, and says whether it fills a window.
    #[inline]
    fn place(&mut self, point: Point, color: Color) -> bool {
        let (layout, cell) = (&*self.layout, self.layout.cell(point));
        let full = STONE[color] * u16::from(layout.settings.row());
        let (mut worth, mut fills) = (self.state.worth, false);
        for &window in &layout.through[cell] {
            let contents = &mut self.contents[usize::from(window)];
            let before = layout.worth[usize::from(*contents)];
            *contents += STONE[color];
            let after = layout.worth[usize::from(*contents)];
            worth = [0, 1].map(|side| worth[side] + after[side] - before[side]);
            fills |= *contents == full;
        }
        self.cells[cell] = Some(color);
        self.state.worth = worth;
        self.state.stones_key ^= stone_key(point, color);
        self.state.empty_cells -= 1;
        fills
    }

    /// Whether a full window through `point` is a row that wins for `color`.
    fn wins(&self, point: Point, color: Color) -> bool {
        let layout = &self.layout;
        let is_own = |point: &Point| self.cells[layout.cell(*point)] == Some(color);
        layout.through[layout.cell(point)].iter().map(|&window| usize::from(window)).any(|window| {
            self.contents[window] == STONE[color] * u16::from(layout.settings.row())
                && (layout.settings.rule().overline_wins(color)
                    || !layout.beyond[window].iter().flatten().any(is_own))
        })
    }
}

impl Game for WindowBoard {
    type Move = Point;
    type Settings = Settings;
    type Illegal = Illegal;

    fn start(settings: Settings) -> Self {
        Self::new(&Board::start(settings), &WindowWeights::baseline(settings.row()))
    }

    #[inline]
    fn to_move(&self) -> Color {
        self.state.to_move
    }

    fn legal_moves(&self) -> Vec<Point> {
        if let Some(referee) = &self.referee {
            return referee.legal_moves();
        }
        let mut moves = Vec::with_capacity(self.state.empty_cells);
        if self.state.outcome.is_none() {
            let size = self.layout.settings.size();
            for (row, cells) in (0..).zip(self.cells.chunks(size.into())) {
                let empty = (0..).zip(cells).filter(|(_, stone)| stone.is_none());
                moves.extend(empty.map(|(column, _)| Point::new(column, row)));
            }
        }
        moves
    }

    #[inline]
    fn play(&mut self, point: Point) -> Result<(), Illegal> {
        let (mover, size) = (self.state.to_move, self.layout.settings.size());
        if point.column().max(point.row()) >= size {
            return Err(Illegal::OffBoard(point, size));
        } else if self.cells[self.layout.cell(point)].is_some() {
            return Err(Illegal::Occupied(point));
        } else if self.state.outcome.is_some() {
            return Err(Illegal::GameOver(point));
        }
        self.history.push((point, self.state));
        let fills = self.place(point, mover);
        self.state.to_move = !mover;
        self.state.outcome = match &mut self.referee {
            Some(referee) => referee.play(point).map(|()| referee.outcome())?,
            None => {
                let won = (fills && self.wins(point, mover)).then_some(Outcome::Win(mover));
                won.or((self.state.empty_cells == 0).then_some(Outcome::Draw))
            }
        };
        Ok(())
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    fn hash(&self) -> u64 {
        let fouled = self.state.outcome == Some(Outcome::Win(self.state.to_move));
        self.state.stones_key ^ turn_key(self.state.to_move, fouled)
    }
}

impl Heuristic for WindowBoard {
    #[inline]
    fn estimate(&self, side: Color) -> i64 {
        self.state.worth[side]
    }

    /// Building and blocking count alike.
    #[inline]
    fn promise(&self, point: Point) -> i64 {
        let windows = &self.layout.through[self.layout.cell(point)];
        windows
            .iter()
            .map(|&window| self.layout.urgency[usize::from(self.contents[usize::from(window)])])
            .sum()
    }

    #[inline]
    fn undo(&mut self) {
        let (point, before) = self.history.pop().expect("there is a move to take back");
        let cell = self.layout.cell(point);
        for &window in &self.layout.through[cell] {
            self.contents[usize::from(window)] -= STONE[before.to_move];
        }
        self.cells[cell] = None;
        self.state = before;
        if let Some(referee) = &mut self.referee {
            referee.undo();
        }
    }
}

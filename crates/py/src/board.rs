//! The reference board of either game, with moves as text.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;
use tengen_game::{BoardGame, Color, Encode, Game, Outcome, Point};
use tengen_games::{Position, for_position, for_variant};
use tengen_go::Count;
use tengen_protocols::grid;

use crate::value_error;
use crate::variant::Variant;

/// Each a move or a point, and a colour.
type Stones = Vec<(String, &'static str)>;

#[pyclass(eq, module = "tengen._native")]
#[derive(Clone, PartialEq)]
pub struct Board(pub Position);

fn color(name: &str) -> PyResult<Color> {
    name.parse().map_err(value_error)
}

fn names(moves: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    moves.into_iter().map(|named| named.to_string()).collect()
}

fn name<B: BoardGame>(_: &B, point: Point) -> String {
    B::Move::from(point).to_string()
}

/// The one move that `text` names.
pub fn one_move<B: BoardGame>(text: &str) -> PyResult<B::Move> {
    match B::parse(text).map_err(value_error)?[..] {
        [only] => Ok(only),
        _ => Err(value_error(format!("expected one move, such as {}", B::EXAMPLE_MOVE))),
    }
}

fn point<B: BoardGame>(board: &B, text: &str) -> PyResult<Point> {
    let point = B::point(one_move::<B>(text)?).ok_or_else(|| value_error("a pass is no point"))?;
    board.check_inside(point).map(|()| point).map_err(value_error)
}

fn play<B: BoardGame>(board: &mut B, text: &str) -> PyResult<()> {
    board.play(one_move::<B>(text)?).map_err(value_error)
}

/// Plays the move that has this place among a net's logits.
fn act<B: BoardGame>(board: &mut B, action: usize) -> PyResult<()> {
    let size = usize::from(board.size());
    let stone = grid::point(((action / size) as i64, (action % size) as i64), board.size());
    let chosen = stone.map(B::Move::from).or(B::PASS.filter(|_| action == size * size));
    let chosen = chosen.ok_or_else(|| value_error(format!("there is no action {action}")))?;
    board
        .objection(chosen)
        .map_or_else(|| board.play(chosen).map_err(value_error), |why| Err(value_error(why)))
}

/// The course kit's array as bytes, row by row from the top: -1 for Black and 1 for White.
fn cells(size: u8, colors: impl IntoIterator<Item = (Point, Color)>) -> Vec<u8> {
    let mut cells = vec![0; usize::from(size).pow(2)];
    colors.into_iter().for_each(|(point, color)| cells[point.index(size)] = [-1i8, 1][color] as u8);
    cells
}

/// Each point's bare planes for the mover, and then a 1 for each action that is among `moves`.
fn observation<B: BoardGame>(board: &B, moves: Vec<B::Move>) -> Vec<u8> {
    let (mut points, planes) = (Vec::new(), B::planes(false));
    board.encode(false, &mut points);
    let mut bytes = vec![0; planes * points.len() + board.area() + usize::from(B::PASS.is_some())];
    for (point, bits) in bytes.chunks_mut(planes).zip(&points) {
        point.iter_mut().enumerate().for_each(|(plane, byte)| *byte = (bits >> plane & 1) as u8);
    }
    moves.into_iter().for_each(|legal| bytes[planes * points.len() + board.index(legal)] = 1);
    bytes
}

#[pymethods]
impl Board {
    /// The start of a game.
    #[new]
    fn new(game: &Variant) -> Self {
        Self(for_variant!(game.0, |settings, B| B::start(settings).into()))
    }

    /// A board with `stones` set up, each a point and a colour, and then with `turns` played by their colours.
    #[staticmethod]
    fn set_up(
        game: &Variant,
        stones: Vec<(String, String)>,
        turns: Vec<(String, String)>,
        to_move: &str,
    ) -> PyResult<Self> {
        for_variant!(game.0, |settings, B| {
            let empty = B::start(settings);
            let stones: PyResult<Vec<_>> =
                stones.iter().map(|(at, side)| Ok((point(&empty, at)?, color(side)?))).collect();
            let mut board =
                <B as BoardGame>::set_up(settings, &stones?, color(to_move)?).map_err(value_error)?;
            for (played, side) in &turns {
                BoardGame::give_turn(&mut board, color(side)?);
                board.enter(B::point(one_move::<B>(played)?)).map_err(value_error)?;
            }
            BoardGame::give_turn(&mut board, color(to_move)?);
            Ok(Self(board.into()))
        })
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// The JSON that makes its [`Variant`].
    fn terms(&self) -> String {
        let terms = match self.0.variant() {
            tengen_games::Variant::Gomoku(game) => {
                json!({"game": "gomoku", "rule": game.rule().name(), "size": game.size(), "row": game.row()})
            }
            tengen_games::Variant::Go(game) => {
                let rule = (game.rules() != tengen_go::Rules::Default).then(|| game.rules().name());
                let komi = (100.0 * f64::from(game.komi())).round() / 100.0;
                json!({"game": "go", "rule": rule, "size": game.size(), "komi": komi, "handicap": game.handicap()})
            }
        };
        terms.to_string()
    }

    /// The stones that were set up, and the moves since.
    fn history(&self) -> (Stones, Stones) {
        fn named<B: BoardGame>(_: &B, stones: &[(impl Into<B::Move> + Copy, Color)]) -> Stones {
            stones.iter().map(|&(at, color)| (at.into().to_string(), color.name())).collect()
        }
        match &self.0 {
            Position::Gomoku(board) => {
                let (set_up, turns) = board.stones().split_at(board.stones().len() - board.moves().len());
                (named(board, set_up), named(board, turns))
            }
            Position::Go(board) => (named(board, board.set_up()), named(board, board.turns())),
        }
    }

    fn cells(&self) -> Vec<u8> {
        for_position!(&self.0, |board| cells(board.size(), board.standing()))
    }

    fn moves(&self) -> Vec<String> {
        for_position!(&self.0, |board| names(board.played()))
    }

    fn legal_moves(&self) -> Vec<String> {
        for_position!(&self.0, |board| names(board.legal_moves()))
    }

    fn fouls(&self) -> Vec<(String, String)> {
        let Position::Gomoku(board) = &self.0 else { return Vec::new() };
        board.fouls().map(|(point, foul)| (point.to_string(), foul.to_string())).collect()
    }

    fn to_move(&self) -> &'static str {
        self.0.to_move().name()
    }

    /// With the dead stones of Go `judged`, or with every stone taken as alive.
    fn result(&self, judged: bool) -> Option<&'static str> {
        let outcome = for_position!(&self.0, |board| if judged { board.judged() } else { board.outcome() });
        outcome.map(|outcome| Outcome::name(Some(outcome)))
    }

    /// Black's lead, and whose each point is as in [`cells`](Self::cells).
    fn count(&self, py: Python) -> PyResult<(f32, Vec<u8>)> {
        let Position::Go(board) = &self.0 else { return Err(value_error("only a game of Go is counted")) };
        let Count { lead, owners, .. } = py.detach(|| Count::new(board));
        let owned = Point::all(board.size()).zip(owners).filter_map(|(point, owner)| Some((point, owner?)));
        Ok((lead, cells(board.size(), owned)))
    }

    fn key(&self) -> u64 {
        for_position!(&self.0, |board| board.hash())
    }

    fn play(&mut self, text: &str) -> PyResult<()> {
        for_position!(&mut self.0, |board| play(board, text))
    }

    /// Plays an action, and gives the result if that ends the game, with every stone taken as alive.
    fn act(&mut self, action: usize) -> PyResult<Option<&'static str>> {
        for_position!(&mut self.0, |board| act(board, action)).map(|()| self.result(false))
    }

    /// The [`observation`] of the side to move, or else of its opponent, which has no legal move.
    fn observe<'py>(&self, py: Python<'py>, is_movers: bool) -> Bound<'py, PyByteArray> {
        let bytes = match &self.0 {
            position if !is_movers => for_position!(position, |board| {
                let mut turned = board.clone();
                BoardGame::give_turn(&mut turned, !board.to_move());
                observation(&turned, Vec::new())
            }),
            Position::Gomoku(board) if board.outcome().is_some() => observation(board, Vec::new()),
            Position::Gomoku(board) => observation(board, board.candidates()),
            Position::Go(board) => observation(board, tengen_go::planes::legal_moves(board)),
        };
        PyByteArray::new(py, &bytes)
    }

    fn undo(&mut self) -> PyResult<String> {
        let last = self.moves().pop().ok_or_else(|| value_error("there is no move to take back"))?;
        for_position!(&mut self.0, |board| board.take_back());
        Ok(last)
    }

    /// The point at a row from the top and a column.
    fn point(&self, indices: (i64, i64)) -> PyResult<String> {
        for_position!(&self.0, |board| grid::answer(indices, board.size()).map(|point| name(board, point)))
            .map_err(value_error)
    }

    fn indices(&self, text: &str) -> PyResult<(u8, u8)> {
        for_position!(&self.0, |board| point(board, text).map(|point| grid::indices(point, board.size())))
    }

    fn split(&self, moves: &str) -> PyResult<Vec<String>> {
        for_variant!(self.0.variant(), |_, B| B::parse(moves).map(names)).map_err(value_error)
    }

    fn __str__(&self) -> String {
        for_position!(&self.0, |board| board.to_string())
    }
}

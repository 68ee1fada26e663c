//! What records, referees and the fronts need of a board, so that each is written once for both games.

use std::fmt::Display;

use tengen_game::{Color, Game, Outcome, Point};
use tengen_go::{Count, Move};
use tengen_gomoku::Ending;

use crate::{Record, RecordError};

/// A game of stones on a square board, whose moves have names.
pub trait Tabletop:
    Game<Move: Display + From<Point>, Settings: Copy, Illegal: Into<RecordError> + Send + Sync + 'static>
    + Display
    + 'static
{
    /// The move that places no stone, if the game has one.
    const PASS: Option<Self::Move>;

    /// What was agreed before the first move.
    fn settings(&self) -> Self::Settings;

    /// The number of lines each way.
    fn lines(&self) -> u8;

    /// Reads moves that are run together or set apart.
    fn parse(text: &str) -> Result<Vec<Self::Move>, RecordError>;

    /// Where a move puts its stone, if it has one.
    fn point(of: Self::Move) -> Option<Point>;

    /// Checks that `point` is on the board.
    fn check_inside(&self, point: Point) -> Result<(), Self::Illegal>;

    /// A position that is set up stone by stone.
    fn set_up(
        settings: Self::Settings,
        stones: &[(Point, Color)],
        to_move: Color,
    ) -> Result<Self, Self::Illegal>;

    /// The stones that are on the board.
    fn standing(&self) -> Vec<(Point, Color)>;

    /// The moves since the set-up.
    fn played(&self) -> Vec<Self::Move>;

    /// Makes it the turn of `color`.
    fn give_turn(&mut self, color: Color);

    /// Plays a stone or a pass for the side to move, as freely as a record may.
    fn enter(&mut self, stone: Option<Point>) -> Result<(), Self::Illegal>;

    /// Takes back the last move.
    fn take_back(&mut self);

    /// Why a person may not make a move that [`play`](Game::play) would accept as a forfeit.
    fn objection(&self, _to: Self::Move) -> Option<String> {
        None
    }

    /// The result as a referee gives it, once the game is over.
    fn judged(&self) -> Option<Outcome>;

    /// Whose turn it is, or how the game ended, as a sentence.
    fn status(&self) -> String;

    /// The game so far, with its result if the moves alone show it.
    fn record(&self) -> Record;

    /// The position after the moves in `text`.
    fn after(settings: Self::Settings, text: &str) -> Result<Self, RecordError> {
        let mut board = Self::start(settings);
        let entered = Self::parse(text)?.into_iter().try_for_each(|played| board.enter(Self::point(played)));
        entered.map(|()| board).map_err(Into::into)
    }
}

impl Tabletop for tengen_gomoku::Board {
    const PASS: Option<Point> = None;

    fn settings(&self) -> Self::Settings {
        self.settings()
    }

    fn lines(&self) -> u8 {
        self.settings().size()
    }

    fn parse(text: &str) -> Result<Vec<Point>, RecordError> {
        Ok(Point::parse_list(text)?)
    }

    fn point(of: Point) -> Option<Point> {
        Some(of)
    }

    fn check_inside(&self, point: Point) -> Result<(), Self::Illegal> {
        self.check_inside(point)
    }

    fn set_up(
        settings: Self::Settings,
        stones: &[(Point, Color)],
        to_move: Color,
    ) -> Result<Self, Self::Illegal> {
        Self::from_stones(settings, stones, to_move)
    }

    fn standing(&self) -> Vec<(Point, Color)> {
        self.stones().into()
    }

    fn played(&self) -> Vec<Point> {
        self.moves().collect()
    }

    fn give_turn(&mut self, color: Color) {
        if self.to_move() != color {
            self.pass();
        }
    }

    fn enter(&mut self, stone: Option<Point>) -> Result<(), Self::Illegal> {
        match stone {
            Some(point) => self.play(point)?,
            None => self.pass(),
        }
        Ok(())
    }

    fn take_back(&mut self) {
        self.undo();
    }

    fn objection(&self, to: Point) -> Option<String> {
        let foul = self.foul(to).filter(|_| !self.legal_moves().contains(&to))?;
        Some(format!("{to} is a foul for Black: {foul}"))
    }

    fn judged(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn status(&self) -> String {
        match self.ending() {
            None => format!("{} to move.", self.to_move()),
            Some(Ending::Row(winner, row)) => format!("{winner} wins with {}.", Point::format_list(row)),
            Some(Ending::Foul(foul)) => format!("White wins: Black's {foul} is a foul."),
            Some(Ending::Full) => "The board is full: a draw.".into(),
        }
    }

    fn record(&self) -> Record {
        Record::of_game(self)
    }
}

impl Tabletop for tengen_go::Board {
    const PASS: Option<Move> = Some(Move::Pass);

    fn settings(&self) -> Self::Settings {
        self.settings()
    }

    fn lines(&self) -> u8 {
        self.settings().size()
    }

    fn parse(text: &str) -> Result<Vec<Move>, RecordError> {
        Ok(Move::parse_list(text)?)
    }

    fn point(of: Move) -> Option<Point> {
        of.point()
    }

    fn check_inside(&self, point: Point) -> Result<(), Self::Illegal> {
        self.check_inside(point)
    }

    fn set_up(
        settings: Self::Settings,
        stones: &[(Point, Color)],
        to_move: Color,
    ) -> Result<Self, Self::Illegal> {
        Self::from_stones(settings, stones, to_move)
    }

    fn standing(&self) -> Vec<(Point, Color)> {
        self.stones().collect()
    }

    fn played(&self) -> Vec<Move> {
        self.turns().iter().map(|turn| turn.0).collect()
    }

    fn give_turn(&mut self, color: Color) {
        self.give_turn(color);
    }

    fn enter(&mut self, stone: Option<Point>) -> Result<(), Self::Illegal> {
        self.play_as(self.to_move(), stone.map_or(Move::Pass, Move::Play))
    }

    fn take_back(&mut self) {
        self.undo();
    }

    fn judged(&self) -> Option<Outcome> {
        self.outcome().map(|_| Count::new(self).outcome())
    }

    fn status(&self) -> String {
        let [black, white] = self.prisoners();
        if self.outcome().is_none() {
            return format!("{} to move. Black has captured {black}, and White {white}.", self.to_move());
        }
        let count = Count::new(self);
        let ([black, white], komi) = (Color::BOTH.map(|color| count.area(color)), self.settings().komi());
        let dead: String = count.dead.iter().map(|&stone| format!(" {}", Move::from(stone))).collect();
        let dead = if dead.is_empty() { " none" } else { &dead };
        let result = match count.outcome() {
            Outcome::Win(winner) => format!("{winner} wins ({count})"),
            Outcome::Draw => "A draw".into(),
        };
        format!(
            "{result}: Black has {black} points, and White {white} and a komi of {komi}. Dead stones:{dead}."
        )
    }

    fn record(&self) -> Record {
        Record::of_go(self)
    }
}

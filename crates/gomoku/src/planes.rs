//! The board as a net sees it, and which nets may be shown it.

use std::convert::Infallible;
use std::sync::{Arc, LazyLock};

use tengen_game::{Color, Encode, Forced, Game, Point, Prover, ShippedFile, shipped_file};
use tengen_net::{Metadata, Net, NetError};

use crate::solver::ThreatProver;
use crate::threats::{Cell, Code, FastBoard, Fours, Renju, RuleType, Shape, Threat, Vcf};
use crate::{Board, Illegal, Settings, for_rule};

/// The version of the planes below. A net is refused if it was trained on another.
const FEATURES: u32 = 1;
/// The mover's stones, the opponent's, every point, and every point again if the mover can foul.
const BARE_PLANES: usize = 4;
/// For the mover and then the opponent: where a stone makes five, an open four, a four and an open three,
/// a four, two open threes, and an open three.
const THREAT_PLANES: usize = 6;
/// The most fours that one check for a forced win tries.
const MAX_FOURS: u32 = 64;

/// The metadata of a net that is trained for these settings.
pub fn metadata(settings: Settings, threats: bool) -> Metadata {
    Metadata::of([
        ("game", &"gomoku"),
        ("features", &FEATURES),
        ("threats", &threats),
        ("planes", &Board::planes(threats)),
        ("rule", &settings.rule()),
        ("size", &settings.size()),
        ("row", &settings.row()),
    ])
}

/// Checks that a net was trained for these settings. To `transfer` is to accept another rule or size.
pub fn check(net: &Metadata, settings: Settings, transfer: bool) -> Result<(), NetError> {
    let wanted = metadata(settings, net.get("threats") == "true" && settings.row() == 5);
    let keys = ["game", "features", "row", "planes", "rule", "size"];
    net.check(&wanted, &keys[..if transfer { 4 } else { 6 }])
}

/// The shipped net's file.
pub const SHIPPED: ShippedFile = shipped_file!("zero.safetensors");

/// The shipped net, which is read on first use.
pub fn shipped() -> Arc<Net> {
    static NET: LazyLock<Arc<Net>> =
        LazyLock::new(|| Arc::new(Net::read(&SHIPPED.bytes()).expect("the shipped net is whole")));
    NET.clone()
}

/// The position that `points` encode. Where the rule treats both sides alike, the mover becomes Black.
pub fn decode(settings: Settings, points: &[u16]) -> Result<Board, Illegal> {
    let (stones, mover) = stones(settings, points);
    Board::from_stones(settings, &stones, mover)
}

/// The stones of that position, and its side to move.
pub(crate) fn stones(settings: Settings, points: &[u16]) -> (Vec<(Point, Color)>, Color) {
    let is_white = settings.rule().has_fouls(Color::Black) && points[0] & 0b1000 == 0;
    let mover = if is_white { Color::White } else { Color::Black };
    let stone = |point: Point| match points[point.index(settings.size())] & 0b11 {
        0 => None,
        owner => Some((point, if owner == 0b01 { mover } else { !mover })),
    };
    (Point::all(settings.size()).filter_map(stone).collect(), mover)
}

impl Encode for Board {
    fn size(&self) -> u8 {
        self.settings().size()
    }

    fn planes(threats: bool) -> usize {
        if threats { BARE_PLANES + 2 * THREAT_PLANES } else { BARE_PLANES }
    }

    fn encode(&self, threats: bool, points: &mut Vec<u16>) {
        let (start, mover) = (points.len(), self.to_move());
        points.resize(start + self.area(), 0b100 | u16::from(self.settings().rule().has_fouls(mover)) << 3);
        for &(point, color) in self.stones() {
            points[start + self.index(point)] |= if color == mover { 0b01 } else { 0b10 };
        }
        if threats && self.settings().row() == 5 {
            for_rule!(self.settings().rule(), add_threats(self, &mut points[start..]));
        }
    }

    fn index(&self, point: Point) -> usize {
        point.index(self.settings().size())
    }

    /// The legal moves. The fast board finds renju's fouls many times as fast as the plain one.
    fn candidates(&self) -> Vec<Point> {
        let (mover, settings) = (self.to_move(), self.settings());
        let mut points = Vec::with_capacity(self.area());
        points.extend(Point::all(settings.size()).filter(|&point| self.stone(point).is_none()));
        if settings.rule().has_fouls(mover) {
            let mut board = FastBoard::<Renju>::new(self);
            points.retain(|&point| !board.is_foul(point.into(), mover));
        }
        if points.is_empty() { self.legal_moves() } else { points }
    }

    fn forced(&self) -> Forced<Point> {
        if self.settings().row() == 5 {
            for_rule!(self.settings().rule(), foresee(self))
        } else {
            Forced::Nothing
        }
    }

    fn prover(&self) -> Option<Box<dyn Prover<Self>>> {
        let settings = Some(self.settings()).filter(|settings| settings.row() == 5)?;
        Some(Box::new(ThreatProver::new(settings.rule())?))
    }
}

fn add_threats<R: RuleType>(position: &Board, points: &mut [u16]) {
    let board = FastBoard::<R>::new(position);
    let planes = |cell, color: Color| {
        let threat = board.threat(cell, color);
        let three = board.codes(cell)[color].index() >= Code::FIRST_WITH_OPEN_THREE
            && board.shapes(cell, color).into_iter().any(Shape::is_open_three);
        let marks: [_; THREAT_PLANES] = [
            threat == Threat::Five,
            threat == Threat::OpenFour,
            threat == Threat::FourThree,
            threat >= Threat::Four,
            threat == Threat::DoubleThree,
            three,
        ];
        marks.into_iter().rev().fold(0, |bits, mark| bits << 1 | u16::from(mark))
    };
    for cell in board.empty_cells().iter() {
        let (own, other) = (planes(cell, board.to_move()), planes(cell, !board.to_move()));
        points[position.index(cell.point())] |= (own | other << THREAT_PLANES) << BARE_PLANES;
    }
}

fn foresee<R: RuleType>(position: &Board) -> Forced<Point> {
    let mut board = FastBoard::<R>::new(position);
    if let Some((cell, plies)) = win_by_fours(&mut board) {
        return Forced::Wins(cell.point(), plies);
    }
    let opponent = !board.to_move();
    if board.count(opponent, Threat::Five) > 0 {
        let empty = board.empty_cells();
        let fives = empty.iter().filter(|&cell| board.threat(cell, opponent) == Threat::Five);
        return Forced::Among(fives.map(Cell::point).collect());
    }
    let replies = board.replies();
    replies
        .others_lose_in
        .map_or(Forced::Nothing, |_| Forced::Among(replies.cells.iter().map(Cell::point).collect()))
}

/// The first move and the length of a win by fours that each build something else, if one is found in time.
fn win_by_fours<R: RuleType>(board: &mut FastBoard<R>) -> Option<(Cell, u32)> {
    let (verdict, count_node) = (board.verdict(), || Ok::<_, Infallible>(()));
    let Ok(win) = Vcf { board, fours: Fours::Promising, horizon: usize::MAX, tries: MAX_FOURS, count_node }
        .search(verdict);
    let win = win?;
    Some((win.line.first().copied().or_else(|| board.winning_move())?, win.plies as u32))
}

//! The board as a net sees it, and which nets may be shown it.

use std::sync::{Arc, LazyLock};

use tengen_game::{
    Color, Encode, Evaluator, Game, NetInput, NetOutput, PlayerError, Playout, Point, ShippedFile, Style,
    shipped_file,
};
use tengen_net::{Metadata, Net, NetError};

use crate::fast::{Cell, Field, Set, for_size};
use crate::playout::{Simulation, is_sensible};
use crate::{Board, Move, PlayoutOwnership, Scoring, Settings};

/// The version of the planes below. A net is refused if it was trained on another.
const FEATURES: u32 = 1;
/// The mover's stones, the opponent's, every point, and every point again if White is to move.
const BARE_PLANES: usize = 4;
const WHITE_TO_MOVE: u16 = 1 << 3;
/// The planes of [`tactics`].
const TACTICAL_PLANES: usize = 12;
const KO_PLANE: usize = BARE_PLANES + 8;
/// A point is likely to go to the side that the playouts favour by more than this.
const OWNED: f32 = 0.2;
/// At another komi, a lead of this many points for each root of an unsettled point is one logit of winning.
const SPREAD: f32 = 0.55;

/// The metadata of a net that is trained for these settings.
pub fn metadata(settings: Settings) -> Metadata {
    Metadata::of([
        ("game", &"go"),
        ("features", &FEATURES),
        ("threats", &true),
        ("planes", &Board::planes(true)),
        ("size", &settings.size()),
        ("komi", &settings.komi()),
    ])
}

/// Checks that a net was trained for these settings, whatever the komi. To `transfer` is to accept another size,
/// as a net of varied games always does.
pub fn check(net: &Metadata, settings: Settings, transfer: bool) -> Result<(), NetError> {
    let is_any_size = transfer || net.get("varied") == "true";
    net.check(&metadata(settings), &["game", "features", "planes", "size"][..if is_any_size { 3 } else { 4 }])
}

/// The shipped net's file.
pub const SHIPPED: ShippedFile = shipped_file!("zero.safetensors");

/// The shipped net, which is read on first use.
pub fn shipped() -> Arc<Net> {
    static NET: LazyLock<Arc<Net>> =
        LazyLock::new(|| Arc::new(Net::read(&SHIPPED.bytes()).expect("the shipped net is whole")));
    NET.clone()
}

/// Whether the engine plays with the shipped net. It does where matches have shown that to be stronger than `rave`.
pub fn suits_engine(settings: Settings) -> bool {
    settings.size() >= 7
}

/// Whether a net's own chances hold in this game. One that is not varied knows a single size and komi, by area.
pub fn is_at_home(net: &Metadata, settings: Settings) -> bool {
    let is_plain = settings.rules().scoring() == Scoring::Area && settings.handicap() == 0;
    net.get("varied") == "true" || (is_plain && net.check(&metadata(settings), &["size", "komi"]).is_ok())
}

/// A net that is not [at home](is_at_home), whose chances are read off the ownership that it expects.
pub struct ByOwnership(pub Arc<dyn Evaluator>);

impl Evaluator for ByOwnership {
    fn sees_threats(&self) -> bool {
        true
    }

    fn evaluate(&self, input: NetInput) -> Result<Vec<NetOutput>, PlayerError> {
        let mut outputs = self.0.evaluate(input)?;
        for (judged, &komi) in outputs.iter_mut().zip(input.komis) {
            let chance = 1.0 / (1.0 + (-judged.standing(komi) / SPREAD).exp());
            judged.chances = [chance, 0.0, 1.0 - chance];
        }
        Ok(outputs)
    }
}

impl Encode for Board {
    fn size(&self) -> u8 {
        self.settings().size()
    }

    fn planes(threats: bool) -> usize {
        if threats { BARE_PLANES + TACTICAL_PLANES } else { BARE_PLANES }
    }

    fn encode(&self, threats: bool, points: &mut Vec<u16>) {
        let (start, mover) = (points.len(), self.to_move());
        points.resize(
            start + self.settings().area(),
            0b100 | (u16::from(mover == Color::White) * WHITE_TO_MOVE),
        );
        for (point, color) in self.stones() {
            points[start + self.index(point.into())] |= if color == mover { 0b01 } else { 0b10 };
        }
        if threats {
            for_size!(self.size(), add_tactics(self, &mut points[start..]));
        }
    }

    fn index(&self, candidate: Move) -> usize {
        candidate.point().map_or(self.settings().area(), |point| point.index(self.settings().size()))
    }

    /// The legal moves that fill no eye of the mover's, and a pass once the board is a third full.
    fn candidates(&self) -> Vec<Move> {
        let mut moves = for_size!(self.size(), playable(self));
        if moves.is_empty() || self.is_late() {
            moves.push(Move::Pass);
        }
        moves
    }

    fn transposition_key(&self) -> u64 {
        self.simple_ko_key()
    }

    fn owners(&self) -> Vec<Option<Color>> {
        self.grid.owners().chunks(self.size().into()).rev().flatten().copied().collect()
    }

    fn likely_owners(&self) -> Vec<Option<Color>> {
        let (playouts, mut owners) = (PlayoutOwnership::new(self), vec![None; self.area()]);
        for point in Point::all(self.size()) {
            owners[point.index(self.size())] =
                Color::BOTH.into_iter().find(|color| color.sign() * playouts.ownership(point) > OWNED);
        }
        owners
    }

    fn komi(&self) -> f32 {
        self.area_komi()
    }

    /// Under territory rules the last stone costs its side a point, and the mover plays it half of the time.
    fn movers_komi(&self) -> f32 {
        let last_stone = if self.settings().rules().scoring() == Scoring::Territory { 0.5 } else { 0.0 };
        -self.to_move().sign() * self.area_komi() - last_stone
    }
}

/// The board's [legal moves](Game::legal_moves) in another order, found many times as fast.
pub fn legal_moves(board: &Board) -> Vec<Move> {
    fn legal<const W: usize>(board: &Board) -> Vec<Move> {
        stones_where::<W>(board, Field::is_legal)
    }
    if board.passes() == 2 {
        Vec::new()
    } else {
        [for_size!(board.size(), legal(board)), vec![Move::Pass]].concat()
    }
}

fn playable<const W: usize>(board: &Board) -> Vec<Move> {
    stones_where::<W>(board, Field::is_playable)
}

/// The stones that `is_wanted` accepts, and that repeat no position.
fn stones_where<const W: usize>(board: &Board, is_wanted: impl Fn(&Field<W>, Cell<W>) -> bool) -> Vec<Move> {
    let simulation = Simulation::<W>::new(board, Style::Uniform);
    let cells = simulation.field.empty.into_iter();
    cells
        .filter(|&cell| is_wanted(&simulation.field, cell) && !simulation.repeats(cell))
        .map(Move::from)
        .collect()
}

/// Whether the mover has a move that neither fills an eye nor throws stones away.
pub(crate) fn has_sensible_move(board: &Board) -> bool {
    fn has<const W: usize>(board: &Board) -> bool {
        let field = Field::<W>::new(board);
        playable::<W>(board).into_iter().any(|candidate| is_sensible(&field, candidate.into()))
    }
    for_size!(board.size(), has(board))
}

/// The position that a board's planes show.
pub(crate) fn decode<const W: usize>(size: u8, points: &[u16]) -> Field<W> {
    let mover = if points[0] & WHITE_TO_MOVE == 0 { Color::Black } else { Color::White };
    let on = |plane: usize| Point::all(size).filter(move |point| points[point.index(size)] >> plane & 1 == 1);
    let stones = on(0).map(|point| (point, mover)).chain(on(1).map(|point| (point, !mover)));
    let mut field = Field::with_stones(size, stones, mover);
    let [ko, last, previous] =
        [0, 1, 2].map(|later| on(KO_PLANE + later).next().map_or(Cell::NONE, Cell::at));
    (field.ko, field.recent) = (ko, [last, previous]);
    field
}

fn add_tactics<const W: usize>(board: &Board, points: &mut [u16]) {
    for (plane, cells) in tactics(&Field::<W>::new(board), board.passes() > 0).into_iter().enumerate() {
        let index = |point: Point| point.index(board.settings().size());
        cells.into_iter().for_each(|cell| points[index(cell.point())] |= 1 << (BARE_PLANES + plane));
    }
}

/// Chains with one, two and three liberties; chains that a ladder captures, and the moves that start one;
/// where the mover would have at most one liberty, and two; where the opponent would have at most one;
/// the ko; the last move, and the one before; and every point if the opponent has passed.
fn tactics<const W: usize>(field: &Field<W>, has_passed: bool) -> [Set<W>; TACTICAL_PLANES] {
    let (stones, mover) = (field.stones[0] | field.stones[1], field.to_move);
    let (mut short, mut laddered, mut starts) = ([Set::EMPTY; 3], Set::EMPTY, Set::EMPTY);
    for stone in field.chains_of(stones) {
        let (liberties, is_own) = (field.liberties(stone), field.holds(stone, mover));
        let count = liberties.size() as usize;
        short.get_mut(count - 1).into_iter().for_each(|plane| *plane |= field.members(stone));
        let chasing: Set<W> = liberties
            .into_iter()
            .filter(|&cell| count == 2 && !is_own && field.starts_ladder(cell, stone))
            .collect();
        let is_doomed =
            count == 1 && is_own && field.rescues(stone).into_iter().all(|cell| field.is_futile(cell, stone));
        starts |= chasing;
        if is_doomed || !chasing.is_empty() {
            laddered |= field.members(stone);
        }
    }
    let leaving = |color, wanted: fn(u32) -> bool| {
        field.empty.into_iter().filter(|&cell| wanted(field.liberties_after(cell, color).size())).collect()
    };
    let every = stones | field.empty;
    let [ko, last, previous] = [field.ko, field.recent[0], field.recent[1]].map(|cell| Set::of(cell) & every);
    let [tight, narrow, theirs] = [
        leaving(mover, |count| count <= 1),
        leaving(mover, |count| count == 2),
        leaving(!mover, |count| count <= 1),
    ];
    let passed = if has_passed { every } else { Set::EMPTY };
    [short[0], short[1], short[2], laddered, starts, tight, narrow, theirs, ko, last, previous, passed]
}

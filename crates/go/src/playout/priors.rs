//! What `rave` believes of a move before it has tried it, as games that it imagines to have won or lost.

use tengen_game::{Candidate, Color, Style};

use super::policy::gains;
use crate::fast::{Cell, Field, Set};

/// The games that each sign adds: wins if it is positive, and otherwise losses.
struct Weights {
    /// Both wins and losses, for every move.
    even: f32,
    capture: f32,
    large_capture: f32,
    rescue: f32,
    futile_rescue: f32,
    ladder: f32,
    gain: f32,
    shape: f32,
    clump: f32,
    self_atari: f32,
    waste: f32,
    /// For each of the three rings round the last move that it lies within.
    nearness: f32,
    first_line: f32,
    bare_first_line: f32,
    high: f32,
    /// With no stone within three steps: on the first two lines, and higher.
    lonely: [f32; 2],
}

/// Tuned by self-play in which every weight was halved or doubled at random.
const WEIGHTS: Weights = Weights {
    even: 5.0,
    capture: 15.0,
    large_capture: 40.0,
    rescue: 22.0,
    futile_rescue: -25.0,
    ladder: 15.0,
    gain: 6.0,
    shape: 10.0,
    clump: -3.0,
    self_atari: -15.0,
    waste: -35.0,
    nearness: 1.5,
    first_line: -3.0,
    bare_first_line: -20.0,
    high: 2.0,
    lonely: [-13.0, 8.0],
};

/// A pass, which is seldom right while there is another move.
pub(super) fn pass(style: Style) -> Candidate {
    let plain = Candidate::plain(0);
    if style == Style::Uniform { plain } else { Candidate { wins: 3.0, losses: 17.0, ..plain } }
}

/// The moves that bear on chains with one or two liberties.
struct Fights<const W: usize> {
    rescues: Set<W>,
    futile: Set<W>,
    ladders: Set<W>,
    gains: Set<W>,
}

impl<const W: usize> Fights<W> {
    fn new(field: &Field<W>) -> Self {
        let mut fights =
            Self { rescues: Set::EMPTY, futile: Set::EMPTY, ladders: Set::EMPTY, gains: Set::EMPTY };
        for stone in field.chains_of(field.stones[0] | field.stones[1]) {
            let (liberties, is_own) = (field.liberties(stone), field.holds(stone, field.to_move));
            if liberties.is_single() && is_own {
                let rescues = field.rescues(stone);
                let futile = rescues.into_iter().filter(|&cell| field.is_futile(cell, stone)).collect();
                fights.rescues |= rescues - futile;
                fights.futile |= futile & liberties;
            } else if liberties.size() == 2 {
                fights.gains |= gains(field, stone);
                fights.ladders |= liberties
                    .into_iter()
                    .filter(|&cell| !is_own && field.starts_ladder(cell, stone))
                    .collect();
            }
        }
        fights
    }
}

/// The cells within one, two and three steps of the last move, where a whole chain is one place.
fn rings<const W: usize>(field: &Field<W>) -> [Set<W>; 3] {
    let stones = field.stones[0] | field.stones[1];
    let whole =
        |cells: Set<W>| field.chains_of(cells & stones).fold(cells, |all, stone| all | field.members(stone));
    let mut reached = whole(Set::of(field.recent[0]) & stones);
    [(); 3].map(|()| {
        reached |= whole(reached.spread() & (stones | field.empty));
        reached
    })
}

/// Each of `cells` with its prior.
pub(super) fn weigh<const W: usize>(
    field: &Field<W>,
    cells: impl Iterator<Item = Cell<W>>,
) -> Vec<Candidate> {
    let (fights, rings, stones) = (Fights::new(field), rings(field), field.stones[0] | field.stones[1]);
    let settled = (0..3).fold(stones, |near, _| near | near.spread() & field.empty);
    let weigh = |cell: Cell<W>| {
        let (point, far) = (cell.point(), field.size - 1);
        let line =
            1 + [point.column(), point.row()].into_iter().map(|at| at.min(far - at)).min().unwrap_or(0);
        let (victims, is_self_atari) = (field.victims(cell, field.to_move).size(), field.is_self_atari(cell));
        let beside = |color: Color| (Set::beside(cell) & field.stones[color]).size();
        let is_urgent = field.around(cell).is_urgent();
        let signs = [
            (victims == 1, WEIGHTS.capture),
            (victims > 1, WEIGHTS.large_capture),
            (fights.rescues.has(cell), WEIGHTS.rescue),
            (fights.futile.has(cell), WEIGHTS.futile_rescue),
            (fights.ladders.has(cell), WEIGHTS.ladder),
            (fights.gains.has(cell), WEIGHTS.gain),
            (is_urgent, WEIGHTS.shape),
            (!is_urgent && beside(field.to_move) > 1 && beside(!field.to_move) == 0, WEIGHTS.clump),
            (is_self_atari, WEIGHTS.self_atari),
            (is_self_atari && field.is_wasteful(cell), WEIGHTS.waste),
            (true, WEIGHTS.nearness * rings.iter().filter(|ring| ring.has(cell)).count() as f32),
            (line == 1, WEIGHTS.first_line),
            (line == 1 && (Set::round(cell) & stones).is_empty(), WEIGHTS.bare_first_line),
            (line > 2, WEIGHTS.high),
            (!settled.has(cell), WEIGHTS.lonely[usize::from(line > 2)]),
        ];
        let mut candidate = Candidate { slot: cell.0, wins: WEIGHTS.even, losses: WEIGHTS.even };
        for (applies, games) in signs {
            let games = f32::from(applies) * games;
            candidate.wins += games.max(0.0);
            candidate.losses -= games.min(0.0);
        }
        candidate
    };
    let mut candidates = Vec::with_capacity(field.empty.size() as usize + 1);
    candidates.extend(cells.map(weigh));
    candidates
}

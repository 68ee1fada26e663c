//! What a search that is guided by a net needs: positions as planes, and something that judges them.

use crate::{Color, Game, PlayerError, Point};

/// What a game's own tactics can see without a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forced<M> {
    /// This move wins by force, within this many plies.
    Wins(M, u32),
    /// Every move but these loses.
    Among(Vec<M>),
    /// Nothing is certain.
    Nothing,
}

/// A game's own search for forced wins that are too long for [`Forced`].
pub trait Prover<G: Game>: Send {
    /// A move that wins an unfinished `position`, and within how many plies, if about `nodes` nodes find one.
    fn win(&mut self, position: &G, nodes: u64, is_late: &dyn Fn() -> bool) -> Option<(G::Move, u32)>;
}

/// A game that is played on a square board, in the form that a net takes.
pub trait Encode: Game {
    /// The number of lines each way.
    fn size(&self) -> u8;

    /// The number of points.
    fn area(&self) -> usize {
        usize::from(self.size()).pow(2)
    }

    /// The number of planes, with those of the threats or without.
    fn planes(threats: bool) -> usize;

    /// The number of a net's logits: one for each point, and one for a pass.
    fn actions(&self) -> usize {
        self.area() + 1
    }

    /// For each symmetry, the action that each action's logit is taken from. The first is the identity.
    fn symmetries(&self) -> Vec<Vec<usize>> {
        let size = self.size();
        let sources = |number: usize| {
            let mut sources: Vec<_> = (0..self.actions()).collect();
            Point::all(size)
                .for_each(|point| sources[point.index(size)] = point.transformed(number, size).index(size));
            sources
        };
        // The four rotations, and then their transposes. A resumed run draws its batches by this order.
        [0, 5, 3, 6, 7, 2, 4, 1].map(sources).into()
    }

    /// Appends a number for each point, row by row from the top. Bit `n` is plane `n`, from the mover's view.
    ///
    /// With `threats`, the planes go on to what the game's tactics know.
    fn encode(&self, threats: bool, points: &mut Vec<u16>);

    /// Where a move stands among a net's logits: in the order of the points, and then a pass.
    fn index(&self, candidate: Self::Move) -> usize;

    /// The legal moves of an unfinished position that are worth a search's time; never none.
    fn candidates(&self) -> Vec<Self::Move> {
        self.legal_moves()
    }

    /// A key that different orders of moves share. Unlike the [hash](Game::hash), it may overlook a long repetition.
    fn transposition_key(&self) -> u64 {
        self.hash()
    }

    /// In a game that is scored by area: whose each point is as the stones stand, in the order of the logits.
    fn owners(&self) -> Vec<Option<Color>> {
        Vec::new()
    }

    /// Whose each point would probably be if the game were played out, in the same order.
    fn likely_owners(&self) -> Vec<Option<Color>> {
        self.owners()
    }

    /// The points that are added to White's area.
    fn komi(&self) -> f32 {
        0.0
    }

    /// The points that the mover can expect to have added to its area at the end, which may be negative.
    fn movers_komi(&self) -> f32 {
        -self.to_move().sign() * self.komi()
    }

    /// In a game that is scored by area: how far Black is ahead as the stones stand.
    fn lead(&self) -> Option<f32> {
        let owners = Some(self.owners()).filter(|owners| !owners.is_empty())?;
        Some(owners.iter().flatten().map(|owner| owner.sign()).sum::<f32>() - self.komi())
    }

    /// Forced wins and forced replies. A search on the bare rules never asks.
    fn forced(&self) -> Forced<Self::Move> {
        Forced::Nothing
    }

    /// A prover for games with this one's settings. A search on the bare rules never asks.
    fn prover(&self) -> Option<Box<dyn Prover<Self>>> {
        None
    }
}

/// Positions of one size, as a net takes them.
#[derive(Clone, Copy, Debug)]
pub struct NetInput<'a> {
    /// The number of lines each way.
    pub size: usize,
    /// The [encoded](Encode::encode) boards, one after another.
    pub points: &'a [u16],
    /// Each board's [komi for its mover](Encode::movers_komi).
    pub komis: &'a [f32],
}

impl<'a> NetInput<'a> {
    /// The same positions, so many at a time.
    pub fn chunks(self, boards: usize) -> impl Iterator<Item = Self> + use<'a> {
        let parts = self.points.chunks(boards * self.size * self.size).zip(self.komis.chunks(boards));
        parts.map(move |(points, komis)| Self { points, komis, ..self })
    }
}

/// A net's view of one position.
#[derive(Clone, Debug, PartialEq)]
pub struct NetOutput {
    /// One for each point, and one for a pass. Illegal moves have them too.
    pub logits: Vec<f32>,
    /// The mover's chances to win, to draw and to lose.
    pub chances: [f32; 3],
    /// In a game that is scored by area: who will own each point, from 1 for the mover to -1. Otherwise empty.
    pub ownership: Vec<f32>,
}

impl NetOutput {
    /// The mover's expected result, from -1 to 1.
    pub fn value(&self) -> f32 {
        self.chances[0] - self.chances[2]
    }

    /// How many points the mover is expected to finish ahead, if the net says.
    pub fn lead<G: Encode>(&self, position: &G) -> Option<f32> {
        (!self.ownership.is_empty()).then(|| self.ownership.iter().sum::<f32>() + position.movers_komi())
    }

    /// The mover's lead at `komi`, in units of how far the unsettled points may yet change it.
    pub fn standing(&self, komi: f32) -> f32 {
        let unsettled: f32 = self.ownership.iter().map(|owned| 1.0 - owned * owned).sum();
        (self.ownership.iter().sum::<f32>() + komi) / (unsettled + 0.5).sqrt()
    }

    /// Each of `moves` with its probability among them, the likeliest first.
    pub fn rank<G: Encode>(&self, position: &G, moves: &[G::Move]) -> Vec<(G::Move, f32)> {
        let mut priors: Vec<_> =
            moves.iter().map(|&candidate| self.logits[position.index(candidate)]).collect();
        softmax(&mut priors);
        // Floats of one sign sort as their bits do, and plain integers sort several times as fast as pairs.
        let key = |(index, prior): (usize, &f32)| u64::from(!prior.to_bits()) << 32 | index as u64;
        let mut order: Vec<_> = priors.iter().enumerate().map(key).collect();
        order.sort_unstable();
        order.into_iter().map(|key| key as u32 as usize).map(|index| (moves[index], priors[index])).collect()
    }
}

/// Turns logits into probabilities.
pub fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).exp());
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= sum);
}

/// Judges positions in batches, for any number of threads at once.
pub trait Evaluator: Send + Sync {
    /// Whether it wants the planes of threats.
    fn sees_threats(&self) -> bool;

    /// Judges each of the boards.
    fn evaluate(&self, input: NetInput) -> Result<Vec<NetOutput>, PlayerError>;
}

impl dyn Evaluator + '_ {
    /// Judges positions of one size.
    pub fn judge<'a, G: Encode + 'a>(
        &self,
        positions: impl IntoIterator<Item = &'a G>,
    ) -> Result<Vec<NetOutput>, PlayerError> {
        let (mut size, mut points, mut komis) = (0, Vec::new(), Vec::new());
        for position in positions {
            size = position.size().into();
            position.encode(self.sees_threats(), &mut points);
            komis.push(position.movers_komi());
        }
        let input = NetInput { size, points: &points, komis: &komis };
        let outputs = if points.is_empty() { Vec::new() } else { self.evaluate(input)? };
        let is_finite = |judged: &NetOutput| {
            judged.logits.iter().chain(&judged.chances).chain(&judged.ownership).sum::<f32>().is_finite()
        };
        if outputs.iter().all(is_finite) {
            Ok(outputs)
        } else {
            Err(PlayerError::Unsupported("the net gave a number that is not finite".into()))
        }
    }
}

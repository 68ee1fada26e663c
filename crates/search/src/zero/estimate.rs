//! What the search believes of a position, or has proven.

use tengen_game::{Color, Evaluation, Outcome};

/// In a game that is scored, a lead adds up to this much to a value, and half of that at this many points.
/// It gives a decided game something to play for.
const SCORE_UTILITY: f32 = 0.3;
const SCORE_SCALE: f32 = 12.0;

/// An expected result, from -1 to 1. It names no side to move, so no sign has to be flipped on the way up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    for_black: f32,
}

impl Value {
    /// The value that is worth `value` to `side`.
    pub fn new(side: Color, value: f32) -> Self {
        Self { for_black: if side == Color::Black { value } else { -value } }
    }

    /// What it is worth to `side`.
    pub fn to(self, side: Color) -> f32 {
        Self::new(side, self.for_black).for_black
    }
}

impl From<Outcome> for Value {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(winner) => Self::new(winner, 1.0),
            Outcome::Draw => Self::default(),
        }
    }
}

/// The result of best play, and within how many plies it comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof(pub Outcome, pub u32);

impl Proof {
    /// What it means to `side`, one ply earlier.
    pub fn before(self, side: Color) -> Evaluation {
        match self.0 {
            Outcome::Win(winner) if winner == side => Evaluation::Win(self.1 + 1),
            Outcome::Win(_) => Evaluation::Loss(self.1 + 1),
            Outcome::Draw => Evaluation::Estimate(0),
        }
    }
}

/// The means over a position's visits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    value: Value,
    /// The mean of the value's square.
    square: f32,
    /// Black's expected lead, in a game that is scored.
    pub lead: Option<f32>,
    pub proof: Option<Proof>,
}

impl Estimate {
    /// That of one visit.
    pub fn new(value: Value, lead: Option<f32>) -> Self {
        Self { value, square: value.for_black.powi(2), lead, proof: None }
    }

    pub fn proven(proof: Proof, lead: Option<f32>) -> Self {
        Self { proof: Some(proof), ..Self::new(proof.0.into(), lead) }
    }

    /// Blends in `other`, which is to have this `share` of the whole.
    pub fn blend(&mut self, other: &Self, share: f32) {
        let towards = |own: f32, other: f32| own + (other - own) * share;
        self.value.for_black = towards(self.value.for_black, other.value.for_black);
        self.square = towards(self.square, other.square);
        self.lead = self.lead.map(|lead| towards(lead, other.lead.unwrap_or(lead)));
    }

    pub fn value(&self) -> Value {
        self.value
    }

    /// What the search maximises for `side`.
    pub fn utility(&self, side: Color) -> f32 {
        self.value.to(side)
            + self.lead.map_or(0.0, |lead| side.sign() * SCORE_UTILITY * lead / (SCORE_SCALE + lead.abs()))
    }

    /// Of one visit's value.
    pub fn variance(&self) -> f32 {
        (self.square - self.value.for_black.powi(2)).max(0.0)
    }

    pub fn is_lost_for(&self, side: Color) -> bool {
        self.proof.is_some_and(|proof| proof.0 == Outcome::Win(!side))
    }
}

//! Finished games, and the arrays that a learner takes from them.

use tengen_game::{Color, Encode, NetOutput, Outcome, scatter};
use tengen_search::zero::{Target, Value};

/// How much of the next position's target is in a position's own; the rest is its search's value.
const LOOKAHEAD: f32 = 0.8;

/// For each position of a game, the searches' values from there on, fading into the result.
pub(crate) fn faded(values: impl DoubleEndedIterator<Item = Value>, result: Value) -> Vec<Value> {
    let fade = |later: &mut f32, value: Value| {
        *later = LOOKAHEAD * *later + (1.0 - LOOKAHEAD) * value.to(Color::Black);
        Some(Value::new(Color::Black, *later))
    };
    let mut faded: Vec<_> = values.rev().scan(result.to(Color::Black), fade).collect();
    faded.reverse();
    faded
}

/// A finished game.
pub struct Episode<G: Encode> {
    /// The position after its opening.
    pub start: G,
    /// Each later move. One that was searched too briefly to learn from has an empty policy.
    pub targets: Vec<Target<G::Move>>,
    /// How it ended.
    pub outcome: Outcome,
    /// In a game that is scored, [whose each point was](Encode::owners) at the end.
    pub owners: Vec<Option<Color>>,
}

impl<G: Encode> Episode<G> {
    /// A game that someone else played, whose moves are the policy to learn.
    pub fn of_record(start: G, moves: impl IntoIterator<Item = G::Move>, outcome: Outcome) -> Self {
        let target = |chosen| Target { chosen, policy: vec![(chosen, 1.0)], value: outcome.into() };
        Self { start, targets: moves.into_iter().map(target).collect(), outcome, owners: Vec::new() }
    }

    /// The position before each of its moves.
    pub fn positions(&self) -> impl Iterator<Item = G> {
        self.targets.iter().scan(self.start.clone(), |position, target| {
            let before = position.clone();
            position.play(target.chosen).expect("the game was legal");
            Some(before)
        })
    }

    /// The last position.
    pub fn end(&self) -> G {
        let mut position = self.start.clone();
        self.targets.iter().for_each(|target| position.play(target.chosen).expect("the game was legal"));
        position
    }
}

/// Positions with what to learn of each, all from its mover's view.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Samples {
    /// The [encoded](Encode::encode) boards.
    pub points: Vec<u16>,
    /// For each point and then a pass, 255 times the square root of its probability. The root keeps small ones apart.
    pub policy: Vec<u8>,
    /// The index of the move that followed the one played, or -1.
    pub reply: Vec<i16>,
    /// The game's result: 1, 0 or -1.
    pub result: Vec<i8>,
    /// The searches' values from here on, fading into the result.
    pub value: Vec<f32>,
    /// In a game that is scored, whose each point was at the end: 1, 0 or -1. Their sum is the score.
    pub ownership: Vec<i8>,
    /// The [komi for the mover](Encode::movers_komi).
    pub komi: Vec<f32>,
}

impl Samples {
    /// Adds the positions of a game that have a policy, with the planes of `threats` or without.
    pub fn add<G: Encode>(&mut self, episode: &Episode<G>, threats: bool) {
        let (mut position, result) = (episode.start.clone(), Value::from(episode.outcome));
        let values = faded(episode.targets.iter().map(|target| target.value), result);
        for (number, (target, value)) in episode.targets.iter().zip(values).enumerate() {
            if !target.policy.is_empty() {
                self.add_position(&position, threats, &target.policy);
                self.reply.push(
                    episode.targets.get(number + 1).map_or(-1, |next| position.index(next.chosen) as i16),
                );
                self.result.push(result.to(position.to_move()) as i8);
                self.value.push(value.to(position.to_move()));
                let owned = |owner: &Option<Color>| {
                    owner.map_or(0, |owner| if owner == position.to_move() { 1 } else { -1 })
                };
                self.ownership.extend(episode.owners.iter().map(owned));
            }
            position.play(target.chosen).expect("the game was legal");
        }
    }

    /// Adds a position with a teacher's opinion of it. Its result is drawn from the teacher's chances.
    pub fn add_judged<G: Encode>(&mut self, position: &G, output: &NetOutput, threats: bool) {
        self.add_position(position, threats, &output.rank(position, &position.candidates()));
        let ([win, _, loss], lot) = (output.chances, scatter(position.hash()) as f32 / u64::MAX as f32);
        self.reply.push(-1);
        self.result.push(i8::from(lot < win) - i8::from(lot > 1.0 - loss));
        self.value.push(output.value());
    }

    fn add_position<G: Encode>(&mut self, position: &G, threats: bool, policy: &[(G::Move, f32)]) {
        position.encode(threats, &mut self.points);
        self.komi.push(position.movers_komi());
        let start = self.policy.len();
        self.policy.resize(start + position.actions(), 0);
        for &(choice, share) in policy {
            self.policy[start + position.index(choice)] = (255.0 * share.sqrt()).round() as u8;
        }
    }
}

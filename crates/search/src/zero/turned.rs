//! Shows a net the board under a symmetry.
//!
//! A net misjudges a shape in much the same way wherever a search meets it. Turned, it errs in other ways, and
//! the search's means even those out.

use tengen_game::{Evaluator, NetInput, NetOutput, PlayerError};

/// An evaluator that is given turned boards, and whose outputs are turned back.
pub(super) struct Turned<'a> {
    pub evaluator: &'a dyn Evaluator,
    /// One of the game's [symmetries](tengen_game::Encode::symmetries).
    pub sources: &'a [usize],
}

impl Turned<'_> {
    fn turn_back(&self, numbers: &mut [f32]) {
        let turned = numbers.to_vec();
        for (number, &source) in turned.into_iter().zip(self.sources) {
            numbers[source] = number;
        }
    }
}

impl Evaluator for Turned<'_> {
    fn sees_threats(&self) -> bool {
        self.evaluator.sees_threats()
    }

    fn evaluate(&self, input: NetInput) -> Result<Vec<NetOutput>, PlayerError> {
        let area = input.size * input.size;
        let mut points = Vec::with_capacity(input.points.len());
        for board in input.points.chunks_exact(area) {
            points.extend(self.sources[..area].iter().map(|&source| board[source]));
        }
        let mut outputs = self.evaluator.evaluate(NetInput { points: &points, ..input })?;
        for output in &mut outputs {
            self.turn_back(&mut output.logits);
            self.turn_back(&mut output.ownership);
        }
        Ok(outputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives each point's own number back, as its logit and its ownership. A pass has -1.
    struct Echo;

    impl Evaluator for Echo {
        fn sees_threats(&self) -> bool {
            false
        }

        fn evaluate(&self, input: NetInput) -> Result<Vec<NetOutput>, PlayerError> {
            let echo = |board: NetInput| {
                let ownership: Vec<f32> = board.points.iter().map(|&point| point.into()).collect();
                let first = ownership[0];
                NetOutput { logits: [&ownership[..], &[-1.0]].concat(), chances: [first; 3], ownership }
            };
            Ok(input.chunks(1).map(echo).collect())
        }
    }

    #[test]
    fn each_board_is_turned_and_each_output_comes_back_to_its_point() {
        let quarter_turn = Turned { evaluator: &Echo, sources: &[2, 0, 3, 1, 4] };
        let input = NetInput { size: 2, points: &[1, 2, 3, 4, 5, 6, 7, 8], komis: &[0.0; 2] };
        let outputs = quarter_turn.evaluate(input).unwrap();
        assert_eq!([outputs[0].chances[0], outputs[1].chances[0]], [3.0, 7.0]);
        assert_eq!(outputs[0].logits, [1.0, 2.0, 3.0, 4.0, -1.0]);
        assert_eq!(outputs[1].ownership, [5.0, 6.0, 7.0, 8.0]);
    }
}

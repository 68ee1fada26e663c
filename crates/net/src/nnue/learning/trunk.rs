//! One slice of the channels over one board, forwards and backwards.

use super::super::{FEATURES, Features};
use super::lanes::Lanes;

/// The rows of a slice's weights: one for each feature, three for the convolution, and its bias.
pub(super) const ROWS: usize = FEATURES + 4;
pub(super) type Weights = [Lanes; ROWS];

/// A value for each point of a board, with a margin of zeros.
#[derive(Clone)]
struct PaddedPlane {
    values: Vec<Lanes>,
    stride: usize,
}

impl PaddedPlane {
    /// The value at `place`, and the sums of its neighbours along the lines and on the diagonals.
    #[inline(always)]
    fn rings(&self, place: usize) -> [Lanes; 3] {
        let row = |middle: usize| self.values[middle - 1..].first_chunk::<3>().expect("a margin follows");
        let (above, here, below) = (row(place - self.stride), row(place), row(place + self.stride));
        [here[1], (here[0] + here[2]) + (above[1] + below[1]), (above[0] + above[2]) + (below[0] + below[2])]
    }
}

/// The activations of the last board that went forward.
#[derive(Clone)]
pub(super) struct Trunk {
    /// Where each point lies in the planes.
    places: Vec<usize>,
    own: PaddedPlane,
    /// On the way back, the gradients take the place of these.
    convolved: PaddedPlane,
}

impl Trunk {
    pub fn new(size: usize) -> Self {
        let plane = PaddedPlane { values: vec![Lanes::default(); (size + 2).pow(2)], stride: size + 2 };
        let places = (1..=size).flat_map(|row| (1..=size).map(move |column| row * (size + 2) + column));
        Self { places: places.collect(), own: plane.clone(), convolved: plane }
    }

    /// The sums of the squares, before the convolution and after it.
    #[inline(always)]
    pub fn forward(&mut self, weights: &Weights, features: &[Features]) -> [Lanes; 2] {
        let mut squares = [Lanes::default(); 2];
        for (&place, features) in self.places.iter().zip(features) {
            let mut sums = [Lanes::default(); 2];
            for color in 0..2 {
                for feature in features[color] {
                    sums[color] += weights[usize::from(feature)];
                }
            }
            let own = (sums[0] + sums[1].swapped()).relu();
            self.own.values[place] = own;
            squares[0] += own * own;
        }
        for &place in &self.places {
            let (rings, mut sum) = (self.own.rings(place), weights[ROWS - 1]);
            for ring in 0..3 {
                sum += rings[ring] * weights[FEATURES + ring];
            }
            self.convolved.values[place] = sum.relu();
            squares[1] += sum.relu() * sum.relu();
        }
        squares
    }

    /// A point's activations, before the convolution and after it.
    #[inline(always)]
    pub fn at(&self, point: usize) -> [Lanes; 2] {
        [self.own.values[self.places[point]], self.convolved.values[self.places[point]]]
    }

    /// Adds to the weights' `gradients`, given those of the squares and of each point's product with the query.
    #[inline(always)]
    pub fn backward(
        &mut self,
        weights: &Weights,
        features: &[Features],
        [of_squares, query]: [[Lanes; 2]; 2],
        of_scores: &[f32],
        gradients: &mut Weights,
    ) {
        let (of_squares, mut of_bias) =
            ([of_squares[0].times(2.0), of_squares[1].times(2.0)], Lanes::default());
        for (&place, &of_score) in self.places.iter().zip(of_scores) {
            let value = &mut self.convolved.values[place];
            *value = (of_squares[1] * *value + query[1].times(of_score)).gated(*value);
            of_bias += *value;
        }
        gradients[ROWS - 1] += of_bias;
        for ((&place, &of_score), features) in self.places.iter().zip(of_scores).zip(features) {
            // A stone has no features, so it has no activations either.
            if features[0][1] == 0 {
                continue;
            }
            let (own, rings) = (self.own.values[place], self.convolved.rings(place));
            let mut delta = of_squares[0] * own + query[0].times(of_score);
            for ring in 0..3 {
                delta += rings[ring] * weights[FEATURES + ring];
                gradients[FEATURES + ring] += rings[ring] * own;
            }
            let deltas = [delta.gated(own), delta.gated(own).swapped()];
            for color in 0..2 {
                for feature in features[color] {
                    gradients[usize::from(feature)] += deltas[color];
                }
            }
        }
    }
}

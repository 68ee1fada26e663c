//! Places and prizes, both shared on ties.

/// The prizes for the first five places.
const PRIZES: [f64; 5] = [100.0, 80.0, 60.0, 40.0, 20.0];

/// Where a player stands in a field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    /// One more than the number of players who did better.
    pub number: usize,
    pub is_shared: bool,
    /// Players who tie split the prizes of the places that they cover.
    pub prize: f64,
}

impl Place {
    /// The place of `result` among all the `results`, itself included. More is better.
    pub fn among<T: PartialOrd>(result: &T, results: &[T]) -> Self {
        let ahead = results.iter().filter(|&other| other > result).count();
        let level = results.iter().filter(|&other| other == result).count();
        let pot = PRIZES.iter().skip(ahead).take(level).fold(0.0, |pot, prize| pot + prize);
        Self { number: ahead + 1, is_shared: level > 1, prize: pot / level as f64 }
    }

    /// `3`, or `3=` if it is shared.
    pub fn label(self) -> String {
        format!("{}{}", self.number, if self.is_shared { "=" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_split_the_prizes_that_they_cover() {
        let results = [9, 9, 7, 5, 5, 5, 5, 1];
        let places = [9, 7, 5, 1]
            .map(|result| Place::among(&result, &results))
            .map(|place| (place.label(), place.prize));
        assert_eq!(places, [("1=".into(), 90.0), ("3".into(), 60.0), ("4=".into(), 15.0), ("8".into(), 0.0)]);
    }
}

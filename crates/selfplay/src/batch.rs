//! What a learner is handed at a time: some finished games, as samples and as SGF.

use tengen_game::{Evaluator, PlayerError, Stop};
use tengen_games::{GameOptions, Variant, for_variant};
use tengen_records::{Format, Record, Recordable};

use crate::actor::{Actor, Recipe};
use crate::records::{Imitable, Unsuitable};
use crate::samples::{Episode, Samples};

/// Some games, in a form that is the same for every kind of game.
pub struct Batch {
    /// Their positions and targets.
    pub samples: Samples,
    /// How many games there are.
    pub games: usize,
    /// The games, one to a line.
    pub sgf: String,
    /// The positions that a net has evaluated for them.
    pub evaluations: u64,
}

impl Batch {
    /// These games with samples that were made elsewhere.
    pub(crate) fn new<B: Recordable>(samples: Samples, episodes: &[Episode<B>]) -> Self {
        let sgf = |episode: &Episode<B>| {
            let mut record = episode.end().record();
            record.set_result(episode.outcome, "");
            Format::Sgf.write(&record, GameOptions::default())
        };
        Self { samples, games: episodes.len(), sgf: episodes.iter().flat_map(sgf).collect(), evaluations: 0 }
    }

    /// These games, with the planes of `threats` or without.
    pub fn of<B: Recordable>(episodes: &[Episode<B>], threats: bool) -> Self {
        let mut samples = Samples::default();
        episodes.iter().for_each(|episode| samples.add(episode, threats));
        Self::new(samples, episodes)
    }

    /// A recorded game, with the planes of `threats` or without.
    pub fn of_record(record: &Record, variant: Variant, threats: bool) -> Result<Self, Unsuitable> {
        Ok(for_variant!(variant, |settings, B| Self::of(&[B::episode(record, settings)?], threats)))
    }
}

/// An [`Actor`] of any game.
pub trait SelfPlay: Send {
    /// Plays until the finished games hold `moves` moves, or `stop` is raised.
    fn batch(&mut self, evaluator: &dyn Evaluator, moves: usize, stop: &Stop) -> Result<Batch, PlayerError>;
}

impl<B: Recordable> SelfPlay for Actor<B> {
    fn batch(&mut self, evaluator: &dyn Evaluator, moves: usize, stop: &Stop) -> Result<Batch, PlayerError> {
        let episodes = self.play(evaluator, moves, stop)?;
        let evaluations = std::mem::take(&mut self.evaluations);
        Ok(Batch { evaluations, ..Batch::of(&episodes, evaluator.sees_threats()) })
    }
}

/// Self-play in this game, from its random openings.
pub fn self_play(variant: Variant, recipe: Recipe, seed: u64) -> Box<dyn SelfPlay> {
    for_variant!(variant, |settings, B| Box::new(Actor::<B>::new(settings, recipe, seed)))
}

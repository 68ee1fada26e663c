//! Plays many games at once, so that each call to the net has a leaf from every one.

use std::collections::HashMap;

use rand::Rng;
use tengen_game::{BoardGame, Color, Encode, Evaluator, NetOutput, Outcome, PlayerError, Random, Stop};
use tengen_search::zero::{Descent, Graph, Gumbel, Leaf, Target};

use crate::samples::Episode;

/// An opening that the net thinks more lopsided than this is drawn again,
const LOPSIDED: f32 = 0.5;
/// with this chance. Some are kept, or the net would never learn that it was wrong.
const REDRAW_CHANCE: f64 = 0.85;
/// In varied games the komi is changed in place of that, and also in this share of the even openings.
const EVENED_CHANCE: f64 = 0.25;
/// A brief search has this share of the simulations.
const BRIEF_SHARE: usize = 4;
/// A game that is scored has to be played out. Once this many searches in a row find it this one-sided,
const DECIDED_FOR: usize = 4;
const DECIDED: f32 = 0.9;
/// this share of its moves are brief.
const BRIEF_WHEN_DECIDED: f64 = 0.85;
/// A game that runs to this many moves for each point is counted as it stands.
const MOVES_PER_POINT: usize = 3;

/// How self-play searches.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The games in play at once, which is the size of the net's batches.
    pub parallel: usize,
    /// The simulations of a full search.
    pub simulations: usize,
    /// The share of moves that are searched briefly and not learned from (playout-cap randomisation).
    pub brief: f64,
    /// Whether to use the game's forced-win checks.
    pub checks: bool,
    /// Whether the komi and the handicap vary from game to game.
    pub varied: bool,
}

/// A game in play.
struct ActiveGame<G: Encode> {
    start: G,
    targets: Vec<Target<G::Move>>,
    graph: Graph<G>,
    /// The search for this move, once its root has been judged, and whether it is a full one.
    search: Option<(Gumbel, bool)>,
    is_judged: bool,
    is_scored: bool,
    /// Whether its opening has been accepted.
    has_begun: bool,
    /// The net's outputs in the last move's search and in this one's, which meets many of the same positions.
    cache: [HashMap<u64, NetOutput>; 2],
}

/// One thread's self-play. Unfinished games go on in the next call, with whatever net that brings.
pub struct Actor<G: BoardGame> {
    recipe: Recipe,
    settings: G::Settings,
    random: Random,
    games: Vec<ActiveGame<G>>,
    /// The positions that the net has judged so far.
    pub evaluations: u64,
}

impl<G: BoardGame> ActiveGame<G> {
    fn random(settings: G::Settings, recipe: Recipe, random: &mut Random) -> Self {
        let opening = if recipe.varied { G::varied_opening } else { G::random_opening };
        Self::new(opening(settings, random), recipe)
    }

    fn new(position: G, recipe: Recipe) -> Self {
        let graph = Graph::new(position.clone(), position.candidates(), recipe.checks);
        Self {
            is_scored: !position.owners().is_empty(),
            start: position,
            targets: Vec::new(),
            graph,
            search: None,
            is_judged: false,
            has_begun: false,
            cache: Default::default(),
        }
    }

    /// Another game in place of this one, if the net's view of its opening calls for that.
    fn replacement(
        &self,
        output: &NetOutput,
        settings: G::Settings,
        recipe: Recipe,
        random: &mut Random,
    ) -> Option<Self> {
        let chance = match output.value().abs() > LOPSIDED {
            true => REDRAW_CHANCE,
            false if recipe.varied => EVENED_CHANCE,
            false => return None,
        };
        random.random_bool(chance).then(|| {
            let lead = output.lead(&self.start).filter(|_| recipe.varied);
            match lead.and_then(|lead| self.start.evened(self.start.to_move().sign() * lead, random)) {
                Some(start) => Self { has_begun: true, ..Self::new(start, recipe) },
                None => Self::random(settings, recipe, random),
            }
        })
    }

    fn expand(&mut self, leaf: &Leaf<G>, output: NetOutput) {
        self.graph.expand(leaf, leaf.judgement(&output));
        self.cache[1].insert(leaf.position.hash(), output);
        self.has_begun = true;
    }

    /// Searches and moves until it meets a position that is not in its cache, or the game is over.
    fn next_leaf(&mut self, recipe: Recipe, random: &mut Random) -> Result<Leaf<G>, Episode<G>> {
        loop {
            let leaf = self.advance(recipe, random)?;
            match self.cache[0].remove(&leaf.position.hash()) {
                Some(output) => self.expand(&leaf, output),
                None => return Ok(leaf),
            }
        }
    }

    /// Searches and moves until it needs an evaluation, or the game is over.
    fn advance(&mut self, recipe: Recipe, random: &mut Random) -> Result<Leaf<G>, Episode<G>> {
        loop {
            if !std::mem::replace(&mut self.is_judged, true)
                && let Descent::Leaf(root) = self.graph.descend(None)
            {
                return Ok(root);
            }
            let (search, is_full) = self.search.get_or_insert_with(|| {
                let latest = self.targets.last_chunk::<DECIDED_FOR>().filter(|_| self.is_scored);
                let is_decided = latest.is_some_and(|latest| {
                    latest.iter().all(|target| target.value.to(Color::Black).abs() > DECIDED)
                });
                let is_full = !random.random_bool(if is_decided {
                    recipe.brief.max(BRIEF_WHEN_DECIDED)
                } else {
                    recipe.brief
                });
                let simulations = if is_full { recipe.simulations } else { recipe.simulations / BRIEF_SHARE };
                (Gumbel::new(&mut self.graph, simulations, random), is_full)
            });
            while let Some(first) = search.next(&mut self.graph) {
                if let Descent::Leaf(leaf) = self.graph.descend(Some(first)) {
                    return Ok(leaf);
                }
            }
            let (mut target, mut position) = (search.target(&self.graph), self.graph.position().clone());
            target.policy.retain(|_| *is_full);
            position.play(target.chosen).expect("the search chooses legal moves");
            self.targets.push(target);
            let is_endless = self.targets.len() >= MOVES_PER_POINT * position.area();
            if let Some(outcome) = position
                .outcome()
                .or_else(|| is_endless.then(|| Outcome::of_lead(position.lead().unwrap_or(0.0))))
            {
                return Err(Episode {
                    start: self.start.clone(),
                    targets: std::mem::take(&mut self.targets),
                    outcome,
                    owners: position.owners(),
                });
            }
            let moves = position.candidates();
            self.cache[0] = std::mem::take(&mut self.cache[1]);
            (self.graph, self.search, self.is_judged) =
                (Graph::new(position, moves, recipe.checks), None, false);
        }
    }
}

impl<G: BoardGame> Actor<G> {
    /// An actor whose games start from the game's random openings.
    pub fn new(settings: G::Settings, recipe: Recipe, seed: u64) -> Self {
        let mut random = tengen_game::random(Some(seed));
        let games = (0..recipe.parallel).map(|_| ActiveGame::random(settings, recipe, &mut random)).collect();
        Self { recipe, settings, random, games, evaluations: 0 }
    }

    /// Plays until the finished games hold `moves` moves, or `stop` is raised. After an error the actor is of no use.
    pub fn play(
        &mut self,
        evaluator: &dyn Evaluator,
        moves: usize,
        stop: &Stop,
    ) -> Result<Vec<Episode<G>>, PlayerError> {
        let (mut episodes, mut played) = (Vec::new(), 0);
        while played < moves && !stop.is_raised() {
            let mut leaves = Vec::new();
            for game in &mut self.games {
                leaves.push(loop {
                    match game.next_leaf(self.recipe, &mut self.random) {
                        Ok(leaf) => break leaf,
                        Err(episode) => {
                            played += episode.targets.len();
                            episodes.push(episode);
                            *game = ActiveGame::random(self.settings, self.recipe, &mut self.random);
                        }
                    }
                });
            }
            let outputs = evaluator.judge(leaves.iter().map(|leaf| &leaf.position))?;
            self.evaluations += leaves.len() as u64;
            for ((game, leaf), output) in self.games.iter_mut().zip(&leaves).zip(outputs) {
                if !game.has_begun
                    && let Some(other) =
                        game.replacement(&output, self.settings, self.recipe, &mut self.random)
                {
                    *game = other;
                } else {
                    game.expand(leaf, output);
                }
            }
        }
        Ok(episodes)
    }
}

//! Data generation by Gomoku's engine against itself: games that its own search labels, and positions for a net to label.

use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::IndexedRandom;
use tengen_game::{
    Evaluator, Game, Limits, Outcome, Player, PlayerError, Point, Random, Request, Resources, Stop,
};
use tengen_gomoku::nnue::Network;
use tengen_gomoku::{Board, Engine, Settings, openings, random_branch};

use crate::batch::Batch;
use crate::samples::{Episode, Samples};
use crate::scored::{Leaf, ScoredGame};

/// An opening of up to so many stones is kept if a search of one ply scores it within this of even.
const OPENING_STONES: usize = 8;
const OPENING_LEAD: i32 = 250;
const OPENING_TRIES: usize = 50;
/// This share of the games branch off from the last one, since a search meets many bad moves.
const BRANCH_CHANCE: f64 = 0.6;
/// A branch starts from a position within this of even, with up to so many random moves.
const BRANCH_LEAD: i16 = 400;
const BRANCH_PLIES: usize = 3;
/// A game is drawn once two thirds of the board are full, if it is within this of even.
const DRAWN_LEAD: i32 = 60;
/// The random branches that a teacher labels from each undecided position, and the most moves in one.
const TAUGHT_BRANCHES: usize = 2;
const TAUGHT_PLIES: usize = 6;
const DECIDED: f32 = 0.95;

/// One thread's games.
pub struct Datagen {
    settings: Settings,
    engine: Engine,
    nodes: u64,
    random: Random,
    branch: Option<Board>,
}

fn engine(settings: Settings, nodes: u64) -> Result<Engine, PlayerError> {
    // A table that fits the processor's cache is faster, for as long as it holds a game's last few searches.
    let memory = nodes.saturating_mul(64).clamp(256 << 10, 16 << 20) as usize;
    Engine::linear(settings, Resources { memory: Some(memory), ..Resources::default() })
        .map(Engine::impartial)
}

impl Datagen {
    /// Games at `nodes` a move.
    pub fn new(settings: Settings, nodes: u64, seed: u64) -> Result<Self, PlayerError> {
        let (engine, random) = (engine(settings, nodes)?, tengen_game::random(Some(seed)));
        Ok(Self { settings, engine, nodes, random, branch: None })
    }

    /// Plays with this net from now on, in place of the linear evaluation or the last net.
    pub fn use_net(&mut self, net: Network) -> Result<(), PlayerError> {
        engine(self.settings, self.nodes).map(|engine| self.engine = engine.with_net(net))
    }

    /// Whole games with up to so many `leaves` for each move, until they have `wanted` samples, and their SGF.
    pub fn games(
        &mut self,
        wanted: usize,
        leaves: usize,
        stop: &Stop,
    ) -> Result<(Vec<ScoredGame>, String), PlayerError> {
        let (mut games, mut samples) = (Vec::new(), 0);
        while samples < wanted
            && let Some(game) = self.play(leaves, stop)?
        {
            samples += game.samples();
            games.push(game);
        }
        let episodes: Vec<_> = games.iter().map(|game| self.episode(game)).collect();
        Ok((games, Batch::new(Samples::default(), &episodes).sgf))
    }

    /// Whole games until there are `wanted` samples, with the planes of `threats` or without.
    ///
    /// A teacher, who is asked about so many positions at once, labels them in place of the engine's search.
    pub fn batch(
        &mut self,
        teacher: Option<(&dyn Evaluator, usize)>,
        wanted: usize,
        threats: bool,
        stop: &Stop,
    ) -> Result<Batch, PlayerError> {
        let (mut samples, mut episodes, mut unlabelled) = (Samples::default(), Vec::new(), Vec::new());
        while samples.value.len() + unlabelled.len() < wanted
            && let Some(game) = self.play(0, stop)?
        {
            let episode = self.episode(&game);
            match teacher {
                Some(_) => unlabelled.extend(self.surroundings(&episode)),
                None => samples.add(&episode, threats),
            }
            episodes.push(episode);
        }
        if let Some((teacher, at_once)) = teacher {
            for positions in unlabelled.chunks(at_once) {
                for (position, output) in positions.iter().zip(teacher.judge(positions)?) {
                    samples.add_judged(position, &output, threats);
                }
            }
        }
        Ok(Batch { evaluations: unlabelled.len() as u64, ..Batch::new(samples, &episodes) })
    }

    fn episode(&self, game: &ScoredGame) -> Episode<Board> {
        game.episode(self.settings).expect("the engine's moves are legal")
    }

    /// Plays until the search sees the end, and adds the line that it sees. Gives none if `stop` is raised first.
    fn play(&mut self, leaves_a_move: usize, stop: &Stop) -> Result<Option<ScoredGame>, PlayerError> {
        let mut position = self.branch.take().unwrap_or_else(|| self.opening());
        let request = Request { stop: stop.clone(), ..Request::new(Limits::nodes(self.nodes)) };
        let (opening, mut moves, mut leaves) = (position.moves().collect(), Vec::new(), Vec::new());
        let outcome = loop {
            let (mut report, lines) = match leaves_a_move {
                0 => (self.engine.choose(&position, &request)?.report, Vec::new()),
                _ => self.engine.sample_leaves(&position, &request)?,
            };
            let best = report.lines.swap_remove(0);
            let (mover, score) = (position.to_move(), best.evaluation.score());
            if best.evaluation.plies_to_end().is_none() {
                for line in lines.choose_multiple(&mut self.random, leaves_a_move).collect::<BTreeSet<_>>() {
                    leaves.push(self.leaf(&position, line, &request)?);
                }
            }
            if stop.is_raised() {
                return Ok(None);
            }
            if best.evaluation.plies_to_end().is_some() {
                moves.extend(best.moves.into_iter().zip([score as i16, -score as i16].into_iter().cycle()));
                break Outcome::Win(if score > 0 { mover } else { !mover });
            }
            moves.push((best.moves[0], score as i16));
            position.play(best.moves[0]).expect("the engine's moves are legal");
            let is_late = 3 * position.stones().len() >= 2 * usize::from(self.settings.size()).pow(2);
            if let Some(outcome) =
                position.outcome().or((is_late && score.abs() <= DRAWN_LEAD).then_some(Outcome::Draw))
            {
                break outcome;
            }
        };
        let game = ScoredGame { opening, moves, outcome, leaves };
        self.branch = self.random.random_bool(BRANCH_CHANCE).then(|| self.branch_from(&game)).flatten();
        Ok(Some(game))
    }

    /// Searches the position at the end of a `line` from `root`.
    fn leaf(&mut self, root: &Board, line: &[Point], request: &Request<Point>) -> Result<Leaf, PlayerError> {
        let mut position = root.clone();
        line.iter().for_each(|&point| position.play(point).expect("the search's moves are legal"));
        let best = self.engine.choose(&position, request)?.report.lines.swap_remove(0);
        let (fork, score) = (root.stones().len(), best.evaluation.score() as i16);
        Ok(Leaf { fork, line: line.into(), best: best.moves[0], score })
    }

    /// A few random stones that are near even.
    fn opening(&mut self) -> Board {
        let glance = Request::new(Limits { depth: Some(1), ..Limits::default() });
        let is_even = |board: &Board| {
            let decision = self.engine.choose(board, &glance);
            decision.is_ok_and(|decision| decision.report.evaluation().score().abs() <= OPENING_LEAD)
        };
        let mut tries = (0..OPENING_TRIES)
            .map(|_| openings::scatter_stones(self.settings, OPENING_STONES, &mut self.random));
        tries.find(is_even).unwrap_or_else(|| Board::start(self.settings))
    }

    /// A few random moves that leave `game` at one of its earlier even positions.
    fn branch_from(&mut self, game: &ScoredGame) -> Option<Board> {
        let even: Vec<_> =
            (0..game.moves.len()).filter(|&ply| game.moves[ply].1.abs() <= BRANCH_LEAD).collect();
        let &ply = even[..even.len().div_ceil(2)].choose(&mut self.random)?;
        let before: Vec<_> = game.points().take(game.opening.len() + ply).collect();
        let start = self.stray(&Board::from_moves(self.settings, &before).ok()?, BRANCH_PLIES).pop()?;
        let is_new = start.stones().len() > before.len() + 1 || start.stone(game.moves[ply].0).is_none();
        is_new.then_some(start)
    }

    /// The positions of a game, and those of some random branches from it.
    fn surroundings(&mut self, episode: &Episode<Board>) -> Vec<Board> {
        let mut positions = Vec::new();
        for (position, target) in episode.positions().zip(&episode.targets) {
            if target.value.to(position.to_move()).abs() < DECIDED {
                (0..TAUGHT_BRANCHES).for_each(|_| positions.extend(self.stray(&position, TAUGHT_PLIES)));
            }
            positions.push(position);
        }
        positions
    }

    /// The positions along one random branch of up to `most` moves.
    fn stray(&mut self, from: &Board, most: usize) -> Vec<Board> {
        let plies = self.random.random_range(1..=most);
        let step = |position: &mut Board, point| position.play(point).ok().map(|()| position.clone());
        random_branch(from, plies, &mut self.random).into_iter().scan(from.clone(), step).collect()
    }
}

//! The players of Gomoku.

use tengen_game::{Decision, Limits, Player, PlayerError, PlayerFactory, Point, Request, Resources};
use tengen_gomoku::windows::{WindowBoard, WindowWeights};
use tengen_gomoku::{Board, Settings, Simulation, Skill};
use tengen_protocols::Launch;
use tengen_protocols::gomocup::RemoteBrain;
use tengen_protocols::lab5::RemoteAgent;
use tengen_search::RandomPlayer;
use tengen_search::montecarlo::MonteCarlo;
use tengen_search::textbook::Textbook;

use crate::factory::{Playable, STUDENT_MEMORY};
use crate::method::Method;
use crate::parameter_files::window_weights;
use crate::spec::Spec;

impl Playable for Board {
    fn player(
        spec: &Spec,
        settings: Settings,
        resources: Resources,
    ) -> Result<Box<dyn Player<Self>>, PlayerError> {
        Ok(match &spec.method {
            Method::Engine(options) => {
                let engine = options.gomoku(settings, resources, spec.is_impartial)?;
                Box::new(Skill::new(engine, options.level, spec.seed))
            }
            Method::Textbook(switches, weights) => {
                let memory = resources.memory.unwrap_or(Textbook::<Point>::DEFAULT_MEMORY);
                let search = match *switches {
                    Some(switches) => Textbook::alphabeta(switches, memory, spec.seed)?,
                    None => Textbook::minimax(spec.seed),
                };
                let may_attack = switches.is_some() && weights.is_none() && settings.row() == 5;
                let clocked = may_attack.then(WindowWeights::attacking);
                Box::new(OverWindows { search, weights: window_weights(weights, settings.row())?, clocked })
            }
            Method::NetPlayer(player) => {
                player.play_with(player.gomoku_evaluator(settings)?, resources, spec.seed)
            }
            Method::MonteCarlo(options) => {
                let moves = usize::from(settings.size()).pow(2);
                Box::new(MonteCarlo::<Simulation>::new(moves, *options, resources, spec.seed))
            }
            Method::Gtp(_) => return Err(PlayerError::Unsupported("GTP is for Go: say --game go".into())),
            Method::Random => Box::new(RandomPlayer::new(spec.seed)),
            Method::Gomocup(launch) => Box::new(RemoteBrain::start(launch, settings, resources)?),
            Method::Lab5(launch) => Box::new(agent(spec, launch, settings)?),
            Method::Python(robot) => {
                Box::new(robot.start(resources.memory.unwrap_or(STUDENT_MEMORY), spec.seed)?)
            }
            Method::Custom(factory) => PlayerFactory::<Self>::create(&**factory, &settings, resources)?,
        })
    }

    fn try_out(spec: &Spec, settings: Settings) -> Result<(), PlayerError> {
        match &spec.method {
            Method::Lab5(launch, ..) => agent(spec, launch, settings)?.try_out(),
            _ => spec.player::<Self>(settings).map(drop),
        }
    }
}

fn agent(spec: &Spec, launch: &Launch, settings: Settings) -> Result<RemoteAgent, PlayerError> {
    RemoteAgent::start(&Launch { memory: spec.resources.memory, ..launch.clone() }, settings)
}

/// A textbook search with Lab 5's evaluation.
struct OverWindows {
    search: Textbook<Point>,
    weights: WindowWeights,
    /// Takes their place when time or nodes limit the search, and no depth does.
    clocked: Option<WindowWeights>,
}

impl Player<Board> for OverWindows {
    fn choose(&mut self, position: &Board, request: &Request<Point>) -> Result<Decision<Point>, PlayerError> {
        let is_clocked = request.limits.depth.is_none() && request.limits != Limits::default();
        let weights = self.clocked.as_ref().filter(|_| is_clocked).unwrap_or(&self.weights);
        self.search.choose(&WindowBoard::new(position, weights), request)
    }
}

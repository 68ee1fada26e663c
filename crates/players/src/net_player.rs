//! The three players that a net guides, and the net that they use.

use std::path::Path;
use std::sync::Arc;

use tengen_game::{Encode, Evaluator, NetInput, Player, PlayerError, Resources};
use tengen_games::Variant;
use tengen_net::{Metadata, Net, NetError, Quantised};
use tengen_search::qstar::{QStar, QStarOptions};
use tengen_search::zero::{Zero, ZeroOptions};
use tengen_search::{Policy, PolicyOptions};

use crate::error::ValueError;
use crate::files::read_net;
use crate::units::{self, Expected};

pub(crate) const TRANSFER_ADVICE: &str = "transfer=on accepts another rule or size";

#[derive(Clone, Copy)]
pub(crate) enum Search {
    Policy(PolicyOptions),
    Zero(ZeroOptions),
    QStar(QStarOptions),
}

#[derive(Clone)]
pub(crate) enum NetSource {
    Shipped,
    File(Arc<Net>),
    /// Someone's own, of which nothing can be checked.
    Custom(Arc<dyn Evaluator>),
}

#[derive(Clone)]
pub(crate) struct NetPlayer {
    search: Search,
    pub source: NetSource,
    /// Whether a file's net may play another rule or size than it was trained for.
    transfer: bool,
    /// In Go, the playouts whose results are mixed into each of the net's values.
    playouts: u8,
}

/// The refusal of a net whose metadata does not fit the game.
pub(crate) fn unfit(error: &NetError, advice: &str) -> PlayerError {
    PlayerError::Unsupported(format!("the net was trained for another game: {error}; {advice}"))
}

impl NetPlayer {
    pub fn new(search: Search) -> Self {
        Self { search, source: NetSource::Shipped, transfer: false, playouts: 0 }
    }

    /// The metadata of the net that it was given.
    pub fn own_metadata(&self) -> Option<&Metadata> {
        if let NetSource::File(net) = &self.source { Some(net.metadata()) } else { None }
    }

    /// Those of its search.
    pub fn keys(&self) -> &'static [&'static str] {
        match self.search {
            Search::Policy(_) => &["top", "temperature"],
            Search::Zero(_) => {
                &["checks", "playouts", "batch", "cpuct", "fpu", "lcb", "symmetries", "temperature", "memory"]
            }
            Search::QStar(_) => &["vertices", "depth", "replies"],
        }
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), ValueError> {
        match (&mut self.search, key) {
            (_, "net") => self.source = NetSource::File(Arc::new(read_net(Path::new(value))?)),
            (_, "playouts") => {
                self.playouts = value.parse().map_err(|_| Expected("a number from 0 to 255"))?
            }
            (_, "transfer") => self.transfer = units::switch(value)?,
            (Search::Policy(options), "top") => options.among = Some(units::count(value)?),
            (Search::Policy(options), "temperature") => options.temperature = Some(units::constant(value)?),
            (Search::Zero(options), "cpuct") => options.puct.cpuct = units::constant(value)?,
            (Search::Zero(options), "fpu") => options.puct.fpu = units::constant(value)?,
            (Search::Zero(options), "lcb") => options.puct.lcb = units::constant(value)?,
            (Search::Zero(options), "temperature") => options.temperature = units::constant(value)?,
            (Search::Zero(options), "checks") => options.checks = units::switch(value)?,
            (Search::Zero(options), "symmetries") => options.symmetries = units::switch(value)?,
            (Search::Zero(options), "batch") => options.batch = units::count(value)?,
            (Search::QStar(options), "vertices") => options.vertices = units::count(value)?,
            (Search::QStar(options), "depth") => options.depth = units::count(value)?,
            (Search::QStar(options), "replies") => options.replies = Some(units::count(value)?),
            _ => unreachable!("{key} is listed among the keys"),
        }
        Ok(())
    }

    /// Its net as `adapt` makes it, if that fits the game; or else someone's own evaluator.
    fn evaluator(
        &self,
        variant: Variant,
        shipped: fn() -> Arc<Net>,
        adapt: impl Fn(&Metadata, Arc<dyn Evaluator>) -> Arc<dyn Evaluator>,
    ) -> Result<Arc<dyn Evaluator>, PlayerError> {
        let (net, transfer, advice) = match &self.source {
            NetSource::Shipped => (shipped(), true, "train one, and give it as net=FILE"),
            NetSource::File(net) => (net.clone(), self.transfer, TRANSFER_ADVICE),
            NetSource::Custom(evaluator) => return Ok(evaluator.clone()),
        };
        variant.check_net(net.metadata(), transfer).map_err(|error| unfit(&error, advice))?;
        let evaluator: Arc<dyn Evaluator> = if matches!(self.search, Search::Zero(_)) {
            Arc::new(Quantised(net.clone()))
        } else {
            net.clone()
        };
        // The weights are laid out on first use, which should not be on the clock of the first move.
        let size = variant.size().into();
        evaluator.evaluate(NetInput { size, points: &vec![0; size * size], komis: &[0.0] })?;
        Ok(adapt(net.metadata(), evaluator))
    }

    pub fn gomoku_evaluator(
        &self,
        settings: tengen_gomoku::Settings,
    ) -> Result<Arc<dyn Evaluator>, PlayerError> {
        self.evaluator(settings.into(), tengen_gomoku::planes::shipped, |_, net| net)
    }

    pub fn go_evaluator(&self, settings: tengen_go::Settings) -> Result<Arc<dyn Evaluator>, PlayerError> {
        use tengen_go::planes::{ByOwnership, is_at_home, shipped};
        self.evaluator(settings.into(), shipped, |metadata, net| {
            let net = if is_at_home(metadata, settings) { net } else { Arc::new(ByOwnership(net)) };
            match self.playouts {
                0 => net,
                playouts => Arc::new(tengen_go::WithPlayouts { net, playouts }),
            }
        })
    }

    pub fn play_with<G: Encode + 'static>(
        &self,
        evaluator: Arc<dyn Evaluator>,
        resources: Resources,
        seed: Option<u64>,
    ) -> Box<dyn Player<G>> {
        match self.search {
            Search::Policy(options) => Box::new(Policy::new(evaluator, options, seed)),
            Search::Zero(options) => Box::new(Zero::new(evaluator, options, resources, seed)),
            Search::QStar(options) => Box::new(QStar::new(evaluator, options)),
        }
    }
}

//! Passing and resigning when a person would, whatever search chooses the stones.

use tengen_game::{
    Budget, Decision, Encode, Evaluation, Game, Instant, Limits, Line, MoveStats, Outcome, Player,
    PlayerError, Point, Report, Request,
};

use crate::fast::{Cell, Field, LARGE, Set};
use crate::playout::is_sensible;
use crate::{Board, Count, Move, PlayoutOwnership, Scoring};

/// A player resigns when both its search and the playouts agree that it is lost. This is the search's threshold.
const RESIGN_BELOW: f32 = 0.06;
/// This is the playouts' threshold.
const PLAYOUTS_BELOW: f32 = 0.3;
/// A search of fewer nodes is not trusted, so the playouts must then meet its threshold too.
const TRUSTED_NODES: u64 = 100;
/// It accepts the opponent's pass when it wins the count, and at least this share of the playouts.
const SURE_WIN: f32 = 0.9;
/// The count may be wrong about a group. So before a pass that does not win, a search of this many nodes is asked,
const SECOND_OPINION_NODES: u64 = 2000;
/// and play goes on if that finds this chance to win.
const HOPEFUL: f32 = 0.6;
/// Under territory rules it leaves alone a point of territory that its owner keeps in this share of the playouts.
const SAFE_TERRITORY: f32 = 0.6;

/// When a player ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndPolicy {
    /// Whether it gives up a lost game.
    pub resigns: bool,
    /// Whether it captures every dead stone before it passes, for a referee that takes them all as alive.
    /// Under Tromp-Taylor rules it always does.
    pub cleans_up: bool,
}

impl Default for EndPolicy {
    fn default() -> Self {
        Self { resigns: true, cleans_up: false }
    }
}

/// How a game that is near its end stands.
struct Estimate {
    playouts: PlayoutOwnership,
    count: Count,
}

impl Estimate {
    /// None if there is no time for it. Fights are read only where the game may end with this move.
    fn new(board: &Board, is_late: &dyn Fn() -> bool) -> Option<Self> {
        let playouts = PlayoutOwnership::until(board, is_late)?;
        let unread = playouts.count_until(&|| true);
        let may_end = board.passes() == 1 || unread.dame.is_empty() || playouts.confirms(&unread);
        Some(Self { count: if may_end { playouts.count_until(is_late) } else { unread }, playouts })
    }

    /// The opponent's dead stones.
    fn prey(&self, board: &Board) -> Set<LARGE> {
        let dead = self.count.dead.iter().filter(|&&stone| board.stone(stone) != Some(board.to_move()));
        dead.copied().map(Cell::at).collect()
    }

    /// Whether a stone on `point` would only cost a point of territory. One that answers an invasion, or that
    /// tends a group in doubt, may be needed.
    fn is_loss(&self, board: &Board, point: Point) -> bool {
        let Some(owner) = self.count.owners[board.grid.place(point)] else { return false };
        let invader = board.recent(0).and_then(Move::point).filter(|stone| self.count.dead.contains(stone));
        let mut troubles = self.count.unsure.iter().flatten().chain(&invader);
        let near = Set::<LARGE>::round(Cell::at(point));
        let is_needed = owner == board.to_move() && troubles.any(|&stone| near.has(Cell::at(stone)));
        self.playouts.shares(point)[owner] >= SAFE_TERRITORY && !is_needed
    }

    /// The pass as a line.
    fn pass_line(&self, board: &Board) -> Line<Move> {
        let mover = board.to_move();
        Line {
            moves: vec![Move::Pass],
            evaluation: Evaluation::expected(2.0 * mover.view(self.playouts.chance) - 1.0),
            stats: Some(MoveStats { visits: 1, prior: 1.0, lead: Some(mover.sign() * self.count.lead) }),
        }
    }

    /// Whether the game is settled, or won if the opponent's pass is accepted.
    fn is_over(&self, board: &Board) -> bool {
        let (count, mover) = (&self.count, board.to_move());
        let is_won = count.outcome() == Outcome::Win(mover) && mover.view(self.playouts.chance) >= SURE_WIN;
        (board.passes() == 1 && is_won) || (count.unsure.is_empty() && self.playouts.confirms(count))
    }
}

/// A search that passes once the game is settled, never fills its own eyes, and resigns a hopeless game.
pub struct WithEndPolicy {
    search: Box<dyn Player<Board>>,
    end_policy: EndPolicy,
    /// The last estimate, since a position may be asked about many times.
    estimate: Option<Estimate>,
}

impl WithEndPolicy {
    /// `search`, under this policy.
    pub fn new(search: Box<dyn Player<Board>>, end_policy: EndPolicy) -> Self {
        crate::fast::build_tables();
        Self { search, end_policy, estimate: None }
    }

    /// The moves that are worth a search. None are if it is time to pass.
    fn wanted(&self, board: &Board) -> Vec<Move> {
        let (rules, field) = (board.settings().rules(), Field::<LARGE>::new(board));
        let cleans_up = self.end_policy.cleans_up || !rules.removes_dead_stones();
        let mut wanted = board.candidates();
        let is_sound = |&next: &Move| next != Move::Pass && is_sensible(&field, next.into());
        // A search takes every stone as alive, so it must not end a game that the count might lose.
        let mut may_pass = board.passes() == 0 && !cleans_up;
        if let Some(estimate) = &self.estimate {
            let prey = if cleans_up { estimate.prey(board) } else { Set::EMPTY };
            if estimate.is_over(board) {
                let is_attack = |next: &Move| is_sound(next) && prey.spread().has((*next).into());
                let attacks: Vec<_> = wanted.iter().copied().filter(is_attack).collect();
                if prey.is_empty() || !attacks.is_empty() {
                    return attacks;
                }
            }
            let loses = estimate.count.outcome() == Outcome::Win(!board.to_move());
            let may_offer = board.passes() == 0 && (!loses || estimate.count.unsure.is_empty());
            may_pass = prey.is_empty() && (may_offer || !(loses || cleans_up));
            if rules.scoring() == Scoring::Territory && !cleans_up {
                wanted.retain(|next| next.point().is_none_or(|point| !estimate.is_loss(board, point)));
                if !wanted.iter().any(is_sound) {
                    return Vec::new();
                }
            }
        }
        if !may_pass && crate::planes::has_sensible_move(board) {
            wanted.retain(|&next| next != Move::Pass);
        }
        wanted
    }

    fn search_among(
        &mut self,
        board: &Board,
        moves: &[Move],
        request: &Request<Move>,
    ) -> Result<Decision<Move>, PlayerError> {
        let excluded: Vec<_> = board.legal_moves().into_iter().filter(|next| !moves.contains(next)).collect();
        self.search.choose(board, &Request { excluded: &excluded, ..request.clone() })
    }

    /// A stone to play in place of a pass, if the search still expects to win.
    fn second_opinion(
        &mut self,
        board: &Board,
        request: &Request<Move>,
    ) -> Result<Option<Decision<Move>>, PlayerError> {
        let (field, mut stones) = (Field::<LARGE>::new(board), request.allowed_moves(board)?);
        stones.retain(|&next| next != Move::Pass && is_sensible(&field, next.into()));
        if stones.is_empty() {
            return Ok(None);
        }
        let limits = request.limits.and(Limits::nodes(SECOND_OPINION_NODES));
        let decision =
            self.search_among(board, &stones, &Request { limits, progress: &|_| {}, ..request.clone() })?;
        let is_hopeful =
            decision.report.nodes >= TRUSTED_NODES && decision.report.evaluation().chance() >= HOPEFUL;
        Ok(is_hopeful.then_some(decision))
    }
}

impl Player<Board> for WithEndPolicy {
    fn choose(&mut self, board: &Board, request: &Request<Move>) -> Result<Decision<Move>, PlayerError> {
        let (started, allowed) = (Instant::now(), request.allowed_moves(board)?);
        let may_end = board.passes() == 1 || board.is_late();
        // The estimate may take half of the move's time, and the search has the rest.
        let share = Budget::new(request.limits, started).time_left().map(|left| left / 2);
        let is_late = || share.is_some_and(|share| started.elapsed() >= share);
        let known = self.estimate.take().filter(|estimate| estimate.playouts.is_of(board));
        self.estimate = known.or_else(|| may_end.then(|| Estimate::new(board, &is_late))?);
        let mut wanted = self.wanted(board);
        let request = Request { limits: request.limits.less(started.elapsed()), ..request.clone() };
        if let Some(estimate) = &self.estimate
            && wanted.is_empty()
            && allowed.contains(&Move::Pass)
        {
            let (lines, outcome) = (vec![estimate.pass_line(board)], estimate.count.outcome());
            if outcome != Outcome::Win(board.to_move())
                && let Some(decision) = self.second_opinion(board, &request)?
            {
                return Ok(decision);
            }
            let report = Report { lines, depth: 1, nodes: 1, elapsed: started.elapsed(), drawishness: None };
            return Ok(Decision { chosen: Some(Move::Pass), report });
        }

        if wanted.is_empty() {
            wanted = board.candidates();
        }
        wanted.retain(|candidate| allowed.contains(candidate));
        let mut decision =
            self.search_among(board, if wanted.is_empty() { &allowed } else { &wanted }, &request)?;

        let is_hopeless =
            decision.report.lines.first().is_some_and(|best| best.evaluation.chance() < RESIGN_BELOW);
        let behind = if decision.report.nodes < TRUSTED_NODES { RESIGN_BELOW } else { PLAYOUTS_BELOW };
        let is_behind = self
            .estimate
            .as_ref()
            .is_some_and(|estimate| board.to_move().view(estimate.playouts.chance) < behind);
        decision.chosen = decision.chosen.filter(|_| !(self.end_policy.resigns && is_hopeless && is_behind));
        Ok(decision)
    }
}

//! A game of Go: its stones and their history, under the rules of its settings.

use tengen_game::{Color, Game, Outcome, Point, scatter};

use super::history::{History, Situation};
use super::{Chain, Grid, Illegal, KoRule, Move, Settings};

/// A position with its history.
///
/// Two passes end the game. [`outcome`](Game::outcome) takes every stone as alive, as a search must;
/// a [`Count`](crate::Count) judges which are dead.
///
/// ```
/// use tengen_go::{Board, Move, Settings};
///
/// let board = Board::from_moves(Settings::default(), &Move::parse_list("A2 A1 B1")?)?;
/// assert_eq!(board.prisoners(), [1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    settings: Settings,
    pub(crate) grid: Grid,
    set_up: Vec<(Point, Color)>,
    turns: Vec<(Move, Color)>,
    pub(crate) history: History,
    to_move: Color,
    pub(super) prisoners: [usize; 2],
}

impl Board {
    /// The position after `moves`, in turn. Play may go on after two passes.
    pub fn from_moves(settings: Settings, moves: &[Move]) -> Result<Self, Illegal> {
        let mut board = Self::start(settings);
        moves.iter().try_for_each(|&played| board.play_as(board.to_move, played))?;
        Ok(board)
    }

    /// A position that is set up stone by stone, in place of any handicap.
    pub fn from_stones(
        settings: Settings,
        stones: &[(Point, Color)],
        to_move: Color,
    ) -> Result<Self, Illegal> {
        let mut board = Self {
            settings,
            grid: Grid::empty(settings.size()),
            set_up: stones.into(),
            turns: Vec::new(),
            history: History::default(),
            to_move,
            prisoners: [0; 2],
        };
        for &(point, color) in stones {
            board.check_empty(point)?;
            board.grid.set(point, Some(color));
        }
        let surrounded = board.chains().into_iter().find(|chain| chain.liberties.is_empty());
        surrounded.map_or(Ok(board), |chain| Err(Illegal::Surrounded(chain.stones[0].into())))
    }

    /// The rules, size, komi and fixed handicap.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the komi, which GTP allows at any time.
    pub fn set_komi(&mut self, komi: f64) -> Result<(), super::SettingsError> {
        self.settings.with_komi(komi).map(|settings| self.settings = settings)
    }

    /// Changes the rules from here on, as GTP may. The moves so far stand.
    pub fn set_rules(&mut self, rules: super::Rules) {
        self.settings = self.settings.with_rules(rules);
    }

    /// Accepts suicide from here on, under any rules.
    pub fn allow_suicide(&mut self) {
        self.settings = self.settings.with_suicide(true);
    }

    /// The stone on `point`, which must be on the board.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.grid[point]
    }

    /// Every stone on the board.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        Point::all(self.settings.size()).filter_map(|point| Some((point, self.grid[point]?)))
    }

    /// Whether the board is a third full. Before that, nobody thinks of passing first.
    pub fn is_late(&self) -> bool {
        3 * self.stones().count() >= self.settings.area()
    }

    /// Every chain on the board.
    pub fn chains(&self) -> Vec<Chain> {
        self.grid.chains()
    }

    /// The stones that were there before the first move.
    pub fn set_up(&self) -> &[(Point, Color)] {
        &self.set_up
    }

    /// The moves since then, and who made each.
    pub fn turns(&self) -> &[(Move, Color)] {
        &self.turns
    }

    /// The move that was made this many turns before the last.
    pub fn recent(&self, age: usize) -> Option<Move> {
        self.turns.iter().nth_back(age).map(|turn| turn.0)
    }

    /// How many passes in a row have just been made. A side that passes twice running has passed once.
    pub fn passes(&self) -> usize {
        match self.turns[..] {
            [.., (Move::Pass, first), (Move::Pass, second)] if first != second => 2,
            [.., (Move::Pass, passer)] => usize::from(passer != self.to_move),
            _ => 0,
        }
    }

    /// Makes it the turn of `color`.
    pub fn give_turn(&mut self, color: Color) {
        self.to_move = color;
    }

    /// The same position with play open, so that a player can be asked about it even after two passes.
    #[must_use]
    pub fn resumed(&self) -> Self {
        let mut board = self.clone();
        while board.passes() == 2 {
            board.turns.remove(board.turns.len() - 2);
        }
        board
    }

    /// Checks that `point` is on the board.
    pub fn check_inside(&self, point: Point) -> Result<(), Illegal> {
        let size = self.settings.size();
        if point.column().max(point.row()) < size {
            Ok(())
        } else {
            Err(Illegal::OffBoard(point.into(), size))
        }
    }

    fn check_empty(&self, point: Point) -> Result<(), Illegal> {
        self.check_inside(point)?;
        self.grid[point].map_or(Ok(()), |_| Err(Illegal::Occupied(point.into())))
    }

    /// The stones after `color` plays on `point`, and how many each side captures by that.
    fn after(&self, color: Color, point: Point) -> (Grid, [usize; 2]) {
        let (mut grid, mut taken) = (self.grid.clone(), [0; 2]);
        grid.set(point, Some(color));
        for next in grid.neighbours(point).filter(|&next| self.grid[next] == Some(!color)) {
            taken[color] += grid.clear_if_surrounded(next);
        }
        taken[!color] = grid.clear_if_surrounded(point);
        (grid, taken)
    }

    /// The same, if the move is legal with this ko rule, and with or without suicide.
    fn tried(
        &self,
        color: Color,
        point: Point,
        ko: KoRule,
        suicide: bool,
    ) -> Result<(Grid, [usize; 2]), Illegal> {
        self.check_empty(point)?;
        let (grid, taken) = self.after(color, point);
        let key = ko.key(grid.key(), !color);
        if taken[!color] > 0 && (!suicide || grid == self.grid) {
            Err(Illegal::Suicide(point.into()))
        } else if self.history.forbidden(ko).all(|earlier| earlier != key) {
            Ok((grid, taken))
        } else if self.history.previous() == Some(grid.key()) {
            Err(Illegal::Ko(point.into()))
        } else {
            Err(Illegal::Superko(point.into()))
        }
    }

    /// Why the side to move may not play on `point`, if it may not.
    pub fn refusal(&self, point: Point) -> Option<Illegal> {
        let rules = self.settings.rules();
        self.tried(self.to_move, point, rules.ko(), rules.allows_suicide()).err()
    }

    /// Plays for either side, even after two passes, as records and GTP may.
    pub fn play_as(&mut self, color: Color, chosen: Move) -> Result<(), Illegal> {
        let (ko, suicide) = (self.settings.rules().enforced_ko(), self.settings.allows_suicide());
        let after = chosen.point().map(|point| self.tried(color, point, ko, suicide)).transpose()?;
        self.take_turn(color, chosen, after);
        Ok(())
    }

    fn take_turn(&mut self, color: Color, chosen: Move, after: Option<(Grid, [usize; 2])>) {
        self.history.push(self.situation(color));
        if let Some((grid, taken)) = after {
            Color::BOTH.into_iter().for_each(|side| self.prisoners[side] += taken[side]);
            self.grid = grid;
        }
        self.turns.push((chosen, color));
        self.to_move = !color;
    }

    /// Takes back the last move, if one was played.
    pub fn undo(&mut self) -> Option<Move> {
        let (&(last, color), earlier) = self.turns.split_last()?;
        let mut board = Self::from_stones(self.settings, &self.set_up, color).ok()?;
        for &(played, color) in earlier {
            board.take_turn(color, played, played.point().map(|point| board.after(color, point)));
        }
        *self = Self { to_move: color, ..board };
        Some(last)
    }

    /// A key for the stones and the state of play, whatever came before.
    fn present_key(&self) -> u64 {
        let state = (self.settings.rules() as u64) << 35
            | (self.passes() as u64) << 33
            | (self.to_move as u64) << 32
            | u64::from(self.area_komi().to_bits());
        self.grid.key() ^ scatter(!state)
    }

    /// The same with the last arrangement, if a ko may forbid it. That takes the capture of a single stone.
    pub(crate) fn simple_ko_key(&self) -> u64 {
        let lead = self.situation(self.to_move).prisoner_lead;
        let ko = self.history.last().filter(|last| last.prisoner_lead.abs_diff(lead) == 1);
        self.present_key().wrapping_add(ko.map_or(0, |last| scatter(last.stones)))
    }

    fn situation(&self, mover: Color) -> Situation {
        let [black, white] = self.prisoners.map(|stones| stones as isize);
        Situation { stones: self.grid.key(), mover, prisoner_lead: black - white }
    }

    /// Whether the last stone brought a position about for the third time, at no cost in prisoners to either side.
    /// Such a game, as with a triple ko, has no result. Superko rules it out.
    pub fn is_endless(&self) -> bool {
        matches!(self.recent(0), Some(Move::Play(_)))
            && self.history.occurrences(self.situation(self.to_move)) >= 2
    }
}

impl Game for Board {
    type Move = Move;
    type Settings = Settings;
    type Illegal = Illegal;

    fn start(settings: Settings) -> Self {
        let stones: Vec<_> =
            settings.handicap_points().into_iter().map(|point| (point, Color::Black)).collect();
        let to_move = if stones.is_empty() { Color::Black } else { Color::White };
        Self::from_stones(settings, &stones, to_move).expect("handicap stones stand apart")
    }

    fn to_move(&self) -> Color {
        self.to_move
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.passes() == 2 {
            return Vec::new();
        }
        // Suicide is never offered, even where it is accepted.
        let is_open =
            |&point: &Point| self.tried(self.to_move, point, self.settings.rules().ko(), false).is_ok();
        let open = Point::all(self.settings.size()).filter(is_open);
        open.map(Move::Play).chain([Move::Pass]).collect()
    }

    fn play(&mut self, chosen: Move) -> Result<(), Illegal> {
        if self.passes() == 2 { Err(Illegal::GameOver(chosen)) } else { self.play_as(self.to_move, chosen) }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.passes() == 2).then(|| Outcome::of_lead(self.raw_lead()))
    }

    /// Under superko, what may be played depends on every earlier arrangement. The komi decides who wins.
    fn hash(&self) -> u64 {
        let earlier = self.history.forbidden(self.settings.rules().ko());
        earlier.fold(self.present_key(), |hash, key| hash.wrapping_add(scatter(key)))
    }
}

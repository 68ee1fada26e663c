//! Labelled games as samples for the two models.

use anyhow::{Context, Result};
use tengen_game::{Color, Evaluation, Game, Point};
use tengen_gomoku::eval::features::{self, Feature, Mood};
use tengen_gomoku::threats::{Cell, FastBoard, RuleType, Verdict};
use tengen_gomoku::{Board, Rule, Settings};

/// The share of a value's label that comes from the game's result. The rest is the search's score.
const RESULT_SHARE: f32 = 0.25;
/// The search's score for one logit.
const LOGIT: f32 = 200.0;

/// A feature's index, counted on from Black's list into White's where the sides differ.
pub type Slot = u16;

/// A position's features with how often each occurs, and the chance that the mover wins.
pub struct Value {
    pub features: Vec<(Slot, u16)>,
    pub target: f32,
}

/// The features of each move, the best move's first. Unused places hold [`NO_SLOT`].
pub struct Choice(pub Vec<[Slot; 4]>);

pub const NO_SLOT: Slot = 2 * Feature::COUNT as Slot;

#[derive(Default)]
pub struct Samples {
    pub values: Vec<Value>,
    pub choices: Vec<Choice>,
}

pub fn slot(rule: Rule, mover: Color, index: usize) -> Slot {
    let white_differs = rule == Rule::Renju && mover == Color::White;
    (index + usize::from(white_differs) * Feature::COUNT) as Slot
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The samples of one line that `selfplay` wrote.
pub fn of_game<R: RuleType>(line: &str) -> Result<Samples> {
    let mut words = line.split_whitespace();
    let (opening, winner) =
        words.next().zip(words.next()).context("a game starts with its opening and winner")?;
    let mut board = Board::from_moves(Settings::new(R::RULE, 15)?, &Point::parse_list(opening)?)?;
    let mut fast = FastBoard::<R>::new(&board);
    let moves: Vec<_> = words.map(labelled_move).collect::<Result<_>>()?;
    // The result says nothing of a position if a stray move came after it.
    let last_stray = moves.iter().rposition(|(played, best, _)| played != best);

    let mut samples = Samples::default();
    for (number, &(played, best, score)) in moves.iter().enumerate() {
        // The search only evaluates, and only chooses, where the verdict is open.
        if fast.verdict() == Verdict::Open {
            let result = if winner == "draw" { 0.5 } else { f32::from(winner == board.to_move().name()) };
            let share = if Some(number) > last_stray { RESULT_SHARE } else { 0.0 };
            samples.values.push(value(&fast, share * result + (1.0 - share) * sigmoid(score as f32 / LOGIT)));
            if score > -Evaluation::WON / 2 {
                samples.choices.extend(choice(&mut fast, &board, best.into()));
            }
        }
        board.play(played)?;
        fast.play(played.into(), &mut ());
    }
    Ok(samples)
}

fn labelled_move(word: &str) -> Result<(Point, Point, i32)> {
    match word.split(':').collect::<Vec<_>>()[..] {
        [played, best, score] => Ok((played.parse()?, best.parse()?, score.parse()?)),
        _ => anyhow::bail!("{word:?} is not played:best:score"),
    }
}

fn value<R: RuleType>(board: &FastBoard<R>, target: f32) -> Value {
    let slot = |feature: Feature| slot(R::RULE, board.to_move(), feature.index());
    let mut slots: Vec<_> = features::of_position(board).into_iter().map(slot).collect();
    slots.sort_unstable();
    let mut features: Vec<_> = slots.chunk_by(Slot::eq).map(|run| (run[0], run.len() as u16)).collect();
    features.shrink_to_fit();
    Value { features, target }
}

fn choice<R: RuleType>(fast: &mut FastBoard<R>, board: &Board, best: Cell) -> Option<Choice> {
    let (replies, mover) = (fast.replies(), fast.to_move());
    let others: Vec<_> =
        replies.cells.iter().filter(|&cell| cell != best && !fast.is_foul(cell, mover)).collect();
    let slots = |cell| {
        let features = features::of_move(fast, cell, Mood::of(&replies), features::recent(board));
        std::array::from_fn(|place| {
            features.get(place).map_or(NO_SLOT, |feature| slot(R::RULE, mover, feature.index()))
        })
    };
    (replies.cells.contains(best) && !others.is_empty())
        .then(|| Choice([best].into_iter().chain(others).map(slots).collect()))
}

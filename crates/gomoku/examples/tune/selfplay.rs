//! Labelled games. Each is one line: the opening, the winner, then `played:best:score` for each move.

use std::fmt::Write as _;
use std::fs::OpenOptions;
use std::io::Write as _;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::Rng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use tengen_game::{Evaluation, Game, Limits, Outcome, Player, Point, Random, Request};
use tengen_gomoku::threats::Cell;
use tengen_gomoku::{Board, Rule};

use crate::games::{MAX_STONES, Variant};

/// The search meets many bad moves, so the games hold some too.
const STRAY_CHANCE: f64 = 0.04;

#[derive(clap::Args)]
pub struct Args {
    /// The file to append to
    out: PathBuf,
    #[arg(long, default_value_t)]
    rule: Rule,
    /// Changes from the shipped engine, such as weights=FILE,aspiration=30
    #[arg(long, default_value = "")]
    engine: String,
    #[arg(long)]
    games: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    /// The first game's seed; each later game takes the next
    #[arg(long)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let variant = Variant::parse(args.rule, &args.engine)?;
    let file = OpenOptions::new().create(true).append(true).open(&args.out);
    let file = file.with_context(|| format!("cannot open {}", args.out.display()))?;
    (args.seed..args.seed + args.games).into_par_iter().try_for_each(|seed| {
        let line = game(&variant, args.nodes, &mut tengen_game::random(Some(seed)))?;
        Ok((&file).write_all(line.as_bytes())?)
    })
}

fn game(variant: &Variant, nodes: u64, random: &mut Random) -> Result<String> {
    let mut board = variant.opening(random, 300)?;
    let opening: String = board.moves().map(|point| point.to_string()).collect();
    let (mut engine, mut moves) = (variant.engine()?, String::new());
    let mut outcome = None;
    while outcome.is_none() && board.stones().len() < MAX_STONES {
        let line = engine.choose(&board, &Request::new(Limits::nodes(nodes)))?.report.lines.swap_remove(0);
        let (best, mover) = (line.moves[0], board.to_move());
        let strays = line.evaluation.plies_to_end().is_none() && random.random_bool(STRAY_CHANCE);
        let played = if strays { stray(&board, random).unwrap_or(best) } else { best };
        write!(moves, " {played}:{best}:{}", line.evaluation.score())?;
        board.play(played)?;
        outcome = if matches!(line.evaluation, Evaluation::Win(..=5)) {
            Some(Outcome::Win(mover))
        } else {
            board.outcome()
        };
    }
    Ok(format!("{opening} {}{moves}\n", Outcome::name(outcome.or(Some(Outcome::Draw)))))
}

/// A random move in line with one of the last two stones.
fn stray(board: &Board, random: &mut Random) -> Option<Point> {
    let near = |point: Point| {
        board.moves().rev().take(2).any(|stone| Cell::from(stone).shares_row_with(point.into()))
    };
    let mut moves = board.legal_moves();
    moves.retain(|&point| near(point));
    moves.choose(random).copied()
}

//! `tengen review`: a verdict on every move of a game.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use tengen_analysis::{Remark, Review, Reviewable, Reviewer, Slip, USUAL_TIME};
use tengen_game::{Color, Limits, Outcome, PlayerFactory, Stop};
use tengen_players::{Spec, units};
use tengen_records::{Format, Record, Tabletop};
use tengen_web::json;

use crate::arguments::{PlayerArgs, Position, PositionArgs};
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: PlayerArgs,
    /// Time for each position [default: 150ms]
    #[arg(long, value_name = "T", value_parser = units::time)]
    time: Option<Duration>,
    /// Write the game to this file as SGF, with the remarks and the better moves
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.out {
        args.position.check_output(path)?;
    }
    match args.position.position()? {
        Position::Gomoku(board, None) => {
            review(args, &board, board.record(), board.played().len(), board.judged())
        }
        Position::Gomoku(board, Some((record, end))) => {
            review(args, &board, record, end.moves.len(), end.outcome())
        }
        Position::Go(board, None) => {
            review(args, &board, board.record(), board.played().len(), board.judged())
        }
        Position::Go(board, Some((record, end))) => {
            review(args, &board, record, end.moves.len(), end.outcome())
        }
    }
}

/// Reviews the first `count` moves of a record, which lead to `end`.
fn review<B: Reviewable>(
    args: &Args,
    end: &B,
    mut record: Record,
    count: usize,
    outcome: Option<Outcome>,
) -> Result<()>
where
    Spec: PlayerFactory<B>,
{
    let mut review = Review::<B>::new(&record, end.settings(), count, outcome)?;
    let spec = args.player.spec.clone().impartial();
    let time = args.time.or((spec.limits() == Limits::default()).then_some(USUAL_TIME));
    let limits = Limits { time, ..Limits::default() };
    let mut reviewer = Reviewer::new(spec.player::<B>(end.settings())?, limits, Stop::default());

    let bar = progress::bar("moves");
    bar.set_length(count as u64);
    while let Some(remark) = review.advance(&mut reviewer)? {
        bar.inc(1);
        if !args.json {
            let (number, stone) = (bar.position(), ['X', 'O'][remark.color]);
            bar.suspend(|| writeln!(io::stdout(), "{number:>3}. {stone} {:<4} {remark}", remark.played))?;
        }
    }
    bar.finish_and_clear();

    if let Some(path) = &args.out {
        review.annotate(&mut record);
        tengen_arena::replace(path, &Format::Sgf.write(&record, args.position.hints())?)?;
    }
    let text = if args.json {
        json::review(&review).to_string()
    } else {
        summary(review.remarks(), review.losing_move())
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn summary<M: std::fmt::Display>(remarks: &[Remark<M>], losing: Option<usize>) -> String {
    let tally = |color| {
        let count = |slip| {
            remarks.iter().filter(|remark| (remark.color, remark.slip()) == (color, Some(slip))).count()
        };
        let [inaccuracies, mistakes, blunders] = [Slip::Inaccuracy, Slip::Mistake, Slip::Blunder].map(count);
        format!("\n{color}: inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}")
    };
    let verdict = losing.map(|index| {
        let Remark { color, played, best, .. } = &remarks[index];
        format!("\n{color} lost the game at move {}, {played}; {best} was better.", index + 1)
    });
    Color::BOTH.map(tally).into_iter().chain(verdict).collect()
}

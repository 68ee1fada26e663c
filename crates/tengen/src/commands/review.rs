//! `tengen review`: a verdict on every move of a game.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tengen_analysis::{Remark, Reviewable, Reviewer, Slip, annotate, losing_move};
use tengen_game::{Color, Limits, Outcome, PlayerFactory};
use tengen_players::{Spec, units};
use tengen_records::{Format, Hints, Record, RecordError, Replay, Tabletop};
use tengen_web::json::{points, rounded};

use crate::arguments::{PlayerArgs, Position, PositionArgs};
use crate::progress;

const MAX_MOVES: usize = 1000;
/// The time for each position, unless the user or the player's spec sets a limit.
const USUAL_TIME: Duration = Duration::from_millis(150);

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

type Replayer<B> = fn(&Record, Hints, Option<usize>) -> Result<Replay<B>, RecordError>;

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.out {
        args.position.check_output(path)?;
    }
    match args.position.position()? {
        Position::Gomoku(board, None) => {
            review(args, board.record(), board.played().len(), board.judged(), Record::replay)
        }
        Position::Gomoku(_, Some((record, end))) => {
            review(args, record, end.moves.len(), end.outcome(), Record::replay)
        }
        Position::Go(board, None) => {
            review(args, board.record(), board.played().len(), board.judged(), Record::replay_go)
        }
        Position::Go(_, Some((record, end))) => {
            review(args, record, end.moves.len(), end.outcome(), Record::replay_go)
        }
    }
}

/// Reviews the first `count` moves of a record.
fn review<B: Reviewable>(
    args: &Args,
    mut record: Record,
    count: usize,
    outcome: Option<Outcome>,
    replay: Replayer<B>,
) -> Result<()>
where
    Spec: PlayerFactory<B>,
{
    ensure!(count > 0, "the game has no moves to review");
    ensure!(count <= MAX_MOVES, "a review takes {MAX_MOVES} moves at most, and the game has {count}");
    let (hints, spec) = (args.position.hints(), args.player.spec.clone().impartial());
    let end = replay(&record, hints, Some(count))?;
    let time = args.time.or((spec.limits() == Limits::default()).then_some(USUAL_TIME));
    let mut reviewer =
        Reviewer::new(spec.player::<B>(end.board.settings())?, Limits { time, ..Limits::default() });

    let (bar, mut remarks) = (progress::bar("moves"), Vec::new());
    bar.set_length(count as u64);
    for (index, &stone) in end.moves.iter().enumerate() {
        let played = stone
            .map(B::Move::from)
            .or(B::PASS)
            .with_context(|| format!("move {} is a pass, which cannot be judged", index + 1))?;
        let remark = reviewer.judge(&replay(&record, hints, Some(index))?.board, played)?;
        if !args.json {
            bar.suspend(|| {
                writeln!(
                    io::stdout(),
                    "{:>3}. {} {:<4} {remark}",
                    index + 1,
                    ['X', 'O'][remark.color],
                    remark.played
                )
            })?;
        }
        remarks.push(remark);
        bar.inc(1);
    }
    bar.finish_and_clear();

    let losing = match outcome {
        Some(Outcome::Win(winner)) => losing_move(&remarks, !winner),
        _ => None,
    };
    if let Some(path) = &args.out {
        annotate::<B>(&mut record, end.board.lines(), &remarks, losing);
        tengen_arena::replace(path, &Format::Sgf.write(&record, hints)?)?;
    }
    let text =
        if args.json { as_json(&remarks, outcome, losing).to_string() } else { summary(&remarks, losing) };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn as_json<M: std::fmt::Display>(
    remarks: &[Remark<M>],
    outcome: Option<Outcome>,
    losing: Option<usize>,
) -> Value {
    let describe = |(number, remark): (usize, &Remark<M>)| {
        json!({
            "number": number, "color": remark.color.name(), "move": remark.played.to_string(), "best": remark.best.to_string(),
            "chance": rounded(remark.chance), "loss": rounded(remark.loss), "slip": remark.slip().map(Slip::name),
            "missed_win": points(&remark.missed_win),
        })
    };
    json!({ "moves": (1..).zip(remarks).map(describe).collect::<Value>(), "result": Outcome::name(outcome), "losing_move": losing.map(|index| index + 1) })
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

//! `tengen analyze`: the best moves in a position.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use tengen_game::{Limits, PlayerFactory, Report, Request};
use tengen_players::{Spec, units};
use tengen_records::Tabletop;
use tengen_web::json;

use crate::arguments::{PlayerArgs, Position, PositionArgs, moves};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: PlayerArgs,
    /// How many best lines to find
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = units::count::<usize>)]
    lines: usize,
    /// Moves to leave out, such as j10,g8
    #[arg(long, value_name = "POINTS")]
    exclude: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result<()> {
    match args.position.position()? {
        Position::Gomoku(board, _) => analyze(args, board),
        Position::Go(board, _) => analyze(args, board),
    }
}

fn analyze<B: Tabletop>(args: &Args, board: B) -> Result<()>
where
    Spec: PlayerFactory<B>,
{
    ensure!(board.outcome().is_none(), "the game is over. {}", board.status());
    let excluded = moves::<B>("--exclude", &args.exclude)?;
    excluded
        .iter()
        .filter_map(|&named| B::point(named))
        .try_for_each(|point| board.check_inside(point))
        .context("--exclude")?;
    let watched = io::stderr().is_terminal();
    let progress = |report: &Report<B::Move>| {
        if let Some(best) = report.lines.first().filter(|_| watched) {
            eprint!("\rdepth {:<3} {:<4} {:<12}", report.depth, best.moves[0], best.evaluation);
        }
    };
    let request = Request {
        lines: args.lines,
        excluded: &excluded,
        progress: &progress,
        ..Request::new(Limits::default())
    };
    let mut decision = args.player.spec.player::<B>(board.settings())?.choose(&board, &request)?;
    // The best move is wanted even where a player would resign.
    decision.chosen = decision.chosen.or(decision.report.lines.first().map(|line| line.moves[0]));
    if watched {
        eprint!("\r{:30}\r", "");
    }

    let (report, mut out) = (&decision.report, io::stdout());
    if args.json {
        return Ok(writeln!(out, "{}", json::decision(&decision))?);
    }
    let best = decision.chosen.map_or("resign".into(), |point| point.to_string());
    writeln!(out, "Best for {}: {best}", board.to_move())?;
    for (rank, line) in report.lines.iter().enumerate() {
        let moves: Vec<_> = line.moves.iter().map(ToString::to_string).collect();
        let worth = match line.tally.and_then(|tally| tally.lead) {
            Some(lead) => format!("{:.0}% {lead:+5.1}", 100.0 * line.evaluation.chance()),
            None => line.evaluation.to_string(),
        };
        writeln!(out, "{:>3}. {worth:>10}  {}", rank + 1, moves.join(" "))?;
    }
    Ok(writeln!(
        out,
        "depth {}, {} nodes, {:.2} s",
        report.depth,
        report.nodes,
        report.elapsed.as_secs_f64()
    )?)
}

//! `tengen analyze`: the best moves in a position.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use tengen_game::{Game, Limits, PlayerFactory, Point, Report, Request, Resources};
use tengen_players::units;
use tengen_web::json;

use super::show::status;
use crate::arguments::{PlayerArgs, PositionArgs, points};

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
    let board = args.position.board()?;
    ensure!(board.outcome().is_none(), "the game is over. {}", status(&board));
    let excluded = points("--exclude", &args.exclude)?;
    excluded.iter().try_for_each(|&point| board.check_inside(point)).context("--exclude")?;

    let watched = io::stderr().is_terminal();
    let progress = |report: &Report<Point>| {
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
    let decision =
        args.player.spec.create(&board.settings(), Resources::default())?.choose(&board, &request)?;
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
        writeln!(out, "{:>3}. {:>10}  {}", rank + 1, line.evaluation, Point::format_list(&line.moves))?;
    }
    Ok(writeln!(
        out,
        "depth {}, {} nodes, {:.2} s",
        report.depth,
        report.nodes,
        report.elapsed.as_secs_f64()
    )?)
}

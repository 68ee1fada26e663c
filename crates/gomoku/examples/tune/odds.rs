//! Shows how well the net's chances hold, and fits the constants that stand in for them where there is no net.

use anyhow::Result;
use rayon::prelude::*;
use tengen_game::{Game, Limits, Outcome, Player, Point, Report, Request, Resources};
use tengen_gomoku::{Board, Calibration, Engine, Rule, Settings, odds, openings};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t)]
    rule: Rule,
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
}

/// An undecided position, its report, and whether its mover went on to win (0), draw (1) or lose (2).
type Case = (Board, Report<Point>, usize);

fn game(args: &Args, seed: u64) -> Result<Vec<Case>> {
    let settings = Settings::new(args.rule, 15)?;
    let mut engine = Engine::new(settings, Resources { memory: Some(2 << 20), threads: None })?;
    let mut board =
        openings::generate(settings, Some(&mut engine), 300, &mut tengen_game::random(Some(seed)));
    let mut scored = Vec::new();
    while board.outcome().is_none() {
        let report = engine.choose(&board, &Request::new(Limits::nodes(args.nodes)))?.report;
        let chosen = report.lines[0].moves[0];
        scored.extend(report.evaluation().plies_to_end().is_none().then(|| (board.clone(), report)));
        board.play(chosen)?;
    }
    let result = |position: &Board| match board.outcome() {
        Some(Outcome::Win(winner)) => 2 * usize::from(winner != position.to_move()),
        _ => 1,
    };
    Ok(scored.into_iter().map(|(position, report)| (position.clone(), report, result(&position))).collect())
}

fn surprise(calibration: Calibration, cases: &[Case]) -> f64 {
    let each = |(position, report, result): &Case| {
        -f64::from(calibration.odds(position, report.evaluation())[*result].max(1e-6)).ln()
    };
    cases.iter().map(each).sum::<f64>() / cases.len() as f64
}

/// Scales one constant at a time while that helps, by less and less.
fn fit(cases: &[Case]) -> Calibration {
    let mut best = (Calibration::SHIPPED, surprise(Calibration::SHIPPED, cases));
    for factor in [1.5_f32, 1.2, 1.1, 1.05, 1.02] {
        let mut is_improving = true;
        while std::mem::take(&mut is_improving) {
            for (index, factor) in
                (0..best.0.0.len()).flat_map(|index| [(index, factor), (index, factor.recip())])
            {
                let mut trial = best.0;
                trial.0[index] *= factor;
                let loss = surprise(trial, cases);
                if loss < best.1 - 1e-6 {
                    (best, is_improving) = ((trial, loss), true);
                }
            }
        }
    }
    best.0
}

pub fn run(args: &Args) -> Result<()> {
    let games: Vec<_> =
        (0..args.games).into_par_iter().map(|seed| game(args, seed)).collect::<Result<_>>()?;
    let cases = games.concat();
    println!("Without a net: {:?}\nWith it, by the chance that was given:", fit(&cases));
    for (result, name) in ["win", "draw", "loss"].into_iter().enumerate() {
        let mut fifths = [(0.0, 0.0, 0.0_f32); 5];
        for (position, report, outcome) in &cases {
            let chance = odds(position, report.evaluation(), report.drawishness)[result];
            let (given, happened, count) = &mut fifths[((5.0 * chance) as usize).min(4)];
            (*given, *happened, *count) =
                (*given + chance, *happened + f32::from(*outcome == result), *count + 1.0);
        }
        for (given, happened, count) in fifths.into_iter().filter(|fifth| fifth.2 > 0.0) {
            println!(
                "{name:4} given {:3.0}%, happened {:3.0}%, in {count} positions",
                100.0 * given / count,
                100.0 * happened / count
            );
        }
    }
    Ok(())
}

//! The developers' tool that made the linear weights and the odds. See docs/tuning.md.

mod duel;
mod fit;
mod games;
mod odds;
mod selfplay;

use clap::Parser;

/// Fit the linear evaluation, and compare variants of it
#[derive(Parser)]
enum Command {
    /// Play the engine against itself, and append the labelled games to a file
    Selfplay(selfplay::Args),
    /// Fit the evaluation and the move scores to labelled games
    Fit(fit::Args),
    /// Match two variants of the engine on paired openings
    Duel(duel::Args),
    /// Check the chances that the engine's scores stand for
    Odds(odds::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Duel(args) => duel::run(&args),
        Command::Odds(args) => odds::run(&args),
    }
}

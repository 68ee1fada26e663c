//! The developers' tool that made the shipped weights and search constants. See docs/tuning.md.

mod duel;
mod fit;
mod games;
mod selfplay;
mod spsa;

use clap::Parser;

/// Fit the engine's weights and tune its search
#[derive(Parser)]
enum Command {
    /// Play the engine against itself, and append the labelled games to a file
    Selfplay(selfplay::Args),
    /// Fit the evaluation and the move scores to labelled games
    Fit(fit::Args),
    /// Match two variants of the engine on paired openings
    Duel(duel::Args),
    /// Tune the search's constants by play
    Spsa(spsa::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Duel(args) => duel::run(&args),
        Command::Spsa(args) => spsa::run(&args),
    }
}

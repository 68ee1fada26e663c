//! `tengen lab5`: an agent for Lab 5's line protocol.

use std::io;
use std::time::Duration;

use anyhow::Result;
use tengen_gomoku::{Board, Settings};
use tengen_players::units;
use tengen_protocols::lab5;

use crate::arguments::PlayerArgs;
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: PlayerArgs,
    /// Its time for the whole game
    #[arg(long, value_name = "T", default_value = "30s", value_parser = units::time)]
    clock: Duration,
}

pub fn run(args: &Args) -> Result<()> {
    let mut player = args.player.spec.player::<Board>(Settings::LAB5)?;
    Ok(lab5::serve(io::stdin(), io::stdout(), &mut *player, args.clock, files::warn)?)
}

//! `tengen match`: two players, a round robin or a gauntlet.

mod options;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use tengen_arena::{Openings, Progress};
use tengen_game::Stop;

use self::options::Options;
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    /// A TOML file with `players = [...]` and any of the flags above as keys; flags come first
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print the standings as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// The match was cut short by a signal.
#[derive(Debug, thiserror::Error)]
#[error("interrupted; {0}")]
pub struct Interrupted(&'static str);

pub fn run(args: Args) -> Result<()> {
    let options = match &args.config {
        Some(path) => args.options.or(Options::load(path)?),
        None => args.options,
    };
    let plan = options.plan()?;
    if plan.terms.openings == Openings::None && plan.games > 2 {
        files::warn("with no openings, players that leave nothing to chance repeat the same games");
    }

    let stop = Stop::default();
    let signal = stop.clone();
    // Where the handler cannot be set, a signal ends the process, and the folder survives that too.
    let _ = ctrlc::set_handler(move || signal.raise());
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {wide_msg}")?);
    let summary = tengen_arena::run(&plan, options.out.as_deref(), &stop, |progress| {
        show(&bar, &plan.entrants[0].name, progress)
    });
    bar.finish_and_clear();
    let summary = summary?;

    summary.warnings.iter().for_each(|warning| files::warn(warning));
    match (args.json, args.csv) {
        (true, _) => writeln!(io::stdout(), "{}", summary.json())?,
        (_, true) => write!(io::stdout(), "{}", summary.csv())?,
        _ => write!(io::stdout(), "{summary}")?,
    }
    match (summary.complete, options.out) {
        (true, _) => Ok(()),
        (_, Some(_)) => Err(Interrupted("the same command resumes the match").into()),
        (_, None) => Err(Interrupted("with --out DIR, a match can be resumed").into()),
    }
}

fn show(
    bar: &ProgressBar,
    first: &str,
    Progress { played, planned, tally: [wins, draws, losses], trial }: Progress,
) {
    bar.set_position(played as u64);
    if bar.length().is_none() {
        // The games of an earlier run say nothing of this one's pace.
        bar.set_length(planned as u64);
        bar.reset_eta();
    }
    let llr = trial.map(|trial| format!(", LLR {:.2}", trial.llr())).unwrap_or_default();
    bar.set_message(format!("+{wins} ={draws} -{losses}{llr} for {first}"));
}

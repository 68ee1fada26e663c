//! `tengen tune`: better window weights or engine constants, found by play and then put to the test.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;
use tengen_arena::{Field, Grades, Options, Tuning};
use tengen_games::GameOptions;
use tengen_gomoku::Settings;
use tengen_players::{Spec, units};

use super::tournament::{self, Interrupted};
use crate::{files, progress};

#[derive(clap::Args)]
pub struct Args {
    /// Where to start: minimax or alphabeta, on Lab 5's board unless told otherwise, or engine
    #[arg(value_name = "SPEC", default_value = "minimax")]
    player: Spec,
    /// Pairs of games to tune with
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = units::count::<usize>)]
    pairs: usize,
    /// Games of the tuned player against the starting one, on new openings
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = units::count::<usize>)]
    games: usize,
    /// Move no number by more than this
    #[arg(long, value_name = "N")]
    max_change: Option<u32>,
    /// Decides the nudges and the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the numbers to this new file, for weights= or constants=
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(out) = &args.out {
        ensure!(
            !out.metadata().is_ok_and(|file| file.is_file() && file.len() > 0),
            "{} exists already, and is left alone",
            out.display()
        );
        files::check_folder(out)?;
    }
    let usual = if args.player.is_engine() { Settings::default() } else { Settings::LAB5 };
    let settings = args.game.or(usual.into()).variant()?.gomoku()?;
    let options = Options {
        game: settings.into(),
        games: Some(args.games),
        openings: Some("generated".into()),
        seed: Some(args.seed),
        ..Options::default()
    };
    let terms = options.terms()?;
    let start = args.player.clone().tunable(settings)?;
    start.try_out(terms.settings)?;

    let (mut tuning, stop) =
        (Tuning::new(start.clone(), terms.clone(), args.max_change), progress::interrupt());
    let bar = progress::bar("pairs");
    bar.set_length(args.pairs as u64);
    tuning.run(args.pairs, stop, |played| bar.set_position(played as u64));
    bar.finish_and_clear();
    let tuned = tuning.player().named("tuned");
    if !args.json {
        write!(io::stdout(), "{}", tuned.tunables_file())?;
    }
    args.out.iter().try_for_each(|out| tengen_arena::replace(out, &tuned.tunables_file()))?;

    let mut field = Field::default();
    field.enter(tuned.clone());
    let alone = field.clone();
    field.enter(start.named("start"));
    let test = tournament::play(Options { seed: Some(!args.seed), ..options }.plan_for(field)?, None)?;
    let exam = (settings.row() == 5)
        .then(|| tournament::play(Options::default().exam(&alone, tengen_arena::usual_examiners())?, None));
    let grade = exam.transpose()?.and_then(|exam| Grades::new(&exam, None).sole_grade());
    if stop.is_raised() {
        bail!(Interrupted("the numbers so far are untested"));
    }
    report(args, tuned, &test, grade)
}

fn report(args: &Args, mut tuned: Spec, test: &tengen_arena::Summary, grade: Option<u8>) -> Result<()> {
    let (score, lead) = test.first_players_result();
    if args.json {
        let values: serde_json::Map<_, _> =
            tuned.tunables().iter().map(|tunable| (tunable.name.into(), (*tunable.value).into())).collect();
        let object = json!({
            "values": values, "games": args.games, "score": score, "elo": lead.elo, "elo_margin": lead.margin, "grade": grade,
        });
        return Ok(writeln!(io::stdout(), "{object}")?);
    }
    let grade = grade.map_or("none".into(), |grade| grade.to_string());
    // As comments, so that the whole output is a file that can be read back.
    Ok(writeln!(
        io::stdout(),
        "# Against the start: {:.1}% of {} games ({:+.0} ± {:.0} Elo). Lab 5 grade: {grade}.",
        100.0 * score,
        args.games,
        lead.elo,
        lead.margin
    )?)
}

//! `tengen grade`: Lab 5's grade for one player or for a class.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use tengen_arena::{Grades, Options, Overtime};

use super::tournament::{self, Interrupted, Style};
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// Players, such as python:file=algorithm.py or lab5:cmd='java Player', or a folder of submissions
    #[arg(value_name = "SPEC|FOLDER", required = true)]
    players: Vec<String>,
    /// Each player's time for the whole game [default: 30s]
    #[arg(long, value_name = "T")]
    clock: Option<String>,
    /// What running over the clock costs [default: flag]
    #[arg(long)]
    overtime: Option<Overtime>,
    /// How far past the clock a move may run before the game is lost [default: 10s; 1s with forfeit]
    #[arg(long, value_name = "T")]
    tolerance: Option<String>,
    /// standard, freestyle or renju [default: freestyle]
    #[arg(long)]
    rule: Option<String>,
    /// The board's size; a robot() written for its course's interface may need 15 [default: 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<i64>,
    /// Also play the round robin, and take the places and prizes from it
    #[arg(long)]
    tournament: bool,
    /// Games played at once [default: as many as the cores can hold]
    #[arg(long, value_name = "N")]
    concurrency: Option<usize>,
    /// Keep grades.csv and every game in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print each game in the protocol's lines, in place of the results
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    transcript: bool,
    #[command(flatten)]
    style: Style,
}

pub fn run(args: Args) -> Result<()> {
    let Args { players, clock, overtime, tolerance, rule, size, concurrency, .. } = args;
    let options = Options {
        players,
        clock,
        overtime,
        tolerance,
        rule,
        size,
        concurrency,
        lab5: true,
        ..Options::default()
    };
    let plan = options.exam(&options.field()?)?;
    let mut candidates = plan.candidates();
    let play = |plan, folder: Option<PathBuf>| match tournament::play(plan, folder.as_deref())? {
        summary if summary.complete => Ok(summary),
        _ => bail!(Interrupted::in_folder(folder.is_some())),
    };
    let exam = play(plan, args.out.clone())?;
    candidates.entrants.retain(|entrant| exam.absent.iter().all(|absentee| absentee.name != entrant.name));
    let has_rivals = args.tournament && candidates.entrants.len() > 1;
    let folder = args.out.as_ref().map(|out| out.join("tournament"));
    let tournament = has_rivals.then(|| play(options.plan_for(candidates.clone())?, folder)).transpose()?;

    let grades = Grades::new(&exam, tournament.as_ref());
    let text = if args.transcript { grades.transcripts() } else { grades.to_string() };
    let has_robots = candidates.entrants.iter().any(|entrant| entrant.spec.is_robot());
    if has_robots && size.is_none() && grades.hints_at_a_larger_board() {
        files::warn("the board is 10x10; a robot() that expects 15x15 needs --size 15 --rule standard");
    }
    if let Some(out) = &args.out {
        tengen_arena::replace(&out.join("grades.csv"), &grades.csv())?;
    }
    Ok(io::stdout().write_all(args.style.pick(text, || grades.json(), || grades.csv()).as_bytes())?)
}

//! `tengen serve`: the page.

use std::io::{self, Write};
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result};
use tengen_players::units;
use tengen_web::Server;

#[derive(clap::Args)]
pub struct Args {
    /// The port to try first; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 5115)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Search threads, shared by all tabs [default: one for each core]
    #[arg(long, value_name = "N", value_parser = units::threads)]
    threads: Option<usize>,
    /// Memory for the searches' tables, shared by all tabs
    #[arg(long, value_name = "SIZE", value_parser = units::memory, default_value = "256MB")]
    memory: usize,
    /// Show the curves of this training run, or of the runs in this folder, and play their checkpoints
    #[arg(long, value_name = "DIR")]
    runs: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = |path: &PathBuf| {
        path.canonicalize()
            .ok()
            .filter(|found| found.is_dir())
            .with_context(|| format!("there is no folder {}", path.display()))
    };
    let runs = args.runs.as_ref().map(folder).transpose()?;
    let server = Server::bind(args.port).context("cannot listen on 127.0.0.1")?;
    let port = server.port()?;
    if args.port != 0 && port != args.port {
        writeln!(io::stderr(), "Port {} is not free, so Tengen took {port}.", args.port)?;
    }
    let address = format!("http://127.0.0.1:{port}/");
    writeln!(io::stdout(), "Tengen is at {address} (Ctrl-C stops it)")?;
    if !args.no_open {
        // Some launchers do not return until the browser closes.
        thread::spawn(move || {
            if open::that(&address).is_err() {
                eprintln!("No browser could be started. Open {address} yourself.");
            }
        });
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    Ok(server.run(args.threads.unwrap_or(cores), args.memory, runs)?)
}

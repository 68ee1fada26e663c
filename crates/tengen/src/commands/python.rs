//! The commands that are written in Python.

use std::ffi::OsString;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use tengen_players::python;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// The command's own flags; --help lists them
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    flags: Vec<OsString>,
}

/// Becomes `python -m tengen NAME`, so that signals and the exit code are that program's.
pub fn run(name: &str, args: &Args) -> Result<()> {
    let interpreter = python::interpreter();
    let probe =
        Command::new(&interpreter).args(["-c", "import tengen._native"]).stderr(Stdio::null()).status();
    ensure!(
        probe.is_ok_and(|status| status.success()),
        "`tengen {name}` needs Tengen's Python package, which {} does not have. Run `pip install \".[train]\"` in \
         Tengen's folder, or name another interpreter in TENGEN_PYTHON",
        interpreter.display()
    );
    let mut command = Command::new(interpreter);
    command.args(["-m", "tengen", name]).args(&args.flags);
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut command).into());
    #[cfg(not(unix))]
    {
        // Ctrl-C reaches both processes, and this one must wait while the other saves its work.
        crate::progress::interrupt();
        std::process::exit(command.status()?.code().unwrap_or(1))
    }
}

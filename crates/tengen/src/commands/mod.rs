//! One module for each command. Results go to stdout, and progress and warnings to stderr.

mod analyze;
mod bench;
mod convert;
mod explore;
mod gomocup;
mod grade;
mod gtp;
mod lab5;
mod play;
mod python;
mod review;
pub mod serve;
mod show;
mod solve;
mod study;
pub mod tournament;
mod tune;
mod verify;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open the page in your browser (the default)
    Serve(serve::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Draw a position, with its result, and its fouls or its count
    Show(show::Args),
    /// Find the best moves in a position
    Analyze(analyze::Args),
    /// Prove a forced win for the side to move
    Solve(solve::Args),
    /// Check a proof against every legal defence
    Verify(verify::Args),
    /// Judge every move of a game
    Review(review::Args),
    /// Change game records from one format to another
    Convert(convert::Args),
    /// Show what a collection of games has played in a position
    Explore(explore::Args),
    /// Merge libraries and games into one library, and have the engine work through it
    Study(study::Args),
    /// Play two players against each other, or a tournament
    Match(Box<tournament::Args>),
    /// Give Lab 5's grade to a player, or to a folder of submissions
    Grade(grade::Args),
    /// Improve the window weights, or the engine's constants, by play
    Tune(tune::Args),
    /// Speak Lab 5's line protocol on stdin and stdout
    Lab5(lab5::Args),
    /// Speak the Gomocup and Yixin-Board protocols on stdin and stdout
    Gomocup(gomocup::Args),
    /// Speak the Go Text Protocol on stdin and stdout
    Gtp(gtp::Args),
    /// Train a net by self-play, or from records (needs the Python package)
    Train(python::Args),
    /// Train a grid of settings over several seeds, and plot them (needs the Python package)
    Grid(python::Args),
    /// Write a robot() that needs only NumPy (needs the Python package)
    Export(python::Args),
    /// Compare the methods, and write a report with plots (needs the Python package)
    Report(python::Args),
    /// Measure speed on one thread
    #[command(subcommand)]
    Bench(bench::Subject),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Serve(args) => serve::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Show(args) => show::run(&args),
            Self::Analyze(args) => analyze::run(&args),
            Self::Solve(args) => solve::run(&args),
            Self::Verify(args) => verify::run(&args),
            Self::Review(args) => review::run(&args),
            Self::Convert(args) => convert::run(&args),
            Self::Explore(args) => explore::run(&args),
            Self::Study(args) => study::run(&args),
            Self::Match(args) => tournament::run(*args),
            Self::Grade(args) => grade::run(args),
            Self::Tune(args) => tune::run(&args),
            Self::Lab5(args) => lab5::run(&args),
            Self::Gomocup(args) => gomocup::run(&args),
            Self::Gtp(args) => gtp::run(&args),
            Self::Train(args) => python::run("train", &args),
            Self::Grid(args) => python::run("grid", &args),
            Self::Export(args) => python::run("export", &args),
            Self::Report(args) => python::run("report", &args),
            Self::Bench(subject) => bench::run(&subject),
        }
    }
}

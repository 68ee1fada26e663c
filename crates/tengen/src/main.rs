//! The `tengen` command.

fn main() -> std::process::ExitCode {
    tengen::run(std::env::args_os()).into()
}

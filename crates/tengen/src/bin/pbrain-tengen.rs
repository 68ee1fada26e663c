//! `tengen gomocup`, under a name that Gomocup's managers accept.

fn main() -> std::process::ExitCode {
    let command = ["tengen".into(), "gomocup".into()];
    tengen::run(command.into_iter().chain(std::env::args_os().skip(1))).into()
}

//! What long commands share: a bar on stderr, and an orderly end on Ctrl-C.

use std::sync::LazyLock;

use indicatif::{ProgressBar, ProgressStyle};
use tengen_game::Stop;

/// A bar that counts `things`. It is hidden unless stderr is a terminal.
pub fn bar(things: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{bar:24}} {{pos}}/{{len}} {things}, {{eta}} left  {{wide_msg}}"
    ));
    ProgressBar::no_length().with_style(style.expect("the template is well formed"))
}

/// The signal that Ctrl-C raises from now on, in place of ending the process.
pub fn interrupt() -> &'static Stop {
    static STOP: LazyLock<Stop> = LazyLock::new(|| {
        // Where the handler cannot be set, a signal ends the process, and what is stored survives that too.
        let _ = ctrlc::set_handler(|| STOP.raise());
        Stop::default()
    });
    &STOP
}

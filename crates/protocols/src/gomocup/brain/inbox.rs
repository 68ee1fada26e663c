//! Reads commands on a thread of its own, so that a search can be interrupted by what comes next.

use std::io::Read;
use std::sync::mpsc::{self, Receiver, TrySendError};
use std::thread;
use std::time::Duration;

use tengen_game::Stop;

use super::command::{self, Command};
use super::error::Refusal;
use crate::lines::Lines;

/// The most commands that wait their turn. More than that stops the search that holds them up.
const BACKLOG: usize = 256;
/// How long the searches of a piped script may go on after its last line.
const GRACE: Duration = Duration::from_millis(200);

/// How later input bears on one command.
#[derive(Clone, Default)]
pub(super) struct Signals {
    /// Its search must answer now.
    pub stop: Stop,
    /// Another command has come.
    pub superseded: Stop,
    /// The manager has sent `END`, and wants no answer to a search that is under way.
    pub dismissed: Stop,
}

/// The commands on `input`, in order. The last is always [`Command::End`].
pub(super) fn listen(input: impl Read + Send + 'static) -> Receiver<(Result<Command, Refusal>, Signals)> {
    let (sender, receiver) = mpsc::sync_channel(BACKLOG);
    thread::spawn(move || {
        let mut lines = Lines::new(input);
        let mut signals = Signals::default();
        loop {
            let scripted = lines.has_more();
            let mut heard = false;
            let command = command::read(&mut lines.by_ref().inspect(|_| heard = true));
            std::mem::take(&mut signals.superseded).raise();

            let ends = command == Ok(Command::End);
            if ends && heard && !scripted {
                signals.dismissed.raise();
                signals.stop.raise();
            }
            // Raising the signal and starting a new one stops all earlier searches, and no later one.
            if command == Ok(Command::Stop) {
                std::mem::take(&mut signals.stop).raise();
            }
            if let Err(TrySendError::Full(waiting)) = sender.try_send((command, signals.clone())) {
                std::mem::take(&mut signals.stop).raise();
                if sender.send((waiting.0, signals.clone())).is_err() {
                    return;
                }
            }
            if ends {
                thread::sleep(GRACE);
                return signals.stop.raise();
            }
        }
    });
    receiver
}

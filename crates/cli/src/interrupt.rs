//! Ctrl-C, `kill` and a closed terminal ask a command to stop, and a long one to keep what it has.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// What a shell reports of a command that Ctrl-C ended.
pub(crate) const EXIT_CODE: u8 = 130;
/// `timeout` and shells send one request twice, which must not count as insisting.
const ECHO: Duration = Duration::from_secs(1);

static ASKED: OnceLock<Instant> = OnceLock::new();
static WRITING: Mutex<()> = Mutex::new(());

/// The failure that exits with [`EXIT_CODE`]. It says how far the command got.
#[derive(Debug, thiserror::Error)]
#[error("interrupted {0}")]
pub(crate) struct Interrupted(pub(crate) String);

/// What a command does when it is asked to stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Response {
    /// It ends as soon as no file is half written.
    Exit,
    /// It watches [`is_asked`], and keeps what it has. A later request ends it.
    WindUp,
}

/// To be called once, before any thread starts.
pub(crate) fn catch(response: Response) -> Result<()> {
    #[cfg(unix)]
    block_signals()?;
    let on_request = move || {
        if response == Response::Exit || ASKED.get_or_init(Instant::now).elapsed() >= ECHO {
            let _no_more_files = hold();
            std::process::exit(EXIT_CODE.into());
        }
    };
    ctrlc::set_handler(on_request).context("cannot catch Ctrl-C")
}

pub(crate) fn is_asked() -> bool {
    ASKED.get().is_some()
}

/// No request ends the process while this is held, so none leaves a temporary file behind.
pub(crate) fn hold() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn block_signals() -> Result<()> {
    use std::io::{IsTerminal, stderr};

    use nix::sys::signal::{SigSet, Signal};

    // Blocked, a limit on the size of files fails a write as a full disk does.
    let mut blocked = SigSet::from(Signal::SIGXFSZ);
    // The handler undoes `nohup`, so a run that does not write to a terminal blocks hang-ups.
    if !stderr().is_terminal() {
        blocked.add(Signal::SIGHUP);
    }
    Ok(blocked.thread_block()?)
}

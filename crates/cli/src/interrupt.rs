//! Ctrl-C, `kill` and a closed terminal ask a long command to stop and keep what it has.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// What a shell reports of a command that Ctrl-C ended.
pub(crate) const EXIT_CODE: u8 = 130;
/// `timeout` and shells send one request twice, which must not count as insisting.
const ECHO: Duration = Duration::from_secs(1);

static ASKED: OnceLock<Instant> = OnceLock::new();

/// The failure that exits with [`EXIT_CODE`]. It says how far the command got.
#[derive(Debug, thiserror::Error)]
#[error("interrupted {0}")]
pub(crate) struct Interrupted(pub(crate) String);

/// From now on a request to stop only sets [`is_asked`], and a later one ends the process. To be
/// called once, before any thread starts.
pub(crate) fn catch() -> Result<()> {
    #[cfg(unix)]
    outlast_terminal()?;
    let on_request = || {
        if ASKED.get_or_init(Instant::now).elapsed() >= ECHO {
            std::process::exit(EXIT_CODE.into());
        }
    };
    ctrlc::set_handler(on_request).context("cannot catch Ctrl-C")
}

pub(crate) fn is_asked() -> bool {
    ASKED.get().is_some()
}

/// The handler undoes `nohup`, so a run that does not write to a terminal blocks hang-ups.
#[cfg(unix)]
fn outlast_terminal() -> Result<()> {
    use std::io::{IsTerminal, stderr};

    use nix::sys::signal::{SigSet, Signal};

    if !stderr().is_terminal() {
        SigSet::from(Signal::SIGHUP).thread_block()?;
    }
    Ok(())
}

//! What the threads that watch the server and the clients have to tell.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::Error;

/// How often a wait looks up to see whether it should stop.
pub(super) const GLANCE: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(super) enum News {
    /// The server printed this.
    Line(String),
    /// The server's output has ended.
    Silence,
    /// The answer to a join: welcome, or why not.
    Verdict(Result<(), String>),
    /// The person's client asks to join under this name.
    PersonCame(String),
    PersonLeft,
    PhaseStarts,
    GameOver,
    /// A connection to the server broke, for this reason.
    Lost(String),
}

#[derive(Debug)]
pub(super) struct Inbox {
    pub(super) sender: Sender<News>,
    receiver: Receiver<News>,
    pub(super) is_stopped: fn() -> bool,
}

impl Inbox {
    pub(super) fn new(is_stopped: fn() -> bool) -> Self {
        let (sender, receiver) = channel();
        Self { sender, receiver, is_stopped }
    }

    /// The next news, unless `patience` has passed `since`.
    pub(super) fn next(&self, since: Instant, patience: Duration) -> Result<Option<News>, Error> {
        while !(self.is_stopped)() {
            if since.elapsed() >= patience {
                return Ok(None);
            }
            if let Ok(news) = self.receiver.recv_timeout(GLANCE) {
                return Ok(Some(news));
            }
        }
        Err(Error::Stopped)
    }
}

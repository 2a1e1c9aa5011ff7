//! Asking things of the server, and waiting for them.

use std::time::{Duration, Instant};

use super::Error;
use super::inbox::{Inbox, News};
use super::protocol::Release;
use super::server::{MARK, Server, is_chatter};

/// How long a server that has dropped a client gets to show that it has died.
const LAST_BREATH: Duration = Duration::from_secs(1);

/// The server, with all that has been heard of it.
#[derive(Debug)]
pub(super) struct Host {
    server: Server,
    pub(super) inbox: Inbox,
    /// Known once it has greeted.
    pub(super) release: Release,
    /// The oldest that loads the game.
    needed: (u32, u32),
    pub(super) patience: Duration,
    /// Whether a phase has started since this was last cleared.
    pub(super) is_new_phase: bool,
    /// Whether there is no more to play, and whether that is because the game itself has ended.
    pub(super) is_over: bool,
    pub(super) is_game_over: bool,
}

impl Host {
    pub(super) const fn new(
        server: Server,
        inbox: Inbox,
        patience: Duration,
        needed: (u32, u32),
    ) -> Self {
        Self {
            server,
            inbox,
            release: Release(0),
            needed,
            patience,
            is_new_phase: false,
            is_over: false,
            is_game_over: false,
        }
    }

    /// The next news within `patience` of `since`, after taking note of it.
    pub(super) fn hear(
        &mut self,
        since: Instant,
        patience: Duration,
    ) -> Result<Option<News>, Error> {
        let news = self.inbox.next(since, patience)?;
        match &news {
            Some(News::Line(line)) => {
                if let Some(release) = Release::greeting(line).transpose()? {
                    let (save, server) = (self.needed, (3, release.0));
                    if server < save {
                        return Err(Error::SaveVersion { save, server });
                    }
                    self.release = release;
                }
                self.server.hear(line);
            }
            Some(News::Silence) => return Err(self.server.death()),
            Some(News::Lost(cause)) => return Err(self.blame(cause.clone())),
            Some(News::PhaseStarts) => self.is_new_phase = true,
            Some(News::GameOver) => (self.is_over, self.is_game_over) = (true, true),
            Some(News::PersonLeft) => self.is_over = true,
            Some(News::Verdict(_) | News::PersonCame(_)) | None => {}
        }
        Ok(news)
    }

    /// Waits for the server to do `what`, which is when `is_done` makes something of a piece of news.
    pub(super) fn wait<T>(
        &mut self,
        what: &'static str,
        mut is_done: impl FnMut(News) -> Option<T>,
    ) -> Result<T, Error> {
        let (since, patience) = (Instant::now(), self.patience);
        loop {
            let news = self.hear(since, patience)?.ok_or(Error::Hung { what, patience })?;
            if let Some(outcome) = is_done(news) {
                return Ok(outcome);
            }
        }
    }

    /// Types `command`, and returns what the server printed until it was done with it.
    pub(super) fn ask(&mut self, what: &'static str, command: &str) -> Result<Vec<String>, Error> {
        // An answer has no mark at its end, but the next command's answer can serve as one.
        self.server.tell(&format!("{command}\nshow {MARK}"));
        let mut answer = Vec::new();
        self.wait(what, |news| {
            let News::Line(line) = news else { return None };
            if line.starts_with(MARK) {
                return Some(());
            }
            answer.push(line);
            None
        })?;
        answer.retain(|line| !is_chatter(line) && line != command);
        Ok(answer)
    }

    /// The error for a broken connection: the server's death, if that is behind it.
    pub(super) fn blame(&mut self, cause: String) -> Error {
        let since = Instant::now();
        while let Ok(Some(news)) = self.inbox.next(since, LAST_BREATH) {
            match news {
                News::Line(line) => self.server.hear(&line),
                News::Silence => return self.server.death(),
                _ => {}
            }
        }
        Error::Lost(cause)
    }
}

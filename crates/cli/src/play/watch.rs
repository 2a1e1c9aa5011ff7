//! What a person can follow while a game runs: the status file, and the log of iterations.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use arena::world::TeamId;

use super::session::Session;
use crate::output;

const REWRITE_EVERY: Duration = Duration::from_millis(200);

/// Rewrites `--status` several times a second.
pub(super) struct LiveStatus<'a> {
    path: &'a Path,
    due: Instant,
}

impl<'a> LiveStatus<'a> {
    /// `None` for a pipe or a device, which cannot be rewritten and so gets only the last report.
    pub(super) fn new(path: &'a Path) -> Option<Self> {
        (!output::is_stream(path)).then(|| Self { path, due: Instant::now() })
    }

    pub(super) fn observe(&mut self, session: &Session) -> Result<()> {
        if Instant::now() >= self.due {
            output::write(self.path, session.status())?;
            self.due = Instant::now() + REWRITE_EVERY;
        }
        Ok(())
    }
}

/// Logs each iteration that a bot begins.
pub(super) struct IterationLog(Vec<u64>);

impl IterationLog {
    pub(super) fn new(session: &Session) -> Self {
        Self(session.seats.iter().map(|seat| seat.bot.iteration()).collect())
    }

    pub(super) fn observe(&mut self, session: &Session) {
        for ((TeamId(team), seat), logged) in session.teams().zip(&mut self.0) {
            let (iteration, timer) = (seat.bot.iteration(), seat.bot.timer());
            if std::mem::replace(logged, iteration) != iteration {
                let (tick, ai) = (session.arena.tick(), &seat.ai);
                output::note(format_args!(
                    "tick {tick}: team {team} ({ai}) begins iteration {iteration}, timer {timer}"
                ));
            }
        }
    }
}

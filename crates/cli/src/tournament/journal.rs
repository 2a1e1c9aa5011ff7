//! A temporary file that gets each game as it ends, so that even a killed run can be resumed.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use serde::Serialize;

use super::results::{Played, Results};
use crate::output;

/// A line of JSON with the results so far, and then a line for each game.
pub(super) struct Journal {
    path: PathBuf,
    /// `None` after a failure, since a line may follow only a whole one.
    file: Mutex<Option<File>>,
}

impl Journal {
    pub(super) fn begin(results: &Results) -> Result<Self> {
        let mut file = tempfile::Builder::new().prefix("tournament-").suffix(".json").tempfile()?;
        append(file.as_file_mut(), results)?;
        let (file, path) = file.keep()?;
        Ok(Self { path, file: Mutex::new(Some(file)) })
    }

    pub(super) fn record(&self, game: &Played) {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(Err(error)) = file.as_mut().map(|file| append(file, game)) {
            let path = self.path.display();
            output::note(format_args!("warning: {path} gets no further games: {error}"));
            *file = None;
        }
    }

    /// The command that plays the games which it lacks.
    pub(super) fn resume(&self) -> String {
        output::command_line(["margrave", "tournament", "--resume", &self.path.to_string_lossy()])
    }

    pub(super) fn discard(self) {
        drop(self.file);
        // The results are out, so a file that stays costs nothing.
        let _ = fs::remove_file(self.path);
    }
}

fn append(file: &mut File, line: &impl Serialize) -> Result<()> {
    Ok(file.write_all((serde_json::to_string(line)? + "\n").as_bytes())?)
}

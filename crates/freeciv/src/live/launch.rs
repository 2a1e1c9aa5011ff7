//! How a session is to be run.

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::Error;

/// The server to run, and for how long.
#[derive(Debug)]
#[must_use]
pub struct Launch {
    pub(super) command: Command,
    pub(super) folder: PathBuf,
    pub(super) port: u16,
    pub(super) turns: Option<u32>,
    pub(super) patience: Duration,
    pub(super) is_stopped: fn() -> bool,
    pub(super) person: Option<(u16, TcpListener)>,
}

impl Launch {
    /// `command` names `freeciv-server`, without arguments. `folder` is an empty one that the server
    /// may write in. It also serves as the server's home, so set `FREECIV_DATA_PATH` on `command` if
    /// the ruleset is in the user's own folder.
    pub fn new(command: Command, folder: &Path) -> Self {
        Self {
            command,
            folder: folder.into(),
            port: 0,
            turns: None,
            patience: Duration::from_mins(2),
            is_stopped: || false,
            person: None,
        }
    }

    /// Sets the server's port on 127.0.0.1. The default, 0, takes a free one.
    pub fn port(self, port: u16) -> Self {
        Self { port, ..self }
    }

    /// Stops after `turns` turns, raising the save's `endturn` if it comes sooner. By default the
    /// game is played to its end.
    pub fn turns(self, turns: u32) -> Self {
        Self { turns: Some(turns), ..self }
    }

    /// Sets how long the server may take over a turn or a command: 2 minutes by default.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Makes any wait end with [`Error::Stopped`] soon after `is_stopped` comes true.
    pub fn stop_when(self, is_stopped: fn() -> bool) -> Self {
        Self { is_stopped, ..self }
    }

    /// Lets a person play `player` with their own client, which is to connect to `port` of
    /// 127.0.0.1. Its traffic is passed on, and the player's tasks are slipped in. The game starts
    /// when it has joined, and ends when it leaves.
    ///
    /// # Errors
    /// If the port is in use.
    pub fn person(self, player: u16, port: u16) -> Result<Self, Error> {
        Ok(Self { person: Some((player, listen(port)?)), ..self })
    }
}

pub(super) fn listen(port: u16) -> Result<TcpListener, Error> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| Error::Port { port, cause })
}

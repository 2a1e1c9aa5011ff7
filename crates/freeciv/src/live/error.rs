use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// Why a game could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server's program could not be run.
    #[error("cannot run {}: {cause}", .program.display())]
    NoServer {
        /// What was tried.
        program: PathBuf,
        /// Why it failed.
        cause: io::Error,
    },
    /// Something else has this port, or it may not be used.
    #[error("cannot listen on port {port} of 127.0.0.1: {cause}; choose another port")]
    Port {
        /// The port.
        port: u16,
        /// Why it failed.
        cause: io::Error,
    },
    /// The server will not run with the rights of root.
    #[error("the Freeciv server refuses to run as root; run this as an ordinary user")]
    Root,
    /// The server is of this version, whose protocol is not known.
    #[error("the server is Freeciv version {0}, but only 3.0, 3.1 and 3.2 can be joined")]
    ServerVersion(String),
    /// The save needs a later release than the server's.
    #[error("the save is of Freeciv version {}.{}, which a server of {}.{} cannot load", .save.0, .save.1, .server.0, .server.1)]
    SaveVersion {
        /// The oldest release that loads it.
        save: (u32, u32),
        /// The server's.
        server: (u32, u32),
    },
    /// The server turned a client away, for this reason.
    #[error("the server refused to let a client join: {0}")]
    JoinRefused(String),
    /// The server did not do as it was told.
    #[error("the server refused to {what}: {answer}")]
    Refused {
        /// What was asked.
        what: String,
        /// What it said.
        answer: String,
    },
    /// The player of this number cannot be played, for this reason.
    #[error("player {0} {1}")]
    Player(u16, &'static str),
    /// The server ended by itself.
    #[error("the server died ({status}); its last words: {last_words}")]
    Died {
        /// Its exit code or signal.
        status: String,
        /// Its last lines.
        last_words: String,
    },
    /// The server gave no answer in time.
    #[error("the server hangs: no answer for {} s, while waiting for it to {what}", .patience.as_secs())]
    Hung {
        /// What it should have done.
        what: &'static str,
        /// How long it had.
        patience: Duration,
    },
    /// A connection broke, for this reason, though the server lives.
    #[error("the connection to the server was lost: {0}")]
    Lost(String),
    /// A save that the server wrote cannot be read or used.
    #[error("the server's save: {0}")]
    Save(#[from] crate::Error),
    /// A file or socket of the session failed.
    #[error("cannot talk to the server: {0}")]
    Io(#[from] io::Error),
    /// The test given to [`Launch::stop_when`](super::Launch::stop_when) came true.
    #[error("stopped on request")]
    Stopped,
}

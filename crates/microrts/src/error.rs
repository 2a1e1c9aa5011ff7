/// Why a connection cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading or writing failed.
    #[error("the connection failed: {0}")]
    Io(#[from] std::io::Error),
    /// The game hung up before it had ended.
    #[error("the connection was dropped in the middle of a game")]
    Dropped,
    /// A line has no end within this many bytes.
    #[error("a line is longer than {0} bytes")]
    EndlessLine(usize),
    /// A line is not what the protocol has in its place.
    #[error("{0}")]
    Malformed(String),
    /// No player could be made for the game's rules.
    #[error("{0}")]
    Player(String),
}

pub(crate) fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::Malformed(cause.to_string())
}

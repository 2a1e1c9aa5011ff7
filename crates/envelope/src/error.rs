/// Why bytes were refused. The texts follow a subject, as in "the save is damaged: it is cut short".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// They do not begin with the signature.
    #[error("it is something else")]
    Foreign,
    /// They have this version, which a later release writes.
    #[error("it has format {0}, which needs a later release")]
    Newer(u8),
    /// They end too soon.
    #[error("it is cut short")]
    CutShort,
    /// They do not match their checksum, or go on past their end.
    #[error("it is altered")]
    Altered,
    /// They do not match their checksum, in a [`FirstFrame::Summed`](crate::FirstFrame::Summed), which has
    /// no length to say why.
    #[error("it is cut short or altered")]
    CutShortOrAltered,
}

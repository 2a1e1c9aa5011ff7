//! Saved state: a signature, a version byte, and then CBOR. CBOR names its fields, so a later release
//! can add one with a default and still read this.

use crate::Bot;

const SIGNATURE: &[u8] = b"margrave bot\n";
const VERSION: u8 = 1;

/// Why saved state was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It does not begin as a saved bot does.
    #[error("this is not a saved bot")]
    Foreign,
    /// It is of a format that this release does not know.
    #[error("the bot was saved in format {0}, but this release reads only format {VERSION}")]
    Version(u8),
    /// It is cut short or altered.
    #[error("the saved bot is damaged: {0}")]
    Damaged(String),
}

impl Bot {
    /// All of its state, with its settings and the orders that it has not yet sent. Its
    /// [`World`](crate::world::World) is the host's to save.
    #[expect(clippy::missing_panics_doc, reason = "plain data always encodes into memory")]
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = [SIGNATURE, &[VERSION]].concat();
        ciborium::into_writer(&self.0, &mut bytes).expect("writing to a vector cannot fail");
        bytes
    }

    /// The bot that [`save`](Self::save) described. It goes on exactly as that one would have.
    ///
    /// # Errors
    /// If `bytes` are not a whole saved bot of a known format.
    pub fn restore(bytes: &[u8]) -> Result<Self, RestoreError> {
        let body = bytes.strip_prefix(SIGNATURE).and_then(<[u8]>::split_first);
        let (&version, mut body) = body.ok_or(RestoreError::Foreign)?;
        if version != VERSION {
            return Err(RestoreError::Version(version));
        }
        let cause = match ciborium::from_reader(&mut body) {
            Ok(state) if body.is_empty() => return Ok(Self(state)),
            Ok(_) => "there is more after its end".to_owned(),
            Err(ciborium::de::Error::Io(_)) => "it is cut short".to_owned(),
            Err(ciborium::de::Error::Semantic(_, cause)) => cause,
            Err(_) => "its structure is broken".to_owned(),
        };
        Err(RestoreError::Damaged(cause))
    }
}

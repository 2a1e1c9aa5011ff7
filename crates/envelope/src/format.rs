use alloc::vec::Vec;

use crate::Error;

/// A kind of stored bytes, at the version that this release writes.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    signature: &'static [u8],
    version: u8,
    first: Option<FirstFrame>,
}

/// A frame without a length, in which version 1 of a format was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FirstFrame {
    /// The signature, the version and the body. Only the body's reader can find damage.
    Bare,
    /// The same, and then the little-endian CRC-32 of all that.
    Summed,
}

/// What was in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opened<'a> {
    /// From 1 to the format's own.
    pub version: u8,
    /// What was sealed.
    pub body: &'a [u8],
}

impl Format {
    /// A format that writes `version`, and opens that and all from 1 up to it.
    pub const fn new(signature: &'static [u8], version: u8) -> Self {
        Self { signature, version, first: None }
    }

    /// The same, where version 1 is in `frame`. The format's own version must be a later one.
    #[must_use]
    pub const fn with_first(mut self, frame: FirstFrame) -> Self {
        self.first = Some(frame);
        self
    }

    /// Whether `bytes` begin with the signature.
    pub fn claims(self, bytes: &[u8]) -> bool {
        bytes.starts_with(self.signature)
    }

    /// `body` in its frame.
    pub fn seal(self, body: &[u8]) -> Vec<u8> {
        let length = (body.len() as u64).to_le_bytes();
        let head = [self.signature, &[self.version], &length].concat();
        [&head[..], &sum(&head), body, &sum(body)].concat()
    }

    /// The version and the body of sealed `bytes`.
    ///
    /// # Errors
    /// If they are of another kind or a later version, or are not as they were written.
    pub fn open(self, bytes: &[u8]) -> Result<Opened<'_>, Error> {
        let Some(rest) = bytes.strip_prefix(self.signature) else {
            let ends_in_signature = !bytes.is_empty() && self.signature.starts_with(bytes);
            return Err(if ends_in_signature { Error::CutShort } else { Error::Foreign });
        };
        let (&version, rest) = rest.split_first().ok_or(Error::CutShort)?;
        let body = match (version, self.first) {
            (0, _) => return Err(Error::Altered),
            _ if version > self.version => return Err(Error::Newer(version)),
            (1, Some(FirstFrame::Bare)) => rest,
            (1, Some(FirstFrame::Summed)) => summed_body(bytes, rest)?,
            _ => measured_body(bytes, rest)?,
        };
        Ok(Opened { version, body })
    }
}

/// `rest` is what follows the version in `bytes`.
fn summed_body<'a>(bytes: &[u8], rest: &'a [u8]) -> Result<&'a [u8], Error> {
    let (body, stated) = rest.split_last_chunk().ok_or(Error::CutShort)?;
    let is_whole = sum(&bytes[..bytes.len() - stated.len()]) == *stated;
    is_whole.then_some(body).ok_or(Error::CutShortOrAltered)
}

/// `rest` is what follows the version in `bytes`.
fn measured_body<'a>(bytes: &[u8], rest: &'a [u8]) -> Result<&'a [u8], Error> {
    let (length, rest) = rest.split_first_chunk().ok_or(Error::CutShort)?;
    let head = &bytes[..bytes.len() - rest.len()];
    let rest = after_sum(head, rest)?;
    let length = usize::try_from(u64::from_le_bytes(*length)).unwrap_or(usize::MAX);
    let (body, rest) = rest.split_at_checked(length).ok_or(Error::CutShort)?;
    after_sum(body, rest)?.is_empty().then_some(body).ok_or(Error::Altered)
}

/// Takes the checksum of `covered` off the front of `rest`.
fn after_sum<'a>(covered: &[u8], rest: &'a [u8]) -> Result<&'a [u8], Error> {
    let (stated, rest) = rest.split_first_chunk().ok_or(Error::CutShort)?;
    (sum(covered) == *stated).then_some(rest).ok_or(Error::Altered)
}

fn sum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

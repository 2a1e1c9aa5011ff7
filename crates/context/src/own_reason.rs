use std::fmt::{self, Display, Write};

use arrayvec::ArrayString;

const ELLIPSIS: char = '…';

/// The words of a [`Reason::own`](crate::Reason::own), held in place so that a reason stays `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct OwnReason(ArrayString<{ Self::MAX_BYTES }>);

impl OwnReason {
    /// The longest text that is kept whole, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 100;

    pub(crate) fn new(words: impl Display) -> Self {
        let mut kept = Filling(ArrayString::new());
        if write!(kept, "{words}").is_err() {
            while kept.0.try_push(ELLIPSIS).is_err() {
                kept.0.pop();
            }
        }
        Self(kept.0)
    }

    /// The words.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Keeps as much of a text as fits, where an `ArrayString` would refuse all of it.
struct Filling(ArrayString<{ OwnReason::MAX_BYTES }>);

impl Write for Filling {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = text.floor_char_boundary(self.0.remaining_capacity());
        self.0.push_str(&text[..fitting]);
        if fitting == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

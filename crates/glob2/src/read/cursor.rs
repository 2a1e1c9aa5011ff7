use world::Pos;

use crate::error::{ReadError, Result};

/// Reads big-endian values from the front of a file.
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    length: usize,
    /// The file's minor version, which switches fields on and off.
    pub(super) version: u32,
    /// The part being read, for errors.
    pub(super) section: &'static str,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, length: bytes.len(), version: 0, section: "header" }
    }

    fn truncated(&self) -> ReadError {
        ReadError::Truncated { section: self.section, length: self.length }
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| self.truncated())
    }

    pub(super) fn skip(&mut self, count: usize) -> Result<()> {
        self.take(count).map(drop)
    }

    /// Skips a field that files have from `version` on.
    pub(super) fn skip_since(&mut self, version: u32, count: usize) -> Result<()> {
        self.skip(if self.version >= version { count } else { 0 })
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (head, rest) = self.rest.split_first_chunk().ok_or_else(|| self.truncated())?;
        self.rest = rest;
        Ok(*head)
    }

    pub(super) fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub(super) fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_be_bytes)
    }

    /// A 32-bit value, clamped to `0..=most`.
    pub(super) fn small(&mut self, most: u8) -> Result<u8> {
        Ok(self.i32()?.clamp(0, most.into()) as u8)
    }

    /// A 32-bit value that must not exceed `most`.
    pub(super) fn at_most(&mut self, most: usize, field: &'static str) -> Result<usize> {
        let value = self.u32()?;
        let error = ReadError::Value { field, value: value.cast_signed().into() };
        usize::try_from(value).ok().filter(|&value| value <= most).ok_or(error)
    }

    pub(super) fn pos(&mut self) -> Result<Pos> {
        Ok(Pos::new(self.i32()?, self.i32()?))
    }

    /// A count, and that many items of `size` bytes.
    pub(super) fn list(&mut self, size: usize) -> Result<&'a [u8]> {
        let count = self.u32()? as usize;
        self.take(count.saturating_mul(size))
    }

    pub(super) fn expect(&mut self, mark: &'static str) -> Result<()> {
        let offset = self.length - self.rest.len();
        let found = self.take(mark.len())? == mark.as_bytes();
        found.then_some(()).ok_or(ReadError::Mark { mark, offset })
    }
}

//! Reading files, compressed or not, with the file named in every error.

use std::borrow::Cow;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use liblzma::read::XzDecoder;
use niffler::Format;

/// The most that a file may unpack to.
const MAX_MIB: u64 = 256;
/// Enough for a Moving AI map of 8,192 tiles squared.
const MAX_TEXT_MIB: usize = 72;

/// Unpacks the file at `path` and hands its bytes to `parse`.
pub(crate) fn load<T, E>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, E>) -> Result<T>
where
    E: Into<anyhow::Error>,
{
    unpack(path).and_then(|bytes| parse(&bytes).map_err(Into::into)).in_file(path)
}

fn unpack(path: &Path) -> Result<Vec<u8>> {
    ensure!(!path.is_dir(), "this is a folder, not a file");
    let (reader, _) = unpacker(File::open(path)?)?;
    let limit = MAX_MIB << 20;
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| {
        let cut =
            if error.kind() == ErrorKind::UnexpectedEof { ", which is cut short" } else { "" };
        anyhow::Error::new(error).context(format!("cannot unpack the file{cut}"))
    })?;
    ensure!(bytes.len() as u64 <= limit, "the file holds over {MAX_MIB} MiB, which is the limit");
    Ok(bytes)
}

/// A reader of what `file` holds, and whether that is compressed.
pub(crate) fn unpacker<'a>(file: impl Read + 'a) -> Result<(Box<dyn Read + 'a>, bool)> {
    match niffler::sniff(Box::new(file)) {
        // niffler's own reader would stop after the first of several streams.
        Ok((packed, Format::Lzma)) => Ok((Box::new(XzDecoder::new_multi_decoder(packed)), true)),
        Ok((packed, format)) => Ok((niffler::get_reader(packed)?.0, format != Format::No)),
        Err(niffler::Error::FileTooShort) => bail!("the file is empty or cut short"),
        Err(error) => Err(error.into()),
    }
}

/// The text of a file, in UTF-8 or whatever its byte-order mark says.
pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    ensure!(
        bytes.len() <= MAX_TEXT_MIB << 20,
        "the text is over {MAX_TEXT_MIB} MiB, which is the limit"
    );
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

/// Puts a file's name in front of an error.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().context(path.display().to_string()))
    }
}

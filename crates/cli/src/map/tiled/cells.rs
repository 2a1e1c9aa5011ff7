//! The numbers of a layer's tiles.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::ZlibDecoder;

use crate::input;

/// The highest four bits of a number say how its tile is flipped or turned.
const TILE_BITS: u32 = u32::MAX >> 4;

#[derive(Clone, Copy)]
pub(super) enum Packing {
    Decimal,
    Base64,
    Zlib,
    /// gzip or zstd.
    Stream,
}

impl Packing {
    pub(super) fn new(encoding: Option<&str>, compression: Option<&str>) -> Result<Self> {
        Ok(match (encoding.unwrap_or_default(), compression.unwrap_or_default()) {
            ("" | "csv", _) => Self::Decimal,
            ("base64", "") => Self::Base64,
            ("base64", "zlib") => Self::Zlib,
            ("base64", "gzip" | "zstd") => Self::Stream,
            ("base64", other) => bail!("its compression {other:?} is not known"),
            (other, _) => bail!("its encoding {other:?} is not known"),
        })
    }
}

/// The `count` tiles of `text` in plain Base64, none of them flipped.
pub(super) fn repack(text: &str, packing: Packing, count: usize) -> Result<String> {
    let decoded = || {
        let unbroken: String = text.split_whitespace().collect();
        BASE64_STANDARD.decode(unbroken).context("its tiles are not valid Base64")
    };
    let mut bytes = match packing {
        Packing::Decimal => decimals(text)?,
        Packing::Base64 => decoded()?,
        Packing::Zlib => unpack(ZlibDecoder::new(&decoded()?[..]), count)?,
        Packing::Stream => unpack(input::unpacker(&decoded()?[..])?.0, count)?,
    };
    ensure!(bytes.len() <= 4 * count, "it has more than the {count} tiles that its size gives");
    ensure!(
        bytes.len() == 4 * count,
        "it has {} tiles, but its size gives {count}",
        bytes.len() / 4
    );
    for tile in bytes.as_chunks_mut().0 {
        *tile = (u32::from_le_bytes(*tile) & TILE_BITS).to_le_bytes();
    }
    Ok(BASE64_STANDARD.encode(bytes))
}

fn decimals(text: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for word in text.split(',').flat_map(str::split_whitespace) {
        let tile: u32 =
            word.parse().ok().with_context(|| format!("{word:.20?} is no tile's number"))?;
        bytes.extend(tile.to_le_bytes());
    }
    Ok(bytes)
}

/// Stops a byte past `count` tiles.
fn unpack(reader: impl Read, count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(4 * count as u64 + 1).read_to_end(&mut bytes).context("cannot unpack its tiles")?;
    Ok(bytes)
}

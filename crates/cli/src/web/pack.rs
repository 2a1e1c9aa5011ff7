//! Bulky data as short text, which a browser's `DecompressionStream` unpacks.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(crate) struct Packed(String);

impl Packed {
    pub(crate) fn bytes(bytes: &[u8]) -> Self {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
        let deflated = encoder.write_all(bytes).and_then(|()| encoder.finish());
        Self(STANDARD.encode(deflated.expect("writing to memory cannot fail")))
    }

    pub(crate) fn json(value: &impl Serialize) -> Self {
        Self::bytes(&serde_json::to_vec(value).expect("the report is plain data"))
    }

    /// Neighbouring distances differ by little, so their differences deflate well.
    pub(crate) fn differences(values: impl Iterator<Item = u16>) -> Self {
        let differences = values.scan(0, |last, value| {
            Some(value.wrapping_sub(std::mem::replace(last, value)).to_le_bytes().into())
        });
        let (low, high): (Vec<u8>, Vec<u8>) = differences.unzip();
        Self::bytes(&[low, high].concat())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}

//! Changes to valid bytes.

use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// Up to `most` values.
pub fn several<T>(
    input: &mut Unstructured,
    most: usize,
    mut one: impl FnMut(&mut Unstructured) -> Result<T>,
) -> Result<Vec<T>> {
    (0..input.int_in_range(0..=most)?).map(|_| one(input)).collect()
}

/// `valid` with a few stretches replaced. Random bytes would rarely get far into a saved state.
pub fn damaged(input: &mut Unstructured, valid: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = valid.to_vec();
    for _ in 0..input.int_in_range(1..=4)? {
        let start = input.choose_index(bytes.len())?;
        let end = bytes.len().min(start + input.int_in_range(1..=3)?);
        let replacement = match input.int_in_range(0..=3)? {
            // The largest 32-bit number, as postcard writes it.
            0 => vec![0xff, 0xff, 0xff, 0xff, 0x0f],
            1 => several(input, 6, |input| input.arbitrary())?,
            _ => input.bytes(end - start)?.to_vec(),
        };
        bytes.splice(start..end, replacement);
    }
    Ok(bytes)
}

/// Writes the little-endian CRC-32 that ends a saved state anew, as a liar would.
pub fn reseal(bytes: &mut [u8]) {
    if let Some((body, sum)) = bytes.split_last_chunk_mut() {
        *sum = crc32fast::hash(body).to_le_bytes();
    }
}

//! What the fuzz targets share.

pub mod freeciv;

use arena::Arena;
use bot::{Bot, Profile};
use gradients::{Grid, Pos, Topology, Wrap};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// A grid of any kind, up to `width` by `height`.
pub fn grid(input: &mut Unstructured, width: u32, height: u32) -> Result<Grid> {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    // The vector kernels are for Square8, so it gets more of the time.
    let topology = *input.choose(&[Square8, Square8, Square8, Square4, Iso, Hex, IsoHex])?;
    let wrap = *input.choose(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both])?;
    let (width, mut height) = (input.int_in_range(1..=width)?, input.int_in_range(1..=height)?);
    if topology.is_staggered() && wrap.y() {
        height += height % 2;
    }
    Ok(Grid::new(width, height, topology, wrap).unwrap())
}

/// A tile of `grid`.
pub fn tile(input: &mut Unstructured, grid: Grid) -> Result<Pos> {
    Ok(grid.pos(input.choose_index(grid.area())?))
}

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

/// A small game between two built-in profiles, played until there are towns and armies.
pub fn duel() -> (Arena, [Bot; 2]) {
    let mut arena = Arena::new(&arena::generate(1, 64, 2).unwrap(), 2, 1).unwrap();
    let mut bots = ["margrave", "nicowar"].map(|name| built_in(name, 1));
    (0..6500).for_each(|_| arena.step(&mut bots));
    (arena, bots)
}

/// A new bot for Globulation 2.
pub fn built_in(name: &str, seed: u64) -> Bot {
    let profile = Profile::parse(Profile::built_in_toml(name).unwrap()).unwrap();
    Bot::new(&profile, &arena::glob2::catalogue(), seed).unwrap()
}

/// Writes the little-endian CRC-32 that ends a saved state anew, as a liar would.
pub fn reseal(bytes: &mut [u8]) {
    if let Some((body, sum)) = bytes.split_last_chunk_mut() {
        *sum = crc32fast::hash(body).to_le_bytes();
    }
}

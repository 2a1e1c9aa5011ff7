//! What the fuzz targets share.

mod damage;
pub mod freeciv;
mod saves;

use arena::Arena;
use bot::{Bot, Profile};
pub use damage::{damaged, reseal, several};
use gradients::{Grid, Pos, Topology, Wrap};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
pub use saves::{Saves, renumbered};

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

//! Directions as bits of a mask, in the order of `Topology::offsets`, and where they lead.

use alloc::{boxed::Box, vec, vec::Vec};
use core::iter;

use grid::{Grid, Pos, Topology};

/// The directions in `mask`, lowest first.
#[inline]
pub(crate) fn directions(mut mask: u8) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize % 8);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Every direction.
pub(crate) fn all(topology: Topology) -> u8 {
    u8::MAX >> (8 - topology.offsets(0).len())
}

/// The directions that cross an edge.
pub(crate) fn sides(topology: Topology) -> u8 {
    if is_hex(topology) { 0b11_1111 } else { 0b1111 }
}

/// One of each two opposite directions.
pub(crate) fn forward(topology: Topology) -> u8 {
    if is_hex(topology) { 0b01_0110 } else { 0b11_0110 }
}

#[inline]
pub(crate) fn opposite(topology: Topology, direction: usize) -> usize {
    direction ^ if direction >= 4 && is_hex(topology) { 1 } else { 2 }
}

#[inline]
fn is_hex(topology: Topology) -> bool {
    matches!(topology, Topology::Hex | Topology::IsoHex)
}

/// The neighbour of `tile`, which is on the map.
#[inline]
pub(crate) fn neighbour(grid: Grid, tile: Pos, direction: usize) -> Option<Pos> {
    let (dx, dy) = grid.topology().offsets(tile.y)[direction];
    grid.normalize(Pos::new(tile.x + dx, tile.y + dy))
}

/// Finds neighbours by storage index, with no division and no test for rims or seams. Tiles of one
/// class lie alike to those, so they share their offsets.
#[derive(Clone, Debug)]
pub(crate) struct Compass {
    classes: Vec<u8>,
    /// 0 where there is no neighbour.
    offsets: Box<[[i32; 8]; Self::CLASSES]>,
}

impl Compass {
    const CLASSES: usize = 128;

    pub(crate) fn new(grid: Grid) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let mut classes = vec![0; grid.area()];
        let mut offsets = Box::new([[0; 8]; Self::CLASSES]);
        for (y, row) in (0..).zip(classes.chunks_exact_mut(width as usize)) {
            let class = |x| {
                let traits =
                    [x == 0, x == width - 1, y == 0, y == 1, y == height - 2, y == height - 1];
                traits.into_iter().fold(y as u8 % 2, |class, holds| class << 1 | u8::from(holds))
            };
            row.fill(class(1));
            for x in [0, width / 2, width - 1] {
                row[x as usize] = class(x);
                if y < 4 || y >= height - 2 {
                    offsets[usize::from(class(x))] = offsets_at(grid, Pos::new(x, y));
                }
            }
        }
        Self { classes, offsets }
    }

    /// The neighbour of `tile` in each direction, or the tile itself where it has none.
    #[inline]
    pub(crate) fn around(&self, tile: usize) -> impl Fn(usize) -> usize + Copy {
        let offsets = &self.offsets[usize::from(self.classes[tile]) % Self::CLASSES];
        move |direction| tile.wrapping_add_signed(offsets[direction] as isize)
    }
}

fn offsets_at(grid: Grid, tile: Pos) -> [i32; 8] {
    let mut offsets = [0; 8];
    for direction in directions(all(grid.topology())) {
        let to = neighbour(grid, tile, direction).unwrap_or(tile);
        offsets[direction] = (to.y - tile.y) * grid.width() as i32 + to.x - tile.x;
    }
    offsets
}

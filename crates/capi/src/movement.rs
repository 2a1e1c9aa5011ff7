//! How a unit moves: one description for routes, regions, influence and fields.

use std::ffi::c_void;

use routes::{Corners, Grid, Link, Movement, Pos};

use crate::code::decodes;
use crate::raw::{self, POINTER, records};
use crate::shape::{MargravePos, check_area};
use crate::status::Result;

/// The toll of an edge that cannot be crossed.
pub const MARGRAVE_EDGE_CLOSED: u32 = 0xFFFF_FFFF;

/// When a diagonal step is allowed, given the two tiles that it passes between.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveCorners {
    /// Always.
    Cut = 0,
    /// Unless both are obstacles.
    OneOpen = 1,
    /// Only if neither is an obstacle.
    BothOpen = 2,
}
decodes!(MargraveCorners as "corner rule" => Corners { Cut, OneOpen, BothOpen });

/// Stairs, a portal or a ferry. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveLink {
    /// Where it is entered.
    pub from: MargravePos,
    /// Where it leads.
    pub to: MargravePos,
    /// The whole price, which may be 0.
    pub cost: u32,
    /// Not zero if it does not lead back.
    pub one_way: u8,
    /// Zero.
    pub spare: [u8; 3],
}

/// How a unit moves. All zeroes is an open map on which every step costs 1.
///
/// A step costs its step cost times the terrain of the tile that it enters, plus the toll of the edge
/// that it crosses. A walk may begin or end on a barred tile, but never passes through one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveMovement {
    /// Null, or a byte for each tile: not zero where it is barred.
    pub obstacles: *const u8,
    /// Null, or a factor for each tile on the cost of entering it; 0 bars it.
    pub terrain: *const u16,
    /// The length of `obstacles` and of `terrain`, where given.
    pub tile_count: usize,
    /// Steps between tiles that need not be neighbours.
    pub links: *const MargraveLink,
    /// How many links.
    pub link_count: usize,
    /// Null, or what crossing from a tile to one that shares an edge with it adds to a step, or
    /// `MARGRAVE_EDGE_CLOSED`. It is called only until the call that takes it returns. It must
    /// answer alike all that time, and neither throw, jump out, nor use that call's handles.
    pub toll: Option<
        unsafe extern "C" fn(context: *mut c_void, from: MargravePos, to: MargravePos) -> u32,
    >,
    /// What `toll` is given.
    pub context: *mut c_void,
    /// The cost of a step across an edge. Zero means 1.
    pub straight_cost: u16,
    /// The cost of a step across a corner. Zero means the same as across an edge.
    pub diagonal_cost: u16,
    /// A `MargraveCorners`.
    pub corners: u8,
    /// The side of the unit, in tiles; its position is its top left tile. Zero means 1.
    pub unit_size: u8,
    /// Zero.
    pub spare: [u8; 2],
}

records!(MargraveLink: spare = 24, MargraveMovement: spare = 7 * POINTER + 8);

impl MargraveLink {
    fn decode(self) -> Link {
        let link = if self.one_way == 0 { Link::both_ways } else { Link::one_way };
        link(self.from.into(), self.to.into(), self.cost)
    }
}

impl MargraveMovement {
    /// Lends `work` the movement on `grid`. The tiles are not copied, so a short trip is quick on
    /// a map of any size.
    pub(crate) unsafe fn with<T>(
        self,
        grid: Grid,
        work: impl FnOnce(Movement) -> Result<T>,
    ) -> Result<T> {
        let obstacles = unsafe { per_tile(grid, self.obstacles, self.tile_count, "obstacles") }?;
        let terrain = unsafe { per_tile(grid, self.terrain, self.tile_count, "terrain") }?;
        let link_size = size_of::<MargraveLink>();
        let links = unsafe { raw::array(self.links, self.link_count, link_size, "links") }?;
        let links: Vec<_> = links.map(MargraveLink::decode).collect();
        let is_barred =
            obstacles.map(|bytes| move |pos| grid.index(pos).is_some_and(|tile| bytes[tile] != 0));
        let toll = self.toll.map(|toll| {
            move |from: Pos, to: Pos| {
                let toll = unsafe { toll(self.context, from.into(), to.into()) };
                (toll != MARGRAVE_EDGE_CLOSED).then_some(toll)
            }
        });

        let (straight, diagonal) = step_costs(self.straight_cost, self.diagonal_cost);
        let mut movement = Movement::new()
            .step_costs(straight, diagonal)
            .corners(MargraveCorners::decode(self.corners)?)
            .unit_size(self.unit_size.max(1).into())
            .links(&links);
        if let Some(is_barred) = &is_barred {
            movement = movement.obstacles(is_barred);
        }
        if let Some(terrain) = terrain {
            movement = movement.tile_costs(terrain);
        }
        if let Some(toll) = &toll {
            movement = movement.edges(toll);
        }
        work(movement)
    }
}

/// The costs that the header's two numbers stand for.
pub(crate) fn step_costs(straight: u16, diagonal: u16) -> (u16, u16) {
    let straight = straight.max(1);
    (straight, if diagonal == 0 { straight } else { diagonal })
}

/// An optional array with an item for each tile.
pub(crate) unsafe fn per_tile<'a, T>(
    grid: Grid,
    items: *const T,
    count: usize,
    name: &str,
) -> Result<Option<&'a [T]>> {
    if items.is_null() {
        return Ok(None);
    }
    check_area(grid, count, "tile_count")?;
    unsafe { raw::slice(items, count, name) }.map(Some)
}

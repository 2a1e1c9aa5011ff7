use crate::span::Span;
use crate::{Pos, Topology, Wrap};

/// The shape of a map: its size, which tiles touch, and which edges are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Grid {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) topology: Topology,
    pub(crate) wrap: Wrap,
}

impl Grid {
    /// The most tiles that a grid may have: 16,384 squared.
    pub const MAX_TILES: usize = 1 << 28;

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The number of tiles.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Which tiles touch.
    #[inline]
    pub const fn topology(self) -> Topology {
        self.topology
    }

    /// Which edges are joined.
    #[inline]
    pub const fn wrap(self) -> Wrap {
        self.wrap
    }

    /// The tile that `pos` names, wrapped onto the map; `None` past an edge that does not wrap.
    #[inline]
    pub fn normalize(self, pos: Pos) -> Option<Pos> {
        let x = fold(pos.x, self.width, self.wrap.x())?;
        Some(Pos::new(x, fold(pos.y, self.height, self.wrap.y())?))
    }

    /// Where the tile at `pos` is in row-by-row storage, after wrapping.
    #[inline]
    pub fn index(self, pos: Pos) -> Option<usize> {
        self.normalize(pos).map(|tile| self.index_on_map(tile))
    }

    #[inline]
    pub(crate) const fn index_on_map(self, tile: Pos) -> usize {
        tile.y as usize * self.width as usize + tile.x as usize
    }

    /// The position of the tile stored at `index`.
    #[inline]
    pub const fn pos(self, index: usize) -> Pos {
        Pos::new((index as u32 % self.width) as i32, (index as u32 / self.width) as i32)
    }

    /// Every tile, row by row.
    pub fn tiles(self) -> impl Iterator<Item = Pos> + Clone {
        let columns = 0..self.width as i32;
        (0..self.height as i32).flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }

    /// The tiles one step from `pos`, in the order of [`Topology::offsets`]. Where a wrapped side
    /// is under five tiles long, a tile may come twice or be `pos` itself.
    #[inline]
    pub fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        let offsets = self.topology.offsets(pos.y).iter();
        offsets.filter_map(move |&(dx, dy)| self.normalize(pos.offset(dx, dy)))
    }

    /// The columns and rows from `from` to `to`, the short way round.
    #[inline]
    pub fn delta(self, from: Pos, to: Pos) -> (i32, i32) {
        let dx = shortest(i64::from(to.x) - i64::from(from.x), self.width, self.wrap.x());
        (dx, shortest(i64::from(to.y) - i64::from(from.y), self.height, self.wrap.y()))
    }

    /// The steps between two tiles when nothing is in the way.
    #[inline]
    pub fn distance(self, a: Pos, b: Pos) -> u32 {
        self.span(a, b).steps(self.topology)
    }

    /// The short way from `a` to `b`; of two that are as short, the one to the right or down.
    #[doc(hidden)]
    #[inline]
    pub fn span(self, a: Pos, b: Pos) -> Span {
        let (mut dx, dy) = self.delta(a, b);
        if self.topology.is_staggered() {
            let halves = |p: Pos| 2 * i64::from(p.x) + i64::from(p.y & 1);
            dx = shortest(halves(b) - halves(a), 2 * self.width, self.wrap.x());
        }
        Span::new(dx, dy)
    }
}

#[inline]
fn fold(at: i32, side: u32, wraps: bool) -> Option<i32> {
    if (at as u32) < side { Some(at) } else { wraps.then(|| at.rem_euclid(side as i32)) }
}

#[inline]
fn shortest(offset: i64, side: u32, wraps: bool) -> i32 {
    let side = i64::from(side);
    if !wraps {
        return offset.clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32;
    }
    // Offsets between tiles on the map, the usual case, need no division.
    let near = if offset.abs() < side { offset } else { offset % side };
    let forward = if near < 0 { near + side } else { near };
    (if 2 * forward > side { forward - side } else { forward }) as i32
}

//! How a map is cut into cells: squares of 16 by 16 tiles that share their outer rows and columns,
//! so that each step lies within one. The tiles of those four sides are a cell's gates.

use grid::{Grid, Pos};

pub(super) const SIDE: usize = 16;
pub(super) const GATES: usize = 4 * SIDE;
/// The tiles from a cell to the next.
const PERIOD: i32 = SIDE as i32 - 1;

/// The columns or the rows of a map.
#[derive(Clone, Copy, Debug)]
struct Axis {
    tiles: i32,
    cells: i32,
    wraps: bool,
}

impl Axis {
    const fn new(tiles: u32, wraps: bool) -> Self {
        Self {
            tiles: tiles as i32,
            cells: (tiles - 1 + wraps as u32).div_ceil(PERIOD as u32) as i32,
            wraps,
        }
    }

    /// The offset of a cell's last tile, which across a seam is the map's first.
    #[inline]
    fn last(self, cell: i32) -> i32 {
        (self.tiles - 1 + i32::from(self.wraps) - cell * PERIOD).min(PERIOD)
    }

    #[inline]
    const fn tile(self, cell: i32, offset: i32) -> i32 {
        let tile = cell * PERIOD + offset;
        if tile == self.tiles { 0 } else { tile }
    }

    #[inline]
    fn next(self, cell: i32, step: i32) -> Option<i32> {
        let next = cell + step;
        if (0..self.cells).contains(&next) {
            Some(next)
        } else {
            self.wraps.then(|| next.rem_euclid(self.cells))
        }
    }

    /// The one or two cells that have `tile`, each with its offset there.
    #[inline]
    fn cells(self, tile: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
        let cell = (tile / PERIOD).min(self.cells - 1);
        let offset = tile - cell * PERIOD;
        let before = self.next(cell, -1).filter(|_| offset == 0);
        core::iter::once((cell, offset)).chain(before.map(|cell| (cell, self.last(cell))))
    }
}

/// A cell, by its column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellId(i32, i32);

/// A tile of a cell, row by row.
pub(super) type Spot = u8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    columns: Axis,
    rows: Axis,
}

impl Layout {
    pub(super) const fn new(grid: Grid) -> Self {
        Self {
            columns: Axis::new(grid.width(), grid.wrap().x()),
            rows: Axis::new(grid.height(), grid.wrap().y()),
        }
    }

    pub(super) fn all(self) -> impl Iterator<Item = CellId> {
        (0..self.rows.cells).flat_map(move |y| (0..self.columns.cells).map(move |x| CellId(x, y)))
    }

    #[inline]
    pub(super) const fn index(self, CellId(x, y): CellId) -> usize {
        (y * self.columns.cells + x) as usize
    }

    /// The last column and row of a cell.
    #[inline]
    pub(super) fn extent(self, CellId(x, y): CellId) -> (usize, usize) {
        (self.columns.last(x) as usize, self.rows.last(y) as usize)
    }

    /// The position of a spot that is within the cell's extent.
    #[inline]
    pub(super) const fn pos(self, CellId(x, y): CellId, spot: Spot) -> Pos {
        Pos::new(self.columns.tile(x, spot as i32 % 16), self.rows.tile(y, spot as i32 / 16))
    }

    /// The spot of a gate. They go along the top, the right side, the bottom and the left side.
    #[inline]
    pub(super) fn spot(self, cell: CellId, gate: usize) -> Spot {
        let ((right, bottom), along) = (self.extent(cell), gate % SIDE);
        [along, along * SIDE + right, bottom * SIDE + along, along * SIDE][gate / SIDE % 4] as Spot
    }

    /// One of the gates at a spot, if there is any.
    #[inline]
    pub(super) fn gate(self, cell: CellId, spot: Spot) -> Option<usize> {
        let ((right, bottom), x, y) =
            (self.extent(cell), usize::from(spot) % SIDE, usize::from(spot) / SIDE);
        let sides = [
            (y == 0, x),
            (x == right, SIDE + y),
            (y == bottom, 2 * SIDE + x),
            (x == 0, 3 * SIDE + y),
        ];
        sides.into_iter().find_map(|(is_on_it, gate)| is_on_it.then_some(gate))
    }

    /// The cell that shares a side.
    #[inline]
    pub(super) fn beside(self, CellId(x, y): CellId, side: usize) -> Option<CellId> {
        let step = if side == 0 || side == 3 { -1 } else { 1 };
        Some(if side.is_multiple_of(2) {
            CellId(x, self.rows.next(y, step)?)
        } else {
            CellId(self.columns.next(x, step)?, y)
        })
    }

    /// The up to four cells that have `pos`, each with its spot there.
    #[inline]
    pub(super) fn cells(self, pos: Pos) -> impl Iterator<Item = (CellId, Spot)> {
        self.rows.cells(pos.y).flat_map(move |(y, row)| {
            self.columns
                .cells(pos.x)
                .map(move |(x, column)| (CellId(x, y), (16 * row + column) as Spot))
        })
    }

    /// The first of those.
    #[inline]
    pub(super) fn home(self, pos: Pos) -> (CellId, Spot) {
        self.cells(pos).next().unwrap_or_default()
    }
}

//! The geometry of every topology as that of squares.
//!
//! Turned by 45 degrees, isometric tiles are squares with the same numbering of directions, and
//! hexes are squares that have only one of their two diagonals.

use grid::{Corners, Grid, Moves, Pos, Rect, Topology, Wrap};

pub(crate) const NORTH: usize = 0;
pub(crate) const EAST: usize = 1;
pub(crate) const SOUTH: usize = 2;
pub(crate) const WEST: usize = 3;

/// Steps to the east and to the south, on the turned map.
pub(crate) type Span = (i32, i32);

/// Some steps in one direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub(crate) direction: usize,
    pub(crate) steps: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    pub(crate) grid: Grid,
    /// From an even row and from an odd one.
    offsets: [[(i32, i32); 8]; 2],
    /// The same as storage indices.
    pub(crate) strides: [[isize; 8]; 2],
    /// The same on a page of 16 columns.
    pub(super) page_strides: [[i32; 8]; 2],
    /// The most rows that a step crosses.
    pub(crate) rise: i32,
    /// `Cut` where there are no diagonals.
    pub(crate) corners: Corners,
    pub(crate) unit_size: u32,
    pub(crate) has_edges: bool,
    pub(crate) directions: usize,
    /// The step cost of each direction.
    pub(crate) lengths: [u32; 8],
    /// The direction of a diagonal that is worth taking: north-east first, and then clockwise.
    diagonals: [Option<usize>; 4],
    /// The least that it costs to gain a tile along an axis.
    least_straight: u32,
    /// The same along the falling diagonal and along the rising one.
    least_diagonal: [u32; 2],
}

impl Lattice {
    pub(crate) fn new(moves: &Moves) -> Self {
        let (grid, (straight, diagonal)) = (moves.grid(), moves.step_costs());
        let offsets = |row| grid.topology().offsets(row);
        let directions = offsets(0).len();
        let straight = u32::from(straight);
        let diagonal = if directions == 8 { diagonal.into() } else { straight };
        let diagonals = match grid.topology() {
            Topology::Hex => [Some(4), None, Some(5), None],
            Topology::IsoHex => [None, Some(4), None, Some(5)],
            _ if directions == 8 && diagonal <= 2 * straight => [4, 5, 6, 7].map(Some),
            _ => [None; 4],
        };
        let offset = |row, direction| offsets(row).get(direction).copied().unwrap_or_default();
        let offsets = [0, 1].map(|row| core::array::from_fn(|direction| offset(row, direction)));
        let stride = |(dx, dy)| dy as isize * grid.width() as isize + dx as isize;
        Self {
            grid,
            offsets,
            strides: offsets.map(|row| row.map(stride)),
            page_strides: offsets.map(|row| row.map(|(dx, dy)| 16 * dy + dx)),
            rise: if matches!(grid.topology(), Topology::Iso | Topology::IsoHex) { 2 } else { 1 },
            corners: if directions == 8 { moves.corners() } else { Corners::Cut },
            unit_size: moves.unit_size(),
            has_edges: moves.edges().is_some(),
            directions,
            lengths: core::array::from_fn(|at| if at < 4 { straight } else { diagonal }),
            diagonals,
            least_straight: straight.min(diagonal),
            least_diagonal: [1, 0].map(|at| diagonals[at].map_or(2 * straight, |_| diagonal)),
        }
    }

    /// The directions that lead across an edge.
    #[inline]
    pub(crate) const fn sides(&self) -> usize {
        if self.directions == 6 { 6 } else { 4 }
    }

    #[inline]
    pub(crate) const fn all_directions(&self) -> u8 {
        u8::MAX >> (8 - self.directions)
    }

    /// Whether it is a flat map of squares on which, if costs are even, jumps find cheapest routes.
    pub(crate) fn allows_jumps(&self) -> bool {
        let [straight, .., diagonal] = self.lengths;
        self.is_regular() && !self.has_edges && (straight..2 * straight).contains(&diagonal)
    }

    /// Whether a step has the same offset from every tile.
    #[inline]
    pub(crate) fn is_regular(&self) -> bool {
        self.grid.wrap() == Wrap::None && !self.grid.topology().is_staggered()
    }

    /// The positions at which the unit covers `tile`.
    pub(crate) fn covering(&self, tile: Pos) -> Rect {
        let (columns, rows) =
            (self.unit_size.min(self.grid.width()), self.unit_size.min(self.grid.height()));
        Rect::new(tile.offset(1 - columns as i32, 1 - rows as i32), columns, rows)
    }

    /// The part of `area` that is on the map, in pieces of up to 64 rows that cross no seam.
    pub(crate) fn bands(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let (grid, wrap) = (self.grid, self.grid.wrap());
        let columns = pieces(area.origin.x, area.width, grid.width(), wrap.x());
        let rows = pieces(area.origin.y, area.height, grid.height(), wrap.y());
        rows.flat_map(|(top, bottom)| {
            (top..bottom).step_by(64).map(move |y| (y, bottom.min(y + 64)))
        })
        .flat_map(move |(top, bottom)| {
            columns.clone().map(move |(left, right)| {
                Rect::new(Pos::new(left as i32, top as i32), right - left, bottom - top)
            })
        })
    }

    /// The storage index of a position on the map.
    #[inline]
    pub(crate) const fn tile(&self, pos: Pos) -> usize {
        pos.y as usize * self.grid.width() as usize + pos.x as usize
    }

    #[inline]
    pub(crate) fn next(&self, pos: Pos, direction: usize) -> Option<Pos> {
        let (dx, dy) = self.offsets[pos.y as usize % 2][direction % 8];
        self.grid.normalize(Pos::new(pos.x + dx, pos.y + dy))
    }

    /// The offsets of the steps from `pos`.
    #[inline]
    pub(crate) const fn offsets(&self, pos: Pos) -> &[(i32, i32); 8] {
        &self.offsets[pos.y as usize % 2]
    }

    /// The position that lies at `span` from `pos`, if it is on the map.
    pub(crate) fn shifted(&self, pos: Pos, (east, south): Span) -> Option<Pos> {
        if !self.grid.topology().is_staggered() {
            return self.grid.normalize(pos.offset(east, south));
        }
        self.grid.normalize(pos.offset(((pos.y & 1) + east - south) >> 1, east + south))
    }

    /// Whether no step from `pos` can meet a rim or a seam.
    #[inline]
    pub(crate) const fn is_inland(&self, pos: Pos) -> bool {
        let (width, height) = (self.grid.width() as i32, self.grid.height() as i32);
        pos.x >= 1 && pos.x < width - 1 && pos.y >= 2 && pos.y < height - 2
    }

    /// The neighbour of `pos` in a direction that has one.
    #[inline]
    pub(crate) fn beside(&self, pos: Pos, direction: usize) -> Pos {
        self.next(pos, direction).unwrap_or(pos)
    }

    /// The neighbours of `pos`, each with its direction.
    #[inline]
    pub(crate) fn around(&self, pos: Pos) -> impl Iterator<Item = (usize, Pos)> {
        (0..self.directions).filter_map(move |way| Some((way, self.next(pos, way)?)))
    }

    #[inline]
    pub(crate) const fn opposite(&self, direction: usize) -> usize {
        direction ^ if direction >= 4 && self.directions == 6 { 1 } else { 2 }
    }

    /// The way between two positions on the map, the short way round.
    #[inline]
    pub(crate) fn span(&self, from: Pos, to: Pos) -> Span {
        let (width, wrap) = (self.grid.width() as i32, self.grid.wrap());
        let down = shortest(to.y - from.y, self.grid.height() as i32, wrap.y());
        if !self.grid.topology().is_staggered() {
            return (shortest(to.x - from.x, width, wrap.x()), down);
        }
        let halves = 2 * (to.x - from.x) + (to.y & 1) - (from.y & 1);
        let across = shortest(halves, 2 * width, wrap.x());
        ((down + across) >> 1, (down - across) >> 1)
    }

    /// No walk between the two costs less, where every tile costs 1.
    #[inline]
    pub(crate) fn least_cost(&self, from: Pos, to: Pos) -> u64 {
        let (east, south) = self.span(from, to);
        let diagonal = self.least_diagonal[usize::from((east ^ south) < 0)];
        let (east, south) = (east.unsigned_abs(), south.unsigned_abs());
        u64::from(east.abs_diff(south)) * u64::from(self.least_straight)
            + u64::from(east.min(south)) * u64::from(diagonal)
    }

    /// The steps that make up a straight line: the diagonal or else vertical ones, and the rest.
    #[inline]
    pub(crate) fn legs(&self, (east, south): Span) -> [Leg; 2] {
        let leg = |direction, steps| Leg { direction, steps };
        let across = leg(if east < 0 { WEST } else { EAST }, east.unsigned_abs());
        let down = leg(if south < 0 { NORTH } else { SOUTH }, south.unsigned_abs());
        let quadrant = [[1, 0], [2, 3]][usize::from(east < 0)][usize::from(south < 0)];
        let Some(diagonal) = self.diagonals[quadrant] else { return [down, across] };
        let longer = if across.steps > down.steps { across } else { down };
        let both = across.steps.min(down.steps);
        [leg(diagonal, both), leg(longer.direction, longer.steps - both)]
    }

    /// The order in which a route from `pos` tries directions: those that head for `goal`, and then all.
    #[inline]
    pub(crate) fn preferences(&self, pos: Pos, goal: Pos) -> [usize; 10] {
        let [first, second] = self.legs(self.span(pos, goal));
        [first.direction, second.direction, 0, 1, 2, 3, 4, 5, 6, 7]
    }

    /// The inner product of two spans as they lie on the real map, where a side counts 2.
    pub(crate) fn dot(&self, one: Span, other: Span) -> i64 {
        let skew = match self.grid.topology() {
            Topology::Hex => 1,
            Topology::IsoHex => -1,
            _ => 0,
        };
        let times = |a: i32, b: i32| i64::from(a) * i64::from(b);
        2 * (times(one.0, other.0) + times(one.1, other.1))
            + skew * (times(one.0, other.1) + times(one.1, other.0))
    }

    /// Twice the square of the straight distance.
    pub(crate) fn remoteness(&self, from: Pos, to: Pos) -> u64 {
        let span = self.span(from, to);
        self.dot(span, span) as u64
    }

    /// No position between two corners has less [`remoteness`](Self::remoteness) from `pos`.
    #[inline]
    pub(crate) fn remoteness_of_area(&self, pos: Pos, [least, most]: [Pos; 2]) -> u64 {
        let gap = |at: i32, least: i32, most: i32, side: u32, wraps: bool| {
            let (direct, round) =
                ((least - at).max(at - most), side as i32 - (most - at).max(at - least));
            (if wraps { direct.min(round) } else { direct }).max(0) as u64
        };
        let across = gap(pos.x, least.x, most.x, self.grid.width(), self.grid.wrap().x());
        let down = gap(pos.y, least.y, most.y, self.grid.height(), self.grid.wrap().y()).pow(2);
        let halves = (2 * across).saturating_sub(1).pow(2);
        match self.grid.topology() {
            Topology::Iso => halves + down,
            Topology::Hex => halves.midpoint(3 * down),
            Topology::IsoHex => (3 * halves).midpoint(down),
            _ => 2 * (across.pow(2) + down),
        }
    }
}

/// The bounds of one axis of an area: before the seam, and after it.
fn pieces(
    from: i32,
    length: u32,
    side: u32,
    wraps: bool,
) -> impl Iterator<Item = (u32, u32)> + Clone {
    let (mut from, mut length, side) = (i64::from(from), i64::from(length), i64::from(side));
    if wraps {
        (from, length) = (from.rem_euclid(side), length.min(side));
    }
    let clipped =
        move |shift: i64| [from, from + length].map(|at| (at - shift).clamp(0, side) as u32);
    let laps = [0, side].into_iter().take(1 + usize::from(wraps));
    laps.map(clipped).map(<(u32, u32)>::from).filter(|(from, to)| from < to)
}

/// Half way round, the offset keeps its sign, so that a way there is the way back.
#[inline]
const fn shortest(offset: i32, side: i32, wraps: bool) -> i32 {
    if wraps && 2 * offset.abs() > side { offset - side * offset.signum() } else { offset }
}

/// The directions that the corner rule allows, given those in which the neighbour is open.
#[inline]
pub(crate) const fn past_corners(corners: Corners, open: u8) -> u8 {
    let sides = open & 0x0F;
    let next_sides = sides >> 1 | sides << 3;
    match corners {
        Corners::BothOpen => (sides & next_sides) << 4 | 0x0F,
        Corners::OneOpen => (sides | next_sides) << 4 | 0x0F,
        _ => u8::MAX,
    }
}

/// The directions whose bits are set, lowest first.
#[inline]
pub(crate) fn directions(bits: u8) -> impl Iterator<Item = usize> {
    super::bits::ones(bits.into())
}

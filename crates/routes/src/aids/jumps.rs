//! Jump points: on flat maps of squares with even costs, a search stops only where a path may turn.
//!
//! Each straight direction has a bit for each tile, in the order in which a walk meets them, so that
//! the next stop is found 64 tiles at a time. An edit rewrites only the bits around it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use grid::{Pos, Topology, Wrap};

use super::turns::Gait;
use crate::chart::Chart;
use crate::ground::Ground;
use crate::lattice::directions;

/// A sweep pauses after so many steps, so that it is not followed far from the trip.
const SWEEP: u32 = 16;

const OFFSETS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// 64 tiles of a straight walk.
#[derive(Clone, Copy, Debug, Default)]
struct Stretch {
    /// Where a scan ends.
    stops: u64,
    /// Those of the stops that are not dead ends.
    turns: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Square {
    /// A bit for each of the eight neighbours where the unit fits.
    open: u8,
    /// Whether a trip may end here or take a link.
    wanted: bool,
}

/// How the bit of a tile is found for one direction.
#[derive(Clone, Copy, Debug)]
struct Order {
    first: isize,
    per_column: isize,
    per_row: isize,
}

#[derive(Clone, Debug)]
pub(crate) struct Jumps {
    gait: Gait,
    /// [`Gait::onward`] for each direction and neighbourhood.
    onward: Box<[[u8; 256]; 8]>,
    squares: Vec<Square>,
    stretches: Vec<Stretch>,
    orders: [Order; 4],
    width: usize,
    prices: [u32; 8],
    ends: Vec<Pos>,
}

impl Jumps {
    pub(crate) fn suit(chart: &Chart) -> bool {
        let (grid, [straight, .., diagonal]) = (chart.lattice().grid, chart.lattice().lengths);
        chart.is_even()
            && grid.wrap() == Wrap::None
            && matches!(grid.topology(), Topology::Square4 | Topology::Square8)
            && (straight..2 * straight).contains(&diagonal)
    }

    pub(crate) fn new(chart: &Chart) -> Self {
        let grid = chart.lattice().grid;
        let gait =
            if chart.lattice().directions == 4 { Gait::Four } else { Gait::Eight(chart.corners) };
        let onward = |direction| core::array::from_fn(|open| gait.onward(direction, open as u8));
        let [width, height, area] =
            [grid.width() as usize, grid.height() as usize, grid.area()].map(|n| n as isize);
        let order = |first, per_column, per_row| Order { first, per_column, per_row };
        let mut jumps = Self {
            gait,
            onward: Box::new(core::array::from_fn(onward)),
            squares: alloc::vec![Square::default(); grid.area()],
            stretches: alloc::vec![Stretch::default(); (4 * grid.area()).div_ceil(64)],
            orders: [
                order(area - 1, -height, -1),
                order(area, 1, width),
                order(2 * area, height, 1),
                order(4 * area - 1, -1, -width),
            ],
            width: width as usize,
            prices: [0; 8],
            ends: Vec::new(),
        };
        jumps.update(chart, grid.tiles());
        jumps
    }

    /// Follows the chart on `tiles`.
    pub(crate) fn update(&mut self, chart: &Chart, tiles: impl Iterator<Item = Pos>) {
        let lattice = chart.lattice();
        self.prices = lattice.lengths.map(|length| length * u32::from(chart.cheapest_tile()));
        for pos in tiles {
            let fits = |&(dx, dy): &(i32, i32)| {
                lattice.grid.normalize(pos.offset(dx, dy)).is_some_and(|next| chart.fits(next))
            };
            let open = OFFSETS.iter().rev().fold(0, |open, next| open << 1 | u8::from(fits(next)));
            self.squares[lattice.tile(pos)].open = open;
            self.mark(pos, chart.links().leaving(pos).next().is_some());
        }
    }

    /// Makes scans stop on `ends`, in place of those of the last trip.
    pub(crate) fn aim(&mut self, ground: &impl Ground, ends: impl Iterator<Item = Pos>) {
        while let Some(pos) = self.ends.pop() {
            self.mark(pos, ground.links().leaving(pos).next().is_some());
        }
        for pos in ends {
            self.mark(pos, true);
            self.ends.push(pos);
        }
    }

    /// The directions that follow a step in `direction` onto `pos`.
    #[inline]
    pub(crate) fn onward(&self, pos: Pos, direction: usize) -> u8 {
        self.onward[direction % 8][usize::from(self.square(pos).open)]
    }

    /// Whether a path that comes to `pos` in `direction` may have to turn there for an obstacle.
    #[inline]
    pub(crate) fn is_corner(&self, pos: Pos, direction: usize) -> bool {
        self.onward(pos, direction) & !self.gait.natural(direction) != 0
    }

    /// Visits the next stops from `pos` in each of the `ways`, with the cost of getting there and
    /// the direction of the last step.
    #[inline]
    pub(crate) fn leap(&self, pos: Pos, ways: u8, mut visit: impl FnMut(Pos, u32, usize)) {
        for direction in directions(ways) {
            match self.gait.scans(direction) {
                Some(scans) => self.sweep(pos, direction, scans, &mut visit),
                None => self.scan(pos, direction, 0, &mut visit),
            }
        }
    }

    #[inline]
    fn sweep(
        &self,
        mut pos: Pos,
        direction: usize,
        scans: [usize; 2],
        visit: &mut impl FnMut(Pos, u32, usize),
    ) {
        let ((dx, dy), natural) = (OFFSETS[direction % 8], self.gait.natural(direction));
        let mut cost = 0_u32;
        for steps in 1.. {
            pos = Pos::new(pos.x + dx, pos.y + dy);
            cost = cost.saturating_add(self.prices[direction % 8]);
            let onward = self.onward(pos, direction);
            if onward & !natural != 0 || self.square(pos).wanted || steps == SWEEP {
                return visit(pos, cost, direction);
            }
            for scan in scans {
                if onward >> scan & 1 == 1 {
                    self.scan(pos, scan, cost, visit);
                }
            }
            if onward >> direction & 1 == 0 {
                return;
            }
        }
    }

    /// The first step is open. The tile before an obstacle or the rim is a stop, so the scan ends.
    #[inline]
    fn scan(&self, pos: Pos, direction: usize, cost: u32, visit: &mut impl FnMut(Pos, u32, usize)) {
        let from = self.bit(pos, direction);
        let mut word = (from + 1) / 64;
        let mut ahead = self.stretches[word].stops & u64::MAX << ((from + 1) % 64);
        while ahead == 0 {
            word += 1;
            ahead = self.stretches[word].stops;
        }
        let place = ahead.trailing_zeros();
        if self.stretches[word].turns >> place & 1 == 1 {
            let steps = (word * 64 + place as usize - from) as u32;
            let (dx, dy) = OFFSETS[direction % 4];
            let stop = Pos::new(pos.x + dx * steps as i32, pos.y + dy * steps as i32);
            visit(stop, cost.saturating_add(steps.saturating_mul(self.prices[0])), direction);
        }
    }

    fn mark(&mut self, pos: Pos, wanted: bool) {
        self.squares[pos.y as usize * self.width + pos.x as usize].wanted = wanted;
        for direction in 0..4 {
            let (onward, ahead) = (self.onward(pos, direction), 1 << direction);
            let turns = wanted || onward & !ahead != 0;
            let bit = self.bit(pos, direction);
            let put =
                |word: u64, set: bool| word & !(1 << (bit % 64)) | u64::from(set) << (bit % 64);
            let stretch = &mut self.stretches[bit / 64];
            stretch.stops = put(stretch.stops, turns || onward == 0);
            stretch.turns = put(stretch.turns, turns);
        }
    }

    #[inline]
    fn square(&self, pos: Pos) -> Square {
        self.squares[pos.y as usize * self.width + pos.x as usize]
    }

    #[inline]
    const fn bit(&self, pos: Pos, direction: usize) -> usize {
        let Order { first, per_column, per_row } = self.orders[direction % 4];
        (first + pos.x as isize * per_column + pos.y as isize * per_row) as usize
    }
}

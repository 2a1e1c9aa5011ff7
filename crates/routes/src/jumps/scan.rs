//! Finds the next jump points on rows and columns of bits, many tiles at a time.

use grid::Pos;

use super::gait::{ANY_WAY, Gait, Table};
use crate::map::{Bits, Chart, Ground, Lattice, directions};

/// A sweep pauses on each row whose number is a multiple of this, so that it is not followed far
/// from the trip.
const SWEEP: i32 = 32;
/// Those from a goal pause sooner, since most lead away from a short trip.
const FIRST_SWEEP: i32 = 4;
/// The steps that one word shows, with a tile before and a tile after them.
const STEPS: usize = 62;

const OFFSETS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// The tiles from one corner to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) least: Pos,
    pub(super) most: Pos,
}

impl Bounds {
    #[inline]
    pub(super) const fn of(pos: Pos) -> Self {
        Self { least: pos, most: pos }
    }

    /// Those of `tiles`, if there are any.
    #[inline]
    pub(super) fn around(tiles: impl Iterator<Item = Pos>) -> Option<Self> {
        tiles.map(Self::of).reduce(|mut all, tile| {
            all.include(tile.least);
            all
        })
    }

    #[inline]
    fn include(&mut self, pos: Pos) {
        self.least = Pos::new(self.least.x.min(pos.x), self.least.y.min(pos.y));
        self.most = Pos::new(self.most.x.max(pos.x), self.most.y.max(pos.y));
    }

    #[inline]
    pub(super) const fn padded(self) -> Self {
        Self { least: self.least.offset(-1, -1), most: self.most.offset(1, 1) }
    }

    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "each half is hard to foretell")]
    pub(super) const fn meets(self, other: Self) -> bool {
        (self.least.x <= other.most.x)
            & (other.least.x <= self.most.x)
            & (self.least.y <= other.most.y)
            & (other.least.y <= self.most.y)
    }
}

/// The end of a jump.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub(super) pos: Pos,
    /// The sum of its step costs.
    pub(super) length: u32,
    /// The direction of its last step.
    pub(super) heading: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    gait: Gait,
    table: &'static Table,
    lattice: &'a Lattice,
    /// Where the unit fits, by rows and by columns.
    open: [&'a Bits; 2],
    /// The same for where links end, if there are any.
    portals: Option<&'a [Bits; 2]>,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn new(chart: &'a Chart, portals: Option<&'a [Bits; 2]>) -> Self {
        let (lattice, columns) = (chart.lattice(), chart.columns.as_ref().unwrap_or(&chart.rows));
        let (open, gait) = ([&chart.rows, columns], Gait::of(lattice));
        Self { gait, table: gait.table(), lattice, open, portals }
    }

    /// Whether a path that comes to `pos` with `heading` may have to turn there for an obstacle.
    #[inline]
    pub(super) fn is_corner(&self, pos: Pos, heading: usize) -> bool {
        self.onward(pos, heading) & !self.gait.natural(heading) != 0
    }

    /// Visits the next jump points after a step onto `pos`, and gives the bounds of all tiles
    /// that the jumps have passed.
    #[inline]
    pub(super) fn leap(&self, pos: Pos, heading: usize, mut visit: impl FnMut(Landing)) -> Bounds {
        let mut passed = Bounds::of(pos);
        let pause = if heading == ANY_WAY { FIRST_SWEEP } else { SWEEP };
        for heading in directions(self.onward(pos, heading)) {
            let from = Landing { pos, length: 0, heading };
            match self.gait.scans(heading) {
                Some(scans) => self.sweep(from, scans, pause, &mut passed, &mut visit),
                None => self.scan(from, &mut passed, &mut visit),
            }
        }
        passed
    }

    /// Whether a jump after a step onto `pos` passes `target`.
    pub(super) fn passes(&self, mut pos: Pos, heading: usize, target: Pos) -> bool {
        let [sweep, scan] = self.lattice.legs((target.x - pos.x, target.y - pos.y));
        let (mut ways, (dx, dy), steps) =
            (self.onward(pos, heading), OFFSETS[sweep.direction % 8], sweep.steps as i32);
        let turn = Pos::new(pos.x + steps * dx, pos.y + steps * dy);
        let first = if steps > 0 { sweep } else { scan };
        // The scan is the likeliest to fail, and the quickest to try.
        if first.steps > 0 && ways >> first.direction & 1 == 0
            || scan.steps > 0 && self.stop(turn, scan.direction).0 < scan.steps as i32
        {
            return false;
        }
        for _ in 0..steps {
            if ways >> sweep.direction & 1 == 0 {
                return false;
            }
            pos = Pos::new(pos.x + dx, pos.y + dy);
            ways = if pos.y % SWEEP == 0 { 0 } else { self.onward(pos, sweep.direction) };
        }
        scan.steps == 0 || ways >> scan.direction & 1 == 1
    }

    /// The directions that follow a step onto `pos`.
    #[inline(always)]
    fn onward(&self, pos: Pos, heading: usize) -> u8 {
        /// The directions of three tiles of a row, from the left, for each of their patterns.
        const fn spread(directions: [u8; 3]) -> [u8; 8] {
            let [a, b, c] = directions;
            [0, a, b, a | b, c, a | c, b | c, a | b | c]
        }
        const ROWS: [[u8; 8]; 3] = [spread([128, 1, 16]), spread([8, 0, 2]), spread([64, 4, 32])];
        let rows = self.open[0];
        let corner = rows.index(Pos::new(pos.x - 1, pos.y - 1));
        let row = |y: usize| ROWS[y][rows.window(corner + y * rows.stride()) as usize % 8];
        self.table[heading][usize::from(row(0) | row(1) | row(2))]
    }

    #[inline]
    fn sweep(
        &self,
        mut at: Landing,
        scans: [usize; 2],
        pause: i32,
        passed: &mut Bounds,
        visit: &mut impl FnMut(Landing),
    ) {
        let ((dx, dy), natural) = (OFFSETS[at.heading % 8], self.gait.natural(at.heading));
        loop {
            at.pos = Pos::new(at.pos.x + dx, at.pos.y + dy);
            at.length += self.lattice.lengths[at.heading % 8];
            let onward = self.onward(at.pos, at.heading);
            let is_portal = self.portals.is_some_and(|portals| portals[0].get(at.pos));
            if onward & !natural != 0 || at.pos.y & (pause - 1) == 0 || is_portal {
                visit(at);
                break;
            }
            for heading in scans.into_iter().filter(|heading| onward >> heading & 1 == 1) {
                self.scan(Landing { heading, ..at }, passed, visit);
            }
            if onward >> at.heading & 1 == 0 {
                break;
            }
        }
        passed.include(at.pos);
    }

    #[inline(always)]
    fn scan(&self, from: Landing, passed: &mut Bounds, visit: &mut impl FnMut(Landing)) {
        let ((steps, turns), (dx, dy)) =
            (self.stop(from.pos, from.heading), OFFSETS[from.heading % 4]);
        let pos = Pos::new(from.pos.x + dx * steps, from.pos.y + dy * steps);
        passed.include(pos);
        if turns {
            let length =
                from.length.saturating_add((steps as u32).saturating_mul(self.lattice.lengths[0]));
            visit(Landing { pos, length, ..from });
        }
    }

    /// The steps from `pos` to where a scan ends, and whether that is a jump point or a dead end.
    #[inline(always)]
    fn stop(&self, pos: Pos, heading: usize) -> (i32, bool) {
        let turned = Pos::new(pos.y, pos.x);
        match heading {
            0 => self.run::<false>(1, turned),
            1 => self.run::<true>(0, pos),
            2 => self.run::<true>(1, turned),
            _ => self.run::<false>(0, pos),
        }
    }

    /// The same along a row of one of the two sets of bits, towards its `END` or its beginning.
    #[inline(always)]
    fn run<const END: bool>(&self, axis: usize, pos: Pos) -> (i32, bool) {
        let (open, late) = (self.open[axis], self.gait.turns_late());
        let mut first = open.index(pos) - if END { 0 } else { 63 };
        let (before, after) = (|it: u64| it << 1, |it: u64| it >> 1);
        for done in (0..).step_by(STEPS) {
            let turns = |side: u64| match (late, END) {
                (true, true) => side & !before(side),
                (true, false) => side & !after(side),
                (false, true) => !side & after(side),
                (false, false) => !side & before(side),
            };
            let walls = !open.window(first);
            let sides = [first - open.stride(), first + open.stride()].map(|it| open.window(it));
            let portals = self.portals.map_or(0, |portals| portals[axis].window(first));
            let ends = (walls | turns(sides[0]) | turns(sides[1]) | portals) & u64::MAX >> 2 << 1;
            if ends != 0 {
                let steps = if END { ends.trailing_zeros() } else { ends.leading_zeros() };
                let is_wall = walls >> if END { steps } else { 63 - steps } & 1;
                return (done + steps as i32 - is_wall as i32, is_wall == 0);
            }
            first = if END { first + STEPS } else { first - STEPS };
        }
        (0, false)
    }
}

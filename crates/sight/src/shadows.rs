//! Shadowcasting: all lines of a sector at once, as far as opaque tiles decide them.
//!
//! The sector's tiles lie in rows, one for each step from its origin, and a line takes the tile of each
//! row that is nearest to it. A beam is all lines between two slopes. It crosses a row as one word of
//! bits, and goes on as a narrower beam through each run of open tiles.
#![allow(clippy::inline_always, reason = "the flags of a sweep must be constants in its loop")]

use alloc::vec::Vec;

/// A beam that is wider than this is split, so that it stays within a word with a tile to either side.
const WIDEST: i32 = 56;

/// Slopes are columns for each row, with this many bits after the point.
const POINT: u32 = 40;
const HALF: i64 = 1 << (POINT - 1);
/// At any depth that an eye reaches, this is more than rounding has cost, and less than a line can miss
/// a tile's centre or side by. So results are exact.
const SLACK: i64 = 1 << (POINT - 21);

/// The tiles of a sector, by their depth and column. Column 0 lies straight ahead.
pub(crate) trait Rows {
    /// No tile lies deeper.
    fn deepest(&self) -> i32;

    /// Which of `count` tiles from `column` on are in bounds and not opaque. Further bits may be anything.
    fn open(&self, depth: i32, column: i32, count: u32) -> u64;

    /// Notes `tiles` from `column` on as seen. Some may be out of bounds.
    fn mark(&mut self, depth: i32, column: i32, tiles: u64);
}

/// Where a sector's lines begin, and which they are.
#[derive(Clone, Copy)]
pub(crate) struct Fan {
    /// The least and the greatest columns for each row: -1, 0 or 1.
    pub(crate) slopes: (i32, i32),
    pub(crate) is_on_open_ground: bool,
    pub(crate) shuts_gaps: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    /// The last row that it has crossed.
    depth: i32,
    low: i64,
    high: i64,
}

/// A first and a last column. If there are none, the last is just before the first.
type Columns = (i32, i32);

impl Beam {
    /// The tiles whose centres lie in it, or on its sides.
    #[inline(always)]
    fn centres(self) -> Columns {
        self.widened(SLACK)
    }

    /// The tiles that more than one of its lines takes.
    #[inline(always)]
    fn tiles(self) -> Columns {
        self.widened(HALF - SLACK)
    }

    #[inline(always)]
    fn widened(self, by: i64) -> Columns {
        let depth = i64::from(self.depth);
        let (first, last) = ((self.low * depth - by) >> POINT, (self.high * depth + by) >> POINT);
        (first as i32 + 1, last as i32)
    }

    /// The part of it that takes these tiles.
    #[inline(always)]
    fn through(self, (first, last): Columns) -> Self {
        let before = |column: i32| (i64::from(2 * column - 1) * HALF) / i64::from(self.depth);
        Self { low: self.low.max(before(first)), high: self.high.min(before(last + 1)), ..self }
    }
}

impl Fan {
    /// `waiting` is room for beams, and is left empty.
    #[inline(always)]
    pub(crate) fn cast(self, rows: &mut impl Rows, waiting: &mut Vec<Beam>) {
        let [low, high] = [self.slopes.0, self.slopes.1].map(|slope| i64::from(slope) << POINT);
        let (mut beam, mut floor) =
            (Beam { depth: 0, low, high }, (0, i32::from(self.is_on_open_ground) - 1));
        loop {
            self.follow(beam, floor, rows, waiting);
            let Some(next) = waiting.pop() else { return };
            (beam, floor) = (next, next.centres());
        }
    }

    /// Takes `beam` on until it meets an opaque tile, and has its parts that get past wait. `floor` are
    /// the open tiles that it has shown in its last row.
    #[inline(always)]
    fn follow(
        self,
        mut beam: Beam,
        mut floor: Columns,
        rows: &mut impl Rows,
        waiting: &mut Vec<Beam>,
    ) {
        while beam.depth < rows.deepest() {
            beam.depth += 1;
            let (depth, centres, (first, last)) = (beam.depth, beam.centres(), beam.tiles());
            let (base, count) = (first - 1, (last - first + 3) as u32);
            let bits = |(from, to): Columns| (2 << (to - base)) - (1_u64 << (from - base));

            let opaque = !rows.open(depth, base, count);
            let sealed = if self.shuts_gaps {
                !rows.open(depth - 1, base, count) & beyond(opaque, base)
            } else {
                0
            };
            let behind_floor = bits(self.one_step_on(floor)) * u64::from(floor.0 <= floor.1);
            rows.mark(depth, base, bits(centres) & !sealed | opaque & behind_floor);

            let crossed = bits((first, last));
            if crossed & (opaque | sealed) != 0 || last - first >= WIDEST {
                if depth < rows.deepest() {
                    split(beam, crossed & !(opaque | sealed), base, waiting);
                }
                return;
            }
            floor = centres;
        }
    }

    /// The columns that are one step further out than these.
    #[inline(always)]
    fn one_step_on(self, (first, last): Columns) -> Columns {
        (first + self.slopes.0 * i32::from(first <= 0), last + self.slopes.1 * i32::from(last >= 0))
    }
}

/// Has a beam wait for each run of `open` tiles. The lowest bit is column `base`.
#[inline(always)]
fn split(beam: Beam, mut open: u64, base: i32, waiting: &mut Vec<Beam>) {
    while open != 0 {
        let skipped = open.trailing_zeros() as i32;
        let length = (open >> skipped).trailing_ones() as i32;
        let end = skipped + if length > WIDEST { length / 2 } else { length };
        waiting.push(beam.through((base + skipped, base + end - 1)));
        open &= u64::MAX << end;
    }
}

/// The neighbours of `tiles` on the side away from column 0. The lowest bit is column `base`.
#[inline(always)]
fn beyond(tiles: u64, base: i32) -> u64 {
    let from = |column: i32| u64::MAX << (column - base).clamp(0, 63);
    (tiles << 1) & from(1) | (tiles >> 1) & !from(0)
}

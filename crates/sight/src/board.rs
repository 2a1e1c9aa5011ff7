//! A small window of squares, copied out of the map by rows and again by columns. Every quadrant then
//! reads and marks a whole row at a time.

use alloc::vec::Vec;

use grid::{Pos, Rect};

use crate::sector::Scene;
use crate::shadows::{Beam, Fan, Rows};
use crate::window::low_bits;

/// A word holds a row, and two tiles past its ends.
const LONGEST_SIDE: u32 = 62;
const SHORT_SIDE: u32 = 32;

impl Scene<'_> {
    /// Lights the window from open ground at `centre`, if it is small enough for that to pay.
    #[inline]
    pub(crate) fn light_board(
        &mut self,
        centre: Pos,
        shuts_gaps: bool,
        beams: &mut Vec<Beam>,
    ) -> bool {
        let Rect { width, height, .. } = self.window.bounds();
        match (width.max(height), shuts_gaps) {
            (..=SHORT_SIDE, false) => self.sweep::<32, false>(centre, beams),
            (..=SHORT_SIDE, true) => self.sweep::<32, true>(centre, beams),
            // Tiles that are read one by one are better read only where they are lit.
            _ if self.sight.opaque.is_closure() => return false,
            (..=LONGEST_SIDE, false) => self.sweep::<64, false>(centre, beams),
            (..=LONGEST_SIDE, true) => self.sweep::<64, true>(centre, beams),
            _ => return false,
        }
        true
    }

    #[inline(never)]
    fn sweep<const SIDE: usize, const SHUT: bool>(&mut self, centre: Pos, beams: &mut Vec<Beam>) {
        let Rect { origin, width, height } = self.window.bounds();
        let (x, y) = (centre.x - origin.x, centre.y - origin.y);
        let fan = Fan { slopes: (-1, 1), is_on_open_ground: true, shuts_gaps: SHUT };
        let (mut open, mut seen) = ([0; SIDE], [0; SIDE]);
        self.read(&mut open);
        let mut both_ways = |open: &_, seen: &mut _, (line, bit), lines: u32| {
            for (ahead, deepest) in [(1, lines as i32 - 1 - line), (-1, line)] {
                fan.cast(&mut Quadrant::<SIDE> { open, seen, line, bit, ahead, deepest }, beams);
            }
        };
        let mut columns = open;
        transpose(&mut columns);
        both_ways(&columns, &mut seen, (x, y), width);
        transpose(&mut seen);
        both_ways(&open, &mut seen, (y, x), height);
        seen[y as usize] |= 1 << x;
        self.window.assign(&seen);
    }

    #[inline]
    fn read(&self, open: &mut [u64]) {
        let (grid, Rect { origin, width, height }) = (self.grid, self.window.bounds());
        let (mut done, rows) = (0, &mut open[..height as usize]);
        while done < width
            && let Some(first) = grid.normalize(origin.offset(done as i32, 0))
        {
            let count = (width - done).min(grid.width() - first.x as u32);
            let note = |row: &mut u64, opaque: u64| *row |= (!opaque & low_bits(count)) << done;
            self.sight.opaque.runs(grid, first, count as usize, rows, note);
            done += count;
        }
    }
}

struct Quadrant<'a, const SIDE: usize> {
    open: &'a [u64; SIDE],
    seen: &'a mut [u64; SIDE],
    /// The word and the bit of the eye.
    line: i32,
    bit: i32,
    /// 1 or -1.
    ahead: i32,
    deepest: i32,
}

impl<const SIDE: usize> Quadrant<'_, SIDE> {
    #[inline]
    const fn word(&self, depth: i32) -> usize {
        (self.line + self.ahead * depth) as usize % SIDE
    }
}

impl<const SIDE: usize> Rows for Quadrant<'_, SIDE> {
    #[inline]
    fn deepest(&self) -> i32 {
        self.deepest
    }

    #[inline]
    fn open(&self, depth: i32, column: i32, _: u32) -> u64 {
        self.open[self.word(depth)].rotate_right((self.bit + column) as u32)
    }

    #[inline]
    fn mark(&mut self, depth: i32, column: i32, tiles: u64) {
        self.seen[self.word(depth)] |= tiles.rotate_left((self.bit + column) as u32);
    }
}

/// Swaps rows and columns within each square of `SIDE` bits, by swapping ever smaller blocks.
#[inline]
fn transpose<const SIDE: usize>(rows: &mut [u64; SIDE]) {
    swap_blocks::<32>(rows);
    swap_blocks::<16>(rows);
    swap_blocks::<8>(rows);
    swap_blocks::<4>(rows);
    swap_blocks::<2>(rows);
    swap_blocks::<1>(rows);
}

#[inline]
fn swap_blocks<const BLOCK: usize>(rows: &mut [u64]) {
    let left_blocks = u64::MAX / ((1 << BLOCK) + 1);
    for [upper, lower] in rows.as_chunks_mut::<BLOCK>().0.as_chunks_mut().0 {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> BLOCK ^ *lower) & left_blocks;
            *upper ^= differing << BLOCK;
            *lower ^= differing;
        }
    }
}

//! Steps on a square map without obstacles, in one sweep down and one up.
//!
//! A shortest path can always go along the source's row first. So the rows that hold sources get
//! their distances along the row, and every row then takes what the one before it offers, a vector
//! of tiles at a time.
#![allow(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*};
use grid::{Grid, Topology};

use crate::bits::ones;
use crate::map::Map;
use crate::seeds::View;

/// The lanes of the widest vector.
const LANES: usize = 32;
/// Maps this wide tend to outgrow the core's cache.
const LONG_ROW: usize = 1024;

/// Sources side by side in a row, by their first and last column.
#[derive(Clone, Copy)]
struct Run {
    first: u16,
    last: u16,
}

#[derive(Default)]
pub(super) struct Sweep {
    /// The runs of the row at hand.
    runs: Vec<Run>,
    /// The distances along that row, and room for a vector to overshoot.
    line: Vec<u16>,
}

impl Sweep {
    /// Whether the map is open and square, a row holds a vector between its ends, and distances
    /// stay well within 16 bits.
    pub(super) fn suits(map: &Map) -> bool {
        let (grid, width) = (map.grid(), map.grid().width());
        let fits = width as usize >= LANES + 2 && width + grid.height() <= 1 << 15;
        fits && !grid.topology().is_staggered() && map.blocked.is_empty()
    }

    pub(super) fn run(&mut self, level: Level, map: &Map, sources: View, cells: &mut [u16]) {
        self.line.resize(map.grid().width() as usize + LANES, 0);
        dispatch!(level, simd => self.sweep(simd, map.grid(), sources, cells));
        if let Some(Ok(limit)) = map.rules.limit.map(u16::try_from) {
            for cell in cells {
                *cell = if *cell > limit { u16::MAX } else { *cell };
            }
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, grid: Grid, mut sources: View, cells: &mut [u16]) {
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let Some((first, last)) = sources.bounds() else { return cells.fill(u16::MAX) };
        let (first, last) = (first / width, last / width);
        let diagonal = grid.topology() == Topology::Square8;
        let mut rows = Rows { simd, cells, width, diagonal, wraps: grid.wrap().x() };

        for y in first..=last {
            self.collect_runs(&mut sources, y * width, width);
            if self.runs.is_empty() {
                rows.spread::<FRESH>(y - 1, y);
                continue;
            }
            self.measure_line(simd, width, rows.wraps);
            rows.cells[y * width..][..width].copy_from_slice(&self.line[..width]);
            if y > first {
                rows.spread::<MERGE>(y - 1, y);
            }
        }
        for y in (first..last).rev() {
            rows.spread::<MERGE>(y + 1, y);
        }
        if !grid.wrap().y() {
            for y in last + 1..height {
                rows.spread::<FRESH>(y - 1, y);
            }
            for y in (0..first).rev() {
                rows.spread::<FRESH>(y + 1, y);
            }
            return;
        }

        // Across the seam, each sweep goes on for as long as it improves something.
        let next = |y: usize| if y + 1 == height { 0 } else { y + 1 };
        let mut y = last;
        while next(y) != first {
            rows.spread::<FRESH>(y, next(y));
            y = next(y);
        }
        while rows.spread::<MERGE>(y, next(y)) {
            y = next(y);
        }
        let previous = |y: usize| y.checked_sub(1).unwrap_or(height - 1);
        y = first;
        while rows.spread::<MERGE>(y, previous(y)) {
            y = previous(y);
        }
    }

    /// Finds the runs of the row that is stored from `start`. A list loses the sources it gives.
    #[inline(always)]
    fn collect_runs(&mut self, sources: &mut View, start: usize, width: usize) {
        self.runs.clear();
        let mut add = |first, last| self.runs.push(Run { first: first as u16, last: last as u16 });
        match sources {
            View::List(list) => {
                while let [(tile, _), rest @ ..] = *list
                    && (*tile as usize) < start + width
                {
                    add(*tile as usize - start, *tile as usize - start);
                    *list = rest;
                }
            }
            View::Set(set) => {
                for x in (0..width).step_by(64) {
                    let in_row = u64::MAX >> (x + 64).saturating_sub(width);
                    let bits = set.bits_from(start + x) & in_row;
                    let (firsts, lasts) = (bits & !(bits << 1), bits & !(bits >> 1));
                    for (first, last) in ones(firsts).zip(ones(lasts)) {
                        add(x + first, x + last);
                    }
                }
            }
        }
    }

    /// Fills the line from left to right, each gap between runs with a rise and a fall.
    #[inline(always)]
    fn measure_line<S: Simd>(&mut self, simd: S, width: usize, wraps: bool) {
        let (Some(first), Some(last)) = (self.runs.first(), self.runs.last()) else { return };
        let (mut behind, beyond) = if wraps {
            (width as u16 - last.last, width as u16 + first.first)
        } else {
            (u16::MAX, u16::MAX)
        };
        let lanes = S::u16s::from_fn(simd, |lane| lane as u16);
        let mut x = 0;
        for at in 0..=self.runs.len() {
            let run =
                self.runs.get(at).copied().unwrap_or(Run { first: beyond, last: width as u16 });
            let mut rise = lanes.saturating_add(behind);
            let mut fall = S::u16s::splat(simd, run.first - x as u16).saturating_sub(lanes);
            while x < usize::from(run.last) {
                rise.min(fall).store_slice(&mut self.line[x..][..S::u16s::LEN]);
                rise = rise.saturating_add(S::u16s::LEN as u16);
                fall = fall.saturating_sub(S::u16s::LEN as u16);
                x += S::u16s::LEN;
            }
            (x, behind) = (run.last.into(), 0);
        }
    }
}

/// The row holds nothing of this field yet.
const FRESH: bool = false;
/// The row keeps its values where they are lower.
const MERGE: bool = true;

struct Rows<'a, S> {
    simd: S,
    cells: &'a mut [u16],
    width: usize,
    diagonal: bool,
    wraps: bool,
}

impl<S: Simd> Rows<'_, S> {
    /// Offers row `to` the values of row `from` plus a step, and says whether any was taken.
    #[inline(always)]
    fn spread<const KEEP: bool>(&mut self, from: usize, to: usize) -> bool {
        // Going up, long rows are taken from the right, so the prefetcher sees one falling stream.
        let falling = to < from && self.width >= LONG_ROW;
        let (simd, width, lanes) = (self.simd, self.width, S::u16s::LEN);
        let rows = [from * width..(from + 1) * width, to * width..(to + 1) * width];
        let Ok([from, to]) = self.cells.get_disjoint_mut(rows) else { return false };
        let side = usize::from(self.diagonal);

        let mut gains = S::u16s::splat(simd, 0);
        // The last vector overlaps the one before. It is read first, since reading what has just
        // been partly stored stalls the processor.
        let end = width - 1 - lanes;
        let last = lower::<S, KEEP>(simd, &from[end - 1..], &to[end..], side, &mut gains);
        let mut x = 1;
        if falling {
            x += (end - 1).next_multiple_of(lanes);
            while x > 1 {
                x -= lanes;
                lower::<S, KEEP>(simd, &from[x - 1..], &to[x..], side, &mut gains)
                    .store_slice(&mut to[x..][..lanes]);
            }
        } else {
            while x < end {
                lower::<S, KEEP>(simd, &from[x - 1..], &to[x..], side, &mut gains)
                    .store_slice(&mut to[x..][..lanes]);
                x += lanes;
            }
        }
        last.store_slice(&mut to[end..][..lanes]);

        let mut improved = gains.simd_eq(0).any_false();
        for (x, inner, across) in [(0, side, width - 1), (width - 1, width - 1 - side, 0)] {
            let outer = if self.wraps && self.diagonal { across } else { x };
            let offer = from[x].min(from[inner]).min(from[outer]) + 1;
            improved |= offer < to[x];
            to[x] = if KEEP { offer.min(to[x]) } else { offer };
        }
        improved
    }
}

/// The new values of the tiles that begin `own`; `from` begins one column to their left.
#[inline(always)]
fn lower<S: Simd, const KEEP: bool>(
    simd: S,
    from: &[u16],
    own: &[u16],
    side: usize,
    gains: &mut S::u16s,
) -> S::u16s {
    let lanes = S::u16s::LEN;
    let from = &from[..lanes + 2];
    let mut offer = S::u16s::from_slice(simd, &from[1..=lanes]);
    if side == 1 {
        offer = offer.min(S::u16s::from_slice(simd, &from[..lanes]));
        offer = offer.min(S::u16s::from_slice(simd, &from[2..]));
    }
    offer += 1;
    if !KEEP {
        return offer;
    }
    let own = S::u16s::from_slice(simd, &own[..lanes]);
    let gain = own.saturating_sub(offer);
    *gains |= gain;
    own - gain
}

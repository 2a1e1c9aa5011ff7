//! Shapes as tables, which are added to the sums a vector at a time. A short move reads and writes
//! the sums once, for the old place and the new together.
#![allow(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*, u32x8};
use grid::{Grid, Pos, Rect, Wrap};

use super::stamp::Shape;

const LANES: usize = 8;
/// The longest move that takes one pass, and so the zeroes around a table.
const MARGIN: usize = 2;
/// Larger shapes are worked out tile by tile.
const LONGEST_RANGE: u32 = 64;

#[derive(Clone, Debug)]
pub(super) struct Brush {
    pub(super) shape: Shape,
    /// The most columns and rows from the centre.
    reach: (usize, usize),
    pitch: usize,
    /// Where the table for a centre on an odd row begins.
    odd: usize,
    /// Empty if the shape is too large, or could meet itself across a seam.
    tables: Vec<u32>,
}

impl Brush {
    pub(super) fn new(grid: Grid, shape: Shape) -> Self {
        let (across, down) = shape.reach(grid.topology());
        let reach = (across as usize, down as usize);
        let (columns, rows) = (2 * reach.0 + 1 + MARGIN, 2 * reach.1 + 1 + MARGIN);
        let pitch = columns.next_multiple_of(LANES) + MARGIN;
        let mut brush = Self { shape, reach, pitch, odd: 0, tables: Vec::new() };
        let laps = grid.wrap().x() && columns > grid.width() as usize
            || grid.wrap().y() && rows > grid.height() as usize;
        if shape.profile.range <= LONGEST_RANGE && !laps {
            brush.tabulate(grid, rows + MARGIN);
        }
        brush
    }

    fn tabulate(&mut self, grid: Grid, rows: usize) {
        let Ok(table) = Grid::new(self.pitch as u32, rows as u32, grid.topology(), Wrap::None)
        else {
            return;
        };
        let staggered = grid.topology().is_staggered();
        self.odd = if staggered { table.area() } else { 0 };
        for y in 0..=i32::from(staggered) {
            let centre = Pos::new((MARGIN + self.reach.0) as i32, y);
            let top = y - (MARGIN + self.reach.1) as i32;
            let value = |tile: Pos| self.shape.value(table, centre, tile.offset(0, top));
            self.tables.extend(table.tiles().map(value));
        }
    }

    /// Takes the shape off the sums at `from`, and puts it on at `to`. Both are on the map.
    #[inline]
    pub(super) fn shift(&self, canvas: &mut Canvas, from: Option<Pos>, to: Option<Pos>) {
        let is_short = |(from, to): (Pos, Pos)| {
            from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) as usize <= MARGIN
        };
        if !self.tables.is_empty() && from.zip(to).is_none_or(is_short) {
            let level = canvas.level;
            dispatch!(level, simd => self.paint(simd, canvas, from, to));
        } else {
            self.shift_in_two(canvas, from, to);
        }
    }

    fn shift_in_two(&self, canvas: &mut Canvas, from: Option<Pos>, to: Option<Pos>) {
        if self.tables.is_empty() {
            from.inspect(|&centre| self.each_tile(canvas, centre, u32::wrapping_sub));
            to.inspect(|&centre| self.each_tile(canvas, centre, u32::wrapping_add));
        } else {
            self.shift(canvas, from, None);
            self.shift(canvas, None, to);
        }
    }

    fn each_tile(&self, canvas: &mut Canvas, centre: Pos, apply: fn(u32, u32) -> u32) {
        let (grid, (across, down)) = (canvas.grid, self.reach);
        let origin = centre.offset(-(across as i32), -(down as i32));
        let area = Rect::new(origin, 2 * across as u32 + 1, 2 * down as u32 + 1);
        for (tile, index) in area.tiles(grid).zip(area.spans(grid).flatten()) {
            canvas.sums[index] = apply(canvas.sums[index], self.shape.value(grid, centre, tile));
        }
    }

    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, canvas: &mut Canvas, from: Option<Pos>, to: Option<Pos>) {
        let (Some(one), Some(other)) = (from.or(to), to.or(from)) else { return };
        let first = Pos::new(one.x.min(other.x), one.y.min(other.y));
        let window = Rect::new(
            first.offset(-(self.reach.0 as i32), -(self.reach.1 as i32)),
            2 * self.reach.0 as u32 + 1 + one.x.abs_diff(other.x),
            2 * self.reach.1 as u32 + 1 + one.y.abs_diff(other.y),
        );
        // What lies under the window, and the distance between its rows: the top margin for nothing.
        let [old, new] = [from, to].map(|centre| {
            centre.map_or((&self.tables[..], 0), |Pos { x, y }| {
                let (column, row) =
                    (MARGIN - (x - first.x) as usize, MARGIN - (y - first.y) as usize);
                let table = if y % 2 == 1 { self.odd } else { 0 };
                (&self.tables[table + row * self.pitch + column..], self.pitch)
            })
        });
        canvas.add_difference(simd, window, old, new);
    }
}

/// The values under a window, and the distance between their rows. Zeroes fill each row's last vector.
type Table<'a> = (&'a [u32], usize);

/// The sums of all stamps.
#[derive(Clone, Debug)]
pub(super) struct Canvas {
    pub(super) grid: Grid,
    pub(super) sums: Vec<u32>,
    pub(super) level: Level,
}

impl Canvas {
    pub(super) fn new(grid: Grid, sums: Vec<u32>) -> Self {
        Self { grid, sums, level: Level::try_detect().unwrap_or(Level::baseline()) }
    }

    #[inline(always)]
    fn add_difference<S: Simd>(&mut self, simd: S, window: Rect, old: Table, new: Table) {
        let (grid, Pos { x, y }) = (self.grid, window.origin);
        let (width, padded) =
            (grid.width() as usize, (window.width as usize).next_multiple_of(LANES));
        // Past the window only zeroes are added, so whole vectors may run on into the next row.
        let is_inside = x >= 0 && x as u32 + window.width <= grid.width();
        for (top, skipped, rows) in pieces(y, window.height, grid.height(), grid.wrap().y()) {
            if rows == 0 {
                continue;
            }
            if is_inside && (top + rows) * width + LANES <= self.sums.len() {
                let sums = (&mut self.sums[top * width + x as usize..], width);
                let [old, new] =
                    [old, new].map(|(values, pitch)| (&values[skipped * pitch..], pitch));
                // A length that is known here leaves no loop within a row.
                match padded / LANES {
                    1 => add_rows(simd, sums, (LANES, rows), old, new),
                    2 => add_rows(simd, sums, (2 * LANES, rows), old, new),
                    3 => add_rows(simd, sums, (3 * LANES, rows), old, new),
                    4 => add_rows(simd, sums, (4 * LANES, rows), old, new),
                    _ => add_rows(simd, sums, (padded, rows), old, new),
                }
                continue;
            }
            let columns = pieces(x, window.width, grid.width(), grid.wrap().x());
            for (y, row) in (top..top + rows).zip(skipped..) {
                let (old, new) = (&old.0[row * old.1..], &new.0[row * new.1..]);
                let sums = &mut self.sums[y * width..];
                for (left, skipped, length) in columns {
                    let changes = old[skipped..].iter().zip(&new[skipped..]);
                    for (sum, (&old, &new)) in sums[left..][..length].iter_mut().zip(changes) {
                        *sum = sum.wrapping_add(new.wrapping_sub(old));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn add_rows<S: Simd>(
    simd: S,
    (sums, width): (&mut [u32], usize),
    (length, rows): (usize, usize),
    old: Table,
    new: Table,
) {
    for row in 0..rows {
        let (old, new) = (&old.0[row * old.1..], &new.0[row * new.1..]);
        add_vectors(simd, &mut sums[row * width..][..length], old, new);
    }
}

#[inline(always)]
fn add_vectors<S: Simd>(simd: S, sums: &mut [u32], old: &[u32], new: &[u32]) {
    let changes = old[..sums.len()].chunks_exact(LANES).zip(new[..sums.len()].chunks_exact(LANES));
    for (sums, (old, new)) in sums.chunks_exact_mut(LANES).zip(changes) {
        let change = u32x8::from_slice(simd, new) - u32x8::from_slice(simd, old);
        (u32x8::from_slice(simd, sums) + change).store_slice(sums);
    }
}

/// One axis of a window, before a seam and after it: the start on the map, the start within the
/// window, and the length. The window overlaps the map, and is no longer than a side that wraps.
#[inline(always)]
fn pieces(start: i32, length: u32, side: u32, wraps: bool) -> [(usize, usize, usize); 2] {
    let (before, length, side) =
        (start.min(0).unsigned_abs() as usize, length as usize, side as usize);
    let first = start.max(0) as usize;
    let inside = (length - before).min(side - first);
    let across = match (wraps, before) {
        (false, _) => (0, 0, 0),
        (true, 0) => (0, inside, length - inside),
        (true, _) => (side - before, 0, before),
    };
    [(first, before, inside), across]
}

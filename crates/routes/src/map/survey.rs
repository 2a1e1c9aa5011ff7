//! Reads where a unit fits and what it pays there, for a whole area at once.

use alloc::vec::Vec;

use grid::{Moves, Pos, Rect};

/// Up to 64 positions of a row.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub(super) first: Pos,
    /// A bit for each at which the unit fits.
    pub(super) fits: u64,
    /// What it costs to enter each, where 0 counts as 1.
    pub(super) costs: &'a [u16],
}

/// Buffers for a large unit: the tiles that it may cover, and then its positions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    costs: Vec<u16>,
    /// 1 where something is in the way.
    hindered: Vec<u16>,
}

impl Survey {
    /// Visits the positions of `area`, which lies on the map and across no seam.
    #[inline]
    pub(super) fn read(&mut self, moves: &Moves, area: Rect, mut visit: impl FnMut(Run)) {
        if moves.unit_size() == 1 {
            return read_tiles(moves, area, visit);
        }
        let grid = moves.grid();
        if moves.unit_size() > grid.width().min(grid.height()) {
            return runs(area).for_each(|(first, count)| {
                visit(Run { first, fits: 0, costs: &[1; 64][..count] });
            });
        }
        let stride = self.measure(moves, area);
        // Walls within a unit that may meet itself across a seam are left to the plain definition.
        let is_snug = moves.unit_size().saturating_add(2) > grid.width().min(grid.height());
        for (first, count) in runs(area) {
            let at =
                (first.y - area.origin.y) as usize * stride + (first.x - area.origin.x) as usize;
            let fits = (0..count).filter(|&x| {
                self.hindered[at + x] == 0 && (!is_snug || moves.fits(first.offset(x as i32, 0)))
            });
            let fits = fits.fold(0, |bits, x| bits | 1 << x);
            visit(Run { first, fits, costs: &self.costs[at..][..count] });
        }
    }

    /// Fills the buffers, and gives the length of their rows.
    fn measure(&mut self, moves: &Moves, area: Rect) -> usize {
        let (grid, size) = (moves.grid(), moves.unit_size());
        let covered = Rect::new(area.origin, area.width + size - 1, area.height + size - 1);
        let stride = covered.width as usize;
        self.costs.clear();
        self.hindered.clear();
        for y in 0..covered.height as i32 {
            self.read_row(moves, area.origin.offset(0, y), stride);
        }
        for values in [&mut self.costs, &mut self.hindered] {
            spread_greatest(values, size as usize, 1);
            spread_greatest(values, size as usize, stride);
        }
        if size.saturating_add(2) <= grid.width().min(grid.height()) {
            self.mind_walls(moves, covered);
        }
        stride
    }

    fn read_row(&mut self, moves: &Moves, mut from: Pos, length: usize) {
        let (grid, end) = (moves.grid(), self.costs.len() + length);
        while let Some(first) = grid.normalize(from).filter(|_| self.costs.len() < end) {
            let count =
                (end - self.costs.len()).min((grid.width() as i32 - first.x) as usize).min(64);
            let costs = &mut [1; 64][..count];
            let open = moves.read_run(first, costs);
            self.costs.extend_from_slice(costs);
            self.hindered.extend((0..count).map(|x| (!open >> x & 1) as u16));
            from = from.offset(count as i32, 0);
        }
        self.costs.resize(end, 0);
        self.hindered.resize(end, 1);
    }

    /// Rules out the positions astride an edge that is closed both ways.
    fn mind_walls(&mut self, moves: &Moves, covered: Rect) {
        let Some(toll) = moves.edges() else { return };
        let (grid, reach) = (moves.grid(), moves.unit_size() as i32 - 1);
        let (width, height) = (covered.width as i32, covered.height as i32);
        let sides = if grid.topology().offsets(0).len() == 6 { 6 } else { 4 };
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let Some(tile) = grid.normalize(covered.origin.offset(x, y)) else { continue };
            for &(dx, dy) in &grid.topology().offsets(tile.y)[..sides] {
                let is_wall = |other| toll(tile, other).or_else(|| toll(other, tile)).is_none();
                if (dy, dx) > (0, 0) && grid.normalize(tile.offset(dx, dy)).is_some_and(is_wall) {
                    let (left, right) = ((x.max(x + dx) - reach).max(0), x.min(x + dx) + 1);
                    for row in (y + dy - reach).max(0)..=y {
                        self.hindered[(row * width) as usize..][left as usize..right as usize]
                            .fill(1);
                    }
                }
            }
        }
    }
}

/// Visits the tiles of `area` as a unit of one tile finds them.
#[inline]
pub(super) fn read_tiles(moves: &Moves, area: Rect, mut visit: impl FnMut(Run)) {
    let mut costs = [1; 64];
    for (first, count) in runs(area) {
        // A whole word has a length that the compiler can unroll for.
        let fits = if count == 64 {
            moves.read_run(first, &mut costs)
        } else {
            moves.read_run(first, &mut costs[..count])
        };
        visit(Run { first, fits, costs: &costs[..count] });
    }
}

/// The first tile and the length of each run of up to 64 in `area`.
#[inline]
fn runs(area: Rect) -> impl Iterator<Item = (Pos, usize)> {
    (0..area.height).flat_map(move |y| {
        (0..area.width.div_ceil(64)).map(move |word| {
            let first = Pos::new(area.origin.x + 64 * word as i32, area.origin.y + y as i32);
            (first, (area.width - 64 * word).min(64) as usize)
        })
    })
}

/// Makes each value the greatest of the `count` from it on that lie `stride` apart.
fn spread_greatest(values: &mut [u16], count: usize, stride: usize) {
    let mut covered = 1;
    while covered < count {
        let more = covered.min(count - covered);
        for at in 0..values.len() - more * stride {
            values[at] = values[at].max(values[at + more * stride]);
        }
        covered += more;
    }
}

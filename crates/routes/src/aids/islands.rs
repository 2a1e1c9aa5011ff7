//! Which tiles are joined, taking every step both ways.
//!
//! The map is cut into blocks. Within a block, runs of tiles along a row are joined into parts, and
//! bridges lead from parts to those of other blocks. An edit labels only the blocks around it again,
//! and the parts are then joined into islands, of which there are few.

use alloc::{vec, vec::Vec};

use grid::search::DisjointSets;
use grid::{Corners, Pos, Rect, Topology};

use crate::map::{Changes, Chart, EAST, Flow, Ground, ones};

const COLUMNS: i32 = 64;
const ROWS: i32 = 32;

/// A part, and the block and the part that it leads to.
type Bridge = (u16, u32, u16);

#[derive(Clone, Debug, Default)]
struct Block {
    /// For each row, a bit for the first tile of each run, and the number of runs before the row.
    rows: [(u64, u16); ROWS as usize],
    /// The part of each run.
    parts: Vec<u16>,
    part_count: u32,
    /// The number of its first part among those of all blocks.
    first_part: u32,
    /// Steps that lead out of it, each from a run.
    exits: Vec<(u16, Pos)>,
    /// The same between parts, with few repeats.
    bridges: Vec<Bridge>,
}

impl Block {
    /// The run of a position in the block at which the unit fits.
    #[inline]
    fn run(&self, pos: Pos) -> usize {
        let (starts, before) = self.rows[(pos.y & (ROWS - 1)) as usize];
        usize::from(before) + (starts << (63 - (pos.x & 63))).count_ones() as usize - 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Islands {
    blocks: Vec<Block>,
    per_row: usize,
    /// The island of each part, unless the parts or the bridges have changed since.
    labels: Vec<u32>,
    is_stale: bool,
    sets: DisjointSets,
    spare: Vec<Bridge>,
    /// The first tiles of the blocks that an edit has touched.
    touched: Vec<Pos>,
}

impl Islands {
    pub(crate) fn new(chart: &Chart) -> Self {
        let grid = chart.lattice().grid;
        let [across, down] =
            [grid.width().div_ceil(COLUMNS as u32), grid.height().div_ceil(ROWS as u32)];
        let origins = (0..down as i32).flat_map(|y| (0..across as i32).map(move |x| (x, y)));
        let mut islands = Self {
            blocks: vec![Block::default(); (across * down) as usize],
            per_row: across as usize,
            labels: Vec::new(),
            is_stale: true,
            sets: DisjointSets::default(),
            spare: Vec::new(),
            touched: origins.map(|(x, y)| Pos::new(x * COLUMNS, y * ROWS)).collect(),
        };
        (0..islands.touched.len()).for_each(|at| islands.label(chart, islands.touched[at]));
        (0..islands.blocks.len()).for_each(|block| islands.build_bridges(block));
        islands.refresh(chart);
        islands
    }

    pub(crate) fn update(&mut self, chart: &Chart, changes: &Changes) {
        let grid = chart.lattice().grid;
        self.touched.clear();
        for &pos in &changes.tiles {
            self.touch(chart, Rect::square(pos, 1).padded(2));
        }
        self.touched.sort_unstable();
        self.touched.dedup();
        for at in 0..self.touched.len() {
            self.label(chart, self.touched[at]);
            let block = Rect::new(self.touched[at], COLUMNS as u32, ROWS as u32);
            self.touch(chart, block.padded_on(grid, 1));
        }
        self.touched.sort_unstable();
        self.touched.dedup();
        (0..self.touched.len()).for_each(|at| self.build_bridges(self.block(self.touched[at])));
        self.is_stale |= changes.has_links || !chart.links().is_empty();
    }

    /// Joins the parts, if there have been edits.
    #[inline]
    pub(crate) fn refresh(&mut self, chart: &Chart) {
        if core::mem::take(&mut self.is_stale) {
            self.join_parts(chart);
        }
    }

    /// The island of a position at which the unit fits.
    #[inline]
    pub(crate) fn of(&self, pos: Pos) -> u32 {
        self.labels[self.part(pos) as usize]
    }

    /// A position on the island that seems largest from a sample, as near the middle as can be.
    pub(crate) fn mainland(&mut self, chart: &Chart) -> Option<Pos> {
        self.refresh(chart);
        let (grid, mut sizes) = (chart.lattice().grid, vec![0; self.labels.len()]);
        let samples =
            (0..grid.height() as i32).step_by(grid.height().div_ceil(64) as usize).flat_map(|y| {
                (0..grid.width() as i32).step_by(16).filter_map(move |x| {
                    ones(chart.rows.run(Pos::new(x, y)) & 0xFFFF)
                        .next()
                        .map(|at| Pos::new(x + at as i32, y))
                })
            });
        samples.clone().for_each(|pos| sizes[self.of(pos) as usize] += 1);
        let middle = Pos::new(grid.width() as i32 / 2, grid.height() as i32 / 2);
        samples.min_by_key(|&pos| {
            (-sizes[self.of(pos) as usize], chart.lattice().remoteness(pos, middle))
        })
    }

    #[inline]
    const fn block(&self, pos: Pos) -> usize {
        pos.y as usize / ROWS as usize * self.per_row + pos.x as usize / COLUMNS as usize
    }

    #[inline]
    fn part(&self, pos: Pos) -> u32 {
        let block = &self.blocks[self.block(pos)];
        block.first_part + u32::from(block.parts[block.run(pos)])
    }

    fn touch(&mut self, chart: &Chart, area: Rect) {
        for Rect { origin, width, height } in chart.lattice().bands(area) {
            for y in (origin.y & -ROWS..origin.y + height as i32).step_by(ROWS as usize) {
                for x in (origin.x & -COLUMNS..origin.x + width as i32).step_by(COLUMNS as usize) {
                    if self.touched.last() != Some(&Pos::new(x, y)) {
                        self.touched.push(Pos::new(x, y));
                    }
                }
            }
        }
    }

    /// Finds the runs, parts and exits of the block that begins at `origin`.
    fn label(&mut self, chart: &Chart, origin: Pos) {
        let (lattice, number) = (chart.lattice(), self.block(origin));
        let (block, sets) = (&mut self.blocks[number], &mut self.sets);
        let firsts = (origin.y..(origin.y + ROWS).min(lattice.grid.height() as i32))
            .map(|y| Pos::new(origin.x, y));
        let mut count = 0;
        for (row, first) in block.rows.iter_mut().zip(firsts.clone()) {
            let east = lattice.offsets(first).iter().position(|&offset| offset == (1, 0));
            let joined = east.map_or(0, |east| joins(chart, first, east));
            *row = (chart.rows.run(first) & !(joined << 1), count);
            count += row.0.count_ones() as u16;
        }
        sets.reset(count.into());
        block.exits.clear();
        for (row, first) in firsts.enumerate() {
            for direction in needed_directions(chart, first) {
                for x in ones(new_joins(chart, block, row, first, direction)) {
                    let from = Pos::new(first.x + x as i32, first.y);
                    let (run, to) = (block.run(from), lattice.beside(from, direction));
                    if (to.x & -COLUMNS, to.y & -ROWS) == (origin.x, origin.y) {
                        sets.join(run as u32, block.run(to) as u32);
                    } else {
                        block.exits.push((run as u16, to));
                    }
                }
            }
        }
        block.parts.clear();
        block.parts.resize(count.into(), u16::MAX);
        let before = core::mem::take(&mut block.part_count);
        for run in 0..count {
            let root = sets.find(run.into()) as usize;
            if block.parts[root] == u16::MAX {
                block.parts[root] = block.part_count as u16;
                block.part_count += 1;
            }
            block.parts[usize::from(run)] = block.parts[root];
        }
        self.is_stale |= block.part_count != before;
    }

    fn build_bridges(&mut self, number: usize) {
        let mut bridges = core::mem::take(&mut self.spare);
        let block = &self.blocks[number];
        bridges.clear();
        for &(run, to) in &block.exits {
            let (other, there) = (self.block(to), &self.blocks[self.block(to)]);
            let bridge = (block.parts[usize::from(run)], other as u32, there.parts[there.run(to)]);
            if !bridges.iter().rev().take(8).any(|&known| known == bridge) {
                bridges.push(bridge);
            }
        }
        if self.blocks[number].bridges != bridges {
            self.blocks[number].bridges.clone_from(&bridges);
            self.is_stale = true;
        }
        self.spare = bridges;
    }

    fn join_parts(&mut self, chart: &Chart) {
        let mut count = 0;
        for block in &mut self.blocks {
            block.first_part = count;
            count += block.part_count;
        }
        self.sets.reset(count as usize);
        for block in &self.blocks {
            for &(part, other, there) in &block.bridges {
                let there = self.blocks[other as usize].first_part + u32::from(there);
                self.sets.join(block.first_part + u32::from(part), there);
            }
        }
        for hop in chart.links().all(Flow::Forwards) {
            if chart.fits(hop.near) && chart.fits(hop.far) {
                self.sets.join(self.part(hop.near), self.part(hop.far));
            }
        }
        self.labels.clear();
        self.labels.extend((0..count).map(|part| self.sets.find(part)));
    }
}

/// One of each two opposite directions from a row. Diagonals that need a way round join nothing new.
#[inline]
fn needed_directions(chart: &Chart, first: Pos) -> impl Iterator<Item = usize> {
    let lattice = chart.lattice();
    let needs_sides =
        lattice.grid.topology() == Topology::Square8 && lattice.corners != Corners::Cut;
    (EAST..if needs_sides { 4 } else { lattice.directions }).filter(move |&direction| {
        let (dx, dy) = lattice.offsets(first)[direction];
        (dy, dx) > (0, 0)
    })
}

/// Those [`joins`] of a row of a block that join other runs than the one before them does.
#[inline]
fn new_joins(chart: &Chart, block: &Block, row: usize, first: Pos, direction: usize) -> u64 {
    let ((dx, dy), joins) =
        (chart.lattice().offsets(first)[direction], joins(chart, first, direction));
    let starts = block.rows[row].0;
    let seam = seams(chart, first, dx);
    if dy == 0 {
        return joins & (1 << 63 | seam);
    }
    // The next block's runs are not at hand, but without edges its tiles are joined as these are.
    let is_inside =
        row + (dy as usize) < ROWS as usize && first.y + dy < chart.lattice().grid.height() as i32;
    let unknown = if chart.lattice().has_edges || chart.lattice().grid.topology() == Topology::Iso {
        u64::MAX
    } else {
        0
    };
    let there = if is_inside { block.rows[row + dy as usize].0 } else { unknown };
    let there = match dx {
        0 => there,
        1 => there >> 1 | 1 << 63,
        _ => there << 1 | 3,
    };
    joins & (!(joins << 1) | starts | there | seam | seam << 1)
}

/// A bit for each of 64 tiles of a row, from `first` on, that a step in `direction` or back joins.
#[inline]
fn joins(chart: &Chart, first: Pos, direction: usize) -> u64 {
    let (lattice, here) = (chart.lattice(), chart.rows.run(first));
    let (dx, dy) = lattice.offsets(first)[direction];
    let Some(below) = lattice.grid.normalize(first.offset(0, dy)) else { return 0 };
    let is_plain = !lattice.has_edges && (direction < 4 || lattice.corners == Corners::Cut);
    let seam = seams(chart, first, dx);
    let likely = here & (chart.rows.run(below.offset(dx, 0)) | seam);
    ones(if is_plain { likely & seam } else { likely }).fold(likely, |joins, x| {
        let from = first.offset(x as i32, 0);
        let to = lattice.beside(from, direction);
        let back = || chart.toll(to, lattice.opposite(direction), from);
        joins
            ^ u64::from(!chart.fits(to) || chart.toll(from, direction, to).or_else(back).is_none())
                << x
    })
}

/// A bit for the one of 64 tiles from `first` on, if any, from which `dx` leads across the seam.
#[inline]
fn seams(chart: &Chart, first: Pos, dx: i32) -> u64 {
    let grid = chart.lattice().grid;
    let x = if dx < 0 { -first.x } else { grid.width() as i32 - 1 - first.x };
    if grid.wrap().x() && dx != 0 { 1_u64.checked_shl(x as u32).unwrap_or(0) } else { 0 }
}

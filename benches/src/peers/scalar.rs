//! The baseline that a careful programmer would write: a queue BFS over a padded `u16` array.
#![allow(unsafe_code, reason = "bounds checks would slow the baseline and flatter us")]
#![allow(clippy::inline_always, reason = "so would a call for each tile")]

use gradients::{Corners, Grid, Pos, Topology, Wrap};

use super::Peer;
use crate::maps::Map;

const UNSEEN: u16 = u16::MAX;
const WALL: u16 = u16::MAX - 1;

/// Counts steps, with a loop of its own for each topology and corner rule.
#[derive(Debug)]
pub struct Scalar {
    grid: Grid,
    corners: Corners,
    /// The cells before a search: `UNSEEN` where open, inside a border of `WALL`.
    blank: Vec<u16>,
    cells: Vec<u16>,
    /// Which cells lie along a seam.
    on_seam: Vec<bool>,
    /// Room for every cell.
    queue: Vec<u32>,
}

impl Scalar {
    /// A search of `map`.
    pub fn new(map: &Map, corners: Corners) -> Self {
        let grid = map.grid();
        let size = pitch(grid) * (grid.height() as usize + 6);
        let (mut blank, mut on_seam) = (vec![WALL; size], vec![false; size]);
        let (right, bottom) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
        for pos in grid.tiles().filter(|&pos| !map.obstacles.contains(pos)) {
            blank[padded(grid, pos)] = UNSEEN;
            on_seam[padded(grid, pos)] =
                [0, right].contains(&pos.x) || [0, bottom].contains(&pos.y);
        }
        Self { grid, corners, cells: blank.clone(), blank, on_seam, queue: vec![0; size] }
    }

    /// `spread` visits the neighbours of a cell, and no cell outside the border.
    #[inline(never)]
    fn search(&mut self, sources: &[usize], spread: impl Fn(&mut Flood, usize)) {
        self.cells.copy_from_slice(&self.blank);
        let Self { grid, cells, queue, on_seam, .. } = self;
        let mut flood = Flood { cells, queue, on_seam, tail: 0, distance: 0 };
        for &source in sources.iter().filter(|&&source| source < grid.area()) {
            flood.visit([padded(*grid, grid.pos(source))]);
        }
        let mut head = 0;
        while head < flood.tail && flood.distance + 1 < WALL {
            let level = head..flood.tail;
            (head, flood.distance) = (flood.tail, flood.distance + 1);
            for at in level {
                // SAFETY: `at` is below `tail`, which is at most the number of cells.
                let cell = unsafe { *flood.queue.get_unchecked(at) };
                spread(&mut flood, cell as usize);
            }
        }
    }
}

/// A search under way. The cells that it is given are tiles of the map or next to one.
struct Flood<'a> {
    cells: &'a mut [u16],
    queue: &'a mut [u32],
    on_seam: &'a [bool],
    tail: usize,
    distance: u16,
}

impl Flood<'_> {
    #[inline(always)]
    fn read(&self, cell: usize) -> u16 {
        // SAFETY: `cell` is within the border.
        unsafe { *self.cells.get_unchecked(cell) }
    }

    #[inline(always)]
    fn is_on_seam(&self, cell: usize) -> bool {
        // SAFETY: there is a flag for each cell.
        unsafe { *self.on_seam.get_unchecked(cell) }
    }

    #[inline(always)]
    fn visit<const N: usize>(&mut self, cells: [usize; N]) {
        for cell in cells {
            self.visit_between(cell, []);
        }
    }

    /// Visits `cell` unless one of `sides` is a wall, which is asked only of the few unseen cells.
    #[inline(always)]
    fn visit_between<const N: usize>(&mut self, cell: usize, sides: [usize; N]) {
        if self.read(cell) == UNSEEN {
            // Most tests fail, and should fall through without a jump.
            std::hint::cold_path();
            if sides.iter().all(|&side| self.read(side) != WALL) {
                // SAFETY: `cell` is within the border. It is queued only as it stops being
                // `UNSEEN`, which `distance` never is, so at most once.
                unsafe {
                    *self.cells.get_unchecked_mut(cell) = self.distance;
                    *self.queue.get_unchecked_mut(self.tail) = cell as u32;
                }
                self.tail += 1;
            }
        }
    }

    #[inline(always)]
    fn spread_on_squares(&mut self, cell: usize, pitch: usize) {
        let (up, down) = (cell - pitch, cell + pitch);
        self.visit([up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1]);
    }

    #[inline(always)]
    fn spread_on_torus(&mut self, cell: usize, grid: Grid) {
        let pitch = pitch(grid);
        if self.is_on_seam(cell) {
            let pos = Pos::new((cell % pitch) as i32 - 1, (cell / pitch) as i32 - 3);
            for next in grid.neighbours(pos) {
                self.visit([padded(grid, next)]);
            }
        } else {
            self.spread_on_squares(cell, pitch);
        }
    }

    #[inline(always)]
    fn spread_round_corners(&mut self, cell: usize, pitch: usize) {
        let (up, down) = (cell - pitch, cell + pitch);
        self.visit_between(up - 1, [up, cell - 1]);
        self.visit([up]);
        self.visit_between(up + 1, [up, cell + 1]);
        self.visit([cell - 1, cell + 1]);
        self.visit_between(down - 1, [down, cell - 1]);
        self.visit([down]);
        self.visit_between(down + 1, [down, cell + 1]);
    }

    /// Visits the four cells that touch `cell` in the rows above and below, and those `further` off.
    #[inline(always)]
    fn spread_staggered<const N: usize>(&mut self, cell: usize, pitch: usize, further: [usize; N]) {
        let (up, down) = (cell - pitch, cell + pitch);
        self.visit(further.map(|stride| cell - stride));
        self.visit([up, up + 1, down - 1, down]);
        self.visit(further.map(|stride| cell + stride));
    }
}

const fn pitch(grid: Grid) -> usize {
    grid.width() as usize + 2
}

/// Staggered rows are stored skewed, so that a step has one stride from even rows and odd.
fn padded(grid: Grid, pos: Pos) -> usize {
    let skew = if grid.topology().is_staggered() { pos.y as usize / 2 } else { 0 };
    (pos.y as usize + 3) * pitch(grid) + pos.x as usize + 1 - skew
}

impl Peer for Scalar {
    fn name(&self) -> &'static str {
        "scalar"
    }

    fn prepare(&mut self, _: &[usize], farthest: u32) -> Result<(), &'static str> {
        if farthest < WALL.into() { Ok(()) } else { Err("the distances pass 16 bits") }
    }

    fn run(&mut self, sources: &[usize]) {
        let (grid, pitch) = (self.grid, pitch(self.grid));
        let two_rows = 2 * pitch - 1;
        match (grid.topology(), self.corners) {
            (Topology::Hex, _) => {
                self.search(sources, |flood, cell| flood.spread_staggered(cell, pitch, [1]));
            }
            (Topology::IsoHex, _) => {
                self.search(sources, |flood, cell| flood.spread_staggered(cell, pitch, [two_rows]));
            }
            (Topology::Iso, _) => self.search(sources, |flood, cell| {
                flood.spread_staggered(cell, pitch, [1, two_rows]);
            }),
            (_, Corners::BothOpen) => {
                self.search(sources, |flood, cell| flood.spread_round_corners(cell, pitch));
            }
            _ if grid.wrap() == Wrap::None => {
                self.search(sources, |flood, cell| flood.spread_on_squares(cell, pitch));
            }
            _ => self.search(sources, |flood, cell| flood.spread_on_torus(cell, grid)),
        }
    }

    fn distance(&self, tile: usize) -> Option<u32> {
        let cell = self.cells[padded(self.grid, self.grid.pos(tile))];
        (cell < WALL).then_some(cell.into())
    }
}

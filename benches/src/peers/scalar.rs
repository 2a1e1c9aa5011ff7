//! The baseline that a careful programmer would write: a queue BFS over a padded `u16` array.
#![allow(unsafe_code, reason = "bounds checks would slow the baseline and flatter us")]

use gradients::{Grid, Pos, Wrap};

use super::Peer;
use crate::maps::Map;

const UNSEEN: u16 = u16::MAX;
const WALL: u16 = u16::MAX - 1;

/// Counts 8-neighbour steps on a flat map or a torus.
#[derive(Debug)]
pub struct Scalar {
    grid: Grid,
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
    pub fn new(map: &Map) -> Self {
        let grid = map.grid();
        let size = (grid.width() as usize + 2) * (grid.height() as usize + 2);
        let (mut blank, mut on_seam) = (vec![WALL; size], vec![false; size]);
        let (right, bottom) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
        for pos in grid.tiles().filter(|&pos| !map.obstacles.contains(pos)) {
            blank[padded(grid, pos)] = UNSEEN;
            on_seam[padded(grid, pos)] =
                [0, right].contains(&pos.x) || [0, bottom].contains(&pos.y);
        }
        Self { grid, cells: blank.clone(), blank, on_seam, queue: vec![0; size] }
    }

    fn search<const WRAPS: bool>(&mut self, sources: &[usize]) {
        let (grid, pitch) = (self.grid, self.grid.width() as usize + 2);
        let (cells, queue) = (&mut self.cells[..], &mut self.queue[..]);
        cells.copy_from_slice(&self.blank);
        let mut visit = |cell: usize, distance: u16, tail: &mut usize, queue: &mut [u32]| {
            // SAFETY: `cell` is a tile of the map or next to one, so it is within the border. A cell
            // is queued only as it stops being `UNSEEN`, which `distance` never is, so at most once.
            unsafe {
                if *cells.get_unchecked(cell) == UNSEEN {
                    // Seven tests in eight fail, and should fall through without a jump.
                    std::hint::cold_path();
                    *cells.get_unchecked_mut(cell) = distance;
                    *queue.get_unchecked_mut(*tail) = cell as u32;
                    *tail += 1;
                }
            }
        };
        let (mut head, mut tail) = (0, 0);
        for &source in sources.iter().filter(|&&source| source < grid.area()) {
            visit(padded(grid, grid.pos(source)), 0, &mut tail, queue);
        }
        for distance in 1..WALL {
            let level = head..tail;
            if level.is_empty() {
                break;
            }
            head = tail;
            for at in level {
                // SAFETY: `at` is below `tail`, which is at most the number of cells.
                let cell = unsafe { *queue.get_unchecked(at) } as usize;
                // SAFETY: the queue holds cells, and `on_seam` has a flag for each.
                if WRAPS && unsafe { *self.on_seam.get_unchecked(cell) } {
                    let pos = Pos::new((cell % pitch) as i32 - 1, (cell / pitch) as i32 - 1);
                    for next in grid.neighbours(pos) {
                        visit(padded(grid, next), distance, &mut tail, queue);
                    }
                    continue;
                }
                let (up, down) = (cell - pitch, cell + pitch);
                for next in [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1] {
                    visit(next, distance, &mut tail, queue);
                }
            }
        }
    }
}

fn padded(grid: Grid, pos: Pos) -> usize {
    (pos.y as usize + 1) * (grid.width() as usize + 2) + pos.x as usize + 1
}

impl Peer for Scalar {
    fn name(&self) -> &'static str {
        "scalar"
    }

    fn prepare(&mut self, _: &[usize], farthest: u32) -> Result<(), &'static str> {
        if farthest < WALL.into() { Ok(()) } else { Err("the distances pass 16 bits") }
    }

    fn run(&mut self, sources: &[usize]) {
        if self.grid.wrap() == Wrap::None {
            self.search::<false>(sources);
        } else {
            self.search::<true>(sources);
        }
    }

    fn distance(&self, tile: usize) -> Option<u32> {
        let cell = self.cells[padded(self.grid, self.grid.pos(tile))];
        (cell < WALL).then_some(cell.into())
    }
}

//! Steps on a square map of corridors one tile wide, where a front is too thin for bitboards: a queue
//! search without branches, since at every turn of a corridor one would be mispredicted.
//!
//! A tile is queued without a look at its value, by each neighbour whose own parent could not step to
//! it. In a corridor that is seldom more than one.

use alloc::vec::Vec;
use core::array::from_fn;

use grid::{Corners, Topology, Wrap};

use super::work::Halt;
use crate::cells::Cell;
use crate::map::Map;
use crate::seeds::Seeds;

/// The most tiles that may wait. A longer front is left to the wavefront.
const RING: usize = 1 << 12;
/// A tile's surroundings are nine bits, row by row. A step goes by the number of its bit.
const MIDDLE: usize = 4;
/// An entry is a tile above the step that led to it.
const STEP_BITS: u32 = 4;
/// Whether the map is of corridors is judged by one row in this many.
const SAMPLE: usize = 17;

#[derive(Default)]
pub(super) struct Trails {
    /// A bit for each open tile, within a closed rim. The pitch is a power of two.
    open: Vec<u8>,
    ring: Vec<u32>,
    /// By surroundings: the steps that the corner rule leaves, as what they add to an entry, and how many.
    steps: Vec<([u32; 8], usize)>,
    /// What those were made for.
    rules: Option<(Topology, Corners)>,
}

impl Trails {
    /// Whether the map is flat and square, and hardly any two by two tiles of it are open.
    pub(super) fn suit(map: &Map) -> bool {
        let grid = map.grid();
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let fits = (height + 2) << pitch_bits(map) <= u32::MAX as usize >> STEP_BITS;
        if grid.topology().is_staggered() || grid.wrap() != Wrap::None || !fits {
            return false;
        }
        let (mut tiles, mut squares) = (0, 0);
        for row in (1..height).step_by(SAMPLE) {
            for tile in (row * width..(row + 1) * width).step_by(4 * 64) {
                let [upper, lower] = [tile - width, tile].map(|tile| !map.blocked.bits_from(tile));
                let pairs = upper & lower;
                tiles += u64::from(upper.count_ones() + lower.count_ones());
                squares += u64::from((pairs & pairs >> 1).count_ones());
            }
        }
        16 * squares < tiles
    }

    /// Fills `cells`. It halts if the front grows long, or a distance does not fit.
    pub(super) fn run(&mut self, map: &Map, seeds: &Seeds, cells: &mut [u16]) -> Result<(), Halt> {
        let (shift, grid) = (pitch_bits(map), map.grid());
        self.ring.resize(RING + 8, 0);
        let mut tail = 0;
        for (tile, _) in seeds.iter() {
            let pos = grid.pos(tile);
            let padded = (pos.y as u32 + 1) << shift | (pos.x as u32 + 1);
            *self.ring[..RING / 2].get_mut(tail).ok_or(Halt)? = padded << STEP_BITS | MIDDLE as u32;
            tail += 1;
        }
        self.read(map);
        cells.fill(u16::NONE);
        self.search(map, cells, tail)
    }

    fn read(&mut self, map: &Map) {
        let (grid, bytes) = (map.grid(), 1 << (pitch_bits(map) - 3));
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        self.open.clear();
        self.open.resize((height + 2) * bytes + 1, 0);
        for (y, row) in self.open[bytes..].chunks_exact_mut(bytes).take(height).enumerate() {
            let mut carry = 0;
            for (x, word) in (0..=width).step_by(64).zip(row.as_chunks_mut().0) {
                let on_map = !u64::MAX.unbounded_shl((width - x) as u32);
                let open = !map.blocked.bits_from(y * width + x) & on_map;
                (*word, carry) = ((open << 1 | carry).to_le_bytes(), open >> 63);
            }
        }
        let rules = (grid.topology(), map.rules.corners);
        if self.rules.replace(rules) != Some(rules) {
            self.steps.clear();
            self.steps.extend((0..1 << 9).map(|open| steps(open, rules, pitch_bits(map))));
        }
    }

    fn search(&mut self, map: &Map, cells: &mut [u16], mut tail: usize) -> Result<(), Halt> {
        let (shift, width) = (pitch_bits(map), map.grid().width() as usize);
        let (bytes, onward) = (1 << (shift - 3), onward(map));
        let (ring, steps) = (&mut self.ring[..RING + 8], &self.steps[..1 << 9]);
        let last = map.rules.limit.unwrap_or(u32::MAX).min(u32::from(u16::NONE) - 1);
        let (mut head, mut level_end, mut distance) = (0, tail, 0);
        while head < tail && distance <= last {
            if tail >= RING {
                if tail - head > RING / 2 {
                    return Err(Halt);
                }
                ring.copy_within(head..tail, 0);
                (head, level_end, tail) = (0, level_end - head, tail - head);
            }
            let entry = ring[head % RING];
            let tile = (entry >> STEP_BITS) as usize - 1;
            let cell = &mut cells[((tile >> shift) - 1) * width + (tile & ((1 << shift) - 1))];
            let is_new = *cell == u16::NONE;
            *cell = (distance as u16).min(*cell);

            let rows = &self.open[tile / 8 - bytes..][..2 * bytes + 2];
            let three = |at: usize| {
                usize::from(u16::from_le_bytes([rows[at], rows[at + 1]])) >> (tile % 8) & 7
            };
            let open = three(0) | three(bytes) << 3 | three(2 * bytes) << 6;
            let (offsets, count) = &steps[open & onward[entry as usize % (1 << STEP_BITS)]];
            let here = entry >> STEP_BITS << STEP_BITS;
            ring[tail % RING..][..8]
                .copy_from_slice(&offsets.map(|offset| here.wrapping_add(offset)));
            tail += count * usize::from(is_new);

            head += 1;
            distance += u32::from(head == level_end);
            level_end = core::hint::select_unpredictable(head == level_end, tail, level_end);
        }
        let is_limited = map.rules.limit.is_some_and(|limit| limit == last);
        if head == tail || is_limited { Ok(()) } else { Err(Halt) }
    }
}

fn pitch_bits(map: &Map) -> u32 {
    (map.grid().width() + 2).next_power_of_two().max(64).ilog2()
}

/// The columns and rows that a step leads.
const fn offset(step: usize) -> (i32, i32) {
    (step as i32 % 3 - 1, step as i32 / 3 - 1)
}

/// The steps that the rules allow among these `open` tiles.
fn steps(
    open: usize,
    (topology, corners): (Topology, Corners),
    pitch_bits: u32,
) -> ([u32; 8], usize) {
    let is_open = |dx: i32, dy: i32| open >> (MIDDLE as i32 + dx + 3 * dy) & 1 == 1;
    let mut found = ([0; 8], 0);
    for step in (0..9).filter(|&step| step != MIDDLE) {
        let (dx, dy) = offset(step);
        let passes = match (topology, corners) {
            _ if dx == 0 || dy == 0 => true,
            (Topology::Square4, _) => false,
            (_, Corners::BothOpen) => is_open(dx, 0) && is_open(0, dy),
            (_, Corners::OneOpen) => is_open(dx, 0) || is_open(0, dy),
            _ => true,
        };
        if passes && is_open(dx, dy) {
            found.0[found.1] = ((dy << pitch_bits) + dx).cast_unsigned() << STEP_BITS | step as u32;
            found.1 += 1;
        }
    }
    found
}

/// By the step that led to a tile, the surroundings that are left to look at. The others count as
/// closed: that takes away only steps to tiles that the parent could step to itself.
fn onward(map: &Map) -> [usize; 1 << STEP_BITS] {
    let cuts = map.grid().topology() == Topology::Square8 && map.rules.corners == Corners::Cut;
    from_fn(|step| {
        let is_parents = |&next: &usize| {
            let ((dx, dy), (x, y)) = (offset(step), offset(next));
            step != MIDDLE && (x + dx).abs().max((y + dy).abs()) <= i32::from(cuts)
        };
        (0..9).filter(|next| !is_parents(next)).map(|next| 1 << next).sum()
    })
}

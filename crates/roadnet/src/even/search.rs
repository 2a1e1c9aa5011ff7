//! A breadth-first search from one tile to the network, a whole row of tiles at a time.

use grid::{Grid, Pos, Topology};

use super::bitmap::{Bitmap, MIDDLE};
use super::spread::{spread, stride};
use crate::steiner::{BLOCKED, Cost, Node};

/// The most steps that a search can take without leaving its rows of bits.
pub(super) const REACH: i16 = 63;
/// The rows around a search's start, which is in the middle one. A step may cross two.
const CENTRE: usize = 2 * REACH as usize + 4;
const ROWS: usize = 2 * CENTRE + 1;

pub(super) struct Search<'a> {
    pub(super) grid: Grid,
    weights: &'a [Cost],
    land: Bitmap,
    network: Bitmap,
    /// The most rows that a step crosses.
    stride: usize,
    /// In even rows and in odd ones.
    neighbourhoods: [u16; 2],
    start: Pos,
    /// Around the start: the land not yet reached, and the network.
    unreached: Vec<u128>,
    goals: Vec<u128>,
    /// The tiles at each number of steps: the rows that so many steps can span, between blank ones.
    rings: Vec<u128>,
    ring_starts: Vec<usize>,
    /// The rows searched so far.
    pub(super) work: usize,
}

/// The cheapest way from the network to a tile, which is given relative to the search's start.
#[derive(Clone, Copy)]
struct Way {
    cost: Cost,
    offset: (i32, i32),
    previous: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(grid: Grid, weights: &'a [Cost]) -> Self {
        Self {
            grid,
            weights,
            land: Bitmap::select(grid, weights, |&weight| weight < BLOCKED),
            network: Bitmap::new(grid),
            stride: stride(grid.topology()),
            neighbourhoods: [0, 1].map(|row| neighbourhood(grid.topology(), row)),
            start: Pos::default(),
            unreached: vec![0; ROWS],
            goals: vec![0; ROWS],
            rings: Vec::new(),
            ring_starts: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn join(&mut self, tile: Node) {
        self.network.set(self.grid.pos(tile as usize), true);
    }

    /// The steps from `tile` to the network, or one more than `most` if they are more than that.
    pub(super) fn steps(&mut self, tile: Node, most: i16) -> i16 {
        self.start = self.grid.pos(tile as usize);
        self.cut_row(0);
        self.unreached[CENTRE] &= !(1 << MIDDLE);
        let blank = 2 + self.stride;
        self.rings.clear();
        self.rings.resize(2 * blank + 1, 0);
        self.rings[blank] = 1 << MIDDLE;
        self.ring_starts.clear();
        self.ring_starts.push(blank);
        (1..=most).find(|&steps| self.spread(steps as usize)).unwrap_or(most + 1)
    }

    fn cut_row(&mut self, dy: i32) {
        let (pos, row) = (self.start.offset(0, dy), CENTRE.wrapping_add_signed(dy as isize));
        (self.unreached[row], self.goals[row]) = (self.land.row(pos), self.network.row(pos));
    }

    /// Adds the ring at so many `steps`, and says whether it touches the network.
    fn spread(&mut self, steps: usize) -> bool {
        let (span, blank) = (steps * self.stride, 2 + self.stride);
        for dy in span + 1 - self.stride..=span {
            self.cut_row(dy as i32);
            self.cut_row(-(dy as i32));
        }
        let (first, count) = (self.rings.len(), 2 * span + 1);
        self.rings.resize(first + count + blank, 0);
        let (older, ring) = self.rings.split_at_mut(first);
        let last = &older[self.ring_starts[steps - 1] - blank..];
        self.ring_starts.push(first);
        self.work += count;

        spread(self.grid.topology(), self.start.y - span as i32, last, &mut ring[..count]);
        let around = (self.unreached[CENTRE - span..].iter_mut()).zip(&self.goals[CENTRE - span..]);
        let mut touched = 0;
        for (row, (unreached, goals)) in ring[..count].iter_mut().zip(around) {
            *row &= *unreached;
            *unreached ^= *row;
            touched |= *row & goals;
        }
        touched != 0
    }

    /// Where in `rings` the row lies that is `dy` below the start, in the ring at so many `steps`.
    fn ring_row(&self, steps: usize, dy: i32) -> usize {
        (self.ring_starts[steps] + steps * self.stride).wrapping_add_signed(dy as isize)
    }

    /// Takes the neighbours of a tile out of the ring at so many `steps`, and gives those that were
    /// there, as in [`neighbourhood`].
    #[inline]
    fn take_around(&mut self, steps: usize, (x, y): (i32, i32)) -> u16 {
        let (top, shift) = (self.ring_row(steps, y - self.stride as i32), (MIDDLE + x - 1) as u32);
        let neighbours = self.neighbourhoods[((self.start.y + y) & 1) as usize];
        let mut taken = 0;
        for (dy, row) in (2 - self.stride..).zip(&mut self.rings[top..=top + 2 * self.stride]) {
            let bits = (*row >> shift) as u16 & (neighbours >> (3 * dy)) & 0b111;
            *row ^= u128::from(bits) << shift;
            taken |= bits << (3 * dy);
        }
        taken
    }

    /// Of the shortest ways that the last search found, the cheapest: from the network to the start.
    pub(super) fn cheapest_path(&mut self) -> Vec<Node> {
        let steps = self.ring_starts.len() - 1;
        let Self { grid, start, .. } = *self;
        let tile = |(dx, dy)| grid.index(start.offset(dx, dy)).unwrap_or(0);
        let (mut ways, span) = (Vec::with_capacity(16 * steps), (steps * self.stride) as i32);
        for dy in -span..=span {
            let mut met = self.rings[self.ring_row(steps, dy)]
                & self.goals[CENTRE.wrapping_add_signed(dy as isize)];
            while met != 0 {
                ways.push(Way {
                    cost: 0,
                    offset: (met.trailing_zeros() as i32 - MIDDLE, dy),
                    previous: 0,
                });
                met &= met - 1;
            }
        }
        let mut outer = 0..ways.len();
        for steps in (0..steps).rev() {
            // Cheapest first, so the first way to reach a tile is its best.
            ways[outer.clone()].sort_by_key(|way| way.cost);
            for previous in outer.clone() {
                let Way { cost, offset: (x, y), .. } = ways[previous];
                let mut taken = self.take_around(steps, (x, y));
                while taken != 0 {
                    let bit = taken.trailing_zeros() as i32;
                    let offset = (x + bit % 3 - 1, y + bit / 3 - 2);
                    ways.push(Way { cost: cost + self.weights[tile(offset)], offset, previous });
                    taken &= taken - 1;
                }
            }
            outer = outer.end..ways.len();
        }
        let back = std::iter::successors(Some(outer.start), |&way| Some(ways[way].previous));
        let mut path: Vec<_> = back.take(steps).map(|way| tile(ways[way].offset) as Node).collect();
        path.reverse();
        path
    }
}

/// The neighbours of a tile in `row`, as bits for the three columns by five rows around it.
fn neighbourhood(topology: Topology, row: i32) -> u16 {
    topology.offsets(row).iter().fold(0, |bits, (dx, dy)| bits | 1 << (3 * (dy + 2) + dx + 1))
}

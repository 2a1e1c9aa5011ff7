//! The tiles that are joined by steps that can be walked both ways.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::mem;

use grid::Grid;

use crate::compass::{Compass, directions, opposite};
use crate::fronts::Fronts;
use crate::ground::Ground;

/// The piece of a blocked tile.
const NONE: u32 = u32::MAX;

/// What a tile is like now.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) tile: usize,
    pub(super) fits: bool,
    pub(super) exits: u8,
}

#[derive(Clone)]
pub(super) struct Pieces {
    grid: Grid,
    compass: Compass,
    /// A step is always in the masks of both its ends, or of neither.
    exits: Vec<u8>,
    labels: Vec<u32>,
    sizes: Vec<u32>,
    /// The labels whose size is 0.
    spare: Vec<u32>,
    fronts: Fronts,
    stack: Vec<usize>,
}

impl Pieces {
    pub(super) fn new(ground: Ground) -> Self {
        let open: Vec<_> = ground.open_tiles().map(|tile| tile as u32).collect();
        let Ground { grid, compass, exits, .. } = ground;
        let mut pieces = Self {
            grid,
            compass,
            exits,
            labels: vec![NONE; grid.area()],
            sizes: Vec::new(),
            spare: Vec::new(),
            fronts: Fronts::default(),
            stack: Vec::new(),
        };
        for tile in open {
            if pieces.of(tile as usize).is_none() {
                let label = pieces.new_label();
                pieces.flood(tile as usize, label);
            }
        }
        pieces
    }

    pub(super) const fn grid(&self) -> Grid {
        self.grid
    }

    #[inline]
    pub(super) fn of(&self, tile: usize) -> Option<u32> {
        Some(self.labels[tile]).filter(|&label| label != NONE)
    }

    #[inline]
    pub(super) fn size(&self, piece: u32) -> u32 {
        self.sizes[piece as usize]
    }

    pub(super) fn neighbour(&self, tile: usize, direction: usize) -> usize {
        self.compass.around(tile)(direction)
    }

    /// Takes steps away and splits what they held together, then adds steps and merges what they join.
    pub(super) fn apply(&mut self, changes: &[Change]) {
        let mut ends = Vec::new();
        for &Change { tile, fits, exits } in changes {
            for direction in directions(self.exits[tile] & !exits) {
                ends.extend([tile, self.toggle(tile, direction)].map(|end| end as u32));
            }
            if !fits {
                self.relabel(tile, NONE);
            }
        }
        self.split(ends);
        for &Change { tile, fits, .. } in changes {
            if fits && self.of(tile).is_none() {
                let label = self.new_label();
                self.relabel(tile, label);
            }
        }
        for &Change { tile, exits, .. } in changes {
            for direction in directions(exits & !self.exits[tile]) {
                self.join(tile, direction);
            }
        }
    }

    /// Adds or removes a step at both its ends, and gives the far one.
    fn toggle(&mut self, tile: usize, direction: usize) -> usize {
        let next = self.neighbour(tile, direction);
        // On a side of one tile that wraps, a step leads to its own start and joins nothing.
        if next != tile {
            self.exits[tile] ^= 1 << direction;
            self.exits[next] ^= 1 << opposite(self.grid.topology(), direction);
        }
        next
    }

    fn split(&mut self, mut ends: Vec<u32>) {
        ends.retain(|&end| self.labels[end as usize] != NONE);
        ends.sort_unstable_by_key(|&end| (self.labels[end as usize], end));
        ends.dedup();
        let mut fronts = mem::take(&mut self.fronts);
        let mut rest = &ends[..];
        while let Some(&first) = rest.first() {
            let (ends, labels) = (rest, &self.labels);
            let count = ends.partition_point(|&end| labels[end as usize] == labels[first as usize]);
            rest = &ends[count..];
            let next = |tile| directions(self.exits[tile]).map(self.compass.around(tile));
            if fronts.separate(self.grid.area(), &ends[..count], next) {
                let mut labels = BTreeMap::new();
                for (tile, front) in fronts.enclosed() {
                    let label = *labels.entry(front).or_insert_with(|| self.new_label());
                    self.relabel(tile, label);
                }
            }
        }
        self.fronts = fronts;
    }

    fn join(&mut self, tile: usize, direction: usize) {
        let next = self.neighbour(tile, direction);
        // A caller who left a change unnamed may have left the far end blocked.
        let (Some(here), Some(there)) = (self.of(tile), self.of(next)) else { return };
        if here != there {
            let is_smaller = self.size(here) < self.size(there);
            let (start, label) = if is_smaller { (tile, there) } else { (next, here) };
            self.flood(start, label);
        }
        self.toggle(tile, direction);
    }

    /// Gives `label` to `start` and to all that is joined to it.
    fn flood(&mut self, start: usize, label: u32) {
        let (old, mut count) = (mem::replace(&mut self.labels[start], label), 0);
        self.stack.push(start);
        while let Some(tile) = self.stack.pop() {
            count += 1;
            for next in directions(self.exits[tile]).map(self.compass.around(tile)) {
                if mem::replace(&mut self.labels[next], label) != label {
                    self.stack.push(next);
                }
            }
        }
        self.transfer(count, old, label);
    }

    fn relabel(&mut self, tile: usize, label: u32) {
        let old = mem::replace(&mut self.labels[tile], label);
        self.transfer(1, old, label);
    }

    fn transfer(&mut self, tiles: u32, from: u32, to: u32) {
        if let Some(size) = self.sizes.get_mut(to as usize) {
            *size += tiles;
        }
        if let Some(size) = self.sizes.get_mut(from as usize) {
            *size -= tiles;
            if *size == 0 {
                self.spare.push(from);
            }
        }
    }

    fn new_label(&mut self) -> u32 {
        self.spare.pop().unwrap_or_else(|| {
            self.sizes.push(0);
            self.sizes.len() as u32 - 1
        })
    }
}

//! The tiles that are joined by steps that can be walked both ways.

use alloc::vec::Vec;

use grid::Grid;
use grid::search::{Component, Components, Graph};

use crate::compass::{directions, opposite};
use crate::ground::Ground;

/// What a tile is like now.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) tile: usize,
    pub(super) fits: bool,
    pub(super) exits: u8,
    /// The steps that cannot be walked back.
    pub(super) ledges: u8,
}

#[derive(Clone)]
pub(super) struct Pieces {
    /// A step is always in the exits of both its ends, or of neither.
    ground: Ground,
    components: Components,
}

impl Pieces {
    pub(super) fn new(ground: Ground) -> Self {
        Self { components: Components::new(&ground, ground.grid.area()), ground }
    }

    pub(super) const fn grid(&self) -> Grid {
        self.ground.grid
    }

    #[inline]
    pub(super) fn label(&self, tile: usize) -> Option<u32> {
        self.components.label(tile)
    }

    #[inline]
    pub(super) fn get(&self, label: u32) -> Component {
        self.components.with_label(label)
    }

    /// The tiles whose piece the last changes have altered, each with its former label.
    pub(super) fn moved(&self) -> &[(u32, u32)] {
        self.components.moved()
    }

    fn neighbour(&self, tile: usize, direction: usize) -> usize {
        self.ground.compass.around(tile)(direction)
    }

    /// The start and end of each step from `tile` in the directions of `mask`.
    pub(super) fn steps(&self, tile: usize, mask: u8) -> impl Iterator<Item = (u32, u32)> {
        directions(mask).map(move |direction| (tile as u32, self.neighbour(tile, direction) as u32))
    }

    pub(super) fn apply(&mut self, changes: &[Change]) {
        let (mut gained, mut lost) = (Vec::new(), Vec::new());
        for &Change { tile, fits, .. } in changes {
            if fits != self.ground.holds(tile) {
                self.set_footing(tile, fits);
                if fits { &mut gained } else { &mut lost }.push(tile as u32);
            }
        }
        for &Change { tile, exits, .. } in changes {
            for direction in directions(exits ^ self.ground.exits[tile]) {
                let is_open = exits >> direction & 1 == 1;
                let ends = [tile, self.set_step(tile, direction, is_open)].map(|end| end as u32);
                if is_open { &mut gained } else { &mut lost }.extend(ends);
            }
        }
        gained.sort_unstable();
        gained.dedup();
        self.components.update(&self.ground, &gained, &lost);
    }

    fn set_footing(&mut self, tile: usize, fits: bool) {
        let pos = self.grid().pos(tile);
        if fits {
            self.ground.blocked.remove(pos);
        } else {
            self.ground.blocked.insert(pos);
        }
    }

    /// Adds or removes a step at both its ends, and gives the far one.
    fn set_step(&mut self, tile: usize, direction: usize, is_open: bool) -> usize {
        let next = self.neighbour(tile, direction);
        // A caller who left a change unnamed may have left the far end blocked.
        let bit = u8::from(is_open && self.ground.holds(next));
        for (end, way) in [(tile, direction), (next, opposite(self.grid().topology(), direction))] {
            self.ground.exits[end] = self.ground.exits[end] & !(1 << way) | bit << way;
        }
        next
    }
}

impl Graph for Ground {
    #[inline]
    fn holds(&self, tile: usize) -> bool {
        const BITS: usize = usize::BITS as usize;
        self.blocked.words()[tile / BITS] >> (tile % BITS) & 1 == 0
    }

    #[inline]
    fn neighbours(&self, tile: usize, visit: impl FnMut(usize)) {
        directions(self.exits[tile]).map(self.compass.around(tile)).for_each(visit);
    }
}

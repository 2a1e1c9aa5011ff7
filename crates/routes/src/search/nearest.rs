//! Where to go when no goal can be reached.

use alloc::vec::Vec;

use grid::{Pos, Rect};

use crate::map::Lattice;

/// So few targets are simply compared.
const LEAF: usize = 8;

/// Gathers the places that are nearest to any of its targets, as [`Lattice::remoteness`] has it.
#[derive(Clone, Debug, Default)]
pub(super) struct Nearest {
    pub(super) targets: Vec<Pos>,
    /// The corners of all the targets, of each half, and so on, with the halves of `n` at `2n` and
    /// `2n + 1`. It is made when it is first needed.
    tree: Vec<[Pos; 2]>,
    pub(super) places: Vec<Pos>,
    least: u64,
    /// How far it has looked: the radius, the target, and the row of the square around it.
    cursor: (u32, usize, u32),
    allowance: usize,
}

impl Nearest {
    pub(super) fn clear(&mut self) {
        self.targets.clear();
        self.tree.clear();
    }

    /// Forgets the places. A look around gives up after `allowance` tiles.
    pub(super) fn start(&mut self, allowance: usize) {
        self.places.clear();
        (self.least, self.cursor, self.allowance) = (u64::MAX, (2, 0, 0), allowance);
    }

    /// Looks at a row more of ever larger squares around the targets, for places that `accepts`.
    /// Gives the number of tiles in that row, or `None` once it has the nearest.
    pub(super) fn look_around(
        &mut self,
        lattice: &Lattice,
        accepts: impl Fn(Pos) -> bool,
    ) -> Option<usize> {
        let (radius, number, row) = self.cursor;
        let side = 2 * radius + 1;
        let Some(left) = self.allowance.checked_sub(side as usize) else { return Some(0) };
        let target = self.targets[number];
        let first = target.offset(-(radius as i32), row as i32 - radius as i32);
        self.allowance = left;
        for pos in Rect::new(first, side, 1).tiles(lattice.grid).filter(|&pos| accepts(pos)) {
            self.keep(pos, lattice.remoteness(pos, target));
        }
        self.cursor = if row + 1 < side {
            (radius, number, row + 1)
        } else if number + 1 < self.targets.len() {
            (radius, number + 1, 0)
        } else if self.least <= u64::from(radius).pow(2) / 2 {
            // Even where rows lie half a tile apart, what is outside the squares is farther.
            return None;
        } else {
            (2 * radius, 0, 0)
        };
        Some(side as usize)
    }

    /// Keeps `pos` if no place so far is nearer, and says whether it is the nearest by itself.
    #[inline]
    pub(super) fn consider(&mut self, lattice: &Lattice, pos: Pos) -> bool {
        if self.tree.is_empty() {
            self.tree.resize(4 * self.targets.len().div_ceil(LEAF), [pos; 2]);
            plant(&mut self.tree, 1, &mut self.targets);
        }
        let (before, mut least) = (self.least, self.least.saturating_add(1));
        self.descend(lattice, (1, &self.targets), pos, &mut least);
        self.keep(pos, least);
        least < before
    }

    #[inline]
    fn keep(&mut self, pos: Pos, remoteness: u64) {
        if remoteness < self.least {
            self.places.clear();
            self.least = remoteness;
        }
        if remoteness == self.least {
            self.places.push(pos);
        }
    }

    /// Lowers `least` to the remoteness of `pos` from the targets under a node of the tree.
    fn descend(
        &self,
        lattice: &Lattice,
        (node, targets): (usize, &[Pos]),
        pos: Pos,
        least: &mut u64,
    ) {
        if lattice.remoteness_of_area(pos, self.tree[node]) >= *least {
            return;
        }
        if targets.len() <= LEAF {
            *least = targets.iter().map(|&it| lattice.remoteness(pos, it)).fold(*least, u64::min);
        } else {
            let (one, other) = targets.split_at(targets.len() / 2);
            self.descend(lattice, (2 * node, one), pos, least);
            self.descend(lattice, (2 * node + 1, other), pos, least);
        }
    }
}

/// Halves `targets` across their longer side, again and again.
fn plant(tree: &mut [[Pos; 2]], node: usize, targets: &mut [Pos]) {
    let [least, most] = [i32::min, i32::max].map(|pick| {
        targets.iter().fold(targets[0], |all, it| Pos::new(pick(all.x, it.x), pick(all.y, it.y)))
    });
    tree[node] = [least, most];
    if targets.len() > LEAF {
        let (half, is_wide) = (targets.len() / 2, most.x - least.x > most.y - least.y);
        targets.select_nth_unstable_by_key(half, |it| if is_wide { it.x } else { it.y });
        let (one, other) = targets.split_at_mut(half);
        plant(tree, 2 * node, one);
        plant(tree, 2 * node + 1, other);
    }
}

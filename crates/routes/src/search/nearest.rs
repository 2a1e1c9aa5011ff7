//! Where to go when no goal can be reached.

use alloc::vec::Vec;

use grid::{Pos, Rect};

use crate::lattice::Lattice;

/// How far `pos` is from the nearest of `targets`, as [`Lattice::remoteness`] has it.
pub(super) fn remoteness(lattice: &Lattice, targets: &[Pos], pos: Pos) -> u64 {
    targets.iter().map(|&target| lattice.remoteness(pos, target)).min().unwrap_or(u64::MAX)
}

/// Finds the positions nearest to `targets` that `accepts`, in ever larger squares around them.
/// Gives up, with none, rather than look at more tiles than the map has.
pub(super) fn look_around(
    lattice: &Lattice,
    targets: &[Pos],
    accepts: impl Fn(Pos) -> bool,
    nearest: &mut Vec<Pos>,
) {
    let (mut allowance, mut least) = (lattice.grid.area(), u64::MAX);
    nearest.clear();
    for radius in (1..30).map(|doublings| 1 << doublings) {
        for &target in targets {
            for pos in Rect::square(target, 1).padded(radius).tiles(lattice.grid) {
                let Some(left) = allowance.checked_sub(1) else { return nearest.clear() };
                allowance = left;
                let remoteness = lattice.remoteness(pos, target);
                if remoteness <= least && accepts(pos) {
                    nearest.truncate(if remoteness < least { 0 } else { nearest.len() });
                    nearest.push(pos);
                    least = remoteness;
                }
            }
        }
        // Even where rows lie half a tile apart, what is outside the squares is farther than this.
        if least <= u64::from(radius).pow(2) / 2 {
            return;
        }
    }
}

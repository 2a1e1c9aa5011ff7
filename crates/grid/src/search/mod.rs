//! The parts of a search over numbered nodes, which Margrave's own crates share. They are no
//! part of the stable API.
//!
//! A node is an index into the caller's own slices, and
//! one that is out of range panics, as it would there.

mod components;
mod dijkstra;
mod fronts;
mod queue;
mod sets;

use alloc::vec::Vec;

pub use components::{Component, Components};
pub use dijkstra::Dijkstra;
pub use fronts::Fronts;
pub use queue::Queue;
pub use sets::DisjointSets;

/// An undirected graph on some of the numbers from 0.
pub trait Graph {
    /// Whether `node` is in the graph.
    fn holds(&self, node: usize) -> bool;

    /// Visits the neighbours of a `node` that is in the graph. Each is in it too, and leads back.
    fn neighbours(&self, node: usize, visit: impl FnMut(usize));
}

/// Breadth-first search. Gives `spread` each item of `reached` in turn, with the list, to which it
/// adds what that item is the first to lead to.
///
/// ```
/// use grid::{Grid, Pos, TileSet, Topology, Wrap, search::flood};
///
/// let (grid, start) = (Grid::new(5, 1, Topology::Square4, Wrap::None)?, Pos::new(1, 0));
/// let (mut seen, mut room) = (TileSet::from_tiles(grid, [start]), vec![start]);
/// flood(&mut room, |pos, room| {
///     room.extend(grid.neighbours(pos).filter(|&next| next.x != 3 && seen.insert(next)));
/// });
/// assert!(room.iter().map(|pos| pos.x).eq([1, 2, 0]));
/// # Ok::<(), grid::GridError>(())
/// ```
#[inline]
pub fn flood<T: Copy>(reached: &mut Vec<T>, mut spread: impl FnMut(T, &mut Vec<T>)) {
    let mut done = 0;
    while let Some(&item) = reached.get(done) {
        spread(item, reached);
        done += 1;
    }
}

//! Other ways to compute a distance field. Whatever depends on the map alone is built beforehand,
//! outside the timing, and buffers are reused wherever the library allows.

mod libraries;
mod scalar;

pub use libraries::{Bracket, Moves, Pathfinding, Petgraph};
pub use scalar::Scalar;

/// A contender. Tiles are named by their storage index.
pub trait Peer {
    /// Its name in the report.
    fn name(&self) -> &'static str;

    /// The largest distance that it holds exactly.
    fn range(&self) -> u32 {
        u32::MAX
    }

    /// Does, outside the timing, what its library cannot do for several sources.
    fn prepare(&mut self, _sources: &[usize]) {}

    /// Computes the field; this is what is timed.
    fn run(&mut self, sources: &[usize]);

    /// The result of the last run at `tile`.
    fn distance(&self, tile: usize) -> Option<u32>;
}

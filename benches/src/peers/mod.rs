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

    /// Gets ready, outside the timing, for a field whose largest distance is `farthest`.
    ///
    /// It returns why not, if it cannot compute that field.
    fn prepare(&mut self, _sources: &[usize], _farthest: u32) -> Result<(), &'static str> {
        Ok(())
    }

    /// Computes the field; this is what is timed.
    fn run(&mut self, sources: &[usize]);

    /// The result of the last run at `tile`.
    fn distance(&self, tile: usize) -> Option<u32>;
}

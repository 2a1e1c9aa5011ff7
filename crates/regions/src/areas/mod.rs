//! Regions, and the passes between them.

mod altitude;
mod basins;
mod contacts;
mod detail;
#[cfg(feature = "petgraph")]
mod graph;
mod merging;
mod passes;
mod regions;
mod zone;

pub use detail::Detail;
pub use passes::Pass;
pub use regions::{Region, Regions};

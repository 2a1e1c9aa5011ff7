//! Regions, and the passes between them.

mod altitude;
mod basins;
mod contacts;
mod detail;
mod floors;
#[cfg(feature = "petgraph")]
mod graph;
mod merging;
mod mirror;
mod passes;
mod regions;
mod zone;

pub use detail::Detail;
pub use passes::Pass;
pub use regions::{Region, Regions};

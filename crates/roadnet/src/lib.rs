#![doc = include_str!("../README.md")]

mod adjacency;
mod bends;
mod bound;
mod costs;
mod draft;
mod error;
mod even;
#[cfg(feature = "petgraph")]
mod graph;
mod limits;
mod network;
mod order;
mod plan;
mod planner;
mod repair;
mod shortcuts;
mod steiner;
mod survey;
mod trips;
mod walk;
mod worth;

pub use costs::Objective;
pub use error::Error;
#[cfg(feature = "petgraph")]
pub use graph::{Forest, GraphSurvey};
pub use grid::{Grid, GridError, Pos, Topology, Wrap};
pub use network::{Event, Network};
#[cfg(feature = "petgraph")]
pub use petgraph;
pub use plan::Plan;
pub use planner::{Method, Planner};
pub use survey::{Roadbed, Survey};
pub use trips::Trips;
pub use worth::{Budget, LeftOut};

/// The first name of [`Roadbed`].
#[doc(no_inline)]
pub use crate::Roadbed as Tile;

//! Steiner trees in graphs with costs on nodes and edges: the core behind tile maps and `petgraph`.
//!
//! Terminals weigh nothing. A network is passed around as a list of its nodes.

mod best;
mod bound;
mod compact;
mod construct;
mod flood;
mod frontier;
mod graph;
mod proof;
mod rejoin;
mod surgery;
mod tree;

pub(crate) use best::{best, best_near};
pub(crate) use compact::{Compact, Part};
pub(crate) use construct::{greedy, spanning};
pub(crate) use graph::{BLOCKED, Cost, Graph, HeadStart, Node};
pub(crate) use proof::lower_bound;
pub(crate) use rejoin::Rejoiner;
pub(crate) use surgery::{Pieces, Surgeon, Window};
pub(crate) use tree::{Edge, Tree};

#![doc = include_str!("../README.md")]
#![allow(clippy::missing_panics_doc, reason = "all of it panics on misuse, as the README says")]

mod checks;
mod contract;
mod ground;
mod host;
mod lies;
pub mod oracle;
mod rts;
mod shrinking;
mod stage;
mod strategies;
mod town;

pub use checks::{check_module, check_resumes, check_saves, check_stands_down};
pub use contract::{Inspector, check_adapter, check_world};
pub use ground::{Edit, Ground, edits, grounds, places};
pub use host::Host;
pub use lies::{Lie, lies};
pub use rts::{Facts, Figures, Lode, Outcome, Refusal, Rts, Ruleset, Script, Seat, Sites};
pub use stage::{ENEMY, EXPLORER, WARRIOR, WORKER, catalogue, plain, world, world_on};
pub use strategies::{grids, seeded, topologies};
pub use town::{Town, towns};
pub use {context, proptest};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/testing.md")]
struct Manual;

//! Plans for a whole set of trips.

mod attempt;
mod bodies;
mod check;
mod improve;
mod lanes;
mod muster;
mod neighbourhood;
mod paths;
mod planner;
mod polish;
mod puzzle;
mod rerouting;
mod sipp;
mod timetable;

pub use check::Fault;
pub use paths::Plan;
pub use planner::{Planner, Progress};

//! Buildings, sites and flags.

mod access;
mod flags;
mod hiring;
mod life;
mod pending;
mod state;
mod swarm;
mod tower;
mod works;

pub(super) use pending::{Bullet, Project};
pub(super) use state::{Building, BuildingId, Stage, Works};

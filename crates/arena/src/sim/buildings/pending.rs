//! What has been set going, and has yet to arrive.

use glob2::Kind;
use serde::{Deserialize, Serialize};
use world::TeamId;

use crate::sim::measures::Tick;
use crate::space::Spot;

/// A site that has been ordered. It may have to wait for units to step aside, or for one of its
/// tiles to be discovered.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::sim) struct Project {
    pub(in crate::sim) team: TeamId,
    pub(in crate::sim) kind: Kind,
    pub(in crate::sim) spot: Spot,
    pub(in crate::sim) staff: u8,
    pub(in crate::sim) staff_after: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::sim) struct Bullet {
    /// The top left tile of its tower.
    pub(in crate::sim) origin: Spot,
    pub(in crate::sim) target: Spot,
    pub(in crate::sim) lands: Tick,
    pub(in crate::sim) damage: u8,
}

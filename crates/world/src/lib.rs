#![doc = include_str!("../README.md")]

mod action;
mod building;
mod catalogue;
mod forces;
mod hosting;
mod id;
mod map;
mod resource;
#[cfg(feature = "stored")]
pub mod stored;
mod unit;
mod view;
mod weapon;

pub use action::{Action, Activity};
pub use building::{Building, ForeignBuilding, Phase, Precedence};
pub use catalogue::{BuildingKind, BuildingRole, Catalogue, FlagRole, Level, TooManyKinds};
pub use grid::{Grid, GridError, Layer, Pos, Rect, TileSet, Topology, Wrap};
pub use id::{BuildingId, BuildingKindId, TeamId, UnitId, UnitKindId};
pub use map::{Area, Areas, Footing, KnownTile, Map};
pub use resource::{Deposit, Growth, ResourceId, ResourceKind, ResourceRole, Stock};
pub use unit::{Ability, Condition, ForeignUnit, Job, PerRole, Skills, Unit, UnitKind, UnitRole};
pub use view::World;
pub use weapon::{Reach, Weapon};

/// The first name of [`Footing`].
#[doc(no_inline)]
pub use crate::Footing as Terrain;
/// The first name of [`KnownTile`].
#[doc(no_inline)]
pub use crate::KnownTile as Tile;

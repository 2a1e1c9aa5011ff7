#![doc = include_str!("../README.md")]

mod building;
mod catalogue;
mod id;
mod map;
mod resource;
#[cfg(feature = "stored")]
pub mod stored;
mod unit;
mod view;

pub use building::{Building, ForeignBuilding, Phase, Precedence};
pub use catalogue::{
    BuildingKind, BuildingKindId, BuildingRole, Catalogue, FlagRole, Level, TooManyKinds,
};
pub use grid::{Grid, GridError, Layer, Pos, Rect, TileSet, Topology, Wrap};
pub use id::{BuildingId, TeamId};
pub use map::{Area, Areas, Footing, KnownTile, Map};
pub use resource::{Growth, ResourceId, ResourceKind, ResourceRole, Stock};
pub use unit::{
    Ability, Condition, ForeignUnit, Job, PerRole, Skills, Unit, UnitKind, UnitKindId, UnitRole,
};
pub use view::World;

/// The first name of [`Footing`].
#[doc(no_inline)]
pub use crate::Footing as Terrain;
/// The first name of [`KnownTile`].
#[doc(no_inline)]
pub use crate::KnownTile as Tile;

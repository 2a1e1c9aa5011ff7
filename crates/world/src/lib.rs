#![doc = include_str!("../README.md")]

mod action;
mod arms;
mod building;
mod catalogue;
mod check;
mod deposit;
mod forces;
mod hosting;
mod id;
mod map;
mod nearness;
mod research;
mod resource;
#[cfg(feature = "stored")]
pub mod stored;
mod unit;
mod view;
mod weapon;

pub use action::{Action, Activity};
pub use arms::{Arms, Kind};
pub use building::{Building, ForeignBuilding, Phase, Precedence};
pub use catalogue::{
    Builders, BuildingKind, BuildingRole, Catalogue, FlagRole, Level, TooManyKinds,
};
pub use check::CatalogueError;
pub use deposit::Deposit;
pub use grid::{Grid, GridError, Layer, Pos, Rect, TileSet, Topology, Wrap};
pub use id::{BuildingId, BuildingKindId, ResearchId, TeamId, UnitId, UnitKindId};
pub use map::{Area, Areas, Footing, KnownTile, Map};
pub use nearness::{middle, nearest_tile, steps_to};
pub use research::Research;
pub use resource::{Amount, Growth, ResourceId, ResourceKind, ResourceRole, Stock};
pub use unit::{
    Ability, Condition, ForeignUnit, Job, PerRole, Skills, Travel, Unit, UnitKind, UnitRole,
};
pub use view::World;
pub use weapon::{Blows, Reach, Targets, Weapon};

/// The first name of [`Footing`].
#[doc(no_inline)]
pub use crate::Footing as Terrain;
/// The first name of [`KnownTile`].
#[doc(no_inline)]
pub use crate::KnownTile as Tile;

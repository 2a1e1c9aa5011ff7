use crate::{Ability, ResourceId, ResourceKind, Stock, UnitKind, UnitKindId, UnitRole};

/// A kind of building or flag: its place in [`Catalogue::buildings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BuildingKindId(pub u8);

/// What a flag calls units for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum FlagRole {
    /// Explorers look around.
    Exploration,
    /// Warriors fight whatever is there.
    War,
    /// Workers cut resources away.
    Clearing,
}

/// What a building is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum BuildingRole {
    /// Turns food into new units.
    Breeds,
    /// Serves meals.
    Feeds,
    /// Restores hit points.
    Heals,
    /// Raises an ability to the building's level plus one.
    Trains(Ability),
    /// Fires at enemies in range.
    Shoots,
    /// Covers no tile, and calls units to its place.
    Flag(FlagRole),
    /// Anything else, such as a wall.
    Other,
}

/// A building at one of its levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Level {
    /// The side of its square footprint. It grows around its centre, the top left tile plus half
    /// the side.
    pub side: u32,
    /// Its hit points when whole.
    pub hp: u32,
    /// The loads that its site needs.
    pub cost: Stock,
    /// The most that it stores when finished.
    pub capacity: Stock,
    /// How many units it can feed, heal or train at once.
    pub places: u8,
    /// How far it shoots from its edge, in tiles.
    pub range: u8,
}

impl Level {
    /// A level that costs nothing, stores nothing and takes no guests.
    pub fn new(side: u32, hp: u32) -> Self {
        Self { side, hp, cost: Stock::default(), capacity: Stock::default(), places: 0, range: 0 }
    }
}

/// A kind of building or flag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BuildingKind {
    /// What profiles call it.
    pub name: String,
    /// What it is for.
    pub role: BuildingRole,
    /// Its levels, from 0. A flag has none.
    pub levels: Vec<Level>,
}

impl BuildingKind {
    /// A kind of building or flag.
    pub fn new(name: impl Into<String>, role: BuildingRole, levels: Vec<Level>) -> Self {
        Self { name: name.into(), role, levels }
    }
}

/// The kinds of things in a game: up to 256 of buildings and of units, and [`Stock::KINDS`] of
/// resources.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Catalogue {
    /// Kinds of building and flag.
    pub buildings: Vec<BuildingKind>,
    /// Kinds of unit.
    pub units: Vec<UnitKind>,
    /// Kinds of resource.
    pub resources: Vec<ResourceKind>,
}

impl Catalogue {
    /// Adds a kind of building or flag.
    pub fn add_building(&mut self, kind: BuildingKind) -> BuildingKindId {
        self.buildings.push(kind);
        BuildingKindId((self.buildings.len() - 1) as u8)
    }

    /// Adds a kind of unit.
    pub fn add_unit(&mut self, kind: UnitKind) -> UnitKindId {
        self.units.push(kind);
        UnitKindId((self.units.len() - 1) as u8)
    }

    /// Adds a kind of resource.
    pub fn add_resource(&mut self, kind: ResourceKind) -> ResourceId {
        self.resources.push(kind);
        ResourceId((self.resources.len() - 1) as u8)
    }

    /// A kind of building or flag, by its id.
    #[inline]
    pub fn building(&self, kind: BuildingKindId) -> Option<&BuildingKind> {
        self.buildings.get(usize::from(kind.0))
    }

    /// One level of a kind of building.
    #[inline]
    pub fn level(&self, kind: BuildingKindId, level: u8) -> Option<&Level> {
        self.building(kind)?.levels.get(usize::from(level))
    }

    /// What a kind of building is for. An unknown kind is [`BuildingRole::Other`].
    #[inline]
    pub fn building_role(&self, kind: BuildingKindId) -> BuildingRole {
        self.building(kind).map_or(BuildingRole::Other, |kind| kind.role)
    }

    /// What a kind of unit is for.
    #[inline]
    pub fn unit_role(&self, kind: UnitKindId) -> Option<UnitRole> {
        self.units.get(usize::from(kind.0)).map(|kind| kind.role)
    }

    /// Every kind of building and flag, with its id.
    pub fn building_kinds(&self) -> impl Iterator<Item = (BuildingKindId, &BuildingKind)> {
        (0..=u8::MAX).map(BuildingKindId).zip(&self.buildings)
    }

    /// Every kind of resource, with its id.
    pub fn resource_kinds(&self) -> impl Iterator<Item = (ResourceId, &ResourceKind)> {
        (0..Stock::KINDS as u8).map(ResourceId).zip(&self.resources)
    }

    /// The kind of building or flag called `name`.
    pub fn building_named(&self, name: &str) -> Option<BuildingKindId> {
        self.building_kinds().find(|(_, kind)| kind.name == name).map(|(id, _)| id)
    }

    /// The first kind of building or flag with `role`.
    pub fn building_for(&self, role: BuildingRole) -> Option<BuildingKindId> {
        self.building_kinds().find(|(_, kind)| kind.role == role).map(|(id, _)| id)
    }

    /// The kind of resource called `name`.
    pub fn resource_named(&self, name: &str) -> Option<ResourceId> {
        self.resource_kinds().find(|(_, kind)| kind.name == name).map(|(id, _)| id)
    }
}

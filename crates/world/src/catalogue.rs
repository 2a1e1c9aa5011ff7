use crate::{
    Ability, Blows, BuildingKindId, Pos, Rect, Research, ResearchId, ResourceId, ResourceKind,
    Stock, UnitKind, UnitKindId, UnitRole, Weapon,
};

/// An id is one byte.
const IDS: usize = 256;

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
    /// Workers gather from the deposit under it, and from others of that resource within its radius.
    Gathering,
    /// Workers repair the building under it.
    Repair,
    /// Warriors fall back to it, and stop for no enemy on the way.
    Retreat,
    /// Armed workers leave their work, and fight whatever is there.
    Militia,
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
    /// The width of its footprint, which is square unless it has a `height`. It grows around its
    /// centre, the top left tile plus half of each side.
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
    /// The rows of its footprint, if that is not square.
    pub height: Option<u32>,
}

impl Level {
    /// A level that costs nothing, stores nothing and takes no guests.
    pub fn new(side: u32, hp: u32) -> Self {
        Self {
            side,
            hp,
            cost: Stock::default(),
            capacity: Stock::default(),
            places: 0,
            range: 0,
            height: None,
        }
    }

    /// The tiles that it covers with its top left tile at `pos`.
    #[inline]
    pub fn footprint(&self, pos: Pos) -> Rect {
        Rect::new(pos, self.side, self.height.unwrap_or(self.side))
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
    /// What it takes from the treasury when it is begun.
    #[cfg_attr(feature = "serde", serde(default))]
    pub price: Stock,
    /// The kinds of building of which one each must stand before it is begun.
    #[cfg_attr(feature = "serde", serde(default))]
    pub requires: Vec<BuildingKindId>,
    /// The kinds of unit that it trains to order.
    #[cfg_attr(feature = "serde", serde(default))]
    pub trains: Vec<UnitKindId>,
    /// The resources that workers may bring to it for the treasury. With any, it is a depot.
    #[cfg_attr(feature = "serde", serde(default))]
    pub accepts: Vec<ResourceId>,
    /// How much it raises the population limit.
    #[cfg_attr(feature = "serde", serde(default))]
    pub houses: u32,
    /// How long one builder takes; 0 if that is not known.
    #[cfg_attr(feature = "serde", serde(default))]
    pub build_ticks: u32,
    /// How it shoots once it is finished. The reach counts from its nearest tile.
    pub weapon: Option<Weapon>,
    /// What is taken off each blow at it, which still takes at least 1.
    #[cfg_attr(feature = "serde", serde(default))]
    pub armour: u32,
    /// What it can research.
    #[cfg_attr(feature = "serde", serde(default))]
    pub researches: Vec<ResearchId>,
}

impl BuildingKind {
    /// A kind of building or flag.
    pub fn new(name: impl Into<String>, role: BuildingRole, levels: Vec<Level>) -> Self {
        let (price, requires, trains, accepts, houses) = Default::default();
        let (name, (build_ticks, weapon, armour, researches)) = (name.into(), Default::default());
        Self {
            name,
            role,
            levels,
            price,
            requires,
            trains,
            accepts,
            houses,
            build_ticks,
            weapon,
            armour,
            researches,
        }
    }
}

/// Whether more builders finish a site sooner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Builders {
    /// No: one works on it, until it is finished.
    #[default]
    One,
    /// Yes: each adds as much.
    Many,
    /// None is needed once it is begun.
    ToBegin,
}

/// The sort of kind for which a [`Catalogue`] has no more ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooManyKinds {
    /// Buildings and flags.
    #[error("there may be at most {IDS} kinds of building")]
    Buildings,
    /// Units.
    #[error("there may be at most {IDS} kinds of unit")]
    Units,
    /// Resources.
    #[error("there may be at most {} kinds of resource", Stock::KINDS)]
    Resources,
    /// Research.
    #[error("there may be at most {IDS} pieces of research")]
    Research,
}

/// The kinds of things in a game: up to 256 of buildings, of units and of research, and [`Stock::KINDS`] of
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
    /// The most units that one building or flag may ask for, if the game has a limit.
    pub most_staff: Option<u8>,
    /// What can be researched.
    #[cfg_attr(feature = "serde", serde(default))]
    pub research: Vec<Research>,
    /// The population limit that no houses raise, if the game has one.
    pub most_population: Option<u32>,
    /// Whether blows can be dodged, if that is known.
    pub blows: Option<Blows>,
    /// Whether more builders help.
    #[cfg_attr(feature = "serde", serde(default))]
    pub builders: Builders,
    /// If workers can repair buildings, the share of the price that all the hit points cost, in percent.
    pub repair_percent: Option<u32>,
}

impl Catalogue {
    /// Adds a kind of building or flag.
    ///
    /// # Errors
    /// If there are 256 already. The catalogue is then unchanged.
    pub fn add_building(&mut self, kind: BuildingKind) -> Result<BuildingKindId, TooManyKinds> {
        append(&mut self.buildings, kind, IDS).map(BuildingKindId).ok_or(TooManyKinds::Buildings)
    }

    /// Adds a kind of unit.
    ///
    /// # Errors
    /// If there are 256 already. The catalogue is then unchanged.
    pub fn add_unit(&mut self, kind: UnitKind) -> Result<UnitKindId, TooManyKinds> {
        append(&mut self.units, kind, IDS).map(UnitKindId).ok_or(TooManyKinds::Units)
    }

    /// Adds a kind of resource.
    ///
    /// # Errors
    /// If there are [`Stock::KINDS`] already. The catalogue is then unchanged.
    pub fn add_resource(&mut self, kind: ResourceKind) -> Result<ResourceId, TooManyKinds> {
        append(&mut self.resources, kind, Stock::KINDS)
            .map(ResourceId)
            .ok_or(TooManyKinds::Resources)
    }

    /// Adds a piece of research.
    ///
    /// # Errors
    /// If there are 256 already. The catalogue is then unchanged.
    pub fn add_research(&mut self, research: Research) -> Result<ResearchId, TooManyKinds> {
        append(&mut self.research, research, IDS).map(ResearchId).ok_or(TooManyKinds::Research)
    }

    /// A piece of research, by its id.
    #[inline]
    pub fn research(&self, id: ResearchId) -> Option<&Research> {
        self.research.get(usize::from(id.0))
    }

    /// The kind of building that turns into `kind`, and the research by which it does.
    pub fn upgrade_to(&self, kind: BuildingKindId) -> Option<(BuildingKindId, ResearchId)> {
        let (id, _) = (0..=u8::MAX)
            .map(ResearchId)
            .zip(&self.research)
            .find(|it| it.1.becomes == Some(kind))?;
        Some((self.building_kinds().find(|(_, it)| it.researches.contains(&id))?.0, id))
    }

    /// Whether `kind` is `other`, or an upgrade of it.
    pub fn counts_as(&self, kind: BuildingKindId, other: BuildingKindId) -> bool {
        let forms = std::iter::successors(Some(kind), |&it| Some(self.upgrade_to(it)?.0));
        forms.take(self.research.len() + 1).any(|form| form == other)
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
        self.unit(kind).map(|kind| kind.role)
    }

    /// A kind of unit, by its id.
    #[inline]
    pub fn unit(&self, kind: UnitKindId) -> Option<&UnitKind> {
        self.units.get(usize::from(kind.0))
    }

    /// The tiles that a building covers with its top left tile at `pos`: none, for a flag.
    #[inline]
    pub fn footprint(&self, kind: BuildingKindId, level: u8, pos: Pos) -> Rect {
        self.level(kind, level).map_or(Rect::square(pos, 0), |level| level.footprint(pos))
    }

    /// Every kind of building and flag, with its id.
    pub fn building_kinds(&self) -> impl Iterator<Item = (BuildingKindId, &BuildingKind)> {
        (0..=u8::MAX).map(BuildingKindId).zip(&self.buildings)
    }

    /// Every kind of unit, with its id.
    pub fn unit_kinds(&self) -> impl Iterator<Item = (UnitKindId, &UnitKind)> + Clone {
        (0..=u8::MAX).map(UnitKindId).zip(&self.units)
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

    /// Whether a building of `kind` accepts any resource.
    pub fn is_depot(&self, kind: BuildingKindId) -> bool {
        self.building(kind).is_some_and(|it| !it.accepts.is_empty())
    }

    /// Whether a unit of `kind` is a worker.
    pub fn is_worker(&self, kind: UnitKindId) -> bool {
        self.unit_role(kind) == Some(UnitRole::Worker)
    }

    /// How far the weapon of a unit of `kind` carries; 0 if it has none.
    pub fn reach(&self, kind: UnitKindId) -> u32 {
        self.unit(kind).and_then(|it| it.weapon).map_or(0, |weapon| weapon.reach.tiles())
    }

    /// Whether a building of `kind` trains units with `role`.
    pub fn trains(&self, kind: BuildingKindId, role: UnitRole) -> bool {
        self.building(kind)
            .is_some_and(|it| it.trains.iter().any(|&id| self.unit_role(id) == Some(role)))
    }

    /// Whether some kind of building trains `ability`.
    pub fn teaches(&self, ability: Ability) -> bool {
        self.building_for(BuildingRole::Trains(ability)).is_some()
    }

    /// The kind of resource called `name`.
    pub fn resource_named(&self, name: &str) -> Option<ResourceId> {
        self.resource_kinds().find(|(_, kind)| kind.name == name).map(|(id, _)| id)
    }
}

/// Adds `kind` and gives its number, unless there are `most` already.
fn append<T>(kinds: &mut Vec<T>, kind: T, most: usize) -> Option<u8> {
    let number = kinds.len();
    (number < most).then(|| kinds.push(kind)).and(number.try_into().ok())
}

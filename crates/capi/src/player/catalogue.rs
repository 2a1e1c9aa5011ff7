//! The kinds of things in the host's game.

use std::ffi::c_char;

use world::{
    Ability, BuildingKind, BuildingRole, Catalogue, FlagRole, Growth, Level, ResourceId,
    ResourceKind, ResourceRole, Stock, TooManyKinds, UnitKind, UnitRole,
};

use crate::MargraveStatus;
use crate::code::{decodes, unknown};
use crate::raw::{self, POINTER, records};
use crate::status::{Failure, Result, boundary, invalid};

/// The most kinds of resource that a game may have.
pub const MARGRAVE_MAX_RESOURCES: usize = 16;
const MAX_LEVELS: usize = 16;
const MAX_SIDE: u32 = 64;

/// The kinds of buildings, units and resources in a game. Each sort is numbered from 0 in the order
/// of adding.
#[derive(Debug)]
pub struct MargraveCatalogue(pub(crate) Catalogue);

/// What a resource is used for.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveResourceRole {
    /// Feeds units and breeds new ones.
    Food = 0,
    /// Goes into buildings.
    Material = 1,
    /// Nothing depends on it.
    Luxury = 2,
}
decodes!(MargraveResourceRole as "resource role" => ResourceRole { Food, Material, Luxury });

/// What harvesting does to a resource.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveGrowth {
    /// It is used up, but spreads from the tiles that survive near water.
    Spreads = 0,
    /// It is used up for good.
    Finite = 1,
    /// It never leaves its tile, and cannot be cleared.
    Permanent = 2,
}
decodes!(MargraveGrowth as "growth" => Growth { Spreads, Finite, Permanent });

/// What a unit is for. It also indexes breeding ratios.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
pub enum MargraveUnitRole {
    /// Harvests and builds.
    Worker = 0,
    /// Discovers the map.
    Explorer = 1,
    /// Fights.
    Warrior = 2,
}
decodes!(MargraveUnitRole as "unit role" => UnitRole { Worker, Explorer, Warrior });

/// What a building or flag is for.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveBuildingRole {
    /// Anything else, such as a wall.
    Other = 0,
    /// Turns food into new units.
    Breeds = 1,
    /// Serves meals.
    Feeds = 2,
    /// Restores hit points.
    Heals = 3,
    /// Fires at enemies in range.
    Shoots = 4,
    /// Makes units faster on land.
    TrainsWalk = 5,
    /// Lets units cross water.
    TrainsSwim = 6,
    /// Lets workers serve buildings of the next level.
    TrainsWork = 7,
    /// Makes warriors stronger.
    TrainsFight = 8,
    /// Calls explorers.
    ExplorationFlag = 9,
    /// Calls warriors.
    WarFlag = 10,
    /// Calls workers to cut resources away.
    ClearingFlag = 11,
}

impl MargraveBuildingRole {
    fn decode(code: u8) -> Result<BuildingRole> {
        let roles = [
            (Self::Other, BuildingRole::Other),
            (Self::Breeds, BuildingRole::Breeds),
            (Self::Feeds, BuildingRole::Feeds),
            (Self::Heals, BuildingRole::Heals),
            (Self::Shoots, BuildingRole::Shoots),
            (Self::TrainsWalk, BuildingRole::Trains(Ability::Walk)),
            (Self::TrainsSwim, BuildingRole::Trains(Ability::Swim)),
            (Self::TrainsWork, BuildingRole::Trains(Ability::Work)),
            (Self::TrainsFight, BuildingRole::Trains(Ability::Fight)),
            (Self::ExplorationFlag, BuildingRole::Flag(FlagRole::Exploration)),
            (Self::WarFlag, BuildingRole::Flag(FlagRole::War)),
            (Self::ClearingFlag, BuildingRole::Flag(FlagRole::Clearing)),
        ];
        let found = roles.into_iter().find(|&(known, _)| known as u8 == code);
        found.map(|(_, role)| role).ok_or_else(|| unknown("building role", code))
    }
}

/// A kind of resource: something that lies on tiles, blocks them, and is harvested.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MargraveResourceKind {
    /// What profiles call it.
    pub name: *const c_char,
    /// A `MargraveResourceRole`.
    pub role: u8,
    /// A `MargraveGrowth`.
    pub growth: u8,
    /// Zero.
    pub spare: [u8; 6],
}

/// A kind of unit.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MargraveUnitKind {
    /// What reports call it.
    pub name: *const c_char,
    /// A `MargraveUnitRole`.
    pub role: u8,
    /// Zero.
    pub spare: [u8; 7],
}

/// A kind of building or flag.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MargraveBuildingKind {
    /// What profiles call it.
    pub name: *const c_char,
    /// A `MargraveBuildingRole`.
    pub role: u8,
    /// Zero.
    pub spare: [u8; 7],
}

/// A building at one of its levels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveLevel {
    /// The side of its square footprint: 1 to 64 tiles. It grows around its centre.
    pub side: u32,
    /// Its hit points when whole.
    pub hp: u32,
    /// The loads that its site needs, by resource.
    pub cost: [u16; MARGRAVE_MAX_RESOURCES],
    /// The most that it stores when finished, by resource.
    pub capacity: [u16; MARGRAVE_MAX_RESOURCES],
    /// How many units it can feed, heal or train at once.
    pub places: u8,
    /// How far it shoots from its edge, in tiles.
    pub range: u8,
    /// Zero.
    pub spare: [u8; 2],
}

records! {
    MargraveResourceKind: spare = POINTER + 8,
    MargraveUnitKind: spare = POINTER + 8,
    MargraveBuildingKind: spare = POINTER + 8,
    MargraveLevel: spare = 76,
}

impl MargraveLevel {
    fn decode(self) -> Result<Level> {
        if !(1..=MAX_SIDE).contains(&self.side) {
            return Err(invalid(format_args!("a side is 1 to {MAX_SIDE}, not {}", self.side)));
        }
        let mut level = Level::new(self.side, self.hp);
        (level.cost, level.capacity) = (stock(self.cost), stock(self.capacity));
        (level.places, level.range) = (self.places, self.range);
        Ok(level)
    }
}

#[inline]
pub(super) fn stock(amounts: [u16; MARGRAVE_MAX_RESOURCES]) -> Stock {
    let mut stock = Stock::default();
    for (resource, &amount) in amounts.iter().enumerate() {
        stock.set(ResourceId(resource as u8), amount);
    }
    stock
}

fn full(error: TooManyKinds) -> Failure {
    MargraveStatus::Size.because(error)
}

/// Makes an empty catalogue.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_catalogue_new(
    catalogue: *mut *mut MargraveCatalogue,
) -> MargraveStatus {
    boundary(|| {
        let out = unsafe { raw::out(catalogue, "catalogue") }?;
        out.write(raw::into_handle(MargraveCatalogue(Catalogue::default())));
        Ok(())
    })
}

/// Adds a kind of resource: at most `MARGRAVE_MAX_RESOURCES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_catalogue_add_resource(
    catalogue: *mut MargraveCatalogue,
    kind: *const MargraveResourceKind,
    kind_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let catalogue = &mut unsafe { raw::unique(catalogue, "catalogue") }?.0;
        let kind = unsafe { raw::record(kind, kind_size, "kind") }?;
        let name = unsafe { raw::text(kind.name, "name") }?;
        let role = MargraveResourceRole::decode(kind.role)?;
        let kind = ResourceKind::new(name, role, MargraveGrowth::decode(kind.growth)?);
        catalogue.try_add_resource(kind).map_err(full)?;
        Ok(())
    })
}

/// Adds a kind of unit: at most 256.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_catalogue_add_unit(
    catalogue: *mut MargraveCatalogue,
    kind: *const MargraveUnitKind,
    kind_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let catalogue = &mut unsafe { raw::unique(catalogue, "catalogue") }?.0;
        let kind = unsafe { raw::record(kind, kind_size, "kind") }?;
        let name = unsafe { raw::text(kind.name, "name") }?;
        let kind = UnitKind::new(name, MargraveUnitRole::decode(kind.role)?);
        catalogue.try_add_unit(kind).map_err(full)?;
        Ok(())
    })
}

/// Adds a kind of building, with 1 to 16 levels, or of flag, with none: at most 256 together.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_catalogue_add_building(
    catalogue: *mut MargraveCatalogue,
    kind: *const MargraveBuildingKind,
    kind_size: usize,
    levels: *const MargraveLevel,
    level_count: usize,
    level_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let catalogue = &mut unsafe { raw::unique(catalogue, "catalogue") }?.0;
        let kind = unsafe { raw::record(kind, kind_size, "kind") }?;
        let name = unsafe { raw::text(kind.name, "name") }?;
        if level_count > MAX_LEVELS {
            let cause = format_args!("there may be at most {MAX_LEVELS} levels");
            return Err(MargraveStatus::Size.because(cause));
        }
        let role = MargraveBuildingRole::decode(kind.role)?;
        if matches!(role, BuildingRole::Flag(_)) != (level_count == 0) {
            return Err(invalid(format_args!(
                "{name}: a building has levels, and a flag has none"
            )));
        }
        let levels = unsafe { raw::array(levels, level_count, level_size, "levels") }?;
        let levels = levels.map(MargraveLevel::decode).collect::<Result<_>>()?;
        catalogue.try_add_building(BuildingKind::new(name, role, levels)).map_err(full)?;
        Ok(())
    })
}

/// Frees a catalogue, unless it is null. Bots keep their own copies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_catalogue_free(catalogue: *mut MargraveCatalogue) {
    unsafe { raw::free(catalogue) }
}

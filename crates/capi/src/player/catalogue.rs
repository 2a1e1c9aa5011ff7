//! The kinds of things in the host's game.

use std::ffi::c_char;

use world::{
    Ability, Amount, BuildingKind, BuildingKindId, BuildingRole, Catalogue, FlagRole, Growth,
    Level, ResearchId, ResourceId, ResourceKind, ResourceRole, Stock, TooManyKinds, Travel,
    UnitKind, UnitKindId, UnitRole,
};

use super::arms::{MargraveBonus, MargraveWeapon, bonuses};
use super::kinds::optional_id;
use crate::MargraveStatus;
use crate::code::{decodes, unknown};
use crate::raw::{self, POINTER, records};
use crate::status::{Failure, Result, boundary, invalid};

/// The most kinds of resource that a game may have.
pub const MARGRAVE_MAX_RESOURCES: usize = 16;
const MAX_LEVELS: usize = 16;
const MAX_SIDE: u32 = 64;
const MAX_KINDS: usize = 256;

/// The kinds of buildings, units and resources in a game. Each sort is numbered from 0 in the order
/// of adding. A kind may name others that are added later; `margrave_bot_new` checks them.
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
    /// Calls workers to the deposit under it, and to others of that resource within its radius.
    GatheringFlag = 12,
    /// Calls workers to repair the building under it.
    RepairFlag = 13,
    /// Calls warriors back, past any enemy on the way.
    RetreatFlag = 14,
    /// Calls workers to fight.
    MilitiaFlag = 15,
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
            (Self::GatheringFlag, BuildingRole::Flag(FlagRole::Gathering)),
            (Self::RepairFlag, BuildingRole::Flag(FlagRole::Repair)),
            (Self::RetreatFlag, BuildingRole::Flag(FlagRole::Retreat)),
            (Self::MilitiaFlag, BuildingRole::Flag(FlagRole::Militia)),
        ];
        let found = roles.into_iter().find(|&(known, _)| known as u8 == code);
        found.map(|(_, role)| role).ok_or_else(|| unknown("building role", code))
    }
}

/// A kind of resource: something that lies on tiles, blocks them, and is harvested.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveResourceKind {
    /// What profiles call it.
    pub name: *const c_char,
    /// A `MargraveResourceRole`.
    pub role: u8,
    /// A `MargraveGrowth`.
    pub growth: u8,
    /// Zero.
    pub spare: [u8; 6],
    /// What one load adds to the treasury; 0 if that is not known.
    pub load: u32,
    /// How long it takes to gather one; 0 if that is not known.
    pub gather_ticks: u32,
}

/// A kind of unit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveUnitKind {
    /// What reports call it.
    pub name: *const c_char,
    /// A `MargraveUnitRole`.
    pub role: u8,
    /// How far its weapon carries, in steps on the grid; 0 counts as 1, which is hand to hand.
    pub reach: u8,
    /// Not zero if `reach` is in columns and rows as the crow flies.
    pub reach_is_round: u8,
    /// Zero.
    pub spare: [u8; 5],
    /// The kinds of building of which one each must stand before it is trained.
    pub prerequisites: *const u8,
    /// How many those are.
    pub prerequisite_count: usize,
    /// What it takes from the treasury, by resource.
    pub price: [u16; MARGRAVE_MAX_RESOURCES],
    /// How much of the population limit it takes.
    pub population: u32,
    /// Its hit points when whole; 0 if that is not known.
    pub hp: u32,
    /// The hit points that its blow takes, or their mean; 0 if it has no weapon.
    pub damage: u32,
    /// How long a blow takes.
    pub attack_ticks: u32,
    /// How long a step takes; 0 counts as 1.
    pub step_ticks: u32,
    /// How long its training takes.
    pub train_ticks: u32,
    /// Added to `price`, for amounts above 65,535.
    pub wide_price: [u32; MARGRAVE_MAX_RESOURCES],
    /// The kinds from which its blows take more.
    pub bonuses: *const MargraveBonus,
    /// How many those are.
    pub bonus_count: usize,
    /// What is taken off each blow at it, which still takes at least 1.
    pub armour: u32,
    /// The research that must be done before it is trained, plus one; zero for none.
    pub after_plus_one: u16,
    /// The `MargraveTargets` of its weapon.
    pub targets: u8,
    /// Not zero if it flies over walls, water, deposits and buildings.
    pub flies: u8,
}

/// A kind of building or flag.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveBuildingKind {
    /// What profiles call it.
    pub name: *const c_char,
    /// A `MargraveBuildingRole`.
    pub role: u8,
    /// Zero.
    pub spare: [u8; 3],
    /// How much it raises the population limit.
    pub houses: u32,
    /// The kinds of building of which one each must stand before it is begun.
    pub prerequisites: *const u8,
    /// How many those are.
    pub prerequisite_count: usize,
    /// The kinds of unit that it trains to order.
    pub trains: *const u8,
    /// How many those are.
    pub train_count: usize,
    /// The kinds of resource that workers may bring to it for the treasury.
    pub accepts: *const u8,
    /// How many those are.
    pub accept_count: usize,
    /// What it takes from the treasury when it is begun, by resource.
    pub price: [u16; MARGRAVE_MAX_RESOURCES],
    /// Added to `price`, for amounts above 65,535.
    pub wide_price: [u32; MARGRAVE_MAX_RESOURCES],
    /// What it can research.
    pub researches: *const u8,
    /// How many those are.
    pub research_count: usize,
    /// How long one builder takes; 0 if that is not known.
    pub build_ticks: u32,
    /// What is taken off each blow at it, which still takes at least 1.
    pub armour: u32,
    /// How it shoots once it is finished. The reach counts from its nearest tile.
    pub weapon: MargraveWeapon,
}

/// A building at one of its levels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveLevel {
    /// The width of its footprint: 1 to 64 tiles. It grows around its centre.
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
    /// The rows of its footprint, up to 64; 0 if that is square.
    pub height: u8,
    /// Zero.
    pub spare: [u8; 1],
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
        let height = u32::from(self.height);
        if height > MAX_SIDE {
            return Err(invalid(format_args!("a height is at most {MAX_SIDE}, not {height}")));
        }
        let mut level = Level::new(self.side, self.hp);
        level.height = (height != 0).then_some(height);
        (level.cost, level.capacity) = (stock(self.cost), stock(self.capacity));
        (level.places, level.range) = (self.places, self.range);
        Ok(level)
    }
}

impl MargraveUnitKind {
    unsafe fn decode(self) -> Result<UnitKind> {
        let name = unsafe { raw::text(self.name, "name") }?;
        let mut kind = UnitKind::new(name, MargraveUnitRole::decode(self.role)?);
        let prerequisites = (self.prerequisites, self.prerequisite_count);
        kind.requires = unsafe { ids(prerequisites, "prerequisites", BuildingKindId) }?;
        kind.price = stock(self.price).plus(&stock(self.wide_price));
        (kind.population, kind.hp, kind.armour) = (self.population, self.hp, self.armour);
        (kind.step_ticks, kind.train_ticks) = (self.step_ticks, self.train_ticks);
        let Self { damage, attack_ticks: ticks, reach, reach_is_round, targets, .. } = self;
        kind.weapon =
            MargraveWeapon { damage, ticks, reach, reach_is_round, targets, spare: [0; 5] }
                .decode()?;
        kind.bonuses = unsafe { bonuses(self.bonuses, self.bonus_count) }?;
        kind.after = optional_id(self.after_plus_one, "after_plus_one")?.map(ResearchId);
        kind.travel = if self.flies == 0 { Travel::Walks } else { Travel::Flies };
        Ok(kind)
    }
}

impl MargraveBuildingKind {
    /// Writes into `kind` what it costs and offers in a game with a treasury.
    unsafe fn add_terms(self, kind: &mut BuildingKind) -> Result<()> {
        let prerequisites = (self.prerequisites, self.prerequisite_count);
        kind.requires = unsafe { ids(prerequisites, "prerequisites", BuildingKindId) }?;
        kind.trains = unsafe { ids((self.trains, self.train_count), "trains", UnitKindId) }?;
        kind.accepts = unsafe { ids((self.accepts, self.accept_count), "accepts", ResourceId) }?;
        kind.researches =
            unsafe { ids((self.researches, self.research_count), "researches", ResearchId) }?;
        kind.price = stock(self.price).plus(&stock(self.wide_price));
        (kind.houses, kind.build_ticks, kind.armour) = (self.houses, self.build_ticks, self.armour);
        kind.weapon = self.weapon.decode()?;
        Ok(())
    }
}

/// A list of kinds, which need not have been added yet.
pub(super) unsafe fn ids<T>(
    (items, count): (*const u8, usize),
    name: &str,
    id: fn(u8) -> T,
) -> Result<Vec<T>> {
    if count > MAX_KINDS {
        let cause = format_args!("`{name}` holds at most {MAX_KINDS} kinds, not {count}");
        return Err(MargraveStatus::Size.because(cause));
    }
    Ok(unsafe { raw::slice(items, count, name) }?.iter().copied().map(id).collect())
}

#[inline]
pub(super) fn stock(amounts: [impl Amount; MARGRAVE_MAX_RESOURCES]) -> Stock {
    let mut stock = Stock::default();
    for (resource, &amount) in amounts.iter().enumerate() {
        stock.set(ResourceId(resource as u8), amount);
    }
    stock
}

pub(super) fn full(error: TooManyKinds) -> Failure {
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

/// Says that no building or flag of this game may ask for more than `most` units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_catalogue_limit_staff(
    catalogue: *mut MargraveCatalogue,
    most: u8,
) -> MargraveStatus {
    boundary(|| {
        unsafe { raw::unique(catalogue, "catalogue") }?.0.most_staff = Some(most);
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
        let mut decoded = ResourceKind::new(name, role, MargraveGrowth::decode(kind.growth)?);
        (decoded.load, decoded.gather_ticks) = (kind.load, kind.gather_ticks);
        catalogue.add_resource(decoded).map_err(full)?;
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
        let kind = unsafe { raw::record(kind, kind_size, "kind")?.decode() }?;
        catalogue.add_unit(kind).map_err(full)?;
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
        let mut decoded = BuildingKind::new(name, role, levels);
        unsafe { kind.add_terms(&mut decoded) }?;
        catalogue.add_building(decoded).map_err(full)?;
        Ok(())
    })
}

/// Frees a catalogue, unless it is null. Bots keep their own copies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_catalogue_free(catalogue: *mut MargraveCatalogue) {
    unsafe { raw::free(catalogue) }
}

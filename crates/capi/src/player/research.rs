//! What can be researched, and what has been.

use std::ffi::c_char;

use world::{BuildingKindId, Kind, Research, ResearchId, TeamId, UnitKindId, World};

use super::catalogue::{MARGRAVE_MAX_RESOURCES, MargraveCatalogue, full, ids, stock};
use super::handle::MargraveBot;
use super::kinds::{optional_id, research};
use super::observe::replace;
use crate::raw::{self, POINTER, records};
use crate::status::{MargraveStatus, Result, boundary};

/// Something that a building works out once, for the whole team: better arms, a new kind of unit, or
/// its own upgrade.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveResearch {
    /// What reports call it.
    pub name: *const c_char,
    /// The kinds of building of which one each must stand before it is begun.
    pub prerequisites: *const u8,
    /// How many those are.
    pub prerequisite_count: usize,
    /// The kinds of unit that get its `damage`, `armour` and `hp`.
    pub units: *const u8,
    /// How many those are.
    pub unit_count: usize,
    /// The kinds of building that get them.
    pub buildings: *const u8,
    /// How many those are.
    pub building_count: usize,
    /// What it takes from the treasury, by resource.
    pub price: [u32; MARGRAVE_MAX_RESOURCES],
    /// How long it keeps the building busy.
    pub ticks: u32,
    /// What it adds to each blow.
    pub damage: u32,
    /// What it adds to the armour.
    pub armour: u32,
    /// What it adds to the hit points.
    pub hp: u32,
    /// The research that must be done before it, plus one; zero for none.
    pub after_plus_one: u16,
    /// For an upgrade, the kind that the building turns into, plus one; else zero. That kind is never
    /// built, and counts as the former one wherever that is required.
    pub becomes_plus_one: u16,
    /// Zero.
    pub spare: [u8; 4],
}

/// A piece of research that a team has finished.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveResearched {
    /// The host's number for the team.
    pub team: u8,
    /// Its number in the catalogue.
    pub research: u8,
    /// Zero.
    pub spare: [u8; 2],
}

records!(MargraveResearch: spare = 7 * POINTER + 88, MargraveResearched: spare = 4);

impl MargraveResearch {
    unsafe fn decode(self) -> Result<Research> {
        let name = unsafe { raw::text(self.name, "name") }?;
        let mut research = Research::new(name, stock(self.price), self.ticks);
        let prerequisites = (self.prerequisites, self.prerequisite_count);
        research.requires = unsafe { ids(prerequisites, "prerequisites", BuildingKindId) }?;
        let units = unsafe { ids((self.units, self.unit_count), "units", UnitKindId) }?;
        let buildings =
            unsafe { ids((self.buildings, self.building_count), "buildings", BuildingKindId) }?;
        research.improves.extend(units.into_iter().map(Kind::Unit));
        research.improves.extend(buildings.into_iter().map(Kind::Building));
        (research.damage, research.armour, research.hp) = (self.damage, self.armour, self.hp);
        research.after = optional_id(self.after_plus_one, "after_plus_one")?.map(ResearchId);
        research.becomes =
            optional_id(self.becomes_plus_one, "becomes_plus_one")?.map(BuildingKindId);
        Ok(research)
    }
}

impl MargraveResearched {
    fn decode(self, world: &World) -> Result<(TeamId, ResearchId)> {
        Ok((TeamId(self.team), research(world, self.research)?))
    }
}

/// Adds a piece of research: at most 256.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_catalogue_add_research(
    catalogue: *mut MargraveCatalogue,
    research: *const MargraveResearch,
    research_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let catalogue = &mut unsafe { raw::unique(catalogue, "catalogue") }?.0;
        let research = unsafe { raw::record(research, research_size, "research")?.decode() }?;
        catalogue.add_research(research).map_err(full)?;
        Ok(())
    })
}

/// Shows the bot all that its team has researched, and all that others are known to have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_observe_research(
    bot: *mut MargraveBot,
    items: *const MargraveResearched,
    count: usize,
    item_size: usize,
) -> MargraveStatus {
    let items = (items, count, item_size);
    unsafe { replace(bot, items, MargraveResearched::decode, |world| &mut world.researched) }
}

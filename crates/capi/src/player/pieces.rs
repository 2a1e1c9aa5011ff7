//! Buildings and units as the host describes them.

use world::{
    Ability, Building, BuildingId, Condition, ForeignBuilding, ForeignUnit, Job, PerRole, Phase,
    Precedence, TeamId, Unit, UnitId, World,
};

use super::activity::MargraveActivity;
use super::catalogue::stock;
use super::kinds::{building_kind, resource_kind, unit_kind};
use crate::code::{decodes, unknown};
use crate::raw::records;
use crate::shape::on_map;
use crate::status::Result;
use crate::{MARGRAVE_MAX_RESOURCES, MargravePos};

/// Where a building is in its life.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargravePhase {
    /// Finished and in use. Flags are always so.
    Finished = 0,
    /// A new site.
    Construction = 1,
    /// Closed, and waiting for units to leave before an upgrade or repair.
    Emptying = 2,
    /// A site for its next level, whose level and footprint it already has.
    Upgrade = 3,
    /// A site for its own level.
    Repair = 4,
    /// Closed, and about to be removed.
    Demolition = 5,
}
decodes!(MargravePhase as "phase" => Phase {
    Finished, Construction, Emptying, Upgrade, Repair, Demolition
});

/// Whether a unit is fit for a job.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveCondition {
    /// It can be hired.
    Healthy = 0,
    /// It wants a meal.
    Hungry = 1,
    /// It wants healing.
    Hurt = 2,
}
decodes!(MargraveCondition as "condition" => Condition { Healthy, Hungry, Hurt });

/// What a unit is doing.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveJob {
    /// Nothing.
    Idle = 0,
    /// Supplying a building, or serving a flag.
    Working = 1,
    /// On its way to a building, or inside it, to eat, heal or train.
    Visiting = 2,
}

/// One of the team's own buildings, sites or flags.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveBuilding {
    /// The host's number for it, which may be reused once it is gone.
    pub id: u32,
    /// Its top left tile; for a flag, its centre.
    pub pos: MargravePos,
    /// Hit points left.
    pub hp: u32,
    /// What it holds, by resource; for a site, what has been delivered.
    pub stock: [u16; MARGRAVE_MAX_RESOURCES],
    /// Its kind in the catalogue.
    pub kind: u8,
    /// Its level; for a site, the level that it becomes.
    pub level: u8,
    /// A `MargravePhase`.
    pub phase: u8,
    /// How many units it asks for.
    pub staff_wanted: u8,
    /// How many units it has.
    pub staff: u8,
    /// Whether it gets them after others (negative), before others (positive) or neither.
    pub precedence: i8,
    /// Places taken by units that are inside or on their way.
    pub guests: u8,
    /// If it breeds: the weight of each `MargraveUnitRole`.
    pub ratios: [u8; 3],
    /// If it is a flag: its reach in tiles.
    pub radius: u8,
    /// If it is a flag: the least level of the units that may join.
    pub min_level: u8,
    /// Not zero if an enemy struck it in the last few seconds.
    pub under_attack: u8,
    /// Zero.
    pub spare: [u8; 3],
    /// What it is in the middle of.
    pub activity: MargraveActivity,
    /// If it is a site: the ticks of one builder's work that it has had.
    pub progress: u32,
}

/// One of the team's own units.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveUnit {
    /// Where it is.
    pub pos: MargravePos,
    /// Hit points left.
    pub hp: u32,
    /// Unless it is idle: the id of the building or flag of its job.
    pub building: u32,
    /// Its kind in the catalogue.
    pub kind: u8,
    /// A `MargraveCondition`.
    pub condition: u8,
    /// A `MargraveJob`.
    pub job: u8,
    /// Not zero if an enemy struck it in the last few seconds.
    pub under_attack: u8,
    /// Its level in speed on land.
    pub walk: u8,
    /// Its level in swimming; at 0 it cannot.
    pub swim: u8,
    /// The highest level of building that it can serve.
    pub work: u8,
    /// Its level in fighting.
    pub fight: u8,
    /// The host's number for it. Only `margrave_bot_play` needs them to differ.
    pub id: u32,
    /// What it is in the middle of.
    pub activity: MargraveActivity,
    /// The kind of resource that it carries plus one; zero for none.
    pub cargo_plus_one: u8,
    /// Zero.
    pub spare: [u8; 3],
}

/// Another team's building that the team has seen and that still stands.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveForeignBuilding {
    /// The host's number for it.
    pub id: u32,
    /// Its top left tile.
    pub pos: MargravePos,
    /// If it is in sight: its hit points.
    pub hp: u32,
    /// Its owner.
    pub team: u8,
    /// Its kind in the catalogue.
    pub kind: u8,
    /// Its level; for a site, the level that it becomes.
    pub level: u8,
    /// A `MargravePhase`.
    pub phase: u8,
    /// Not zero if it is in sight now.
    pub in_sight: u8,
    /// Zero.
    pub spare: [u8; 3],
    /// What it is in the middle of, if the game shows that.
    pub activity: MargraveActivity,
}

/// Another team's unit that is in sight now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveForeignUnit {
    /// Where it is.
    pub pos: MargravePos,
    /// Its owner.
    pub team: u8,
    /// Its kind in the catalogue.
    pub kind: u8,
    /// Zero.
    pub spare: [u8; 2],
    /// The host's number for it.
    pub id: u32,
    /// Its hit points; 0 if the game does not show them.
    pub hp: u32,
    /// What it is in the middle of, if the game shows that.
    pub activity: MargraveActivity,
}

records! {
    MargraveBuilding: spare = 64,
    MargraveUnit: spare = 24,
    MargraveForeignBuilding: spare = 24,
    MargraveForeignUnit: spare = 12,
}

#[inline]
pub(super) fn precedence(number: i8) -> Precedence {
    match number {
        ..0 => Precedence::Low,
        0 => Precedence::Normal,
        1.. => Precedence::High,
    }
}

impl MargraveBuilding {
    #[inline]
    pub(crate) fn decode(self, world: &World) -> Result<Building> {
        let kind = building_kind(world, self.kind, self.level)?;
        let pos = on_map(world.grid(), self.pos)?;
        let mut building = Building::new(BuildingId(self.id), kind, pos, self.hp);
        building.level = self.level;
        building.phase = MargravePhase::decode(self.phase)?;
        building.stock = stock(self.stock);
        building.staff_wanted = self.staff_wanted;
        building.staff = self.staff;
        building.precedence = precedence(self.precedence);
        building.guests = self.guests;
        building.progress = self.progress;
        building.ratios = PerRole::from_fn(|role| self.ratios[role as usize]);
        building.radius = self.radius;
        building.min_level = self.min_level;
        building.under_attack = self.under_attack != 0;
        building.activity = self.activity.decode(world)?;
        Ok(building)
    }
}

impl MargraveUnit {
    #[inline]
    pub(crate) fn decode(self, world: &World) -> Result<Unit> {
        let pos = on_map(world.grid(), self.pos)?;
        let mut unit = Unit::new(unit_kind(world, self.kind)?, pos, self.hp);
        unit.condition = MargraveCondition::decode(self.condition)?;
        unit.job = match self.job {
            job if job == MargraveJob::Idle as u8 => Job::Idle,
            job if job == MargraveJob::Working as u8 => Job::Working(BuildingId(self.building)),
            job if job == MargraveJob::Visiting as u8 => Job::Visiting(BuildingId(self.building)),
            job => return Err(unknown("job", job)),
        };
        unit.skills[Ability::Walk] = self.walk;
        unit.skills[Ability::Swim] = self.swim;
        unit.skills[Ability::Work] = self.work;
        unit.skills[Ability::Fight] = self.fight;
        unit.under_attack = self.under_attack != 0;
        unit.id = UnitId(self.id);
        unit.activity = self.activity.decode(world)?;
        let cargo = self.cargo_plus_one.checked_sub(1);
        unit.cargo = cargo.map(|kind| resource_kind(world, kind)).transpose()?;
        Ok(unit)
    }
}

impl MargraveForeignBuilding {
    #[inline]
    pub(crate) fn decode(self, world: &World) -> Result<ForeignBuilding> {
        let kind = building_kind(world, self.kind, self.level)?;
        let pos = on_map(world.grid(), self.pos)?;
        let mut building = ForeignBuilding::new(TeamId(self.team), BuildingId(self.id), kind, pos);
        building.level = self.level;
        building.phase = MargravePhase::decode(self.phase)?;
        building.hp = (self.in_sight != 0).then_some(self.hp);
        building.activity = self.activity.decode(world)?;
        Ok(building)
    }
}

impl MargraveForeignUnit {
    #[inline]
    pub(crate) fn decode(self, world: &World) -> Result<ForeignUnit> {
        let pos = on_map(world.grid(), self.pos)?;
        let mut unit = ForeignUnit::new(TeamId(self.team), unit_kind(world, self.kind)?, pos);
        (unit.id, unit.hp) = (UnitId(self.id), (self.hp != 0).then_some(self.hp));
        unit.activity = self.activity.decode(world)?;
        Ok(unit)
    }
}

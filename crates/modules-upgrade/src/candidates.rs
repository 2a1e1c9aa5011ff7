//! Which buildings could do with works.

use context::{Dice, prelude::*};
use imap::Footprint;

use crate::{UpgradeSettings, crews::DRAFT};

/// No works begin with an enemy warrior this near.
const CALM_TILES: u32 = 8;
/// Nor if a material is more steps away than this.
const HAUL_TILES: u32 = 120;

/// A finished building that is damaged or can grow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub(crate) handle: Handle,
    pub(crate) building: Building,
    /// The level of its site, which is the least level of its workers.
    pub(crate) level: u8,
    site: Level,
    weight: u32,
}

impl Candidate {
    pub(crate) fn is_repair(&self) -> bool {
        self.level == self.building.level
    }

    pub(crate) fn reason(&self) -> Reason {
        if self.is_repair() {
            Reason::Damaged { hp: self.building.hp }
        } else {
            Reason::Upgrade { level: self.level }
        }
    }

    pub(crate) fn least_workers(&self, world: &World, settings: &UpgradeSettings) -> u32 {
        let repairers = DRAFT.share_up(world.count(UnitRole::Worker)).max(1);
        let repairers = repairers.min(settings.repair_workers.get());
        if self.is_repair() { repairers } else { settings.upgrade_workers.get() }
    }

    /// Whether the works would be accepted, left in peace and supplied.
    pub(crate) fn is_feasible(&self, cx: &mut Context, settings: &UpgradeSettings) -> bool {
        let (world, footprint) = (cx.world, cx.world.footprint(&self.building));
        let around = footprint.padded_on(world.grid(), CALM_TILES);
        let route = Route::of(world, UnitRole::Worker, settings.upgrade_workers.get());
        let mut hauls =
            self.site.cost.iter().map(|(id, _)| FieldKey::new(Source::Resource(id), route));
        cx.ledger.lapses().iter().all(|lapse| lapse.handle != self.handle)
            && !world.enemy_troops().any(|enemy| around.contains(world.grid(), enemy.pos))
            && has_room(world, footprint, &self.site)
            && hauls.all(|material| cx.is_within(HAUL_TILES, material, footprint))
    }
}

fn has_room(world: &World, footprint: Rect, level: &Level) -> bool {
    let Rect { width, height, .. } = level.footprint(footprint.origin);
    let (grid, grown) = (world.grid(), Footprint::new(width, height).centred_on(footprint));
    // Grown on every side, it would close the lanes between its neighbours.
    let is_hemmed_in = grown.width > footprint.width + 1 && neighbours(world, grown) > 1;
    !is_hemmed_in
        && grown.tiles(grid).filter(|&pos| !footprint.contains(grid, pos)).all(|pos| {
            let tile = world.map.tile(pos);
            matches!(tile.terrain, Footing::Buildable | Footing::Unknown)
                && tile.resource.is_none()
                && !world.buildings.iter().any(|other| world.footprint(other).contains(grid, pos))
        })
}

/// How many of the team's buildings would touch the one that grows to `area`.
fn neighbours(world: &World, area: Rect) -> usize {
    let (grid, around) = (world.grid(), area.padded_on(world.grid(), 1));
    let touches = |other: &&Building| {
        world.footprint(other).tiles(grid).any(|pos| around.contains(grid, pos))
    };
    world.buildings.iter().filter(touches).count().saturating_sub(1)
}

/// Whether one more building of `kind` may close for works.
pub(crate) fn has_slack(cx: &Context, settings: &UpgradeSettings, kind: BuildingKindId) -> bool {
    let alike =
        cx.ledger.standing().filter(|(_, b)| b.kind == kind && b.phase != Phase::Construction);
    let closed = alike.clone().filter(|&(handle, _)| cx.ledger.is_improving(handle)).count() as u32;
    let all = alike.count() as u32;
    let rule = settings.rule(&cx.world.catalogue, kind);
    rule.is_some_and(|it| closed < it.at_once.get() && closed + it.open_percent.share_up(all) < all)
}

pub(crate) fn candidates(cx: &Context, settings: &UpgradeSettings) -> Vec<Candidate> {
    let catalogue = &cx.world.catalogue;
    let candidate = |(handle, building): (Handle, &Building)| {
        let rule = settings.rule(catalogue, building.kind)?;
        let is_damaged = building.hp < catalogue.level(building.kind, building.level)?.hp;
        let may_grow = u32::from(building.level) < rule.top_level.get()
            && cx.world.units.len() as u32 >= rule.from_units.get();
        let level =
            if is_damaged { Some(building.level) } else { may_grow.then(|| building.level + 1) }?;
        let site = *catalogue.level(building.kind, level)?;
        Some(Candidate { handle, building: *building, level, site, weight: rule.weight.get() })
    };
    let ours = cx.ledger.standing().filter(|&(handle, _)| cx.ledger.commands(handle));
    let idle =
        ours.filter(|&(handle, b)| b.phase == Phase::Finished && !cx.ledger.is_improving(handle));
    idle.filter_map(candidate)
        .filter(|found| has_slack(cx, settings, found.building.kind))
        .collect()
}

/// A selection sort in which one candidate beats another if its throw, below its weight, is higher.
pub(crate) fn shuffle_by_weight(candidates: &mut [Candidate], dice: &mut Dice) {
    for first in 0..candidates.len() {
        for other in first + 1..candidates.len() {
            if dice.below(candidates[other].weight) > dice.below(candidates[first].weight) {
                candidates.swap(first, other);
            }
        }
    }
}

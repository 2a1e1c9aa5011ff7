//! Which buildings could do with works.

use context::{
    Context, Dice, Reason, Route,
    orders::Handle,
    world::{Building, Level, Phase, Rect, Terrain, UnitRole, World},
};
use imap::Footprint;

use crate::UpgradeSettings;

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
    fn is_repair(&self) -> bool {
        self.level == self.building.level
    }

    pub(crate) fn reason(&self) -> Reason {
        if self.is_repair() {
            Reason::Damaged { hp: self.building.hp }
        } else {
            Reason::Upgrade { level: self.level }
        }
    }

    pub(crate) fn least_workers(&self, settings: &UpgradeSettings) -> u32 {
        if self.is_repair() {
            settings.repair_workers.get()
        } else {
            settings.upgrade_workers.get()
        }
    }

    /// Whether the works would be accepted, left in peace and supplied.
    pub(crate) fn is_feasible(&self, cx: &mut Context, settings: &UpgradeSettings) -> bool {
        let (world, footprint) = (cx.world, cx.world.footprint(&self.building));
        let (calm, haul) = (settings.calm_tiles.get(), settings.haul_tiles.get());
        let around = footprint.padded_on(world.grid(), calm);
        let is_near = |pos| calm > 0 && around.contains(world.grid(), pos);
        let route = Route::of(world, UnitRole::Worker, settings.upgrade_workers.get());
        cx.ledger.lapses().iter().all(|lapse| lapse.handle != self.handle)
            && !world.enemy_units(UnitRole::Warrior).any(|enemy| is_near(enemy.pos))
            && has_room(world, footprint, &self.site)
            && (haul == 0
                || cx
                    .fields
                    .haul(world, route, footprint, &self.site.cost)
                    .is_some_and(|steps| steps <= haul))
    }
}

fn has_room(world: &World, footprint: Rect, level: &Level) -> bool {
    let Rect { width, height, .. } = level.footprint(footprint.origin);
    let (grid, grown) = (world.grid(), Footprint::new(width, height).centred_on(footprint));
    grown.tiles(grid).filter(|&pos| !footprint.contains(grid, pos)).all(|pos| {
        let tile = world.map.tile(pos);
        matches!(tile.terrain, Terrain::Buildable | Terrain::Unknown)
            && tile.resource.is_none()
            && !world.buildings.iter().any(|other| world.footprint(other).contains(grid, pos))
    })
}

/// Whether one more of `building`'s kind may close for works.
pub(crate) fn kind_has_slack(
    cx: &Context,
    settings: &UpgradeSettings,
    building: &Building,
) -> bool {
    settings.rule(&cx.world.catalogue, building.kind).is_some_and(|rule| {
        let alike = cx
            .ledger
            .standing()
            .filter(|(_, b)| b.kind == building.kind && b.phase != Phase::Construction);
        let closed =
            alike.clone().filter(|&(handle, _)| cx.ledger.is_improving(handle)).count() as u32;
        let all = alike.count() as u32;
        closed < rule.at_once.get() && closed + (all * rule.open_percent.get()).div_ceil(100) < all
    })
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
        .filter(|found| kind_has_slack(cx, settings, &found.building))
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

//! The imap: which tiles are taken, or kept for something else.

use context::{OrderTag, orders::Ledger, prelude::*};
use imap::{Footprint, Imap};

use crate::ConstructionSettings;

/// The imap, with a gap of `padding` tiles around each building and its room to grow.
pub(crate) fn survey(
    world: &World,
    ledger: &Ledger<OrderTag>,
    settings: &ConstructionSettings,
    padding: u32,
) -> Imap {
    let mut unusable = world.map.terrain(Footing::Buildable).clone();
    unusable.invert();
    unusable.union_with(world.map.any_resource());
    unusable.union_with(world.map.area(Area::Forbidden));
    unusable.union_with(&world.deposit_tiles());
    let mut imap = Imap::from(unusable);

    let own = world.buildings.iter().map(|b| (b.kind, world.footprint(b)));
    let foreign = world.foreign_buildings.iter().map(|b| (b.kind, world.foreign_footprint(b)));
    // Where a site was refused, the next order would be too.
    let refused = ledger.lapses().iter().map(|lapse| (lapse.kind, lapse.pos));
    let ordered = ledger.awaited().chain(refused).map(|(kind, pos)| (kind, site(world, kind, pos)));
    for (kind, footprint) in own.chain(foreign).chain(ordered).filter(|(_, area)| area.width > 0) {
        for area in [footprint, room(world, settings, kind).centred_on(footprint)] {
            imap.block(area.padded_on(world.grid(), padding));
        }
    }
    imap
}

/// The footprint of a new site.
pub(crate) fn site(world: &World, kind: BuildingKindId, pos: Pos) -> Rect {
    world.catalogue.footprint(kind, 0, pos)
}

/// What holds each level that `kind` is to reach.
pub(crate) fn room(
    world: &World,
    settings: &ConstructionSettings,
    id: BuildingKindId,
) -> Footprint {
    let Some(kind) = world.catalogue.building(id) else { return Footprint::square(0) };
    let plan = settings.kinds.get(&kind.name);
    let top = plan.map_or(usize::MAX, |plan| plan.room_for_level.get() as usize + 1);
    let areas = kind.levels.iter().take(top).map(|level| level.footprint(Pos::default()));
    areas.fold(Footprint::square(0), |room, area| {
        Footprint::new(room.width.max(area.width), room.height.max(area.height))
    })
}

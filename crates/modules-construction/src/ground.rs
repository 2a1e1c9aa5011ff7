//! The imap: which tiles are taken, or kept for something else.

use context::{
    OrderTag, Tiles,
    orders::Ledger,
    world::{Area, BuildingKindId, Pos, Rect, Terrain, World},
};
use imap::{Footprint, Imap};

use crate::ConstructionSettings;

pub(crate) fn survey(
    world: &World,
    ledger: &Ledger<OrderTag>,
    settings: &ConstructionSettings,
) -> Imap {
    let mut unusable = world.map.terrain(Terrain::Buildable).clone();
    unusable.invert();
    unusable.union_with(world.map.any_resource());
    unusable.union_with(world.map.area(Area::Forbidden));
    unusable.extend(world.deposits.iter().map(|deposit| deposit.pos));
    let mut imap = Imap::from(unusable);

    let own = world.buildings.iter().map(|b| (b.kind, world.footprint(b)));
    let foreign = world.foreign_buildings.iter().map(|b| (b.kind, world.foreign_footprint(b)));
    // Where a site was refused, the next order would be too.
    let refused = ledger.lapses().iter().map(|lapse| (lapse.kind, lapse.pos));
    let ordered = ledger.awaited().chain(refused).map(|(kind, pos)| (kind, site(world, kind, pos)));
    for (kind, footprint) in own.chain(foreign).chain(ordered).filter(|(_, area)| area.width > 0) {
        reserve(&mut imap, world, settings, kind, footprint);
    }
    imap
}

/// As [`survey`], with another gap around buildings.
pub(crate) fn survey_with(
    world: &World,
    ledger: &Ledger<OrderTag>,
    settings: &ConstructionSettings,
    padding_tiles: Tiles,
) -> Imap {
    survey(world, ledger, &ConstructionSettings { padding_tiles, ..settings.clone() })
}

pub(crate) fn reserve(
    imap: &mut Imap,
    world: &World,
    settings: &ConstructionSettings,
    kind: BuildingKindId,
    footprint: Rect,
) {
    let room = room(world, settings, kind);
    for area in [footprint, room.centred_on(footprint)] {
        imap.block(area.padded_on(world.grid(), settings.padding_tiles.get()));
    }
}

/// The footprint of a new site.
pub(crate) fn site(world: &World, kind: BuildingKindId, pos: Pos) -> Rect {
    world.catalogue.footprint(kind, 0, pos)
}

/// What holds each level that `kind` is to reach.
pub(crate) fn room(
    world: &World,
    settings: &ConstructionSettings,
    kind: BuildingKindId,
) -> Footprint {
    let Some(kind) = world.catalogue.building(kind) else { return Footprint::square(0) };
    let plan = settings.kinds.get(&kind.name);
    let top = plan.map_or(usize::MAX, |plan| plan.room_for_level.get() as usize + 1);
    let areas = kind.levels.iter().take(top).map(|level| level.footprint(Pos::default()));
    areas.fold(Footprint::square(0), |room, area| {
        Footprint::new(room.width.max(area.width), room.height.max(area.height))
    })
}

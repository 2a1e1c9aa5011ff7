use context::{prelude::*, settings::Setting};

use crate::{food, paintwork::Paintwork};

/// The steps from a building at which a free tile is room for another.
const ROOM_STEPS: std::ops::RangeInclusive<u32> = 2..=20;
/// The town is cramped with fewer such tiles than this.
const ROOM_TILES: usize = 70;
/// The width of the ring around each building then.
const CRAMPED_TILES: u32 = 5;

/// What is cut away around buildings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Cut {
    /// Whatever grows there.
    Everything,
    /// What spreads and is not food.
    Weeds,
}

impl Setting for Cut {}

settings! {
    /// The settings of [`Clearing`].
    pub struct ClearingSettings {
        /// The width of the ring around each building.
        padding_tiles: Tiles = 1,
        /// What is cut away there: `everything`, or only `weeds`, which spread and are not food.
        cut: Cut = Cut::Weeds,
        /// How often the rings are surveyed. Each change makes the game redo its paths.
        every_ticks: Ticks = 400,
    }
    retired: field_tiles, room_tiles, cramped_tiles
}

/// Keeps a ring around each finished building and each spared crop from growing over, and cuts room
/// in a cramped town.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clearing {
    settings: ClearingSettings,
    rings: Paintwork,
    #[cfg_attr(feature = "serde", serde(default))]
    surveyed: Option<u32>,
}

impl Clearing {
    fn wanted(&self, cx: &mut Context) -> TileSet {
        let (world, grid) = (cx.world, cx.world.grid());
        let width =
            self.settings.padding_tiles.get().max(if is_cramped(cx) { CRAMPED_TILES } else { 0 });
        let (mut rings, mut weeded) = (TileSet::new(grid), TileSet::new(grid));
        let ringed = if self.settings.cut == Cut::Weeds { &mut weeded } else { &mut rings };
        for building in
            world.buildings.iter().filter(|it| it.phase == Phase::Finished && !world.is_flag(it))
        {
            ringed.insert_rect(world.footprint(building).padded_on(grid, width));
        }
        let is_crop =
            |&pos: &Pos| food::crops(world).any(|it| world.map.tile(pos).resource == Some(it));
        for pos in world.map.area(Area::Forbidden).iter().filter(is_crop) {
            weeded.insert_rect(Rect::square(pos, 1).padded_on(grid, 1));
        }
        weeded.intersect_with(&weeds(world));
        rings.union_with(&weeded);
        rings
    }
}

/// Each cut costs a worker hit points, so room is cut only once they can be healed.
fn is_cramped(cx: &mut Context) -> bool {
    let (world, town) = (cx.world, FieldKey::town(Route::Walking));
    let may_cut = world.finished(BuildingRole::Heals).next().is_some();
    let Some(town) = may_cut.then(|| cx.field(town)).flatten() else { return false };
    let is_room = |&pos: &Pos| town.get(pos).is_some_and(|steps| ROOM_STEPS.contains(&steps));
    world.map.terrain(Footing::Buildable).iter().filter(is_room).nth(ROOM_TILES - 1).is_none()
}

fn weeds(world: &World) -> TileSet {
    let mut weeds = TileSet::new(world.grid());
    for (resource, kind) in world.catalogue.resource_kinds() {
        if let Some(tiles) = world.map.resource(resource).filter(|_| food::is_weed(kind)) {
            weeds.union_with(tiles);
        }
    }
    weeds
}

plugin!("clearing", Clearing, ClearingSettings);

impl Module<Context<'_>> for Clearing {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        if self.surveyed.is_none_or(|tick| cx.since(tick) >= self.settings.every_ticks.get()) {
            self.surveyed = Some(cx.world.tick);
            let wanted = self.wanted(cx);
            self.rings.trim(cx, Area::Clearing, &wanted);
            self.rings.extend(cx, Area::Clearing, wanted, Reason::Overgrowth);
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(format_args!("{} kept clear", Counted(self.rings.tiles() as u32, "tile")));
    }
}

use std::ops::RangeInclusive;

use context::prelude::*;

use crate::{cutting::Cutting, food};

/// The width of a cut to each side. A narrower one would grow shut behind the workers.
const RADIUS: u32 = 2;
/// A field that is further than this is better served by a new building.
const FIELD_STEPS: u32 = 20;
/// How far around the start the heart of the town lies.
const HEART_TILES: u32 = 20;
/// A free tile is room for a building at so many steps from another.
const ROOM_STEPS: RangeInclusive<u32> = 3..=10;
/// How long it waits to look again when there is nothing to cut.
const REST_TICKS: u32 = 500;

settings! {
    /// The settings of [`Lanes`].
    pub struct LanesSettings {
        /// The workers who cut.
        workers: Staff = 3,
        /// The workers that the team has before it spares them.
        from_workers: Count = 12,
        /// The steps that a lane must save on the way to food.
        saving_tiles: Tiles = 5,
        /// Room is cut while the heart of the town has fewer free tiles than this.
        room_tiles: Count = 40,
    }
}

/// Has workers fell what stands between the town and a field, and cut room to build in a wooded town. A tile
/// is felled in the time of a few steps, which each load would lose on the way round.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lanes {
    settings: LanesSettings,
    cut: Cutting,
    /// When there was last nothing to cut.
    idle: Option<u32>,
}

impl Lanes {
    fn work(&self, cx: &mut Context) -> Option<(Pos, Reason)> {
        // Each cut costs hit points.
        cx.world.finished(BuildingRole::Heals).next()?;
        let can_spare = cx.world.count(UnitRole::Worker) >= self.settings.from_workers.get();
        can_spare.then(|| self.lane(cx).or_else(|| self.yard(cx)))?
    }

    /// The first tile in the way of the shortest lane to a thick field.
    fn lane(&self, cx: &mut Context) -> Option<(Pos, Reason)> {
        let (world, crop) = (cx.world, food::crops(cx.world).next()?);
        let through = FieldKey::new(Source::Plenty(crop), Route::Clearing);
        let fed = world.finished(BuildingRole::Feeds).chain(world.finished(BuildingRole::Breeds));
        let lanes = fed.filter_map(|building| {
            let (steps, door) = cx.approach(through, world.footprint(building))?;
            let saving = food::haul(cx, building).unwrap_or(u32::MAX).checked_sub(steps)?;
            if steps > FIELD_STEPS || saving < self.settings.saving_tiles.get() {
                return None;
            }
            Some((steps, cx.field(through)?.path(door).find(|&pos| is_overgrown(world, pos))?))
        });
        let (steps, first) = lanes.min()?;
        let steps = Counted(steps, "step");
        Some((first, Reason::own(format_args!("a lane brings a field within {steps}"))))
    }

    /// The overgrown tile nearest to the start that workers can get at, if there is too little room around it.
    fn yard(&self, cx: &mut Context) -> Option<(Pos, Reason)> {
        let (world, grid) = (cx.world, cx.world.grid());
        let town = cx.field(FieldKey::town(Route::Walking))?;
        let heart = || Rect::square(world.start, 1).padded_on(grid, HEART_TILES).tiles(grid);
        let is_room = |&pos: &Pos| {
            town.get(pos).is_some_and(|steps| ROOM_STEPS.contains(&steps))
                && world.map.tile(pos).terrain == Footing::Buildable
        };
        let wanted = self.settings.room_tiles.get();
        let room = heart().filter(is_room).take(wanted as usize).count() as u32;
        if room == wanted {
            return None;
        }
        let is_at_hand = |pos| town.get(pos).is_some_and(|steps| steps <= *ROOM_STEPS.end());
        let edge =
            heart().filter(|&pos| is_overgrown(world, pos) && grid.neighbours(pos).any(is_at_hand));
        let nearest = edge.min_by_key(|&pos| grid.distance(world.start, pos))?;
        Some((nearest, Reason::own(format_args!("the town has {} free", Counted(room, "tile")))))
    }
}

fn is_overgrown(world: &World, pos: Pos) -> bool {
    let tile = world.map.tile(pos);
    let kind = tile.resource.and_then(|id| world.catalogue.resources.get(usize::from(id.0)));
    tile.terrain == Footing::Buildable && kind.is_some_and(food::is_weed)
}

plugin!("lanes", Lanes, LanesSettings);

impl Module<Context<'_>> for Lanes {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        if self.idle.is_some_and(|tick| cx.since(tick) < REST_TICKS) {
            return Progress::Done;
        }
        let crew = Demand::of(Task::Supply, Priority::MediumHigh, self.settings.workers.get());
        let work = self.work(cx);
        self.idle = work.is_none().then_some(cx.world.tick);
        match work {
            Some((pos, reason)) => self.cut.work_at(cx, pos, RADIUS, crew, reason),
            None => self.cut.stop(cx, Reason::own("the town has its lanes and room")),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        self.cut.report(status);
    }
}

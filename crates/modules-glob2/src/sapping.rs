use context::prelude::*;

use crate::cutting::Cutting;

/// With so many swimming warriors, water is no obstacle.
const SWIMMING_WARRIORS: u32 = 4;
/// With so many swimming workers too, what grows in the water is cut as well.
const SWIMMING_WORKERS: u32 = 5;

settings! {
    /// The settings of [`Sapping`].
    pub struct SappingSettings {
        /// The warriors that the team must have before it opens a way.
        from_warriors: Count = 5,
        /// The workers who cut.
        workers: Staff = 5,
        /// Their flag's reach, and so the width of the cut.
        radius_tiles: Tiles = 2,
    }
    retired: swimmers, swimming_workers
}

/// When no known enemy building can be reached, has workers cut a way through what has grown between.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sapping {
    settings: SappingSettings,
    cut: Cutting,
}

impl Sapping {
    /// The first blocked tile on the way to the nearest enemy building, or why none is to be cut.
    fn obstacle(&self, cx: &mut Context) -> Result<Pos, Reason> {
        let world = cx.world;
        let (have, needed) = (world.count(UnitRole::Warrior), self.settings.from_warriors.get());
        if have < needed {
            return Err(Reason::TooFew { have, needed });
        }
        let open = Route::of(world, UnitRole::Warrior, SWIMMING_WARRIORS);
        if cx.nearest_enemy(open).is_some() {
            return Err(Reason::WayOpen);
        }
        let through = match (open, Route::of(world, UnitRole::Worker, SWIMMING_WORKERS)) {
            (Route::Swimming, Route::Swimming) => Route::Dredging,
            _ => Route::Clearing,
        };
        let none = Reason::NoTarget { known: world.enemy_buildings().count() as u32, given_up: 0 };
        let (_, goal) = cx.nearest_enemy(through).ok_or(none)?;
        let fields = cx.fields.get_all(world, [open, through].map(FieldKey::town));
        let [open, through] = fields.ok_or(none)?;
        through.path(goal).take_while(|&pos| open.get(pos).is_none()).last().ok_or(Reason::WayOpen)
    }
}

plugin!("sapping", Sapping, SappingSettings);

impl Module<Context<'_>> for Sapping {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let crew = Demand::of(Task::Supply, Priority::Medium, self.settings.workers.get());
        match self.obstacle(cx) {
            Ok(pos) => {
                self.cut.work_at(cx, pos, self.settings.radius_tiles.get(), crew, Reason::CutOff);
            }
            Err(reason) => self.cut.stop(cx, reason),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        self.cut.report(status);
    }
}

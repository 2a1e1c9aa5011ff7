use context::{
    Context, Count, FieldKey, Plugin, Reason, Route, Source, Staff, Tiles, UnknownKind,
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{Catalogue, FlagRole, Pos, UnitRole, World},
};

use crate::reach;

/// The settings of [`Sapping`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct SappingSettings {
    /// The warriors that the team must have before it opens a way.
    pub from_warriors: Count,
    /// With this many swimming warriors, water is no obstacle.
    pub swimmers: Count,
    /// With this many swimming workers too, what grows in the water is cut as well; 0 is never.
    pub swimming_workers: Count,
    /// The workers who cut.
    pub workers: Staff,
    /// Their flag's reach, and so the width of the cut.
    pub radius_tiles: Tiles,
}

impl Default for SappingSettings {
    fn default() -> Self {
        Self {
            from_warriors: 10.into(),
            swimmers: 10.into(),
            swimming_workers: 0.into(),
            workers: 5.into(),
            radius_tiles: 2.into(),
        }
    }
}

/// When no known enemy building can be reached, has workers cut a way through what has grown between.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sapping {
    settings: SappingSettings,
    cut: Option<(Handle, Pos)>,
}

impl Sapping {
    /// The module, with no flag yet.
    pub fn new(settings: SappingSettings) -> Self {
        Self { settings, cut: None }
    }

    /// The route of an army on the `open` one, once the workers have cut all that they can get to.
    fn cut_route(&self, world: &World, open: Route) -> Route {
        let swimmers = self.settings.swimming_workers.get();
        let can_swim =
            swimmers > 0 && Route::of(world, UnitRole::Worker, swimmers) == Route::Swimming;
        if can_swim && open == Route::Swimming { Route::Dredging } else { Route::Clearing }
    }

    /// The first blocked tile on the way to the nearest enemy building, or why none is to be cut.
    fn obstacle(&self, cx: &mut Context) -> Result<Pos, Reason> {
        let world = cx.world;
        let footprints = world.enemy_buildings().map(|building| world.foreign_footprint(building));
        let open_key = reach::from_town(world, self.settings.swimmers.get());
        let have = world.units_of(UnitRole::Warrior).count() as u32;
        let needed = self.settings.from_warriors.get();
        if have < needed {
            return Err(Reason::TooFew { have, needed });
        }
        if footprints.clone().any(|target| cx.fields.approach(world, open_key, target).is_some()) {
            return Err(Reason::WayOpen);
        }
        let no_target = Reason::NoTarget { known: footprints.clone().count() as u32, given_up: 0 };
        let cut_key = FieldKey::new(Source::OwnBuildings, self.cut_route(world, open_key.route));
        let (_, goal) = footprints
            .filter_map(|target| cx.fields.approach(world, cut_key, target))
            .min()
            .ok_or(no_target)?;
        let [open, through] = cx.fields.get_all(world, [open_key, cut_key]).ok_or(no_target)?;
        through.path(goal).take_while(|&pos| open.get(pos).is_none()).last().ok_or(Reason::WayOpen)
    }
}

impl Plugin for Sapping {
    const NAME: &'static str = "sapping";
    type Settings = SappingSettings;

    fn create(settings: SappingSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Sapping {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let flag = self.cut.map(|(flag, _)| flag).filter(|&flag| cx.ledger.contains(flag));
        let bucket = Bucket::new(Task::Supply, 0);
        let demand = Demand::new(bucket, Priority::Medium, self.settings.workers.get());
        self.cut = match (flag, self.obstacle(cx)) {
            (None, Err(_)) => None,
            (Some(flag), Err(reason)) => {
                cx.remove(flag, reason);
                None
            }
            (Some(flag), Ok(pos)) => {
                cx.move_flag(flag, pos, Reason::CutOff);
                Some((flag, pos))
            }
            (None, Ok(pos)) => {
                let radius = self.settings.radius_tiles.get();
                cx.raise_flag(FlagRole::Clearing, pos, radius, demand, Reason::CutOff)
                    .zip(Some(pos))
            }
        };
        cx.claim(Demand { units: self.cut.map_or(0, |_| demand.units), ..demand });
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        if let Some((_, pos)) = self.cut {
            status.line(format_args!("cutting at {pos}"));
        }
    }
}

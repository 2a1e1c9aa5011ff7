use context::{
    Context, Plugin, Reason, Staff, Tiles, UnknownKind,
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{Ability, BuildingRole, Catalogue, FlagRole, ForeignBuilding, Pos, UnitRole, World},
};

/// The settings of [`Raids`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct RaidsSettings {
    /// Explorers are bred once the team can train workers to this level, which arms explorers too.
    pub school_level: context::Bounded<0, 15>,
    /// The explorers that are kept for raids.
    pub explorers: Staff,
    /// The armed explorers that it takes to begin.
    pub launch_explorers: Staff,
    /// The flag's reach.
    pub radius_tiles: Tiles,
}

impl Default for RaidsSettings {
    fn default() -> Self {
        Self {
            school_level: 3.into(),
            explorers: 16.into(),
            launch_explorers: 6.into(),
            radius_tiles: 4.into(),
        }
    }
}

/// Sends the explorers that can attack the ground to where the enemy's units come to eat, away from
/// its towers. Warriors cannot strike back at them.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Raids {
    settings: RaidsSettings,
    raid: Option<(Handle, Pos)>,
}

impl Raids {
    /// The module, with no flag yet.
    pub fn new(settings: RaidsSettings) -> Self {
        Self { settings, raid: None }
    }

    /// The place of the raid, while enough explorers are armed.
    fn target(&self, world: &World) -> Option<Pos> {
        let armed = world.units_of(UnitRole::Explorer).filter(|it| it.skills[Ability::Fight] > 0);
        let needed = if self.raid.is_some() { 1 } else { self.settings.launch_explorers.get() };
        if (armed.count() as u32) < needed {
            return None;
        }
        let role = |building: &ForeignBuilding| world.catalogue.building_role(building.kind);
        let towers = |pos| {
            let covers = |tower: &&ForeignBuilding| {
                let range = world.catalogue.level(tower.kind, tower.level).map_or(0, |it| it.range);
                let reach = u32::from(range) + self.settings.radius_tiles.get();
                role(tower) == BuildingRole::Shoots
                    && world.grid().distance(tower.pos, pos) <= reach
            };
            world.enemy_buildings().filter(covers).count()
        };
        let best = world.enemy_buildings().min_by_key(|building| {
            let is_inn = role(building) == BuildingRole::Feeds;
            (towers(building.pos), !is_inn, world.grid().distance(world.start, building.pos))
        });
        best.map(|building| building.pos)
    }
}

impl Plugin for Raids {
    const NAME: &'static str = "raids";
    type Settings = RaidsSettings;

    fn create(settings: RaidsSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Raids {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.raid.take_if(|&mut (flag, _)| !cx.ledger.contains(flag));
        let can_arm =
            u32::from(cx.world.training(Ability::Work)) >= self.settings.school_level.get();
        let units = if can_arm || self.raid.is_some() { self.settings.explorers.get() } else { 0 };
        let demand = Demand::new(Bucket::new(Task::Explore, 0), Priority::Medium, units);
        cx.request(demand);
        let reason = Reason::own("the enemy's units gather here, with the fewest towers near");
        self.raid = match (self.raid, self.target(cx.world)) {
            (Some((flag, _)), Some(pos)) => {
                cx.move_flag(flag, pos, reason);
                Some((flag, pos))
            }
            (None, Some(pos)) => {
                let radius = self.settings.radius_tiles.get();
                cx.raise_flag(FlagRole::Exploration, pos, radius, demand, reason).zip(Some(pos))
            }
            (Some((flag, _)), None) => {
                cx.remove(flag, Reason::own("no armed explorer or no target is left"));
                None
            }
            (None, None) => None,
        };
        if let Some((flag, _)) = self.raid {
            cx.ledger.set_min_level(flag, 1, cx.because(Reason::ArmyLevel { level: 1 }));
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        if let Some((_, pos)) = self.raid {
            status.line(format_args!("raiding at {pos}"));
        }
    }
}

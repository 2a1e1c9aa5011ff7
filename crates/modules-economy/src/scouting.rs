use context::{
    Bounded, Context, Plugin, Reason, Staff, Ticks, Tiles, UnknownKind,
    gradients::{Field, Options},
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{Catalogue, FlagRole, Pos, Terrain, UnitRole, World},
};

use crate::orchards::fruits;

/// The settings of [`Scouting`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct ScoutingSettings {
    /// The most flags at once. Each has one explorer.
    pub most_flags: Bounded<0, 64>,
    /// The explorers who are left to uncover the land around the town.
    pub home_explorers: Staff,
    /// A flag's reach.
    pub radius_tiles: Tiles,
    /// A place that is still unseen after this long is given up.
    pub give_up_ticks: Ticks,
    /// The explorers who search on for a luxury that is not known, once units have gone over to the enemy.
    pub luxury_explorers: Staff,
}

impl Default for ScoutingSettings {
    fn default() -> Self {
        Self {
            most_flags: 4.into(),
            home_explorers: 1.into(),
            radius_tiles: 3.into(),
            give_up_ticks: 4000.into(),
            luxury_explorers: 0.into(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Errand {
    flag: Handle,
    goal: Pos,
    sent: u32,
}

/// Until an enemy building is known, sends explorers to the tiles furthest from all that was seen.
/// A town is wide, so such long flights find one far sooner than uncovering the map tile by tile.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scouting {
    settings: ScoutingSettings,
    errands: Vec<Errand>,
}

impl Scouting {
    /// The module, with no flags yet.
    pub fn new(settings: ScoutingSettings) -> Self {
        Self { settings, errands: Vec::new() }
    }

    fn scouts(&self, world: &World) -> usize {
        if world.enemy_buildings().next().is_some() {
            let is_known = |id| world.map.resource(id).is_some_and(|trees| !trees.is_empty());
            let is_outbid = world.deserters > 0 && !fruits(&world.catalogue).all(is_known);
            return if is_outbid { self.settings.luxury_explorers.get() as usize } else { 0 };
        }
        let explorers = world.units_of(UnitRole::Explorer).count();
        let spare = explorers.saturating_sub(self.settings.home_explorers.get() as usize);
        spare.min(self.settings.most_flags.get() as usize)
    }

    /// The tile furthest from those that were seen or have a flag, unless all are.
    fn darkest(&self, world: &World) -> Option<Pos> {
        let mut known = world.map.terrain(Terrain::Unknown).clone();
        known.invert();
        known.extend(self.errands.iter().map(|errand| errand.goal));
        let field = Field::compute(world.grid(), &known, Options::new()).ok()?;
        let tiles = world.grid().tiles().zip(field.distances().iter());
        tiles
            .filter(|&(_, steps)| steps > Some(0))
            .max_by_key(|&(_, steps)| steps)
            .map(|(pos, _)| pos)
    }

    fn is_over(&self, cx: &Context, errand: &Errand) -> bool {
        !cx.world.map.terrain(Terrain::Unknown).contains(errand.goal)
            || cx.since(errand.sent) > self.settings.give_up_ticks.get()
    }

    /// Finds one new goal: for a flag whose errand is over, or else for a new flag.
    fn send(&mut self, cx: &mut Context, scouts: usize, reason: Reason) -> Option<()> {
        let over = self.errands.iter().position(|errand| self.is_over(cx, errand));
        if over.is_none() && self.errands.len() >= scouts {
            return None;
        }
        let (goal, sent) = (self.darkest(cx.world)?, cx.world.tick);
        let flag = if let Some(index) = over {
            let flag = self.errands.remove(index).flag;
            cx.move_flag(flag, goal, reason);
            flag
        } else {
            let radius = self.settings.radius_tiles.get();
            cx.raise_flag(FlagRole::Exploration, goal, radius, explorers(1), reason)?
        };
        self.errands.push(Errand { flag, goal, sent });
        Some(())
    }
}

fn explorers(units: u32) -> Demand {
    Demand::new(Bucket::new(Task::Explore, 0), Priority::Medium, units)
}

impl Plugin for Scouting {
    const NAME: &'static str = "scouting";
    type Settings = ScoutingSettings;

    fn create(settings: ScoutingSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Scouting {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.errands.retain(|errand| cx.ledger.contains(errand.flag));
        let tiles = cx.world.map.terrain(Terrain::Unknown).len() as u32;
        let scouts = if tiles == 0 { 0 } else { self.scouts(cx.world) };
        cx.claim(explorers(scouts as u32));
        let reason = Reason::Undiscovered { tiles };
        let recall = match tiles {
            0 => reason,
            _ if cx.world.enemy_buildings().next().is_some() => Reason::EnemyFound,
            _ => Reason::Surplus { units: scouts as u32 },
        };
        for errand in self.errands.split_off(scouts.min(self.errands.len())) {
            cx.remove(errand.flag, recall);
        }
        self.send(cx, scouts, reason);
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for errand in &self.errands {
            status.line(format_args!("looking for the enemy at {}", errand.goal));
        }
    }
}

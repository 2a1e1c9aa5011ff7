use context::gradients::{Field, Options};
use context::{prelude::*, settings::Setting};

/// When the search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Until {
    /// An enemy building is known.
    EnemyFound,
    /// The whole map is.
    AllSeen,
}

impl Setting for Until {}

settings! {
    /// The settings of [`Scouting`].
    pub struct ScoutingSettings {
        /// The most flags at once. Each has one explorer.
        most_flags: Bounded<0, 64> = 4,
        /// The explorers who are left to uncover the land around the town.
        home_explorers: Staff = 1,
        /// A flag's reach.
        radius_tiles: Tiles = 3,
        /// A place that is still unseen after this long is given up.
        give_up_ticks: Ticks = 4000,
        /// When the search ends: at `enemy-found` or `all-seen`.
        until: Until = Until::EnemyFound,
    }
    retired: luxury_explorers, region_tiles, stride_tiles, explorers, priority
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Errand {
    flag: Handle,
    goal: Pos,
    sent: u32,
}

/// Sends explorers to the tiles furthest from all that was seen.
/// A town is wide, so such long flights find one far sooner than uncovering the map tile by tile.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scouting {
    settings: ScoutingSettings,
    errands: Vec<Errand>,
}

impl Scouting {
    fn is_done(&self, world: &World) -> bool {
        self.settings.until == Until::EnemyFound && world.enemy_buildings().next().is_some()
    }

    fn scouts(&self, cx: &Context) -> u32 {
        let spare =
            cx.world.count(UnitRole::Explorer).saturating_sub(self.settings.home_explorers.get());
        if self.is_done(cx.world) {
            cx.outlook.searchers
        } else {
            spare.min(self.settings.most_flags.get())
        }
    }

    /// The tile furthest from those that were seen or have a flag, unless all are.
    fn darkest(&self, world: &World) -> Option<Pos> {
        let mut known = world.map.terrain(Footing::Unknown).clone();
        known.invert();
        known.extend(self.errands.iter().map(|errand| errand.goal));
        let field = Field::compute(world.grid(), &known, Options::new()).ok()?;
        let tiles = world.grid().tiles().zip(field.distances().iter());
        let darkest = tiles.filter(|&(_, steps)| steps > Some(0)).max_by_key(|&(_, steps)| steps);
        darkest.map(|(pos, _)| pos)
    }

    fn is_over(&self, cx: &Context, errand: &Errand) -> bool {
        !cx.world.map.terrain(Footing::Unknown).contains(errand.goal)
            || cx.since(errand.sent) > self.settings.give_up_ticks.get()
    }

    /// Finds one new goal: for a flag whose errand is over, or else for a new flag.
    fn send(&mut self, cx: &mut Context, scouts: usize, reason: Reason) -> Option<()> {
        let over = self.errands.iter().position(|errand| self.is_over(cx, errand));
        if over.is_none() && self.errands.len() >= scouts {
            return None;
        }
        let (goal, sent) = (self.darkest(cx.world)?, cx.world.tick);
        let (flag, radius) =
            (over.map(|at| self.errands.remove(at).flag), self.settings.radius_tiles);
        let flag = cx.keep_flag(flag, goal, radius.get(), explorers(1), reason)?;
        self.errands.push(Errand { flag, goal, sent });
        Some(())
    }
}

fn explorers(units: u32) -> Demand {
    Demand::of(Task::Explore, Priority::Medium, units)
}

plugin!("scouting", Scouting, ScoutingSettings);

impl Module<Context<'_>> for Scouting {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.errands.retain(|errand| cx.ledger.contains(errand.flag));
        cx.outlook.is_scouted = cx.world.count(UnitRole::Explorer) > 0;
        let tiles = cx.world.map.terrain(Footing::Unknown).len() as u32;
        let scouts = if tiles == 0 { 0 } else { self.scouts(cx) as usize };
        cx.request(explorers(scouts as u32));
        let reason = Reason::Undiscovered { tiles };
        let recall = match tiles {
            0 => reason,
            _ if self.is_done(cx.world) => Reason::EnemyFound,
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
            status.line(format_args!("scouting at {}", errand.goal));
        }
    }
}

use context::prelude::*;

/// Explorers fly round a flag's rim, and strike a few tiles from it.
const RADIUS: u32 = 3;

settings! {
    /// The settings of [`Interception`].
    pub struct InterceptionSettings {
        /// Enemy explorers count from this near to a building.
        watch_tiles: Tiles = 8,
        /// So many at once are a raid; fewer are scouts.
        raid_explorers: Count = 4,
        /// The explorers that are called for each of the enemy's.
        answer_percent: Percent = 150,
        /// The most explorers.
        most_explorers: Staff = 20,
        /// How long they stay after a raid.
        linger_ticks: Ticks = 3000,
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Raid {
    pos: Pos,
    /// The most that were seen at once.
    raiders: u32,
    seen: u32,
}

/// Meets raids from the air with explorers of its own, since warriors cannot strike those.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Interception {
    settings: InterceptionSettings,
    raid: Option<Raid>,
    flag: Option<Handle>,
}

impl Interception {
    /// The raid over the town, placed at the raider that is nearest to the others.
    fn sight(&self, cx: &mut Context) -> Option<Raid> {
        let (world, town) = (cx.world, cx.field(FieldKey::town(Route::Straight))?);
        let is_near =
            |&pos: &Pos| town.get(pos).is_some_and(|it| it <= self.settings.watch_tiles.get());
        let near = world.enemy_units(UnitRole::Explorer).map(|unit| unit.pos).filter(is_near);
        let near: Vec<_> = near.collect();
        let spread = |&pos: &Pos| {
            near.iter().map(|&it| u64::from(world.grid().distance(pos, it))).sum::<u64>()
        };
        let (pos, raiders) = (near.iter().copied().min_by_key(spread)?, near.len() as u32);
        let most = self.raid.map_or(raiders, |raid| raid.raiders.max(raiders));
        let raid = Raid { pos, raiders: most, seen: world.tick };
        (raiders >= self.settings.raid_explorers.get()).then_some(raid)
    }
}

plugin!("interception", Interception, InterceptionSettings);

impl Module<Context<'_>> for Interception {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.raid.take_if(|raid| cx.since(raid.seen) > self.settings.linger_ticks.get());
        self.raid = self.sight(cx).or(self.raid);
        let answer = self.raid.map_or(0, |raid| self.settings.answer_percent.share(raid.raiders));
        let units = answer.min(self.settings.most_explorers.get());
        let demand = Demand::of(Task::Explore, Priority::High, units);
        cx.request(demand);
        if let Some(Raid { pos, raiders, .. }) = self.raid {
            let reason = Reason::own(format_args!("{raiders} enemy explorers over the town"));
            self.flag = cx.keep_flag(self.flag, pos, RADIUS, demand, reason);
        } else if let Some(flag) = self.flag.take() {
            cx.remove(flag, Reason::AllClear);
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        if let Some(Raid { pos, raiders, .. }) = self.raid {
            status.line(format_args!("{raiders} enemy explorers near {pos}"));
        }
    }
}

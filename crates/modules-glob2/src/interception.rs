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
        answer_percent: Percent = 250,
        /// The most explorers.
        most_explorers: Count = 40,
        /// A raid is over before explorers can be bred, so one is kept ready for so many units; 0 is none.
        units_per_explorer: Optional<Count> = 8,
        /// The units from which they are, since it takes a grown enemy to raid.
        from_units: Count = 120,
        /// How long they stay after a raid.
        linger_ticks: Ticks = 400,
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
    /// A second flag, for more explorers than one takes.
    #[cfg_attr(feature = "serde", serde(default))]
    relief: Option<Handle>,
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
        let (settings, units) = (&self.settings, cx.world.units.len() as u32);
        let is_grown = units >= settings.from_units.get();
        let ready =
            settings.units_per_explorer.get().filter(|_| is_grown).map_or(0, |it| units / it);
        let answer = self.raid.map_or(0, |raid| settings.answer_percent.share(raid.raiders));
        let all = answer.max(ready).min(settings.most_explorers.get());
        let priority = if self.raid.is_some() { Priority::High } else { Priority::Low };
        cx.request(Demand::of(Task::Explore, priority, all));
        let (pos, reason, mut left) = match self.raid {
            Some(Raid { pos, raiders, .. }) => {
                let raiders = Counted(raiders, "enemy explorer");
                (pos, Reason::own(format_args!("{raiders} over the town")), all)
            }
            None => (Pos::default(), Reason::AllClear, 0),
        };
        let per_flag = cx.world.catalogue.most_staff.map_or(u32::MAX, u32::from);
        for flag in [&mut self.flag, &mut self.relief] {
            let demand = Demand::of(Task::Explore, priority, left.min(per_flag));
            *flag = cx.post_flag(*flag, FlagRole::Exploration, (pos, RADIUS), demand, reason);
            left -= demand.units;
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        if let Some(Raid { pos, raiders, .. }) = self.raid {
            status.line(format_args!("{} near {pos}", Counted(raiders, "enemy explorer")));
        }
    }
}

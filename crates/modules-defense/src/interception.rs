use context::{
    Context, Count, FieldKey, Percent, Plugin, Reason, Route, Source, Staff, Ticks, Tiles,
    UnknownKind,
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{Catalogue, FlagRole, Pos, UnitRole},
};

const TOWN: FieldKey = FieldKey::new(Source::OwnBuildings, Route::Straight);
/// Explorers fly round a flag's rim, and strike a few tiles from it.
const RADIUS: u32 = 3;

/// The settings of [`Interception`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct InterceptionSettings {
    /// Enemy explorers count from this near to a building.
    pub watch_tiles: Tiles,
    /// So many at once are a raid; fewer are scouts.
    pub raid_explorers: Count,
    /// The explorers that are called for each of the enemy's.
    pub answer_percent: Percent,
    /// The most explorers.
    pub most_explorers: Staff,
    /// How long they stay after a raid.
    pub linger_ticks: Ticks,
}

impl Default for InterceptionSettings {
    fn default() -> Self {
        Self {
            watch_tiles: 8.into(),
            raid_explorers: 4.into(),
            answer_percent: 150.into(),
            most_explorers: 20.into(),
            linger_ticks: 3000.into(),
        }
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
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Interception {
    settings: InterceptionSettings,
    raid: Option<Raid>,
    flag: Option<Handle>,
}

impl Interception {
    /// The module, with no flag yet.
    pub fn new(settings: InterceptionSettings) -> Self {
        Self { settings, raid: None, flag: None }
    }

    /// The raid over the town, placed at the raider that is nearest to the others.
    fn sight(&self, cx: &mut Context) -> Option<Raid> {
        let (world, town) = (cx.world, cx.fields.get(cx.world, TOWN)?);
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

impl Plugin for Interception {
    const NAME: &'static str = "interception";
    type Settings = InterceptionSettings;

    fn create(settings: InterceptionSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Interception {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.flag.take_if(|&mut flag| !cx.ledger.contains(flag));
        self.raid.take_if(|raid| cx.since(raid.seen) > self.settings.linger_ticks.get());
        self.raid = self.sight(cx).or(self.raid);
        let Some(Raid { pos, raiders, .. }) = self.raid else {
            cx.withdraw();
            if let Some(flag) = self.flag.take() {
                cx.remove(flag, Reason::AllClear);
            }
            return Progress::Done;
        };
        let answer = raiders.saturating_mul(self.settings.answer_percent.get()) / 100;
        let units = answer.min(self.settings.most_explorers.get());
        let demand = Demand::new(Bucket::new(Task::Explore, 0), Priority::High, units);
        let reason = Reason::own(format_args!("{raiders} enemy explorers over the town"));
        cx.request(demand);
        if let Some(flag) = self.flag {
            cx.move_flag(flag, pos, reason);
            cx.staff(flag, demand, reason);
        } else {
            self.flag = cx.raise_flag(FlagRole::Exploration, pos, RADIUS, demand, reason);
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        if let Some(Raid { pos, raiders, .. }) = self.raid {
            status.line(format_args!("{raiders} enemy explorers near {pos}"));
        }
    }
}
